//! Messages of every kind, in any order, with some of them damaged.

use proptest::prelude::*;

use super::*;
use crate::testing::{damaged_among, few_cases};

/// A word after `$` stands for something that the page would know.
const REQUESTS: &str = r##"
{"type":"cube-errand","seen":{"page":1,"revision":$CUBE},"errand":{"type":"reset","size":4}}
{"type":"cube-errand","seen":{"page":1,"revision":$CUBE},"errand":{"type":"open","link":"2~3~R_Ui~F~R_U-~5"}}
{"type":"cube-errand","seen":{"page":1,"revision":$CUBE},"errand":{"type":"paint","stickers":"UFUFRRRRFDFDDBDBLLLLUBUB"}}
{"type":"cube-errand","seen":{"page":1,"revision":$CUBE},"errand":{"type":"guide","method":{"kind":"algorithm","text":"R U // a\nF2"}}}
{"type":"cube-errand","seen":{"page":1,"revision":$CUBE},"errand":{"type":"guide","method":{"kind":"shortest","turns":"F' U R'","at_least":3}}}
{"type":"delete-time","size":3,"millis":1200}
{"type":"algorithm-link","text":"[R, U]2 // twice"}
{"type":"read-algorithm","text":"2R (U F)3 /* b */ x","size":5}
{"type":"read-state","text":"UFUF RRRR FDFD DBDB LLLL UBUB"}
{"type":"check-painting","stickers":"UFUFRRRRFDFDDBDBLLLLUBBU"}
{"type":"find-face","picture":{"width":2,"height":1,"rgb":"AAAA////"},"size":3,"others":[null,[[1,2,3]]]}
{"type":"decide-colours","colours":[[255,255,255],[200,0,0]]}
{"type":"find","query":{"stickers":"U?UFRRRRFDFDDBDBLLLLUB?B","aim":{"goal":"first-layer"},"turns":"R U","adjusts":true}}
{"type":"find","query":{"stickers":"UFUFRRRRFDFDDBDBLLLLUBUB","aim":{"target":"R2"},"turns":"R","adjusts":false}}
{"type":"friends","request":{"token":"$TOKEN","terms":{$BOARD,"first":"random","clock":{"seconds":60,"increment":2}}}}
{"type":"history","page":1}
{"type":"export","game":"$GAME"}
{"type":"replay","game":"$GAME"}
{"type":"resume","game":"$GAME"}
{"type":"delete","game":"$GAME"}
{"type":"import","text":"[Position \"3x3 avoid-line\"] 1. a1 b2 *"}
{"type":"open-link","link":"$LINK"}
{"type":"play-on","link":"$LINK","moves":1}
{"type":"begin","setup":{"mode":{"kind":"classic"},"shape":"3x3x3","goal":"avoid-line","gravity":true,"fair":false,"opponent":"rules","starter":"o"}}
{"type":"begin","setup":{"mode":{"kind":"handicap","level":2},"shape":"3x3x3","goal":"most-lines","gravity":false,"fair":false,"opponent":"random","starter":"x"}}
{"type":"correspond","shape":"3x3","goal":"first-line","gravity":false,"fair":false,"side":"x"}
{"type":"receive","link":"1~0000000000000abc~o~3x3~first-line~~x~~~b2~1"}
{"type":"set-weights","weights":{"complete":9,"join":2,"empty":1,"block_two":7,"block_one":1}}
{"type":"explore","text":"3x3 gravity","branch":[0,6]}
{"type":"analyse","link":"$LINK","moves":2,"deep":false}
{"type":"explain","link":"$LINK","moves":2,"cell":4}
{"type":"review","link":"$LINK","player":"o","deep":false}
{"type":"try-again","link":"$LINK","moves":1,"side":"o"}
{"type":"hint"}
{"type":"puzzle","choice":{"kind":"link","puzzle":"1~3x3~120000000~x~3","played":[4,8]}}
{"type":"try-puzzle","puzzle":"1~3x3~120000000~x~3","played":[4,8],"cell":3,"shown":false}
"##;
const OTHERS: &str = r#"
{"type":"act","game":"$GAME","revision":$REVISION,"action":{"type":"place","cell":4}}
{"type":"act","game":"$GAME","revision":$REVISION,"action":{"type":"undo"}}
{"type":"act","game":"$GAME","revision":$REVISION,"action":{"type":"accept","offer":"play-again"}}
{"type":"act","game":"$GAME","revision":$REVISION,"action":{"type":"new-game","setup":{$BOARD,"opponent":"priority","starter":"o"}}}
{"type":"peek","moves":1}
{"type":"enter","room":"1-0123456789abcdef","token":"$TOKEN"}
{"type":"act-on-cube","seen":{"page":1,"revision":$CUBE},"batch":[{"action":{"type":"turn","turn":"R2"},"at":{"clock":1,"millis":5}}]}
{"type":"act-on-cube","seen":{"page":1,"revision":$CUBE},"batch":[{"action":{"type":"seek","made":2},"at":{"clock":1,"millis":9}}]}
"#;

/// What does not change is put in now, so that it may be damaged too.
fn samples() -> Vec<String> {
    let asks = REQUESTS.trim().lines().map(|request| format!(r#"{{"type":"ask","id":0,"request":{request}}}"#));
    let fill = |text: String| {
        text.replace("$LINK", "#game=1~3x3~first-line~~x~~rules~a1-a2-c3~3").replace("$TOKEN", &"a".repeat(32)).replace(
            "$BOARD",
            r#""mode":{"kind":"classic"},"shape":"3x3","goal":"first-line","gravity":false,"fair":false"#,
        )
    };
    asks.chain(OTHERS.trim().lines().map(String::from)).map(fill).collect()
}

impl Rig {
    /// At a small game, and watching the cube.
    fn with_page() -> (Rig, ClientId) {
        let mut rig = Rig { allowance: (1000, 100), ..Rig::with(Ok(Store::in_memory()), FrontEnd::Page) };
        let tab = rig.open(Visitor::Guest(1));
        rig.step([Event::Said(tab, FromClient::WatchCube)]);
        rig.act(tab, Action::NewGame { setup: Setup { shape: "3x3".parse().unwrap(), ..two_people() } });
        (rig, tab)
    }

    fn read(&mut self, tab: ClientId, text: &str) -> Option<FromClient> {
        let (game, cube) = (self.sitting(tab).game, self.tab(tab).cube.as_ref().unwrap().mat.revision);
        let text = text.replace("$GAME", &game.id.to_string()).replace("$REVISION", &game.revision.to_string());
        FromClient::read(&text.replace("$CUBE", &cube.to_string())).ok()
    }
}

#[test]
fn the_samples_are_messages() {
    let (mut rig, tab) = Rig::with_page();
    samples().iter().for_each(|text| assert!(rig.read(tab, text).is_some(), "{text}"));
}

proptest! {
    #![proptest_config(few_cases(64))]

    #[test]
    fn no_message_meets_a_fault_or_goes_unanswered(
        texts in prop::collection::vec(prop_oneof![1 => prop::sample::select(samples()), 7 => damaged_among(&samples())], 32),
    ) {
        let (mut rig, tab) = Rig::with_page();
        for text in texts {
            let Some(message) = rig.read(tab, &text) else { continue };
            let asked = if let FromClient::Ask { id, .. } = message { Some(id) } else { None };
            rig.tab(tab).told.clear();
            rig.step([Event::Said(tab, message)]);
            rig.settle();
            let answers = rig.tab(tab).told.iter().filter_map(|message| match message {
                ToClient::Reply { id, .. } | ToClient::Refusal { id, .. } => Some(*id),
                _ => None,
            });
            prop_assert_eq!(Vec::from_iter(answers), Vec::from_iter(asked), "{}", text);
            prop_assert!(!rig.tab(tab).is_dismissed && rig.sitting(tab).unsaved.is_none(), "{}", text);
        }
    }
}
