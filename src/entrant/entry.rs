use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::{excerpt, serde_as_text};
use crate::engine::{Bot, BotError};

const MOST_NAME_CHARS: usize = 40;

/// A named player, written `NAME=bot:B`, `NAME=function:COMMAND` or `NAME=ugi:COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub kind: Kind,
    /// Where its command runs.
    pub folder: Option<PathBuf>,
}

/// A command is a program and its arguments. It is split into words as a shell would, but no shell runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Bot(Bot),
    Function(Vec<String>),
    Ugi(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntryError {
    #[error("'{0}' is not an entry: write NAME=bot:level3, NAME=function:COMMAND or NAME=ugi:COMMAND")]
    Form(String),
    #[error("'{0}' cannot be a name: one has 1 to {MOST_NAME_CHARS} printable characters")]
    Name(String),
    #[error("the command is empty, or has a quote that is never closed")]
    Command,
    #[error(transparent)]
    Bot(#[from] BotError),
}

impl FromStr for Kind {
    type Err = EntryError;

    fn from_str(text: &str) -> Result<Kind, EntryError> {
        let (kind, rest) = text.split_once(':').ok_or_else(|| EntryError::Form(excerpt(text)))?;
        let command = || shell_words::split(rest).ok().filter(|words| !words.is_empty()).ok_or(EntryError::Command);
        match kind.trim().to_ascii_lowercase().as_str() {
            "bot" => Ok(Kind::Bot(rest.parse()?)),
            "function" => command().map(Kind::Function),
            "ugi" => command().map(Kind::Ugi),
            _ => Err(EntryError::Form(excerpt(text))),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Kind::Bot(bot) => write!(f, "bot:{bot}"),
            Kind::Function(command) => write!(f, "function:{}", shell_words::join(command)),
            Kind::Ugi(command) => write!(f, "ugi:{}", shell_words::join(command)),
        }
    }
}

serde_as_text!(Kind);

impl Entry {
    pub fn new(name: &str, kind: Kind) -> Result<Entry, EntryError> {
        // The marks that change the direction of text could make one name look like another.
        let is_hidden = |c: char| {
            c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let name = name.trim();
        if !(1..=MOST_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_hidden) {
            return Err(EntryError::Name(excerpt(name)));
        }
        Ok(Entry { name: name.into(), kind, folder: None })
    }
}

impl FromStr for Entry {
    type Err = EntryError;

    /// Without `NAME=`, it is named after its bot, or after the last file in its command.
    fn from_str(text: &str) -> Result<Entry, EntryError> {
        let kind = match text.parse::<Kind>() {
            Err(EntryError::Form(form)) => {
                let split = text.match_indices('=').map(|(at, _)| (&text[..at], text[at + 1..].parse::<Kind>()));
                let mut named = split.filter(|(_, kind)| !matches!(kind, Err(EntryError::Form(_))));
                let (name, kind) = named.next().ok_or(EntryError::Form(form))?;
                return Entry::new(name, kind?);
            }
            kind => kind?,
        };
        let name = match &kind {
            Kind::Bot(bot) => bot.to_string(),
            Kind::Function(words) | Kind::Ugi(words) => {
                let file = words.iter().rfind(|word| word.contains(['.', '/'])).unwrap_or(&words[0]);
                PathBuf::from(file)
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .chars()
                    .take(MOST_NAME_CHARS)
                    .collect()
            }
        };
        Entry::new(&name, kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_read_with_or_without_a_name() {
        let read = |text: &str| {
            text.parse::<Entry>().map_or_else(|error| error.to_string(), |it| format!("{}|{}", it.name, it.kind))
        };
        assert_eq!(read(" Ada L = Function: python3 'my bot.py' --k=1"), "Ada L|function:python3 'my bot.py' '--k=1'");
        assert_eq!(read("=1+1=bot:rules"), "=1+1|bot:rules");
        assert_eq!(read("ugi:python3 bots/deep.py"), "deep|ugi:python3 bots/deep.py");
        assert_eq!(read("bot:level3"), "level3|bot:level3");
        for (text, cause) in [
            ("a=python3 x", "not an entry"),
            ("a=ugi: ", "empty"),
            ("a\x1b=bot:rules", "cannot be a name"),
            ("a=bot:b", "not a bot"),
        ] {
            assert!(read(text).contains(cause), "{}", read(text));
        }
    }
}
