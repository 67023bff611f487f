//! Follows a build plan in a scratch folder.

use std::fs;
use std::io;
use std::path::Path;

use tempfile::TempDir;

use super::cache::Cache;
use super::plan::{BuildPlan, OUT};
use super::toolchain::Toolchain;
use crate::judge::{CompileError, Crash, Ending, Limits};
use crate::native::files::scratch_folder;
use crate::native::process::Launch;
use crate::native::shortage::{check_room_for_a_build, no_verdict, unusable_scratch};
use crate::submission::{Language, Signature, SourceFile};
use crate::text::{Diagnostic, message};

/// The starts of the frames that the Java harness adds to a stack trace.
const JAVA_HARNESS_FRAMES: [&str; 3] = [
    "at Gridproof",
    "at java.base/jdk.internal.reflect",
    "at java.base/java.lang.reflect",
];

/// A source that has been built. The scratch folder is removed when this is dropped.
pub(in crate::native) struct Built {
    /// The executable, or the runtime with its flags, and then the arguments that start the program.
    pub(in crate::native) runtime: Launch,
    pub(in crate::native) entry: Vec<String>,
    pub(in crate::native) is_cached: bool,
    pub(in crate::native) scratch: TempDir,
    copy_name: String,
    user_name: String,
}

/// A source whose files stand in a scratch folder, and are yet to be compiled.
pub(super) struct Unbuilt {
    pub(super) built: Built,
    pub(super) plan: BuildPlan,
}

/// The outer error is the judge's own trouble, and the inner one is the source's.
pub(in crate::native) fn build(
    source: &SourceFile,
    function: Option<&Signature>,
    toolchain: &Toolchain,
    limits: &Limits,
) -> Result<Result<Built, CompileError>, Diagnostic> {
    let mut unbuilt = Unbuilt::lay_out(source, function, toolchain, limits)?;
    let plan = &unbuilt.plan;
    let key = format!(
        "{} {:?} {:?} {:?}",
        toolchain.version, toolchain.compiler, plan.compile.arguments, plan.files
    );
    let cache = is_worth_caching(source)
        .then(|| Cache::entry(key))
        .flatten();
    let out = unbuilt.built.scratch.path().join(OUT);
    if cache.as_ref().is_some_and(|cache| cache.restore(&out)) {
        unbuilt.built.is_cached = true;
        return Ok(Ok(unbuilt.built));
    }
    let built = unbuilt.compile()?;
    if let (Ok(_), Some(cache)) = (&built, cache) {
        cache.store(&out);
    }
    Ok(built)
}

impl Unbuilt {
    pub(super) fn lay_out(
        source: &SourceFile,
        function: Option<&Signature>,
        toolchain: &Toolchain,
        limits: &Limits,
    ) -> Result<Self, Diagnostic> {
        let scratch = scratch_folder()?;
        let plan = BuildPlan::new(source, function, toolchain, limits, scratch.path())?;
        fs::create_dir(scratch.path().join(OUT)).map_err(unusable_scratch)?;
        write_files(scratch.path(), &plan.files).map_err(unusable_scratch)?;
        let built = Built {
            runtime: plan.runtime.clone(),
            entry: plan.entry.clone(),
            is_cached: false,
            scratch,
            copy_name: plan.files[0].0.clone(),
            user_name: source.name(),
        };
        Ok(Self { built, plan })
    }

    pub(super) fn compile(self) -> Result<Result<Built, CompileError>, Diagnostic> {
        let Self { built, plan } = self;
        let run = plan.compile.execute("", &Limits::TOOL)?;
        Ok(match run.ending {
            Ending::Finished => Ok(built),
            Ending::Crashed(crash) => {
                let message = built.in_users_terms(&(run.output + &run.errors));
                check_room_for_a_build(built.scratch.path())?;
                check_is_refusal(&plan.compile, crash, &message)?;
                Err(CompileError::Refused(message))
            }
            // No source makes a compiler wait. Node does, if it is refused its threads.
            Ending::Stalled => return Err(silent_failure(&plan.compile)),
            Ending::OutOfTime | Ending::OutOfMemory | Ending::Flooded => Err(CompileError::Stopped),
        })
    }
}

fn write_files(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    Ok(())
}

/// A compiler that refuses a source says why. One that was killed, or says nothing, had trouble.
fn check_is_refusal(compile: &Launch, crash: Crash, message: &str) -> Result<(), Diagnostic> {
    if matches!(crash, Crash::Status(_)) && !message.trim().is_empty() {
        return Ok(());
    }
    Err(silent_failure(compile))
}

fn silent_failure(compile: &Launch) -> Diagnostic {
    let name = compile.program.display();
    let error = message!(
        "`{name}` failed without naming an error in the source",
        "`{name}` 프로그램이 소스의 오류를 알려 주지 않고 실패했습니다"
    );
    Diagnostic::error(error).note(no_verdict())
}

/// A script has nothing to keep. A header of the user's own may change while the source does not.
fn is_worth_caching(source: &SourceFile) -> bool {
    let folder = source.path.parent().unwrap_or(Path::new(""));
    let has_own_header = source.lines_with("#include").any(|line| {
        let header = line.text.split('"').nth(1);
        header.is_some_and(|header| folder.join(header).exists())
    });
    !matches!(source.language, Language::Python | Language::JavaScript) && !has_own_header
}

impl Built {
    /// The command that runs it.
    pub(in crate::native) fn launch(&self) -> Launch {
        self.runtime.clone().with(&self.entry)
    }

    /// A compiler's message or a stack trace, naming the user's file and not its copy.
    pub(in crate::native) fn in_users_terms(&self, message: &str) -> String {
        let folder = format!(
            "{}{}",
            self.scratch.path().display(),
            std::path::MAIN_SEPARATOR
        );
        let kept: Vec<&str> = message
            .lines()
            .filter(|line| !is_harness_frame(line.trim_start()))
            .collect();
        let message = kept
            .join("\n")
            .replace(&folder, "")
            .replace(&self.copy_name, &self.user_name);
        message.trim_end().to_owned()
    }
}

fn is_harness_frame(line: &str) -> bool {
    let is_of_java = JAVA_HARNESS_FRAMES
        .iter()
        .any(|frame| line.starts_with(frame));
    let is_of_node =
        line.starts_with("at ") && (line.contains("node:") || line.contains("gridproof_harness"));
    is_of_java || is_of_node
}
