//! The cube's big tables as files in the cache folder: built once, checked, and mapped on later runs.
//!
//! A file is the table, and then a trailer: [`MAGIC`], the recipe's fingerprint and the table's CRC-32. The table comes
//! first so that it begins on a page.

use std::env;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use etcetera::BaseStrategy;
use memmap2::Mmap;

use crate::cube::{Building, Bytes, Recipe, Stopped};
use crate::memory::prefer_huge_pages;

const MAGIC: &[u8] = b"qubik table 1\n";
const TRAILER_BYTES: usize = MAGIC.len() + 8;
const LOCK_POLL: Duration = Duration::from_millis(100);

/// Why a table's file cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("is missing")]
    Missing,
    #[error("cannot be read")]
    Unreadable,
    #[error("has the wrong length")]
    WrongLength,
    #[error("is from another version of qubik")]
    Outdated,
    #[error("is damaged")]
    Damaged,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TableError {
    #[error("the table was not finished")]
    Stopped,
    #[error("there is not enough memory to build a table of {} MB", .0 / 1_000_000)]
    NoMemory(usize),
}

/// What [`TableFile::obtain`] is doing.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// For another program that is building the same table.
    Waiting,
    Building {
        because: Flaw,
        done: f32,
    },
    /// The table serves this run all the same.
    NotSaved(String),
}

pub struct TableFile {
    pub recipe: Recipe,
    /// `None` if the user has no cache folder.
    path: Option<PathBuf>,
}

struct Mapped(Mmap);

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0[..self.0.len() - TRAILER_BYTES]
    }
}

impl TableFile {
    pub fn of(recipe: Recipe) -> TableFile {
        let chosen = env::var_os("QUBIK_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("qubik"));
        TableFile { recipe, path: chosen.or_else(usual).map(|folder| folder.join(recipe.name())) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Maps the file, having read all of it once to check it.
    pub fn open(&self) -> Result<Bytes, Flaw> {
        let path = self.path().filter(|path| path.is_file()).ok_or(Flaw::Missing)?;
        let file = File::open(path).or(Err(Flaw::Unreadable))?;
        #[allow(unsafe_code, reason = "mapping a file")]
        // SAFETY: qubik replaces a table's file whole, which leaves a mapping as it was. It rests on nobody else
        // writing to the file in place, as the manual asks.
        let map = unsafe { Mmap::map(&file) }.or(Err(Flaw::Unreadable))?;
        if map.len() != self.recipe.bytes() + TRAILER_BYTES {
            return Err(Flaw::WrongLength);
        }
        prefer_huge_pages(&map);
        // Reading through the map would turn a disk's error into a signal. Kernels before 5.14 call this advice invalid.
        #[cfg(target_os = "linux")]
        if map.advise(memmap2::Advice::PopulateRead).is_err_and(|error| error.kind() != io::ErrorKind::InvalidInput) {
            return Err(Flaw::Unreadable);
        }
        let (table, trailer) = map.split_at(self.recipe.bytes());
        let expected = self.trailer(table);
        match trailer.iter().zip(&expected).position(|(found, expected)| found != expected) {
            None => Ok(Box::new(Mapped(map))),
            Some(at) if at < TRAILER_BYTES - 4 => Err(Flaw::Outdated),
            Some(_) => Err(Flaw::Damaged),
        }
    }

    /// Opens it, or else builds and saves it. `stop` is told each step, and says whether to give up.
    pub fn obtain(&self, threads: usize, stop: &(dyn Fn(Step) -> bool + Sync)) -> Result<Bytes, TableError> {
        if let Ok(bytes) = self.open() {
            return Ok(bytes);
        }
        let lock = self.lock(stop).map_err(|Stopped| TableError::Stopped)?;
        // Whoever held the lock may have built it.
        let because = match self.open() {
            Ok(bytes) => return Ok(bytes),
            Err(flaw) => flaw,
        };
        let mut table = self.recipe.room().ok_or(TableError::NoMemory(self.recipe.bytes()))?;
        let building = Building { threads, stop: &|done| stop(Step::Building { because, done }) };
        self.recipe.build(&mut table, building).map_err(|Stopped| TableError::Stopped)?;
        if let Err(error) = lock.and_then(|(_held, path)| self.save(path, &table)) {
            let place = self.path().map_or("the cache folder".into(), |path| path.display().to_string());
            stop(Step::NotSaved(format!("cannot write {place}: {error}")));
        }
        Ok(Box::new(table))
    }

    /// The right to write the file, which the system takes back if this program dies.
    fn lock(&self, stop: &dyn Fn(Step) -> bool) -> Result<io::Result<(File, &Path)>, Stopped> {
        let open = || {
            let path = self.path().ok_or(io::Error::other("there is none: set QUBIK_CACHE_DIR"))?;
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            Ok((File::create(path.with_extension("lock"))?, path))
        };
        let lock: io::Result<(File, &Path)> = open();
        while let Ok(Err(TryLockError::WouldBlock)) = lock.as_ref().map(|(file, _)| file.try_lock()) {
            if stop(Step::Waiting) {
                return Err(Stopped);
            }
            thread::sleep(LOCK_POLL);
        }
        Ok(lock)
    }

    /// A draft that a killed program left is replaced by the next, so there is never more than one. It is unlinked and
    /// not truncated, in case a file system without locks has let another program rename it and map it.
    fn save(&self, path: &Path, table: &[u8]) -> io::Result<()> {
        let draft = path.with_extension("draft");
        let _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft)?;
        let written = file.write_all(table).and_then(|()| file.write_all(&self.trailer(table)));
        drop(file);
        // There is no wait for the disk: a file that a power cut has torn fails its check, and is built again.
        written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    fn trailer(&self, table: &[u8]) -> Vec<u8> {
        let mut fingerprint = crc32fast::Hasher::new();
        self.recipe.fingerprint(&mut fingerprint);
        [MAGIC, &fingerprint.finalize().to_le_bytes(), &crc32fast::hash(table).to_le_bytes()].concat()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    const TINY: Recipe = Recipe::two_phase(&[8, 8, 64, 64], &[8, 8, 8]);

    fn file_in(folder: &Path, recipe: Recipe) -> TableFile {
        TableFile { recipe, path: Some(folder.join("cache/tiny.table")) }
    }

    /// The steps that it took, having checked that it gave the right bytes.
    fn obtain(file: &TableFile) -> Vec<Step> {
        let steps = Mutex::new(Vec::new());
        let note = |step| {
            steps.lock().unwrap().push(step);
            false
        };
        assert!((*file.obtain(2, &note).unwrap()).as_ref() == file.recipe.built());
        steps.into_inner().unwrap()
    }

    fn cause(steps: &[Step]) -> Option<Flaw> {
        steps.iter().find_map(|step| if let Step::Building { because, .. } = step { Some(*because) } else { None })
    }

    #[test]
    fn a_flawed_file_is_noticed_and_built_again_and_a_sound_one_is_used() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path(), TINY);
        assert_eq!((cause(&obtain(&file)), obtain(&file)), (Some(Flaw::Missing), vec![]));
        let (path, sound) = (file.path().unwrap(), fs::read(file.path().unwrap()).unwrap());
        let flipped = |at: usize| [&sound[..at], &[sound[at] ^ 4], &sound[at + 1..]].concat();
        for (bytes, flaw) in [
            (Vec::new(), Flaw::WrongLength),
            (sound[..sound.len() - 1].to_vec(), Flaw::WrongLength),
            (flipped(0), Flaw::Damaged),
            (flipped(TINY.bytes() - 1), Flaw::Damaged),
            (flipped(TINY.bytes() + MAGIC.len() - 2), Flaw::Outdated),
        ] {
            fs::write(path, bytes).unwrap();
            assert_eq!(cause(&obtain(&file)), Some(flaw));
            assert!(fs::read(path).unwrap() == sound);
        }
        let same_length = Recipe::two_phase(&[8, 64, 8, 64], &[8, 8, 8]);
        assert_eq!(cause(&obtain(&file_in(folder.path(), same_length))), Some(Flaw::Outdated));
    }

    #[test]
    fn a_table_of_cosets_is_built_once() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path(), Recipe::Cosets(crate::cube::CosetPlan::SAMPLE));
        assert_eq!((cause(&obtain(&file)), obtain(&file)), (Some(Flaw::Missing), vec![]));
    }

    #[test]
    fn of_two_builders_one_waits_and_uses_the_others_table() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path(), TINY);
        let (held, path) = file.lock(&|_| true).unwrap().unwrap();
        assert_eq!(file.obtain(1, &|_| true).err(), Some(TableError::Stopped));
        let held = Mutex::new(Some(held));
        let finish_the_other = |step| {
            assert_eq!(step, Step::Waiting);
            file.save(path, &TINY.built()).unwrap();
            held.lock().unwrap().take();
            false
        };
        assert!((*file.obtain(1, &finish_the_other).unwrap()).as_ref() == TINY.built());
    }

    #[test]
    fn a_table_that_cannot_be_saved_still_serves_and_a_stopped_build_leaves_none() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path(), TINY);
        assert_eq!(file.obtain(1, &|_| true).err(), Some(TableError::Stopped));
        assert_eq!(file.open().err(), Some(Flaw::Missing));
        fs::create_dir_all(file.path().unwrap().join("in the way")).unwrap();
        assert!(matches!(obtain(&file).last(), Some(Step::NotSaved(_))));
        assert!(!file.path().unwrap().with_extension("draft").exists());
    }
}
