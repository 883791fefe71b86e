//! The lobby's lists of people and rooms.

use crate::{
    base::text::listed,
    engine::Slot,
    hub::{Visitor, describe_whereabouts},
    rooms::Lobby,
    store::KeptRoom,
    ui::{Canvas, Hue, Ink, widgets::shortened},
};

/// Enough to find the busy ones among.
const ROOMS_CONSIDERED: usize = 16;

pub fn draw_people(list: &mut Canvas, kept: &[KeptRoom], lobby: &Lobby, visitor: &Visitor) {
    if list.is_hidden() {
        return;
    }
    let friends = visitor.social().friends();
    for (y, online) in (0..list.height).zip(lobby.list(&friends)) {
        let star = if friends.contains(&online.player.id) { "★" } else { " " };
        let player = lobby.known_as(online, kept.iter().map(|room| room.code));
        let mut x = list.spans(0, y, &[(star, Ink::WIN), (&player.name, Ink::PLAIN)]);
        if let Some(title) = online.outfit.get(Slot::Title) {
            x = list.text(x + 1, y, title, Hue::Gold.ink());
        }
        list.text(
            x + 1,
            y,
            &describe_whereabouts(&online.whereabouts, visitor.catalog()),
            Ink::QUIET,
        );
    }
}

pub fn draw_rooms(list: &mut Canvas, kept: &[KeptRoom], lobby: &Lobby, visitor: &Visitor) {
    if list.is_hidden() {
        return;
    }
    let mut y = 0;
    for room in kept {
        let here = listed(lobby.people_in(room.code).iter().map(|player| &player.name));
        let (star, name) = match &room.club {
            Some(club) => ("★", club.clone()),
            None => (" ", format!("{} {}", visitor.catalog().name(&room.game), room.code)),
        };
        list.spans(0, y, &[(star, Ink::WIN), (&name, Ink::BOLD)]);
        y += 1;
        if !here.is_empty() {
            list.text(2, y, &shortened(&here, list.width - 2), Hue::Green.ink());
            y += 1;
        }
    }
    let mut rooms = visitor.public_rooms(ROOMS_CONSIDERED);
    rooms.sort_by_key(|room| room.players == 0);
    for (y, room) in (y..list.height).zip(rooms) {
        list.spans(
            1,
            y,
            &[
                (&visitor.catalog().name(&room.game), Ink::QUIET),
                (" ", Ink::PLAIN),
                (&room.title, Ink::PLAIN),
            ],
        );
        if room.players > 0 {
            list.right(y, &format!(" {} ", room.players), Ink::BOLD);
        }
    }
}
