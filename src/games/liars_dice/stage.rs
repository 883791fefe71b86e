//! A match on show: the bidding, and the showdown after each call.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    bid::{Bid, FACES},
    dice::Dice,
    events,
    rules::{Action, DiceView, LiarsDice, Player, Showdown},
    table::Table,
};
use crate::{
    base::refuse,
    engine::{Game, Scene},
    kit::{
        Reading,
        parts::{Button, Kind, Note, Prompt, Stepper, Verdict, hue_of},
        stage::{GameCommand, Keys, Stage, Staged},
    },
    term::Key,
    ui::{Ink, KeyAction},
};

/// All the cups are lifted within this time, however many there are.
const LIFTING: Duration = LiarsDice::PROPERTIES.suspense;
pub const ON_SHOW: Duration = Duration::from_millis(4800);
const HEADING: &str = "Ones are wild";

pub const LIAR_KEY: KeyAction =
    KeyAction::new("liars-dice.liar", &[Key::Char('l')], "liar!", "call the last bid a lie");
const BID_KEYS: Keys =
    Stepper::keys("23456", "Up and Down change the count, and Left and Right the face.");

const BID: GameCommand = GameCommand::new(
    "bid COUNT FACE",
    "bid that all the dice hold that many of a face from 2 to 6; ones are wild",
    |words, _| {
        let numbers: Result<Vec<u32>, _> = words.split(' ').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[count, face]) => Ok(Reading::act(Action::Bid(Bid::new(count, face)?))),
            _ => refuse!(Invalid: "A bid is a count and a face, such as: bid 3 4"),
        }
    },
)
.by(BID_KEYS);

const LIAR: GameCommand =
    GameCommand::new("liar", LIAR_KEY.meaning, |_, _| Ok(Reading::act(Action::Liar)))
        .also(&["liar!"])
        .on_key(LIAR_KEY);

fn stepper(table: &DiceView, is_own_turn: bool) -> Stepper {
    let raises = table.lowest_raises();
    let kind = |face: u8| Kind {
        digit: face,
        label: format!("Face {face}"),
        picture: Dice::of(&[face]).markup(),
        least: raises.iter().find(|raise| raise.face() == face).map(|raise| raise.count()),
    };
    let in_words =
        |count, face: u8| Bid::new(count, face.into()).map_or(String::new(), |it| it.to_string());
    Stepper::new(&BID, FACES.map(kind).collect(), table.dice_in_play(), in_words, is_own_turn)
}

fn bidding(scene: &Scene, table: &DiceView) -> Stage {
    let stage = Stage::new(format!("{} {}", table.round, table.bids.len()));
    let stage = stage.main(Table::during_bids(scene));
    let Some(seat) = table.turn else { return stage.verdict(Verdict::of(scene)) };
    let (name, is_own_turn) = (scene.name(seat), scene.playing() && scene.is_mine(seat));
    let note = if is_own_turn && table.lowest_raises().is_empty() {
        Note::new("Your turn. Nothing is higher: call it a lie.", Ink::FOCUS)
    } else if scene.is_mine(seat) {
        Note::new("Your turn.", Ink::FOCUS)
    } else if table.players[seat.index()].is_played_for() {
        Note::new(format!("{name}'s turn (played for)."), hue_of(seat).ink())
    } else {
        Note::new(format!("{name}'s turn."), hue_of(seat).ink())
    };
    let stage = stage.heading(HEADING).clock(table.clock()).note(note).awaited(is_own_turn);
    if !scene.playing() || scene.private::<LiarsDice>().is_none_or(Vec::is_empty) {
        return stage;
    }
    stage
        .button(Button::new(&LIAR, "liar!").usable_if(is_own_turn && table.bid().is_some()))
        .input(stepper(table, is_own_turn))
        .at_stake(table.due.is_some())
}

/// One cup after another is lifted, and only then is it said who was right.
fn showdown(scene: &Scene, shown: &Showdown) -> Stage {
    let challenge = events::challenge(scene, shown);
    let prompt = Prompt::new(&challenge, hue_of(shown.caller)).featuring("Liar!", &challenge);
    let stage = Stage::new("showdown").heading(HEADING).prompt(prompt);
    let cups = shown.hands.len() as u32;
    let lifted_at = |cup: u32| shown.at + LIFTING * (cup + 1) / cups;
    match (0..cups).find(|&cup| scene.ticking && scene.now < lifted_at(cup)) {
        Some(next) => stage
            .main(Table::at_showdown(scene, shown, next as usize))
            .note(Note::new("", Ink::PLAIN))
            .until(Some(lifted_at(next))),
        None => stage
            .main(Table::at_showdown(scene, shown, cups as usize))
            .note(Note::new(events::finding(scene, shown), Ink::WIN)),
    }
}

/// The dice that ended the match stay on show.
fn ending(scene: &Scene, shown: &Showdown) -> Stage {
    let how = format!(
        "{challenge} {finding}",
        challenge = events::challenge(scene, shown),
        finding = events::finding(scene, shown)
    );
    Stage::new("over")
        .verdict(Verdict::of(scene))
        .main(Table::at_showdown(scene, shown, shown.hands.len()))
        .note(Note::new(how, Ink::PLAIN).silent())
}

impl Staged for LiarsDice {
    const HELP: &'static str = "Everyone rolls in secret. In turn, bid that all the dice together \
        hold at least so many of a face. Ones are wild. A bid must raise the count, or keep it and \
        raise the face.\n\n\
        Or call the last bid a lie, and all the dice are shown. If the bid stands you lose a die, \
        and otherwise the bidder does. The last with any dice wins.\n\n\
        About a third of the dice that you cannot see will match. Among people a turn has a clock: \
        then the lowest raise is made for you.";
    const COMMANDS: &'static [&'static [GameCommand]] = &[&[BID, LIAR]];

    fn stage(scene: &Scene) -> Stage {
        let table = scene.public::<Self>();
        let Some(shown) = &table.shown else {
            return bidding(scene, table).events(events::all);
        };
        let has_just_left = |it: &Player| it.gave_up && it.out_in == Some(table.round);
        let is_ended_by_call =
            shown.round == table.round && !table.players.iter().any(has_just_left);
        let stage = if is_ended_by_call { ending(scene, shown) } else { bidding(scene, table) };
        let stage = stage.events(events::all);
        let until = match table.turn {
            // A clock that stands still would hold the result back for ever.
            None if is_ended_by_call && scene.ticking => Some(shown.at + LIFTING),
            Some(_) if !scene.replay => Some(shown.at + ON_SHOW),
            Some(_) if shown.round + 1 == table.round && table.bids.is_empty() => None,
            _ => return stage,
        };
        stage.interlude(shown.round, until, showdown(scene, shown))
    }

    fn json(scene: &Scene) -> Value {
        let table = scene.public::<Self>();
        let bids =
            table.bids.iter().map(|&(seat, bid)| json!({ "by": scene.name(seat), "bid": bid }));
        json!({
            "dice": scene.private::<Self>(),
            "counts": Vec::from_iter(table.players.iter().map(|player| player.dice)),
            "played_for": Vec::from_iter(table.players.iter().map(Player::is_played_for)),
            "bid": table.bid(),
            "bids": Vec::from_iter(bids),
            "your_turn": table.turn.is_some_and(|seat| scene.is_mine(seat)),
            "turn": table.turn.map(|seat| scene.name(seat)),
            "seconds": table.clock().map(|due| scene.seconds_until(due)),
            "round": table.round,
            "shown": table.shown.as_ref().map(|shown| &shown.hands),
            "challenge": table.shown.as_ref().map(|shown| json!({
                "round": shown.round,
                "bid": shown.bid,
                "bidder": scene.name(shown.bidder),
                "caller": scene.name(shown.caller),
                "found": shown.found(),
                "loser": scene.name(shown.loser()),
            })),
            "hands": table.open_hands,
        })
    }
}
