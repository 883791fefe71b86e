//! What a room shows to those in it.

mod chat;
mod command;
pub mod listing;
mod next_step;
mod permissions;
mod status;
mod verbs;

use std::{collections::BTreeMap, fmt, sync::Arc, time::Duration};

use tokio::time::Instant;

pub use self::{
    chat::{Chat, ChatLine},
    command::{Argument, Command},
    listing::{Listing, Seeker},
    next_step::NextStep,
    permissions::{
        ONLY_A_DISPLAY, Permissions, SECRET, SWITCHED_OFF, Starting, check_playable, find_by_name,
    },
    status::{RoomQuestion, Status},
    verbs::{Takes, Verb},
};
use super::party::{Ballot, Claim, Evening, Member, NextEvening, NextGame, Ranked, RoomTournament};
use crate::{
    base::{Player, PlayerId, Refusal, RoomCode, Zone, word_enum},
    engine::{
        Access, Achievement, MatchId, MatchTime, PackKind, PackListing, PlannedGame, Removable,
        RoomConfig, Rules, Scene, Start,
    },
    store::{DailyRow, MatchNews},
};

word_enum! {
    pub enum Phase {
        /// Before the first match.
        Gathering = "gathering",
        /// Newcomers to the next game are reading its rules.
        Briefing = "briefing",
        Playing = "playing",
        /// After a match, or between a tournament's rounds.
        Between = "between",
        Podium = "podium",
    }
}

/// Why match time is standing still.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Paused,
    AwaitingPlayers,
    CannotSave(String),
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Paused => f.write_str("Paused by the host"),
            Self::AwaitingPlayers => f.write_str("The clock waits for the others to return"),
            Self::CannotSave(why) => write!(f, "Paused until the game can be saved: {why}"),
        }
    }
}

/// The part of a view that is the same for everyone, and does not change with each move.
#[derive(Clone, Debug)]
pub struct RoomState {
    pub code: RoomCode,
    pub config: Arc<RoomConfig>,
    pub phase: Phase,
    pub people: Vec<Member>,
    pub onlookers: Onlookers,
    /// Only a private room has one. While its owner is away, someone else stands in.
    pub host: Option<PlayerId>,
    pub(in crate::rooms) owner: Option<PlayerId>,
    pub admission: Admission,
    pub chat: Chat,
    /// The matches that can be seen, oldest first.
    pub tables: Vec<TableSummary>,
    pub waits: Waits,
    pub next: Upcoming,
    pub evening: Evening,
    /// A private room's, best first.
    pub standings: Vec<Ranked>,
    pub tournament: Option<RoomTournament>,
    pub club: Option<String>,
    pub next_evening: Option<NextEvening>,
    /// An evening stays the next one for a while after it starts, so that may be tonight's.
    pub has_evening_to_come: bool,
    /// The time zone in which its evenings are dated.
    pub zone: Zone,
}

/// The viewers who are not playing.
#[derive(Clone, Debug)]
pub struct Onlookers {
    /// Spectators, and members who have no seat in the match that they see.
    pub watchers: usize,
    /// In a private room, those who came only to watch, so that the host can remove them.
    pub spectators: Vec<Player>,
    pub displays: usize,
}

/// Who is kept out, and who asks for a place back.
#[derive(Clone, Debug)]
pub struct Admission {
    pub is_locked: bool,
    /// Whether nobody may come even to watch, as at a daily puzzle.
    pub is_secret: bool,
    pub removed: Vec<Player>,
    /// A guest with no key whom the host has just removed, and who could come straight back.
    pub(in crate::rooms) lock_advice: Option<Arc<str>>,
    pub(in crate::rooms) claims: Vec<Claim>,
}

/// What the room is waiting for.
#[derive(Clone, Debug)]
pub struct Waits {
    pub halt: Option<Halt>,
    /// Whether a table waits for people whom the host could go on without.
    pub can_stop_waiting: bool,
    pub starts_at: Option<Instant>,
    /// Whether every wait and clock is doubled.
    pub is_relaxed: bool,
    /// The players whom a briefing waits for.
    pub unready: Vec<PlayerId>,
    /// Members who have just been cut off, and whom a start waits for.
    pub(in crate::rooms) expected_back: Vec<PlayerId>,
    /// Members who have a seat waiting at a table of their own.
    pub(in crate::rooms) reserved: Vec<PlayerId>,
    /// Open while the host keeps the room waiting.
    pub(in crate::rooms) vote: Option<Vote>,
    /// A match or the podium is on its way, and may not be seen until it is stored.
    pub(in crate::rooms) is_in_transition: bool,
    /// The podium is on its way, and may not be seen until it is stored.
    pub is_closing: bool,
}

/// A vote to go on without the host.
#[derive(Clone, Debug, Default)]
pub struct Vote {
    pub voters: Vec<PlayerId>,
    pub needed: usize,
}

/// What is to be played next, and whether it can be.
#[derive(Clone, Debug)]
pub struct Upcoming {
    pub game: NextGame,
    pub playlist: Option<Arc<[PlannedGame]>>,
    pub(in crate::rooms) ballot: Ballot,
    /// The last match was called off, and none has begun since.
    pub was_stopped: bool,
    /// A private room's next game, in words.
    pub(in crate::rooms) label: String,
    pub(in crate::rooms) seats_all: bool,
    /// Whether the arcade's host has switched off the next game, and the room's present one.
    pub(in crate::rooms) is_switched_off: bool,
    pub(in crate::rooms) is_current_switched_off: bool,
    /// Why the next game cannot be played, though enough have come.
    pub(in crate::rooms) obstacle: Option<Refusal>,
    /// The room's own pack, if the next game needs more in it.
    pub(in crate::rooms) short_pack: Option<PackKind>,
    pub(in crate::rooms) own_packs: BTreeMap<PackKind, PackListing>,
    pub(in crate::rooms) can_skip: bool,
    pub(in crate::rooms) is_asked_for: bool,
    pub(in crate::rooms) earlier_configs: Vec<Arc<RoomConfig>>,
}

#[derive(Clone, Debug)]
pub struct TableSummary {
    pub id: MatchId,
    pub players: Vec<PlayerId>,
    pub(in crate::rooms) still_playing: Vec<PlayerId>,
    /// The absent players for whom its clock stands still.
    pub(in crate::rooms) missing: Vec<PlayerId>,
    pub over: bool,
    pub winners: Vec<Arc<str>>,
    pub(in crate::rooms) removable: &'static [Removable],
    /// Nobody has moved in it.
    pub(in crate::rooms) is_untouched: bool,
    /// Its players are scored by the time that they take.
    pub(in crate::rooms) is_timed: bool,
}

impl RoomState {
    pub(in crate::rooms) fn with_halt_and_chat_of(self: &Arc<Self>, newer: &Self) -> Arc<Self> {
        if self.waits.halt == newer.waits.halt
            && self.chat.last_number() == newer.chat.last_number()
        {
            return self.clone();
        }
        let mut room = Self::clone(self);
        (room.waits.halt, room.chat) = (newer.waits.halt.clone(), newer.chat.clone());
        room.into()
    }

    pub fn is_private(&self) -> bool {
        self.config.access.is_private()
    }

    /// Whether one player is alone here against a stopwatch, which is then theirs to stop.
    pub fn is_timed_solo(&self) -> bool {
        self.config.access == Access::Solo && self.tables_in_play().any(|table| table.is_timed)
    }

    /// Members, and then spectators.
    pub fn everyone(&self) -> impl Iterator<Item = &Player> + Clone {
        self.people.iter().map(|member| &member.player).chain(&self.onlookers.spectators)
    }

    /// Whether only the host starts its matches.
    pub(in crate::rooms) fn is_run_by_host(&self) -> bool {
        self.config.start == Start::ByHost || self.next.playlist.is_some()
    }

    /// Two friends have their tally under the board, and need not be taken away from it.
    pub fn is_game_night(&self) -> bool {
        self.people.len() > 2 || self.next.playlist.is_some() || self.evening.finished
    }

    /// Whether play stands still until the host says to go on.
    pub fn waits_for_host(&self) -> bool {
        self.waits.halt == Some(Halt::Paused) || self.waits.can_stop_waiting
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.people.iter().find(|member| member.player.id == id)
    }

    /// The members who are here, and whom the host has not left out.
    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.people.iter().filter(|member| member.can_play())
    }

    pub fn running_tournament(&self) -> Option<&RoomTournament> {
        self.tournament.as_ref().filter(|tournament| tournament.is_running())
    }

    pub fn tables_in_play(&self) -> impl Iterator<Item = &TableSummary> {
        self.tables.iter().filter(|table| !table.over)
    }

    /// The vote on what is next, while it is open.
    pub fn ballot(&self) -> Option<&Ballot> {
        let is_between_games = self.phase == Phase::Between && self.running_tournament().is_none();
        Some(&self.next.ballot).filter(|ballot| is_between_games && !ballot.0.is_empty())
    }

    pub fn own_pack(&self, kind: PackKind) -> PackListing {
        self.next.own_packs.get(&kind).cloned().unwrap_or_default()
    }

    /// The room's last settings for a game.
    pub fn last_config(&self, game: &str) -> Option<&RoomConfig> {
        let mut configs = [&self.config].into_iter().chain(&self.next.earlier_configs);
        configs.find(|config| config.game == game).map(|config| &**config)
    }
}

/// A match as one viewer sees it.
#[derive(Clone)]
pub struct Play {
    pub id: MatchId,
    pub rules: Rules,
    pub scene: Scene,
    pub progress: u64,
    /// Whether the match waits for the viewer's move.
    pub is_awaited: bool,
    /// Whether it will move on by itself.
    pub is_stepping: bool,
    /// When the time for the moves that it waits for runs out.
    pub turn_ends: Option<MatchTime>,
    /// Why the viewer may not chat, if the game forbids it.
    pub(in crate::rooms) silence: Option<&'static str>,
    pub(in crate::rooms) news: Arc<MatchNews>,
    pub(in crate::rooms) seen_at: Instant,
    pub(in crate::rooms) step_due: Option<Instant>,
}

/// Brings a scene's time, which was the present at `seen_at`, up to now.
pub fn catch_up(scene: &mut Scene, seen_at: &mut Instant) {
    if scene.ticking {
        let tick = scene.stretched(Duration::from_millis(1));
        let elapsed =
            Duration::from_millis((seen_at.elapsed().as_millis() / tick.as_millis()) as u64);
        (scene.now, *seen_at) = (scene.now + elapsed, *seen_at + scene.stretched(elapsed));
    }
}

impl Play {
    pub fn catch_up(&mut self) {
        catch_up(&mut self.scene, &mut self.seen_at);
    }

    /// What the finished match changed for the viewer.
    pub fn news(&self) -> impl Iterator<Item = &str> {
        let own = self.news.lines.iter().filter(|(seat, _)| self.scene.is_mine(*seat));
        own.map(|(_, text)| text.as_str())
    }

    /// After a match with a rival: how the viewer now stands with them.
    pub fn rivalry(&self) -> Option<&str> {
        let own = self.news.rivalries.iter().find(|(seat, _)| self.scene.is_mine(*seat));
        own.map(|(_, text)| text.as_str())
    }

    /// All that there is to say of the viewer's result, from what matters least.
    pub fn result_in_sentences(&self) -> Vec<String> {
        let tie_break = self.scene.outcome.as_ref().and_then(|outcome| outcome.tie_break);
        let sentences = tie_break.into_iter().chain(self.scene.ranking()).chain(self.news());
        sentences.chain(self.rivalry()).map(String::from).collect()
    }

    pub fn is_new_best(&self) -> bool {
        self.news.new_bests.iter().any(|&seat| self.scene.is_mine(seat))
    }

    /// The achievements that the finished match earned the viewer.
    pub fn earned(&self) -> impl Iterator<Item = &'static Achievement> {
        let own = self.news.earned.iter().filter(|(seat, _)| self.scene.is_mine(*seat));
        own.map(|(_, achievement)| *achievement)
    }

    /// For whoever has finished a daily: the try that counts, and their streak.
    pub fn daily(&self) -> Option<&(DailyRow, u32)> {
        self.news.daily.as_ref().filter(|_| self.scene.own.is_some())
    }
}

/// A screen that shows the room to everyone near it. It takes no part, and is not among the people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    pub hides_code: bool,
}

/// Always whole, so a viewer who misses some needs no catching up.
#[derive(Clone)]
pub struct RoomView {
    pub room: Arc<RoomState>,
    pub play: Option<Play>,
    /// The viewer, as this room calls them.
    pub you: Player,
    /// Came only to watch.
    pub spectator: bool,
    pub display: Option<Display>,
    /// Left out of rounds for being idle, until they press a key.
    pub is_idle: bool,
    /// An opponent is waiting in another room, so the viewer should ask for this game afresh.
    pub requeue: bool,
}

impl RoomView {
    pub fn may(&self) -> Permissions<'_> {
        let mut may = Permissions::new(&self.room, &self.you, self.spectator);
        may.silence = self.play.as_ref().and_then(|play| play.silence);
        if self.display.is_some() { may.of_display() } else { may }
    }

    /// `None` for a display that hides it.
    pub fn code(&self) -> Option<RoomCode> {
        Some(self.room.code).filter(|_| self.display.is_none_or(|display| !display.hides_code))
    }

    pub fn allows(&self, verb: Verb) -> bool {
        self.may().allows(verb)
    }

    /// Whether a screen shows the verb outside its menu.
    pub fn suggests(&self, verb: Verb) -> bool {
        // Every frame asks, and finding the viewer among a hall's members is not free.
        self.room.is_private() && (verb.row().is_suggested)(&self.may()) && self.allows(verb)
    }

    /// What stops the clocks or starts them again, if this viewer can.
    pub fn pause_verb(&self) -> Option<Verb> {
        if self.room.waits_for_host() && self.next_step() == Some(NextStep::GoOnWithoutHost) {
            return Some(Verb::Start);
        }
        self.allows(Verb::Pause).then_some(Verb::Pause)
    }

    /// What the viewer can do to move the room on, if anything.
    pub fn next_step(&self) -> Option<NextStep> {
        NextStep::of(self)
    }

    /// Whether a match is being played that the viewer could go and watch. `is_at_table` is whether
    /// they are looking at a match, and not at the standings.
    pub fn has_table_to_watch(&self, is_at_table: bool) -> bool {
        let is_watching = is_at_table && self.play.is_some() && self.finished_match().is_none();
        self.room.tables_in_play().count() > usize::from(is_watching)
            && self.allows(Verb::Watch)
            && !self.may().is_seated()
    }

    pub fn status(&self) -> String {
        Status::of(self).to_string()
    }

    /// The absent players whom the match on show waits for.
    pub(in crate::rooms) fn missing(&self) -> &[PlayerId] {
        let id = self.play.as_ref().map(|play| play.id);
        let table = self.room.tables.iter().find(|table| Some(table.id) == id);
        table.map_or(&[], |table| &table.missing)
    }

    /// Whether the match on show stands still for a reason other than this viewer's absence.
    pub fn waits_for_others(&self) -> bool {
        self.room.waits.halt == Some(Halt::Paused)
            || self.missing().iter().any(|&id| id != self.you.id)
    }

    /// Whether play stands still, in the whole room or in the match on show.
    pub fn is_halted(&self) -> bool {
        self.room.waits.halt.is_some() || !self.missing().is_empty()
    }

    /// Whether the status tells more than the viewer's own match does.
    pub fn is_status_news(&self) -> bool {
        let is_in_match =
            self.may().is_playing() || (self.spectator && self.room.phase == Phase::Playing);
        let is_voted_on = self.room.waits.vote.as_ref().is_some_and(|vote| !vote.voters.is_empty());
        !is_in_match || self.is_halted() || is_voted_on
    }

    pub fn question(&self) -> Option<RoomQuestion> {
        status::question(self)
    }

    /// Whether the viewer is watching a match that is going on, and so is not idle.
    pub fn is_watching_live(&self) -> bool {
        self.room.phase == Phase::Playing && !self.may().is_playing()
    }

    /// When the step in real time that this view brings was due, if it brings one.
    pub fn step_since(&self, old: &Self) -> Option<Instant> {
        let (due, before) = (self.play.as_ref()?.step_due, old.play.as_ref()?.step_due);
        due.filter(|_| due != before)
    }

    pub fn finished_match(&self) -> Option<MatchId> {
        self.play.as_ref().filter(|play| play.scene.outcome.is_some()).map(|play| play.id)
    }
}

/// A view, or why there will be no more.
pub(in crate::rooms) type Delivery = Result<RoomView, Refusal>;
