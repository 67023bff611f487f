//! Lists `problems/*.rules` for the catalogue, so that adding a problem adds one file, and sets the
//! size of the stack on Windows.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // The limits on nesting count on the 8 MB of Linux and macOS. Microsoft's linker gives 1 MB.
    if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }

    println!("cargo::rerun-if-changed=problems");
    let mut ids = Vec::new();
    for file in fs::read_dir("problems")? {
        let name = file?.file_name();
        ids.extend(
            name.to_str()
                .and_then(|name| name.strip_suffix(".rules"))
                .map(str::to_owned),
        );
    }
    ids.sort_by_cached_key(|id| natural_order(id));

    let mut table = String::from("&[\n");
    for id in ids {
        let path = format!("/problems/{id}.rules");
        let text = fs::read_to_string(&path[1..])?;
        let aliases = aliases(&text);
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
        writeln!(
            table,
            "    Entry {{ id: {id:?}, aliases: &{aliases:?}, text: {text} }},"
        )?;
    }
    table.push(']');
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("entries.rs"),
        table,
    )?)
}

/// Pads numbers, so that `boj-2178` comes before `boj-13460`.
fn natural_order(id: &str) -> Vec<String> {
    let pad = |part: &str| {
        let letters = part.trim_start_matches(|character: char| character.is_ascii_digit());
        format!("{:0>12}{letters}", &part[..part.len() - letters.len()])
    };
    id.split('-').map(pad).collect()
}

/// The names on the `also` line, so that a lookup parses no other entry. A test holds them to the parser's.
fn aliases(text: &str) -> Vec<&str> {
    let lines = text.lines().filter(|line| line.starts_with("also \""));
    lines
        .flat_map(|line| line.split('"').skip(1).step_by(2))
        .collect()
}
