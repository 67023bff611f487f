//! What a program may use.

use std::time::Duration;

use crate::catalogue::{Authority, Bound, Implementation, limits_for};
use crate::rules::Problem;

const MEGABYTE: u64 = 1 << 20;

/// No site publishes how much a program may print.
const ASSUMED_OUTPUT: u64 = 64 * MEGABYTE;
/// The stack follows a memory limit that the user sets, up to this.
const LARGEST_STACK: u64 = 1024 * MEGABYTE;

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) stack: u64,
    pub(crate) output: u64,
    pub(crate) set_by: Authorities,
}

/// Who set each limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Authorities {
    pub(crate) time: Authority,
    pub(crate) memory: Authority,
    pub(crate) stack: Authority,
    pub(crate) output: Authority,
}

/// The limits that the user has set. They hold as they are, with no allowance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<u64>,
    pub(crate) stack: Option<u64>,
    pub(crate) output: Option<u64>,
}

impl Limits {
    /// For compilers.
    pub(crate) const TOOL: Self = Self {
        time: Duration::from_secs(180),
        memory: 4096 * MEGABYTE,
        stack: 16 * MEGABYTE,
        output: 16 * MEGABYTE,
        set_by: Authorities {
            time: Authority::Assumed(None),
            memory: Authority::Assumed(None),
            stack: Authority::Assumed(None),
            output: Authority::Assumed(None),
        },
    };

    /// The limits of the problem's site for this runtime, apart from those that the user has set.
    pub(crate) fn new(problem: &Problem, runtime: Implementation, overrides: Overrides) -> Self {
        let mut usual = limits_for(problem, runtime);
        let takes_all_memory =
            problem.about.limits.stack.is_none() && usual.stack.authority.is_assumed();
        if let Some(memory) = overrides.memory.filter(|_| takes_all_memory) {
            usual.stack.value = memory.min(LARGEST_STACK);
        }
        let time = unless_set(usual.time, overrides.time);
        let memory = unless_set(usual.memory, overrides.memory);
        let stack = unless_set(usual.stack, overrides.stack);
        let output = unless_set(
            Bound {
                value: ASSUMED_OUTPUT,
                authority: Authority::Assumed(None),
            },
            overrides.output,
        );
        Self {
            time: time.value,
            memory: memory.value,
            stack: stack.value,
            output: output.value,
            set_by: Authorities {
                time: time.authority,
                memory: memory.authority,
                stack: stack.authority,
                output: output.authority,
            },
        }
    }

    /// These limits, with the stack capped at the largest that this machine allows.
    pub(crate) fn on_machine(mut self, largest_stack: u64) -> Self {
        if self.stack > largest_stack {
            self.stack = largest_stack;
            self.set_by.stack = Authority::Machine;
        }
        self
    }

    pub(super) fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    pub(super) fn with_stack(self, stack: u64) -> Self {
        Self { stack, ..self }
    }
}

fn unless_set<T>(usual: Bound<T>, set: Option<T>) -> Bound<T> {
    set.map_or(usual, |value| Bound {
        value,
        authority: Authority::User,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tree::{Language, Site};

    #[test]
    fn a_limit_that_the_user_sets_gets_no_allowance() {
        let java = Implementation {
            language: Some(Language::Java),
            is_pypy: false,
        };
        let overrides = Overrides {
            memory: Some(64 << 20),
            ..Overrides::default()
        };
        let limits = |name| Limits::new(&Problem::find(name).unwrap(), java, overrides);
        let Limits {
            time,
            memory,
            stack,
            set_by,
            ..
        } = limits("boj-2178");
        assert_eq!((time.as_secs(), memory >> 20, stack >> 20), (3, 64, 64));
        assert_eq!(
            (set_by.time, set_by.memory),
            (Authority::Site(Site::Baekjoon), Authority::User)
        );
        // A stack that the site limits does not follow the memory.
        assert_eq!(limits("swea-1249").stack >> 20, 1);
    }
}
