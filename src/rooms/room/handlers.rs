//! Carrying out what viewers ask of a room. Whether they may is in `view/verbs.rs`.

use serde_json::Value;

use super::{
    Room,
    event::{ClientMode, Effect},
    secrets::{check_harmless, check_text_in_move, overhear},
    table::Table,
};
use crate::{
    base::{Appointment, Player, PlayerId, Refusal, RefusalKind, refuse},
    engine::{Change, Input, Moderation, Seat},
    rooms::{
        live::{LiveMatch, Sight},
        party::{Claim, ClaimState, MOST_CLUB_MEMBERS, ViewerId},
        view::{Argument, Command, Halt, ONLY_A_DISPLAY, Permissions, Verb},
    },
    store::Driver,
};

impl Room {
    pub(super) fn command(&mut self, id: ViewerId, command: Command) -> Result<(), Refusal> {
        let gone = RefusalKind::Ended.because("You are no longer in this room");
        let viewer = self.audience.get(id).ok_or(gone)?;
        let (you, is_spectator, mode) = (viewer.player.clone(), viewer.spectator, viewer.mode);
        if viewer.display.is_some() && command.verb().is_some_and(|verb| verb != Verb::Watch) {
            refuse!(Forbidden: "{ONLY_A_DISPLAY}");
        }
        if !is_spectator && !matches!(command, Command::Part) {
            self.note_sign_of_life(id, you.id);
        }
        let is_stored_first = command.is_stored_first();
        match command {
            // These come so often that they are not worth describing the room for.
            Command::Verb(Verb::Say, Argument::Text(text)) if is_spectator => {
                check_harmless(&self.tables, you.id, &text)?;
                self.say(you, text);
            }
            Command::Verb(Verb::Say, Argument::Text(text)) => {
                match overhear(&self.tables, you.id, &text)? {
                    Some(action) => {
                        self.act(id, action, Sight::Present)?;
                        let why = "That counted as a guess, so it is not in the chat.";
                        self.effects.push(Effect::Tell(id, why.into()));
                    }
                    None => self.say(you, text),
                }
            }
            Command::OnAnotherPage(is_covered) => {
                self.audience.edit(id, |viewer| viewer.is_on_another_page = is_covered);
            }
            Command::Language(language) => self.audience.edit(id, |it| it.language = language),
            Command::Activity | Command::Part if is_spectator => {}
            Command::Act(_) | Command::Steer(_) | Command::Draft(_) | Command::Prefer(_)
                if is_spectator =>
            {
                refuse!(Forbidden: "You are only watching")
            }
            Command::Activity => self.wake_idler(id, you.id),
            Command::Part => {
                self.party.members.edit(you.id, |member| member.parted = true);
                self.party.schedule.edit_tournament(|it| it.set_walked_out(you.id, true));
            }
            Command::Act(action) => {
                check_text_in_move(&self.tables, you.id, &action)?;
                self.act(id, action, Sight::Present)?;
            }
            Command::Steer(steer) => {
                let sight = match steer.step {
                    Some(step) => Sight::Named(step),
                    None if mode == ClientMode::Screen => Sight::Estimated,
                    None => Sight::Present,
                };
                self.act(id, steer.action(), sight)?;
            }
            Command::Draft(action) => {
                if let Some((live, Some(seat))) = self.match_on_show(id) {
                    live.keep_draft(seat, action);
                }
            }
            Command::Prefer(preference) => {
                self.party.members.edit(you.id, |member| member.preference = preference);
            }
            Command::Verb(verb, argument) => {
                let state = self.state();
                let may = Permissions::new(&state, &you, is_spectator);
                may.check(verb)?;
                self.carry_out(id, &may, verb, argument)?;
                if is_stored_first {
                    self.saver.note_urgent_change();
                }
                self.audience.serve(id);
                if state.host == Some(you.id) {
                    self.audience.hurry();
                }
            }
        }
        Ok(())
    }

    /// The handler of each verb that changes the room. The verb is allowed, and the room is stored
    /// before its sender is answered.
    fn carry_out(
        &mut self,
        id: ViewerId,
        may: &Permissions,
        verb: Verb,
        argument: Argument,
    ) -> Result<(), Refusal> {
        use Argument::*;
        let (you, date) = (may.you, self.now.date);
        if may.is_host() && self.lock_advice.take().is_some() {
            self.audience.note_room_change();
        }
        let (members, schedule) = (&mut self.party.members, &mut self.party.schedule);
        match (verb, argument) {
            (Verb::Start | Verb::Again, _) => self.start(you.id, may.starting(verb)?)?,
            (Verb::Ready, _) => {
                self.briefing.note_ready(you.id);
                self.audience.note_room_change();
            }
            // It has just ended by itself, which nobody can see until that is stored.
            (Verb::Resign, _) if self.tables.is_ending_for(you.id) => {}
            (Verb::Resign, _) => {
                self.note_driver(id);
                self.tables.resign(you.id, self.now.instant)?;
            }
            (Verb::Pause, _) if !schedule.is_paused() && may.room.waits.can_stop_waiting => {
                self.stop_waiting()
            }
            (Verb::Pause, _) => schedule.set_paused(!schedule.is_paused()),
            (Verb::Stop | Verb::StopTournament, _) => self.stop(),
            (Verb::Timers, Choice(is_relaxed)) => schedule.set_relaxed(is_relaxed),
            (Verb::Strike, Number(at)) => self.remove_work(id, Moderation::Strike(at))?,
            (Verb::Wipe, _) => self.remove_work(id, Moderation::Wipe)?,
            (Verb::Switch | Verb::Tournament, Game(planned_game)) => {
                self.switch(planned_game, you.id)?
            }
            (Verb::EditPlaylist, Playlist(edit)) => {
                schedule.edit_playlist(edit)?;
                self.party.clear_votes();
            }
            (Verb::Skip, _) => {
                schedule.skip();
                self.party.clear_votes();
            }
            (Verb::Vote, Number(at)) => {
                let ballot = &may.room.next.ballot.0;
                let Some((planned_game, _)) = ballot.get(at) else {
                    refuse!(Invalid: "The games go from 1 to {last}", last = ballot.len());
                };
                members.edit(you.id, |it| it.vote = Some(planned_game.config.game.clone()));
            }
            (Verb::Finish, _) => self.finish_evening(),
            (Verb::EditPack(kind), Pack(edit)) => {
                let done = self.party.packs.edit(kind, edit, may.is_host())?;
                self.effects.push(Effect::Tell(id, done));
            }
            (Verb::Lock, _) => members.lock(self.audience.spectators().map(|it| it.id)),
            (Verb::Unlock, _) => members.unlock(),
            (Verb::CloseDisplays, _) => {
                members.forget_displays();
                let why = RefusalKind::Ended.because("The host has closed this display");
                self.dismiss_all(|viewer| viewer.display.is_some(), why);
            }
            (Verb::Club, Text(name)) => {
                check_harmless(&self.tables, you.id, &name)?;
                self.make_club(name)?;
            }
            (Verb::SameAgain, Meeting(name, appointment)) => {
                self.meet_again(you, name, appointment)?
            }
            (Verb::Schedule, Appointment(appointment)) => {
                appointment.iter().try_for_each(|it| it.check_is_to_come(date))?;
                self.party.club.set_appointment(appointment, members, date);
            }
            (Verb::Coming, Choice(is_coming)) => {
                let answer = may.room.next_evening.as_ref().map(|next| (next.start, is_coming));
                members.edit(you.id, |member| member.answer = answer);
            }
            (Verb::Nick, Nickname(nickname)) => {
                let renamed = self.take_nickname(you, &nickname)?;
                self.replace_player(you.id, &renamed);
            }
            (Verb::Watch, Name(name)) => self.watch(id, may, Some(name))?,
            (Verb::Watch, _) => self.watch(id, may, None)?,
            (Verb::Claim, Name(name)) => {
                let away = may.find(verb, &name)?.id;
                self.claims.put(Claim { away, back: you.id, state: ClaimState::Asked });
            }
            (Verb::Allow, _) => {
                let Claim { away, back, .. } = may.claim_to_answer()?;
                self.reseat(away, back);
            }
            (Verb::Deny, _) => self.deny(may.claim_to_answer()?),
            (Verb::Reseat, Names(names)) => {
                let [away, back] = &names[..] else {
                    refuse!(Invalid: "reseat takes two names: the one who is away, and who they are now")
                };
                self.reseat(may.find(verb, away)?.id, may.find_returner(back)?.id);
            }
            (Verb::Bench | Verb::Unbench, Name(name)) => {
                members.edit(may.find(verb, &name)?.id, |it| it.sits_out = verb == Verb::Bench);
            }
            (Verb::Pair, Names(names)) => self.tables.add(Table::Waiting(may.find_pair(&names)?)),
            (Verb::Host, Name(name)) => members.choose_host(may.find(verb, &name)?.id),
            (Verb::Remove, Name(name)) => {
                let player = may.find(verb, &name)?;
                if player.guest && members.get(player.id).is_none_or(|it| !it.has_key) {
                    self.lock_advice = Some(player.name.clone());
                }
                self.remove(player);
            }
            (Verb::Readmit, Name(name)) => self.readmit(may.find(verb, &name)?)?,
            _ => refuse!(Invalid: "That is typed as: {usage}", usage = verb.usage()),
        }
        Ok(())
    }

    fn note_sign_of_life(&mut self, id: ViewerId, player: PlayerId) {
        let was_passed_over = self.host_watch.passed_over() == Some(player);
        self.host_watch.note_sign_of_life(player, &mut self.timers);
        if was_passed_over {
            self.take_seat(id);
        }
    }

    /// A hall deals again to someone whom it had left out for being idle.
    fn wake_idler(&mut self, id: ViewerId, player: PlayerId) {
        if self.party.members.note_activity(player) {
            self.audience.edit(id, |viewer| viewer.is_idle = false);
            self.take_seat(id);
            self.audience.place(&self.tables, Some(id));
            self.audience.serve(id);
        }
    }

    fn watch(
        &mut self,
        id: ViewerId,
        may: &Permissions,
        name: Option<String>,
    ) -> Result<(), Refusal> {
        let live = match name {
            Some(name) => {
                let player = may.find(Verb::Watch, &name)?.id;
                self.tables.shown().rfind(|live| live.seat_of(player).is_some())
            }
            None if may.is_seated() => refuse!("You have a match of your own to play"),
            None => {
                self.tables.next_to_watch(self.audience.get(id).and_then(|viewer| viewer.table))
            }
        };
        let live = live.ok_or(RefusalKind::NotFound.because("No match is being played"))?;
        self.audience.edit(id, |viewer| {
            viewer.table = Some(live.id);
            viewer.seat = if viewer.spectator { None } else { live.seat_of(viewer.player.id) };
        });
        Ok(())
    }

    /// The match that the viewer is looking at, and their seat in it.
    fn match_on_show(&mut self, id: ViewerId) -> Option<(&mut LiveMatch, Option<Seat>)> {
        let viewer = self.audience.get(id)?;
        Some((self.tables.find_mut(viewer.table?)?, viewer.seat))
    }

    fn note_driver(&mut self, id: ViewerId) {
        if self.audience.get(id).is_some_and(|viewer| viewer.mode == ClientMode::Json)
            && let Some((live, Some(seat))) = self.match_on_show(id)
        {
            live.change_seat(seat, |row| row.driver = Driver::Program);
        }
    }

    fn act(&mut self, id: ViewerId, action: Value, sight: Sight) -> Result<(), Refusal> {
        if let Some(why) = self.saver.trouble() {
            refuse!(Unavailable: "{}", Halt::CannotSave(why.clone()));
        } else if self.party.schedule.is_paused() && self.config().access.is_solo() {
            refuse!("The game is paused. Pause again to go on");
        } else if self.party.schedule.is_paused() {
            refuse!("{}", Halt::Paused);
        }
        let now = self.now.instant;
        let (live, seat) = self.match_on_show(id).ok_or("The game has not started")?;
        let seat = seat.ok_or("You have no seat in this match, so you are watching")?;
        let is_work = (live.rules.work_in)(&action).is_some();
        let change = live.apply_as_seen(Input::Act(seat, action), sight, now)?;
        live.note_move(seat, is_work);
        self.note_driver(id);
        if matches!(change, Change::Own | Change::Shown) {
            self.audience.serve(id);
        }
        Ok(())
    }

    fn say(&mut self, speaker: Player, text: String) {
        self.chat.add(speaker, text);
        self.audience.note_room_change();
    }

    /// Takes an answer or a drawing from the match that the host is looking at.
    fn remove_work(&mut self, id: ViewerId, removal: Moderation) -> Result<(), Refusal> {
        let now = self.now.instant;
        let (live, _) = self.match_on_show(id).ok_or("You are looking at no match")?;
        live.apply(Input::Moderate(removal), now).map(drop)
    }

    /// Gives a removed player their place and points back, so that even a locked room lets them in.
    fn readmit(&mut self, player: &Player) -> Result<(), Refusal> {
        let player = self.names().without_clash(player);
        if !self.make_room(&player) {
            refuse!(Limit: "This room is full");
        }
        if let Some(mut member) = self.party.members.unbar(player.id) {
            member.set_player(player);
            (member.ready, member.seen) = (false, self.now.date);
            self.party.members.add(member);
        }
        Ok(())
    }

    /// The host who proposes an evening is coming to it.
    fn meet_again(
        &mut self,
        host: &Player,
        name: String,
        appointment: Appointment,
    ) -> Result<(), Refusal> {
        let date = self.now.date;
        if host.guest {
            refuse!(Forbidden: "A club needs a host with an account: take a name first, with register NAME");
        }
        appointment.check_is_to_come(date)?;
        self.make_club(name)?;
        let answer = appointment.next(date).map(|start| (start, true));
        self.party.club.set_appointment(Some(appointment), &mut self.party.members, date);
        self.party.members.edit(host.id, |member| member.answer = answer);
        Ok(())
    }

    fn make_club(&mut self, name: String) -> Result<(), Refusal> {
        let (members, is_playing) = (&mut self.party.members, |id| self.tables.needs(id));
        if !members.drop_absent_guests(MOST_CLUB_MEMBERS, true, self.now.date, is_playing) {
            refuse!(Limit: "A club can have {MOST_CLUB_MEMBERS} members, and this room has more");
        }
        self.party.club.set_name(name);
        Ok(())
    }
}
