//! From what the user has named to a solution that can be run: finds the command, or builds it.

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::build::{Toolchain, build};
use super::files::open_file;
use super::process::Launch;
use super::rebuild::SourceRebuilder;
use super::runner::ProcessRunner;
use super::sanitizer;
use super::sizes::largest_stack;
use super::warm::WarmServer;
use crate::catalogue::{Implementation, habits, site_of};
use crate::judge::{
    Activity, BuildSummary, CompileError, Event, Limits, Overrides, Rebuilder, Setting, Trusted,
    Watcher,
};
use crate::rules::Problem;
use crate::submission::{Language, Signature, SourceFile, Submission};
use crate::text::{Diagnostic, message};

/// Far above the longest source that any judge takes.
const MOST_SOURCE_MEGABYTES: u64 = 16;

const PYPY_NAMES: [&str; 2] = ["pypy3", "pypy"];

/// What the user has named as the solution. Where no language is chosen, the name tells it.
pub(crate) enum Named {
    File {
        path: PathBuf,
        language: Option<Language>,
        compiler: Option<PathBuf>,
        flags: Option<Vec<String>>,
    },
    Command {
        program: PathBuf,
        arguments: Vec<OsString>,
        language: Option<Language>,
    },
}

/// A solution that is ready to be judged, unless it does not compile.
pub(crate) struct Prepared {
    pub(crate) submission: Submission,
    pub(crate) runtime: Implementation,
    pub(crate) limits: Limits,
    pub(crate) runner: Result<ProcessRunner, CompileError>,
    rebuilder: Option<SourceRebuilder>,
}

impl Prepared {
    /// All that a judging needs of it.
    pub(crate) fn setting<'a>(
        &'a self,
        problem: &'a Problem,
        trusted: Option<Trusted<'a>>,
    ) -> Result<Setting<'a>, &'a CompileError> {
        Ok(Setting {
            problem,
            submission: &self.submission,
            limits: self.limits,
            runner: self.runner.as_ref()?,
            rebuilder: self.rebuilder.as_ref().map(|it| it as &dyn Rebuilder),
            trusted,
        })
    }
}

pub(crate) fn prepare(
    problem: &Problem,
    named: &Named,
    overrides: Overrides,
    watcher: Watcher,
) -> Result<Prepared, Diagnostic> {
    let limits_for = |runtime: Implementation| {
        Limits::new(problem, runtime, overrides).on_machine(largest_stack(runtime.language))
    };
    let command = |launch, runtime: Implementation| Prepared {
        submission: Submission::of_command(runtime.language),
        runtime,
        limits: limits_for(runtime),
        runner: Ok(ProcessRunner::of_command(launch)),
        rebuilder: None,
    };
    match named {
        Named::Command {
            program,
            arguments,
            language,
        } => {
            let is_pypy = program
                .file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with("pypy"));
            let runtime = Implementation {
                language: language.or(Language::of_command(program)),
                is_pypy,
            };
            Ok(command(locate(program)?.with(arguments), runtime))
        }
        Named::File {
            path,
            language,
            compiler,
            flags,
        } => {
            let Some(language) = language.or(Language::of_file(path)) else {
                return Ok(command(executable(path)?, Implementation::default()));
            };
            let source = SourceFile::mend(path, language, &read_source(path)?)?;
            if let Some(warning) = &source.warning {
                watcher(Event::Warning(warning));
            }
            let function = Signature::called_in(problem, &source)?;
            watcher(Event::Progress {
                activity: Activity::Building,
                done: 0.0,
            });
            let mut toolchain = Toolchain::find(language, compiler.as_deref(), flags.as_deref())?;
            toolchain.defines = habits(site_of(problem)).defines;
            let runtime = Implementation {
                language: Some(language),
                is_pypy: toolchain.is_pypy(),
            };
            let limits = limits_for(runtime);
            let mut rebuilder = SourceRebuilder {
                source: source.clone(),
                function: function.clone(),
                warm_server: WarmServer::prepare(language, &toolchain),
                toolchain,
                limits,
                is_sanitized: language == Language::Cpp && habits(site_of(problem)).sanitizes_cpp,
            };
            let runner = compile(&mut rebuilder, watcher)?;
            let submission = Submission {
                language: Some(language),
                source: Some(source),
                function,
            };
            Ok(Prepared {
                submission,
                runtime,
                limits,
                runner,
                rebuilder: Some(rebuilder),
            })
        }
    }
}

/// PyPy for Python 3, if it is on the `PATH`.
pub(crate) fn find_pypy() -> Option<PathBuf> {
    let works = |name: &&Path| {
        Toolchain::find(Language::Python, Some(name), None).is_ok_and(|found| found.is_pypy())
    };
    PYPY_NAMES
        .map(Path::new)
        .into_iter()
        .find(works)
        .map(Path::to_owned)
}

/// A guess at what `find_pypy` will say, which starts no program.
pub(crate) fn may_have_pypy() -> bool {
    PYPY_NAMES.iter().any(|name| which::which(name).is_ok())
}

/// Builds with the first of the toolchain's standards that takes the source, and keeps to that one.
fn compile(
    rebuilder: &mut SourceRebuilder,
    watcher: Watcher,
) -> Result<Result<ProcessRunner, CompileError>, Diagnostic> {
    let SourceRebuilder {
        source,
        function,
        toolchain,
        limits,
        ..
    } = rebuilder;
    let mut built = build(source, function.as_ref(), toolchain, limits)?;
    for other in toolchain.alternatives(source.language) {
        if built.is_ok() {
            break;
        }
        // If all fail, the message of the usual standard is the one to show.
        if let success @ Ok(_) = build(source, function.as_ref(), &other, limits)? {
            built = success;
            *toolchain = other;
        }
    }
    watcher(Event::Built(BuildSummary {
        source: &source.path,
        version: &toolchain.version,
        flags: &toolchain.flags,
        is_cached: built.as_ref().is_ok_and(|built| built.is_cached),
    }));
    let mut builds = match built {
        Ok(plain) => rebuilder.builds(plain),
        Err(error) => return Ok(Err(error)),
    };

    if rebuilder.is_sanitized {
        builds.sanitized = rebuilder.build(&rebuilder.source, &sanitizer::FLAGS)?;
        if builds.sanitized.is_none() {
            rebuilder.is_sanitized = false;
            watcher(Event::Warning(&no_sanitizer()));
        }
    }
    Ok(Ok(ProcessRunner::of_builds(builds)))
}

fn no_sanitizer() -> Diagnostic {
    Diagnostic::warning(message!(
        "this compiler cannot build with AddressSanitizer, as the site does",
        "이 컴파일러로는 채점 사이트처럼 AddressSanitizer를 켜고 빌드할 수 없습니다"
    ))
    .note(message!(
        "an index out of range may pass here, and be a runtime error there",
        "범위를 벗어난 인덱스가 여기서는 통과하고 사이트에서는 런타임 에러가 될 수 있습니다"
    ))
}

fn read_source(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let most_bytes = MOST_SOURCE_MEGABYTES << 20;
    let mut bytes = Vec::new();
    let read = open_file(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Diagnostic::unreadable(path, &error))? as u64 > most_bytes {
        let name = path.display();
        return Err(Diagnostic::error(message!(
            "`{name}` is over {MOST_SOURCE_MEGABYTES} MB, too large for a source file",
            "`{name}` 파일은 {MOST_SOURCE_MEGABYTES} MB 제한을 넘어 소스 파일로는 너무 큽니다"
        )));
    }
    Ok(bytes)
}

fn locate(program: &Path) -> Result<Launch, Diagnostic> {
    which::which(program)
        .map(Launch::new)
        .map_err(|_| no_such_program(program))
}

fn no_such_program(program: &Path) -> Diagnostic {
    let name = program.display();
    let error = Diagnostic::error(message!(
        "cannot run `{name}`: there is no such program",
        "`{name}` 프로그램을 실행할 수 없습니다: 그런 프로그램이 없습니다"
    ));
    if !program.is_file() {
        error
    } else if Language::of_file(program).is_some() {
        error.help(message!(
            "a source file goes before `--`",
            "소스 파일은 `--` 앞에 적으세요"
        ))
    } else if program.components().count() == 1 {
        error.help(message!(
            "write `./{name}` for the file in this folder",
            "이 폴더의 파일을 실행하려면 `./{name}`처럼 적으세요"
        ))
    } else {
        error.note(message!(
            "the file is there, but is not executable",
            "파일은 있지만 실행 권한이 없습니다"
        ))
    }
}

/// A file that is in no known language may be built already.
fn executable(path: &Path) -> Result<Launch, Diagnostic> {
    if let Ok(program) = which::which(Path::new(".").join(path)) {
        return Ok(Launch::new(program));
    }
    fs::metadata(path).map_err(|error| Diagnostic::unreadable(path, &error))?;
    let name = path.display();
    let error = message!(
        "cannot tell the language of `{name}`",
        "`{name}` 파일의 언어를 알 수 없습니다"
    );
    Err(Diagnostic::error(error)
        .note(message!(
            "the known extensions are .c, .cpp, .java, .kt, .py, .js and .rs",
            "알아볼 수 있는 확장자는 .c, .cpp, .java, .kt, .py, .js, .rs입니다"
        ))
        .help(message!(
            "name it with `--language`, or give a command after `--`",
            "`--language` 옵션으로 언어를 지정하거나, `--` 뒤에 실행할 명령을 적으세요"
        )))
}
