//! Ratings, tables and the files that are made from the games.

use super::*;

fn figures(results: &Value, field: &str) -> Vec<f64> {
    standings(results, field).split(' ').map(|figure| figure.parse().unwrap()).collect()
}

#[test]
fn ratings_and_margins_match_a_known_case() {
    let (hall, mut games) = (Hall::new(), Vec::new());
    // Odds of 3, 3 and 9 to 1 are steps of 400 log10(3) = 190.8. The two games of a round have the same winner.
    for (a, b, wins) in [('a', 'b', 300), ('b', 'c', 300), ('a', 'c', 360)] {
        for round in 1..=400 {
            let [first, second] = if round <= wins { ["1-0", "0-1"] } else { ["0-1", "1-0"] };
            games.extend([("table", round, a, b, first, [0.0; 2]), ("table", round, b, a, second, [0.0; 2])]);
        }
    }
    let results = hall.results(&hall.arrange("abc", "--games 800 --final none --review 0", &games));
    // So a meeting is 400 trials, with a Fisher information of 75, 75 or 36. In log-odds, b's variance is then 1/337.5,
    // and a's is 1/1350 + 1/294.
    let [end, middle] = [1.0 / 1350.0 + 1.0 / 294.0, 1.0 / 337.5].map(|variance: f64| 1.96 * 173.72 * variance.sqrt());
    for (field, known) in [("elo", [190.8, 0.0, -190.8]), ("margin", [end, middle, end])] {
        let found = figures(&results, field);
        assert!(found.iter().zip(known).all(|(a, b)| (a - b).abs() < 0.6), "{found:?} is not {known:?}");
    }
}

#[test]
fn a_perfect_score_has_finite_figures() {
    let results = Hall::new().results("bot:level7 bot:random --games 20 --seed 1");
    assert_eq!(standings(&results, "wins"), "20 0");
    assert!(figures(&results, "elo")[0] > 200.0 && figures(&results, "margin")[0] > 50.0, "{results}");
    assert!(results["comparison"]["elo"].is_f64() && results["comparison"]["margin"].is_f64(), "{results}");
}

#[test]
fn the_standings_and_the_cross_table_are_printed() {
    let hall = Hall::new();
    let games = [("table", 1, 'a', 'b', "0-1", [1.0, 2.0]), ("table", 1, 'b', 'a', "1/2-1/2", [1.0, 0.5])];
    let out = hall.run(&hall.arrange("ab", "--final none", &games)).out;
    let lines: Vec<&str> = out.lines().collect();
    assert!(lines[0].starts_with("#  Name  Points  Won  Drawn  Lost  Forfeits  Seconds  Elo"), "{out}");
    assert!(lines[1].starts_with("1  b        1.5    1      1     0         0     3.00  +60"), "{out}");
    assert_eq!(lines[4..7], ["#  Against    1    2", "1  b          ·  1.5", "2  a        0.5    ·"]);
    assert_eq!(lines.last(), Some(&"Champion: b"));
}

#[test]
fn hostile_names_stay_text() {
    let hall = Hall::new();
    let results = hall.results("'</script><img src=x>=bot:level7' '=1+1,\"x\"=bot:rules' ../up=bot:random --seed 1");
    assert_eq!(standings(&results, "name"), "</script><img src=x> =1+1,\"x\" ../up");
    assert_eq!(serde_json::from_str::<Value>(&hall.read("out/results.json")).unwrap(), results);
    for (file, rows) in [("out/standings.csv", 3), ("out/games.csv", 8)] {
        let text = hall.read(file);
        let records: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
        assert_eq!(records.len(), rows);
        assert!(records.iter().flatten().any(|field| field == "'=1+1,\"x\""), "{text}");
        assert!(!records.iter().flatten().any(|field| field.starts_with('=')), "{text}");
    }
    let page = hall.read("out/report.html");
    assert!(!page.contains("<img") && page.matches("</script>").count() == 2);
}

#[test]
fn only_the_copies_for_excel_have_a_byte_order_mark() {
    let hall = Hall::new();
    hall.results("Zoë=bot:rules bot:random --shape 3x3");
    for (name, heading) in [("standings.csv", "place,"), ("games.csv", "stage,")] {
        let plain = hall.read(&format!("out/{name}"));
        assert!(plain.starts_with(heading) && plain.contains("Zoë"), "{plain}");
        assert_eq!(hall.read(&format!("out/excel/{name}")), format!("\u{feff}{plain}"));
    }
}
