use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};
use serde_json::{Value, json};

use super::super::{
    battle::Battle,
    pit::MOST_SNAKES,
    runner,
    solo::{Run, Solo},
};
use crate::{
    engine::{
        Budget, Input, Match, MatchTime, Medal, Nameplate, Opening, PlayerKind, Scene, Seat, Seed,
    },
    kit::Ruleset,
    kit::stage::Screen,
    term::{Colours, Glyphs},
    ui::{FrameBuffer, Keymap, Look, Theme},
};

const SIZES: [Size; 4] =
    [Size::new(40, 20), Size::new(80, 22), Size::new(120, 38), Size::new(136, 46)];

/// A terminal that is sent only what its screen says has changed.
struct Viewer {
    screen: Screen,
    cells: Buffer,
}

impl Viewer {
    fn new(ruleset: Ruleset, size: Size) -> Self {
        Self { screen: Screen::new(ruleset), cells: Buffer::empty(size.into()) }
    }

    fn show(&mut self, scene: &Scene) {
        let look = Look {
            theme: Theme::Arcade,
            colours: Colours::True,
            glyphs: Glyphs::Unicode,
            motion: true,
        };
        self.screen.follow(scene);
        let parts: Vec<Rect> = self.screen.changes().unwrap_or(&[self.cells.area]).to_vec();
        let sheet = FrameBuffer::draw(
            self.cells.area.into(),
            &parts,
            look,
            Keymap::default(),
            None,
            |it| self.screen.draw(it, scene),
        );
        for (x, y, cell) in sheet.cells() {
            self.cells[(x, y)] = cell.clone();
        }
    }
}

/// Plays a match, with `choose` for each seat's moves. Returns the scenes of the first seat.
fn scenes(
    ruleset: Ruleset,
    options: Value,
    seats: usize,
    choose: impl Fn(&dyn Match, Seat) -> Option<Value>,
) -> Vec<Scene> {
    let opening = Opening::numbered(1, &vec![PlayerKind::Account; seats]);
    let mut game = (ruleset.rules.start)(&options, &opening).unwrap();
    let plate = |at| Nameplate {
        player: None,
        name: format!("{at}{}", "a".repeat(2 * at)).into(),
        away: false,
        outfit: Default::default(),
    };
    let (roster, mut scenes): (Vec<_>, _) = ((0..seats).map(plate).collect(), Vec::new());
    let mut now = MatchTime(0);
    while scenes.len() < 320 && game.outcome().is_none() {
        for seat in (0..seats).map(Seat::at) {
            if let Some(action) = choose(&*game, seat) {
                game.apply(now, &Input::Act(seat, action)).unwrap();
            }
        }
        if let Some(due) = game.deadline() {
            now = due;
            game.apply(now, &Input::Tick).unwrap();
        }
        scenes.push(Scene { roster: roster.clone().into(), now, ..crate::fuzz::scene(&*game) });
    }
    scenes
}

fn check_steps(ruleset: Ruleset, scenes: &[Scene]) {
    for size in SIZES {
        let (mut viewer, mut stages) = (Viewer::new(ruleset, size), 0);
        for scene in scenes {
            let mut newcomer = Viewer::new(ruleset, size);
            viewer.show(scene);
            newcomer.show(scene);
            assert_eq!(viewer.cells, newcomer.cells);
            stages += usize::from(viewer.screen.has_news());
        }
        assert!(stages < scenes.len() / 3, "{stages} of {} steps built a stage", scenes.len());
    }
}

#[test]
fn a_step_of_a_run_beside_a_ghost_redraws_all_that_it_changes_and_seldom_builds_a_stage() {
    let ruleset = Ruleset::of::<Solo>();
    let mut scenes = scenes(ruleset, json!(["easy", "unbounded"]), 1, |game, _| {
        runner::choose(game.public().get::<Run>(), Medal::Bronze).map(|action| json!(action))
    });
    for at in 3..scenes.len() {
        scenes[at].rival = Some(scenes[at - 3].public.clone());
    }
    check_steps(ruleset, &scenes);
}

#[test]
fn a_step_of_a_battle_redraws_all_that_it_changes_and_seldom_builds_a_stage() {
    let ruleset = Ruleset::of::<Battle>();
    let scenes = scenes(ruleset, Value::Null, MOST_SNAKES, |game, seat| {
        let mut rng = Seed::numbered(0).rng("bot", 0);
        Some(game.bot(&game.public(), seat, &mut rng, &mut Budget::none())?.action)
    });
    check_steps(ruleset, &scenes);
}
