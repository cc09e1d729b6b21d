//! Takes a batch's lines one at a time, never waiting for more than the line that it gives.

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::board::excerpt;
use crate::cli::{files, progress, say};
use crate::text::{content, is_blank};

const MOST_LINE_BYTES: usize = 64 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub number: u64,
    /// Whether only blank lines and comments came before it.
    pub is_first: bool,
    pub input: String,
    pub fault: Option<String>,
}

pub struct Lines {
    reader: Box<dyn BufRead + Send>,
    path: PathBuf,
    is_comment: fn(&str) -> bool,
    number: u64,
    /// What ended the last line. It is `None` while the rest of one that was too long is still to come.
    end: Option<u8>,
    has_begun: bool,
    has_ended: bool,
}

impl Lines {
    /// For a command's batch. From here on Ctrl-C says that it has stopped, even while it waits for the first line.
    pub fn of_batch(path: &Path, is_comment: fn(&str) -> bool) -> anyhow::Result<Lines> {
        progress::catch_interrupts();
        Lines::open(path, is_comment)
    }

    /// Blank lines and comments are passed over.
    pub fn open(path: &Path, is_comment: fn(&str) -> bool) -> anyhow::Result<Lines> {
        let (reader, path) = (Box::new(files::open(path)?), path.into());
        Ok(Lines { reader, path, is_comment, number: 0, end: Some(b'\n'), has_begun: false, has_ended: false })
    }

    pub(super) fn next(&mut self) -> anyhow::Result<Option<Line>> {
        // A terminal would be read again after its end of input, once for each thread.
        if self.has_ended {
            return Ok(None);
        }
        let line = self.next_input().inspect_err(|_| self.has_ended = true);
        if matches!(line, Ok(None)) && !self.has_begun {
            say!("warning: {} holds nothing to answer", files::name(&self.path));
        }
        self.has_begun = true;
        line.with_context(|| files::cannot_read(&self.path))
    }

    pub fn next_input(&mut self) -> io::Result<Option<Line>> {
        while self.end.is_none() && !self.has_ended {
            self.read_line()?;
        }
        while !self.has_ended {
            let bytes = self.read_line()?;
            self.number += 1;
            let text = String::from_utf8_lossy(&bytes);
            let (text, is_first) = (text.trim_matches(is_blank), !self.has_begun);
            let fault = match &*content(text) {
                _ if bytes.len() > MOST_LINE_BYTES => Some("the line is longer than the limit of 64 KiB"),
                content if content.is_empty() || (self.is_comment)(content) => continue,
                _ => (files::text_length(&bytes) < bytes.len()).then_some(files::NOT_TEXT),
            };
            let input = if fault.is_some() { excerpt(text) } else { text.into() };
            return Ok(Some(Line { number: self.number, is_first, input, fault: fault.map(String::from) }));
        }
        Ok(None)
    }

    /// Up to the line's end, or one byte past the limit. A CR ends a line at once, and an LF after it is dropped later.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        while line.len() <= MOST_LINE_BYTES {
            let ready = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                ready => ready?,
            };
            if self.end.take() == Some(b'\r') && ready.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            let ready = &ready[..ready.len().min(MOST_LINE_BYTES + 1 - line.len())];
            let length = ready.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(ready.len());
            line.extend(&ready[..length]);
            (self.end, self.has_ended) = (ready.get(length).copied(), ready.is_empty());
            self.reader.consume(length + usize::from(self.end.is_some()));
            if self.end.is_some() || self.has_ended {
                break;
            }
        }
        Ok(line)
    }
}
