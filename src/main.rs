//! The `gridproof` command.

#[global_allocator]
static ALLOCATOR: gridproof::cli::Allocator = gridproof::cli::Allocator;

fn main() -> std::process::ExitCode {
    gridproof::cli::run()
}
