//! What the page is told under gravity and avoid-line, since it knows no rules.

use serde_json::{Value, json};

use super::*;
use crate::board::Position;
use crate::play::{Offer, Score, Starter};

impl Rig {
    fn ask_json(&mut self, tab: ClientId, request: Value) -> Result<Value, String> {
        self.ask(tab, serde_json::from_value(request).unwrap()).map(|reply| json!(reply)["value"].take())
    }

    /// The snapshot of a game between two people, after these moves.
    fn shown_after(&mut self, tab: ClientId, start: &str, names: &str) -> Value {
        let mut position = start.parse().unwrap();
        self.act(tab, Action::NewGame { setup: two_people().on_board_of(&position) });
        for cell in position.play_named(names.split_whitespace()).unwrap() {
            self.act(tab, Action::Place { cell });
        }
        json!(self.sitting(tab))
    }
}

#[test]
fn a_snapshot_gives_the_legal_cells_and_only_the_threats_that_can_be_played() {
    let (mut rig, tab) = rig_with_tab();
    let shown = rig.shown_after(tab, "3x3 gravity", "a b b a");
    assert_eq!((&shown["setup"]["gravity"], &shown["board"]["legal"]), (&json!(true), &json!([0, 1, 8])));
    assert_eq!(rig.shown_after(tab, "3x3 gravity", "a b b")["board"]["threats"], json!([]));
    assert_eq!(rig.shown_after(tab, "3x3 gravity", "a b b c a c")["board"]["threats"], json!([2]));
    rig.shown_after(tab, "score-four", "");
    let refusal = rig.try_act(tab, Action::Place { cell: Cell::new(0) }).unwrap_err();
    assert_eq!(refusal, "1a1 cannot be played yet: a piece there would fall to 4a1");
}

#[test]
fn under_avoid_line_the_danger_and_the_last_line_are_the_losers() {
    let (mut rig, tab) = rig_with_tab();
    let board = &rig.shown_after(tab, "3x3 avoid-line", "a1 a2 b1 b2")["board"];
    assert_eq!((&board["threats"], &board["wins_first"]), (&json!([2]), &json!(false)));
    let shown = rig.shown_after(tab, "3x3 avoid-line", "a1 a2 b1 b2 c1");
    let board = &shown["board"];
    assert_eq!((&board["winner"], &board["made"]["o"], &board["legal"]), (&json!("o"), &json!([]), &json!([])));
    assert_eq!(shown["score"]["wins"], json!({ "x": 0, "o": 1 }));
    assert_eq!(rig.shown_after(tab, "3x3 avoid-line gravity", "")["score"]["wins"]["o"], 0, "another series");
}

#[test]
fn every_way_to_begin_a_game_carries_gravity_and_refuses_it_in_four_dimensions() {
    let (mut rig, tab) = rig_with_tab();
    for shape in ["3x3x3", "3x3x3x3"] {
        let game = json!({
            "mode": { "kind": "classic" }, "shape": shape, "goal": "avoid-line", "gravity": true,
            "starter": "x", "first": "mine", "side": "x", "type": "correspond",
        });
        let invitation = json!({ "type": "friends", "request": { "token": "a".repeat(32), "terms": game } });
        for request in [json!({ "type": "begin", "setup": game }), game.clone(), invitation] {
            match rig.ask_json(tab, request) {
                Ok(reply) => {
                    let setup =
                        reply.pointer("/rooms/0/setup").cloned().unwrap_or(json!(rig.sitting(tab))["setup"].take());
                    assert_eq!((&setup["goal"], &setup["gravity"], shape), (&game["goal"], &json!(true), "3x3x3"));
                }
                Err(refusal) => {
                    assert!(refusal.ends_with(&format!("three dimensions, and {shape} has 4")), "{refusal}")
                }
            }
        }
    }
    let letter = rig.sitting(tab).game.letter().unwrap();
    let friend = rig.open(Visitor::Guest(1));
    rig.ask(friend, Request::Receive { link: letter["#turn=".len()..].into() }).unwrap();
    assert_eq!(rig.sitting(friend).game.position().brief(), "3x3x3 avoid-line gravity x");
}

#[test]
fn the_ladder_and_the_match_keep_their_own_rules() {
    let (mut rig, tab) = rig_with_tab();
    for mode in [json!({ "kind": "match" }), json!({ "kind": "handicap", "level": 1 })] {
        let setup = json!({ "mode": mode, "shape": "4^4", "goal": "avoid-line", "gravity": true, "starter": "x" });
        rig.ask_json(tab, json!({ "type": "begin", "setup": setup })).unwrap();
        let rules = rig.sitting(tab).game.position().rules();
        assert!(!rules.shuns_lines() && !rules.placement.falls());
    }
}

#[test]
fn analysis_and_history_carry_the_rules() {
    let (mut rig, tab) = rig_with_tab();
    let explore = |text: &str| json!({ "type": "explore", "text": text });
    let replay = rig.ask_json(tab, explore("[Position \"score-four\"] 1. c2 c2")).unwrap();
    assert_eq!((&replay["summary"]["gravity"], &replay["moves"]), (&json!(true), &json!([54, 38])));
    assert_eq!(replay["export"]["link"], "#game=1~4x4x4~first-line-gravity~~x~~~4c2-3c2~2");
    assert!(rig.ask_json(tab, explore("3x3 gravity ....x....")).unwrap_err().contains("b2 is floating"));
    rig.ask_json(tab, json!({ "type": "import", "text": replay["export"]["text"] })).unwrap();
    let history = rig.ask_json(tab, json!({ "type": "history", "page": 1 })).unwrap();
    assert_eq!(history["games"][0]["summary"]["gravity"], true);
}

#[test]
fn a_hint_says_what_is_true_under_its_rules() {
    let (mut rig, tab) = rig_with_tab();
    let mut hint = |start, names| {
        rig.shown_after(tab, start, names);
        rig.ask_json(tab, json!({ "type": "hint" })).unwrap()
    };
    assert_eq!(hint("score-four", "b2 a1 b2 d2 b2")["news"], "There is a threat to block.");
    assert!(!hint("3x3 gravity", "a b b")["news"].as_str().unwrap().contains("threat"));
    let careful = hint("3x3 avoid-line", "a1 b2 b1 c2 a2 b3");
    assert_eq!((&careful["cell"], &careful["line"]), (&json!(8), &json!([])));
    assert_eq!(hint("3x3 avoid-line", "a1 b2 b1 c2 a2 b3 c3 a3")["news"], "Every move makes a line of your own.");
}

#[test]
fn each_game_of_a_series_gets_its_own_fair_start_and_a_saved_one_is_known_again() {
    let (mut rig, tab) = rig_with_tab();
    rig.act(tab, Action::NewGame { setup: Setup { fair: true, starter: Starter::Alternate, ..two_people() } });
    let mut starts = Vec::new();
    for _ in 0..2 {
        while rig.sitting(tab).game.outcome().is_none() {
            rig.place(tab);
        }
        let game = rig.sitting(tab).game;
        assert_eq!(rig.service.store().game(OWNER, game.id).unwrap().game, *game);
        starts.push(game.origin().start.clone());
        rig.act(tab, Action::Accept { offer: Offer::PlayAgain });
    }
    assert!(starts.iter().all(Position::is_fair_start) && starts[0].to_move() != starts[1].to_move());
    let (Score { wins, draws }, taken) = (rig.sitting(tab).score, |at: usize| Vec::from_iter(starts[at].free_cells()));
    assert!(wins.x + wins.o + draws == 2 && taken(0) != taken(1));

    let link = json!({ "type": "correspond", "shape": "4^3", "goal": "first-line", "fair": true, "side": "x" });
    rig.ask_json(tab, link).unwrap();
    assert_eq!(json!(rig.sitting(tab))["setup"]["fair"], true);
    rig.act(tab, Action::NewGame { setup: Setup { fair: true, placement: true.into(), ..two_people() } });
    assert!(rig.sitting(tab).game.position().is_bare() && !rig.sitting(tab).game.choices().fair);
}
