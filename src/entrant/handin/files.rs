//! Reads a hand-in's files, within limits.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Component, Path};

use crate::board::excerpt;

const MOST_BYTES: usize = 16 << 20;
/// Folders count too, which also bounds their depth.
const MOST_FILES: usize = 1000;
const TOO_LARGE: &str = "it is larger than the limit of 16 MiB";
const TOO_MANY: &str = "it has more than the limit of 1,000 files";

/// By their paths within the hand-in, with `/` between the parts.
pub type Files = BTreeMap<String, Vec<u8>>;

/// What systems and tools leave about, and nobody means to hand in.
pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || name.ends_with('~')
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&&*name)
        || path.join("pyvenv.cfg").is_file()
}

/// At most `most`, so that a huge folder is refused quickly.
pub fn sorted_items(folder: &Path, most: usize) -> io::Result<Vec<DirEntry>> {
    let mut items = fs::read_dir(folder)?.take(most).collect::<io::Result<Vec<_>>>()?;
    items.sort_by_key(DirEntry::file_name);
    Ok(items)
}

/// A link is never followed, since it could lead to a rival's file, or to the organiser's.
pub fn read(path: &Path, left_out: &mut dyn FnMut(&Path)) -> Result<Files, String> {
    let kind = fs::metadata(path).map_err(|error| format!("it cannot be read: {error}"))?.file_type();
    let name = if kind.is_dir() { Default::default() } else { path.file_name().unwrap_or_default().to_string_lossy() };
    let mut waiting = vec![(path.to_owned(), name.into_owned(), kind)];
    let (mut files, mut room, mut count) = (Files::new(), MOST_BYTES, 0);
    while let Some((path, name, kind)) = waiting.pop() {
        let unreadable = |error| format!("{} cannot be read: {error}", path.display());
        if kind.is_dir() {
            for item in sorted_items(&path, MOST_FILES + 1).map_err(unreadable)? {
                count += 1;
                if !is_clutter(&item.path()) {
                    let parting = if name.is_empty() { "" } else { "/" };
                    let name = format!("{name}{parting}{}", item.file_name().to_string_lossy());
                    waiting.push((item.path(), name, item.file_type().map_err(unreadable)?));
                }
            }
            if count > MOST_FILES {
                return Err(TOO_MANY.into());
            }
        } else if kind.is_file() {
            let bytes = first_bytes(&path, room + 1).map_err(unreadable)?;
            room = room.checked_sub(bytes.len()).ok_or(TOO_LARGE)?;
            files.insert(name, bytes);
        } else {
            left_out(&path);
        }
    }
    Ok(files)
}

/// Enough to tell what kind of file it is.
pub fn start_of(path: &Path) -> Result<Vec<u8>, String> {
    first_bytes(path, 8).map_err(|error| format!("it cannot be read: {error}"))
}

fn first_bytes(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Holds files that came from elsewhere to the same limits.
pub fn check(files: &Files) -> Result<(), String> {
    let stays_within =
        |name: &str| !name.is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    match files.keys().find(|name| !stays_within(name)) {
        Some(name) => Err(format!("'{}' cannot be the name of a file in a hand-in", excerpt(name))),
        None if files.len() > MOST_FILES => Err(TOO_MANY.into()),
        None if files.values().map(Vec::len).sum::<usize>() > MOST_BYTES => Err(TOO_LARGE.into()),
        None => Ok(()),
    }
}
