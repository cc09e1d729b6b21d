//! How much search time each guest has left. It is used up by searching, and comes back with time.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::play::Visitor;

pub const MOST_MINUTES: u64 = 10;
/// Each second of search comes back after this many seconds.
const EARNED_IN: u32 = 3;
const MOST_OWED: Duration = Duration::from_secs(60 * MOST_MINUTES * EARNED_IN as u64);

/// For each guest, when all of the allowance will be back. Those who have it all are not listed.
#[derive(Default)]
pub struct Allowances(HashMap<Visitor, Instant>);

impl Allowances {
    pub fn charge(&mut self, visitor: Visitor, used: Duration, now: Instant) {
        if visitor != Visitor::Owner {
            let whole_at = self.0.entry(visitor).or_insert(now);
            *whole_at = now.max(*whole_at) + used * EARNED_IN;
        }
    }

    /// How long until a visitor may begin another search, if that is not now.
    pub fn wait(&mut self, visitor: Visitor, now: Instant) -> Option<Duration> {
        self.0.retain(|_, whole_at| *whole_at > now);
        self.0.get(&visitor)?.duration_since(now).checked_sub(MOST_OWED)
    }
}
