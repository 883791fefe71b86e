//! What the room's own keys do, and when each is on offer.

use super::{RoomScreen, controls::*, menu_items::MenuPage};
use crate::{
    app::{
        chat::TALK,
        page_screen::show,
        replay::ReplayScreen,
        screen::{Next, Screen, Step},
    },
    engine::Scene,
    hub::Destination,
    pages::room::evening::EveningReport,
    pages::{prompt::HandoutPage, today::SHARE},
    rooms::{Command, Halt, Next as NextUp, Phase, RoomQuestion, Starting, Verb},
    ui::{KeyAction, keys::*},
};

impl RoomScreen {
    /// What Enter starts, in a word or two. It never takes the player away from their own match.
    pub(super) fn start_label(&self) -> Option<&'static str> {
        let view = self.session.view();
        let is_free = !self.is_playing() || view.room.halt == Some(Halt::Paused);
        let is_playing = view.room.phase == Phase::Playing;
        Some(
            match view
                .may()
                .starting(Verb::Start)
                .ok()
                .filter(|_| is_free && view.allows(Verb::Start))?
            {
                Starting::Vote if is_playing && !self.is_on_page() => return None,
                Starting::Vote => "go on without the host",
                Starting::NextRound => "start now",
                Starting::OwnTable(_) => "play again",
                Starting::AlreadyBegun => return None,
                Starting::Next(_) if is_playing && !self.is_on_page() => return None,
                Starting::Next(_) if view.room.phase == Phase::Podium => "new evening",
                Starting::Next(NextUp::Podium) => "podium",
                Starting::Next(_) if self.session.sequel().is_some() => "go on",
                Starting::Next(NextUp::Current) if view.play.is_some() => "play again",
                Starting::Next(_) => "start",
            },
        )
    }

    fn can_vote(&self) -> bool {
        self.session.view().may().starting(Verb::Start) == Ok(Starting::Vote)
    }

    /// The room's question, unless the player has waved it away.
    pub(super) fn question(&self) -> Option<RoomQuestion> {
        self.session.view().question().filter(|it| Some(&it.text) != self.waved_away.as_ref())
    }

    /// Enter, just after a match, is as likely a last move as a wish for the next game.
    pub(super) fn enter_turns_page(&self) -> bool {
        !self.is_on_page()
            && self.is_game_night()
            && self.session.view().room.config.access.is_private()
            && self.session.view().finished_match().is_some()
    }

    pub(super) fn can_watch_another(&self) -> bool {
        let view = self.session.view();
        let is_watching = !self.is_on_page() && !self.session.is_between_matches();
        view.room.tables_in_play().count() > usize::from(is_watching)
            && view.may().is_of_use(Verb::Watch, None)
    }

    /// The verb that a key of the room's page stands for, if that is on offer.
    pub(super) fn verb_for(&self, action: KeyAction) -> Option<Verb> {
        let view = self.session.view();
        let (on_page, has_playlist) = (self.is_on_page(), view.room.playlist.is_some());
        let verb = match action {
            EDIT if on_page && has_playlist => Verb::EditPlaylist,
            SKIP if on_page => Verb::Skip,
            OTHER_GAME if on_page && !has_playlist => Verb::Switch,
            INVITE if view.room.config.access.is_private() => Verb::Invitation,
            PAUSE if view.room.halt == Some(Halt::Paused) && self.can_vote() => Verb::Start,
            PAUSE => Verb::Pause,
            _ => return None,
        };
        view.allows(verb).then_some(verb)
    }

    pub(super) fn share(&self) -> Option<String> {
        self.visitor.dailies().share(self.session.view().play.as_ref()?)
    }

    pub(super) fn is_playing(&self) -> bool {
        self.session.scene().is_some_and(Scene::playing)
    }

    pub(super) fn game_has_text(&self) -> bool {
        self.game_in_sight().is_some_and(|(game, scene)| game.controls(scene.playing()).is_text)
    }

    pub(super) async fn room_action(&mut self, action: KeyAction) -> Next {
        let room = self.session.view().room.clone();
        match action {
            QUIT if self.is_playing() => return Ok(Step::Quiet),
            BACK | LEAVE if self.is_at_stake() => self.is_leaving = true,
            BACK | LEAVE | QUIT => return Ok(Step::Home(None)),
            CONFIRM if self.enter_turns_page() => self.prefers_page = true,
            CONFIRM if self.start_label().is_some() => {
                if let Some(config) = self.session.sequel() {
                    return Ok(Step::Go(Destination::Play(Box::new(config.into()))));
                }
                // A rematch that the other has just asked for too is then no error.
                let is_rematch = room.next == NextUp::Current
                    && self.session.view().allows(Verb::Again)
                    && !self.can_vote();
                return self.send(if is_rematch { Command::Again } else { Command::Start }).await;
            }
            YES | NO => {
                let Some(RoomQuestion { text, yes, no }) = self.question() else {
                    return Ok(Step::Quiet);
                };
                match if action == YES { Some(yes) } else { no } {
                    Some(answer) => return self.send(answer).await.map(Step::or_redraw),
                    None => self.waved_away = Some(text),
                }
                return Ok(Step::Redraw);
            }
            TURN_PAGE if room.config.access.is_private() => {
                (self.prefers_page, self.page_due) = (!self.is_on_page(), None);
            }
            WATCH if self.can_watch_another() => {
                self.session.send(Command::Watch(None)).await?;
                return self.turn_to_table();
            }
            _ if let Some(verb) = self.verb_for(action) => {
                return self.do_verb(verb, Vec::new()).await;
            }
            COPY_SUMMARY if room.evening.finished => {
                let summary = EveningReport::of(&room).summary(self.visitor.catalog()).join("\n");
                return show(&self.visitor, HandoutPage::copied("The evening", summary)).await;
            }
            SHARE => {
                let Some(result) = self.share() else { return Ok(Step::Quiet) };
                return show(&self.visitor, HandoutPage::copied("Your daily", result)).await;
            }
            PASS_TIME if self.session.pastime().is_some() => {
                let old = self.session.pass_time().await?;
                return Ok(self.react(&old));
            }
            REVIEW => {
                let id = self
                    .session
                    .view()
                    .finished_match()
                    .ok_or("A match can be reviewed once it is over")?;
                return ReplayScreen::review(&self.visitor, id).await;
            }
            TALK => self.chat.open(&self.visitor),
            MENU => self.open_menu(MenuPage::Main),
            _ => return Ok(Step::Quiet),
        }
        self.look_away().await;
        Ok(Step::Redraw)
    }
}
