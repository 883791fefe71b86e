//! A room's blocks for before and after a match.

use std::sync::Arc;

use super::{DataTable, TextLine};
use crate::{
    base::{
        RoomCode,
        text::{counted, listed},
    },
    engine::{PlannedGame, RoomConfig},
    hub::{RoomSession, Visitor, links},
    kit::Catalog,
    pages::room_actions::VOTES,
    rooms::Verb,
    rooms::{NextGame, Phase, RoomState, RoomView},
    ui::Hue,
    ui::KeyAction,
};

/// The ways into a room.
pub struct JoinDetails {
    pub code: RoomCode,
    /// The room's name and code, with its club.
    pub name: String,
    /// To stand beside the code.
    pub name_without_code: String,
    /// There is a line, a link, or both.
    pub line: Option<String>,
    pub link: Option<String>,
    /// Why these will not bring everyone, if they will not.
    pub caveat: Option<&'static str>,
    pub is_locked: bool,
    /// Whether friends are still expected, so that it matters more than anything else.
    pub is_pressing: bool,
    /// Whether those who come can only watch.
    pub is_to_watch: bool,
    /// Whether people come by looking at it, and not by being sent it.
    pub is_on_display: bool,
}

fn caveat(visitor: &Visitor) -> Option<&'static str> {
    let address = &visitor.config().address;
    let has_link = address.public_url.as_ref().is_some_and(|link| !link.is_loopback());
    if has_link || !links::offers_ssh(visitor) {
        None
    } else if address.is_local && visitor.is_in_browser() {
        Some("This link works only on this machine. For friends, start with --lan or --via.")
    } else if address.is_local {
        Some("Only this machine can join. For a link, start with --lan or --via.")
    } else {
        links::page(visitor, "").is_none().then_some("This arcade has no link for browsers.")
    }
}

impl JoinDetails {
    pub fn to(view: &RoomView, visitor: &Visitor) -> Self {
        let (room, code, is_on_display) = (&view.room, view.code(), view.display.is_some());
        let expects_more = room.phase == Phase::Gathering
            || (is_on_display
                && room.phase == Phase::Between
                && room.running_tournament().is_none());
        Self {
            code: room.code,
            name: match &room.club {
                club if code.is_none() => club.as_deref().unwrap_or("Game night").into(),
                Some(club) => format!("{club} · room {code}", code = room.code),
                None => format!("Room {code}", code = room.code),
            },
            name_without_code: room.club.as_deref().unwrap_or("Room").into(),
            line: code.and_then(|code| links::join_line(visitor, code)),
            link: code.and_then(|code| links::join_link(visitor, code)),
            caveat: caveat(visitor),
            is_locked: room.admission.is_locked,
            is_pressing: expects_more && !room.admission.is_locked && code.is_some(),
            is_on_display,
            is_to_watch: room.config.access.is_solo(),
        }
    }
}

/// A game that the room can vote for.
#[derive(PartialEq)]
pub struct Nominee {
    pub label: String,
    pub votes: usize,
    pub is_leading: bool,
    pub is_own_choice: bool,
    /// `None` for someone who has no vote.
    pub action: Option<KeyAction>,
}

impl Nominee {
    fn all(view: &RoomView, catalog: &Catalog) -> Vec<Self> {
        let Some(ballot) = view.room.ballot() else { return Vec::new() };
        let may_vote = view.allows(Verb::Vote);
        let own = view.room.member(view.you.id).and_then(|you| you.vote.as_ref());
        let nominee = |((planned_game, votes), action): (&(PlannedGame, usize), KeyAction)| Self {
            label: catalog.label(planned_game),
            votes: *votes,
            is_leading: ballot.leader() == Some(planned_game),
            is_own_choice: may_vote && own == Some(&planned_game.config.game),
            action: may_vote.then_some(action),
        };
        ballot.0.iter().zip(VOTES).map(nominee).collect()
    }
}

/// What is still to be played.
pub struct Lineup {
    pub heading: String,
    /// The next comes first.
    pub games: Vec<String>,
    /// While the room votes, these stand in place of the first.
    pub nominees: Vec<Nominee>,
    /// The next game's settings that are not the usual ones.
    pub settings: Option<String>,
    pub advice: Option<String>,
    /// How long they all take.
    pub minutes: u64,
    pub room: Arc<RoomState>,
}

impl Lineup {
    pub const WHEN_EMPTY: &str = "That was the last game. The podium is next.";
    pub const WHEN_VOTING: &str = "Vote for the next game:";

    pub fn of(session: &RoomSession, visitor: &Visitor) -> Self {
        let (room, catalog) = (&session.view().room, visitor.catalog());
        // A game that the host has switched to comes before the playlist.
        let current =
            (room.next.game == NextGame::Current).then(|| RoomConfig::clone(&room.config).into());
        let listed = room.next.playlist.iter().flat_map(|playlist| playlist.iter().cloned());
        let planned_games: Vec<PlannedGame> = current.into_iter().chain(listed).collect();
        let minutes = session.minutes(&planned_games);
        let heading = match room.next.playlist.is_some() && !planned_games.is_empty() {
            true => format!("Next: about {length}", length = counted(minutes, "minute")),
            false => "Next".into(),
        };
        Self {
            room: room.clone(),
            nominees: Nominee::all(session.view(), catalog),
            minutes,
            heading,
            games: planned_games.iter().map(|planned_game| catalog.label(planned_game)).collect(),
            settings: planned_games.first().and_then(|next| catalog.describe_settings(next)),
            advice: seating_advice(room).filter(|_| room.next.playlist.is_none()),
        }
    }
}

/// Who plays, where the next game has too few seats.
fn seating_advice(room: &RoomState) -> Option<String> {
    let (config, names) = (&room.config, room.players().map(|member| &member.player.name));
    match room.players().count().div_ceil(config.most_people) {
        ..=1 => None,
        _ if config.is_for_two() => Some(format!(
            "{names} play. A tournament seats everyone.",
            names = listed(names.take(2))
        )),
        tables => Some(format!("You all play, at {tables} tables.")),
    }
}

pub struct BriefingCard {
    pub name: &'static str,
    pub hue: Hue,
    pub goal: &'static str,
    /// The controls with a keyboard, and with a finger. A display has neither.
    pub keys: String,
    pub touch: &'static str,
    /// A browser's picture. A terminal draws the game as `config` sets it up.
    pub preview: String,
    pub config: Arc<RoomConfig>,
    /// Players who are still reading come first.
    pub players: Vec<TextLine>,
}

pub struct ScoreCard {
    pub is_win: bool,
    /// Each a label and its value. The last is the total.
    pub figures: Vec<(String, String)>,
    pub news: String,
    /// Where that leaves the player.
    pub place: String,
    pub top_ten: DataTable,
}
