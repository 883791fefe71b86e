//! Everything that can be said in a room. The lines' grammar, the help, the menu and each viewer's
//! offers all come from these rows. `room/handlers.rs` carries out the verbs that change the room.

use super::{
    Phase,
    permissions::{Permissions, SECRET, SWITCHED_OFF, Starting, require},
};
use crate::{
    base::{
        Refusal,
        RefusalKind::{Forbidden, NotFound},
        refuse,
    },
    engine::{PackKind, Removable, Start, Tournament},
};

const MATCH_UNDER_WAY: &str = "A match is under way: let it end, or stop it first";

/// The least that a viewer must be to send a verb. Each variant may do all that the earlier ones may.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Who {
    Displays,
    Spectators,
    Members,
    Host,
}

/// What follows a verb's word. It decides how a line is read, and what a menu asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// This word and no other.
    Word(&'static str),
    /// One of two words, each with what it means.
    Either([(&'static str, bool); 2]),
    /// The name of someone in the room. A menu offers the verb on their page.
    Person,
    PersonOrNothing,
    /// Two names. The text is how the help writes them.
    TwoPeople(&'static str),
    /// A number from a list that is on show.
    Number,
    Game,
    TournamentFormat,
    PlaylistEdit,
    PackEdit(PackKind),
    Appointment,
    Nickname,
    ClubName,
    /// Words that others will read.
    Speech,
    /// Anything else, with how the help writes it.
    Text(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum Label {
    Fixed(&'static str),
    /// `None` leaves the verb out of the menu.
    Chosen(fn(&Permissions) -> Option<&'static str>),
}

#[derive(Clone, Copy)]
pub struct VerbRow {
    /// Two verbs may share a word, if they take different things after it.
    pub word: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    /// Whether a screen asks before sending it, since it cannot be undone.
    pub asks_first: bool,
    pub(super) who: Who,
    pub(super) label: Label,
    /// Whether it is so likely to be wanted now that a screen shows it outside the menu.
    pub(super) is_suggested: fn(&Permissions) -> bool,
    /// Refuses the verb at the wrong moment, and says why.
    pub(super) condition: fn(&Permissions) -> Result<(), Refusal>,
}

const fn row(word: &'static str, takes: Takes, who: Who, help: &'static str) -> VerbRow {
    let label = Label::Chosen(|_| None);
    VerbRow {
        word,
        takes,
        help,
        asks_first: false,
        who,
        label,
        is_suggested: |_| false,
        condition: |_| Ok(()),
    }
}

impl VerbRow {
    const fn when(self, condition: fn(&Permissions) -> Result<(), Refusal>) -> Self {
        Self { condition, ..self }
    }

    const fn menu(self, label: &'static str) -> Self {
        Self { label: Label::Fixed(label), ..self }
    }

    const fn menu_as(self, label: fn(&Permissions) -> Option<&'static str>) -> Self {
        Self { label: Label::Chosen(label), ..self }
    }

    const fn suggested(self, is_suggested: fn(&Permissions) -> bool) -> Self {
        Self { is_suggested, ..self }
    }

    const fn asking_first(self) -> Self {
        Self { asks_first: true, ..self }
    }
}

/// Declares each verb with its row. Every kind of pack has two more verbs.
macro_rules! verbs {
    ($($verb:ident = $row:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Verb { $($verb,)+ ShowPack(PackKind), EditPack(PackKind) }

        impl Verb {
            const DECLARED: &[Self] = &[$(Self::$verb),+];

            pub fn row(self) -> VerbRow {
                use {Takes::*, Who::*};
                match self {
                    $(Self::$verb => const { $row },)+
                    Self::ShowPack(kind) => show_pack(kind),
                    Self::EditPack(kind) => edit_pack(kind),
                }
            }
        }
    };
}

verbs! {
    Start = row("start", Nothing, Members, "start what is next, or go on without those who are missing")
        .when(|may| may.starting(Verb::Start).map(drop))
        .menu_as(|may| (may.starting(Verb::Start) == Ok(Starting::Vote)).then_some("Go on without the host"));
    Again = row("again", Nothing, Members, "a rematch")
        .when(|may| may.starting(Verb::Again).map(drop));
    Ready = row("ready", Nothing, Members, "end your briefing")
        .when(|may| require(may.room.phase == Phase::Briefing, "There is no briefing to end"))
        .suggested(|may| may.room.waits.unready.contains(&may.you.id));
    Allow = row("allow", Nothing, Members, "give a guest the place that they have claimed")
        .when(|may| may.claim_to_answer().map(drop));
    Deny = row("deny", Nothing, Members, "refuse them it")
        .when(|may| may.claim_to_answer().map(drop));
    Invite = row("invite", Text("NAME"), Spectators, "ask someone who is online to come")
        .when(can_invite).menu("Invite someone by name");
    Resign = row("resign", Nothing, Members, "give up the match")
        .when(can_resign).menu("Resign").asking_first();
    Pause = row("pause", Nothing, Host, "as host, stop or restart the clocks")
        .when(|may| require(may.room.phase == Phase::Playing, "There is no match to pause"))
        .menu_as(|may| Some(if may.room.is_timed_solo() { "Pause (unranked), or go on" } else { "Pause, or go on" }));
    Stop = row("stop", Nothing, Host, "as host, call off what is being played")
        .when(can_stop)
        .menu_as(|may| Some(if may.room.running_tournament().is_some() { "Stop the tournament" } else { "Stop the game" }))
        .asking_first();
    Timers = row("timers", Either([("normal", false), ("relaxed", true)]), Host, "as host, choose the clocks: relaxed doubles them all")
        .menu_as(|may| Some(if may.room.waits.is_relaxed { "Go back to normal timers" } else { "Relax the timers" }));
    Strike = row("strike", Number, Host, "as host, take away the answer with that number")
        .when(|may| require(may.can_remove(Removable::Answers), "There are no answers to strike"))
        .menu("Strike an answer");
    Wipe = row("wipe", Nothing, Host, "as host, take away the drawing and end its turn")
        .when(|may| require(may.can_remove(Removable::Drawings), "There is no drawing to wipe"))
        .menu("Wipe the drawing").asking_first();
    Switch = row("switch", Game, Host, "as host, change game; takes the options of play")
        .when(can_switch).menu("Switch to another game")
        .suggested(|may| may.room.next.playlist.is_none());
    ShowTournament = row("tournament", Nothing, Displays, "the tournament so far");
    StopTournament = row("tournament", Word("stop"), Host, "as host, call it off")
        .when(|may| require(may.room.running_tournament().is_some(), "No tournament is under way"));
    Tournament = row("tournament", TournamentFormat, Host, "as host, start a round-robin, knockout or winner-stays")
        .when(can_start_tournament).menu("Start a tournament");
    Lock = row("lock", Nothing, Host, "as host, let nobody new in")
        .menu_as(|may| (!may.room.admission.is_locked).then_some("Lock the room"));
    Unlock = row("unlock", Nothing, Host, "as host, let newcomers in again")
        .menu_as(|may| may.room.admission.is_locked.then_some("Unlock the room"));
    ShowPlaylist = row("playlist", Nothing, Displays, "what is still to be played");
    EditPlaylist = row("playlist", PlaylistEdit, Host, "as host, add GAME, remove N, move N N or suggest [MINUTES]")
        .menu("Playlist")
        .suggested(|may| may.room.next.playlist.is_some());
    Vote = row("vote", Number, Members, "between games, vote for the next")
        .when(|may| require(may.room.ballot().is_some(), "There is no vote on the next game just now"));
    Skip = row("skip", Nothing, Host, "as host, drop the next game")
        .when(|may| require(may.room.next.can_skip, NotFound.because("The playlist has no game to skip")))
        .suggested(|may| may.room.phase != Phase::Podium);
    Finish = row("finish", Nothing, Host, "as host, end the evening")
        .when(can_finish).menu("Finish the evening").asking_first();
    Club = row("club", ClubName, Host, "as host, make the room a club")
        .when(|may| require(!may.you.guest, Forbidden.because("A club needs a host with an account: take a name first")))
        .menu_as(|may| Some(if may.room.club.is_some() { "Rename the club" } else { "Make this room a club" }));
    ShowSchedule = row("schedule", Nothing, Displays, "the club's next evening, and who is coming")
        .menu_as(|may| may.room.club.is_some().then_some("The next evening"))
        .suggested(|may| may.room.club.is_some() && matches!(may.room.phase, Phase::Gathering | Phase::Podium));
    SameAgain = row("schedule", Word("again"), Host, "as host, once the evening is over: make the room a club, and propose the same time next week")
        .when(can_meet_again);
    Schedule = row("schedule", Appointment, Host, "as host, set it, as in 2027-01-08 19:30 Europe/Paris; schedule none calls it off")
        .when(|may| require(may.room.club.is_some(), "Only a club has a next evening: make this room one first"));
    Coming = row("coming", Either([("yes", true), ("no", false)]), Members, "say whether you will be there")
        .when(|may| require(may.room.next_evening.is_some(), "No next evening has been set"));
    CloseDisplays = row("close", Word("displays"), Host, "as host, put out every shared screen")
        .when(|may| require(may.room.onlookers.displays > 0, "No display is open"))
        .menu("Close the displays");
    Invitation = row("invitation", Nothing, Spectators, "an invitation for someone who has never used ssh")
        .when(can_invite)
        .menu_as(|may| may.room.is_private().then_some("Copy a full invitation"))
        .suggested(|may| may.room.phase == Phase::Gathering);
    Nick = row("nick", Nickname, Spectators, "as a guest, change what you are called")
        .when(|may| require(may.you.guest, Forbidden.because("Nicknames are for guests: an account keeps its name")))
        .menu("Change my nickname");
    Language = row("language", Text("CODE"), Displays, "see the words in play in en, es, fr, de or pt")
        .menu_as(|may| may.room.is_private().then_some("Language of the words"));
    Register = row("register", Text("NAME"), Spectators, "as a guest, take an account; with no ssh key, it asks for a password")
        .when(can_sign_in).menu("Take a name, to be ranked");
    Link = row("link", Text("CODE"), Spectators, "as a guest, sign in with a link or recovery code")
        .when(can_sign_in).menu("Sign in to my account");
    LeaveForGood = row("leave", Word("club"), Members, "give up your place")
        .when(|may| require(may.room.is_private(), "You have no place here to give up"))
        .menu_as(|may| may.room.club.is_some().then_some("Leave the club"))
        .asking_first();
    Watch = row("watch", PersonOrNothing, Displays, "see their table, while you have no match")
        .when(|may| require(may.room.is_private(), NotFound.because("This room has no other table")))
        .menu_as(|may| (!may.is_seated()).then_some("Watch their table"));
    Claim = row("claim", Person, Members, "as a guest who was cut off, ask for your place back")
        .when(|may| require(may.you.guest && may.room.is_private(), "Only a guest in a private room can claim a place"))
        .menu("That is me: ask for their place");
    Bench = row("bench", Person, Host, "as host, leave someone out of the next matches")
        .menu("Leave out of the next matches");
    Unbench = row("unbench", Person, Host, "as host, let them play again")
        .menu("Let play again");
    Pair = row("pair", TwoPeople("NAME NAME"), Host, "as host, seat two people at a table of their own")
        .when(can_pair).menu("Seat at a table with...");
    Host = row("host", Person, Host, "as host, hand the room over")
        .menu("Make the host");
    Reseat = row("reseat", TwoPeople("OLD NEW"), Host, "as host, give a cut-off guest their place back")
        .menu("Reseat: they are back as...").asking_first();
    Remove = row("remove", Person, Host, "as host, put someone out")
        .when(can_remove_someone).menu("Remove").asking_first();
    Readmit = row("readmit", Person, Host, "as host, let them back in")
        .menu("Readmit");
    Say = row("say", Speech, Spectators, "chat")
        .when(|may| may.silence.map_or(Ok(()), |why| Err(why.into())));
    Ignore = row("ignore", Text("NAME"), Spectators, "hide someone's chat");
    Unignore = row("unignore", Text("NAME"), Spectators, "show it again");
    Look = row("look", Nothing, Displays, "the whole state again");
    Who = row("who", Nothing, Displays, "the people here, and their wins");
    Standings = row("standings", Nothing, Displays, "the evening's points");
    Bot = row("bot", Nothing, Members, "play the bot while you wait for an opponent")
        .when(|may| require(may.waits_for_stranger(), "You are not waiting for an opponent"));
    Decline = row("decline", Nothing, Spectators, "turn down the last invitation");
    Help = row("help", Nothing, Displays, "this list");
    Leave = row("!", Nothing, Displays, "leave, keeping the game");
}

fn can_invite(may: &Permissions) -> Result<(), Refusal> {
    require(!may.room.admission.is_secret, SECRET)
}

fn show_pack(kind: PackKind) -> VerbRow {
    row(kind.word(), Takes::Nothing, Who::Members, kind.row().list_help).when(|may| {
        let why = "The room's packs are not listed while words are being guessed";
        require(!may.are_words_being_guessed(), why)?;
        has_own_packs(may)
    })
}

fn edit_pack(kind: PackKind) -> VerbRow {
    row(kind.word(), Takes::PackEdit(kind), Who::Members, kind.row().edit_help)
        .when(has_own_packs)
        .menu(kind.row().menu_label)
}

impl Verb {
    /// In the order of the help and the menu, where packs come after the playlist.
    pub fn all() -> impl Iterator<Item = Self> {
        let playlist_ends = Self::DECLARED.partition_point(|&verb| verb <= Self::Skip);
        let (before, after) = Self::DECLARED.split_at(playlist_ends);
        let packs = PackKind::ALL.iter().flat_map(|&it| [Self::ShowPack(it), Self::EditPack(it)]);
        before.iter().copied().chain(packs).chain(after.iter().copied())
    }

    pub fn word(self) -> &'static str {
        self.row().word
    }

    /// As the help writes it: "remove NAME".
    pub fn usage(self) -> String {
        let VerbRow { word, takes, .. } = self.row();
        let rest = match takes {
            Takes::Nothing => return word.into(),
            Takes::Either([(first, _), (second, _)]) => return format!("{word} {first}|{second}"),
            Takes::Word(text) | Takes::TwoPeople(text) | Takes::Text(text) => text,
            Takes::Person | Takes::PersonOrNothing | Takes::ClubName => "NAME",
            Takes::Number => "N",
            Takes::Game => "GAME",
            Takes::TournamentFormat => "FORMAT",
            Takes::PlaylistEdit => "EDIT",
            Takes::PackEdit(_) => "add TEXT",
            Takes::Appointment => "DATE TIME ZONE [weekly]",
            Takes::Nickname => "NICK",
            Takes::Speech => "TEXT",
        };
        format!("{word} {rest}")
    }

    /// Whether the name of someone in the room comes first after it.
    pub fn is_done_to_someone(self) -> bool {
        matches!(self.row().takes, Takes::Person | Takes::PersonOrNothing | Takes::TwoPeople(_))
    }
}

fn can_resign(may: &Permissions) -> Result<(), Refusal> {
    require(may.room.phase == Phase::Playing, "There is no match to give up")?;
    require(may.is_playing(), "You are not playing in this match")
}

fn can_stop(Permissions { room, .. }: &Permissions) -> Result<(), Refusal> {
    let is_on = matches!(room.phase, Phase::Playing | Phase::Briefing)
        || room.running_tournament().is_some()
        || !room.waits.reserved.is_empty();
    require(is_on, "Nothing is being played")
}

fn has_no_tournament(may: &Permissions) -> Result<(), Refusal> {
    let why = "A tournament is under way: let it end, or stop it first";
    require(may.room.running_tournament().is_none(), why)
}

fn can_switch(may: &Permissions) -> Result<(), Refusal> {
    has_no_tournament(may)?;
    let is_free = may.room.phase == Phase::Briefing || !may.is_in_play();
    require(is_free, "Finish, resign or stop this match before switching")
}

fn can_start_tournament(may: &Permissions) -> Result<(), Refusal> {
    has_no_tournament(may)?;
    require(may.can_call_off(), MATCH_UNDER_WAY)?;
    Tournament::check_size(may.room.players().count())
}

fn can_pair(may: &Permissions) -> Result<(), Refusal> {
    has_no_tournament(may)?;
    require(!may.room.next.is_current_switched_off, SWITCHED_OFF)?;
    let why = "In this game the tables are drawn for you";
    require(may.room.config.start == Start::WhenSeated, why)
}

fn can_finish(may: &Permissions) -> Result<(), Refusal> {
    if may.room.phase == Phase::Podium {
        refuse!("The evening is finished already. The next match begins another");
    } else if may.room.evening.matches == 0 {
        refuse!("No match has been played yet, so there is nothing to finish");
    }
    require(may.room.running_tournament().is_some() || may.can_call_off(), MATCH_UNDER_WAY)
}

fn can_meet_again(may: &Permissions) -> Result<(), Refusal> {
    require(may.room.phase == Phase::Podium, "That is for when the evening is finished")?;
    require(!may.room.has_evening_to_come, "The next evening is set already: schedule moves it")
}

fn can_remove_someone(may: &Permissions) -> Result<(), Refusal> {
    let why = "Only a member with an account can remove someone from a club";
    require(may.room.club.is_none() || !may.you.guest, Forbidden.because(why))
}

fn can_sign_in(Permissions { you, .. }: &Permissions) -> Result<(), Refusal> {
    if !you.guest {
        refuse!("You are already signed in as {name}", name = you.name);
    }
    Ok(())
}

fn has_own_packs(may: &Permissions) -> Result<(), Refusal> {
    require(may.room.is_private(), "Only a private room has packs of its own")
}
