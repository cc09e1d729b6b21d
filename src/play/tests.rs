use super::series::Starter;
use super::*;
use crate::board::{BySide, Side};
use crate::engine::Bot;

const OWNER: Seat = Seat::Person(Visitor::Owner);

fn game(opponent: Option<Bot>, starter: Starter) -> Game {
    Game::new(GameId(1), Visitor::Owner, Setup { shape: "3x3".parse().unwrap(), opponent, starter, ..Setup::default() })
}

fn intent(game: &Game, from: Seat, action: Action) -> Intent {
    Intent { game: game.id, revision: game.revision, from, action }
}

fn act(game: &mut Game, action: Action) -> Result<Option<Effect>, Refusal> {
    game.step(intent(game, OWNER, action))
}

fn place(game: &Game, name: &str) -> Action {
    Action::Place { cell: game.setup.shape.parse_cell(name).unwrap() }
}

/// Makes each move for whoever is to play.
fn play(game: &mut Game, moves: &str) {
    for name in moves.split(' ') {
        game.step(intent(game, game.seats[game.position().to_move()], place(game, name))).unwrap();
    }
}

fn moves(game: &Game) -> String {
    game.setup.shape.cell_names(game.moves())
}

#[test]
fn a_persons_move_asks_for_the_bots_and_must_wait_for_it() {
    let mut game = game(Some(Bot::STRONGEST), Starter::X);
    let (first, second) = (place(&game, "b2"), place(&game, "a1"));
    let effect = act(&mut game, first).unwrap();
    assert_eq!(effect, Some(Effect::Search { bot: Bot::STRONGEST, position: game.position().clone() }));
    assert_eq!(act(&mut game, second), Err(Refusal::NotYourTurn));
}

#[test]
fn stale_repeated_and_strangers_intents_change_nothing() {
    let mut game = game(None, Starter::X);
    let first = intent(&game, OWNER, place(&game, "b2"));
    game.step(first.clone()).unwrap();
    let before = game.clone();
    assert_eq!(game.step(first), Err(Refusal::Stale));
    assert_eq!(game.step(Intent { game: GameId(2), ..intent(&game, OWNER, Action::Undo) }), Err(Refusal::Stale));
    assert_eq!(game.step(intent(&game, Seat::Person(Visitor::Guest(7)), Action::Undo)), Err(Refusal::NotSeated));
    assert_eq!(game, before);
}

#[test]
fn a_search_result_that_comes_after_an_undo_is_dropped() {
    let mut game = game(Some(Bot::STRONGEST), Starter::X);
    play(&mut game, "b2");
    let late = intent(&game, game.seats.o, place(&game, "a1"));
    act(&mut game, Action::Undo).unwrap();
    play(&mut game, "b2");
    assert_eq!(game.step(late), Err(Refusal::Stale));
}

#[test]
fn undo_and_redo_take_the_bots_reply_along() {
    let mut game = game(Some(Bot::STRONGEST), Starter::O);
    play(&mut game, "b2 a1 c1 a3");
    assert_eq!((act(&mut game, Action::Undo), moves(&game)), (Ok(None), "b2 a1 c1".into()));
    assert_eq!((act(&mut game, Action::Undo), moves(&game)), (Ok(None), "b2".into()));
    assert_eq!(act(&mut game, Action::Undo), Err(Refusal::NothingToUndo));
    assert_eq!((act(&mut game, Action::Redo), moves(&game)), (Ok(None), "b2 a1 c1".into()));
    assert!(matches!(act(&mut game, Action::Redo), Ok(Some(Effect::Search { .. }))));
    assert_eq!(act(&mut game, Action::Redo), Err(Refusal::NothingToRedo));
}

#[test]
fn between_two_people_undo_is_one_move_and_a_new_move_ends_redo() {
    let mut game = game(None, Starter::X);
    play(&mut game, "b2 a1");
    act(&mut game, Action::Undo).unwrap();
    play(&mut game, "c3");
    assert_eq!((moves(&game), game.redo_target()), ("b2 c3".into(), None));
}

#[test]
fn the_score_runs_while_the_set_up_stays_and_undo_takes_a_point_back() {
    let mut first = game(None, Starter::Alternate);
    play(&mut first, "a1 a2 b1 b2 c1");
    let mut second = first.successor(GameId(2), Visitor::Owner, first.setup);
    assert_eq!(second.first_side(), Side::O);
    play(&mut second, "a1 a2 b1 b2 c1");
    assert_eq!(second.score().wins, BySide { x: 1, o: 1 });
    act(&mut second, Action::Undo).unwrap();
    assert_eq!(second.score().wins, BySide { x: 1, o: 0 });
    let against_a_bot = Setup { opponent: Some(Bot::STRONGEST), ..second.setup };
    assert_eq!(second.successor(GameId(3), Visitor::Owner, against_a_bot).score(), Score::default());
}
