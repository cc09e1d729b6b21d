//! The file of games, which is a league's only truth: a heading, then entrants and games, each as one line of JSON.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{LeagueError, Settings, at};
use crate::board::{BySide, Position, Side};
use crate::entrant::{Entry, Forfeit};

pub const VERSION: u32 = 1;
const MOST_LINE_BYTES: u64 = 64 << 20;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    /// The openings are stored, since what a seed gives may change with the engine.
    League {
        version: u32,
        settings: Settings,
        openings: Vec<String>,
    },
    Entrant(Entry),
    Game(Played),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Table,
    Final,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Score {
    #[serde(rename = "1-0")]
    XWins,
    #[serde(rename = "0-1")]
    OWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    /// Both had been withdrawn.
    #[serde(rename = "0-0")]
    BothLose,
}

impl Score {
    /// In half points.
    pub fn of(self, side: Side) -> usize {
        match (self, side) {
            (Score::XWins, Side::X) | (Score::OWins, Side::O) => 2,
            (Score::Draw, _) => 1,
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    pub stage: Stage,
    /// From 1. Two entrants play each round twice, with colours swapped.
    pub round: u32,
    pub x: String,
    pub o: String,
    pub result: Score,
    /// Cell names, with the opening's.
    pub moves: String,
    pub seconds: BySide<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Blame>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blame {
    pub side: Side,
    pub position: Position,
    #[serde(flatten)]
    pub forfeit: Forfeit,
}

impl Played {
    pub fn name(&self, side: Side) -> &str {
        if side == Side::X { &self.x } else { &self.o }
    }
}

pub struct Journal {
    file: File,
    pub path: PathBuf,
    /// The bytes of whole lines that have been read or written.
    length: u64,
}

impl Journal {
    /// Holds the folder until it is dropped, or the program ends in any way.
    pub fn open(folder: &Path) -> Result<Journal, LeagueError> {
        let path = folder.join("games.jsonl");
        fs::create_dir_all(folder).map_err(at(folder))?;
        let file = OpenOptions::new().create(true).read(true).append(true).open(&path).map_err(at(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(Journal { file, path, length: 0 }),
            Err(TryLockError::WouldBlock) => Err(LeagueError::InUse(folder.into())),
            Err(TryLockError::Error(cause)) => Err(at(path)(cause)),
        }
    }

    /// Visits each whole line, in flat memory. A last line with no end was torn by a kill, and is passed over.
    pub fn read(&mut self, mut visit: impl FnMut(Line) -> Result<(), String>) -> Result<(), LeagueError> {
        std::io::Seek::rewind(&mut self.file).map_err(at(&self.path))?;
        let (mut reader, mut bytes, mut length) = (BufReader::new(&self.file), Vec::new(), 0);
        for line in 1.. {
            bytes.clear();
            reader.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(at(&self.path))?;
            let may_be_ours = line > 1 || b"{\"league\":".iter().zip(&bytes).all(|(a, b)| a == b);
            if !bytes.ends_with(b"\n") && (bytes.len() as u64) < MOST_LINE_BYTES && may_be_ours {
                break;
            }
            length += bytes.len() as u64;
            if !bytes.trim_ascii().is_empty() {
                parse(&bytes).and_then(&mut visit).map_err(|cause| LeagueError::Unreadable {
                    path: self.path.clone(),
                    line,
                    cause,
                })?;
            }
        }
        self.length = length;
        Ok(())
    }

    /// Cuts off a torn line, so that the next does not join it. The file must have been read.
    pub fn mend(&mut self) -> Result<(), LeagueError> {
        OpenOptions::new()
            .write(true)
            .open(&self.path)
            .and_then(|file| file.set_len(self.length))
            .map_err(at(&self.path))
    }

    pub fn add(&mut self, line: &Line) -> Result<(), LeagueError> {
        let mut bytes = serde_json::to_vec(line).map_err(|error| at(&self.path)(error.into()))?;
        bytes.push(b'\n');
        self.file.write_all(&bytes).map_err(at(&self.path))
    }
}

fn parse(bytes: &[u8]) -> Result<Line, String> {
    let version = || serde_json::from_slice::<serde_json::Value>(bytes).ok()?["league"]["version"].as_u64();
    match serde_json::from_slice(bytes) {
        Ok(Line::League { version: VERSION, settings, openings }) => {
            Ok(Line::League { version: VERSION, settings, openings })
        }
        Ok(line @ (Line::Entrant(_) | Line::Game(_))) => Ok(line),
        Err(error) if version().is_none_or(|version| version == u64::from(VERSION)) => {
            Err(format!("this is not a line of a league: {error}"))
        }
        _ => Err("this league was saved by a newer qubik".into()),
    }
}
