//! The folder of failing inputs.
//!
//! Its files are `PROBLEM-N.in` and `PROBLEM-N.ans`, and none is ever replaced.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::given;
use crate::judge::{Finding, Given, Group};
use crate::native::atomic;
use crate::rules::Problem;
use crate::text::{Diagnostic, message, system_cause};

pub(crate) struct Saved<'a> {
    folder: &'a Path,
    prefix: String,
}

impl<'a> Saved<'a> {
    pub(crate) fn new(folder: &'a Path, problem: &Problem) -> Self {
        Self {
            folder,
            prefix: format!("{}-", problem.about.id),
        }
    }

    /// The rules may have changed since, so an input that cannot be used is passed over.
    pub(crate) fn given(&self, problem: &Problem, warn: impl Fn(&Diagnostic)) -> Vec<Given> {
        let mut usable = Vec::new();
        for file in self.inputs() {
            let name = file.display().to_string();
            let read = || {
                let bytes = fs::read(&file).ok()?;
                let cases = problem.read(&name, &bytes).collect::<Result<_, _>>().ok()?;
                given::of_cases(problem, name.clone(), cases, Group::Saved).ok()
            };
            match read() {
                Some(given) => usable.push(given),
                None => warn(&Diagnostic::warning(message!(
                    "`{name}` is no legal input, and is skipped",
                    "`{name}` 파일은 올바른 입력이 아니어서 건너뜁니다"
                ))),
            }
        }
        usable
    }

    /// This problem's inputs, the newest first.
    fn inputs(&self) -> Vec<PathBuf> {
        let mut numbers: Vec<u32> = fs::read_dir(self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| self.number_of(entry.file_name().to_str()?))
            .collect();
        numbers.sort_unstable();
        numbers
            .into_iter()
            .rev()
            .map(|number| self.pair(number))
            .map(|[input, _]| input)
            .filter(|input| input.is_file())
            .collect()
    }

    /// The `N` of `PROBLEM-N.in`.
    fn number_of(&self, file_name: &str) -> Option<u32> {
        let digits = file_name.strip_prefix(&self.prefix)?.strip_suffix(".in")?;
        digits.parse().ok()
    }

    /// The files that hold the input and its answer. If they cannot be written, it only warns.
    pub(crate) fn add(
        &self,
        finding: &Finding,
        warn: impl Fn(&Diagnostic),
    ) -> Option<[PathBuf; 2]> {
        self.write([&finding.input, &finding.expected])
            .inspect_err(|error| warn(&self.cannot_save(error)))
            .ok()
    }

    fn cannot_save(&self, error: &io::Error) -> Diagnostic {
        let folder = self.folder.display();
        let warning = message!(
            "cannot save the input in `{folder}`: {cause}",
            "`{folder}` 폴더에 반례를 저장할 수 없습니다: {cause}",
            cause = system_cause(error)
        );
        let help = message!(
            "`--save DIR` names another folder",
            "`--save DIR` 옵션으로 다른 폴더를 지정하세요"
        );
        Diagnostic::warning(warning).help(help)
    }

    fn write(&self, texts: [&str; 2]) -> io::Result<[PathBuf; 2]> {
        let holds =
            |path: &Path, text: &str| fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes());
        let mut known = self
            .inputs()
            .into_iter()
            .map(|input| [input.clone(), input.with_extension("ans")]);
        if let Some(pair) =
            known.find(|[input, answer]| holds(input, texts[0]) && holds(answer, texts[1]))
        {
            return Ok(pair);
        }
        fs::create_dir_all(self.folder)?;
        let is_free =
            |pair: &[PathBuf; 2]| pair.iter().all(|path| path.symlink_metadata().is_err());
        let pair = (1..=u32::MAX)
            .map(|number| self.pair(number))
            .find(is_free)
            .ok_or(io::ErrorKind::StorageFull)?;
        // The answer goes first, so that no input is without one.
        for (path, text) in pair.iter().zip(texts).rev() {
            atomic::create(path, text.as_bytes())?;
        }
        Ok(pair)
    }

    fn pair(&self, number: u32) -> [PathBuf; 2] {
        ["in", "ans"].map(|extension| {
            self.folder
                .join(format!("{}{number}.{extension}", self.prefix))
        })
    }
}
