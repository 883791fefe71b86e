//! A room or a replay as a stream of lines.

use std::sync::Arc;

use futures::FutureExt;

use super::{
    Console, ConsoleInput, access,
    json_lines::{self, StateWriter},
    room_answers,
    room_words::{self, RoomLine, understand},
};
use crate::{
    base::{Refusal, RefusalKind, text::capitalised},
    engine::PlannedGame,
    hub::{
        Farewell, RoomSession, Visitor, challenges, clubs, farewell, links, news, people, settings,
    },
    kit::Reading,
    pages::{
        Lineup, Page,
        room::{next_evening, whole_page},
    },
    render::room_lines,
    rooms::{Argument, ChatLine, Command, Invitation, Notice, PackEdit, Playback, RoomView, Verb},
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

struct RoomStream<'a> {
    console: &'a mut Console,
    visitor: Arc<Visitor>,
    session: RoomSession,
    json: bool,
    /// In plain lines: the room's page, as it was last told.
    page: Option<Page>,
    /// The last state or prompt that was written, and the last question. Neither is written twice running.
    last: Option<String>,
    question: Option<String>,
    /// The playlist as it was last shown. The numbers that the client types refer to this one.
    playlist: Arc<[PlannedGame]>,
    invitation: Option<Invitation>,
    states: StateWriter,
}

/// Streams a room until the visitor leaves. If `patient`, the end of the input is not leaving.
pub async fn play(
    console: &mut Console,
    visitor: Arc<Visitor>,
    session: RoomSession,
    json: bool,
    patient: bool,
) -> Farewell {
    let mut stream = RoomStream {
        console,
        visitor,
        session,
        json,
        page: None,
        last: None,
        question: None,
        playlist: Arc::default(),
        invitation: None,
        states: StateWriter::default(),
    };
    let Err(farewell) = stream.run(patient).await;
    let RoomStream { console, visitor, session, .. } = stream;
    drop(session);
    let Some(why) = farewell::explain(&visitor, &farewell).await else { return farewell };
    if json {
        let _ = console.print(&[json_lines::error(&RefusalKind::Ended.because(why.clone()))]).await;
    }
    Farewell::Dismissed(why)
}

impl RoomStream<'_> {
    async fn run(&mut self, patient: bool) -> Result<std::convert::Infallible, Farewell> {
        self.show(None).await?;
        let visitor = self.visitor.clone();
        let is_display = self.session.view().display.is_some();
        loop {
            tokio::select! {
                () = tokio::time::sleep(visitor.config().limits.idle() / 2), if is_display => self.console.put_off_idling(),
                old = self.session.changed() => {
                    self.show(Some(old?)).await?;
                    self.move_on().await;
                }
                notice = visitor.notice() => {
                    // A game's rules must not come before the view that names the game.
                    if matches!(notice, Notice::Text(_)) {
                        self.catch_up().await?;
                        self.move_on().await;
                    }
                    self.notice(notice).await?;
                }
                typed = self.console.next() => {
                    self.console.acknowledge().await?;
                    self.session.note_activity().await;
                    self.catch_up().await?;
                    // What was told before a line was typed must come before its answer.
                    while let Some(notice) = visitor.notice().now_or_never() {
                        self.notice(notice).await?;
                    }
                    let leaving = match typed {
                        ConsoleInput::Line(line) => Box::pin(self.obey(line)).await?,
                        ConsoleInput::Activity => false,
                        ConsoleInput::End => !patient,
                        ConsoleInput::Stop(Farewell::Left) => true,
                        ConsoleInput::Stop(farewell) => return Err(farewell),
                    };
                    self.catch_up().await?;
                    if leaving {
                        let _ = self.session.send(Command::Part).await;
                        return Err(Farewell::Left);
                    }
                    self.move_on().await;
                }
            }
        }
    }

    /// Takes a person on to the next table. A program stays with its result until it sends `watch`.
    async fn move_on(&mut self) {
        if !self.json {
            self.session.move_on().await;
        }
    }

    async fn catch_up(&mut self) -> Result<(), Farewell> {
        while let Some(old) = self.session.changed_already() {
            self.show(Some(old?)).await?;
        }
        Ok(())
    }

    async fn show(&mut self, old: Option<RoomView>) -> Result<(), Gone> {
        if self.session.is_watching_live() || self.session.view().display.is_some() {
            self.console.put_off_idling();
        }
        if !self.json && self.session.whole_recap().is_none() {
            // If it cannot be read now, it is tried again at the room's next change.
            let _ = self.session.load_recap().await;
        }
        let is_over = |view: &RoomView| view.finished_match().is_some();
        if !self.json && is_over(self.session.view()) && !old.as_ref().is_some_and(is_over) {
            // A puzzle ends with its player's own record, if that can be read.
            let _ = self.session.load_targets().await;
        }
        let RoomView { room, you, .. } = self.session.view();
        let old = old.filter(|old| old.room.code == room.code);
        let seen = old.as_ref().map_or(u64::MAX, |old| old.room.chat.last_number());
        let said = self.visitor.hears(&room.chat).into_iter().filter(|line| line.number > seen);
        let (mut lines, latest): (Vec<_>, _);
        if self.json {
            self.playlist = room.next.playlist.clone().unwrap_or_default();
            lines = said.map(|line| json_lines::chat(line, you)).collect();
            latest =
                Some(self.states.write(&self.session, &self.visitor, self.invitation.is_some()));
        } else {
            let rings = self.visitor.settings().bell && self.console.has_terminal();
            let tell = |line: &ChatLine| {
                let bell = if rings && line.mentions(you) { "\x07" } else { "" };
                format!("{bell}{name} says: {text}", name = line.from.name, text = line.text)
            };
            lines = said.map(tell).collect();
            lines.extend(self.turn_page(old.is_some()));
            latest = self.page.as_ref().and_then(room_lines::prompt);
        }
        if self.last != latest {
            lines.extend(latest.clone());
            self.last = latest;
        }
        self.console.print(&lines).await?;
        let question = room_answers::question(self.session.view());
        if std::mem::replace(&mut self.question, question.clone()) != question
            && let Some(question) = question
        {
            self.inform(vec![question]).await?;
        }
        self.session.note_shown();
        Ok(())
    }

    /// Returns what is new on the room's page.
    fn turn_page(&mut self, is_same_room: bool) -> Vec<String> {
        let (view, before) = (self.session.view(), self.page.take().filter(|_| is_same_room));
        let (page, mut lines) = (whole_page(&self.session, &self.visitor), Vec::new());
        if before.as_ref().is_none_or(|before| before.title != page.title) {
            let (title, you) = (&page.title, &view.you.name);
            lines.push(match view.spectator {
                true => format!("{title}. You are {you}, watching. Type help for the commands."),
                false => format!("{title}. You are {you}. Type help for the commands."),
            });
        }
        if room_lines::reads_playlist(before.as_ref(), &page) {
            self.playlist = view.room.next.playlist.clone().unwrap_or_default();
        }
        lines.extend(room_lines::news(before.as_ref(), &page));
        self.page = Some(page);
        lines
    }

    async fn inform(&mut self, lines: Vec<String>) -> Result<(), Gone> {
        let lines = if self.json { vec![json_lines::notice(&lines)] } else { lines };
        self.console.print(&lines).await
    }

    /// Shows the match again, if its words are now in another language.
    async fn follow_language(&mut self) -> Result<(), Gone> {
        let old = self.session.view().clone();
        if self.session.follow_language().await {
            self.show(Some(old)).await?;
        }
        Ok(())
    }

    async fn notice(&mut self, notice: Notice) -> Result<(), Farewell> {
        let text = match notice {
            Notice::Ended(ending) => return Err(ending.into()),
            Notice::Withdrawn(_) => return Ok(()),
            Notice::SettingsChanged => return Ok(self.follow_language().await?),
            Notice::AddressChanged { .. } => {
                return Ok(self.show(Some(self.session.view().clone())).await?);
            }
            Notice::Earned(_) if self.json => return Ok(()),
            Notice::Text(text) | Notice::Earned(text) => text,
            Notice::Alert(alert) if self.session.is_in(alert.room) => return Ok(()),
            Notice::Alert(alert) => news::describe_alert(&self.visitor, &alert),
            Notice::Invitation(invitation) => {
                let Invitation { from, room, to } = self.invitation.insert(invitation);
                let line = links::own_join_line(&self.visitor, *room);
                format!(
                    "{name} invites you to {to}. Type decline, or accept with: {line}",
                    name = from.name
                )
            }
        };
        Ok(self.inform(vec![text]).await?)
    }

    /// Returns whether the line asks to leave.
    async fn obey(&mut self, line: Result<String, Refusal>) -> Result<bool, Gone> {
        self.session.catch_up_clock();
        let game =
            self.session.view().play.as_ref().map(|play| (self.session.ruleset(play), &play.scene));
        let understood =
            line.as_deref().map_err(Refusal::clone).and_then(|it| understand(it, game));
        let granted = match understood {
            Ok(RoomLine::Blank) => Ok(None),
            Ok(RoomLine::Game(reading)) => self.play(reading).await,
            Ok(RoomLine::Verb(Verb::Leave, _)) => return Ok(true),
            Ok(RoomLine::Verb(verb, rest)) => {
                self.grant(verb, rest).await.map_err(|why| self.first_reason(verb, why))
            }
            Err(refusal) => Err(refusal),
        };
        match granted {
            Ok(Some(lines)) => self.inform(lines).await?,
            Ok(None) => {}
            Err(why) if self.json => self.console.print(&[json_lines::error(&why)]).await?,
            Err(why) => self.console.print(&[why.sentence()]).await?,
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
            Reading::Steer(steer) => self.session.send(Command::Steer(steer)).await.map(|()| None),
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
            Verb::Who => room_answers::who(&room, visitor.catalog().prize_name()),
            Verb::Look if self.json => {
                let state = self.states.write(session, &visitor, self.invitation.is_some());
                let _ = self.console.print(&[state]).await;
                return Ok(None);
            }
            Verb::Look => {
                let page = whole_page(session, &visitor);
                let mut lines =
                    page.board().map(|it| it.ruleset.look(&it.scene)).unwrap_or_default();
                lines.extend(room_lines::prompt(&page));
                lines.extend(room_answers::question(session.view()));
                lines
            }
            Verb::Help => room_words::help(visitor.ruleset_for(&room.config)?),
            Verb::Standings => room_answers::standings(session.view(), visitor.catalog()),
            Verb::ShowSchedule => next_evening(session.view(), &visitor),
            Verb::ShowTournament => room_answers::tournament(&room),
            Verb::ShowPlaylist => {
                self.playlist = room.next.playlist.clone().unwrap_or_default();
                room_lines::playlist(&Lineup::of(session, &visitor))
            }
            Verb::ShowPack(kind) => {
                session.view().may().check(verb)?;
                room_answers::own_pack(&room, kind)
            }
            Verb::Invitation => {
                session.view().may().check(verb)?;
                vec![visitor.config().address.invitation(&room)]
            }
            Verb::Invite => {
                session.view().may().check(verb)?;
                vec![challenges::invite(&visitor, rest, &room).await?]
            }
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
            Verb::Language => vec![settings::set_language(&visitor, rest).await?],
            Verb::Register => {
                access::register_in_room(&visitor, self.console, rest, self.json).await?
            }
            Verb::Link => {
                let mut lines = access::redeem(&visitor, rest).await?;
                lines.insert(0, format!("Welcome, {player}.", player = visitor.player().name));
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
        let room = &self.session.view().room;
        let command = room_words::command(verb, rest, room, &self.visitor, &self.playlist)?;
        let mut left_out = Vec::new();
        if let Command::Verb(_, Argument::Pack(PackEdit::Add(reading))) = &command {
            left_out.extend(reading.remarks.iter().map(|it| format!("{}.", capitalised(&it.text))));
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
    let ruleset = visitor.catalog().ruleset(playback.rules);
    let mut before = None;
    loop {
        let scene = playback.scene();
        let lines = match &before {
            _ if json => vec![json_lines::replay_state(&playback, &scene, ruleset, visitor)],
            Some(before) => ruleset.tell(before, &scene),
            None => {
                let Playback { id, title, config, .. } = &playback;
                let game = visitor.catalog().name(&config.game);
                let players = room_lines::players(&scene);
                let heading = format!("Replay of match {id}. {game}: {title}. With {players}.");
                [heading].into_iter().chain(ruleset.look(&scene)).collect()
            }
        };
        console.print(&lines).await?;
        before = Some(scene);
        if !playback.replay.step()? {
            return Ok(());
        }
    }
}
