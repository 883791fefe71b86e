//! What a room's page offers, from what the room allows and what the player is looking at.

use crate::{
    engine::{RoomConfig, Scene},
    hub::{RoomSession, Visitor, today},
    pages::{
        Offer, Priority,
        recap::RECAP,
        room_actions::*,
        today::{NEXT_DAILY, SHARE},
    },
    rooms::{Halt, NextStep, Phase, Verb},
    ui::{KeyAction, keys::*},
};

pub struct Offers<'a> {
    pub session: &'a RoomSession,
    pub visitor: &'a Visitor,
    /// Whether the standings are in front, and not a match.
    pub is_on_standings: bool,
    /// Whether the finale is being played, and has yet to reach its winner.
    pub is_in_finale: bool,
}

/// What matters most once an evening is over.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterEvening {
    ProposeNextWeek,
    AcceptNextWeek,
    /// Enter has just skipped the finale, so a second one must not begin another evening.
    ShowRecap,
}

impl Offers<'_> {
    pub fn actions(&self) -> &'static [KeyAction] {
        let view = self.session.view();
        match &view.play {
            _ if view.display.is_some() => ON_DISPLAY,
            _ if self.is_on_standings => ON_STANDINGS,
            Some(play) if play.scene.playing() => {
                playing(&self.session.ruleset(play).controls(true))
            }
            Some(_) if view.room.config.access.is_private() => WATCHING_FRIENDS,
            _ => WATCHING,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.session.scene().is_some_and(Scene::playing)
    }

    /// The room's next step, if confirming takes it, and that in a word or two.
    pub fn on_confirm(&self) -> Option<(NextStep, &'static str)> {
        let view = self.session.view();
        // In a match, the same key sends a move.
        if self.is_playing() && view.room.waits.halt != Some(Halt::Paused) {
            return None;
        }
        let is_watching = view.room.phase == Phase::Playing && !self.is_on_standings;
        let step = view.next_step()?;
        let label = match step {
            // These two have keys of their own.
            NextStep::GoOnWithoutMissing | NextStep::PlayBot => return None,
            NextStep::FillPack(kind) => kind.row().add_label,
            NextStep::StartRound => "start now",
            NextStep::PlayAgain if view.room.phase == Phase::Playing => "play again",
            _ if is_watching => return None,
            NextStep::GoOnWithoutHost => "go on without the host",
            _ if view.room.phase == Phase::Podium => "new evening",
            NextStep::ShowPodium => "podium",
            _ if self.session.sequel().is_some() && view.room.config.daily => "fresh puzzle",
            _ if self.session.sequel().is_some() => "go on",
            NextStep::PlayAgain => "play again",
            NextStep::StartFirstMatch | NextStep::StartListedGame => "start",
        };
        Some((step, label))
    }

    /// What confirming does at the podium, in place of beginning another evening.
    pub fn after_evening(&self) -> Option<AfterEvening> {
        let view = self.session.view();
        let is_long_past = view.room.evening.is_long_past(self.visitor.now());
        if !self.is_on_standings
            || view.room.phase != Phase::Podium
            || is_long_past
            || view.spectator
        {
            return None;
        } else if view.allows(Verb::SameAgain) {
            return Some(AfterEvening::ProposeNextWeek);
        }
        let is_unanswered = view.room.next_evening.as_ref().is_some_and(|next| {
            !next.has_begun
                && next.coming.iter().chain(&next.not_coming).all(|it| it.id != view.you.id)
        });
        Some(if is_unanswered { AfterEvening::AcceptNextWeek } else { AfterEvening::ShowRecap })
    }

    /// Just after a match, Enter is as likely a last move as a wish for the next game.
    pub fn confirming_turns_page(&self) -> bool {
        let view = self.session.view();
        !self.is_on_standings
            && view.room.config.access.is_private()
            && view.room.is_game_night()
            && view.finished_match().is_some()
    }

    pub fn can_watch_another(&self) -> bool {
        self.session.view().has_table_to_watch(!self.is_on_standings)
    }

    /// The verb that an action stands for, if that is on offer.
    pub fn verb_for(&self, action: KeyAction) -> Option<Verb> {
        let view = self.session.view();
        let if_suggested = |verb| view.suggests(verb).then_some(verb);
        let if_in_menu = |verb| view.may().menu_label(verb, None).map(|_| verb);
        match action {
            EDIT if self.is_on_standings => if_suggested(Verb::EditPlaylist),
            SKIP if self.is_on_standings => if_suggested(Verb::Skip),
            OTHER_GAME if self.is_on_standings => if_suggested(Verb::Switch),
            CONFIRM => if_suggested(Verb::Ready),
            NEXT_EVENING => if_in_menu(Verb::ShowSchedule),
            INVITE => if_in_menu(Verb::Invitation),
            PAUSE => view.pause_verb(),
            _ => None,
        }
    }

    pub fn share(&self) -> Option<String> {
        today::share(self.visitor, self.session.view().play.as_ref()?)
    }

    /// The room's config, if the player has just finished a match of it alone.
    fn finished_alone(&self) -> Option<&RoomConfig> {
        let view = self.session.view();
        let is_finished = view.finished_match().is_some() && !view.spectator;
        Some(&*view.room.config).filter(|config| is_finished && config.access.is_solo())
    }

    pub fn has_next_daily(&self) -> bool {
        self.finished_alone().is_some_and(|config| config.daily)
    }

    /// A private room for the puzzle that has just been finished.
    pub fn race(&self) -> Option<RoomConfig> {
        let info = self.visitor.catalog().find(&self.finished_alone()?.game).ok()?;
        info.usual_for_friends().filter(|_| info.is_puzzle())
    }

    pub fn all(&self, has_question: bool) -> Vec<Offer> {
        let (view, on_standings) = (self.session.view(), self.is_on_standings);
        let (room, access) = (&view.room, &view.room.config.access);
        if room.phase == Phase::Briefing && view.display.is_none() {
            let ready = view.suggests(Verb::Ready).then(|| Offer::primary("ready"));
            let tools = [&MENU, &TALK].map(|it| Offer::of(it).with_priority(Priority::Tool));
            return ready.into_iter().chain(tools).collect();
        }
        if self.is_in_finale && on_standings && view.display.is_none() && !has_question {
            return vec![Offer::primary("skip"), Offer::of(&TALK).with_priority(Priority::Tool)];
        }
        let start = match self.after_evening() {
            Some(AfterEvening::ProposeNextWeek) => Some("same again next week?"),
            Some(AfterEvening::AcceptNextWeek) => Some("I am coming"),
            Some(AfterEvening::ShowRecap) => Some("recap"),
            None if self.confirming_turns_page() => Some("standings"),
            None => self.on_confirm().map(|(_, label)| label),
        };
        let is_over = room.evening.finished;
        let has_new_evening = self.after_evening().is_some() && self.on_confirm().is_some();
        let deal = view.is_idle.then_some("deal me in");
        let can_react = view.is_watching_live() && !on_standings;
        let if_verb =
            |action: &'static KeyAction| self.verb_for(*action).map(|_| Offer::of(action));
        let watch = if on_standings { "watch a table" } else { "next table" };
        let pause = match room.waits.halt {
            Some(Halt::Paused) => Offer::labelled(&PAUSE, "go on").with_priority(Priority::Tool),
            _ if room.waits.can_stop_waiting => Offer::labelled(&PAUSE, "go on without them"),
            _ if room.is_timed_solo() => Offer::labelled(&PAUSE, "pause")
                .or_longer("pause (unranked)")
                .with_priority(Priority::Tool),
            _ => Offer::labelled(&PAUSE, "pause").with_priority(Priority::Tool),
        };
        let other_side = match on_standings {
            true => Offer::labelled(&TURN_PAGE, "table").or_longer("the game"),
            false => Offer::labelled(&TURN_PAGE, "room").or_longer("standings"),
        };
        let menu_priority = if access.is_solo() { Priority::Minor } else { Priority::Tool };
        let offers = [
            has_question.then(|| Offer::of(&YES)),
            has_question.then(|| Offer::of(&NO)),
            self.has_next_daily().then(|| Offer::of(&NEXT_DAILY)),
            start.or(deal).map(Offer::primary),
            (is_over && !view.spectator && self.after_evening() != Some(AfterEvening::ShowRecap))
                .then(|| Offer::of(&RECAP)),
            has_new_evening.then(|| Offer::of(&NEW_EVENING)),
            is_over.then(|| Offer::of(&COPY_SUMMARY)),
            (is_over && self.session.whole_recap().is_some())
                .then(|| Offer::of(&FINALE).or_longer("watch again")),
            self.share().map(|_| Offer::of(&SHARE)),
            self.race().map(|_| Offer::of(&RACE_FRIENDS)),
            self.can_watch_another().then(|| Offer::labelled(&WATCH, watch)),
            (on_standings && view.suggests(Verb::Invitation)).then(|| Offer::of(&INVITE)),
            if_verb(&EDIT).filter(|_| !is_over).map(|offer| offer.or_longer("edit the playlist")),
            if_verb(&SKIP).map(|offer| offer.or_longer("skip this game")),
            if_verb(&OTHER_GAME).filter(|_| !is_over),
            view.suggests(Verb::ShowSchedule).then(|| Offer::of(&NEXT_EVENING)),
            can_react.then(|| Offer::of(&APPLAUD)),
            can_react.then(|| Offer::of(&GROAN)),
            (view.finished_match().is_some() && !access.is_hall() && !(is_over && on_standings))
                .then(|| Offer::of(&REVIEW)),
            self.session.pastime().map(|_| Offer::of(&PASS_TIME)),
            (access.is_private() && view.play.is_some() && !self.confirming_turns_page())
                .then(|| other_side.with_priority(Priority::Minor)),
            self.verb_for(PAUSE).map(|_| pause),
            Some(Offer::of(&MENU).with_priority(menu_priority)),
            (!access.is_solo()).then(|| Offer::of(&TALK).with_priority(Priority::Tool)),
        ];
        let actions = self.actions();
        offers.into_iter().flatten().filter(|offer| actions.contains(&offer.actions[0])).collect()
    }
}
