//! The ways in which an entrant loses without being outplayed.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    IllegalMove,
    Nonsense,
    Crash,
    /// It ended with no move, or did not answer a command that takes no thought.
    Silence,
    Flood,
    /// It passed the time for a move, or ran out its clock.
    Time,
    Lag,
    /// These three are the limits of a sandbox.
    Memory,
    Processes,
    Disk,
    Withdrawn,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Reason::IllegalMove => "illegal move",
            Reason::Nonsense => "nonsense",
            Reason::Crash => "crash",
            Reason::Silence => "silence",
            Reason::Flood => "flood",
            Reason::Time => "time",
            Reason::Lag => "lag",
            Reason::Memory => "memory",
            Reason::Processes => "processes",
            Reason::Disk => "disk",
            Reason::Withdrawn => "withdrawn",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}: {detail}")]
pub struct Forfeit {
    pub reason: Reason,
    pub detail: String,
    /// Whether it kept the referee waiting to a limit.
    pub timed_out: bool,
    /// The end of what it printed, and of its standard error, made safe to show.
    pub output: String,
    pub errors: String,
    /// A shell command that asks it the same again.
    pub reproduce: String,
}

/// Why there is no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Forfeit(Box<Forfeit>),
    /// The caller asked to stop, which is no fault of the entrant's.
    Stopped,
    /// Nor is this: the machine cannot run it, for this cause.
    Broken(String),
}

impl Forfeit {
    pub fn new(reason: Reason, detail: impl Into<String>) -> Forfeit {
        let (timed_out, [output, errors, reproduce]) =
            (matches!(reason, Reason::Time | Reason::Lag), Default::default());
        Forfeit { reason, detail: detail.into(), timed_out, output, errors, reproduce }
    }
}

impl From<Forfeit> for Failure {
    fn from(forfeit: Forfeit) -> Failure {
        Failure::Forfeit(Box::new(forfeit))
    }
}

impl Failure {
    pub(super) fn amended(mut self, amend: impl FnOnce(&mut Forfeit)) -> Failure {
        if let Failure::Forfeit(forfeit) = &mut self {
            amend(forfeit);
        }
        self
    }
}
