//! What a game tells the rest of the arcade about itself.

use std::borrow::Cow;

use maud::{Markup, PreEscaped, html};

use super::{
    GameMode, Role, Ruleset,
    stage::{Part, Space, Staged},
};
use crate::{
    engine::{Leaderboard, RoomConfig, Scene, Seed, View},
    ui::{Canvas, Drawing, Hue, KeyAction},
};

pub const PICTURE_SIZE: (i32, i32) = (14, 4);

/// A game names the fields that it needs, and takes the rest from [`GameInfo::new`] or from its family.
pub struct GameInfo {
    /// Lower case. It is stored with results, so it never changes.
    pub id: &'static str,
    /// As people write it. The lobby has room for 13 characters.
    pub name: &'static str,
    pub tagline: &'static str,
    pub hue: Hue,
    pub company: Company,
    pub briefing: Briefing,
    /// For the lobby, on a canvas of [`PICTURE_SIZE`]. The default is the name's initials.
    pub picture: Option<fn(&mut Canvas)>,
    /// For a large lobby: pixels, as [`Canvas::poster`] takes them. The default is the picture.
    pub poster: &'static str,
    /// For a browser's lobby: SVG shapes in a box of 60 by 40. The default is the initials too.
    pub emblem: Option<&'static str>,
    /// Every game's is part of the one style sheet, so its classes must be its own.
    pub style: &'static str,
    /// A part that shows the game as it is chosen, for the set-up screen and the briefing. Where there
    /// is none, or it does not fit, they have the picture or the emblem.
    pub sample: fn(&RoomConfig) -> Option<Box<dyn Part>>,
    /// What the set-up screen should say about the config as chosen.
    pub advice: fn(&RoomConfig) -> Option<String>,
    /// What a match is called, after the game's name. The default only says who it is with.
    pub title: fn(&RoomConfig) -> Option<String>,
    pub rulesets: Vec<Ruleset>,
    /// The lines of its set-up screen. A command line that names none of them gets the first.
    pub modes: Vec<GameMode>,
    /// The default comes first.
    pub boards: &'static [Leaderboard],
    pub daily: Option<Daily>,
    pub role: Role,
    /// What a game night may suggest. It takes the lists in turn, so that evenings vary, and picks
    /// from one by length.
    pub suggestions: Vec<Vec<RoomConfig>>,
    /// Whether someone with little English would be shut out of it, as it is set up.
    pub needs_english: fn(&RoomConfig) -> bool,
    /// How each match is played, when a config for friends is made a tournament.
    pub tournament_match: fn(&RoomConfig) -> Option<RoomConfig>,
}

/// Who a game is mainly for, which is its group in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    Alone,
    Two,
    Party,
}

impl Company {
    pub const ALL: [Self; 3] = [Self::Alone, Self::Two, Self::Party];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Alone => "Alone",
            Self::Two => "For two",
            Self::Party => "For a party",
        }
    }
}

/// What a room is told before its first match of a game.
#[derive(Clone, Copy, Default)]
pub struct Briefing {
    /// In two or three sentences.
    pub goal: &'static str,
    /// How to play with a keyboard. Only keys that cannot be changed are named.
    pub keys: &'static str,
    /// An action that players need too. Its key can be changed, so `keys` cannot name it.
    pub action: Option<KeyAction>,
    pub touch: &'static str,
}

impl Briefing {
    /// The goal is the first paragraph of the game's help, and the keys are its commands' advice.
    pub fn of<G: Staged>(touch: &'static str) -> Self {
        let goal = G::HELP.split("\n\n").next().unwrap_or_default();
        Self { goal, keys: Ruleset::of::<G>().controls(true).advice, action: None, touch }
    }
}

/// A game that is the same for everyone on a day.
#[derive(Clone)]
pub struct Daily {
    pub title: &'static str,
    pub config: RoomConfig,
    /// The config that a day's seed makes of it, if the seed chooses any options.
    pub as_seeded: Option<fn(Seed) -> RoomConfig>,
    /// Otherwise it is played for a score.
    pub is_won_or_lost: bool,
    /// Makes a line to paste into a chat from what `Game::share` gave.
    pub describe_share: fn(&serde_json::Value) -> Option<String>,
    /// The same in a word or two, where that says more than the score.
    pub describe_result: fn(&serde_json::Value) -> Option<String>,
    /// Whether a line of chat holds the answer to that deal.
    pub is_given_away: fn(&serde_json::Value, &str) -> bool,
    /// Why a try that scored nothing has not counted.
    pub advice_on_zero: Option<&'static str>,
}

impl GameInfo {
    pub fn new(id: &'static str, rulesets: Vec<Ruleset>, modes: Vec<GameMode>) -> Self {
        Self {
            id,
            name: id,
            tagline: "",
            hue: Hue::Cyan,
            company: Company::Alone,
            briefing: Briefing::default(),
            picture: None,
            poster: "",
            emblem: None,
            style: "",
            sample: |_| None,
            advice: |_| None,
            title: |_| None,
            rulesets,
            modes,
            boards: &[],
            daily: None,
            role: Role::Short,
            suggestions: Vec::new(),
            needs_english: |_| false,
            tournament_match: |_| None,
        }
    }

    /// Whether it is one of the puzzle family.
    pub fn is_puzzle(&self) -> bool {
        self.rulesets[0].rules.properties.is_puzzle
    }

    fn initials(&self) -> String {
        let initial = |word: &str| word.chars().find(char::is_ascii_alphanumeric);
        self.name.split(' ').filter_map(initial).take(3).collect::<String>().to_uppercase()
    }

    /// Draws the lobby's picture in the middle of the canvas: the poster, if that can be shown.
    pub fn draw_picture(&self, canvas: &mut Canvas) {
        if !self.poster.is_empty() && canvas.can_show_poster() {
            return canvas.poster(self.poster);
        }
        let mut place = canvas.middle(PICTURE_SIZE.0, PICTURE_SIZE.1);
        match self.picture {
            Some(draw) => draw(&mut place),
            None => place.large(&self.initials(), self.hue.ink()),
        }
    }

    pub fn draw_preview(&self, canvas: &mut Canvas, config: &RoomConfig) {
        let sample = (self.sample)(config);
        match sample.and_then(|part| Some((part.fit(Space::of(canvas))?, part))) {
            Some((size, mut part)) => {
                part.draw(&mut canvas.middle(size.width, size.height), &Scene::of(View::of(())));
                // Its tiles can be clicked in a game, and must not be here.
                canvas.on_click(None);
            }
            None => self.draw_picture(canvas),
        }
    }

    pub fn preview_in_html(&self, config: &RoomConfig) -> Markup {
        match (self.sample)(config) {
            Some(mut part) => html! {
                fieldset.sample disabled aria-hidden="true" inert {
                    (part.html(&Scene::of(View::of(())), &mut Drawing::default()))
                }
            },
            None => html! {
                svg.emblem viewBox="0 0 60 40" aria-hidden="true" { (PreEscaped(self.emblem_svg())) }
            },
        }
    }

    pub fn emblem_svg(&self) -> Cow<'static, str> {
        if let Some(emblem) = self.emblem {
            return emblem.into();
        }
        let tile = r#"<rect x="4" y="4" width="52" height="32" rx="5"/>"#;
        let text = format!(r#"<text x="30" y="26" font-size="17">{}</text>"#, self.initials());
        format!(r#"{tile}<g class="cut">{text}</g>"#).into()
    }

    /// The board whose scores are worth having in sight during such a match.
    pub fn board_to_beat(&self, config: &RoomConfig) -> Option<&'static Leaderboard> {
        let mut raceable = self.boards.iter().filter(|board| board.raceable);
        raceable.find(|board| config.access.is_solo() && board.daily == config.daily)
    }
}
