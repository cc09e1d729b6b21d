//! What can be seen of a league while it runs: its reports and its live page.

use std::io::{BufRead, BufReader};

use super::*;
use crate::support::request;

/// The third entrant never moves while the file `hang` is there.
fn stalled(hall: &Hall) -> String {
    hall.write("hang", "");
    let script = format!("[ -e hang ] && sleep 600; {FIRST_FREE}");
    let broken = hall.function("b", "echo SECRET; echo SECRET >&2");
    format!("a=bot:rules {broken} {} --shape 3x3 --jobs 1 --seed 1", hall.function("slow", &script))
}

fn results_so_far(hall: &Hall) -> Value {
    serde_json::from_str(&hall.read("out/results.json")).unwrap_or_default()
}

fn interrupt(hall: &Hall, league: &mut Running) -> Option<i32> {
    hall.run_shell(&format!("kill -s INT {}", league.id()));
    league.wait().unwrap().code()
}

#[test]
fn reports_are_written_during_a_run_and_after_ctrl_c_and_name_no_champion() {
    let hall = Hall::new();
    let mut league = hall.start(&stalled(&hall));
    wait_until(|| results_so_far(&hall)["games"] == 2 && hall.read("out/excel/games.csv").lines().count() == 3);
    hall.run_shell("rm out/results.json out/report.html");
    assert_eq!(interrupt(&hall, &mut league), Some(1));
    let results = results_so_far(&hall);
    assert_eq!(json!(["games", "planned", "finished", "champion"].map(|it| &results[it])), json!([2, 6, false, null]));
    assert!(hall.read("out/report.html").trim_end().ends_with("</html>"));
}

#[test]
fn the_live_page_can_only_be_read_by_those_whom_the_server_would_admit_and_outlasts_the_league() {
    let hall = Hall::new();
    let line = format!("exec \"$QUBIK\" league --out out {} --watch --port 0 --no-open", stalled(&hall));
    let start = || {
        let mut league = Running(hall.shell(&line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let first = BufReader::new(league.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        (league, first.strip_prefix("The live page is at http://").unwrap().trim_end_matches('/').to_owned())
    };
    let live =
        |address: &str| serde_json::from_str::<Value>(&request(address, "GET", "/api/league", &[]).body).unwrap();
    let (mut league, address) = start();
    wait_until(|| live(&address)["games"][0]["o"] == "slow" && live(&address)["games"][0]["moves"][0].is_u64());
    assert_eq!(json!(["played", "planned", "result"].map(|it| live(&address)[it].clone())), json!([2, 6, null]));
    assert_eq!(live(&address)["forfeits"], json!([{ "name": "b", "against": "a", "reason": "nonsense" }]));
    assert!(hall.read("out/games.jsonl").contains("SECRET") && !live(&address).to_string().contains("SECRET"));
    for (method, path, header, status) in [
        ("GET", "/", None, 200),
        ("GET", "/api/board/3x3.json", None, 200),
        ("POST", "/api/league", None, 405),
        ("GET", "/api/socket", None, 404),
        ("GET", "/games.jsonl", None, 404),
        ("GET", "/api/league", Some(("host", "other.example")), 403),
        ("GET", "/api/league", Some(("origin", "http://other.example")), 403),
    ] {
        let reply = request(&address, method, path, header.as_slice());
        assert!(reply.status == status && reply.header("content-security-policy").is_some(), "{method} {path}");
    }
    assert_eq!(interrupt(&hall, &mut league), Some(1));

    hall.run_shell("rm hang");
    let (mut league, address) = start();
    wait_until(|| results_so_far(&hall)["standings"][0]["review"]["games"].as_u64() > Some(0));
    assert_eq!(live(&address)["result"]["champion"], results_so_far(&hall)["champion"]);
    assert_eq!(live(&address)["finals"].as_array().unwrap().len(), 2);
    assert_eq!(interrupt(&hall, &mut league), Some(0));
}

#[test]
fn sound_moves_are_those_of_a_review_and_each_game_is_reviewed_once() {
    let (hall, league) = (Hall::new(), "a=bot:rules b=bot:random --shape 3x3 --games 6 --openings random --seed 1");
    let results = hall.results(league);
    // The solver settles all of so small a game, however it is asked.
    let reviews = hall.run_shell("\"$QUBIK\" review out/games.jsonl --nodes 1000000 --json").out;
    for it in results["standings"].as_array().unwrap() {
        let mut judgements = String::new();
        for (game, review) in hall.games().iter().zip(reviews.lines()) {
            let review: Value = serde_json::from_str(review).unwrap();
            let own = review["cells"].as_array().unwrap()[2..]
                .iter()
                .filter(|cell| game[cell["side"].as_str().unwrap()] == it["name"]);
            judgements += &column(own, "/judgement");
        }
        let [sound, mistakes] = ["sound", "mistake"].map(|word| judgements.matches(word).count());
        assert_eq!(it["review"], json!({ "games": 8, "sound": sound, "mistakes": mistakes, "unsettled": 0 }));
    }
    assert_ne!(results["standings"][1]["review"]["mistakes"], 0);

    let kept = hall.read("out/reviews.jsonl");
    assert_eq!((hall.results(league), hall.read("out/reviews.jsonl")), (results.clone(), kept.clone()));
    assert_eq!(hall.results(&format!("{league} --review 0")), results);
    for damaged in [&kept[..kept.len() - 9], "", "something else\n"] {
        hall.write("out/reviews.jsonl", damaged);
        assert_eq!(hall.results(league), results);
    }
}

#[test]
fn a_move_that_a_short_review_cannot_settle_is_not_called_sound() {
    let (hall, league) = (Hall::new(), "bot:rules bot:level2 --seed 1 --final none");
    let unsettled =
        |nodes| hall.results(&format!("{league} --review {nodes}"))["standings"][0]["review"]["unsettled"].as_u64();
    let (at_a_glance, with_care) = (unsettled(1), unsettled(50_000));
    assert!(at_a_glance > with_care && with_care > Some(0), "{at_a_glance:?}, {with_care:?}");
}
