//! A command with all the processes that it starts, which end together.

use std::io;
use std::process::{Child, Command};

/// Dropping it ends them all.
pub struct Group {
    /// Leads the process group, and ends it when its input closes. So even a league that is killed leaves nothing.
    #[cfg(unix)]
    guard: Child,
    #[cfg(not(unix))]
    root: u32,
}

#[cfg(unix)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' HUP INT QUIT TERM; read _; kill -s KILL 0"]).process_group(0);
        let group = Group { guard: guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()? };
        let child = command.process_group(group.guard.id() as i32).spawn()?;
        Ok((group, child))
    }

    pub fn end(&self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // The guard is waited for only after this, so its number cannot have passed to another process.
        let _ = kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
    }
}

#[cfg(not(unix))]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Group, Child)> {
        command.spawn().map(|child| (Group { root: child.id() }, child))
    }

    pub fn end(&self) {
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.root.to_string()]).output();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
        #[cfg(unix)]
        let _ = self.guard.wait();
    }
}
