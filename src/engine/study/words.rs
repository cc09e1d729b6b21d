//! A worth as people read it. Proofs begin with a letter and estimates with `~`, so neither needs colour.

use std::fmt;

use super::Worth;
use crate::board::{Goal, counted};
use crate::engine::Value;

impl Worth {
    /// Short enough for a cell: `W3`, `L`, `D` or `~62`, and under most-lines `W+2` or `~-0.4`.
    pub fn label(&self) -> String {
        let number = self.margin().map(|margin| format!("{margin:+}")).or(self.within.map(|moves| moves.to_string()));
        match (self.value(), self.estimate_text()) {
            (Some(Value::Win), _) => format!("W{}", number.unwrap_or_default()),
            (Some(Value::Loss), _) => format!("L{}", number.unwrap_or_default()),
            (Some(Value::Draw), _) => "D".into(),
            (None, estimate) => format!("~{}", estimate.unwrap_or_default()),
        }
    }

    /// Under first-line, the share of the point in hundredths, where a draw is half.
    fn estimate_text(&self) -> Option<String> {
        self.estimate().map(|score| match self.rules.goal {
            Goal::FirstLine | Goal::AvoidLine => format!("{:.0}", 50.0 * (score + 1.0)),
            Goal::MostLines => format!("{:+.1}", (score * 10.0).round() / 10.0 + 0.0),
        })
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(value) = self.value() {
            write!(f, "proved {value}")?;
            return match (self.margin(), self.within) {
                (Some(margin), _) if margin != 0 => {
                    write!(f, " by {}", counted(margin.unsigned_abs() as usize, "line"))
                }
                (_, Some(moves @ 1..)) => write!(f, " within {}", counted(moves as usize, "move")),
                _ => Ok(()),
            };
        }
        match (self.estimate_text(), self.rules.goal) {
            (Some(text), Goal::FirstLine | Goal::AvoidLine) => write!(f, "estimate {text}%")?,
            (Some(text), Goal::MostLines) => write!(f, "estimate {text} lines")?,
            (None, _) => f.write_str("unknown")?,
        }
        f.write_str(match (self.low, self.high) {
            (0, _) => ", at least a draw",
            (_, 0) => ", at most a draw",
            _ if self.estimate().is_some() => ", not proved",
            _ => "",
        })
    }
}
