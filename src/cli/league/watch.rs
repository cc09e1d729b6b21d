//! `--watch`: the live page, and where to find it.

use std::sync::Once;
use std::thread;
use std::time::Duration;

use clap::Args;

use super::commentary::Commentary;
use crate::board::Shape;
use crate::cli::{progress, say, serve};
use crate::host::secret;
use crate::league::Live;
use crate::server::{Access, Broadcast, Listening, PublicUrl};

#[derive(Args)]
#[command(next_help_heading = "The live page")]
pub struct Watch {
    /// Serves a page for a projector, with the table, games under way and the final, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// The address to listen on; 0.0.0.0 lets other devices on your network watch
    #[arg(long, default_value = "127.0.0.1", requires = "watch")]
    host: String,
    /// The port; 0 picks any free one [default: 6464, or the next free one]
    #[arg(long, requires = "watch")]
    port: Option<u16>,
    /// The address that the audience uses, when a reverse proxy stands in front
    #[arg(long, value_name = "URL", requires = "watch")]
    public_url: Option<PublicUrl>,
    /// Does not open a browser
    #[arg(long, requires = "watch")]
    no_open: bool,
}

pub struct Watched {
    broadcast: Broadcast,
    here: String,
    elsewhere: Vec<String>,
    opens_a_browser: bool,
    announced: Once,
}

impl Watch {
    pub fn start(&self, shape: Shape) -> anyhow::Result<Option<Watched>> {
        if !self.watch {
            return Ok(None);
        }
        let listening = Listening::bind(&self.host, self.port, self.public_url.is_some())?;
        let access = Access::new(&self.host, &listening, self.public_url.clone(), None, secret);
        let public = self.public_url.as_ref().map(|url| vec![format!("{}/", url.origin)]);
        Ok(Some(Watched {
            here: listening.local_url(),
            elsewhere: public.unwrap_or_else(|| listening.network_urls()),
            broadcast: Broadcast::start(listening, access, shape)?,
            opens_a_browser: !self.no_open,
            announced: Once::new(),
        }))
    }
}

impl Watched {
    /// The address is given out only now, so that a league which is refused opens no browser.
    pub fn show(&self, live: &Live, commentary: &Commentary) {
        self.broadcast.show(live);
        self.announced.call_once(|| {
            commentary.say(&format!("The live page is at {}", self.here));
            self.elsewhere.iter().for_each(|url| commentary.say(&format!("On other devices: {url}")));
            if self.opens_a_browser && !(serve::has_display() && open::that_detached(&self.here).is_ok()) {
                commentary.say("No browser could be opened here, so open that address yourself.");
            }
        });
    }

    /// The audience has still to see the final.
    pub fn linger(self) {
        progress::interruptible(|| {
            say!("The live page stays at {} until you press Ctrl-C.", self.here);
            while !progress::was_interrupted() {
                thread::sleep(Duration::from_millis(50));
            }
        });
    }
}
