use super::*;
use crate::board::Side;
use crate::play::Mode;
use crate::play::friend::{FirstMove, Member, RoomId, SeatToken, Terms, TimeControl, Wish};

const ADA: Member = Member { visitor: Visitor::Guest(1), token: SeatToken(1) };
const BEN: Member = Member { visitor: Visitor::Guest(2), token: SeatToken(2) };
const TEN_MINUTES: Option<TimeControl> = Some(TimeControl { seconds: 600, increment: 0 });

impl Rig {
    fn act_in(&mut self, id: RoomId, member: Member, action: Action) {
        let game = &self.service.room(id).unwrap().game;
        self.service.act_in(id, member, (game.id, game.revision), action).unwrap();
        self.step([]);
    }

    /// A game by link, after these moves.
    fn meet(&mut self, clock: Option<TimeControl>, moves: usize) -> RoomId {
        self.meet_for(Mode::Classic, clock, moves)
    }

    fn meet_for(&mut self, mode: Mode, clock: Option<TimeControl>, moves: usize) -> RoomId {
        let Setup { shape, goal, placement, fair, .. } = Setup::default();
        let id = self
            .service
            .invite(ADA, Terms { mode, shape, goal, placement, fair, first: FirstMove::Mine, clock })
            .unwrap();
        let places = (0..moves).map(|cell| Action::Place { cell: Cell::new(cell) });
        for (action, &member) in [Action::Join].into_iter().chain(places).zip([BEN, ADA].iter().cycle()) {
            self.act_in(id, member, action);
        }
        id
    }

    fn is_in_memory(&self, id: RoomId) -> bool {
        self.service.rooms.sitting(id, ADA, 0).is_some()
    }
}

#[test]
fn an_idle_room_leaves_memory_and_comes_back_from_the_store_but_a_running_clock_stays() {
    let mut rig = Rig::new();
    let rooms = [rig.meet(None, 3), rig.meet(TEN_MINUTES, 2)];
    let untimed = rig.service.room(rooms[0]).unwrap();
    let kept_after = [games::IDLE_MS - POLL_MS, POLL_MS].map(|millis| {
        rig.pass(millis);
        rooms.map(|id| rig.is_in_memory(id))
    });
    assert_eq!((kept_after, rig.service.room(rooms[0]).unwrap()), ([[true, true], [false, true]], untimed));
}

#[test]
fn a_visitor_is_playing_a_friend_until_the_game_ends_and_old_rooms_expire() {
    const DAY: u64 = 24 * 60 * 60 * 1000;
    let mut rig = Rig::new();
    let (ended, playing) = (rig.meet(None, 2), rig.meet(None, 1));
    let counts = |rig: &mut Rig| [ADA.visitor, BEN.visitor, OWNER].map(|it| rig.service.friend_games(it).len());
    assert_eq!(counts(&mut rig), [2, 2, 0]);
    rig.act_in(ended, ADA, Action::Resign);
    assert_eq!(counts(&mut rig), [1, 1, 0]);
    for (days, expected) in [(6, [true, true]), (2, [false, true]), (23, [false, false])] {
        rig.pass(days * DAY);
        assert_eq!([ended, playing].map(|id| rig.service.room(id).is_ok()), expected, "{days}");
    }
    assert_eq!(rig.service.store().count_games(ADA.visitor).unwrap(), 1);
    let shares = [ADA, BEN].map(|member| rig.service.store().bytes_of(member.visitor).unwrap());
    assert_eq!(shares[0], shares[1], "the maker is no longer charged for the rooms");
}

#[test]
fn a_game_goes_into_the_history_once_even_if_its_room_has_left_memory() {
    let mut rig = Rig::new();
    let id = rig.meet(None, 2);
    for action in [Action::Resign, Action::Propose { wish: Wish::Rematch }] {
        rig.act_in(id, ADA, action);
        rig.pass(games::IDLE_MS);
        assert_eq!((rig.is_in_memory(id), rig.service.store().count_games(ADA.visitor).unwrap()), (false, 1));
    }
}

#[test]
fn time_spent_on_a_move_is_stored_before_the_move_is_made_whatever_the_date_does() {
    let mut rig = Rig::new();
    let id = rig.meet(TEN_MINUTES, 2);
    rig.now.wall -= 3_600_000;
    rig.pass(2000);
    let left = rig.service.store().room(id).unwrap().unwrap().clock.unwrap().left(0);
    assert_eq!((left.x, left.o), (598_000, 600_000));
}

#[test]
fn a_match_that_is_given_up_before_its_second_games_first_move_is_in_both_histories() {
    let mut rig = Rig::new();
    let id = rig.meet_for(Mode::Match, None, 27);
    rig.act_in(id, ADA, Action::Propose { wish: Wish::Rematch });
    rig.act_in(id, BEN, Action::Agree { wish: Wish::Rematch });
    rig.act_in(id, ADA, Action::Resign);
    for member in [ADA, BEN] {
        let saved = rig.service.store().history(member.visitor, 0, 9).unwrap().into_iter().map(|(_, it)| it.unwrap());
        let listed = Vec::from_iter(saved.map(|it| (it.game.moves().len(), it.match_result.and_then(|it| it.winner))));
        assert_eq!(listed, [(0, Some(Side::O)), (27, Some(Side::O))]);
    }
}

#[test]
fn a_players_other_tabs_are_told_that_there_is_news_and_nobody_elses() {
    let mut rig = Rig::new();
    let id = rig.meet(None, 2);
    let tabs = [BEN.visitor, OWNER].map(|visitor| rig.open(visitor));
    rig.act_in(id, ADA, Action::Resign);
    assert_eq!(tabs.map(|tab| matches!(rig.tab(tab).told.last(), Some(ToClient::News))), [true, false]);
}
