//! The answers to lines that only ask about a room.

use crate::{
    base::text::{counted, listed},
    engine::{PackKind, TournamentFormat},
    kit::Catalog,
    pages::{
        People,
        evening::{describe_decision, describe_round, describe_winners, summary, tournament_title},
    },
    rooms::{Argument, Command, Member, RoomQuestion, RoomState, RoomView, Verb},
};

const MOST_LISTED: usize = 50;

/// "ada, the host: 2 wins, 30 coins."
pub fn who(room: &RoomState, prize_name: &str) -> Vec<String> {
    let describe = |member: &Member| {
        let mut who = vec![member.player.name.to_string()];
        who.extend((room.host == Some(member.id())).then(|| "the host".into()));
        who.extend((!member.is_present()).then(|| "away".into()));
        who.extend(member.slow_link_ms().map(|ms| format!("on a slow link of {ms} ms")));
        let mut won = vec![counted(member.wins, "win")];
        won.extend((member.prizes > 0).then(|| counted(member.prizes, prize_name)));
        format!("{who}: {won}.", who = who.join(", "), won = won.join(", "))
    };
    let mut lines: Vec<_> = room.people.iter().take(MOST_LISTED).map(describe).collect();
    lines.push(format!("{count} watching.", count = room.onlookers.watchers));
    lines
}

/// An entry a line, since one may have commas in it.
pub fn own_pack(room: &RoomState, kind: PackKind) -> Vec<String> {
    let pack = room.own_pack(kind);
    let texts = pack.texts();
    let heading =
        format!("The room's own pack has {entries}.", entries = counted(texts.len(), kind.noun()));
    [heading].into_iter().chain(texts.map(String::from)).collect()
}

/// The room's question, with the lines that answer it.
pub fn question(view: &RoomView) -> Option<String> {
    let RoomQuestion { text, yes, no } = view.question()?;
    let line = |command: &Command| match command {
        Command::Verb(verb, Argument::Name(name)) => format!("{} {name}", verb.word()),
        _ => command.verb().map_or("", Verb::word).into(),
    };
    let yes = line(&yes);
    Some(match no {
        Some(no) => format!("{text} If so, type {yes}, and if not, {no}.", no = line(&no)),
        None => format!("{text} If so, type {yes}."),
    })
}

pub fn standings(view: &RoomView, catalog: &Catalog) -> Vec<String> {
    let room = &view.room;
    match room.evening {
        _ if !room.config.access.is_private() => {
            vec!["Only a private room keeps standings.".into()]
        }
        evening if evening.finished => summary(room, catalog),
        _ => People::of(view).sentences().into_iter().chain(People::of(view).tie_break()).collect(),
    }
}

pub fn tournament(room: &RoomState) -> Vec<String> {
    let Some(tournament) = &room.tournament else {
        return vec!["There is no tournament. The host starts one with: tournament round-robin, knockout or winner-stays.".into()];
    };
    let progress = tournament.progress();
    let mut lines = vec![format!("{}.", tournament_title(tournament))];
    for round in progress.pairings.chunk_by(|a, b| a.round == b.round) {
        let results =
            listed(round.iter().filter_map(|pairing| describe_decision(tournament, pairing)));
        if !results.is_empty() {
            lines.push(format!("Round {round}: {results}.", round = round[0].round));
        }
    }
    lines.push(if progress.is_finished() {
        describe_winners(tournament)
    } else {
        describe_round(tournament)
    });
    if progress.format == TournamentFormat::WinnerStays && !progress.is_finished() {
        let queue = listed(progress.queue.iter().map(|&at| tournament.name(at)));
        lines.push(format!("The queue: {queue}."));
    }
    lines
}
