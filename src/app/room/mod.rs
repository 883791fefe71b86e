//! A room on the screen: its match, its chat, and what comes before and after a match.

mod actions;
pub mod controls;
mod following;
mod layout;
mod menu;
mod menu_items;
mod page;
mod people;
mod score_card;
mod tournament;
mod waiting;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use tokio::{sync::oneshot, time::Instant};

use self::{controls::*, menu::RoomMenu, menu_items::Choosing};
use super::{
    chat::{ChatBox, TALK},
    screen::{Next, Screen, Step},
};
use crate::{
    base::{Refusal, RoomCode},
    engine::{Fixture, MatchId, Scene},
    hub::{RoomSession, Visitor, query_of},
    pages::room::evening::tournament_title,
    pages::today::SHARE,
    render::terminal::form_controls,
    rooms::{Command, Halt, Phase, RoomView},
    scores::LeaderboardPage,
    term::Stay,
    ui::{
        Canvas, Controls, GameScreen, Hint,
        Press::{self, Action},
        Response,
        keys::*,
    },
};

/// Steering keys that are still being pressed when a match ends must not be taken for the room's.
const STEERING_LINGERS: Duration = Duration::from_secs(1);

pub struct RoomScreen {
    visitor: Arc<Visitor>,
    session: RoomSession,
    /// The screen of the current match.
    game: Option<(MatchId, Box<dyn GameScreen>)>,
    chat: ChatBox,
    menu: Option<RoomMenu>,
    /// Whether the last frame had a place for the chat.
    chat_in_sight: bool,
    /// Where the set-up screen sends the game that it was opened for.
    choosing: Option<(Choosing, oneshot::Receiver<Fixture>)>,
    /// Whether the room's own page is in front of its match, and when it will be.
    prefers_page: bool,
    page_due: Option<Instant>,
    top_ten: Option<Box<LeaderboardPage>>,
    won_at: Option<Instant>,
    greeted: bool,
    areas: layout::Areas,
    step_due: Option<Instant>,
    /// What the last match earned, until that has been shown.
    announcement: Option<String>,
    /// Whether the player is being asked if they mean to leave.
    is_leaving: bool,
    /// The last of the room's questions that they said no to.
    waved_away: Option<String>,
    last_steered: Option<Instant>,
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
            choosing: None,
            prefers_page: true,
            page_due: None,
            top_ten: None,
            won_at: None,
            greeted: false,
            areas: layout::Areas::default(),
            step_due: None,
            announcement: None,
            is_leaving: false,
            waved_away: None,
            last_steered: None,
            dismissed: None,
        };
        screen.follow_match();
        screen
    }

    fn is_on_page(&self) -> bool {
        let view = self.session.view();
        view.room.config.access.is_private() && (self.prefers_page || view.play.is_none())
    }

    fn game_in_sight(&self) -> Option<(&dyn GameScreen, &Scene)> {
        let ((_, game), scene) = self.game.as_ref().zip(self.session.scene())?;
        (!self.is_on_page()).then_some((&**game, scene))
    }

    /// Two friends have their tally under the board, and need not be taken away from it.
    fn is_game_night(&self) -> bool {
        let room = &self.session.view().room;
        room.people.len() > 2 || room.playlist.is_some() || room.evening.finished
    }

    /// False only if the player has turned away from their own match, since a new one comes to the
    /// front by itself.
    fn game_on_the_way(&self) -> bool {
        !(self.is_on_page() && self.session.scene().is_some_and(Scene::playing))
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
            cabinet.boards().iter().find(counted_on).map(|board| query_of(cabinet, board))
        {
            self.top_ten = Some(self.visitor.scores().leaderboard(query).await?.into());
        }
        Ok(())
    }
}

#[async_trait]
impl Screen for RoomScreen {
    fn title(&self) -> String {
        let room = &self.session.view().room;
        let game = self.visitor.catalog().name(&room.config.game);
        match room.running_contest() {
            Some(contest) => format!("{game}: {}", tournament_title(contest)),
            None if self.is_on_page() && room.playlist.is_some() => "Game night".into(),
            None => format!("{game}: {}", self.session.title()),
        }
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
            room.locked.then(|| "locked".into()),
            (room.config.access.is_private()).then(|| format!("room {}", room.code)),
        ];
        parts.into_iter().flatten().reduce(|all, part| all + " · " + &part)
    }

    fn least_size(&self, width: i32) -> (i32, i32) {
        let needs = self.game_in_sight().map(|(game, scene)| game.needs(scene, width));
        needs.map_or((40, 14), |needs| (needs.width, needs.height))
    }

    fn tall_size(&self) -> Option<(i32, i32)> {
        let is_plain_view = self.menu.is_none() && self.top_ten.is_none();
        self.game_in_sight()
            .filter(|_| is_plain_view)
            .and_then(|(game, scene)| game.needs(scene, 0).tall_size)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.session.catch_up_clock();
        self.lay_out(canvas);
    }

    fn controls(&self) -> Controls {
        let own = match (&self.menu, self.game_in_sight()) {
            _ if self.chat.is_open() => return ChatBox::controls(),
            (Some(menu), _) if menu.is_typing() => return form_controls(),
            (Some(_), _) => return in_menu(),
            (None, Some((game, scene))) if scene.playing() => playing(game.controls(true)),
            (None, Some((game, _))) if self.session.view().room.config.access.is_private() => {
                watching_friends(game.controls(false))
            }
            (None, Some((game, _))) => watching(game.controls(false)),
            (None, None) if self.is_on_page() => on_page(),
            (None, None) => watching(Controls::default()),
        };
        if self.last_steered.is_some_and(|at| at.elapsed() < STEERING_LINGERS) {
            return Controls { actions: Controls::of(&[STEERING, &own.actions]).actions, ..own };
        }
        own
    }

    fn hints(&self) -> Vec<Hint> {
        if self.chat.is_open() {
            return ChatBox::hints();
        } else if self.is_leaving {
            return vec![YES.labelled("leave")];
        } else if self.menu.as_ref().is_some_and(RoomMenu::is_typing) {
            return vec![CONFIRM.hint()];
        } else if let Some((game, scene)) = self.game_in_sight()
            && self.menu.is_none()
            && self.game_has_text()
        {
            return game.hints(scene);
        } else if self.menu.is_some() {
            return vec![Hint::of(ARROWS, "choose"), CONFIRM.labelled("do it")];
        }
        let (view, on_page) = (self.session.view(), self.is_on_page());
        let start = if self.enter_turns_page() { Some("standings") } else { self.start_label() };
        let question = self.question();
        let is_gathering = on_page && view.room.phase == Phase::Gathering;
        let mut hints: Vec<_> = [
            question.as_ref().map(|_| YES.hint()),
            question.as_ref().map(|_| NO.hint()),
            start.map(|label| CONFIRM.labelled(label)),
            view.room.evening.finished.then(|| COPY_SUMMARY.hint()),
            self.share().map(|_| SHARE.hint()),
            self.can_watch_another()
                .then(|| WATCH.labelled(if on_page { "watch a table" } else { "next table" })),
            is_gathering.then(|| INVITE.hint()),
            self.verb_for(EDIT).map(|_| EDIT.hint()),
            self.verb_for(SKIP).map(|_| SKIP.hint()),
            self.verb_for(OTHER_GAME).map(|_| OTHER_GAME.hint()),
            (view.finished_match().is_some() && !view.room.config.access.is_hall())
                .then(|| REVIEW.hint()),
            self.session.pastime().map(|_| PASS_TIME.hint()),
        ]
        .into_iter()
        .flatten()
        .collect();
        hints.extend(self.game_in_sight().into_iter().flat_map(|(game, scene)| game.hints(scene)));
        if view.room.config.access.is_private() && view.play.is_some() {
            hints.push(TURN_PAGE.labelled(if on_page { "table" } else { "room" }));
        }
        let toggle = if view.room.halt == Some(Halt::Paused) { "go on" } else { "pause" };
        let (pause, menu) = (self.verb_for(PAUSE).map(|_| PAUSE.labelled(toggle)), MENU.hint());
        if view.room.config.access.is_solo() {
            hints.push(menu);
        } else {
            let at = hints.len().min(2);
            hints.splice(at..at, pause.into_iter().chain([menu, TALK.hint()]));
        }
        let controls = self.controls();
        hints.retain(|hint| hint.actions != [BACK] && controls.actions.contains(&hint.actions[0]));
        hints
    }

    fn way_out(&self) -> Hint {
        let game = self.game_in_sight().and_then(|(game, scene)| {
            game.hints(scene).into_iter().find(|hint| hint.actions == [BACK])
        });
        match game {
            _ if self.is_leaving => BACK.labelled("stay"),
            _ if self.chat.is_open() || self.menu.is_some() => BACK.labelled("close"),
            Some(hint) => hint,
            None => BACK.labelled("leave"),
        }
    }

    fn help(&self) -> String {
        let variant = self.visitor.variant_for(&self.session.view().room.config);
        let game = variant.map(|variant| (variant.screen)().help()).unwrap_or_default();
        format!(
            "{game}\n\nThe menu has the line to paste, inviting, resigning and the host's powers. \
             Among friends, a match gives a point for everyone that you finish ahead of."
        )
    }

    fn take_step_due(&mut self) -> Option<Instant> {
        self.step_due.take()
    }

    fn stay(&self) -> Option<Stay> {
        let (view, game) = (self.session.view(), self.game.as_ref().zip(self.session.scene()));
        let in_play = game.filter(|(_, scene)| scene.outcome.is_none() && self.menu.is_none());
        Some(Stay {
            columns: in_play.and_then(|((_, game), scene)| game.needs(scene, 0).phone_columns),
            room: view.room.code,
            is_watching: view.spectator,
            is_playing: self.is_playing(),
            is_own_turn: game.is_some_and(|((_, game), scene)| game.wants_attention(scene)),
        })
    }

    fn is_at_stake(&self) -> bool {
        let game = self.game.as_ref().zip(self.session.scene());
        game.is_some_and(|((_, game), scene)| game.is_at_stake(scene))
    }

    fn shows_match_in(&self, room: RoomCode) -> bool {
        self.session.is_in(room) && self.menu.is_none() && self.game_on_the_way()
    }

    fn has_match_in(&self, room: RoomCode) -> bool {
        self.session.view().room.code == room && self.is_playing()
    }

    fn is_watching_live(&self) -> bool {
        self.session.view().is_watching_live()
    }

    fn has_text_to_copy(&self) -> bool {
        self.menu.is_some() || self.session.view().play.is_none()
    }

    /// The menu and the room's actions are boxed, so that a move need not allocate space for them.
    async fn press(&mut self, press: Press) -> Next {
        self.session.note_activity().await;
        // Any other key is a no, and steering or a move still counts.
        if std::mem::take(&mut self.is_leaving) {
            match press {
                Action(YES) => return Ok(Step::Home(None)),
                Action(BACK) => return Ok(Step::Redraw),
                _ => return self.press(press).await.map(Step::or_redraw),
            }
        }
        if matches!(press, Action(action) if STEERING.contains(&action)) {
            self.last_steered = Some(Instant::now());
        }
        if self.chat.is_open() {
            if let Some(line) = self.chat.press(press) {
                self.session.say(&line).await?;
            }
            return Ok(Step::Redraw);
        } else if self.menu.is_some() {
            return Box::pin(self.menu_press(press)).await;
        }
        self.session.catch_up_clock();
        let response = match (self.is_on_page(), &mut self.game, self.session.scene()) {
            (false, Some((_, game)), Some(scene)) => game.press(press, scene),
            _ => Response::Ignored,
        };
        match response {
            Response::Ignored => match press {
                Action(action) => Box::pin(self.room_action(action)).await,
                Press::Pick(_) | Press::Typed(_) => Ok(Step::Quiet),
            },
            Response::Redraw => Ok(Step::Redraw),
            Response::Say(line) => self.session.say(line).await.map(|()| Step::Redraw),
            Response::Refuse(refusal) => Err(refusal),
            Response::Act(action) => self.send(Command::Act(action)).await,
            Response::Prefer(preference, said) => {
                self.session.send(Command::Prefer(preference)).await.map(|()| Step::Say(said))
            }
        }
    }

    fn paste(&mut self, text: &str) {
        if self.chat.is_open() {
            self.chat.paste(text);
        } else if let Some(menu) = &mut self.menu {
            menu.paste(text);
        } else if self.game_has_text()
            && let Some(((_, game), scene)) = self.game.as_mut().zip(self.session.scene())
        {
            for letter in text.trim().chars() {
                game.press(Press::Typed(crate::term::Key::Char(letter)), scene);
            }
        }
    }

    async fn wait(&mut self) -> Next {
        let changed = match self.page_due {
            Some(due) => tokio::time::timeout_at(due, self.session.changed()).await,
            None => Ok(self.session.changed().await),
        };
        let Ok(changed) = changed else {
            (self.prefers_page, self.page_due) = (true, None);
            return Ok(Step::Redraw);
        };
        Ok(match changed {
            Ok(old) => self.react(&old),
            Err(why) => Step::Home(Some(why.to_string())),
        })
    }

    async fn keep_up(&mut self) {
        while self.dismissed.is_none() {
            match self.session.changed().await {
                Ok(old) => {
                    self.follow_match();
                    self.follow_evening(&old);
                }
                Err(why) => self.dismissed = Some(why),
            }
        }
    }

    async fn refresh(&mut self) -> Next {
        if let Some(why) = self.dismissed.take() {
            return Ok(Step::Home(Some(why.to_string())));
        }
        if let Some((choosing, mut chosen)) = self.choosing.take()
            && let Ok(fixture) = chosen.try_recv()
        {
            return self.use_chosen_game(choosing, fixture).await;
        }
        self.load_top_ten().await?;
        self.session.load_targets().await?;
        if let Some(text) = self.announcement.take() {
            return Ok(Step::Announce(text));
        }
        let first_time = !std::mem::replace(&mut self.greeted, true);
        let way_back =
            self.visitor.rejoin_line().filter(|_| first_time && !self.session.view().spectator);
        Ok(way_back.map_or(Step::Redraw, |_| {
            let menu = self.visitor.settings().keys.name(MENU);
            Step::Say(format!(
                "If you are cut off, your secret way back, in the {menu} menu, gets this seat again."
            ))
        }))
    }

    async fn look_away(&mut self) {
        if let Some(((_, game), scene)) = self.game.as_mut().zip(self.session.scene())
            && let Response::Act(action) = game.press(Action(LOOK_AWAY), scene)
        {
            let _ = self.session.send(Command::Act(action)).await;
        }
    }

    async fn close(&mut self) {
        let _ = self.session.send(Command::Part).await;
    }
}
