//! A finished match on its game's own screen, with a player's controls.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use tokio::time::Instant;

use super::screen::{Next, Screen, Step, open, otherwise};
use crate::{
    engine::{MatchId, Scene},
    hub::Visitor,
    rooms::Playback,
    term::Key,
    ui::{
        Canvas, Controls, GameScreen, Hint, KeyAction,
        Press::{self, Action},
        Response,
        keys::*,
    },
};

const PLAY_OR_PAUSE: KeyAction = KeyAction::new(
    "replay.play",
    &[Key::Char(' '), Key::Char('p'), Key::Enter],
    "play",
    "play or pause",
);
const FASTER: KeyAction =
    KeyAction::new("replay.faster", &[Key::Up, Key::Char('+')], "faster", "play faster");
const SLOWER: KeyAction =
    KeyAction::new("replay.slower", &[Key::Down, Key::Char('-')], "slower", "play slower");

pub fn controls(game: &dyn GameScreen) -> Controls {
    game.controls(false).with(&[
        PLAY_OR_PAUSE,
        FASTER,
        SLOWER,
        LEFT,
        RIGHT,
        FIRST,
        LAST,
        BACK,
        QUIT,
    ])
}

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
/// Long thinks are cut short, and instant replies slowed enough to be seen.
const PAUSES: (Duration, Duration) = (Duration::from_millis(60), Duration::from_millis(1500));
const BETWEEN_TURNS: Duration = Duration::from_millis(700);

pub struct ReplayScreen {
    playback: Playback,
    game_name: String,
    game: Box<dyn GameScreen>,
    scene: Scene,
    speed: usize,
    /// When the scene on show was reached. `None` while paused.
    playing_since: Option<Instant>,
}

impl ReplayScreen {
    pub fn new(visitor: Arc<Visitor>, playback: Playback, playing: bool) -> Self {
        let game = (visitor.catalog().variant(playback.rules).screen)();
        Self {
            game,
            scene: playback.scene(),
            game_name: visitor.catalog().name(&playback.config.game),
            playback,
            speed: NORMAL_SPEED,
            playing_since: playing.then(Instant::now),
        }
    }

    pub async fn open(visitor: &Arc<Visitor>, id: MatchId) -> Next {
        open(Self::new(visitor.clone(), visitor.playback(id).await?, true))
    }

    /// Paused, where the game finds the first thing worth a look.
    pub async fn review(visitor: &Arc<Visitor>, id: MatchId) -> Next {
        let mut screen = Self::new(visitor.clone(), visitor.playback(id).await?, false);
        while !screen.game.is_worth_reviewing(&screen.scene) && screen.playback.replay.step()? {
            screen.scene = screen.playback.scene();
            tokio::task::consume_budget().await;
        }
        open(screen)
    }

    async fn seek(&mut self, frame: usize) -> Next {
        self.playing_since = None;
        self.playback.seek(frame).await?;
        self.scene = self.playback.scene();
        Ok(Step::Redraw)
    }
}

#[async_trait]
impl Screen for ReplayScreen {
    fn title(&self) -> String {
        format!("Replay {}: {}", self.playback.id, self.game_name)
    }

    fn status(&self) -> Option<String> {
        let state = match self.playing_since {
            Some(_) => format!("playing x{}", SPEEDS[self.speed]),
            None if self.scene.outcome.is_some() => "the end".into(),
            None => "paused".into(),
        };
        Some(format!("step {} · {state}", self.playback.replay.frame()))
    }

    fn least_size(&self, width: i32) -> (i32, i32) {
        let needs = self.game.needs(&self.scene, width);
        (needs.width, needs.height)
    }

    fn tall_size(&self) -> Option<(i32, i32)> {
        self.game.needs(&self.scene, 0).tall_size
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.game.draw(canvas, &self.scene);
    }

    fn controls(&self) -> Controls {
        controls(&*self.game)
    }

    fn hints(&self) -> Vec<Hint> {
        let toggle = if self.playing_since.is_some() { "pause" } else { "play" };
        vec![
            Hint::of(&[LEFT, RIGHT], "step"),
            PLAY_OR_PAUSE.labelled(toggle),
            Hint::of(&[FASTER, SLOWER], "speed"),
            Hint::of(&[FIRST, LAST], "jump"),
        ]
    }

    fn help(&self) -> String {
        format!("Left and Right step through the match.\n\n{}", self.game.help())
    }

    async fn press(&mut self, press: Press) -> Next {
        let frame = self.playback.replay.frame();
        match press {
            Action(LEFT) => return self.seek(frame.saturating_sub(1)).await,
            Action(RIGHT) => return self.seek(frame + 1).await,
            Action(FIRST) => return self.seek(0).await,
            Action(LAST) => return self.seek(usize::MAX).await,
            Action(FASTER) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action(SLOWER) => self.speed = self.speed.saturating_sub(1),
            Action(PLAY_OR_PAUSE) if self.playing_since.take().is_none() => {
                self.seek(if self.scene.outcome.is_some() { 0 } else { frame }).await?;
                self.playing_since = Some(Instant::now());
            }
            Action(PLAY_OR_PAUSE) => {}
            _ => {
                if !matches!(self.game.press(press, &self.scene), Response::Ignored) {
                    return Ok(Step::Redraw);
                }
            }
        }
        otherwise(press)
    }

    async fn wait(&mut self) -> Next {
        let Some(since) = self.playing_since else { return std::future::pending().await };
        let replay = &self.playback.replay;
        let by_turns = !replay.game().awaited().is_empty();
        let least = if by_turns { BETWEEN_TURNS } else { PAUSES.0 };
        let tick = if by_turns { None } else { replay.game().deadline() };
        let next = tick.or(replay.next_time());
        let pause = next.unwrap_or_default().since(replay.now()).clamp(least, PAUSES.1);
        tokio::time::sleep_until(since + pause.div_f32(SPEEDS[self.speed])).await;
        self.playback.replay.step()?;
        self.scene = self.playback.scene();
        self.playing_since = self.playback.replay.next_time().map(|_| Instant::now());
        Ok(Step::Redraw)
    }
}
