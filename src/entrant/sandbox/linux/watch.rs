//! Holds a sandbox to its limits from outside, with no control groups, which an ordinary user may not have.
//!
//! What it uses is measured, so that a forfeit can name the limit. Behind each limit stands a looser ceiling that the
//! kernel enforces, for what can happen between two measurements.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustix::process::{Pid, PidfdFlags, Resource, Rlimit, Signal, getrlimit, pidfd_open, pidfd_send_signal, prlimit};

use crate::entrant::sandbox::limits::{Limit, MOST_PROCESSES, MOST_SCRATCH_BYTES, MOST_SCRATCH_FILES};
use crate::entrant::sandbox::room::SCRATCH;

const MOST_OPEN_FILES: u64 = 256;

pub struct Watch {
    pub memory: u64,
    /// When this ends, the kernel kills the rest.
    first: OwnedFd,
    /// The sandbox's own /proc, which lists its processes alone.
    processes: File,
    /// Held open, it can still be measured after a crash.
    scratch: File,
    passed: OnceLock<Limit>,
}

impl Watch {
    /// The first process has started nothing yet, so all will inherit its ceilings.
    pub fn begin(first: Pid, memory: u64) -> io::Result<Watch> {
        let outside = format!("/proc/{}", first.as_raw_nonzero());
        let watch = Watch {
            memory,
            first: pidfd_open(first, PidfdFlags::empty())?,
            processes: File::open(format!("{outside}/root/proc"))?,
            scratch: File::open(format!("{outside}/root{SCRATCH}"))?,
            passed: OnceLock::new(),
        };
        for (resource, most) in [
            // This counts what is set aside and never touched, such as the stacks of threads.
            (Resource::Data, memory.saturating_mul(2).saturating_add(1 << 30)),
            (Resource::Nproc, 2 * MOST_PROCESSES),
            (Resource::Nofile, MOST_OPEN_FILES),
            (Resource::Core, 0),
        ] {
            let most = Some(getrlimit(resource).maximum.map_or(most, |ours| ours.min(most)));
            prlimit(Some(first), resource, Rlimit { current: most, maximum: most })?;
        }
        // If the machine runs out of memory, entrants go before the league does.
        let _ = fs::write(format!("{outside}/oom_score_adj"), "1000");
        Ok(watch)
    }

    pub fn kill(&self) {
        let _ = pidfd_send_signal(&self.first, Signal::KILL);
    }

    /// The first limit that it was seen to pass, now or earlier.
    pub fn breach(&self) -> Option<Limit> {
        self.passed.get().copied().or_else(|| self.measure().map(|limit| *self.passed.get_or_init(|| limit)))
    }

    fn measure(&self) -> Option<Limit> {
        if let Ok(disk) = rustix::fs::fstatvfs(&self.scratch)
            && ((disk.f_blocks - disk.f_bfree) * disk.f_frsize > MOST_SCRATCH_BYTES
                || disk.f_files - disk.f_ffree > MOST_SCRATCH_FILES)
        {
            return Some(Limit::Disk);
        }
        let (mut threads, mut sizes) = (0, Vec::new());
        for process in self.processes() {
            let status = read(&process.join("status"));
            threads += sum(&status, &["Threads:"]).unwrap_or(0);
            if threads > MOST_PROCESSES {
                return Some(Limit::Processes);
            }
            sizes.extend(resident(process, &status));
        }
        // Pages that a fork shares are in each one's size. Dividing them fairly is slow, so it is done only if it matters.
        let share = |(process, size): &(PathBuf, u64)| {
            match fs::read(process.join("smaps_rollup")) {
                Ok(text) => sum(&String::from_utf8_lossy(&text), &["Pss_Anon:", "Pss_Shmem:", "SwapPss:"]),
                Err(error) => (error.kind() == io::ErrorKind::PermissionDenied).then_some(*size),
            }
            .unwrap_or(0)
        };
        let most = self.memory >> 10;
        let is_over = sizes.iter().any(|&(_, size)| size > most)
            || (sizes.iter().map(|(_, size)| size).sum::<u64>() > most && sizes.iter().map(share).sum::<u64>() > most);
        is_over.then_some(Limit::Memory)
    }

    /// Their folders in /proc, but for the first, which is ours.
    fn processes(&self) -> impl Iterator<Item = PathBuf> {
        let items =
            fs::read_dir(format!("/proc/self/fd/{}", self.processes.as_raw_fd())).into_iter().flatten().flatten();
        items.filter(|item| item.file_name().to_str().and_then(|it| it.parse().ok()) > Some(1u32)).map(|it| it.path())
    }
}

/// The KiB that a process holds, not counting files that it maps, and the folder that told so. If its first thread has
/// ended, only the others tell.
fn resident(process: PathBuf, status: &str) -> Option<(PathBuf, u64)> {
    let size = |status: &str| sum(status, &["RssAnon:", "RssShmem:", "VmSwap:"]);
    if let Some(size) = size(status) {
        return Some((process, size));
    }
    let mut threads = fs::read_dir(process.join("task")).ok()?.flatten().map(|thread| thread.path());
    threads.find_map(|thread| size(&read(&thread.join("status"))).map(|size| (thread, size)))
}

/// A process chooses its own name, which need not be UTF-8.
fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into()
}

/// The sum of the numbers after those labels, if any is there.
fn sum(text: &str, labels: &[&str]) -> Option<u64> {
    let number =
        |line: &str| labels.iter().find_map(|it| line.strip_prefix(it)?.split_whitespace().next()?.parse().ok());
    text.lines().filter_map(number).reduce(|sum: u64, number| sum + number)
}
