//! Scores, match totals, ticks and weights are whatever the saved games imply.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::board::{BySide, Outcome, Rules, Shape, Side};
use crate::engine::Weights;
use crate::play::{Cause, Game, Lesson, Mode, Offer, Record, Rung, Score, Starter, Teaching};

fn rig_playing(setup: Setup) -> (Rig, ClientId) {
    let (mut rig, tab) = rig_with_tab();
    rig.act(tab, Action::NewGame { setup });
    (rig, tab)
}

fn flat() -> Setup {
    Setup { shape: Shape::new(3, 2).unwrap(), ..two_people() }
}

fn against_learner() -> Setup {
    Setup { mode: Mode::Match, opponent: Some(Computer::PRIORITY), ..Setup::default() }
}

fn ladder() -> Setup {
    Setup { mode: Mode::Handicap { level: Rung::try_from(1).unwrap() }, ..Setup::default() }
}

impl Rig {
    fn play(&mut self, tab: ClientId, cells: &[usize]) -> GameId {
        cells.iter().for_each(|&cell| self.act(tab, Action::Place { cell: Cell::new(cell) }));
        self.sitting(tab).game.id
    }

    fn finish(&mut self, tab: ClientId) -> Arc<Game> {
        while self.sitting(tab).game.outcome().is_none() {
            self.place(tab);
        }
        self.sitting(tab).game
    }

    fn accept(&mut self, tab: ClientId, offer: Offer) {
        self.act(tab, Action::Accept { offer });
    }

    fn wins(&self, tab: ClientId) -> (u32, u32) {
        let Score { wins, .. } = self.sitting(tab).score;
        (wins.x, wins.o)
    }
}

#[test]
fn the_score_counts_every_saved_game_of_the_series_whenever_it_was_finished() {
    let (mut rig, tab) = rig_playing(flat());
    let first = rig.play(tab, &[0]);
    let won = [(); 2].map(|()| {
        rig.act(tab, Action::NewGame { setup: flat() });
        rig.play(tab, &[0, 3, 1, 4, 2])
    });
    rig.accept(tab, Offer::PlayAgain);
    let current = rig.play(tab, &[4]);
    rig.ask(tab, Request::Delete { game: current }).unwrap();
    assert_eq!((rig.wins(tab), rig.sitting(tab).game.moves().len()), ((2, 0), 0));
    rig.ask(tab, Request::Resume { game: first }).unwrap();
    rig.play(tab, &[3, 1, 4, 2]);
    assert_eq!(rig.wins(tab), (3, 0));
    rig.act(tab, Action::Undo);
    rig.ask(tab, Request::Delete { game: won[0] }).unwrap();
    assert_eq!(rig.wins(tab), (1, 0));
    rig.act(tab, Action::NewGame { setup: Setup::default() });
    assert_eq!(rig.wins(tab), (0, 0), "another opponent begins another series");
}

#[test]
fn whoever_plays_on_from_a_ladders_replay_keeps_their_side_and_score() {
    let (mut rig, tab) = rig_playing(ladder());
    rig.place(tab);
    let link = Record::of(&rig.sitting(tab).game, None).link();
    rig.ask(tab, Request::PlayOn { link, moves: 2 }).unwrap();
    let (copy, score) = (rig.finish(tab), rig.sitting(tab).score);
    rig.accept(tab, Offer::PlayAgain);
    let Sitting { game, score: next_score, progress, .. } = rig.sitting(tab);
    assert_eq!((game.origin().seats, game.first_side(), next_score), (copy.origin().seats, Side::O, score));
    assert!(score == Score::default().after(copy.outcome()) && progress.cleared.is_empty());
}

#[test]
fn a_match_opens_at_its_second_game_and_teaches_only_while_it_is_saved() {
    let (mut rig, tab) = rig_playing(against_learner());
    let first = rig.finish(tab);
    rig.accept(tab, Offer::SecondGame);
    let second = rig.finish(tab);
    rig.act(tab, Action::NewGame { setup: flat() });
    rig.ask(tab, Request::Resume { game: first.id }).unwrap();
    assert_eq!((rig.sitting(tab).game, rig.try_act(tab, Action::Undo).is_err()), (Arc::clone(&second), true));
    let results = [first.id, second.id].map(|id| rig.service.store().game(OWNER, id).unwrap().match_result);
    assert_eq!(results, [second.match_result(); 2]);

    rig.ask(tab, Request::Delete { game: second.id }).unwrap();
    let Sitting { game, score, progress, .. } = rig.sitting(tab);
    assert_eq!((game, score, progress), (first, Score::default(), Arc::default()));
    rig.accept(tab, Offer::SecondGame);
    rig.finish(tab);
    let stored = rig.service.store().facts(OWNER, None).unwrap().progress();
    assert_eq!((stored.lessons.len(), &stored), (1, &*rig.sitting(tab).progress));
}

/// What the test itself knows has changed the weights, in order: a match by its second game, or a hand.
enum Taught {
    Match(GameId),
    ByHand(Option<Weights>),
}

/// From the moves of the saved games alone, by the rules as the manual gives them.
struct Implied {
    games: Vec<Game>,
}

impl Implied {
    fn by(store: &Store) -> Implied {
        let games = store.history(OWNER, 0, u32::MAX).unwrap();
        Implied { games: games.into_iter().map(|(_, saved)| saved.unwrap().game).collect() }
    }

    fn find(&self, id: GameId) -> Option<&Game> {
        self.games.iter().find(|game| game.id == id)
    }

    /// A second game whose first has been deleted keeps the lines that it began with.
    fn total(&self, game: &Game) -> BySide<u32> {
        let lines = |game: &Game| BySide::from_fn(|side| game.position().lines_of(side).count() as u32);
        let first = game.origin().first_game.map(|kept| self.find(game.id.of_first_game()).map_or(kept, lines));
        BySide::from_fn(|side| lines(game)[side] + first.map_or(0, |first| first[side]))
    }

    fn score(&self, series: GameId) -> Score {
        let point = |game: &Game| match (game.origin().setup.mode, game.position().outcome()?, self.total(game)) {
            (Mode::Match, ..) if game.origin().first_game.is_none() => None,
            (Mode::Match, _, BySide { x, o }) if x == o => Some(Outcome::Draw),
            (Mode::Match, _, BySide { x, o }) => Some(Outcome::Win(if x > o { Side::X } else { Side::O })),
            (_, outcome, _) => Some(outcome),
        };
        let games = || self.games.iter().filter(|game| game.origin().series == series);
        assert!(games().zip(games().skip(1)).all(|(a, b)| a.position().rules() == b.position().rules()));
        games().map(point).fold(Score::default(), Score::after)
    }

    fn cleared(&self) -> BTreeSet<Rung> {
        let is_won = |game: &&Game| game.bot().is_some() && game.position().outcome() == Some(Outcome::Win(Side::O));
        self.games.iter().filter(is_won).filter_map(|game| game.origin().setup.mode.level()).collect()
    }

    fn weights(&self, taught: &[Taught]) -> Weights {
        let teaching = |taught: &Taught| match *taught {
            Taught::ByHand(weights) => Teaching::by_hand(weights).ok(),
            Taught::Match(game) => {
                let total = self.total(self.find(game)?);
                Some(Teaching::Match { game, made: total.o, conceded: total.x })
            }
        };
        taught.iter().filter_map(teaching).fold(Weights::default(), |weights, it| Lesson::of(weights, it).after)
    }
}

/// The page's program with two tabs, and a terminal, on one file.
struct Evening {
    folder: tempfile::TempDir,
    rigs: [Rig; 2],
    taught: Vec<Taught>,
}

const SEATS: [(usize, ClientId); 3] = [(0, ClientId(0)), (0, ClientId(1)), (1, ClientId(0))];

impl Evening {
    fn start(folder: &Path, program: usize) -> Rig {
        let mut rig = Rig::with(Store::open(folder), [FrontEnd::Page, FrontEnd::Terminal][program]);
        SEATS.iter().filter(|seat| seat.0 == program).for_each(|_| _ = rig.open(OWNER));
        rig
    }

    fn do_something(&mut self, rng: &mut impl Rng) {
        let &(program, tab) = SEATS.choose(rng).unwrap();
        let (rig, saved) = (&mut self.rigs[program], Implied::by(&Store::open(self.folder.path()).unwrap()).games);
        let (game, any) = (rig.sitting(tab).game, saved[..saved.len().min(5)].choose(rng));
        let Rules { goal, placement } = Rules::all().choose(rng).unwrap();
        let varied = Setup { goal, placement, starter: Starter::Alternate, ..flat() };
        let setups = [flat(), varied, varied, ladder(), against_learner(), against_learner()];
        let edit = Some(Weights { complete: 40.0, join: 13.0, empty: 9.0, block_two: 32.0, block_one: 16.0 });
        match (rng.random_range(0..20), any) {
            (0, _) => self.rigs[program] = Evening::start(self.folder.path(), program),
            (1, _) => {
                let weights = edit.filter(|_| rng.random());
                rig.ask(tab, Request::SetWeights { weights }).unwrap();
                self.taught.push(Taught::ByHand(weights));
            }
            (2 | 3, _) => _ = rig.try_act(tab, Action::NewGame { setup: *setups.choose(rng).unwrap() }),
            (4 | 5, _) => _ = rig.try_act(tab, Action::Undo),
            (6, _) => _ = rig.try_act(tab, Action::Redo),
            (7 | 8, Some(any)) => _ = rig.ask(tab, Request::Resume { game: any.id }),
            (9, Some(any)) => _ = rig.ask(tab, Request::Delete { game: any.id }),
            (10, Some(any)) => _ = rig.ask(tab, Request::PlayOn { link: Record::of(any, None).link(), moves: 2 }),
            _ if game.outcome().is_some() => {
                _ = rig.try_act(tab, Action::Accept { offer: *game.offers().choose(rng).unwrap() })
            }
            (11, _) => rig.place(tab),
            _ => _ = rig.finish(tab),
        }
        // Each program in turn does its work, and sees what the other has stored.
        for program in [program, 1 - program, program] {
            self.rigs[program].pass(1000);
            self.rigs[program].settle();
        }
    }

    fn check(&mut self) {
        let implied = Implied::by(&Store::open(self.folder.path()).unwrap());
        let has_taught = |game: &Game| game.has_learner() && game.origin().first_game.and(game.outcome()).is_some();
        self.taught.retain(|taught| !matches!(*taught, Taught::Match(id) if !implied.find(id).is_some_and(has_taught)));
        for game in implied.games.iter().filter(|game| has_taught(game)) {
            if !self.taught.iter().any(|taught| matches!(*taught, Taught::Match(id) if id == game.id)) {
                self.taught.push(Taught::Match(game.id));
            }
        }
        for (program, tab) in SEATS {
            let Sitting { game, score, progress, .. } = self.rigs[program].sitting(tab);
            assert_eq!((score, game.match_lines()), (implied.score(game.origin().series), implied.total(&game)));
            assert_eq!((&progress.cleared, progress.weights()), (&implied.cleared(), implied.weights(&self.taught)));
            assert!(game.is_demonstration() || game.moves().is_empty() || implied.find(game.id) == Some(&game));
        }
    }
}

#[test]
fn whatever_is_done_in_two_tabs_and_a_terminal_and_across_restarts_they_equal_what_the_saved_games_imply() {
    let (mut matches, mut ticks, mut most_points) = (0, 0, 0);
    for seed in 0..4 {
        let (folder, rng) = (tempfile::tempdir().unwrap(), &mut crate::testing::rng(seed));
        let rigs = [0, 1].map(|program| Evening::start(folder.path(), program));
        let mut evening = Evening { folder, rigs, taught: Vec::new() };
        evening.rigs.iter_mut().for_each(|rig| rig.act(ClientId(0), Action::NewGame { setup: flat() }));
        for _ in 0..150 {
            evening.do_something(rng);
            evening.check();
            let Sitting { score, progress, .. } = evening.rigs[0].sitting(ClientId(0));
            matches += progress.lessons.iter().filter(|lesson| matches!(lesson.cause, Cause::Match { .. })).count();
            (ticks, most_points) =
                (ticks + progress.cleared.len(), most_points.max(score.wins.x + score.wins.o + score.draws));
        }
    }
    assert!(matches > 0 && ticks > 0 && most_points > 2, "too little happened: {matches}, {ticks}, {most_points}");
}
