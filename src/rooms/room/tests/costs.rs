//! A key, a call, a stroke and a step, from the room to a terminal's bytes, with no clock, socket or
//! store. `tools/instructions.sh` counts the instructions in [`hundred_times`].

use ratatui::layout::{Rect, Size};
use serde_json::{Value, json};

use super::*;
use crate::{
    accounts::Settings,
    engine::Scene,
    kit::stage::Screen,
    term::{Environment, Terminal},
    ui::{FrameBuffer, Press, keys},
};

const WHOLE: Rect = Rect::new(0, 0, u16::MAX, u16::MAX);
const USUAL: Size = Size::new(80, 24);

/// A room, and what its first player's terminal shows of the match.
struct Rig {
    world: World,
    screen: Screen,
    scene: Scene,
    terminal: Terminal,
    size: Size,
    settings: Settings,
    sent: Vec<u8>,
}

impl Rig {
    fn new(mut world: World, size: Size) -> Self {
        world.settle();
        let play = view(&world, ADA).play.clone().unwrap();
        let screen = Screen::new(Catalog::new(&GamesConfig::default()).ruleset(play.rules));
        let terminal = Terminal::enter(size, Self::abilities());
        let (scene, settings) = (play.scene, Settings::default());
        let mut rig = Self { world, screen, scene, terminal, size, settings, sent: Vec::new() };
        rig.draw(&[WHOLE]);
        rig
    }

    fn abilities() -> crate::term::Abilities {
        Environment::default().abilities("xterm-direct").unwrap()
    }

    fn draw(&mut self, parts: &[Rect]) {
        let (look, keys) = (self.settings.look(Self::abilities()), self.settings.keys.clone());
        // The header and the footer each have a row.
        let sheet = FrameBuffer::draw(self.size, parts, look, keys, None, |canvas| {
            self.screen.draw(&mut canvas.rows(1, canvas.height), &self.scene)
        });
        self.terminal.draw(sheet.cells());
        self.sent = self.terminal.take();
    }

    /// Goes round the world's checks, which are no part of the cost.
    fn handle(&mut self, event: RoomEvent) {
        let now = Now { instant: self.world.now, date: Default::default(), is_strained: false };
        let effects = self.world.room.handle(now, event);
        self.world.wake_at = effects.wake_at;
        for effect in effects.list {
            match effect {
                Effect::Save(..) => self.handle(RoomEvent::Saved(Ok(Vec::new()))),
                Effect::Show { view, .. } if view.you.id == ADA => {
                    self.scene = view.play.unwrap().scene;
                    self.screen.follow(&self.scene);
                    let parts = self.screen.changes().unwrap_or(&[WHOLE]).to_vec();
                    self.draw(&parts);
                }
                _ => {}
            }
        }
    }

    fn tick(&mut self) {
        let deadline =
            |rig: &Self| rig.world.room.tables.unfinished().next().unwrap().game().deadline();
        let before = deadline(self);
        while deadline(self) == before {
            self.world.now = self.world.wake_at.unwrap();
            self.handle(RoomEvent::Deadline);
        }
    }

    fn act(&mut self, who: PlayerId, action: Value) {
        let viewer = self.world.connections[&who].viewer;
        self.handle(RoomEvent::Request(
            RequestId(0),
            Request::Command(viewer, Command::Act(action)),
        ));
    }
}

#[inline(never)]
fn hundred_times(rig: &mut Rig, work: fn(&mut Rig, usize)) -> usize {
    (0..100)
        .map(|count| {
            rig.sent.clear();
            work(rig, count);
            rig.sent.len()
        })
        .filter(|&bytes| bytes > 0)
        .count()
}

fn snake(level: &str, way: &str, size: Size) -> Rig {
    let words = ["--level", level, "--arena", "unbounded"].map(String::from);
    let request = Catalog::new(&GamesConfig::default()).request("snake", &words).unwrap();
    let mut world = real_world(request.config);
    world.join(ADA);
    let mut rig = Rig::new(world, size);
    // It cannot turn straight back, so it goes by way of another.
    for way in [if way == "down" { "right" } else { "up" }, way] {
        rig.act(ADA, json!(way));
        rig.tick();
    }
    rig
}

#[test]
fn a_key() {
    let mut rig = Rig::new(room_for("notakto", &[ADA, BOB]), USUAL);
    let frames = hundred_times(&mut rig, |rig, count| {
        rig.screen.press(Press::Action([keys::RIGHT, keys::LEFT][count % 2]), &rig.scene);
        rig.draw(&[WHOLE]);
    });
    assert_eq!(frames, 100);
}

/// In a room of sixteen, of whose terminals one is drawn. A round has only 75 calls.
#[test]
fn a_call() {
    let people: Vec<_> = (0..16).map(PlayerId).collect();
    let mut world = room_for("bingo --daub manual", &people);
    world.order(ADA, Verb::Start.into());
    let frames = hundred_times(&mut Rig::new(world, USUAL), |rig, count| {
        if count % 2 == 0 {
            rig.tick();
        }
    });
    assert_eq!(frames, 50);
}

#[test]
fn a_stroke() {
    let people: Vec<_> = (0..16).map(PlayerId).collect();
    let mut world = room_for("doodle", &people);
    world.order(ADA, Verb::Start.into());
    let live = world.room.tables.unfinished().next().unwrap();
    assert_eq!(live.player_in(live.game().awaited()[0]), Some(ADA));
    world.order(ADA, Command::Act(json!({"choose": 0})));
    let frames = hundred_times(&mut Rig::new(world, USUAL), |rig, count| {
        let (x, y) = (count % 10 * 25, count / 10 * 19);
        rig.act(ADA, json!({"line": [[x, y], [x + 10, y + 5], [x + 20, y]]}));
        assert!(count == 0 || !rig.screen.has_news(), "a stroke builds no stage");
    });
    assert_eq!(frames, 100);
}

/// The median, since a few steps eat or wrap round.
fn usual_bytes(level: &str, way: &str, size: Size) -> usize {
    let mut rig = snake(level, way, size);
    let step = |_| {
        rig.tick();
        rig.sent.len()
    };
    let mut steps: Vec<_> = (0..21).map(step).collect();
    steps.sort_unstable();
    steps[10]
}

/// `--nocapture` shows the figures.
#[test]
fn a_step_takes_at_most_128_bytes_at_80x24_and_500_at_any_size() {
    let most = |level, size| {
        let bytes = ["up", "down", "left", "right"].map(|way| usual_bytes(level, way, size));
        println!("{level} at {size}: {bytes:?}");
        bytes.into_iter().max().unwrap()
    };
    let mut too_many = Vec::new();
    for (width, height) in [(50, 20), (80, 24), (120, 40), (160, 48), (200, 60), (320, 120)] {
        let size = Size::new(width, height);
        let limit = if size.width <= USUAL.width { 128 } else { 500 };
        for level in ["easy", "medium", "hard"] {
            too_many.extend((most(level, size) > limit).then_some((level, size)));
        }
    }
    assert_eq!(too_many, []);
}
