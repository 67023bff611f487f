//! The program that keeps a runtime warm, and the command that starts it.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::judge::Limits;
use crate::native::build::{Built, OUT, QUICK_JVM, Toolchain, build};
use crate::native::process::Launch;
use crate::submission::{Language, SourceFile};

const JAVA_CLASS: &str = "GridproofWarm";
const PYTHON_FILE: &str = "gridproof_warm.py";

#[derive(Clone)]
pub(in crate::native) enum WarmServer {
    /// It holds `None` if this JDK cannot build it.
    Java(Arc<OnceLock<Option<Built>>>),
    Python,
}

impl WarmServer {
    /// `None` where runs cannot be screened. The server for Java is built while the solution is.
    pub(in crate::native) fn prepare(language: Language, toolchain: &Toolchain) -> Option<Self> {
        match language {
            Language::Python if cfg!(unix) => Some(Self::Python),
            Language::Java => {
                let built = Arc::new(OnceLock::new());
                let (result, toolchain) = (Arc::clone(&built), toolchain.clone());
                let compile = move || _ = result.set(build_for_java(&toolchain));
                thread::Builder::new().spawn(compile).ok()?;
                Some(Self::Java(built))
            }
            _ => None,
        }
    }

    /// The command that serves a program, with its streams in a folder.
    pub(super) fn launch(&self, program: &Built, folder: &Path) -> Option<Launch> {
        let runtime = program.runtime.clone();
        let launch = match self {
            Self::Java(built) => {
                let classes = built.wait().as_ref()?.scratch.path().join(OUT);
                // Of two class paths, the later counts.
                runtime
                    .with([QUICK_JVM, "-cp"])
                    .with([classes])
                    .with([JAVA_CLASS])
                    .with([folder, Path::new(OUT)])
            }
            Self::Python => {
                let server = folder.join(PYTHON_FILE);
                std::fs::write(&server, include_str!("warm.py")).ok()?;
                runtime.with([&server, folder])
            }
        };
        Some(launch.with(&program.entry))
    }
}

fn build_for_java(toolchain: &Toolchain) -> Option<Built> {
    let name = Path::new(JAVA_CLASS).with_extension("java");
    let text = include_bytes!("GridproofWarm.java");
    let source = SourceFile::mend(&name, Language::Java, text).ok()?;
    build(&source, None, toolchain, &Limits::TOOL).ok()?.ok()
}
