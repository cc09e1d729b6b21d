//! A league's worker, on a thread here or on another machine. It referees games and reviews them, and keeps no score.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::checksums::Script;
use super::journal::{Blame, Played};
use super::referee::{Game, Referee};
use super::reviews::{Case, Judged};
use super::schedule::Fixture;
use crate::board::{BySide, Cell, Side};
use crate::entrant::{Contestant, Entry, Kind, Log, Reason};
use crate::jobs::{Shift, Worker};

/// The most of an entrant's log that comes back from another machine with each game.
const MOST_LOG_BYTES: usize = 64 << 10;
/// No moves are told of a game between built-in bots until it has taken this long. Telling would cost more than playing.
const QUIET_START: Duration = Duration::from_millis(2);

/// What all the jobs of a run have in common.
#[derive(Serialize, Deserialize)]
pub struct Brief {
    pub settings: Settings,
    pub openings: Vec<Vec<Cell>>,
    /// By their places in the tally.
    #[serde(with = "crate::entrant::with_kits")]
    pub entrants: Vec<Entry>,
    pub scripts: Vec<Script>,
    /// Each one's log. It is empty on another machine, which sends what they write back with the game.
    #[serde(skip)]
    pub logs: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    Game { fixture: Fixture, seed: u64 },
    Review { cases: Vec<Case>, nodes: u64 },
}

#[derive(Serialize, Deserialize)]
pub enum Done {
    Game { game: Box<Played>, logs: BySide<String> },
    Review(Vec<Judged>),
}

pub struct Umpire {
    /// The two players of the last game stay running, in case they play the next.
    running: Vec<(usize, Contestant)>,
    /// Holds the entrants' logs on a cluster's worker. `None` on the organiser's machine.
    scratch: Option<tempfile::TempDir>,
}

impl Worker for Umpire {
    const KIND: &'static str = "league";
    const MOST_IN_A_BUNDLE: usize = 256;
    const IS_TIMED: bool = true;
    type Setup = Brief;
    type Job = Job;
    type Done = Done;
    /// A game's moves so far, with the opening's. It is told before each move is asked for.
    type News = Vec<Cell>;

    fn start(brief: &Brief) -> anyhow::Result<Umpire> {
        if !brief.logs.is_empty() {
            return Ok(Umpire { running: Vec::new(), scratch: None });
        }
        ensure!(!brief.openings.is_empty(), "the league has no opening");
        for opening in &brief.openings {
            let mut position = brief.settings.position.clone();
            opening.iter().try_for_each(|&cell| position.play(cell)).context("an opening cannot be played")?;
        }
        match cannot_start(&brief.entrants).into_iter().chain(brief.scripts.iter().filter_map(Script::fault)).next() {
            Some(fault) => bail!("{}", fault.trim_start()),
            None => {
                let scratch = tempfile::tempdir().context("cannot make a folder for the entrants' logs")?;
                Ok(Umpire { running: Vec::new(), scratch: Some(scratch) })
            }
        }
    }

    fn run(&mut self, brief: &Brief, job: Job, shift: &Shift<Vec<Cell>>) -> anyhow::Result<Done> {
        match job {
            Job::Game { fixture, seed } => {
                let game = Box::new(self.play(brief, fixture, seed, shift)?);
                if self.scratch.is_some() {
                    // That ends a loaded hand-in, and waits for the last that it wrote.
                    self.running.iter_mut().for_each(|(_, contestant)| contestant.new_game());
                }
                let log = |side| self.own_log(fixture.players[side]).map(|path| take_log(&path)).unwrap_or_default();
                Ok(Done::Game { game, logs: BySide::from_fn(log) })
            }
            Job::Review { cases, nodes } => {
                self.running.clear();
                let judge = |case: Case| case.judge(&brief.settings.position, nodes, shift.stop);
                Ok(Done::Review(cases.into_iter().map(judge).collect::<anyhow::Result<_>>()?))
            }
        }
    }

    fn may_come_of_a_shutdown(done: &Done) -> bool {
        let Done::Game { game, .. } = done else { return false };
        game.forfeit.as_ref().is_some_and(|blame| matches!(blame.forfeit.reason, Reason::Crash | Reason::Silence))
    }
}

impl Umpire {
    fn play(&mut self, brief: &Brief, fixture: Fixture, seed: u64, shift: &Shift<Vec<Cell>>) -> anyhow::Result<Played> {
        let (Fixture { stage, round, players }, start) = (fixture, &brief.settings.position);
        ensure!(round > 0 && players.x.max(players.o) < brief.entrants.len(), "the league has no such game");
        let [mut x, mut o] = [players.x, players.o].map(|place| {
            let known = self.running.iter().position(|&(other, _)| other == place);
            known.map(|at| self.running.swap_remove(at)).unwrap_or_else(|| {
                let log = self.own_log(place).unwrap_or_else(|| brief.logs[place].clone());
                (place, Contestant::new(brief.entrants[place].clone(), Log::File(log)))
            })
        });
        self.running.clear();
        let entries = BySide::from_fn(|side| &brief.entrants[players[side]]);
        let are_ours = [entries.x, entries.o].iter().all(|entry| matches!(entry.kind, Kind::Bot(_)));
        let tell = |game: &Game| {
            if !are_ours || game.thinking.x + game.thinking.o >= QUIET_START {
                (shift.tell)(game.moves.clone());
            }
        };
        let referee = Referee { start, timing: brief.settings.timing, stop: shift.stop };
        let game = referee.play(BySide { x: &mut x.1, o: &mut o.1 }, fixture.opening(&brief.openings), seed, tell);
        let breakdown = x.1.breakdown().or(o.1.breakdown());
        let game = game.ok_or_else(|| anyhow!("{}", breakdown.unwrap_or("the game was stopped")))?;
        self.running.extend([x, o]);
        let (result, moves) = (game.outcome().into(), start.shape().cell_names(&game.moves));
        let seconds = BySide::from_fn(|side| game.thinking[side].as_micros() as f64 / 1e6);
        let forfeit =
            game.forfeit.map(|forfeit| Blame { side: game.position.to_move(), position: game.position, forfeit });
        let [x, o] = Side::BOTH.map(|side| entries[side].name.clone());
        Ok(Played { stage, round, x, o, result, moves, seconds, forfeit })
    }

    fn own_log(&self, place: usize) -> Option<PathBuf> {
        self.scratch.as_ref().map(|folder| folder.path().join(place.to_string()))
    }
}

/// A line for each entrant that this machine cannot start.
pub fn cannot_start(entrants: &[Entry]) -> Vec<String> {
    let fault = |entry: &Entry| {
        let forfeit = Contestant::new(entry.clone(), Log::Nowhere).check_start().err()?;
        Some(format!("  {}: {}", entry.name, forfeit.detail))
    };
    entrants.iter().filter_map(fault).collect()
}

/// Its end is kept, since that is where a crash is explained.
fn take_log(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    let _ = fs::remove_file(path);
    let cut = bytes.len().saturating_sub(MOST_LOG_BYTES);
    let note = if cut > 0 { format!("[{cut} bytes left out]\n") } else { String::new() };
    note + &String::from_utf8_lossy(&bytes[cut..])
}
