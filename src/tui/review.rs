//! A game's review as both forms hold it: what the service has found so far, and the move that is on the board.

use std::sync::Arc;

use super::desk::{Desk, Ticket};
use super::words;
use crate::board::{Cell, Outcome, Position, Side};
use crate::play::study::{Judgement, Remark};
use crate::play::{Game, Record};
use crate::service::{Reply, Request, Reviewed};

const SEARCHING: &str = "the search has found nothing yet";

pub struct Review {
    /// As it was when the review began.
    game: Arc<Game>,
    link: String,
    player: Option<Side>,
    search: Option<Ticket>,
    found: Option<Reviewed>,
    /// How many moves are on the board, and the position that they make.
    made: usize,
    position: Position,
}

impl Review {
    /// Of the desk's game, at its end.
    pub fn begin(desk: &mut Desk) -> Result<Review, String> {
        let (game, record) = (Arc::clone(&desk.sitting.game), Record::of(desk.game(), None));
        if game.moves().is_empty() {
            return Err("this game has no move to review yet".into());
        }
        let (link, player, made, position) = (record.link(), record.player(), game.moves().len(), record.end());
        let search = Some(desk.send(Request::Review { link: link.clone(), player, deep: false }));
        Ok(Review { game, link, player, search, found: None, made, position })
    }

    /// What was found stands until there is news.
    pub fn go_deeper(&mut self, desk: &mut Desk) -> Result<(), String> {
        if self.is_complete() {
            return Err("every move is already proved".into());
        }
        self.stop(desk);
        self.search = Some(desk.send(Request::Review { link: self.link.clone(), player: self.player, deep: true }));
        Ok(())
    }

    pub fn stop(&mut self, desk: &mut Desk) {
        self.search.take().into_iter().for_each(|ticket| desk.cancel(ticket));
    }

    /// Takes up what has come, without waiting. Says whether anything had.
    pub fn refresh(&mut self, desk: &mut Desk) -> Result<bool, String> {
        let Some(ticket) = self.search else { return Ok(false) };
        if desk.has_reply(ticket) {
            return self.wait(desk).map(|()| true);
        }
        let Some(Reply::Review(found)) = desk.interim(ticket) else { return Ok(false) };
        self.found = Some(found);
        Ok(true)
    }

    /// For the end of the search.
    pub fn wait(&mut self, desk: &mut Desk) -> Result<(), String> {
        if let Some(Reply::Review(found)) = self.search.take().map(|ticket| desk.reply(ticket)).transpose()? {
            self.found = Some(found);
        }
        Ok(())
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn is_complete(&self) -> bool {
        self.found.as_ref().is_some_and(|found| found.complete)
    }

    pub fn moves(&self) -> &[Cell] {
        self.game.moves()
    }

    pub fn made(&self) -> usize {
        self.made
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn last(&self) -> Option<Cell> {
        self.moves()[..self.made].last().copied()
    }

    /// If the last move on the board was a mistake.
    pub fn better(&self) -> Option<Cell> {
        match self.found.as_ref()?.moves[self.made.checked_sub(1)?] {
            Judgement::Mistake { better, .. } => Some(better),
            Judgement::Sound | Judgement::Unsettled => None,
        }
    }

    /// It stops at the game's end.
    pub fn go_to(&mut self, made: usize) {
        self.made = made.min(self.moves().len());
        self.position = self.game.position_after(self.made);
    }

    pub fn go_to_next_mistake(&mut self) -> Result<(), String> {
        let onward = self.remark().ok_or(SEARCHING)?.onward;
        let other = if self.better().is_some() { "other " } else { "" };
        self.go_to(onward.ok_or_else(|| format!("no {other}move is proved to be a mistake"))?.made);
        Ok(())
    }

    /// Makes a copy of the game, as far as it is on the board, the desk's game.
    pub fn try_again(&self, desk: &mut Desk) -> Result<(), String> {
        let remark = self.remark().ok_or(SEARCHING)?;
        let retry = remark.retry.as_ref().ok_or(remark.terms.trim_end_matches('.'))?;
        desk.ask(Request::TryAgain { link: self.link.clone(), moves: retry.moves, side: retry.side }).map(drop)
    }

    pub fn remark(&self) -> Option<&Remark> {
        self.remark_at(self.made)
    }

    fn remark_at(&self, made: usize) -> Option<&Remark> {
        self.found.as_ref().map(|found| &found.remarks[made])
    }

    fn name_of(&self, side: Side) -> String {
        match (self.player, self.game.origin().seats[side].bot()) {
            (Some(player), _) if player == side => "You".into(),
            (Some(_), Some(bot)) => bot.title(),
            _ => side.to_string(),
        }
    }

    pub fn title(&self) -> String {
        let result = match self.game.outcome() {
            Some(Outcome::Win(side)) => format!("{} won", self.name_of(side)),
            Some(Outcome::Draw) => "Drawn".into(),
            None => "Unfinished game".into(),
        };
        format!("Review{}: {result}", super::words::of_game(self.game.position()))
    }

    /// Each side's tally and its mistakes, the player's first. A mistake is the number of moves made once it is.
    pub fn findings(&self) -> Vec<(String, Vec<usize>)> {
        let Some(found) = &self.found else { return Vec::new() };
        let of_side = |(side, words): &(Side, String)| {
            let mistakes = found.mistakes.iter().copied().filter(|&made| self.mover(made) == *side);
            (format!("{}: {words}", self.name_of(*side)), mistakes.collect())
        };
        found.tallies.iter().map(of_side).collect()
    }

    /// Of the last of so many moves.
    fn mover(&self, made: usize) -> Side {
        self.game.side_after(made - 1)
    }

    /// The last of so many moves, with its sign if it was a mistake.
    pub fn signed(&self, made: usize) -> String {
        let sign = self.remark_at(made).and_then(|remark| remark.sign);
        self.position.shape().cell_name(self.moves()[made - 1]) + sign.unwrap_or_default()
    }

    /// Who made the last of so many moves, and what the review says of it.
    pub fn account(&self, made: usize) -> String {
        let words = self.remark_at(made).map_or("Searching", |remark| &remark.words);
        if made == 0 {
            return format!("The start. {words}.");
        }
        let is_mistake = self.remark_at(made).is_some_and(|remark| remark.sign.is_some());
        if made == self.moves().len() && self.game.position().outcome().is_some() && !is_mistake {
            return format!("{} {words}.", words::status(&self.game));
        }
        let stop = if is_mistake { "" } else { "." };
        format!("Move {made}, {}: {}{stop} {words}.", self.name_of(self.mover(made)), self.signed(made))
    }
}
