//! The twisty cube on the full screen, as a client of the service. The screen is handed the time, in milliseconds.

mod desk;
mod draw;
mod entry;
mod guide;
mod impossible;
mod keys;
mod solid;
#[cfg(test)]
mod tests;
mod times;

use std::io;
use std::time::{Duration, Instant};

use desk::CubeDesk;
use entry::Entry;
use impossible::Impossible;

use super::terminal::Terminal;
use super::words;
use crate::cube::{Cube, Grip, Size, Turn};
use crate::host::Host;
use crate::play::{Expected, Moment, Pasted, Practice};
use crate::service::{CubeAct, Errand, Handling, Method};
use crate::view::{Camera, CubeScene};

const FRAME: Duration = Duration::from_millis(30);
const TURN_MS: i64 = 150;
/// From one turn to the next, when they play by themselves.
const PLAYBACK_MS: i64 = 300;

/// The last turn. It has been made already, so fast keys never wait for its picture.
struct Motion {
    turn: Turn,
    since: i64,
}

/// A change that would cost a timed solve its time, and so waits for Enter.
type Unconfirmed = Box<dyn FnOnce(&mut Screen)>;

struct Screen {
    desk: CubeDesk,
    scene: CubeScene,
    camera: Camera,
    /// Whether a lesson last asked to look from the left, and from below.
    side: (bool, bool),
    now: i64,
    motion: Option<Motion>,
    /// While the turns that are lined up play by themselves, when the next is due.
    next_turn_at: Option<i64>,
    entry: Option<Entry>,
    note: Option<String>,
    /// What the note has asked about. Any key but Enter drops it.
    unconfirmed: Option<Unconfirmed>,
    /// Where the mouse is, while its button is down.
    dragged_from: Option<(u16, u16)>,
    grip: Grip,
    has_colour: bool,
    shows_help: bool,
    shows_stages: bool,
    has_quit: bool,
}

/// Gives the cube as it was left.
pub fn play(cube: Cube, host: Host) -> io::Result<Cube> {
    let desk = CubeDesk::open(host, cube).map_err(io::Error::other)?;
    let mut terminal = Terminal::take()?;
    let mut screen = Screen::new(desk, terminal.has_colour());
    run(&mut screen, &mut terminal).map(|()| screen.practice().cube().clone())
}

fn run(screen: &mut Screen, terminal: &mut Terminal) -> io::Result<()> {
    let (started, mut has_changed) = (Instant::now(), true);
    while !screen.has_quit {
        screen.desk.connection.check()?;
        // Keys that are waiting go before the picture.
        let mut event = terminal.event(Duration::ZERO)?;
        if event.is_none() {
            if std::mem::take(&mut has_changed) {
                terminal.draw(|frame| screen.draw(frame.area(), frame.buffer_mut()))?;
            }
            event = terminal.event(FRAME)?;
        }
        has_changed |= screen.tick(started.elapsed().as_millis() as i64);
        has_changed |= event.is_some_and(|event| screen.handle(event));
    }
    Ok(())
}

impl Screen {
    fn new(desk: CubeDesk, has_colour: bool) -> Screen {
        let scene = CubeScene::new(desk.sitting.mat.practice.size());
        Screen {
            desk,
            camera: scene.home,
            side: (false, false),
            scene,
            now: 0,
            motion: None,
            next_turn_at: None,
            entry: None,
            note: None,
            unconfirmed: None,
            dragged_from: None,
            grip: Grip::OUTER,
            has_colour,
            shows_help: false,
            shows_stages: false,
            has_quit: false,
        }
    }

    fn practice(&self) -> &Practice {
        &self.desk.sitting.mat.practice
    }

    fn moment(&self) -> Moment {
        Moment { clock: CubeDesk::PAGE, millis: self.now as u64 }
    }

    fn elapsed(&self) -> u32 {
        self.practice().timer.read(self.moment()).unwrap_or(0)
    }

    /// Says whether there is anything new to draw.
    fn tick(&mut self, now: i64) -> bool {
        let tenths = self.elapsed() / 100;
        self.now = now;
        let mut has_changed = self.motion.is_some() || tenths != self.elapsed() / 100;
        self.motion.take_if(|motion| now >= motion.since + TURN_MS);
        if self.next_turn_at.is_some_and(|at| now >= at) {
            self.step_on();
            self.play_on(PLAYBACK_MS);
            has_changed = true;
        }
        if let Some(outcome) = self.desk.poll() {
            self.take(outcome);
            has_changed = true;
        }
        has_changed
    }

    /// Shows what came of a change, and says whether it was made.
    fn take(&mut self, outcome: Result<(), String>) -> bool {
        if self.scene.size != self.practice().size() {
            (self.scene, self.grip) = (CubeScene::new(self.practice().size()), Grip::OUTER);
        }
        (self.motion, self.next_turn_at) = (None, None);
        self.follow_sight();
        self.note = outcome.as_ref().map_or_else(|cause| Some(words::sentence(cause)), |()| self.solved_note());
        outcome.is_ok()
    }

    /// `turn` is what it will look like.
    fn act(&mut self, action: Handling, turn: Option<Turn>) {
        let outcome = self.desk.act(CubeAct { action, at: self.moment() });
        if self.take(outcome) {
            self.motion = turn.map(|turn| Motion { turn, since: self.now });
        }
    }

    fn undo(&mut self) {
        let practice = self.practice();
        self.act(Handling::Undo, practice.turns()[..practice.made()].last().map(|turn| turn.inverse()));
    }

    /// A guide's next turn goes before a later cube.
    fn redo(&mut self) {
        let practice = self.practice();
        let is_guided = practice.guide.is_some() && !practice.ahead().is_empty();
        match self.desk.sitting.mat.later_at() == Some(practice.made()) && !is_guided {
            true => self.act(Handling::Redo, None),
            false => self.step_on(),
        }
    }

    fn step_on(&mut self) {
        if self.practice().strays() > 0 {
            return self.undo();
        }
        self.act(Handling::Seek { made: self.practice().made() + 1 }, self.practice().ahead().first().copied());
    }

    fn play_on(&mut self, after_ms: i64) {
        self.next_turn_at = (!self.practice().ahead().is_empty()).then_some(self.now + after_ms);
    }

    /// What comes during playback goes after it, so that no turn is lost.
    fn finish_playback(&mut self) {
        if self.next_turn_at.is_some() {
            self.act(Handling::Seek { made: self.practice().turns().len() }, None);
        }
    }

    /// Keys are still heard while it is worked out.
    fn start(&mut self, errand: Errand) {
        (self.note, self.next_turn_at) = (None, None);
        self.desk.start(errand);
    }

    /// Says whether it was done.
    fn run(&mut self, errand: Errand) -> bool {
        let outcome = self.desk.run(errand);
        self.take(outcome)
    }

    fn submit(&mut self, text: String) {
        let pasted = match Pasted::read(&text, self.practice().size(), Expected::Turns) {
            Ok(pasted) => pasted,
            Err(error) => return self.entry = Some(Entry { text, error: Some(error), impossible: None }),
        };
        if let Err(error) = pasted.check() {
            return self.entry = Some(Entry { text, error: Some(error), impossible: Impossible::of(&pasted) });
        }
        match pasted.start().is_some() || !pasted.turns.0.is_empty() {
            true => self.ask_if_timed(|screen| screen.play_pasted(pasted)),
            false => self.play_pasted(pasted),
        }
    }

    fn play_pasted(&mut self, pasted: Pasted) {
        if let Some(start) = pasted.start() {
            self.begin(Errand::SetUp(Box::new(start)));
        }
        if !pasted.turns.0.is_empty() {
            self.finish_playback();
            if self.run(Errand::Guide { method: Method::Algorithm { text: pasted.written } }) {
                self.play_on(0);
            }
        }
        let notes = Vec::from_iter(pasted.note.map(|note| words::sentence(&note)).into_iter().chain(self.note.take()));
        self.note = (!notes.is_empty()).then(|| notes.join(" "));
    }

    fn begin(&mut self, errand: Errand) {
        let was_unfinished = self.practice().is_unfinished();
        self.grip = Grip::OUTER;
        if self.run(errand) && was_unfinished {
            self.note = Some("Backspace brings the last cube back.".into());
        }
    }

    /// For Space and the minus key, which lie beside the fingers of someone who is turning fast.
    fn begin_unless_timed(&mut self, errand: Errand) {
        match self.practice().is_on_the_clock() {
            true => self.note = Some("The timer is running. R gives up, and then Space scrambles.".into()),
            false => self.begin(errand),
        }
    }

    fn ask_if_timed(&mut self, change: impl FnOnce(&mut Screen) + 'static) {
        if !self.practice().is_on_the_clock() {
            return change(self);
        }
        self.note = Some("The timer is running. Enter gives up this solve, and Esc goes on with it.".into());
        self.unconfirmed = Some(Box::new(change));
    }

    fn resize(&mut self, size: usize) {
        match Size::try_from(size) {
            Ok(size) => self.begin_unless_timed(Errand::Reset { size }),
            Err(_) => self.note = Some("A cube's size is from 2 to 7.".into()),
        }
    }
}
