//! How the entrants that are given differ from those in a league's file.

use super::journal::{Entered, Roll};
use crate::entrant::Entry;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// A hand-in's files are not those that played.
    Handin,
    /// A file that its command names has changed. The entrant may have written that file itself.
    Files,
    /// Its name now stands for another bot or command.
    Entry,
    /// It is no longer given.
    Gone,
}

/// Each entrant of the file that is not given as it was.
pub fn changes<'a>(roll: &'a Roll, given: &[Entered]) -> Vec<(&'a Entry, Change)> {
    let is_handin = |entry: &Entry| entry.fingerprint.is_some();
    let change = |Entered { entry: old, files }: &'a Entered| {
        let change = match given.iter().find(|new| new.entry.name == old.name) {
            None => Change::Gone,
            Some(new) if new.entry != *old && is_handin(old) && is_handin(&new.entry) => Change::Handin,
            Some(new) if new.entry != *old => Change::Entry,
            // Release 0.1.0 kept no checksum, so nothing is known of its entrants' files.
            Some(new) if files.is_some() && new.files != *files => Change::Files,
            Some(_) => return None,
        };
        Some((old, change))
    };
    roll.present().filter_map(|(_, entered)| change(entered)).collect()
}
