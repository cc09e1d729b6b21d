//! The sums of a league's games: points, pairs, time-outs and who has played whom. It keeps one bit for each game.

use std::collections::{HashMap, HashSet, VecDeque};

use serde::Serialize;

use super::Settings;
use super::journal::{Draw, LeagueStage, Played, Roll};
use super::statistics::{log_likelihood_ratio, ratio_bound};
use crate::board::{BySide, Side};
use crate::entrant::Reason;

const TIME_OUTS_TO_WITHDRAW: u32 = 3;
const LAPSES_KEPT: usize = 4;
const NOT_OURS: &str = "this game is there twice, or is not one of this league's";

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Losses, draws and wins in the table's games.
    pub games: [u64; 3],
    pub forfeits: u64,
    pub seconds: f64,
    /// Swiss rounds in which it had no opponent, or one who has been dropped. Each is worth winning all its games.
    pub byes: u64,
    time_outs_running: u32,
    pub is_withdrawn: bool,
}

impl Record {
    fn count_time_outs(&mut self, game: &Played, side: Side) {
        match &game.forfeit {
            Some(blame) if game.result.of(side) == 0 => {
                self.time_outs_running = if blame.forfeit.timed_out { self.time_outs_running + 1 } else { 0 };
            }
            // A game that the other side forfeited may not have tested this one at all.
            Some(_) => {}
            None => self.time_outs_running = 0,
        }
        self.is_withdrawn |= self.time_outs_running >= TIME_OUTS_TO_WITHDRAW;
    }
}

/// One entrant's results against another.
#[derive(Clone, Debug, Default)]
pub struct Meeting {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    /// Rounds in which it took 0 to 4 half points.
    pub pairs: [u64; 5],
    /// A bit for each round that it has played as X.
    played_as_x: Vec<u64>,
}

pub fn halves(games: &[u64; 3]) -> u64 {
    games[1] + 2 * games[2]
}

/// A forfeit, in brief.
#[derive(Clone, Serialize)]
pub struct Lapse {
    name: String,
    against: String,
    reason: Reason,
}

#[derive(Clone, Default)]
pub struct Tally {
    /// Those who are in the league. An entrant is known by its place here.
    pub names: Vec<String>,
    /// Each one's number on the roll.
    pub numbers: Vec<usize>,
    places: HashMap<String, usize>,
    pub records: Vec<Record>,
    meetings: Vec<Vec<Meeting>>,
    /// The half points, by X, O and round, in games whose twin is still to come.
    unpaired: HashMap<(usize, usize, u32), BySide<usize>>,
    /// Each one's opponent in each Swiss round that has been drawn.
    pub draws: Vec<Vec<Option<usize>>>,
    halves_for_a_bye: u64,
    /// The final's games, since anyone last came or went.
    pub finals: Vec<Played>,
    /// How many of the table's games count.
    pub games: u64,
    pub void_games: u64,
    /// The most recent forfeits in the table's games, one for each entrant. The latest is last.
    pub lapses: VecDeque<Lapse>,
    /// The sequential test's ratio, from when it first reached a bound. Games then under way do not reopen it.
    pub decisive_ratio: Option<f64>,
}

impl Tally {
    /// Before any game.
    pub fn of(roll: &Roll) -> Tally {
        let (numbers, names): (Vec<_>, Vec<_>) =
            roll.present().map(|(number, it)| (number, it.entry.name.clone())).unzip();
        Tally {
            places: names.iter().cloned().zip(0..).collect(),
            records: vec![Record::default(); names.len()],
            meetings: vec![vec![Meeting::default(); names.len()]; names.len()],
            names,
            numbers,
            ..Tally::default()
        }
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// How many games count, with the final's.
    pub fn counted(&self) -> u64 {
        self.games + self.finals.len() as u64
    }

    /// How many of the table's games it has played.
    pub fn games_of(&self, name: &str) -> u64 {
        self.place_of(name).map_or(0, |at| self.records[at].games.iter().sum())
    }

    /// An entrant's half points.
    pub fn halves(&self, at: usize) -> u64 {
        halves(&self.records[at].games) + self.records[at].byes * self.halves_for_a_bye
    }

    pub fn has_whole_pairs(&self) -> bool {
        self.unpaired.is_empty()
    }

    /// Those who have not been withdrawn.
    pub fn active(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|&at| !self.records[at].is_withdrawn)
    }

    /// Who meets whom in a Swiss round, counted from 0.
    pub fn pairs(&self, draw: usize) -> impl Iterator<Item = [usize; 2]> {
        self.draws[draw].iter().enumerate().filter_map(|(a, b)| b.filter(|&b| a < b).map(|b| [a, b]))
    }

    pub fn meeting(&self, of: usize, against: usize) -> &Meeting {
        &self.meetings[of][against]
    }

    pub fn has_played(&self, players: BySide<usize>, round: u32) -> bool {
        let word = self.meeting(players.x, players.o).played_as_x.get(round as usize / 64);
        word.is_some_and(|word| word >> (round % 64) & 1 == 1)
    }

    pub fn add_draw(&mut self, draw: &Draw, settings: &Settings) -> Result<(), String> {
        let is_next = draw.round as usize == self.draws.len() + 1 && settings.swiss >= Some(draw.round);
        if !is_next || draw.names().collect::<HashSet<_>>().len() != draw.names().count() {
            return Err("this is not the next Swiss round of this league, or has an entrant twice".into());
        }
        let mut opponents = vec![None; self.names.len()];
        let pairs = draw.pairs.iter().map(|pair| pair.each_ref().map(|name| self.places.get(name).copied()));
        for pair in pairs.chain(draw.bye.iter().map(|name| [self.places.get(name).copied(), None])) {
            match pair {
                [Some(a), Some(b)] => (opponents[a], opponents[b]) = (Some(b), Some(a)),
                [Some(alone), None] | [None, Some(alone)] => self.records[alone].byes += 1,
                [None, None] => {}
            }
        }
        self.draws.push(opponents);
        self.halves_for_a_bye = 2 * u64::from(settings.games);
        Ok(())
    }

    /// Takes a game that no longer counts, from this line of the file. Its time-outs still count against an entrant who
    /// has stayed, so that to void one entrant's games never undoes another's withdrawal.
    pub fn add_past_game(&mut self, game: &Played, roll: &Roll, at: usize) {
        self.void_games += u64::from(roll.is_void(game, at));
        for side in
            Side::BOTH.into_iter().filter(|&side| game.stage == LeagueStage::Table && roll.stands(game.name(side), at))
        {
            let place = self.places[game.name(side)];
            self.records[place].count_time_outs(game, side);
        }
    }

    pub fn add_game(&mut self, game: &Played, settings: &Settings) -> Result<(), String> {
        let place = |name| self.place_of(name).ok_or_else(|| format!("no entrant is named {name:?}"));
        let players = BySide { x: place(&game.x)?, o: place(&game.o)? };
        if players.x == players.o || !(1..=settings.rounds()).contains(&game.round) {
            return Err(NOT_OURS.into());
        }
        let draw = self.draws.get(((game.round - 1) / (settings.games / 2)) as usize);
        let is_drawn =
            settings.swiss.is_none() || draw.is_some_and(|opponents| opponents[players.x] == Some(players.o));
        let is_wanted = match game.stage {
            LeagueStage::Table => is_drawn && !self.has_played(players, game.round),
            LeagueStage::Final => self.finals.iter().all(|other| other.x != game.x),
        };
        if !is_wanted {
            return Err(NOT_OURS.into());
        }
        if game.stage == LeagueStage::Final {
            self.finals.push(game.clone());
            return Ok(());
        }
        self.games += 1;
        for side in Side::BOTH {
            self.add_result(game, side, players);
        }
        if let Some(blame) = game.forfeit.as_ref().filter(|blame| blame.forfeit.reason != Reason::Withdrawn) {
            let [name, against] = [blame.side, !blame.side].map(|side| game.name(side).into());
            self.lapses.retain(|lapse| lapse.name != name);
            self.lapses.push_back(Lapse { name, against, reason: blame.forfeit.reason });
            self.lapses.drain(..self.lapses.len().saturating_sub(LAPSES_KEPT));
        }
        let played = &mut self.meetings[players.x][players.o].played_as_x;
        played.resize(played.len().max(game.round as usize / 64 + 1), 0);
        played[game.round as usize / 64] |= 1 << (game.round % 64);

        let halves = BySide::from_fn(|side| game.result.of(side));
        let Some(twin) = self.unpaired.remove(&(players.o, players.x, game.round)) else {
            self.unpaired.insert((players.x, players.o, game.round), halves);
            return Ok(());
        };
        for side in Side::BOTH {
            self.meetings[players[side]][players[!side]].pairs[halves[side] + twin[!side]] += 1;
        }
        self.decisive_ratio = self.ratio(settings).filter(|ratio| ratio.abs() >= ratio_bound());
        Ok(())
    }

    /// The sequential test's log-likelihood ratio, if there is a test.
    pub fn ratio(&self, settings: &Settings) -> Option<f64> {
        let so_far = || settings.sprt.map(|test| log_likelihood_ratio(&self.meetings[0][1].pairs, test.elo));
        self.decisive_ratio.or_else(so_far)
    }

    fn add_result(&mut self, game: &Played, side: Side, players: BySide<usize>) {
        let (record, halves) = (&mut self.records[players[side]], game.result.of(side));
        record.games[halves] += 1;
        record.seconds += game.seconds[side];
        self.meetings[players[side]][players[!side]].games[halves] += 1;
        record.forfeits += u64::from(game.forfeit.is_some() && halves == 0);
        record.count_time_outs(game, side);
    }

    /// Best first: by points, then by a tie-break, then by less time. The tie-break is the points among those who are
    /// level, or after Swiss rounds, the sum of the opponents' points.
    pub fn order(&self) -> Vec<usize> {
        let points: Vec<u64> = (0..self.names.len()).map(|at| self.halves(at)).collect();
        let tie_break = |at: usize| -> u64 {
            let level = (0..points.len()).filter(|&other| points[other] == points[at]);
            match self.draws.is_empty() {
                true => level.map(|other| halves(&self.meeting(at, other).games)).sum(),
                false => self.draws.iter().filter_map(|opponents| opponents[at]).map(|other| points[other]).sum(),
            }
        };
        let mut order: Vec<usize> = (0..points.len()).collect();
        order.sort_by_cached_key(|&at| {
            (std::cmp::Reverse((points[at], tie_break(at))), (self.records[at].seconds * 1e6) as u64)
        });
        order
    }

    /// Those who can still be champion, best first.
    pub fn contenders(&self) -> Vec<usize> {
        self.order().into_iter().filter(|&at| !self.records[at].is_withdrawn).collect()
    }
}
