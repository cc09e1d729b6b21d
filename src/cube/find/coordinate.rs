//! Numbers the ways in which some classes of pieces can lie. Only those that the turns can reach are counted, so a
//! table for few turns sees more pieces.

use std::collections::HashMap;
use std::sync::Arc;

use super::problem::{Ends, Problem};
use super::track::Slots;

const UNSEEN: u32 = u32::MAX;

/// Values from 0, and what the turns make of each.
struct Values {
    /// By value, and then by turn.
    turned: Vec<u32>,
    /// By value, the ends that it meets.
    ends: Vec<Ends>,
}

impl Values {
    /// Numbers every state that the turns reach from `starts`, breadth first, or gives `None` if there are more than
    /// `most`. `number` is given a state and the next free value, and returns the value that the state has or now
    /// takes.
    fn explore<S: Copy>(
        starts: impl Iterator<Item = S>,
        (turns, most): (usize, usize),
        turned: impl Fn(S, usize) -> S,
        ends: impl Fn(S) -> Ends,
        mut number: impl FnMut(S, u32) -> u32,
    ) -> Option<Values> {
        let mut visit = |state: S, states: &mut Vec<S>| {
            let value = number(state, states.len() as u32);
            if value as usize == states.len() {
                states.push(state);
            }
            value
        };
        let (mut states, mut values) = (Vec::new(), Values { turned: Vec::new(), ends: Vec::new() });
        for start in starts {
            visit(start, &mut states);
        }
        while let Some(&state) = states.get(values.ends.len()) {
            values.turned.extend((0..turns).map(|turn| visit(turned(state, turn), &mut states)));
            values.ends.push(ends(state));
            if states.len() > most {
                return None;
            }
        }
        values.turned.shrink_to_fit();
        values.ends.shrink_to_fit();
        Some(values)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.turned[..]) + size_of_val(&self.ends[..])
    }
}

/// The coordinate of one class.
pub struct Single {
    class: usize,
    numbers: HashMap<Slots, u32>,
    values: Values,
}

impl Single {
    pub fn new(problem: &Problem, class: usize, most: usize) -> Option<Single> {
        let mut numbers = HashMap::new();
        let values = Values::explore(
            problem.starts.iter().map(|start| start.slots[class]),
            (problem.turns.turns.len(), most),
            |slots, turn| problem.turned(class, slots, turn as u8),
            |slots| problem.classes[class].ends_met(slots),
            |slots, free| *numbers.entry(slots).or_insert(free),
        )?;
        Some(Single { class, numbers, values })
    }

    pub fn count(&self) -> usize {
        self.values.ends.len()
    }

    pub fn bytes(&self) -> usize {
        self.values.bytes() + 10 * self.numbers.capacity()
    }

    pub fn of(&self, slots: &[Slots]) -> Option<u32> {
        self.numbers.get(&slots[self.class]).copied()
    }
}

/// The coordinate of several classes.
pub struct Coordinate {
    turns: usize,
    values: Values,
    /// Each class in turn, with the value for each pair of the value so far and its own.
    steps: Vec<(Arc<Single>, Vec<u32>)>,
}

impl Coordinate {
    /// A coordinate that sees no class, and so has one value.
    pub fn empty(problem: &Problem) -> Coordinate {
        let turns = problem.turns.turns.len();
        Coordinate {
            turns,
            values: Values { turned: vec![0; turns], ends: vec![problem.all_ends()] },
            steps: Vec::new(),
        }
    }

    /// Takes in one more class, unless there would be more than `most` values.
    pub fn join(&mut self, single: &Arc<Single>, problem: &Problem, most: usize) -> bool {
        let (own, turns) = (&single.values, self.turns);
        // Pairs that cannot occur take room in the index too.
        let Some(pairs) = self.count().checked_mul(single.count()).filter(|&pairs| pairs / 32 <= most) else {
            return false;
        };
        let mut numbers = vec![UNSEEN; pairs];
        let joined = Values::explore(
            problem.starts.iter().filter_map(|start| self.of(&start.slots).zip(single.of(&start.slots))),
            (turns, most),
            |(old, new), turn| (self.row(old)[turn], own.turned[new as usize * turns + turn]),
            |(old, new)| self.ends(old as usize) & own.ends[new as usize],
            |(old, new), free| {
                let number = &mut numbers[old as usize * single.count() + new as usize];
                *number = free.min(*number);
                *number
            },
        );
        let Some(values) = joined else { return false };
        self.values = values;
        self.steps.push((Arc::clone(single), numbers));
        true
    }

    pub fn count(&self) -> usize {
        self.values.ends.len()
    }

    /// Not counting its [`Single`]s, which other coordinates share.
    pub fn bytes(&self) -> usize {
        self.values.bytes() + self.steps.iter().map(|(_, numbers)| size_of_val(&numbers[..])).sum::<usize>()
    }

    /// What each turn makes of a value.
    #[inline]
    pub fn row(&self, value: u32) -> &[u32] {
        &self.values.turned[value as usize * self.turns..][..self.turns]
    }

    pub fn ends(&self, value: usize) -> Ends {
        self.values.ends[value]
    }

    /// `None` if the turns do not lead there from the start that it was made for.
    pub fn of(&self, slots: &[Slots]) -> Option<u32> {
        self.steps.iter().try_fold(0, |old, (single, numbers)| {
            Some(numbers[old as usize * single.count() + single.of(slots)? as usize]).filter(|&value| value != UNSEEN)
        })
    }
}
