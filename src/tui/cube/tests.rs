use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;

use super::*;
use crate::cube::Algorithm;
use crate::service::{FrontEnd, Options};
use crate::store::{Store, StoreError};

fn turned(n: usize, text: &str) -> Cube {
    let size = n.try_into().unwrap();
    Cube::solved(size).after(&Algorithm::parse(text, size).unwrap())
}

/// With no colour, so that the text holds the whole picture.
fn screen(n: usize, text: &str) -> Screen {
    screen_on(Ok(Store::in_memory()), turned(n, text))
}

fn screen_on(store: Result<Store, StoreError>, cube: Cube) -> Screen {
    let host = Host::start(store, Options::new(FrontEnd::Terminal, 1), Vec::new());
    Screen::new(CubeDesk::open(host, cube).unwrap(), false)
}

fn press(screen: &mut Screen, keys: &str) {
    for key in keys.chars() {
        let code = match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '⌫' => KeyCode::Backspace,
            key => KeyCode::Char(key),
        };
        screen.handle(Event::Key(code.into()));
    }
}

/// Waits for what the keys have asked to be worked out.
fn ask(screen: &mut Screen, keys: &str) {
    press(screen, keys);
    while screen.desk.is_waiting() {
        screen.tick(0);
        std::thread::yield_now();
    }
}

fn text(screen: &Screen, width: u16, height: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    screen.draw(buffer.area, &mut buffer);
    let row = |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect::<String>().trim_end().to_owned();
    (0..height).map(row).collect::<Vec<_>>().join("\n")
}

#[test]
fn keys_turn_at_once_and_the_timer_runs_from_the_first_turn() {
    let mut screen = screen(3, "");
    screen.tick(5000);
    press(&mut screen, "ijkf5;⌫⌫");
    assert_eq!(*screen.practice().cube(), turned(3, "R U R' U'"));
    screen.tick(66_250);
    insta::assert_snapshot!(text(&screen, 80, 24));
}

#[test]
fn a_solve_by_hand_is_saved_with_the_pages_times() {
    let mut screen = screen(3, "");
    let solve = |screen: &mut Screen, millis| {
        let scramble = Algorithm::parse("R U", Size::THREE).unwrap();
        screen.begin(Errand::SetUp(Box::new(Practice::scrambled(Size::THREE, scramble))));
        press(screen, "f");
        screen.tick(screen.now + millis);
        press(screen, "k");
        text(screen, 80, 24)
    };
    let texts = [9000, 2000, 3000, 4000, 5000].map(|millis| solve(&mut screen, millis));
    assert!(texts[4].contains("Solved! Best 0:02.00, average of five 0:04.00."), "{}", texts[4]);
    screen = screen_on(Err(StoreError::NoFolder), turned(3, ""));
    assert!(solve(&mut screen, 1000).contains("The time is not saved: there is no folder"));
}

#[test]
fn backspace_brings_back_a_cube_that_one_key_replaced() {
    let mut screen = screen(4, "Rw");
    press(&mut screen, "j");
    for key in ["R", " ", "+", "-", "\nhttps://alg.cubing.net/?puzzle=2x2x2&setup=R\n"] {
        press(&mut screen, key);
        assert!(text(&screen, 80, 24).contains("Backspace brings the last cube back."), "{key}");
        press(&mut screen, "⌫");
        assert_eq!((screen.practice().cube(), screen.practice().moves()), (&turned(4, "Rw U"), 1), "{key}");
    }
    press(&mut screen, " j -");
    assert!(text(&screen, 80, 24).contains("The timer is running."));
    assert_eq!(screen.practice().moves(), 1);
}

#[test]
fn help_and_pastes_ask_before_they_end_a_timed_solve() {
    let state = format!("\n{}\n", turned(2, "R"));
    for keys in ["S", "T", "\nR U\n", "\nhttps://alg.cubing.net/?setup=R\n", &state] {
        let mut screen = screen(3, "");
        let scramble = Algorithm::parse("R U", Size::THREE).unwrap();
        screen.begin(Errand::SetUp(Box::new(Practice::scrambled(Size::THREE, scramble))));
        press(&mut screen, &format!("h{keys}"));
        assert!(text(&screen, 80, 24).contains("Enter gives up this solve, and Esc goes on with it."), "{keys}");
        press(&mut screen, "g");
        assert_eq!((screen.practice().is_on_the_clock(), screen.practice().moves()), (true, 2), "{keys}");
        ask(&mut screen, &format!("{keys}\n"));
        assert!(!screen.practice().is_on_the_clock(), "{keys}");
    }
}

#[test]
fn when_it_is_cut_off_it_says_so_and_the_cube_goes_on() {
    let mut screen = screen(3, "F");
    screen.desk.connection.cut_off();
    press(&mut screen, "i");
    assert!(text(&screen, 80, 24).contains("That met a fault in qubik."));
    press(&mut screen, "j");
    assert_eq!(*screen.practice().cube(), turned(3, "F R U"));
}

#[test]
fn a_typed_fault_is_marked_and_keys_go_after_playback() {
    let mut screen = screen(3, "");
    press(&mut screen, "\n[R, U] Q\n");
    assert!(text(&screen, 80, 24).contains("> [R, U] Q\n         ^\n'Q' is not a turn"));
    press(&mut screen, "⌫");
    screen.handle(Event::Paste("// a comment\rF".into()));
    press(&mut screen, "\n");
    screen.tick(1);
    assert_eq!(*screen.practice().cube(), turned(3, "R"));
    press(&mut screen, "s");
    assert_eq!(*screen.practice().cube(), turned(3, "[R, U] F D"));
}

#[test]
fn depth_keys_reach_the_inner_layers_until_the_cube_is_reset() {
    let mut screen = screen(6, "");
    press(&mut screen, "7u.44d");
    assert_eq!(*screen.practice().cube(), turned(6, "3Rw 3R 3Lw"));
    assert!(text(&screen, 80, 24).contains("Layers in hand: left 3, right 2"));
    press(&mut screen, "Ri");
    assert_eq!(*screen.practice().cube(), turned(6, "R"));
}

#[test]
fn a_pasted_state_takes_the_cubes_place_if_it_is_real() {
    let (mut screen, state) = (screen(3, "F"), turned(2, "R U").to_string());
    screen.handle(Event::Paste(state));
    press(&mut screen, "\n");
    assert_eq!(*screen.practice().cube(), turned(2, "R U"));
    screen.handle(Event::Paste(turned(3, "R").to_string().replacen('U', "F", 1)));
    press(&mut screen, "\n");
    assert!(text(&screen, 80, 24).contains("there are 10 green (F) stickers"));
}

#[test]
fn a_state_of_any_size_is_set_up_or_has_its_wrong_sticker_marked() {
    for n in 2..=7 {
        let (mut screen, cube) = (screen(3, ""), turned(n, "R F D"));
        press(&mut screen, &format!("\n{cube}\n"));
        assert_eq!(*screen.practice().cube(), cube);
        let solved = ["W", "R", "G", "Y", "O", "B"].map(|colour| colour.repeat(n * n)).concat();
        press(&mut screen, &format!("\n{}W\n", &solved[..solved.len() - 1]));
        let shown = text(&screen, 80, 24);
        assert!(shown.contains("B W!\n") && shown.contains("cannot be solved: there are"), "{shown}");
        assert_eq!((shown.matches("W!").count(), screen.practice().cube()), (1, &cube));
    }
}

#[test]
fn a_solution_is_said_in_words_and_stepped_through() {
    let mut screen = screen(2, "R U");
    ask(&mut screen, "S");
    assert!(text(&screen, 80, 24).contains("U'  Turn the top face so that its front goes to the right. (2 to go)"));
    press(&mut screen, "\t");
    let half_way = screen.practice().clone();
    ask(&mut screen, "Sh⌫");
    assert_eq!(*screen.practice(), half_way);
    press(&mut screen, "\t");
    assert!(text(&screen, 80, 24).contains("Solved!"));
}

#[test]
fn a_lesson_names_its_stage_and_a_large_cube_is_solved() {
    let (mut lesson, mut large) = (screen(3, "R U F"), screen(4, ""));
    ask(&mut lesson, "T");
    ask(&mut large, " ");
    ask(&mut large, "i S\n");
    assert!(text(&lesson, 80, 24).contains("Bottom cross: White goes at the bottom"));
    assert!(text(&large, 80, 24).contains(" to go)"));
    for screen in [&mut lesson, &mut large] {
        press(screen, "P");
        (0..300).for_each(|turn| _ = screen.tick(turn * PLAYBACK_MS));
        assert!(screen.practice().cube().is_solved());
    }
}

#[test]
fn the_help_fits_and_no_window_is_too_small() {
    let mut help = screen(3, "");
    press(&mut help, "?");
    insta::assert_snapshot!(text(&help, 80, 24));
    for (n, keys) in [(2, "5"), (3, "\nQ\n"), (7, "u")] {
        let mut screen = screen(n, "");
        press(&mut screen, keys);
        for (width, height) in [(0, 0), (1, 1), (39, 24), (40, 14), (80, 24), (200, 60)] {
            assert_eq!(text(&screen, width, height).contains("Moves"), width >= 40, "{width}x{height}");
        }
    }
}

#[test]
fn the_next_turn_is_an_arrow_on_each_layer_that_it_moves() {
    for (n, turn, arrow, count) in [(3, "R", '↑', 3), (3, "R'", '↓', 3), (5, "Lw", '↓', 10), (4, "3Uw", '←', 12)]
    {
        let mut screen = screen(n, "");
        press(&mut screen, &format!("\n{turn}\nP"));
        screen.camera = Camera { yaw: 0.0, pitch: 0.0, ..screen.camera };
        assert_eq!(text(&screen, 100, 40).matches(arrow).count(), count, "{turn}");
    }
}

#[test]
fn a_lesson_marks_its_piece_and_keeps_its_place_through_a_wrong_turn() {
    let mut screen = screen(3, "z2 R U R' U'");
    ask(&mut screen, "T");
    let before = text(&screen, 80, 24);
    insta::assert_snapshot!(before);
    press(&mut screen, "w");
    assert!(
        text(&screen, 80, 24).contains("B was not the next turn. Tab takes it back. T goes on from here.\nB'  Turn")
    );
    press(&mut screen, "\t");
    screen.tick(1000);
    assert_eq!(text(&screen, 80, 24), before);
    ask(&mut screen, "wT");
    press(&mut screen, &"\t".repeat(200));
    assert!(text(&screen, 80, 24).contains("Solved!"));
}

#[test]
fn a_stage_is_chosen_from_a_list_and_practised() {
    let mut screen = screen(3, "");
    press(&mut screen, "X");
    assert!(text(&screen, 80, 24).contains("  k  PLL"));
    press(&mut screen, "k");
    assert!(text(&screen, 80, 24).contains("permutation"));
    press(&mut screen, &"\t".repeat(30));
    assert!(screen.practice().cube().is_solved());
}

#[test]
fn backspace_and_enter_work_on_terminals_that_send_them_as_control_letters() {
    let mut screen = screen(3, "");
    press(&mut screen, "ij");
    for letter in ['h', 'j'] {
        screen.handle(Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)));
    }
    assert_eq!((screen.practice().cube(), screen.entry.is_some()), (&turned(3, "R"), true));
}
