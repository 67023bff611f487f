//! What the app keeps, in plain files in the user's data folder. docs/reference/app.md lists them.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::{env, fmt};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::catalogue::{ENTRIES, Entry};
use crate::input;
use crate::native::atomic;
use crate::rules::tree::Language;
use crate::text::{Diagnostic, Locale, message};

/// The file `format` holds it. A release that changes what is stored raises it, and migrates.
const FORMAT: u32 = 1;
const OWN_PREFIX: &str = "mine-";

/// A name from a request becomes one of these or nothing, so it never becomes a path.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) enum ProblemId {
    BuiltIn(&'static Entry),
    Own(u32),
}

impl TryFrom<String> for ProblemId {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let own = numbered(&name, OWN_PREFIX, "").map(Self::Own);
        let built_in = || ENTRIES.iter().find(|entry| entry.id == name);
        own.or_else(|| built_in().map(Self::BuiltIn))
            .ok_or("no such problem")
    }
}

impl fmt::Display for ProblemId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(entry) => formatter.write_str(entry.id),
            Self::Own(number) => write!(formatter, "{OWN_PREFIX}{number}"),
        }
    }
}

/// The texts that the user writes for a problem.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum DraftKind {
    Solution,
    Input,
    Rules,
}

impl DraftKind {
    /// The file's stem, and what follows it.
    fn name(self) -> (&'static str, &'static str) {
        match self {
            Self::Solution => ("solution", ".txt"),
            Self::Input => ("input", ".txt"),
            Self::Rules => ("problem", ".rules"),
        }
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Settings {
    pub(super) locale: Option<Locale>,
    pub(super) theme: Option<Theme>,
    /// The one that was open last.
    pub(super) problem: Option<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Theme {
    Light,
    Dark,
}

/// How far the user has come with one problem.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Standing {
    /// Only if the user has picked one.
    pub(super) language: Option<Language>,
    pub(super) last_verdict: Option<String>,
    /// Whether any solution was ever accepted.
    pub(super) is_solved: bool,
}

pub(super) struct Store {
    folder: PathBuf,
}

impl Store {
    pub(super) fn open() -> Result<Self, Diagnostic> {
        let folder = data_folder().map_err(|error| {
            let deed = message!(
                "cannot find a data folder",
                "데이터 폴더를 찾을 수 없습니다"
            );
            Diagnostic::failed(deed, &error).help(message!(
                "`GRIDPROOF_DATA` names one",
                "`GRIDPROOF_DATA` 환경 변수로 지정할 수 있습니다"
            ))
        })?;
        let marker = folder.join("format");
        match read_json::<Option<u32>>(&marker)? {
            None => write(&marker, &format!("{FORMAT}\n"))?,
            Some(FORMAT) => {}
            Some(_) => {
                let name = folder.display();
                return Err(Diagnostic::error(message!(
                    "`{name}` is in a format that only a later gridproof can read",
                    "`{name}` 폴더는 더 새로운 gridproof 버전에서만 읽을 수 있는 형식입니다"
                )));
            }
        }
        Ok(Self { folder })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn settings(&self) -> Result<Settings, Diagnostic> {
        read_json(&self.folder.join("settings.json"))
    }

    pub(super) fn change_settings(
        &self,
        change: impl FnOnce(&mut Settings),
    ) -> Result<(), Diagnostic> {
        self.change_json(&self.folder.join("settings.json"), change)
    }

    pub(super) fn standing(&self, id: ProblemId) -> Result<Standing, Diagnostic> {
        read_json(&self.path(id, "standing.json"))
    }

    pub(super) fn change_standing(
        &self,
        id: ProblemId,
        change: impl FnOnce(&mut Standing),
    ) -> Result<(), Diagnostic> {
        self.change_json(&self.path(id, "standing.json"), change)
    }

    /// As the worker has sent it to the page, or `null`.
    pub(super) fn verdict(&self, id: ProblemId) -> Result<serde_json::Value, Diagnostic> {
        read_json(&self.path(id, "verdict.json"))
    }

    pub(super) fn keep_verdict(
        &self,
        id: ProblemId,
        verdict: &serde_json::Value,
    ) -> Result<(), Diagnostic> {
        write(&self.path(id, "verdict.json"), &format!("{verdict:#}\n"))
    }

    pub(super) fn failures_folder(&self, id: ProblemId) -> PathBuf {
        self.path(id, "failures")
    }

    /// A draft that was never written is empty.
    pub(super) fn draft(&self, id: ProblemId, kind: DraftKind) -> Result<String, Diagnostic> {
        Ok(read(&self.draft_path(id, kind))?.unwrap_or_default())
    }

    /// Saves a draft, and tells whether the one before it was set aside.
    ///
    /// `base` is the text that the page last saw here. If the file holds another, somebody else has
    /// changed it, and it is set aside. With no `base`, the page replaces the draft as a whole, and
    /// it is set aside too.
    pub(super) fn save_draft(
        &self,
        id: ProblemId,
        kind: DraftKind,
        text: &str,
        base: Option<&str>,
    ) -> Result<bool, Diagnostic> {
        let _lock = self.lock()?;
        let stored = self.draft(id, kind)?;
        let is_set_aside = !stored.trim().is_empty() && stored != text && Some(&*stored) != base;
        if is_set_aside {
            let number = self
                .earlier_draft_numbers(id, kind)
                .last()
                .map_or(1, |last| last + 1);
            write(&self.earlier_draft_path(id, kind, number), &stored)?;
        }
        write(&self.draft_path(id, kind), text)?;
        Ok(is_set_aside)
    }

    /// The numbers of the drafts that were set aside, rising.
    pub(super) fn earlier_draft_numbers(&self, id: ProblemId, kind: DraftKind) -> Vec<u32> {
        let (stem, extension) = kind.name();
        numbers_in(&self.path(id, "earlier"), &format!("{stem}-"), extension)
    }

    pub(super) fn earlier_draft(
        &self,
        id: ProblemId,
        kind: DraftKind,
        number: u32,
    ) -> Result<String, Diagnostic> {
        Ok(read(&self.earlier_draft_path(id, kind, number))?.unwrap_or_default())
    }

    pub(super) fn has_problem(&self, name: &str) -> bool {
        match ProblemId::try_from(name.to_owned()) {
            Ok(ProblemId::BuiltIn(_)) => true,
            Ok(ProblemId::Own(number)) => self.own_numbers().contains(&number),
            Err(_) => false,
        }
    }

    pub(super) fn own_problems(&self) -> Vec<ProblemId> {
        let numbers = self.own_numbers();
        numbers.into_iter().map(ProblemId::Own).collect()
    }

    pub(super) fn add_own_problem(&self, rules: &str) -> Result<ProblemId, Diagnostic> {
        let _lock = self.lock()?;
        let id = ProblemId::Own(self.own_numbers().last().map_or(1, |last| last + 1));
        write(&self.draft_path(id, DraftKind::Rules), rules)?;
        Ok(id)
    }

    fn own_numbers(&self) -> Vec<u32> {
        numbers_in(&self.folder.join("problems"), OWN_PREFIX, "")
    }

    fn path(&self, id: ProblemId, name: &str) -> PathBuf {
        self.folder.join("problems").join(id.to_string()).join(name)
    }

    fn draft_path(&self, id: ProblemId, kind: DraftKind) -> PathBuf {
        let (stem, extension) = kind.name();
        self.path(id, &format!("{stem}{extension}"))
    }

    fn earlier_draft_path(&self, id: ProblemId, kind: DraftKind, number: u32) -> PathBuf {
        let (stem, extension) = kind.name();
        self.path(id, "earlier")
            .join(format!("{stem}-{number}{extension}"))
    }

    /// Keeps out other threads, workers and other servers, until it is dropped.
    fn lock(&self) -> Result<File, Diagnostic> {
        let path = self.folder.join("lock");
        let locked = File::create(&path).and_then(|file| file.lock().map(|()| file));
        locked.map_err(|error| cannot_use(&path, &error))
    }

    fn change_json<T: Default + DeserializeOwned + Serialize>(
        &self,
        path: &Path,
        change: impl FnOnce(&mut T),
    ) -> Result<(), Diagnostic> {
        let _lock = self.lock()?;
        let mut value = read_json(path)?;
        change(&mut value);
        let text = serde_json::to_string_pretty(&value).expect("every key is a string");
        write(path, &(text + "\n"))
    }
}

/// It is absolute, since a worker moves into a scratch folder.
fn data_folder() -> io::Result<PathBuf> {
    if let Some(named) = env::var_os("GRIDPROOF_DATA").filter(|it| !it.is_empty()) {
        return path::absolute(named);
    }
    let folders = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    Ok(folders.data_dir().join("gridproof"))
}

/// The number in a name such as `solution-3.txt`. It is below `u32::MAX`, so there is a next one.
fn numbered(name: &str, prefix: &str, suffix: &str) -> Option<u32> {
    let digits = name.strip_prefix(prefix)?.strip_suffix(suffix)?;
    digits.parse().ok().filter(|&number| number < u32::MAX)
}

fn numbers_in(folder: &Path, prefix: &str, suffix: &str) -> Vec<u32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let numbers = entries.filter_map(|it| numbered(it.file_name().to_str()?, prefix, suffix));
    let mut numbers: Vec<u32> = numbers.collect();
    numbers.sort_unstable();
    numbers
}

/// `None` if there is no such file. The user may have saved it from any editor.
fn read(path: &Path) -> Result<Option<String>, Diagnostic> {
    match fs::read(path) {
        Ok(bytes) => match String::from_utf8(bytes) {
            Ok(text) => Ok(Some(text)),
            Err(other) => input::decode(&path.display().to_string(), other.as_bytes()).map(Some),
        },
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Diagnostic::unreadable(path, &error)),
    }
}

fn read_json<T: Default + DeserializeOwned>(path: &Path) -> Result<T, Diagnostic> {
    let Some(text) = read(path)? else {
        return Ok(T::default());
    };
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        let help = message!("mend the file, or delete it", "파일을 고치거나 지우세요");
        Diagnostic::unreadable(path, &io::Error::other(error)).help(help)
    })
}

fn write(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| cannot_use(folder, &error))?;
    atomic::write(path, text.as_bytes())
}

fn cannot_use(path: &Path, error: &io::Error) -> Diagnostic {
    let name = path.display();
    let deed = message!("cannot use `{name}`", "`{name}` 경로를 쓸 수 없습니다");
    Diagnostic::failed(deed, error)
}
