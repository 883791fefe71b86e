//! A finished match on its game's own board, with a player's controls.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use tokio::time::Instant;

use super::{
    Block, Intent, Layout, MatchBoard, Model, Offer, Page, Step, StepResult, Title,
    evening::abridged,
};
use crate::{
    base::Refusal,
    engine::{MatchId, Scene},
    hub::Visitor,
    kit::Ruleset,
    rooms::Playback,
    term::Key::{self, Char},
    ui::{KeyAction, keys::*},
};

const PLAY_OR_PAUSE: KeyAction =
    KeyAction::new("replay.play", &[Char(' '), Char('p'), Key::Enter], "play", "play or pause");
const FASTER: KeyAction =
    KeyAction::new("replay.faster", &[Key::Up, Char('+')], "faster", "play faster");
const SLOWER: KeyAction =
    KeyAction::new("replay.slower", &[Key::Down, Char('-')], "slower", "play slower");
pub const ACTIONS: &[KeyAction] =
    &[PLAY_OR_PAUSE, FASTER, SLOWER, LEFT, RIGHT, FIRST, LAST, BACK, QUIT];

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
/// Long thinks are cut short, and instant replies slowed enough to be seen.
const PAUSES: (Duration, Duration) = (Duration::from_millis(60), Duration::from_millis(1500));
const BETWEEN_TURNS: Duration = Duration::from_millis(700);
const BETWEEN_STROKES: Duration = Duration::from_millis(15);

/// "ada and bob", or "ada, bob, cyd and 5 others".
pub fn players(scene: &Scene) -> String {
    abridged(scene.roster.iter().map(|plate| &*plate.name), 3)
}

pub struct ReplayPage {
    visitor: Arc<Visitor>,
    playback: Playback,
    is_just_read: bool,
    game_name: String,
    ruleset: Ruleset,
    speed: usize,
    /// When the scene on show was reached. `None` while paused.
    playing_since: Option<Instant>,
}

impl ReplayPage {
    /// Playing, from its start.
    pub fn new(visitor: &Arc<Visitor>, playback: Playback) -> Self {
        Self {
            game_name: visitor.catalog().name(&playback.config.game),
            ruleset: visitor.catalog().ruleset(playback.rules),
            visitor: visitor.clone(),
            playback,
            is_just_read: true,
            speed: NORMAL_SPEED,
            playing_since: Some(Instant::now()),
        }
    }

    /// Paused, where the game finds the first thing worth a look.
    pub async fn review(visitor: &Arc<Visitor>, id: MatchId) -> Result<Self, Refusal> {
        let mut page = Self::new(visitor, visitor.playback(id).await?);
        while !(page.ruleset.stage)(&page.playback.scene()).is_worth_reviewing
            && page.playback.replay.step()?
        {
            tokio::task::consume_budget().await;
        }
        Ok(Self { playing_since: None, ..page })
    }

    async fn seek(&mut self, frame: usize) -> Result<(), Refusal> {
        self.playing_since = None;
        self.playback.seek(frame).await
    }
}

#[async_trait]
impl Model for ReplayPage {
    /// One of its players may have been deleted or banned since it was read.
    async fn load(&mut self) -> StepResult {
        if std::mem::take(&mut self.is_just_read) {
            return Ok(Step::Quiet);
        }
        let frame = self.playback.replay.frame();
        match self.visitor.playback(self.playback.id).await {
            Ok(playback) => self.playback = playback,
            Err(why) => return Ok(Step::Done(why.to_string())),
        }
        self.playback.seek(frame).await.map(|()| Step::Quiet)
    }

    async fn view(&mut self) -> Result<Page, Refusal> {
        let (id, scene) = (self.playback.id, self.playback.scene());
        let (state, toggle) = match self.playing_since {
            Some(_) => (format!("playing x{speed}", speed = SPEEDS[self.speed]), "pause"),
            None if scene.outcome.is_some() => ("the end".into(), "play"),
            None if SPEEDS[self.speed] == 1.0 => ("paused".into(), "play"),
            None => (format!("paused x{speed}", speed = SPEEDS[self.speed]), "play"),
        };
        let (game, players) = (&self.game_name, players(&scene));
        let title = Title {
            name: format!("Replay {id} of {game}"),
            detail: Some(format!("played by {players}")),
        };
        let board = Block::Board(MatchBoard::new(id, self.ruleset, scene));
        let help = "This is a finished match, played again.";
        Ok(Page {
            layout: Layout::Replay,
            status: vec![format!("step {step}", step = self.playback.replay.frame()), state],
            rules: Some(self.ruleset.help),
            actions: ACTIONS,
            offers: vec![
                Offer::turning(&[LEFT, RIGHT], "step"),
                Offer::labelled(&PLAY_OR_PAUSE, toggle),
                Offer::turning(&[FASTER, SLOWER], "speed"),
                Offer::turning(&[FIRST, LAST], "jump"),
            ],
            ..Page::new(title, help, vec![board]).at(format!("replay-{id}"))
        })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Act(action, _) = intent else { return Ok(Step::Quiet) };
        let frame = self.playback.replay.frame();
        match action {
            LEFT => self.seek(frame.saturating_sub(1)).await?,
            RIGHT => self.seek(frame + 1).await?,
            FIRST => self.seek(0).await?,
            LAST => self.seek(usize::MAX).await?,
            FASTER => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            SLOWER => self.speed = self.speed.saturating_sub(1),
            PLAY_OR_PAUSE if self.playing_since.is_some() => self.playing_since = None,
            PLAY_OR_PAUSE => {
                self.seek(if self.playback.scene().outcome.is_some() { 0 } else { frame }).await?;
                self.playing_since = Some(Instant::now());
            }
            QUIT => return Ok(Step::Back),
            _ => return Ok(Step::Quiet),
        }
        Ok(Step::Stay)
    }

    async fn changed(&mut self) -> StepResult {
        let Some(since) = self.playing_since else { return std::future::pending().await };
        let replay = &self.playback.replay;
        let is_awaiting = !replay.game().awaited().is_empty();
        let (least, next) = match self.playback.rules.properties.removable.last() {
            Some(_) => (BETWEEN_STROKES, replay.next_time()),
            None if is_awaiting => (BETWEEN_TURNS, replay.next_time()),
            None => (PAUSES.0, replay.game().deadline().or(replay.next_time())),
        };
        let pause = next.unwrap_or_default().since(replay.now()).clamp(least, PAUSES.1);
        tokio::time::sleep_until(since + pause.div_f32(SPEEDS[self.speed])).await;
        self.playback.replay.step()?;
        self.playing_since = self.playback.replay.next_time().map(|_| Instant::now());
        Ok(Step::Stay)
    }
}
