//! Tables side by side, a slow disk, and tournaments.

use super::*;

/// A friends' room with these people in it, and its first match under way.
fn friends(people: &[PlayerId]) -> World {
    let mut world = toy_world(for_two(Access::Friends, false));
    for &who in people {
        world.enter(who, ClientMode::Screen, false);
        world.settle();
    }
    for who in [ADA, BOB] {
        world.order(who, Verb::Ready.into());
    }
    world
}

#[test]
fn a_slow_disk_holds_up_a_move_but_not_chat_or_watchers() {
    let mut world = friends(&[ADA, BOB]);
    world.send(ADA, Command::Act(1.into()));
    world.send(BOB, say("slow, isn't it?"));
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
    let pair = |a, b| Command::Verb(Verb::Pair, Argument::Names([a, b].map(name).into()));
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
        world.send(who, Verb::Resign.into());
        world.settle();
    }
    assert!(table(&world, ADA) == table(&world, CYD) && !first_round.contains(&table(&world, ADA)));
}

#[test]
fn a_table_that_is_starting_waits_for_an_account_that_has_just_taken_over_a_guests_seat() {
    let mut world = friends(&[ADA, GUEST, BOB, CYD]);
    world.order(GUEST, Verb::Ready.into());
    world.send(ADA, Command::Verb(Verb::Pair, Argument::Names([BOB, CYD].map(name).into())));
    assert!(world.preparing);
    world.sign_in(GUEST, BOB);
    world.settle();
    let tables = |world: &World| -> Vec<Vec<_>> {
        world.room.tables.unfinished().map(|live| live.players().collect()).collect()
    };
    assert_eq!(tables(&world), [[ADA, BOB]]);
    for who in [ADA, BOB] {
        world.order(who, Verb::Resign.into());
    }
    assert_eq!(tables(&world), [[BOB, CYD]]);
}

#[test]
fn one_table_can_have_a_rematch_while_another_plays_on() {
    let mut world = friends(&[ADA, BOB, CYD, DEE]);
    let names = [CYD, DEE].map(name).into();
    let steps = [
        (ADA, Command::Verb(Verb::Pair, Argument::Names(names))),
        (CYD, Verb::Resign.into()),
        (DEE, Verb::Resign.into()),
        (DEE, Verb::Again.into()),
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
        world.send(ADA, Command::switch_to(tournament(format)));
        world.settle();
        for step in 0.. {
            assert!(step < 20_000, "seed {seed} is stuck");
            let who = everyone[rng.below(everyone.len())];
            match rng.below(100) {
                _ if world.disk.party.as_ref().unwrap().schedule.running_tournament().is_none() => {
                    break;
                }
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
        let tournament = party.schedule.tournament().unwrap();
        for entrant in 0..everyone.len() {
            let points = party.members.get(tournament.player(entrant).id).unwrap().tally.points;
            let is_a_point_a_win = format == TournamentFormat::RoundRobin;
            let wins = party.members.get(tournament.player(entrant).id).unwrap().tally.wins;
            assert_eq!(wins as usize, tournament.progress().wins(entrant), "seed {seed}");
            assert!(
                if is_a_point_a_win { points == wins } else { (points as usize) < everyone.len() },
                "seed {seed}"
            );
            forfeits += usize::from(tournament.has_withdrawn(entrant, &party.members));
        }
        assert_eq!(world.disk.matches.len(), tournament.progress().pairings.len(), "seed {seed}");
    }
    assert!(forfeits > 50 && crashes > 50, "{forfeits} forfeits, {crashes} crashes");
}
