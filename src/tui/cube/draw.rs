//! The cube's screen: a status line, the cube beside its net, some words, and the keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::solid::{self, Cue, colour, initial};
use super::times::clock;
use super::{Screen, TURN_MS};
use crate::cube::{Algorithm, Cube, Face, Grip, KEYBOARD, Key, Sight};
use crate::view::project;

const LEAST_SIZE: (u16, u16) = (40, 14);
const LEAST_PICTURE_WIDTH: u16 = 30;
/// Room for all that a lesson says at once, besides its turn and its title.
const LESSON_LETTERS: u16 = 320;
const KEYS: &str = "? keys  Space scramble  Backspace undo  Enter type  S solve  T teach  Q quit";
const HELP: &str = "\
Space      Scramble                     S        Solve, turn by turn
Backspace  Undo                         T        Teach: the beginner's method
Tab        Redo, or make the next turn  P        Play or pause the next turns
Enter      Type an algorithm, or paste  R        Reset
Arrows     Look round, as does a drag   + -      A larger or smaller cube
Home       Look from the front          Q        Quit, as does Ctrl-C
X          Practise one stage           C        Teach: CFOP

3 and 4 set how many layers the left hand turns, and 7 and 8 the right.
These letters are capitals. Any key goes back.";

impl Screen {
    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        if area.width < LEAST_SIZE.0 || area.height < LEAST_SIZE.1 {
            let text = format!("The cube needs {} columns and {} rows. Q quits.", LEAST_SIZE.0, LEAST_SIZE.1);
            return Paragraph::new(text).wrap(Wrap { trim: true }).render(area, buffer);
        }
        if self.shows_help {
            return Paragraph::new(self.help()).render(area, buffer);
        }
        if self.shows_stages {
            return Paragraph::new(self.stage_list()).render(area, buffer);
        }
        let sight = self.sight();
        let lines = if sight.is_some() { (LESSON_LETTERS / area.width + 3).min(area.height / 2) } else { 3 };
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(lines), Constraint::Length(1)];
        let [status, body, words, keys] = Layout::vertical(rows).areas(area);
        let cube = self.practice().cube();
        // It stays while the text is being mended.
        match self.entry.as_ref().and_then(|entry| entry.impossible.as_ref()) {
            Some(impossible) => Paragraph::new(impossible.lines()).render(status.union(body), buffer),
            None => {
                self.status(cube).render(status, buffer);
                self.draw_cube(cube, sight.as_ref(), body, buffer);
            }
        }
        match &self.entry {
            Some(entry) => {
                Paragraph::new(entry.lines(words.width.into())).wrap(Wrap { trim: false }).render(words, buffer)
            }
            None => Paragraph::new(self.words()).wrap(Wrap { trim: true }).render(words, buffer),
        }
        let hint = match &self.entry {
            Some(_) => "Enter plays it  Esc goes back",
            None if self.practice().ahead().is_empty() => KEYS,
            None if sight.is_some() => "? keys  Tab next turn  Backspace back  P play  * the piece  o its home  Q quit",
            None => "? keys  Tab next turn  Backspace back  P play or pause  R reset  Q quit",
        };
        Line::from(hint).dim().render(keys, buffer);
    }

    fn draw_cube(&self, cube: &Cube, sight: Option<&Sight>, body: Rect, buffer: &mut Buffer) {
        let net = self.net(cube, body).unwrap_or_default();
        let net_width = net.iter().map(Line::width).max().unwrap_or(0) as u16;
        let columns = [Constraint::Max(body.height * 2 + 8), Constraint::Length(net_width)];
        let [solid, flat] = Layout::horizontal(columns).flex(Flex::Center).areas(body);
        self.draw_solid(cube.clone(), sight, solid, buffer);
        let flat = flat.centered_vertically(Constraint::Length(net.len() as u16));
        Paragraph::new(net).render(flat, buffer);
    }

    fn help(&self) -> Vec<Line<'static>> {
        let name = |key: Key| match key {
            Key::Reach(_, by) => if by > 0 { "more" } else { "less" }.into(),
            key => key.turn(self.practice().size(), self.grip).map(|turn| turn.to_string()).unwrap_or_default(),
        };
        let mut lines = vec!["Each key, over the turn that it makes".bold().into(), Line::default()];
        for (row, keys) in KEYBOARD.into_iter().enumerate() {
            let marks = keys.map(|(mark, _)| format!("{mark:<7}")).concat();
            let turns = keys.map(|(_, key)| format!("{:<7}", name(key))).concat();
            let indent = " ".repeat(2 + row);
            lines.extend([(indent.clone() + &marks).dim().into(), (indent + &turns).bold().into(), Line::default()]);
        }
        lines.extend(HELP.lines().map(Line::from));
        lines
    }

    fn status(&self, cube: &Cube) -> Line<'static> {
        let time = clock(self.elapsed());
        Line::from(vec![
            cube.size().to_string().bold(),
            format!("   Moves {}   Time {time}   ", self.practice().moves()).into(),
            if self.grip == Grip::OUTER { String::new() } else { format!("{}   ", self.grip) }.into(),
            if cube.is_solved() { "Solved" } else { "" }.green().bold(),
        ])
    }

    fn draw_solid(&self, mut cube: Cube, sight: Option<&Sight>, area: Rect, buffer: &mut Buffer) {
        let turning =
            self.motion.as_ref().map(|motion| (motion.turn, (self.now - motion.since) as f64 / TURN_MS as f64));
        if let Some((turn, _)) = turning {
            cube.turn(turn.inverse());
        }
        let scene = self.scene.dressed(&cube, turning);
        let cue = |sticker: usize| {
            let (at, way) = self.scene.spot(sticker, self.practice().asked(), self.camera)?;
            let mark = sight.and_then(|sight| sight.marks.chars().nth(sticker));
            let home = sight.filter(|sight| sight.homes.contains(&sticker)).map(|_| 'o');
            // Signs are for a cube at rest. Dimming stays, as it would flash.
            let signs = [mark.filter(|&mark| mark == '*').or(home), way.map(solid::arrow)].into_iter().flatten();
            Some(Cue { at, is_dim: mark == Some('.'), signs: signs.filter(|_| turning.is_none()).collect() })
        };
        let cues = Vec::from_iter((0..cube.size().stickers()).filter_map(cue));
        solid::draw(&project(&scene, self.camera), &cues, cube.size(), self.has_colour, area, buffer);
    }

    /// As roomy as fits beside the cube, if it fits at all.
    fn net(&self, cube: &Cube, room: Rect) -> Option<Vec<Line<'static>>> {
        let (n, room_across) = (cube.size().get(), usize::from(room.width - LEAST_PICTURE_WIDTH));
        let width = [2, 1].into_iter().find(|width| 4 * (n * width + 1) <= room_across)?;
        let gap = [1, 0].into_iter().find(|gap| 3 * n + 2 * gap <= room.height.into())?;
        let mut lines = vec![vec![Span::raw(" "); 4 * (n * width + 1)]; 3 * n + 2 * gap];
        for (at, &face) in cube.stickers().iter().enumerate() {
            let (band, column) = Face::ALL[at / (n * n)].place_in_net();
            let sticker = &mut lines[band * (n + gap) + at / n % n][column * (n * width + 1) + at % n * width..];
            sticker[..width].fill(Span::styled(" ", Style::new().bg(colour(face))));
            sticker[0] = Span::styled(initial(face).to_string(), Style::new().fg(Color::Indexed(16)).bg(colour(face)));
        }
        Some(lines.into_iter().map(Line::from).collect())
    }

    fn words(&self) -> Vec<Line<'static>> {
        let (practice, ahead) = (self.practice(), self.practice().ahead());
        if self.desk.is_waiting() {
            return vec!["Solving. Esc stops.".into()];
        }
        let mut lines: Vec<Line> = self.note.iter().map(|note| note.clone().bold().into()).collect();
        if let Some(guided) = practice.guide.as_ref().and_then(|guide| self.guide_lines(guide)) {
            lines.extend(guided);
        } else if let Some((next, later)) = ahead.split_first() {
            let count = format!(" ({} to go)", ahead.len());
            lines.push(vec![format!("{next}  ").bold(), next.describe().into(), count.dim()].into());
            lines.extend((!later.is_empty()).then(|| format!("Then {}", Algorithm(later.to_vec())).dim().into()));
        } else if practice.made() > 0 {
            let last = &practice.turns()[practice.made().saturating_sub(20)..];
            lines.push(Algorithm(last.to_vec()).to_string().dim().into());
        } else if !practice.scramble().0.is_empty() {
            lines.push("The timer starts with your first turn.".into());
            // A large cube's may not fit, which its count then shows.
            let count = if practice.size().get() > 3 {
                format!(" ({} turns)", practice.scramble().0.len())
            } else {
                String::new()
            };
            lines.push(format!("Scramble{count}: {}", practice.scramble()).dim().into());
        } else if lines.is_empty() {
            lines.push("i and k turn the right face, j and f the top, h and g the front.".into());
        }
        lines
    }
}
