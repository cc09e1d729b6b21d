use std::path::PathBuf;

use super::MOST_ENTRANTS;
use crate::jobs::JobError;

#[derive(Debug, thiserror::Error)]
pub enum LeagueError {
    #[error("a league has 2 to {MOST_ENTRANTS} entrants, not {found}")]
    Entrants { found: usize },
    #[error("two entrants are named {0}")]
    SameName(String),
    #[error("{0}")]
    Settings(String),
    #[error("no game was played, since not every entrant can start:\n{}", .0.join("\n"))]
    CannotStart(Vec<String>),
    #[error("another run is using {0}")]
    InUse(PathBuf),
    #[error("{path} holds a league {difference}. Give the same as before, or another --out")]
    Changed { path: PathBuf, difference: String },
    #[error(
        "{path} holds a league with the entrant {entries}. Give each as before, or void its games with --drop {}",
        shell_words::quote(.name)
    )]
    Missing { path: PathBuf, entries: String, name: String },
    #[error(
        "{path} holds a league with the entrant {entry}. Give it as before, or play its games again with --refresh"
    )]
    OtherEntry { path: PathBuf, entry: String },
    #[error("changed since their games were played: {}. Add --refresh to play their games again, or put the old files back", .0.join(", "))]
    Handins(Vec<String>),
    #[error(transparent)]
    Workers(#[from] JobError),
    #[error("{path}, line {line}: {cause}")]
    Unreadable { path: PathBuf, line: usize, cause: String },
    #[error("cannot use {path}: {cause}")]
    File { path: PathBuf, cause: std::io::Error },
    #[error("stopped. The same command goes on from here")]
    Stopped,
}

/// Makes the error for a file or folder that cannot be used.
pub fn at(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> LeagueError {
    |cause| LeagueError::File { path: path.into(), cause }
}
