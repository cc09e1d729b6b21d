//! Makes the opening table in a file that holds what is solved so far, so that the work can be stopped and taken up again.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::HumanCount;

use crate::cli::{bar, files, progress, say};
use crate::engine::OpeningsDraft;

/// For each thread.
const TABLE_BYTES: usize = 1 << 30;
/// Far more than a table, so that some other file is refused without being read whole.
const MOST_FILE_BYTES: u64 = 1 << 20;
const BETWEEN_SAVES: Duration = Duration::from_secs(5);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

pub fn make(path: &Path, threads: usize, time: Option<Duration>) -> anyhow::Result<()> {
    files::check_writable(path)?;
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_FILE_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        read => drop(read.with_context(|| files::cannot_read(path))?),
    }
    let draft = OpeningsDraft::read(&bytes).with_context(|| format!("cannot go on with {}", path.display()))?;
    let save = || files::write(path, |file| file.write_all(&draft.bytes()));
    save()?;

    let (started, has_failed) = (Instant::now(), AtomicBool::new(false));
    let stop =
        || progress::was_interrupted() || has_failed.load(Relaxed) || time.is_some_and(|it| started.elapsed() >= it);
    let bar = bar::new(Some(draft.progress()[1] as u64), "{wide_bar} {human_pos} of {human_len} solved. Ctrl-C stops.");
    let saved = progress::interruptible(|| {
        thread::scope(|scope| {
            let (work, mut last_save) = (scope.spawn(|| draft.fill(threads, TABLE_BYTES, &stop)), started);
            while !work.is_finished() {
                bar.set_position(draft.progress()[0] as u64);
                if last_save.elapsed() >= BETWEEN_SAVES {
                    save().inspect_err(|_| has_failed.store(true, Relaxed))?;
                    last_save = Instant::now();
                }
                thread::sleep(BETWEEN_LOOKS);
            }
            save()
        })
    });
    bar.finish_and_clear();
    saved?;
    let [solved, all] = draft.progress().map(|count| HumanCount(count as u64));
    ensure!(solved.0 == all.0, "stopped with {solved} of {all} openings solved. The same command goes on from there");
    say!("All {all} openings are solved.");
    Ok(())
}
