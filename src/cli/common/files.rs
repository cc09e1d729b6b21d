//! Reading and writing the files that users name. `-` is standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::NamedTempFile;

use super::output::Stdout;
use crate::text::lines;

/// Why bytes are refused. Which older encoding they are in could only be guessed.
pub const NOT_TEXT: &str = "this is not text in UTF-8 or UTF-16: save the file as plain text in UTF-8";

/// The file, as a message calls it.
pub fn name(path: &Path) -> String {
    if path.as_os_str() == "-" { "standard input".into() } else { path.display().to_string() }
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name(path))
}

/// Gives UTF-8, also from UTF-16.
pub fn open(path: &Path) -> anyhow::Result<impl BufRead + Send + use<>> {
    let source: Box<dyn Read + Send> = match path.as_os_str() == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).with_context(|| cannot_read(path))?),
    };
    Ok(BufReader::new(decoded(source).with_context(|| cannot_read(path))?))
}

/// It waits for two bytes only, as a pipe's first line may have no more.
fn decoded(mut source: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let encoding = match start[..] {
        // A terminal would be read again after its end of input.
        [] | [_] => return Ok(Box::new(io::Cursor::new(start))),
        [0xff, 0xfe] | [1..=0xff, 0] => Some(UTF_16LE),
        [0xfe, 0xff] | [0, 1..=0xff] => Some(UTF_16BE),
        _ => None,
    };
    let whole = io::Cursor::new(start).chain(source);
    Ok(match encoding {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
        None => Box::new(whole),
    })
}

/// How many of the bytes, from the start, are text.
pub fn text_length(bytes: &[u8]) -> usize {
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    valid.find('\0').unwrap_or(valid.len())
}

pub fn read(path: &Path, most_bytes: usize) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    open(path)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes).with_context(|| cannot_read(path))?;
    if bytes.len() > most_bytes {
        bail!("{} is larger than the limit of {} MiB", name(path), most_bytes >> 20);
    }
    let (all, good) = (bytes.len(), text_length(&bytes));
    bytes.truncate(good);
    bytes.shrink_to_fit();
    let text = String::from_utf8(bytes)?;
    if good == all { Ok(text) } else { Err(anyhow!("{}, line {}: {NOT_TEXT}", name(path), lines(&text).count())) }
}

/// To standard output if there is no file, or if it is `-`.
pub fn write_or_print(path: Option<&Path>, text: &str) -> anyhow::Result<()> {
    match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => write(path, |file| file.write_all(text.as_bytes())),
        None => Ok(Stdout.write_all(text.as_bytes())?),
    }
}

/// Fails as [`write()`] would, so that a wrong name is found before long work and not after it. It leaves nothing behind.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    draft_beside(path).map(drop)
}

/// Replaces the old file only once the new one is whole.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut writer = BufWriter::new(draft_beside(path)?);
    let written = fill(&mut writer).and_then(|()| Ok(writer.into_inner()?.persist(path)?));
    written.map(drop).with_context(|| cannot_write(path))
}

fn draft_beside(path: &Path) -> anyhow::Result<NamedTempFile> {
    ensure!(path.is_file() || !path.exists(), "{}: it is not an ordinary file", cannot_write(path));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file is, so that it gets the usual permissions and not a temporary file's.
    let draft = tempfile::Builder::new().prefix(".qubik").make_in(folder, |name| File::create_new(name));
    draft.with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn neither_a_check_nor_a_failed_write_leaves_a_trace() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof");
        write(&path, |file| file.write_all(b"old")).unwrap();
        check_writable(&path).unwrap();
        assert!(check_writable(&folder.path().join("nowhere/proof")).is_err());
        assert!(write(&path, |file| file.write_all(b"half").and(Err(io::ErrorKind::StorageFull.into()))).is_err());
        assert_eq!((fs::read_dir(folder.path()).unwrap().count(), fs::read(&path).unwrap()), (1, b"old".into()));
    }
}
