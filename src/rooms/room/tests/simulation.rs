//! Seeded evenings in which people send every verb, sign in and delete their accounts, saves fail
//! and the server crashes.

use std::{collections::BTreeSet, panic::catch_unwind};

use serde_json::Value;

use super::{
    world::{Spoiler, is_guest},
    *,
};
use crate::engine::{PackKind, PackSource};
use crate::{
    base::{Appointment, Player},
    engine::Budget,
    rooms::Takes,
    store::RoomSave,
};

const ACCOUNTS: [PlayerId; 4] = [ADA, BOB, CYD, DEE];
const EVERYONE: [PlayerId; 6] = [ADA, BOB, CYD, DEE, GUEST, OTHER_GUEST];
/// Sent more often than the rest, so that evenings get somewhere.
const COMMON_VERBS: [Verb; 7] = [
    Verb::Start,
    Verb::Start,
    Verb::Again,
    Verb::Pair,
    Verb::Tournament,
    Verb::Finish,
    Verb::Resign,
];

/// Whether a front end answers it without asking the room.
fn is_answered_outside(verb: Verb) -> bool {
    use Verb::*;
    matches!(
        verb,
        Look | Who | Standings | Help | Leave | LeaveForGood | Bot | Invitation | Decline
    ) || matches!(verb, ShowTournament | ShowPlaylist | ShowSchedule | ShowPack(_))
        || matches!(verb.row().takes, Takes::Text(_))
}

/// The games of a simulation.
struct Arcade {
    rooms: Vec<RoomConfig>,
    /// The first needs only one person.
    games: Vec<PlannedGame>,
    tournaments: Vec<PlannedGame>,
    world: fn(RoomConfig) -> World,
}

impl Arcade {
    fn of_toys() -> Self {
        let [duel, timed_duel, for_all, ..] = configs().map(PlannedGame::from);
        Self {
            rooms: configs().into(),
            games: vec![for_all, duel, timed_duel],
            tournaments: TournamentFormat::ALL.iter().copied().map(tournament).collect(),
            world: toy_world,
        }
    }

    fn of_real_games() -> Self {
        let games: Vec<_> = real_games().map(planned_game).into();
        let in_notakto = |format| planned_game(&format!("notakto --boards 1 --format {format}"));
        Self {
            rooms: games.iter().map(|game| RoomConfig::clone(&game.config)).collect(),
            tournaments: TournamentFormat::ALL.iter().map(in_notakto).collect(),
            games,
            world: real_world,
        }
    }
}

struct Simulation<'a> {
    arcade: &'a Arcade,
    world: World,
    rng: Rng,
    most_tables: usize,
    /// The verbs that were sent while on offer.
    offered: BTreeSet<Verb>,
}

impl Simulation<'_> {
    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.rng.below(from.len())].clone()
    }

    /// Different people, by names that stay theirs. Anyone, if there are too few of these.
    fn names(&mut self, mut people: Vec<&Player>, count: usize) -> Vec<String> {
        self.rng.shuffle(&mut people);
        let mut names: Vec<_> = people.iter().take(count).map(|player| name(player.id)).collect();
        names.resize_with(count, || name(self.pick(&EVERYONE)));
        names
    }

    /// A verb with something that may follow it. `None` for one that is not simulated.
    fn command(&mut self, verb: Verb, view: &RoomView) -> Option<Command> {
        let (room, may) = (&view.room, view.may());
        let targets = room
            .everyone()
            .chain(&room.admission.removed)
            .filter(|it| may.allows_on(verb, it))
            .collect();
        let argument =
            match verb.row().takes {
                _ if is_answered_outside(verb) => return None,
                _ if verb == Verb::SameAgain => {
                    let appointment = Appointment::new("2027-01-08", "19:30", "UTC", false);
                    Argument::Meeting("Fridays".into(), appointment.unwrap())
                }
                Takes::Nothing | Takes::Word(_) => Argument::Nothing,
                Takes::Either(_) => Argument::Choice(verb == Verb::Coming || self.rng.percent(30)),
                Takes::Person | Takes::PersonOrNothing => {
                    Argument::Name(self.names(targets, 1).remove(0))
                }
                Takes::TwoPeople(_) if verb == Verb::Reseat => Argument::Names(
                    [self.names(targets, 1), self.names(may.returners().collect(), 1)].concat(),
                ),
                Takes::TwoPeople(_) => Argument::Names(self.names(targets, 2)),
                Takes::Game => Argument::Game(self.pick(&self.arcade.games)),
                Takes::TournamentFormat => Argument::Game(self.pick(&self.arcade.tournaments)),
                Takes::PlaylistEdit => Argument::Playlist(self.playlist_edit(view)),
                Takes::PackEdit(kind @ PackKind::Words) => Argument::Pack(PackEdit::Add(
                    Pack::read(kind, PackSource::Player, "cat,dog,fox,owl,hen", 5),
                )),
                Takes::Appointment => {
                    Argument::Appointment(Appointment::typed("2027-01-08 19:30 UTC").unwrap())
                }
                Takes::Nickname => {
                    Argument::Nickname(self.rng.below(1 << 30).to_string().parse().unwrap())
                }
                Takes::ClubName | Takes::Speech => Argument::Text("Fridays".into()),
                Takes::Number => Argument::Number(self.rng.below(room.next.ballot.0.len().max(1))),
                Takes::PackEdit(_) | Takes::Text(_) => return None,
            };
        if let (Verb::Remove, Argument::Name(removed)) = (verb, &argument) {
            let id = EVERYONE.into_iter().find(|&id| name(id) == *removed);
            id.into_iter().for_each(|id| self.world.exempt(id));
        }
        Some(Command::Verb(verb, argument))
    }

    fn playlist_edit(&mut self, view: &RoomView) -> PlaylistEdit {
        let list = view.room.next.playlist.clone().unwrap_or_default();
        let game = self.pick(&self.arcade.games);
        if list.is_empty() {
            return if self.rng.percent(50) {
                PlaylistEdit::Suggest(None)
            } else {
                PlaylistEdit::Add(game)
            };
        }
        let (to, shown) =
            (self.rng.below(list.len()), ShownEntry { at: self.rng.below(list.len()), list });
        match self.rng.below(3) {
            0 => PlaylistEdit::Remove(shown),
            1 => PlaylistEdit::Replace(shown, game),
            _ => PlaylistEdit::Move { from: shown, to },
        }
    }

    fn send_a_verb(&mut self, who: PlayerId, view: &RoomView) {
        let offers: Vec<_> = view.may().offers().collect();
        let verb = match self.rng.below(3) {
            0 => self.pick(&COMMON_VERBS),
            // Claims are so rare that an answer to one would seldom come up by chance.
            1 if offers.contains(&Verb::Deny) => self.pick(&[Verb::Allow, Verb::Deny]),
            // So are clubs, and with them their evenings.
            1 if view.room.club.is_some() && self.rng.percent(30) => {
                self.pick(&[Verb::Schedule, Verb::Coming])
            }
            1 => self.pick(&offers),
            _ => self.pick(&Vec::from_iter(Verb::all())),
        };
        let Some(command) = self.command(verb, view) else { return };
        if offers.contains(&verb) {
            self.offered.insert(verb);
        }
        // Only the game knows whether it has a drawing just now.
        if verb == Verb::Wipe {
            return self.world.send(who, command);
        }
        self.world.send_expecting(who, command, offers.contains(&verb));
    }

    /// Makes the move that the house would.
    fn act(&mut self, who: PlayerId) {
        let own = self
            .world
            .room
            .tables
            .unfinished()
            .find_map(|live| Some((live.game(), live.seat_of(who)?)));
        let choice = own.and_then(|(game, seat)| {
            game.bot(&game.public(), seat, &mut self.rng, &mut Budget::none())
        });
        self.world.send(who, Command::Act(choice.map_or(Value::Null, |choice| choice.action)));
    }

    fn do_something(&mut self) {
        let who = self.pick(&EVERYONE);
        if self.world.is_waiting(who) {
            // All that a client can do before its answer comes is vanish.
            if self.rng.percent(10) {
                self.world.leave(who);
            }
            return;
        }
        let Some(view) = self.world.view(who).cloned().filter(|_| self.rng.percent(97)) else {
            let mode = self.pick(&[ClientMode::Screen, ClientMode::Screen, ClientMode::Json]);
            return self.world.enter(who, mode, self.rng.percent(10));
        };
        match self.rng.below(100) {
            0..35 => self.act(who),
            35..85 => self.send_a_verb(who, &view),
            85..91 => self.world.leave(who),
            91..93 => self.world.send(who, Command::Activity),
            93..95 => self.world.send(who, Command::Part),
            95..97 => {
                let request = self.pick(&[Request::Abandon, Request::Leave, Request::Forget]);
                self.world.give_up_place(who, request);
            }
            _ => {
                let account = self.pick(&ACCOUNTS);
                if is_guest(who) && !self.world.is_waiting(account) {
                    self.world.sign_in(who, account);
                }
            }
        }
    }

    /// What someone who wants the next game does, of what they are offered.
    fn press_on(&mut self, who: PlayerId) {
        let Some(view) = self.world.view(who) else { return };
        let is_benched = view.room.member(who).is_some_and(|member| member.sits_out);
        let command = if view.allows(Verb::Resign) {
            Verb::Resign.into()
        } else if view.allows(Verb::Stop) {
            Verb::Stop.into()
        } else if is_benched && view.allows(Verb::Unbench) {
            done_to(Verb::Unbench, who)
        } else if view.allows(Verb::Start) {
            Verb::Start.into()
        } else if view.allows(Verb::Switch) {
            Command::switch_to(self.arcade.games[0].clone())
        } else {
            return;
        };
        self.world.send(who, command);
        self.world.settle();
    }

    /// Whether so many silent people are in a running Bingo, where silence is how one plays, that
    /// the vote to go on must wait for its end.
    fn are_outnumbered_at_bingo(&self, remaining: &[PlayerId]) -> bool {
        let room = &self.world.room;
        let others = room.party.others_present();
        let running = room.tables.unfinished().filter(|live| live.clock().is_running());
        let occupied = running
            .filter(|live| live.rules.properties.plays_itself)
            .flat_map(|live| live.still_playing())
            .filter(|id| others.contains(id) && !remaining.contains(id));
        occupied.count() >= remaining.len()
    }

    /// Some leave and some fall silent. The rest can still start a game within two minutes,
    /// and a briefing, once a Bingo that they cannot outvote is over.
    fn assert_nobody_holds_it_up(&mut self) {
        self.world.pass(1);
        let mut remaining = Vec::new();
        for who in EVERYONE {
            match self.rng.below(3) {
                0 => self.world.leave(who),
                1 if self.world.view(who).is_some_and(|view| !view.spectator) => {
                    remaining.push(who)
                }
                _ => {}
            }
        }
        if remaining.is_empty() {
            return;
        }
        self.world.settle();
        let last_match = |world: &World| world.disk.matches.keys().next_back().copied();
        let before = last_match(&self.world);
        let (mut waited, mut at_bingo) = (0, 0);
        while waited < 120 + 40 && at_bingo < 300 {
            for &who in &remaining {
                if last_match(&self.world) > before {
                    return;
                }
                self.press_on(who);
            }
            if self.are_outnumbered_at_bingo(&remaining) {
                at_bingo += 1;
            } else {
                waited += 1;
            }
            self.world.pass(1);
        }
        let view = view(&self.world, remaining[0]);
        let (room, status) = (&view.room, view.status());
        panic!(
            "the room is held up in {} for {remaining:?}, {:?}: {status}",
            room.config.rules, room.phase
        );
    }
}

/// On a disk that works, every match can be played to its end, and the room then goes to sleep.
fn assert_not_stuck(world: &mut World) {
    let unfinished: Vec<_> = world.room.tables.unfinished().map(|live| live.id).collect();
    for _ in 0..8 {
        world.settle();
        world.wait(Duration::from_secs(1));
        for who in EVERYONE {
            world.settle();
            assert!(!world.is_waiting(who), "the room is stuck with a request unanswered");
            if world
                .connections
                .get(&who)
                .is_none_or(|connection| connection.view.as_ref().is_none_or(|view| view.spectator))
            {
                world.enter(who, ClientMode::Screen, false);
            } else if world.room.party.schedule.is_paused() {
                world.send(who, Verb::Pause.into());
            } else {
                world.send(who, Command::Act(1.into()));
            }
        }
        world.settle();
        if unfinished
            .iter()
            .all(|id| world.disk.matches.get(id).is_some_and(|row| row.outcome.is_some()))
        {
            EVERYONE.into_iter().for_each(|who| world.leave(who));
            world.settle();
            world.wait(Duration::from_secs(2));
            world.settle();
            return assert!(world.room.can_sleep(), "the room is stuck awake");
        }
    }
    panic!("a match is stuck");
}

fn simulate(arcade: &Arcade, seed: u64, spoil: Spoiler, good_save: SaveResult) -> Simulation<'_> {
    let mut world = (arcade.world)(arcade.rooms[seed as usize % arcade.rooms.len()].clone());
    world.spoil = spoil;
    let rng = Seed::numbered(seed).rng("simulation", 0);
    let mut run = Simulation { arcade, world, rng, most_tables: 0, offered: BTreeSet::new() };
    for _ in 0..200 {
        match run.rng.below(200) {
            0..104 => run.do_something(),
            104..150 => run.world.finish_save(good_save),
            150..153 => run.world.finish_save(SaveResult::Failed),
            153 => run.world.finish_save(SaveResult::StoredButReportedFailed),
            154..176 => run.world.finish_preparing(),
            176..196 => run.world.wait(Duration::from_millis(run.rng.below(1500) as u64)),
            196..199 => run.world.wait(Duration::from_secs(70)),
            _ => run.world.crash(run.rng.percent(50)),
        }
        run.most_tables = run.most_tables.max(run.world.room.tables.unfinished().count());
    }
    let is_private = run.world.room.config().access.is_private();
    if run.world.room.config().rules == "sums" && (seed.is_multiple_of(2) || !is_private) {
        assert_not_stuck(&mut run.world);
    } else {
        run.assert_nobody_holds_it_up();
    }
    run
}

/// Returns how many results there were, how many evenings had two tables, and the verbs never on offer.
fn run_seeds(arcade: &Arcade, seeds: u64) -> (usize, usize, Vec<Verb>) {
    let (mut results, mut with_two_tables, mut offered) = (0, 0, BTreeSet::new());
    for seed in 0..seeds {
        let run = catch_unwind(|| simulate(arcade, seed, |_| {}, SaveResult::Stored));
        let run = run.unwrap_or_else(|_| panic!("seed {seed} broke an invariant"));
        results += run.world.disk.matches.values().filter(|row| row.outcome.is_some()).count();
        with_two_tables += usize::from(run.most_tables > 1);
        offered.extend(run.offered);
    }
    let unsent = Verb::all().filter(|verb| !offered.contains(verb));
    (results, with_two_tables, unsent.filter(|&verb| !is_answered_outside(verb)).collect())
}

#[test]
fn thousands_of_evenings_keep_every_invariant() {
    let (results, with_two_tables, unsent) = run_seeds(&Arcade::of_toys(), 3000);
    assert!(
        results > 3000 && with_two_tables > 20,
        "{results} results, {with_two_tables} with two tables"
    );
    let absent = [Verb::Strike, Verb::Wipe, Verb::EditPack(PackKind::Tales), Verb::CloseDisplays];
    assert_eq!(unsent, absent, "there are no answers, drawings, tales or displays");
}

#[test]
fn so_do_evenings_of_the_real_games() {
    let (results, ..) = run_seeds(&Arcade::of_real_games(), 720);
    assert!(results > 150, "{results} results");
}

#[track_caller]
fn assert_found(fault: &str, spoil: Spoiler, good_save: SaveResult) {
    let arcade = Arcade::of_toys();
    let finds = |seed| {
        let panic = catch_unwind(|| _ = simulate(&arcade, seed, spoil, good_save)).err();
        panic.is_some_and(|panic| {
            let said = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            said.is_some_and(|said| said.contains(fault))
        })
    };
    assert!((0..4000).any(finds), "never found: {fault}");
}

fn spoil_saves(effects: &mut Effects, spoil: fn(&mut RoomSave)) {
    for effect in &mut effects.list {
        if let Effect::Save(save, _) = effect {
            spoil(save);
        }
    }
}

fn spoil_party(save: &mut RoomSave, spoil: fn(&mut Value)) {
    if let Some(room) = &mut save.room {
        let mut party = serde_json::from_str(&room.party).unwrap();
        spoil(&mut party);
        room.party = party.to_string();
    }
}

fn list<'a>(party: &'a mut Value, field: &str) -> &'a mut Vec<Value> {
    party[field].as_array_mut().unwrap()
}

fn withhold_views(effects: &mut Effects, is_withheld: fn(&RoomView) -> bool) {
    effects.list.retain(|effect| !matches!(effect, Effect::Show { view, .. } if is_withheld(view)));
}

#[test]
fn planted_faults_are_found() {
    assert_found("shown before it was stored", |_| {}, SaveResult::LostButReportedStored);
    let planted: [(&str, Spoiler); 10] = [
        ("stuck", |effects| effects.wake_at = None),
        ("unanswered", |effects| {
            effects.list.retain(|effect| !matches!(effect, Effect::Reply(_, Err(_))))
        }),
        ("counted twice", |effects| {
            spoil_saves(effects, |save| {
                spoil_party(save, |party| {
                    for member in list(party, "members") {
                        member["wins"] = (member["wins"].as_u64().unwrap() * 2).into();
                    }
                })
            });
        }),
        ("tally was lost", |effects| {
            spoil_saves(effects, |save| {
                spoil_party(save, |party| list(party, "members").retain(|it| it["ready"] == true))
            });
        }),
        ("a member twice", |effects| {
            spoil_saves(effects, |save| {
                spoil_party(save, |party| {
                    let removed = list(party, "removed").clone();
                    list(party, "members").extend(removed);
                })
            });
        }),
        ("a finished evening changed", |effects| {
            spoil_saves(effects, |save| {
                spoil_party(save, |party| {
                    if party["locked"] == true {
                        list(party, "podium").pop();
                    }
                })
            });
        }),
        ("missed an ending", |effects| {
            withhold_views(effects, |view| view.finished_match().is_some())
        }),
        ("was offered, and refused", |effects| {
            withhold_views(effects, |view| view.room.admission.is_locked)
        }),
        ("was not offered, and accepted", |effects| {
            withhold_views(effects, |view| view.room.admission.is_locked)
        }),
        ("held up", |effects| withhold_views(effects, |view| view.room.waits.vote.is_some())),
    ];
    for (fault, spoil) in planted {
        assert_found(fault, spoil, SaveResult::Stored);
    }
}
