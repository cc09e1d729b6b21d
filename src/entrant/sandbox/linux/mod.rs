//! The sandbox on Linux.

mod bwrap;
mod filter;
mod watch;

use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, Command};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Pid, PidfdFlags, WaitId, WaitIdOptions, pidfd_open, waitid};

use super::limits::{Limit, USUAL_MEMORY};
use super::room::{Room, Sandbox};
use crate::entrant::Forfeit;
use crate::entrant::children::keep_exit_statuses;
use watch::Watch;

/// How often its use is measured. The kernel's own ceilings hold in between.
const GLANCE: Duration = Duration::from_millis(25);
/// The kernel frees namespaces late, so a quick league can run out of them for a moment.
const RETRIES: [Duration; 3] = [Duration::from_millis(50), Duration::from_millis(500), Duration::from_secs(2)];

/// Whether this machine can make a sandbox, and if not, why. It is found out by making one.
pub fn check() -> Result<(), String> {
    static FOUND: OnceLock<Result<(), String>> = OnceLock::new();
    let attempt = || {
        keep_exit_statuses();
        let room = Room::new(&Sandbox { memory: USUAL_MEMORY, private: Vec::new() }, "/".into());
        let (_confined, mut child) = Confined::try_spawn(&room, &["true".into()], &[])?;
        let status = child.wait().map_err(|error| error.to_string())?;
        if status.success() { Ok(()) } else { Err(format!("a command in it ended with {status}")) }
    };
    FOUND.get_or_init(attempt).clone()
}

/// A command in a sandbox. All its processes end when this is dropped, or when we end in any way.
pub struct Confined {
    watch: Arc<Watch>,
    /// The thread that started it and watches it, and a line that is closed to tell it to finish.
    watcher: Option<(JoinHandle<()>, Sender<()>)>,
}

impl Confined {
    /// The child has pipes for all three streams. An error is the machine's fault, and never the entrant's.
    pub fn spawn(room: &Room, words: &[String], variables: &[(&str, String)]) -> Result<(Confined, Child), String> {
        check()?;
        RETRIES.into_iter().fold(Confined::try_spawn(room, words, variables), |result, pause| {
            result.or_else(|_| {
                thread::sleep(pause);
                Confined::try_spawn(room, words, variables)
            })
        })
    }

    fn try_spawn(room: &Room, words: &[String], variables: &[(&str, String)]) -> Result<(Confined, Child), String> {
        let ((command, report), memory) = (bwrap::command(room, words, variables)?, room.memory);
        let ((tell, told), (line, closed)) = (mpsc::channel(), mpsc::channel());
        // Linux kills the sandbox when the thread that started it ends, so that is a thread of its own.
        let work = move || {
            let (child, watch) = match start(command, report, memory) {
                Ok(started) => started,
                Err(cause) => return drop(tell.send(Err(cause))),
            };
            let outer = pidfd_open(Pid::from_child(&child), PidfdFlags::empty());
            let _ = tell.send(Ok((child, watch.clone())));
            while closed.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) && watch.breach().is_none() {}
            watch.kill();
            // Bubblewrap ends once all within it have. If it were killed sooner, nobody would reap them.
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _: Result<_, Errno> = outer.and_then(|it| retry_on_intr(|| waitid(WaitId::PidFd(it.as_fd()), options)));
        };
        let watcher = thread::Builder::new().stack_size(256 << 10).spawn(work).map_err(|error| error.to_string())?;
        let (child, watch) = told.recv().map_err(|error| error.to_string())??;
        Ok((Confined { watch, watcher: Some((watcher, line)) }, child))
    }

    pub fn end(&self) {
        self.watch.kill();
    }

    /// The limit that it has passed, now or earlier.
    pub fn breach(&self) -> Option<Forfeit> {
        self.watch.breach().map(|limit| limit.forfeit(self.watch.memory))
    }

    /// The limit that a crash came of.
    pub fn breach_behind(&self, crash: &Forfeit) -> Option<Forfeit> {
        Limit::behind(crash).map(|limit| limit.forfeit(self.watch.memory))
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        if let Some((watcher, line)) = self.watcher.take() {
            drop(line);
            let _ = watcher.join();
        }
    }
}

/// Starts bubblewrap, and lets the command past its gate only once the limits are set and watched.
fn start(mut command: Command, report: impl Read, memory: u64) -> Result<(Child, Arc<Watch>), String> {
    let mut child = command.spawn().map_err(|error| format!("bwrap cannot be started: {error}"))?;
    // It holds the far end of the report.
    drop(command);
    let is_at_gate = child.stdout.as_mut().is_some_and(|output| output.read_exact(&mut [0]).is_ok());
    if !is_at_gate {
        let errors = child.wait_with_output().map(|output| output.stderr).unwrap_or_default();
        return Err(bwrap::why_not(&String::from_utf8_lossy(&errors)));
    }
    let watch = bwrap::first_process(report).and_then(|first| Watch::begin(first, memory)).and_then(|watch| {
        child.stdin.as_mut().map(|input| input.write_all(b"\n")).transpose()?;
        Ok(Arc::new(watch))
    });
    match watch {
        Ok(watch) => Ok((child, watch)),
        Err(error) => {
            // This closes its input, at which the gate gives up.
            let _ = child.wait();
            Err(format!("its limits cannot be set: {error}"))
        }
    }
}
