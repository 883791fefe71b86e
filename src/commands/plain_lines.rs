//! Line mode for people: what a room has to say, in sentences.

use super::evening_lines;
use crate::{
    base::text::{counted, listed},
    engine::{PackKind, Scene},
    hub::{RoomSession, Visitor, links, today},
    rooms::{
        Argument, Command, Member, Next, Phase, RoomQuestion, RoomState, RoomView, Starting, Verb,
    },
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

/// To a private room, for a viewer who may see its code.
pub fn way_in(session: &RoomSession, visitor: &Visitor) -> Option<String> {
    let view = session.view();
    let code = view.code().filter(|_| view.room.config.access.is_private())?;
    let ways = [links::join_line(visitor, code), links::join_link(visitor, code)];
    ways.into_iter().flatten().reduce(|line, link| format!("{line} or at {link}"))
}

pub fn introduction(session: &RoomSession, visitor: &Visitor) -> Vec<String> {
    let room = &session.view().room;
    let role = if session.view().spectator { ", watching" } else { "" };
    let (game, name) = (visitor.catalog().name(&room.config.game), &session.view().you.name);
    let mut lines = vec![format!(
        "{game}: {}. You are {name}{role}. Type help for the commands.",
        session.title()
    )];
    if let Some(way_in) = way_in(session, visitor) {
        lines.push(format!("This is room {}. Friends join with: {way_in}", room.code));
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
        let link = member
            .slow_link_ms()
            .map(|ms| format!(", on a slow link of {ms} ms"))
            .unwrap_or_default();
        let prizes = if member.prizes > 0 {
            format!(", {}", counted(member.prizes, prize_name))
        } else {
            String::new()
        };
        format!(
            "{}{host}{}{link}: {}{prizes}.",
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

/// An entry a line, since one may have commas in it.
pub fn own_pack(room: &RoomState, kind: PackKind) -> Vec<String> {
    let pack = room.own_pack(kind);
    let texts = pack.texts();
    let heading = format!("The room's own pack has {}.", counted(texts.len(), kind.noun()));
    [heading].into_iter().chain(texts.map(String::from)).collect()
}

/// The room's status, and the line to type next. `None` while the match itself says enough.
pub fn prompt(session: &RoomSession) -> Option<String> {
    let view = session.view();
    if !view.is_status_news() {
        return None;
    }
    let is_playing = view.room.phase == Phase::Playing;
    let advice = match view.may().starting(Verb::Start) {
        _ if session.pastime().is_some() => " Type bot to play the bot meanwhile.",
        _ if let Some(kind) = view.pack_to_fill() => {
            &format!(" Type {kind} add and then {}.", kind.row().line_hint)
        }
        _ if !view.allows(Verb::Start) => "",
        Ok(Starting::WithoutTheMissing) => " Type start to go on, or stop to call it off.",
        Ok(Starting::Vote) if !is_playing || view.is_halted() => " Type start to ask.",
        Ok(Starting::OwnTable(_)) => " Type again for another match.",
        _ if is_playing => "",
        Ok(Starting::Next(Next::Podium)) => " Type finish for the podium.",
        Ok(Starting::Next(Next::Listed(_))) => " Type start to play it, or skip.",
        Ok(Starting::Next(Next::Current)) if view.play.is_none() => " Type start to begin.",
        Ok(Starting::Next(Next::Current)) => " Type again for another match, or ! to leave.",
        _ => "",
    };
    Some(view.status() + advice)
}

/// The room's question, with the lines that answer it.
pub fn question(view: &RoomView) -> Option<String> {
    let RoomQuestion { text, yes, no } = view.question()?;
    let line = |command: &Command| match command {
        Command::Verb(verb, Argument::Name(name)) => format!("{} {name}", verb.word()),
        _ => command.verb().map_or("", Verb::word).into(),
    };
    let otherwise = no.map(|no| format!(", and if not, {}", line(&no))).unwrap_or_default();
    Some(format!("{text} If so, type {}{otherwise}.", line(&yes)))
}

pub fn look(session: &RoomSession) -> Vec<String> {
    let play = session.view().play.iter();
    let lines = play.flat_map(|play| session.variant(play).look(&play.scene));
    lines.chain(prompt(session)).chain(question(session.view())).collect()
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
    lines.extend(
        (old.watchers != new.watchers && old.phase == new.phase)
            .then(|| format!("{} watching.", new.watchers)),
    );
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
        let variant = session.variant(play);
        let before = old.and_then(|old| old.play.as_ref()).filter(|earlier| earlier.id == play.id);
        match before {
            Some(before) => lines.extend(variant.tell(&before.scene, &play.scene)),
            None => {
                lines.push(format!("Match {}: {}.", play.id, players(&play.scene)));
                lines.extend(play.scene.friendly.map(String::from));
                lines.extend(variant.unspeakable.map(|why| format!("{why}.")));
                lines.extend(variant.look(&play.scene));
            }
        }
        if before.is_none_or(|earlier| earlier.scene.outcome.is_none()) {
            lines.extend(play.news().map(String::from));
            lines.extend(play.earned().map(|achievement| achievement.announcement()));
            lines.extend(today::share(visitor, play).map(|lines| format!("To share:\n{lines}")));
        }
    }
    lines.extend(evening_lines::changes(old, session, visitor));
    let Some(old) = old else { return lines };
    if old.is_halted() && !new.is_halted() && !session.is_between_matches() {
        lines.push("Play goes on.".into());
    }
    lines
}
