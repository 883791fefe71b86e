//! Takes a visitor to the destination that they ask for.

use std::sync::Arc;

use super::{
    Destination, RoomSession, Visitor, account, challenges, people, room_codes, saves,
    seating::{self, Entered},
};
use crate::{
    base::{Nickname, Refusal, RefusalKind, RoomCode, refuse},
    rooms::{Arrival, ClientMode, Notice, PlaylistEdit, RoomPreview},
    store::{self, SavedGame},
};

pub async fn join(
    visitor: &Arc<Visitor>,
    destination: Destination,
    mode: ClientMode,
) -> Result<RoomSession, Refusal> {
    join_as(visitor, destination, mode, None).await
}

/// An account keeps its name, and so does a guest who has been muted.
pub async fn join_as(
    visitor: &Arc<Visitor>,
    destination: Destination,
    mode: ClientMode,
    mut nickname: Option<Nickname>,
) -> Result<RoomSession, Refusal> {
    if visitor.session.state().muted {
        nickname = None;
    }
    let arrival = |spectator| Arrival {
        nickname: nickname.clone(),
        ..seating::arrival(visitor, mode, spectator)
    };
    let mut invitee = None;
    let (handle, view) = match destination {
        Destination::Play(request) => seating::open(visitor, *request, arrival(false)).await?,
        Destination::Challenge(request, name) => {
            let other = invitee.insert(challenges::invitee(visitor, &name).await?);
            if !people::is_online(visitor, other) {
                challenges::check_slow(visitor, &request.config, other)?;
            }
            seating::open(visitor, *request, arrival(false)).await?
        }
        Destination::GameNight(minutes) => {
            open_game_night(visitor, arrival(false), minutes).await?
        }
        Destination::Room { code, watch } => seating::enter(visitor, code, arrival(watch)).await?,
        Destination::Code { code, watch } => enter_guess(visitor, code, arrival(watch)).await?,
        Destination::Display(code, display) => {
            enter_guess(visitor, code, Arrival { display: Some(display), ..arrival(true) }).await?
        }
        Destination::Resume(game) => {
            let code = room_to_resume(visitor, game).await?;
            seating::enter(visitor, code, arrival(false)).await?
        }
        Destination::Rejoin(code) => {
            account::become_guest(visitor, code).await?;
            let offered = saves::list(visitor).await?.first().map(|save| save.room);
            let code = offered.or(visitor.read(store::places::rooms_of).await?.first().copied());
            let code = code.ok_or(RefusalKind::NotFound.because("Your games are all finished"))?;
            seating::enter(visitor, code, arrival(false)).await?
        }
    };
    // If the disk is full they can still play, and are given one at the next room.
    if !view.spectator && visitor.session.key.is_none() && visitor.player().guest {
        let _ = account::rejoin_code(visitor).await;
    }
    if let Some(invitee) = invitee {
        let sent = challenges::invite(visitor, &invitee.name, &view.room).await?;
        if !people::is_online(visitor, &invitee) {
            visitor.session.tell(Notice::Text(sent));
        }
    }
    let session = RoomSession::new(visitor.clone(), mode, handle, view).await;
    // Only now does the lobby know whether they are in a private room, and must not show it.
    if let Some(write) = account::keep_nickname(visitor, &session.view().you) {
        // The room has stored it too, so a failure here loses nothing in play.
        let _ = write.await;
    }
    Ok(session)
}

async fn room_to_resume(visitor: &Visitor, game: Option<&str>) -> Result<RoomCode, Refusal> {
    let is_unfinished = |save: &SavedGame| {
        !save.between_matches
            && !visitor.catalog().is_switched_off(&save.game)
            && game.is_none_or(|game| save.game == game)
    };
    let found = saves::list(visitor).await?.into_iter().find(is_unfinished);
    match (found, game.map(|game| visitor.catalog().name(game))) {
        (Some(save), _) => Ok(save.room),
        (None, Some(game)) => refuse!(NotFound: "You have no unfinished {game} game"),
        (None, None) => refuse!(NotFound: "You have no unfinished game"),
    }
}

async fn enter_guess(
    visitor: &Arc<Visitor>,
    code: RoomCode,
    arrival: Arrival,
) -> Result<Entered, Refusal> {
    room_codes::try_code(visitor, code).await?;
    seating::enter(visitor, code, arrival).await
}

/// `Some` for a guest who is about to meet a private room for the first time, and so should be
/// asked what to be called. One who would be turned away is not asked.
pub async fn preview(
    visitor: &Arc<Visitor>,
    destination: &Destination,
) -> Result<Option<RoomPreview>, Refusal> {
    let me = visitor.player();
    let code = match *destination {
        _ if !me.guest || visitor.session.state().muted => return Ok(None),
        Destination::GameNight(_) => return Ok(Some(RoomPreview::default())),
        Destination::Play(ref request) | Destination::Challenge(ref request, _) => {
            return Ok(request.config.access.is_private().then(RoomPreview::default));
        }
        Destination::Code { code, watch: false } | Destination::Room { code, watch: false } => code,
        _ => return Ok(None),
    };
    if destination.typed_code().is_some() {
        room_codes::try_code(visitor, code).await?;
    } else if !room_codes::has_room(visitor, code).await? {
        return Err(room_codes::missing(code));
    }
    Ok(match visitor.hub.rooms.preview(code, me.id).await? {
        Some(RoomPreview { refusal: Some(why), .. }) => return Err(why),
        found => found.filter(|it| it.members.iter().all(|member| member.id != me.id)),
    })
}

async fn open_game_night(
    visitor: &Arc<Visitor>,
    arrival: Arrival,
    minutes: Option<u32>,
) -> Result<Entered, Refusal> {
    let config = visitor
        .hub
        .catalog
        .game_to_gather_in()
        .ok_or("This arcade has no game for a game night")?;
    let (mut handle, view) = seating::open(visitor, config.clone().into(), arrival).await?;
    handle.send(PlaylistEdit::Suggest(minutes).into()).await?;
    let view = handle.ready().unwrap_or(Ok(view))?;
    Ok((handle, view))
}
