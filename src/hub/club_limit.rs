//! Holds players to `clubs_per_player`, whether they join a club or are put in one.

use tokio::sync::oneshot;

use super::Visitor;
use crate::{
    base::{
        Player, Refusal, RoomCode, refuse,
        text::{counted, listed},
    },
    rooms::{Argument, Command, Request, RoomView, Verb, find_by_name},
    store::{self, Db},
};

const MOST_NAMED: usize = 5;

/// Until this is dropped and the room is stored, nobody joins the room, and those who were checked
/// join no other.
pub(super) type Hold = oneshot::Sender<()>;

/// The players for whom this room would be one club too many.
async fn players_at_limit(
    visitor: &Visitor,
    code: RoomCode,
    players: Vec<Player>,
) -> Result<Vec<Player>, Refusal> {
    let limit = visitor.config().limits.clubs_per_player.get() as usize;
    let find = move |db: Db| {
        let mut found = Vec::new();
        for player in players {
            let clubs = store::places::clubs(db, player.id)?;
            if clubs.len() >= limit && !clubs.contains(&code) {
                found.push(player);
            }
        }
        Ok(found)
    };
    Ok(visitor.hub.store.read(find).await?)
}

/// Refuses a player for whom this room would be one club too many.
pub(super) async fn check_allowance(visitor: &Visitor, code: RoomCode) -> Result<(), Refusal> {
    if !players_at_limit(visitor, code, vec![visitor.player()]).await?.is_empty() {
        let clubs = counted(visitor.config().limits.clubs_per_player.get(), "club");
        refuse!(Limit: "You are in {clubs}, which is the limit: leave one first");
    }
    Ok(())
}

/// Refuses a command that would put someone in one club too many.
pub(super) async fn check_command(
    visitor: &Visitor,
    view: &RoomView,
    command: &Command,
) -> Result<Option<Hold>, Refusal> {
    let Some(verb @ (Verb::Club | Verb::SameAgain | Verb::Readmit)) = command.verb() else {
        return Ok(None);
    };
    view.may().check(verb)?;
    let (hub, room, code) = (visitor.hub.clone(), &view.room, view.room.code);
    let door = hub.doors.lock(code).await;
    let is_club = visitor.read(move |db, _| store::clubs::is_club(db, code)).await?;
    let mut newcomers = match command {
        Command::Verb(Verb::Club | Verb::SameAgain, _) if !is_club => {
            let members = hub.rooms.preview(code, visitor.id()).await?;
            members.map(|preview| preview.members).unwrap_or_default()
        }
        Command::Verb(Verb::Readmit, Argument::Name(name)) if is_club => {
            Vec::from_iter(find_by_name(room.admission.removed.iter(), name).cloned())
        }
        _ => return Ok(None),
    };
    // Always in the same order, or two rooms could each wait for a turn that the other has.
    newcomers.sort_by_key(|player| player.id);
    newcomers.dedup_by_key(|player| player.id);
    let mut turns = Vec::new();
    for player in &newcomers {
        turns.push(hub.turns.lock(player.id).await);
    }
    check_allowance(visitor, code).await?;
    let at_limit = players_at_limit(visitor, code, newcomers).await?;
    if !at_limit.is_empty() {
        let names = listed(at_limit.iter().take(MOST_NAMED).map(|player| &player.name));
        let clubs = counted(visitor.config().limits.clubs_per_player.get(), "club");
        if verb == Verb::Readmit {
            refuse!(Limit: "{names} is in {clubs}, which is the limit: they must leave one first");
        } else if at_limit.len() == 1 {
            refuse!(Limit: "{names} is in {clubs}, which is the limit: they can leave one, or you can remove them");
        }
        refuse!(Limit: "{names} are in {clubs}, which is the limit: they can leave one, or you can remove them");
    }
    // A task of its own, so that a host who hangs up does not let go before the room is stored.
    let (hold, released) = oneshot::channel();
    tokio::spawn(async move {
        let _ = released.await;
        let _ = hub.rooms.ask_if_awake(code, Request::Flush).await;
        drop((turns, door));
    });
    Ok(Some(hold))
}
