//! A numbered list to choose from: the opponents, the games, or the lengths of puzzles.

use ratatui::crossterm::event::KeyCode;
use ratatui::style::Stylize;

use super::draw::Row;
use super::input::Done;
use super::{Panel, Screen, Target};
use crate::play::Computer;
use crate::play::study::Puzzle;
use crate::service::NamedGame;
use crate::tui::puzzles::Puzzles;
use crate::tui::{Desk, entry, words};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Opponent(Option<Computer>),
    Game(NamedGame),
    Length(Option<u32>),
}

#[derive(Clone, PartialEq)]
pub struct List {
    pub question: &'static str,
    items: Vec<(Item, String)>,
    at: usize,
}

impl List {
    pub fn of_opponents(desk: &Desk) -> List {
        let item = |opponent| (Item::Opponent(opponent), words::opponent(opponent));
        let items = desk.opponents().into_iter().map(item).collect();
        List::new(words::OPPONENT_QUESTION, items, Item::Opponent(desk.game().bot()))
    }

    pub fn of_games(desk: &Desk) -> List {
        let items = NamedGame::ALL.map(|game| (Item::Game(game), words::named_game(game)));
        let present = NamedGame::ALL.into_iter().find(|game| game.is(desk.game().origin().setup));
        List::new(words::GAME_QUESTION, items.into(), Item::Game(present.unwrap_or(NamedGame::ALL[0])))
    }

    /// Each length has its own number.
    pub fn of_lengths(puzzles: &Puzzles) -> List {
        let fitting = puzzles.standing().map(|standing| format!(": win in {}", standing.next_length));
        let by_results = (Item::Length(None), format!("By my results{}", fitting.unwrap_or_default()));
        let lengths = Puzzle::LENGTHS.map(|length| (Item::Length(Some(length)), format!("Win in {length}")));
        let items = [by_results].into_iter().chain(lengths).collect();
        List::new("How long are the next puzzles to be?", items, Item::Length(puzzles.length))
    }

    fn new(question: &'static str, items: Vec<(Item, String)>, present: Item) -> List {
        List { question, at: items.iter().position(|(item, _)| *item == present).unwrap_or(0), items }
    }

    /// As many as fit, with the one that is chosen among them.
    pub fn rows(&self, height: u16) -> Vec<Row> {
        let row = |(at, (_, title)): (usize, &(Item, String))| {
            let text = format!("{:>2} {title}", at + 1);
            let mut row = Row::default();
            let span = if at == self.at { format!("[{text}]").reversed() } else { format!(" {text} ").into() };
            row.push(span, Some(Target::Item(at)));
            row
        };
        self.items.iter().enumerate().skip((self.at + 1).saturating_sub(height.into())).map(row).collect()
    }
}

impl Screen<'_> {
    pub(super) fn list_key(&mut self, code: KeyCode) -> Done {
        let Panel::List(List { items, at, .. }) = &mut self.panel else { return Ok(()) };
        let count = items.len();
        match code {
            KeyCode::Down | KeyCode::Right | KeyCode::Tab => *at = (*at + 1) % count,
            KeyCode::Up | KeyCode::Left | KeyCode::BackTab => *at = (*at + count - 1) % count,
            KeyCode::Char(digit @ '0'..='9') => {
                self.write(digit);
                return Ok(());
            }
            KeyCode::Enter | KeyCode::Char(' ') => {
                let typed = std::mem::take(&mut self.typed);
                let at = if typed.is_empty() { *at } else { entry::read_place(&typed, count)? };
                return self.take_item(at);
            }
            _ => return Err("choose by the arrows or a number, and then Enter".into()),
        }
        self.typed.clear();
        Ok(())
    }

    pub(super) fn take_item(&mut self, at: usize) -> Done {
        let Panel::List(list) = &self.panel else { return Ok(()) };
        match list.items.get(at) {
            Some(&(Item::Opponent(opponent), _)) => self.desk.begin_against(opponent)?,
            Some(&(Item::Game(game), _)) => self.desk.begin_named(game)?,
            Some(&(Item::Length(length), _)) => self.puzzles.next_of_length(self.desk, length),
            None => return Ok(()),
        }
        self.show(Panel::Board);
        Ok(())
    }
}
