//! Steps the service, in the one worker that holds the saved games.

use wasm_bindgen::prelude::*;

use super::{handover, json, steady_ms, storage, wall_ms};
use crate::engine::Bot;
use crate::play::{Computer, Visitor};
use crate::service::{ClientId, Event, FromClient, FrontEnd, JobId, Options, Order, Output, Service, Time, ToClient};

#[wasm_bindgen]
extern "C" {
    /// Where a step's outputs go.
    pub type Post;
    #[wasm_bindgen(method)]
    fn tell(this: &Post, client: u32, message: &str);
    #[wasm_bindgen(method)]
    fn start(this: &Post, job: u32, lane: &str, work: &str);
    #[wasm_bindgen(method)]
    fn stop(this: &Post, job: u32);
}

fn now() -> Time {
    Time { steady: steady_ms() as u64, wall: wall_ms() as i64 }
}

/// The service, with the events that wait for its next step. Everyone at this browser is the owner.
#[wasm_bindgen]
pub struct Core {
    service: Service,
    events: Vec<Event>,
    post: Post,
}

#[wasm_bindgen]
impl Core {
    /// The saved games are in this folder of the origin's private file system. `hindrance` says why there can be none.
    pub async fn open(folder: String, hindrance: Option<String>, secret: Vec<u8>, seed: u32, post: Post) -> Core {
        let store = storage::open(&folder, hindrance).await;
        let options = Options { has_rooms: false, ..Options::new(FrontEnd::Page, seed.into()) };
        let secret = secret.try_into().expect("the page gives 32 random bytes");
        let service = Service::new(store, options, Bot::all().map(Computer::Bot).collect(), secret, now());
        Core { service, events: Vec::new(), post }
    }

    /// A tab has come.
    pub fn arrive(&mut self, client: u32) {
        self.events.push(Event::Arrived(ClientId(client.into()), Visitor::Owner));
    }

    /// A tab has sent a message.
    pub fn hear(&mut self, client: u32, text: &str) {
        match FromClient::read(text) {
            Ok(message) => self.events.push(Event::Said(ClientId(client.into()), message)),
            Err(refusal) => self.tell(ClientId(client.into()), &refusal),
        }
    }

    /// A tab has gone.
    pub fn leave(&mut self, client: u32) {
        self.events.push(Event::Left(ClientId(client.into())));
    }

    /// A searcher has reported.
    pub fn report(&mut self, job: u32, report: &str) {
        self.events.push(Event::Worked(JobId(job.into()), handover::read_report(report)));
    }

    /// A job will never report. The cause, if it is known, is a clause for the player.
    pub fn fail(&mut self, job: u32, cause: Option<String>) {
        self.events.push(Event::Worked(JobId(job.into()), handover::failure(cause)));
    }

    /// Gives the milliseconds until it needs another step.
    pub fn step(&mut self) -> u32 {
        for output in self.service.step(now(), std::mem::take(&mut self.events)) {
            match output {
                Output::Tell(client, message) => self.tell(client, &message),
                Output::Start(Order { id, work, .. }) => match handover::pass_on(work) {
                    Ok((lane, work)) => self.post.start(id.0 as u32, lane, &work),
                    Err(report) => self.events.push(Event::Worked(id, *report)),
                },
                Output::Stop(job) => self.post.stop(job.0 as u32),
                Output::Dismiss(_) => unreachable!("a panic ends the worker"),
            }
        }
        if self.events.is_empty() { self.service.due().saturating_sub(now().steady) as u32 } else { 0 }
    }

    /// All that is saved, as an SQLite file.
    pub fn backup(&self) -> Result<Vec<u8>, JsError> {
        self.service.backup().map_err(|error| JsError::new(&error.to_string()))
    }

    /// Replaces all that is saved by such a file, or else changes nothing. The service must then be opened afresh.
    pub fn restore(&mut self, backup: Vec<u8>) -> Result<(), JsError> {
        self.service.restore(backup).map_err(|error| JsError::new(&error.to_string()))
    }
}

impl Core {
    fn tell(&self, client: ClientId, message: &ToClient) {
        self.post.tell(client.0 as u32, &json(message));
    }
}

/// The files that a server would make on request, as a JSON object of paths and texts.
#[wasm_bindgen]
pub fn fixed_files() -> Result<String, JsError> {
    Ok(json(&crate::service::fixed_files()?))
}
