//! The terminal as a client of the service: what it was last shown, and the way to act and to ask.

use std::collections::HashMap;
use std::io;
use std::sync::mpsc::Receiver;

use super::connection::{Connection, Cut, FAULT};
use crate::engine::Weights;
use crate::host::{Client, Host};
use crate::play::{Action, Computer, Game, Mode, Rung, Setup};
use crate::service::{FromClient, Menu, NamedGame, Reply, Request, Sitting, ToClient};

/// A request that has been sent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ticket(u32);

pub struct Desk {
    connection: Connection<Greeting>,
    menu: Menu,
    pub sitting: Sitting,
    /// For the last action.
    answer: Option<Result<(), String>>,
    open: HashMap<Ticket, Open>,
    last_ticket: Ticket,
}

type Greeting = (Menu, Sitting);

/// What has come for a request, and has not been taken yet.
#[derive(Default)]
struct Open {
    interim: Option<Reply>,
    reply: Option<Result<Reply, String>>,
}

fn greet(_: &Client, inbox: &Receiver<ToClient>) -> Option<Greeting> {
    let menu = inbox.iter().find_map(|it| if let ToClient::Hello { menu } = it { Some(menu) } else { None })?;
    inbox
        .iter()
        .find_map(|it| if let ToClient::Game { snapshot } = it { Some(snapshot) } else { None })
        .map(|it| (menu, it))
}

impl Desk {
    /// `opening` begins a game or resumes one.
    pub fn open(host: Host, opening: Request) -> Result<Desk, String> {
        let (connection, (menu, sitting)) = Connection::open(host, greet)?;
        let (answer, open, last_ticket) = (None, HashMap::new(), Ticket(0));
        let mut desk = Desk { connection, menu, sitting, answer, open, last_ticket };
        desk.ask(opening).map(|_| desk)
    }

    /// Fails once nothing more can come. Every loop that waits must ask.
    pub fn check(&self) -> io::Result<()> {
        self.connection.check()
    }

    pub fn game(&self) -> &Game {
        &self.sitting.game
    }

    /// Takes up whatever has come, and says whether anything had.
    pub fn refresh(&mut self) -> bool {
        let mut has_news = false;
        while let Some(heard) = self.connection.poll() {
            self.hear(heard);
            has_news = true;
        }
        has_news
    }

    /// Waits for the next message.
    pub fn wait(&mut self) {
        let heard = self.connection.wait();
        self.hear(heard);
    }

    /// After a cut, whatever was awaited fails, and the game goes on.
    fn hear(&mut self, heard: Result<ToClient, Cut<Greeting>>) {
        let greeting = match heard {
            Ok(message) => return self.take(message),
            Err(Cut(greeting)) => greeting,
        };
        self.answer.get_or_insert(Err(FAULT.into()));
        self.open.values_mut().for_each(|open| _ = open.reply.get_or_insert(Err(FAULT.into())));
        if let Some(greeting) = greeting {
            (self.menu, self.sitting) = greeting;
        }
    }

    fn take(&mut self, message: ToClient) {
        let mut note = |id, reply| _ = self.open.entry(Ticket(id)).and_modify(|open| open.reply = Some(reply));
        match message {
            ToClient::Game { snapshot } => self.sitting = snapshot,
            ToClient::Answer { refusal } => self.answer = Some(refusal.map_or(Ok(()), Err)),
            ToClient::Reply { id, reply } => note(id, Ok(reply)),
            ToClient::Refusal { id, reason } => note(id, Err(reason)),
            ToClient::Interim { id, reply } => {
                self.open.entry(Ticket(id)).and_modify(|open| open.interim = Some(reply));
            }
            _ => {}
        }
    }

    /// Acts on the game as it was last shown. When this returns, the outcome is stored and in `sitting`.
    pub fn act(&mut self, action: Action) -> Result<(), String> {
        let Game { id: game, revision, .. } = *self.game();
        self.answer = None;
        self.connection.send(FromClient::Act { game, revision, action });
        loop {
            self.wait();
            if let Some(answer) = self.answer.take() {
                return answer;
            }
        }
    }

    /// Asks without waiting.
    pub fn send(&mut self, request: Request) -> Ticket {
        self.last_ticket.0 += 1;
        self.open.insert(self.last_ticket, Open::default());
        self.connection.send(FromClient::Ask { id: self.last_ticket.0, request });
        self.last_ticket
    }

    pub fn has_reply(&self, ticket: Ticket) -> bool {
        self.open.get(&ticket).is_some_and(|open| open.reply.is_some())
    }

    /// The newest interim reply, if one has come since this was last asked.
    pub fn interim(&mut self, ticket: Ticket) -> Option<Reply> {
        self.open.get_mut(&ticket)?.interim.take()
    }

    /// Waits for the reply, or for why there is none.
    pub fn reply(&mut self, ticket: Ticket) -> Result<Reply, String> {
        while self.open.get(&ticket).is_some_and(|open| open.reply.is_none()) {
            self.wait();
        }
        self.open.remove(&ticket).and_then(|open| open.reply).unwrap_or_else(|| Err("that was called off".into()))
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        self.open.remove(&ticket);
        self.connection.send(FromClient::Cancel { id: ticket.0 });
    }

    pub fn ask(&mut self, request: Request) -> Result<Reply, String> {
        let ticket = self.send(request);
        self.reply(ticket)
    }

    /// Begins a game like this one, or on another level of the ladder.
    pub fn begin(&mut self, level: Option<Rung>) -> Result<(), String> {
        let mut setup = self.game().choices();
        if let Some(level) = level {
            setup.mode.level().ok_or("only the handicap ladder has levels")?;
            setup.mode = Mode::Handicap { level };
        }
        self.act(Action::NewGame { setup })
    }

    /// Those whom a game like this one can be against. `None` is a second person.
    pub fn opponents(&self) -> Vec<Option<Computer>> {
        self.menu.opponents_for(self.game().origin().setup)
    }

    pub fn begin_against(&mut self, opponent: Option<Computer>) -> Result<(), String> {
        self.act(Action::NewGame { setup: Setup { opponent, ..self.game().choices() } })
    }

    pub fn begin_named(&mut self, game: NamedGame) -> Result<(), String> {
        self.act(Action::NewGame { setup: game.instead_of(self.game().choices()) })
    }

    /// `None` resets them.
    pub fn set_weights(&mut self, weights: Option<Weights>) -> Result<(), String> {
        self.ask(Request::SetWeights { weights }).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;
    use crate::tui::tests::{desk, two_people};

    #[test]
    fn when_it_is_cut_off_what_it_awaited_fails_and_the_game_goes_on() {
        let desk = &mut desk(two_people("3x3"));
        let place = |index| Action::Place { cell: Cell::new(index) };
        desk.act(place(0)).unwrap();
        let hint = desk.send(Request::Hint);
        desk.connection.cut_off();
        assert!(desk.refresh() && desk.has_reply(hint));
        assert_eq!(desk.reply(hint).err().as_deref(), Some(FAULT));
        assert_eq!(desk.act(place(1)), Ok(()));
        desk.connection.cut_off();
        assert_eq!(desk.act(place(1)), Err(FAULT.into()));
        desk.connection.cut_off();
        assert_eq!(desk.ask(Request::Hint).err().as_deref(), Some(FAULT));
        assert_eq!((desk.act(place(2)), desk.game().moves().len(), desk.check().is_ok()), (Ok(()), 3, true));
    }
}
