//! What each mistake in a formula or a run is called, in English.

use crate::mistakes::{Border, ProcedureMistake};
use crate::report::words::naming::Naming;
use crate::rules::tree::SweepSlip;
use crate::text::Locale;

/// What the solution does.
pub(super) fn deed(mistake: &ProcedureMistake, naming: Naming) -> String {
    use ProcedureMistake::*;
    let term = |name| naming.term(name, Locale::English);
    match mistake {
        UpdatesInPlace => "changes the board in place, so that a cell sees what has only just \
             happened to another"
            .into(),
        LastWriterWins(name) => format!(
            "overwrites {} where several cells add to one, and so keeps only the last",
            term(name)
        ),
        CopiesOneByOne(rule) => {
            format!("does {rule} one by one from the front, so that the first value fills all")
        }
        ScanMisses(border, part) => {
            format!("leaves the {} out of its loop for {part}", line_of(*border))
        }
        ScansAsSquare(part) => {
            format!("mixes up the numbers of rows and columns in its loop for {part}")
        }
        WalksLineBackwards(line) => format!("goes along {line} the wrong way round"),
        StopsShortOnLine(line) => format!("leaves out one end of {line}"),
        Sweep(SweepSlip::SourcesInTurn) => {
            "spreads from each source in turn, and not from all of them at once".into()
        }
        Sweep(SweepSlip::DepthFirst) => {
            "spreads depth first, and so keeps the first distance that it finds".into()
        }
        Sweep(SweepSlip::FirstFound) => {
            "takes the first cell that its queue reaches, although several are as near".into()
        }
        Sweep(SweepSlip::ReadingOrder) => {
            "fills its table row by row, although a route can also go up or left".into()
        }
        Sweep(SweepSlip::VisitsOnce) => {
            "marks a cell as visited, and so loses the routes that reach it later".into()
        }
        Sweep(SweepSlip::ComparesWithSeed) => {
            "compares each cell with its region's first cell, and not with its \
             neighbour"
                .into()
        }
        Sweep(SweepSlip::OneWay) => "lets a region grow only to the right and downwards".into(),
        Sweep(SweepSlip::SeedUnmarked) => {
            "neither marks nor counts a region's first cell until a neighbour leads \
             back to it"
                .into()
        }
        OneSource(sources) => format!("spreads from only one of {sources}"),
        TakesUnreachedForZero => "takes a cell that is never reached for one at distance 0".into(),
        DropsLoneCells => "does not take a lone cell for a region".into(),
        DoesNotSort(part) => format!("does not sort in {part}"),
        SortsAsText(list) => format!("sorts {list} as text, so that 10 comes before 2"),
        DropsKey(key) => format!("leaves {key} out of its order"),
        ReversesKey(key) => format!("orders by {key} the wrong way round"),
        SwapsKeys(first, second) => format!("orders by {second} before {first}"),
        KeepsRepeats(key) => {
            format!("keeps all of those with the same {key}, where only one stays")
        }
        KeepsLastRepeat(key) => format!("keeps the wrong one of those with the same {key}"),
        RoundTooMany => "makes one round too many".into(),
        RoundTooFew => "makes one round too few".into(),
        TestsEndAfterwards(test) => {
            format!("tests for {test} only after a round, and so always makes one")
        }
        DoesOnlyOnce(phase) => format!("does {phase} only in the first round"),
        ChoosesAtMost(size) => format!("chooses up to {size}, and not exactly so many"),
        NeverChoosesFirst(list) => format!("never chooses the first of {list}"),
        NeverChoosesLast(list) => format!("never chooses the last of {list}"),
        NeverChoosesTopLeft => "never chooses the top left cell".into(),
        DoesNotRestore(name) => {
            format!(
                "does not restore {} before it tries the next choice",
                term(name)
            )
        }
        BestStartsAtZero => "starts its best value at 0, although all may be negative".into(),
        SwapsFields(first, second) => {
            format!("reads `{first}` as `{second}`, and `{second}` as `{first}`")
        }
        SwapsWords(first, second) => format!("reads {first} as {second}, and {second} as {first}"),
        PrintsOneMore(value) => format!("prints one more than {value}"),
        PrintsOneLess(value) => format!("prints one less than {value}"),
        Overflows(value) => format!("keeps {value} in 32 bits, which it does not fit"),
    }
}

pub(super) fn line_of(border: Border) -> &'static str {
    match border {
        Border::FirstRow => "first row",
        Border::FirstColumn => "first column",
        Border::LastRow => "last row",
        Border::LastColumn => "last column",
    }
}
