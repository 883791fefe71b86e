//! Seeded simulations of rooms, in which players send anything, saves fail and the server crashes.
//! The invariants are in `world` and `disk`.

mod disk;
mod game;
mod world;

use std::{panic::catch_unwind, sync::Arc, time::Duration};

use self::{
    game::Sums,
    world::{SaveResult, Spoiler, World, player},
};
use super::*;
use crate::{
    base::PlayerId,
    engine::{Access, Fixture, MatchId, Rng, Start, TournamentConfig, TournamentFormat},
    rooms::RoomView,
    store::RoomSave,
};

const PLAYERS: usize = 5;
const ADA: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);
const CYD: PlayerId = PlayerId(2);
const DEE: PlayerId = PlayerId(3);

fn for_two(access: Access, clock: bool) -> RoomConfig {
    RoomConfig {
        access,
        fewest_people: 2,
        most_people: 2,
        ..RoomConfig::solo::<Sums>("sums", "", &clock)
    }
}

fn configs() -> [RoomConfig; 7] {
    let solo = RoomConfig::solo::<Sums>("sums", "", &true);
    let for_all = |access, start| RoomConfig {
        access,
        start,
        most_people: 4,
        bots_up_to: 2,
        pausable: true,
        ..solo.clone()
    };
    [
        for_two(Access::Friends, false),
        for_two(Access::Friends, true),
        for_all(Access::Friends, Start::ByHost),
        for_two(Access::Queue("sums".into()), true),
        for_all(Access::Queue("sums".into()), Start::After(500)),
        for_all(Access::Hall { name: "sums".into(), rest_ms: 700 }, Start::After(500)),
        RoomConfig { bots_up_to: 2, ..solo.clone() },
    ]
}

fn tournament(format: TournamentFormat) -> Fixture {
    let config = Arc::new(for_two(Access::Friends, true));
    Fixture { config: config.clone(), tournament: Some(TournamentConfig { format, config }) }
}

fn anyone(rng: &mut Rng) -> PlayerId {
    PlayerId(rng.below(PLAYERS) as i64)
}

fn do_something(world: &mut World, rng: &mut Rng) {
    let who = anyone(rng);
    if world.is_waiting(who) {
        // All that a client can do before its answer comes is vanish.
        if rng.percent(10) {
            world.leave(who);
        }
        return;
    }
    let mode = if rng.percent(70) { ClientMode::Screen } else { ClientMode::Json };
    if !world.connections.contains_key(&who) || rng.percent(3) {
        return world.enter(who, mode, rng.percent(10));
    }
    let name = |rng: &mut Rng| player(anyone(rng)).name.to_string();
    let command = match rng.below(124) {
        0..45 => Command::Act(rng.below(3).into()),
        45..58 => Command::Start,
        58..66 => return world.leave(who),
        66..70 => Command::Resign,
        70..73 => Command::Say("hello".into()),
        73..76 => Command::Activity,
        76..79 => Command::Part,
        79..81 => return world.abandon(who),
        81..83 => return world.remove(who, anyone(rng)),
        83..85 => Command::Host(HostCommand::Pause),
        85..87 => Command::Host(HostCommand::Lock(rng.percent(40))),
        87..90 => Command::Host(HostCommand::Switch(configs()[rng.below(3)].clone().into())),
        90..100 => Command::Host(HostCommand::Pair([(); 2].map(|()| name(rng)).into())),
        100..112 => Command::Host(HostCommand::StartTournament(tournament(
            TournamentFormat::ALL[rng.below(3)],
        ))),
        112 => Command::Host(HostCommand::StopTournament),
        113..116 => Command::Host(HostCommand::Finish),
        116 => Command::Host(HostCommand::SitOut(name(rng), rng.percent(50))),
        117 => Command::Host(HostCommand::HandOver(name(rng))),
        118..120 => Command::Host(HostCommand::Readmit(name(rng))),
        120 => Command::Host(HostCommand::Club("Fridays".into())),
        _ => {
            let tables: Vec<_> = world.room.tables.matches().map(|live| live.id).collect();
            Command::Watch(rng.pick(&tables).unwrap_or(MatchId(0)))
        }
    };
    world.send(who, command);
}

/// On a disk that works, every match can be played to its end, and the room then goes to sleep.
fn assert_not_stuck(world: &mut World) {
    let everyone = || (0..PLAYERS as i64).map(PlayerId);
    let unfinished: Vec<_> = world.room.tables.unfinished().map(|live| live.id).collect();
    for _ in 0..8 {
        world.settle();
        world.wait(Duration::from_secs(1));
        for who in everyone() {
            world.settle();
            assert!(!world.is_waiting(who), "the room is stuck with a request unanswered");
            if world
                .connections
                .get(&who)
                .is_none_or(|connection| connection.view.as_ref().is_none_or(|view| view.spectator))
            {
                world.enter(who, ClientMode::Screen, false);
            } else if world.room.party.paused {
                world.send(who, Command::Host(HostCommand::Pause));
            } else {
                world.send(who, Command::Act(1.into()));
            }
        }
        world.settle();
        if unfinished
            .iter()
            .all(|id| world.disk.matches.get(id).is_some_and(|row| row.outcome.is_some()))
        {
            everyone().for_each(|who| world.leave(who));
            world.settle();
            world.wait(Duration::from_secs(2));
            world.settle();
            return assert!(world.room.can_sleep(), "the room is stuck awake");
        }
    }
    panic!("a match is stuck");
}

/// Returns the world at the end, and the most matches that it had at once.
fn simulate(seed: u64, spoil: Spoiler, good_save: SaveResult) -> (World, usize) {
    let mut rng = Seed::numbered(seed).rng("simulation", 0);
    let mut world = World::new(configs()[seed as usize % configs().len()].clone());
    world.spoil = spoil;
    let mut most_tables = 0;
    for _ in 0..150 {
        match rng.below(100) {
            0..50 => do_something(&mut world, &mut rng),
            50..74 => world.finish_save(good_save),
            74..76 => world.finish_save(SaveResult::Failed),
            76 => world.finish_save(SaveResult::StoredButReportedFailed),
            77..88 => world.finish_preparing(),
            88..99 => world.wait(Duration::from_millis(rng.below(1500) as u64)),
            _ => world.crash(rng.percent(50)),
        }
        most_tables = most_tables.max(world.room.tables.unfinished().count());
    }
    assert_not_stuck(&mut world);
    (world, most_tables)
}

#[test]
fn thousands_of_evenings_keep_every_invariant() {
    let (mut finished, mut with_two_tables) = (0, 0);
    for seed in 0..3000 {
        let run = catch_unwind(|| simulate(seed, |_| {}, SaveResult::Stored));
        let (world, most_tables) = run.unwrap_or_else(|_| panic!("seed {seed} broke an invariant"));
        finished += world.disk.matches.values().filter(|row| row.outcome.is_some()).count();
        with_two_tables += usize::from(most_tables > 1);
    }
    assert!(
        finished > 3000 && with_two_tables > 20,
        "{finished} results, {with_two_tables} with two tables"
    );
}

#[track_caller]
fn assert_found(fault: &str, spoil: Spoiler, good_save: SaveResult) {
    let finds = |seed| {
        let panic = catch_unwind(|| simulate(seed, spoil, good_save)).err();
        panic.is_some_and(|panic| {
            let said = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            said.is_some_and(|said| said.contains(fault))
        })
    };
    assert!((0..300).any(finds), "never found: {fault}");
}

fn spoil_saves(effects: &mut Effects, spoil: fn(&mut RoomSave)) {
    for effect in &mut effects.list {
        if let Effect::Save(save, _) = effect {
            spoil(save);
        }
    }
}

fn spoil_party(save: &mut RoomSave, spoil: fn(&mut Party)) {
    if let Some(room) = &mut save.room {
        let mut party = serde_json::from_str(&room.party).unwrap();
        spoil(&mut party);
        room.party = serde_json::to_string(&party).unwrap();
    }
}

#[test]
fn planted_faults_are_found() {
    assert_found("shown before it was stored", |_| {}, SaveResult::LostButReportedStored);
    let planted: [(&str, Spoiler); 5] = [
        ("stuck", |effects| effects.wake_at = None),
        ("unanswered", |effects| {
            effects.list.retain(|effect| !matches!(effect, Effect::Reply(_, Err(_))))
        }),
        ("counted twice", |effects| {
            spoil_saves(effects, |save| {
                spoil_party(save, |party| {
                    party.members.iter_mut().for_each(|member| member.wins *= 2)
                })
            });
        }),
        ("tally was lost", |effects| {
            spoil_saves(effects, |save| {
                spoil_party(save, |party| {
                    party.members.retain(|member| member.holds_seat || member.ready)
                })
            });
        }),
        ("missed an ending", |effects| {
            effects.list.retain(|effect| !matches!(effect, Effect::Show { view, .. } if view.finished_match().is_some()));
        }),
    ];
    for (fault, spoil) in planted {
        assert_found(fault, spoil, SaveResult::Stored);
    }
}

/// A friends' room with these people in it, and its first match under way.
fn friends(people: &[PlayerId]) -> World {
    let mut world = World::new(for_two(Access::Friends, false));
    for &who in people {
        world.enter(who, ClientMode::Screen, false);
        world.settle();
    }
    world
}

fn view(world: &World, who: PlayerId) -> &RoomView {
    world.connections[&who].view.as_ref().unwrap()
}

#[test]
fn a_slow_disk_holds_up_a_move_but_not_chat_or_watchers() {
    let mut world = friends(&[ADA, BOB]);
    world.send(ADA, Command::Act(1.into()));
    world.send(BOB, Command::Say("slow, isn't it?".into()));
    world.enter(CYD, ClientMode::Screen, true);
    assert_eq!([ADA, BOB, CYD].map(|who| world.is_waiting(who)), [true, false, false]);
    let seen = |world: &World| {
        let view = view(world, ADA);
        (
            view.room.chat.last_number(),
            view.play.as_ref().unwrap().scene.private::<Sums>().unwrap().0,
        )
    };
    assert_eq!(seen(&world), (1, 0));
    world.finish_save(SaveResult::Stored);
    assert_eq!((seen(&world), world.is_waiting(ADA)), ((1, 1), false));
}

#[test]
fn reserved_seats_wait_for_their_players_and_tables_run_side_by_side() {
    let mut world = friends(&[ADA, BOB, CYD, DEE]);
    let pair = |a, b| {
        Command::Host(HostCommand::Pair([a, b].map(|who| player(who).name.to_string()).into()))
    };
    let table = |world: &World, who| view(world, who).play.as_ref().unwrap().id;
    for command in [pair(CYD, DEE), pair(ADA, CYD)] {
        world.send(ADA, command);
        world.settle();
    }
    let first_round = [ADA, BOB, CYD, DEE].map(|who| table(&world, who));
    assert!(
        first_round[0] == first_round[1]
            && first_round[2] == first_round[3]
            && first_round[0] != first_round[2]
    );
    for who in [ADA, BOB, CYD, DEE] {
        assert_eq!(table(&world, ADA), first_round[0]);
        world.send(who, Command::Resign);
        world.settle();
    }
    assert!(table(&world, ADA) == table(&world, CYD) && !first_round.contains(&table(&world, ADA)));
}

#[test]
fn one_table_can_have_a_rematch_while_another_plays_on() {
    let mut world = friends(&[ADA, BOB, CYD, DEE]);
    let names = [CYD, DEE].map(|who| player(who).name.to_string()).into();
    let steps = [
        (ADA, Command::Host(HostCommand::Pair(names))),
        (CYD, Command::Resign),
        (DEE, Command::Resign),
        (DEE, Command::Start),
    ];
    for (who, command) in steps {
        world.send(who, command);
        world.settle();
    }
    assert_eq!((world.disk.matches.len(), world.room.tables.unfinished().count()), (3, 2));
}

/// People come and go and the server crashes, and still every pairing is decided, once.
#[test]
fn a_tournament_reaches_its_end_whatever_happens() {
    let (mut forfeits, mut crashes) = (0, 0);
    for seed in 0..200 {
        let mut rng = Seed::numbered(seed).rng("tournament", 0);
        let everyone: Vec<_> = (0..3 + seed as i64 % 6).map(PlayerId).collect();
        let mut world = friends(&everyone);
        let format = TournamentFormat::ALL[seed as usize / 6 % 2];
        world.send(ADA, Command::Host(HostCommand::StartTournament(tournament(format))));
        world.settle();
        for step in 0.. {
            assert!(step < 20_000, "seed {seed} is stuck");
            let who = everyone[rng.below(everyone.len())];
            match rng.below(100) {
                _ if world.disk.party.as_ref().unwrap().running_contest().is_none() => break,
                0..40 if world.is_waiting(who) => {}
                0..34 => world.send(who, Command::Act(rng.below(3).into())),
                34..37 if !world.connections.contains_key(&who) => {
                    world.enter(who, ClientMode::Json, false)
                }
                37 => world.send(who, Command::Part),
                38 => world.leave(who),
                40..70 => world.finish_save(SaveResult::Stored),
                70..72 => world.finish_save(SaveResult::Failed),
                72..92 => world.finish_preparing(),
                92..99 => world.wait(Duration::from_secs(2)),
                99 if rng.percent(30) => {
                    world.crash(rng.percent(50));
                    crashes += 1;
                }
                _ => {}
            }
        }
        let party = world.disk.party.as_ref().unwrap();
        let contest = party.contest.as_ref().unwrap();
        for (entrant, contestant) in contest.contestants.iter().enumerate() {
            let points = party.member(contestant.player.id).unwrap().tally.points;
            assert_eq!(points as usize, contest.tournament.wins(entrant), "seed {seed}");
            forfeits += usize::from(contestant.walked_out);
        }
        assert_eq!(world.disk.matches.len(), contest.tournament.pairings.len(), "seed {seed}");
    }
    assert!(forfeits > 50 && crashes > 50, "{forfeits} forfeits, {crashes} crashes");
}
