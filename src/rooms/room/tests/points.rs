//! What an evening's games are worth, and who sits where.

use serde_json::json;

use super::*;

fn people(count: i64) -> Vec<PlayerId> {
    (0..count).map(PlayerId).collect()
}

fn points(world: &World) -> Vec<u32> {
    view(world, ADA).room.standings.iter().map(|row| row.tally.points).collect()
}

fn tables(world: &World) -> Vec<Vec<PlayerId>> {
    view(world, ADA).room.tables_in_play().map(|table| table.players.clone()).collect()
}

#[test]
fn a_knockout_of_seven_is_worth_as_much_as_any_other_game() {
    let mut world = room_for("bingo", &people(7));
    world.order(ADA, Command::switch_to(planned_game("notakto --format knockout")));
    while let Some(table) = tables(&world).first() {
        world.order(table[0], Verb::Resign.into());
    }
    assert_eq!(points(&world), [6, 5, 3, 3, 0, 0, 0]);
}

#[test]
fn nine_play_at_two_tables_for_the_points_of_one() {
    let mut world = room_for("liars-dice --dice 1", &people(9));
    world.order(ADA, Verb::Start.into());
    let drawn = tables(&world);
    assert_eq!(drawn.iter().map(Vec::len).collect::<Vec<_>>(), [4, 5]);
    let next_to_move = |world: &World| {
        let live = world.room.tables.unfinished().next()?;
        live.player_in(live.game().awaited()[0])
    };
    while let Some(player) = next_to_move(&world) {
        // Nobody is out before they have moved, since whoever bids all sixes is called at once.
        let bid = view(&world, player).play.as_ref().unwrap();
        let catalog = Catalog::new(&GamesConfig::default());
        let ruleset = catalog.ruleset(bid.rules);
        let line =
            if ruleset.view_in_json(&bid.scene)["bid"].is_null() { "bid 2 6" } else { "liar" };
        let Some(Ok(crate::kit::Reading::Act(action))) = ruleset.understand(line, &bid.scene)
        else {
            panic!()
        };
        world.order(player, Command::Act(action));
    }
    // A rival is worth 8/3 at the table of four, and 2 at the table of five.
    assert_eq!(points(&world), [8, 8, 6, 5, 4, 3, 2, 0, 0]);
}

#[test]
fn a_latecomer_goes_to_the_smaller_table_or_is_told_to_expect_the_next_game() {
    let late = PlayerId(9);
    let mut world = room_for("snake", &people(9));
    world.order(ADA, Verb::Start.into());
    world.join(late);
    assert_eq!(tables(&world).iter().map(Vec::len).collect::<Vec<_>>(), [5, 5]);

    let mut world = room_for("liars-dice", &people(9));
    world.order(ADA, Verb::Start.into());
    world.join(late);
    assert_eq!(view(&world, late).status(), "You are watching, and play in the next game.");
}

#[test]
fn someone_who_makes_no_move_gets_nothing() {
    let mut world = room_for("snake --most-rounds 1", &people(8));
    world.order(ADA, Verb::Start.into());
    world.order(BOB, Command::Act(json!("up")));
    world.pass(120);
    let outcome = view(&world, ADA).play.as_ref().unwrap().scene.outcome.clone().unwrap();
    assert_eq!(outcome.places.last().unwrap(), &[Seat(1)], "the others all outlast that turn");
    assert_eq!(points(&world), [0; 8]);
}

#[test]
fn a_briefing_waits_for_newcomers_on_screens_for_twenty_seconds_and_only_once() {
    let mut world = room_for("liars-dice", &[ADA]);
    for who in [BOB, CYD] {
        world.enter(who, ClientMode::Screen, false);
        world.settle();
    }
    world.order(ADA, Verb::Start.into());
    assert_eq!(view(&world, ADA).room.waits.unready, [BOB, CYD]);
    world.order(BOB, Verb::Ready.into());
    world.pass(19);
    assert_eq!(view(&world, ADA).status(), "Starting when player2 is ready, or in a moment.");
    world.pass(1);
    assert_eq!(view(&world, ADA).room.phase, Phase::Playing);

    world.order(ADA, Verb::Stop.into());
    world.order(ADA, Verb::Start.into());
    assert_eq!(view(&world, ADA).room.phase, Phase::Playing);
}

#[test]
fn someone_who_comes_during_a_briefing_is_in_that_game() {
    let mut world = room_for("liars-dice", &[ADA]);
    world.order(ADA, PlaylistEdit::Add(planned_game("liars-dice")).into());
    world.enter(BOB, ClientMode::Screen, false);
    world.settle();
    world.order(ADA, Verb::Start.into());
    world.join(CYD);
    world.order(BOB, Verb::Ready.into());
    assert_eq!(tables(&world), [[ADA, BOB, CYD]]);
}

#[test]
fn relaxed_timers_double_a_clock_that_is_already_running() {
    let mut world = room_for("notakto --clock 10", &[ADA, BOB]);
    world.pass(4);
    world.order(ADA, Command::Verb(Verb::Timers, Argument::Choice(true)));
    world.pass(11);
    assert_eq!(view(&world, ADA).room.phase, Phase::Playing);
    world.pass(2);
    assert_eq!(view(&world, ADA).room.phase, Phase::Between);
}
