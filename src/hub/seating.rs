//! Takes a visitor into a room or opens one for them, within the player's limits.

use std::sync::Arc;

use serde_json::Value;

use super::{Visitor, club_limit, races, room_codes, saves};
use crate::{
    base::{Refusal, RefusalKind, RoomCode, refuse, text},
    engine::{Access, Rating, RoomConfig},
    kit::PlayRequest,
    rooms::{Arrival, ClientMode, Notice, Request, RoomHandle, RoomView, SessionEnd},
    store,
};

pub(super) type Entered = (RoomHandle, RoomView);

pub(super) fn lost_on_the_way() -> Refusal {
    RefusalKind::Unavailable.because("Something went wrong on the way to that room")
}

pub(super) fn arrival(visitor: &Visitor, mode: ClientMode, spectator: bool) -> Arrival {
    let is_muted = visitor.session.state().muted;
    Arrival {
        player: visitor.player(),
        nickname: None,
        has_key: visitor.key().is_some(),
        is_muted,
        outfit: visitor.outfit(),
        zone: visitor.zone().cloned(),
        language: visitor.language(),
        mode,
        spectator,
        display: None,
        preference: Value::Null,
        rating: Rating::default().rating as u32,
    }
}

/// Runs `sit_down` when no other of this player's is running, and to its end even if the
/// session goes. The next then finds the seat among the player's saves.
async fn in_turn<F: Future<Output = Result<T, Refusal>> + Send + 'static, T: Send + 'static>(
    visitor: &Arc<Visitor>,
    sit_down: impl FnOnce(Arc<Visitor>) -> F,
) -> Result<T, Refusal> {
    let turn = visitor.hub.turns.lock(visitor.id()).await;
    if let Some(SessionEnd::Revoked(why)) = &visitor.session.state().ending {
        return Err(RefusalKind::Ended.because(why.clone()));
    }
    let sit_down = sit_down(visitor.clone());
    let seated = tokio::spawn(async move {
        let _turn = turn;
        sit_down.await
    });
    seated.await.map_err(|_| lost_on_the_way())?
}

pub(super) async fn enter(
    visitor: &Arc<Visitor>,
    code: RoomCode,
    arrival: Arrival,
) -> Result<Entered, Refusal> {
    let hall = room_codes::hall(visitor, code).cloned();
    let may_be_club = hall.is_none() && !arrival.spectator;
    let door = if may_be_club { Some(visitor.hub.doors.lock(code).await) } else { None };
    in_turn(visitor, |visitor| async move {
        let _door = door;
        // Its clock would run, so a match of a game that is off is left asleep.
        if !visitor.catalog().switched_off().is_empty()
            && let Some(game) =
                visitor.read(move |db, _| store::rooms::game_in_play(db, code)).await?
        {
            visitor.catalog().find(&game)?;
        }
        if may_be_club && visitor.read(move |db, _| store::clubs::is_club(db, code)).await? {
            club_limit::check_allowance(&visitor, code).await?;
        }
        let entered = visitor.hub.rooms.enter(code, hall, arrival, visitor.session.clone()).await?;
        entered.inspect(|_| visitor.session.note_room(code)).ok_or(room_codes::missing(code))
    })
    .await
}

pub(super) async fn open(
    visitor: &Arc<Visitor>,
    request: PlayRequest,
    arrival: Arrival,
) -> Result<Entered, Refusal> {
    in_turn(visitor, |visitor| async move {
        let (handle, view) = find_or_open(&visitor, request, arrival).await?;
        visitor.session.note_room(view.room.code);
        Ok((handle, view))
    })
    .await
}

/// The room of the player's try at today's puzzle, if that is what they ask for and it is unfinished.
async fn begun_daily(visitor: &Visitor, config: &RoomConfig) -> Result<Option<RoomCode>, Refusal> {
    if !config.daily || !visitor.ruleset_for(config)?.rules.properties.is_puzzle {
        return Ok(None);
    }
    let game = config.game.clone();
    visitor.read(move |db, me| store::dailies::unfinished(db, me, db.now.day(), &game)).await
}

async fn find_or_open(
    visitor: &Arc<Visitor>,
    request: PlayRequest,
    arrival: Arrival,
) -> Result<Entered, Refusal> {
    let PlayRequest { mut config, preference, rival } = request;
    visitor.catalog().find(&config.game)?;
    if let Some(rival) = rival {
        config = races::config(visitor, &config.game, rival).await?;
    }
    if let Access::Queue(queue) = &mut config.access {
        queue.for_programs |= arrival.mode == ClientMode::Json;
    }
    let mut arrival = Arrival { preference, ..arrival };
    if config.is_rated() {
        let (rules, bots) = (config.rules.clone(), arrival.mode == ClientMode::Json);
        let rating = visitor.read(move |db, id| store::records::rating(db, id, &rules, bots));
        arrival.rating = rating.await?.unwrap_or_default().rating as u32;
    }
    let saved = saves::list(visitor).await?;
    let meeting_point = config.access.meeting_point();
    let seat_kept = saved
        .iter()
        .find(|save| meeting_point.is_some() && save.access.meeting_point() == meeting_point);
    let begun = match seat_kept {
        Some(save) => Some(save.room),
        None => begun_daily(visitor, &config).await?,
    };
    if let Some(code) = begun {
        let hall = Some(config.clone()).filter(|config| config.access.is_hall());
        let (arrival, session) = (arrival.clone(), visitor.session.clone());
        if let Some(entered) = visitor.hub.rooms.enter(code, hall, arrival, session).await? {
            return Ok(entered);
        }
    }
    if !config.access.is_hall() {
        saves::check_allowance(visitor, &saved).await?;
    }
    let surplus = if config.access.is_private() { room_to_give_up(visitor).await? } else { None };
    let entered = visitor.hub.rooms.open(config, arrival, visitor.session.clone()).await?;
    if let Some(code) = surplus
        && visitor.hub.rooms.ask(code, Request::Leave(visitor.id())).await.is_ok()
    {
        let text = format!("You were at your limit of rooms, so you have left the oldest, {code}.");
        visitor.session.tell(Notice::Text(text));
    }
    Ok(entered)
}

/// The room that must make way for a new private one, if the player is at their limit.
async fn room_to_give_up(visitor: &Visitor) -> Result<Option<RoomCode>, Refusal> {
    let places = visitor.read(store::places::ordinary).await?;
    if places.len() < visitor.hub.config().limits.rooms_per_player.get() as usize {
        return Ok(None);
    }
    let in_use = visitor.hub.presence.private_rooms_of(visitor.id());
    match places.iter().find(|place| place.is_played_out && !in_use.contains(&place.room)) {
        Some(place) => Ok(Some(place.room)),
        None => refuse!(
            Limit: "You have {rooms} waiting to start or in use: abandon or leave one first",
            rooms = text::counted(places.len(), "room")
        ),
    }
}
