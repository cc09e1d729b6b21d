//! Opens a league's folder: a new one is begun, and an old one is read and held to the same settings and entrants.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use super::changes::{Change, changes};
use super::error::{LeagueError, at};
use super::journal::{Entered, Journal, Line, Roll, Void, Why};
use super::organiser::is_same_name;
use super::tally::Tally;
use super::{Event, League, Settings, Timing, openings, schedule};
use crate::board::Cell;
use crate::entrant::Entry;

/// The file of games, and the sum of all that is in it.
pub struct Books {
    pub journal: Journal,
    pub roll: Arc<Roll>,
    pub tally: Tally,
    pub openings: Vec<Vec<Cell>>,
    /// Those whose games count, though their files have changed since.
    pub changed: Vec<String>,
}

impl Books {
    /// Also gives the stored settings, unless the league is new. A later line can void a game, so the file is read twice:
    /// for who is in the league, and then for the games.
    fn read(mut journal: Journal) -> Result<(Books, Option<Settings>), LeagueError> {
        let (mut roll, mut heading, mut openings) = (Roll::default(), None, Vec::new());
        journal.read(|line, at| match (line, &heading) {
            (Line::League { settings, openings: names, .. }, None) => {
                openings = read_openings(&settings, &names)?;
                heading = Some(settings);
                Ok(())
            }
            (Line::League { .. }, _) | (_, None) => Err("a league has one heading, first".into()),
            (line, _) => roll.note(&line, at),
        })?;
        let mut tally = Tally::of(&roll);
        if let Some(settings) = &heading {
            journal.read(|line, at| match line {
                Line::Game(game) if roll.counts(&game, at) => {
                    game.check(&settings.position).and_then(|_| tally.add_game(&game, settings))
                }
                Line::Game(game) => game.check(&settings.position).map(|_| tally.add_past_game(&game, &roll, at)),
                Line::Swiss(draw) => tally.add_draw(&draw, settings),
                Line::League { .. } | Line::Entrant(_) | Line::Void(_) => Ok(()),
            })?;
        }
        Ok((Books { journal, roll: Arc::new(roll), tally, openings, changed: Vec::new() }, heading))
    }
}

impl League<'_> {
    /// Reads what has been played, and changes the file only once it is known to be this league's.
    pub(super) fn open(&mut self, given: &[Entered], left_out: &[Entry]) -> Result<Books, LeagueError> {
        let (mut books, stored) = Books::read(Journal::open(self.folder)?)?;
        match &stored {
            Some(stored) => self.check_settings(stored, &books)?,
            None => self.settings.check_rounds(self.entrants.len())?,
        }
        let newcomers: Vec<&Entered> = given.iter().filter(|it| books.roll.entered(&it.entry.name).is_none()).collect();
        self.check_names(&newcomers, left_out, &books)?;
        let (voids, changed) = self.settle(given, newcomers.is_empty(), &books)?;

        books.journal.mend()?;
        fs::create_dir_all(self.folder.join("logs")).map_err(at(self.folder))?;
        if stored.is_none() {
            let tell = |found, wanted| (self.tell)(Event::Openings { found, wanted });
            let openings = self.openings.clone().map_or_else(|| openings::make(&self.settings, self.stop, tell), Ok)?;
            let names = openings.iter().map(|moves| self.settings.position.shape().cell_names(moves)).collect();
            let (version, settings) = (self.settings.version(), self.settings.clone());
            books.journal.add(&Line::League { version, settings, openings: names })?;
        }
        // Each line stands alone. After a kill between two, a changed entrant has been dropped, and the same command
        // enters it again.
        for void in &voids {
            books.journal.add(&Line::Void(void.clone()))?;
            let log = self.log_path(&books.tally, books.tally.place_of(&void.entrant).expect("it was present"));
            let _ = fs::rename(&log, log.with_extension("void.log"));
            (self.tell)(Event::Void(void));
        }
        let is_voided = |entered: &&Entered| voids.iter().any(|void| void.entrant == entered.entry.name);
        for entered in given.iter().filter(is_voided).chain(newcomers.iter().copied()) {
            books.journal.add(&Line::Entrant(entered.clone()))?;
        }
        if books.tally.games > 0 && !newcomers.is_empty() {
            (self.tell)(Event::Late(newcomers.iter().map(|it| it.entry.name.as_str()).collect()));
        }
        if !voids.is_empty() || !newcomers.is_empty() {
            (books, _) = Books::read(books.journal)?;
        }
        Ok(Books { changed, ..books })
    }

    fn check_settings(&mut self, stored: &Settings, books: &Books) -> Result<(), LeagueError> {
        self.settings.seed = if self.is_seeded { self.settings.seed } else { stored.seed };
        if !self.is_timed {
            self.settings.timing = Timing { startup: self.settings.timing.startup, ..stored.timing };
        }
        // Loading is not thinking, so a longer wait for it gives nobody an edge.
        let startup = stored.timing.startup.max(self.settings.timing.startup);
        let stored = Settings { timing: Timing { startup, ..stored.timing }, ..stored.clone() };
        let has_other_openings = self.openings.as_ref().is_some_and(|given| *given != books.openings);
        let difference = match stored.openings == self.settings.openings && has_other_openings {
            true => Some("with other openings in its --openings-file".into()),
            false => stored.difference(&self.settings),
        };
        difference
            .map_or(Ok(()), |difference| Err(LeagueError::Changed { path: books.journal.path.clone(), difference }))
    }

    fn check_names(&self, newcomers: &[&Entered], left_out: &[Entry], books: &Books) -> Result<(), LeagueError> {
        let Books { roll, tally, .. } = books;
        let known = || roll.names().chain(left_out.iter().map(|entry| &entry.name));
        if let Some(name) = self.dropped.iter().find(|name| !known().any(|known| is_same_name(known, name))) {
            return Err(LeagueError::Settings(format!("--drop {name}: this league has no entrant of that name")));
        }
        match newcomers.iter().find(|it| roll.names().all(|name| *name != it.entry.name)) {
            Some(late) if self.settings.swiss == Some(tally.draws.len() as u32) => Err(LeagueError::Settings(format!(
                "{} cannot enter, since the last Swiss round has been drawn: give another --out",
                late.entry.name
            ))),
            _ => Ok(()),
        }
    }

    /// Whose games become void, and who has changed but keeps them.
    fn settle(
        &self,
        given: &[Entered],
        is_same_field: bool,
        books: &Books,
    ) -> Result<(Vec<Void>, Vec<String>), LeagueError> {
        let (Books { roll, tally, .. }, path) = (books, books.journal.path.clone());
        let (mut voids, mut changed, mut handins) = (Vec::new(), Vec::new(), Vec::new());
        let changes = changes(roll, given);
        let is_missing = |&&(old, change): &&(&Entry, Change)| change == Change::Gone && !self.drops(&old.name);
        // Not even --refresh drops them: a folder of only the mended hand-ins must not void everyone else's games.
        if let [first, others @ ..] = &changes.iter().filter(is_missing).map(|&(old, _)| old).collect::<Vec<_>>()[..] {
            let others: String = others.iter().map(|entry| format!(", and {}", entry.name)).collect();
            return Err(LeagueError::Missing { path, entries: written(first) + &others, name: first.name.clone() });
        }
        for (old, change) in changes {
            let (name, games) = (old.name.clone(), tally.games_of(&old.name));
            match change {
                // The one that stayed would become the first, and the test would run backwards.
                Change::Gone if self.settings.sprt.is_some() => {
                    return Err(LeagueError::Changed { path, difference: format!("whose --sprt tests {name}") });
                }
                Change::Gone => voids.push(Void { entrant: name, why: Why::Dropped, games }),
                _ if self.refresh => voids.push(Void { entrant: name, why: Why::Changed, games }),
                Change::Entry => return Err(LeagueError::OtherEntry { path, entry: written(old) }),
                Change::Files => changed.push(name),
                Change::Handin => handins.push(name),
            }
        }
        // One entrant's points must not come from two programs.
        let is_over = is_same_field && voids.is_empty() && schedule::is_over(tally, &self.settings);
        if !handins.is_empty() && !is_over {
            return Err(LeagueError::Handins(handins));
        }
        changed.extend(handins);
        Ok((voids, changed))
    }

    /// A name may hold anything, so only its plain characters are used, after its number.
    pub(super) fn log_path(&self, tally: &Tally, place: usize) -> PathBuf {
        let plain = tally.names[place].replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        self.folder.join("logs").join(format!("{}-{plain}.log", tally.numbers[place] + 1))
    }
}

fn written(entry: &Entry) -> String {
    let place = entry.folder.as_ref().map(|folder| format!(" in {}", folder.display())).unwrap_or_default();
    format!("{}={}{place}", entry.name, entry.kind)
}

fn read_openings(settings: &Settings, openings: &[String]) -> Result<Vec<Vec<Cell>>, String> {
    let read = |names: &String| settings.position.clone().play_named(names.split_whitespace()).ok();
    let all: Option<Vec<_>> = openings.iter().map(read).collect();
    all.filter(|all| !all.is_empty()).ok_or("the openings cannot be played".into())
}
