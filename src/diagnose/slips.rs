//! Which small edits of a source are worth trying, given what is known of its failure.

use super::cause::{Accident, Cause, FormatSlip, InputOutputSlip, Pattern, Slowness};
use crate::mistakes::{Feature, MistakeKind, ProcedureMistake, RuleMistake, SearchMistake};
use crate::rules::Value;
use crate::submission::{EditKind, SourceEdit, SourceFile, respellings, small_edits};

/// The edits in the order in which to try them. Builds are slow, so the likely ones come first.
pub(crate) fn edits_to_try(source: &SourceFile, cause: Option<&Cause>) -> Vec<SourceEdit> {
    let mut edits = small_edits(source);
    let likely = cause.map_or(&[][..], likely_kinds);
    match cause {
        Some(Cause::Format(FormatSlip::Misspelling { wanted, found })) => {
            return respellings(source, found, wanted);
        }
        // These have their line already, or lie in no one line.
        Some(
            Cause::DeepRecursion
            | Cause::InputOutput(
                InputOutputSlip::ReadsFile(_)
                | InputOutputSlip::WritesFile(_)
                | InputOutputSlip::MixesStreams(_)
                | InputOutputSlip::NeverReads
                | InputOutputSlip::PrintsInPlaceOfReturning,
            ),
        ) => return Vec::new(),
        // Each attempt on a slow program takes its whole time limit.
        Some(Cause::Slow(_)) => edits.retain(|edit| likely.contains(&edit.kind)),
        _ => {}
    }
    let rank = |edit: &SourceEdit| likely.iter().position(|&kind| kind == edit.kind);
    edits.sort_by_key(|edit| rank(edit).unwrap_or(likely.len()));
    edits
}

const SIZES: &[EditKind] = &[EditKind::Size];
const BOUNDS: &[EditKind] = &[EditKind::Number, EditKind::Strictness];
const DIRECTIONS: &[EditKind] = &[EditKind::Sign, EditKind::Number];

fn likely_kinds(cause: &Cause) -> &'static [EditKind] {
    match cause {
        Cause::Mistake { best, .. } => likely_for_mistake(best),
        Cause::Misread(_) => &[EditKind::Size, EditKind::Coordinate],
        Cause::Threshold(_) => BOUNDS,
        Cause::Accident(Accident::BadIndex | Accident::NoValue) => {
            &[EditKind::Size, EditKind::Strictness]
        }
        Cause::Slow(Slowness::EqualRoutes { .. }) => &[EditKind::Strictness],
        Cause::Slow(Slowness::ListAsQueue) => &[EditKind::Library],
        Cause::Pattern(Pattern {
            feature: Some(Feature::Tall | Feature::Wide | Feature::NotSquare),
            ..
        }) => SIZES,
        _ => &[],
    }
}

fn likely_for_mistake(kind: &MistakeKind) -> &'static [EditKind] {
    use MistakeKind::{Procedure, Rule, Search};
    match kind {
        Rule(RuleMistake::SwapsRowsAndColumns) | Procedure(ProcedureMistake::ScansAsSquare(_)) => {
            SIZES
        }
        Rule(
            RuleMistake::Overlooks(Value::Direction(_), _)
            | RuleMistake::ReversesDirection { .. }
            | RuleMistake::SwapsHeadings(..),
        ) => DIRECTIONS,
        Rule(
            RuleMistake::CountsOneTooMany
            | RuleMistake::CountsOneTooFew
            | RuleMistake::Avoids(_)
            | RuleMistake::OffByOne(..)
            | RuleMistake::WrongNumber { .. }
            | RuleMistake::TriesOneChoice(_),
        )
        | Procedure(
            ProcedureMistake::ScanMisses(..)
            | ProcedureMistake::StopsShortOnLine(_)
            | ProcedureMistake::RoundTooMany
            | ProcedureMistake::RoundTooFew
            | ProcedureMistake::NeverChoosesFirst(_)
            | ProcedureMistake::NeverChoosesLast(_)
            | ProcedureMistake::NeverChoosesTopLeft
            | ProcedureMistake::PrintsOneMore(_)
            | ProcedureMistake::PrintsOneLess(_),
        ) => BOUNDS,
        Search(SearchMistake::DepthFirst) => &[EditKind::Library, EditKind::Word],
        _ => &[],
    }
}
