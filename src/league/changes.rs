//! How the entrants that are given differ from those in a league's file.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::journal::Entered;
use super::roll::Roll;
use crate::entrant::{Entry, Kind, is_script};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// A hand-in's files are not those that played.
    Handin,
    /// A file that its command names is not. It may be one that the entrant writes itself.
    Files,
    /// The entry itself is another.
    Entry,
    /// Its command ran in a sandbox, and now would not.
    Sandbox,
    /// It is no longer given.
    Gone,
}

impl Entered {
    pub fn of(entry: &Entry) -> Entered {
        let sandbox = entry.kit.sandbox.is_some() && entry.kit.handin.is_none();
        Entered { entry: entry.clone(), files: checksum(entry), sandbox }
    }
}

/// Each entrant of the file that is not given as it was.
pub fn changes<'a>(roll: &'a Roll, given: &[Entered]) -> Vec<(&'a Entry, Change)> {
    let is_handin = |entry: &Entry| entry.fingerprint.is_some();
    let change = |Entered { entry: old, files, sandbox }: &'a Entered| {
        let change = match given.iter().find(|new| new.entry.name == old.name) {
            None => Change::Gone,
            Some(new) if *sandbox && !new.sandbox && matches!(new.entry.kind, Kind::Function(_) | Kind::Ugi(_)) => {
                Change::Sandbox
            }
            Some(new) if new.entry != *old && is_handin(old) && is_handin(&new.entry) => Change::Handin,
            Some(new) if new.entry != *old => Change::Entry,
            // Release 0.1.0 kept no checksum, so nothing is known of its entrants' files.
            Some(new) if files.is_some() && new.files != *files => Change::Files,
            Some(_) => return None,
        };
        Some((old, change))
    };
    roll.present().filter_map(|(_, entered)| change(entered)).collect()
}

/// Of the files among a command's words, if there are any. It is for noticing an edit, and could be forged.
fn checksum(entry: &Entry) -> Option<String> {
    let (Kind::Function(words) | Kind::Ugi(words)) = &entry.kind else { return None };
    let folder = entry.folder.as_deref().unwrap_or(Path::new(""));
    let files = words.iter().map(|word| folder.join(word)).filter(|path| path.is_file());
    let sums: Vec<String> = files.filter_map(|path| crc(&path).ok()).map(|sum| format!("{sum:08x}")).collect();
    (!sums.is_empty()).then(|| sums.join(" "))
}

/// The script that a command runs. It does not travel, so another machine may hold a stale copy.
#[derive(Serialize, Deserialize)]
pub struct Script {
    entrant: String,
    path: PathBuf,
    sum: u32,
}

impl Script {
    /// Programs are left out, since each machine may well have a build of its own.
    pub fn of(entry: &Entry) -> Option<Script> {
        let (Kind::Function(words) | Kind::Ugi(words)) = &entry.kind else { return None };
        let folder = entry.folder.as_deref().unwrap_or(Path::new(""));
        let path = words.iter().filter(|word| is_script(word)).map(|word| folder.join(word)).find(|it| it.is_file())?;
        Some(Script { entrant: entry.name.clone(), sum: crc(&path).ok()?, path })
    }

    /// Of this machine's copy.
    pub fn fault(&self) -> Option<String> {
        let Script { entrant, path, sum } = self;
        match crc(path) {
            Ok(found) => (found != *sum).then(|| format!("{entrant}: its {} is not the organiser's", path.display())),
            Err(error) => Some(format!("{entrant}: cannot read {}: {error}", path.display())),
        }
    }
}

fn crc(path: &Path) -> io::Result<u32> {
    let (mut file, mut sum) = (BufReader::with_capacity(1 << 16, File::open(path)?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        sum.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(sum.finalize())
}
