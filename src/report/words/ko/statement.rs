//! What `show` says of a problem, in Korean.

use super::Korean;
use super::judging::site_name;
use crate::report::words::statement::{InputLimit, StatementWords};
use crate::rules::tree::{About, Family, Site};

impl StatementWords for Korean {
    fn family_heading(&self, family: Family) -> &'static str {
        match family {
            Family::Routes => "최단 경로",
            Family::Regions => "영역",
            Family::Spreading => "확산",
            Family::Counting => "경로의 수와 최장 경로",
            Family::Choices => "선택과 백트래킹",
            Family::Simulations => "시뮬레이션",
            Family::Scans => "훑기와 구간 합",
            Family::Turns => "회전과 나선",
            Family::Quadtrees => "분할 정복",
        }
    }

    fn site_heading(&self, site: Site) -> &'static str {
        site_name(site)
    }

    fn problem_titles<'a>(&self, about: &'a About, site: Option<Site>) -> Vec<&'a str> {
        // The English title of a Korean site's problem is only a translation.
        let is_korean = about.korean_title.is_some()
            && matches!(
                site,
                Some(Site::Baekjoon | Site::Jungol | Site::Programmers | Site::Swea)
            );
        let english = about.title.iter().filter(|_| !is_korean);
        about
            .korean_title
            .iter()
            .chain(english)
            .map(String::as_str)
            .collect()
    }

    fn problem_statement<'a>(&self, about: &'a About) -> Option<&'a str> {
        about
            .korean_statement
            .as_deref()
            .or(about.statement.as_deref())
    }

    fn id_with_aliases(&self, id: &str, aliases: &str) -> String {
        format!("{id} (별칭: {aliases})")
    }

    fn solution_is_function(&self, function: &str) -> String {
        format!("풀이는 `{function}` 함수입니다. 입력은 이 함수의 인자를 JSON으로 쓴 것입니다.")
    }

    fn limits_heading(&self) -> &'static str {
        "제한"
    }

    fn time_limit_line(&self, seconds: f64, has_no_extra_time: bool) -> String {
        if has_no_extra_time {
            format!("시간 {seconds}초 (추가 시간 없음)")
        } else {
            format!("시간 {seconds}초")
        }
    }

    fn language_time_line(&self, seconds: f64, languages: &str) -> String {
        format!("시간 {seconds}초 ({languages})")
    }

    fn stack_limit_line(&self, megabytes: f64) -> String {
        format!("스택 {megabytes} MB")
    }

    fn memory_limit_line(&self, megabytes: f64) -> String {
        format!("메모리 {megabytes} MB")
    }

    fn input_limit_line(&self, limit: &InputLimit, written: &str) -> String {
        match limit {
            InputLimit::Within {
                least,
                subject,
                most,
            } => format!("{least} <= {subject} <= {most}"),
            InputLimit::CaseCount { least, most } => format!("{least} <= 케이스 수 <= {most}"),
            InputLimit::TileCount {
                tiles,
                each,
                least,
                most,
            } => {
                let amount = amount(least, most.as_deref());
                if *each {
                    format!("{tiles} 타일 각각의 개수: {amount}")
                } else {
                    format!("{tiles} 타일의 개수: {amount}")
                }
            }
            InputLimit::Region { cells, tiles } => format!("{cells} 칸에 올 수 있는 타일: {tiles}"),
            InputLimit::Solvable => "항상 목표에 도달할 수 있는 입력만 주어집니다".to_owned(),
            InputLimit::Formula => written.to_owned(),
        }
    }

    fn assumed_mark(&self) -> &'static str {
        "(추정)"
    }

    fn definition_line(&self, name: &str, value: &str) -> String {
        format!("여기서 {name} = {value}")
    }

    fn example_input_heading(&self, number: usize) -> String {
        format!("예제 입력 {number}")
    }

    fn example_output_heading(&self, number: usize) -> String {
        format!("예제 출력 {number}")
    }
}

fn amount(least: &str, most: Option<&str>) -> String {
    match most {
        None => format!("{least} 이상"),
        Some(most) if most == least => least.to_owned(),
        Some(most) => format!("{least} 이상 {most} 이하"),
    }
}
