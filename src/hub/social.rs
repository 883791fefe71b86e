//! Friends, chat and invitations.

use std::sync::Arc;

use super::{Hub, Visitor};
use crate::{
    base::{Nickname, Player, PlayerId, Refusal, RefusalKind, refuse, text},
    engine::{Nameplate, Pack, PackKind, PackSource, Seat},
    rooms::{
        Alert, Argument, Chat, ChatLine, Command, Ending, Invitation, LARGEST_ROOM_PACK, Notice,
        PackEdit, RoomState, Verb,
    },
    store::{Db, Relation},
};

pub const LONGEST_CLUB_NAME: usize = 30;
const MOST_RELATIONS: usize = 200;

fn cleaned(name: &str) -> String {
    text::clean(name.trim(), 32)
}

impl Hub {
    /// An account, or a guest who is online, wherever they are. For admins, and what shows no name.
    pub(super) async fn find_player(&self, name: &str) -> Result<Player, Refusal> {
        self.choose_player(name, self.online_called(name)).await
    }

    fn online_called(&self, name: &str) -> Vec<Player> {
        let wanted = cleaned(name);
        let sessions = self.presence.sessions(|session| session.state().player.is_called(&wanted));
        let mut online: Vec<_> = sessions.iter().map(|session| session.player()).collect();
        online.sort_by_key(|player| player.id);
        online.dedup_by_key(|player| player.id);
        online
    }

    /// The one of those who are online by that name, or else the account that has it.
    async fn choose_player(&self, name: &str, mut online: Vec<Player>) -> Result<Player, Refusal> {
        let wanted = cleaned(name);
        if online.len() > 1 {
            let tags = online.iter().take(5).map(|guest| guest.going_by(None).name);
            refuse!("Several guests go by {wanted}. Say which: {}", text::listed(tags));
        }
        let found = match online.pop() {
            Some(player) => Some(player),
            None => {
                self.store.read(move |db| db.player_named(&wanted)).await?.map(|row| row.player)
            }
        };
        found.ok_or_else(|| {
            RefusalKind::NotFound.because(format!("Nobody is called {}", text::quoted(name)))
        })
    }
}

#[derive(Clone, Copy)]
pub struct FriendService<'a> {
    pub(super) visitor: &'a Visitor,
}

impl FriendService<'_> {
    /// A guest who is in someone else's private room has only their tag, to be found by or shown by.
    pub async fn find_player(self, name: &str) -> Result<Player, Refusal> {
        let mut online = self.visitor.hub.online_called(name);
        if online.iter().any(|player| player.nickname().is_some()) {
            let own_rooms = self.visitor.read(|db, id| db.rooms_of(id)).await?;
            for player in online.iter_mut().filter(|player| player.id != self.visitor.id()) {
                let rooms = self.visitor.hub.presence.private_rooms_of(player.id);
                if !rooms.is_empty() && !rooms.iter().any(|room| own_rooms.contains(room)) {
                    *player = player.going_by(None);
                }
            }
            online.retain(|player| player.is_called(&cleaned(name)));
        }
        self.visitor.hub.choose_player(name, online).await
    }

    pub fn friends(self) -> Arc<[PlayerId]> {
        self.visitor.session.state().friends.clone()
    }

    pub fn ignores(self, other: PlayerId) -> bool {
        self.visitor.session.state().ignored.contains(&other)
    }

    /// The lines that are not from someone this player ignores.
    pub fn hears(self, chat: &Chat) -> Vec<&ChatLine> {
        self.visitor.session.hears(chat)
    }

    pub(super) fn ignored_among(self, roster: &[Nameplate]) -> Vec<Seat> {
        let is_ignored = |seat: &usize| roster[*seat].player.is_some_and(|id| self.ignores(id));
        (0..roster.len()).filter(is_ignored).map(Seat::at).collect()
    }

    pub(super) fn check_unmuted(self) -> Result<(), Refusal> {
        let state = self.visitor.session.state();
        if state.muted {
            refuse!(Forbidden: "You have been muted");
        } else if let Some(Ending::Revoked(why)) = &state.ending {
            // Lines that were typed ahead must not follow a ban.
            refuse!(Ended: "{why}");
        }
        Ok(())
    }

    pub(super) fn allow_speech(self) -> Result<(), Refusal> {
        self.check_unmuted()?;
        if self.visitor.hub.chatter.check_key(&self.visitor.id()).is_err() {
            refuse!(Limit: "You are sending messages too fast: wait a moment");
        }
        Ok(())
    }

    /// A chat line as others may be shown it.
    pub fn prepare_speech(self, typed: &str) -> Result<String, Refusal> {
        let longest = self.visitor.hub.house().limits.chat_characters.get() as usize;
        let line = text::clean(typed.trim(), longest);
        if line.trim().is_empty() {
            refuse!(Invalid: "There is nothing in that to say");
        }
        self.allow_speech()?;
        if text::clean(typed.trim(), longest + 1) != line {
            self.visitor
                .session
                .tell(Notice::Text(format!("Your line was cut to {longest} characters.")));
        }
        Ok(line)
    }

    /// Tells the player if it had to be cut.
    pub fn read_nickname(self, typed: &str) -> Result<Nickname, Refusal> {
        let nickname: Nickname = typed.parse()?;
        if Nickname::is_too_long(typed) {
            let longest = Nickname::LONGEST;
            self.visitor.session.tell(Notice::Text(format!(
                "A nickname has up to {longest} characters, so yours was cut to {nickname}."
            )));
        }
        Ok(nickname)
    }

    /// What makes a room a club, or renames the club.
    pub fn name_club(self, typed: &str) -> Result<Command, Refusal> {
        let name = text::clean(typed, usize::MAX).trim().to_owned();
        if name.is_empty() {
            refuse!(Invalid: "A club needs a name");
        } else if text::length(&name) > LONGEST_CLUB_NAME {
            refuse!(Limit: "A club's name can have up to {LONGEST_CLUB_NAME} characters");
        }
        self.allow_speech()?;
        Ok(Command::Verb(Verb::Club, Argument::Text(name)))
    }

    /// What adds all that is good in this text to a room's own pack.
    pub fn add_to_pack(self, kind: PackKind, typed: &str) -> Result<Command, Refusal> {
        // A list is pasted a line at a time, far faster than anyone may chat.
        self.check_unmuted()?;
        let reading = Pack::read(kind, PackSource::Player, typed, LARGEST_ROOM_PACK);
        match (reading.pack.entries(), reading.remarks.first()) {
            _ if reading.overflows => {
                refuse!(Limit: "Nothing was added: a room's pack holds {LARGEST_ROOM_PACK} entries, and that has more")
            }
            ([], Some(remark)) => refuse!(Invalid: "Nothing was added: {}", remark.text),
            ([], None) => refuse!(Invalid: "There is nothing in that to add"),
            _ => Ok(Command::Verb(Verb::EditPack(kind), Argument::Pack(PackEdit::Add(reading)))),
        }
    }

    pub fn remove_from_pack(self, kind: PackKind, typed: &str) -> Result<Command, Refusal> {
        self.check_unmuted()?;
        Ok(Command::Verb(Verb::EditPack(kind), Argument::Pack(PackEdit::Remove(text::tidy(typed)))))
    }

    pub fn change_nickname(self, typed: &str) -> Result<Command, Refusal> {
        let nickname = self.read_nickname(typed)?;
        self.allow_speech()?;
        Ok(Command::Verb(Verb::Nick, Argument::Nickname(nickname)))
    }

    pub fn say_in_lobby(self, typed: &str) -> Result<(), Refusal> {
        self.visitor.hub.presence.say(self.visitor.player(), self.prepare_speech(typed)?);
        Ok(())
    }

    /// Returns what to tell the player.
    pub async fn relate(self, kind: Relation, other: &Player, on: bool) -> Result<String, Refusal> {
        let (id, other_id) = (self.visitor.id(), other.id);
        if id == other_id {
            refuse!("That is you");
        }
        let relate = move |db: Db| {
            db.relate(id, kind, other_id, on)?;
            let related = db.relations(id, kind)?;
            if related.len() > MOST_RELATIONS {
                refuse!(Limit: "That list is full, at {MOST_RELATIONS} people");
            }
            Ok(related)
        };
        let related = self.visitor.hub.store.write(relate).await?;
        for session in self.visitor.hub.presence.sessions_of(id) {
            let ids = related.iter().map(|player| player.id);
            match kind {
                Relation::Friend => session.state().friends = ids.collect(),
                Relation::Ignored => session.state().ignored = ids.collect(),
            }
        }
        let what = if kind == Relation::Friend { "a friend" } else { "ignored" };
        Ok(format!("{} is {} {what}.", other.name, if on { "now" } else { "no longer" }))
    }

    pub(super) fn is_online(self, other: &Player) -> bool {
        self.visitor
            .hub
            .presence
            .sessions_of(other.id)
            .iter()
            .any(|session| session.state().whereabouts.is_some())
    }

    /// The player by that name, if they are there to be invited, or are a friend who can find it later.
    pub async fn invitee(self, name: &str) -> Result<Player, Refusal> {
        let other = self.find_player(name).await?;
        if other.id == self.visitor.id() {
            refuse!("That is you");
        } else if !self.is_online(&other)
            && self.visitor.challenges().check_challenger(&other).is_err()
        {
            refuse!(NotFound: "{} is not online: send them the room's invitation, or add them as a friend to leave a challenge", other.name);
        }
        Ok(other)
    }

    /// Returns what to tell the inviter.
    pub async fn invite(self, name: &str, room: &RoomState) -> Result<String, Refusal> {
        let other = self.invitee(name).await?;
        if !self.is_online(&other) {
            return self.visitor.challenges().challenge_to_match(&other, room).await;
        }
        self.allow_speech()?;
        self.visitor.challenges().keep_invitation(&other, room).await?;
        let to = self.visitor.catalog().name(&room.config.game);
        let notice =
            Notice::Invitation(Invitation { from: self.visitor.player(), room: room.code, to });
        self.visitor.hub.presence.tell(|session| session.state().player.id == other.id, &notice);
        Ok(format!("You have invited {}.", other.name))
    }

    pub fn describe_alert(self, Alert { room, game, is_own_turn }: &Alert) -> String {
        let name = self.visitor.catalog().name(game);
        if *is_own_turn {
            format!("Your clock is running in {name}, room {room}.")
        } else {
            format!("Your match of {name} has begun in room {room}.")
        }
    }
}
