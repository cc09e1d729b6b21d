//! A game with a friend and no server between: each sends the other a link after moving.
//!
//! ```text
//! #turn=1~NAME~SIDE~…
//! ```
//!
//! NAME is 16 hexadecimal digits that both players know the game by, and SIDE is that of whoever opens the link. The rest
//! is a game's link, from its shape on.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::friend::read_hex;
use super::record::link::{DAMAGED, why_unreadable};
use super::{Game, GameId, Origin, Record, Source, Visitor};
use crate::board::{Mark, Side};
use crate::text;

/// What one link says.
pub struct Letter {
    name: GameId,
    to: Side,
    pub record: Record,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("this link has another board than your game of the same name")]
    Board,
    #[error(
        "move {number} is {theirs} in this link, but {ours} in your game. If you changed that move after sending it, \
         undo it and open the link again"
    )]
    Move { number: usize, ours: String, theirs: String },
}

impl Letter {
    /// The first of a game, as its maker would receive it.
    pub fn first(name: GameId, own_side: Side, record: Record) -> Letter {
        Letter { name, to: own_side, record }
    }

    /// `fragment` is what follows `#turn=`.
    pub fn read(fragment: &str) -> Result<Letter, String> {
        let fragment = text::fragment(fragment).to_ascii_lowercase();
        let unreadable = |cause: String| format!("the link cannot be opened: {cause}");
        let fields = Vec::from_iter(fragment.splitn(4, '~'));
        let ["1", name, to, game] = fields[..] else { return Err(unreadable(why_unreadable(fields[0]))) };
        let (name, to) =
            (read_hex(name, 16), Side::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(to)));
        let record = Record::from_link(&format!("#game=1~{game}")).transpose()?;
        match (name, to, record.filter(|record| record.tags.is_empty())) {
            (Some(name), Some(to), Some(record)) => Ok(Letter { name: GameId(name as u64), to, record }),
            _ => Err(unreadable(DAMAGED.into())),
        }
    }

    /// That of this visitor's copy. Anyone can write a link, so nobody may be able to aim it at some other game.
    pub fn game_id(&self, visitor: Visitor) -> GameId {
        let guest = if let Visitor::Guest(number) = visitor { number } else { 0 };
        let mut seed = [0; 32];
        seed[..16].copy_from_slice(&guest.to_le_bytes());
        seed[16..24].copy_from_slice(&self.name.0.to_le_bytes());
        GameId(ChaCha20Rng::from_seed(seed).next_u64())
    }

    /// The visitor's copy with the link's moves in it, and a notice if the link brought nothing new.
    pub fn deliver(self, visitor: Visitor, saved: Option<Game>) -> Result<(Game, Option<&'static str>), Mismatch> {
        let (id, moves) = (self.game_id(visitor), self.record.moves().to_vec());
        let with_moves = |revision, origin| Game::restore(id, revision, origin, moves.clone(), usize::MAX);
        let Some(saved) = saved else {
            let origin = self.record.into_game(id, visitor).origin().clone();
            let origin = Origin { series: self.name, source: Source::Correspondence(self.to), ..origin };
            return Ok((with_moves(0, origin).map_err(|_| Mismatch::Board)?, None));
        };
        if saved.origin().start != self.record.start {
            return Err(Mismatch::Board);
        }
        if let Some(at) = saved.moves().iter().zip(&moves).position(|(ours, theirs)| ours != theirs) {
            let [ours, theirs] = [saved.moves()[at], moves[at]].map(|cell| self.record.shape().cell_name(cell));
            return Err(Mismatch::Move { number: at + 1, ours, theirs });
        }
        let notice = match moves.len().cmp(&saved.moves().len()) {
            std::cmp::Ordering::Greater => {
                return Ok((
                    with_moves(saved.revision + 1, saved.origin().clone()).map_err(|_| Mismatch::Board)?,
                    None,
                ));
            }
            std::cmp::Ordering::Less => Some("That link is from an earlier move. This is the game as it stands."),
            _ if saved.correspondent() == Some(self.to) => Some("That is your own link: send it to your friend."),
            std::cmp::Ordering::Equal => None,
        };
        Ok((saved, notice))
    }
}

impl Game {
    /// The friend's side, in a game by correspondence.
    pub fn correspondent(&self) -> Option<Side> {
        if let Source::Correspondence(own) = self.origin().source { Some(!own) } else { None }
    }

    /// The link for that friend, as what follows the page's address.
    pub fn letter(&self) -> Option<String> {
        let (to, link) = (Mark::Piece(self.correspondent()?).letter(), Record::of(self, None).link());
        Some(format!("#turn=1~{}~{to}~{}", self.origin().series, link.split_once('~')?.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::{Action, Intent, Refusal, Seat};

    const ADA: Visitor = Visitor::Owner;
    const BEN: Visitor = Visitor::Guest(2);

    fn act(game: &mut Game, action: Action) -> Result<(), Refusal> {
        let from = Seat::Person(game.origin().visitor);
        game.step(Intent { game: game.id, revision: game.revision, from, action }).map(drop)
    }

    fn place(game: &mut Game, name: &str) -> Result<String, Refusal> {
        act(game, Action::Place { cell: game.position().shape().parse_cell(name).unwrap() })?;
        Ok(game.letter().unwrap())
    }

    fn open(link: &str, visitor: Visitor, saved: Option<&Game>) -> Result<(Game, Option<&'static str>), Mismatch> {
        Letter::read(link.strip_prefix("#turn=").unwrap()).unwrap().deliver(visitor, saved.cloned())
    }

    fn begin() -> Game {
        Letter::first(GameId(0xabc), Side::X, Record::at("3x3".parse().unwrap())).deliver(ADA, None).unwrap().0
    }

    #[test]
    fn each_plays_one_side_and_a_link_goes_on_with_the_same_game() {
        let mut ada = begin();
        let first = place(&mut ada, "b2").unwrap();
        assert_eq!(first, "#turn=1~0000000000000abc~o~3x3~first-line~~x~~~b2~1");
        assert_eq!(place(&mut ada, "a1"), Err(Refusal::NotYourTurn));
        let mut ben = open(&first, BEN, None).unwrap().0;
        assert_eq!((ben.id == ada.id, act(&mut ben, Action::Undo)), (false, Err(Refusal::NothingToUndo)));
        let reply = place(&mut ben, "a1").unwrap();
        let (later, notice) = open(&reply, ADA, Some(&ada)).unwrap();
        assert_eq!((later.id, later.moves(), notice), (ada.id, ben.moves(), None));
        assert!(later.revision > ada.revision && later.undo_target().is_none());
        assert!(open(&first, ADA, Some(&later)).unwrap().1.unwrap().contains("earlier move"), "it has been answered");
        assert_eq!(open(&reply, ADA, Some(&later)), Ok((later, None)), "to open it again changes nothing");
        for (link, said) in [(&first, "earlier move"), (&reply, "your own link")] {
            assert!(
                matches!(open(link, BEN, Some(&ben)), Ok((game, Some(notice))) if game == ben && notice.contains(said))
            );
        }
    }

    #[test]
    fn a_reply_to_a_move_that_was_since_changed_opens_once_that_is_undone() {
        let mut ada = begin();
        let mut ben = open(&place(&mut ada, "b2").unwrap(), BEN, None).unwrap().0;
        let reply = place(&mut ben, "a1").unwrap();
        act(&mut ada, Action::Undo).unwrap();
        place(&mut ada, "c3").unwrap();
        assert_eq!(
            open(&reply, ADA, Some(&ada)),
            Err(Mismatch::Move { number: 1, ours: "c3".into(), theirs: "b2".into() })
        );
        act(&mut ada, Action::Undo).unwrap();
        assert_eq!(open(&reply, ADA, Some(&ada)).unwrap().0.moves(), ben.moves());
    }

    #[test]
    fn a_link_that_is_cut_short_or_newer_or_names_a_bot_is_refused() {
        let link = "1~0000000000000abc~o~3x3~first-line~~x~~~b2-a1~2";
        assert!(Letter::read(link).is_ok() && (0..link.len()).all(|end| Letter::read(&link[..end]).is_err()));
        assert!(Letter::read(&link.replacen('1', "2", 1)).err().unwrap().contains("needs a newer qubik"));
        assert!(Letter::read(&link.replace("~x~~~", "~x~rules~~")).is_err());
    }
}
