//! Finding a language's compiler or interpreter.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cache::Cache;
use crate::judge::{Ending, Limits};
use crate::native::process::Launch;
use crate::submission::Language;
use crate::text::{Diagnostic, Message, message};

#[derive(Clone)]
pub(in crate::native) struct Toolchain {
    pub(super) compiler: PathBuf,
    pub(in crate::native) version: String,
    pub(in crate::native) flags: Vec<String>,
    has_usual_flags: bool,
    /// The names that the site defines for a solution.
    pub(in crate::native) defines: &'static [&'static str],
}

impl Toolchain {
    /// The user's compiler and flags, or the usual ones.
    pub(in crate::native) fn find(
        language: Language,
        chosen: Option<&Path>,
        flags: Option<&[String]>,
    ) -> Result<Self, Diagnostic> {
        let names = chosen.map_or_else(
            || usual_names(language).iter().map(Path::new).collect(),
            |name| vec![name],
        );
        let mut broken = None;
        // Builds run in another folder, where a relative path would lead nowhere.
        for found in names
            .iter()
            .filter_map(|name| std::path::absolute(which::which(name).ok()?).ok())
        {
            // Windows and macOS ship stand-ins that only offer to install the real thing.
            let Some((version, compiler)) = identify(language, &found)? else {
                broken.get_or_insert(found);
                continue;
            };
            let usual = || {
                usual_flags(language)
                    .iter()
                    .map(ToString::to_string)
                    .collect()
            };
            return Ok(Self {
                compiler,
                version,
                flags: flags.map_or_else(usual, <[String]>::to_vec),
                has_usual_flags: flags.is_none(),
                defines: &[],
            });
        }
        let error = match broken {
            Some(path) => message!(
                "`{path}` does not work: it fails when asked for its version",
                "`{path}` 프로그램이 동작하지 않습니다: 버전을 물으면 실패합니다",
                path = path.display()
            ),
            None => message!(
                "{language} needs `{name}`, which is not on the PATH",
                "{language} 풀이에 필요한 `{name}` 명령이 PATH에 없습니다",
                name = names[0].display()
            ),
        };
        let note = message!(
            "`--compiler PATH` names another",
            "`--compiler PATH` 옵션으로 다른 것을 지정할 수 있습니다"
        );
        Err(Diagnostic::error(error)
            .help(how_to_get(language))
            .note(note))
    }

    pub(in crate::native) fn is_pypy(&self) -> bool {
        self.version.starts_with("PyPy")
    }

    /// The same compiler set to other standards, unless the user has chosen its flags. Judges offer
    /// several standards, and each refuses some code of the others.
    pub(in crate::native) fn alternatives(&self, language: Language) -> Vec<Self> {
        if language != Language::Cpp || !self.has_usual_flags {
            return Vec::new();
        }
        let with_standard = |standard: &str| Self {
            flags: vec!["-O2".to_owned(), standard.to_owned()],
            ..self.clone()
        };
        vec![with_standard("-std=gnu++2b"), with_standard("-std=gnu++14")]
    }

    /// The JVM that belongs to the compiler, since an older one would refuse its classes.
    pub(super) fn java(&self) -> Result<PathBuf, Diagnostic> {
        let beside = fs::canonicalize(&self.compiler)
            .ok()
            .map(|compiler| compiler.with_file_name("java"));
        let at_home =
            env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin").join("java"));
        let mut places = beside
            .into_iter()
            .chain(at_home)
            .chain([PathBuf::from("java")]);
        places
            .find_map(|place| which::which(place).ok())
            .ok_or_else(|| {
                let error = message!(
                    "running this needs `java`, which is not on the PATH",
                    "실행에 필요한 `java` 명령이 PATH에 없습니다"
                );
                Diagnostic::error(error).help(how_to_get(Language::Java))
            })
    }
}

/// The version, and the program to start. For Python that is the interpreter, not a slow launcher.
fn identify(language: Language, found: &Path) -> Result<Option<(String, PathBuf)>, Diagnostic> {
    const ASK_PYTHON: &str = "import platform as p, sys; assert sys.version_info[0] > 2; \
        print(p.python_implementation(), p.python_version()); print(sys.executable)";
    if let Some(version) = version_of_jdk(found).filter(|_| language == Language::Java) {
        return Ok(Some((version, found.to_owned())));
    }
    // kotlinc takes seconds to give its version, so that is remembered.
    let stamp = fs::metadata(found)
        .and_then(|file| file.modified())
        .ok()
        .filter(|_| language == Language::Kotlin);
    let memory = stamp
        .and_then(|stamp| Cache::entry(format!("{:?} {stamp:?}", fs::canonicalize(found).ok())));
    if let Some(version) = memory.as_ref().and_then(Cache::recall) {
        return Ok(Some((version, found.to_owned())));
    }
    let question: &[&str] = match language {
        Language::Python => &["-c", ASK_PYTHON],
        Language::Java | Language::Kotlin => &["-J-XX:-UsePerfData", "-version"],
        _ => &["--version"],
    };
    let run = Launch::new(found)
        .with(question)
        .execute("", &Limits::TOOL)?;
    if run.ending != Ending::Finished {
        return Ok(None);
    }
    let mut lines = run
        .output
        .lines()
        .chain(run.errors.lines())
        .filter(|line| !line.starts_with("Picked up "));
    let version = lines
        .next()
        .unwrap_or_default()
        .trim_start_matches("info: ")
        .trim();
    let version = if language == Language::JavaScript {
        format!("node {version}")
    } else {
        version.to_owned()
    };
    if let Some(memory) = memory {
        memory.remember(&version);
    }
    let interpreter = lines
        .next()
        .map(PathBuf::from)
        .filter(|path| language == Language::Python && path.is_file());
    Ok(Some((
        version,
        interpreter.unwrap_or_else(|| found.to_owned()),
    )))
}

/// What `javac -version` would say, from the file in which a JDK describes itself. That spares
/// starting a JVM.
fn version_of_jdk(compiler: &Path) -> Option<String> {
    let compiler = fs::canonicalize(compiler).ok()?;
    let release = fs::read_to_string(compiler.parent()?.with_file_name("release")).ok()?;
    let version = release
        .lines()
        .find_map(|line| line.strip_prefix("JAVA_VERSION="))?;
    Some(format!("javac {}", version.trim_matches('"')))
}

fn usual_names(language: Language) -> &'static [&'static str] {
    match language {
        Language::C => &["gcc", "clang", "cc"],
        Language::Cpp => &["g++", "clang++", "c++"],
        Language::Java => &["javac"],
        Language::Kotlin => &["kotlinc"],
        Language::Python if cfg!(windows) => &["py", "python", "python3"],
        Language::Python => &["python3", "python", "pypy3"],
        Language::JavaScript => &["node", "nodejs"],
        Language::Rust => &["rustc"],
    }
}

fn usual_flags(language: Language) -> &'static [&'static str] {
    match language {
        Language::C => &["-O2", "-std=gnu11"],
        Language::Cpp => &["-O2", "-std=gnu++17"],
        Language::Rust => &["-O", "--edition=2021"],
        Language::Java | Language::Kotlin | Language::Python | Language::JavaScript => &[],
    }
}

fn how_to_get(language: Language) -> Message {
    let (windows, mac, linux) = match language {
        Language::C | Language::Cpp => (
            "winget install BrechtSanders.WinLibs.POSIX.UCRT",
            "xcode-select --install",
            "sudo apt install g++",
        ),
        Language::Java => (
            "winget install Microsoft.OpenJDK.21",
            "brew install openjdk",
            "sudo apt install default-jdk",
        ),
        Language::Kotlin => (
            "scoop install kotlin",
            "brew install kotlin",
            "sudo snap install --classic kotlin",
        ),
        Language::Python => (
            "winget install Python.Python.3.13",
            "brew install python",
            "sudo apt install python3",
        ),
        Language::JavaScript => (
            "winget install OpenJS.NodeJS.LTS",
            "brew install node",
            "sudo apt install nodejs",
        ),
        Language::Rust => {
            return message!(
                "install it with rustup, from https://rustup.rs",
                "https://rustup.rs 에서 rustup으로 설치하세요"
            );
        }
    };
    let command = match env::consts::OS {
        "windows" => windows,
        "macos" => mac,
        _ => linux,
    };
    message!(
        "install it, for instance with `{command}`",
        "`{command}` 명령 등으로 설치하세요"
    )
}
