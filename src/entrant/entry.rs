use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::handin::{Handin, Language};
use super::sandbox::Sandbox;
use crate::board::{excerpt, serde_as_text};
use crate::engine::{Bot, BotError};
use crate::text::{is_hidden, printable};

pub const MOST_NAME_CHARS: usize = 40;

/// A named player, written `NAME=bot:B`, `NAME=function:COMMAND`, `NAME=ugi:COMMAND` or `NAME=handin:PATH`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub kind: Kind,
    /// Where its command runs.
    pub folder: Option<PathBuf>,
    /// The hash of a hand-in's files, once they have been read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    #[serde(skip)]
    pub kit: Kit,
}

/// What an entry plays with, and a file of games does not keep.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Kit {
    pub handin: Option<Handin>,
    pub sandbox: Option<Sandbox>,
    /// Whether the working folder was named for this entry, and is not just where they all run.
    pub owns_folder: bool,
}

/// For `#[serde(with)]` on entries that are to play on another machine.
pub mod with_kits {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Entry, Kit};

    pub fn serialize<S: Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(entries.iter().map(|entry| (entry, &entry.kit)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
        let pairs = Vec::<(Entry, Kit)>::deserialize(deserializer)?;
        Ok(pairs.into_iter().map(|(entry, kit)| Entry { kit, ..entry }).collect())
    }
}

/// Whether they are the same player. A hand-in is known by its content, so it may move.
impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        (&self.name, &self.fingerprint) == (&other.name, &other.fingerprint)
            && (self.fingerprint.is_some() || (&self.kind, &self.folder) == (&other.kind, &other.folder))
    }
}

impl Eq for Entry {}

/// A command is a program and its arguments. It is split into words as a shell would, but no shell runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Bot(Bot),
    Function(Vec<String>),
    Ugi(Vec<String>),
    /// The path of a file or a folder.
    Handin(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntryError {
    #[error(
        "'{0}' is not an entry: write NAME=bot:level3, NAME=bot.py, NAME=handin:FOLDER, NAME=function:COMMAND or NAME=ugi:COMMAND"
    )]
    Form(String),
    #[error("'{0}' cannot be a name: one has 1 to {MOST_NAME_CHARS} printable characters")]
    Name(String),
    #[error("the command is empty, or has a quote that is never closed")]
    Command,
    #[error("the command has a curly quote, which quotes nothing: use \" or '")]
    CurlyQuote,
    #[error("handin: needs a file or a folder after it")]
    NoPath,
    #[error("there is no file or folder {0}")]
    Missing(String),
    #[error("there is no file {0}. A command is entered as function:COMMAND or ugi:COMMAND")]
    Unmarked(String),
    #[error("{0} cannot be entered: {1}")]
    Handin(String, String),
    #[error(transparent)]
    Bot(#[from] BotError),
}

impl FromStr for Kind {
    type Err = EntryError;

    fn from_str(text: &str) -> Result<Kind, EntryError> {
        let (kind, rest) = text.split_once(':').ok_or_else(|| EntryError::Form(excerpt(text)))?;
        match kind.trim().to_ascii_lowercase().as_str() {
            "bot" => Ok(Kind::Bot(rest.parse()?)),
            "function" => read_command(rest, cfg!(windows)).map(Kind::Function),
            "ugi" => read_command(rest, cfg!(windows)).map(Kind::Ugi),
            "handin" if rest.trim().is_empty() => Err(EntryError::NoPath),
            "handin" => Ok(Kind::Handin(rest.trim().into())),
            _ => Err(EntryError::Form(excerpt(text))),
        }
    }
}

/// Splits a command into words. On Windows a backslash is part of a path, so there it escapes only a quote.
fn read_command(text: &str, is_windows: bool) -> Result<Vec<String>, EntryError> {
    let (mut escaped, mut quote, mut chars) = (String::new(), None, text.chars());
    while let Some(c) = chars.next() {
        escaped.push(c);
        match c {
            '\\' if !is_windows || quote == Some('\'') => {}
            '\\' if chars.as_str().starts_with(['\'', '"']) => escaped.extend(chars.next()),
            '\\' => escaped.push(c),
            '\'' | '"' if quote.is_none() => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
    }
    match shell_words::split(&escaped).unwrap_or_default() {
        words if words.is_empty() => Err(EntryError::Command),
        words if words.iter().any(|word| word.starts_with(['“', '‘'])) => Err(EntryError::CurlyQuote),
        words => Ok(words),
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Kind::Bot(bot) => write!(f, "bot:{bot}"),
            Kind::Function(command) => write!(f, "function:{}", shell_words::join(command)),
            Kind::Ugi(command) => write!(f, "ugi:{}", shell_words::join(command)),
            Kind::Handin(path) => write!(f, "handin:{path}"),
        }
    }
}

serde_as_text!(Kind);

impl Entry {
    pub fn new(name: &str, kind: Kind) -> Result<Entry, EntryError> {
        Ok(Entry::unchecked(Entry::read_name(name)?, kind))
    }

    /// Reads `NAME=KIND:REST`. A Python or JavaScript file needs no `handin:`, nor does a folder, which is looked for
    /// from `within`. Without `NAME=`, it is named after its bot, its hand-in, or the last file in its command.
    pub fn read(text: &str, within: &Path) -> Result<Entry, EntryError> {
        let is_folder = |path: &str| path.ends_with('/') || (!path.is_empty() && within.join(path).is_dir());
        let (name, kind) = match split_at_kind(text) {
            Some((name, kind)) => (name, kind.parse()?),
            None => match text.split_once('=').map_or((None, text.trim()), |(name, path)| (Some(name), path.trim())) {
                (name, path) if Language::of(path).is_some() || is_folder(path) => (name, Kind::Handin(path.into())),
                _ => return Err(EntryError::Form(excerpt(text))),
            },
        };
        let own_name = match &kind {
            Kind::Bot(bot) => bot.to_string(),
            Kind::Function(words) | Kind::Ugi(words) => name_of(
                Path::new(words.iter().rfind(|word| word.contains(['.', '/'])).unwrap_or(&words[0])).file_stem(),
            ),
            Kind::Handin(path) if Path::new(path).file_name().is_none() => "handin".into(),
            Kind::Handin(path) if is_folder(path) => name_of(Path::new(path).file_name()),
            Kind::Handin(path) => name_of(Path::new(path).file_stem()),
        };
        Entry::new(name.unwrap_or(&own_name), kind)
    }

    pub(super) fn unchecked(name: String, kind: Kind) -> Entry {
        Entry { name, kind, folder: None, fingerprint: None, kit: Kit::default() }
    }

    pub(super) fn holding(self, handin: Handin) -> Entry {
        Entry { fingerprint: Some(handin.fingerprint()), kit: Kit { handin: Some(handin), ..self.kit }, ..self }
    }

    /// Reads a hand-in's files, without which it cannot play. `left_out` is told of each link among them.
    pub fn read_files(self, left_out: &mut dyn FnMut(&Path)) -> Result<Entry, EntryError> {
        let Kind::Handin(path) = &self.kind else { return Ok(self) };
        let (file, shown) = (self.folder.clone().unwrap_or_default().join(path), printable(path).into());
        if !file.exists() {
            return Err(if path.contains(' ') { EntryError::Unmarked(shown) } else { EntryError::Missing(shown) });
        }
        let handin = Handin::read(&file, left_out).map_err(|cause| EntryError::Handin(shown, cause))?;
        Ok(self.holding(handin))
    }

    /// The files and folders on this machine that are its own.
    pub fn own_paths(&self) -> Vec<PathBuf> {
        let folder = self.folder.as_deref().unwrap_or(Path::new("."));
        match &self.kind {
            Kind::Bot(_) => Vec::new(),
            Kind::Function(words) | Kind::Ugi(words) => Sandbox::files_of(words, folder, self.kit.owns_folder),
            Kind::Handin(path) => folder.join(path).canonicalize().into_iter().collect(),
        }
    }

    pub fn read_name(name: &str) -> Result<String, EntryError> {
        let name = name.trim();
        // The marks that change the direction of text could make one name look like another.
        if !(1..=MOST_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_hidden) {
            return Err(EntryError::Name(excerpt(name)));
        }
        Ok(name.into())
    }
}

/// The name, if there is one, and the text from its `KIND:` on. A name may hold `=` and `:`, and so may a command, so
/// the text is split at the first `=` that a kind follows.
fn split_at_kind(text: &str) -> Option<(Option<&str>, &str)> {
    let is_kind = |start: &str| !matches!(start.parse::<Kind>(), Err(EntryError::Form(_)));
    if is_kind(text) {
        return Some((None, text));
    }
    let mut start = 0;
    for part in text.split_inclusive(':') {
        if let Some(at) = part.rfind('=').filter(|at| is_kind(&part[at + 1..])) {
            return Some((Some(&text[..start + at]), &text[start + at + 1..]));
        }
        start += part.len();
    }
    None
}

fn name_of(file: Option<&OsStr>) -> String {
    file.unwrap_or_default().to_string_lossy().chars().take(MOST_NAME_CHARS).collect()
}

impl FromStr for Entry {
    type Err = EntryError;

    fn from_str(text: &str) -> Result<Entry, EntryError> {
        Entry::read(text, Path::new("."))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::property_config;

    #[test]
    fn entries_are_read_with_or_without_a_name() {
        let read = |text: &str| {
            text.parse::<Entry>().map_or_else(|error| error.to_string(), |it| format!("{}|{}", it.name, it.kind))
        };
        assert_eq!(read(" Ada L = Function: python3 'my bot.py' --k=1"), "Ada L|function:python3 'my bot.py' '--k=1'");
        assert_eq!(read("=1+1=bot:rules"), "=1+1|bot:rules");
        assert_eq!(read("ugi:python3 bots/deep.py"), "deep|ugi:python3 bots/deep.py");
        assert_eq!(read("class/Ada L.py"), "Ada L|handin:class/Ada L.py");
        assert_eq!(read("bo = bot.JS"), "bo|handin:bot.JS");
        assert_eq!(read("handin:class/cy"), "cy|handin:class/cy");
        assert_eq!(read("class/cy/"), "cy|handin:class/cy/");
        assert_eq!(read("bot:level3"), "level3|bot:level3");
        for (text, cause) in [
            ("a=python3 x", "not an entry"),
            ("a=ugi: ", "empty"),
            ("a\x1b=bot:rules", "cannot be a name"),
            ("a=bot:b", "not a bot"),
            ("a=ugi:python3 “my bot.py”", "curly quote"),
            (&"=".repeat(1 << 20), "not an entry"),
        ] {
            assert!(read(text).contains(cause), "{}", read(text));
        }
    }

    #[test]
    fn a_folder_needs_no_final_slash_and_keeps_its_whole_name() {
        let class = tempfile::tempdir().unwrap();
        std::fs::create_dir(class.path().join("J. Smith")).unwrap();
        for (text, name) in [("J. Smith", "J. Smith"), ("handin:J. Smith", "J. Smith"), ("jo = J. Smith", "jo")] {
            assert_eq!(Entry::read(text, class.path()), Entry::new(name, Kind::Handin("J. Smith".into())));
        }
        for text in ["K. Smith", "jo=", ""] {
            assert_eq!(Entry::read(text, class.path()), Err(EntryError::Form(text.into())));
        }
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = read_command(r#"C:\bots\a.exe "\\host\my bots\b" 'c\d' \"e"#, true).unwrap();
        assert_eq!(words, [r"C:\bots\a.exe", r"\\host\my bots\b", r"c\d", "\"e"]);
    }

    proptest! {
        #![proptest_config(property_config())]

        #[test]
        fn what_is_printed_is_read_back(
            name in "[A-Zé=]([ -~]{0,9}[a-z:=])?",
            words in prop::collection::vec("[ -~\t\né]{0,6}|[\\\\'\"#=: ]{0,4}", 1..4),
        ) {
            prop_assert_eq!(&read_command(&shell_words::join(&words), true).unwrap(), &words);
            let entry = Entry::new(&name, Kind::Ugi(words)).unwrap();
            prop_assert_eq!(format!("{name}={}", entry.kind).parse(), Ok(entry));
        }

        #[test]
        fn any_text_is_refused_or_can_be_stored(text in "(.{0,3}=)?(bot|ugi|Function|handin):(rules|[ -~é]{0,9})|\\PC{0,9}") {
            if let Ok(entry) = text.parse::<Entry>() {
                prop_assert_eq!(serde_json::from_str::<Entry>(&serde_json::to_string(&entry)?)?, entry);
            }
        }
    }
}
