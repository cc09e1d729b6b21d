//! The league's end of the line to a [`keeper`], which stands in for the command as our child.

use std::io::{self, PipeReader, Read};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command, Stdio};
use std::time::Duration;

use super::keeper;
use crate::entrant::myself;

/// Only a process that we have no right to kill holds a keeper up for longer.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Group {
    line: UnixStream,
}

impl Group {
    pub fn spawn(command: Command, input: PipeReader) -> io::Result<(Group, Child)> {
        let (mut line, far_end) = UnixStream::pair()?;
        // The keeper's own input is the line, so it opens the command's by name while we still hold it.
        let input_path = format!("/proc/{}/fd/{}", process::id(), input.as_raw_fd());
        let mut keeper = myself::command(keeper::NAME)?;
        keeper.arg(keeper::NAME).arg(input_path).arg(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => keeper.env(name, value),
                None => keeper.env_remove(name),
            };
        }
        command.get_current_dir().map(|folder| keeper.current_dir(folder));
        keeper.stdin(OwnedFd::from(far_end)).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = keeper.process_group(0).spawn()?;
        // It holds a copy of the far end, which would hide the keeper's exit.
        drop(keeper);

        let mut error = [0];
        let started = line.read_exact(&mut error).and_then(|()| match error {
            [0] => line.set_read_timeout(Some(PATIENCE)),
            [number] => Err(io::Error::from_raw_os_error(number.into())),
        });
        let group = Group { line };
        if let Err(error) = started {
            drop(group);
            child.wait()?;
            return Err(error);
        }
        Ok((group, child))
    }

    pub fn end(&self) {
        let _ = self.line.shutdown(Shutdown::Write);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
        // The far end closes when the keeper has done its work.
        let _ = io::copy(&mut self.line, &mut io::sink());
    }
}
