use anyhow::anyhow;

use super::*;

fn analyse(id: u32) -> FromClient {
    FromClient::Ask { id, request: Request::Analyse { link: "3x3".into(), moves: 0, deep: false } }
}

fn place(cell: usize) -> Action {
    Action::Place { cell: Cell::new(cell) }
}

#[test]
fn a_move_waits_for_its_pace_and_one_that_was_found_for_an_undone_position_is_never_made() {
    let (mut rig, tab) = rig_with_tab();
    rig.try_act(tab, place(0)).unwrap();
    let (early, moves) = (rig.do_next(), |rig: &Rig| rig.sitting(tab).game.moves().len());
    rig.step(early);
    assert_eq!((moves(&rig), rig.service.due()), (1, 350));
    rig.try_act(tab, Action::Undo).unwrap();
    rig.try_act(tab, place(1)).unwrap();
    let late = rig.do_next();
    rig.try_act(tab, Action::Undo).unwrap();
    rig.try_act(tab, place(2)).unwrap();
    rig.step(late);
    rig.pass(350);
    assert_eq!(moves(&rig), 1);
    rig.settle();
    assert_eq!(moves(&rig), 2);
}

#[test]
fn a_search_that_fails_still_gives_a_move_and_says_so() {
    let (mut rig, tab) = rig_with_tab();
    rig.try_act(tab, place(0)).unwrap();
    let (job, _) = rig.orders.pop_first().unwrap();
    rig.step([Event::Worked(JobId(job), Report::Done(Err(anyhow!("it was told to"))))]);
    rig.pass(350);
    let Sitting { game, notice, .. } = rig.sitting(tab);
    assert_eq!(game.moves().len(), 2);
    assert_eq!(notice.as_deref(), Some("The rules bot moved, since it was told to."));
}

#[test]
fn a_request_that_is_cancelled_or_whose_client_has_left_is_stopped_and_says_no_more() {
    let (mut rig, tab) = rig_with_tab();
    rig.step([1, 2, 3].map(|id| Event::Said(tab, analyse(id))));
    let on_its_way = rig.do_next();
    rig.step([1, 2].map(|id| Event::Said(tab, FromClient::Cancel { id })).into_iter().chain(on_its_way));
    assert_eq!((rig.orders.len(), rig.tab(tab).told.len()), (1, 0));
    rig.step([Event::Left(tab)]);
    assert!(rig.orders.is_empty() && rig.service.jobs.is_empty());
}

#[test]
fn estimates_stand_in_for_a_search_that_is_slow_to_report_but_never_follow_its_answer() {
    for is_slow in [true, false] {
        let (mut rig, tab) = rig_with_tab();
        rig.step([Event::Said(tab, analyse(1))]);
        let answer = rig.do_next();
        rig.pass(30);
        let estimates = rig.do_next();
        rig.step(if is_slow { [estimates, answer] } else { [answer, estimates] }.into_iter().flatten());
        match &rig.tab(tab).told[..] {
            [ToClient::Interim { id: 1, .. }, ToClient::Reply { id: 1, .. }] => assert!(is_slow),
            [ToClient::Reply { id: 1, .. }] => assert!(!is_slow),
            _ => panic!("something else was told"),
        }
    }
}

#[test]
fn a_message_that_meets_a_fault_cuts_off_its_client_and_play_goes_on() {
    let (mut rig, tab) = rig_with_tab();
    let other = rig.open(OWNER);
    rig.step([Event::Said(tab, analyse(1))]);
    let report = rig.do_next();
    // The service never loses a client who is waiting.
    rig.service.clients.remove(&tab);
    rig.step(report);
    rig.place(other);
    assert!(rig.tab(tab).is_dismissed && rig.sitting(other).game.moves().len() == 2);
}
