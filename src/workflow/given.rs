//! Inputs that are given to the judge, and not drawn by it.

use crate::input::{self, Case};
use crate::judge::{Given, Group, Origin};
use crate::outcome::Budget;
use crate::rules::Problem;
use crate::search::Solver;
use crate::text::{Diagnostic, message};
use crate::validate::validate;

/// The program is given the cases in the judge's exact layout, however untidy their file is.
pub(crate) fn of_cases(
    problem: &Problem,
    name: String,
    cases: Vec<Case>,
    group: Group,
) -> Result<Given, Diagnostic> {
    if let Some(breach) = first_breach(problem, &name, &cases)? {
        return Err(breach.note(message!(
            "a solution may rely on the judge's limits, so it is not run on this input",
            "풀이는 입력이 제한을 지킨다고 가정해도 되므로, 이 입력으로는 실행하지 않습니다"
        )));
    }
    if cases.is_empty() {
        return Err(Diagnostic::error(message!(
            "`{name}` holds no case",
            "`{name}` 파일에 케이스가 없습니다"
        )));
    }
    Ok(Given {
        group,
        origin: Origin::File(name),
        cases,
    })
}

/// The first of the judge's limits that some cases break.
pub(crate) fn first_breach(
    problem: &Problem,
    name: &str,
    cases: &[Case],
) -> Result<Option<Diagnostic>, Diagnostic> {
    let mut solver = Solver::new(problem).with_budget(Budget::ample());
    let exact = input::write(problem, cases);
    let validation = validate(problem, name, exact.as_bytes(), &mut solver)?;
    Ok(validation.errors.into_iter().next())
}
