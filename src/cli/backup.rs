use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use super::say;
use crate::store;

/// Copies all that is saved into one SQLite file
#[derive(Args)]
#[command(
    after_help = "It is safe while qubik is running.\n\nTo restore it, stop qubik, move its data folder away, and copy FILE into a new one as \
                        qubik.sqlite.\n\nExamples:\n  qubik backup qubik-backup.sqlite"
)]
pub struct Backup {
    /// The file to write. If it exists, it is replaced only once the copy is complete
    file: PathBuf,
}

impl Backup {
    pub fn run(self) -> anyhow::Result<()> {
        ensure!(self.file.as_os_str() != "-", "a backup cannot go to standard output: name a file");
        let original = store::back_up(&store::usual_folder()?, &self.file)?;
        say!("Copied {} to {}.", original.display(), self.file.display());
        Ok(())
    }
}
