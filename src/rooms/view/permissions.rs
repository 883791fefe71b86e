//! Whether someone in a room may do a thing now. The room guards its commands with this, and each
//! front end offers exactly what it allows.

use super::{
    Halt, Phase, RoomState, TableSummary,
    verbs::{Label, Verb, Who},
};
use crate::{
    base::{
        NICKNAME_MARK, Player, PlayerId, Refusal, RefusalKind, refuse,
        text::{counted, quoted},
    },
    engine::{Access, PlannedGame, Removable, Start, Tournament},
    rooms::party::{Claim, ClaimState, Member, NextGame},
};

pub const SWITCHED_OFF: &str = "The host of the arcade has switched that game off: choose another";
pub const SECRET: &str = "A daily puzzle cannot be watched, since that would give it away";
pub const ONLY_A_DISPLAY: &str = "A display only shows the room: join it to take part";

/// What `start` or `again` would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Starting {
    Next(NextGame),
    /// Cuts short a tournament's break.
    NextRound,
    /// A rematch for these two, while other tables play on.
    OwnTable(Vec<PlayerId>),
    /// Goes on with a match that waits for players who are missing.
    WithoutTheMissing,
    /// Asks to go on without the host.
    Vote,
    /// Nothing. Two who ask for a rematch at the same moment both get it.
    AlreadyBegun,
}

/// Refuses a game that so many cannot play.
pub fn check_playable(planned_game: &PlannedGame, players: usize) -> Result<(), Refusal> {
    let config = &planned_game.config;
    if players < config.fewest_people {
        let fewest = counted(config.fewest_people, "player");
        refuse!("That takes {fewest}: wait, or choose another game");
    } else if planned_game.tournament.is_some() && players != config.most_people {
        Tournament::check_size(players)?;
    }
    Ok(())
}

/// A nickname is found without its mark too, unless an account has that name. The exact spelling
/// comes first, since a room may have been stored with two that look alike.
pub fn find_by_name<'a>(
    people: impl Iterator<Item = &'a Player> + Clone,
    name: &str,
) -> Option<&'a Player> {
    let called = |name: &str| {
        let exact = people.clone().find(|player| *player.name == *name);
        exact.or_else(|| people.clone().find(|player| player.is_called(name)))
    };
    called(name).or_else(|| called(&format!("{NICKNAME_MARK}{name}")))
}

pub fn require(holds: bool, otherwise: impl Into<Refusal>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// What one viewer may do in the room as it is now.
pub struct Permissions<'a> {
    pub room: &'a RoomState,
    pub you: &'a Player,
    /// `None` for a spectator.
    member: Option<&'a Member>,
    is_display: bool,
    /// Why their match forbids them to chat, if it does.
    pub(super) silence: Option<&'static str>,
}

impl<'a> Permissions<'a> {
    pub fn new(room: &'a RoomState, you: &'a Player, is_spectator: bool) -> Self {
        let member = if is_spectator { None } else { room.member(you.id) };
        Self { room, you, member, is_display: false, silence: None }
    }

    pub(super) fn of_display(self) -> Self {
        Self { is_display: true, ..self }
    }

    /// Every verb that would be accepted now, given the right names after it.
    pub fn offers(&self) -> impl Iterator<Item = Verb> {
        Verb::all().filter(|&verb| self.allows(verb))
    }

    pub fn allows(&self, verb: Verb) -> bool {
        if self.check(verb).is_err() {
            return false;
        }
        let mut targets = self
            .people()
            .filter(|(player, member)| self.check_target(verb, player, *member).is_ok());
        match verb {
            Verb::Pair => targets.nth(1).is_some(),
            Verb::Reseat => targets.next().is_some() && self.returners().next().is_some(),
            _ => !verb.is_done_to_someone() || targets.next().is_some(),
        }
    }

    pub fn allows_on(&self, verb: Verb, player: &Player) -> bool {
        self.allows(verb) && self.check_target(verb, player, self.room.member(player.id)).is_ok()
    }

    /// What a menu calls the verb, which is done to `target` if there is one. `None` if it is not
    /// allowed, or would change nothing: a line may ask for what is so already, but a menu lists only
    /// what is of use.
    pub fn menu_label(&self, verb: Verb, target: Option<&Player>) -> Option<&'static str> {
        let member = target.and_then(|player| self.room.member(player.id));
        let is_of_use = match verb {
            Verb::Bench => member.is_some_and(|member| !member.sits_out),
            Verb::Unbench => member.is_some_and(|member| member.sits_out),
            Verb::Host => self.room.owner != target.map(|player| player.id),
            Verb::EditPack(_) => self.room.phase != Phase::Playing,
            _ => true,
        };
        let is_allowed = match target {
            Some(player) => verb.is_done_to_someone() && self.allows_on(verb, player),
            None => !verb.is_done_to_someone() && self.allows(verb),
        };
        match verb.row().label {
            _ if !is_of_use || !is_allowed => None,
            Label::Fixed(label) => Some(label),
            Label::Chosen(choose) => choose(self),
        }
    }

    /// Refuses a verb whatever follows it, and says why.
    pub fn check(&self, verb: Verb) -> Result<(), Refusal> {
        let row = verb.row();
        if row.who >= Who::Spectators && self.is_display {
            refuse!(Forbidden: "{ONLY_A_DISPLAY}");
        }
        if row.who >= Who::Members {
            if self.member.is_none() {
                refuse!(Forbidden: "You are only watching");
            } else if let Some(halt @ Halt::CannotSave(_)) = &self.room.waits.halt {
                refuse!(Unavailable: "{halt}");
            }
        }
        let is_own_stopwatch = verb == Verb::Pause && self.room.is_timed_solo();
        if row.who == Who::Host && !is_own_stopwatch {
            if self.room.host.is_none() {
                refuse!(Forbidden: "Only a private room has a host to do that");
            } else if !self.is_host() {
                refuse!(Forbidden: "Only the room's host can do that");
            }
        }
        (row.condition)(self)
    }

    pub(super) fn are_words_being_guessed(&self) -> bool {
        self.room.config.pack.as_ref().is_some_and(|pack| pack.kind.row().is_guessed)
            && self.room.tables_in_play().any(|table| !table.removable.is_empty())
    }

    pub(super) fn can_remove(&self, work: Removable) -> bool {
        self.room.tables_in_play().any(|table| table.removable.contains(&work))
    }

    /// Members, spectators and the removed.
    fn people(&self) -> impl Iterator<Item = (&'a Player, Option<&'a Member>)> + use<'a> {
        let members = self.room.people.iter().map(|member| (&member.player, Some(member)));
        let others = self.room.onlookers.spectators.iter().chain(&self.room.admission.removed);
        members.chain(others.map(|player| (player, None)))
    }

    /// Refuses to do a verb to this person. `member` is their place, if they have one.
    fn check_target(
        &self,
        verb: Verb,
        player: &Player,
        member: Option<&Member>,
    ) -> Result<(), Refusal> {
        let (room, name) = (self.room, &player.name);
        let is_removed =
            member.is_none() && room.admission.removed.iter().any(|it| it.id == player.id);
        match (verb, member) {
            (Verb::Readmit, _) => require(is_removed, "They have not been removed from this room"),
            _ if is_removed => refuse!("{name} has been removed from this room"),
            (Verb::Remove, _) => require(player.id != self.you.id, "You cannot remove yourself"),
            (Verb::Watch, _)
                if !room.tables.iter().any(|table| table.players.contains(&player.id)) =>
            {
                refuse!(NotFound: "{name} is not at a table")
            }
            (Verb::Watch, _) => {
                let is_elsewhere =
                    self.own_table().is_some_and(|own| !own.players.contains(&player.id));
                require(!is_elsewhere, "You have a match of your own to play")
            }
            (_, None) => refuse!("{name} is only watching"),
            (Verb::Bench | Verb::Unbench, _) => Ok(()),
            (Verb::Claim | Verb::Reseat, Some(member)) => require(
                member.is_absent_guest(),
                "Only the place of a guest who is away can go to another guest",
            ),
            (_, Some(member)) if !member.is_present() => refuse!("{name} is not here to play"),
            (Verb::Pair, _) => require(
                !room.waits.reserved.contains(&player.id),
                "They already have a seat waiting",
            ),
            _ => Ok(()),
        }
    }

    /// The person by that name, if the verb may be done to them.
    pub fn find(&self, verb: Verb, name: &str) -> Result<&'a Player, Refusal> {
        let found = match verb {
            Verb::Readmit => find_by_name(self.room.admission.removed.iter(), name),
            _ => find_by_name(self.room.everyone(), name),
        };
        let player = match (found, verb) {
            (Some(player), _) => player,
            (None, Verb::Readmit) => {
                refuse!(NotFound: "Nobody called {name} has been removed from this room", name = quoted(name))
            }
            (None, _) => refuse!(NotFound: "Nobody here is called {name}", name = quoted(name)),
        };
        self.check_target(verb, player, self.room.member(player.id)).map(|()| player)
    }

    /// Those whom `pair` would seat at a table of their own.
    pub fn find_pair(&self, names: &[String]) -> Result<Vec<PlayerId>, Refusal> {
        let mut lineup = Vec::new();
        for name in names {
            let player = self.find(Verb::Pair, name)?.id;
            if lineup.contains(&player) {
                refuse!("{name} already has a seat waiting", name = quoted(name));
            }
            lineup.push(player);
        }
        let config = &self.room.config;
        if !(config.fewest_people..=config.most_people).contains(&lineup.len()) {
            refuse!(Invalid: "A table takes {players}", players = counted(config.most_people, "player"));
        }

        Ok(lineup)
    }

    /// The guests who are here, any of whom may be an absent guest who has come back.
    pub fn returners(&self) -> impl Iterator<Item = &'a Player> + Clone + use<'a> {
        let here = self.room.people.iter().filter(|member| member.is_present());
        here.map(|member| &member.player).filter(|player| player.guest)
    }

    pub fn find_returner(&self, name: &str) -> Result<&'a Player, Refusal> {
        find_by_name(self.returners(), name).ok_or_else(|| {
            RefusalKind::NotFound.because(format!(
                "No guest who is here to play is called {name}",
                name = quoted(name)
            ))
        })
    }

    /// The oldest claim that waits for this viewer's word: the host's, or while the room's owner is
    /// away or idle, any other member's.
    pub fn claim_to_answer(&self) -> Result<Claim, Refusal> {
        let room = self.room;
        let waits = |claim: &&Claim| claim.state == ClaimState::Asked && claim.back != self.you.id;
        let claim =
            room.admission.claims.iter().find(waits).ok_or("Nobody is waiting for a place")?;
        let has_no_host =
            room.host != room.owner || room.waits.vote.is_some() || room.host == Some(claim.back);
        if !self.is_host() && !has_no_host {
            refuse!(Forbidden: "Only the room's host can do that");
        }
        Ok(*claim)
    }

    /// `verb` is `Start` or `Again`.
    pub fn starting(&self, verb: Verb) -> Result<Starting, Refusal> {
        // A rematch would only seat the idle host again, so asking to go on comes first.
        let has_voted =
            self.room.waits.vote.as_ref().is_some_and(|vote| vote.voters.contains(&self.you.id));
        match verb {
            Verb::Start if self.can_vote() => Ok(Starting::Vote),
            Verb::Start if has_voted => refuse!("You have asked to go on already"),
            Verb::Start if self.is_host() && self.room.waits.can_stop_waiting => {
                Ok(Starting::WithoutTheMissing)
            }
            _ => self.starting_unaided(verb),
        }
    }

    fn starting_unaided(&self, verb: Verb) -> Result<Starting, Refusal> {
        let (room, config) = (self.room, &self.room.config);
        let next = if verb == Verb::Start && self.is_host() {
            room.next.game.clone()
        } else {
            NextGame::Current
        };
        if config.access.is_hall() {
            refuse!("Rounds here start by themselves");
        } else if room.running_tournament().is_some() {
            let can_hurry = self.is_host() && room.waits.starts_at.is_some();
            return require(can_hurry, "A tournament's rounds start by themselves")
                .map(|()| Starting::NextRound);
        }
        // A game for two that began by itself must not keep the host from the playlist.
        let can_pass_over =
            next != NextGame::Current && self.can_call_off() && !room.next.is_asked_for;
        if self.is_in_play() && !can_pass_over {
            return self.starting_beside_others(verb);
        } else if room.is_run_by_host() && !self.is_host() {
            refuse!(Forbidden: "Only the room's host can start");
        } else if self.is_left_out() && !self.is_host() {
            refuse!(Forbidden: "Only the players can start their next match");
        }
        match &next {
            NextGame::Podium => {}
            NextGame::Listed(_) if room.next.is_switched_off => refuse!("{SWITCHED_OFF}"),
            NextGame::Listed(planned_game) => check_playable(planned_game, room.players().count())?,
            NextGame::Current if room.next.is_current_switched_off => refuse!("{SWITCHED_OFF}"),
            NextGame::Current if config.start == Start::ByHost => {
                let planned_game = PlannedGame { config: config.clone(), tournament: None };
                check_playable(&planned_game, room.players().count())?;
            }
            NextGame::Current if config.access == Access::Friends => {
                let lacks_players = room.players().count() < config.fewest_people;
                require(
                    !(self.is_ready() && lacks_players),
                    "The match starts when another player joins",
                )?;
            }
            NextGame::Current => {
                require(!self.is_ready(), "You have asked for the next match already")?
            }
        }
        match &room.next.obstacle {
            Some(fault) if next != NextGame::Podium => Err(fault.clone()),
            _ => Ok(Starting::Next(next)),
        }
    }

    fn starting_beside_others(&self, verb: Verb) -> Result<Starting, Refusal> {
        let (room, under_way) = (self.room, Refusal::from("A match is already under way"));
        let has_just_begun = match self.own_table() {
            Some(table) => table.is_untouched && room.next.is_asked_for,
            None => room.waits.is_in_transition && self.is_ready(),
        };
        if verb == Verb::Again && has_just_begun {
            return Ok(Starting::AlreadyBegun);
        }
        let last = room.tables.iter().rfind(|table| table.players.contains(&self.you.id));
        let Some(TableSummary { players, over: true, .. }) = last else { return Err(under_way) };
        if verb == Verb::Again && room.waits.reserved.contains(&self.you.id) {
            return Ok(Starting::AlreadyBegun);
        }
        let is_free = |id: &PlayerId| {
            room.member(*id).is_some_and(Member::is_present) && !room.waits.reserved.contains(id)
        };
        let has_tables = room.config.access.is_private()
            && room.config.is_for_two()
            && !room.next.is_current_switched_off;
        if !has_tables
            || room.phase != Phase::Playing
            || players.len() != 2
            || !players.iter().all(is_free)
        {
            return Err(under_way);
        }
        Ok(Starting::OwnTable(players.clone()))
    }

    /// Someone who is playing can resign instead, unless the host has left the match standing still.
    fn can_vote(&self) -> bool {
        let Some(vote) = &self.room.waits.vote else { return false };
        let is_held_up = !self.is_playing() || self.room.waits_for_host();
        is_held_up
            && !self.is_host()
            && !self.is_about_to_start()
            && self.room.phase != Phase::Briefing
            && !vote.voters.contains(&self.you.id)
    }

    pub(super) fn waits_for_stranger(&self) -> bool {
        self.room.config.is_rated() && !self.is_in_play() && self.is_ready()
    }

    pub fn is_host(&self) -> bool {
        self.member.is_some() && self.room.host == Some(self.you.id)
    }

    pub(super) fn is_ready(&self) -> bool {
        self.member.is_some_and(|member| member.ready)
    }

    /// Whether every seat of a private room's next match would go to someone else.
    pub(super) fn is_left_out(&self) -> bool {
        let mut seated = self.room.players().take(self.room.config.most_people);
        self.room.config.access.is_private() && seated.all(|member| member.id() != self.you.id)
    }

    /// The match in play in which the viewer has a seat, even one that they have given up.
    pub(super) fn own_table(&self) -> Option<&'a TableSummary> {
        let id = self.member?.id();
        self.room.tables_in_play().find(|table| table.players.contains(&id))
    }

    pub fn is_seated(&self) -> bool {
        self.own_table().is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.own_table().is_some_and(|table| table.still_playing.contains(&self.you.id))
    }

    pub(super) fn is_in_play(&self) -> bool {
        matches!(self.room.phase, Phase::Playing | Phase::Briefing)
            || self.room.waits.is_in_transition
    }

    /// A reserved table may wait for as long as its players' other matches take, so it does not count.
    fn is_about_to_start(&self) -> bool {
        self.room.waits.is_in_transition && self.room.waits.reserved.is_empty()
    }

    /// A game for two begins by itself when the second person comes, so one in which nobody has
    /// moved gives way to a tournament or the podium.
    pub(super) fn can_call_off(&self) -> bool {
        let by_turns = self.room.config.start == Start::WhenSeated;
        !self.is_about_to_start()
            && self.room.tables_in_play().all(|table| by_turns && table.is_untouched)
    }
}
