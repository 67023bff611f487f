//! Builds a source again: with an edit, with many edits, or with sanitizers.

use super::build::{Built, DraftBuild, DraftBuilder, Toolchain, build};
use super::runner::{Builds, ProcessRunner, workers};
use super::sanitizer;
use super::warm::{WarmPool, WarmServer};
use crate::judge::{Drafter, Job, Limits, Marker, Rebuilder, Runner};
use crate::submission::{Language, Signature, SourceFile};
use crate::text::Diagnostic;
use crate::threads;

/// How many edits are built at once: by one JVM, or else for each worker.
const EDITS_FOR_A_JVM: usize = 40;
const EDITS_FOR_A_WORKER: usize = 3;

/// A source, and all that its build was given.
pub(crate) struct SourceRebuilder {
    pub(super) source: SourceFile,
    pub(super) function: Option<Signature>,
    pub(super) toolchain: Toolchain,
    pub(super) limits: Limits,
    /// Whether the site runs it under AddressSanitizer.
    pub(super) is_sanitized: bool,
    pub(super) warm_server: Option<WarmServer>,
}

impl SourceRebuilder {
    fn with_flags(&self, flags: &[&str]) -> Toolchain {
        let mut toolchain = self.toolchain.clone();
        toolchain
            .flags
            .extend(flags.iter().map(ToString::to_string));
        toolchain
    }

    /// `None` if it does not compile.
    pub(super) fn build(
        &self,
        source: &SourceFile,
        flags: &[&str],
    ) -> Result<Option<Built>, Diagnostic> {
        let toolchain = self.with_flags(flags);
        Ok(build(source, self.function.as_ref(), &toolchain, &self.limits)?.ok())
    }

    pub(super) fn builds(&self, plain: Built) -> Builds {
        Builds {
            language: self.source.language,
            function: self.function.clone(),
            warm: self
                .warm_server
                .clone()
                .map(|server| WarmPool::new(server, self.limits)),
            plain,
            sanitized: None,
            is_watched: false,
        }
    }
}

impl Rebuilder for SourceRebuilder {
    fn with_text(&self, text: &str) -> Result<Option<Box<dyn Runner>>, Diagnostic> {
        let source = self.source.with_text(text.to_owned());
        let Some(plain) = self.build(&source, &[])? else {
            return Ok(None);
        };
        let mut builds = self.builds(plain);
        if self.is_sanitized {
            builds.sanitized = self.build(&source, &sanitizer::FLAGS)?;
        }
        Ok(Some(Box::new(ProcessRunner::of_builds(builds))))
    }

    fn sanitized(&self) -> Result<Option<Box<dyn Runner>>, Diagnostic> {
        if !matches!(self.source.language, Language::C | Language::Cpp) {
            return Ok(None);
        }
        let flags = [&sanitizer::FLAGS[..], &sanitizer::FURTHER_FLAGS].concat();
        let Some(built) = self.build(&self.source, &flags)? else {
            return Ok(None);
        };
        Ok(Some(Box::new(ProcessRunner::of_builds(Builds {
            is_watched: true,
            ..self.builds(built)
        }))))
    }

    fn drafter(&self, optimises: bool) -> Result<Option<Box<dyn Drafter + '_>>, Diagnostic> {
        let flags: &[&str] = if self.is_sanitized {
            &sanitizer::FLAGS
        } else {
            &[]
        };
        let builder = DraftBuilder::new(
            &self.source,
            self.function.as_ref(),
            self.with_flags(flags),
            self.limits,
            optimises,
        )?;
        Ok(builder.map(|builder| {
            let drafter = SourceDrafter {
                rebuilder: self,
                builder,
            };
            Box::new(drafter) as Box<dyn Drafter>
        }))
    }
}

struct SourceDrafter<'a> {
    rebuilder: &'a SourceRebuilder,
    builder: DraftBuilder<'a>,
}

/// One edit on its way through the screen.
struct Screening {
    draft: Option<DraftBuild>,
    passes: Result<bool, Diagnostic>,
}

impl SourceDrafter<'_> {
    fn passes_all(
        &self,
        draft: DraftBuild,
        jobs: &[Job],
        passes: Marker,
    ) -> Result<bool, Diagnostic> {
        let Some(built) = draft.finish()? else {
            return Ok(false);
        };
        let builds = Builds {
            is_watched: self.rebuilder.is_sanitized,
            ..self.rebuilder.builds(built)
        };
        for (number, job) in jobs.iter().enumerate() {
            if !passes(number, builds.run(job)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Drafter for SourceDrafter<'_> {
    fn batch_size(&self) -> usize {
        if self.builder.compiles_in_batches() {
            EDITS_FOR_A_JVM
        } else {
            EDITS_FOR_A_WORKER * workers()
        }
    }

    fn screen(
        &self,
        texts: &[String],
        jobs: &[Job],
        passes: Marker,
    ) -> Result<Vec<bool>, Diagnostic> {
        let start = |draft| Screening {
            draft,
            passes: Ok(false),
        };
        let mut screenings: Vec<_> = self.builder.draft(texts)?.into_iter().map(start).collect();
        threads::for_each(workers(), &mut screenings, |screening| {
            if let Some(draft) = screening.draft.take() {
                screening.passes = self.passes_all(draft, jobs, passes);
            }
        });
        screenings.into_iter().map(|it| it.passes).collect()
    }
}
