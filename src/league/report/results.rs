//! The standings and the champion, as data and as text.

use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::ratings::ratings;
use crate::board::Side;
use crate::league::reviews::Soundness;
use crate::league::statistics::{Difference, difference, ratio_bound};
use crate::league::tally::{Tally, halves};
use crate::league::{Settings, schedule};

#[derive(Serialize)]
pub struct Results {
    /// `None` if every entrant was withdrawn, or games are still to be played.
    pub champion: Option<String>,
    /// Best first, by the table's games alone.
    pub standings: Vec<Standing>,
    /// The leader first. Empty if no final was played.
    #[serde(rename = "final")]
    pub finalists: Vec<Finalist>,
    /// With two entrants: the first to have entered, against the second.
    pub comparison: Option<Comparison>,
    pub games: u64,
    pub finished: bool,
    /// How many games the table has, or will have.
    pub planned: u64,
    /// How many games in the file are void.
    pub void: u64,
    /// How many Swiss rounds there are, if any.
    pub swiss: Option<u32>,
    /// Those whose files have changed since their games.
    pub changed: Vec<String>,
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
    /// Its points against each entrant that it has met, in the order of the standings.
    pub against: Vec<Option<f64>>,
    pub byes: u64,
    pub review: Soundness,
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

/// The leader first. Empty if no final has been played.
pub fn finalists(tally: &Tally) -> Vec<Finalist> {
    let finalist = |at: usize| {
        let name = tally.names[at].clone();
        let sides = tally.finals.iter().flat_map(|game| Side::BOTH.map(|side| (game, side)));
        let own = sides.filter(|(game, side)| game.name(*side) == name);
        let (halves, seconds) = own
            .fold((0, 0.0), |(halves, time), (game, side)| (halves + game.result.of(side), time + game.seconds[side]));
        Finalist { name, points: halves as f64 / 2.0, seconds }
    };
    tally.contenders().into_iter().take(if tally.finals.is_empty() { 0 } else { 2 }).map(finalist).collect()
}

/// The league must be over. `None` if every entrant was withdrawn.
pub fn champion(tally: &Tally) -> Option<String> {
    let winner =
        finalists(tally).into_iter().min_by(|a, b| b.points.total_cmp(&a.points).then(a.seconds.total_cmp(&b.seconds)));
    winner.map(|winner| winner.name).or_else(|| tally.contenders().first().map(|&at| tally.names[at].clone()))
}

impl Results {
    /// `reviews` has one for each place in the tally.
    pub(super) fn of(tally: &Tally, settings: &Settings, reviews: &[Soundness], changed: Vec<String>) -> Results {
        let (order, ratings, finished) = (tally.order(), ratings(tally), schedule::is_over(tally, settings));
        let standing = |&at: &usize| {
            let (record, (elo, margin)) = (&tally.records[at], ratings[at]);
            let [losses, draws, wins] = record.games;
            let against =
                |&other: &usize| Some(&tally.meeting(at, other).games).filter(|games| **games != [0; 3]).map(points);
            Standing {
                name: tally.names[at].clone(),
                points: tally.halves(at) as f64 / 2.0,
                wins,
                draws,
                losses,
                forfeits: record.forfeits,
                withdrawn: record.is_withdrawn,
                seconds: record.seconds,
                elo,
                margin,
                against: order.iter().map(against).collect(),
                byes: record.byes,
                review: reviews[at],
            }
        };
        Results {
            champion: champion(tally).filter(|_| finished),
            standings: order.iter().map(standing).collect(),
            finalists: if finished { finalists(tally) } else { Vec::new() },
            comparison: Comparison::of(tally, settings),
            games: tally.counted(),
            finished,
            planned: schedule::planned(tally, settings),
            void: tally.void_games,
            swiss: settings.swiss,
            changed,
        }
    }
}

impl Comparison {
    fn of(tally: &Tally, settings: &Settings) -> Option<Comparison> {
        let [first, second] = &tally.names[..] else { return None };
        let pairs = tally.meeting(0, 1).pairs;
        let sprt = settings.sprt.zip(tally.ratio(settings)).map(|(test, llr)| Test {
            elo: test.elo,
            llr,
            bound: ratio_bound(),
            verdict: tally.decisive_ratio.map_or("undecided", |ratio| if ratio > 0.0 { "passed" } else { "failed" }),
        });
        Some(Comparison { first: first.clone(), second: second.clone(), pairs, difference: difference(&pairs), sprt })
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
        if self.swiss.is_some() {
            let byes = ["Byes".into()].into_iter().chain(self.standings.iter().map(|it| it.byes.to_string()));
            table.iter_mut().zip(byes).for_each(|(row, byes)| row.insert(6, byes));
        }
        write_table(f, &table)?;
        // After Swiss rounds it would be nearly empty.
        if self.swiss.is_none() {
            write_table(f, &cross)?;
        }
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
