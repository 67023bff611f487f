//! A second chance on PyPy, for Python that is too slow on CPython.

use super::judged::Judged;
use crate::catalogue::{habits, site_of};
use crate::judge::{Given, Group, Plan, Remark, Verdict};
use crate::native::{Named, find_pypy, may_have_pypy};
use crate::rules::Problem;
use crate::submission::Language;
use crate::text::Diagnostic;

/// The report on PyPy, if the site offers it and that is worth trying. Else the report on CPython.
pub(super) fn judge_with_second_chance(
    problem: &Problem,
    solution: &Named,
    plan: &Plan,
    judge: impl Fn(&Named, &Plan) -> Result<Judged, Diagnostic>,
) -> Result<Judged, Diagnostic> {
    // An interpreter that the user has chosen is not replaced.
    let Named::File {
        path,
        language,
        compiler: None,
        flags,
    } = solution
    else {
        return judge(solution, plan);
    };
    let is_python = language.or(Language::of_file(path)) == Some(Language::Python);
    if !is_python || !habits(site_of(problem)).offers_pypy {
        return judge(solution, plan);
    }

    // If PyPy will be tried, its verdict counts, so there is no need to find out why CPython is slow.
    let expects_pypy = may_have_pypy();
    let first_plan = Plan {
        investigates_slowness: !expects_pypy,
        ..plan.clone()
    };
    let mut first = judge(solution, &first_plan)?;
    let finding = first.report.finding.as_ref();
    let Some(finding) = finding.filter(|finding| finding.verdict == Verdict::TimeLimit) else {
        return Ok(first);
    };
    let mut plan = plan.clone();
    plan.next.push(Given {
        group: Group::SlowOnCPython,
        origin: finding.origin.clone(),
        cases: finding.cases.clone(),
    });
    // The usual interpreter is PyPy itself, so only the investigation is left to do.
    if first.prepared.runtime.is_pypy {
        return judge(solution, &plan);
    }

    let mut obstacle = Remark::PyPyIsMissing;
    if let Some(pypy) = find_pypy() {
        let on_pypy = Named::File {
            path: path.clone(),
            language: *language,
            compiler: Some(pypy),
            flags: flags.clone(),
        };
        let mut second = judge(&on_pypy, &plan)?;
        let remark = match second.report.verdict() {
            Verdict::CompileError => None,
            Verdict::Accepted => Some(Remark::SubmitAsPyPy),
            _ => Some(Remark::FailsOnPyPyToo),
        };
        if let Some(remark) = remark {
            second.report.remarks.insert(0, remark);
            return Ok(second);
        }
        obstacle = Remark::PyPyRefuses;
    }
    // The verdict on CPython counts after all, so its slowness is investigated.
    if expects_pypy {
        first = judge(solution, &plan)?;
    }
    first.report.remarks.push(obstacle);
    Ok(first)
}
