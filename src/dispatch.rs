//! Where SSH hands over a client: to the full screen, to line mode or to one answer.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures::FutureExt;
use ratatui::layout::Size;

use crate::{
    accounts::Credential,
    app::{self, Entrance},
    base::{Language, Nickname, Origin, Refusal, Zone},
    commands::{self, Console, ConsoleInput, Failure, OutputStyle, Reply},
    engine::{MatchId, RoomConfig},
    hub::{
        Destination, Farewell, Hub, TOO_MANY_WRONG_CODES, Visitor, clubs, farewell, joining, news,
        room_codes,
    },
    rooms::{ClientMode, Invitation, Notice},
    term::{Abilities, Link},
};

pub struct Client {
    pub credential: Credential,
    pub origin: Origin,
    pub login: String,
    /// A terminal that cannot move its cursor has no abilities.
    pub terminal: Option<(Size, Option<Abilities>)>,
    pub zone: Option<Zone>,
    pub language: Option<Language>,
    /// Cut one byte after the limit, so that a longer one can still be refused.
    pub command: Vec<u8>,
}

struct Dispatcher {
    console: Console,
    visitor: Arc<Visitor>,
    screen: Option<(Size, Abilities)>,
}

/// Serves one session to its end. Returns the exit status.
pub async fn serve(hub: Arc<Hub>, client: Client, link: Link) -> u32 {
    let Client { credential, origin, login, terminal, zone, language, command } = client;
    let mut console = Console::new(link, terminal.is_some(), &hub.config().limits);
    let visitor = match Box::pin(Visitor::arrive(hub, credential, origin, &login)).await {
        Ok(visitor) => visitor,
        Err(why) => return report(&mut console, why.into()).await,
    };
    visitor.note_zone(zone);
    visitor.note_language(language);
    visitor.note_connection(console.link.output.round_trip());
    let screen = terminal.and_then(|(size, abilities)| Some((size, abilities?)));
    let (inbox, signalled) = (console.link.inbox.clone(), visitor.clone());
    let pass_on_interrupt = async {
        inbox.interrupted().await;
        signalled.interrupt("Your client sent a signal.");
        std::future::pending().await
    };
    let mut dispatcher = Dispatcher { console, visitor, screen };
    let outcome = tokio::select! {
        outcome = AssertUnwindSafe(dispatcher.begin(command)).catch_unwind() => outcome,
        never = pass_on_interrupt => never,
    };
    // Each rare step in this file is boxed, or every session would hold the space for it.
    let outcome = match outcome {
        Ok(outcome) => outcome,
        Err(_panic) => Box::pin(dispatcher.part(farewell::fault(&dispatcher.visitor), false)).await,
    };
    match outcome {
        Ok(()) => 0,
        Err(failure) => Box::pin(report(&mut dispatcher.console, failure)).await,
    }
}

/// Runs a long answer, unless the session is ended first.
async fn until_ended(
    visitor: &Visitor,
    answer: impl Future<Output = Result<(), Farewell>>,
) -> Farewell {
    tokio::select! {
        written = answer => written.err().unwrap_or(Farewell::Left),
        ending = visitor.ended() => ending.into(),
    }
}

/// Tells the client what went wrong. Returns the exit status.
async fn report(console: &mut Console, failure: Failure) -> u32 {
    let (why, status) = match failure {
        Failure::Refused(refusal) => (refusal.to_string(), 1),
        Failure::Usage(why) => (why, 2),
    };
    let _ = console.print_error(&why).await;
    status
}

impl Dispatcher {
    async fn begin(&mut self, command: Vec<u8>) -> Result<(), Failure> {
        let limit = self.visitor.config().limits.line_bytes;
        if command.len() > limit.get() as usize {
            return Err(Failure::usage(format!("That command is over {limit} bytes, the limit")));
        }
        let command = String::from_utf8(command)
            .map_err(|_| Failure::usage("That command is not valid UTF-8"))?;
        match command.trim() {
            "" if self.screen.is_some() => {
                self.visitor.check_invited()?;
                self.full_screen(Entrance::FrontDoor).await
            }
            "" | "--plain" if self.console.has_terminal() => Box::pin(self.converse()).await,
            command => self.run(command).await,
        }
    }

    /// For a terminal that cannot show the screens: the commands, typed one after another.
    async fn converse(&mut self) -> Result<(), Failure> {
        self.screen = None;
        if let Err(failure) = self.run("help").await {
            report(&mut self.console, failure).await;
        }
        let visitor = self.visitor.clone();
        let mut prompt = true;
        loop {
            if prompt {
                if visitor.check_invited().is_ok() {
                    visitor.appear_in_lobby();
                }
                let _ =
                    self.console.print(&["Type a command, such as: play notakto. ! leaves."]).await;
            }
            let typed = tokio::select! {
                biased;
                notice = visitor.notice() => self.tell(notice).await,
                typed = self.console.next() => typed,
            };
            let _ = self.console.acknowledge().await;
            prompt = matches!(typed, ConsoleInput::Line(_));
            let outcome = match typed {
                ConsoleInput::Line(Ok(line)) if !["!", "quit", "exit"].contains(&line.trim()) => {
                    self.run(&line).await
                }
                ConsoleInput::Line(Err(refusal)) => Err(refusal.into()),
                ConsoleInput::Activity => Ok(()),
                ConsoleInput::Line(Ok(_)) | ConsoleInput::End => return Ok(()),
                ConsoleInput::Stop(farewell) => return self.part(farewell, false).await,
            };
            if let Err(failure) = outcome {
                report(&mut self.console, failure).await;
            }
        }
    }

    /// Reads a notice out at the prompt.
    async fn tell(&mut self, notice: Notice) -> ConsoleInput {
        let text = match notice {
            Notice::Ended(ending) => return ConsoleInput::Stop(ending.into()),
            Notice::SettingsChanged | Notice::AddressChanged { .. } | Notice::Withdrawn(_) => {
                return ConsoleInput::Activity;
            }
            Notice::Text(text) | Notice::Earned(text) => text,
            Notice::Alert(alert) => news::describe_alert(&self.visitor, &alert),
            Notice::Invitation(Invitation { from, room, to }) => {
                format!(
                    "{name} invites you to {to}. To accept, type: join {room}",
                    name = from.name
                )
            }
        };
        let _ = self.console.print(&[text]).await;
        ConsoleInput::Activity
    }

    async fn run(&mut self, command: &str) -> Result<(), Failure> {
        let (invocation, style) = commands::parse(command, self.visitor.catalog())?;
        let mode = match style {
            OutputStyle { json: true, .. } => ClientMode::Json,
            OutputStyle { plain: false, .. } if self.screen.is_some() => ClientMode::Screen,
            _ => ClientMode::Plain,
        };
        let reply = Box::pin(commands::answer(&self.visitor, invocation)).await?;
        self.follow(reply, mode, style).await
    }

    async fn follow(
        &mut self,
        reply: Reply,
        mode: ClientMode,
        style: OutputStyle,
    ) -> Result<(), Failure> {
        match reply {
            Reply::Access(access) => {
                let reply = Box::pin(access.answer(&self.visitor, &mut self.console)).await?;
                Box::pin(self.follow(reply, mode, style)).await
            }
            Reply::Answer { text, json } => {
                let _ =
                    self.console.print(&[if style.json { json.to_string() } else { text }]).await;
                Ok(())
            }
            Reply::Go(destination) => self.join(destination, None, mode, style).await,
            Reply::GoAs(destination, nickname) => {
                self.join(destination, Some(nickname), mode, style).await
            }
            Reply::Page(_) if style.json => {
                Err(Failure::usage("That is a dialogue for people, and has no --json"))
            }
            Reply::Page(page) => {
                match Box::pin(commands::browse(&mut self.console, &self.visitor, page)).await? {
                    Some(reply) => Box::pin(self.follow(reply, mode, style)).await,
                    None => Ok(()),
                }
            }
            Reply::Replay(id) => Box::pin(self.replay(id, mode)).await,
            Reply::Export => {
                let export = commands::export(&mut self.console, &self.visitor, style.json);
                let farewell = until_ended(&self.visitor, Box::pin(export)).await;
                Box::pin(self.part(farewell, false)).await
            }
        }
    }

    fn check_speakable(&self, config: &RoomConfig, mode: ClientMode) -> Result<(), Refusal> {
        match self.visitor.ruleset_for(config)?.why_no_plain_lines {
            Some(why) if mode == ClientMode::Plain => Err(why.into()),
            _ => Ok(()),
        }
    }

    async fn join(
        &mut self,
        destination: Destination,
        nickname: Option<Nickname>,
        mode: ClientMode,
        style: OutputStyle,
    ) -> Result<(), Failure> {
        if let Destination::Play(request) | Destination::Challenge(request, _) = &destination {
            self.check_speakable(&request.config, mode)?;
        }
        if let Some(code) = destination.typed_code()
            && !Box::pin(room_codes::try_code_at_once(&self.visitor, code)).await?
        {
            let why = format!("{TOO_MANY_WRONG_CODES}. Yours is tried in a few seconds.");
            let _ = self.console.print_error(&why).await;
        }
        if mode == ClientMode::Screen
            && nickname.is_none()
            && let Some(preview) = Box::pin(joining::preview(&self.visitor, &destination)).await?
        {
            return self.full_screen(Entrance::RoomPreview(destination, preview.into())).await;
        }
        let patient =
            matches!(destination, Destination::Code { watch: true, .. } | Destination::Display(..));
        if matches!(destination, Destination::GameNight(None))
            && let Some(club) = clubs::rooms(&self.visitor).await?.first()
        {
            if mode == ClientMode::Screen {
                return self.full_screen(Entrance::Place("game-night".into())).await;
            }
            clubs::point_to(&self.visitor, club);
        }
        let session =
            Box::new(Box::pin(joining::join_as(&self.visitor, destination, mode, nickname)).await?);
        self.check_speakable(&session.view().room.config, mode)?;
        if mode == ClientMode::Screen {
            return self.full_screen(Entrance::Room(session)).await;
        } else if mode == ClientMode::Plain && !style.plain && !self.console.has_terminal() {
            let hint = "This is line mode. Add -t to the ssh command for the full screen.";
            let _ = self.console.print(&[hint]).await;
        }
        let visitor = self.visitor.clone();
        let play = commands::play(&mut self.console, visitor, *session, style.json, patient);
        let farewell = Box::pin(play).await;
        Box::pin(self.part(farewell, false)).await
    }

    async fn replay(&mut self, id: MatchId, mode: ClientMode) -> Result<(), Failure> {
        let playback = self.visitor.playback(id).await?;
        self.check_speakable(&playback.config, mode)?;
        if mode == ClientMode::Screen {
            return self.full_screen(Entrance::Replay(playback.into())).await;
        }
        let json = mode == ClientMode::Json;
        let replay = commands::replay(&mut self.console, &self.visitor, playback, json);
        let farewell = until_ended(&self.visitor, replay).await;
        self.part(farewell, false).await
    }

    async fn full_screen(&mut self, entrance: Entrance) -> Result<(), Failure> {
        let Some((size, abilities)) = self.screen else { return Ok(()) };
        let run = app::run(self.visitor.clone(), entrance, &mut self.console.link, size, abilities);
        let farewell = Box::pin(run).await;
        Box::pin(self.part(farewell, true)).await
    }

    /// Says in one line why the session is over.
    async fn part(&mut self, farewell: Farewell, from_screen: bool) -> Result<(), Failure> {
        let way_back = if from_screen { self.visitor.rejoin_line() } else { None };
        let way_back =
            way_back.map(|line| format!(" Your secret way back: {line}")).unwrap_or_default();
        if let Some(why) = farewell::explain(&self.visitor, &farewell).await {
            return Err(Refusal::from(why + &way_back).into());
        } else if farewell == Farewell::Left && from_screen {
            let saves = farewell::word_on_saves(&self.visitor).await;
            let _ = self.console.print(&[format!("Thanks for playing. {saves}{way_back}")]).await;
        }
        Ok(())
    }
}
