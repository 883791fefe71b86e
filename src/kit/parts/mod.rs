//! The parts of a stage. Each file has one of them in every medium: cells, HTML, sentences and keys.

mod buttons;
mod choices;
mod entry;
mod grid;
mod header;
mod lanes;
mod log;
mod notes;
mod number;
mod pages;
pub(super) mod picker;
mod players;
mod prompt;
mod reveal;
mod scores;
pub mod squares;
mod steering;
mod stepper;
mod teams;
mod verdict;
mod word_tiles;

pub use self::{
    buttons::{Button, Buttons, Doubt},
    choices::{Choice, Choices, read_choice},
    entry::{Entry, read_writing},
    grid::{Accent, Card, Grid, GridPicture, Grids, Spots, Tile, draw_disc},
    header::Header,
    lanes::{Lane, Lanes},
    log::Log,
    notes::{Note, Notes},
    pages::Pages,
    players::{Player, Players, Progress, hue_of},
    prompt::Prompt,
    reveal::Reveal,
    scores::Scores,
    steering::Steering,
    stepper::{Kind, Stepper},
    teams::{TeamList, TeamLists},
    verdict::Verdict,
    word_tiles::{WordTile, WordTiles},
};
