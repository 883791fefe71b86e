//! Who is in a room, with the evening's points.

use std::collections::HashSet;

use crate::{
    base::{Player, PlayerId},
    engine::Slot,
    rooms::{Member, Ranked, RoomState},
    ui::{
        Canvas, Hue, Ink,
        widgets::{shortened, width_of},
    },
};

const NARROWEST_COLUMN: i32 = 17;
/// Between two columns, with a rule in its middle.
const GAP: i32 = 3;

pub struct Row<'a> {
    player: &'a Player,
    /// With their rank, once a match has been played.
    scored: Option<&'a Ranked>,
}

/// A word on what someone is in this room, if they are anything but a player who is here.
pub fn role(room: &RoomState, player: PlayerId) -> &'static str {
    match room.member(player) {
        Some(member) if !member.is_present() => "away",
        Some(member) if member.sits_out => "sits out",
        Some(_) if room.host == Some(player) => "host",
        Some(_) => "",
        None if room.removed.iter().any(|removed| removed.id == player) => "removed",
        None if room.spectators.iter().any(|spectator| spectator.id == player) => "watching",
        None => "",
    }
}

/// The standings, and then everyone else who is here.
pub fn rows(room: &RoomState) -> Vec<Row<'_>> {
    let has_scores = room.evening.matches > 0;
    let mut rows: Vec<_> = room
        .standings
        .iter()
        .map(|row| Row { player: &row.player, scored: has_scores.then_some(row) })
        .collect();
    let ranked: HashSet<_> = room.standings.iter().map(|row| row.player.id).collect();
    // A club's absent members would crowd out those who have come.
    let is_left_off = |member: &&Member| {
        let is_ranked = ranked.contains(&member.id());
        !is_ranked && (member.is_present() || room.club.is_none())
    };
    let others = room.people.iter().filter(is_left_off).map(|member| &member.player);
    rows.extend(others.chain(&room.spectators).map(|player| Row { player, scored: None }));
    rows
}

/// `gains` is the width of the column for what the last match added.
fn draw_row(canvas: &mut Canvas, row: &Row, room: &RoomState, me: PlayerId, gains: i32) {
    let (mut left, mut right) = (0, canvas.width);
    if let Some(&Ranked { rank, ref tally, .. }) = row.scored {
        left =
            canvas.text(0, 0, &format!("{rank:2} "), if rank == 1 { Ink::WIN } else { Ink::QUIET });
        right -= 3 + gains;
        canvas.text(right, 0, &format!("{:3}", tally.points), Ink::BOLD);
        if tally.gained > 0 && !room.evening.finished {
            canvas.text(right + 4, 0, &format!("+{}", tally.gained), Hue::Green.ink().bold());
        }
    } else if room.evening.matches > 0 {
        left = 3;
    }
    let role = role(room, row.player.id);
    let ink = match role {
        _ if row.player.id == me => Ink::FOCUS,
        "away" | "watching" => Ink::QUIET,
        _ => Ink::PLAIN,
    };
    let x = canvas.text(left, 0, &shortened(&row.player.name, right - left - 1), ink);
    if !role.is_empty() && x + width_of(role) + 3 <= right {
        canvas.text(x + 1, 0, &format!("({role})"), Ink::QUIET);
    } else if let Some(title) =
        room.member(row.player.id).and_then(|member| member.outfit.get(Slot::Title))
        && x + width_of(title) < right
    {
        canvas.text(x + 1, 0, title, Hue::Gold.ink());
    }
}

/// In as many columns as they need and the canvas has room for. The viewer's row always shows.
pub fn draw(canvas: &mut Canvas, room: &RoomState, me: PlayerId) {
    if canvas.is_hidden() || canvas.height < 1 {
        return;
    }
    let (mut rows, height) = (rows(room), canvas.height);
    let most_columns = ((canvas.width + GAP) / (NARROWEST_COLUMN + GAP)).max(1);
    let columns = ((rows.len() as i32 + height - 1) / height).clamp(1, most_columns);
    let (width, places) =
        (((canvas.width + GAP) / columns - GAP).min(40), (columns * height) as usize);
    let shown = if rows.len() > places { (places - 1).max(1) } else { rows.len() };
    if let Some(own) = rows.iter().position(|row| row.player.id == me).filter(|&own| own >= shown) {
        rows.swap(shown - 1, own);
    }
    let most_gained = room.standings.iter().map(|row| row.tally.gained).max().unwrap_or(0);
    let gains = if most_gained == 0 || room.evening.finished {
        0
    } else {
        width_of(&format!(" +{most_gained}"))
    };
    let corner = |at: usize| (at as i32 / height * (width + GAP), at as i32 % height);
    for (at, row) in rows.iter().take(shown).enumerate() {
        let (x, y) = corner(at);
        draw_row(&mut canvas.part(x, y, width, 1), row, room, me, gains);
        if x > 0 {
            canvas.text(x - 2, y, "│", Ink::QUIET);
        }
    }
    if shown < rows.len() {
        let (x, y) = corner(shown);
        canvas.text(x, y, &format!("+{} more", rows.len() - shown), Ink::QUIET);
    }
}

pub fn draw_panel(canvas: &mut Canvas, room: &RoomState, me: PlayerId) {
    let title = match room.evening.matches {
        0 => format!("Here: {}", room.people.iter().filter(|member| member.is_present()).count()),
        _ => "Standings".into(),
    };
    draw(&mut canvas.panel(&title), room, me);
}
