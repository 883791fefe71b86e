//! Checks what a player types for others to see: chat, nicknames, club names and pack entries.

use super::Visitor;
use crate::{
    base::{Nickname, Refusal, refuse, text},
    engine::{Pack, PackKind, PackSource},
    rooms::{Argument, Command, LARGEST_ROOM_PACK, Notice, PackEdit, SessionEnd, Verb},
    store,
};

pub const LONGEST_CLUB_NAME: usize = 30;

pub(super) fn check_unmuted(visitor: &Visitor) -> Result<(), Refusal> {
    let state = visitor.session.state();
    if state.muted {
        refuse!(Forbidden: "You have been muted");
    } else if let Some(SessionEnd::Revoked(why)) = &state.ending {
        // Lines that were typed ahead must not follow a ban.
        refuse!(Ended: "{why}");
    }
    Ok(())
}

pub(super) fn allow(visitor: &Visitor) -> Result<(), Refusal> {
    check_unmuted(visitor)?;
    if visitor.hub.chatter.check_key(&visitor.id()).is_err() {
        refuse!(Limit: "You are sending messages too fast: wait a moment");
    }
    Ok(())
}

/// A chat line as others may be shown it.
pub fn prepare(visitor: &Visitor, typed: &str) -> Result<String, Refusal> {
    let longest = visitor.hub.config().limits.chat_characters.get() as usize;
    let line = text::clean(typed.trim(), longest);
    if line.trim().is_empty() {
        refuse!(Invalid: "There is nothing in that to say");
    }
    allow(visitor)?;
    if text::clean(typed.trim(), longest + 1) != line {
        visitor.session.tell(Notice::Text(format!("Your line was cut to {longest} characters.")));
    }
    Ok(line)
}

/// Tells the player if it had to be cut.
pub fn read_nickname(visitor: &Visitor, typed: &str) -> Result<Nickname, Refusal> {
    let nickname: Nickname = typed.parse()?;
    if Nickname::is_too_long(typed) {
        let longest = Nickname::LONGEST;
        visitor.session.tell(Notice::Text(format!(
            "A nickname has up to {longest} characters, so yours was cut to {nickname}."
        )));
    }
    Ok(nickname)
}

pub(super) fn read_club_name(visitor: &Visitor, typed: &str) -> Result<String, Refusal> {
    let name = text::clean(typed, usize::MAX).trim().to_owned();
    if name.is_empty() {
        refuse!(Invalid: "A club needs a name");
    } else if text::length(&name) > LONGEST_CLUB_NAME {
        refuse!(Limit: "A club's name can have up to {LONGEST_CLUB_NAME} characters");
    }
    allow(visitor)?;
    Ok(name)
}

/// What makes a room a club, or renames the club.
pub fn name_club(visitor: &Visitor, typed: &str) -> Result<Command, Refusal> {
    Ok(Command::Verb(Verb::Club, Argument::Text(read_club_name(visitor, typed)?)))
}

/// What adds all that is good in this text to a room's own pack.
pub fn add_to_pack(visitor: &Visitor, kind: PackKind, typed: &str) -> Result<Command, Refusal> {
    // A list is pasted a line at a time, far faster than anyone may chat.
    check_unmuted(visitor)?;
    let reading = Pack::read(kind, PackSource::Player, typed, LARGEST_ROOM_PACK);
    match (reading.pack.entries(), reading.remarks.first()) {
        _ if reading.overflows => {
            refuse!(Limit: "Nothing was added: a room's pack holds {LARGEST_ROOM_PACK} entries, and that has more")
        }
        ([], Some(remark)) => refuse!(Invalid: "Nothing was added: {reason}", reason = remark.text),
        ([], None) => refuse!(Invalid: "There is nothing in that to add"),
        _ => Ok(Command::Verb(Verb::EditPack(kind), Argument::Pack(PackEdit::Add(reading)))),
    }
}

pub fn remove_from_pack(
    visitor: &Visitor,
    kind: PackKind,
    typed: &str,
) -> Result<Command, Refusal> {
    check_unmuted(visitor)?;
    Ok(Command::Verb(Verb::EditPack(kind), Argument::Pack(PackEdit::Remove(text::tidy(typed)))))
}

pub fn change_nickname(visitor: &Visitor, typed: &str) -> Result<Command, Refusal> {
    let nickname = read_nickname(visitor, typed)?;
    allow(visitor)?;
    Ok(Command::Verb(Verb::Nick, Argument::Nickname(nickname)))
}

/// For a line that strangers would see. Only someone who knows an answer is stopped, since the
/// refusal would tell it to anyone else.
pub(super) async fn check_spoils_no_daily(visitor: &Visitor, line: &str) -> Result<(), Refusal> {
    for (game, deal) in visitor.read(store::dailies::deals_seen_today).await? {
        let Ok(info) = visitor.catalog().find(&game) else { continue };
        if info.daily.as_ref().is_some_and(|daily| (daily.is_given_away)(&deal, line)) {
            refuse!(
                "That would give away today's {game}, so nobody was shown it",
                game = info.name
            );
        }
    }
    Ok(())
}

pub async fn say_in_lobby(visitor: &Visitor, typed: &str) -> Result<(), Refusal> {
    let line = prepare(visitor, typed)?;
    check_spoils_no_daily(visitor, &line).await?;
    visitor.hub.presence.say(visitor.player(), line);
    Ok(())
}
