//! What a game tells the rest of the arcade about itself.

use clap::ArgMatches;

use super::{Mode, Narrator, PartyGame, PlayRequest, Role, Setup};
use crate::{
    base::Refusal,
    engine::{Game, Leaderboard, RoomConfig, Rules},
    ui::{Canvas, GameScreen, Hue, KeyAction},
};

/// Five cabinets with pictures of this size fill 80 columns.
pub const PICTURE_SIZE: (i32, i32) = (14, 4);

/// One set of rules, with the screen and the words for it.
#[derive(Clone, Copy)]
pub struct Variant {
    pub rules: Rules,
    pub screen: fn() -> Box<dyn GameScreen>,
    pub narrator: &'static dyn Narrator,
    /// Why the game cannot be followed in sentences, if it cannot.
    pub unspeakable: Option<&'static str>,
}

impl Variant {
    pub fn staged<G: super::stage::Staged>() -> Self {
        use super::stage::{Screen, Show};
        Self {
            rules: Rules::of::<G>(),
            screen: || Box::new(Screen::new(Show::of::<G>())),
            narrator: const { &Show::of::<G>() },
            unspeakable: None,
        }
    }

    pub fn of<G: Game, S: GameScreen + Default + 'static>(narrator: &'static dyn Narrator) -> Self {
        Self {
            rules: Rules::of::<G>(),
            screen: || Box::new(S::default()),
            narrator,
            unspeakable: None,
        }
    }
}

/// What a browser needs besides the game's HTML.
#[derive(Default)]
pub struct Artwork {
    /// For the lobby: SVG shapes in a box of 60 by 40.
    pub emblem: &'static str,
    /// Every game's is part of the one style sheet, so its classes must be its own.
    pub style: &'static str,
}

/// What a room is told before its first match of a game.
#[derive(Clone, Copy, Default)]
pub struct Briefing {
    /// In two or three sentences.
    pub goal: &'static str,
    /// How to play with a keyboard. Only keys that cannot be changed are named.
    pub keys: &'static str,
    /// One more that is needed, whose key is the player's to choose.
    pub action: Option<KeyAction>,
    pub touch: &'static str,
}

/// A game that is the same for everyone on a day.
pub struct Daily {
    pub title: &'static str,
    pub config: RoomConfig,
    /// Otherwise it is played for a score.
    pub is_won_or_lost: bool,
    /// Why a try that scored nothing has not counted.
    pub advice_on_zero: Option<&'static str>,
}

pub trait Cabinet: Send + Sync {
    /// Lower case. It is stored with results, so it never changes.
    fn id(&self) -> &'static str;

    /// As people write it. The lobby has room for 13 characters.
    fn name(&self) -> &'static str;

    fn tagline(&self) -> &'static str;

    fn hue(&self) -> Hue {
        Hue::Cyan
    }

    /// For the lobby, on a canvas of [`PICTURE_SIZE`].
    fn picture(&self, canvas: &mut Canvas);

    fn variants(&self) -> Vec<Variant>;

    fn artwork(&self) -> Artwork {
        Artwork::default()
    }

    /// The default comes first.
    fn boards(&self) -> &'static [Leaderboard] {
        &[]
    }

    /// Adds the options of `play GAME`.
    fn options(&self, command: clap::Command) -> clap::Command {
        command
    }

    /// What a line of those options asks for.
    fn request(&self, line: &ArgMatches) -> Result<PlayRequest, Refusal>;

    /// The lines of its set-up screen.
    fn modes(&self) -> Vec<Mode>;

    /// Reads the choices back from a config, as they would be in a private room. A game that has
    /// them must take `--friend`.
    fn setup(&self, _config: &RoomConfig) -> Option<Box<dyn Setup>> {
        None
    }

    /// What a game night may suggest. `turn` rises each time, so that it can vary.
    fn party_game(&self, _turn: usize) -> PartyGame {
        PartyGame { role: Role::Short, setups: Vec::new() }
    }

    fn briefing(&self) -> Briefing;

    /// Shows the game as it is chosen on the set-up screen, in 36 columns or more and 5 rows or more.
    fn preview(&self, canvas: &mut Canvas, _config: &RoomConfig) {
        self.picture(&mut canvas.middle(PICTURE_SIZE.0, PICTURE_SIZE.1));
    }

    /// What the set-up screen should say about the config as chosen.
    fn advice(&self, _plan: &RoomConfig) -> Option<String> {
        None
    }

    fn daily(&self) -> Option<Daily> {
        None
    }
}

/// What follows from a cabinet's modes and boards, so that no game need say it again.
impl dyn Cabinet + '_ {
    fn usual_configs(&self) -> impl Iterator<Item = RoomConfig> {
        self.modes().into_iter().map(|mode| mode.form.request().config)
    }

    /// The choices that a private room starts from.
    pub fn usual_setup(&self) -> Option<Box<dyn Setup>> {
        self.setup(&self.usual_configs().find(|config| config.access.is_private())?)
    }

    /// The public rooms that always exist.
    pub fn halls(&self) -> impl Iterator<Item = RoomConfig> {
        self.usual_configs().filter(|config| config.access.is_hall())
    }

    /// Something to play while waiting for a stranger.
    pub fn pastime(&self) -> Option<RoomConfig> {
        self.usual_configs().find(|config| config.access.is_solo())
    }

    /// What is offered after this, where playing it again would make no sense.
    pub fn sequel(&self, finished: &RoomConfig) -> Option<RoomConfig> {
        self.modes().into_iter().find(|mode| mode.form.request().config == *finished)?.sequel
    }

    /// The board whose scores are worth having in sight during such a match.
    pub fn board_to_beat(&self, config: &RoomConfig) -> Option<&'static Leaderboard> {
        let mut raceable = self.boards().iter().filter(|board| board.raceable);
        raceable.find(|board| config.access.is_solo() && board.daily == config.daily)
    }
}
