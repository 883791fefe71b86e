//! Liar's Dice: bids on dice that nobody else can see, for two to eight.

mod achievements;
mod bid;
mod bot;
mod choices;
mod die_face;
mod html;
mod json;
mod narrator;
mod rules;
mod screen;
mod showdown;
mod stand_in;
#[cfg(test)]
mod tests;

use clap::{ArgMatches, Args};

use self::{
    choices::{Arguments, DiceChoices},
    rules::{LiarsDice, MOST_DICE},
};
use crate::{
    base::Refusal,
    engine::{Leaderboard, Ranking, RoomConfig, Rules},
    kit::{
        Artwork, Briefing, Cabinet, Choices, Mode, PartyGame, PlayRequest, Role, Setup, Variant,
        WINS_BOARD,
    },
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "liars-dice";

const BOTS_BOARD: Leaderboard =
    Leaderboard::new("bots", "Most bots beaten at once", "Bots", Ranking::Best);

pub struct LiarsDiceCabinet;

impl Cabinet for LiarsDiceCabinet {
    fn id(&self) -> &'static str {
        ID
    }

    fn name(&self) -> &'static str {
        "Liar's Dice"
    }

    fn tagline(&self) -> &'static str {
        "Bid, bluff, call it"
    }

    fn hue(&self) -> Hue {
        Hue::Pink
    }

    fn picture(&self, canvas: &mut Canvas) {
        die_face::draw_dice(&mut canvas.rows(0, 3), &[5], None);
        canvas.part(8, 1, 5, 3).fill(" ", self.hue().fill());
        canvas.text(10, 2, "?", self.hue().fill().bold());
        canvas.text(0, 3, "3 × 5?", Ink::QUIET);
    }

    fn preview(&self, canvas: &mut Canvas, config: &RoomConfig) {
        let hand = [1, 3, 5, 5, 6];
        let dice = DiceChoices::read(config).map_or(MOST_DICE, |table| table.settings.dice);
        let hand =
            &hand[..((canvas.width + 1) / (die_face::LARGE.0 + 1)).clamp(1, dice as i32) as usize];
        die_face::draw_dice(
            &mut canvas.middle(die_face::width_of_large(hand.len()), 5),
            hand,
            None,
        );
    }

    fn variants(&self) -> Vec<Variant> {
        let newest = Variant::of::<LiarsDice, screen::DiceScreen>(&narrator::DiceNarrator);
        vec![newest, Variant { rules: Rules::older::<LiarsDice, 1>(), ..newest }]
    }

    fn artwork(&self) -> Artwork {
        Artwork { emblem: include_str!("emblem.svg"), style: include_str!("style.css") }
    }

    fn boards(&self) -> &'static [Leaderboard] {
        &[WINS_BOARD, BOTS_BOARD]
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        Arguments::augment_args(command)
    }

    fn request(&self, line: &ArgMatches) -> Result<PlayRequest, Refusal> {
        Ok(DiceChoices::typed(line)?.request())
    }

    fn modes(&self) -> Vec<Mode> {
        choices::modes()
    }

    fn setup(&self, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        Some(Box::new(DiceChoices::read(config)?))
    }

    fn party_game(&self, _turn: usize) -> PartyGame {
        PartyGame::of(Role::Short, [DiceChoices::FOR_A_PARTY])
    }

    fn briefing(&self) -> Briefing {
        Briefing {
            goal: "You see only your own dice, and ones are wild. In turn, raise the bid on how many of \
                   a face the whole table holds, or call the last bid a lie. Whoever is wrong loses a die.",
            keys: "Up and Down change the count, Left and Right the face, and Enter bids.",
            action: Some(screen::LIAR),
            touch: "Tap a count and a face, and then Bid. Or tap Liar.",
        }
    }

    fn advice(&self, config: &RoomConfig) -> Option<String> {
        let has_fewer_dice = DiceChoices::read(config)?.settings.dice < MOST_DICE;
        (config.access.is_solo() && has_fewer_dice).then(|| "Wins rank only with five dice.".into())
    }
}
