//! What a diagnosis can say.

use crate::mistakes::{Feature, MistakeKind, Parting};
use crate::rules::Value;
use crate::submission::SourceLine;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Its answers match those of a mistake, and perhaps of a rival that no run told apart.
    Mistake {
        best: Box<MistakeKind>,
        rival: Option<Box<MistakeKind>>,
        /// Where that mistake first leaves the true run, on the reported case.
        parting: Option<Box<Parting>>,
    },
    Misread(Misreading),
    InputOutput(InputOutputSlip),
    Format(FormatSlip),
    Accident(Accident),
    DeepRecursion,
    Threshold(Threshold),
    LargeAnswers(LargeAnswers),
    Slow(Slowness),
    StopsAfterFirstCase,
    /// One case leaves something behind that spoils the next.
    LeftOver(Leak),
    /// It printed the same for so many inputs.
    ConstantAnswer {
        inputs: usize,
    },
    Pattern(Pattern),
}

/// The program searches rightly, but takes the numbers of the input for something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misreading {
    /// It swaps the two sizes. `rows_first` tells how the input really gives them.
    SwapsSizes {
        rows_first: bool,
    },
    /// It swaps a cell's two numbers. `row_first` tells how the input really gives them.
    SwapsCoordinates {
        row_first: bool,
    },
    CountsFrom {
        right: i64,
        wrong: i64,
    },
}

/// The input does not reach the program, or its answer does not reach the judge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum InputOutputSlip {
    PrintsInPlaceOfReturning,
    ReadsFile(SourceLine),
    WritesFile(SourceLine),
    /// This line gives `cin` and `cout` buffers of their own, and C's functions are used too.
    MixesStreams(SourceLine),
    NeverReads,
    SkipsCaseCount,
    ExpectsCaseCount,
}

/// The output holds the right answers, in the wrong form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FormatSlip {
    Misspelling { wanted: String, found: String },
    Spacing,
    LetterCase,
    ExtraLines,
    SurroundingText,
}

/// What stopped a program, as its runtime or a sanitizer tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accident {
    BadIndex,
    BadAddress,
    FreedMemory,
    MissingKey,
    /// `null`, `None` or `undefined`.
    NoValue,
    EmptyContainer,
    InputEnds,
    NotANumber,
    /// A line has more or fewer values than there are names for them.
    WrongCount,
    UnknownName,
    WrongType,
    DivisionByZero,
    Overflow,
    NoReturn,
    FailedAssertion,
}

/// The program fails once something is this large, and passes where it is one less.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Threshold {
    pub(crate) quantity: Quantity,
    pub(crate) value: i64,
    /// Whether the problem allows no more.
    pub(crate) is_limit: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Rows,
    Columns,
    /// Of a grid that must be square.
    Side,
    /// The number of a field of the input.
    Field(usize),
}

/// The program is right for as long as the answer is small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LargeAnswers {
    /// It prints the answer truncated to this many bits.
    WrapRound { bits: u32 },
    /// It was right for answers up to `right_up_to`, and printed the same text from `wrong_from`
    /// on.
    AreCapped {
        right_up_to: i64,
        wrong_from: i64,
        printed: String,
    },
}

/// What the time of a slow program grows with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Slowness {
    /// The best routes that tie. `is_weighted` tells whether moves differ in cost.
    EqualRoutes { is_weighted: bool },
    /// All the routes that are counted or compared.
    AllRoutes,
    /// The routes that never reach the goal.
    DeadEnds,
    /// The cells with this tile, times the size of the grid.
    SearchForEach(Value),
    /// The length of the queue, times the cells that pass through it.
    ListAsQueue,
}

/// The evidence that state leaks from one case to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leak {
    /// A case is answered rightly, and a later copy of it wrongly.
    SameCaseAgain,
    /// Each case of a failing file is answered rightly alone.
    OnlyTogether,
}

/// What all the failures share. At least one of the two is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub(crate) failures: usize,
    pub(crate) feature: Option<Feature>,
    pub(crate) bias: Option<Bias>,
}

/// The side on which a program always errs. Finding no route counts as the largest answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bias {
    TooLarge,
    MissesRoute,
    TooLargeOrMissesRoute,
    TooSmall,
    TooSmallOrInventsRoute,
}
