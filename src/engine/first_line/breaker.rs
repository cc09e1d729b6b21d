//! Solves the game in which the defender only blocks, on any cells and lines, and can say how each hold goes.
//!
//! `hold.rs` asks the same of a whole board, and gives up early. This search is for the patches of a paving, which are
//! harder, and for certificates, which need every answer. Both of its results name the cells that matter, so one answer
//! serves many attacks, and one refutation many defences.

use super::pairing::Pairing;
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::keys::{Key, Topic};
use crate::engine::search::transposition::{Entry, TranspositionTable};
use crate::engine::search::width::{Width, hot};

/// How many defences are tried against one attack. A hold that needs a later one is missed, which is no error.
const DEFENCES: usize = 4;
/// For ordering moves: what a line counts for, by the pieces it needs.
const URGENCY: [u32; 9] = [0, 96, 44, 23, 14, 8, 4, 2, 1];
/// What a defence gains in that order for each line that it blocks.
const BLOCK: u32 = 12;
const MOST_THREATS: u32 = 12;
const FIRST_ROUND: u64 = 10_000;

/// The attacker is to move, and wins by taking all that one of these lines has of these cells.
#[derive(Clone, Copy)]
pub struct Game<W: Width> {
    pub lines: W::Lines,
    pub cells: W::Cells,
}

impl<W: Width> Game<W> {
    #[inline(always)]
    pub fn key(&self) -> Key {
        Key::of(Topic::Holds, &[self.lines.words(), self.cells.words()])
    }
}

#[derive(Clone, Copy)]
enum Fate<S> {
    /// The zone: the hold stands even if the attacker is given every other cell.
    Held(S),
    /// Every cell of the lines that the attacker uses. A defence elsewhere changes nothing.
    Lost(S),
}

/// How a game is held: by pairs among some cells, and for the lines that they leave, by a core on other cells.
pub struct Plan<W: Width> {
    pub pairs: W::Cells,
    pub core: Option<Core<W>>,
}

pub struct Core<W: Width> {
    /// Its lines, and the zone that holds them.
    pub held: Game<W>,
    /// The game in which [`Breaker::answers`] finds them. `None` if the sum of Erdős and Selfridge is enough.
    pub searched: Option<Game<W>>,
}

/// What is left of a game without the lines that a pair plainly takes care of.
struct Reduced<W: Width> {
    game: Game<W>,
    /// The cells that are on only one line.
    private: W::Cells,
    pairs: W::Cells,
    /// The lines whose pair has a cell that the attacker was given.
    conceded: W::Lines,
    /// The lines that need two pieces.
    short: W::Lines,
    /// A line that needs one.
    lost: Option<usize>,
    /// The sum of 2^-needed over the lines, in 256ths.
    danger: u32,
}

pub struct Breaker<W: Width> {
    cells_on: Vec<W::Cells>,
    through: Vec<W::Lines>,
    table: TranspositionTable,
    pairing: Pairing,
    open: Vec<W::Cells>,
    /// For each position on the path, a weight for every cell.
    weights: Vec<u32>,
    last_node: u64,
}

impl<W: Width> Breaker<W> {
    /// `cells_on` has each line's cells, which are numbered below `cells`.
    pub fn new(cells_on: Vec<W::Cells>, cells: usize) -> Self {
        let mut through = vec![W::Lines::EMPTY; cells];
        for (line, cells) in cells_on.iter().enumerate() {
            cells.each(|cell| through[cell].insert(line));
        }
        let (table, pairing) = (TranspositionTable::new::<W::Cells>(), Pairing::new(cells));
        Breaker { cells_on, through, table, pairing, open: Vec::new(), weights: Vec::new(), last_node: 0 }
    }

    /// How the game is held, if that is found in about this many nodes. The table grows within `memory` bytes.
    pub fn plan(&mut self, game: Game<W>, nodes: u64, memory: usize, meter: &mut Meter) -> Option<Plan<W>> {
        let (first, last) = (meter.nodes(), meter.nodes().saturating_add(nodes));
        loop {
            // The table can grow only between rounds.
            self.table.make_room(memory);
            self.last_node = last.min(meter.nodes() + FIRST_ROUND.max(meter.nodes() - first));
            match self.explain(game, meter) {
                Err(Spent) if meter.nodes() < last && meter.check().is_ok() => {}
                plan => return plan.ok().flatten(),
            }
        }
    }

    /// For a core that was searched, enough replies to answer every attack, each with the hold that follows it.
    pub fn answers(&mut self, game: Game<W>, meter: &mut Meter) -> Result<Vec<(usize, Plan<W>)>, Spent> {
        self.last_node = u64::MAX;
        let (shared, mut found) = (game.cells - self.reduce(game).private, Vec::new());
        self.try_attacks(game, shared, meter, |reply, next, zone| found.push((reply, next, zone)))?;
        // Later answers may between them do all that an earlier one did.
        for at in (0..found.len()).rev() {
            let others = found.iter().enumerate().filter(|&(other, _)| other != at);
            if others.fold(shared, |open, (_, &(_, _, zone))| open & zone).is_empty() {
                found.remove(at);
            }
        }
        let explain = |(reply, next, _)| Ok((reply, self.explain(next, meter)?.expect("it was just held")));
        found.into_iter().map(explain).collect()
    }

    fn explain(&mut self, game: Game<W>, meter: &mut Meter) -> Result<Option<Plan<W>>, Spent> {
        self.weights.clear();
        let Fate::Held(zone) = self.attack(game, meter)? else { return Ok(None) };
        let reduced = self.reduce(game);
        let (game, pairs) = (reduced.game, reduced.pairs);
        if game.lines.is_empty() || self.pair_off(&reduced).is_some() {
            return Ok(Some(Plan { pairs: zone, core: None }));
        }
        let core =
            Core { held: Game { cells: zone - pairs, ..game }, searched: (reduced.danger >= 128).then_some(game) };
        Ok(Some(Plan { pairs, core: Some(core) }))
    }

    fn attack(&mut self, game: Game<W>, meter: &mut Meter) -> Result<Fate<W::Cells>, Spent> {
        hot!({
            meter.add(4);
            let reduced = self.reduce(game);
            let game = reduced.game;
            let fate = if let Some(line) = reduced.lost {
                Fate::Lost(self.cells_on[line])
            } else if let Some(used) = self.chain(game, reduced.short, reduced.short, MOST_THREATS, meter) {
                Fate::Lost(used)
            } else if let Some(pairs) = self.pair_off(&reduced) {
                Fate::Held(pairs)
            } else if reduced.danger < 128 {
                Fate::Held(game.cells)
            } else if let Some(entry) = self.table.get(game.key()) {
                if entry.value == 1 { Fate::Held(entry.cells) } else { Fate::Lost(entry.cells) }
            } else {
                let before = meter.nodes();
                let fate = self.try_attacks(game, game.cells - reduced.private, meter, |_, _, _| ())?;
                let (value, cells) = match fate {
                    Fate::Held(zone) => (1, zone),
                    Fate::Lost(used) => (0, used),
                };
                self.table.put(game.key(), Entry { value, cells, work: meter.work_since(before) });
                fate
            };
            Ok(match fate {
                Fate::Held(zone) => Fate::Held(zone | reduced.pairs),
                Fate::Lost(used) => Fate::Lost(self.with_conceded(used, reduced.conceded)),
            })
        })
    }

    #[inline(always)]
    fn reduce(&self, mut game: Game<W>) -> Reduced<W> {
        let (mut pairs, mut conceded) = (W::Cells::EMPTY, W::Lines::EMPTY);
        loop {
            let (once, twice) = self.crossings(game.lines);
            game.cells &= once;
            let (private, before) = (game.cells - twice, game.lines);
            let (mut short, mut danger, mut lost) = (W::Lines::EMPTY, 0, None);
            for line in before.iter() {
                let cells = self.cells_on[line] & game.cells;
                let pair = match (cells.count(), (cells & private).count()) {
                    (..2, _) => {
                        lost = Some(line);
                        break;
                    }
                    (_, 2..) => (cells & private).iter().take(2).collect(),
                    // The attacker may as well take the shared cell now: the forced reply blocks no other line.
                    (2, 1) => {
                        conceded.insert(line);
                        cells
                    }
                    (needed, _) => {
                        if needed == 2 {
                            short.insert(line);
                        }
                        danger += 256 >> needed;
                        continue;
                    }
                };
                game.lines -= W::Lines::only(line);
                game.cells -= pair;
                pairs |= pair;
            }
            if lost.is_some() || game.lines == before {
                return Reduced { game, private, pairs, conceded, short, lost, danger };
            }
        }
    }

    /// The cells on at least one of these lines, and those on at least two.
    #[inline(always)]
    fn crossings(&self, lines: W::Lines) -> (W::Cells, W::Cells) {
        let cross = |(once, twice), line: usize| (once | self.cells_on[line], twice | (once & self.cells_on[line]));
        lines.iter().fold((W::Cells::EMPTY, W::Cells::EMPTY), cross)
    }

    /// Adds the lines on which the attacker gained the cells that it uses.
    #[inline(always)]
    fn with_conceded(&self, mut used: W::Cells, mut conceded: W::Lines) -> W::Cells {
        while let Some(line) = conceded.iter().find(|&line| self.cells_on[line].meets(used)) {
            used |= self.cells_on[line];
            conceded -= W::Lines::only(line);
        }
        used
    }

    #[inline(always)]
    fn pair_off(&mut self, &Reduced { game, private, .. }: &Reduced<W>) -> Option<W::Cells> {
        if 2 * game.lines.count() > game.cells.count() {
            return None;
        }
        self.open.clear();
        self.open.extend(game.lines.iter().map(|line| self.cells_on[line] & game.cells));
        self.pairing.find(&self.open, private)
    }

    /// The cells of the lines of a win by threats, whose first threat is on a `fresh` line and each later one on a line
    /// that the last made short.
    fn chain(
        &self,
        game: Game<W>,
        short: W::Lines,
        fresh: W::Lines,
        depth: u32,
        meter: &mut Meter,
    ) -> Option<W::Cells> {
        hot!({
            if let Some(fork) = (self.crossings(short).1 & game.cells).first() {
                return Some(self.crossings((self.through[fork] & short).iter().take(2).collect()).0);
            }
            for line in fresh.iter().filter(|_| depth > 0) {
                let both = self.cells_on[line] & game.cells;
                for (threat, block) in both.iter().zip(both.iter().skip(1).chain(both.first())) {
                    let next = Game { lines: game.lines - self.through[block], cells: game.cells - both };
                    let is_short = |&line: &usize| (self.cells_on[line] & next.cells).count() == 2;
                    let made: W::Lines = (self.through[threat] & next.lines).iter().filter(is_short).collect();
                    if !made.is_empty()
                        && meter.tick().is_ok()
                        && let Some(used) = self.chain(next, (short & next.lines) | made, made, depth - 1, meter)
                    {
                        return Some(used | self.cells_on[line]);
                    }
                }
            }
            None
        })
    }

    /// `shared` is the cells on several lines. Every line has one, which is at least as good as its private cell.
    /// Each answer is told with the game after it and the cells that it takes.
    #[inline(always)]
    fn try_attacks(
        &mut self,
        game: Game<W>,
        mut shared: W::Cells,
        meter: &mut Meter,
        mut tell: impl FnMut(usize, Game<W>, W::Cells),
    ) -> Result<Fate<W::Cells>, Spent> {
        meter.check()?;
        if meter.nodes() > self.last_node {
            return Err(Spent);
        }
        let (start, mut zone) = (self.weights.len(), W::Cells::EMPTY);
        self.weights.resize(start + self.through.len(), 0);
        for line in game.lines.iter() {
            let cells = self.cells_on[line] & game.cells;
            cells.each(|cell| self.weights[start + cell] += URGENCY[cells.count() as usize]);
        }
        while let Some(attack) = shared.iter().max_by_key(|&cell| self.weights[start + cell]) {
            let cells = game.cells - W::Cells::only(attack);
            let (mut untried, mut used, mut tried) = (cells, W::Cells::EMPTY, 0);
            for line in (self.through[attack] & game.lines).iter().map(|line| self.cells_on[line]) {
                if (line & cells).count() == 1 {
                    (untried, used) = (untried & line, used | line);
                }
            }
            let taken = loop {
                let Some(reply) = self.best_defence(game, attack, untried, start).filter(|_| tried < DEFENCES) else {
                    self.weights.truncate(start);
                    return Ok(Fate::Lost(if untried.is_empty() { used } else { self.crossings(game.lines).0 }));
                };
                let next = Game { lines: game.lines - self.through[reply], cells: cells - W::Cells::only(reply) };
                match self.attack(next, meter)? {
                    Fate::Held(zone) => {
                        tell(reply, next, zone | W::Cells::only(reply));
                        break zone | W::Cells::only(reply);
                    }
                    Fate::Lost(cells) => {
                        (untried, used, tried) = ((untried & cells) - W::Cells::only(reply), used | cells, tried + 1);
                    }
                }
            };
            shared &= taken;
            zone |= taken;
        }
        self.weights.truncate(start);
        // With fewer than two cells in the zone, a line could be completed at once.
        for cells in game.lines.iter().map(|line| self.cells_on[line] & game.cells) {
            if (cells & zone).count() < 2 {
                zone |= cells;
            }
        }
        Ok(Fate::Held(zone))
    }

    /// The heaviest cell after an attack. The weights from `start` on are those before it.
    #[inline(always)]
    fn best_defence(&self, game: Game<W>, attack: usize, among: W::Cells, start: usize) -> Option<usize> {
        among.iter().max_by_key(|&cell| {
            let lines = self.through[cell] & game.lines;
            let needed = (lines & self.through[attack]).first().map(|line| (self.cells_on[line] & game.cells).count());
            let nearer = needed.map_or(0, |needed| URGENCY[needed as usize - 1] - URGENCY[needed as usize]);
            self.weights[start + cell] + nearer + BLOCK * lines.count()
        })
    }
}
