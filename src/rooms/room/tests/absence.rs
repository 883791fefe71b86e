//! People who are not there, and people who come back.

use super::*;

fn is_playing(world: &World, who: PlayerId) -> bool {
    view(world, who).room.phase == Phase::Playing
}

#[test]
fn after_a_minute_more_than_half_of_the_others_start_without_an_idle_host() {
    let mut world = room_for("bingo", &[ADA, BOB, CYD, DEE]);
    world.pass(59);
    assert_eq!(world.refused(BOB, Verb::Start.into()), "Only the room's host can start");
    world.order(ADA, Command::Activity);
    world.pass(59);
    assert_eq!(view(&world, BOB).status(), "Waiting for player0 to start.");
    world.pass(1);
    world.order(BOB, Verb::Start.into());
    assert!(!is_playing(&world, BOB) && view(&world, BOB).status().contains("takes 1 more"));
    world.order(CYD, Verb::Start.into());
    assert!(is_playing(&world, BOB));
    assert_eq!(view(&world, BOB).room.host, Some(ADA));
}

#[test]
fn a_host_who_comes_back_ends_the_vote() {
    let mut world = room_for("bingo", &[ADA, BOB, CYD]);
    world.pass(60);
    world.order(BOB, Verb::Start.into());
    world.order(ADA, say("back!"));
    world.refused(CYD, Verb::Start.into());
}

#[test]
fn those_who_are_silent_too_stop_counting_but_those_who_stir_do_not() {
    for is_stirring in [false, true] {
        let mut world = room_for("bingo", &[ADA, BOB, CYD]);
        world.pass(60);
        world.order(BOB, Verb::Start.into());
        if is_stirring {
            world.order(CYD, Command::Activity);
        }
        world.pass(45);
        assert_eq!(is_playing(&world, BOB), !is_stirring);
    }
}

#[test]
fn a_pause_that_the_host_has_left_on_can_be_ended() {
    let mut world = room_for("notakto", &[ADA, BOB]);
    world.pass(600);
    world.refused(BOB, Verb::Start.into());
    world.order(ADA, Verb::Pause.into());
    world.pass(60);
    world.order(BOB, Verb::Start.into());
    assert_eq!((&view(&world, BOB).room.waits.halt, world.disk.matches.len()), (&None, 1));
}

#[test]
fn a_match_that_all_its_players_have_left_waits_and_the_host_can_stop_it() {
    let mut world = room_for("liars-dice --house-bots 1", &[ADA, BOB]);
    world.order(ADA, Verb::Start.into());
    world.leave(BOB);
    world.order(ADA, Verb::Resign.into());
    world.pass(600);
    assert_eq!(view(&world, ADA).room.waits.halt, Some(Halt::AwaitingPlayers));
    world.order(ADA, Verb::Stop.into());
    assert_eq!(view(&world, ADA).room.evening.matches, 0);
    world.order(ADA, Verb::Start.into());
    assert!(is_playing(&world, ADA));
}

#[test]
fn a_place_with_dice_changes_hands_only_when_the_round_ends() {
    let mut world = room_for("liars-dice", &[ADA, GUEST, BOB]);
    world.order(ADA, Verb::Start.into());
    world.leave(GUEST);
    world.join(OTHER_GUEST);
    world.order(
        ADA,
        Command::Verb(Verb::Reseat, Argument::Names([GUEST, OTHER_GUEST].map(name).into())),
    );
    let seat = |world: &World| view(world, OTHER_GUEST).play.as_ref().unwrap().scene.seat();
    assert_eq!(seat(&world), None);
    assert!(view(&world, OTHER_GUEST).status().contains("when this round ends"));
    world.order(BOB, Verb::Resign.into());
    assert_eq!(seat(&world), Some(Seat(1)));
}

#[test]
fn while_the_host_is_away_anyone_else_can_allow_a_claim_and_the_host_is_then_back() {
    let mut world = room_for("bingo", &[GUEST, ADA, BOB]);
    world.leave(GUEST);
    world.join(OTHER_GUEST);
    world.order(OTHER_GUEST, view(&world, OTHER_GUEST).question().unwrap().yes);
    world.refused(OTHER_GUEST, Verb::Allow.into());
    world.order(BOB, Verb::Allow.into());
    assert_eq!(view(&world, BOB).room.host, Some(OTHER_GUEST));
    assert_eq!(view(&world, BOB).room.people.len(), 3);
}

#[test]
fn while_the_host_is_here_only_the_host_answers_a_claim() {
    let mut world = room_for("bingo", &[ADA, BOB, GUEST]);
    world.leave(GUEST);
    world.join(OTHER_GUEST);
    world.order(OTHER_GUEST, done_to(Verb::Claim, GUEST));
    world.refused(BOB, Verb::Allow.into());
    world.order(ADA, Verb::Deny.into());
    assert!(view(&world, ADA).question().is_none() && view(&world, ADA).room.people.len() == 4);
}

fn seated(world: &World) -> Vec<PlayerId> {
    let mut players =
        world.room.tables.unfinished().flat_map(LiveMatch::players).collect::<Vec<_>>();
    players.sort();
    players
}

#[test]
fn at_a_table_for_two_the_others_go_on_with_each_other_and_not_with_the_idle_host() {
    let mut world = room_for("notakto", &[ADA, BOB, CYD]);
    world.order(BOB, Verb::Resign.into());
    world.pass(60);
    world.order(CYD, Verb::Start.into());
    assert!(world.refused(CYD, Verb::Start.into()).contains("already"));
    world.order(BOB, Verb::Start.into());
    assert_eq!(seated(&world), [BOB, CYD]);
}

#[test]
fn players_are_warned_before_a_watcher_ends_their_silent_match_and_takes_a_seat() {
    let mut world = room_for("notakto", &[ADA, BOB, CYD]);
    world.pass(60);
    world.order(CYD, Verb::Start.into());
    assert!(view(&world, BOB).is_status_news() && view(&world, BOB).status().contains("play on"));
    world.pass(45);
    assert_eq!(seated(&world), [BOB, CYD]);
}

#[test]
fn a_rival_who_leaves_too_does_not_come_back_to_the_others_dice() {
    let mut world = room_for("liars-dice", &[GUEST, OTHER_GUEST]);
    world.order(GUEST, Verb::Start.into());
    world.leave(OTHER_GUEST);
    world.pass(2);
    world.leave(GUEST);
    let back = PlayerId(FIRST_GUEST + 2);
    world.join(back);
    let seat = |world: &World| view(world, back).play.as_ref().unwrap().scene.seat();
    world.order(back, done_to(Verb::Claim, OTHER_GUEST));
    assert_eq!(seat(&world), None);
    world.order(back, done_to(Verb::Claim, GUEST));
    assert_eq!(seat(&world), Some(Seat(0)));
}

#[test]
fn only_a_guest_who_came_after_a_place_was_left_is_offered_it_and_only_once() {
    let mut world = room_for("bingo", &[ADA, GUEST, OTHER_GUEST]);
    world.pass(2);
    world.leave(GUEST);
    assert!(view(&world, OTHER_GUEST).question().is_none());
    let back = PlayerId(FIRST_GUEST + 2);
    world.join(back);
    world.order(back, view(&world, back).question().unwrap().yes);
    world.order(ADA, Verb::Deny.into());
    assert!(view(&world, back).question().is_none());
}

#[test]
fn everyone_is_told_of_a_stop() {
    let mut world = room_for("bingo", &[ADA, BOB]);
    world.order(ADA, Verb::Start.into());
    world.order(ADA, Verb::Stop.into());
    assert!([ADA, BOB].iter().all(|&who| view(&world, who).status().contains("called off")));
}
