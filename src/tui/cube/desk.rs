//! The terminal's cube as a client of the service: what it was last shown, and the way to act and to ask.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use crate::cube::Cube;
use crate::host::{Client, Host};
use crate::play::{PageId, Practice};
use crate::service::{CubeAct, CubeSitting, Errand, FromClient, Request, Seen, ToClient};
use crate::tui::connection::{Connection, Cut, FAULT};

type Outcome = Result<(), String>;

pub struct CubeDesk {
    pub connection: Connection<Arc<CubeSitting>>,
    pub sitting: Arc<CubeSitting>,
    /// Whether an errand is under way. There is one at a time.
    is_waiting: bool,
    last_errand: u32,
}

fn greet(client: &Client, inbox: &Receiver<ToClient>) -> Option<Arc<CubeSitting>> {
    client.send(FromClient::WatchCube);
    inbox.iter().find_map(|it| if let ToClient::Cube { snapshot } = it { Some(snapshot) } else { None })
}

impl CubeDesk {
    /// No other client shares this cube.
    pub const PAGE: PageId = PageId(0);

    pub fn open(host: Host, cube: Cube) -> Result<CubeDesk, String> {
        let (connection, sitting) = Connection::open(host, greet)?;
        let mut desk = CubeDesk { connection, sitting, is_waiting: false, last_errand: 0 };
        desk.run(Errand::SetUp(Box::new(Practice::of(cube)))).map(|()| desk)
    }

    /// When this returns, the outcome is in `sitting`.
    pub fn act(&mut self, act: CubeAct) -> Outcome {
        self.call_off();
        self.connection.send(FromClient::ActOnCube { seen: self.seen(), batch: vec![act] });
        self.wait()
    }

    pub fn run(&mut self, errand: Errand) -> Outcome {
        self.start(errand);
        self.wait()
    }

    /// Its outcome comes from `poll`, unless something else is done first.
    pub fn start(&mut self, errand: Errand) {
        self.call_off();
        (self.is_waiting, self.last_errand) = (true, self.last_errand + 1);
        let request = Request::CubeErrand { seen: self.seen(), errand };
        self.connection.send(FromClient::Ask { id: self.last_errand, request });
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub fn call_off(&mut self) {
        if std::mem::take(&mut self.is_waiting) {
            self.connection.send(FromClient::Cancel { id: self.last_errand });
            // It may have been done just now. Once the pong is here, so is the revision that it made.
            self.connection.send(FromClient::Ping);
            let _ = self.wait();
        }
    }

    pub fn poll(&mut self) -> Option<Outcome> {
        while self.is_waiting {
            let heard = self.connection.poll()?;
            if let Some(outcome) = self.take(heard) {
                return Some(outcome);
            }
        }
        None
    }

    fn seen(&self) -> Seen {
        Seen { page: CubeDesk::PAGE, revision: self.sitting.mat.revision }
    }

    fn wait(&mut self) -> Outcome {
        loop {
            let heard = self.connection.wait();
            if let Some(outcome) = self.take(heard) {
                return outcome;
            }
        }
    }

    fn take(&mut self, heard: Result<ToClient, Cut<Arc<CubeSitting>>>) -> Option<Outcome> {
        let outcome = match heard {
            Err(Cut(sitting)) => {
                sitting.into_iter().for_each(|sitting| self.sitting = sitting);
                Err(FAULT.into())
            }
            Ok(ToClient::Cube { snapshot }) => {
                self.sitting = snapshot;
                return None;
            }
            Ok(ToClient::CubeAnswer { refusal, .. }) => refusal.map_or(Ok(()), Err),
            Ok(ToClient::Pong) => Ok(()),
            Ok(ToClient::Reply { .. }) if self.is_waiting => Ok(()),
            Ok(ToClient::Refusal { reason, .. }) if self.is_waiting => Err(reason),
            Ok(_) => return None,
        };
        self.is_waiting = false;
        Some(outcome)
    }
}
