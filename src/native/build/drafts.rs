//! Builds of many edits of one source, as cheap as each language allows.
//!
//! A script needs no build. C and C++ are not optimised, and C++ has its headers compiled once.
//! Java is compiled by one JVM for a whole batch.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::compile::{Built, Unbuilt, build};
use super::plan::{OUT, QUICK_JVM};
use super::toolchain::Toolchain;
use crate::judge::{Ending, Limits};
use crate::native::files::scratch_folder;
use crate::native::process::Launch;
use crate::native::shortage::unusable_scratch;
use crate::submission::{Language, Signature, SourceFile};
use crate::text::Diagnostic;

const HEADERS: &str = "gridproof_headers.h";

pub(in crate::native) struct DraftBuilder<'a> {
    source: &'a SourceFile,
    function: Option<&'a Signature>,
    toolchain: Toolchain,
    limits: Limits,
    batch_compiler: Option<Built>,
    /// It holds the compiled headers for as long as they are needed.
    _headers: Option<TempDir>,
}

/// An edit whose files are written. It may be compiled already.
pub(in crate::native) struct DraftBuild {
    unbuilt: Unbuilt,
    needs_compiler: bool,
}

impl<'a> DraftBuilder<'a> {
    /// `None` for Kotlin, whose compiler takes ten seconds and more.
    pub(in crate::native) fn new(
        source: &'a SourceFile,
        function: Option<&'a Signature>,
        mut toolchain: Toolchain,
        limits: Limits,
        optimises: bool,
    ) -> Result<Option<Self>, Diagnostic> {
        match source.language {
            Language::C | Language::Cpp if !optimises => toolchain.flags.push("-O0".into()),
            Language::Rust if !optimises => toolchain.flags.retain(|flag| flag != "-O"),
            Language::Kotlin => return Ok(None),
            _ => {}
        }
        let is = |language| source.language == language;
        let headers = is(Language::Cpp).then(|| compile_headers(source, function, &mut toolchain));
        let headers = headers.transpose()?;
        let batch_compiler = is(Language::Java).then(|| build_batch_compiler(&toolchain));
        Ok(Some(Self {
            source,
            function,
            limits,
            batch_compiler: batch_compiler.transpose()?.flatten(),
            toolchain,
            _headers: headers,
        }))
    }

    pub(in crate::native) fn compiles_in_batches(&self) -> bool {
        self.batch_compiler.is_some()
    }

    /// One for each text. `None` for one that is known not to compile.
    pub(in crate::native) fn draft(
        &self,
        texts: &[String],
    ) -> Result<Vec<Option<DraftBuild>>, Diagnostic> {
        let is_script = matches!(
            self.source.language,
            Language::Python | Language::JavaScript
        );
        let mut drafts = Vec::new();
        for text in texts {
            let source = self.source.with_text(text.clone());
            drafts.push(DraftBuild {
                unbuilt: Unbuilt::lay_out(&source, self.function, &self.toolchain, &self.limits)?,
                needs_compiler: !is_script && self.batch_compiler.is_none(),
            });
        }
        let Some(compiler) = &self.batch_compiler else {
            return Ok(drafts.into_iter().map(Some).collect());
        };
        let lines: String = drafts.iter().map(DraftBuild::line_for_batch).collect();
        let mut launch = compiler.launch().with(&self.toolchain.flags);
        launch.arguments.insert(0, QUICK_JVM.into());
        let results = launch.execute(&lines, &Limits::TOOL)?.output;
        let mut results = results.lines();
        let if_compiled = |draft| (results.next() == Some("true")).then_some(draft);
        Ok(drafts.into_iter().map(if_compiled).collect())
    }
}

impl DraftBuild {
    /// `None` if it does not compile.
    pub(in crate::native) fn finish(self) -> Result<Option<Built>, Diagnostic> {
        if self.needs_compiler {
            Ok(self.unbuilt.compile()?.ok())
        } else {
            Ok(Some(self.unbuilt.built))
        }
    }

    fn line_for_batch(&self) -> String {
        let folder = self.unbuilt.built.scratch.path();
        let sources = self
            .unbuilt
            .plan
            .files
            .iter()
            .map(|(name, _)| name.as_str());
        let paths = [OUT]
            .into_iter()
            .chain(sources)
            .map(|name| folder.join(name));
        let paths: Vec<String> = paths.map(|path| path.display().to_string()).collect();
        paths.join("\t") + "\n"
    }
}

/// `None` if this JDK cannot build it.
fn build_batch_compiler(toolchain: &Toolchain) -> Result<Option<Built>, Diagnostic> {
    let text = include_bytes!("GridproofBatch.java");
    let source = SourceFile::mend(Path::new("GridproofBatch.java"), Language::Java, text)?;
    Ok(build(&source, None, toolchain, &Limits::TOOL)?.ok())
}

/// Precompiles the system headers that a source includes. If that works, every build uses them.
fn compile_headers(
    source: &SourceFile,
    function: Option<&Signature>,
    toolchain: &mut Toolchain,
) -> Result<TempDir, Diagnostic> {
    let own = source.lines_with("#include <").map(|line| line.text + "\n");
    let implicit = function.map_or("", Signature::implicit_headers);
    let folder = scratch_folder()?;
    let header = folder.path().join(HEADERS);
    fs::write(&header, implicit.to_owned() + &own.collect::<String>()).map_err(unusable_scratch)?;
    let run = Launch::new(&toolchain.compiler)
        .with(&toolchain.flags)
        .with(["-x", "c++-header", HEADERS, "-o", &format!("{HEADERS}.gch")])
        .inside(folder.path())
        .execute("", &Limits::TOOL)?;
    if run.ending == Ending::Finished {
        let flags = ["-include".to_owned(), header.display().to_string()];
        toolchain.flags.extend(flags);
    }
    Ok(folder)
}
