//! The standings and the champion, as data and as text.

use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Settings;
use super::ratings::ratings;
use super::statistics::{Difference, difference, ratio_bound};
use super::tally::{Tally, halves};
use crate::board::Side;

#[derive(Serialize)]
pub struct Results {
    /// `None` if every entrant was withdrawn.
    pub champion: Option<String>,
    /// Best first, by the table's games alone.
    pub standings: Vec<Standing>,
    /// The leader first. Empty if no final was played.
    #[serde(rename = "final")]
    pub finalists: Vec<Finalist>,
    /// With two entrants: the first to have entered, against the second.
    pub comparison: Option<Comparison>,
    pub games: u64,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub points: f64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub forfeits: u64,
    pub withdrawn: bool,
    pub seconds: f64,
    pub elo: f64,
    pub margin: f64,
    /// Its points against each entrant, in the order of the standings.
    pub against: Vec<Option<f64>>,
}

#[derive(Serialize)]
pub struct Finalist {
    pub name: String,
    pub points: f64,
    pub seconds: f64,
}

#[derive(Serialize)]
pub struct Comparison {
    pub first: String,
    pub second: String,
    /// From two losses to two wins.
    pub pairs: [u64; 5],
    #[serde(flatten)]
    pub difference: Difference,
    pub sprt: Option<Test>,
}

#[derive(Serialize)]
pub struct Test {
    pub elo: [f64; 2],
    pub llr: f64,
    pub bound: f64,
    /// `passed`, `failed`, or `undecided` if the games ran out.
    pub verdict: &'static str,
}

fn points(games: &[u64; 3]) -> f64 {
    halves(games) as f64 / 2.0
}

impl Results {
    pub(super) fn of(tally: &Tally, settings: &Settings) -> Results {
        let (order, ratings, name) = (tally.order(), ratings(tally), |at: usize| tally.entrants[at].name.clone());
        let standing = |&at: &usize| {
            let (record, (elo, margin)) = (&tally.records[at], ratings[at]);
            let [losses, draws, wins] = record.games;
            let against =
                order.iter().map(|&other| (other != at).then(|| points(&tally.meeting(at, other).games))).collect();
            let (forfeits, withdrawn, seconds) = (record.forfeits, record.is_withdrawn, record.seconds);
            Standing {
                name: name(at),
                points: points(&record.games),
                wins,
                draws,
                losses,
                forfeits,
                withdrawn,
                seconds,
                elo,
                margin,
                against,
            }
        };
        let finalist = |&at: &usize| {
            let name = name(at);
            let sides = tally
                .finals
                .iter()
                .flat_map(|game| Side::BOTH.map(|side| (game, side)))
                .filter(|(game, side)| game.name(*side) == name);
            let (halves, seconds) = sides.fold((0, 0.0), |(halves, time), (game, side)| {
                (halves + game.result.of(side), time + game.seconds[side])
            });
            Finalist { name, points: halves as f64 / 2.0, seconds }
        };
        let contenders = tally.contenders();
        let finalists: Vec<Finalist> =
            contenders.iter().take(if tally.finals.is_empty() { 0 } else { 2 }).map(finalist).collect();
        let winner =
            finalists.iter().min_by(|a, b| b.points.total_cmp(&a.points).then(a.seconds.total_cmp(&b.seconds)));
        Results {
            champion: winner.map(|winner| winner.name.clone()).or(contenders.first().map(|&at| name(at))),
            standings: order.iter().map(standing).collect(),
            finalists,
            comparison: Comparison::of(tally, settings),
            games: tally.games + tally.finals.len() as u64,
        }
    }
}

impl Comparison {
    pub(super) fn of(tally: &Tally, settings: &Settings) -> Option<Comparison> {
        let [first, second] = &tally.entrants[..] else { return None };
        let pairs = tally.meeting(0, 1).pairs;
        let sprt = settings.sprt.zip(tally.ratio(settings)).map(|(test, llr)| Test {
            elo: test.elo,
            llr,
            bound: ratio_bound(),
            verdict: tally.decisive_ratio.map_or("undecided", |ratio| if ratio > 0.0 { "passed" } else { "failed" }),
        });
        Some(Comparison {
            first: first.name.clone(),
            second: second.name.clone(),
            pairs,
            difference: difference(&pairs),
            sprt,
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Difference { elo, margin, superiority } = self.difference;
        let (first, second, percent) = (&self.first, &self.second, 100.0 * superiority);
        writeln!(f, "{first} against {second}: {elo:+.1} ± {margin:.1} Elo, likelihood of superiority {percent:.1}%")?;
        writeln!(f, "Pairs, from two losses to two wins: {:?}", self.pairs)?;
        let Some(Test { elo: [low, high], llr, bound, verdict }) = self.sprt else { return Ok(()) };
        writeln!(
            f,
            "SPRT of {high:+} Elo against {low:+}: {verdict}, with a log-likelihood ratio of {llr:.2} (bounds ±{bound:.2})"
        )
    }
}

/// The second column is set to the left, and the others to the right.
fn write_table(f: &mut fmt::Formatter, rows: &[Vec<String>]) -> fmt::Result {
    let widths: Vec<usize> =
        (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0)).collect();
    for row in rows {
        let cell = |(at, text): (usize, &String)| {
            let gap = " ".repeat(widths[at] - text.width());
            if at == 1 { format!("{text}{gap}") } else { format!("{gap}{text}") }
        };
        writeln!(f, "{}", row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end())?;
    }
    writeln!(f)
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let headings = ["#", "Name", "Points", "Won", "Drawn", "Lost", "Forfeits", "Seconds", "Elo", "±"];
        let mut table = vec![headings.map(String::from).to_vec()];
        let mut cross = vec![
            ["#", "Against"]
                .map(String::from)
                .into_iter()
                .chain((1..=self.standings.len()).map(|it| it.to_string()))
                .collect(),
        ];
        for (it, place) in self.standings.iter().zip(1..) {
            let start = [format!("{place}"), format!("{}{}", it.name, if it.withdrawn { " (withdrawn)" } else { "" })];
            let counts = [it.wins, it.draws, it.losses, it.forfeits].map(|count| count.to_string());
            let figures =
                [format!("{:.2}", it.seconds), format!("{:+}", it.elo.round() as i64), format!("{:.0}", it.margin)];
            table.push([&start[..], &[it.points.to_string()], &counts, &figures].concat());
            cross.push(
                start
                    .into_iter()
                    .chain(it.against.iter().map(|points| points.map_or("·".into(), |it| it.to_string())))
                    .collect(),
            );
        }
        write_table(f, &table)?;
        write_table(f, &cross)?;
        self.comparison.iter().try_for_each(|comparison| comparison.fmt(f))?;
        if let [a, b] = &self.finalists[..] {
            write!(f, "Final: {} {}, {} {}", a.name, a.points, b.name, b.points)?;
            if a.points == b.points {
                let digits = if (a.seconds - b.seconds).abs() < 1e-3 { 6 } else { 3 };
                write!(f, ", decided by less time: {:.digits$} s and {:.digits$} s", a.seconds, b.seconds)?;
            }
            writeln!(f)?;
        }
        write!(f, "Champion: {}", self.champion.as_deref().unwrap_or("nobody, as every entrant was withdrawn"))
    }
}
