//! How this program starts itself again. From the Python package, the running executable is Python and not qubik.

use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

/// The Python that holds this program.
pub struct Interpreter {
    pub executable: PathBuf,
    /// The package's `_program.py`, which needs neither `site` nor the rest of the package.
    pub script: PathBuf,
}

/// Empty in the native program.
pub static INTERPRETER: OnceLock<Interpreter> = OnceLock::new();

/// A command that runs this program on the arguments that are added to it. The native program is listed under this name.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has keepers"))]
pub fn command(name: &str) -> io::Result<Command> {
    let Some(Interpreter { executable, script }) = INTERPRETER.get() else { return native(name) };
    let mut command = Command::new(executable);
    // Isolated, so that no file in the working folder and no variable meant for a bot can change what runs.
    command.args(["-I", "-S"]).arg(script);
    Ok(command)
}

/// This path still means the running program once an upgrade has replaced its file.
#[cfg(target_os = "linux")]
fn native(name: &str) -> io::Result<Command> {
    use std::os::unix::process::CommandExt;

    let mut command = Command::new("/proc/self/exe");
    command.arg0(name);
    Ok(command)
}

#[cfg(not(target_os = "linux"))]
fn native(_name: &str) -> io::Result<Command> {
    std::env::current_exe().map(Command::new)
}
