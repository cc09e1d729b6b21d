//! Solves a siege on any cells and lines, and can say how each hold goes.
//!
//! It is for the patches of a paving, and for certificates, which need every answer. Both of its results name the cells
//! that matter, so one answer serves many attacks, and one refutation many defences.

use super::siege::{Incidence, Reduced, Reducer, Siege};
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::keys::Topic;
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

#[derive(Clone, Copy)]
enum Fate<S> {
    /// With the hold's [zone](Siege::zone).
    Held(S),
    /// Every cell of the lines that the attacker uses. A defence elsewhere changes nothing.
    Lost(S),
}

/// How a siege is held: by pairs among some cells, and for the lines that they leave, by a core on other cells.
pub struct Plan<W: Width> {
    pub pairs: W::Cells,
    pub core: Option<Core<W>>,
}

pub struct Core<W: Width> {
    /// Its lines, and the zone that holds them.
    pub held: Siege<W>,
    /// The siege in which [`Breaker::answers`] finds them. `None` if the sum of Erdős and Selfridge is enough.
    pub searched: Option<Siege<W>>,
}

/// Each line's cells.
struct Lines<W: Width>(Vec<W::Cells>);

impl<W: Width> Incidence<W> for Lines<W> {
    #[inline(always)]
    fn line(&self, line: usize) -> W::Cells {
        self.0[line]
    }

    #[inline(always)]
    fn crossings(&self, lines: W::Lines) -> (W::Cells, W::Cells) {
        let cross = |(once, twice), line: usize| (once | self.0[line], twice | (once & self.0[line]));
        lines.iter().fold((W::Cells::EMPTY, W::Cells::EMPTY), cross)
    }
}

pub struct Breaker<W: Width> {
    board: Lines<W>,
    through: Vec<W::Lines>,
    table: TranspositionTable,
    reducer: Reducer<W>,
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
        let (table, reducer) = (TranspositionTable::new::<W::Cells>(), Reducer::new(cells));
        Breaker { board: Lines(cells_on), through, table, reducer, weights: Vec::new(), last_node: 0 }
    }

    /// How the siege is held, if that is found in about this many nodes. The table grows within `memory` bytes.
    pub fn plan(&mut self, siege: Siege<W>, nodes: u64, memory: usize, meter: &mut Meter) -> Option<Plan<W>> {
        let (first, last) = (meter.nodes(), meter.nodes().saturating_add(nodes));
        loop {
            // The table can grow only between rounds.
            self.table.make_room(memory);
            self.last_node = last.min(meter.nodes() + FIRST_ROUND.max(meter.nodes() - first));
            match self.explain(siege, meter) {
                Err(Spent) if meter.nodes() < last && meter.check().is_ok() => {}
                plan => return plan.ok().flatten(),
            }
        }
    }

    /// For a core that was searched, enough replies to answer every attack, each with the hold that follows it.
    pub fn answers(&mut self, siege: Siege<W>, meter: &mut Meter) -> Result<Vec<(usize, Plan<W>)>, Spent> {
        self.last_node = u64::MAX;
        let (shared, mut found) = (siege.cells - self.reduce_held(siege).1.private, Vec::new());
        self.try_attacks(siege, shared, meter, |reply, next, zone| found.push((reply, next, zone)))?;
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

    fn explain(&mut self, siege: Siege<W>, meter: &mut Meter) -> Result<Option<Plan<W>>, Spent> {
        self.weights.clear();
        let Fate::Held(zone) = self.attack(siege, meter)? else { return Ok(None) };
        let (siege, Reduced { private, pairs }) = self.reduce_held(siege);
        if self.reducer.pair_off(&siege, private).is_some() {
            return Ok(Some(Plan { pairs: zone, core: None }));
        }
        let core = Core {
            held: Siege { cells: zone - pairs, ..siege },
            searched: (!self.reducer.is_light()).then_some(siege),
        };
        Ok(Some(Plan { pairs, core: Some(core) }))
    }

    /// What is left of a siege that is known to be held.
    fn reduce_held(&mut self, mut siege: Siege<W>) -> (Siege<W>, Reduced<W::Cells>) {
        let reduced = self.reducer.reduce(&self.board, &mut siege, drop).expect("no line can be completed at once");
        (siege, reduced)
    }

    fn attack(&mut self, mut siege: Siege<W>, meter: &mut Meter) -> Result<Fate<W::Cells>, Spent> {
        hot!({
            meter.add(4);
            let mut conceded = W::Lines::EMPTY;
            let reduced = self.reducer.reduce(&self.board, &mut siege, |line| conceded.insert(line));
            let Reduced { private, pairs } = match reduced {
                Ok(reduced) => reduced,
                Err(line) => return Ok(Fate::Lost(self.with_conceded(self.board.line(line), conceded))),
            };
            let short = self.reducer.short_lines(&siege);
            let fate = if let Some(used) = self.chain(siege, short, short, MOST_THREATS, meter) {
                Fate::Lost(used)
            } else if let Some(pairs) = self.reducer.pair_off(&siege, private) {
                Fate::Held(pairs)
            } else if self.reducer.is_light() {
                Fate::Held(siege.cells)
            } else if let Some(entry) = self.table.get(siege.key(Topic::Holds)) {
                if entry.value == 1 { Fate::Held(entry.cells) } else { Fate::Lost(entry.cells) }
            } else {
                let before = meter.nodes();
                let fate = self.try_attacks(siege, siege.cells - private, meter, |_, _, _| ())?;
                let (value, cells) = match fate {
                    Fate::Held(zone) => (1, zone),
                    Fate::Lost(used) => (0, used),
                };
                self.table.put(siege.key(Topic::Holds), Entry { value, cells, work: meter.work_since(before) });
                fate
            };
            Ok(match fate {
                Fate::Held(zone) => Fate::Held(zone | pairs),
                Fate::Lost(used) => Fate::Lost(self.with_conceded(used, conceded)),
            })
        })
    }

    /// Adds the lines on which the attacker gained the cells that it uses.
    #[inline(always)]
    fn with_conceded(&self, mut used: W::Cells, mut conceded: W::Lines) -> W::Cells {
        while let Some(line) = conceded.iter().find(|&line| self.board.line(line).meets(used)) {
            used |= self.board.line(line);
            conceded -= W::Lines::only(line);
        }
        used
    }

    /// The cells of the lines of a win by threats, whose first threat is on a `fresh` line and each later one on a line
    /// that the last made short.
    fn chain(
        &self,
        siege: Siege<W>,
        short: W::Lines,
        fresh: W::Lines,
        depth: u32,
        meter: &mut Meter,
    ) -> Option<W::Cells> {
        hot!({
            if let Some(fork) = (self.board.crossings(short).1 & siege.cells).first() {
                return Some(self.board.crossings((self.through[fork] & short).iter().take(2).collect()).0);
            }
            for line in fresh.iter().filter(|_| depth > 0) {
                let both = self.board.line(line) & siege.cells;
                for (threat, block) in both.iter().zip(both.iter().skip(1).chain(both.first())) {
                    let next = Siege { lines: siege.lines - self.through[block], cells: siege.cells - both };
                    let is_short = |&line: &usize| (self.board.line(line) & next.cells).count() == 2;
                    let made: W::Lines = (self.through[threat] & next.lines).iter().filter(is_short).collect();
                    if !made.is_empty()
                        && meter.tick().is_ok()
                        && let Some(used) = self.chain(next, (short & next.lines) | made, made, depth - 1, meter)
                    {
                        return Some(used | self.board.line(line));
                    }
                }
            }
            None
        })
    }

    /// `shared` is the cells on several lines. Every line has one, which is at least as good as its private cell.
    /// Each answer is told with the siege after it and the cells that it takes.
    #[inline(always)]
    fn try_attacks(
        &mut self,
        siege: Siege<W>,
        mut shared: W::Cells,
        meter: &mut Meter,
        mut tell: impl FnMut(usize, Siege<W>, W::Cells),
    ) -> Result<Fate<W::Cells>, Spent> {
        meter.check()?;
        if meter.nodes() > self.last_node {
            return Err(Spent);
        }
        let (start, mut zone) = (self.weights.len(), W::Cells::EMPTY);
        self.weights.resize(start + self.through.len(), 0);
        for line in siege.lines.iter() {
            let cells = self.board.line(line) & siege.cells;
            cells.each(|cell| self.weights[start + cell] += URGENCY[cells.count() as usize]);
        }
        while let Some(attack) = shared.iter().max_by_key(|&cell| self.weights[start + cell]) {
            let cells = siege.cells - W::Cells::only(attack);
            let (mut untried, mut used, mut tried) = (cells, W::Cells::EMPTY, 0);
            for line in (self.through[attack] & siege.lines).iter().map(|line| self.board.line(line)) {
                if (line & cells).count() == 1 {
                    (untried, used) = (untried & line, used | line);
                }
            }
            let taken = loop {
                let Some(reply) = self.best_defence(siege, attack, untried, start).filter(|_| tried < DEFENCES) else {
                    self.weights.truncate(start);
                    return Ok(Fate::Lost(if untried.is_empty() { used } else { self.board.crossings(siege.lines).0 }));
                };
                let next = Siege { cells, ..siege }.blocked(reply, self.through[reply]);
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
        Ok(Fate::Held(siege.zone(&self.board, zone)))
    }

    /// The heaviest cell after an attack. The weights from `start` on are those before it.
    #[inline(always)]
    fn best_defence(&self, siege: Siege<W>, attack: usize, among: W::Cells, start: usize) -> Option<usize> {
        among.iter().max_by_key(|&cell| {
            let lines = self.through[cell] & siege.lines;
            let needed =
                (lines & self.through[attack]).first().map(|line| (self.board.line(line) & siege.cells).count());
            let nearer = needed.map_or(0, |needed| URGENCY[needed as usize - 1] - URGENCY[needed as usize]);
            self.weights[start + cell] + nearer + BLOCK * lines.count()
        })
    }
}
