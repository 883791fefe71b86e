//! A solo snake's turns, from far away.

use serde_json::json;

use super::*;
use crate::engine::{Steer, View};

const STEP: u64 = 120;

/// Has just set off to the right, from 11,11 in the largest box.
fn far_run(round_trip_ms: u32, mode: ClientMode) -> World {
    let words = ["--level", "easy"].map(String::from);
    let mut world = real_world(CATALOG.request("snake", &words).unwrap().config);
    world.enter(ADA, mode, false);
    world.settle();
    world.handle(RoomEvent::RoundTrip(world.connections[&ADA].viewer, round_trip_ms));
    steer(&mut world, "right", None);
    world
}

fn steer(world: &mut World, way: &'static str, step: Option<u64>) {
    world.order(ADA, Command::Steer(Steer { way, step }));
}

fn pass_ms(world: &mut World, ms: u64) {
    let end = world.now + Duration::from_millis(ms);
    while world.now < end {
        world.wait(end - world.now);
        world.settle();
    }
}

fn head(world: &World) -> Value {
    world.json(ADA)["snake"][0].clone()
}

#[test]
fn a_turn_counts_for_the_step_that_it_names_as_far_back_as_the_link_explains() {
    // Step 5 has been on show for 50 ms when the turn arrives.
    for (round_trip_ms, named, turned_at) in [
        (170, Some(4), 4),
        (170, Some(0), 3),
        (300, Some(3), 3),
        (5000, Some(0), 2),
        (30, Some(0), 5),
        (170, Some(99), 5),
        (170, None, 5),
    ] {
        let mut world = far_run(round_trip_ms, ClientMode::Json);
        pass_ms(&mut world, 5 * STEP + 50);
        steer(&mut world, "up", named);
        let at = |step: u64| json!([11 + turned_at, 11 - (step - turned_at)]);
        assert_eq!(head(&world), at(5), "{named:?} at {round_trip_ms} ms");
        pass_ms(&mut world, STEP - 50);
        assert_eq!(head(&world), at(6), "{named:?} at {round_trip_ms} ms");
    }
}

#[test]
fn a_terminals_turn_counts_for_the_step_that_its_screen_had() {
    for (round_trip_ms, pressed_after) in [(0, 60), (170, 0), (170, 100), (300, 0), (300, 100)] {
        let mut world = far_run(round_trip_ms, ClientMode::Screen);
        pass_ms(&mut world, 4 * STEP + pressed_after + u64::from(round_trip_ms));
        steer(&mut world, "up", None);
        pass_ms(&mut world, STEP);
        assert_eq!(head(&world)[0], 15, "after {pressed_after} at {round_trip_ms} ms");
    }
}

#[test]
fn two_quick_turns_keep_their_order_whatever_steps_they_name() {
    let mut world = far_run(300, ClientMode::Json);
    pass_ms(&mut world, 5 * STEP + 50);
    steer(&mut world, "up", Some(3));
    steer(&mut world, "left", Some(0));
    assert_eq!(head(&world), json!([13, 10]));
}

#[test]
fn a_life_is_lost_only_once_no_turn_could_save_it() {
    // It reaches the wall at step 10, waits one more, and would crash at the twelfth.
    let at_the_wall = |round_trip_ms, ms_after_crash| {
        let mut world = far_run(round_trip_ms, ClientMode::Json);
        pass_ms(&mut world, 12 * STEP + ms_after_crash);
        world
    };
    let lives = |world: World| world.json(ADA)["lives"].clone();
    assert_eq!(lives(at_the_wall(0, 0)), 2);
    assert_eq!(lives(at_the_wall(300, 329)), 3);
    assert_eq!(lives(at_the_wall(300, 330)), 2);
    assert_eq!(lives(at_the_wall(5000, 360)), 2);
    for ms_after_crash in [60, 300] {
        let mut world = at_the_wall(300, ms_after_crash);
        steer(&mut world, "up", Some(10));
        pass_ms(&mut world, 3 * STEP);
        assert_eq!(head(&world)[0], 21);
        assert_eq!(lives(world), 3);
    }
}

#[test]
fn what_is_stored_is_the_run_as_it_counted_whenever_a_save_falls() {
    for steps in 3..=10 {
        let mut world = far_run(300, ClientMode::Json);
        // Each late turn has the next save take a snapshot, which a later one may reach behind.
        for (way, steps) in [("up", 3), ("left", steps)] {
            pass_ms(&mut world, steps * STEP);
            steer(&mut world, way, Some(0));
        }
        pass_ms(&mut world, 7 * STEP);
        let play = view(&world, ADA).play.clone().unwrap();
        let stored = world.disk.stored_match(view(&world, ADA).room.code, play.id).unwrap();
        let mut restored = stored.restore(&play.rules).unwrap();
        crate::engine::Replay::catch_up(&mut *restored, &[], play.scene.now).unwrap();
        let in_json = |public: View| {
            CATALOG.ruleset(play.rules).view_in_json(&crate::engine::Scene::of(public))
        };
        assert_eq!(in_json(restored.public()), in_json(play.scene.public), "after {steps}");
    }
}
