//! The search for a shortest solution, or above 3x3x3 for a shorter one. It may take hours, so it runs on spare
//! cores and reports as it goes.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;

use super::work::{TABLES, tables_for};
use crate::cube::{Cube, Proving, Reached, Recipe, solve_shorter, solve_shortest, wanted_table};
use crate::service::{Found, Job, Lane, Reply, Shell};
use crate::threads::lock;

const GUESTS_TIME: Duration = Duration::from_secs(60);

/// How far the search has come.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shortest {
    /// The best solution so far, and its length.
    turns: String,
    length: usize,
    /// No solution is shorter than this. It equals `length` once that is proved.
    at_least: usize,
    /// The part that is over, from 0 to 1, of this depth or of the table that is being built.
    done: f32,
    /// The size of that table.
    building_megabytes: Option<usize>,
    /// Why the search is slower than it could be, as a clause.
    hindrance: Option<String>,
    /// After this long it gives the best so far.
    most_seconds: Option<u32>,
}

/// How the shell is getting on with the big table.
pub enum TableNews {
    /// The part that is over, from 0 to 1.
    Building(f32),
    /// Why it cannot be had or kept, as a clause.
    Hindrance(String),
}

/// Only the owner may build the table, use several cores, and search for as long as it takes.
pub fn job(
    cube: Cube,
    is_owners: bool,
    without_table: bool,
    shell: Arc<dyn Shell>,
    tell: impl Fn(Reply, bool) + Send + Sync + 'static,
) -> Job {
    Job::of_one_step(Lane::Shortest, if is_owners { Duration::MAX } else { GUESTS_TIME }, move |effort| {
        let most_seconds = (!is_owners).then_some(GUESTS_TIME.as_secs() as u32);
        let shown = Mutex::new(Shortest { most_seconds, ..Shortest::default() });
        let change = |change: &dyn Fn(&mut Shortest)| {
            let so_far = &mut *lock(&shown);
            change(so_far);
            // A new depth is always shown, since it may be long before the next word of it.
            tell(Reply::Shortest(so_far.clone()), so_far.done == 0.0);
        };
        let report = |Reached { length, done, best }: Reached| {
            change(&|it| (it.turns, it.length, it.at_least, it.done) = (best.to_string(), best.0.len(), length, done));
        };
        let fetch = |recipe: Recipe| {
            let megabytes = Some(recipe.bytes() / 1_000_000);
            let watch = |news| {
                match news {
                    TableNews::Building(done) => change(&|it| (it.building_megabytes, it.done) = (megabytes, done)),
                    TableNews::Hindrance(why) => change(&|it| it.hindrance = Some(why.clone())),
                }
                effort.is_spent()
            };
            shell.table(recipe, is_owners && !without_table, &watch).into_iter().for_each(|it| TABLES.add(recipe, it));
            change(&|it| (it.building_megabytes, it.done) = (None, 0.0));
        };
        let (threads, stop) = (if is_owners { shell.threads() } else { 1 }, &|_| effort.is_spent());
        let solution = if cube.size().get() > 3 {
            wanted_table(&cube, &TABLES).filter(|_| is_owners).into_iter().for_each(fetch);
            solve_shorter(&cube, tables_for(&cube, is_owners), stop, &|best| {
                report(Reached { length: 1, done: 0.0, best })
            })?
        } else {
            let fetch_table = &|| fetch(Recipe::OPTIMAL);
            solve_shortest(&cube, &TABLES, Proving { threads, stop, report: &report, fetch_table })?
        };
        let (turns, length) = (solution.turns.to_string(), solution.turns.0.len());
        Ok(Found::Reply(Reply::Shortest(Shortest {
            turns,
            length,
            at_least: solution.at_least,
            ..Shortest::default()
        })))
    })
}
