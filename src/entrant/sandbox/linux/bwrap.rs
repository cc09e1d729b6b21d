//! What bubblewrap is told, and what it says.

use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::Pid;
use serde::Deserialize;

use super::filter;
use crate::entrant::interpreter::on_path;
use crate::entrant::sandbox::limits::MOST_SCRATCH_BYTES;
use crate::entrant::sandbox::room::{Mount, Room, SCRATCH};
use crate::text::printable;

const ISOLATION: &str = "--unshare-all --unshare-user --disable-userns --uid 1000 --gid 1000 --cap-drop ALL \
                         --hostname sandbox --new-session --die-with-parent --as-pid-1";
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
const LINKS: [(&str, &str); 5] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
    ("/dev/shm", SCRATCH),
];
/// The first process inside. It says that the sandbox is made, and waits to be let on, so nothing runs unwatched if we
/// die meanwhile. It then stays as the command's parent. The first process is killed when we end, and the command could
/// turn that off for itself.
const GATE: &str = r#"echo && read -r go && "$@"; exit"#;

/// The command, and the pipe on which bubblewrap will report.
pub fn command(room: &Room, words: &[String], variables: &[(&str, String)]) -> Result<(Command, PipeReader), String> {
    let program = on_path("bwrap").ok_or("bubblewrap is not installed: its package is usually called bubblewrap")?;
    let mut command = Command::new(program);
    command.args(ISOLATION.split_whitespace());
    lay_out(&mut command, room);
    let report = hand_over(&mut command, &filter::program()?).map_err(|error| error.to_string())?;
    command.args(["--", "/bin/sh", "-c", GATE, "sandbox"]).args(words);
    command.env_clear().env("PATH", &room.path);
    command.envs([("HOME", SCRATCH), ("TMPDIR", SCRATCH), ("USER", "entrant"), ("LANG", "C.UTF-8")]);
    // Numerical libraries would start a thread for each core, and on a large machine pass the limit.
    command.envs([("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")]);
    command.envs(variables.iter().map(|(name, value)| (name, value)));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    Ok((command, report))
}

fn lay_out(command: &mut Command, room: &Room) {
    // It has a little more than the limit, so that passing that can be seen.
    command.args(["--proc", "/proc", "--size", &(MOST_SCRATCH_BYTES + (1 << 20)).to_string(), "--tmpfs", SCRATCH]);
    DEVICES.into_iter().for_each(|device| _ = command.args(["--dev-bind", device, device]));
    LINKS.into_iter().for_each(|(link, target)| _ = command.args(["--symlink", target, link]));
    let mounts = room.mounts();
    for (path, mount) in &mounts {
        match mount {
            Mount::Shown(outside) => command.arg("--ro-bind").arg(outside),
            Mount::Link(target) => command.arg("--symlink").arg(target),
            Mount::EmptyFolder => command.arg("--tmpfs"),
            Mount::EmptyFile => command.args(["--ro-bind", "/dev/null"]),
        }
        .arg(path);
    }
    command.arg("--dir").arg(&room.folder).arg("--chdir").arg(&room.folder);
    for (path, _) in mounts.iter().filter(|(_, mount)| *mount == Mount::EmptyFolder) {
        command.arg("--remount-ro").arg(path);
    }
    command.args(["--remount-ro", "/proc", "--remount-ro", "/"]);
}

/// Gives bubblewrap the filter and a pipe for its report, and no other file that we have open or were started with.
#[allow(unsafe_code, reason = "system calls between fork and exec")]
fn hand_over(command: &mut Command, filter: &[u8]) -> io::Result<PipeReader> {
    let ((its_filter, mut filling), (report, its_report)) = (io::pipe()?, io::pipe()?);
    filling.write_all(filter)?;
    let passed: [OwnedFd; 2] = [its_filter.into(), its_report.into()];
    let [seccomp, info] = passed.each_ref().map(|file| file.as_raw_fd().to_string());
    command.args(["--seccomp", &seccomp, "--info-fd", &info]);
    let prepare = move || {
        // SAFETY: this call takes only numbers, and closes nothing before the exec.
        if unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) } != 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(passed.iter().try_for_each(|file| rustix::io::fcntl_setfd(file, rustix::io::FdFlags::empty()))?)
    };
    // SAFETY: it makes system calls alone, so it neither allocates nor takes a lock.
    unsafe { command.pre_exec(prepare) };
    Ok(report)
}

/// The number by which we know the first process inside.
pub fn first_process(report: impl Read) -> io::Result<Pid> {
    #[derive(Deserialize)]
    struct Report {
        #[serde(rename = "child-pid")]
        child: i32,
    }
    let report = Report::deserialize(&mut serde_json::Deserializer::from_reader(io::BufReader::new(report)))?;
    Pid::from_raw(report.child).ok_or(io::ErrorKind::InvalidData.into())
}

/// Bubblewrap's complaint, and what usually lies behind it.
pub fn why_not(errors: &str) -> String {
    let said = printable(errors.lines().next().unwrap_or("bwrap ended without a word"));
    let has = |words: &[&str]| words.iter().any(|word| said.contains(word));
    let cause = if has(&["Unknown option", "setuid"]) {
        "it needs bubblewrap 0.8 or later, not installed setuid"
    } else if has(&["uid map", "RTM_NEW"]) {
        "the system keeps bubblewrap from using user namespaces, as Ubuntu does until it has an AppArmor profile"
    } else if has(&["namespace", "mount proc", "pivot_root", "make / slave"]) {
        "the system does not let this user make namespaces, as is usual inside a container"
    } else {
        return said.into();
    };
    format!("{cause} ({said})")
}
