//! The lines that a round takes, and their keys.

use super::{
    card::{Ball, MOST_CARDS},
    cards,
    rules::{Action, Bingo, Preference},
};
use crate::{
    base::{NICKNAME_MARK, Refusal, Spelling, is_same_name, refuse, text},
    engine::{Scene, Seat, erased, repeat_key},
    kit::{
        Reading,
        parts::Pages,
        stage::{GameCommand, Keys},
    },
    term::Key,
    ui::{KeyAction, keys::*},
};

/// An action of its own, and not one with Enter, because the space in "B 3" must not confirm a claim.
const MARK_KEY: KeyAction =
    KeyAction::new("bingo.mark", &[Key::Char(' ')], "mark", "mark the number at the cursor");
pub const CLAIM_KEY: KeyAction =
    KeyAction::new("bingo.claim", &[Key::Char('b')], "Bingo!", "call Bingo");
const CARDS_KEY: KeyAction = KeyAction::new(
    "bingo.cards",
    &[Key::Char('c')],
    "cards",
    "change how many cards you get next round",
);
const PROOF_KEY: KeyAction =
    KeyAction::new("bingo.proof", &[Key::Char('f')], "fair draw", "check that the draw was fair");
const SO_CLOSE_KEY: KeyAction =
    KeyAction::new("bingo.so-close", &[Key::Char('s')], "so close", "say that you are close");

const DAUBING: Keys = Keys {
    actions: &[CONFIRM, MARK_KEY, ERASE, LEFT, UP, DOWN, RIGHT],
    typed: "0123456789ingo-",
    advice: "To mark a call, type it, click it, or use the arrows and Enter. If your marks show no \
             win, Enter must follow a call of Bingo!",
    ..Keys::NONE
};
const ANYONE: Keys = Keys { is_for_watchers: true, ..Keys::NONE };

pub const DAUB: GameCommand = GameCommand::new(
    "daub 12",
    "mark a called number or word, in a manual hall",
    |typed, scene| Ok(Reading::act(Action::Daub(read_ball(scene, typed)?))),
)
.or_bare()
.by(DAUBING);
pub const CLAIM: GameCommand =
    GameCommand::new("bingo", "claim the prize, in a manual hall", |_, _| {
        Ok(Reading::act(Action::Claim))
    })
    .also(&["bingo!"])
    .on_key(CLAIM_KEY);
pub const CARD: GameCommand =
    GameCommand::new("card NAME", "someone else's card", someones_cards).by(Pages::KEYS);
pub const CARDS: GameCommand =
    GameCommand::new("cards 2", "play that many cards from the next round", prefer)
        .by(ANYONE)
        .on_key(CARDS_KEY);
pub const PROOF: GameCommand =
    GameCommand::new("proof", "the round's commitment, and after it the seed", proof)
        .by(ANYONE)
        .on_key(PROOF_KEY);
pub const REACTING: &[GameCommand] = &[
    GameCommand::new("applaud", "", |_, _| Ok(Reading::Say(REACTIONS[0].1)))
        .by(ANYONE)
        .on_key(APPLAUD),
    GameCommand::new("so-close", "", |_, _| Ok(Reading::Say("* is so close *")))
        .by(ANYONE)
        .on_key(SO_CLOSE_KEY),
    GameCommand::new("groan", "", |_, _| Ok(Reading::Say(REACTIONS[1].1))).by(ANYONE).on_key(GROAN),
];

/// A word of the round, or else a number.
fn read_ball(scene: &Scene, typed: &str) -> Result<Ball, Refusal> {
    let floor = scene.public::<Bingo>();
    let words = || floor.style.balls().zip(floor.words.iter());
    // The player's own language comes first, since pan is bread in Spanish.
    let find = |key: fn(&str) -> String| {
        let is_typed = |text: &str| key(text) == key(typed);
        let own = words().find(|(_, word)| is_typed(scene.text(word)));
        own.or_else(|| words().find(|(_, word)| word.all().any(|it| is_typed(it))))
    };
    // A round may have both `hår` and `här`.
    let found = find(repeat_key).or_else(|| find(|text| Spelling::of(text).letters().into()));
    match (found, floor.style.read(typed)) {
        (Some((ball, _)), _) => Ok(ball),
        (None, Err(_)) if floor.has_words() => {
            refuse!("{typed} is not on your card", typed = text::quoted(typed))
        }
        (None, number) => number,
    }
}

fn someones_cards(name: &str, scene: &Scene) -> Result<Reading, Refusal> {
    let called = |name: &str| scene.roster.iter().position(|plate| is_same_name(&plate.name, name));
    let seat = called(name).or_else(|| called(&format!("{NICKNAME_MARK}{name}")));
    let grids = seat.map(|seat| cards::of_seat(scene, Seat::at(seat))).unwrap_or_default();
    if grids.is_empty() {
        refuse!("Nobody called {name} has a card in this round", name = text::quoted(name));
    }
    Ok(Reading::Answer(grids.iter().enumerate().flat_map(|(at, it)| it.describe(at)).collect()))
}

fn prefer(count: &str, scene: &Scene) -> Result<Reading, Refusal> {
    if scene.public::<Bingo>().has_words() {
        refuse!("With words, everyone has one card");
    }
    let Ok(cards @ 1..=MOST_CARDS) = count.parse() else { refuse!("You can have 1, 2 or 3 cards") };
    let said = format!("{cards} from the next round.", cards = text::counted(cards, "card"));
    Ok(Reading::Prefer(erased(&Preference { cards }), said))
}

fn proof(_: &str, scene: &Scene) -> Result<Reading, Refusal> {
    let floor = scene.public::<Bingo>();
    Ok(Reading::Answer(vec![
        format!("Commitment: {commitment}", commitment = floor.commitment),
        format!(
            "Seed: {seed}",
            seed = floor.seed.as_deref().unwrap_or("secret until the round ends")
        ),
        "The commitment is the SHA-256 of the seed. Balls come in order of the SHA-256 of SEED:N."
            .into(),
    ]))
}
