//! A running server, with as much of an HTTP client as the tests need.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{ChildStdout, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::{Running, program};

/// The options that make a server open, though it listens only on loopback.
pub const OPEN: [&str; 2] = ["--public-url", "http://qubik.example"];

pub struct Server {
    pub child: Running,
    /// As in `127.0.0.1:6464`.
    pub address: String,
    out: BufReader<ChildStdout>,
    pub data: TempDir,
}

/// A connection to a server, on which a read fails after 30 s.
pub struct Stream(TcpStream);

impl Read for Stream {
    /// A read with a time limit is cut short by any signal, such as the end of another test's child process.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => return read,
            }
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct Reply {
    pub status: u16,
    pub body: String,
    head: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// What a browser would send back.
    pub fn cookie(&self) -> &str {
        self.header("set-cookie").unwrap().split(';').next().unwrap()
    }
}

impl Server {
    pub fn start(options: &[&str]) -> Server {
        Server::run(&serve(options))
    }

    pub fn run(arguments: &[&str]) -> Server {
        Server::run_on(tempfile::tempdir().unwrap(), arguments)
    }

    pub fn run_on(data: TempDir, arguments: &[&str]) -> Server {
        Server::run_with(data, arguments, &[])
    }

    pub fn run_with(data: TempDir, arguments: &[&str], variables: &[(&str, &str)]) -> Server {
        let (child, out) = spawn(arguments, &data, variables);
        let mut server = Server { child, address: String::new(), out, data };
        server.read_address();
        server
    }

    fn read_address(&mut self) {
        let first = self.lines_until("").remove(0);
        self.address = first.split_once("http://").unwrap().1.trim_end_matches('/').into();
    }

    pub fn port(&self) -> &str {
        self.address.rsplit(':').next().unwrap()
    }

    /// Starts another on the same folder, and only then kills this one, so that their ports differ.
    pub fn move_to_another_port(&mut self, options: &[&str]) {
        let (child, out) = spawn(&serve(options), &self.data, &[]);
        let mut old = std::mem::replace(&mut self.child, child);
        let _old_out = std::mem::replace(&mut self.out, out);
        self.read_address();
        old.kill().unwrap();
        old.wait().unwrap();
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Kills it, and starts it on the same folder. The port is any free one, as another test may have taken the last.
    pub fn restart(&mut self, options: &[&str]) {
        self.kill();
        (self.child, self.out) = spawn(&serve(options), &self.data, &[]);
        self.read_address();
    }

    /// The next lines of output, the last of which holds `text`.
    pub fn lines_until(&mut self, text: &str) -> Vec<String> {
        read_until(&mut self.out, text)
    }

    /// All that it says as it starts.
    pub fn messages(&mut self) -> String {
        read_until(BufReader::new(self.child.stderr.as_mut().unwrap()), "Ctrl-C").join("\n")
    }

    /// The path and query of the owner's link.
    pub fn owner_path(&mut self) -> String {
        self.lines_until("?owner=").last().unwrap().split_once(&self.address).unwrap().1.into()
    }

    pub fn connect(&self) -> Stream {
        connect(&self.address)
    }

    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> Reply {
        self.request("GET", path, headers)
    }

    pub fn request(&self, method: &str, path: &str, headers: &[(&str, &str)]) -> Reply {
        request(&self.address, method, path, headers)
    }
}

fn serve<'a>(options: &[&'a str]) -> Vec<&'a str> {
    [&["serve", "--port", "0", "--no-open"], options].concat()
}

fn connect(address: &str) -> Stream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    Stream(stream)
}

pub fn request(address: &str, method: &str, path: &str, headers: &[(&str, &str)]) -> Reply {
    let host = Some(("host", address)).filter(|_| headers.iter().all(|&(name, _)| name != "host"));
    let headers: String = headers.iter().chain(&host).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let (mut stream, mut reply) = (connect(address), String::new());
    stream.write_all(format!("{method} {path} HTTP/1.0\r\ncontent-length: 0\r\n{headers}\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    Reply { status: head.split(' ').nth(1).unwrap().parse().unwrap(), body: body.into(), head: head.into() }
}

/// With no display, so that no browser opens, unless the variables give one.
fn spawn(arguments: &[&str], data: &TempDir, variables: &[(&str, &str)]) -> (Running, BufReader<ChildStdout>) {
    let mut command = program(arguments);
    command.env("QUBIK_DATA_DIR", data.path()).env("SSH_CONNECTION", "test");
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WSL_DISTRO_NAME")
        .envs(variables.iter().copied());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let out = BufReader::new(child.stdout.take().unwrap());
    (Running(child), out)
}

fn read_until(from: impl BufRead, text: &str) -> Vec<String> {
    let mut read = Vec::new();
    for line in from.lines() {
        read.push(line.unwrap());
        if read.last().unwrap().contains(text) {
            return read;
        }
    }
    panic!("the server never said '{text}', only {read:?}");
}
