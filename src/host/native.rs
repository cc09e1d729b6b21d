//! What the service's work needs of an operating system: other people's programs, and the cube's table file.

use std::time::Duration;

use super::runner::Kept;
use super::tables::{Step, TableError, TableFile};
use crate::board::Cell;
use crate::cube::{Bytes, Recipe};
use crate::entrant::{Contestant, Entry, Failure, Log, Question, Reason, USUAL_STARTUP};
use crate::play::Computer;
use crate::service::{MoveWork, Shell, Stop, TableNews};

const ENTRANT_ADVISED: Duration = Duration::from_secs(1);
const ENTRANT_LIMIT: Duration = Duration::from_secs(10);

pub struct Native {
    entrants: Vec<Entry>,
    /// So that an engine stays running between its moves.
    contestants: Kept<Contestant>,
    cores: usize,
}

impl Native {
    pub fn new(entrants: Vec<Entry>, cores: usize) -> Native {
        Native { entrants, contestants: Kept::default(), cores }
    }
}

impl Shell for Native {
    fn ask_entrant(
        &self,
        &MoveWork { game, ref so_far, computer, seed, .. }: &MoveWork,
        stop: Stop,
    ) -> Result<Cell, String> {
        let entry = self.entrants.iter().find(|entry| Computer::entrant(&entry.name) == Ok(computer));
        let entry = entry.ok_or("qubik was started without it")?;
        let mut contestant =
            self.contestants.take(game).unwrap_or_else(|| Contestant::new(entry.clone(), Log::Nowhere));
        let answer = contestant.choose(&Question {
            start: so_far.start(),
            moves: so_far.moves(),
            position: &so_far.end(),
            advised: ENTRANT_ADVISED,
            clock: None,
            limit: (ENTRANT_LIMIT, Reason::Time),
            startup: USUAL_STARTUP,
            seed,
            stop,
        });
        self.contestants.keep(game, contestant);
        match answer {
            Ok((cell, _)) => Ok(cell),
            Err(Failure::Forfeit(forfeit)) => Err(forfeit.to_string()),
            Err(Failure::Broken(cause)) => Err(cause),
            Err(Failure::Stopped) => Err("it was stopped".into()),
        }
    }

    fn table(&self, recipe: Recipe, may_build: bool, watch: &(dyn Fn(TableNews) -> bool + Sync)) -> Option<Bytes> {
        let (file, hinder) = (TableFile::of(recipe), |why: &str| watch(TableNews::Hindrance(why.into())));
        if !may_build {
            let why = "this is slow without a table, which only the server's owner can build";
            return file.open().inspect_err(|_| _ = hinder(why)).ok();
        }
        let table = file.obtain(self.threads(), &|step| match step {
            Step::Waiting => watch(TableNews::Building(0.0)),
            Step::Building { done, .. } => watch(TableNews::Building(done)),
            Step::NotSaved(why) => hinder(&why),
        });
        table.inspect_err(|error| _ = *error != TableError::Stopped && hinder(&error.to_string())).ok()
    }

    /// One core is left for the moves of games, and for the server itself.
    fn threads(&self) -> usize {
        self.cores.saturating_sub(1).max(1)
    }
}
