//! A room or a replay as a stream of lines.

use std::sync::Arc;

use super::{
    Console, Typed, access, evening_lines,
    json_lines::{self, StateWriter},
    plain_lines,
    room_words::{COMMANDS, RoomLine, understand},
};
use crate::{
    base::{Refusal, RefusalKind},
    hub::{Farewell, PlaylistEdit, RoomSession, Visitor},
    rooms::{Command, Invitation, Notice, Playback, RoomView},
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
        invitation: None,
        states: StateWriter::default(),
    };
    let Err(farewell) = stream.run(patient).await;
    let Stream { console, visitor, session, .. } = stream;
    drop(session);
    let Some(why) = visitor.explain(&farewell).await else { return farewell };
    if json {
        let _ = console.print(&[json_lines::error(&RefusalKind::Ended.because(why.clone()))]).await;
    }
    Farewell::Dismissed(why)
}

impl Stream<'_> {
    async fn run(&mut self, patient: bool) -> Result<std::convert::Infallible, Farewell> {
        self.show(None).await?;
        if let Some(advice) = self.session.advice_on_coming_back() {
            self.inform(vec![advice]).await?;
        }
        let visitor = self.visitor.clone();
        loop {
            tokio::select! {
                old = self.session.changed() => self.show(Some(old?)).await?,
                notice = visitor.notice() => self.notice(notice).await?,
                typed = self.console.next() => {
                    self.console.acknowledge().await?;
                    self.session.note_activity().await;
                    self.catch_up().await?;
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
                }
            }
        }
    }

    async fn catch_up(&mut self) -> Result<(), Farewell> {
        while let Some(old) = self.session.changed_already() {
            self.show(Some(old?)).await?;
        }
        Ok(())
    }

    async fn show(&mut self, old: Option<RoomView>) -> Result<(), Gone> {
        let room = &self.session.view().room;
        let you = &self.session.view().you;
        let seen = old
            .as_ref()
            .filter(|old| old.room.code == room.code)
            .map_or(u64::MAX, |old| old.room.chat.last_number());
        let said = self.visitor.hears(&room.chat).into_iter().filter(|line| line.number > seen);
        let (mut lines, latest): (Vec<_>, _) = if self.json {
            (
                said.map(|line| json_lines::chat(line, you)).collect(),
                Some(self.states.write(&self.session, &self.visitor)),
            )
        } else {
            let rings = self.visitor.settings().bell && self.console.has_terminal();
            let said = said.map(|line| {
                let bell = if rings && line.mentions(you) { "\x07" } else { "" };
                format!("{bell}{} says: {}", line.from.name, line.text)
            });
            let changes = plain_lines::changes(old.as_ref(), &self.session, &self.visitor);
            (said.chain(changes).collect(), plain_lines::prompt(&self.session, &self.visitor))
        };
        if self.last != latest {
            lines.extend(latest.clone());
            self.last = latest;
        }
        self.console.print(&lines).await?;
        if let Some(due) = old.and_then(|old| self.session.view().step_since(&old)) {
            self.visitor.lateness().note_frame(due);
        }
        Ok(())
    }

    async fn inform(&mut self, lines: Vec<String>) -> Result<(), Gone> {
        let lines = if self.json { vec![json_lines::notice(&lines)] } else { lines };
        self.console.print(&lines).await
    }

    async fn notice(&mut self, notice: Notice) -> Result<(), Farewell> {
        let text = match notice {
            Notice::Ended(ending) => return Err(ending.into()),
            Notice::SettingsChanged => return Ok(()),
            Notice::Earned(_) if self.json => return Ok(()),
            Notice::Text(text) | Notice::Earned(text) => text,
            Notice::Alert(alert) if self.session.is_in(alert.room) => return Ok(()),
            Notice::Alert(alert) => self.visitor.describe_alert(&alert),
            Notice::Invitation(invitation) => {
                let Invitation { from, room, to } = self.invitation.insert(invitation);
                let line = self.visitor.own_join_line(*room);
                format!("{} invites you to {to}. Type decline, or accept with: {line}", from.name)
            }
        };
        Ok(self.inform(vec![text]).await?)
    }

    /// Returns whether the line asks to leave.
    async fn obey(&mut self, line: Result<String, Refusal>) -> Result<bool, Gone> {
        let game = self
            .session
            .view()
            .play
            .as_ref()
            .map(|play| (self.session.variant(play).narrator, &play.scene));
        let granted = match line.and_then(|line| understand(&line, game)) {
            Ok(RoomLine::Leave) => return Ok(true),
            Ok(wish) => self.grant(wish).await,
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

    /// Returns what there is to tell, besides what the room will show.
    async fn grant(&mut self, wish: RoomLine) -> Result<Option<Vec<String>>, Refusal> {
        let (visitor, session) = (self.visitor.clone(), &mut self.session);
        let one = |line: &str| Ok(Some(vec![line.into()]));
        match wish {
            RoomLine::Nothing | RoomLine::Leave => {}
            RoomLine::Answer(lines) => return Ok(Some(lines)),
            RoomLine::Who => {
                return Ok(Some(plain_lines::who(
                    &session.view().room,
                    visitor.catalog().prize_name(),
                )));
            }
            RoomLine::Look if self.json => {
                _ = self.console.print(&[self.states.write(session, &visitor)]).await
            }
            RoomLine::Look => {
                session.catch_up_clock();
                return Ok(Some(
                    plain_lines::look(session)
                        .into_iter()
                        .chain(plain_lines::prompt(session, &visitor))
                        .collect(),
                ));
            }
            RoomLine::Help => {
                let narrator = visitor.variant_for(&session.view().room.config)?.narrator;
                let commands = narrator.commands().iter().chain(COMMANDS);
                return Ok(Some(
                    commands.map(|(usage, does)| format!("{usage}: {does}.")).collect(),
                ));
            }
            RoomLine::Say(text) => session.say(&text).await?,
            RoomLine::Nickname(typed) => session.change_nickname(&typed).await?,
            RoomLine::Send(command @ Command::Prefer(_)) => {
                session.send(command).await?;
                return one("That holds from the next round.");
            }
            RoomLine::Send(command) => session.send(command).await?,
            RoomLine::Invite(name) => {
                return one(&visitor.invite(&name, &session.view().room).await?);
            }
            RoomLine::Decline => {
                visitor.decline(
                    &self
                        .invitation
                        .take()
                        .ok_or(RefusalKind::NotFound.because("Nobody has invited you"))?,
                );
                return one("Declined.");
            }
            RoomLine::Relate(name, kind, on) => {
                visitor.relate(kind, &session.find_player(&name).await?, on).await?;
                return one("Done.");
            }
            RoomLine::Switch(game, options) => {
                session.switch(session.fixture(&game, &options)?).await?
            }
            RoomLine::Start => session.start_next().await?,
            RoomLine::Standings => {
                return Ok(Some(evening_lines::standings(&session.view().room, visitor.catalog())));
            }
            RoomLine::Invitation => {
                return one(&visitor.house().address.invitation(&session.view().room));
            }
            RoomLine::Watch(name) => session.watch_player(&name).await?,
            RoomLine::Register(name, password) => {
                let code = visitor.register(&name, password, None).await?;
                let name = visitor.player().name;
                return Ok(Some(vec![
                    format!("Welcome, {name}. You keep your place and your points."),
                    access::recovery_advice(&visitor, &code),
                ]));
            }
            RoomLine::SignIn(code) => {
                let mut lines = access::redeem(&visitor, &code).await?;
                lines.insert(0, format!("Welcome, {}.", visitor.player().name));
                return Ok(Some(lines));
            }
            RoomLine::ShowTournament => {
                return Ok(Some(evening_lines::tournament(&session.view().room)));
            }
            RoomLine::StartTournament(format, options) => {
                session.start_tournament(format, &options).await?
            }
            RoomLine::ShowPlaylist => return Ok(Some(evening_lines::playlist(session, &visitor))),
            RoomLine::AddToPlaylist(game, options) => {
                session.edit_playlist(PlaylistEdit::Add(session.fixture(&game, &options)?)).await?
            }
            RoomLine::EditPlaylist(edit) => session.edit_playlist(edit).await?,
            RoomLine::Club(name) => session.make_club(&name).await?,
            RoomLine::LeaveForGood => visitor.leave_for_good(session.view().room.code).await?,
            RoomLine::PassTime => {
                let old = session.pass_time().await?;
                let _ = self.show(Some(old)).await;
            }
        }
        Ok(None)
    }
}

/// Writes a whole match, as fast as the client reads it.
pub async fn replay(
    console: &mut Console,
    visitor: &Visitor,
    mut playback: Playback,
    json: bool,
) -> Result<(), Farewell> {
    let narrator = visitor.catalog().variant(playback.rules).narrator;
    let mut before = None;
    loop {
        let scene = playback.scene();
        let lines = match &before {
            _ if json => vec![json_lines::replay_state(&playback, &scene, narrator, visitor)],
            Some(before) => narrator.tell(before, &scene),
            None => {
                let (game, players) =
                    (visitor.catalog().name(&playback.config.game), plain_lines::players(&scene));
                let heading = format!(
                    "Replay of match {}. {game}: {}. With {players}.",
                    playback.id, playback.title
                );
                [heading].into_iter().chain(narrator.look(&scene)).collect()
            }
        };
        console.print(&lines).await?;
        before = Some(scene);
        if !playback.replay.step()? {
            return Ok(());
        }
    }
}
