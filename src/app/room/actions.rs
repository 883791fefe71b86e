//! What the room's own keys do, and when each is on offer.

use super::{
    RoomScreen,
    controls::*,
    menu_items::{Choosing, Item, MenuPage},
};
use crate::{
    app::{
        chat::TALK,
        prompt::Handout,
        replay::ReplayScreen,
        screen::{Next, Screen, Step, open},
    },
    engine::Scene,
    hub::{Destination, EveningReport, PlaylistEdit},
    rooms::{Command, HostCommand, RoomView},
    ui::{KeyAction, keys::*},
};

impl RoomScreen {
    pub(super) fn can_start(&self) -> bool {
        let RoomView { room, play, spectator, .. } = self.session.view();
        let allowed = match play {
            _ if *spectator || room.config.access.is_hall() => false,
            _ if room.running_contest().is_some() => {
                self.session.is_host() && room.starts_at.is_some()
            }
            _ if self.session.is_run_by_host() => self.session.is_host(),
            _ if self.session.is_left_out() && !self.session.is_host() => false,
            None => {
                room.config.access.is_private()
                    && room.players().count() >= room.config.fewest_people
            }
            Some(_) => !(room.config.access.is_public() && self.session.is_ready()),
        };
        allowed && self.session.is_between_matches()
    }

    /// Enter, just after a match, is as likely a last move as a wish for the next game.
    pub(super) fn enter_turns_page(&self) -> bool {
        !self.is_on_page()
            && self.is_game_night()
            && self.session.view().room.config.access.is_private()
            && self.session.view().finished_match().is_some()
    }

    pub(super) fn can_watch_another(&self) -> bool {
        let in_play = self.session.view().room.tables_in_play().count();
        let is_watching = !self.is_on_page() && !self.session.is_between_matches();
        in_play > usize::from(is_watching) && !self.session.scene().is_some_and(Scene::playing)
    }

    pub(super) fn can_run_playlist(&self) -> bool {
        let room = &self.session.view().room;
        self.is_on_page()
            && self.session.is_host()
            && room.playlist.is_some()
            && room.running_contest().is_none()
    }

    pub(super) fn can_switch(&self) -> bool {
        let room = &self.session.view().room;
        self.is_on_page()
            && self.session.is_between_matches()
            && self.session.is_host()
            && room.playlist.is_none()
            && room.running_contest().is_none()
    }

    pub(super) fn share(&self) -> Option<String> {
        self.visitor.share(self.session.view().play.as_ref()?)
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
            CONFIRM if self.can_start() => {
                if let Some(config) = self.session.sequel() {
                    return Ok(Step::Go(Destination::Play(Box::new(config.into()))));
                }
                self.session.start_next().await?;
                return self.catch_up();
            }
            TURN_PAGE if room.config.access.is_private() => {
                (self.prefers_page, self.page_due) = (!self.is_on_page(), None);
            }
            WATCH if self.can_watch_another() => {
                self.session.watch_next_table().await?;
                return self.turn_to_table();
            }
            INVITE if room.config.access.is_private() => {
                return self.carry_out(Item::Invitation).await;
            }
            COPY_SUMMARY if room.evening.finished => {
                return open(Handout::copied(
                    "The evening",
                    EveningReport::of(&room).summary(self.visitor.catalog()).join("\n"),
                ));
            }
            SHARE => {
                let Some(result) = self.share() else { return Ok(Step::Quiet) };
                return open(Handout::copied("Your daily", result));
            }
            EDIT if self.can_run_playlist() => self.open_menu(MenuPage::Playlist),
            SKIP if self.can_run_playlist() => {
                self.session.edit_playlist(PlaylistEdit::Remove(0)).await?
            }
            OTHER_GAME if self.can_switch() => {
                return self.carry_out(Item::Choose(Choosing::Switch)).await;
            }
            PAUSE if self.session.view().room.config.pausable => {
                return self.send(Command::Host(HostCommand::Pause)).await;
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
