//! Every real game, with a connection lost at each moment of it.

use serde_json::Value;

use super::*;
use crate::engine::{Budget, Outcome};

const BEAT: Duration = Duration::from_millis(700);
/// In beats: 1.4 and 9.8 seconds.
const DROPS: [usize; 2] = [2, 14];
const MOST_BEATS: usize = 1000;

/// One match, in which the first seat that is awaited moves at each beat. So nothing in it depends
/// on when people move, and it is the same match unless the room treats someone differently.
struct Script {
    world: World,
    people: Vec<PlayerId>,
    moves: Vec<(Seat, Value)>,
}

impl Script {
    fn new(game: &str, people: &[PlayerId]) -> Self {
        Self { world: room_for(game, people), people: people.into(), moves: Vec::new() }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.world.disk.matches.values().find_map(|row| row.outcome.clone())
    }

    fn choose(&self, who: PlayerId, seat: Seat) -> Option<Value> {
        let view = self.world.json(who);
        let game = self.world.room.config().game.as_str();
        let line = match view["phase"].as_str() {
            Some("drawing") if game == "telephone" && view["your_strokes"][0].is_object() => {
                "done".into()
            }
            Some("drawing") if game != "doodle" => "line 1,1 9,9".into(),
            Some("reveal") => {
                let mut links = view["chains"].as_array()?.last()?.as_array()?.iter();
                let is_open =
                    |link: &Value| link["by"] != name(who) && link["phrase"] != "(taken away)";
                format!("vote {}", links.position(is_open)? + 1)
            }
            Some("voting") if game == "impostor" => {
                format!("vote {}", 1 + u8::from(view["artists"][0]["name"] == name(who)))
            }
            Some("clue") => "clue zebras 2".into(),
            Some("guessing") => format!(
                "point {}",
                view["turned"].as_array()?.iter().position(|it| it == false)? + 1
            ),
            Some("writing") => format!("write tale {}", seat.0),
            Some("voting") => {
                let answers = view["answers"].as_array()?;
                format!(
                    "vote {}",
                    view["your_number"].as_u64().unwrap_or(0) % answers.len() as u64 + 1
                )
            }
            Some("choosing") => "choose 1".into(),
            Some("drawing") => format!("guess {}", self.world.secret_words()[0].0),
            _ => {
                let game = self.world.room.tables.unfinished().next()?.game();
                let mut rng = Seed::numbered(0).rng("move", self.moves.len() as u64);
                return Some(game.bot(&game.public(), seat, &mut rng, &mut Budget::none())?.action);
            }
        };
        self.world.typed(who, &line)
    }

    fn beat(&mut self) {
        let live = self.world.room.tables.unfinished().next();
        let awaited = live.and_then(|live| {
            let mut seats = live.game().awaited().into_iter();
            seats.find_map(|seat| Some((seat, live.player_in(seat)?)))
        });
        if self.world.disk.matches.is_empty() {
            self.world.send(self.people[0], Verb::Start.into());
        } else if let Some((seat, who)) = awaited.filter(|(_, who)| self.world.view(*who).is_some())
            && let Some(action) = self.choose(who, seat)
        {
            self.world.order(who, Command::Act(action.clone()));
            self.moves.push((seat, action));
        }
        self.pass(BEAT);
    }

    fn pass(&mut self, time: Duration) {
        self.world.settle_with_known_luck();
        let end = self.world.now + time;
        while self.world.now < end {
            self.world.wait(end - self.world.now);
            self.world.settle_with_known_luck();
        }
    }

    fn come_in(&mut self, who: PlayerId) {
        self.world.enter(who, ClientMode::Json, false);
        self.pass(Duration::ZERO);
    }

    /// Returns how many beats were played: fewer if the match ended.
    fn play(&mut self, beats: usize) -> usize {
        let mut played = 0;
        while played < beats && self.outcome().is_none() {
            self.beat();
            played += 1;
        }
        played
    }
}

#[test]
fn a_short_drop_at_any_moment_changes_no_turn_and_no_score() {
    for game in real_games() {
        // With the fewest, a party game pauses for the one who is missing. With more it goes on.
        let fewest = planned_game(game).config.fewest_people.max(2);
        let everyone = [ADA, BOB, CYD, DEE, PlayerId(4)];
        for people in [&everyone[..fewest], &everyone[..(fewest + 1).max(4)]] {
            let mut undisturbed = Script::new(game, people);
            let beats = undisturbed.play(MOST_BEATS);
            assert!(beats < MOST_BEATS, "{game} never ends");
            for moment in 0..beats {
                let who = people[(moment + 1) % people.len()];
                let mut script = Script::new(game, people);
                script.play(moment);
                script.world.leave(who);
                script.play(DROPS[(moment / people.len()) % DROPS.len()]);
                script.come_in(who);
                script.play(MOST_BEATS);
                let case = format!("{game} for {}, without {who:?} at {moment}", people.len());
                assert_eq!(script.moves, undisturbed.moves, "{case}");
                assert_eq!(script.outcome(), undisturbed.outcome(), "{case}");
            }
        }
    }
}

#[test]
fn a_guest_who_comes_back_as_another_at_any_moment_has_one_seat_and_one_result() {
    let people = [ADA, GUEST, BOB, CYD];
    for game in real_games() {
        let beats = Script::new(game, &people).play(MOST_BEATS);
        for moment in 1..beats {
            let mut script = Script::new(game, &people);
            script.play(moment);
            script.world.leave(GUEST);
            script.come_in(OTHER_GUEST);
            script.play([0, 3, MOST_BEATS][moment % 3]);
            script.world.order(OTHER_GUEST, done_to(Verb::Claim, GUEST));
            script.world.order(ADA, Verb::Allow.into());
            assert!(script.play(MOST_BEATS) < MOST_BEATS, "{game} is stuck, from {moment}");

            let standings = &view(&script.world, ADA).room.standings;
            assert_eq!(standings.len(), people.len(), "{game}, from {moment}");
            let own = &standings.iter().find(|row| row.player.id == OTHER_GUEST).unwrap().tally;
            let is_one_result = own.matches == 1 && own.wins <= 1 && own.points < 4;
            assert!(is_one_result, "{game}, from {moment}: {own:?}");
        }
    }
}

fn is_halted(world: &World) -> bool {
    view(world, ADA).room.waits.halt == Some(Halt::AwaitingPlayers)
}

#[test]
fn a_party_game_pauses_when_half_are_cut_off_together_and_not_when_they_go_one_by_one() {
    for (seconds_apart, pauses) in [(0, true), (10, true), (11, false)] {
        let mut world = room_for("doodle", &[ADA, BOB, CYD, DEE]);
        world.order(ADA, Verb::Start.into());
        world.leave(CYD);
        world.pass(seconds_apart);
        assert!(!is_halted(&world));
        world.leave(DEE);
        world.pass(600);
        assert_eq!(is_halted(&world), pauses, "{seconds_apart} s apart");
    }
}

#[test]
fn after_a_pause_whoever_is_still_missing_has_a_short_drop_again() {
    let mut world = room_for("tall-tales", &[ADA, BOB, CYD, DEE]);
    world.order(ADA, Verb::Start.into());
    world.leave(CYD);
    world.leave(DEE);
    world.pass(600);
    world.join(CYD);
    for who in [ADA, BOB, CYD] {
        world.order(who, Command::Act(world.typed(who, &format!("write {}", who.0)).unwrap()));
    }
    world.pass(10);
    assert_eq!(world.json(ADA)["phase"], "writing");
    world.pass(4);
    assert_eq!(world.json(ADA)["phase"], "voting");
}

#[test]
fn with_too_few_left_the_host_goes_on_and_so_do_the_others_if_the_host_does_nothing() {
    for (who, seconds, command) in
        [(ADA, 0, Verb::Start.into()), (ADA, 0, Verb::Pause.into()), (BOB, 60, Verb::Start.into())]
    {
        let mut world = room_for("tall-tales", &[ADA, BOB, CYD]);
        world.order(ADA, Verb::Start.into());
        world.order(CYD, Command::Part);
        world.leave(CYD);
        world.pass(seconds);
        assert!(is_halted(&world));
        world.order(who, command);
        assert_eq!((&view(&world, ADA).room.waits.halt, world.disk.matches.len()), (&None, 1));
    }
}
