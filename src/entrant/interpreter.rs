//! Finds the interpreter that a name stands for, and the files that it cannot run without.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs};

use super::children::keep_exit_statuses;
use crate::text::printable;
use crate::threads::lock;

/// Programs whose library lies in `lib`, beside their `bin`.
const INTERPRETERS: [&str; 10] = ["python", "pypy", "node", "nodejs", "java", "ruby", "perl", "lua", "php", "julia"];

/// Its name without a version, such as 3.12 or 3.14t, if it is an interpreter's.
pub fn family(program: &Path) -> Option<&'static str> {
    let name = program.file_name()?.to_str()?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == 't');
    INTERPRETERS.into_iter().find(|&known| known == name)
}

/// Folders that are given by a relative path are passed over, as what they hold may be an entrant's.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH")?;
    env::split_paths(&path).filter(|folder| folder.is_absolute()).map(|it| it.join(&name)).find(|file| file.is_file())
}

/// The program of that name on the PATH. Python and Node.js are asked where they are, once, since what is on the PATH
/// may be a version manager's script, which is slow and needs the home folder.
pub fn find(name: &str) -> Result<PathBuf, String> {
    static FOUND: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut found = lock(&FOUND);
    if let Some(known) = found.get(name) {
        return Ok(known.clone());
    }
    let program = on_path(name).ok_or_else(|| format!("{name} is needed, and is not on the PATH"))?;
    let question: &[&str] = match family(Path::new(name)) {
        Some("python" | "pypy") => &["-I", "-Xutf8", "-c", "import sys; print(sys.executable)"],
        Some("node" | "nodejs") => &["-p", "process.execPath"],
        _ => return Ok(program),
    };
    let fault = |cause: &str| format!("{} does not run: {}", program.display(), printable(cause));
    keep_exit_statuses();
    let answer = Command::new(&program).args(question).stdin(Stdio::null()).output();
    let answer = answer.map_err(|error| fault(&error.to_string()))?;
    let real = PathBuf::from(String::from_utf8_lossy(&answer.stdout).lines().last().unwrap_or_default());
    if !real.is_file() {
        return Err(fault(String::from_utf8_lossy(&answer.stderr).lines().next().unwrap_or("it gave no answer")));
    }
    found.insert(name.into(), real.clone());
    Ok(real)
}

/// A program and its library, and nothing else of the folders that they lie in.
#[derive(Debug, Default)]
pub struct Installation {
    pub files: Vec<PathBuf>,
    /// Each with the file that it leads to in the end.
    pub links: Vec<(PathBuf, PathBuf)>,
}

impl Installation {
    pub fn of(program: &Path) -> Installation {
        let Ok(real) = program.canonicalize() else { return Installation::default() };
        let next = |link: &PathBuf| Some(link.parent()?.canonicalize().ok()?.join(fs::read_link(link).ok()?));
        let steps = std::iter::successors(Some(program.to_owned()), next);
        let links = steps.filter(|step| *step != real).map(|step| (step, real.clone())).collect();
        let mut files = vec![real.clone()];
        if family(&real).is_some() {
            let environment = prefix(program).filter(|prefix| prefix.join("pyvenv.cfg").is_file());
            // A virtual environment names the Python that it was made from, which it may have copied.
            let settings =
                environment.and_then(|it| fs::read_to_string(it.join("pyvenv.cfg")).ok()).unwrap_or_default();
            let home = settings.lines().find_map(|line| line.strip_prefix("home = ")).map(Path::new);
            let home = home.filter(|home| ["python3", "python"].iter().any(|name| home.join(name).is_file()));
            for prefix in [prefix(&real), environment, home.and_then(Path::parent)].into_iter().flatten() {
                let parts = ["lib", "lib64", "conf", "pyvenv.cfg"].map(|part| prefix.join(part));
                // The environment may be an entrant's, with a link to anywhere.
                let within = prefix.canonicalize().unwrap_or_else(|_| prefix.into());
                files.extend(
                    parts.into_iter().filter(|part| part.canonicalize().is_ok_and(|it| it.starts_with(&within))),
                );
            }
        }
        Installation { files, links }
    }
}

fn prefix(program: &Path) -> Option<&Path> {
    program.parent().filter(|folder| folder.ends_with("bin"))?.parent()
}
