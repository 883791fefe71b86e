//! Invitations to a room, and challenges that wait for a friend: to a match, or to beat a run.

use super::{Destination, Visitor, leaderboards, people, race_against, speech};
use crate::{
    base::{Player, PlayerId, Refusal, RefusalKind, refuse, text::quoted},
    engine::{MatchId, RoomConfig},
    rooms::{Invitation, Notice, RoomState},
    scores::Query,
    store::{self, InboxEvent, InboxItem},
};

fn match_in(room: &RoomState) -> InboxEvent {
    InboxEvent::MatchChallenge { game: room.config.game.clone(), room: room.code }
}

/// Refuses a player who may not leave a challenge for that one.
fn check_challenger(visitor: &Visitor, other: &Player) -> Result<(), Refusal> {
    if visitor.player().guest || other.guest {
        refuse!(Forbidden: "A challenge can wait only between two accounts");
    } else if !visitor.friends().contains(&other.id) {
        refuse!(Forbidden: "Only a friend can be challenged: add {} as one first", other.name);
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
            "{} is not online, so can be challenged only to a game for two with no clock",
            other.name
        );
    }
    Ok(())
}

/// It replaces an earlier one of its kind between the same two.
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

/// Returns what to tell the challenger.
async fn challenge_to_match(
    visitor: &Visitor,
    other: &Player,
    room: &RoomState,
) -> Result<String, Refusal> {
    check_slow(visitor, &room.config, other)?;
    leave_challenge(visitor, other, match_in(room)).await?;
    Ok(format!("{} will find your challenge when they next come. You need not wait.", other.name))
}

/// Makes an invitation wait for a friend who is online, since they may reload or be cut off.
async fn keep_invitation(
    visitor: &Visitor,
    other: &Player,
    room: &RoomState,
) -> Result<(), Refusal> {
    if check_challenger(visitor, other).is_ok() {
        let (me, other, challenge) = (visitor.id(), other.id, match_in(room));
        visitor.hub.store.write(move |db| store::inbox::post(db, other, me, &challenge)).await?;
    }
    Ok(())
}

/// The player's best on the first board whose runs can be raced and that they are on.
async fn best_run(visitor: &Visitor) -> Result<MatchId, Refusal> {
    let mut boards = leaderboards::every_query(visitor);
    boards.retain(|query| query.board.raceable);
    let programs = boards.iter().map(|query| Query { bots: true, ..query.clone() });
    let pages =
        leaderboards::read_all(visitor, boards.iter().cloned().chain(programs).collect()).await?;
    let best = pages.into_iter().find_map(|page| page.own);
    best.map(|own| own.match_id)
        .ok_or(RefusalKind::NotFound.because("You have no ranked run to be beaten yet"))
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
    let Some(own) = own else { refuse!(NotFound: "Match {run} is not a ranked run of yours") };
    let dare = format!("to beat {} in {}", own.score, visitor.catalog().name(&own.game));
    leave_challenge(
        visitor,
        other,
        InboxEvent::RunChallenge { game: own.game, run, score: own.score },
    )
    .await?;

    let (me, notice) = (
        visitor.id(),
        Notice::Text(format!(
            "{} challenges you {dare}. It waits under Today.",
            visitor.player().name
        )),
    );
    visitor.hub.presence.tell(
        |session| session.belongs_to(other.id) && !session.state().ignored.contains(&me),
        &notice,
    );
    Ok(format!("You have challenged {} {dare}.", other.name))
}

/// The newest that is waiting from that player.
pub async fn waiting_from(visitor: &Visitor, name: &str) -> Result<InboxItem, Refusal> {
    let inbox = visitor.read(store::inbox::items).await?;
    let found = inbox
        .into_iter()
        .find(|item| item.event.is_challenge() && item.other.is_called(name.trim()));
    found.ok_or_else(|| {
        RefusalKind::NotFound.because(format!("No challenge from {} is waiting", quoted(name)))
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
        InboxEvent::RunChallenge { run, .. } => {
            let config = race_against(run, &visitor.playback(run).await?.config);
            Some(Destination::Play(Box::new(config.into())))
        }
        InboxEvent::Raced { .. }
        | InboxEvent::CalledOff { .. }
        | InboxEvent::Declined
        | InboxEvent::Passed { .. } => None,
    })
}

/// Tells the challenger at once if they are online, and under Today in any case.
async fn decline(
    visitor: &Visitor,
    challenger: PlayerId,
    item: Option<i64>,
    what: &str,
) -> Result<(), Refusal> {
    let (hub, me) = (&visitor.hub, visitor.player());
    hub.store.write(move |db| store::inbox::decline(db, me.id, challenger, item)).await?;
    hub.presence.tell(
        |session| session.belongs_to(challenger) && !session.state().ignored.contains(&me.id),
        &Notice::Text(format!("{} declined your {what}.", me.name)),
    );
    Ok(())
}

pub async fn decline_invitation(visitor: &Visitor, invitation: &Invitation) -> Result<(), Refusal> {
    let inbox = visitor.read(store::inbox::items).await?;
    let kept = inbox.iter().find(|item| {
        item.other.id == invitation.from.id
            && matches!(item.event, InboxEvent::MatchChallenge { room, .. } if room == invitation.room)
    });
    decline(visitor, invitation.from.id, kept.map(|item| item.id), "invitation").await
}

/// Declines a challenge, or drops any other news.
pub async fn dismiss(visitor: &Visitor, item: &InboxItem) -> Result<(), Refusal> {
    if item.event.is_challenge() {
        return decline(visitor, item.other.id, Some(item.id), "challenge").await;
    }
    let (me, item) = (visitor.id(), item.id);
    Ok(visitor.hub.store.write(move |db| store::inbox::dismiss(db, me, item)).await?)
}

/// The player by that name, if they are there to be invited, or are a friend who can find it later.
pub async fn invitee(visitor: &Visitor, name: &str) -> Result<Player, Refusal> {
    let other = people::find(visitor, name).await?;
    if other.id == visitor.id() {
        refuse!("That is you");
    } else if !people::is_online(visitor, &other) && check_challenger(visitor, &other).is_err() {
        refuse!(NotFound: "{} is not online: send them the room's invitation, or add them as a friend to leave a challenge", other.name);
    }
    Ok(other)
}

/// Returns what to tell the inviter.
pub async fn invite(visitor: &Visitor, name: &str, room: &RoomState) -> Result<String, Refusal> {
    let other = invitee(visitor, name).await?;
    if !people::is_online(visitor, &other) {
        return challenge_to_match(visitor, &other, room).await;
    }
    speech::allow(visitor)?;
    keep_invitation(visitor, &other, room).await?;
    let to = visitor.catalog().name(&room.config.game);
    let notice = Notice::Invitation(Invitation { from: visitor.player(), room: room.code, to });
    visitor.hub.presence.tell(|session| session.state().player.id == other.id, &notice);
    Ok(format!("You have invited {}.", other.name))
}
