//! Whether the judge could give a case.

use crate::input::Case;
use crate::outcome::Outcome;
use crate::reference::Interpreter;
use crate::rules::tree::Alphabet;
use crate::rules::{Problem, Value};
use crate::search::{Solution, Solver};

/// Whether a case meets every condition.
///
/// It does not if one cannot be decided within the solver's budget.
pub(crate) fn is_legal(problem: &Problem, case: &Case, solver: &mut Solver) -> bool {
    let mut interpreter = Interpreter::new(problem, case);
    !case.reads_as_sentinel(&problem.layout)
        && has_only_listed_tiles(problem, case)
        && case.fields.iter().all(|value| is_on_grid(case, value))
        && problem
            .conditions
            .iter()
            .all(|condition| matches!(interpreter.check(condition), Ok(None)))
        && (problem.promises().next().is_none() || keeps_promises(problem, case, solver))
}

/// Shrinking makes a tile smaller. That keeps it within a range, but it may fall into a gap.
fn has_only_listed_tiles(problem: &Problem, case: &Case) -> bool {
    let alphabet = &problem.layout.grid.alphabet;
    let has_gaps = matches!(
        alphabet,
        Alphabet::Integers {
            listed: Some(_),
            ..
        }
    );
    !has_gaps || (0..case.grid.area()).all(|index| alphabet.contains(case.grid.code(index)))
}

fn keeps_promises(problem: &Problem, case: &Case, solver: &mut Solver) -> bool {
    solver.solve(case).is_ok_and(|Solution { outcome, .. }| {
        !matches!(outcome, Outcome::GaveUp(_)) && outcome.broken_promise(problem).is_none()
    })
}

fn is_on_grid(case: &Case, value: &Value) -> bool {
    match value {
        Value::Cell(cell) => case.grid.index(*cell).is_some(),
        Value::List(members) => members.iter().all(|member| is_on_grid(case, member)),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_that_would_end_the_input_is_not_legal() {
        let rules = "input { cases until 0\n fuel\n grid 1 by 2 of \".\" }\n\
            start at top_left\naction go { step east }";
        let problem = Problem::parse("test.rules", rules).unwrap_or_else(|error| panic!("{error}"));
        let mut case = problem
            .read("input", b"1\n..\n0\n")
            .next()
            .unwrap()
            .unwrap();
        assert!(is_legal(&problem, &case, &mut Solver::new(&problem)));
        case.fields[0] = Value::Integer(0);
        assert!(!is_legal(&problem, &case, &mut Solver::new(&problem)));
    }
}
