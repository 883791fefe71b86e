//! Reading a line that is typed in a room.

use std::sync::Arc;

use crate::{
    base::{Appointment, Refusal, RefusalKind, refuse, text},
    engine::{EveningNeeds, PackKind, PlannedGame, Scene},
    hub::{Visitor, clubs, speech},
    kit::{Catalog, Reading, Ruleset, stage::GameCommand},
    rooms::{Argument, Command, PackEdit, PlaylistEdit, RoomState, ShownEntry, Takes, Verb},
};

pub enum RoomLine<'a> {
    Blank,
    /// Meant for the game.
    Game(Reading),
    /// With whatever follows its word.
    Verb(Verb, &'a str),
}

/// A line for each verb, after those of the game.
pub fn help(ruleset: Ruleset) -> Vec<String> {
    let own = ruleset
        .listed_commands()
        .map(|word| format!("{usage}: {help}.", usage = word.usage, help = word.help));
    own.chain(
        Verb::all()
            .map(|verb| format!("{usage}: {help}.", usage = verb.usage(), help = verb.row().help)),
    )
    .collect()
}

pub fn understand<'a>(
    line: &'a str,
    game: Option<(Ruleset, &Scene)>,
) -> Result<RoomLine<'a>, Refusal> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (first, rest) = (first.to_lowercase(), rest.trim());
    // Some games have a vote of their own, until they are over.
    let listening = game.filter(|(_, scene)| scene.outcome.is_none() || first != Verb::Vote.word());
    if let Some(reading) = listening.and_then(|(ruleset, scene)| ruleset.understand(line, scene)) {
        return reading.map(RoomLine::Game);
    }
    let word = match (first.as_str(), rest) {
        ("", _) => return Ok(RoomLine::Blank),
        ("help" | "?", _) => return Ok(RoomLine::Verb(Verb::Help, "")),
        ("quit" | "exit" | "leave", "") => Verb::Leave.word(),
        ("recover", _) => Verb::Link.word(),
        (word, _) => word,
    };
    let fits = |verb: &Verb| match verb.row().takes {
        Takes::Nothing => rest.is_empty(),
        Takes::Word(exact) => rest.eq_ignore_ascii_case(exact),
        // An empty nickname has a refusal of its own.
        Takes::PersonOrNothing | Takes::Nickname => true,
        _ => !rest.is_empty(),
    };
    let named = || Verb::all().filter(|verb| verb.word() == word);
    match named().find(fits) {
        Some(verb) => Ok(RoomLine::Verb(verb, rest)),
        None if rest.is_empty() && named().next().is_some() => {
            refuse!(Invalid: "{word} needs something after it: help shows what")
        }
        None => {
            let line = text::quoted(line);
            let Some((ruleset, _)) = game else {
                refuse!(Invalid: "{line} is not a command here, and the game has not started")
            };
            let own = ruleset.listed_commands().map(GameCommand::name);
            let suggestion = text::suggestion(word, Verb::all().map(|verb| verb.word()).chain(own));
            refuse!(Invalid: "{line} is not a command here; help lists them.{suggestion}")
        }
    }
}

/// Splits at commas if there are any, so that names may have spaces in them.
fn names(list: &str) -> Vec<String> {
    if list.contains(',') {
        return list.split(',').map(|name| name.trim().into()).collect();
    }
    list.split_whitespace().map(String::from).collect()
}

/// A game with the room's last settings for it, changed by these options.
fn planned_game(
    game: &str,
    options: &[String],
    room: &RoomState,
    catalog: &Catalog,
) -> Result<PlannedGame, Refusal> {
    catalog.planned_game(game, room.last_config(catalog.find(game)?.id), options)
}

/// Reads a tournament of the room's current game, such as "round robin --boards 3".
fn tournament(
    words: &[String],
    room: &RoomState,
    catalog: &Catalog,
) -> Result<PlannedGame, Refusal> {
    let length = words.iter().take_while(|word| !word.starts_with("--")).count();
    let (format, options) = words.split_at(length);
    let game = &room.config.game;
    catalog.tournament_of(format.join("-").parse()?, game, room.last_config(game), options)
}

pub fn read_minutes(typed: &str) -> Result<u32, String> {
    let (fewest, most) = EveningNeeds::MINUTES.into_inner();
    let minutes = typed.parse().ok().filter(|minutes| EveningNeeds::MINUTES.contains(minutes));
    minutes.ok_or_else(|| format!("An evening has {fewest} to {most} minutes"))
}

fn playlist_edit(
    words: &[String],
    room: &RoomState,
    catalog: &Catalog,
    list: &Arc<[PlannedGame]>,
) -> Result<PlaylistEdit, Refusal> {
    let place = |word: &str| match word.parse::<usize>() {
        Ok(number @ 1..) => Ok::<_, Refusal>(number - 1),
        _ => refuse!(Invalid: "{word} is not a number in the playlist", word = text::quoted(word)),
    };
    let shown = |word| place(word).map(|at| ShownEntry { list: list.clone(), at });
    Ok(match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["add", game, ..] => PlaylistEdit::Add(planned_game(game, &words[2..], room, catalog)?),
        ["remove", at] => PlaylistEdit::Remove(shown(at)?),
        ["move", from, to] => PlaylistEdit::Move { from: shown(from)?, to: place(to)? },
        ["suggest"] => PlaylistEdit::Suggest(None),
        ["suggest", minutes] | ["suggest", "--minutes", minutes] => PlaylistEdit::Suggest(Some(
            read_minutes(minutes).map_err(|why| RefusalKind::Invalid.because(why))?,
        )),
        _ => refuse!(Invalid: "playlist takes add GAME, remove N, move N N or suggest [MINUTES]"),
    })
}

/// Whether the start of a line is a command that adds to a pack, such as `words add`.
pub fn adds_to_pack(line: &[u8]) -> bool {
    let begins =
        |start: &[u8]| line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    PackKind::ALL.iter().any(|kind| begins(format!("{kind} add ").as_bytes()))
}

/// Reads what follows the word for a kind of pack.
fn pack_edit(kind: PackKind, rest: &str, visitor: &Visitor) -> Result<Command, Refusal> {
    let (first, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    match (first.to_lowercase().as_str(), text) {
        ("add", text) => speech::add_to_pack(visitor, kind, text),
        ("remove", text) if !text.is_empty() => speech::remove_from_pack(visitor, kind, text),
        ("clear", "") => Ok(Command::Verb(Verb::EditPack(kind), Argument::Pack(PackEdit::Clear))),
        _ => refuse!(Invalid: "{kind} takes add TEXT, remove TEXT or clear"),
    }
}

/// Reads what follows a verb that the room carries out. `playlist` is the one that the client was
/// last shown.
pub fn command(
    verb: Verb,
    rest: &str,
    room: &RoomState,
    visitor: &Visitor,
    playlist: &Arc<[PlannedGame]>,
) -> Result<Command, Refusal> {
    let words: Vec<_> =
        rest.to_lowercase().split_whitespace().map(|word| text::clean(word, 40)).collect();
    let (word, catalog) = (verb.word(), visitor.catalog());
    let argument = match verb.row().takes {
        _ if verb == Verb::SameAgain => {
            let (name, appointment) = clubs::same_again(visitor, room);
            return clubs::meet_again(visitor, &name, appointment);
        }
        Takes::Nothing | Takes::Word(_) => Argument::Nothing,
        Takes::PersonOrNothing if rest.is_empty() => Argument::Nothing,
        Takes::Person | Takes::PersonOrNothing | Takes::Text(_) => Argument::Name(rest.into()),
        Takes::TwoPeople(_) => Argument::Names(names(rest)),
        Takes::Either(choices @ [(first, _), (second, _)]) => {
            match choices.iter().find(|(choice, _)| rest.eq_ignore_ascii_case(choice)) {
                Some(&(_, meaning)) => Argument::Choice(meaning),
                None => refuse!(Invalid: "{word} takes {first} or {second}"),
            }
        }
        Takes::Number => match rest.parse::<usize>() {
            Ok(number @ 1..) => Argument::Number(number - 1),
            _ => refuse!(Invalid: "{word} takes a number, such as: {word} 3"),
        },
        Takes::Game => match words.split_first() {
            Some((game, options)) => {
                return planned_game(game, options, room, catalog).map(Command::switch_to);
            }
            None => refuse!(Invalid: "Say which game"),
        },
        Takes::TournamentFormat => Argument::Game(tournament(&words, room, catalog)?),
        Takes::PlaylistEdit => Argument::Playlist(playlist_edit(&words, room, catalog, playlist)?),
        Takes::Appointment => Argument::Appointment(Appointment::typed(rest)?),
        Takes::Speech => Argument::Text(speech::prepare(visitor, rest)?),
        Takes::PackEdit(kind) => return pack_edit(kind, rest, visitor),
        Takes::Nickname => return speech::change_nickname(visitor, rest),
        Takes::ClubName => return speech::name_club(visitor, rest),
    };
    Ok(Command::Verb(verb, argument))
}
