//! What the user can do about a cube that cannot be solved.

use crate::cube::{Cube, Face, Mend, SolveError};

pub fn advice(error: &SolveError, cube: &Cube) -> Option<String> {
    match error {
        SolveError::NoProof(_) => Some("Leave out --optimal, and give a longer --time for a shorter solution".into()),
        SolveError::NoLesson(..) => Some("Leave out --method for a solution".into()),
        SolveError::Impossible(_) => {
            let mends = cube.mends();
            let slip = match mends.first()? {
                Mend { swapped: None, turned, .. } if turned.len() == 1 => "One face may have been entered turned",
                _ => "It may have been held another way for some faces",
            };
            let mends: Vec<String> = mends.iter().map(in_words).collect();
            Some(format!("{slip}. It can be solved with {}", mends.join("; or ")))
        }
        SolveError::NoStage(..) | SolveError::Wrong => None,
    }
}

fn in_words(Mend { swapped, turned, cube }: &Mend) -> String {
    let swap = swapped.map(|face| format!("the {} and {} faces swapped", face.name(), face.opposite().name()));
    let turn = |&(face, quarters): &(Face, i8)| {
        let way = match quarters {
            1 => "a quarter clockwise",
            2 => "half way round",
            _ => "a quarter anticlockwise",
        };
        format!("the {} face ({}) turned {way}", face.name(), face.letter())
    };
    format!("{}: {cube}", swap.into_iter().chain(turned.iter().map(turn)).collect::<Vec<_>>().join(", and "))
}
