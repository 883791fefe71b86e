//! Liar's Dice: bids on dice that nobody else can see, for two to eight.

mod achievements;
mod bid;
mod bot;
mod choices;
mod die_face;
mod narrator;
mod rules;
mod screen;
mod showdown;
#[cfg(test)]
mod tests;

use clap::{ArgMatches, Args};

use self::{
    choices::{Arguments, DiceChoices},
    rules::LiarsDice,
};
use super::{Cabinet, Choices, Mode, PlayRequest, Setup, Variant, WINS_BOARD};
use crate::{
    base::Refusal,
    engine::{Leaderboard, Ranking, RoomConfig},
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

    fn preview(&self, canvas: &mut Canvas, _: &RoomConfig) {
        let hand = [1, 3, 5, 5, 6];
        let hand = &hand[..((canvas.width + 1) / (die_face::LARGE.0 + 1)).clamp(1, 5) as usize];
        die_face::draw_dice(
            &mut canvas.middle(die_face::width_of_large(hand.len()), 5),
            hand,
            None,
        );
    }

    fn variants(&self) -> Vec<Variant> {
        vec![Variant::of::<LiarsDice, screen::DiceScreen>(&narrator::DiceNarrator)]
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

    fn usual_setup(&self) -> Option<Box<dyn Setup>> {
        Some(Box::new(DiceChoices::WITH_FRIENDS))
    }

    fn setup(&self, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        Some(Box::new(DiceChoices::read(config)?))
    }
}
