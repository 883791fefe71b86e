//! Reading a line that is typed in a room.

use std::sync::Arc;

use crate::{
    base::{Appointment, Refusal, RefusalKind, refuse, text},
    engine::{Fixture, Occasion, PackKind, Scene},
    hub::{RoomSession, Visitor},
    kit::{Reading, Variant, stage::Word},
    rooms::{Command, PlaylistEdit, Shown, Takes, Verb},
};

pub enum RoomLine<'a> {
    Blank,
    /// Meant for the game.
    Game(Reading),
    /// With whatever follows its word.
    Verb(Verb, &'a str),
}

/// A line for each verb, after those of the game.
pub fn help(variant: Variant) -> Vec<String> {
    let own = variant.listed_words().map(|word| format!("{}: {}.", word.usage, word.help));
    own.chain(Verb::all().map(|verb| format!("{}: {}.", verb.usage(), verb.help()))).collect()
}

pub fn understand<'a>(
    line: &'a str,
    game: Option<(Variant, &Scene)>,
) -> Result<RoomLine<'a>, Refusal> {
    let line = line.trim_start_matches('\u{feff}').trim();
    if let Some(reading) = game.and_then(|(variant, scene)| variant.understand(line, scene)) {
        return reading.map(RoomLine::Game);
    }
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (first, rest) = (first.to_lowercase(), rest.trim());
    let word = match (first.as_str(), rest) {
        ("", _) => return Ok(RoomLine::Blank),
        ("help" | "?", _) => return Ok(RoomLine::Verb(Verb::Help, "")),
        ("quit" | "exit" | "leave", "") => Verb::Leave.word(),
        ("recover", _) => Verb::Link.word(),
        (word, _) => word,
    };
    let fits = |verb: &Verb| match verb.takes() {
        Takes::Nothing => rest.is_empty(),
        Takes::Text(exact) if matches!(verb, Verb::LeaveForGood | Verb::CloseDisplays) => {
            rest.eq_ignore_ascii_case(exact)
        }
        // An empty nickname is refused as one, and `watch` alone finds a table.
        _ => !rest.is_empty() || matches!(verb, Verb::Nick | Verb::Watch),
    };
    let named = || Verb::all().filter(|verb| verb.word() == word);
    match named().find(fits) {
        Some(verb) => Ok(RoomLine::Verb(verb, rest)),
        None if rest.is_empty() && named().next().is_some() => {
            refuse!(Invalid: "{word} needs something after it: help shows what")
        }
        None if game.is_none() => {
            refuse!(Invalid: "{} is not a command here, and the game has not started", text::quoted(line))
        }
        None => {
            let own = game.iter().flat_map(|(variant, _)| variant.listed_words().map(Word::name));
            let suggestion = text::suggestion(word, Verb::all().map(|verb| verb.word()).chain(own));
            refuse!(Invalid: "{} is not a command here; help lists them.{suggestion}", text::quoted(line))
        }
    }
}

/// Commas part names that have spaces in them.
fn names(list: &str) -> Vec<String> {
    if list.contains(',') {
        return list.split(',').map(|name| name.trim().into()).collect();
    }
    list.split_whitespace().map(String::from).collect()
}

fn tournament(words: &[String], session: &RoomSession) -> Result<Command, Refusal> {
    let length = words.iter().take_while(|word| !word.starts_with("--")).count();
    let (format, options) = words.split_at(length);
    Ok(match format.join("-").as_str() {
        "stop" => Command::StopTournament,
        format => Command::Switch(session.tournament(format.parse()?, options)?),
    })
}

pub fn read_minutes(typed: &str) -> Result<u32, String> {
    let (fewest, most) = Occasion::MINUTES.into_inner();
    let minutes = typed.parse().ok().filter(|minutes| Occasion::MINUTES.contains(minutes));
    minutes.ok_or_else(|| format!("An evening has {fewest} to {most} minutes"))
}

fn playlist_edit(
    words: &[String],
    session: &RoomSession,
    list: &Arc<[Fixture]>,
) -> Result<PlaylistEdit, Refusal> {
    let place = |word: &str| match word.parse::<usize>() {
        Ok(number @ 1..) => Ok(number - 1),
        _ => Err(RefusalKind::Invalid
            .because(format!("{} is not a number in the playlist", text::quoted(word)))),
    };
    let shown = |word| place(word).map(|at| Shown { list: list.clone(), at });
    Ok(match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["add", game, ..] => PlaylistEdit::Add(session.fixture(game, &words[2..])?),
        ["remove", at] => PlaylistEdit::Remove(shown(at)?),
        ["move", from, to] => PlaylistEdit::Move { from: shown(from)?, to: place(to)? },
        ["suggest"] => PlaylistEdit::Suggest(None),
        ["suggest", minutes] | ["suggest", "--minutes", minutes] => PlaylistEdit::Suggest(Some(
            read_minutes(minutes).map_err(|why| RefusalKind::Invalid.because(why))?,
        )),
        _ => refuse!(Invalid: "playlist takes add GAME, remove N, move N N or suggest [MINUTES]"),
    })
}

/// Whether a line that begins so adds to a pack, as `words add` does.
pub fn adds_to_pack(line: &[u8]) -> bool {
    let begins =
        |start: &[u8]| line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    PackKind::ALL.iter().any(|kind| begins(format!("{kind} add ").as_bytes()))
}

/// Reads what follows the word for a kind of pack.
pub fn pack_edit(kind: PackKind, rest: &str, visitor: &Visitor) -> Result<Command, Refusal> {
    let (first, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    match (first.to_lowercase().as_str(), text) {
        ("add", text) => visitor.social().add_to_pack(kind, text),
        ("remove", text) if !text.is_empty() => visitor.social().remove_from_pack(kind, text),
        ("clear", "") => Ok(Command::ClearPack(kind)),
        _ => refuse!(Invalid: "{kind} takes add TEXT, remove TEXT or clear"),
    }
}

/// What to send the room for a verb, if it is the room that carries it out. `playlist` is the one
/// that the client was last shown.
pub fn command(
    verb: Verb,
    rest: &str,
    session: &RoomSession,
    playlist: &Arc<[Fixture]>,
) -> Result<Option<Command>, Refusal> {
    let words = || -> Vec<String> {
        rest.to_lowercase().split_whitespace().map(|word| text::clean(word, 40)).collect()
    };
    Ok(Some(match verb {
        Verb::Switch => match words().split_first() {
            Some((game, options)) => Command::Switch(session.fixture(game, options)?),
            None => refuse!(Invalid: "Say which game"),
        },
        Verb::Strike => match rest.parse::<usize>() {
            Ok(number @ 1..) => Command::Strike(number - 1),
            _ => refuse!(Invalid: "strike takes an answer's number, such as: strike 3"),
        },
        Verb::Watch if rest.is_empty() => Command::Watch(None),
        Verb::Timers => match rest.to_lowercase().as_str() {
            "normal" => Command::Relax(false),
            "relaxed" => Command::Relax(true),
            _ => refuse!(Invalid: "timers takes normal or relaxed"),
        },
        Verb::Coming => match rest.to_lowercase().as_str() {
            "yes" => Command::Coming(true),
            "no" => Command::Coming(false),
            _ => refuse!(Invalid: "coming takes yes or no"),
        },
        Verb::Schedule => Command::Schedule(Appointment::typed(rest)?),
        Verb::Tournament => tournament(&words(), session)?,
        Verb::EditPlaylist => Command::EditPlaylist(playlist_edit(&words(), session, playlist)?),
        _ if verb.takes() == Takes::Person => return Command::of(verb, vec![rest.into()]),
        _ => return Command::of(verb, names(rest)),
    }))
}
