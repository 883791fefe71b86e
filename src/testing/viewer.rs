//! A match with no room around it, and one player's screen of it.

use ratatui::layout::{Rect, Size};
use serde_json::Value;

use crate::{
    engine::{Input, Match, MatchTime, Nameplate, Opening, Scene, Seat},
    fuzz::{self, CATALOG},
    kit::{
        Ruleset,
        stage::{Response, Screen},
    },
    term::{Colours, Glyphs},
    ui::{FrameBuffer, Keymap, Look, Press, Theme},
};

pub const WHOLE: Rect = Rect::new(0, 0, u16::MAX, u16::MAX);
const LOOK: Look =
    Look { theme: Theme::Arcade, colours: Colours::True, glyphs: Glyphs::Unicode, motion: false };

/// It has the first seat. The players are called p0, p1 and so on.
pub struct Viewer {
    pub ruleset: Ruleset,
    pub game: Box<dyn Match>,
    pub screen: Screen,
    pub scene: Scene,
}

impl Viewer {
    pub fn new(ruleset: Ruleset, options: &Value, opening: &Opening) -> Self {
        let game = (ruleset.rules.start)(options, opening).unwrap();
        let plate = |number| Nameplate {
            player: None,
            name: format!("p{number}").into(),
            away: false,
            outfit: Default::default(),
        };
        let roster = (0..opening.entrants.len()).map(plate).collect();
        let (mut screen, scene) = (Screen::new(ruleset), Scene { roster, ..fuzz::scene(&*game) });
        screen.follow(&scene);
        Self { ruleset, game, screen, scene }
    }

    /// `line` is what would follow `play`.
    pub fn of(line: &str, people: usize) -> Self {
        let words: Vec<String> = line.split(' ').map(String::from).collect();
        let config = CATALOG.request(&words[0], &words[1..]).unwrap().config;
        let ruleset = CATALOG.ruleset(CATALOG.rulebook().newest(&config.rules).unwrap());
        Self::new(ruleset, &config.options, &fuzz::opening(&config, people, 0))
    }

    /// Returns what plain lines are told of it.
    fn apply(&mut self, now: MatchTime, input: Input<Value>) -> Vec<String> {
        self.game.apply(now, &input).unwrap();
        let scene = Scene { now, roster: self.scene.roster.clone(), ..fuzz::scene(&*self.game) };
        let before = std::mem::replace(&mut self.scene, scene);
        self.screen.follow(&self.scene);
        self.ruleset.tell(&before, &self.scene)
    }

    pub fn act(&mut self, seat: u16, action: Value) -> Vec<String> {
        self.apply(self.scene.now, Input::Act(Seat(seat), action))
    }

    /// Goes on to the next deadline.
    pub fn tick(&mut self) -> Vec<String> {
        self.apply(self.game.deadline().unwrap(), Input::Tick)
    }

    pub fn press(&mut self, press: Press) -> Response {
        self.screen.press(press, &self.scene)
    }

    pub fn look(&self) -> Vec<String> {
        self.ruleset.look(&self.scene)
    }

    pub fn draw(&mut self, size: Size, parts: &[Rect]) -> FrameBuffer {
        FrameBuffer::draw(size, parts, LOOK, Keymap::default(), None, |canvas| {
            self.screen.draw(canvas, &self.scene)
        })
    }

    pub fn text(&mut self, size: Size) -> String {
        let mut text = String::new();
        for (x, _, cell) in self.draw(size, &[WHOLE]).cells() {
            text += if x == 0 { "\n" } else { "" };
            text += cell.symbol();
        }
        text
    }
}
