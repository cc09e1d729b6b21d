//! Locks the file, reads it a line at a time, and adds to it.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::line::Line;
use crate::league::error::{LeagueError, at};

pub const FILE_NAME: &str = "games.jsonl";
const VERSION: u32 = 2;
/// Goes before the first line that version 1 cannot hold, since nothing in the file is ever rewritten. Release 0.1.0 looks
/// for a version in every line, and so refuses the file as a newer qubik's.
const UPGRADE: &str = "{\"league\":{\"version\":2}}\n";
/// Reading JSON can take 32 times its size in memory.
const MOST_LINE_BYTES: u64 = 16 << 20;
const TOO_LONG: &str = "the line is longer than the limit of 16 MiB";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Journal {
    file: File,
    pub path: PathBuf,
    /// The bytes of whole lines that have been read or written.
    length: u64,
    /// The highest version that those lines name.
    version: u32,
}

impl Journal {
    /// Holds the folder until it is dropped, or the program ends in any way.
    pub fn open(folder: &Path) -> Result<Journal, LeagueError> {
        let path = folder.join(FILE_NAME);
        fs::create_dir_all(folder).map_err(at(folder))?;
        let file = OpenOptions::new().create(true).read(true).append(true).open(&path).map_err(at(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(Journal { file, path, length: 0, version: 0 }),
            Err(TryLockError::WouldBlock) => Err(LeagueError::InUse(folder.into())),
            Err(TryLockError::Error(cause)) => Err(at(path)(cause)),
        }
    }

    /// Visits each line, with its number.
    pub fn read(&mut self, visit: impl FnMut(Line, usize) -> Result<(), String>) -> Result<(), LeagueError> {
        (self.length, self.version) = Extract { end: u64::MAX, ..self.extract()? }.visit(visit)?;
        Ok(())
    }

    /// The lines so far, which another thread can read while more are added.
    pub fn extract(&self) -> Result<Extract, LeagueError> {
        // On Windows, the lock would keep out a file that was opened anew.
        let file = self.file.try_clone().map_err(at(&self.path))?;
        Ok(Extract { file, path: self.path.clone(), offset: 0, end: self.length })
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
        let is_upgrade = self.version > 0 && line.version() > self.version;
        let mut bytes = Vec::from(if is_upgrade { UPGRADE } else { "" });
        serde_json::to_writer(&mut bytes, line).map_err(|error| at(&self.path)(error.into()))?;
        bytes.push(b'\n');
        if bytes.len() as u64 > MOST_LINE_BYTES {
            return Err(at(&self.path)(io::Error::other(TOO_LONG)));
        }
        self.file.write_all(&bytes).map_err(at(&self.path))?;
        (self.length, self.version) = (self.length + bytes.len() as u64, self.version.max(line.version()));
        Ok(())
    }
}

/// A reader of the lines that the file had at some moment.
pub struct Extract {
    file: File,
    path: PathBuf,
    offset: u64,
    end: u64,
}

impl Extract {
    /// Visits each line, with its number. Gives their length and their version.
    pub fn visit(self, mut visit: impl FnMut(Line, usize) -> Result<(), String>) -> Result<(u64, u32), LeagueError> {
        let path = self.path.clone();
        let mut lines = Lines::new(BufReader::new(self), &path);
        while let Some(line) = lines.next()? {
            visit(line, lines.number).map_err(|cause| lines.fault(cause))?;
        }
        Ok((lines.length, lines.version))
    }
}

/// It keeps its own place, since the journal's moves with each line that is added.
impl Read for Extract {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = (self.end - self.offset).min(buffer.len() as u64) as usize;
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(&self.file, &mut buffer[..room], self.offset)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(&self.file, &mut buffer[..room], self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

/// Takes each whole line, in flat memory. A last line with no end was torn by a kill, and is passed over.
pub struct Lines<'a, R> {
    reader: R,
    path: &'a Path,
    /// The number of the line that was taken last.
    pub number: usize,
    /// The bytes of the whole lines so far.
    length: u64,
    version: u32,
}

impl<'a, R: BufRead> Lines<'a, R> {
    pub fn new(reader: R, path: &'a Path) -> Self {
        Lines { reader, path, number: 0, length: 0, version: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Line>, LeagueError> {
        loop {
            let mut bytes = Vec::new();
            self.reader.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(at(self.path))?;
            self.number += 1;
            let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
            let (has_end, is_full) = (bytes.ends_with(b"\n"), bytes.len() as u64 == MOST_LINE_BYTES);
            let may_be_ours = self.number > 1 || b"{\"league\":".iter().zip(text).all(|(a, b)| a == b);
            let line = match text.trim_ascii() {
                _ if is_full && !has_end => Err(TOO_LONG.into()),
                // All of such a file would look like one torn line, and be cut off.
                text if text.contains(&b'\r') => Err("lines end in CR alone: save the file with LF or CRLF".into()),
                _ if !has_end && may_be_ours => return Ok(None),
                [] if has_end => Ok(None),
                text => parse(text, &mut self.version),
            };
            self.length += bytes.len() as u64;
            if let Some(line) = line.map_err(|cause| self.fault(cause))? {
                return Ok(Some(line));
            }
        }
    }

    /// An error in the line that was taken last.
    pub fn fault(&self, cause: impl Into<String>) -> LeagueError {
        LeagueError::Unreadable { path: self.path.into(), line: self.number, cause: cause.into() }
    }
}

/// `None` for a line that only raises the version.
fn parse(bytes: &[u8], highest: &mut u32) -> Result<Option<Line>, String> {
    /// What every version's heading has.
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Any {
        League { version: u64, settings: Option<IgnoredAny> },
    }
    if let Ok(Any::League { version, settings }) = serde_json::from_slice(bytes) {
        if version > VERSION.into() {
            return Err("this league was saved by a newer qubik".into());
        }
        let is_upgrade = *highest > 0 && version > 1 && settings.is_none();
        *highest = (*highest).max(version as u32);
        if is_upgrade {
            return Ok(None);
        }
    }
    if bytes.contains(&0) {
        return Err("this is not text in UTF-8, as the file must be".into());
    }
    let fault = |cause: String| format!("this is not a line of a league: {}", cause.replace(" at line 1 ", " at "));
    let line = serde_json::from_slice(bytes).map_err(|error| fault(error.to_string()))?;
    match &line {
        // The settings say how much room the games need, so they are not taken on trust.
        Line::League { version: 1..=VERSION, settings, .. } => {
            settings.check(2).map_err(|error| fault(error.to_string()))?
        }
        Line::League { version, .. } => return Err(fault(format!("there is no version {version}"))),
        Line::Entrant(_) | Line::Game(_) | Line::Void(_) | Line::Swiss(_) => {}
    }
    Ok(Some(line))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, property_config};

    const FILE: &str = concat!(
        r#"{"league":{"version":1,"settings":{"position":"3x3 first-line ......... x","games":2,"lag":"5m","#,
        r#""movetime":null,"grace":"100ms","clock":"1s","increment":"0s","openings":"random","opening_moves":1,"#,
        r#""final":"none","sprt":{"elo":[0.0,5.5]},"seed":7},"openings":["b2"]}}"#,
        "\n",
        r#"{"entrant":{"name":"Zoë","kind":"ugi:python3 'my bot.py'","folder":"zoe"}}"#,
        "\n",
        r#"{"game":{"stage":"table","round":1,"x":"Zoë","o":"Bo","result":"1-0","moves":"b2","seconds":{"x":0.1,"o":0.0},"#,
        r#""forfeit":{"side":"o","position":"3x3 first-line ....x.... o","reason":"crash","detail":"it\rended","#,
        r#""timed_out":false,"output":"","errors":"","reproduce":"bo"}}}"#,
        "\n"
    );

    /// The file that comes of reading these bytes and writing each line again.
    fn copied(bytes: impl AsRef<[u8]>) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let [mut from, mut to] = ["from", "to"].map(|name| Journal::open(&folder.path().join(name)).unwrap());
        from.file.write_all(bytes.as_ref()).unwrap();
        let copy = |line: Line, _| match line {
            // As in a league, nothing is added before the heading.
            Line::Entrant(_) | Line::Game(_) | Line::Void(_) | Line::Swiss(_) if to.length == 0 => {
                Err("it has no heading".into())
            }
            _ => to.add(&line).map_err(|error| error.to_string()),
        };
        from.read(copy).map_err(|error| error.to_string())?;
        let path = to.path.clone();
        drop(to);
        Ok(fs::read_to_string(path).unwrap())
    }

    #[test]
    fn a_file_that_an_editor_saved_is_read_or_refused_but_never_taken_for_torn() {
        assert_eq!(copied(format!("\u{feff}{}", FILE.replace('\n', " \r\n\r\n"))).unwrap(), FILE);
        for (bytes, cause) in [
            (FILE.replace('\n', "\r").into_bytes(), "line 1: lines end in CR alone"),
            (FILE.encode_utf16().flat_map(u16::to_le_bytes).collect(), "line 1: this is not text in UTF-8"),
            (FILE.replace(r#""games":2"#, r#""games":4000000000"#).into(), "from 2 to 10,000,000"),
            ([FILE, &" ".repeat(MOST_LINE_BYTES as usize)].concat().into(), "line 4: the line is longer"),
        ] {
            assert!(copied(bytes).unwrap_err().contains(cause), "{cause}");
        }
    }

    proptest! {
        #![proptest_config(property_config())]

        #[test]
        fn any_file_is_read_back_or_refused_at_a_line(text in damaged(FILE)) {
            match copied(text) {
                Ok(copy) => prop_assert_eq!(copied(&copy), Ok(copy)),
                Err(message) => prop_assert!(message.contains(", line "), "{}", message),
            }
        }

        #[test]
        fn a_kill_at_any_byte_leaves_the_whole_lines(end in 0..FILE.len()) {
            let torn = &FILE.as_bytes()[..end];
            let whole = torn.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            prop_assert_eq!(copied(torn).unwrap(), &FILE[..whole]);
        }
    }
}
