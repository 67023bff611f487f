//! What `--stats` says.

use std::time::Duration;

use indicatif::HumanBytes;

use crate::native::locale;
use crate::rules::Problem;
use crate::search::{DeclineReason, Engine, SlowRule, Solution};
use crate::text::{Locale, Message, clipped, counted, grouped, message, printable};

const LONGEST_QUOTE: usize = 60;

/// The statistics of many searches.
#[derive(Default)]
pub(super) struct Tally {
    /// How many cases had each response, in the order in which the responses first came.
    responses: Vec<(EngineResponse, usize)>,
    states: u64,
    memory: u64,
    searching: Duration,
    /// That of the first case that had one, in words.
    slow_rule: Option<Message>,
}

/// What an engine did when it was offered a case.
#[derive(Clone, Copy, PartialEq)]
enum EngineResponse {
    Ran(Engine),
    Declined(Engine, DeclineReason),
}

impl Tally {
    pub(super) fn add(&mut self, problem: &Problem, solution: &Solution, time: Duration) {
        let statistics = &solution.statistics;
        if self.slow_rule.is_none() {
            self.slow_rule = statistics
                .slow_rule()
                .map(|rule| slow_rule_line(rule, problem));
        }
        for (engine, reason) in statistics.decline_reasons() {
            self.count(EngineResponse::Declined(engine, reason), 1);
        }
        self.count(EngineResponse::Ran(solution.engine), 1);
        self.add_totals(statistics.states, statistics.memory, time);
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (response, cases) in other.responses {
            self.count(response, cases);
        }
        self.slow_rule = self.slow_rule.take().or(other.slow_rule);
        self.add_totals(other.states, other.memory, other.searching);
    }

    fn count(&mut self, response: EngineResponse, cases: usize) {
        match self
            .responses
            .iter_mut()
            .find(|(known, _)| *known == response)
        {
            Some((_, total)) => *total += cases,
            None => self.responses.push((response, cases)),
        }
    }

    fn add_totals(&mut self, states: u64, memory: u64, searching: Duration) {
        self.states = self.states.saturating_add(states);
        self.memory = self.memory.max(memory);
        self.searching += searching;
    }

    /// The lines to show, given the time that reading, searching and printing took together.
    pub(super) fn describe(&self, time: Duration) -> String {
        self.describe_in(time, locale::current())
    }

    fn describe_in(&self, time: Duration, locale: Locale) -> String {
        // The engines that ran come first. The sort is stable.
        let mut responses = self.responses.clone();
        responses.sort_by_key(|(response, _)| matches!(response, EngineResponse::Declined(..)));
        let mut lines: Vec<Message> = responses
            .iter()
            .map(|&(response, count)| response.line(count))
            .collect();

        lines.extend(self.slow_rule.clone());
        let states = grouped(self.states);
        let searching = self.searching;
        let memory = HumanBytes(self.memory);
        lines.push(message!("states    {states}", "상태 수   {states}"));
        lines.push(message!(
            "time      {time:.1?} in all; the searches add up to {searching:.1?}",
            "시간      전체 {time:.1?}, 탐색 시간의 합 {searching:.1?}"
        ));
        // A procedure does not count its boards' memory, so 0 means unknown and is not shown.
        if self.memory > 0 {
            lines.push(message!(
                "memory    {memory} for the largest search",
                "메모리    가장 큰 탐색에서 {memory}"
            ));
        }
        let texts: Vec<&str> = lines.iter().map(|line| line.text(locale)).collect();
        texts.join("\n")
    }
}

fn slow_rule_line(rule: SlowRule, problem: &Problem) -> Message {
    let (SlowRule::Hindering(span, _) | SlowRule::Busiest(span)) = rule;
    let line = problem.source.line(span);
    let text = clipped(&problem.source.quote_on_one_line(span), LONGEST_QUOTE);
    let text = printable(&text);
    match rule {
        SlowRule::Hindering(_, reason) => message!(
            "slowed by line {line}, `{text}`: {reason}",
            "느린 이유 {line}번째 줄 `{text}`: {reason}",
            reason
        ),
        SlowRule::Busiest(_) => message!(
            "most work line {line}, `{text}`",
            "최다 작업 {line}번째 줄 `{text}`"
        ),
    }
}

impl EngineResponse {
    fn line(self, count: usize) -> Message {
        let cases = counted(count, "case");
        let count = grouped(count as u64);
        match self {
            Self::Ran(engine) => message!(
                "engine    {engine}, for {cases}",
                "엔진      {engine}, 케이스 {count}개"
            ),
            Self::Declined(engine, reason) => message!(
                "declined  {engine}, for {cases}: {reason}",
                "거절      {engine}, 케이스 {count}개: {reason}",
                reason
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_batches() -> Tally {
        let small = EngineResponse::Declined(Engine::Flood, DeclineReason::SmallCase);
        let batch = |responses, memory| Tally {
            responses,
            states: 600,
            memory,
            searching: Duration::from_millis(1),
            slow_rule: None,
        };
        let mut tally = batch(
            vec![(small, 1000), (EngineResponse::Ran(Engine::General), 1000)],
            2048,
        );
        tally.merge(batch(
            vec![(EngineResponse::Ran(Engine::Flood), 1), (small, 200)],
            1024,
        ));
        tally
    }

    #[test]
    fn batches_add_up_in_english() {
        let expected = [
            "engine    general, for 1,000 cases",
            "engine    flood, for 1 case",
            "declined  flood, for 1,200 cases: the case is small",
            "states    1,200",
            "time      5.0ms in all; the searches add up to 2.0ms",
            "memory    2.00 KiB for the largest search",
        ];
        let text = two_batches().describe_in(Duration::from_millis(5), Locale::English);
        assert_eq!(text, expected.join("\n"));
    }

    #[test]
    fn batches_add_up_in_korean() {
        let expected = [
            "엔진      general, 케이스 1,000개",
            "엔진      flood, 케이스 1개",
            "거절      flood, 케이스 1,200개: 케이스가 작습니다",
            "상태 수   1,200",
            "시간      전체 5.0ms, 탐색 시간의 합 2.0ms",
            "메모리    가장 큰 탐색에서 2.00 KiB",
        ];
        let text = two_batches().describe_in(Duration::from_millis(5), Locale::Korean);
        assert_eq!(text, expected.join("\n"));
    }
}
