//! What a search can teach the network: how its positions ended, and at what cost.

use std::collections::BTreeMap;

use super::proof_numbers::ProofNumbers;
use super::role::Role;
use crate::engine::search::keys::Key;

/// Every position that took this many nodes is a lesson. Cheaper ones are by far the most, and only some are taken.
const NODES_ALWAYS_TAKEN: f32 = 20_000.0;

#[derive(Clone, Copy)]
pub struct Lesson {
    /// The attacker's pieces, and the defender's.
    pub pieces: [u64; 2],
    /// The mover's role.
    pub role: Role,
    pub numbers: ProofNumbers,
    pub work: u32,
}

/// The last word on each position.
#[derive(Default)]
pub struct Lessons(BTreeMap<Key, Lesson>);

impl Lessons {
    /// The key draws the lot, so a position that was taken once is taken again whenever more is known of it.
    pub fn offer(&mut self, key: Key, lesson: Lesson) {
        let lot = (key.check % 1024) as f32 / 1024.0;
        if lot * lot * NODES_ALWAYS_TAKEN < lesson.work as f32 {
            self.0.insert(key, lesson);
        }
    }

    pub fn into_list(self) -> Vec<Lesson> {
        self.0.into_values().collect()
    }
}
