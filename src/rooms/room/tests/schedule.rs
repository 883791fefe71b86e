//! The playlist, and the podium.

use super::*;

fn playlist(world: &World) -> Arc<[PlannedGame]> {
    view(world, ADA).room.next.playlist.clone().unwrap()
}

fn count(list: &[PlannedGame], game: &str) -> usize {
    list.iter().filter(|planned_game| planned_game.config.game == game).count()
}

fn game_night() -> World {
    let mut world = room_for("bingo", &[ADA]);
    world.order(ADA, PlaylistEdit::Suggest(None).into());
    world
}

#[test]
fn suggestions_follow_arrivals_around_the_hosts_edits_until_a_game_starts() {
    let (mut edited, mut untouched) = (game_night(), game_night());
    let (first, own) = (playlist(&edited)[0].clone(), planned_game("bingo --pattern frame"));
    edited.order(ADA, Verb::Skip.into());
    edited.order(ADA, PlaylistEdit::Add(own.clone()).into());
    for who in [BOB, CYD] {
        edited.join(who);
        untouched.join(who);
    }
    assert_eq!(playlist(&untouched)[0], first);
    assert_eq!(*playlist(&edited), [&playlist(&untouched)[1..], &[own]].concat());

    untouched.order(ADA, Verb::Start.into());
    let rest = playlist(&untouched);
    untouched.join(DEE);
    assert_eq!(playlist(&untouched), rest);

    // Two cannot play Tall Tales, so something stands in for it until a third is back.
    untouched.leave(CYD);
    untouched.leave(DEE);
    assert_eq!(
        [&rest, &playlist(&untouched)].map(|list| count(list, "tall-tales") > 0),
        [true, false]
    );
    untouched.join(CYD);
    assert_eq!(playlist(&untouched), rest);
}

#[test]
fn an_edit_reaches_the_game_that_was_shown_or_none() {
    let mut world = game_night();
    world.order(ADA, PlaylistEdit::Suggest(Some(60)).into());
    let shown = playlist(&world);
    world.join(BOB);
    let now = playlist(&world);
    let has_moved = |&at: &usize| {
        let game = &shown[at].config.game;
        count(&now, game) > 0 && now[at].config.game != *game
    };
    let at = (0..shown.len()).find(has_moved).unwrap();
    let meant = &shown[at].config.game;
    let remove = |at| PlaylistEdit::Remove(ShownEntry { list: shown.clone(), at }).into();
    world.order(ADA, remove(at));
    assert_eq!(count(&playlist(&world), meant), count(&now, meant) - 1);
    assert!(world.refused(ADA, remove(at)).contains("has changed"));
}

#[test]
fn a_game_that_someones_going_starts_without_the_host_is_seen_only_once_it_is_stored() {
    let mut world = game_night();
    world.join(BOB);
    world.join(CYD);
    world.order(ADA, Verb::Skip.into());
    let next = playlist(&world)[0].config.clone();
    world.pass(61);
    world.order(BOB, Verb::Start.into());
    assert_ne!(view(&world, BOB).room.config.game, next.game);
    world.leave(CYD);
    world.settle();
    assert_eq!(view(&world, BOB).room.config.game, next.game);
}

#[test]
fn a_podium_is_seen_only_once_it_is_stored() {
    let mut world = room_for("notakto", &[ADA, BOB]);
    world.order(BOB, Verb::Resign.into());
    world.send(ADA, Verb::Finish.into());
    world.finish_save(SaveResult::Failed);
    world.send(BOB, say("well?"));
    assert!(!view(&world, BOB).room.evening.finished);
    world.pass(2);
    assert_eq!(view(&world, BOB).room.phase, Phase::Podium);
}

#[test]
fn start_keeps_a_game_for_two_that_the_host_has_just_switched_to() {
    let mut world = room_for("bingo", &[ADA, BOB]);
    world.order(ADA, PlaylistEdit::Suggest(None).into());
    world.order(ADA, Command::switch_to(planned_game("notakto")));
    assert_eq!(world.refused(ADA, Verb::Start.into()), "A match is already under way");
}

#[test]
fn asking_for_what_is_so_already_is_no_error_and_no_menu_lists_it() {
    let mut world = room_for("bingo", &[ADA, BOB]);
    for command in [Verb::Lock.into(), done_to(Verb::Bench, BOB), done_to(Verb::Host, ADA)] {
        world.order(ADA, command.clone());
        world.order(ADA, command);
    }
    let may = view(&world, ADA).may();
    assert!(
        may.menu_label(Verb::Lock, None).is_none() && may.menu_label(Verb::Unlock, None).is_some()
    );
}
