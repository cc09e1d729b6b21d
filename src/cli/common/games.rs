//! The games that `import` and `review` are given: records, links, or a league's file.

use crate::league;
use crate::play::Record;

/// Visits them in order, with only one in memory at a time.
pub fn each(text: &str, visit: impl FnMut(Record) -> anyhow::Result<()>) -> anyhow::Result<()> {
    match Record::is_of_a_league(text) {
        true => league::read_records(text, visit),
        false => Record::read_each(text, visit),
    }
}
