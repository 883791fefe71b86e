//! Getting a visitor into a room.

use std::sync::Arc;

use serde_json::Value;

use super::{RoomSession, Visitor, query_of};
use crate::{
    base::{Nickname, Refusal, RefusalKind, RoomCode, Secret, refuse, text},
    engine::{
        Access, HouseRival, MatchId, Medal, Occasion, PROGRAMS_QUEUE, Rating, Repertoire,
        RoomConfig,
    },
    kit::{PlayRequest, Rival},
    rooms::{
        Arrival, ClientMode, Display, Doorstep, Ending, Notice, PlaylistEdit, RoomHandle, RoomView,
    },
    store::{Purpose, SavedGame},
};

#[derive(Clone)]
pub enum Destination {
    Play(Box<PlayRequest>),
    /// A private room, and whom to invite to it.
    Challenge(Box<PlayRequest>, String),
    /// A code as someone typed it, which may be a guess.
    Code {
        code: RoomCode,
        watch: bool,
    },
    /// A code that the arcade itself gave this player.
    Room {
        code: RoomCode,
        watch: bool,
    },
    /// Its code may be a guess too.
    Display(RoomCode, Display),
    /// A new private room with a playlist, of so many minutes if the player has said.
    GameNight(Option<u32>),
    Resume(Option<&'static str>),
    Rejoin(Secret),
}

impl Destination {
    /// Its room's code, if that may be a guess.
    pub fn typed_code(&self) -> Option<RoomCode> {
        match *self {
            Self::Code { code, .. } | Self::Display(code, _) => Some(code),
            _ => None,
        }
    }
}

pub(super) type Entered = (RoomHandle, RoomView);

pub(super) fn lost_on_the_way() -> Refusal {
    RefusalKind::Unavailable.because("Something went wrong on the way to that room")
}

fn missing(code: RoomCode) -> Refusal {
    RefusalKind::NotFound.because(format!("No room has the code {code}"))
}

#[derive(Clone, Copy)]
pub struct PlayService<'a> {
    pub(super) visitor: &'a Arc<Visitor>,
}

impl PlayService<'_> {
    pub async fn join(
        self,
        destination: Destination,
        mode: ClientMode,
    ) -> Result<RoomSession, Refusal> {
        self.join_as(destination, mode, None).await
    }

    /// An account keeps its name, and so does a guest who has been muted.
    pub async fn join_as(
        self,
        destination: Destination,
        mode: ClientMode,
        mut nickname: Option<Nickname>,
    ) -> Result<RoomSession, Refusal> {
        if self.visitor.session.state().muted {
            nickname = None;
        }
        let arrival =
            |spectator| Arrival { nickname: nickname.clone(), ..self.arrival(mode, spectator) };
        let mut invitee = None;
        let (handle, view) = match destination {
            Destination::Play(request) => self.open(*request, arrival(false)).await?,
            Destination::Challenge(request, name) => {
                let other = invitee.insert(self.visitor.social().invitee(&name).await?);
                if !self.visitor.social().is_online(other) {
                    self.visitor.challenges().check_slow(&request.config, other)?;
                }
                self.open(*request, arrival(false)).await?
            }
            Destination::GameNight(minutes) => {
                self.open_game_night(arrival(false), minutes).await?
            }
            Destination::Room { code, watch } => {
                self.enter(code, arrival(watch)).await?.ok_or_else(|| missing(code))?
            }
            Destination::Code { code, watch } => self.enter_guess(code, arrival(watch)).await?,
            Destination::Display(code, display) => {
                self.enter_guess(code, Arrival { display: Some(display), ..arrival(true) }).await?
            }
            Destination::Resume(game) => {
                let unfinished = |save: &SavedGame| {
                    !save.between_matches
                        && !self.visitor.catalog().is_switched_off(&save.game)
                        && game.is_none_or(|game| save.game == game)
                };
                let none = format!(
                    "You have no unfinished {}game",
                    game.map(|game| self.visitor.catalog().name(game) + " ").unwrap_or_default()
                );
                let code = self
                    .saved_games()
                    .await?
                    .into_iter()
                    .find(unfinished)
                    .ok_or(RefusalKind::NotFound.because(none))?
                    .room;
                self.enter(code, arrival(false)).await?.ok_or_else(|| missing(code))?
            }
            Destination::Rejoin(code) => {
                self.become_guest(code).await?;
                let offered = self.saved_games().await?.first().map(|save| save.room);
                let code =
                    offered.or(self.visitor.read(|db, id| db.rooms_of(id)).await?.first().copied());
                let code =
                    code.ok_or(RefusalKind::NotFound.because("Your games are all finished"))?;
                self.enter(code, arrival(false)).await?.ok_or_else(|| missing(code))?
            }
        };
        if !view.spectator {
            // If the disk is full they can still play, and are given one at the next room.
            if self.visitor.session.key.is_none() && self.visitor.player().guest {
                let _ = self.rejoin_code().await;
            }
        }
        if let Some(invitee) = invitee {
            let sent = self.visitor.social().invite(&invitee.name, &view.room).await?;
            if !self.visitor.social().is_online(&invitee) {
                self.visitor.session.tell(Notice::Text(sent));
            }
        }
        let session = RoomSession::new(self.visitor.clone(), mode, handle, view).await;
        // Only now does the lobby know whether they are in a private room, and must not show it.
        if let Some(write) = self.visitor.accounts().keep_nickname(&session.view().you) {
            // The room has stored it too, so a failure here loses nothing in play.
            let _ = write.await;
        }
        Ok(session)
    }

    async fn enter_guess(self, code: RoomCode, arrival: Arrival) -> Result<Entered, Refusal> {
        self.try_code(code).await?;
        self.enter(code, arrival).await?.ok_or_else(|| missing(code))
    }

    pub(super) fn arrival(self, mode: ClientMode, spectator: bool) -> Arrival {
        let rating = Rating::default().rating as u32;
        let is_muted = self.visitor.session.state().muted;
        Arrival {
            player: self.visitor.player(),
            nickname: None,
            has_key: self.visitor.key().is_some(),
            is_muted,
            outfit: self.visitor.outfit(),
            zone: self.visitor.zone().cloned(),
            mode,
            spectator,
            display: None,
            preference: Value::Null,
            rating,
        }
    }

    pub async fn saved_games(self) -> Result<Vec<SavedGame>, Refusal> {
        self.visitor.read(|db, id| db.saved_games(id)).await
    }

    pub async fn abandon(self, code: RoomCode) -> Result<(), Refusal> {
        if !self.saved_games().await?.iter().any(|game| game.room == code) {
            refuse!(NotFound: "You have no unfinished game in room {code}");
        }
        self.visitor.hub.rooms.abandon(code, self.visitor.id()).await
    }

    /// What gets a keyless guest their seats back.
    pub(super) async fn rejoin_code(self) -> Result<Secret, Refusal> {
        if let Some(code) = self.visitor.rejoin.lock().clone() {
            return Ok(code);
        }
        let code =
            self.visitor.hub.accounts.issue(Purpose::Rejoin, Some(self.visitor.id())).await?;
        Ok(self.visitor.rejoin.lock().insert(code).clone())
    }

    /// Becomes the guest whose rejoin code this is.
    pub async fn become_guest(self, code: Secret) -> Result<(), Refusal> {
        self.visitor
            .become_player(
                self.visitor.hub.accounts.rejoin(code.clone(), self.visitor.origin).await?,
            )
            .await?;
        *self.visitor.rejoin.lock() = Some(code);
        Ok(())
    }

    /// `Some` for a guest who is about to meet a private room for the first time, and so should be
    /// asked what to be called. One who would be turned away is not asked.
    pub async fn doorstep(self, destination: &Destination) -> Result<Option<Doorstep>, Refusal> {
        let me = self.visitor.player();
        let code = match *destination {
            _ if !me.guest || self.visitor.session.state().muted => return Ok(None),
            Destination::GameNight(_) => return Ok(Some(Doorstep::default())),
            Destination::Code { code, watch: false } | Destination::Room { code, watch: false } => {
                code
            }
            _ => return Ok(None),
        };
        if destination.typed_code().is_some() {
            self.try_code(code).await?;
        } else if !self.has_room(code).await? {
            return Err(missing(code));
        }
        Ok(match self.visitor.hub.rooms.doorstep(code, me.id).await? {
            Some(Doorstep { refusal: Some(why), .. }) => return Err(why),
            found => found.filter(|it| it.members.iter().all(|member| member.id != me.id)),
        })
    }

    async fn has_room(self, code: RoomCode) -> Result<bool, Refusal> {
        Ok(self.hall(code).is_some() || self.visitor.hub.rooms.exists(code).await?)
    }

    /// Whether the visitor has a place in that room, or has just found it.
    async fn knows(self, code: RoomCode) -> Result<bool, Refusal> {
        let has_found = *self.visitor.right_code.lock() == Some(code);
        Ok(has_found || self.visitor.read(|db, id| db.rooms_of(id)).await?.contains(&code))
    }

    /// Like [`Self::try_code`], but returns false in place of waiting, so that the player can first
    /// be told.
    pub async fn try_code_at_once(self, code: RoomCode) -> Result<bool, Refusal> {
        let Visitor { hub, origin, .. } = &**self.visitor;
        if self.knows(code).await? {
            return Ok(true);
        }
        tokio::select! {
            biased;
            () = hub.wrong_codes.run_out(*origin) => Ok(false),
            tried = self.try_code(code) => tried.map(|()| true),
        }
    }

    /// Refuses a code that no room has, and counts it against the address. Safe to cancel.
    pub async fn try_code(self, code: RoomCode) -> Result<(), Refusal> {
        let Visitor { hub, origin, right_code, .. } = &**self.visitor;
        if self.knows(code).await? || hub.wrong_codes.try_code(*origin, self.has_room(code)).await?
        {
            *right_code.lock() = Some(code);
            return Ok(());
        }
        Err(missing(code))
    }

    async fn open_game_night(
        self,
        arrival: Arrival,
        minutes: Option<u32>,
    ) -> Result<Entered, Refusal> {
        let opener = self.visitor.hub.catalog.suggest(Occasion::USUAL).into_iter().next();
        let config = opener.ok_or("This arcade has no game for a game night")?.config;
        let (mut handle, view) = self.open(RoomConfig::clone(&config).into(), arrival).await?;
        handle.send(PlaylistEdit::Suggest(minutes).into()).await?;
        let view = handle.ready().unwrap_or(Ok(view))?;
        Ok((handle, view))
    }

    fn hall(&self, code: RoomCode) -> Option<&RoomConfig> {
        self.visitor.hub.halls.iter().find(|hall| {
            hall.access.meeting_point().is_some_and(|name| RoomCode::of_hall(name, 0) == code)
        })
    }

    /// Runs `sit_down` when no other of this player's is running, and to its end even if the
    /// session goes. The next then finds the seat among the player's saves.
    async fn in_turn<T: Send + 'static>(
        self,
        sit_down: impl Future<Output = Result<T, Refusal>> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.visitor.hub.turns.lock(self.visitor.id()).await;
        if let Some(Ending::Revoked(why)) = &self.visitor.session.state().ending {
            return Err(RefusalKind::Ended.because(why.clone()));
        }
        let seated = tokio::spawn(async move {
            let _turn = turn;
            sit_down.await
        });
        seated.await.map_err(|_| lost_on_the_way())?
    }

    async fn enter(self, code: RoomCode, arrival: Arrival) -> Result<Option<Entered>, Refusal> {
        let (visitor, hall) = (self.visitor.clone(), self.hall(code).cloned());
        let may_be_club = hall.is_none() && !arrival.spectator;
        let door = if may_be_club { Some(self.visitor.hub.doors.lock(code).await) } else { None };
        self.in_turn(async move {
            let _door = door;
            // Its clock would run, so a match of a game that is off is left asleep.
            if !visitor.catalog().switched_off().is_empty()
                && let Some(game) = visitor.read(move |db, _| db.game_in_play(code)).await?
            {
                visitor.catalog().find(&game)?;
            }
            if may_be_club && visitor.read(move |db, _| db.is_club(code)).await? {
                visitor.club_limit().check_club_allowance(code).await?;
            }
            let entered =
                visitor.hub.rooms.enter(code, hall, arrival, visitor.session.clone()).await?;
            Ok(entered.inspect(|_| visitor.session.note_room(code)))
        })
        .await
    }

    pub(super) async fn open(
        self,
        request: PlayRequest,
        arrival: Arrival,
    ) -> Result<Entered, Refusal> {
        let visitor = self.visitor.clone();
        self.in_turn(async move {
            let (handle, view) = visitor.play().find_or_found(request, arrival).await?;
            visitor.session.note_room(view.room.code);
            Ok((handle, view))
        })
        .await
    }

    /// Refuses a player who may not begin another game.
    pub(super) async fn check_allowance(self, saved: &[SavedGame]) -> Result<(), Refusal> {
        let unfinished = saved.iter().filter(|game| game.id.is_some()).count();
        if unfinished >= self.visitor.hub.house().limits.saved_games_per_player.get() as usize {
            let games = text::counted(unfinished, "unfinished game");
            refuse!(Limit: "You have {games}: finish or abandon one first");
        } else if !self.visitor.hub.store.is_writable().await {
            // A game that cannot be saved would be held in memory, and count against no limit.
            refuse!(Unavailable: "The arcade cannot write to its disk just now, so no new game can start");
        }
        Ok(())
    }

    async fn find_or_found(
        self,
        request: PlayRequest,
        arrival: Arrival,
    ) -> Result<Entered, Refusal> {
        let PlayRequest { mut config, preference, rival } = request;
        self.visitor.catalog().find(&config.game)?;
        if let Some(rival) = rival {
            config = self.race_config(&config.game, rival).await?;
        }
        if let (Access::Queue(name), ClientMode::Json) = (&mut config.access, arrival.mode)
            && !name.ends_with(PROGRAMS_QUEUE)
        {
            *name += PROGRAMS_QUEUE;
        }
        let mut arrival = Arrival { preference, ..arrival };
        if config.is_rated() {
            let (rules, bots) = (config.rules.clone(), arrival.mode == ClientMode::Json);
            let record =
                self.visitor.read(move |db, id| db.player_record(id, &rules, bots)).await?;
            if let Some(Ok(Rating { rating, .. })) = record.map(serde_json::from_value) {
                arrival.rating = rating as u32;
            }
        }
        let saved = self.saved_games().await?;
        let meeting_point = config.access.meeting_point();
        let seat_kept = saved
            .iter()
            .find(|save| meeting_point.is_some() && save.meeting_point.as_deref() == meeting_point);
        if let Some(game) = seat_kept {
            let hall = Some(config.clone()).filter(|config| config.access.is_hall());
            if let Some(entered) = self
                .visitor
                .hub
                .rooms
                .enter(game.room, hall, arrival.clone(), self.visitor.session.clone())
                .await?
            {
                return Ok(entered);
            }
        }
        if !config.access.is_hall() {
            self.check_allowance(&saved).await?;
        }
        let surplus = if config.access.is_private() { self.room_to_give_up().await? } else { None };
        let entered =
            self.visitor.hub.rooms.open(config, arrival, self.visitor.session.clone()).await?;
        if let Some(code) = surplus
            && self.visitor.hub.rooms.leave(code, self.visitor.id()).await.is_ok()
        {
            let text =
                format!("You were at your limit of rooms, so you have left the oldest, {code}.");
            self.visitor.session.tell(Notice::Text(text));
        }
        Ok(entered)
    }

    /// The room that must make way for a new private one, if the player is at their limit.
    async fn room_to_give_up(self) -> Result<Option<RoomCode>, Refusal> {
        let places = self.visitor.read(|db, id| db.ordinary_places(id)).await?;
        if places.len() < self.visitor.hub.house().limits.rooms_per_player.get() as usize {
            return Ok(None);
        }
        let in_use = self.visitor.hub.presence.private_rooms_of(self.visitor.id());
        match places.iter().find(|place| place.is_played_out && !in_use.contains(&place.room)) {
            Some(place) => Ok(Some(place.room)),
            None => refuse!(
                Limit: "You have {} waiting to start or in use: abandon or leave one first",
                text::counted(places.len(), "room")
            ),
        }
    }

    /// `None` unless `who` is one of the house's runners. A bare "gold" is one, unless it is a player.
    async fn race_against_house(
        self,
        game: &str,
        who: &str,
    ) -> Result<Option<RoomConfig>, Refusal> {
        let medal = who.strip_prefix("bot-").unwrap_or(who).parse::<Medal>();
        let (Ok(medal), Some(daily)) = (medal, self.visitor.hub.catalog.find(game)?.daily.clone())
        else {
            return Ok(None);
        };
        if self.visitor.hub.find_player(who).await.is_ok() {
            return Ok(None);
        }
        let house_rival =
            Some(HouseRival { day: self.visitor.hub.store.clock().now().day(), medal });
        Ok(Some(RoomConfig {
            house_rival,
            title: format!("Racing {}", medal.runner()),
            ..daily.config
        }))
    }

    async fn race_config(
        self,
        game: &str,
        Rival { board, who }: Rival,
    ) -> Result<RoomConfig, Refusal> {
        let chart = query_of(self.visitor.hub.catalog.find(game)?, board).chart();
        let who = who.to_ascii_lowercase();
        if let Some(config) = self.race_against_house(game, &who).await? {
            return Ok(config);
        }
        let named = match who.as_str() {
            "leader" | "friend" => None,
            "me" => Some(self.visitor.id()),
            name => Some(self.visitor.social().find_player(name).await?.id),
        };
        self.visitor.read(move |db, me| {
            let standing = match named {
                Some(player) => db.standing_of(&chart, player)?,
                None if who == "leader" => db.top(&chart, 1)?.pop(),
                None => db
                    .top_among_friends(&chart, me)?
                    .into_iter()
                    .find(|standing| standing.player != me),
            };
            let rival =
                standing.map(|standing| db.stored_match(standing.match_id)).transpose()?.flatten();
            let Some(rival) = rival else {
                let runner = match who.as_str() {
                    "leader" => "anyone".into(),
                    "friend" => "a friend".into(),
                    "me" => "you".into(),
                    name => text::quoted(name),
                };
                refuse!(NotFound: "There is no run by {runner} on the {} board to race yet", board.id);
            };
            Ok(race_against(rival.id, &rival.config))
        })
        .await
    }
}

/// The config of a finished run, to be played again beside it. It is stored, so it names nobody.
pub fn race_against(run: MatchId, config: &RoomConfig) -> RoomConfig {
    RoomConfig {
        rival: Some(run),
        house_rival: None,
        daily: false,
        title: "Racing an earlier run".into(),
        ..config.clone()
    }
}
