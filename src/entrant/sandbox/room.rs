//! Which of this machine's files an entrant sees.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};

use crate::entrant::interpreter::Installation;

/// The one place where it can write. It is in memory, and ends with the process.
pub const SCRATCH: &str = "/tmp";
const PATH: &str = "/usr/local/bin:/usr/bin:/bin";
/// The system's programs, and what they need in order to start.
const SYSTEM: [&str; 11] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
];
/// Containers often keep a project here, among the system's files.
const PROJECTS: &str = "/usr/src";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sandbox {
    /// In bytes, for all its processes together.
    pub memory: u64,
    /// What is kept from it even inside a folder that it sees: the results, and other entrants' files.
    pub private: Vec<PathBuf>,
}

impl Sandbox {
    /// The files and folders that a command names, and its working folder if that is its own. The folders round it,
    /// such as `.`, are everybody's.
    pub fn files_of(words: &[String], folder: &Path, owns_folder: bool) -> Vec<PathBuf> {
        let Ok(folder) = folder.canonicalize() else { return Vec::new() };
        let program = words.iter().take(1).filter(|word| word.contains('/'));
        // As in `--weights=a.bin` and `-cp a.jar:b.jar`.
        let parts = words.iter().skip(1).flat_map(|word| [word.as_str()].into_iter().chain(word.split(['=', ':'])));
        let named = program.map(String::as_str).chain(parts).map(|word| tidy(&folder.join(word)));
        let named = named.filter(|path| path.is_file() || (path.is_dir() && !folder.starts_with(path)));
        let home = env::home_dir().unwrap_or_default();
        let is_common = |path: &PathBuf| {
            [&home, Path::new(SCRATCH), &env::temp_dir()].iter().any(|common| common.starts_with(path))
                || ["/proc", "/sys", "/dev"].iter().any(|kernel| path.starts_with(kernel))
                || is_systems(path)
        };
        named.chain(owns_folder.then(|| folder.clone())).filter(|path| !is_common(path)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mount {
    /// This file or folder of the machine's, read-only.
    Shown(PathBuf),
    Link(PathBuf),
    EmptyFolder,
    EmptyFile,
}

pub struct Room {
    pub memory: u64,
    /// The working folder, as it is seen from inside.
    pub folder: PathBuf,
    /// The folders in which it looks for programs.
    pub path: String,
    /// By their paths inside. The first to claim a path has it.
    wanted: BTreeMap<PathBuf, Mount>,
    private: Vec<PathBuf>,
}

impl Room {
    pub fn new(sandbox: &Sandbox, folder: PathBuf) -> Room {
        let Sandbox { memory, private } = sandbox.clone();
        let mut room = Room { memory, folder, path: PATH.into(), wanted: BTreeMap::new(), private };
        for path in SYSTEM.map(Path::new).into_iter().filter(|path| path.exists()) {
            match fs::read_link(path) {
                Ok(target) if path.parent() == Some(Path::new("/")) => room.add(path, Mount::Link(target)),
                _ => room.show_as(path, path),
            }
        }
        room
    }

    fn add(&mut self, path: &Path, mount: Mount) {
        self.wanted.entry(tidy(path)).or_insert(mount);
    }

    pub fn show_as(&mut self, outside: &Path, inside: &Path) {
        self.add(inside, Mount::Shown(outside.into()));
    }

    /// Shows a command's own files, but for what is there already. One of its words may happen to name the results.
    pub fn show_own(&mut self, mut own: Vec<PathBuf>) -> Result<(), String> {
        own.retain(|path| !self.private.contains(path) && !self.wanted.contains_key(path));
        own.sort();
        own.dedup_by(|path, folder| path.starts_with(folder));
        for path in own {
            self.check_links(&path)?;
            self.show_as(&path, &path);
        }
        Ok(())
    }

    /// To show a link is to show what it leads to, and an entrant may have made it. So it must stay within the folder
    /// that it lies in, and clear of what is private, unless it leads to the system's own files.
    pub fn check_links(&self, path: &Path) -> Result<(), String> {
        let (path, Ok(real)) = (tidy(path), path.canonicalize()) else { return Ok(()) };
        let leads_out = |link: &Path| {
            let [folder, target] =
                [link.parent().unwrap_or(link), link].map(|it| it.canonicalize().unwrap_or_default());
            !target.starts_with(folder)
        };
        let is_private = self.private.iter().any(|private| private.starts_with(&real) || real.starts_with(private));
        if real != path && !is_systems(&real) && (is_private || path.ancestors().any(leads_out)) {
            return Err(format!(
                "a link leads from {} to {}, which a sandbox does not follow",
                path.display(),
                real.display()
            ));
        }
        Ok(())
    }

    pub fn install(&mut self, Installation { files, links }: Installation) {
        links.into_iter().for_each(|(link, target)| self.add(&link, Mount::Link(target)));
        files.iter().for_each(|file| self.show_as(file, file));
        // Debian keeps the settings of each Java in /etc, and links to them.
        for java in files.iter().filter_map(|file| file.strip_prefix("/usr/lib/jvm").ok()?.iter().next()?.to_str()) {
            let settings = Path::new("/etc").join(java.rsplit_once('-').unwrap_or_default().0);
            if settings != Path::new("/etc") && settings.is_dir() {
                self.show_as(&settings, &settings);
            }
        }
    }

    /// Makes `name` run this program, which is installed.
    pub fn put_on_path(&mut self, name: &str, program: &Path) {
        // In its own folder, since Python finds a virtual environment by the path that it is run by.
        let Some(folder) = program.parent() else { return };
        self.add(&folder.join(name), Mount::Link(program.into()));
        self.path = format!("{}:{PATH}", folder.display());
    }

    /// What to mount, each after the folders that it lies in. Nothing is shown twice, or hidden where it is not seen.
    pub fn mounts(&self) -> Vec<(PathBuf, Mount)> {
        let mut wanted = self.wanted.clone();
        // The home of a service may be /usr/sbin.
        let home = env::home_dir().filter(|home| !home.ends_with("bin") && !home.ends_with("sbin"));
        let private = self.private.iter().map(PathBuf::as_path).chain(home.as_deref()).chain([Path::new(PROJECTS)]);
        for path in private.filter_map(|path| path.canonicalize().ok()) {
            let mount = if path.is_dir() { Mount::EmptyFolder } else { Mount::EmptyFile };
            wanted.entry(path).or_insert(mount);
        }
        let mut mounts: Vec<(PathBuf, Mount)> = Vec::new();
        for (path, mount) in wanted {
            let nearest = mounts.iter().rfind(|(folder, _)| path.starts_with(folder)).map(|(_, mount)| mount);
            let is_needed = match mount {
                Mount::Shown(_) | Mount::Link(_) => !matches!(nearest, Some(Mount::Shown(_) | Mount::Link(_))),
                Mount::EmptyFolder | Mount::EmptyFile => matches!(nearest, Some(Mount::Shown(_))),
            };
            mounts.extend(is_needed.then_some((path, mount)));
        }
        mounts
    }
}

fn is_systems(path: &Path) -> bool {
    SYSTEM.iter().any(|system| path.starts_with(system)) && !path.starts_with(PROJECTS)
}

/// The path without `.` and `..`. No link is followed.
fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            part => tidy.push(part),
        }
        tidy
    })
}
