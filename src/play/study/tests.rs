//! Reviews, main lines, hints and puzzles, against bare minimax where that is quick enough.

use rand::seq::IteratorRandom;

use super::*;
use crate::board::{Goal, Outcome, Placement, Position, Rules, Side};
use crate::engine::study::{Effort, Task};
use crate::engine::tests::{Minimax, forcing_plies, late_positions};
use crate::engine::{Budget, Solver};
use crate::play::Record;
use crate::testing::rng;

fn within<T: Task>(nodes: u64, task: T) -> T {
    Effort::new(&mut Solver::new(), Budget::nodes(nodes)).finish(task)
}

fn finished<T: Task>(task: T) -> T {
    within(u64::MAX, task)
}

fn all_rules() -> Vec<Position> {
    Rules::all()
        .flat_map(|rules| if rules.is_race() { late_positions(rules, 9, 12) } else { late_positions(rules, 7, 6) })
        .collect()
}

#[test]
fn a_review_marks_the_moves_that_minimax_does_and_no_others_however_early_it_stops() {
    let (rng, mut faults) = (&mut rng(1), [0; 2]);
    for start in all_rules() {
        let (mut position, mut moves, mut minimax) = (start.clone(), Vec::new(), Minimax::default());
        while position.outcome().is_none() {
            moves.extend(position.legal_moves().choose(rng));
            position = position.after(moves[moves.len() - 1]);
        }
        let record = Record { tags: Vec::new(), start, moves };
        for nodes in [100, 1000, u64::MAX] {
            let review = within(nodes, Review::new(&record));
            for (made, (position, &cell)) in record.positions().zip(record.moves()).enumerate() {
                let (before, after) = (minimax.score(&position).signum(), minimax.after(&position, cell).signum());
                match review.judgement(made) {
                    Judgement::Sound => assert_eq!(before, after, "{position}"),
                    Judgement::Unsettled => assert!(nodes < u64::MAX),
                    Judgement::Mistake { threw_away, better } => {
                        let kept = i32::from(threw_away == Fault::Win);
                        assert!(after < kept && minimax.after(&position, better) >= kept, "{position}");
                        assert!(kept == before || nodes < u64::MAX, "{position}");
                        faults[kept as usize] += 1;
                    }
                }
            }
        }
    }
    assert!(faults.iter().all(|&count| count >= 10), "{faults:?}");
}

/// O's c3 throws away a draw, and X's b2 the win.
fn slips(tags: &str) -> Record {
    Record::read_any(&format!("[Position \"3x3\"] {tags} 1. a1 c3 2. b2")).unwrap()
}

#[test]
fn a_review_leads_with_the_players_own_mistakes() {
    for (tags, first, mistakes) in [
        ("", Side::X, [2, 3]),
        (r#"[X "person"] [O "level3"]"#, Side::X, [3, 2]),
        (r#"[X "rules"]"#, Side::O, [2, 3]),
        (r#"[X "person"] [O "friend"]"#, Side::X, [3, 2]),
        (r#"[X "entrant:mine"] [O "person"]"#, Side::O, [2, 3]),
        (r#"[X "level1"] [O "level2"]"#, Side::X, [2, 3]),
    ] {
        let review = finished(Review::new(&slips(tags)));
        assert_eq!((review.sides()[0], review.mistakes()), (first, mistakes.to_vec()), "{tags}");
    }
    assert_eq!(finished(Review::new(&slips("")).for_player(Some(Side::X))).mistakes(), [3, 2]);
}

#[test]
fn a_retry_keeps_the_players_side_and_opponent() {
    let retries = |record: Record| {
        let review = finished(Review::new(&record));
        let begin = |made| {
            let Some(Retry { moves, side, opponent }) = review.retry(made) else { return "over".into() };
            let again = record.clone().until(moves).against_computer(side).unwrap();
            assert_eq!((again.player(), again.bot(!side).unwrap().title()), (Some(side), opponent));
            format!("{moves} {side} {}", again.bot(!side).unwrap())
        };
        (0..=record.moves().len()).map(begin).collect::<Vec<String>>()
    };
    assert_eq!(retries(slips(r#"[O "level3"]"#)), ["0 X level3", "0 X level3", "2 X level3", "2 X level3"]);
    assert_eq!(retries(slips(r#"[X "rules"]"#)), ["0 O rules", "1 O rules", "1 O rules", "3 O rules"]);
    assert_eq!(retries(slips("")), ["0 X level8", "1 O level8", "1 O level8", "2 X level8"]);
    let lost = Record::read_any(r#"[Position "3x3"] [X "rules"] 1. a1 a2 2. b1 b2 3. c1"#).unwrap();
    assert_eq!(retries(lost)[4..], ["3 O rules", "over"]);
    // Whoever takes over the computer's side still meets that computer.
    let swapped = slips(r#"[O "level3"]"#).against_computer(Side::O).unwrap();
    assert_eq!(swapped.tags, [("X".into(), "level3".into())]);
}

#[test]
fn no_side_is_cleared_of_mistakes_while_its_moves_are_unsettled() {
    let tallies = |review: Review| Side::BOTH.map(|side| review.tally(side).to_string());
    let unproved = Record::read_any("[Position \"5x5x5\"] 1. 1b1 3c3 2. 1a2").unwrap();
    assert_eq!(tallies(within(1000, Review::new(&unproved))), ["2 moves not settled", "1 move not settled"]);
    assert_eq!(tallies(finished(Review::new(&slips("").until(2)))), ["no mistakes", "1 mistake"]);
    assert_eq!(review::Tally { mistakes: 2, unsettled: 1 }.to_string(), "2 mistakes, 1 move not settled");
}

#[test]
fn with_no_proved_mistake_a_review_leads_to_the_move_that_is_proved_to_lose() {
    let unblocked = Record::read_any("[Position \"score-four\"] a1 b2 a2 c3 a3 d2 a4").unwrap();
    let review = within(5000, Review::new(&unblocked));
    let remarks = review.remarks();
    assert!(review.mistakes().is_empty());
    assert_eq!(remarks[7].onward.map(|onward| (onward.made, onward.title)), Some((6, "Turning point")));
    let Remark { words, sign, onward, retry, .. } = &remarks[6];
    assert_eq!((words.as_str(), sign, onward), ("This move loses. No other is proved to hold", &None, &None));
    assert_eq!(retry.as_ref().map(|retry| (retry.moves, retry.side)), Some((5, Side::O)));
}

#[test]
fn a_main_line_keeps_the_score_to_the_end_and_within_its_length() {
    let mut quiet_wins = 0;
    for start in [all_rules(), late_positions(Goal::FirstLine, 10, 25)].concat() {
        let mut minimax = Minimax::default();
        for cell in start.legal_moves() {
            let (line, mut position) = (finished(MainLine::after(&start, cell)), start.clone());
            let (worth, steps) = (line.worth(), line.steps());
            assert_eq!(worth.low, minimax.after(&start, cell));
            for (made, step) in steps.iter().enumerate() {
                assert!(made == 0 || minimax.after(&position, step.cell) == minimax.score(&position), "{start}");
                position = position.after(step.cell);
            }
            let winner = if worth.low > 0 { start.to_move() } else { !start.to_move() };
            assert!(worth.low == 0 || position.outcome() == Some(Outcome::Win(winner)), "{start}");
            let maker = if start.rules().shuns_lines() { !winner } else { winner };
            let moves = steps.iter().filter(|step| step.side == maker).count() as u32;
            assert!(worth.within.is_none_or(|most| moves <= most), "{start} {cell:?}");
            quiet_wins += usize::from(worth.within.is_some() && worth.low > 0 && steps[0].purpose == Purpose::Quiet);
        }
    }
    assert!(quiet_wins >= 5, "{quiet_wins}");
}

#[test]
fn a_block_is_a_threat_only_if_there_is_time_to_carry_it_out() {
    let purpose = |text: &str| {
        let position: Position = text.parse().unwrap();
        Step::of(&position, position.shape().parse_cell("b1").unwrap()).purpose
    };
    assert_eq!([purpose("3x3 x.x .o. ..."), purpose("3x3 x.x .oo x..")], [Purpose::Threat, Purpose::Forced]);
}

#[test]
fn a_hint_is_a_best_move_on_a_line_through_it() {
    for position in all_rules() {
        let (hint, mut minimax) = (finished(HintSearch::new(&position)).hint().unwrap(), Minimax::default());
        assert_eq!(minimax.after(&position, hint.cell), minimax.score(&position), "{position}");
        assert!(hint.line.is_empty() || hint.line.contains(&hint.cell));
    }
    let news = |text: &str| within(50_000, HintSearch::new(&text.parse().unwrap())).hint().map(|hint| hint.news);
    assert_eq!(news("3x3 xx. oo. ...").unwrap(), "You can win at once.");
    assert_eq!(news("3x3 xx. .o. ...").unwrap(), "There is a threat to block.");
    assert_eq!(news("3x3 x.x .o. x.o").unwrap(), "There are 2 threats, and you can block only one.");
    assert_eq!(news("3x3 xx. oo. x..").unwrap(), "You can win at once.");
    assert_eq!(news("3x3 x.. ... ..o").unwrap(), "You have a win within 3 moves.");
    assert_eq!(news("5x5x5").unwrap(), "No win is proved, but one move looks best.");
    assert_eq!(news("3x3 xxx oo. ..."), None);
}

#[test]
fn a_hint_looks_for_the_shortest_win_by_threats_before_anything_else() {
    for length in Puzzle::LENGTHS {
        let puzzle = finished(Maker::new(1, length)).found().unwrap().clone();
        let hint = within(30_000, HintSearch::new(&puzzle.position)).hint().unwrap();
        assert_eq!(hint.news, format!("You have a win within {length} moves."));
        assert_eq!(puzzle.is_kept_by(hint.cell, &mut Effort::new(&mut Solver::new(), Budget::UNLIMITED)), Ok(true));
    }
}

#[test]
fn every_move_of_a_puzzle_is_judged_as_minimax_would() {
    let mut seen = [0; 4];
    // Each is followed by the positions on the way to its win.
    let with_sequels = |position: Position| {
        let sequel = |puzzle: &Puzzle| {
            let cell = puzzle.first_move(&mut Effort::new(&mut Solver::new(), Budget::UNLIMITED)).unwrap()?;
            Some(puzzle.after_threat(cell)?.1)
        };
        std::iter::successors(Some(Puzzle { position, length: 8 }), sequel).map(|puzzle| puzzle.position)
    };
    let positions =
        [late_positions(Goal::FirstLine, 10, 40), late_positions(Rules::FIRST_LINE_GRAVITY, 10, 20)].concat();
    for position in positions.into_iter().flat_map(with_sequels) {
        let Some(shortest) = forcing_plies(&position).map(|plies| plies.div_ceil(2) as u32) else { continue };
        let (side, mut minimax) = (position.to_move(), Minimax::default());
        for (cell, length) in position.legal_moves().flat_map(|cell| [(cell, shortest), (cell, shortest + 1)]) {
            let (next, score) = (position.after(cell), minimax.after(&position, cell));
            let block = next.completing_cell(side).filter(|_| next.completing_cell(!side).is_none());
            let rest = block.filter(|_| next.outcome().is_none()).and_then(|block| forcing_plies(&next.after(block)));
            let is_in_time = rest.is_some_and(|plies| (plies.div_ceil(2) as u32) < length);
            let is_won = next.outcome() == Some(Outcome::Win(side));
            let (kind, holds) =
                match finished(Judge::new(Puzzle { position: position.clone(), length }, cell)).verdict() {
                    Verdict::Solved => (0, is_won),
                    Verdict::Right { reply } => (1, is_in_time && Some(reply) == block),
                    Verdict::Slower { .. } => (2, score > 0 && !is_in_time && !is_won),
                    Verdict::Wrong { loses, line } => {
                        let refutes = line.get(1).is_none_or(|reply| minimax.after(&next, reply.cell) == -score);
                        (3, score == -i32::from(loses) && refutes && line.len() > usize::from(next.outcome().is_none()))
                    }
                    Verdict::Unsettled => (0, false),
                };
            assert!(holds, "{position} {cell:?} {length}");
            seen[kind] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn a_move_that_is_not_settled_is_not_called_wrong() {
    let position: Position = "5x5x5".parse().unwrap();
    let cell = position.shape().parse_cell("1b1").unwrap();
    assert_eq!(within(50_000, Judge::new(Puzzle { position, length: 8 }, cell)).verdict(), Verdict::Unsettled);
}

#[test]
fn puzzles_have_their_length_few_keys_and_a_link_and_repeat_from_a_seed() {
    let mut solver = Solver::new();
    for (seed, length) in Puzzle::LENGTHS.flat_map(|length| [(1, length), (2, length)]) {
        let make = |seed| finished(Maker::new(seed, length)).found().unwrap().clone();
        let puzzle = make(seed);
        assert_eq!(solver.solve(&puzzle.position, Budget::UNLIMITED).forcing_plies, Some(2 * length as usize - 1));
        let effort = &mut Effort::new(&mut solver, Budget::UNLIMITED);
        assert!((1..=2).contains(&puzzle.keys(effort).unwrap().len()));
        let solution = puzzle.solution(effort).unwrap();
        let end = puzzle.position.after_all(&solution);
        assert_eq!(
            (solution.len() as u32, end.outcome()),
            (2 * length - 1, Some(Outcome::Win(puzzle.position.to_move())))
        );
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle.clone()));
        assert!(make(seed) == puzzle && make(seed + 2) != puzzle);
    }
}

#[test]
fn a_link_of_version_1_stays_readable_and_a_bad_one_names_its_fault() {
    let puzzle: Puzzle = "1~3x3~100000002~x~3".parse().unwrap();
    assert_eq!((puzzle.position.to_string().as_str(), puzzle.length), ("3x3 first-line x.......o x", 3));
    for (text, fault) in [
        ("2~3x3", "needs a newer qubik"),
        ("1~3x3~100000002~x", "cut short"),
        ("1~3x3~10000002~x~3", "wrong length"),
        ("1~3x3~100000002~x~9", "from 2 to 8"),
        ("1~3x3~111220000~o~2", "already won"),
    ] {
        assert!(text.parse::<Puzzle>().unwrap_err().contains(fault), "{text}");
    }
}

#[test]
fn an_attempt_is_taken_up_only_after_legal_threats() {
    let puzzle: Puzzle = "1~3x3~120000000~x~3".parse().unwrap();
    let after = |names: &[&str]| {
        let played: Vec<_> = names.iter().map(|name| puzzle.position.shape().parse_cell(name).unwrap()).collect();
        puzzle.after_threats(&played).map(|(moves, rest)| (moves.len(), rest.to_string()))
    };
    assert_eq!(after(&["b2"]), Ok((2, "1~3x3~120010002~x~2".into())));
    assert!(after(&["b2", "c3"]).unwrap_err().contains("c3 is taken"));
    assert!(after(&["c2"]).unwrap_err().contains("not all threats"));
}

#[test]
fn the_length_follows_the_results() {
    let solved = |length| (length, true);
    assert_eq!(next_length([]), 2);
    assert_eq!(next_length([2, 2, 3].map(solved)), 3);
    assert_eq!(next_length([2, 2, 3, 3].map(solved)), 4);
    assert_eq!(next_length([solved(2), solved(2), (3, false)]), 2);
    assert_eq!(next_length([solved(2), solved(2), (7, false), solved(2), solved(2)]), 3);
    assert_eq!((next_length([solved(8); 40]), next_length([(2, false); 3])), (8, 2));
}

#[test]
fn positions_records_and_links_can_all_be_pasted() {
    let end = |text: &str| Record::read_any(text).map(|record| (record.moves().len(), record.end().to_string()));
    let centre = "3x3 first-line ....x.... o".to_string();
    assert_eq!(end(" 3x3 ... .x. ...\n"), Ok((0, centre.clone())));
    assert_eq!(end("#puzzles=1~3x3~000010000~o~2"), Ok((0, centre.clone())));
    for text in [
        "On the page: http://a/#puzzles=1~3x3~000010000~o~2\nSeed: 1",
        "#puzzles=1~3x3~0000\n10000~o~2",
        r#"{"position":"3x3 first-line ....x.... o"}"#,
    ] {
        assert_eq!(end(text), Ok((0, centre.clone())), "{text}");
    }
    assert_eq!(end("1. 1a1 { as in #puzzles=1~3x3~000010000~o~2 }").unwrap().0, 1);
    assert_eq!(end("[Position \"3x3\"]\n1. b2"), Ok((1, centre.clone())));
    assert_eq!(end("http://qubik.example/#analysis=1~3x3~first-line~~x~~~b2~1/0"), Ok((1, centre)));
    assert_eq!((end("1. 1a1 2b2").unwrap().0, end("1a1 2b2 3c3").unwrap().0), (2, 3));
    for (text, fault) in [
        ("", "empty"),
        ("3x3 xx", "wrong length"),
        ("1. 1a1 1a1", "1a1 is taken"),
        ("1a1 * 2b2 *", "2 games"),
        ("#puzzles=1~3x3~000010000~o~2\n#puzzles=1~3x3~100000000~o~2", "one link"),
        ("http://qubik.example/#friend=1f", "one link to a game"),
    ] {
        assert!(end(text).unwrap_err().contains(fault), "{text}");
    }
}

#[test]
fn score_four_has_puzzles_of_each_length() {
    let mut solver = Solver::new();
    for length in Puzzle::LENGTHS {
        let puzzle = finished(Maker::new(1, length).under(Placement::Gravity)).found().unwrap().clone();
        assert!(puzzle.position.has_gravity());
        assert_eq!(forcing_plies(&puzzle.position), Some(2 * length as usize - 1), "{puzzle}");
        let solution = puzzle.solution(&mut Effort::new(&mut solver, Budget::UNLIMITED)).unwrap();
        assert_eq!(puzzle.position.after_all(&solution).outcome(), Some(Outcome::Win(puzzle.position.to_move())));
        assert_eq!((solution.len() as u32, puzzle.to_string().parse()), (2 * length - 1, Ok(puzzle)));
    }
}
