//! A room or a replay as a stream of lines.

use std::sync::Arc;

use futures::FutureExt;

use super::{
    Console, Typed, access, evening_lines,
    json_lines::{self, StateWriter},
    plain_lines,
    room_words::{self, RoomLine, understand},
};
use crate::{
    base::{Refusal, RefusalKind, text::capitalised},
    engine::Fixture,
    hub::{Farewell, RoomSession, Visitor, challenges, clubs, farewell, links, news, people},
    kit::Reading,
    rooms::{Argument, Command, Invitation, Notice, PackEdit, Playback, RoomView, Verb},
    store::Relation,
    term::Gone,
};

impl From<Gone> for Farewell {
    fn from(_: Gone) -> Self {
        Self::Gone
    }
}

impl From<Refusal> for Farewell {
    fn from(why: Refusal) -> Self {
        Self::Dismissed(why.to_string())
    }
}

struct Stream<'a> {
    console: &'a mut Console,
    visitor: Arc<Visitor>,
    session: RoomSession,
    json: bool,
    /// The last state or prompt written, so that it is not written twice running.
    last: Option<String>,
    /// The room's last question, likewise.
    question: Option<String>,
    /// As the client was last shown it, which is what their numbers mean.
    playlist: Arc<[Fixture]>,
    invitation: Option<Invitation>,
    states: StateWriter,
}

/// `patient` goes on after the input has ended.
pub async fn play(
    console: &mut Console,
    visitor: Arc<Visitor>,
    session: RoomSession,
    json: bool,
    patient: bool,
) -> Farewell {
    let mut stream = Stream {
        console,
        visitor,
        session,
        json,
        last: None,
        question: None,
        playlist: Arc::default(),
        invitation: None,
        states: StateWriter::default(),
    };
    let Err(farewell) = stream.run(patient).await;
    let Stream { console, visitor, session, .. } = stream;
    drop(session);
    let Some(why) = farewell::explain(&visitor, &farewell).await else { return farewell };
    if json {
        let _ = console.print(&[json_lines::error(&RefusalKind::Ended.because(why.clone()))]).await;
    }
    Farewell::Dismissed(why)
}

impl Stream<'_> {
    async fn run(&mut self, patient: bool) -> Result<std::convert::Infallible, Farewell> {
        self.show(None).await?;
        let visitor = self.visitor.clone();
        let is_display = self.session.view().display.is_some();
        loop {
            tokio::select! {
                () = tokio::time::sleep(visitor.config().limits.idle() / 2), if is_display => self.console.put_off_idling(),
                old = self.session.changed() => {
                    self.show(Some(old?)).await?;
                    self.go_to_liveliest_table().await;
                }
                notice = visitor.notice() => self.notice(notice).await?,
                typed = self.console.next() => {
                    self.console.acknowledge().await?;
                    self.session.note_activity().await;
                    self.catch_up().await?;
                    // What was told before a line was typed must come before its answer.
                    while let Some(notice) = visitor.notice().now_or_never() {
                        self.notice(notice).await?;
                    }
                    let leaving = match typed {
                        Typed::Line(line) => Box::pin(self.obey(line)).await?,
                        Typed::Activity => false,
                        Typed::End => !patient,
                        Typed::Stop(Farewell::Left) => true,
                        Typed::Stop(farewell) => return Err(farewell),
                    };
                    self.catch_up().await?;
                    if leaving {
                        let _ = self.session.send(Command::Part).await;
                        return Err(Farewell::Left);
                    }
                    self.go_to_liveliest_table().await;
                }
            }
        }
    }

    /// Once the match on show is over. A program keeps its result, and can ask with `watch`.
    async fn go_to_liveliest_table(&mut self) {
        let view = self.session.view();
        let is_free = view.finished_match().is_some() && !view.may().is_seated();
        if !self.json && is_free && view.room.tables_in_play().next().is_some() {
            // That table may have finished meanwhile.
            let _ = self.session.send(Verb::Watch.into()).await;
        }
    }

    async fn catch_up(&mut self) -> Result<(), Farewell> {
        while let Some(old) = self.session.changed_already() {
            self.show(Some(old?)).await?;
        }
        Ok(())
    }

    async fn show(&mut self, old: Option<RoomView>) -> Result<(), Gone> {
        if self.session.view().is_watching_live() || self.session.view().display.is_some() {
            self.console.put_off_idling();
        }
        let room = &self.session.view().room;
        if self.json || evening_lines::lists_playlist(old.as_ref(), room) {
            self.playlist = room.playlist.clone().unwrap_or_default();
        }
        let you = &self.session.view().you;
        let seen = old
            .as_ref()
            .filter(|old| old.room.code == room.code)
            .map_or(u64::MAX, |old| old.room.chat.last_number());
        let said = self.visitor.hears(&room.chat).into_iter().filter(|line| line.number > seen);
        let (mut lines, latest): (Vec<_>, _) = if self.json {
            (
                said.map(|line| json_lines::chat(line, you)).collect(),
                Some(self.states.write(&self.session, &self.visitor, self.invitation.is_some())),
            )
        } else {
            let rings = self.visitor.settings().bell && self.console.has_terminal();
            let said = said.map(|line| {
                let bell = if rings && line.mentions(you) { "\x07" } else { "" };
                format!("{bell}{} says: {}", line.from.name, line.text)
            });
            let changes = plain_lines::changes(old.as_ref(), &self.session, &self.visitor);
            (said.chain(changes).collect(), plain_lines::prompt(&self.session))
        };
        if self.last != latest {
            lines.extend(latest.clone());
            self.last = latest;
        }
        self.console.print(&lines).await?;
        let question = plain_lines::question(self.session.view());
        if std::mem::replace(&mut self.question, question.clone()) != question
            && let Some(question) = question
        {
            self.inform(vec![question]).await?;
        }
        self.session.note_shown();
        Ok(())
    }

    async fn inform(&mut self, lines: Vec<String>) -> Result<(), Gone> {
        let lines = if self.json { vec![json_lines::notice(&lines)] } else { lines };
        self.console.print(&lines).await
    }

    async fn notice(&mut self, notice: Notice) -> Result<(), Farewell> {
        let text = match notice {
            Notice::Ended(ending) => return Err(ending.into()),
            Notice::SettingsChanged | Notice::Withdrawn(_) => return Ok(()),
            Notice::AddressChanged { .. } if self.json => {
                return Ok(self.show(Some(self.session.view().clone())).await?);
            }
            Notice::AddressChanged { .. } => {
                match plain_lines::way_in(&self.session, &self.visitor) {
                    Some(way_in) => {
                        format!("The address has changed. Friends now join with: {way_in}")
                    }
                    None => return Ok(()),
                }
            }
            Notice::Earned(_) if self.json => return Ok(()),
            Notice::Text(text) | Notice::Earned(text) => text,
            Notice::Alert(alert) if self.session.is_in(alert.room) => return Ok(()),
            Notice::Alert(alert) => news::describe_alert(&self.visitor, &alert),
            Notice::Invitation(invitation) => {
                let Invitation { from, room, to } = self.invitation.insert(invitation);
                let line = links::own_join_line(&self.visitor, *room);
                format!("{} invites you to {to}. Type decline, or accept with: {line}", from.name)
            }
        };
        Ok(self.inform(vec![text]).await?)
    }

    /// Returns whether the line asks to leave.
    async fn obey(&mut self, line: Result<String, Refusal>) -> Result<bool, Gone> {
        self.session.catch_up_clock();
        let game =
            self.session.view().play.as_ref().map(|play| (self.session.variant(play), &play.scene));
        let granted =
            match line.as_deref().map_err(Refusal::clone).and_then(|line| understand(line, game)) {
                Ok(RoomLine::Blank) => Ok(None),
                Ok(RoomLine::Game(reading)) => self.play(reading).await,
                Ok(RoomLine::Verb(Verb::Leave, _)) => return Ok(true),
                Ok(RoomLine::Verb(verb, rest)) => {
                    let granted = self.grant(verb, rest).await;
                    granted.map_err(|why| self.first_reason(verb, why))
                }
                Err(refusal) => Err(refusal),
            };
        match granted {
            Ok(Some(lines)) => self.inform(lines).await?,
            Ok(None) => {}
            Err(why) if self.json => self.console.print(&[json_lines::error(&why)]).await?,
            Err(why) => {
                self.console
                    .print(&[format!("{}.", why.to_string().trim_end().trim_end_matches('.'))
                        .replace("?.", "?")])
                    .await?
            }
        }
        Ok(false)
    }

    /// Someone who may not do a thing is told that, and not what else is wrong with their line.
    fn first_reason(&self, verb: Verb, why: Refusal) -> Refusal {
        match self.session.view().may().check(verb) {
            Err(forbidden) if forbidden.kind == RefusalKind::Forbidden => forbidden,
            _ => why,
        }
    }

    async fn play(&mut self, reading: Reading) -> Result<Option<Vec<String>>, Refusal> {
        match reading {
            Reading::Answer(lines) => Ok(Some(lines)),
            Reading::Act(action) => self.session.send(Command::Act(action)).await.map(|()| None),
            Reading::Say(line) => self.session.say(line).await.map(|()| None),
            Reading::Prefer(preference, said) => {
                self.session.send(Command::Prefer(preference)).await?;
                Ok(Some(vec![said]))
            }
        }
    }

    /// Returns what there is to tell, besides what the room will show.
    async fn grant(&mut self, verb: Verb, rest: &str) -> Result<Option<Vec<String>>, Refusal> {
        let (visitor, session) = (self.visitor.clone(), &mut self.session);
        let room = session.view().room.clone();
        if session.view().display.is_some() {
            session.view().may().check(verb)?;
        }
        let lines = match verb {
            Verb::Who => plain_lines::who(&room, visitor.catalog().prize_name()),
            Verb::Look if self.json => {
                let state = self.states.write(session, &visitor, self.invitation.is_some());
                let _ = self.console.print(&[state]).await;
                return Ok(None);
            }
            Verb::Look => plain_lines::look(session),
            Verb::Help => room_words::help(visitor.variant_for(&room.config)?),
            Verb::Standings => evening_lines::standings(session.view(), visitor.catalog()),
            Verb::ShowSchedule => evening_lines::next_evening(session.view(), &visitor),
            Verb::ShowTournament => evening_lines::tournament(&room),
            Verb::ShowPlaylist => {
                self.playlist = room.playlist.clone().unwrap_or_default();
                evening_lines::playlist(session, &visitor)
            }
            Verb::ShowPack(kind) => {
                session.view().may().check(verb)?;
                plain_lines::own_pack(&room, kind)
            }
            Verb::Invitation => vec![visitor.config().address.invitation(&room)],
            Verb::Invite => vec![challenges::invite(&visitor, rest, &room).await?],
            Verb::Decline => {
                let none = RefusalKind::NotFound.because("Nobody has invited you");
                let invitation = self.invitation.take().ok_or(none)?;
                challenges::decline_invitation(&visitor, &invitation).await?;
                vec!["Declined.".into()]
            }
            Verb::Ignore | Verb::Unignore => {
                let other = session.find_player(rest).await?;
                people::relate(&visitor, Relation::Ignored, &other, verb == Verb::Ignore).await?;
                vec!["Done.".into()]
            }
            Verb::Register => {
                access::register_in_room(&visitor, self.console, rest, self.json).await?
            }
            Verb::Link => {
                let mut lines = access::redeem(&visitor, rest).await?;
                lines.insert(0, format!("Welcome, {}.", visitor.player().name));
                lines
            }
            Verb::LeaveForGood => {
                session.view().may().check(verb)?;
                return clubs::leave_for_good(&visitor, room.code).await.map(|()| None);
            }
            Verb::Bot => {
                let old = session.pass_time().await?;
                let _ = self.show(Some(old)).await;
                return Ok(None);
            }
            _ => return self.change_room(verb, rest).await,
        };
        Ok(Some(lines))
    }

    /// Returns what was left out, if it was an addition to a pack.
    async fn change_room(
        &mut self,
        verb: Verb,
        rest: &str,
    ) -> Result<Option<Vec<String>>, Refusal> {
        let command =
            room_words::command(verb, rest, &self.session, &self.visitor, &self.playlist)?;
        let mut left_out = Vec::new();
        if let Command::Verb(_, Argument::Pack(PackEdit::Add(reading))) = &command {
            left_out.extend(reading.remarks.iter().map(|it| capitalised(&it.text) + "."));
        }
        self.session.send(command).await?;
        Ok(Some(left_out).filter(|lines| !lines.is_empty()))
    }
}

/// Writes a whole match, as fast as the client reads it.
pub async fn replay(
    console: &mut Console,
    visitor: &Visitor,
    mut playback: Playback,
    json: bool,
) -> Result<(), Farewell> {
    let variant = visitor.catalog().variant(playback.rules);
    let mut before = None;
    loop {
        let scene = playback.scene();
        let lines = match &before {
            _ if json => vec![json_lines::replay_state(&playback, &scene, variant, visitor)],
            Some(before) => variant.tell(before, &scene),
            None => {
                let (game, players) =
                    (visitor.catalog().name(&playback.config.game), plain_lines::players(&scene));
                let heading = format!(
                    "Replay of match {}. {game}: {}. With {players}.",
                    playback.id, playback.title
                );
                [heading].into_iter().chain(variant.look(&scene)).collect()
            }
        };
        console.print(&lines).await?;
        before = Some(scene);
        if !playback.replay.step()? {
            return Ok(());
        }
    }
}
