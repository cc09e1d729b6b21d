//! Workers share no memory, so work and its reports cross between them as JSON.

use super::json;
use crate::service::{FAILED, Found, Lane, Reply, Report, Work};

/// A report, as it crosses to the service's worker.
#[derive(serde::Serialize, serde::Deserialize)]
pub enum Sent {
    SoFar(Reply),
    Done(Result<Found, String>),
}

pub fn read_report(text: &str) -> Report {
    match serde_json::from_str(text) {
        Ok(Sent::SoFar(reply)) => Report::SoFar(reply),
        Ok(Sent::Done(found)) => Report::Done(found.map_err(anyhow::Error::msg)),
        Err(_) => failure(None),
    }
}

pub fn failure(cause: Option<String>) -> Report {
    Report::Done(Err(anyhow::Error::msg(cause.unwrap_or_else(|| FAILED.into()))))
}

/// The kind of worker that is to do it, and its text. A chore is done here and now, as nobody else is waiting.
pub fn pass_on(work: Work) -> Result<(&'static str, String), Box<Report>> {
    if let Work::Chore(chore) = work {
        return Err(Box::new(Report::Done(chore())));
    }
    let lane = match work.lane() {
        Lane::Move | Lane::Entrant | Lane::Chore | Lane::Scan => "move",
        Lane::Cube => "cube",
        Lane::Study => "study",
        Lane::Shortest => "shortest",
    };
    Ok((lane, json(&work)))
}
