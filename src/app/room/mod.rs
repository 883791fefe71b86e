//! A room on the screen: its match, its chat, and what comes before and after a match.

mod layout;
mod menu;
mod score_card;
mod waiting;

use std::sync::Arc;

use async_trait::async_trait;
use tokio::{sync::oneshot, time::Instant};

use self::menu::RoomMenu;
use super::{
    chat::ChatBox,
    replay::ReplayScreen,
    screen::{Next, Screen, Step},
};
use crate::{
    base::{Refusal, RoomCode, text::capitalised},
    engine::{MatchId, RoomConfig, Start},
    hub::{Destination, RoomSession, Visitor},
    rooms::{Command, Halt, HostCommand, RoomView},
    scores::{LeaderboardPage, Query},
    store::NEW_BEST,
    term::Key,
    ui::{Canvas, GameScreen, Hint, Response},
};

pub struct RoomScreen {
    visitor: Arc<Visitor>,
    session: RoomSession,
    /// The screen of the current match.
    game: Option<(MatchId, Box<dyn GameScreen>)>,
    chat: ChatBox,
    menu: Option<RoomMenu>,
    /// Whether the last frame had a place for the chat.
    chat_in_sight: bool,
    /// Where the set-up screen sends the game to switch to.
    switching: Option<oneshot::Receiver<RoomConfig>>,
    top_ten: Option<Box<LeaderboardPage>>,
    won_at: Option<Instant>,
    greeted: bool,
    /// Why the player was put out of the room while another screen covered it.
    dismissed: Option<Refusal>,
}

impl RoomScreen {
    pub fn new(visitor: Arc<Visitor>, session: RoomSession) -> Self {
        session.announce();
        let mut screen = Self {
            visitor,
            session,
            game: None,
            chat: ChatBox::default(),
            menu: None,
            chat_in_sight: true,
            switching: None,
            top_ten: None,
            won_at: None,
            greeted: false,
            dismissed: None,
        };
        screen.follow_match();
        screen
    }

    fn follow_match(&mut self) {
        let play = self.session.view().play.as_ref();
        if self.game.as_ref().map(|(id, _)| *id) != play.map(|play| play.id) {
            self.game = play.map(|play| (play.id, (self.session.variant(play).screen)()));
            (self.top_ten, self.won_at) = (None, None);
        }
    }

    /// Decides how little need be done about the room having changed from `old`.
    fn react(&mut self, old: &RoomView) -> Step {
        self.follow_match();
        let new = self.session.view();
        let same_room = Arc::ptr_eq(&old.room, &new.room);
        if !same_room && !self.chat_in_sight {
            let heard = self.visitor.hears(&new.room.chat);
            let unseen = heard.last().filter(|line| line.number > old.room.chat.last_number());
            if let Some(line) = unseen
                && new.finished_match() == old.finished_match()
            {
                return Step::Say(format!("{}: {}", line.from.name, line.text));
            }
        }
        let (Some(play), Some((_, game))) = (&new.play, &self.game) else { return Step::Redraw };
        let before =
            old.play.as_ref().filter(|earlier| earlier.id == play.id).map(|earlier| &earlier.scene);
        if let Some(outcome) = &play.scene.outcome
            && before.is_none_or(|earlier| earlier.outcome.is_none())
        {
            let won = play.scene.seat().is_some_and(|seat| outcome.winners.contains(&seat));
            let new_best = !outcome.card.is_empty() && play.news().any(|news| news == NEW_BEST);
            self.won_at = (won || new_best).then(Instant::now);
            return Step::Refresh;
        }
        if game.wants_attention(&play.scene)
            && !before.is_some_and(|earlier| game.wants_attention(earlier))
        {
            return Step::Ring;
        }
        if !same_room || self.menu.is_some() {
            return Step::Redraw;
        }
        before
            .and_then(|before| game.changes(before, &play.scene))
            .map_or(Step::Redraw, Step::Patch)
    }

    /// Takes in every view that is waiting, so that the next key meets the match as it is.
    fn catch_up(&mut self) -> Next {
        let mut oldest = None;
        while let Some(old) = self.session.changed_already() {
            match old {
                Ok(old) => oldest = oldest.or(Some(old)),
                Err(why) => return Ok(Step::Home(Some(why.to_string()))),
            }
        }
        Ok(oldest.map_or(Step::Quiet, |old| self.react(&old)))
    }

    async fn send(&mut self, command: Command) -> Next {
        self.session.send(command).await?;
        self.catch_up()
    }

    fn can_start(&self) -> bool {
        let RoomView { room, play, spectator, .. } = self.session.view();
        let allowed = match room.config.start {
            _ if *spectator || room.config.access.is_hall() || self.session.is_left_out() => false,
            Start::ByHost => self.session.is_host(),
            _ => play.is_some() && !(room.config.access.is_public() && self.session.is_ready()),
        };
        allowed && self.session.is_between_matches()
    }

    async fn room_key(&mut self, key: Key) -> Next {
        match key {
            Key::Esc | Key::Char('!' | 'q') => return Ok(Step::Home(None)),
            Key::Enter if self.can_start() => {
                return match self.session.sequel() {
                    Some(config) => Ok(Step::Go(Destination::Play(Box::new(config.into())))),
                    None => self.send(Command::Start).await,
                };
            }
            Key::Char('p') if self.session.view().room.config.pausable => {
                return self.send(Command::Host(HostCommand::Pause)).await;
            }
            Key::Char('b') if self.session.pastime().is_some() => {
                let old = self.session.pass_time().await?;
                return Ok(self.react(&old));
            }
            Key::Char('v') => {
                let id = self
                    .session
                    .view()
                    .finished_match()
                    .ok_or("A match can be reviewed once it is over")?;
                return ReplayScreen::open(&self.visitor, id, false).await;
            }
            Key::Char('t') => self.chat.open(&self.visitor),
            Key::Char('m') => self.open_menu(),
            _ => return Ok(Step::Quiet),
        }
        self.look_away().await;
        Ok(Step::Redraw)
    }

    async fn load_top_ten(&mut self) -> Result<(), Refusal> {
        let outcome = self.session.scene().and_then(|scene| scene.outcome.as_ref());
        let Some(outcome) = outcome.filter(|outcome| !outcome.card.is_empty()) else {
            return Ok(());
        };
        let cabinet = self.visitor.catalog().find(&self.session.view().room.config.game)?;
        let counted_on = |board: &&crate::engine::Leaderboard| {
            outcome.scores.first().is_none_or(|score| score.board == board.id)
        };
        if let Some(query) =
            cabinet.boards().iter().find(counted_on).map(|board| Query::new(cabinet.id(), board))
        {
            self.top_ten = Some(self.visitor.leaderboard(query).await?.into());
        }
        Ok(())
    }
}

#[async_trait]
impl Screen for RoomScreen {
    fn title(&self) -> String {
        let config = &self.session.view().room.config;
        format!("{}: {}", capitalised(&config.game), self.session.title())
    }

    fn status(&self) -> Option<String> {
        let RoomView { room, spectator, .. } = self.session.view();
        let parts = [
            self.session.is_queueing_elsewhere().then(|| "still looking for an opponent".into()),
            match (room.watchers, spectator) {
                (0, _) => None,
                (1, true) => Some("you are watching".into()),
                (watchers, true) => Some(format!("{watchers} watching, with you")),
                (watchers, false) => Some(format!("{watchers} watching")),
            },
            room.config.access.is_hall().then(|| format!("{} here", room.people.len())),
            (room.config.access.is_private()).then(|| format!("room {}", room.code)),
        ];
        parts.into_iter().flatten().reduce(|all, part| all + " · " + &part)
    }

    fn least_size(&self, width: i32) -> (i32, i32) {
        let needs = self
            .game
            .as_ref()
            .zip(self.session.scene())
            .map(|((_, game), scene)| game.needs(scene, width));
        needs.map_or((40, 14), |needs| (needs.width, needs.height))
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.session.catch_up_clock();
        self.lay_out(canvas);
    }

    fn hints(&self) -> Vec<Hint> {
        if self.chat.is_open() {
            return ChatBox::hints();
        } else if self.menu.is_some() {
            return vec![Hint::new("↑↓", "choose"), Hint::new("Enter", "do it")];
        }
        let view = self.session.view();
        let start = match view.play {
            None => "start",
            Some(_) if self.session.sequel().is_some() => "play a real game",
            Some(_) => "play again",
        };
        let mut hints: Vec<_> = [
            self.can_start().then(|| Hint::new("Enter", start)),
            (view.finished_match().is_some() && !view.room.config.access.is_hall())
                .then(|| Hint::new("v", "review")),
            self.session.pastime().map(|_| Hint::new("b", "play the bot meanwhile")),
        ]
        .into_iter()
        .flatten()
        .collect();
        hints.extend(
            self.game
                .iter()
                .zip(self.session.scene())
                .flat_map(|((_, game), scene)| game.hints(scene)),
        );
        let pausable = view.room.config.pausable
            && self.session.is_host()
            && !self.session.is_between_matches();
        let toggle = if view.room.halt == Some(Halt::Paused) { "go on" } else { "pause" };
        let (pause, menu) = (pausable.then(|| Hint::new("p", toggle)), Hint::new("m", "menu"));
        if view.room.config.access.is_solo() {
            hints.push(menu);
        } else {
            let at = hints.len().min(2);
            hints.splice(at..at, pause.into_iter().chain([menu, Hint::new("t", "talk")]));
        }
        hints
    }

    fn way_out(&self) -> Hint {
        Hint::new("Esc", if self.chat.is_open() || self.menu.is_some() { "close" } else { "leave" })
    }

    fn help(&self) -> String {
        let variant = self.visitor.variant_for(&self.session.view().room.config);
        let game = variant.map(|variant| (variant.screen)().help()).unwrap_or_default();
        format!(
            "{game}\n\nt talks. m opens the room's menu: its line to paste, inviting, resigning and \
             the host's powers. Esc or ! leaves, and keeps the game."
        )
    }

    fn is_typing(&self) -> bool {
        self.chat.is_open()
    }

    fn shows_match_in(&self, room: RoomCode) -> bool {
        self.session.is_in(room) && self.menu.is_none()
    }

    fn has_text_to_copy(&self) -> bool {
        self.menu.is_some() || self.session.view().play.is_none()
    }

    async fn key(&mut self, key: Key) -> Next {
        self.session.note_activity().await;
        if self.chat.is_open() {
            if let Some(line) = self.chat.key(key) {
                self.session.say(&line).await?;
            }
            return Ok(Step::Redraw);
        } else if self.menu.is_some() {
            return self.menu_key(key).await;
        }
        self.session.catch_up_clock();
        let game = self.game.as_mut().zip(self.session.scene());
        match game.map_or(Response::Ignored, |((_, game), scene)| game.key(key, scene)) {
            Response::Ignored => self.room_key(key).await,
            Response::Redraw => Ok(Step::Redraw),
            Response::Refuse(refusal) => Err(refusal),
            Response::Act(action) => self.send(Command::Act(action)).await,
            Response::Prefer(preference, said) => {
                self.session.send(Command::Prefer(preference)).await.map(|()| Step::Say(said))
            }
        }
    }

    fn paste(&mut self, text: &str) {
        self.chat.paste(text);
    }

    async fn wait(&mut self) -> Next {
        Ok(match self.session.changed().await {
            Ok(old) => self.react(&old),
            Err(why) => Step::Home(Some(why.to_string())),
        })
    }

    async fn keep_up(&mut self) {
        while self.dismissed.is_none() {
            self.dismissed = self.session.changed().await.err();
            self.follow_match();
        }
    }

    async fn refresh(&mut self) -> Next {
        if let Some(why) = self.dismissed.take() {
            return Ok(Step::Home(Some(why.to_string())));
        }
        if let Some(config) = self.switching.take().and_then(|mut chosen| chosen.try_recv().ok()) {
            return self.send(Command::Host(HostCommand::Switch(config.into()))).await;
        }
        self.load_top_ten().await?;
        let first_time = !std::mem::replace(&mut self.greeted, true);
        let way_back =
            self.visitor.rejoin_line().filter(|_| first_time && !self.session.view().spectator);
        Ok(way_back.map_or(Step::Redraw, |_| {
            Step::Say(
                "If you are cut off, the secret line in the m menu gets this seat back.".into(),
            )
        }))
    }

    async fn look_away(&mut self) {
        let game = self.game.as_ref().zip(self.session.scene());
        if let Some(action) = game.and_then(|((_, game), scene)| game.look_away(scene)) {
            let _ = self.session.send(Command::Act(action)).await;
        }
    }

    async fn close(&mut self) {
        let _ = self.session.send(Command::Part).await;
        self.visitor.appear_in_lobby();
    }
}
