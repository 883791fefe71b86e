//! Liar's Dice: bids on dice that nobody else can see, for two to eight.

mod achievements;
mod bid;
mod bot;
mod choices;
mod dice;
mod events;
mod rules;
mod stage;
mod stand_in;
mod table;
#[cfg(test)]
mod tests;

use self::{
    choices::DiceChoices,
    dice::Dice,
    rules::{LiarsDice, MOST_DICE},
};
use crate::{
    base::text::counted,
    engine::{Access, Leaderboard, Ranking, RoomConfig},
    kit::{Briefing, Company, GameInfo, Ruleset, WINS_BOARD},
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "liars-dice";
const HUE: Hue = Hue::Pink;

const BOTS_BOARD: Leaderboard =
    Leaderboard::new("bots", "Most bots beaten at once", "Bots", Ranking::Best);

pub fn info() -> GameInfo {
    let rulesets = vec![Ruleset::of::<LiarsDice>(), Ruleset::older::<LiarsDice, 1>()];
    GameInfo {
        name: "Liar's Dice",
        tagline: "Bid, bluff, call it",
        hue: HUE,
        company: Company::Party,
        briefing: Briefing {
            goal: "You see only your own dice, and ones are wild. In turn, raise the bid on how many of \
                   a face the whole table holds, or call the last bid a lie. Whoever is wrong loses a die.",
            keys: "Up and Down change the count, Left and Right the face, and Enter bids.",
            action: Some(stage::LIAR_KEY),
            touch: "Tap a count and a face, and then Bid. Or tap Liar.",
        },
        picture: Some(picture),
        poster: include_str!("poster.txt"),
        emblem: Some(include_str!("emblem.svg")),
        style: include_str!("style.css"),
        sample: |config| Some(Box::new(sample(config))),
        advice,
        title,
        boards: &[WINS_BOARD, BOTS_BOARD],
        suggestions: vec![vec![DiceChoices::FOR_A_PARTY.config()]],
        ..GameInfo::new(ID, rulesets, choices::modes())
    }
}

fn picture(canvas: &mut Canvas) {
    Dice::of(&[5]).paint(&mut canvas.part(0, 0, 7, 3));
    canvas.part(8, 1, 5, 3).fill(" ", HUE.fill());
    canvas.text(10, 2, "?", HUE.fill().bold());
    canvas.text(0, 3, "3 × 5?", Ink::QUIET);
}

/// A hand of at most four dice, since a narrow window has no room for the pips of five.
fn sample(config: &RoomConfig) -> Dice {
    let count = DiceChoices::read(config).map_or(MOST_DICE, |table| table.settings.dice);
    Dice { faces: [1, 3, 5, 6].into_iter().take(count).collect(), bid: None }
}

fn title(config: &RoomConfig) -> Option<String> {
    Some(match config.access {
        Access::Solo => format!("Against {bots}", bots = counted(config.extra_bots, "bot")),
        Access::Friends => "Private table".into(),
        _ => "Public table".into(),
    })
}

fn advice(config: &RoomConfig) -> Option<String> {
    let has_fewer_dice = DiceChoices::read(config)?.settings.dice < MOST_DICE;
    (config.access.is_solo() && has_fewer_dice).then(|| "Wins rank only with five dice.".into())
}
