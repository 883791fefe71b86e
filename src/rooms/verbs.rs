//! The one list of what can be said in a room. The lines' grammar, the help and the menu come from it.

use serde_json::Value;

use super::room::PlaylistEdit;
use crate::{
    base::{Appointment, Nickname, Refusal, refuse},
    engine::{Fixture, PackKind, PackReading},
};

/// What follows a verb's word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// The name of someone in the room, so a menu offers it on their page.
    Person,
    /// Anything else, as the help writes it.
    Text(&'static str),
}

/// Declares each verb with its word, what it takes, its label in a menu ("" for none) and its help.
/// Every kind of pack has two more, which take those from its row.
macro_rules! verbs {
    ($($verb:ident $word:literal $takes:expr, $label:literal, $help:literal;)+) => {
        /// Two verbs may share a word, if only one of them takes anything.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Verb { $($verb,)+ ShowPack(PackKind), EditPack(PackKind) }

        impl Verb {
            const DECLARED: &[Self] = &[$(Self::$verb),+];

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$verb => $word,)+
                    Self::ShowPack(kind) | Self::EditPack(kind) => kind.word(),
                }
            }

            pub fn takes(self) -> Takes {
                use Takes::*;
                match self {
                    $(Self::$verb => $takes,)+
                    Self::ShowPack(_) => Nothing,
                    Self::EditPack(_) => Text("add TEXT"),
                }
            }

            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$verb => $label,)+
                    Self::ShowPack(_) => "",
                    Self::EditPack(kind) => kind.row().menu_label,
                }
            }

            pub fn help(self) -> &'static str {
                match self {
                    $(Self::$verb => $help,)+
                    Self::ShowPack(kind) => kind.row().list_help,
                    Self::EditPack(kind) => kind.row().edit_help,
                }
            }
        }
    };
}

verbs! {
    Start "start" Nothing, "", "start what is next, or go on without those who are missing";
    Again "again" Nothing, "", "a rematch";
    Ready "ready" Nothing, "", "end your briefing";
    Allow "allow" Nothing, "", "give a guest the place that they have claimed";
    Deny "deny" Nothing, "", "refuse them it";
    Invite "invite" Text("NAME"), "Invite someone by name", "ask someone who is online to come";
    Resign "resign" Nothing, "Resign", "give up the match";
    Pause "pause" Nothing, "Pause, or go on", "as host, stop or restart the clocks";
    Stop "stop" Nothing, "Stop the game", "as host, call off what is being played";
    Timers "timers" Text("normal|relaxed"), "Relax the timers", "as host, choose the clocks: relaxed doubles them all";
    Strike "strike" Text("N"), "Strike an answer", "as host, take away the answer with that number";
    Wipe "wipe" Nothing, "Wipe the drawing", "as host, take away the drawing and end its turn";
    Switch "switch" Text("GAME"), "Switch to another game", "as host, change game; takes the options of play";
    ShowTournament "tournament" Nothing, "", "the tournament so far";
    Tournament "tournament" Text("FORMAT"), "Start a tournament", "as host, start a round-robin, knockout or winner-stays";
    Lock "lock" Nothing, "Lock the room", "as host, let nobody new in";
    Unlock "unlock" Nothing, "Unlock the room", "as host, let newcomers in again";
    ShowPlaylist "playlist" Nothing, "", "what is still to be played";
    EditPlaylist "playlist" Text("EDIT"), "Playlist", "as host, add GAME, remove N, move N N or suggest [MINUTES]";
    Skip "skip" Nothing, "", "as host, drop the next game";
    Finish "finish" Nothing, "Finish the evening", "as host, end the evening";
    Club "club" Text("NAME"), "Make this room a club", "as host, make the room a club";
    ShowSchedule "schedule" Nothing, "The next evening", "the club's next evening, and who is coming";
    Schedule "schedule" Text("DATE TIME ZONE [weekly]"), "", "as host, set it, as in 2027-01-08 19:30 Europe/Paris; schedule none calls it off";
    Coming "coming" Text("yes|no"), "", "say whether you will be there";
    CloseDisplays "close" Text("displays"), "Close the displays", "as host, put out every shared screen";
    Invitation "invitation" Nothing, "Copy a full invitation", "an invitation for someone who has never used ssh";
    Nick "nick" Text("NICK"), "Change my nickname", "as a guest, change what you are called";
    Register "register" Text("NAME"), "Take an account", "as a guest, take an account; with no ssh key, it asks for a password";
    Link "link" Text("CODE"), "Sign in to my account", "as a guest, sign in with a link or recovery code";
    LeaveForGood "leave" Text("club"), "Leave the club", "give up your place";
    Watch "watch" Person, "Watch their table", "see their table, while you have no match";
    Claim "claim" Person, "That is me: ask for their place", "as a guest who was cut off, ask for your place back";
    Bench "bench" Person, "Leave out of the next matches", "as host, leave someone out of the next matches";
    Unbench "unbench" Person, "Let play again", "as host, let them play again";
    Pair "pair" Text("NAME NAME"), "Seat at a table with...", "as host, seat two people at a table of their own";
    Host "host" Person, "Make the host", "as host, hand the room over";
    Reseat "reseat" Text("OLD NEW"), "Reseat: they are back as...", "as host, give a cut-off guest their place back";
    Remove "remove" Person, "Remove", "as host, put someone out";
    Readmit "readmit" Person, "Readmit", "as host, let them back in";
    Say "say" Text("TEXT"), "", "chat";
    Ignore "ignore" Text("NAME"), "", "hide someone's chat";
    Unignore "unignore" Text("NAME"), "", "show it again";
    Look "look" Nothing, "", "the whole state again";
    Who "who" Nothing, "", "the people here, and their wins";
    Standings "standings" Nothing, "", "the evening's points";
    Bot "bot" Nothing, "", "play the bot while you wait for an opponent";
    Decline "decline" Nothing, "", "turn down the last invitation";
    Help "help" Nothing, "", "this list";
    Leave "!" Nothing, "", "leave, keeping the game";
}

impl Verb {
    /// In the order of the help and the menu, where packs come after the playlist.
    pub fn all() -> impl Iterator<Item = Self> {
        let playlist_ends = Self::DECLARED.partition_point(|&verb| verb <= Self::Skip);
        let (before, after) = Self::DECLARED.split_at(playlist_ends);
        let packs = PackKind::ALL.iter().flat_map(|&it| [Self::ShowPack(it), Self::EditPack(it)]);
        before.iter().copied().chain(packs).chain(after.iter().copied())
    }

    /// "remove NAME".
    pub fn usage(self) -> String {
        match self.takes() {
            Takes::Nothing => self.word().into(),
            Takes::Person => format!("{} NAME", self.word()),
            Takes::Text(text) => format!("{} {text}", self.word()),
        }
    }

    /// Whether it is done to someone in the room, whose name comes first after it.
    pub fn is_done_to_someone(self) -> bool {
        self.takes() == Takes::Person || matches!(self, Self::Pair | Self::Reseat)
    }

    /// Whether it cannot be undone, so that a screen asks first.
    pub fn is_grave(self) -> bool {
        matches!(
            self,
            Self::Resign
                | Self::Stop
                | Self::Wipe
                | Self::Finish
                | Self::LeaveForGood
                | Self::Remove
                | Self::Reseat
        )
    }
}

/// What a room is sent: a verb that changes it with what that takes, or a part of play itself.
#[derive(Clone, Debug)]
pub enum Command {
    Act(Value),
    /// Unsent writing, to be handed in if time runs out. `None` takes it back.
    Draft(Option<Value>),
    Prefer(Value),
    /// A sign of life.
    Activity,
    /// Whether another page now covers the room.
    OnAnotherPage(bool),
    /// Leaving on purpose, as opposed to being cut off.
    Part,
    Start,
    Again,
    Ready,
    Relax(bool),
    CloseDisplays,
    Schedule(Option<Appointment>),
    Coming(bool),
    Allow,
    Deny,
    Resign,
    Pause,
    Stop,
    /// Likewise, but only if that is a tournament.
    StopTournament,
    /// An answer, counted from 0.
    Strike(usize),
    Wipe,
    AddToPack(PackKind, PackReading),
    RemoveFromPack(PackKind, String),
    ClearPack(PackKind),
    /// Changes the game, and starts the tournament if there is one.
    Switch(Fixture),
    Lock,
    Unlock,
    EditPlaylist(PlaylistEdit),
    Skip,
    Finish,
    /// The name has been cleaned.
    Club(String),
    Nickname(Nickname),
    /// Text that has been cleaned and allowed.
    Say(String),
    /// Someone's table, or else the next that is being played at.
    Watch(Option<String>),
    Claim(String),
    Bench(String),
    Unbench(String),
    Pair(Vec<String>),
    Host(String),
    Reseat {
        away: String,
        back: String,
    },
    Remove(String),
    Readmit(String),
}

impl Command {
    /// For a verb that the room carries out and that takes nothing but names. `None` for any other.
    pub fn of(verb: Verb, mut names: Vec<String>) -> Result<Option<Self>, Refusal> {
        let mut name = || names.pop().unwrap_or_default();
        Ok(Some(match verb {
            Verb::Start => Self::Start,
            Verb::Again => Self::Again,
            Verb::Ready => Self::Ready,
            Verb::CloseDisplays => Self::CloseDisplays,
            Verb::Allow => Self::Allow,
            Verb::Deny => Self::Deny,
            Verb::Resign => Self::Resign,
            Verb::Pause => Self::Pause,
            Verb::Stop => Self::Stop,
            Verb::Wipe => Self::Wipe,
            Verb::Lock => Self::Lock,
            Verb::Unlock => Self::Unlock,
            Verb::Skip => Self::Skip,
            Verb::Finish => Self::Finish,
            Verb::Watch => Self::Watch(Some(name())),
            Verb::Claim => Self::Claim(name()),
            Verb::Bench => Self::Bench(name()),
            Verb::Unbench => Self::Unbench(name()),
            Verb::Host => Self::Host(name()),
            Verb::Remove => Self::Remove(name()),
            Verb::Readmit => Self::Readmit(name()),
            Verb::Pair => Self::Pair(names),
            Verb::Reseat => match <[String; 2]>::try_from(names) {
                Ok([away, back]) => Self::Reseat { away, back },
                Err(_) => {
                    refuse!(Invalid: "reseat takes two names: the one who is away, and who they are now")
                }
            },
            _ => return Ok(None),
        }))
    }

    /// `None` for a part of play.
    pub fn verb(&self) -> Option<Verb> {
        Some(match self {
            Self::Act(_)
            | Self::Draft(_)
            | Self::Prefer(_)
            | Self::Activity
            | Self::OnAnotherPage(_)
            | Self::Part => {
                return None;
            }
            Self::Start => Verb::Start,
            Self::Again => Verb::Again,
            Self::Ready => Verb::Ready,
            Self::Relax(_) => Verb::Timers,
            Self::CloseDisplays => Verb::CloseDisplays,
            Self::Schedule(_) => Verb::Schedule,
            Self::Coming(_) => Verb::Coming,
            Self::Allow => Verb::Allow,
            Self::Deny => Verb::Deny,
            Self::Resign => Verb::Resign,
            Self::Pause => Verb::Pause,
            Self::Stop | Self::StopTournament => Verb::Stop,
            Self::Switch(Fixture { tournament: Some(_), .. }) => Verb::Tournament,
            Self::Switch(_) => Verb::Switch,
            Self::Strike(_) => Verb::Strike,
            Self::Wipe => Verb::Wipe,
            Self::AddToPack(kind, _) | Self::RemoveFromPack(kind, _) | Self::ClearPack(kind) => {
                Verb::EditPack(*kind)
            }
            Self::Lock => Verb::Lock,
            Self::Unlock => Verb::Unlock,
            Self::EditPlaylist(_) => Verb::EditPlaylist,
            Self::Skip => Verb::Skip,
            Self::Finish => Verb::Finish,
            Self::Club(_) => Verb::Club,
            Self::Nickname(_) => Verb::Nick,
            Self::Say(_) => Verb::Say,
            Self::Watch(_) => Verb::Watch,
            Self::Claim(_) => Verb::Claim,
            Self::Bench(_) => Verb::Bench,
            Self::Unbench(_) => Verb::Unbench,
            Self::Pair(_) => Verb::Pair,
            Self::Host(_) => Verb::Host,
            Self::Reseat { .. } => Verb::Reseat,
            Self::Remove(_) => Verb::Remove,
            Self::Readmit(_) => Verb::Readmit,
        })
    }

    /// Whether its answer waits until what it did is stored.
    pub fn is_stored_first(&self) -> bool {
        !matches!(self.verb(), None | Some(Verb::Say | Verb::Watch))
    }

    /// Whether it may give its sender one more unfinished game.
    pub fn may_begin_a_match(&self) -> bool {
        matches!(self, Self::Start | Self::Again | Self::Switch(_) | Self::Pair(_))
    }
}
