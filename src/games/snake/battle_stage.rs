//! What a battle shows, and the lines that it takes.

use serde_json::{Value, json};

use super::{
    battle::{self, Battle, Fight, Phase},
    contents::{Actor, Contents, Role},
    field::Field,
    fighters::{Fighter, Fighters},
    figures::Line,
    floor::Arrangement,
    message::{Height, Message},
    pit::{Crash, HEIGHT, WIDTH},
    skin::{SKINS, Skin},
    sprites::Tile,
};
use crate::{
    engine::{Outcome, Scene, Seat, Winners},
    kit::{
        parts::{Player, Scores, Steering, Verdict, hue_of},
        stage::{GameCommand, Stage, Staged},
    },
    ui::{Hue, Ink},
};

const ARRANGEMENT: Arrangement = Arrangement { cells: (WIDTH, HEIGHT), panel: Fighters::PANEL };
const STEPS_A_CRASH_SHOWS: u32 = 8;

/// Of rivals who wear the same skin, only the first shows it.
fn skin(scene: &Scene, at: usize) -> Skin {
    if scene.is_mine(Seat::at(at)) {
        return Skin::Own;
    }
    let worn = |at| Skin::worn_by(scene, Seat::at(at));
    worn(at).filter(|&skin| (0..at).all(|earlier| worn(earlier) != Some(skin))).unwrap_or(SKINS[at])
}

fn contents(scene: &Scene) -> Contents {
    let pit = &scene.public::<Battle>().pit;
    let margins = (pit.margin(), pit.coming_margin());
    let mut contents = Contents { margins, step: pit.step, ..Contents::default() };
    for crash in &pit.crashes {
        if pit.step.saturating_sub(crash.step) < STEPS_A_CRASH_SHOWS {
            contents.things.push((crash.cell, Tile::BANG));
        }
    }
    contents.things.extend(pit.food.iter().map(|&cell| (cell, Tile::FOOD)));
    for (number, snake) in pit.snakes.iter().enumerate() {
        let (Some(snake), seat) = (snake, Seat::at(number)) else { continue };
        contents.actors.push(Actor {
            snake: snake.clone(),
            role: if scene.is_mine(seat) { Role::Own } else { Role::Rival },
            hue: hue_of(seat),
            skin: skin(scene, number),
            number,
            name: Some(scene.subject(seat).into()),
            lump: None,
        });
    }
    contents
}

fn step(before: &Scene, after: &Scene) -> Option<Contents> {
    let figures = |scene: &Scene| {
        let Fight { phase, round, fighters, pit, settings, slows_to } = scene.public::<Battle>();
        (*phase, *round, fighters.len(), pit.alive().count(), *slows_to, settings.period())
    };
    (figures(before) == figures(after)).then(|| contents(after))
}

fn message(scene: &Scene, fight: &Fight) -> Option<Message> {
    match fight.phase {
        Phase::Countdown(left) => {
            let own = scene.seat().and_then(|seat| fight.pit.snakes.get(seat.index())?.as_ref());
            // After a pause, the player's snake may be anywhere.
            let height = match own.filter(|_| fight.pit.step > 0) {
                Some(snake) => Height::clear_of(snake.head(), HEIGHT),
                None => Height::Middle,
            };
            Some(Message::Count { left, height })
        }
        Phase::Running => None,
        Phase::Interval(winner) | Phase::Over(winner) => {
            let text = match scene.winners(winner.as_slice()) {
                Winners::Nobody => "Nobody wins the round".into(),
                Winners::Singular(name) => format!("{name} wins the round"),
                Winners::Plural(names) => format!("{names} win the round"),
            };
            Some(Message::Result(text, winner.map_or(Hue::Gold, hue_of)))
        }
    }
}

fn describe_crash(scene: &Scene, crash: &Crash) -> String {
    let who = scene.subject(crash.seat);
    match crash.into {
        None => format!("{who} ran into the wall."),
        Some(other) if other == crash.seat && scene.is_mine(other) => {
            "You ran into yourself.".into()
        }
        Some(other) if other == crash.seat => format!("{who} ran into their own tail."),
        Some(other) if scene.is_mine(other) => format!("{who} ran into you."),
        Some(other) => format!("{who} ran into {name}.", name = scene.name(other)),
    }
}

/// For a player who has no snake in this round.
fn next_chance(scene: &Scene, fight: &Fight) -> Option<String> {
    let seat = scene.seat().filter(|_| scene.playing())?;
    // A latecomer has a seat a moment before the view has them in it.
    let fighter = fight.fighters.get(seat.index())?;
    let is_between_rounds = matches!(fight.phase, Phase::Interval(_));
    if fight.pit.snakes[seat.index()].is_some() || fighter.gave_up {
        return None;
    }
    let (round, length) = (fight.round + 1, fight.settings.length());
    let is_one_away = |other: &battle::Fighter| other.rounds + 1 == length.rounds_to_win;
    let may_end = !is_between_rounds && fight.fighters.iter().any(is_one_away);
    Some(match fighter.has_played {
        true if is_between_rounds => return None,
        true if length.last_round() == Some(fight.round) => "You are out of the last round".into(),
        true if may_end => format!("You are back in round {round}, if it comes"),
        true => format!("You are out until round {round}"),
        false if length.last_round() == Some(fight.round) => {
            "Last round: you play next match".into()
        }
        false if may_end => format!("You join in round {round}, if it comes"),
        false => format!("You join in round {round}"),
    })
}

/// What matters most comes first.
fn news(scene: &Scene, fight: &Fight) -> Vec<Line> {
    let mut news = Vec::from_iter(next_chance(scene, fight).map(|text| (text, Ink::BOLD)));
    for (age, crash) in fight.pit.crashes.iter().rev().enumerate() {
        let ink = if age == 0 { Hue::Orange.ink() } else { Ink::QUIET };
        news.push((describe_crash(scene, crash), ink));
    }
    if fight.slows_to.is_some() {
        news.push(("Next round slows for a slow link".into(), Ink::QUIET));
    } else if fight.settings.slowed_to.is_some() {
        news.push(("Slowed for the slowest link".into(), Ink::QUIET));
    }
    news
}

fn player(scene: &Scene, fight: &Fight, seat: Seat) -> Player {
    Player { points: fight.fighters[seat.index()].rounds, ..Player::new(scene, seat) }
}

/// What parted two who are level on rounds, if one of them came first or is the viewer.
fn tie_break(scene: &Scene, fight: &Fight, outcome: &Outcome) -> Option<String> {
    let order = outcome.places.concat();
    let fighter = |seat: Seat| fight.fighters[seat.index()];
    let is_level = |pair: &&[Seat]| {
        let (ahead, behind) = (fighter(pair[0]), fighter(pair[1]));
        ahead.rounds == behind.rounds && !ahead.gave_up && !behind.gave_up
    };
    let matters =
        |pair: &&[Seat]| pair[0] == order[0] || pair.iter().any(|&seat| scene.is_mine(seat));
    let &[ahead, behind] = order.windows(2).filter(matters).find(is_level)? else { return None };
    let (more, fewer) = (fighter(ahead).lasted, fighter(behind).lasted);
    let names = scene.subjects(&[ahead, behind]);
    Some(if more == fewer {
        format!("{names} are level on rounds, and on time alive.")
    } else {
        let name = scene.subject(ahead);
        format!("{names} are level on rounds. {name} stayed alive longer: {more} steps to {fewer}.")
    })
}

fn ending(scene: &Scene, fight: &Fight, outcome: &Outcome) -> Stage {
    let crash = fight.pit.crashes.last().map(|crash| describe_crash(scene, crash));
    let players = outcome.places.iter().flatten().map(|&seat| player(scene, fight, seat));
    let reason = tie_break(scene, fight, outcome).or(crash).unwrap_or_default();
    Stage::new("")
        .verdict(Verdict::of(scene).map(|verdict| verdict.because(reason)))
        .main(Scores::new(players.collect()))
}

impl Staged for Battle {
    const HELP: &'static str = "The last snake alive takes the round, and the most rounds take the \
        battle. Time alive breaks a tie. Yours is marked as a round begins.\n\n\
        All snakes move at once, and meeting head-on kills both. Apples make you longer.\n\n\
        Before a wall or a body a snake holds still for one step, and can again after five more. A \
        private battle slows down for a slow link, unless its host chose the speed.\n\n\
        After 250 steps the walls close in. Only a private battle's host can pause it. If you drop out, \
        your snake goes straight on, and you are back in the next round.";
    const COMMANDS: &'static [&'static [GameCommand]] = &[Steering::COMMANDS];
    const UNSPEAKABLE: Option<&'static str> = Some(super::TOO_FAST);

    fn stage(scene: &Scene) -> Stage {
        let fight = scene.public::<Self>();
        if let Some(outcome) = &scene.outcome {
            return ending(scene, fight, outcome);
        }
        let is_running = fight.phase == Phase::Running;
        let is_counting = matches!(fight.phase, Phase::Countdown(_));
        let fighter = |at| Fighter {
            player: player(scene, fight, Seat::at(at)),
            skin: skin(scene, at),
            is_out: (is_running || (is_counting && fight.pit.step > 0))
                && fight.pit.snakes[at].is_none(),
        };
        let fighters = Fighters {
            round: fight.round,
            length: fight.settings.length(),
            fighters: (0..fight.fighters.len()).map(fighter).collect(),
            news: news(scene, fight),
        };
        let field = Field {
            step,
            period: is_running.then_some(scene.stretched(fight.settings.period())),
            message: message(scene, fight),
            ..Field::new(ARRANGEMENT, contents(scene))
        };
        let stage = Stage::new("").aside(fighters).main(field);
        if !scene.playing() {
            return stage;
        }

        stage.input(Steering::default()).awaited(is_counting).at_stake(true)
    }

    fn json(scene: &Scene) -> Value {
        let fight = scene.public::<Self>();
        let snake_of = |seat: Seat| fight.pit.snakes.get(seat.index())?.as_ref();
        let snakes = (0..).map(Seat).zip(&fight.fighters).map(|(seat, fighter)| {
            json!({
                "name": scene.name(seat),
                "alive": snake_of(seat).is_some(),
                "body": snake_of(seat).map(|snake| &snake.body),
                "heading": snake_of(seat).map(|snake| snake.heading),
                "rounds": fighter.rounds,
            })
        });
        let crashes = fight.pit.crashes.iter().map(|crash| {
            json!({ "name": scene.name(crash.seat), "into": crash.into.map(|it| scene.name(it)) })
        });
        let mut view = json!({
            "width": WIDTH,
            "height": HEIGHT,
            "margin": fight.pit.margin(),
            "snake": scene.seat().and_then(snake_of).map(|snake| &snake.body),
            "foods": fight.pit.food,
            "step_ms": scene.stretched(fight.settings.period()).as_millis() as u64,
            "rounds_to_win": fight.settings.rounds_to_win,
            "most_rounds": fight.settings.most_rounds,
            "speed": fight.settings.speed,
            "round": fight.round,
            "step": fight.pit.step,
            "phase": match fight.phase {
                Phase::Countdown(_) => "countdown",
                Phase::Running => "running",
                Phase::Interval(_) => "interval",
                Phase::Over(_) => "over",
            },
        });
        // `json!` would copy these, at every step.
        view["snakes"] = snakes.collect();
        view["crashes"] = crashes.collect();
        view
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{Nameplate, Opening, Outfit, PlayerKind, Rules, Slot},
        games::{GamesConfig, snake::pit::MOST_SNAKES},
        kit::Catalog,
    };

    #[test]
    fn every_skin_shows_and_snakes_stay_distinct_whatever_they_wear() {
        let opening = Opening::numbered(0, &[PlayerKind::Account; MOST_SNAKES]);
        let battle = (Rules::of::<Battle>().start)(&serde_json::Value::Null, &opening).unwrap();
        let achievements = Catalog::new(&GamesConfig::default()).achievements();
        let rewards = achievements.iter().filter_map(|(_, achievement)| achievement.reward);
        for wearable in rewards.filter(|reward| reward.slot == Slot::Skin) {
            let mut outfit = Outfit::default();
            outfit.put_on(wearable);
            let roster = vec![
                Nameplate { player: None, name: "ada".into(), away: false, outfit };
                MOST_SNAKES
            ];
            let scene = Scene { roster: roster.into(), own: None, ..crate::fuzz::scene(&*battle) };
            assert!(!SKINS.contains(&skin(&scene, 0)), "{wearable}");
            for has_unicode in [true, false] {
                let marks = (0..MOST_SNAKES).map(|at| skin(&scene, at).mark(has_unicode));
                assert_eq!(marks.collect::<std::collections::BTreeSet<_>>().len(), MOST_SNAKES);
            }
        }
    }
}
