use std::env;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use bytesize::ByteSize;
use clap::Args;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::options::Seed;
use super::{entrants, say};
use crate::entrant::Entry;
use crate::host::{Host, secret};
use crate::server::{self, Access, Listening, PublicUrl};
use crate::service::{FrontEnd, Limits, Options};
use crate::store::{self, Store};

/// Serves the games to your browser
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik\n  qubik serve --host 0.0.0.0")]
pub struct Serve {
    /// The address to listen on; 0.0.0.0 lets in other devices on your network
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 picks any free one [default: 6464, or the next free one]
    #[arg(long)]
    port: Option<u16>,
    /// The address that visitors use, when a reverse proxy stands in front
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Does not open a browser
    #[arg(long)]
    no_open: bool,
    /// Lets visitors play against a program of your own: NAME=FILE.py, NAME=function:COMMAND or NAME=ugi:COMMAND. May be repeated
    #[arg(long = "opponent", value_name = "ENTRY")]
    opponents: Vec<Entry>,
    /// Runs a bot's file, such as bot.py, outside the sandbox. It can then read and change your files
    #[arg(long, requires = "opponents")]
    no_sandbox: bool,
    /// The most games between friends that may be under way at once
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.rooms)]
    max_games: u32,
    /// Guests can save nothing more once all the saved games take this much space [default: 1GB]
    #[arg(long, value_name = "SIZE")]
    max_disk: Option<ByteSize>,
    /// The most space that any one guest may take [default: 10MB]
    #[arg(long, value_name = "SIZE")]
    max_guest_disk: Option<ByteSize>,
    #[command(flatten)]
    seed: Seed,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<()> {
        let opponents = entrants::opponents(&self.opponents, self.no_sandbox)?;
        let listening = Listening::bind(&self.host, self.port, self.public_url.is_some())?;
        let access =
            Access::new(&self.host, &listening, self.public_url.clone(), store::usual_folder().ok(), owner_token);
        let limits = Limits {
            rooms: self.max_games,
            disk: self.max_disk.unwrap_or(Limits::USUAL.disk),
            disk_each: self.max_guest_disk.unwrap_or(Limits::USUAL.disk_each),
            ..Limits::USUAL
        };
        tokio::runtime::Runtime::new()?.block_on(async {
            // Listen for the signal before the address is out, so that an early Ctrl-C is clean too.
            let stop = stop_signal()?;
            self.announce(&listening, &access)?;
            let store = Store::open_usual().inspect_err(|error| say!("warning: nothing is being saved: {error}"));
            let options = Options { limits, ..Options::new(FrontEnd::Page, self.seed.or_random()) };
            server::serve(listening, access, Host::start(store, options, opponents), stop).await?;
            say!("Stopped.");
            Ok(())
        })
    }

    fn announce(&self, listening: &Listening, access: &Access) -> io::Result<()> {
        let public = self.public_url.as_ref().map(|url| format!("{}/", url.origin));
        let here = listening.local_url();
        let mut out = io::stdout().lock();
        writeln!(out, "qubik is at {here}")?;

        let mut rest = String::new();
        let shared = public.map_or_else(|| listening.network_urls(), |url| vec![url]);
        for url in &shared {
            rest += &format!("On other devices: {url}\n");
        }
        rest.extend(shared.first().and_then(|url| qr_code(url)));
        let owners_url = format!("{here}{}", access.owner_query().unwrap_or_default());
        if owners_url != here {
            rest += &format!("The owner's link, to keep to yourself: {owners_url}\n");
        }
        // A script may read the first line and close the pipe. That is no reason to stop serving.
        let _ = out.write_all(rest.as_bytes());

        if let Some(port) = listening.busy_port {
            say!("Port {port} was busy, so this is another.");
        }
        let first_visit = || format!("{here}{}", access.ticket_query().unwrap_or_default());
        let open_browser = || has_display() && open::that_detached(first_visit()).is_ok();
        if !self.no_open && !open_browser() {
            say!("No browser could be opened here, so open that address yourself.");
            if owners_url == here {
                let port = listening.address.port();
                say!("From another machine, use `ssh -L {port}:127.0.0.1:{port}`, or start with `--host 0.0.0.0`.");
            }
        }
        say!("Press Ctrl-C to stop.");
        Ok(())
    }
}

fn owner_token() -> u128 {
    let kept = store::usual_folder().and_then(|folder| store::owner_token(&folder, secret()));
    kept.inspect_err(|error| say!("warning: the owner's link will change at the next start: {error}"))
        .unwrap_or_else(|_| secret())
}

/// Cameras need dark on light, so on a terminal the colours are set, whatever its theme.
fn qr_code(url: &str) -> Option<String> {
    let code = QrCode::new(url).ok()?;
    let mut renderer = code.render::<Dense1x2>();
    let picture = renderer.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let (on, off) = if has_colour { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    Some(picture.lines().map(|line| format!("{on}{line}{off}\n")).collect())
}

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) {
        !is_set("SSH_CONNECTION")
    } else {
        ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].into_iter().any(is_set)
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move { tokio::select!(_ = interrupt.recv() => {}, _ = terminate.recv() => {}) })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await })
}
