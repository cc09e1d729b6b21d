//! Runs or resumes a league: who plays whom next, on several threads, with each result in the file before it counts.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{fs, thread};

use super::journal::{Blame, Journal, Line, Played, Score, Stage, VERSION};
use super::referee::Referee;
use super::tally::Tally;
use super::{Final, LeagueError, Results, Settings, at, openings, report};
use crate::board::{BySide, Cell, Outcome, Side};
use crate::entrant::{Contestant, Entry, Forfeit, Log, Reason};

pub const MOST_ENTRANTS: usize = 200;

/// What the organiser is told as it happens.
pub enum Event<'a> {
    Openings {
        found: usize,
        wanted: usize,
    },
    /// How many of the table's games have been played. A sequential test may end before the last.
    Progress {
        played: u64,
        planned: u64,
    },
    Game(&'a Played),
    Withdrawn(&'a str),
}

pub struct League<'a> {
    pub folder: &'a Path,
    pub entrants: Vec<Entry>,
    pub settings: Settings,
    /// Whether the seed was asked for. If not, a league that is resumed keeps its own.
    pub is_seeded: bool,
    /// How many games run side by side.
    pub jobs: usize,
    pub stop: &'a (dyn Fn() -> bool + Sync),
    pub tell: &'a (dyn Fn(Event) + Sync),
}

#[derive(Clone, Copy)]
struct Fixture {
    stage: Stage,
    round: u32,
    players: BySide<usize>,
}

struct Books {
    journal: Journal,
    tally: Tally,
}

impl League<'_> {
    pub fn run(mut self) -> Result<Results, LeagueError> {
        self.check()?;
        let (books, openings) = self.open()?;
        self.entrants = books.tally.entrants.clone();
        let (count, books) = (self.entrants.len(), Mutex::new(books));
        let pairings = move || {
            (0..count).flat_map(move |a| (0..a).flat_map(move |b| [BySide { x: b, o: a }, BySide { x: a, o: b }]))
        };
        let table = (1..=self.settings.games / 2)
            .flat_map(|round| pairings().map(move |players| Fixture { stage: Stage::Table, round, players }));
        self.play_all(table, &books, &openings)?;

        let first = self.settings.position.to_move();
        let contenders = books.lock().unwrap_or_else(PoisonError::into_inner).tally.contenders();
        if let [leader, second, ..] = contenders[..] {
            let starters = match self.settings.ending {
                Final::Pair => &[first, !first][..],
                Final::Single => &[first],
                Final::None => &[],
            };
            // The leader takes whichever side moves next after the final's opening.
            let is_swapped = openings.last().is_some_and(|moves| moves.len() % 2 == 1);
            let players =
                |&own: &Side| BySide::from_fn(|side| if (side == own) != is_swapped { leader } else { second });
            self.play_all(
                starters.iter().map(players).map(|players| Fixture { stage: Stage::Final, round: 1, players }),
                &books,
                &openings,
            )?;
        }
        let Books { mut journal, tally } = books.into_inner().unwrap_or_else(PoisonError::into_inner);
        let results = Results::of(&tally, &self.settings);
        report::write(self.folder, &mut journal, &self.settings, &results)?;
        Ok(results)
    }

    fn check(&self) -> Result<(), LeagueError> {
        if !(2..=MOST_ENTRANTS).contains(&self.entrants.len()) {
            return Err(LeagueError::Entrants { found: self.entrants.len() });
        }
        let mut names = std::collections::HashSet::new();
        if let Some(twin) = self.entrants.iter().find(|entry| !names.insert(entry.name.to_lowercase())) {
            return Err(LeagueError::SameName(twin.name.clone()));
        }
        self.settings.check(self.entrants.len())?;
        let fault = |entry: &Entry| {
            Contestant::new(entry.clone(), Log::Nowhere)
                .check_start()
                .err()
                .map(|it| format!("  {}: {}", entry.name, it.detail))
        };
        let faults: Vec<String> = self.entrants.iter().filter_map(fault).collect();
        if faults.is_empty() { Ok(()) } else { Err(LeagueError::CannotStart(faults)) }
    }

    /// Reads what has been played, and changes the file only once it is known to be this league's.
    fn open(&mut self) -> Result<(Books, Vec<Vec<Cell>>), LeagueError> {
        let (mut journal, mut tally, mut heading) = (Journal::open(self.folder)?, Tally::default(), None);
        journal.read(|line| match (line, &heading) {
            (Line::League { settings, openings, .. }, None) => {
                heading = Some((read_openings(&settings, &openings)?, settings));
                Ok(())
            }
            (Line::Entrant(entry), Some(_))
                if tally.place_of(&entry.name).is_none() && tally.entrants.len() < MOST_ENTRANTS =>
            {
                tally.add_entrant(entry);
                Ok(())
            }
            (Line::Game(game), Some((_, settings))) => tally.add_game(&game, settings),
            _ => Err("a league has one heading, first, and each entrant once".into()),
        })?;
        if let Some((_, stored)) = &heading {
            self.settings.seed = if self.is_seeded { self.settings.seed } else { stored.seed };
            let missing = tally.entrants.iter().find(|entry| !self.entrants.contains(entry));
            let place = |entry: &Entry| {
                entry.folder.as_ref().map(|folder| format!(" in {}", folder.display())).unwrap_or_default()
            };
            let missing =
                missing.map(|entry| format!("with the entrant {}={}{}", entry.name, entry.kind, place(entry)));
            if let Some(difference) = stored.difference(&self.settings).or(missing) {
                return Err(LeagueError::Changed { path: journal.path, difference });
            }
        }
        journal.mend()?;
        let openings = match heading {
            Some((openings, _)) => openings,
            None => {
                let openings = openings::make(&self.settings, self.stop, |found, wanted| {
                    (self.tell)(Event::Openings { found, wanted })
                })?;
                let names = openings.iter().map(|moves| self.settings.position.shape().cell_names(moves)).collect();
                journal.add(&Line::League { version: VERSION, settings: self.settings.clone(), openings: names })?;
                openings
            }
        };
        for entry in &self.entrants {
            if tally.place_of(&entry.name).is_none() {
                journal.add(&Line::Entrant(entry.clone()))?;
                tally.add_entrant(entry.clone());
            }
        }
        fs::create_dir_all(self.folder.join("logs")).map_err(at(self.folder))?;
        Ok((Books { journal, tally }, openings))
    }

    fn play_all(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        books: &Mutex<Books>,
        openings: &[Vec<Cell>],
    ) -> Result<(), LeagueError> {
        let (fixtures, has_failed) = (Mutex::new(fixtures), AtomicBool::new(false));
        let stop = || (self.stop)() || has_failed.load(Relaxed);
        let books = || books.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let (mut fixtures, tally) = (fixtures.lock().unwrap_or_else(PoisonError::into_inner), &books().tally);
            let planned = u64::from(self.settings.games) * (self.entrants.len() * (self.entrants.len() - 1) / 2) as u64;
            (self.tell)(Event::Progress { played: tally.games, planned });
            let fixture = fixtures.find(|fixture| is_wanted(fixture, tally))?;
            Some((fixture, BySide::from_fn(|side| tally.records[fixture.players[side]].is_withdrawn)))
        };
        let work = || {
            // The two of the last game stay running, in case they play the next.
            let mut running = Vec::new();
            while let Some((fixture, withdrawn)) = next() {
                let game = self.play(fixture, withdrawn, &mut running, openings, &stop).ok_or(LeagueError::Stopped)?;
                // After a write has failed, another would follow a torn line.
                let mut books = books();
                if stop() {
                    return Err(LeagueError::Stopped);
                }
                self.record(game, fixture, &mut books).inspect_err(|_| has_failed.store(true, Relaxed))?;
            }
            Ok(())
        };
        let endings: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        endings
            .into_iter()
            .filter_map(Result::err)
            .min_by_key(|error| matches!(error, LeagueError::Stopped))
            .map_or(Ok(()), Err)
    }

    fn record(&self, game: Played, fixture: Fixture, books: &mut Books) -> Result<(), LeagueError> {
        books.journal.add(&Line::Game(game.clone()))?;
        let was_withdrawn = BySide::from_fn(|side| books.tally.records[fixture.players[side]].is_withdrawn);
        books.tally.add_game(&game, &self.settings).expect("only wanted fixtures are played");
        (self.tell)(Event::Game(&game));
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| books.tally.records[fixture.players[side]].is_withdrawn != was_withdrawn[side])
        {
            (self.tell)(Event::Withdrawn(game.name(side)));
        }
        Ok(())
    }

    fn play(
        &self,
        fixture: Fixture,
        withdrawn: BySide<bool>,
        running: &mut Vec<(usize, Contestant)>,
        openings: &[Vec<Cell>],
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Option<Played> {
        let (Fixture { stage, round, players }, start) = (fixture, &self.settings.position);
        let [x, o] = Side::BOTH.map(|side| self.entrants[players[side]].name.clone());
        let game = Played {
            stage,
            round,
            x,
            o,
            result: Score::BothLose,
            moves: String::new(),
            seconds: BySide::default(),
            forfeit: None,
        };
        if let Some(side) = Side::BOTH.into_iter().find(|&side| withdrawn[side]) {
            let forfeit = Some(Blame {
                side,
                position: start.clone(),
                forfeit: Forfeit::new(Reason::Withdrawn, "it timed out three times running"),
            });
            return Some(Played {
                result: if withdrawn[!side] { Score::BothLose } else { score(Outcome::Win(!side)) },
                forfeit,
                ..game
            });
        }
        let [mut x, mut o] = [players.x, players.o].map(|place| {
            let known = running.iter().position(|&(other, _)| other == place).map(|at| running.swap_remove(at));
            known.unwrap_or_else(|| {
                (place, Contestant::new(self.entrants[place].clone(), Log::File(self.log_path(place))))
            })
        });
        running.clear();
        let opening =
            &openings[if stage == Stage::Final { openings.len() - 1 } else { (round as usize - 1) % openings.len() }];
        let identity = [stage as usize, round as usize, players.x, players.o];
        let seed = identity.into_iter().fold(self.settings.seed, |seed, part| {
            (seed.rotate_left(29) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let ending = Referee { start, timing: self.settings.timing, stop }.play(
            BySide { x: &mut x.1, o: &mut o.1 },
            opening,
            seed,
        )?;
        running.extend([x, o]);
        let (result, moves) = (score(ending.outcome()), start.shape().cell_names(&ending.moves));
        let seconds = BySide::from_fn(|side| ending.thinking[side].as_micros() as f64 / 1e6);
        let forfeit =
            ending.forfeit.map(|forfeit| Blame { side: ending.position.to_move(), position: ending.position, forfeit });
        Some(Played { result, moves, seconds, forfeit, ..game })
    }

    /// A name may hold anything, so only its plain characters are used, after its number.
    fn log_path(&self, place: usize) -> PathBuf {
        let plain = self.entrants[place].name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        self.folder.join("logs").join(format!("{}-{plain}.log", place + 1))
    }
}

fn is_wanted(&Fixture { stage, round, players }: &Fixture, tally: &Tally) -> bool {
    match stage {
        Stage::Table => tally.decisive_ratio.is_none() && !tally.has_played(players, round),
        Stage::Final => tally.finals.iter().all(|game| game.x != tally.entrants[players.x].name),
    }
}

fn score(outcome: Outcome) -> Score {
    outcome.winner().map_or(Score::Draw, |side| if side == Side::X { Score::XWins } else { Score::OWins })
}

fn read_openings(settings: &Settings, openings: &[String]) -> Result<Vec<Vec<Cell>>, String> {
    let read = |names: &String| {
        let mut position = settings.position.clone();
        let mut play = |name| {
            let cell = position.shape().parse_cell(name).ok()?;
            position.play(cell).ok().map(|()| cell)
        };
        names.split_whitespace().map(&mut play).collect::<Option<Vec<_>>>()
    };
    openings
        .iter()
        .map(read)
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
        .ok_or("the openings cannot be played".into())
}
