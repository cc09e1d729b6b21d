//! Notices that the files which a command names have been edited. It does not guard against forgery.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::entrant::{Entry, Kind, is_script};

/// What an entrant's files were when the run began.
pub struct Checksums {
    /// The sum of each file that its command names, if it names any. The file of games keeps this, to compare with a
    /// later run's.
    pub all: Option<String>,
    /// A program is not taken for one, since each machine may well have a build of its own.
    pub script: Option<Script>,
}

impl Checksums {
    pub fn of(entry: &Entry) -> Checksums {
        let (mut sums, mut script) = (Vec::new(), None);
        for (word, path) in named_files(entry) {
            let Ok(sum) = crc(&path) else { continue };
            sums.push(format!("{sum:08x}"));
            if script.is_none() && is_script(word) {
                script = Some(Script { entrant: entry.name.clone(), path, sum });
            }
        }
        Checksums { all: (!sums.is_empty()).then(|| sums.join(" ")), script }
    }
}

/// The script that a command runs. It is not sent to a cluster, so each worker checks that its copy is the organiser's.
#[derive(Serialize, Deserialize)]
pub struct Script {
    entrant: String,
    path: PathBuf,
    sum: u32,
}

impl Script {
    /// What is wrong with this machine's copy, if anything.
    pub fn fault(&self) -> Option<String> {
        let Script { entrant, path, sum } = self;
        match crc(path) {
            Ok(found) => (found != *sum).then(|| format!("{entrant}: its {} is not the organiser's", path.display())),
            Err(error) => Some(format!("{entrant}: cannot read {}: {error}", path.display())),
        }
    }
}

/// Each word of an entrant's command that is a file, with that file's path.
fn named_files(entry: &Entry) -> impl Iterator<Item = (&String, PathBuf)> {
    let words = if let Kind::Function(words) | Kind::Ugi(words) = &entry.kind { &words[..] } else { &[] };
    let folder = entry.folder.as_deref().unwrap_or(Path::new(""));
    words.iter().map(|word| (word, folder.join(word))).filter(|(_, path)| path.is_file())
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
