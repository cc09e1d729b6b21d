//! Answers one input, or each line of a file in order.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use serde::Serialize;

use super::{files, progress};
use crate::board::excerpt;

const MOST_LINE_BYTES: usize = 64 << 10;

pub fn print(answer: &(impl Serialize + Display), json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string(answer)? } else { answer.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

#[derive(Serialize)]
struct Numbered<'a, A> {
    line: u64,
    input: &'a str,
    #[serde(flatten)]
    answer: Option<A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<A: Display> Display for Numbered<'_, A> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.answer {
            Some(answer) => answer.fmt(f),
            None => write!(f, "error: line {}: {}", self.line, self.error.as_deref().unwrap_or_default()),
        }
    }
}

/// Each line but a blank one gets one answer or one error on standard output, before the next line is read.
pub fn run<A: Serialize + Display>(
    path: &Path,
    json: bool,
    mut answer: impl FnMut(&str) -> anyhow::Result<A>,
) -> anyhow::Result<()> {
    let (mut reader, mut bytes, mut bad) = (files::open(path)?, Vec::new(), Vec::new());
    let unreadable = || format!("cannot read {}", path.display());
    let mut bad_count = 0;
    for line in 1.. {
        bytes.clear();
        if reader.by_ref().take(MOST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).with_context(unreadable)? == 0
        {
            break;
        }
        let is_too_long = bytes.len() > MOST_LINE_BYTES && !bytes.ends_with(b"\n");
        let text = String::from_utf8_lossy(&bytes);
        let (input, result) = match text.trim() {
            start if is_too_long => (excerpt(start), Err(anyhow!("the line is longer than the limit of 64 KiB"))),
            "" => continue,
            start if start.contains('\r') => (excerpt(start), Err(anyhow!("lines end in CR alone: use LF or CRLF"))),
            input => (input.into(), answer(input)),
        };
        let error = result.as_ref().err().map(|error| format!("{error:#}"));
        if error.is_some() {
            bad_count += 1;
            bad.extend((bad_count <= 5).then(|| line.to_string()));
        }
        print(&Numbered { line, input: &input, answer: result.ok(), error }, json)?;
        if progress::was_interrupted() {
            bail!("stopped at line {line}");
        }
        if is_too_long {
            reader.skip_until(b'\n').with_context(unreadable)?;
        }
    }
    match bad_count {
        0 => Ok(()),
        1 => bail!("line {} was refused", bad[0]),
        _ => bail!("{bad_count} lines were refused: {}{}", bad.join(", "), if bad_count > 5 { ", …" } else { "" }),
    }
}
