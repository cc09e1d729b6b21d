//! Who has entered a league and who has left it, and so which of the games in its file still count.

use std::collections::HashMap;

use super::line::{Entered, Line};
use super::played::{LeagueStage, Played};
use crate::league::MOST_ENTRANTS;

struct Member {
    /// As it last entered.
    entered: Entered,
    /// The line at which it did, or `None` if it has been voided since.
    since: Option<usize>,
}

#[derive(Default)]
pub struct Roll {
    /// A name keeps its number here for good, since the seeds of its games and of all others' depend on their numbers.
    members: Vec<Member>,
    numbers: HashMap<String, usize>,
    present: usize,
    /// The last line at which anyone came or went.
    last_change: usize,
}

impl Roll {
    /// Takes each line of the file in turn, with its number.
    pub fn note(&mut self, line: &Line, at: usize) -> Result<(), String> {
        let absent = |name: &str| format!("no entrant is named {name:?}");
        match line {
            Line::Entrant(entered) if self.entered(&entered.entry.name).is_some() || self.present == MOST_ENTRANTS => {
                return Err(format!("a league has each entrant once, and at most {MOST_ENTRANTS}"));
            }
            Line::Entrant(entered) => {
                let member = Member { entered: entered.clone(), since: Some(at) };
                match *self.numbers.entry(entered.entry.name.clone()).or_insert(self.members.len()) {
                    number if number < self.members.len() => self.members[number] = member,
                    _ => self.members.push(member),
                }
                (self.present, self.last_change) = (self.present + 1, at);
            }
            Line::Void(void) => {
                let member = self.numbers.get(&void.entrant).map(|&number| &mut self.members[number]);
                member.and_then(|member| member.since.take()).ok_or_else(|| absent(&void.entrant))?;
                (self.present, self.last_change) = (self.present - 1, at);
            }
            Line::Game(game) => {
                if let Some(name) = [&game.x, &game.o].into_iter().find(|name| self.entered(name).is_none()) {
                    return Err(absent(name));
                }
            }
            Line::Swiss(draw) => {
                if let Some(name) = draw.names().find(|name| self.entered(name).is_none()) {
                    return Err(absent(name));
                }
            }
            Line::League { .. } => {}
        }
        Ok(())
    }

    /// Those who are in the league now, with their numbers.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Entered)> {
        let members = self.members.iter().enumerate();
        members.filter(|(_, member)| member.since.is_some()).map(|(number, member)| (number, &member.entered))
    }

    fn member(&self, name: &str) -> Option<&Member> {
        self.numbers.get(name).map(|&number| &self.members[number])
    }

    pub fn entered(&self, name: &str) -> Option<&Entered> {
        self.member(name).filter(|member| member.since.is_some()).map(|member| &member.entered)
    }

    /// The names of all who have ever entered.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.numbers.keys()
    }

    /// Whether what played under this name at that line is still in the league.
    pub fn stands(&self, name: &str, at: usize) -> bool {
        self.member(name).and_then(|member| member.since).is_some_and(|since| since < at)
    }

    pub fn is_void(&self, game: &Played, at: usize) -> bool {
        !self.stands(&game.x, at) || !self.stands(&game.o, at)
    }

    /// A final counts only if nobody has come or gone since.
    pub fn counts(&self, game: &Played, at: usize) -> bool {
        !self.is_void(game, at) && (game.stage == LeagueStage::Table || at > self.last_change)
    }
}
