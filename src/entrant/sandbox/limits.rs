//! What a sandboxed entrant may use, and the forfeit for using more.

use bytesize::ByteSize;

use crate::entrant::{Forfeit, Reason};

pub const USUAL_MEMORY: u64 = 512 << 20;
/// Threads count, as they do for the kernel.
pub const MOST_PROCESSES: u64 = 64;
pub const MOST_SCRATCH_BYTES: u64 = 64 << 20;
pub const MOST_SCRATCH_FILES: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Memory,
    Processes,
    Disk,
}

impl Limit {
    pub fn forfeit(self, memory: u64) -> Forfeit {
        let size = |bytes| ByteSize(bytes).display().iec().to_string().replace(".0 ", " ");
        match self {
            Limit::Memory => Forfeit::new(Reason::Memory, format!("it took more than {} of memory", size(memory))),
            Limit::Processes => {
                Forfeit::new(Reason::Processes, format!("it ran more than {MOST_PROCESSES} processes and threads"))
            }
            Limit::Disk => Forfeit::new(
                Reason::Disk,
                format!(
                    "it put more than {} or {MOST_SCRATCH_FILES} files in its scratch folder",
                    size(MOST_SCRATCH_BYTES)
                ),
            ),
        }
    }

    /// A request that the kernel refuses outright leaves nothing to measure, so it is known by the last words of the
    /// crash that follows. The game is lost either way: this only names the reason.
    pub fn behind(crash: &Forfeit) -> Option<Limit> {
        const WORDS: [(Limit, &[&str]); 3] = [
            (Limit::Disk, &["no space left on device", "file too large"]),
            (
                Limit::Processes,
                &[
                    "cannot fork",
                    "fork: retry",
                    "fork: resource",
                    "can't start new thread",
                    "blockingioerror: [errno 11]",
                ],
            ),
            (
                Limit::Memory,
                &[
                    "memoryerror",
                    "bad_alloc",
                    "out of memory",
                    "cannot allocate",
                    "allocation failed",
                    "memory allocation of",
                ],
            ),
        ];
        // What is indented in a traceback is the entrant's own source.
        let said = crash.errors.lines().rev().take(3).filter(|line| !line.starts_with(' '));
        let last_lines: Vec<&str> = said.chain([&*crash.detail]).collect();
        let text = last_lines.join("\n").to_lowercase();
        let found = WORDS.into_iter().find(|(_, words)| words.iter().any(|word| text.contains(word)));
        found.filter(|_| crash.reason == Reason::Crash).map(|(limit, _)| limit)
    }
}
