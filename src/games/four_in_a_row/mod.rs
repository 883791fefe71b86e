//! Four in a Row: discs dropped into seven columns, until someone has a line.

mod achievements;
mod bot;
mod position;
mod rack;
mod review;
mod rules;
mod search;
mod stage;
#[cfg(test)]
mod tests;

use std::time::Duration;

use clap::{ArgMatches, Args};

use self::{
    position::Position,
    rack::SIDES,
    rules::{FourInARow, Settings},
};
use crate::{
    base::Refusal,
    engine::{Leaderboard, RATING_BOARD, Ranking, RoomConfig},
    kit::{
        Artwork, Briefing, Cabinet, Choices, Mode, PICTURE_SIZE, PartyGame, PlayRequest, Role,
        Setup, Variant, WINS_BOARD,
        duel::{self, Board, BoardSettings, DuelChoices},
        parts::{GridPicture, Spots},
        stage::Space,
    },
    ui::{Canvas, Hue, Ink},
};

const BOT_BOARD: Leaderboard = Leaderboard {
    details: &["level"],
    in_words: Some(|details| details.get("level").cloned().unwrap_or_default()),
    ..Leaderboard::new("bot", "Hardest bot beaten", "Score", Ranking::Best)
};

impl BoardSettings for Settings {
    type Board = Position;

    const USUAL: Self = Self {};

    fn summary(self) -> String {
        "7 by 6".into()
    }

    fn length(self) -> Duration {
        Duration::from_mins(2)
    }
}

pub struct FourInARowCabinet;

impl Cabinet for FourInARowCabinet {
    fn id(&self) -> &'static str {
        Position::ID
    }

    fn name(&self) -> &'static str {
        "Four in a Row"
    }

    fn tagline(&self) -> &'static str {
        "Drop, block, line up"
    }

    fn hue(&self) -> Hue {
        Hue::Blue
    }

    fn picture(&self, canvas: &mut Canvas) {
        for (y, row) in (0..).zip(["....X..", "...XO..", "..XOO..", "OXOXOX."]) {
            for (column, disc) in (0..).zip(row.chars()) {
                let (symbol, ink) = match disc {
                    'X' => ("●", SIDES[0].1.ink()),
                    'O' => ("○", SIDES[1].1.ink().bold()),
                    _ => ("·", Ink::QUIET),
                };
                canvas.text(column * 2, y, symbol, ink);
            }
        }
    }

    fn preview(&self, canvas: &mut Canvas, _: &RoomConfig) {
        let drop_in = |position: Position, column: &str| position.play(column.parse()?);
        let position =
            ["4", "4", "3", "5", "5", "3", "4"].into_iter().try_fold(Position::default(), drop_in);
        let rack = rack::Rack::of(position.unwrap_or_default());
        match rack.fit(Space::of(canvas)) {
            Some(size) => rack.draw(&mut canvas.middle(size.width, size.height), &Spots::NONE),
            None => self.picture(&mut canvas.middle(PICTURE_SIZE.0, PICTURE_SIZE.1)),
        }
    }

    fn variants(&self) -> Vec<Variant> {
        vec![Variant::staged::<FourInARow>()]
    }

    fn artwork(&self) -> Artwork {
        Artwork { emblem: include_str!("emblem.svg"), style: include_str!("style.css") }
    }

    fn boards(&self) -> &'static [Leaderboard] {
        &[WINS_BOARD, RATING_BOARD, BOT_BOARD]
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        duel::Arguments::augment_args(command)
    }

    fn request(&self, line: &ArgMatches) -> Result<PlayRequest, Refusal> {
        Ok(DuelChoices::<Settings>::typed(line)?.request())
    }

    fn modes(&self) -> Vec<Mode> {
        duel::modes::<Settings>(
            "Five levels, from careless to one that looks a dozen moves ahead.",
            "30 seconds a move. The first move is drawn by lot.",
        )
    }

    fn setup(&self, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        DuelChoices::<Settings>::setup(config)
    }

    fn party_game(&self, _turn: usize) -> PartyGame {
        PartyGame::of(Role::Short, [DuelChoices::party_game(Settings {})])
    }

    fn briefing(&self) -> Briefing {
        Briefing {
            goal: "Take turns to drop a disc. The first with four in a line, across, down or diagonal, wins.",
            keys: "Choose a column with the arrows and Enter, or type its number.",
            action: None,
            touch: "Tap a column.",
        }
    }
}
