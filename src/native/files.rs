//! Opening the user's files, and making scratch folders.

use std::fs::File;
use std::path::Path;
use std::{env, io};

use tempfile::TempDir;

use super::process::note_scratch;
use super::shortage::unusable_scratch;
use crate::text::Diagnostic;

/// Windows refuses to open a folder with "Access is denied", which is not the cause.
pub(crate) fn open_file(path: &Path) -> io::Result<File> {
    File::open(path).map_err(|error| {
        if path.is_dir() {
            io::ErrorKind::IsADirectory.into()
        } else {
            error
        }
    })
}

/// It is removed when it is dropped, or when a signal ends the process.
pub(crate) fn scratch_folder() -> Result<TempDir, Diagnostic> {
    let parent = env::temp_dir();
    // MinGW and the JVM cannot work in a folder whose name the system's code page lacks.
    #[cfg(windows)]
    let parent = match parent.as_os_str().is_ascii() {
        true => parent,
        false => super::windows::short_path(&parent).unwrap_or(parent),
    };
    let scratch = tempfile::Builder::new()
        .prefix("gridproof-")
        .tempdir_in(parent)
        .map_err(unusable_scratch)?;
    note_scratch(scratch.path());
    Ok(scratch)
}
