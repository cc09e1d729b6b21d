//! What a visitor can do with saved games and with the learner, outside a game's own moves.

use std::sync::Arc;

use anyhow::ensure;

use crate::engine::Weights;
use crate::play::{Game, GameId, Letter, Record, Teaching, Visitor};
use crate::service::Service;
use crate::store::{Change, GAME_BYTES, Saved, StoreError};

impl Service {
    /// Makes a saved game the visitor's current one.
    pub fn resume(&mut self, visitor: Visitor, id: GameId) -> anyhow::Result<()> {
        let game = self.ledger.game_to_resume(visitor, id)?;
        self.check_shape(game.position().shape())?;
        ensure!(!game.is_sealed(), "that game is over and cannot be taken up again, but it can be replayed");
        self.remember(visitor, game.id);
        self.lay(visitor, game);
        Ok(())
    }

    /// The game being played has a record even if it is not stored, as with a demonstration.
    pub fn record(&mut self, visitor: Visitor, id: GameId) -> anyhow::Result<Record> {
        let (game, saved) = (Arc::clone(&self.table(visitor).sitting.game), self.store().game(visitor, id));
        Ok(match saved {
            Ok(saved) if game.id == id => Saved { game: Game::clone(&game), ..saved }.record(),
            Err(_) if game.id == id => Record::of(&game, None),
            saved => saved?.record(),
        })
    }

    /// Adds a game to the visitor's history, and makes it the current one.
    pub fn play_on(&mut self, visitor: Visitor, record: Record) -> anyhow::Result<()> {
        self.check_space(visitor, bytes_of(&record))?;
        let game = Arc::new(record.into_game(self.new_id(), visitor));
        self.ledger.add(Change::Game(Arc::clone(&game)));
        self.remember(visitor, game.id);
        self.lay(visitor, game);
        Ok(())
    }

    /// Goes on with the game that a correspondent's link is of, or begins it. Gives a notice if it brings nothing new.
    pub fn receive(&mut self, visitor: Visitor, letter: Letter) -> anyhow::Result<Option<&'static str>> {
        self.check_shape(letter.record.shape())?;
        let saved = match self.ledger.game(visitor, letter.game_id(visitor)) {
            Err(StoreError::NoSuchGame(_)) => self.check_space(visitor, GAME_BYTES).map(|()| None)?,
            saved => Some(saved?),
        };
        let known = saved.as_ref().map(|game| game.revision);
        let (game, notice) = letter.deliver(visitor, saved)?;
        let id = game.id;
        if known != Some(game.revision) {
            self.save(visitor, game);
        }
        self.resume(visitor, id).map(|()| notice)
    }

    /// Adds games to the visitor's history, all or none. Gives their number.
    pub fn import(&mut self, visitor: Visitor, records: Vec<Record>) -> anyhow::Result<usize> {
        self.flush();
        self.check_space(visitor, records.iter().map(bytes_of).sum())?;
        let count = records.len();
        for record in records {
            let game = record.into_game(self.new_id(), visitor);
            self.ledger.add(Change::Game(Arc::new(game)));
        }
        Ok(count)
    }

    /// Its point, its tick and its lesson go with it.
    pub fn delete(&mut self, visitor: Visitor, id: GameId) -> anyhow::Result<()> {
        self.flush();
        self.ledger.store.delete_game(visitor, id)?;
        self.ledger.discard(id);
        let game = Arc::clone(&self.table(visitor).sitting.game);
        if game.id == id {
            self.replace_deleted(&game);
        }
        self.recount(visitor);
        Ok(())
    }

    /// `None` resets them.
    pub fn set_weights(&mut self, visitor: Visitor, weights: Option<Weights>) -> anyhow::Result<()> {
        self.check_space(visitor, 0)?;
        self.ledger.add(Change::Weights(visitor, Teaching::by_hand(weights)?));
        self.recount(visitor);
        Ok(())
    }
}

fn bytes_of(record: &Record) -> u64 {
    GAME_BYTES + record.tags.iter().map(|(name, value)| (name.len() + value.len()) as u64).sum::<u64>()
}
