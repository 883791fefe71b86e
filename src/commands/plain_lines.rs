//! Line mode for people: what a room has to say, in sentences.

use super::evening_lines;
use crate::{
    base::text::{counted, listed},
    engine::{Scene, Start},
    hub::{RoomSession, Visitor},
    rooms::{Member, RoomState, RoomView},
};

const MOST_NAMED: usize = 8;
/// In a larger room, comings and goings would drown the game.
const MOST_FOLLOWED: usize = 100;

pub fn players(scene: &Scene) -> String {
    match scene.roster.len() {
        many if many > MOST_NAMED => counted(many, "player"),
        _ => listed(scene.roster.iter().map(|plate| &plate.name)),
    }
}

pub fn introduction(session: &RoomSession, visitor: &Visitor) -> Vec<String> {
    let room = &session.view().room;
    let role = if session.view().spectator { ", watching" } else { "" };
    let (game, name) = (visitor.catalog().name(&room.config.game), &session.view().you.name);
    let mut lines = vec![format!(
        "{game}: {}. You are {name}{role}. Type help for the commands.",
        session.title()
    )];
    if room.config.access.is_private() {
        lines.push(format!(
            "This is room {}. Friends join with: {}",
            room.code,
            visitor.house().address.join_line(room.code)
        ));
    }
    lines.extend(
        visitor.rejoin_line().map(|line| {
            format!("If you are cut off, this secret line gets your seat back: {line}")
        }),
    );
    lines
}

pub fn who(room: &RoomState, prize_name: &str) -> Vec<String> {
    let describe = |member: &Member| {
        let host = if room.host == Some(member.player.id) { ", the host" } else { "" };
        let prizes = if member.prizes > 0 {
            format!(", {}", counted(member.prizes, prize_name))
        } else {
            String::new()
        };
        format!(
            "{}{host}{}: {}{prizes}.",
            member.player.name,
            if member.is_present() { "" } else { ", away" },
            counted(member.wins, "win")
        )
    };
    room.people
        .iter()
        .take(50)
        .map(describe)
        .chain([format!("{} watching.", room.watchers)])
        .collect()
}

/// What the player can do or must wait for, between matches.
pub fn prompt(session: &RoomSession, visitor: &Visitor) -> Option<String> {
    let (view, room) = (session.view(), &session.view().room);
    let by_host = room.config.start == Start::ByHost;
    match session.waiting_for() {
        Some(waiting) if session.pastime().is_some() => {
            Some(format!("{waiting} Type bot to play the bot meanwhile."))
        }
        Some(waiting) => Some(waiting),
        None if !session.is_between_matches() => None,
        None if room.starts_at.is_some() && !by_host => {
            Some("The next round starts in a moment.".into())
        }
        None if view.spectator || room.starts_at.is_some() => None,
        None if room.playlist.is_some() => Some(match session.playlist()?.first() {
            Some(next) => {
                format!("Next: {}. Type start to play it, or skip.", visitor.catalog().label(next))
            }
            None => "That was the last game. Type finish for the podium.".into(),
        }),
        None if view.play.is_none() => Some("Type start when everyone is here.".into()),
        None => Some("Type again for another match, or ! to leave.".into()),
    }
}

pub fn look(session: &RoomSession) -> Vec<String> {
    let play = session.view().play.iter();
    let mut lines: Vec<_> =
        play.flat_map(|play| session.variant(play).narrator.look(&play.scene)).collect();
    lines.extend(session.view().room.halt.as_ref().map(|halt| format!("{halt}.")));
    lines
}

fn comings_and_goings(old: &RoomState, new: &RoomState, visitor: &Visitor) -> Vec<String> {
    let present = |room: &RoomState, id| {
        room.people.iter().find(|member| member.player.id == id).map(|member| member.is_present())
    };
    let mut lines = Vec::new();
    if new.config.access.is_hall() || new.people.len() > MOST_FOLLOWED {
        return lines;
    }
    for member in new.people.iter().filter(|member| member.player.id != visitor.id()) {
        let player = &member.player;
        lines.extend(match (present(old, player.id), member.is_present()) {
            (None, true) => Some(format!("{} has joined.", player.name)),
            (Some(false), true) => Some(format!("{} is back.", player.name)),
            (Some(true), false) => Some(format!("{} is away.", player.name)),
            _ => None,
        });
    }
    for was in &old.people {
        let is = new.people.iter().find(|member| member.player.id == was.player.id);
        if let Some(is) = is.filter(|is| is.player.name != was.player.name) {
            lines.push(format!("{} is now {}.", was.player.name, is.player.name));
        }
        if let Some(is) = is.filter(|is| is.sits_out != was.sits_out) {
            lines.push(format!(
                "{} {}.",
                is.player.name,
                if is.sits_out { "sits out" } else { "plays again" }
            ));
        }
    }
    let gone = old
        .people
        .iter()
        .filter(|member| member.is_present() && present(new, member.player.id).is_none());
    lines.extend(gone.map(|member| format!("{} has left.", member.player.name)));
    lines.extend((old.watchers != new.watchers).then(|| format!("{} watching.", new.watchers)));
    lines.extend(
        (old.locked != new.locked)
            .then(|| format!("The room is {}locked.", if new.locked { "" } else { "un" })),
    );
    match new.host.filter(|_| old.host != new.host).and_then(|id| new.member(id)) {
        Some(host) if host.player.id == visitor.id() => lines.push("You are now the host.".into()),
        Some(host) => lines.push(format!("{} is now the host.", host.player.name)),
        None => {}
    }
    lines
}

/// What has changed since `old`, or everything if there is none.
pub fn changes(old: Option<&RoomView>, session: &RoomSession, visitor: &Visitor) -> Vec<String> {
    let new = session.view();
    let old = old.filter(|old| old.room.code == new.room.code);
    let mut lines = match old {
        Some(old) if old.room.config == new.room.config => {
            comings_and_goings(&old.room, &new.room, visitor)
        }
        _ => introduction(session, visitor),
    };
    if let Some(play) = &new.play {
        let narrator = session.variant(play).narrator;
        let before = old.and_then(|old| old.play.as_ref()).filter(|earlier| earlier.id == play.id);
        match before {
            Some(before) => lines.extend(narrator.tell(&before.scene, &play.scene)),
            None => {
                let seatless = if play.scene.own.is_none() && !new.spectator {
                    " You are watching this one."
                } else {
                    ""
                };
                lines.push(format!("Match {}: {}.{seatless}", play.id, players(&play.scene)));
                lines.extend(play.scene.friendly.map(String::from));
                lines.extend(narrator.unspeakable().map(|why| format!("{why}.")));
                lines.extend(narrator.look(&play.scene));
            }
        }
        if before.is_none_or(|earlier| earlier.scene.outcome.is_none()) {
            lines.extend(play.news().map(String::from));
            lines.extend(play.earned().map(|achievement| achievement.announcement()));
            lines.extend(visitor.share(play).map(|lines| format!("To share:\n{lines}")));
        }
    }
    lines.extend(evening_lines::changes(old, session, visitor));
    match (old.and_then(|old| old.room.halt.as_ref()), &new.room.halt) {
        (old, Some(halt)) if old != Some(halt) => lines.push(format!("{halt}.")),
        (Some(_), None) if !session.is_between_matches() => lines.push("Play goes on.".into()),
        _ => {}
    }
    lines
}
