//! How sound the entrants' moves were. Each game is reviewed once, and what was found is kept beside the file of games.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Settings;
use super::journal::{LeagueStage, Played};
use super::schedule;
use crate::board::{Cell, Position, Side};
use crate::engine::study::Effort;
use crate::engine::{Budget, Solver};
use crate::play::Record;
use crate::play::study::{Judgement, Review};

pub const FILE_NAME: &str = "reviews.jsonl";
const VERSION: u32 = 1;
/// In a longer league, only the rounds that give each entrant about this many games are reviewed.
const GAMES_EACH: u32 = 200;
/// Far more than the longest game needs.
const MOST_LINE_BYTES: u64 = 1 << 20;

/// A game to review. Bots that never vary play the same one many times.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Case {
    moves: String,
    /// How many of them were given, and so are nobody's.
    opening: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Judged {
    #[serde(flatten)]
    case: Case,
    nodes: u64,
    /// A letter for each move: `s` is sound, `m` a mistake, `u` unsettled, and `-` the opening's.
    letters: String,
}

impl Case {
    /// `None` for a game that has no moves of its own, or comes too late in a long league.
    pub fn of(game: &Played, entrants: usize, settings: &Settings, openings: &[Vec<Cell>]) -> Option<Case> {
        let opponents = if settings.swiss.is_some() { 1 } else { entrants as u32 - 1 };
        let is_early = game.stage == LeagueStage::Final || game.round <= (GAMES_EACH / 2).div_ceil(opponents);
        let opening = schedule::opening(game.stage, game.round, openings).len();
        (is_early && game.moves.split_whitespace().count() > opening)
            .then(|| Case { moves: game.moves.clone(), opening })
    }

    /// Each game has a solver of its own, so that the answer depends on nothing else.
    pub fn judge(self, start: &Position, nodes: u64, stop: &(dyn Fn() -> bool + Sync)) -> anyhow::Result<Judged> {
        let moves = start.clone().play_named(self.moves.split_whitespace())?;
        let (given, own) = moves.split_at(self.opening.min(moves.len()));
        let record = Record::of_moves(Vec::new(), start.after_all(given), own.into(), None);
        let review =
            Effort::new(&mut Solver::new(), Budget::nodes(nodes).stop_when(&|_| stop())).finish(Review::new(&record));
        let letter = |made| match review.judgement(made) {
            Judgement::Sound => 's',
            Judgement::Mistake { .. } => 'm',
            Judgement::Unsettled => 'u',
        };
        let letters = given.iter().map(|_| '-').chain((0..own.len()).map(letter)).collect();
        Ok(Judged { case: self, nodes, letters })
    }
}

/// One entrant's own moves, in the games that were reviewed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Soundness {
    pub games: u64,
    pub sound: u64,
    pub mistakes: u64,
    pub unsettled: u64,
}

impl Soundness {
    pub fn add(&mut self, letters: &str, first: Side, side: Side) {
        self.games += 1;
        for letter in letters.chars().skip(usize::from(side != first)).step_by(2) {
            self.sound += u64::from(letter == 's');
            self.mistakes += u64::from(letter == 'm');
            self.unsettled += u64::from(letter == 'u');
        }
    }
}

/// All of it can be worked out again, so a line that cannot be read is passed over.
#[derive(Clone, Default)]
pub struct Reviews {
    found: HashMap<Case, (u64, String)>,
    /// Whether the file is there, of this version and for this start.
    is_ours: bool,
}

fn heading(start: &Position) -> String {
    json!({ "version": VERSION, "position": start }).to_string()
}

impl Reviews {
    pub fn read(folder: &Path, start: &Position) -> Reviews {
        let Ok(mut file) = File::open(folder.join(FILE_NAME)).map(BufReader::new) else { return Reviews::default() };
        let mut lines = std::iter::from_fn(|| {
            let mut line = Vec::new();
            file.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|size| size > 0).then_some(line)
        });
        let is_ours = lines.next().is_some_and(|line| line.trim_ascii() == heading(start).as_bytes());
        let mut reviews = Reviews { is_ours, ..Reviews::default() };
        for judged in lines.take_while(|_| is_ours).filter_map(|line| serde_json::from_slice(&line).ok()) {
            reviews.keep(judged);
        }
        reviews
    }

    fn keep(&mut self, Judged { case, nodes, letters }: Judged) {
        if letters.len() == case.moves.split_whitespace().count() {
            self.found.insert(case, (nodes, letters));
        }
    }

    pub fn letters(&self, case: &Case) -> Option<&str> {
        self.found.get(case).map(|(_, letters)| letters.as_str())
    }

    /// Whether it has been reviewed with at least this many nodes.
    pub fn has(&self, case: &Case, nodes: u64) -> bool {
        self.found.get(case).is_some_and(|&(spent, _)| spent >= nodes)
    }

    pub fn add(&mut self, folder: &Path, start: &Position, all: Vec<Judged>) -> io::Result<()> {
        let path = folder.join(FILE_NAME);
        if !std::mem::replace(&mut self.is_ours, true) {
            std::fs::write(&path, heading(start))?;
        }
        // Each line begins with the end of the one before, so that none can join a torn one.
        let lines = all.iter().map(|judged| Ok(format!("\n{}", serde_json::to_string(judged)?)));
        let text = lines.collect::<io::Result<String>>()?;
        OpenOptions::new().append(true).create(true).open(path)?.write_all(text.as_bytes())?;
        all.into_iter().for_each(|judged| self.keep(judged));
        Ok(())
    }
}
