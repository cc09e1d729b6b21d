//! A strategy, written out so that it can be checked without trusting the search.

mod claim;
mod error;
mod field;
mod holds;
mod parts;
mod reading;
mod sharing;
mod symmetry;
mod threats;
mod zugzwang;

use std::fmt;
use std::str::FromStr;

pub use claim::Claim;
pub use error::ProofError;
use reading::{Heading, Lines, Reading, Row, read_heading, rows_of};

use super::search::team::Team;
use super::search::width::Width;
use crate::board::{Cell, Goal, Placement, Position, Rules, Side};

/// How one side wins a first-line or avoid-line position against every defence. [`Solver::prove`](crate::Solver::prove)
/// makes one, and it is written and read as text.
///
/// ```
/// use qubik::{Budget, Proof, Side, Solver};
///
/// let text = Solver::new().prove(&"3x3x3".parse()?, Budget::UNLIMITED)?.to_string();
/// let proof: Proof = text.parse()?;
/// proof.verify()?;
/// assert_eq!(proof.winner(), Side::X);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof(Version);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Version {
    Threats(threats::Strategy),
    Zugzwang(zugzwang::Strategy),
}

impl Proof {
    /// Refuses the rules under which a win cannot be written down.
    pub(crate) fn check_rules(rules: Rules) -> Result<(), ProofError> {
        match rules.goal {
            Goal::FirstLine | Goal::AvoidLine => Ok(()),
            Goal::MostLines => Err(ProofError::NotFirstLine),
        }
    }

    /// `first` is the winning move, if the winner is to move.
    pub(super) fn extract<W: Width>(
        team: Team,
        position: &Position,
        winner: Side,
        first: Option<Cell>,
    ) -> Result<Proof, ProofError> {
        Ok(Proof(match position.rules() {
            Rules::FIRST_LINE => Version::Threats(threats::extract::<W>(team, position, winner, first)?),
            Rules::MOST_LINES | Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => {
                Version::Zugzwang(zugzwang::extract::<W>(team, position, winner, first)?)
            }
        }))
    }

    /// The position that it is about.
    pub fn position(&self) -> &Position {
        match &self.0 {
            Version::Threats(strategy) => &strategy.position,
            Version::Zugzwang(strategy) => &strategy.position,
        }
    }

    /// The side that it claims wins.
    pub fn winner(&self) -> Side {
        match &self.0 {
            Version::Threats(strategy) => strategy.winner,
            Version::Zugzwang(strategy) => strategy.winner,
        }
    }

    /// Checks that the winner wins against every defence.
    pub fn verify(&self) -> Result<(), ProofError> {
        match &self.0 {
            Version::Threats(strategy) => strategy.verify(),
            Version::Zugzwang(strategy) => strategy.verify(),
        }
    }

    pub(crate) fn step_count(&self) -> usize {
        match &self.0 {
            Version::Threats(strategy) => strategy.step_count(),
            Version::Zugzwang(strategy) => strategy.step_count(),
        }
    }

    /// In a proof by threats, each position in which the winner's move is spelled out, with that move.
    pub(super) fn choices(&self) -> impl Iterator<Item = (Position, Cell)> {
        let strategy = if let Version::Threats(strategy) = &self.0 { Some(strategy) } else { None };
        strategy.into_iter().flat_map(threats::Strategy::choices)
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (version, strategy): (u32, &dyn fmt::Display) = match &self.0 {
            Version::Threats(strategy) => (1, strategy),
            Version::Zugzwang(strategy) => (2, strategy),
        };
        write!(f, "qubik proof {version}\nposition {}\nwinner {}\n{strategy}", self.position(), self.winner())
    }
}

impl FromStr for Proof {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Proof, ProofError> {
        reading::read(rows_of(text), |lines| {
            let heading = read_heading(lines)?;
            Ok(Proof(match heading.version {
                1 => Version::Threats(threats::Strategy::read(heading, lines)?),
                2 => Version::Zugzwang(zugzwang::Strategy::read(heading, lines)?),
                version => Err(format!("this is a version {version} proof, which `qubik verify` checks"))?,
            }))
        })
    }
}

/// A proof of any claim, to be written out. Its text is what [`verify_stream`] checks.
#[derive(Debug)]
pub enum Certificate {
    Win(Proof),
    Held(holds::Written),
}

impl Certificate {
    /// Writes the proof of a claim that is not a win.
    pub(super) fn of_holds<W: Width>(team: Team, position: &Position, claim: Claim) -> Result<Certificate, ProofError> {
        match position.rules() {
            Rules::FIRST_LINE => holds::extract::<W>(team, position, claim).map(Certificate::Held),
            Rules::MOST_LINES | Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => {
                Err(ProofError::DrawHasNoProof)
            }
        }
    }

    pub fn claim(&self) -> Claim {
        match self {
            Certificate::Win(proof) => Claim::Wins(proof.winner()),
            Certificate::Held(written) => written.claim,
        }
    }

    pub fn step_count(&self) -> usize {
        match self {
            Certificate::Win(proof) => proof.step_count(),
            Certificate::Held(written) => written.steps,
        }
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Certificate::Win(proof) => proof.fmt(f),
            Certificate::Held(written) => f.write_str(&written.text),
        }
    }
}

/// What a proof was found to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    pub position: Position,
    pub claim: Claim,
    pub steps: usize,
}

/// Checks a proof of any version.
#[cfg(test)]
pub fn verify(text: &str, threads: usize) -> Result<Verified, ProofError> {
    verify_stream(rows_of(text), threads)
}

/// Checks a proof as its lines come, and keeps only what later ones may refer to.
pub fn verify_stream<'a>(rows: impl Iterator<Item = Row<'a>>, threads: usize) -> Result<Verified, ProofError> {
    reading::read(rows, |lines| verify_rows(lines, threads))
}

fn verify_rows(lines: Lines, threads: usize) -> Reading<Verified> {
    let heading = read_heading(lines)?;
    let (position, claim) = (heading.position.clone(), heading.claim);
    let whole = |heading: Heading, lines: Lines| match heading.version {
        1 => threats::verify(heading, lines, threads),
        2 => zugzwang::verify(heading, lines),
        _ => holds::verify(heading, lines, threads),
    };
    let steps =
        if heading.version == parts::VERSION { parts::verify(heading, lines, whole) } else { whole(heading, lines) }?;
    Ok(Verified { position, claim, steps })
}
