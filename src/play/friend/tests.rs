use super::*;
use crate::board::{Cell, Goal, Outcome, Placement};
use crate::play::{Mode, Record, Rung};

const ADA: Member = Member { visitor: Visitor::Guest(1), token: SeatToken(1) };
const BEN: Member = Member { visitor: Visitor::Guest(2), token: SeatToken(2) };
const CY: Member = Member { visitor: Visitor::Guest(3), token: SeatToken(3) };
const TAKEBACK: Action = Action::Propose { wish: Wish::Takeback };
const REMATCH: Action = Action::Propose { wish: Wish::Rematch };

struct Evening {
    room: Room,
    now: u64,
}

impl Evening {
    /// Ada starts, with a minute and 2 s a move.
    fn invite(mode: Mode) -> Evening {
        let clock = Some(TimeControl { seconds: 60, increment: 2 });
        let terms = Terms {
            mode,
            shape: "3x3".parse().unwrap(),
            goal: Goal::FirstLine,
            placement: Placement::Anywhere,
            fair: false,
            first: FirstMove::Mine,
            clock,
        };
        Evening { room: Room::new(RoomId(7), ADA, terms, 5), now: 0 }
    }

    fn begin(mode: Mode, cells: &[usize]) -> Evening {
        let mut evening = Evening::invite(mode);
        evening.act(BEN, Action::Join).unwrap();
        cells.iter().for_each(|&cell| evening.play(cell));
        evening
    }

    fn act(&mut self, who: Member, action: Action) -> Result<(), Refusal> {
        let seen = (self.room.game.id, self.room.game.revision);
        self.room = self.room.step(who, seen, action, Moment { now: self.now, seed: 9 })?;
        Ok(())
    }

    fn play(&mut self, cell: usize) {
        self.act(self.room.seats[self.room.game.position().to_move()].unwrap(), place(cell)).unwrap();
    }

    fn rematch(&mut self) {
        self.act(ADA, REMATCH).unwrap();
        self.act(BEN, Action::Agree { wish: Wish::Rematch }).unwrap();
    }

    fn left(&self) -> (u32, u32) {
        let left = self.room.clock.unwrap().left(self.now);
        (left.x, left.o)
    }
}

fn place(cell: usize) -> Action {
    Action::Place { cell: Cell::new(cell) }
}

#[test]
fn the_first_to_join_is_seated_and_only_the_side_to_move_moves() {
    let mut evening = Evening::invite(Mode::Classic);
    assert_eq!(evening.act(ADA, place(0)), Err(Refusal::NobodyJoined));
    assert_eq!(evening.act(ADA, Action::Join), Err(Refusal::AlreadySeated));
    assert_eq!(evening.act(BEN, Action::Join), Ok(()));
    assert_eq!(evening.act(CY, Action::Join), Err(Refusal::SeatTaken));
    for action in [place(0), Action::Resign, Action::CallOff, TAKEBACK] {
        assert_eq!(evening.act(CY, action), Err(Refusal::NotSeated));
    }
    assert_eq!(evening.act(BEN, place(0)), Err(Refusal::NotYourTurn));
    evening.play(0);
    assert_eq!(evening.act(ADA, Action::Undo), Err(Refusal::NotOffered));
    evening.play(1);
    let again = evening.room.step(ADA, (evening.room.game.id, 0), place(2), Moment { now: 0, seed: 0 });
    assert_eq!(again, Err(Refusal::Stale));
}

#[test]
fn two_browsers_that_are_both_the_owner_are_two_players_with_one_history() {
    let [first, second] = [1, 2].map(|token| Member { visitor: Visitor::Owner, token: SeatToken(token) });
    let mut evening = Evening::invite(Mode::Classic);
    evening.room.seats.x = Some(first);
    evening.act(second, Action::Join).unwrap();
    assert_eq!(evening.act(second, place(0)), Err(Refusal::NotYourTurn));
    evening.play(0);
    assert_eq!(evening.room.history_copies().len(), 1);
}

#[test]
fn a_takeback_needs_consent_and_goes_back_to_the_askers_turn() {
    let agree = || Action::Agree { wish: Wish::Takeback };
    let mut evening = Evening::begin(Mode::Classic, &[0]);
    assert_eq!(evening.act(BEN, TAKEBACK), Err(Refusal::NothingToUndo));
    assert_eq!(evening.act(BEN, agree()), Err(Refusal::NotOffered));
    evening.act(ADA, TAKEBACK).unwrap();
    assert_eq!(evening.act(ADA, agree()), Err(Refusal::NotOffered));
    evening.act(BEN, Action::Decline).unwrap();
    assert_eq!(evening.act(ADA, TAKEBACK), Err(Refusal::AlreadyAsked));
    assert_eq!(evening.act(BEN, agree()), Err(Refusal::NotOffered));
    evening.play(1);
    evening.act(BEN, TAKEBACK).unwrap();
    evening.play(2);
    assert_eq!(evening.act(ADA, agree()), Err(Refusal::NotOffered), "a move ends a proposal");
    for (asker, other, standing) in [(BEN, ADA, 1), (ADA, BEN, 0)] {
        evening.act(asker, TAKEBACK).unwrap();
        evening.act(other, agree()).unwrap();
        assert_eq!(evening.room.game.moves().len(), standing);
    }
}

#[test]
fn the_clock_starts_when_both_have_moved_and_a_late_move_does_not_count() {
    let mut evening = Evening::begin(Mode::Classic, &[0]);
    evening.now = 100_000;
    evening.play(1);
    evening.now += 7000;
    evening.act(BEN, TAKEBACK).unwrap();
    assert_eq!(evening.left(), (53_000, 60_000));
    evening.play(2);
    evening.now += 59_999;
    assert_eq!((evening.left(), evening.room.flagged(evening.now)), ((55_000, 1), None));
    evening.now += 1;
    assert_eq!(evening.act(BEN, place(3)), Err(Refusal::Over));
    evening.room = evening.room.flagged(evening.now).unwrap();
    assert_eq!((evening.room.game.forfeit(), evening.left()), (Some(Forfeit::Time(Side::O)), (55_000, 0)));
    assert_eq!(evening.room.flagged(u64::MAX), None);
}

#[test]
fn a_stored_clock_waits_for_a_player_and_gives_the_mover_time_to_return() {
    let mut evening = Evening::begin(Mode::Classic, &[0, 1]);
    evening.room.clock = evening.room.clock.map(|clock| clock.at(10_000));
    evening.now = 1_000_000;
    assert_eq!(evening.room.flagged(evening.now), None);
    evening.room.welcome(Side::O, evening.now);
    evening.now += RETURN_MS + 1000;
    evening.room.welcome(Side::O, evening.now);
    evening.room.welcome(Side::X, evening.now);
    assert_eq!(evening.left(), (49_000, 60_000));
}

#[test]
fn a_rematch_swaps_the_sides_and_each_keeps_their_wins() {
    let mut evening = Evening::begin(Mode::Classic, &[0, 3, 1, 4]);
    assert_eq!(evening.act(ADA, REMATCH), Err(Refusal::NotOffered));
    assert_eq!(evening.act(ADA, Action::CallOff), Err(Refusal::NotOffered));
    evening.now = 5000;
    evening.play(2);
    assert_eq!(evening.act(BEN, Action::Resign), Err(Refusal::Over));
    evening.act(ADA, REMATCH).unwrap();
    evening.act(BEN, REMATCH).unwrap();
    let room = &evening.room;
    assert_eq!((room.side_of(&BEN), room.game.first_side()), (Some(Side::X), Side::X));
    assert_eq!((room.score().wins, evening.left()), (BySide { x: 0, o: 1 }, (60_000, 60_000)));
    evening.act(ADA, Action::CallOff).unwrap();
    assert_eq!(evening.act(BEN, place(0)), Err(Refusal::CalledOff));
}

#[test]
fn each_player_starts_a_deal_in_turn() {
    let mut evening = Evening::begin(Mode::Handicap { level: Rung::try_from(2).unwrap() }, &[]);
    for starter in [ADA, BEN, ADA] {
        let game = &evening.room.game;
        assert_eq!((evening.room.seats[game.first_side()], game.position().free_cells().count()), (Some(starter), 21));
        evening.act(ADA, Action::Resign).unwrap();
        evening.rematch();
    }
}

#[test]
fn a_match_keeps_its_sides_for_the_second_game_and_a_resignation_loses_all_of_it() {
    let mut evening = Evening::begin(Mode::Match, &Vec::from_iter(0..27));
    assert_eq!(evening.room.score(), Score::default());
    evening.rematch();
    assert_eq!((evening.room.side_of(&ADA), evening.room.game.first_side()), (Some(Side::X), Side::O));
    assert!(!evening.room.can_be_called_off());
    evening.act(ADA, Action::Resign).unwrap();
    evening.rematch();
    assert_eq!((evening.room.side_of(&BEN), evening.room.game.origin().first_game), (Some(Side::X), None));
    evening.act(ADA, Action::Resign).unwrap();
    assert!(!evening.room.is_between_games_of_a_match());
    assert_eq!(evening.room.score().wins, BySide { x: 2, o: 0 });
}

#[test]
fn a_resignation_is_in_each_players_record_and_link() {
    let mut evening = Evening::begin(Mode::Classic, &[4]);
    evening.act(BEN, Action::Resign).unwrap();
    let kept = evening.room.history_copies();
    assert_eq!(Vec::from_iter(kept.iter().map(|game| game.origin().visitor)), [ADA.visitor, BEN.visitor]);
    let record = Record::of(&kept[1], None);
    let text = record.to_string();
    assert!(text.contains("[X \"friend\"]") && text.contains("\"O resigned\"") && text.ends_with("b2 1-0\n"), "{text}");
    assert_eq!(Record::read_all(&text), Ok(vec![record.clone()]));
    assert!(Record::read_all(&text.replace("O resigned", "X resigned")).is_err());
    let linked = Record::from_link(&record.link()).unwrap().unwrap();
    assert_eq!(linked.clone().into_game(GameId(2), CY.visitor).outcome(), Some(Outcome::Win(Side::X)));
    assert_eq!(linked.until(1).outcome(), None);
}
