//! The lines that mean the same in every room.

use crate::{
    base::{Refusal, refuse, text},
    engine::Scene,
    games::{Narrator, Reading},
    rooms::{Command, HostCommand},
    store::Relation,
};

pub const COMMANDS: &[(&str, &str)] = &[
    ("look", "the whole state again"),
    ("say TEXT", "chat"),
    ("start", "as host, start a round or a battle"),
    ("again", "a rematch"),
    ("resign", "give up the match"),
    ("who", "the people here, and their wins"),
    ("nick NICK", "as a guest, change what you are called"),
    ("invite NAME", "ask someone who is online to come"),
    ("ignore NAME", "hide someone's chat; unignore shows it again"),
    ("bot", "play the bot while you wait for an opponent"),
    ("decline", "turn down the last invitation"),
    ("switch GAME", "as host, change game; takes the options of play"),
    ("pair NAME NAME", "as host, seat two people at a table of their own"),
    ("remove NAME", "as host, put someone out"),
    ("lock", "as host, let nobody new in; unlock undoes it"),
    ("pause", "as host, stop or restart the calls"),
    ("!", "leave, keeping the game"),
];

pub enum Wish {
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
    Send(Command),
    Answer(Vec<String>),
}

pub fn understand(line: &str, game: Option<(&dyn Narrator, &Scene)>) -> Result<Wish, Refusal> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let folded = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    if let Some(reading) = game.and_then(|(narrator, scene)| narrator.read(&folded, scene)) {
        return Ok(match reading? {
            Reading::Act(action) => Wish::Send(Command::Act(action)),
            Reading::Prefer(preference) => Wish::Send(Command::Prefer(preference)),
            Reading::Answer(lines) => Wish::Answer(lines),
        });
    }
    Ok(match (first.to_lowercase().as_str(), rest.trim()) {
        ("", _) => Wish::Nothing,
        ("!" | "quit" | "exit" | "leave", "") => Wish::Leave,
        ("look", "") => Wish::Look,
        ("help" | "?", _) => Wish::Help,
        ("who", "") => Wish::Who,
        ("bot", "") => Wish::PassTime,
        ("decline", "") => Wish::Decline,
        ("start" | "again", "") => Wish::Send(Command::Start),
        ("resign", "") => Wish::Send(Command::Resign),
        ("pause", "") => Wish::Send(Command::Host(HostCommand::Pause)),
        (word @ ("lock" | "unlock"), "") => {
            Wish::Send(Command::Host(HostCommand::Lock(word == "lock")))
        }
        (word @ ("say" | "invite" | "ignore" | "unignore" | "remove" | "pair" | "switch"), "") => {
            refuse!(Invalid: "{word} needs something after it: help shows what")
        }
        ("nick", nickname) => Wish::Nickname(nickname.into()),
        ("say", text) => Wish::Say(text.into()),
        ("invite", name) => Wish::Invite(name.into()),
        (word @ ("ignore" | "unignore"), name) => {
            Wish::Relate(name.into(), Relation::Ignored, word == "ignore")
        }
        ("remove", name) => Wish::Send(Command::Host(HostCommand::Remove(name.into()))),
        ("pair", names) => Wish::Send(Command::Host(HostCommand::Pair(
            names.split_whitespace().map(String::from).collect(),
        ))),
        ("switch", _) => {
            let mut words = folded.split(' ').skip(1).map(|word| text::clean(word, 40));
            Wish::Switch(words.next().unwrap_or_default(), words.collect())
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
