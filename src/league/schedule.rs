//! Who plays whom, from which opening and with which seed.

use serde::{Deserialize, Serialize};

use super::journal::LeagueStage;
use super::tally::Tally;
use super::{Final, Settings};
use crate::board::{BySide, Cell, Side};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    pub stage: LeagueStage,
    pub round: u32,
    /// By their places in the tally.
    pub players: BySide<usize>,
}

/// Everyone against everyone, in an order in which nobody is ever more than one opponent ahead of another.
pub fn table(entrants: usize, settings: &Settings) -> impl Iterator<Item = Fixture> + use<> {
    // The circle method. At each turn, two meet if their places add up to it, round a circle of odd size. Whoever would
    // meet itself rests, or meets the one for whom the circle has no room.
    let circle = (entrants - 1) | 1;
    let turn = move |turn: usize| {
        let opponent = move |a: usize| Some((turn + circle - a) % circle).filter(|&b| b != a).unwrap_or(circle);
        (0..circle).map(move |a| [a, opponent(a)]).filter(move |&[a, b]| a < b && b < entrants)
    };
    let pairs = move || (1..=circle).flat_map(turn);
    (1..=settings.games / 2).flat_map(move |round| pairs().flat_map(move |pair| both_ways(round, pair)))
}

/// The games of a Swiss round that has been drawn. Rounds count from 0 here.
pub fn swiss(draw: usize, tally: &Tally, settings: &Settings) -> impl Iterator<Item = Fixture> + use<> {
    let (pairs, each) = (tally.pairs(draw).collect::<Vec<_>>(), settings.games / 2);
    let rounds = (1..=each).map(move |round| draw as u32 * each + round);
    rounds.flat_map(move |round| pairs.clone().into_iter().flat_map(move |pair| both_ways(round, pair)))
}

fn both_ways(round: u32, [a, b]: [usize; 2]) -> [Fixture; 2] {
    [BySide { x: a, o: b }, BySide { x: b, o: a }].map(|players| Fixture { stage: LeagueStage::Table, round, players })
}

/// How many games the table will have, unless a sequential test ends sooner or a Swiss entrant is withdrawn.
pub fn planned(tally: &Tally, settings: &Settings) -> u64 {
    let count = tally.names.len();
    let pairs = settings.swiss.map_or(count * count.saturating_sub(1) / 2, |rounds| {
        let drawn: usize = (0..tally.draws.len()).map(|draw| tally.pairs(draw).count()).sum();
        drawn + (rounds as usize - tally.draws.len()) * (tally.active().count() / 2)
    });
    pairs as u64 * u64::from(settings.games)
}

pub fn is_table_over(tally: &Tally, settings: &Settings) -> bool {
    tally.games == planned(tally, settings) || (tally.decisive_ratio.is_some() && tally.has_whole_pairs())
}

pub fn is_over(tally: &Tally, settings: &Settings) -> bool {
    is_table_over(tally, settings) && tally.finals.len() >= final_games(tally, settings, &[Vec::new()]).len()
}

pub fn final_games(tally: &Tally, settings: &Settings, openings: &[Vec<Cell>]) -> Vec<Fixture> {
    let [leader, second, ..] = tally.contenders()[..] else { return Vec::new() };
    // The leader first takes whichever side moves next after the final's opening.
    let first = settings.position.to_move();
    let next = if opening(LeagueStage::Final, 1, openings).len() % 2 == 1 { !first } else { first };
    let sides = match settings.ending {
        Final::Pair => &[next, !next][..],
        Final::Single => &[next],
        Final::None => &[],
    };
    let players = |&own: &Side| BySide::from_fn(|side| if side == own { leader } else { second });
    sides.iter().map(players).map(|players| Fixture { stage: LeagueStage::Final, round: 1, players }).collect()
}

pub fn opening(stage: LeagueStage, round: u32, openings: &[Vec<Cell>]) -> &[Cell] {
    match stage {
        LeagueStage::Table => &openings[(round as usize - 1) % openings.len()],
        LeagueStage::Final => &openings[openings.len() - 1],
    }
}

impl Fixture {
    pub fn is_wanted(&self, tally: &Tally) -> bool {
        let (players, round) = (self.players, self.round);
        match self.stage {
            LeagueStage::Table if tally.has_played(players, round) => false,
            LeagueStage::Table => {
                tally.decisive_ratio.is_none() || tally.has_played(BySide { x: players.o, o: players.x }, round)
            }
            LeagueStage::Final => tally.finals.iter().all(|game| game.x != tally.names[players.x]),
        }
    }

    pub fn opening<'a>(&self, openings: &'a [Vec<Cell>]) -> &'a [Cell] {
        opening(self.stage, self.round, openings)
    }

    /// It depends on nothing that was played before, nor on who has left, so a league that is resumed has the same games.
    pub fn seed(&self, tally: &Tally, league_seed: u64) -> u64 {
        let [x, o] = Side::BOTH.map(|side| tally.numbers[self.players[side]]);
        let mix = |seed: u64, part| (seed.rotate_left(29) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        [self.stage as usize, self.round as usize, x, o].into_iter().fold(league_seed, mix)
    }
}
