//! A room's page in plain lines. It is read out once, and after that only what has changed.

use std::sync::Arc;

use crate::{
    base::text::{counted, listed},
    engine::{MatchId, Scene},
    pages::{
        Block, JoinDetails, Lineup, MatchBoard, Page, People, RoomStatus, TournamentSummary,
        evening::{dated_verdict, describe_decision, describe_round, describe_winners},
        find,
    },
    rooms::{Member, NextStep, Phase, RoomState},
};

const MOST_NAMED: usize = 8;
/// In a larger room, comings and goings would drown the game.
const MOST_FOLLOWED: usize = 100;

/// What is new on a page since it was `before`, or all of it. The [`prompt`] is apart.
pub fn news(before: Option<&Page>, page: &Page) -> Vec<String> {
    macro_rules! earlier {
        ($kind:ident) => {
            before.and_then(|page| find!(page, $kind))
        };
    }
    let on_show = page.board().map(|board| board.id);
    let same_match = before.filter(|before| before.board().map(|board| board.id) == on_show);
    let was_there = |text: &str| {
        let mut blocks = before.iter().flat_map(|page| &page.blocks);
        blocks.any(|block| matches!(block, Block::Text(line) if line.text == text))
    };
    let mut lines = Vec::new();
    for block in &page.blocks {
        match block {
            Block::Text(line) if !was_there(&line.text) => lines.push(line.text.clone()),
            Block::Invitation(it) => lines.extend(way_in(earlier!(Invitation), it)),
            Block::People(it) => {
                lines.extend(earlier!(People).iter().flat_map(|old| comings_and_goings(old, it)));
                lines.extend(settings(earlier!(People).map(|old| &*old.room), &it.room));
            }
            Block::Board(it) => lines.extend(board(same_match.and_then(Page::board), it)),
            Block::Status(it) => {
                let told = same_match.and_then(|page| find!(page, Status));
                let is_new = |line: &&String| told.is_none_or(|told| !told.news.contains(line));
                lines.extend(it.news.iter().filter(is_new).cloned());
                // A match that is called off leaves no board, and the standings as they were.
                if on_show.is_some() || before.is_none() {
                    lines.extend(standings(earlier!(Status), it));
                }
                let is_in_play = page.board().is_some_and(|board| board.scene.outcome.is_none());
                if is_in_play && !it.is_halt && earlier!(Status).is_some_and(|old| old.is_halt) {
                    lines.push("Play goes on.".into());
                }
            }
            Block::Finale(finale) if earlier!(Finale).is_none() => {
                lines.extend(finale.story());
                if let Some(people) = find!(page, People) {
                    lines.push(dated_verdict(&people.room));
                    lines.extend(people.sentences());
                }
                lines.extend(finale.recap.ties());
            }
            Block::Tournament(it) => lines.extend(tournament(earlier!(Tournament), it, on_show)),
            Block::Lineup(it) => {
                if reads_playlist(before, page) {
                    lines.extend(playlist(it));
                } else {
                    lines.extend(earlier!(Lineup).and_then(|old| resized(old, it)));
                }
                lines.extend(ballot(earlier!(Lineup), it));
            }
            _ => {}
        }
    }
    lines
}

/// The room's status, and what to type next. `None` while the match itself says enough.
pub fn prompt(page: &Page) -> Option<String> {
    let (status, people) = (find!(page, Status)?, find!(page, People)?);
    let (text, is_playing) = (status.text.as_ref()?, people.room.phase == Phase::Playing);
    let advice = match status.next_step {
        Some(NextStep::PlayBot) => "Type bot to play the bot meanwhile.",
        Some(NextStep::FillPack(kind)) => kind.row().line_advice,
        Some(NextStep::GoOnWithoutMissing) => "Type start to go on, or stop to call it off.",
        Some(NextStep::GoOnWithoutHost) if !is_playing || status.is_halt => "Type start to ask.",
        Some(NextStep::PlayAgain) if is_playing => "Type again for another match.",
        _ if is_playing => return Some(text.to_string()),
        Some(NextStep::ShowPodium) => "Type finish for the podium.",
        Some(NextStep::StartListedGame) if people.room.phase == Phase::Podium => {
            "Type start to begin."
        }
        Some(NextStep::StartListedGame) => "Type start to play it, or skip.",
        Some(NextStep::StartFirstMatch) => "Type start to begin.",
        Some(NextStep::PlayAgain) => "Type again for another match, or ! to leave.",
        Some(NextStep::GoOnWithoutHost | NextStep::StartRound) | None => {
            return Some(text.to_string());
        }
    };
    Some(format!("{text} {advice}"))
}

pub fn players(scene: &Scene) -> String {
    match scene.roster.len() {
        many if many > MOST_NAMED => counted(many, "player"),
        _ => listed(scene.roster.iter().map(|plate| &plate.name)),
    }
}

fn way_in(before: Option<&JoinDetails>, now: &JoinDetails) -> Option<String> {
    let ways = match (&now.line, &now.link) {
        (Some(line), Some(link)) => format!("{line} or at {link}"),
        (line, link) => line.clone().or(link.clone())?,
    };
    match before {
        None => Some(format!("This is room {code}. Friends join with: {ways}", code = now.code)),
        Some(before) if (&before.line, &before.link) == (&now.line, &now.link) => None,
        Some(_) => Some(format!("The address has changed. Friends now join with: {ways}")),
    }
}

fn comings_and_goings(before: &People, now: &People) -> Vec<String> {
    let (old, new, mut lines) = (&before.room, &now.room, Vec::new());
    if before == now || new.config.access.is_hall() || new.people.len() > MOST_FOLLOWED {
        return lines;
    }
    for member in &new.people {
        let (name, was) = (&member.player.name, old.member(member.id()));
        match (was.map(Member::is_present), member.is_present()) {
            _ if Some(member.id()) == now.viewer => {}
            (None, true) => lines.push(format!("{name} has joined.")),
            (Some(false), true) => lines.push(format!("{name} is back.")),
            (Some(true), false) => lines.push(format!("{name} is away.")),
            _ => {}
        }
        let Some(was) = was else { continue };
        if was.player.name != *name {
            lines.push(format!("{old_name} is now {name}.", old_name = was.player.name));
        }
        match (was.sits_out, member.sits_out) {
            (false, true) => lines.push(format!("{name} sits out.")),
            (true, false) => lines.push(format!("{name} plays again.")),
            _ => {}
        }
    }
    for gone in old.people.iter().filter(|it| it.is_present() && new.member(it.id()).is_none()) {
        lines.push(format!("{name} has left.", name = gone.player.name));
    }
    if old.onlookers.watchers != new.onlookers.watchers && old.phase == new.phase {
        lines.push(format!("{count} watching.", count = new.onlookers.watchers));
    }
    match new.host.filter(|_| old.host != new.host).and_then(|id| new.member(id)) {
        Some(host) if Some(host.id()) == now.viewer => lines.push("You are now the host.".into()),
        Some(host) => lines.push(format!("{name} is now the host.", name = host.player.name)),
        None => {}
    }
    lines
}

/// A newcomer is told only the settings that are not the usual ones.
fn settings(before: Option<&RoomState>, now: &RoomState) -> Vec<String> {
    let (is_locked, is_relaxed) = (now.admission.is_locked, now.waits.is_relaxed);
    let mut lines = Vec::new();
    if before.is_some_and(|it| it.admission.is_locked) != is_locked {
        lines.push(if is_locked { "The room is locked." } else { "The room is unlocked." }.into());
    }
    if before.is_some_and(|it| it.waits.is_relaxed) != is_relaxed {
        let line = if is_relaxed { "The timers are relaxed." } else { "The timers are normal." };
        lines.push(line.into());
    }
    if before.map_or(0, |it| it.onlookers.displays) != now.onlookers.displays {
        let displays = counted(now.onlookers.displays, "display");
        lines.push(format!("The room is shown on {displays}."));
    }
    if let Some(club) = now.club.as_ref().filter(|_| before.is_none_or(|it| it.club != now.club)) {
        lines.push(format!("This room is the club {club}."));
    }
    lines
}

fn board(before: Option<&MatchBoard>, now: &MatchBoard) -> Vec<String> {
    let MatchBoard { id, ruleset, scene, .. } = now;
    if let Some(before) = before {
        return ruleset.tell(&before.scene, scene);
    }
    let mut lines = vec![format!("Match {id}: {players}.", players = players(scene))];
    lines.extend(ruleset.why_no_plain_lines.map(|why| format!("{why}.")));
    lines.extend(ruleset.look(scene));
    lines
}

fn standings(before: Option<&RoomStatus>, now: &RoomStatus) -> Option<String> {
    let results = |status: &RoomStatus| {
        let evening = &status.standings.as_ref()?.room.evening;
        Some((evening.number, evening.matches))
    };
    now.standings_line(usize::MAX).filter(|_| before.and_then(results) != results(now))
}

/// Results at other tables, and then the next round or the winner.
fn tournament(
    before: Option<&TournamentSummary>,
    now: &TournamentSummary,
    on_show: Option<MatchId>,
) -> Vec<String> {
    let (tournament, new, mut lines) = (&now.tournament, now.tournament.progress(), Vec::new());
    // A running tournament that follows a finished one is a new tournament.
    let old = before
        .map(|it| it.tournament.progress())
        .filter(|old| !old.is_finished() || new.is_finished());
    for (at, pairing) in new.pairings.iter().enumerate() {
        let was_open =
            old.is_some_and(|old| old.pairings.get(at).is_none_or(|it| it.decision.is_none()));
        if was_open && pairing.match_id != on_show {
            lines.extend(describe_decision(tournament, pairing).map(|result| format!("{result}.")));
        }
    }
    if !new.is_finished() && new.pairings.len() > old.map_or(0, |old| old.pairings.len()) {
        lines.push(describe_round(tournament));
    } else if new.is_finished() && old.is_some_and(|old| !old.is_finished()) {
        lines.push(describe_winners(tournament));
    }
    lines
}

/// Whether [`news`] reads the playlist out: to a newcomer, and after the host's edits. It would be too
/// long at every arrival, and the host may be typing one of its numbers.
pub fn reads_playlist(before: Option<&Page>, page: &Page) -> bool {
    let Some(Lineup { room, .. }) = find!(page, Lineup) else { return false };
    before.and_then(|page| find!(page, People)).is_none_or(|People { room: old, .. }| {
        old.next.playlist != room.next.playlist
            && old.players().count() == room.players().count()
            && Arc::ptr_eq(&old.config, &room.config)
    })
}

/// The games when the vote opens, and after that the votes.
fn ballot(before: Option<&Lineup>, now: &Lineup) -> Option<String> {
    let (old, new) = (before.map_or(&[][..], |it| &it.nominees), &now.nominees);
    if new.is_empty() || old == new {
        return None;
    } else if old.iter().map(|it| &it.label).eq(new.iter().map(|it| &it.label)) {
        let counts = (1..).zip(new).map(|(number, it)| format!("{} for number {number}", it.votes));
        return Some(format!("Votes: {counts}.", counts = listed(counts)));
    }
    let games: Vec<_> =
        (1..).zip(new).map(|(number, it)| format!("{number}. {}.", it.label)).collect();
    let advice = if new[0].action.is_some() { " Type vote and its number." } else { "" };
    Some(format!("{lead} {games}{advice}", lead = Lineup::WHEN_VOTING, games = games.join(" ")))
}

fn resized(before: &Lineup, now: &Lineup) -> Option<String> {
    let count = now.room.players().count();
    let is_resized = before.room.next.playlist != now.room.next.playlist
        && before.room.players().count() != count;
    let players = counted(count, "player");
    is_resized.then(|| format!("The playlist now suits {players}: playlist shows it."))
}

/// Numbered as the host's edits take it.
pub fn playlist(lineup: &Lineup) -> Vec<String> {
    let listed = lineup.room.next.playlist.as_ref().map_or(0, |list| list.len());
    if listed == 0 {
        return vec!["Nothing is on the playlist.".into()];
    }
    // A game that the host has switched to comes first in the lineup, and is not on the playlist.
    let games = &lineup.games[lineup.games.len() - listed..];
    let mut lines =
        vec![format!("Playlist, about {length}:", length = counted(lineup.minutes, "minute"))];
    lines.extend((1..).zip(games).map(|(number, game)| format!("{number}. {game}")));
    lines
}
