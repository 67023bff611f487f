//! For each language: the files to write, and the commands that build and run them.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use super::toolchain::Toolchain;
use crate::judge::Limits;
use crate::native::process::Launch;
use crate::submission::{Language, Outline, Signature, SourceFile};
use crate::text::Diagnostic;

/// The folder, inside the scratch folder, that a build fills.
pub(in crate::native) const OUT: &str = "out";

/// For code that runs only for moments, which is too short for the JVM's best compiler to pay.
pub(in crate::native) const QUICK_JVM: &str = "-XX:TieredStopAtLevel=1";

const JVM_FLAGS: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
];

/// Otherwise a JVM prints in the system's code page. The last two count from JDK 19 on.
const JVM_IN_UTF8: [&str; 3] = [
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

/// A compiler that is stopped cannot tidy up, so its own temporary files go in the scratch folder.
const COMPILER_JVM_FLAGS: [&str; 2] = ["-J-XX:-UsePerfData", "-J-Djava.io.tmpdir=."];
const COMPILER_VARIABLES: [(&str, &str); 3] = [("TMPDIR", "."), ("TMP", "."), ("TEMP", ".")];

/// What stands in for `bits/stdc++.h`, which most solutions include and Apple's compiler lacks.
const STANDARD_HEADERS: &str = "algorithm array bitset cassert cctype climits cmath cstdint \
    cstdio cstdlib cstring deque functional iomanip iostream limits list map memory numeric \
    optional queue random set sstream stack string tuple unordered_map unordered_set utility \
    vector";

pub(super) struct BuildPlan {
    /// Names and texts. The first is the copy of the source, whose lines keep their numbers.
    pub(super) files: Vec<(String, String)>,
    /// For Python and JavaScript, this only checks the syntax.
    pub(super) compile: Launch,
    /// The command that runs the program is these two together.
    pub(super) runtime: Launch,
    pub(super) entry: Vec<String>,
}

impl BuildPlan {
    pub(super) fn new(
        source: &SourceFile,
        function: Option<&Signature>,
        toolchain: &Toolchain,
        limits: &Limits,
        scratch: &Path,
    ) -> Result<Self, Diagnostic> {
        #[cfg(windows)]
        let source = &source.for_windows();
        let language = source.language;
        let outline = if language == Language::Java {
            Outline::of(&source.code)
        } else {
            Outline::default()
        };
        let copy = name_of_copy(source, &outline, function.is_some());
        let mut files = vec![(copy.clone(), source.text.clone())];
        // The arguments that start the program, for the languages that have a runtime.
        let mut entry = match function {
            Some(function) => {
                files[0].1 = outline.without_package(&source.text);
                function.add_harness(source, &mut files)
            }
            None if language == Language::Java => {
                vec![outline.qualified(outline.main_class.as_deref().unwrap_or("Main"))]
            }
            None if language.is_native() => Vec::new(),
            None => vec![copy.clone()],
        };

        let names = files.iter().map(|(name, _)| name.as_str());
        let executable = format!("{OUT}/solution{EXE_SUFFIX}");
        let native = Launch::new(scratch.join(&executable));
        let tool = Launch::new(&toolchain.compiler).with(&toolchain.flags);
        let (compile, runtime) = match language {
            Language::C | Language::Cpp => {
                let beside = std::path::absolute(&source.path)
                    .unwrap_or_default()
                    .with_file_name("");
                let tool = tool
                    .with(toolchain.defines.iter().map(|name| format!("-D{name}")))
                    .with(["-DONLINE_JUDGE", "-I.", "-iquote"])
                    .with([beside])
                    .with(names);
                if cfg!(target_vendor = "apple") {
                    let includes = STANDARD_HEADERS
                        .split(' ')
                        .map(|header| format!("#include <{header}>\n"));
                    files.push(("bits/stdc++.h".to_owned(), includes.collect()));
                }
                let mut tool = tool.with(["-o", &executable, "-lm"]);
                if cfg!(windows) {
                    // It needs no DLL then, of which the PATH often has another compiler's.
                    tool = tool.with(["-static", &format!("-Wl,--stack,{}", limits.stack)]);
                }
                (tool, native)
            }
            Language::Rust => {
                let stack = cfg!(all(windows, target_env = "msvc"))
                    .then(|| format!("-Clink-arg=/STACK:{}", limits.stack));
                (
                    tool.with(["--cfg=ONLINE_JUDGE", "-Awarnings", &copy, "-o", &executable])
                        .with(stack),
                    native,
                )
            }
            Language::Java => {
                let compile = jvm_compiler(tool)
                    .with([format!("-J{QUICK_JVM}")])
                    .with(["-encoding", "UTF-8", "-nowarn", "-cp", OUT, "-d", OUT])
                    .with(names);
                (compile, jvm(toolchain, OUT)?)
            }
            Language::Kotlin => {
                let jar = format!("{OUT}/solution.jar");
                let compile = jvm_compiler(tool).with([&copy, "-include-runtime", "-d", &jar]);
                let runtime = jvm(toolchain, &jar)?;
                entry = vec!["-jar".to_owned(), jar];
                (compile, runtime)
            }
            Language::Python => (tool.clone().with(["-m", "py_compile", &copy]), tool),
            Language::JavaScript => (tool.clone().with(["--check", &copy]), tool),
        };
        Ok(Self {
            files,
            compile: compile.inside(scratch).with_variables(COMPILER_VARIABLES),
            runtime: runtime.inside(scratch),
            entry,
        })
    }
}

fn name_of_copy(source: &SourceFile, outline: &Outline, is_function: bool) -> String {
    match source.language {
        Language::Java => format!("{}.java", outline.public_class.as_deref().unwrap_or("Main")),
        Language::JavaScript => {
            let is_module =
                !is_function && source.code.lines().any(|line| line.starts_with("import "));
            format!("submission.{}", if is_module { "mjs" } else { "cjs" })
        }
        language => format!("submission.{}", language.extension()),
    }
}

fn jvm_compiler(tool: Launch) -> Launch {
    tool.with(COMPILER_JVM_FLAGS)
        .with(JVM_IN_UTF8.map(|flag| format!("-J{flag}")))
}

fn jvm(toolchain: &Toolchain, class_path: &str) -> Result<Launch, Diagnostic> {
    let properties = toolchain
        .defines
        .iter()
        .map(|name| format!("-D{name}=true"));
    Ok(Launch::new(toolchain.java()?)
        .with(JVM_FLAGS)
        .with(JVM_IN_UTF8)
        .with(properties)
        .with(["-cp", class_path]))
}
