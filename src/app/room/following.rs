//! Keeping up with the room: what a new view changes on the screen.

use std::{sync::Arc, time::Duration};

use tokio::time::Instant;

use super::RoomScreen;
use crate::{
    app::screen::{Next, Step},
    base::text::listed,
    rooms::{Command, Play, RoomView},
    store::NEW_BEST,
};

/// How long a finished match stays in sight at a game night, before the standings.
const LAST_LOOK: Duration = Duration::from_secs(3);

fn announcement(play: &Play) -> Option<String> {
    match play.earned().collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(only.announcement()),
        ref several => {
            Some(format!("Achievements: {}!", listed(several.iter().map(|earned| earned.title))))
        }
    }
}

impl RoomScreen {
    pub(super) fn follow_match(&mut self) {
        let (room, play) = (&self.session.view().room, self.session.view().play.as_ref());
        if self.game.as_ref().map(|(id, _)| *id) == play.map(|play| play.id) {
            return;
        }
        self.game = play.map(|play| (play.id, (self.session.variant(play).screen)()));
        (self.top_ten, self.won_at, self.page_due) = (None, None, None);
        self.prefers_page = match play.map(|play| &play.scene) {
            Some(scene) if scene.outcome.is_some() => self.is_game_night(),
            // With several tables to choose from, someone who is free stays where they can see all.
            Some(scene) if scene.own.is_none() => {
                self.prefers_page && room.tables_in_play().count() > 1
            }
            Some(_) => false,
            None => true,
        };
    }

    pub(super) fn follow_evening(&mut self, old: &RoomView) {
        let new = self.session.view();
        if new.room.evening.finished && !old.room.evening.finished {
            (self.prefers_page, self.won_at) = (true, Some(Instant::now()));
        } else if new.finished_match().is_some()
            && old.finished_match() != new.finished_match()
            && self.is_game_night()
        {
            self.page_due = Some(Instant::now() + LAST_LOOK);
        }
    }

    pub(super) fn turn_to_table(&mut self) -> Next {
        let step = self.catch_up()?;
        (self.prefers_page, self.page_due) = (false, None);
        Ok(if matches!(step, Step::Home(_)) { step } else { Step::Redraw })
    }

    /// Decides how little need be done about the room having changed from `old`.
    pub(super) fn react(&mut self, old: &RoomView) -> Step {
        self.follow_match();
        self.follow_evening(old);
        let new = self.session.view();
        self.step_due = new.step_since(old).or(self.step_due);
        let same_room = Arc::ptr_eq(&old.room, &new.room);
        let is_mentioned =
            self.visitor.social().is_mentioned_since(old.room.chat.last_number(), &new.room.chat);
        if !same_room && !self.chat_in_sight {
            let heard = self.visitor.social().hears(&new.room.chat);
            let unseen = heard.last().filter(|line| line.number > old.room.chat.last_number());
            if let Some(line) = unseen
                && new.finished_match() == old.finished_match()
            {
                let said = format!("{}: {}", line.from.name, line.text);
                return if is_mentioned { Step::Alert(said) } else { Step::Say(said) };
            }
        }
        if is_mentioned && new.finished_match() == old.finished_match() {
            return Step::Ring;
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
            // Someone who comes back to a finished match has been told already.
            self.announcement = before.and_then(|_| announcement(play));
            return Step::Refresh;
        }
        if game.wants_attention(&play.scene)
            && !before.is_some_and(|earlier| game.wants_attention(earlier))
        {
            return Step::Ring;
        }
        let of_room = if same_room { Some(Vec::new()) } else { self.changes_in_hall(old) };
        let Some(mut parts) = of_room.filter(|_| self.menu.is_none()) else { return Step::Redraw };
        if self.is_on_page() {
            return Step::Quiet;
        }
        let Some(of_game) = before.and_then(|before| game.changes(before, &play.scene)) else {
            return Step::Redraw;
        };
        if parts.is_empty() {
            return Step::Patch(of_game);
        }
        parts.extend(of_game);
        Step::Patch(parts)
    }

    /// Takes in every view that is waiting, so that the next key meets the match as it is.
    pub(super) fn catch_up(&mut self) -> Next {
        let mut oldest = None;
        while let Some(old) = self.session.changed_already() {
            match old {
                Ok(old) => oldest = oldest.or(Some(old)),
                Err(why) => return Ok(Step::Home(Some(why.to_string()))),
            }
        }
        Ok(oldest.map_or(Step::Quiet, |old| self.react(&old)))
    }

    pub(super) async fn send(&mut self, command: Command) -> Next {
        self.session.send(command).await?;
        self.catch_up()
    }
}
