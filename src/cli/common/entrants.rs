//! Entrants as the command line names them.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::files;
use crate::cli::say;
use crate::entrant::sandbox::{self, Sandbox, USUAL_MEMORY};
use crate::entrant::{Contestant, Entry, Kit, Log};
use crate::text::{plain, printable, rows};

const MOST_BYTES: usize = 1 << 20;

/// Each line is an entry, perhaps after its working folder in square brackets. Folders are found from the file's own,
/// which is also where an entry without one runs. Lines that begin with `#` are comments.
pub fn read(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let text = files::read(path, MOST_BYTES)?;
    let home = path.parent().filter(|home| !home.as_os_str().is_empty()).unwrap_or(Path::new(".")).canonicalize()?;
    let read_line = |line: &str| {
        let (folder, entry) = match line.strip_prefix('[') {
            Some(rest) => rest.split_once(']').context("the [ before the folder is never closed")?,
            None => ("", line),
        };
        let kit = Kit { owns_folder: !folder.trim().is_empty(), ..Kit::default() };
        let folder: PathBuf = home.join(folder.trim()).components().collect();
        let entry = Entry::read(entry, &folder)?;
        with_files(Entry { folder: Some(folder), kit, ..entry })
    };
    let place = |number| format!("{}, line {number}", files::name(path));
    rows(&plain(&text)).map(|(line, number)| read_line(&line).with_context(|| place(number))).collect()
}

/// Reads its files, if it is a hand-in.
pub fn with_files(entry: Entry) -> anyhow::Result<Entry> {
    let left_out = &mut |link: &Path| say!("Passed over {}: it is a link.", printable(&link.to_string_lossy()));
    Ok(entry.read_files(left_out)?)
}

pub fn need_sandbox_for_handins() -> anyhow::Result<()> {
    sandbox::check().map_err(|cause| {
        anyhow!(
            "hand-ins run in a sandbox, and there is none here: {cause}.\n\
             With --no-sandbox they run with your own rights, and can read or change any of your files"
        )
    })
}

/// Refuses opponents that share a name or cannot start, before anyone sits down to play them.
pub fn opponents(entries: &[Entry], no_sandbox: bool) -> anyhow::Result<Vec<Entry>> {
    let ready = |(at, entry): (usize, &Entry)| {
        ensure!(entries[..at].iter().all(|other| other.name != entry.name), "two opponents are named {}", entry.name);
        let mut entry = with_files(entry.clone())?;
        if entry.kit.handin.is_some() && !no_sandbox {
            need_sandbox_for_handins()?;
            entry.kit.sandbox = Some(Sandbox { memory: USUAL_MEMORY, private: Vec::new() });
        }
        let contestant = Contestant::new(entry.clone(), Log::Nowhere);
        contestant.check_start().map_err(|forfeit| anyhow!("{}: {}", entry.name, forfeit.detail))?;
        Ok(entry)
    };
    entries.iter().enumerate().map(ready).collect()
}
