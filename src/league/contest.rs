//! Hands out a league's games as workers come free, with each result in the file before it counts.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use unicode_normalization::UnicodeNormalization;

use super::books::Books;
use super::checksums::Checksums;
use super::error::{LeagueError, at};
use super::floor::Floor;
use super::journal::{Blame, Entered, Line, Played, Score};
use super::live::Live;
use super::organiser::{Event, League};
use super::report::{Report, Results, Scribe};
use super::reviews::{self, Case, Reviews};
use super::schedule::{self, Fixture};
use super::statistics::ratio_bound;
use super::umpire::{Brief, Done, Job, Umpire, cannot_start};
use super::{MOST_ENTRANTS, swiss};
use crate::board::{BySide, Outcome, Side};
use crate::entrant::{Entry, Forfeit, Log, Reason};
use crate::jobs::{self, Pool};

/// How often the organiser and the audience are told how things stand.
const TICK: Duration = Duration::from_millis(150);
/// Reviews go out in batches of about this many nodes, which is long enough to be worth sending to another machine.
const NODES_IN_A_BATCH: u64 = 1_000_000;
const MOST_IN_A_BATCH: u64 = 32;

impl League<'_> {
    pub fn run(mut self) -> Result<Results, LeagueError> {
        // One that is given may be left out before it has ever entered.
        let (left_out, entrants): (Vec<_>, _) =
            std::mem::take(&mut self.entrants).into_iter().partition(|it| self.drops(&it.name));
        self.entrants = entrants;
        self.check()?;
        let enter = |entry: &Entry| {
            let Checksums { all, script } = Checksums::of(entry);
            (Entered { entry: entry.clone(), files: all }, script)
        };
        let (entered, scripts): (Vec<_>, Vec<_>) = self.entrants.iter().map(enter).unzip();
        let books = self.open(&entered, &left_out)?;
        let given = |name: &String| self.entrants.iter().find(|entry| entry.name == *name).cloned();
        let brief = Arc::new(Brief {
            settings: self.settings.clone(),
            openings: books.openings.clone(),
            entrants: books.tally.names.iter().map(|name| given(name).expect("the others were voided")).collect(),
            scripts: scripts.into_iter().flatten().collect(),
            logs: (0..books.tally.names.len()).map(|place| self.log_path(&books.tally, place)).collect(),
        });
        if !books.changed.is_empty() && !schedule::is_over(&books.tally, &self.settings) {
            (self.tell)(Event::Changed(&books.changed));
        }
        let mut run = Run {
            league: &self,
            reviews: Arc::new(Reviews::read(self.folder, &self.settings.position)),
            scribe: Scribe::new(),
            floor: Floor::default(),
            next_tick: Instant::now(),
            books,
            brief,
        };
        let ending = run.play();
        run.scribe.wait();
        let results = run.report().and_then(Report::write);
        ending.and(results)
    }

    fn check(&self) -> Result<(), LeagueError> {
        if !(2..=MOST_ENTRANTS).contains(&self.entrants.len()) {
            return Err(LeagueError::Entrants { found: self.entrants.len() });
        }
        let mut names = HashSet::new();
        if let Some(twin) =
            self.entrants.iter().find(|entry| !names.insert(String::from_iter(entry.name.to_lowercase().nfc())))
        {
            return Err(LeagueError::SameName(twin.name.clone()));
        }
        self.settings.check(self.entrants.len())?;
        let faults = if self.place.is_remote() { Vec::new() } else { cannot_start(&self.entrants) };
        if faults.is_empty() { Ok(()) } else { Err(LeagueError::CannotStart(faults)) }
    }
}

/// The one thread that writes the file of games. What it does for each result does not grow with the league.
struct Run<'a> {
    league: &'a League<'a>,
    brief: Arc<Brief>,
    books: Books,
    reviews: Arc<Reviews>,
    floor: Floor,
    scribe: Scribe,
    next_tick: Instant,
}

impl Run<'_> {
    fn play(&mut self) -> Result<(), LeagueError> {
        let settings = &self.league.settings;
        let pool = &mut Pool::start(&self.league.place, Arc::clone(&self.brief))?;
        match settings.swiss {
            Some(rounds) => self.play_swiss(pool, rounds as usize)?,
            // A sequential test may end with a game under way. A second pass gives that game its twin.
            None => {
                for _ in 0..if settings.sprt.is_some() { 2 } else { 1 } {
                    self.play_all(pool, schedule::table(self.brief.entrants.len(), settings))?;
                }
            }
        }
        self.play_all(pool, schedule::final_games(&self.books.tally, settings, &self.books.openings).into_iter())?;
        self.show();
        self.review(pool)
    }

    fn play_swiss(&mut self, pool: &mut Pool<Umpire>, rounds: usize) -> Result<(), LeagueError> {
        let settings = &self.league.settings;
        for round in 0..rounds {
            let Books { journal, tally, .. } = &mut self.books;
            if round == tally.draws.len() {
                if tally.active().count() < 2 {
                    break;
                }
                let draw = swiss::draw(tally, settings.seed);
                journal.add(&Line::Swiss(draw.clone()))?;
                tally.add_draw(&draw, settings).expect("it is the next round's");
            }
            self.play_all(pool, schedule::swiss(round, &self.books.tally, settings))?;
        }
        Ok(())
    }

    fn play_all(
        &mut self,
        pool: &mut Pool<Umpire>,
        fixtures: impl Iterator<Item = Fixture>,
    ) -> Result<(), LeagueError> {
        let mut fixtures = fixtures.fuse();
        loop {
            while pool.has_room()
                && let Some(fixture) = fixtures.find(|fixture| fixture.is_wanted(&self.books.tally))
            {
                self.check_stop()?;
                match self.walkover(fixture) {
                    Some(game) => self.record(game, fixture)?,
                    None => {
                        let seed = fixture.seed(&self.books.tally, self.league.settings.seed);
                        self.floor.begin(pool.submit(Job::Game { fixture, seed })?, fixture);
                    }
                }
            }
            if pool.is_idle() {
                return Ok(());
            }
            self.tick()?;
            let report = pool.next();
            // A forfeit at such a moment may be the interruption's doing.
            self.check_stop()?;
            match report? {
                Some(jobs::Report::News(ticket, moves)) => self.floor.hear(ticket, moves),
                Some(jobs::Report::Silent(ticket)) => self.floor.fall_silent(ticket),
                Some(jobs::Report::Done(ticket, Done::Game { game, logs })) => {
                    let fixture = self.floor.end(ticket, &game);
                    for side in Side::BOTH.into_iter().filter(|&side| !logs[side].is_empty()) {
                        Log::File(self.brief.logs[fixture.players[side]].clone()).write(logs[side].as_bytes());
                    }
                    // An entrant may have been withdrawn since this game was handed out.
                    self.record(self.walkover(fixture).unwrap_or(*game), fixture)?;
                }
                Some(jobs::Report::Done(_, Done::Review(_))) | None => {}
            }
        }
    }

    fn check_stop(&self) -> Result<(), LeagueError> {
        if (self.league.stop)() { Err(LeagueError::Stopped) } else { Ok(()) }
    }

    /// The game, if it is not to be played because an entrant has been withdrawn.
    fn walkover(&self, Fixture { stage, round, players }: Fixture) -> Option<Played> {
        let tally = &self.books.tally;
        let withdrawn = BySide::from_fn(|side| tally.records[players[side]].is_withdrawn);
        let side = Side::BOTH.into_iter().find(|&side| withdrawn[side])?;
        let forfeit = Forfeit::new(Reason::Withdrawn, "it timed out three times running");
        let forfeit = Some(Blame { side, position: self.league.settings.position.clone(), forfeit });
        let result = if withdrawn[!side] { Score::BothLose } else { Outcome::Win(!side).into() };
        let [x, o] = Side::BOTH.map(|side| tally.names[players[side]].clone());
        Some(Played { stage, round, x, o, result, moves: String::new(), seconds: BySide::default(), forfeit })
    }

    fn record(&mut self, game: Played, fixture: Fixture) -> Result<(), LeagueError> {
        let (Books { journal, tally, .. }, tell) = (&mut self.books, self.league.tell);
        journal.add(&Line::Game(game.clone()))?;
        let was_withdrawn = BySide::from_fn(|side| tally.records[fixture.players[side]].is_withdrawn);
        tally.add_game(&game, &self.league.settings).expect("only wanted fixtures are played");
        tell(Event::Game(&game));
        for side in Side::BOTH {
            if tally.records[fixture.players[side]].is_withdrawn != was_withdrawn[side] {
                tell(Event::Withdrawn(game.name(side)));
            }
        }
        Ok(())
    }

    /// All that costs more with more entrants or workers is done here, by the clock.
    fn tick(&mut self) -> Result<(), LeagueError> {
        if Instant::now() < self.next_tick {
            return Ok(());
        }
        self.show();
        if self.scribe.is_due(self.books.tally.counted()) {
            let report = self.report()?;
            self.scribe.begin(report);
        }
        self.next_tick = Instant::now() + TICK;
        Ok(())
    }

    fn show(&mut self) {
        let (League { settings, tell, audience, .. }, tally) = (self.league, &self.books.tally);
        tell(Event::Progress {
            played: tally.games,
            planned: schedule::planned(tally, settings),
            ratio: tally.ratio(settings).map(|ratio| (ratio, ratio_bound())),
            thinkers: self.floor.thinkers(tally, settings.position.to_move()),
        });
        if let Some(audience) = audience {
            self.floor.feature();
            audience(&Live::of(tally, &self.floor, settings, &self.books.openings));
        }
    }

    /// Reviews come after the last game, since a busy machine would count against whoever was thinking.
    fn review(&mut self, pool: &mut Pool<Umpire>) -> Result<(), LeagueError> {
        let League { folder, settings, review_nodes: nodes, tell, .. } = self.league;
        if *nodes == 0 {
            return Ok(());
        }
        let (Books { journal, roll, tally, openings, .. }, mut cases) = (&mut self.books, BTreeSet::new());
        journal.read(|line, at| {
            if let Line::Game(game) = line
                && roll.counts(&game, at)
            {
                let case = Case::of(&game, tally.names.len(), settings, openings);
                cases.extend(case.filter(|case| !self.reviews.has(case, *nodes)));
            }
            Ok(())
        })?;
        let (wanted, mut done) = (cases.len() as u64, 0);
        while done < wanted {
            tell(Event::Reviews { done, wanted });
            while pool.has_room() && !cases.is_empty() {
                let batch = (0..(NODES_IN_A_BATCH / nodes).clamp(1, MOST_IN_A_BATCH)).map_while(|_| cases.pop_first());
                pool.submit(Job::Review { cases: batch.collect(), nodes: *nodes })?;
            }
            let report = pool.next();
            self.check_stop()?;
            if let Some(jobs::Report::Done(_, Done::Review(judged))) = report? {
                done += judged.len() as u64;
                let added = Arc::make_mut(&mut self.reviews).add(folder, &settings.position, judged);
                added.map_err(at(folder.join(reviews::FILE_NAME)))?;
            }
        }
        Ok(())
    }

    /// A report of the games so far.
    fn report(&self) -> Result<Report, LeagueError> {
        let Books { journal, roll, tally, changed, .. } = &self.books;
        Ok(Report {
            folder: self.league.folder.into(),
            brief: Arc::clone(&self.brief),
            games: journal.extract()?,
            roll: Arc::clone(roll),
            tally: tally.clone(),
            reviews: Arc::clone(&self.reviews),
            changed: changed.clone(),
        })
    }
}
