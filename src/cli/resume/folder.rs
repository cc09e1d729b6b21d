//! The folder of `solve --resume`. `docs/long-runs.md` describes its files.
//!
//! Each is written under another name and then renamed, and a part's proof before its finding. So whenever the
//! program is killed, what is there is whole.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::board::Position;
use crate::cli::files::{self, cannot_read};
use crate::cli::say;
use crate::engine::parts::{Finding, Question};

const VERSION: u64 = 1;
const HEADING: &str = "run.json";
const LOCK: &str = "lock";
const PARTS: &str = "parts";
/// Far more than the heading, or the finding of a split with 4,096 moves.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Heading {
    version: u64,
    position: Position,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    #[serde(flatten)]
    question: Question,
    finding: Finding,
}

pub struct Folder {
    parts: PathBuf,
    /// The number in the names of each part's files.
    numbers: HashMap<Question, u64>,
    last_number: u64,
    /// The system lets it go however the program ends.
    _lock: File,
}

impl Folder {
    /// Makes the folder or takes it over, and reads its findings.
    pub fn open(path: &Path, position: &Position) -> anyhow::Result<(Folder, HashMap<Question, Finding>)> {
        let cannot_use = || format!("cannot use the folder {}", path.display());
        ensure!(!path.as_os_str().is_empty(), "--resume needs the name of a folder");
        ensure!(path.is_dir() || !path.exists(), "{}: it is a file", cannot_use());
        fs::create_dir_all(path).with_context(cannot_use)?;
        let (heading, parts) = (path.join(HEADING), path.join(PARTS));
        let is_ours = path.join(LOCK).is_file() && parts.is_dir();
        let is_foreign = |name: &String| !name.starts_with('.') && ![LOCK, PARTS].contains(&name.as_str());
        if !is_ours && !heading.exists() && names_in(path).with_context(cannot_use)?.iter().any(is_foreign) {
            bail!("{} holds other files: give --resume a new or empty folder", path.display());
        }
        // Before anything is made, so that a refused folder is left as it was, and again once no other run can write.
        check_heading(&heading, position)?;
        // Windows will not lock a file that is open only for appending.
        let lock =
            File::options().create(true).read(true).append(true).open(path.join(LOCK)).with_context(cannot_use)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!("another run is using {}", path.display()),
            Err(TryLockError::Error(cause)) => return Err(cause).with_context(cannot_use),
        }
        let is_new = !check_heading(&heading, position)?;
        fs::create_dir_all(&parts).with_context(cannot_use)?;
        let mut folder = Folder { parts, numbers: HashMap::new(), last_number: 0, _lock: lock };
        if is_new {
            let text = serde_json::to_string(&Heading { version: VERSION, position: position.clone() })?;
            folder.write(&heading, &(text + "\n"))?;
        }
        let findings = folder.read_findings()?;
        Ok((folder, findings))
    }

    fn read_findings(&mut self) -> anyhow::Result<HashMap<Question, Finding>> {
        let names = names_in(&self.parts).with_context(|| cannot_read(&self.parts))?;
        let number = |name: &String| {
            let number: u32 = name.strip_suffix(".part")?.parse().ok()?;
            (*name == format!("{number}.part")).then_some(u64::from(number))
        };
        let (mut numbers, mut findings): (Vec<u64>, _) = (names.iter().filter_map(number).collect(), HashMap::new());
        numbers.sort_unstable();
        for number in numbers {
            let path = self.file(number, "part");
            self.last_number = number;
            if let Some(Kept { question, finding }) = unseal(&read(&path)?) {
                self.numbers.insert(question.clone(), number);
                findings.insert(question, finding);
            } else {
                say!("warning: {} is damaged, so that part is dropped, and done again if it is needed", path.display());
                let _ = ["proof", "part"].map(|ending| fs::remove_file(self.file(number, ending)));
            }
        }
        Ok(findings)
    }

    /// How many parts it holds.
    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    pub fn keep(&mut self, question: Question, finding: Finding, proof: Option<&str>) -> anyhow::Result<()> {
        let number = *self.numbers.entry(question.clone()).or_insert_with(|| {
            self.last_number += 1;
            self.last_number
        });
        if let Some(proof) = proof {
            self.write(&self.file(number, "proof"), proof)?;
        }
        let text = serde_json::to_string(&Kept { question, finding })?;
        self.write(&self.file(number, "part"), &format!("{text}\n{}\n", checksum(&text)))
    }

    /// Where the proof of a part that has been kept is.
    pub fn proof(&self, question: &Question) -> PathBuf {
        self.file(self.numbers[question], "proof")
    }

    fn file(&self, number: u64, ending: &str) -> PathBuf {
        self.parts.join(format!("{number}.{ending}"))
    }

    /// The draft has one name, so a killed run leaves at most one behind, and the next takes its place.
    fn write(&self, path: &Path, text: &str) -> anyhow::Result<()> {
        let draft = self.parts.join("draft");
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(text.as_bytes())?;
            file.sync_data()?;
            drop(file);
            fs::rename(&draft, path)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

/// It fails only if the system does, when the file may be sound. Damage is left for the caller to find in the text.
fn read(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    files::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes).with_context(|| cannot_read(path))?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into())
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}

/// Says whether there is one.
fn check_heading(path: &Path, position: &Position) -> anyhow::Result<bool> {
    if fs::metadata(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Ok(false);
    }
    let damaged =
        || format!("{} is damaged or is not qubik's. Remove it to go on with the parts beside it", path.display());
    let text = read(path)?;
    let heading: serde_json::Value = serde_json::from_str(&text).ok().with_context(damaged)?;
    let folder = path.parent().unwrap_or(path).display();
    if let Some(version) = heading["version"].as_u64().filter(|&version| version > VERSION) {
        bail!("{folder} is a version {version} folder: it needs a newer qubik");
    }
    let kept = serde_json::from_value::<Heading>(heading).ok().with_context(damaged)?.position;
    ensure!(
        kept == *position,
        "{folder} holds the parts of another position, \"{kept}\": give that position, or another folder"
    );
    Ok(true)
}

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// A changed answer may still be good JSON, so it is the checksum that tells.
fn unseal(text: &str) -> Option<Kept> {
    let mut lines = text.lines();
    let (kept, sum) = (lines.next()?, lines.next()?);
    serde_json::from_str(kept).ok().filter(|_| sum == checksum(kept))
}
