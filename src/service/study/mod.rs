//! Analysis, review, hints and puzzles.

mod puzzles;
mod standing;
mod values;

use std::time::Duration;

use anyhow::{Context, ensure};
pub use puzzles::{Attempt, Posed, PuzzleChoice, Tried};
use serde::{Deserialize, Serialize};
pub use standing::Standing;
pub use values::{Reviewed, Values};

use super::games::read_pasted;
use super::{Found, Job, Reader, Reply, Service, Work};
use crate::board::{Cell, Position, Side};
use crate::engine::study::Analysis;
use crate::play::study::{HintSearch, MainLine, Maker, Review, gives_away};
use crate::play::{Record, Refusal, Visitor};

const ANALYSIS_TIME: Duration = Duration::from_secs(10);
const DEEP_TIME: Duration = Duration::from_secs(60);
const MAIN_LINE_TIME: Duration = Duration::from_secs(2);
const MAKING_TIME: Duration = Duration::from_secs(10);
const JUDGING_TIME: Duration = Duration::from_secs(2);
/// Every game waits while a link is read. That of the longest game on the largest board is shorter.
const MOST_LINK_BYTES: usize = 40_000;

#[derive(Serialize, Deserialize)]
pub enum Study {
    Analyse {
        position: Position,
        deep: bool,
    },
    /// The main line that begins with a move.
    Explain(Position, Cell),
    Review {
        record: Record,
        player: Option<Side>,
        deep: bool,
    },
    Hint(Position),
    MakePuzzle {
        seed: u64,
        length: u32,
        gravity: bool,
    },
    DailyPuzzle {
        day: u64,
    },
    /// One from a link may have no solution.
    CheckPuzzle(Box<Attempt>),
    Judge(Box<Attempt>),
}

impl Study {
    /// For an analysis, the values of its moves with no search.
    pub fn stand_in(&self) -> Option<Work> {
        let Study::Analyse { position, .. } = self else { return None };
        let position = position.clone();
        Some(Work::chore(move || Ok(Found::Reply(Reply::Analyse(Values::of(&Analysis::estimated(&position)))))))
    }

    pub fn into_job(self) -> Job {
        let values = |analysis: &Analysis| Reply::Analyse(Values::of(analysis));
        let puzzle = Reader::AtTheEnd(|maker: Maker| {
            Ok(Found::Puzzle(maker.found().context("no puzzle was found in time: try again")?.clone(), Vec::new()))
        });
        match self {
            Study::Analyse { position, deep } => {
                let time = if deep { DEEP_TIME } else { ANALYSIS_TIME };
                Job::study(time, move || Analysis::estimated(&position), Reader::Always(values))
            }
            Study::Explain(position, cell) => {
                let steps = Reader::AtTheEnd(|line: MainLine| Ok(Found::Reply(Reply::Explain(line.steps()))));
                Job::study(MAIN_LINE_TIME, move || MainLine::after(&position, cell), steps)
            }
            Study::Review { record, player, deep } => {
                let time = if deep { DEEP_TIME } else { Review::USUAL_TIME };
                Job::study(
                    time,
                    move || Review::new(&record).for_player(player),
                    Reader::Always(|it| Reply::Review(Reviewed::of(it))),
                )
            }
            Study::Hint(position) => {
                let hint =
                    |search: HintSearch| Ok(Found::Reply(Reply::Hint(search.hint().context("the game is over")?)));
                Job::study(HintSearch::USUAL_TIME, move || HintSearch::new(&position), Reader::AtTheEnd(hint))
            }
            Study::MakePuzzle { seed, length, gravity } => {
                Job::study(MAKING_TIME, move || Maker::new(seed, length).under(gravity.into()), puzzle)
            }
            Study::DailyPuzzle { day } => Job::study(MAKING_TIME, move || Maker::daily(day), puzzle),
            Study::CheckPuzzle(attempt) => attempt.into_check(),
            Study::Judge(attempt) => attempt.into_judging(),
        }
    }
}

impl Service {
    /// The game of a link, or of whatever else the analysis board takes.
    pub fn read_game(&self, link: &str) -> anyhow::Result<Record> {
        ensure!(link.len() <= MOST_LINK_BYTES, "the link is over the limit of {} kB", MOST_LINK_BYTES / 1000);
        let record = read_pasted(link)?;
        self.check_shape(record.shape())?;
        Ok(record)
    }

    /// The position after so many of a link's moves, if help may be given with it.
    pub fn position_to_study(&mut self, visitor: Visitor, link: &str, moves: usize) -> anyhow::Result<Position> {
        let record = self.read_game(link)?.until(moves);
        self.check_fair(visitor, &record).map(|()| record.end())
    }

    pub fn position_to_hint(&mut self, visitor: Visitor) -> anyhow::Result<Position> {
        let game = &self.table(visitor).sitting.game;
        game.position().check_unfinished()?;
        ensure!(game.pending().is_none(), Refusal::NotYourTurn);
        let position = game.position().clone();
        self.check_fair(visitor, &Record::at(position.clone())).map(|()| position)
    }

    /// Refuses to help with a game that the visitor is playing against a friend.
    pub fn check_fair(&mut self, visitor: Visitor, studied: &Record) -> anyhow::Result<()> {
        ensure!(
            !self.friend_games(visitor).iter().any(|game| gives_away(studied, game.position())),
            "you are playing this position against a friend, so there is no help until that game is over"
        );
        Ok(())
    }
}
