//! An entrant's command, made ready to start on this machine.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::interpreter::{self, Installation};
use super::program;
use super::sandbox::{Room, Sandbox};

/// Where a hand-in finds its files in a sandbox.
const HANDIN_FOLDER: &str = "/handin";

#[derive(Clone)]
pub struct Launch {
    pub words: Vec<String>,
    pub folder: Option<PathBuf>,
    /// `None` if it runs with our own rights.
    pub room: Option<Arc<Room>>,
    /// A hand-in's files, which are removed with the last copy of this.
    pub _unpacked: Option<Arc<TempDir>>,
}

impl Launch {
    /// A command that the organiser wrote. In a sandbox, its files are where they are outside.
    pub fn of_command(
        words: &[String],
        folder: Option<&Path>,
        owns_folder: bool,
        sandbox: Option<&Sandbox>,
    ) -> Result<Launch, String> {
        let mut launch =
            Launch { words: words.into(), folder: folder.map(Path::to_owned), room: None, _unpacked: None };
        let Some(sandbox) = sandbox else { return Ok(launch) };
        let folder = folder.unwrap_or(Path::new(".")).canonicalize().map_err(|error| error.to_string())?;
        let program = program::locate(&words[0], &folder)?;
        let own = Sandbox::files_of(words, &folder, owns_folder);
        let mut room = Room::new(sandbox, folder);
        // What is on the PATH is the organiser's, and a virtual environment is a link to its Python.
        if words[0].contains('/') && program.canonicalize().is_ok_and(|real| interpreter::family(&real).is_none()) {
            room.check_links(&program)?;
        }
        room.install(Installation::of(&program));
        admit_interpreter(&mut room, &program, true);
        room.show_own(own)?;
        launch.words[0] = program.to_string_lossy().into();
        Ok(Launch { room: Some(Arc::new(room)), ..launch })
    }

    /// The file `main`, in the folder `within` of an unpacked hand-in, run by the first of `interpreters` that there is.
    pub fn of_handin(
        unpacked: TempDir,
        (within, main): (&str, &str),
        interpreters: &[&str],
        sandbox: Option<&Sandbox>,
    ) -> Result<Launch, String> {
        let found = interpreters.iter().map(|name| interpreter::find(name));
        let interpreter = found.reduce(|first, next| first.or_else(|cause| next.or(Err(cause)))).transpose()?;
        let file = if interpreter.is_none() || main.starts_with('-') { format!("./{main}") } else { main.into() };
        let words = interpreter.iter().map(|path| path.to_string_lossy().into()).chain([file]).collect();
        let folder = unpacked.path().join(within);
        let room = sandbox.map(|sandbox| {
            let mut room = Room::new(sandbox, Path::new(HANDIN_FOLDER).join(within));
            room.show_as(unpacked.path(), Path::new(HANDIN_FOLDER));
            match &interpreter {
                Some(interpreter) => room.install(Installation::of(interpreter)),
                None => admit_interpreter(&mut room, &folder.join(main), false),
            }
            Arc::new(room)
        });
        Ok(Launch { words, folder: Some(folder), room, _unpacked: Some(Arc::new(unpacked)) })
    }
}

/// Shows the interpreter that a script's `#!` line names. A hand-in may not choose a path to be shown.
fn admit_interpreter(room: &mut Room, script: &Path, may_name_path: bool) {
    let line = program::first_line(script);
    let words: Vec<&str> = line.strip_prefix("#!").unwrap_or_default().split_whitespace().collect();
    let is_known = |name: &str| interpreter::family(Path::new(name)).is_some();
    match words[..] {
        [env, name, ..] if env.ends_with("/env") && is_known(name) && !name.contains('/') => {
            if let Ok(program) = interpreter::find(name) {
                room.install(Installation::of(&program));
                room.put_on_path(name, &program);
            }
        }
        [path, ..] if may_name_path && is_known(path) => room.install(Installation::of(Path::new(path))),
        _ => {}
    }
}
