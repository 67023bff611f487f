//! Why a search stops before its end.

use std::fmt;
use std::time::Duration;

use super::Fault;

#[derive(Clone, Debug)]
pub(crate) enum Stop {
    Fault(Box<Fault>),
    GaveUp(GaveUp),
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

impl From<GaveUp> for Stop {
    fn from(gave_up: GaveUp) -> Self {
        Self::GaveUp(gave_up)
    }
}

/// The limit at which a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The timeout.
    Time(Duration),
    /// The bytes of memory.
    Memory(u64),
    /// The number of states.
    States(u64),
}

/// How far a search came before it stopped at a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GaveUp {
    /// The limit.
    pub limit: Limit,
    /// The states visited.
    pub states: u64,
    /// No route costs less than this.
    pub lower_bound: i64,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.limit {
            Limit::Time(time) => write!(formatter, "gave up at the time limit of {} s", time.as_secs_f64())?,
            Limit::Memory(bytes) if bytes < 1 << 20 => {
                write!(formatter, "gave up at the memory limit of {bytes} bytes")?
            }
            Limit::Memory(bytes) => write!(formatter, "gave up at the memory limit of {} MiB", bytes >> 20)?,
            Limit::States(states) => write!(formatter, "gave up at the limit of {states} states")?,
        }
        write!(formatter, ", after {} states", self.states)?;
        if self.lower_bound > 0 {
            write!(formatter, ", having ruled out every cost below {}", self.lower_bound)?;
        }
        Ok(())
    }
}
