//! Finds the file that a command runs, and says why it will not start. The system's own reason often misleads.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use shell_words::quote;

use super::interpreter;

const SCRIPT_ENDINGS: [&str; 8] = [".py", ".js", ".mjs", ".sh", ".rb", ".pl", ".lua", ".jar"];
const CR_LF: &str = "its first line ends in CR LF, as on Windows: save it with LF line ends";

/// A program named with a path is found from the entrant's folder, which not every system would do by itself.
pub fn path(program: &str, folder: Option<&Path>) -> PathBuf {
    match folder {
        Some(folder) if has_path(program) => std::path::absolute(folder.join(program)).unwrap_or(program.into()),
        _ => program.into(),
    }
}

/// The file itself, for a sandbox, which has neither our PATH nor a way to tell us why a program did not start.
pub fn locate(program: &str, folder: &Path) -> Result<PathBuf, String> {
    let fault = |kind: ErrorKind| Err(why_not_started(program, Some(folder), &kind.into()));
    let file = match has_path(program) {
        true => path(program, Some(folder)),
        false if interpreter::on_path(program).is_some() => interpreter::find(program)?,
        false => return fault(ErrorKind::NotFound),
    };
    let line = first_line(&file);
    let named = line.strip_prefix("#!").and_then(|rest| rest.trim_start().split([' ', '\t']).next());
    if !file.exists() || named.is_some_and(|named| !Path::new(named).exists()) {
        return fault(ErrorKind::NotFound);
    }
    #[cfg(unix)]
    if file.is_dir() || rustix::fs::access(&file, rustix::fs::Access::EXEC_OK).is_err() {
        return fault(ErrorKind::PermissionDenied);
    }
    Ok(file)
}

pub fn is_script(word: &str) -> bool {
    !word.starts_with('-') && SCRIPT_ENDINGS.iter().any(|end| word.ends_with(end))
}

fn has_path(program: &str) -> bool {
    Path::new(program).components().count() > 1
}

/// Finds the faults with which a command starts well enough, and then loses every game.
pub fn check(words: &[String], folder: Option<&Path>) -> Result<(), String> {
    if let Some(missing) = folder.filter(|folder| !folder.is_dir()) {
        return Err(format!("there is no folder {}", missing.display()));
    }
    let within = |name: &str| folder.unwrap_or(Path::new("")).join(name);
    if let Some(missing) = words.get(1).filter(|word| is_script(word)).filter(|script| !within(script).exists()) {
        return Err(format!("there is no file {}", quote(missing)));
    }
    // `env` starts, and then looks for a program whose name ends in CR.
    let line = if cfg!(unix) && has_path(&words[0]) { first_line(&within(&words[0])) } else { String::new() };
    match line.strip_prefix("#!").unwrap_or_default().split_whitespace().collect::<Vec<_>>()[..] {
        [env, _] if env.ends_with("/env") && line.ends_with('\r') => Err(refusal(&words[0], CR_LF)),
        _ => Ok(()),
    }
}

pub fn why_not_started(program: &str, folder: Option<&Path>, error: &io::Error) -> String {
    let file = folder.unwrap_or(Path::new("")).join(program);
    let line = first_line(&file);
    let interpreter = line.strip_prefix("#!").and_then(|rest| rest.split_whitespace().next());
    let cause = match (error.kind(), interpreter) {
        (ErrorKind::NotFound, _) if !has_path(program) && file.is_file() => {
            format!("a program in the working folder needs ./ before it, as in {}", quote(&format!("./{program}")))
        }
        (ErrorKind::NotFound, _) if !has_path(program) => "no program of that name is on the PATH".into(),
        _ if !has_path(program) => error.to_string(),
        _ if file.is_dir() => "it is a folder".into(),
        (ErrorKind::NotFound, Some(_)) if line.ends_with('\r') => CR_LF.into(),
        (ErrorKind::NotFound, Some(missing)) => format!("its first line names {missing}, which is not there"),
        (ErrorKind::PermissionDenied, _) if cfg!(unix) && file.is_file() => {
            format!("it may not be run: try chmod +x {}", quote(program))
        }
        _ if line.starts_with("\u{feff}#!") => "a byte-order mark hides its #! line: save it without one".into(),
        (_, None) if file.is_file() && SCRIPT_ENDINGS.iter().any(|end| program.ends_with(end)) => {
            "it has no #! line, so put the program that runs it first, as in python3 bot.py".into()
        }
        _ => error.to_string(),
    };
    refusal(program, &cause)
}

fn refusal(program: &str, cause: &str) -> String {
    format!("{} cannot be started: {cause}", quote(program))
}

/// The LF is left off, but not a CR before it.
pub fn first_line(file: &Path) -> String {
    start_of(file, 256).split('\n').next().unwrap_or_default().into()
}

/// It is empty unless this is an ordinary file, as to open a pipe could wait for ever.
pub fn start_of(file: &Path, most_bytes: u64) -> String {
    let mut bytes = Vec::new();
    if file.is_file() {
        let _ = File::open(file).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into()
}
