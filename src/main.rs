//! The `gridproof` command.

use gridproof::__private::{Allocator, run};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    run()
}
