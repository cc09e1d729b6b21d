//! `--cluster`, which several commands share.

use std::path::PathBuf;

use clap::Args;

use super::bar;
use crate::cli::say;
use crate::entrant::myself::INTERPRETER;
use crate::jobs::{Cluster, Place};

#[derive(Args, Clone)]
pub struct ClusterOption {
    /// Shares the work out with Dask: give a scheduler's address, such as tcp://lab1:8786, or `local` for this machine.
    /// It needs qubik's Python package, installed with its `cluster` extra
    #[arg(long, value_name = "ADDRESS|local", value_parser = address)]
    cluster: Option<String>,
}

fn address(text: &str) -> Result<String, String> {
    let (scheme, place) = text.split_once("://").unwrap_or(("tcp", text));
    let is_sound = |(host, port): (&str, &str)| {
        !host.is_empty() && !host.contains(char::is_whitespace) && port.parse().is_ok_and(|port: u16| port > 0)
    };
    match scheme {
        _ if text == "local" => Ok(text.into()),
        "http" | "https" => Err("that is a dashboard's address: give the scheduler's, such as tcp://lab1:8786".into()),
        _ if place.rsplit_once(':').is_some_and(is_sound) => Ok(format!("{scheme}://{place}")),
        _ => Err("give `local`, or a scheduler's host and port, such as tcp://lab1:8786".into()),
    }
}

impl ClusterOption {
    pub fn is_given(&self) -> bool {
        self.cluster.is_some()
    }

    pub fn is_remote(&self) -> bool {
        self.place(1).is_remote()
    }

    /// `side_by_side` is how many jobs run at once, if they run on this machine.
    pub fn place(&self, side_by_side: usize) -> Place {
        let Some(address) = self.cluster.clone() else { return Place::Threads(side_by_side) };
        let on_the_path = || PathBuf::from(if cfg!(windows) { "python" } else { "python3" });
        Place::Cluster(Cluster {
            address,
            local_threads: side_by_side.max(1),
            python: INTERPRETER.get().map_or_else(on_the_path, |python| python.executable.clone()),
            warn: |text| bar::over(|| say!("warning: {text}")),
        })
    }
}
