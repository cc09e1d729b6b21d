//! A copy of this program that runs one command and outlives all that it starts.
//!
//! Linux makes it the parent of every orphan below it, even one that has left its process group or its session. Its
//! standard input is a socket to the league. It answers there with one byte, 0 or the error of starting the command.
//! When the command ends or the socket closes, as it does if the league is killed, it kills whatever is left.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::thread;

use rustix::io::Errno;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, WaitStatus, getpid, kill_process, kill_process_group,
    set_child_subreaper, setrlimit, wait,
};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// The first argument, by which the program knows that it is a keeper.
pub const NAME: &str = "entrant-keeper";

/// `None` if this process is not a keeper. A keeper ends in the way that its command did.
pub fn run_if_called(words: &[OsString]) -> Option<ExitCode> {
    let mut arguments = words.iter().skip(1).cloned();
    arguments.next().filter(|name| name == NAME)?;
    Some(keep(arguments).map_or(ExitCode::FAILURE, imitate))
}

fn keep(arguments: impl Iterator<Item = OsString>) -> io::Result<WaitStatus> {
    let mut line = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let started = start(arguments);
    let error = started.as_ref().err().map_or(0, |error| error.raw_os_error().unwrap_or(Errno::INVAL.raw_os_error()));
    // If the league is gone already, the thread below finds that out.
    let _ = line.write_all(&[error as u8]);
    let entrant = started?;
    let watch = move || {
        let _ = io::copy(&mut line, &mut io::sink());
        let _ = kill_process(entrant, Signal::KILL);
    };
    let status = thread::Builder::new().spawn(watch).and_then(|_| wait_for(entrant));
    // One signal to the whole group outruns processes that keep forking.
    let _ = kill_process_group(entrant, Signal::KILL);
    kill_orphans();
    status
}

fn start(mut arguments: impl Iterator<Item = OsString>) -> io::Result<Pid> {
    set_child_subreaper(Some(getpid()))?;
    // Handled and not ignored, since the command would inherit ignoring them.
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let (input, program) = arguments.next().zip(arguments.next()).ok_or(io::ErrorKind::InvalidInput)?;
    let child = Command::new(program).args(arguments).stdin(File::open(input)?).process_group(0).spawn()?;
    Ok(Pid::from_child(&child))
}

/// Also reaps the orphans that end meanwhile.
fn wait_for(entrant: Pid) -> io::Result<WaitStatus> {
    loop {
        match wait(WaitOptions::empty()) {
            Ok(Some((pid, status))) if pid == entrant => return Ok(status),
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Each that dies leaves us its own children, so this goes on until there are none.
fn kill_orphans() {
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_none() {
            let killed = children().filter(|&child| kill_process(child, Signal::KILL).is_ok()).count();
            if killed == 0 {
                return;
            }
            let _ = wait(WaitOptions::empty());
        }
    }
}

fn children() -> impl Iterator<Item = Pid> {
    fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| {
        let entry = entry.ok()?;
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // It reads `pid (name) state parent …`, and the name may hold anything.
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let parent: u32 = String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
        (parent == std::process::id()).then_some(pid)
    })
}

fn imitate(status: WaitStatus) -> ExitCode {
    if let Some(signal) = status.terminating_signal() {
        // A core file of the keeper would only mislead.
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    status.exit_status().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8))
}
