//! What the organiser reads while a league is played.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::ProgressBar;

use super::describe;
use crate::board::counted;
use crate::cli::{bar, say};
use crate::entrant::Reason;
use crate::league::{Blame, Event, Played, Thinker, Void, Why};
use crate::threads::lock;

/// Past this many, forfeits are only in the file of games and the report.
const MOST_FORFEITS_SHOWN: usize = 20;
const MOST_THINKERS_NAMED: usize = 3;
/// Whoever takes this long is named in a line of its own, where there is no terminal to show the progress line.
const LONG_THOUGHT: Duration = Duration::from_secs(10);

pub struct Commentary {
    pub bar: ProgressBar,
    told: Mutex<Told>,
}

/// What has been said, and need not be again.
#[derive(Default)]
struct Told {
    faults: Vec<(String, Reason)>,
    of_the_rest: bool,
    /// Those who were in a long thought when last heard of.
    waited_for: Vec<String>,
}

impl Commentary {
    pub fn new() -> Commentary {
        let bar = bar::new(None, "{prefix} {bar:16} {human_pos}/{human_len}, {elapsed}{wide_msg}");
        Commentary { bar, told: Mutex::default() }
    }

    fn advance(&self, what: &'static str, done: u64, all: u64, remark: String) {
        self.bar.update(|state| {
            state.set_len(all);
            state.set_pos(done);
        });
        self.bar.set_prefix(what);
        self.bar.set_message(remark);
    }

    pub fn say(&self, words: &str) {
        self.bar.suspend(|| say!("{words}"));
    }

    pub fn show(&self, event: Event) {
        match event {
            Event::Openings { found, wanted } => self.advance("Openings", found as u64, wanted as u64, "".into()),
            Event::Reviews { done, wanted } => self.advance("Reviewing", done, wanted, "".into()),
            Event::Progress { played, planned, ratio, thinkers } => {
                let test = ratio.map(|(ratio, bound)| format!(". Ratio {ratio:+.2}, ends at ±{bound:.2}"));
                self.advance("Games", played, planned, test.unwrap_or_default() + &thinking(&thinkers));
                if self.bar.is_hidden() {
                    self.name_the_slow(&thinkers);
                }
            }
            Event::Void(Void { entrant, why, games }) => {
                let games = counted(*games as usize, "game");
                self.say(&match why {
                    Why::Changed => format!("{entrant} has changed, and plays again. Now void: its {games}."),
                    Why::Dropped => format!("{entrant} is dropped. Now void: its {games}."),
                })
            }
            Event::Late(names) => self.say(&format!("Entering now: {}.", names.join(", "))),
            Event::Changed(names) => self.say(&changed(names)),
            Event::Withdrawn(name) => {
                self.say(&format!("{name} is withdrawn after three time-outs running, and forfeits its other games."))
            }
            Event::Game(game) => {
                let Some(blame) = game.forfeit.as_ref().filter(|blame| blame.forfeit.reason != Reason::Withdrawn)
                else {
                    return;
                };
                self.forfeit(game, blame);
            }
        }
    }

    /// One broken entrant would fill the screen with the same fault.
    fn forfeit(&self, game: &Played, blame: &Blame) {
        let (loser, winner, mut told) = (game.name(blame.side), game.name(!blame.side), lock(&self.told));
        let fault = (loser.to_owned(), blame.forfeit.reason);
        if told.faults.len() < MOST_FORFEITS_SHOWN && !told.faults.contains(&fault) {
            told.faults.push(fault);
            self.say(&format!("{loser} forfeits against {winner}. {}", describe(&blame.position, &blame.forfeit)));
        } else if !std::mem::replace(&mut told.of_the_rest, true) {
            self.say(match told.faults.len() {
                MOST_FORFEITS_SHOWN => "Further forfeits are shown only in the report.",
                _ => "Further forfeits are shown only in the report, unless they are of a new kind or entrant.",
            });
        }
    }

    fn name_the_slow(&self, thinkers: &[Thinker]) {
        let known = &mut lock(&self.told).waited_for;
        let slow: Vec<String> = thinkers.iter().filter(|it| it.time >= LONG_THOUGHT).map(|it| it.name.into()).collect();
        for name in &slow {
            if !known.contains(name) {
                say!("Waiting for {name}, which has been thinking for {} s.", LONG_THOUGHT.as_secs());
                known.push(name.clone());
            }
        }
        *known = slow;
    }
}

pub fn changed(names: &[String]) -> String {
    format!("warning: changed since their games were played: {}. Add --refresh to play those again.", names.join(", "))
}

/// The end of the progress line.
fn thinking(thinkers: &[Thinker]) -> String {
    let name = |thinker: &Thinker| match thinker.time.as_secs() {
        0 => thinker.name.to_owned(),
        seconds => format!("{} ({seconds} s)", thinker.name),
    };
    let names = thinkers.iter().take(MOST_THINKERS_NAMED).map(name).collect::<Vec<_>>().join(", ");
    match thinkers.len() {
        0 => String::new(),
        1..=MOST_THINKERS_NAMED => format!(". Thinking: {names}"),
        all => format!(". Thinking: {names} and {} more", all - MOST_THINKERS_NAMED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_progress_line_names_those_who_have_thought_longest() {
        let thinkers = [("ada", 12_500), ("bo", 1000), ("cy", 30), ("di", 2), ("ed", 1)]
            .map(|(name, millis)| Thinker { name, time: Duration::from_millis(millis) });
        assert_eq!(thinking(&[]), "");
        assert_eq!(thinking(&thinkers[..1]), ". Thinking: ada (12 s)");
        assert_eq!(thinking(&thinkers), ". Thinking: ada (12 s), bo (1 s), cy and 2 more");
    }
}
