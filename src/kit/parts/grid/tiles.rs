//! What a grid holds, and that in sentences.

use std::sync::Arc;

use crate::{
    base::{Language, text::listed, word_enum},
    engine::Phrase,
    ui::{Hue, Ink},
};

word_enum! {
    /// Why a tile stands out. Each word is a class in the style sheet.
    #[derive(Default)]
    pub enum Accent {
        #[default]
        None = "",
        Newest = "newest",
        /// It would be a good move.
        Advised = "advised",
        /// It is in the line that decided the match.
        Decisive = "decisive",
    }
}

/// Small, because each viewer of a large hall keeps their own.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tile {
    /// What is typed to play it, after its grid's letter. One with none is never played.
    pub number: Option<u8>,
    /// What stands on it, such as X. On a card it is a daub over the number.
    pub piece: Option<(&'static str, Hue)>,
    pub accent: Accent,
    /// Whether playing it is a legal move.
    pub is_open: bool,
}

impl Tile {
    /// The piece of a daub with no sign of its own.
    pub const DAUB: &str = "●";

    pub(super) fn digits(&self) -> String {
        self.number.map(|number| number.to_string()).unwrap_or_default()
    }
}

/// Makes a grid someone's card, whose tiles are daubed.
#[derive(PartialEq)]
pub struct Card {
    pub title: String,
    /// Only the viewer's own is played on, and read out.
    pub is_own: bool,
    /// One over each column, or none.
    pub heads: &'static [(&'static str, Hue)],
    /// How it stands, in a few words for its footer.
    pub progress: String,
    /// The footer then stands out, and ends in an exclamation mark.
    pub is_exciting: bool,
    /// What the numbers from 1 stand for. With none, the numbers are shown.
    pub words: Arc<[Phrase]>,
    pub language: Language,
}

impl Card {
    pub(super) fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub(super) fn footer(&self) -> [(&str, Ink); 2] {
        let (end, ink) = if self.is_exciting { ("!", Ink::WIN) } else { ("", Ink::QUIET) };
        [(&self.progress, ink), (end, ink)]
    }
}

#[derive(PartialEq)]
pub struct Grid {
    /// Tells it from the others, if there are several.
    pub letter: Option<char>,
    pub columns: usize,
    /// Row by row.
    pub tiles: Vec<Tile>,
    pub hue: Hue,
    /// Nothing more can be played on it, so the cursor passes it by.
    pub is_dead: bool,
    pub card: Option<Card>,
}

impl Grid {
    pub fn new(columns: usize, hue: Hue, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let tiles = tiles.into_iter().collect();
        Self { letter: None, columns, tiles, hue, is_dead: false, card: None }
    }

    pub(super) fn rows(&self) -> usize {
        self.tiles.len().div_ceil(self.columns)
    }

    /// A board is everyone's.
    pub(super) fn is_own(&self) -> bool {
        self.card.as_ref().is_none_or(|card| card.is_own)
    }

    pub fn has_won(&self) -> bool {
        self.tiles.iter().any(|tile| tile.accent == Accent::Decisive)
    }

    /// Empty for a tile with no number.
    pub(super) fn name_of(&self, tile: &Tile) -> String {
        let index = tile.number.and_then(|number| usize::from(number).checked_sub(1));
        let word = self
            .card
            .as_ref()
            .zip(index)
            .and_then(|(card, index)| Some(card.words.get(index)?.in_language(card.language)));
        match (word, self.letter) {
            (Some(word), _) => word.to_string(),
            (None, Some(letter)) => format!("{letter}{}", tile.digits()),
            (None, None) => tile.digits(),
        }
    }

    pub(super) fn title(&self) -> String {
        self.letter.map_or("The board".into(), |letter| format!("Board {letter}"))
    }

    /// `at` is its place among the grids on show, from 0.
    pub fn describe(&self, at: usize) -> Vec<String> {
        let Some(card) = &self.card else { return vec![self.describe_pieces()] };
        let square = |tile: &Tile| match (tile.number, tile.piece) {
            (Some(_), Some(_)) => Some(self.name_of(tile) + " marked"),
            (Some(_), None) => Some(self.name_of(tile)),
            (None, Some(_)) => Some("free".into()),
            (None, None) => None,
        };
        let mut lines =
            vec![format!("Card {number}, {progress}.", number = at + 1, progress = card.progress)];
        for (row, tiles) in self.tiles.chunks(self.columns).enumerate() {
            let squares: Vec<_> = tiles.iter().filter_map(square).collect();
            lines.push(format!(
                "Row {number}: {squares}.",
                number = row + 1,
                squares = squares.join(", ")
            ));
        }
        lines
    }

    /// "Board A has X on 3 and 4."
    fn describe_pieces(&self) -> String {
        let mut kinds: Vec<(&str, Vec<String>)> = Vec::new();
        for tile in &self.tiles {
            let Some((piece, _)) = tile.piece else { continue };
            match kinds.iter_mut().find(|(kind, _)| *kind == piece) {
                Some((_, names)) => names.push(tile.digits()),
                None => kinds.push((piece, vec![tile.digits()])),
            }
        }
        let places = |(piece, names): (&str, Vec<String>)| {
            format!("{piece} on {squares}", squares = listed(names))
        };
        match kinds.into_iter().map(places).collect::<Vec<_>>().join("; ") {
            _ if self.is_dead => format!("{board} is dead.", board = self.title()),
            pieces if pieces.is_empty() => format!("{board} is empty.", board = self.title()),
            pieces => format!("{board} has {pieces}.", board = self.title()),
        }
    }
}
