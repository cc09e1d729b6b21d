//! Runs a search in rounds, on one thread or several.
//!
//! Every search keeps what it learns in the table, so it can be stopped and begun again at little cost. Between
//! rounds the table grows, and the caller can turn to another question.

use std::thread;

use super::bits::Set;
use super::budget::{Account, Meter};
use super::stack::spawn;
use super::transposition::TranspositionTable;
use crate::threads::join;

/// Each round sets its search up afresh and goes down from the root again, which a shorter one would not repay.
const LEAST_ROUND: u64 = 4000;
/// Starting a thread takes as long as a few thousand nodes.
const LEAST_ROUND_TO_SHARE: u64 = 10_000;

pub struct Team<'a> {
    pub table: &'a mut TranspositionTable,
    pub account: &'a Account<'a>,
    pub threads: usize,
    /// The most bytes for the table.
    pub memory: usize,
}

impl Team<'_> {
    /// Changes the limit on the table, whose entries hold sets of type `S`. If it no longer fits, it begins again.
    pub fn set_memory<S: Set>(&mut self, bytes: usize) {
        self.memory = bytes;
        if self.table.bytes() > bytes {
            *self.table = TranspositionTable::new::<S>();
        }
    }

    /// Does some work whose rounds begin short and on one thread, however much was done before.
    pub fn afresh(&mut self, work: impl FnOnce(&mut Team)) {
        self.account
            .lend(|account| work(&mut Team { table: self.table, account, threads: self.threads, memory: self.memory }));
    }

    /// Has each thread search for one round. The first to end recalls the others. The result is a final one, if any
    /// thread has one.
    pub fn round<R: Send>(
        &mut self,
        search: impl Fn(&TranspositionTable, &mut Meter) -> R + Sync,
        is_final: impl Fn(&R) -> bool + Sync,
    ) -> R {
        self.table.make_room(self.memory);
        // Rounds lengthen slowly enough that the table is never much too small.
        let nodes = (self.account.nodes() / 8).max(LEAST_ROUND);
        let threads = (self.account.share_of(self.threads) as u64).min(nodes / LEAST_ROUND_TO_SHARE + 1);
        self.table.set_shared(threads > 1);
        let (nodes, table, account) = (nodes / threads, &*self.table, self.account);
        if threads == 1 {
            return search(table, &mut account.meter(nodes));
        }
        let work = || {
            let result = search(table, &mut account.meter(nodes));
            account.set_recalled(true);
            result
        };
        let result = thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map_while(|_| spawn(scope, work)).collect();
            let own = work();
            helpers.into_iter().map(join).fold(own, |kept, other| if is_final(&kept) { kept } else { other })
        });
        account.set_recalled(false);
        result
    }
}
