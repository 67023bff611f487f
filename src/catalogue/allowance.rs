//! The limits that hold for a problem in one language, and whose they are.

use std::time::Duration;

use super::sites::{Allowances, MEGABYTE, habits, site_of};
use crate::rules::Problem;
use crate::rules::tree::{Language, Site, Stated};

/// A stack that may take the whole memory gets at most this, and less if the memory is a guess.
const LARGEST_STACK: u64 = 1024 * MEGABYTE;
const LARGEST_GUESSED_STACK: u64 = 256 * MEGABYTE;

/// Who has set a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Authority {
    /// By a flag.
    User,
    Site(Site),
    /// A rules file of no known site.
    Rules,
    /// The real limit, of this site if there is one, is not known.
    Assumed(Option<Site>),
    /// The system that gridproof runs on gives no more.
    Machine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bound<T> {
    pub(crate) value: T,
    pub(crate) authority: Authority,
}

/// Sizes are in bytes.
pub(crate) struct ProblemLimits {
    pub(crate) time: Bound<Duration>,
    pub(crate) memory: Bound<u64>,
    pub(crate) stack: Bound<u64>,
}

/// A language, and which of its implementations runs it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Implementation {
    /// `None` is taken for a compiled language.
    pub(crate) language: Option<Language>,
    pub(crate) is_pypy: bool,
}

/// A limit is multiplied by the first number. The second is added, in seconds or megabytes.
type Allowance = (u32, u64);
const NO_ALLOWANCE: Allowance = (1, 0);

pub(crate) fn limits_for(problem: &Problem, implementation: Implementation) -> ProblemLimits {
    let site = site_of(problem);
    let habits = habits(site);
    let stated = &problem.about.limits;

    let time = match implementation
        .language
        .and_then(|language| stated.time_for(language))
    {
        Some(time) => time,
        None => {
            let allowances = if stated.has_no_extra_time {
                Allowances::None
            } else {
                habits.extra_time
            };
            with_extra_time(
                stated.time.unwrap_or(habits.time),
                allowances,
                implementation,
            )
        }
    };
    let memory = stated.memory.unwrap_or(habits.memory);
    let stack_of_site = habits.stack.map(|value| Stated {
        value,
        is_assumed: false,
    });
    let largest_stack = if memory.is_assumed {
        LARGEST_GUESSED_STACK
    } else {
        LARGEST_STACK
    };
    let all_memory = Stated {
        value: memory.value.min(largest_stack),
        is_assumed: true,
    };
    ProblemLimits {
        time: bound(time, site),
        memory: bound(
            with_extra_memory(memory, habits.extra_memory, implementation),
            site,
        ),
        stack: bound(stated.stack.or(stack_of_site).unwrap_or(all_memory), site),
    }
}

fn with_extra_time(
    time: Stated<Duration>,
    allowances: Allowances,
    implementation: Implementation,
) -> Stated<Duration> {
    let allowance @ (times, seconds) = match (allowances, implementation.language) {
        (Allowances::None, _) => NO_ALLOWANCE,
        (_, Some(Language::Java | Language::Kotlin)) => (2, 1),
        (_, Some(Language::Python | Language::JavaScript)) => (3, 2),
        (_, Some(Language::C | Language::Cpp | Language::Rust) | None) => NO_ALLOWANCE,
    };
    Stated {
        value: time
            .value
            .saturating_mul(times)
            .saturating_add(Duration::from_secs(seconds)),
        is_assumed: time.is_assumed || is_guess(allowances, allowance),
    }
}

fn with_extra_memory(
    memory: Stated<u64>,
    allowances: Allowances,
    implementation: Implementation,
) -> Stated<u64> {
    let allowance @ (times, megabytes) = match (allowances, implementation.language) {
        (Allowances::None, _) | (_, Some(Language::C | Language::Cpp) | None) => NO_ALLOWANCE,
        (_, Some(Language::Python)) if implementation.is_pypy => (2, 128),
        (_, Some(Language::Python)) => (2, 32),
        (Allowances::Baekjoon, Some(Language::Java | Language::Kotlin)) => (2, 16),
        (Allowances::Baekjoon, Some(Language::JavaScript)) => (2, 0),
        (Allowances::Baekjoon, Some(Language::Rust)) => (1, 16),
        (Allowances::Guessed, Some(Language::Java | Language::Kotlin)) => (2, 128),
        (Allowances::Guessed, Some(Language::JavaScript)) => (2, 32),
        (Allowances::Guessed, Some(Language::Rust)) => NO_ALLOWANCE,
    };
    Stated {
        value: memory
            .value
            .saturating_mul(times.into())
            .saturating_add(megabytes * MEGABYTE),
        is_assumed: memory.is_assumed || is_guess(allowances, allowance),
    }
}

fn is_guess(allowances: Allowances, allowance: Allowance) -> bool {
    allowances == Allowances::Guessed && allowance != NO_ALLOWANCE
}

fn bound<T>(Stated { value, is_assumed }: Stated<T>, site: Option<Site>) -> Bound<T> {
    let authority = match site {
        _ if is_assumed => Authority::Assumed(site),
        Some(site) => Authority::Site(site),
        None => Authority::Rules,
    };
    Bound { value, authority }
}

impl Authority {
    pub(crate) fn is_assumed(self) -> bool {
        matches!(self, Self::Assumed(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Language::*;

    fn limits(lines: &str, language: Language) -> ProblemLimits {
        let rules =
            format!("{lines}\ninput {{ grid of \".\" }}\nstart at top_left\naction wait {{ }}");
        let problem = Problem::parse("a.rules", &rules).unwrap_or_else(|error| panic!("{error}"));
        limits_for(
            &problem,
            Implementation {
                language: Some(language),
                is_pypy: false,
            },
        )
    }

    /// Seconds, and megabytes of memory and of stack.
    fn figures(lines: &str, language: Language) -> (u64, u64, u64) {
        let ProblemLimits {
            time,
            memory,
            stack,
        } = limits(lines, language);
        (time.value.as_secs(), memory.value >> 20, stack.value >> 20)
    }

    #[test]
    fn baekjoon_gives_each_language_its_own_allowance() {
        let lines = "site baekjoon\ntime 1 s\nmemory 128 MB";
        let found =
            [Cpp, Rust, Kotlin, Python, JavaScript].map(|language| figures(lines, language));
        assert_eq!(
            found,
            [
                (1, 128, 128),
                (1, 144, 128),
                (3, 272, 128),
                (5, 288, 128),
                (5, 256, 128)
            ]
        );
        assert_eq!(
            limits(lines, Java).time.authority,
            Authority::Site(Site::Baekjoon)
        );
        assert_eq!(
            figures(&format!("{lines}\nno extra time"), Java),
            (1, 272, 128)
        );
    }

    #[test]
    fn other_sites_have_their_own_limits() {
        assert_eq!(figures("site programmers", Java), (10, 2048, 256));
        assert_eq!(
            figures("site cses\ntime 1 s\nmemory 512 MB", Python),
            (1, 512, 512)
        );
        let swea = "site swea\ntime 1 s for c, cpp\ntime 4 s for python\nmemory 256 MB";
        assert_eq!(
            [figures(swea, Cpp), figures(swea, Python)],
            [(1, 256, 1), (4, 256, 1)]
        );
        assert_eq!(figures(&format!("{swea}\nstack 8 MB"), C), (1, 256, 8));
    }

    #[test]
    fn a_limit_is_assumed_if_any_part_of_it_is() {
        let authority = |lines, language| limits(lines, language).time.authority;
        assert_eq!(authority("time 1 s", Cpp), Authority::Rules);
        assert_eq!(authority("time 1 s", Java), Authority::Assumed(None));
        assert_eq!(
            authority("site atcoder\ntime 3 s assumed", Cpp),
            Authority::Assumed(Some(Site::AtCoder))
        );
        assert_eq!(
            authority("site swea\ntime 1 s for cpp", Java),
            Authority::Assumed(Some(Site::Swea))
        );
    }

    #[test]
    fn an_address_tells_the_site_unless_the_rules_name_one() {
        let authority = |lines: &str| limits(&format!("time 1 s\n{lines}"), Cpp).time.authority;
        let address = "address \"https://school.programmers.co.kr/learn/1\"";
        assert_eq!(authority(address), Authority::Site(Site::Programmers));
        assert_eq!(
            authority(&format!("{address}\nsite uva")),
            Authority::Site(Site::Uva)
        );
        assert_eq!(
            authority("address \"https://notcses.fi/cses.fi\""),
            Authority::Rules
        );
    }
}
