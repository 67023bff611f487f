//! What `judge` says of a solution, in Korean.

use std::path::Path;
use std::time::Duration;

use super::{Korean, causes};
use crate::catalogue::Authority;
use crate::diagnose::{Accident, Cause};
use crate::generate::Purpose;
use crate::judge::{
    Activity, BuildSummary, Crash, Difference, Ending, Group, Limits, Mismatch, Origin, Proof,
    Remark, Symptom, Verdict,
};
use crate::mistakes::RouteFlaw;
use crate::report::words::judging::{
    JudgingWords, ReportHeading, in_megabytes, quote_calls, quote_line,
};
use crate::report::words::suite::SuiteWords;
use crate::rules::Problem;
use crate::rules::tree::Site;
use crate::text::{Locale, Worded, grouped};

impl JudgingWords for Korean {
    fn verdict(&self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Accepted => "맞았습니다",
            Verdict::WrongAnswer => "틀렸습니다",
            Verdict::TimeLimit => "시간 초과",
            Verdict::MemoryLimit => "메모리 초과",
            Verdict::RuntimeError => "런타임 에러",
            Verdict::OutputLimit => "출력 초과",
            Verdict::CompileError => "컴파일 에러",
        }
    }

    fn report_heading(&self, heading: ReportHeading) -> &'static str {
        match heading {
            ReportHeading::WhatHappened => "실행 결과",
            ReportHeading::Input => "반례",
            ReportHeading::Expected => "정답",
            ReportHeading::YourOutput => "풀이의 출력",
            ReportHeading::YourAnswer => "풀이의 반환값",
            ReportHeading::Printed => "함수가 출력한 내용",
            ReportHeading::StandardError => "표준 에러",
            ReportHeading::Diagnosis => "진단",
            ReportHeading::Line => "위치",
            ReportHeading::NotDeterministic => "실행할 때마다 결과가 다름",
            ReportHeading::Note => "참고",
            ReportHeading::Saved => "저장",
            ReportHeading::Repeat => "재현",
        }
    }

    fn activity(&self, activity: Activity) -> String {
        match activity {
            Activity::Building => "컴파일하는 중".into(),
            Activity::ChoosingSuite => "반례가 될 만한 케이스를 찾는 중".into(),
            Activity::SeekingHardInputs => "어려운 입력을 찾는 중".into(),
            Activity::Trying(group) => format!("채점 중: {}", self.group(group)),
            Activity::Shrinking { cells } => format!("반례를 줄이는 중: {cells}칸"),
            Activity::Confirming => "반례를 다시 실행하는 중".into(),
            Activity::Diagnosing => "원인을 찾는 중".into(),
            Activity::Sanitizing => "새니타이저를 켜고 실행하는 중".into(),
            Activity::Editing { tried } => format!("틀린 줄을 찾는 중: {tried}가지 수정"),
            Activity::CheckingEdit => "한 곳을 고친 사본을 채점하는 중".into(),
        }
    }

    fn build_summary(&self, build: &BuildSummary) -> String {
        let flags = if build.flags.is_empty() {
            "옵션 없음".into()
        } else {
            build.flags.join(" ")
        };
        let cached = if build.is_cached {
            " (이전 빌드 사용)"
        } else {
            ""
        };
        format!(
            "{}: {}, {flags}{cached}",
            build.source.display(),
            build.version
        )
    }

    fn compiler_stopped(&self) -> &'static str {
        "컴파일러가 시간이나 메모리를 너무 많이 써서 중단했습니다"
    }

    fn group(&self, group: Group) -> &'static str {
        match group {
            Group::Own => "직접 준 입력",
            Group::Saved => "저장해 둔 반례",
            Group::Suite => "테스트 모음의 파일",
            Group::Examples => "예제",
            Group::SlowOnCPython => "CPython에서 시간 초과가 난 입력",
            Group::Drawn(stage) => self.stage(stage),
        }
    }

    fn origin(&self, origin: &Origin, problem: &Problem) -> String {
        match origin {
            Origin::File(name) => name.clone(),
            Origin::Example(number) => format!("예제 {number}"),
            // To name the mistake that an input was made for would read as a diagnosis.
            Origin::Drawn(Purpose::Exposes(_)) => "흔한 실수를 드러내는 입력".into(),
            Origin::Drawn(Purpose::Covers(_)) => "드문 규칙을 시험하는 입력".into(),
            Origin::Drawn(purpose) => self.purpose(purpose, problem),
        }
    }

    fn shrunk_origin(&self, origin: &str, cells_before: usize, cells_now: usize) -> String {
        if cells_now < cells_before {
            format!("{cells_before}칸에서 {cells_now}칸으로 줄임. 원본: {origin}")
        } else {
            format!("단순하게 바꿈. 원본: {origin}")
        }
    }

    fn mismatch(&self, mismatch: &Mismatch) -> String {
        match mismatch {
            Mismatch::Text(text) => difference(text),
            Mismatch::Route(flaw) => route_flaw(flaw),
            Mismatch::TextAroundRoute(text) => format!("출력한 경로대로라면 {}", difference(text)),
            Mismatch::GoesOn(line) => {
                format!("답 뒤에 불필요한 출력이 있습니다: {}", quote(line))
            }
        }
    }

    fn symptom(&self, symptom: &Symptom, limits: &Limits) -> String {
        match symptom {
            Symptom::WrongOutput(mismatch) => self.mismatch(mismatch),
            Symptom::Ended(Ending::Finished) => "프로그램이 끝났습니다".into(),
            Symptom::Ended(Ending::Crashed(how)) => crash(*how),
            Symptom::Ended(Ending::OutOfTime) => {
                let seconds = limits.time.as_secs_f64();
                format!(
                    "프로그램이 {seconds}초 넘게 실행되었습니다{}",
                    whose(limits.set_by.time)
                )
            }
            Symptom::Ended(Ending::Stalled) => "프로그램이 종료되지 않고 멈춰 있습니다".into(),
            Symptom::Ended(Ending::OutOfMemory) => {
                let megabytes = in_megabytes(limits.memory);
                format!(
                    "프로그램에 메모리가 {megabytes} MB 넘게 필요했습니다{}",
                    whose(limits.set_by.memory)
                )
            }
            Symptom::Ended(Ending::Flooded) => {
                format!(
                    "프로그램이 {} MB 넘게 출력했습니다{}",
                    in_megabytes(limits.output),
                    whose(limits.set_by.output)
                )
            }
        }
    }

    fn cause(&self, cause: &Cause, problem: &Problem) -> String {
        causes::cause(cause, problem)
    }

    fn remark(&self, remark: &Remark, limits: &Limits) -> String {
        match remark {
            Remark::EveryExampleFails(first) => {
                format!(
                    "예제를 하나도 통과하지 못했습니다. 첫 예제에서는 {}",
                    self.symptom(first, limits)
                )
            }
            Remark::CloseToLimit => "제한을 한 번 넘었지만 같은 입력으로 다시 실행하니 \
                 넘지 않았습니다. 제한에 아슬아슬하게 걸쳐 있을 수 있습니다"
                .into(),
            Remark::NeedlessWork { states } => format!(
                "이 입력은 평범한 탐색으로 상태 {}개만 방문하면 됩니다",
                grouped(*states)
            ),
            Remark::DerivedInputsLeft => "시간이 모자라 규칙으로 생성한 입력을 다 실행해 보지 \
                 못했습니다. `--duration` 옵션으로 시간을 늘릴 수 있습니다"
                .into(),
            Remark::Unsolved { inputs } => format!(
                "입력 {}개는 정답을 구하는 데 너무 오래 걸려 프로그램에 주지 않았습니다",
                grouped(*inputs as u64)
            ),
            Remark::FailsWithSharedCalls { calls, symptom } => format!(
                "LeetCode처럼 한 프로세스에서 여러 번 호출하면 틀립니다. \
                 전역, static, 클래스 변수에 앞선 호출의 값이 남아 있습니다. \
                 {} 인자로 차례로 호출하면 {}",
                quote_calls(calls),
                self.symptom(symptom, limits)
            ),
            Remark::StackLimit => {
                format!(
                    "스택의 크기는 {} MB입니다{}",
                    in_megabytes(limits.stack),
                    whose(limits.set_by.stack)
                )
            }
            Remark::Banned { site, name, line } => format!(
                "{}에서는 `{name}` 코드가 있으면 제출을 거부한다고 알려져 있는데, \
                 {line}번째 줄에 있습니다",
                site_name(*site)
            ),
            Remark::PyPyIsMissing => "CPython으로 실행한 결과입니다. 이 사이트에서는 \
                 PyPy로 제출하면 통과하는 경우가 많습니다. https://pypy.org 또는 패키지 \
                 관리자에서 `pypy3` 명령을 설치하면 PyPy로도 채점합니다"
                .into(),
            Remark::PyPyRefuses => "CPython으로 실행한 결과입니다. 이 사이트에는 PyPy도 \
                 있지만, 여기 설치된 PyPy에서는 이 소스가 컴파일되지 않습니다"
                .into(),
            Remark::SubmitAsPyPy => "PyPy3로 제출하세요. PyPy에서는 통과했지만 \
                 CPython에서는 시간 초과입니다"
                .into(),
            Remark::FailsOnPyPyToo => "CPython에서는 시간 초과여서 PyPy로 실행한 결과입니다".into(),
        }
    }

    fn hazard(&self, accident: Accident) -> String {
        format!(
            "운이 좋아 통과했을 수 있습니다. 새니타이저를 켜고 보면 아래 입력에서 {}",
            causes::accident(accident)
        )
    }

    fn proof(&self, proof: &Proof) -> String {
        match proof {
            Proof::Traceback => "프로그램이 여기서 멈췄습니다".into(),
            Proof::Sanitizer(accident) => {
                format!(
                    "새니타이저를 켜고 보면 여기서 {}",
                    causes::accident(*accident)
                )
            }
            Proof::Edit { inputs, .. } => format!(
                "여기 한 곳만 고치면 입력 {}개를 모두 통과합니다",
                grouped(*inputs as u64)
            ),
        }
    }

    fn repaired_line(&self, text: Option<&str>) -> String {
        match text {
            Some(text) => format!("고친 줄: {text}"),
            None => {
                "먼저 직접 찾아 보세요. `--show-repair` 옵션을 주면 고친 줄을 보여 줍니다".into()
            }
        }
    }

    fn no_repair(&self, edits: usize) -> String {
        format!("작은 수정 {edits}가지를 해 보았지만 통과하는 것이 없었습니다.")
    }

    fn not_deterministic(&self) -> &'static str {
        "같은 입력으로 다시 실행하니 결과가 달랐습니다. \
         초기화하지 않은 변수나 범위를 벗어난 인덱스가 있는지 보세요."
    }

    fn smaller_failure(&self) -> &'static str {
        "원인을 찾다가 더 작은 반례를 발견했습니다. 아래 내용은 이 반례에 대한 것입니다."
    }

    fn right_answer(&self, case: Option<usize>) -> String {
        match case {
            Some(number) => format!("{number}번 케이스의 정답 해설"),
            None => "정답 해설".into(),
        }
    }

    fn too_large_to_draw(&self) -> &'static str {
        "그림이 너무 커서 여기에는 그리지 않습니다. \
         `gridproof explain` 명령으로 볼 수 있습니다."
    }

    fn no_text(&self) -> &'static str {
        "(없음)"
    }

    fn more_lines(&self, lines: usize) -> String {
        format!("... {lines}줄 생략")
    }

    fn saved_files(&self, input: &Path) -> String {
        format!("{} (정답은 같은 이름의 .ans 파일)", input.display())
    }

    fn accepted_in_part(&self) -> &'static str {
        "맞았습니다 (일부만 채점)"
    }

    fn no_failure(&self, cases: usize, runs: usize) -> String {
        let cases = grouped(cases as u64);
        let runs = grouped(runs as u64);
        format!(
            "{runs}번 실행해 케이스 {cases}개를 모두 통과했습니다. \
             반례를 찾지 못했다는 뜻이며, 증명은 아닙니다."
        )
    }

    fn most_used(&self, time: Duration, megabytes: Option<u64>, limits: &Limits) -> String {
        let limit = |is_assumed| {
            if is_assumed {
                "추정 제한"
            } else {
                "제한"
            }
        };
        let time = format!(
            "시간은 최대 {:.2}초({} {}초)",
            time.as_secs_f64(),
            limit(limits.set_by.time.is_assumed()),
            limits.time.as_secs_f64()
        );
        match megabytes {
            Some(megabytes) => format!(
                "{time}, 메모리는 최대 {megabytes} MB({} {} MB)입니다.",
                limit(limits.set_by.memory.is_assumed()),
                limits.memory >> 20
            ),
            None => format!("{time}입니다."),
        }
    }
}

/// What follows a clause about a limit.
fn whose(authority: Authority) -> String {
    match authority {
        Authority::User => ". 직접 지정한 제한입니다".into(),
        Authority::Site(site) => format!(". {}의 제한입니다", site_name(site)),
        Authority::Rules => ". 규칙 파일에 적힌 제한입니다".into(),
        Authority::Machine => {
            ". 이 시스템에서 줄 수 있는 최대 크기이며, 채점 사이트에서는 더 클 수 있습니다".into()
        }
        Authority::Assumed(site) => {
            let site = site.map_or("채점 사이트", site_name);
            format!(". {site}의 실제 제한을 알 수 없어 이 제한은 추정한 값입니다")
        }
    }
}

pub(super) fn site_name(site: Site) -> &'static str {
    match site {
        Site::AdventOfCode => "Advent of Code",
        Site::AtCoder => "AtCoder",
        Site::Baekjoon => "백준",
        Site::Codeforces => "코드포스",
        Site::Cses => "CSES",
        Site::Jungol => "정올",
        Site::LeetCode => "LeetCode",
        Site::Programmers => "프로그래머스",
        Site::Swea => "SWEA",
        Site::Uva => "UVa",
    }
}

fn quote(line: &str) -> String {
    quote_line(line, "빈 줄")
}

fn difference(difference: &Difference) -> String {
    match difference {
        Difference::NoOutput => "출력이 없습니다".into(),
        Difference::EndsBefore { line, wanted } => {
            format!(
                "{line}번째 줄의 정답은 {}인데, 그 전에 출력이 끝납니다",
                quote(wanted)
            )
        }
        Difference::Answer { wanted, found } => {
            format!(
                "정답은 {}인데, 풀이의 답은 {}입니다",
                quote(wanted),
                quote(found)
            )
        }
        Difference::Line {
            line,
            wanted,
            found,
        } => {
            format!(
                "{line}번째 줄의 정답은 {}인데, 풀이의 답은 {}입니다",
                quote(wanted),
                quote(found)
            )
        }
    }
}

fn route_flaw(flaw: &RouteFlaw) -> String {
    match flaw {
        RouteFlaw::BreaksRules(fault) => {
            format!(
                "출력한 경로가 규칙을 어깁니다: {}",
                fault.message().text(Locale::Korean)
            )
        }
        RouteFlaw::NoStart => "출력한 경로에 시작점이 없습니다".into(),
        RouteFlaw::CannotGoOn { rest, moves, here } => format!(
            "출력한 경로는 {}번 이동한 뒤 {}에서 막혀 {} 부분을 따라갈 수 없습니다",
            grouped(*moves as u64),
            here.worded(Locale::Korean),
            quote(rest)
        ),
        RouteFlaw::MissesGoal(end) => format!(
            "출력한 경로가 목표가 아닌 {}에서 끝납니다",
            end.worded(Locale::Korean)
        ),
        RouteFlaw::TooDear { cost, best } => {
            format!("출력한 경로의 비용은 {cost}인데, 최소 비용은 {best}입니다")
        }
        RouteFlaw::Unprintable(error) => error.headline().worded(Locale::Korean),
    }
}

fn crash(crash: Crash) -> String {
    match crash {
        Crash::Status(status) => format!("프로그램이 0이 아닌 종료 코드({status})로 끝났습니다"),
        Crash::Signal(signal) => format!("프로그램이 {signal}번 시그널을 받고 종료되었습니다"),
        Crash::Killed => "프로그램이 강제로 종료되었습니다".into(),
        Crash::SegmentationFault => "세그멘테이션 폴트가 났습니다 \
             (잘못된 인덱스나 포인터, 또는 스택 오버플로)"
            .into(),
        Crash::AccessViolation => "액세스 위반이 났습니다 (잘못된 인덱스나 포인터)".into(),
        Crash::StackOverflow => "스택 오버플로가 났습니다".into(),
        Crash::BadAccess => "잘못된 메모리에 접근해서, 채점 사이트에서처럼 \
             AddressSanitizer가 프로그램을 멈췄습니다"
            .into(),
        Crash::Aborted => "프로그램이 비정상 종료(abort)되었습니다".into(),
        Crash::DivisionByZero => "프로그램이 0으로 나눴습니다".into(),
        Crash::IllegalInstruction => {
            "잘못된 명령어를 실행했습니다 (흔히 `return` 문이 빠졌을 때 납니다)".into()
        }
    }
}
