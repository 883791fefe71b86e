//! The lines that mean the same in every room.

use crate::{
    base::{Refusal, RefusalKind, refuse, text},
    engine::{Scene, TournamentFormat},
    games::{Narrator, Reading},
    hub::PlaylistEdit,
    rooms::{Command, HostCommand},
    store::Relation,
};

pub const COMMANDS: &[(&str, &str)] = &[
    ("look", "the whole state again"),
    ("say TEXT", "chat"),
    ("start", "as host, start a round, a battle or the next game of the playlist"),
    ("again", "a rematch"),
    ("resign", "give up the match"),
    ("who", "the people here, and their wins"),
    ("standings", "the evening's points"),
    ("watch NAME", "see their table, while you have no match"),
    ("invitation", "an invitation for someone who has never used ssh"),
    ("register NAME [PASSWORD]", "as a guest, take an account"),
    ("link CODE", "as a guest, sign in with a link or recovery code"),
    ("nick NICK", "as a guest, change what you are called"),
    ("invite NAME", "ask someone who is online to come"),
    ("ignore NAME", "hide someone's chat; unignore shows it again"),
    ("bot", "play the bot while you wait for an opponent"),
    ("decline", "turn down the last invitation"),
    ("switch GAME", "as host, change game; takes the options of play"),
    ("pair NAME NAME", "as host, seat two people at a table of their own"),
    ("bench NAME", "as host, leave someone out of the next matches; unbench undoes it"),
    ("tournament", "show it; as host, add round-robin, knockout, winner-stays or stop"),
    ("playlist", "show it; as host, add GAME, remove N, move N N or suggest"),
    ("skip", "as host, drop the next game of the playlist"),
    ("finish", "as host, end the evening"),
    ("club NAME", "as host, make the room a club; leave club gives up your place"),
    ("host NAME", "as host, hand the room over"),
    ("remove NAME", "as host, put someone out; readmit undoes it"),
    ("reseat OLD NEW", "as host, give a cut-off guest their place back"),
    ("lock", "as host, let nobody new in; unlock undoes it"),
    ("pause", "as host, stop or restart the calls"),
    ("!", "leave, keeping the game"),
];

const NEED_MORE: [&str; 17] = [
    "say", "invite", "ignore", "unignore", "remove", "pair", "switch", "watch", "register", "link",
    "recover", "club", "readmit", "host", "bench", "unbench", "reseat",
];

pub enum RoomLine {
    Nothing,
    Leave,
    Look,
    Help,
    Who,
    PassTime,
    Decline,
    Say(String),
    Nickname(String),
    Invite(String),
    Relate(String, Relation, bool),
    Switch(String, Vec<String>),
    Start,
    Standings,
    Invitation,
    Watch(String),
    /// A name, and a password if one was given.
    Register(String, Option<String>),
    SignIn(String),
    ShowTournament,
    StartTournament(TournamentFormat, Vec<String>),
    ShowPlaylist,
    AddToPlaylist(String, Vec<String>),
    EditPlaylist(PlaylistEdit),
    Club(String),
    LeaveForGood,
    Send(Command),
    Answer(Vec<String>),
}

fn as_host(command: HostCommand) -> RoomLine {
    RoomLine::Send(Command::Host(command))
}

/// The words after the first.
fn options(folded: &str) -> Vec<String> {
    folded.split(' ').skip(1).map(|word| text::clean(word, 40)).collect()
}

/// Commas part names that have spaces in them.
fn names(list: &str) -> Vec<String> {
    if list.contains(',') {
        return list.split(',').map(|name| name.trim().into()).collect();
    }
    list.split_whitespace().map(String::from).collect()
}

fn tournament(words: &[String]) -> Result<RoomLine, Refusal> {
    let length = words.iter().take_while(|word| !word.starts_with("--")).count();
    let (format, options) = words.split_at(length);
    Ok(match format.join("-").as_str() {
        "" if options.is_empty() => RoomLine::ShowTournament,
        "stop" => as_host(HostCommand::StopTournament),
        format => RoomLine::StartTournament(format.parse()?, options.to_vec()),
    })
}

fn playlist(words: &[String]) -> Result<RoomLine, Refusal> {
    let entry = |word: &str| match word.parse::<usize>() {
        Ok(number @ 1..) => Ok(number - 1),
        _ => Err(RefusalKind::Invalid
            .because(format!("{} is not a number in the playlist", text::quoted(word)))),
    };
    Ok(match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => RoomLine::ShowPlaylist,
        ["add", game, ..] => RoomLine::AddToPlaylist(game.to_string(), words[2..].to_vec()),
        ["remove", at] => RoomLine::EditPlaylist(PlaylistEdit::Remove(entry(at)?)),
        ["move", from, to] => {
            RoomLine::EditPlaylist(PlaylistEdit::Move { from: entry(from)?, to: entry(to)? })
        }
        ["suggest"] => RoomLine::EditPlaylist(PlaylistEdit::Suggest),
        _ => refuse!(Invalid: "playlist takes add GAME, remove N, move N N or suggest"),
    })
}

pub fn understand(line: &str, game: Option<(&dyn Narrator, &Scene)>) -> Result<RoomLine, Refusal> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let folded = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    if let Some(reading) = game.and_then(|(narrator, scene)| narrator.read(&folded, scene)) {
        return Ok(match reading? {
            Reading::Act(action) => RoomLine::Send(Command::Act(action)),
            Reading::Prefer(preference) => RoomLine::Send(Command::Prefer(preference)),
            Reading::Answer(lines) => RoomLine::Answer(lines),
        });
    }
    Ok(match (first.to_lowercase().as_str(), rest.trim()) {
        ("", _) => RoomLine::Nothing,
        ("!" | "quit" | "exit" | "leave", "") => RoomLine::Leave,
        ("look", "") => RoomLine::Look,
        ("help" | "?", _) => RoomLine::Help,
        ("who", "") => RoomLine::Who,
        ("bot", "") => RoomLine::PassTime,
        ("decline", "") => RoomLine::Decline,
        ("leave", what) if what.eq_ignore_ascii_case("club") => RoomLine::LeaveForGood,
        ("start", "") => RoomLine::Start,
        ("again", "") => RoomLine::Send(Command::Start),
        ("standings", "") => RoomLine::Standings,
        ("invitation", "") => RoomLine::Invitation,
        ("skip", "") => RoomLine::EditPlaylist(PlaylistEdit::Remove(0)),
        ("finish", "") => as_host(HostCommand::Finish),
        ("tournament", _) => tournament(&options(&folded))?,
        ("playlist", _) => playlist(&options(&folded))?,
        ("resign", "") => RoomLine::Send(Command::Resign),
        ("pause", "") => as_host(HostCommand::Pause),
        (word @ ("lock" | "unlock"), "") => as_host(HostCommand::Lock(word == "lock")),
        (word, "") if NEED_MORE.contains(&word) => {
            refuse!(Invalid: "{word} needs something after it: help shows what")
        }
        ("nick", nickname) => RoomLine::Nickname(nickname.into()),
        ("say", text) => RoomLine::Say(text.into()),
        ("invite", name) => RoomLine::Invite(name.into()),
        (word @ ("ignore" | "unignore"), name) => {
            RoomLine::Relate(name.into(), Relation::Ignored, word == "ignore")
        }
        ("watch", name) => RoomLine::Watch(name.into()),
        ("register", words) => match words.split_once(char::is_whitespace) {
            Some((name, password)) => RoomLine::Register(name.into(), Some(password.trim().into())),
            None => RoomLine::Register(words.into(), None),
        },
        ("link" | "recover", code) => RoomLine::SignIn(code.into()),
        ("club", name) => RoomLine::Club(name.into()),
        ("remove", name) => as_host(HostCommand::Remove(name.into())),
        ("readmit", name) => as_host(HostCommand::Readmit(name.into())),
        ("host", name) => as_host(HostCommand::HandOver(name.into())),
        (word @ ("bench" | "unbench"), name) => {
            as_host(HostCommand::SitOut(name.into(), word == "bench"))
        }
        ("pair", list) => as_host(HostCommand::Pair(names(list))),
        ("reseat", list) => match <[String; 2]>::try_from(names(list)) {
            Ok([away, back]) => as_host(HostCommand::Reseat { away, back }),
            Err(_) => {
                refuse!(Invalid: "reseat takes two names: the one who is away, and who they are now")
            }
        },
        ("switch", _) => {
            let mut words = options(&folded).into_iter();
            RoomLine::Switch(words.next().unwrap_or_default(), words.collect())
        }
        _ if game.is_none() => {
            refuse!(Invalid: "{} is not a command here, and the game has not started", text::quoted(line))
        }
        (word, _) => {
            let known =
                COMMANDS.iter().chain(game.iter().flat_map(|(narrator, _)| narrator.commands()));
            let suggestion =
                text::suggestion(word, known.filter_map(|(usage, _)| usage.split(' ').next()));
            refuse!(Invalid: "{} is not a command here; help lists them.{suggestion}", text::quoted(line))
        }
    })
}
