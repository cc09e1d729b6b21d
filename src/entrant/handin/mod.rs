//! A bot as somebody handed it in: a file or a folder, held as a value, so that it can be compared and sent elsewhere.

mod files;
pub mod loader;
mod manner;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::text::{lines, printable};
use files::Files;
pub use files::{is_clutter, sorted_items};
pub use manner::{Language, Manner, defines_move};

/// The files never change once they are read, whatever happens to the folder that they came from.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Sent", try_from = "Sent")]
pub struct Handin {
    files: Arc<Files>,
    /// The file that plays.
    main: String,
    manner: Manner,
}

impl Handin {
    /// The error says, in the third person, why this is no hand-in. `left_out` is told of each link within it.
    pub fn read(path: &Path, left_out: &mut dyn FnMut(&Path)) -> Result<Handin, String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Otherwise a large stray file would be refused for its size, which is beside the point.
        if path.is_file() && !manner::may_play(&name, &files::start_of(path)?) {
            return Err(manner::why_no_bot([&*name].into_iter(), false));
        }
        Handin::of(files::read(path, left_out)?)
    }

    /// Makes one of files that lie apart, each with the name that it is to have.
    pub fn gather<'a>(parts: impl Iterator<Item = (&'a String, &'a Path)>) -> Result<Handin, String> {
        let mut all = Files::new();
        for (name, path) in parts {
            all.extend(files::read(path, &mut |_| {})?.into_values().map(|bytes| (name.clone(), bytes)));
            files::check(&all)?;
        }
        Handin::of(all)
    }

    fn of(files: Files) -> Result<Handin, String> {
        let (main, manner) = manner::choose(&files)?;
        Ok(Handin { files: Arc::new(files), main, manner })
    }

    pub fn manner(&self) -> Manner {
        self.manner
    }

    /// The bytes of all its files.
    pub fn size(&self) -> usize {
        self.files.values().map(Vec::len).sum()
    }

    /// False if its file is taken for a bot only for want of another.
    pub fn is_sure(&self) -> bool {
        manner::is_sure(&self.main, &self.files[&self.main])
    }

    pub fn has_move_and_is_a_command(&self) -> bool {
        matches!(self.manner, Manner::Function(Some(_)))
            && defines_move(&String::from_utf8_lossy(&self.files[&self.main]))
    }

    /// How it plays, as a sentence.
    pub fn describe(&self) -> String {
        let how = match self.manner {
            Manner::Loaded(_) => "is loaded once a game, and its move is called",
            Manner::Function(Some(_)) => "reads its arguments, so it is run for each move, and must print one index",
            Manner::Function(None) => "is run for each move, and must print one index",
            Manner::Ugi(_) => "is run as a UGI engine",
        };
        format!("{} {how}.", printable(&self.main))
    }

    /// The folder of the file that plays, within the hand-in, and that file's name.
    pub fn main(&self) -> (&str, &str) {
        self.main.rsplit_once('/').unwrap_or(("", &self.main))
    }

    /// A hash of its files' names and content. Where it lies, and when it was saved, make no difference.
    pub fn fingerprint(&self) -> String {
        let mut hash = Sha256::new();
        for part in self.files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]) {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Writes a copy that only this user can read, as it is to be run.
    pub fn unpack(&self) -> io::Result<TempDir> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("qubik-handin-").tempdir()?;
        for (name, bytes) in self.files.iter() {
            let path = folder.path().join(name);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(&path, as_run(bytes))?;
            // Archives and course sites lose the right to run a file, so that goes by its content.
            #[cfg(unix)]
            if manner::is_program(bytes) {
                fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
            }
        }
        if self.manner == Manner::Loaded(Language::JavaScript) {
            loader::prepare_javascript(folder.path(), &self.main, &self.files[&self.main])?;
        }
        Ok(folder)
    }
}

/// A script may have been saved on Windows, but a `#!` line and a shell take a CR for part of a word.
fn as_run(bytes: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(bytes) {
        Ok(script) if script.starts_with("#!") => Vec::from_iter(lines(script)).join("\n").into_bytes().into(),
        _ => bytes.into(),
    }
}

impl fmt::Debug for Handin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Handin({}, {})", self.main, self.fingerprint())
    }
}

/// Each file's name, and its bytes in base 64.
#[derive(Serialize, Deserialize)]
struct Sent(BTreeMap<String, String>);

impl From<Handin> for Sent {
    fn from(handin: Handin) -> Sent {
        Sent(handin.files.iter().map(|(name, bytes)| (name.clone(), BASE64_STANDARD.encode(bytes))).collect())
    }
}

impl TryFrom<Sent> for Handin {
    type Error = String;

    fn try_from(sent: Sent) -> Result<Handin, String> {
        let decode = |(name, text)| Ok((name, BASE64_STANDARD.decode(text).map_err(|error| error.to_string())?));
        let files = sent.0.into_iter().map(decode).collect::<Result<_, String>>()?;
        files::check(&files)?;
        Handin::of(files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn handin(files: &[(&str, &str)]) -> Handin {
        Handin::of(files.iter().map(|&(name, text)| (name.into(), text.into())).collect()).unwrap()
    }

    #[test]
    fn it_is_the_same_after_a_journey_and_after_being_unpacked() {
        let first = handin(&[("src/bot.py", "def move(p, b): pass"), ("src/data/é.bin", "\0\u{ff}")]);
        let sent: Handin = serde_json::from_str(&serde_json::to_string(&first).unwrap()).unwrap();
        let read = Handin::read(sent.unpack().unwrap().path(), &mut |_| panic!()).unwrap();
        assert_eq!((read.fingerprint(), read.main()), (first.fingerprint(), ("src", "bot.py")));
    }

    #[test]
    fn the_fingerprint_is_stored_so_it_stays_and_every_byte_counts() {
        let of = |files| handin(files).fingerprint();
        assert_eq!(of(&[("a.py", "x")]), "ec683b3d336930a8dc4014f57b0f5076");
        assert_ne!(of(&[("a.py", "x"), ("b", "cd")]), of(&[("a.py", "x"), ("bc", "d")]));
    }

    #[test]
    fn a_name_that_leads_out_of_the_folder_is_refused() {
        for name in ["../a.py", "/a.py", "b/../../a.py", ""] {
            let error = serde_json::from_value::<Handin>(serde_json::json!({ name: "eA==" })).unwrap_err();
            assert!(error.to_string().contains("cannot be the name of a file"), "{error}");
        }
    }

    #[test]
    fn a_script_from_windows_is_run_with_plain_line_ends_and_its_data_as_it_is() {
        let folder =
            handin(&[("bot.py", "#!/usr/bin/env python3\r\nprint(0)\r\n"), ("book.txt", "a\r\n")]).unpack().unwrap();
        let copies = ["bot.py", "book.txt"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
        assert_eq!(copies, ["#!/usr/bin/env python3\nprint(0)\n", "a\r\n"]);
    }
}
