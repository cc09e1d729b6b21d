//! A league's files, damaged.

use std::fs;
use std::path::Path;

use proptest::prelude::*;

use super::journal::Line;
use super::*;
use crate::board::Position;
use crate::jobs::Place;
use crate::testing::{damaged, damaged_among, few_cases, property_config};

const SWISS: &str = include_str!("../../tests/data/version-2/league-swiss/games.jsonl");
const REFRESHED: &str = include_str!("../../tests/data/version-2/league-refreshed/games.jsonl");
const REVIEWS: &str = include_str!("../../tests/data/version-2/league-swiss/reviews.jsonl");

/// Goes on with the entrants that both samples end with, and the settings of one. Gives the results as JSON.
fn resume(folder: &Path, sample: &str) -> Result<serde_json::Value, LeagueError> {
    let Ok(Line::League { settings, .. }) = serde_json::from_str(sample.lines().next().unwrap()) else { panic!() };
    let league = League {
        folder,
        entrants: ["a=bot:rules", "b=bot:level2", "d=bot:random"].map(|it| it.parse().unwrap()).into(),
        settings,
        openings: None,
        is_seeded: false,
        is_timed: false,
        refresh: true,
        dropped: Vec::new(),
        review_nodes: 1,
        place: Place::Threads(1),
        stop: &|| false,
        tell: &|_| {},
        audience: None,
    };
    league.run().map(|results| serde_json::json!(results))
}

proptest! {
    #![proptest_config(few_cases(64))]

    #[test]
    fn a_damaged_league_is_refused_untouched_or_played_to_an_end_that_stays(
        (sample, games) in prop_oneof![(Just(SWISS), damaged(SWISS)), (Just(REFRESHED), damaged(REFRESHED))],
        reviews in damaged(REVIEWS),
    ) {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("games.jsonl");
        fs::write(&path, &games)?;
        fs::write(folder.path().join(reviews::FILE_NAME), reviews)?;
        match resume(folder.path(), sample) {
            Ok(results) => prop_assert_eq!(resume(folder.path(), sample)?, results),
            Err(error) => prop_assert_eq!(fs::read_to_string(path)?, games, "{}", error),
        }
    }
}

proptest! {
    #![proptest_config(property_config())]

    #[test]
    fn a_damaged_league_gives_records_or_names_a_line(text in damaged_among(&[SWISS, REFRESHED])) {
        let read = read_records(&text, |record| {
            assert_eq!(crate::play::Record::read_all(&record.to_string()).unwrap()[0].end(), record.end());
            Ok(())
        });
        prop_assert!(matches!(read, Ok(()) | Err(LeagueError::Unreadable { .. })), "{:?}", read);
    }

    #[test]
    fn damaged_openings_are_refused_or_leave_a_game_to_play(
        start in "4x4x4|score-four",
        text in damaged("# Form 3\n1a1 1b2\n1. 1d4 2d4 2. 1a4\n\"1b3,1c3\";;\r\n1a1 1a2 1b1 1b2 1c1 1c2"),
    ) {
        let start: Position = start.parse()?;
        match read_openings(&text, &start) {
            Ok(all) => prop_assert!(all.iter().all(|moves| !moves.is_empty() && start.after_all(moves).outcome().is_none())),
            Err((line, _)) => prop_assert!(line.is_none_or(|line| line <= crate::text::lines(&text).count())),
        }
    }
}
