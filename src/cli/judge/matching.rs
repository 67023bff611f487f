//! Solutions whose problems are known from their paths.

use std::path::{self, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::catalogue::{Entry, PathMatcher};
use crate::submission::Language;
use crate::text::{Diagnostic, Message, message, one_of_quoted};

/// What tools put into a folder of solutions. Hidden folders are passed over too.
const FOREIGN_FOLDERS: [&str; 4] = ["node_modules", "target", "venv", "__pycache__"];

/// The source files under a folder.
#[derive(Default)]
pub(super) struct Solutions {
    pub(super) matched: Vec<(PathBuf, &'static Entry)>,
    /// Why each one that fits several problems is skipped.
    pub(super) ambiguous: Vec<Diagnostic>,
    pub(super) unmatched: usize,
}

pub(super) fn entry_for(file: &Path) -> Result<&'static Entry, Diagnostic> {
    let entries = entries_for(&PathMatcher::new(), file);
    let error = match entries[..] {
        [entry] => return Ok(entry),
        [] => {
            let name = file.display();
            Diagnostic::error(message!(
                "the path `{name}` names no problem in the catalogue",
                "`{name}` 경로에서 문제 목록에 있는 문제를 찾지 못했습니다"
            ))
        }
        _ => Diagnostic::error(ambiguity(file, &entries)),
    };
    Err(error.help(message!(
        "name the problem first: `gridproof judge PROBLEM FILE`",
        "문제를 먼저 적으세요: `gridproof judge PROBLEM FILE`"
    )))
}

pub(super) fn solutions_under(folder: &Path) -> Result<Solutions, Diagnostic> {
    let matcher = PathMatcher::new();
    let mut solutions = Solutions::default();
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    for found in walk.filter_entry(|found| !is_foreign(found)) {
        let file = found
            .map_err(|error| {
                let path = error.path().unwrap_or(folder).to_owned();
                Diagnostic::unreadable(&path, &error.into())
            })?
            .into_path();
        if !file.is_file() || Language::of_file(&file).is_none() {
            continue;
        }
        let entries = entries_for(&matcher, &file);
        match entries[..] {
            [] => solutions.unmatched += 1,
            [entry] => solutions.matched.push((file, entry)),
            _ => {
                let warning = Diagnostic::warning(ambiguity(&file, &entries));
                solutions.ambiguous.push(warning);
            }
        }
    }
    Ok(solutions)
}

/// Matches the absolute path, since the current folder's name may identify the problem.
fn entries_for(matcher: &PathMatcher, file: &Path) -> Vec<&'static Entry> {
    matcher.entries_for(&path::absolute(file).unwrap_or_else(|_| file.to_owned()))
}

fn ambiguity(file: &Path, entries: &[&Entry]) -> Message {
    let name = file.display();
    let ids: Vec<&str> = entries.iter().map(|entry| entry.id).collect();
    message!(
        "`{name}` could be for {ids}",
        "`{name}` 파일에 맞는 문제가 둘 이상입니다: {ids}",
        ids = one_of_quoted(&ids)
    )
}

fn is_foreign(found: &DirEntry) -> bool {
    let name = found.file_name().to_string_lossy();
    found.depth() > 0 && (name.starts_with('.') || FOREIGN_FOLDERS.contains(&&*name))
}
