//! What a round shows, where the conformance suite would not notice a fault.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};

use super::options;
use crate::games::bingo::{
    card::Style,
    lines::CLAIM_KEY,
    nicknames::nickname,
    pattern::Pattern,
    rules::{Bingo, Daub, Options},
};
use crate::{
    engine::{Input, Match, MatchTime, Opening, PlayerKind, Rules, Scene, Seat, erased},
    fuzz,
    kit::{
        Variant,
        parts::Pages,
        stage::{Response, Screen},
    },
    term::{Colours, Glyphs, Key},
    ui::{Keymap, Look, Press, Sheet, Theme, keys::CONFIRM},
};

const WHOLE: Rect = Rect::new(0, 0, u16::MAX, u16::MAX);
const LOOK: Look =
    Look { theme: Theme::Arcade, colours: Colours::True, glyphs: Glyphs::Unicode, motion: false };

/// A round of six, as its first player sees it.
struct Viewer {
    game: Box<dyn Match>,
    screen: Screen,
    scene: Scene,
}

impl Viewer {
    fn new(options: Options, seed: u64) -> Self {
        let opening = Opening::numbered(seed, &[PlayerKind::Account; 6]);
        let game = (Rules::of::<Bingo>().start)(&erased(&options), &opening).unwrap();
        let (mut screen, scene) = (Screen::new(Variant::of::<Bingo>()), fuzz::scene(&*game));
        screen.follow(&scene);
        Self { game, screen, scene }
    }

    /// Returns the parts of the screen that it changes.
    fn call(&mut self) -> Vec<Rect> {
        self.game.apply(self.game.deadline().unwrap(), &Input::Tick).unwrap();
        self.scene = fuzz::scene(&*self.game);
        self.screen.follow(&self.scene);
        self.screen.changes().unwrap_or(vec![WHOLE])
    }

    fn draw(&mut self, size: Size, parts: &[Rect]) -> Sheet {
        Sheet::draw(size, parts, LOOK, Keymap::default(), None, |it| {
            self.screen.draw(it, &self.scene)
        })
    }

    fn text(&mut self, size: Size) -> String {
        self.draw(size, &[WHOLE]).cells().map(|(.., cell)| cell.symbol()).collect()
    }
}

#[test]
fn a_call_redraws_only_parts_of_the_screen_and_leaves_nothing_stale() {
    for (balls, cards) in [(Style::SeventyFive, 1), (Style::SeventyFive, 3), (Style::Ninety, 2)] {
        for size in [Size::new(40, 24), Size::new(80, 19), Size::new(126, 45)] {
            let usual = options(Daub::Auto, &Pattern::STAGES);
            let options = Options { balls, cards, jackpot_calls: Some(9), ..usual };
            let mut viewer = Viewer::new(options, 1);
            let (mut shown, mut wholes): (Buffer, _) = (viewer.draw(size, &[WHOLE]).to_buffer(), 0);
            while viewer.game.outcome().is_none() {
                let parts = viewer.call();
                wholes += usize::from(parts.contains(&WHOLE));
                for (x, y, cell) in viewer.draw(size, &parts).cells() {
                    shown[(x, y)] = cell.clone();
                }
                assert_eq!(shown, viewer.draw(size, &[WHOLE]).to_buffer());
            }
            assert!(wholes <= 6, "{wholes} in {size}");
        }
    }
}

#[test]
fn a_winners_card_comes_after_all_three_of_ones_own() {
    let finished = |seed| {
        let mut viewer =
            Viewer::new(Options { cards: 3, ..options(Daub::Auto, &[Pattern::Line]) }, seed);
        while viewer.game.outcome().is_none() {
            viewer.call();
        }
        viewer
    };
    let has_lost = |it: &Viewer| !it.game.outcome().unwrap().winners.contains(&Seat(0));
    let mut viewer = (0..).map(finished).find(has_lost).unwrap();
    let html = viewer.screen.html(&viewer.scene).board.0;
    assert_eq!(html.matches(r#"aria-label="Your card""#).count(), 3);
    assert!(html.contains("BINGO!"));
    let text = viewer.text(Size::new(80, 19));
    assert!(text.matches("Your card").count() == 3 && text.contains("BINGO!"), "{text}");
    viewer.screen.press(Press::Action(*Pages::NEXT), &viewer.scene);
    assert!(!viewer.text(Size::new(80, 19)).contains("Your card"));
}

#[test]
fn a_browser_shows_the_nickname_and_keeps_the_calls_out_of_more() {
    let ninety = Options { balls: Style::Ninety, ..options(Daub::Auto, &Pattern::STAGES) };
    let mut viewer = Viewer::new(ninety, 0);
    (0..10).for_each(|_| _ = viewer.call());
    let drawing = viewer.screen.html(&viewer.scene);
    let newest = nickname(viewer.scene.public::<Bingo>().called[9]);
    assert!(drawing.above.0.contains(&format!(">{newest}<")));
    let calls = drawing.above.0.split_once("<ol").unwrap().1.split_once("</ol>").unwrap().0;
    assert_eq!(calls.matches("<li").count(), 9);
    assert!(!drawing.below.0.contains("Called"));
}

#[test]
fn a_claim_with_no_win_needs_enter_and_what_is_half_typed_is_forgotten() {
    let Viewer { mut screen, scene, .. } = Viewer::new(options(Daub::Manual, &[Pattern::Line]), 0);
    let later = Scene { now: MatchTime(scene.now.0 + 3000), ..scene.clone() };
    let mut last_move = |keys: &str, last_at: &Scene| {
        let mut response = Response::Ignored;
        for (at, key) in keys.char_indices() {
            let press = match key {
                'b' => Press::Action(CLAIM_KEY),
                '\r' => Press::Action(CONFIRM),
                _ => Press::Typed(Key::Char(key)),
            };
            response = screen.press(press, if at + 1 == keys.len() { last_at } else { &scene });
        }
        match response {
            Response::Act(action) => action.to_string(),
            _ => String::new(),
        }
    };
    assert_eq!(last_move("b", &scene), "");
    assert_eq!(last_move("bingo\r", &scene), r#""claim""#);
    assert_eq!(last_move("b-12", &scene), r#"{"daub":12}"#);
    assert_eq!(last_move("b3\r", &scene), r#"{"daub":3}"#);
    assert_eq!(last_move("19", &later), r#"{"daub":9}"#);
    assert_ne!(last_move("b\r", &later), r#""claim""#);
}
