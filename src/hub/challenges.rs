//! Invitations to a room, and challenges that wait for a friend: to a match, or to beat a run.

use super::{Destination, Visitor, leaderboards, people, races, speech};
use crate::{
    base::{Player, PlayerId, Refusal, RefusalKind, RoomCode, refuse, text::quoted},
    engine::{MatchId, RoomConfig},
    rooms::{Invitation, Notice, Phase, Request, RoomState, Session},
    scores::Query,
    store::{self, Db, InboxEvent, InboxItem},
};

const RACE_A_PUZZLE: &str = "For a puzzle, choose Race friends";

/// Refuses a visitor who may not leave a challenge for `other`.
fn check_challenger(visitor: &Visitor, other: &Player) -> Result<(), Refusal> {
    if visitor.player().guest || other.guest {
        refuse!(Forbidden: "A challenge can wait only between two accounts");
    } else if !visitor.friends().contains(&other.id) {
        refuse!(Forbidden: "Only a friend can be challenged: add {name} as one first", name = other.name);
    }
    Ok(())
}

pub(super) fn check_slow(
    visitor: &Visitor,
    config: &RoomConfig,
    other: &Player,
) -> Result<(), Refusal> {
    let rules = visitor.hub.rooms.rules_of(config)?;
    let has_clock = (rules.outline)(&config.options, config.fewest_people).has_clock;
    if has_clock || !config.is_for_two() {
        refuse!(
            "{name} is not online, so can be challenged only to a game for two with no clock",
            name = other.name
        );
    }
    Ok(())
}

/// The challenge replaces an earlier one of its kind between the same two players.
async fn leave_challenge(
    visitor: &Visitor,
    other: &Player,
    challenge: InboxEvent,
) -> Result<(), Refusal> {
    check_challenger(visitor, other)?;
    speech::allow(visitor)?;
    let (me, other) = (visitor.id(), other.id);
    if visitor.hub.challengers.check_key(&me).is_err() {
        let limit = visitor.config().limits.challenges_per_day;
        refuse!(Limit: "You have sent too many challenges: the limit is {limit} a day");
    }
    Ok(visitor.hub.store.write(move |db| store::inbox::post(db, other, me, &challenge)).await?)
}

/// The player's best on the first board whose runs can be raced and that they are on.
async fn best_run(visitor: &Visitor) -> Result<MatchId, Refusal> {
    let mut boards = leaderboards::every_query(visitor);
    boards.retain(|query| query.board.raceable);
    let programs = boards.iter().map(|query| Query { bots: true, ..query.clone() });
    let pages =
        leaderboards::read_all(visitor, boards.iter().cloned().chain(programs).collect()).await?;
    let best = pages.into_iter().find_map(|page| page.own);
    let Some(best) = best else {
        refuse!(NotFound: "You have no ranked run with a ghost to race. {RACE_A_PUZZLE}")
    };
    Ok(best.match_id)
}

/// `None` is the player's best run. Returns what to tell the challenger.
pub async fn challenge_to_run(
    visitor: &Visitor,
    other: &Player,
    run: Option<MatchId>,
) -> Result<String, Refusal> {
    check_challenger(visitor, other)?;
    let run = match run {
        Some(run) => run,
        None => best_run(visitor).await?,
    };
    let results = visitor.read(move |db, _| store::results::of_match(db, run)).await?;
    let own = results.into_iter().find(|result| {
        let board = visitor.hub.catalog.board(&result.game, &result.board);
        result.player == visitor.id() && board.is_some_and(|board| board.raceable)
    });
    let Some(own) = own else {
        refuse!(NotFound: "Match {run} is not a ranked run of yours with a ghost to race. {RACE_A_PUZZLE}")
    };
    let (name, score, game) = (visitor.player().name, own.score, visitor.catalog().name(&own.game));
    leave_challenge(visitor, other, InboxEvent::RunChallenge { game: own.game, run, score })
        .await?;
    let notice = format!("{name} challenges you to beat {score} in {game}. It waits under Today.");
    tell(visitor, other.id, notice);
    Ok(format!("You have challenged {friend} to beat {score} in {game}.", friend = other.name))
}

/// The newest challenge that is waiting from that player.
pub async fn waiting_from(visitor: &Visitor, name: &str) -> Result<InboxItem, Refusal> {
    let inbox = visitor.read(store::inbox::items).await?;
    let found = inbox
        .into_iter()
        .find(|item| item.event.is_challenge() && item.other.is_called(name.trim()));
    found.ok_or_else(|| {
        RefusalKind::NotFound
            .because(format!("No challenge from {name} is waiting", name = quoted(name)))
    })
}

/// Where an item of news leads, if anywhere.
pub async fn follow_up(
    visitor: &Visitor,
    item: &InboxItem,
) -> Result<Option<Destination>, Refusal> {
    Ok(match item.event {
        InboxEvent::MatchChallenge { room, .. } | InboxEvent::Evening { room } => {
            Some(Destination::Room { code: room, watch: false })
        }
        InboxEvent::RunChallenge { run, .. } => Some(races::destination(visitor, run).await?),
        InboxEvent::Raced { .. }
        | InboxEvent::CalledOff { .. }
        | InboxEvent::Declined
        | InboxEvent::Passed { .. } => None,
    })
}

/// Reaches that player's sessions, unless they ignore this one.
fn tell(visitor: &Visitor, other: PlayerId, text: String) {
    let me = visitor.id();
    let is_listening = |it: &Session| it.belongs_to(other) && !it.state().ignored.contains(&me);
    visitor.hub.presence.tell(is_listening, &Notice::Text(text));
}

pub async fn decline_invitation(visitor: &Visitor, invitation: &Invitation) -> Result<(), Refusal> {
    let inbox = visitor.read(store::inbox::items).await?;
    let kept = inbox.iter().find(|item| {
        item.other.id == invitation.from.id
            && matches!(item.event, InboxEvent::MatchChallenge { room, .. } if room == invitation.room)
    });
    let (me, inviter, item) = (visitor.player(), invitation.from.id, kept.map(|item| item.id));
    visitor.hub.store.write(move |db| store::inbox::decline(db, me.id, inviter, item)).await?;
    tell(visitor, inviter, format!("{name} declined your invitation.", name = me.name));
    Ok(())
}

/// Declines a challenge, or drops any other news.
pub async fn dismiss(visitor: &Visitor, item: &InboxItem) -> Result<(), Refusal> {
    let (me, other, id) = (visitor.player(), item.other.id, item.id);
    if item.event.is_challenge() {
        let decline = move |db: Db| store::inbox::decline(db, me.id, other, Some(id));
        visitor.hub.store.write(decline).await?;
        if let InboxEvent::MatchChallenge { room, .. } = item.event {
            call_off(visitor, vec![room], me.id).await;
        }
        tell(visitor, other, format!("{name} declined your challenge.", name = me.name));
    } else {
        visitor.hub.store.write(move |db| store::inbox::dismiss(db, me.id, id)).await?;
    }
    Ok(())
}

/// The player by that name, if they are there to be invited, or are a friend who can find it later.
pub async fn invitee(visitor: &Visitor, name: &str) -> Result<Player, Refusal> {
    let other = people::find(visitor, name).await?;
    if other.id == visitor.id() {
        refuse!("That is you");
    } else if !people::is_online(visitor, &other) && check_challenger(visitor, &other).is_err() {
        refuse!(NotFound: "{name} is not online: send them the room's invitation, or add them as a friend to leave a challenge", name = other.name);
    }
    Ok(other)
}

/// Ends the matches that keep a seat for a friend whose challenge is declined or replaced.
async fn call_off(visitor: &Visitor, rooms: Vec<RoomCode>, friend: PlayerId) {
    for room in rooms {
        // The room may have closed since, and then there is nothing to call off.
        let _ = visitor.hub.rooms.ask(room, Request::Decline(friend)).await;
    }
}

/// Returns what to tell the inviter.
pub async fn invite(visitor: &Visitor, name: &str, room: &RoomState) -> Result<String, Refusal> {
    let other = invitee(visitor, name).await?;
    let (me, name) = (visitor.id(), &other.name);
    let challenge = InboxEvent::MatchChallenge { game: room.config.game.clone(), room: room.code };
    let friend = other.id;
    let mut earlier =
        visitor.read(move |db, _| store::inbox::rooms_waiting_for(db, friend, me)).await?;
    let has_seat = earlier.contains(&room.code) || room.member(friend).is_some();
    earlier.retain(|&code| code != room.code);
    if !people::is_online(visitor, &other) {
        check_slow(visitor, &room.config, &other)?;
        if room.phase == Phase::Playing && !has_seat {
            refuse!("This match has no seat left for {name}. Challenge them from another room");
        }
        leave_challenge(visitor, &other, challenge).await?;
        call_off(visitor, earlier, friend).await;
        visitor.hub.rooms.ask(room.code, Request::Challenge(other.clone())).await?;
        return Ok(format!(
            "{name} will find your challenge when they next come. You need not wait."
        ));
    }
    speech::allow(visitor)?;
    // It waits for a friend too, since they may reload or be cut off.
    if check_challenger(visitor, &other).is_ok() {
        visitor.hub.store.write(move |db| store::inbox::post(db, friend, me, &challenge)).await?;
        call_off(visitor, earlier, friend).await;
    }
    let to = visitor.catalog().name(&room.config.game);
    let notice = Notice::Invitation(Invitation { from: visitor.player(), room: room.code, to });
    visitor.hub.presence.tell(|session| session.belongs_to(other.id), &notice);
    Ok(format!("You have invited {name}."))
}
