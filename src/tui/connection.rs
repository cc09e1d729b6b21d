//! The terminal's connection to the service. A client whose message makes the service panic is cut off, so this one
//! then connects again.

use std::io;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::host::{Client, Host};
use crate::play::Visitor;
use crate::service::{FromClient, ToClient};

/// Why something failed that was awaited when the connection was cut.
pub const FAULT: &str = "that met a fault in qubik";
const LOST: &str = "qubik met a fault, and cannot go on";

/// Waits for what a new client must be shown before it can act.
type Greet<G> = fn(&Client, &Receiver<ToClient>) -> Option<G>;

pub struct Connection<G> {
    client: Client,
    inbox: Receiver<ToClient>,
    /// Dropping it stores what is left to store.
    host: Host,
    greet: Greet<G>,
    /// Whether the service has cut it off, and would not have it back.
    is_lost: bool,
}

/// Nothing that was awaited will come. It holds the new greeting, if the service had the client back.
pub struct Cut<G>(pub Option<G>);

impl<G> Connection<G> {
    pub fn open(host: Host, greet: Greet<G>) -> Result<(Connection<G>, G), String> {
        let (client, inbox) = connect(&host);
        let greeting = greet(&client, &inbox).ok_or(LOST)?;
        Ok((Connection { client, inbox, host, greet, is_lost: false }, greeting))
    }

    /// Fails once nothing more can come.
    pub fn check(&self) -> io::Result<()> {
        if self.is_lost { Err(io::Error::other(LOST)) } else { Ok(()) }
    }

    pub fn send(&self, message: FromClient) {
        self.client.send(message);
    }

    /// The next message, if one has come.
    pub fn poll(&mut self) -> Option<Result<ToClient, Cut<G>>> {
        match self.inbox.try_recv() {
            Ok(message) => Some(Ok(message)),
            Err(TryRecvError::Disconnected) if !self.is_lost => Some(Err(self.come_back())),
            Err(_) => None,
        }
    }

    pub fn wait(&mut self) -> Result<ToClient, Cut<G>> {
        self.inbox.recv().map_err(|_| self.come_back())
    }

    fn come_back(&mut self) -> Cut<G> {
        (self.client, self.inbox) = connect(&self.host);
        let greeting = (self.greet)(&self.client, &self.inbox);
        self.is_lost = greeting.is_none();
        Cut(greeting)
    }

    /// As when it is dismissed: nothing more comes by the old line.
    #[cfg(test)]
    pub fn cut_off(&mut self) {
        self.inbox = mpsc::channel().1;
    }
}

fn connect(host: &Host) -> (Client, Receiver<ToClient>) {
    let (deliver, inbox) = mpsc::channel();
    (host.connect(Visitor::Owner, move |message| drop(deliver.send(message))), inbox)
}
