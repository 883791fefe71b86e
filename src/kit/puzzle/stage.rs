//! A puzzle on show: its board, the clock, rivals' progress and the player's own record.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    Puzzle, PuzzleGame, Standing, State,
    ending::{RETRY, merit},
    rules::{PuzzleView, is_timed, time_up},
};
use crate::{
    base::text::capitalised,
    engine::{OwnRecord, Scene, Seat},
    kit::{
        parts::{
            Lane, Lanes, Note, Verdict, hue_of,
            squares::{Controller, Squares},
        },
        stage::{Event, GameCommand, Stage, Staged},
    },
    ui::{Hue, Ink},
};

const MOST_IN_A_RECAP: usize = 4;

pub trait StagedPuzzle: Puzzle {
    const HUE: Hue;
    /// The rules. The first paragraph is the briefing before a race.
    const HELP: &'static str;
    const COMMANDS: &'static [GameCommand];
    /// The heading over a player's own record.
    const RECORD: &'static str = "Your best times";

    fn board(sight: &Self::Sight) -> Squares;

    fn controller(sight: &Self::Sight) -> impl Controller;

    /// One line under the board.
    fn caption(sight: &Self::Sight) -> String;

    /// Stands in place of the caption, for those who can see the board.
    fn legend(_sight: &Self::Sight) -> Option<&'static str> {
        None
    }

    /// A sentence for after a race, if the answer can be told in one.
    fn answer(_sight: &Self::Sight) -> Option<String> {
        None
    }

    /// Its own fields of the `view` that programs get.
    fn json(sight: &Self::Sight) -> Value;
}

type View<P> = PuzzleView<<P as Puzzle>::Sight>;

/// The viewer's own board, or else any that watchers may see.
fn sight<P: Puzzle>(scene: &Scene) -> Option<&P::Sight> {
    let own = scene.private::<PuzzleGame<P>>().and_then(Option::as_ref);
    own.or(scene.public::<PuzzleGame<P>>().board.as_ref())
}

fn caption<P: StagedPuzzle>(sight: &P::Sight) -> Note {
    match P::legend(sight) {
        Some(legend) => Note::new(legend, Ink::BOLD).silent(),
        None => Note::new(P::caption(sight), Ink::BOLD),
    }
}

fn racers<P: Puzzle>(scene: &Scene, view: &View<P>) -> Lanes {
    let mut seats: Vec<_> = (0..).map(Seat).zip(&view.standings).collect();
    seats.sort_by_key(|(_, standing)| std::cmp::Reverse(merit(standing)));
    let furthest = view.standings.iter().map(|it| it.progress).max().unwrap_or(0).max(1);
    let goal = if P::CAN_BE_SOLVED { 100 } else { furthest };
    let lane = |(seat, standing): (Seat, &Standing)| Lane {
        name: scene.name(seat).into(),
        figure: if standing.state == State::GivenUp { "left".into() } else { P::figure(*standing) },
        hue: hue_of(seat),
        percent: (u64::from(standing.progress) * 100 / u64::from(goal)) as u32,
        is_own: scene.is_mine(seat),
    };
    Lanes {
        title: "The race",
        lanes: seats.into_iter().map(lane).collect(),
        is_news: scene.outcome.is_some(),
    }
}

fn record<P: StagedPuzzle>(OwnRecord { bests, tally }: &OwnRecord) -> Option<Lanes> {
    let lane = |name, figure, percent| Lane { name, figure, percent, hue: P::HUE, is_own: false };
    let best = |(board, best): &(&str, String)| lane(capitalised(board), best.clone(), 0);
    let most = tally.iter().map(|(_, runs)| *runs).max().unwrap_or(1);
    let count =
        |(value, runs): &(String, u32)| lane(value.clone(), format!("×{runs}"), runs * 100 / most);
    let lanes: Vec<_> = bests.iter().map(best).chain(tally.iter().map(count)).collect();
    (!lanes.is_empty()).then_some(Lanes { title: P::RECORD, lanes, is_news: true })
}

fn verdict_alone<P: StagedPuzzle>(standing: Standing) -> Verdict {
    let figure = P::figure(standing);
    match standing.state {
        State::Solved => Verdict::new(format!("Solved in {figure}"), Hue::Gold),
        _ if standing.points > 0 => Verdict::new(format!("You scored {figure}"), Hue::Gold),
        State::GivenUp => Verdict::new("Given up", Hue::Grey).without_winner(),
        _ => Verdict::new("Not this time", Hue::Red).without_winner(),
    }
}

/// Each racer's finish, once.
fn finishes<P: Puzzle>(scene: &Scene) -> Vec<Event> {
    let view = scene.public::<PuzzleGame<P>>();
    let finish = |(seat, standing): (Seat, &Standing)| {
        let (name, figure) = (scene.subject(seat), P::figure(*standing));
        let text = match standing.state {
            State::Solved => format!("{name} solved it: {figure}."),
            State::Failed | State::Ended => format!("{name} finished: {figure}."),
            State::Open | State::OutOfTime | State::GivenUp => return None,
        };
        Some(Event::new(seat.0, text))
    };
    (0..).map(Seat).zip(&view.standings).filter_map(finish).collect()
}

fn alone<P: StagedPuzzle>(mut stage: Stage, scene: &Scene, view: &View<P>) -> Stage {
    if scene.outcome.is_some() {
        let record = scene.targets.as_ref().and_then(|targets| record::<P>(&targets.record));
        stage = stage.verdict(Some(verdict_alone::<P>(view.standings[0])));
        return record.into_iter().fold(stage, Stage::roster);
    }
    if is_timed::<P>() && view.interruption.is_none() {
        // Any other run can be had again, so nobody is held up on their way out of it.
        let is_only_try = view.occasion.day.is_some() && !view.occasion.is_retry && scene.playing();
        let question = "Leave? After 10 seconds away, your time will not rank.";
        stage = stage
            .stopwatch(Duration::from_millis(view.breaks_ms.into()))
            .asking_on_leaving(is_only_try.then_some(question));
        stage.is_pause_costly = is_only_try;
    }
    let warning =
        view.interruption.map(|why| why.sentence()).or(view.occasion.is_retry.then_some(RETRY));
    warning
        .into_iter()
        .fold(stage, |stage, warning| stage.note(Note::new(warning, Hue::Orange.ink())))
}

/// Who won, the first few results, and the answer.
fn recap<P: StagedPuzzle>(scene: &Scene, view: &View<P>) -> Option<Vec<String>> {
    let verdict = Verdict::of(scene)?.sentence();
    let lanes = racers::<P>(scene, view).lanes.into_iter().take(MOST_IN_A_RECAP);
    let results: Vec<_> = lanes.map(|lane| format!("{} {}", lane.name, lane.figure)).collect();
    let mut lines = vec![verdict, format!("{}.", results.join(", "))];
    lines.extend(view.board.as_ref().and_then(P::answer));
    Some(lines)
}

fn race<P: StagedPuzzle>(stage: Stage, scene: &Scene, view: &View<P>, is_open: bool) -> Stage {
    let own = scene.seat().map(|seat| view.standings[seat.index()]);
    let due = time_up::<P>(&own.filter(|_| is_open).unwrap_or_default());
    let mut stage = stage.events(finishes::<P>).awaited(is_open).at_stake(is_open);
    stage.recap = recap::<P>(scene, view);
    stage = if scene.outcome.is_some() {
        stage.verdict(Verdict::of(scene))
    } else {
        stage.clock(Some(due))
    };
    if let Some(own) = own.filter(|_| scene.playing() && !is_open) {
        let note = match own.state {
            State::Solved => "Solved! Waiting for the others.",
            State::OutOfTime => "Your time is up. Waiting for the others.",
            _ => "Your run is over. Waiting for the others.",
        };
        stage = stage.note(Note::new(note, Ink::FOCUS));
    }
    match sight::<P>(scene) {
        Some(_) => stage.roster(racers::<P>(scene, view)),
        None => stage.main(racers::<P>(scene, view)),
    }
}

impl<P: StagedPuzzle> Staged for PuzzleGame<P> {
    const HELP: &'static str = P::HELP;
    const COMMANDS: &'static [&'static [GameCommand]] = &[P::COMMANDS];

    fn stage(scene: &Scene) -> Stage {
        let view = scene.public::<Self>();
        let is_race = view.occasion.options.is_race;
        let is_open = scene.playing()
            && scene.seat().is_some_and(|seat| view.standings[seat.index()].state == State::Open);
        let mut stage = Stage::new(if is_open { "open" } else { "closed" });
        if let Some(sight) = sight::<P>(scene) {
            // A board that is covered, and not taken away, keeps its cursor and what has been typed.
            let (mut board, caption) = match view.is_paused {
                true => {
                    (P::board(sight).covered(), Note::new("Hidden during the pause.", Ink::FOCUS))
                }
                false => (P::board(sight), caption::<P>(sight)),
            };
            if is_open {
                board = board.played_with(P::controller(sight));
            }
            stage = stage.main(board.keeping_side_free(is_race)).note(caption);
        }
        if is_race {
            race::<P>(stage, scene, view, is_open)
        } else {
            alone::<P>(stage, scene, view)
        }
    }

    fn json(scene: &Scene) -> Value {
        let view = scene.public::<Self>();
        let racer = |(seat, it): (Seat, &Standing)| {
            json!({
                "name": scene.name(seat), "state": it.state, "progress": it.progress, "points": it.points,
                "penalty_ms": it.penalty_ms, "time_ms": it.time_ms,
            })
        };
        let mut json = sight::<P>(scene).filter(|_| !view.is_paused).map_or(json!({}), P::json);
        json["level"] = json!((!P::LEVELS.is_empty()).then_some(view.occasion.options.level));
        json["players"] = (0..).map(Seat).zip(&view.standings).map(racer).collect();
        json["interrupted"] = json!(view.interruption.map(|why| why.sentence()));
        json
    }
}
