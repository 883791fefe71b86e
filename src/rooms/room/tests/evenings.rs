//! Suggested evenings, played through on the real rules by people who take time to think.
//! `docs/game-night.md` gives the method and the figures.

use std::{collections::BTreeMap, ops::Range};

use serde_json::Value;
use tokio::time::Instant;

use super::*;
use crate::engine::{Budget, MatchId, Seat};

/// The one who is better at the games of skill. Not the host, who sits first.
const EXPERT: PlayerId = BOB;
const STEP: Duration = Duration::from_millis(40);
const HOST_LOOKS_AT_STANDINGS: Duration = Duration::from_secs(10);

// In seconds.
const TO_MOVE: Range<u64> = 2..8;
const TO_READ_A_BRIEFING: Range<u64> = 8..20;
const TO_MARK: Range<u64> = 1..3;
const TO_WRITE: Range<u64> = 15..45;
const TO_VOTE: Range<u64> = 5..15;
const TO_DRAW: Range<u64> = 30..70;
const FOR_A_STROKE: Range<u64> = 4..12;
const TO_DESCRIBE: Range<u64> = 10..25;
const TO_TALK_AND_VOTE: Range<u64> = 15..45;
const TO_GUESS: Range<u64> = 10..70;
const TO_GUESS_FOR_THE_EXPERT: Range<u64> = 8..50;

struct Person {
    thinking_until: Option<Instant>,
    last_busy: Instant,
}

struct Evening {
    world: World,
    rng: Rng,
    people: BTreeMap<PlayerId, Person>,
    longest_idle: (Duration, String),
    /// The step of each battle that was last steered in.
    steered: BTreeMap<(MatchId, PlayerId), Value>,
}

struct Figures {
    estimate: Duration,
    length: Duration,
    /// With the game that ended it.
    longest_idle: (Duration, String),
    /// A shared first place counts as a share.
    expert_wins: f64,
}

fn may_prepare_clue(json: &Value) -> bool {
    json["gives_clues"] == true && json["turn"] != json["team"] && json["prepared"].is_null()
}

impl Evening {
    fn is_careful(&mut self, who: PlayerId, percent: usize, percent_for_expert: usize) -> bool {
        self.rng.percent(if who == EXPERT { percent_for_expert } else { percent })
    }

    fn house_move(&mut self, id: MatchId, seat: Seat) -> Option<Value> {
        let game = self.world.room.tables.find(id)?.game();
        Some(game.bot(&game.public(), seat, &mut self.rng, &mut Budget::none())?.action)
    }

    /// How long they think about what is asked of them now, if anything is.
    fn task(&mut self, who: PlayerId, id: MatchId, seat: Seat) -> Option<Range<u64>> {
        let live = self.world.room.tables.find(id)?;
        let (game, is_awaited) = (live.rules.id, live.game().awaited().contains(&seat));
        match game {
            "bingo" => self.house_move(id, seat).map(|_| TO_MARK),
            "clues" if may_prepare_clue(&self.world.json(who)) => Some(TO_WRITE),
            _ if !is_awaited => None,
            "tall-tales" | "doodle" => Some(match self.world.json(who)["phase"].as_str()? {
                "writing" => TO_WRITE,
                "voting" => TO_VOTE,
                "drawing" if who == EXPERT => TO_GUESS_FOR_THE_EXPERT,
                "drawing" => TO_GUESS,
                _ => TO_MOVE,
            }),
            "telephone" | "impostor" | "clues" => {
                let json = self.world.json(who);
                Some(match (game, json["phase"].as_str()?) {
                    ("telephone", "writing") if json["strokes"].is_array() => TO_DESCRIBE,
                    ("telephone", "drawing") => TO_DRAW,
                    ("impostor", "drawing") => FOR_A_STROKE,
                    ("impostor", _) => TO_TALK_AND_VOTE,
                    (_, "writing" | "clue") => TO_WRITE,
                    _ => TO_VOTE,
                })
            }
            _ => Some(TO_MOVE),
        }
    }

    /// A guesser follows a teammate who has pointed. The first finds one of the team's words three
    /// times in four, and passes when the clue is used up.
    fn point(&mut self, who: PlayerId, json: &Value, players: &[PlayerId]) -> Option<String> {
        match &json["pointing"][0] {
            Value::Null => {}
            first => {
                return Some(
                    first["at"].as_u64().map_or("pass".into(), |at| format!("point {at}")),
                );
            }
        }
        let giver =
            players.iter().map(|&it| self.world.json(it)).find(|it| it["gives_clues"] == true)?;
        let live = self.world.room.tables.match_of(who)?;
        let turns = live.game().views_in_json(None)[0]["game"]["table"]["turns"].take();
        if turns.as_array()?.last()?["turned"].as_array()?.len() as u64 == json["clue"]["number"] {
            return Some("pass".into());
        }
        let is_right = self.is_careful(who, 75, 90);
        let fits = |&at: &usize| {
            json["turned"][at] == false && (giver["key"][at] == json["team"]) == is_right
        };
        Some(format!("point {}", 1 + self.rng.pick(&(0..25).filter(fits).collect::<Vec<_>>())?))
    }

    /// Half of the votes find the impostor.
    fn accuse(&mut self, who: PlayerId, players: &[PlayerId]) -> String {
        let impostor =
            players.iter().find(|&&it| self.world.json(it)["is_impostor"] == true).copied();
        let found = impostor.filter(|_| self.is_careful(who, 50, 80));
        format!("vote {}", name(found.or(self.rng.pick(players)).unwrap()))
    }

    fn vote(&mut self, who: PlayerId, json: &Value) -> Option<String> {
        let answers = json["answers"].as_array()?;
        let truth = answers.iter().position(|it| !it.as_str().unwrap().starts_with("tale"));
        let knows = truth.filter(|_| self.is_careful(who, 10, 40));
        Some(format!("vote {}", 1 + knows.unwrap_or(self.rng.below(answers.len()))))
    }

    /// A careless move may be one that is not allowed, and a person would see that at once.
    fn make_a_move(&mut self, who: PlayerId, id: MatchId, seat: Seat) {
        for _ in 0..20 {
            let Some(action) = self.decide(who, id, seat) else { return };
            self.world.send(who, Command::Act(action));
            self.world.settle();
            if self.world.last_refusal.is_none() {
                return;
            }
        }
    }

    fn decide(&mut self, who: PlayerId, id: MatchId, seat: Seat) -> Option<Value> {
        let live = self.world.room.tables.find(id)?;
        let (game, players): (_, Vec<_>) = (live.rules.id, live.players().collect());
        let json = self.world.json(who);
        let line = match (game, json["phase"].as_str()) {
            ("telephone", Some("drawing")) => {
                self.world.order(who, Command::Act(self.world.typed(who, "line 1,1 9,9")?));
                "done".into()
            }
            ("telephone", Some("reveal")) => format!("vote {}", 1 + self.rng.below(5)),
            ("impostor", Some("drawing")) => "line 1,1 9,9".into(),
            ("impostor", _) => self.accuse(who, &players),
            ("clues", _) if may_prepare_clue(&json) => {
                format!("prepare zebras {}", 2 + self.rng.below(2))
            }
            ("clues", Some("clue")) => format!("clue zebras {}", 2 + self.rng.below(2)),
            ("clues", _) => self.point(who, &json, &players)?,
            (_, Some("writing")) => format!("write tale {}", who.0),
            (_, Some("voting")) => self.vote(who, &json)?,
            (_, Some("choosing")) => "choose 1".into(),
            (_, Some("drawing")) => {
                let word = players
                    .iter()
                    .find_map(|&it| self.world.json(it)["word"].as_str().map(String::from));
                format!("guess {}", word?)
            }
            _ if game == "bingo" || self.is_careful(who, 50, 90) => {
                return self.house_move(id, seat);
            }
            ("liars-dice", _) if self.rng.percent(30) => "liar".into(),
            ("liars-dice", _) => {
                format!(
                    "bid {} {}",
                    json["bid"][0].as_u64().unwrap_or(0) + 1,
                    2 + self.rng.below(5)
                )
            }
            ("notakto", _) => format!("{}{}", ['A', 'B'][self.rng.below(2)], self.rng.below(9)),
            _ => (1 + self.rng.below(7)).to_string(),
        };
        self.world.typed(who, &line).or_else(|| self.house_move(id, seat))
    }

    /// Returns whether their snake is alive.
    fn steer(&mut self, who: PlayerId, id: MatchId, seat: Seat) -> bool {
        let json = self.world.json(who);
        let is_new_step =
            self.steered.insert((id, who), json["step"].clone()).as_ref() != Some(&json["step"]);
        if is_new_step
            && self.is_careful(who, 60, 85)
            && let Some(turn) = self.house_move(id, seat)
        {
            self.world.send(who, Command::Act(turn));
        }
        json["snake"].as_array().is_some_and(|body| !body.is_empty())
    }

    /// Returns whether they have something to do.
    fn live(&mut self, who: PlayerId) -> bool {
        let seen = view(&self.world, who);
        let is_reading = self.world.room.briefing.unready().contains(&who);
        let play = seen.play.as_ref().filter(|play| play.scene.playing());
        let own = play.and_then(|play| Some((play.id, play.scene.seat()?, play.rules.id)));
        let task = match own {
            _ if is_reading => Some(TO_READ_A_BRIEFING),
            Some((id, seat, "snake-battle")) => return self.steer(who, id, seat),
            Some((id, seat, _)) => self.task(who, id, seat),
            None => None,
        };
        let (now, person) = (self.world.now, self.people.get_mut(&who).unwrap());
        let Some(seconds) = task else {
            person.thinking_until = None;
            let is_drawing =
                |json: Value| json["phase"] == "drawing" && json["drawer"] == own.unwrap().1.0;
            return own.is_some_and(|(.., game)| game == "doodle")
                && is_drawing(self.world.json(who));
        };
        let span = self.rng.below((seconds.end - seconds.start) as usize * 1000) as u64;
        let due = *person
            .thinking_until
            .get_or_insert(now + Duration::from_millis(seconds.start * 1000 + span));
        if due <= now {
            person.thinking_until = None;
            match own {
                Some((id, seat, _)) if !is_reading => self.make_a_move(who, id, seat),
                _ => self.world.order(who, Verb::Ready.into()),
            }
        }
        true
    }

    fn pass_a_moment(&mut self) {
        let is_fast = self.world.room.config().game == "snake";
        self.world.wait(if is_fast { STEP * 3 } else { STEP * 12 });
        self.world.settle();
        for who in self.people.keys().copied().collect::<Vec<_>>() {
            let (is_busy, now) = (self.live(who), self.world.now);
            let person = self.people.get_mut(&who).unwrap();
            if now - person.last_busy > self.longest_idle.0 {
                self.longest_idle = (now - person.last_busy, self.world.room.config().game.clone());
            }
            if is_busy {
                person.last_busy = now;
            }
        }
        self.world.settle();
    }
}

fn play_evening(size: usize, seed: u64) -> Figures {
    let needs = EveningNeeds {
        people: size,
        variation: seed as u32,
        lot: size as u32,
        ..EveningNeeds::USUAL
    };
    let playlist = CATALOG.suggest(needs, &RecentGames::default());
    let estimate = Duration::from_mins(CATALOG.minutes(&playlist, size));
    let mut world = real_world(RoomConfig::clone(&playlist[0].config));
    world.room.factory.seed = Seed::numbered(seed * 100 + size as u64);
    let (began, mut people) = (world.now, BTreeMap::new());
    for who in (0..size as i64).map(PlayerId) {
        world.enter(who, ClientMode::Screen, false);
        world.settle();
        people.insert(who, Person { thinking_until: None, last_busy: began });
    }
    for planned_game in playlist {
        world.order(ADA, PlaylistEdit::Add(planned_game).into());
    }
    let (rng, steered) = (world.room.factory.seed.rng("people", 0), BTreeMap::new());
    let mut evening = Evening { world, rng, people, longest_idle: Default::default(), steered };
    while view(&evening.world, ADA).room.phase != Phase::Podium {
        evening.world.order(ADA, Verb::Start.into());
        let is_going_on = |room: &crate::rooms::RoomState| {
            matches!(room.phase, Phase::Briefing | Phase::Playing)
                || room.running_tournament().is_some()
        };
        while is_going_on(&evening.world.room.state()) {
            evening.pass_a_moment();
        }
        let seen = view(&evening.world, ADA);
        let last_look =
            seen.play.as_ref().map_or(Duration::ZERO, |play| play.rules.properties.last_look);
        let until = evening.world.now + last_look + HOST_LOOKS_AT_STANDINGS;
        while evening.world.now < until && view(&evening.world, ADA).room.phase != Phase::Podium {
            evening.pass_a_moment();
        }
    }
    let winners: Vec<_> =
        view(&evening.world, ADA).room.standings.iter().filter(|row| row.rank == 1).collect();
    let has_won = winners.iter().any(|row| row.player.id == EXPERT);
    Figures {
        estimate,
        length: evening.world.now - began,
        longest_idle: evening.longest_idle,
        expert_wins: f64::from(u8::from(has_won)) / winners.len() as f64,
    }
}

impl Figures {
    fn ratio(&self) -> f64 {
        self.length.as_secs_f64() / self.estimate.as_secs_f64()
    }
}

#[test]
fn a_suggested_evening_lasts_as_it_says_and_keeps_everyone_playing() {
    for (size, seed) in [(4, 0), (7, 1), (14, 2)] {
        let figures = play_evening(size, seed);
        assert!((0.8..=1.2).contains(&figures.ratio()), "{size}: {}", figures.ratio());
        assert!(
            figures.longest_idle.0 <= Duration::from_mins(2),
            "{size}: {:?}",
            figures.longest_idle
        );
    }
}

#[test]
#[ignore = "takes minutes, and prints the guide's figures"]
fn evenings_of_every_size() {
    let runs = std::env::var("EVENINGS").map_or(6, |runs| runs.parse().unwrap());
    println!("people, least and most length over estimate, longest idle s, expert's wins");
    let largest = std::env::var("PEOPLE").map_or(32, |people| people.parse().unwrap());
    for size in 2..=largest {
        let all: Vec<_> = (0..runs).map(|seed| play_evening(size, seed)).collect();
        let ratios = || all.iter().map(Figures::ratio);
        let (least, most) = (ratios().fold(f64::MAX, f64::min), ratios().fold(0.0, f64::max));
        let (idle, game) = all.iter().map(|figures| &figures.longest_idle).max().unwrap();
        let idle = format!("{} in {game}", idle.as_secs());
        let wins: f64 = all.iter().map(|figures| figures.expert_wins).sum();
        println!("{size}, {least:.2}, {most:.2}, {idle}, {wins:.1} of {runs}");
    }
}
