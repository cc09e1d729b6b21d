//! The cube's searches.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::guide::{Course, Method, practise};
use super::{Prepared, Query, Seen, shortest};
use crate::cube::{Cube, Size, Tables, Topic, scramble, wanted_table};
use crate::play::Practice;
use crate::service::{Found, Job, Lane, Reply, Shell};

/// After this long, the solver gives the shortest answer that it has.
const SOLVING_TIME: Duration = Duration::from_secs(5);
/// A slow phone takes most of this to build the small tables.
const LARGE_CUBES_TIME: Duration = Duration::from_secs(15);
pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::default);

/// Above 3x3x3, large tables also make a search wider than a guest may have.
pub fn tables_for(cube: &Cube, is_owners: bool) -> &'static Tables {
    static GUESTS: LazyLock<Tables> = LazyLock::new(Tables::default);
    if is_owners || cube.size().get() <= 3 { &TABLES } else { &GUESTS }
}

#[derive(Serialize, Deserialize)]
pub enum CubeWork {
    Scramble { seen: Seen, size: Size, seed: u64 },
    Exercise { seen: Seen, size: Size, topic: Topic, seed: u64 },
    Guide { seen: Seen, practice: Box<Practice>, method: Method, is_owners: bool },
    Shortest { cube: Cube, is_owners: bool, without_table: bool },
    Find { query: Query, is_owners: bool },
}

/// A new cube that is ready to replace the one that was seen.
pub fn begun(seen: Seen, practice: Practice) -> Found {
    Found::Cube(seen, Box::new(Prepared::Cube(practice)))
}

impl CubeWork {
    pub fn lane(&self) -> Lane {
        match self {
            CubeWork::Scramble { .. } | CubeWork::Exercise { .. } | CubeWork::Guide { .. } => Lane::Cube,
            CubeWork::Shortest { .. } | CubeWork::Find { .. } => Lane::Shortest,
        }
    }

    pub fn into_job(self, shell: Arc<dyn Shell>, tell: impl Fn(Reply, bool) + Send + Sync + 'static) -> Job {
        let lane = self.lane();
        match self {
            // Simplifying writes every half turn without a prime.
            CubeWork::Scramble { seen, size, seed } => Job::of_one_step(lane, SOLVING_TIME, move |_| {
                Ok(begun(seen, Practice::scrambled(size, scramble(size, seed, &TABLES).simplified())))
            }),
            CubeWork::Exercise { seen, size, topic, seed } => {
                Job::of_one_step(lane, SOLVING_TIME, move |_| Ok(begun(seen, practise(size, topic, seed, &TABLES)?)))
            }
            CubeWork::Guide { seen, practice, method, is_owners } => {
                let time = if practice.size().get() > 3 { LARGE_CUBES_TIME } else { SOLVING_TIME };
                Job::of_one_step(lane, time, move |effort| {
                    // Nobody should wait for a table to be built here, but one that is in the cache is worth opening.
                    if is_owners
                        && matches!(method, Method::Solve)
                        && let Some(recipe) = wanted_table(practice.cube(), &TABLES)
                        && let Some(bytes) = shell.table(recipe, false, &|_| false)
                    {
                        TABLES.add(recipe, bytes);
                    }
                    let course =
                        Course::plan(&practice, method, tables_for(practice.cube(), is_owners), &|| effort.is_spent())?;
                    Ok(Found::Cube(seen, Box::new(Prepared::Guide(course))))
                })
            }
            CubeWork::Find { query, is_owners } => query.into_job(is_owners, tell),
            CubeWork::Shortest { cube, is_owners, without_table } => {
                shortest::job(cube, is_owners, without_table, shell, tell)
            }
        }
    }
}
