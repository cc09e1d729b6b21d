//! Who enters a league, and how they are kept apart.

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{anyhow, bail};
use bytesize::ByteSize;
use clap::Args;

use crate::board::counted;
use crate::cli::options::{duration, memory};
use crate::cli::{entrants, say};
use crate::entrant::sandbox::{self, Sandbox, USUAL_MEMORY};
use crate::entrant::{Class, Entry, Kind};
use crate::league::Timing;
use crate::text::printable;

const USUAL_LAG: Duration = Duration::from_secs(300);
/// With hand-ins, if no limit is asked for. An endless loop then costs three time-outs of 3 s, and is withdrawn.
const CLASS_MOVETIME: Duration = Duration::from_secs(2);
const CLASS_GRACE: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Field {
    /// Who plays: NAME=bot:B, NAME=FILE.py, NAME=FILE.js, NAME=FOLDER, NAME=function:COMMAND or NAME=ugi:COMMAND
    #[arg(value_name = "ENTRY", required_unless_present_any = ["entrants", "handins"], help_heading = None::<&str>)]
    entries: Vec<String>,
    /// A file with an entry on each line, perhaps after its working folder in square brackets
    #[arg(long, value_name = "FILE")]
    entrants: Option<PathBuf>,
    /// A folder of students' bots. Each file or folder in it enters under its own name. May be repeated
    #[arg(long, value_name = "DIR")]
    handins: Vec<PathBuf>,
    #[command(flatten)]
    pub terms: Terms,
}

/// How entrants are run, in a league and in its check.
#[derive(Args)]
pub struct Terms {
    /// Runs commands in a sandbox too, as hand-ins are. It needs Linux and bubblewrap
    #[arg(long)]
    pub sandbox: bool,
    /// Runs hand-ins outside the sandbox. They can then read and change your files
    #[arg(long, conflicts_with_all = ["sandbox", "memory"])]
    no_sandbox: bool,
    /// The most memory that an entrant may use in a sandbox [default: 512MiB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<ByteSize>,
    /// How long an engine may take to be ready, or a hand-in to load. It is not counted as thinking
    #[arg(long, value_name = "T", value_parser = startup, default_value = "10s")]
    pub startup: Duration,
}

fn startup(text: &str) -> Result<Duration, String> {
    let allowed = Duration::from_millis(1)..=Duration::from_secs(24 * 3600);
    duration(text).and_then(|time| if allowed.contains(&time) { Ok(time) } else { Err("give from 1ms to 24h".into()) })
}

impl Field {
    /// Entries that are ready to play. `is_here` is false if only other machines will run them.
    pub fn enter(&self, results: &Path, is_here: bool) -> anyhow::Result<Vec<Entry>> {
        let mut entries = self.entrants.as_deref().map(entrants::read).transpose()?.unwrap_or_default();
        for entry in &self.entries {
            entries.push(entrants::with_files(entry.parse()?)?);
        }
        for folder in &self.handins {
            entries.extend(read_class(folder, results)?);
        }
        let private = self.handins.iter().cloned().chain([results.to_owned()]);
        self.terms.confine(&mut entries, private.collect(), is_here)?;
        Ok(entries)
    }
}

fn read_class(folder: &Path, results: &Path) -> anyhow::Result<Vec<Entry>> {
    let class = Class::read(folder, results).map_err(|cause| anyhow!("--handins {}: {cause}", folder.display()))?;
    for (path, cause) in &class.passed_over {
        say!("Passed over {}: {cause}.", printable(&path.to_string_lossy()).replace('\n', " "));
    }
    if class.entries.is_empty() {
        bail!("--handins {}: it holds no hand-in", folder.display());
    }
    say!("{} from {}.", counted(class.entries.len(), "hand-in"), folder.display());
    Ok(class.entries)
}

impl Terms {
    /// Gives a sandbox to each entry that is to have one. None of them may see what is `private`, or another's files.
    pub fn confine(&self, entries: &mut [Entry], mut private: Vec<PathBuf>, is_here: bool) -> anyhow::Result<()> {
        let is_confined = |entry: &Entry| match entry.kind {
            Kind::Bot(_) => false,
            Kind::Function(_) | Kind::Ugi(_) => self.sandbox,
            Kind::Handin(_) => !self.no_sandbox,
        };
        match (entries.iter().any(is_confined), self.sandbox) {
            (false, false) if self.memory.is_some() => bail!("--memory is a limit of the sandbox: add --sandbox"),
            (false, _) => return Ok(()),
            (true, true) if is_here => {
                sandbox::check().map_err(|cause| anyhow!("there is no sandbox here: {cause}"))?
            }
            (true, false) if is_here => entrants::need_sandbox_for_handins()?,
            (true, _) => {}
        }
        private.iter_mut().for_each(|path| *path = path.canonicalize().or(path::absolute(&path)).unwrap_or_default());
        // The results stay private even if a word of a command happens to name them.
        let own = |entry: &Entry| entry.own_paths().into_iter().filter(|path| !private.contains(path)).collect();
        let files: Vec<Vec<PathBuf>> = entries.iter().map(own).collect();
        private.extend(files.iter().flatten().cloned());
        private.sort();
        let memory = self.memory.map_or(USUAL_MEMORY, |size| size.as_u64());
        for (entry, own) in entries.iter_mut().zip(files).filter(|(entry, _)| is_confined(entry)) {
            // A hand-in is shown a copy of its files.
            let own = if entry.kit.handin.is_some() { Vec::new() } else { own };
            let mut private: Vec<PathBuf> = private.iter().filter(|path| !own.contains(path)).cloned().collect();
            // With no files of its own to be shown within them, the outermost folders are enough.
            private.dedup_by(|path, folder| own.is_empty() && path.starts_with(folder));
            entry.kit.sandbox = Some(Sandbox { memory, private });
        }
        Ok(())
    }

    /// The limits if none is asked for.
    pub fn usual_timing(&self, entries: &[Entry]) -> Timing {
        let is_class = entries.iter().any(|entry| entry.kit.handin.is_some());
        Timing {
            lag: USUAL_LAG,
            movetime: is_class.then_some(CLASS_MOVETIME),
            grace: if is_class { CLASS_GRACE } else { Duration::from_millis(100) },
            clock: None,
            increment: Duration::ZERO,
            startup: self.startup,
        }
    }
}
