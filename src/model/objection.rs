//! Why the rules cannot be given in the form that an engine asks for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    TooManyClasses,
    TooManyModes,
    TooManyTransitions,
    Untraceable,
    DependsOnPlace,
    DeadlineOrRaise,
    CostTooLarge,
    CostsDiffer,
    GoalReadsOtherCell,
    ReadsBesideLanding,
}
