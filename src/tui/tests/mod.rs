mod rules;
mod study;

use std::time::Duration;

use rand::RngExt;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::Desk;
use super::screen::{Screen, Target};
use crate::board::{Cell, Position, Shape};
use crate::host::Host;
use crate::play::{Computer, Mode, Offer, Rung, Setup};
use crate::service::{FrontEnd, Options, Request};
use crate::store::{Store, StoreError};
use crate::testing::rng;

fn desk_with(store: Result<Store, StoreError>, setup: Setup) -> Desk {
    let host = Host::start(store, Options { pace: Duration::ZERO, ..Options::new(FrontEnd::Terminal, 1) }, Vec::new());
    Desk::open(host, Request::Begin { setup }).unwrap()
}

pub fn desk(setup: Setup) -> Desk {
    desk_with(Ok(Store::in_memory()), setup)
}

/// `board` is a shape, perhaps with rules.
pub fn two_people(board: &str) -> Setup {
    Setup { opponent: None, ..Setup::default() }.on_board_of(&board.parse().unwrap())
}

fn against_learner() -> Setup {
    Setup { mode: Mode::Match, opponent: Some(Computer::PRIORITY), ..Setup::default() }
}

fn text_of(buffer: &Buffer) -> String {
    let row = |row: Rect| row.positions().map(|spot| buffer[spot].symbol()).collect::<String>().trim_end().to_owned();
    buffer.area.rows().map(row).collect::<Vec<_>>().join("\n")
}

impl Screen<'_> {
    /// Handles an event, and waits for the computer's reply.
    fn send(&mut self, event: Event) {
        self.handle(event);
        while self.desk.game().pending().is_some() {
            self.desk.wait();
        }
        self.tick();
    }

    fn press_keys(&mut self, codes: &[KeyCode]) {
        codes.iter().for_each(|&code| self.send(Event::Key(code.into())));
    }

    fn type_in(&mut self, text: &str) {
        text.chars().for_each(|key| self.press_keys(&[if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) }]));
    }

    fn point(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    fn click(&mut self, column: u16, row: u16) {
        self.point(MouseEventKind::Down(MouseButton::Left), column, row);
        self.point(MouseEventKind::Up(MouseButton::Left), column, row);
    }

    fn fill_in_order(&mut self) {
        while self.desk.game().position().outcome().is_none() {
            let cell = self.desk.game().position().free_cells().next().unwrap();
            self.type_in(&format!("{}\n", cell.index() + 1));
        }
    }

    fn buffer(&mut self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.draw(buffer.area, &mut buffer);
        buffer
    }

    fn text(&mut self) -> String {
        text_of(&self.buffer(80, 24))
    }

    fn played(&self) -> String {
        self.desk.game().position().shape().cell_names(self.desk.game().moves())
    }
}

#[test]
fn a_classic_game() {
    let desk = &mut desk(two_people("4^3"));
    let mut screen = Screen::new(desk);
    screen.type_in("1a1\n2\n2B2\n1c1\n3c3\n5\n5\n");
    insta::assert_snapshot!("classic", screen.text());
    screen.type_in("64\n");
    insta::assert_snapshot!("won_on_a_large_screen", text_of(&screen.buffer(120, 36)));
    screen.type_in("?");
    insta::assert_snapshot!("help", screen.text());
}

#[test]
fn a_copy_of_the_screen_is_read_as_its_position() {
    for (shape, moves) in [
        ("3x3", "2\n7\n"),
        ("2^3", "2\n"),
        ("4^3", "2\n33\n60\n"),
        ("3^4", "2\n33\n70\n"),
        ("score-four", "c2\nc2\n"),
        ("4x4 misere gravity", "b\n"),
        ("3^3 avoid-line", "2\n"),
    ] {
        let mut desk = desk(two_people(shape));
        let mut screen = Screen::new(&mut desk);
        screen.type_in(moves);
        for (width, height) in [(80, 24), (160, 24), (120, 50)] {
            let text = text_of(&screen.buffer(width, height));
            assert_eq!(Position::read_pasted(&text).as_ref(), Ok(screen.desk.game().position()), "{text}");
        }
    }
}

#[test]
fn a_lost_deal_offers_another_try_and_the_win() {
    let desk = &mut desk(Setup { mode: Mode::Handicap { level: Rung::try_from(2).unwrap() }, ..Setup::default() });
    let mut screen = Screen::new(desk);
    screen.fill_in_order();
    insta::assert_snapshot!("ladder_lost", screen.text());
    let narrow = text_of(&screen.buffer(50, 14));
    assert!(narrow.contains("3 New deal") && narrow.ends_with("v review  ? help  q quit"), "{narrow}");
    let (&spot, _) = screen.targets.iter().find(|(_, target)| **target == Target::Offer(Offer::ShowWin)).unwrap();
    screen.click(spot.x, spot.y);
    assert!(screen.text().contains("O wins with"), "{}", screen.text());
    screen.type_in("l");
    assert!(screen.text().contains("Levels: 1, 2, [3]"), "{}", screen.text());
}

#[test]
fn a_match_shows_the_learner_think_and_learn() {
    let desk = &mut desk(against_learner());
    let mut screen = Screen::new(desk);
    screen.type_in("p1\n");
    insta::assert_snapshot!("priorities", screen.text());
    screen.type_in("pw5 3 1 50 40\nw");
    screen.fill_in_order();
    screen.type_in("\n");
    screen.fill_in_order();
    insta::assert_snapshot!("match_ended", screen.text());
    screen.type_in("w1 2 3 4 5\n");
    insta::assert_snapshot!("weights", screen.text());
    screen.type_in("r");
    assert_eq!(screen.desk.sitting.weights(), Default::default());
}

#[test]
fn a_large_board_is_paged_and_a_failed_store_is_announced() {
    let desk = &mut desk_with(Err(StoreError::NoFolder), two_people("4^4"));
    let mut screen = Screen::new(desk);
    screen.type_in("4.2c3\n");
    insta::assert_snapshot!("paged_and_unsaved", screen.text());
    assert!(text_of(&screen.buffer(30, 6)).starts_with("Too small"));
}

#[test]
fn the_cursor_crosses_layers_and_moves_can_be_undone_and_redone() {
    use KeyCode::*;
    let desk = &mut desk(two_people("3^3"));
    let mut screen = Screen::new(desk);
    screen.text();
    screen.press_keys(&[Up, Left, Enter, Right, Right, Down, Tab, Enter, Down, Down, Right, Right, Enter]);
    assert_eq!(screen.played(), "3c1 2b2 3a3");
    screen.type_in("uuy");
    assert_eq!(screen.played(), "3c1 2b2");
}

#[test]
fn pasted_text_is_typed_and_never_obeyed() {
    let desk = &mut desk(two_people("3^3"));
    let mut screen = Screen::new(desk);
    for text in ["2b2\n", "unq"] {
        screen.send(Event::Paste(text.into()));
        screen.type_in("\n");
    }
    assert_eq!((screen.played().as_str(), screen.has_quit), ("2b2", false));
}

#[test]
fn a_click_plays_in_either_view_and_a_drag_only_turns() {
    let desk = &mut desk(two_people("3^3"));
    let mut screen = Screen::new(desk);
    let before = screen.text();
    let in_wire = |screen: &Screen, index| {
        let (area, target) = (screen.wire.as_ref().unwrap().area, Target::Cell(Cell::new(index)));
        area.positions().find(|spot| screen.targets.get(spot) == Some(&target)).unwrap()
    };
    let spot = in_wire(&screen, 26);
    screen.point(MouseEventKind::Down(MouseButton::Left), spot.x, spot.y);
    screen.point(MouseEventKind::Drag(MouseButton::Left), spot.x + 5, spot.y);
    screen.point(MouseEventKind::Up(MouseButton::Left), spot.x + 5, spot.y);
    assert_ne!(screen.text(), before);
    screen.type_in("r");
    assert_eq!(screen.text(), before);
    screen.click(spot.x, spot.y);
    screen.click(19, 5);
    assert_eq!(screen.played(), "3c3 2b2");
}

#[test]
fn a_hint_leads_to_the_win_in_steps_and_the_line_flashes_and_rings() {
    let desk = &mut desk(two_people("3x3"));
    let mut screen = Screen::new(desk);
    screen.type_in("a1\na2\nb1\nb2\nh");
    while screen.text().contains("Looking for a hint.") {
        screen.tick();
    }
    let says = |screen: &mut Screen, words: &str, glyph: &str| {
        assert!(screen.text().contains(words) && screen.buffer(80, 24)[(10, 4)].symbol() == glyph, "{}", screen.text());
    };
    says(&mut screen, "Hint: You can win at once. For more, press h again.", "·");
    screen.type_in("h");
    says(&mut screen, "Hint: Look along a1 b1 c1.", "+");
    screen.type_in("h");
    says(&mut screen, "Hint: Play c1 (3).", "*");
    assert!(!screen.wants_bell);
    screen.type_in("\n");
    let is_lit = |screen: &mut Screen| screen.buffer(80, 24)[(4, 4)].modifier.contains(Modifier::REVERSED);
    assert!(is_lit(&mut screen) && screen.wants_bell);
    while screen.tick() {}
    assert!(!is_lit(&mut screen));
}

#[test]
fn any_keys_at_any_size_leave_it_standing() {
    use KeyCode::*;
    let rng = &mut rng(1);
    let keys: Vec<KeyCode> = "123a.uynlpwr?<]éovzts".chars().map(Char).collect();
    let keys =
        [&keys[..], &[Enter, Enter, Enter, Esc, Esc, Up, Down, Left, Right, Tab, PageUp, End, Backspace]].concat();
    for setup in ["2x2", "8x8", "4^3", "2^6", "3^4", "8^4"].map(two_people).into_iter().chain([against_learner()]) {
        let desk = &mut desk(setup);
        let mut screen = Screen::new(desk);
        for _ in 0..300 {
            screen.press_keys(&[keys[rng.random_range(0..keys.len())]]);
            screen.buffer(rng.random_range(0..110), rng.random_range(0..40));
            screen.click(rng.random_range(0..60), rng.random_range(0..20));
        }
        screen.press_keys(&[Esc; 4]);
        assert!(screen.text().contains("q quit"), "{}", screen.text());
    }
}

#[test]
fn a_bracket_typed_with_altgr_turns_the_wire_frame_and_a_letter_with_ctrl_does_nothing() {
    let desk = &mut desk(two_people("3^3"));
    let mut screen = Screen::new(desk);
    screen.type_in("2b2\n");
    let pitch = |screen: &Screen| screen.wire.as_ref().unwrap().camera.pitch;
    let before = pitch(&screen);
    screen.send(Event::Key(KeyEvent::new(KeyCode::Char(']'), KeyModifiers::CONTROL | KeyModifiers::ALT)));
    screen.send(Event::Key(KeyEvent::new(KeyCode::Char('u'), KeyModifiers::CONTROL)));
    assert_eq!((pitch(&screen), screen.played().as_str()), (before + 10.0, "2b2"));
}
