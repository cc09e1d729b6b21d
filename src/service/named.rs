//! The games that people know by name.

use serde::Serialize;

use crate::board::{Goal, Placement, Rules, Shape};
use crate::play::{Mode, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedGame {
    /// As one word, to be typed.
    pub name: &'static str,
    pub title: &'static str,
    /// What it is, in a few words.
    pub about: &'static str,
    shape: Shape,
    goal: Goal,
    #[serde(rename = "gravity")]
    placement: Placement,
    fair: bool,
    pub has_puzzles: bool,
}

impl NamedGame {
    const QUBIC: NamedGame = NamedGame {
        name: "qubic",
        title: "Qubic",
        about: "four in a row, anywhere in a 4x4x4 cube",
        shape: Shape::QUBIC,
        goal: Goal::FirstLine,
        placement: Placement::Anywhere,
        fair: false,
        has_puzzles: true,
    };

    pub const SCORE_FOUR: NamedGame = NamedGame {
        name: "score-four",
        title: "Score Four",
        about: "four in a row, with beads on pegs",
        placement: Placement::Gravity,
        ..NamedGame::QUBIC
    };

    pub const ALL: [NamedGame; 5] = [
        NamedGame::QUBIC,
        NamedGame::SCORE_FOUR,
        NamedGame {
            name: "avoid-line",
            title: "Avoid lines",
            about: "whoever makes four in a row loses",
            goal: Goal::AvoidLine,
            has_puzzles: false,
            ..NamedGame::QUBIC
        },
        NamedGame {
            name: "fair-start",
            title: "Fair start",
            about: "Qubic from eight pieces that favour nobody",
            fair: true,
            has_puzzles: false,
            ..NamedGame::QUBIC
        },
        NamedGame {
            name: "noughts-and-crosses",
            title: "Noughts and crosses",
            about: "three in a row, on a flat board",
            shape: Shape::FLAT,
            has_puzzles: false,
            ..NamedGame::QUBIC
        },
    ];

    /// By its name or its title, with spaces or hyphens.
    pub fn called(text: &str) -> Option<NamedGame> {
        let is_typed = |name: &str| name.replace('-', " ").eq_ignore_ascii_case(&text.trim().replace('-', " "));
        NamedGame::ALL.into_iter().find(|game| is_typed(game.name) || is_typed(game.title))
    }

    pub fn board(self) -> (Shape, Rules) {
        (self.shape, Rules { goal: self.goal, placement: self.placement })
    }

    /// This game, with the players of another. A mode's choice of who starts is not kept.
    pub fn instead_of(self, other: Setup) -> Setup {
        let NamedGame { shape, goal, placement, fair, .. } = self;
        let starter = if other.mode == Mode::Classic { other.starter } else { Setup::default().starter };
        Setup { shape, goal, placement, fair, starter, opponent: other.opponent, mode: Mode::Classic }
    }

    pub fn is(self, setup: Setup) -> bool {
        self.instead_of(setup) == setup
    }
}
