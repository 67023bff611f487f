//! The source keeps to ARCHITECTURE.md.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::root;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn a_folder_uses_only_the_folders_above_it() {
    let page = fs::read_to_string(root().join("ARCHITECTURE.md")).unwrap();
    let folders: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("| `src/")?.split('/').next()).collect();
    for entry in fs::read_dir(root().join("src")).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        let name = entry.file_name();
        let rank =
            folders.iter().position(|folder| name == *folder).unwrap_or_else(|| panic!("{name:?} is not listed"));
        for file in sources(&entry.path()) {
            let text = fs::read_to_string(&file).unwrap();
            let groups = text.split("crate::{").skip(1).filter_map(|rest| rest.split(';').next());
            let paths = groups.flat_map(|group| group.split(',')).chain(text.split("crate::").skip(1));
            let used: Vec<&str> =
                paths.filter_map(|path| path.trim().split(|it: char| !it.is_alphabetic()).next()).collect();
            for lower in &folders[rank + 1..] {
                assert!(!used.contains(lower), "{} uses `{lower}`", file.display());
            }
        }
    }
}
