//! All that is fixed about one size of cube: its scene, its buttons and its keys.

use serde::Serialize;

use crate::cube::find::Goal;
use crate::cube::{Algorithm, Face, Grip, Hand, KEYBOARD, Key, Named, Size, Syllabus, Topic, Turn};
use crate::view::{CubeScene, Spin};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CubeKit {
    scene: CubeScene,
    /// Rows of turns, each clockwise, anticlockwise and half way.
    buttons: Vec<Vec<[NamedTurn; 3]>>,
    /// Row by row, as on the keyboard.
    keys: Vec<CubeKey>,
    /// The name and the title of each goal that a search can have.
    goals: Vec<(&'static str, &'static str)>,
    /// By axis and then by layer, where each sticker goes in a spin of 90 degrees. With these a page shows a turn
    /// before the service has heard of it.
    quarters: [Vec<&'static [usize]>; 3],
    /// The methods that are taught on this size.
    lessons: Vec<Contents>,
}

/// What a method teaches.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Contents {
    syllabus: Syllabus,
    name: &'static str,
    about: &'static str,
    chapters: Vec<Chapter>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chapter {
    topic: Topic,
    name: &'static str,
    aim: &'static str,
    algorithms: &'static [Named],
}

impl Contents {
    fn of(syllabus: Syllabus, size: Size) -> Option<Contents> {
        let chapter =
            |&topic: &Topic| Chapter { topic, name: topic.name(), aim: topic.aim(), algorithms: topic.algorithms() };
        let chapters = Vec::from_iter(syllabus.topics(size).iter().map(chapter));
        (!chapters.is_empty()).then(|| Contents { syllabus, name: syllabus.name(), about: syllabus.about(), chapters })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CubeKey {
    /// What it types on a QWERTY keyboard.
    mark: char,
    /// Its place, as a browser's `KeyboardEvent.code` names it.
    code: String,
    hand: Option<Hand>,
    /// What it does at each depth of that hand, from one layer on.
    deeds: Vec<Option<Deed>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Deed {
    Turn(NamedTurn),
    Reach { depth: u8, deeper: bool },
}

impl CubeKey {
    fn of((mark, key): (char, Key), size: Size) -> CubeKey {
        let code = match mark {
            ';' => "Semicolon".into(),
            ',' => "Comma".into(),
            '.' => "Period".into(),
            '/' => "Slash".into(),
            '0'..='9' => format!("Digit{mark}"),
            _ => format!("Key{}", mark.to_ascii_uppercase()),
        };
        let deed = |mut grip: Grip| match key {
            Key::Reach(hand, by) => Some(Deed::Reach { depth: grip.reach(hand, by, size), deeper: by > 0 }),
            _ => key.turn(size, grip).map(|turn| Deed::Turn(NamedTurn::of(turn))),
        };
        let depths = 1..if key.hand().is_some() { size.get() as u8 } else { 2 };
        CubeKey { mark, code, hand: key.hand(), deeds: depths.map(Grip::both).map(deed).collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedTurn {
    name: String,
    words: String,
    spin: Spin,
}

impl NamedTurn {
    pub fn of(turn: Turn) -> NamedTurn {
        NamedTurn { name: turn.to_string(), words: turn.describe(), spin: Spin::of(turn) }
    }
}

impl CubeKit {
    pub fn of(size: Size) -> CubeKit {
        // Turns that this size lacks, such as M on an even cube, are left out.
        let read = |text: &str| Algorithm::parse(text, size).ok()?.0.first().copied();
        let faces = |first, last| Face::ALL.map(|face| Turn { size, face, first, last, quarters: 1 }).to_vec();
        let mut rows = vec![faces(0, 0), ["M", "E", "S", "x", "y", "z"].into_iter().filter_map(read).collect()];
        let n = size.get() as u8;
        rows.extend((1..n.div_ceil(2)).map(|last| faces(0, last)));
        rows.extend((1..n / 2).map(|layer| faces(layer, layer)));
        let amounts = |turn: Turn| [1, -1, 2].map(|quarters| NamedTurn::of(Turn { quarters, ..turn }));
        let quarter = |face, layer| Turn { size, face, first: layer, last: layer, quarters: 1 }.destinations();
        CubeKit {
            quarters: [Face::L, Face::D, Face::B].map(|face| (0..n).map(|layer| quarter(face, layer)).collect()),
            goals: Goal::NAMES
                .into_iter()
                .filter(|(name, _)| name.parse().is_ok_and(|it: Goal| it.fits(size)))
                .collect(),
            scene: CubeScene::new(size),
            lessons: Syllabus::ALL.into_iter().filter_map(|syllabus| Contents::of(syllabus, size)).collect(),
            buttons: rows.into_iter().map(|row| row.into_iter().map(amounts).collect()).collect(),
            keys: KEYBOARD.into_iter().flatten().map(|key| CubeKey::of(key, size)).collect(),
        }
    }
}
