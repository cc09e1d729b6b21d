//! What is legal, and how a game ends.
//!
//! Code that depends on the rules asks one of the questions here, or matches on them with no catch-all arm. So a new
//! goal or placement does not compile until each of those places has an answer for it. A test refuses `==`.

use std::cmp::Ordering;
use std::fmt;

use super::{BySide, Goal, Outcome, Placement, Side};

/// With a shape and its blocks, this makes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub goal: Goal,
    pub placement: Placement,
}

impl Rules {
    /// These name whole sets of rules. A search that matches on them says which it is sound for.
    pub const FIRST_LINE: Rules = Rules::of(Goal::FirstLine);
    pub const MOST_LINES: Rules = Rules::of(Goal::MostLines);
    pub const AVOID_LINE: Rules = Rules::of(Goal::AvoidLine);
    pub const FIRST_LINE_GRAVITY: Rules = Rules::with_gravity(Goal::FirstLine);

    /// The rules that a goal's name alone stands for.
    pub const fn of(goal: Goal) -> Rules {
        Rules { goal, placement: Placement::Anywhere }
    }

    pub const fn with_gravity(goal: Goal) -> Rules {
        Rules { goal, placement: Placement::Gravity }
    }

    /// Every goal under every placement.
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Rules> {
        Goal::all().flat_map(|goal| [Rules::of(goal), Rules::with_gravity(goal)])
    }

    /// Whether a completed line ends the game. If not, lines are counted, and a game has a margin.
    pub fn ends_at_a_line(self) -> bool {
        match self.goal {
            Goal::FirstLine | Goal::AvoidLine => true,
            Goal::MostLines => false,
        }
    }

    /// Whether completing a line wins at once, so that a threat must be blocked.
    pub fn is_race(self) -> bool {
        match self.goal {
            Goal::FirstLine => true,
            Goal::MostLines | Goal::AvoidLine => false,
        }
    }

    /// Whether a line counts against the side that makes it.
    pub fn shuns_lines(self) -> bool {
        match self.goal {
            Goal::AvoidLine => true,
            Goal::FirstLine | Goal::MostLines => false,
        }
    }

    /// How the game ended, given each side's completed lines, or `None` while it goes on.
    pub fn outcome(self, lines: BySide<usize>, is_full: bool) -> Option<Outcome> {
        let leader = match lines.x.cmp(&lines.o) {
            Ordering::Greater => Some(Side::X),
            Ordering::Less => Some(Side::O),
            Ordering::Equal => None,
        };
        let (is_over, winner) = match self.goal {
            Goal::FirstLine => (is_full || leader.is_some(), leader),
            Goal::MostLines => (is_full, leader),
            Goal::AvoidLine => (is_full || leader.is_some(), leader.map(|side| !side)),
        };
        is_over.then(|| winner.map_or(Outcome::Draw, Outcome::Win))
    }

    /// As one word, for links: `first-line-gravity`. A position's text may have that too.
    pub fn word(self) -> String {
        self.to_string().replace(' ', "-")
    }
}

impl From<Goal> for Rules {
    fn from(goal: Goal) -> Rules {
        Rules::of(goal)
    }
}

/// As it stands in a position's text.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.placement {
            Placement::Anywhere => self.goal.fmt(f),
            Placement::Gravity => write!(f, "{} {}", self.goal, Placement::GRAVITY),
        }
    }
}
