//! A page with no list, such as a room or a replay: keys go to its game first, and then to the page.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::Reaction;
use crate::{
    base::text,
    engine::MatchId,
    kit::stage::{Response, Screen},
    pages::{
        Intent, Layout, Offer, Page, Priority,
        room_actions::{LEAVE, YES},
    },
    rooms::Command,
    term::Key,
    ui::{
        Controls, Hint,
        Press::{self, Action},
        keys::*,
    },
};

/// Steering keys that are still being pressed when a match ends must not be taken for the room's.
const STEERING_LINGERS: Duration = Duration::from_secs(1);
/// Letters that are typed after the time for writing has run out must not be taken for keys.
const TYPING_LINGERS: Duration = Duration::from_millis(1500);
/// On a board that is played quickly, one Enter too many must not take its result away.
const RESULT_STAYS: Duration = Duration::from_secs(1);
const LONGEST_PASTE: usize = 1000;

#[derive(Default)]
pub struct MatchView {
    /// The screen of the page's match, with whatever the player has begun on it.
    pub game: Option<(MatchId, Box<Screen>)>,
    /// The question, while the player is being asked if they mean to leave.
    pub leaving: Option<&'static str>,
    /// Whether the last key drew a warning about pausing.
    is_warned: bool,
    last_steered: Option<Instant>,
    last_typed: Option<Instant>,
    /// When a match that was played quickly was seen to end.
    ended_at: Option<Instant>,
}

impl MatchView {
    pub fn follow_match(&mut self, page: &Page) {
        if self.game.as_ref().map(|(id, _)| *id) != page.board().map(|board| board.id) {
            self.game = page.board().map(|board| (board.id, Screen::new(board.ruleset).into()));
        }
        if let Some(((_, game), board)) = self.game.as_mut().zip(page.board()) {
            if game.is_played() && !board.scene.playing() && game.takes_quick_taps() {
                self.ended_at = Some(Instant::now());
            }
            game.follow(&board.scene);
        }
    }

    pub fn game(&self) -> Option<&Screen> {
        self.game.as_ref().map(|(_, game)| &**game)
    }

    pub fn game_in_front(&self, page: &Page) -> Option<&Screen> {
        self.game().filter(|_| page.layout.has_board_in_front())
    }

    fn game_controls(&self, page: &Page) -> Controls {
        match self.game_in_front(page).zip(page.board()) {
            Some((game, _)) if game.is_typing() && self.leaving.is_none() => Controls::text(&[]),
            Some((_, board)) => board.ruleset.controls(board.scene.playing()),
            None => Controls::default(),
        }
    }

    pub fn is_at_stake(&self) -> bool {
        self.game().and_then(Screen::question_on_leaving).is_some()
    }

    pub fn controls(&self, page: &Page) -> Controls {
        let own = self.game_controls(page);
        if own.is_text || self.last_typed.is_some_and(|at| at.elapsed() < TYPING_LINGERS) {
            // A browser's buttons need their actions, whose letters the field keeps from the keys.
            return Controls { is_text: true, ..Controls::text(&[]).with(page.actions) };
        }
        let mut own = own.with(page.actions);
        if page.layout == Layout::Replay {
            own.advice = "Left and Right step through the match.";
        }
        if self.last_steered.is_some_and(|at| at.elapsed() < STEERING_LINGERS) {
            return Controls { actions: Controls::of(&[STEERING, &own.actions]).actions, ..own };
        }
        own
    }

    /// The page's hints, with the game's among them. A hint for Esc stands in for the page's way out.
    pub fn hints(&self, page: &Page) -> Vec<Hint> {
        if self.leaving.is_some() {
            return vec![YES.labelled("leave"), BACK.labelled("stay")];
        }
        let game = self.game_in_front(page).zip(page.board()).filter(|(_, it)| !it.scene.replay);
        let of_game = game.map(|(game, board)| game.hints(&board.scene)).unwrap_or_default();
        if self.game_controls(page).is_text {
            return of_game;
        }
        let of_priority = |priority| {
            page.offers.iter().filter(move |it| it.priority == priority).map(Offer::hint)
        };
        let mut hints: Vec<_> = of_priority(Priority::Timely).chain(of_game).collect();
        hints.extend(of_priority(Priority::Minor));
        // A narrow footer shows only the first few.
        let at = hints.len().min(2);
        hints.splice(at..at, of_priority(Priority::Tool));
        hints
    }

    pub fn tell_game(&mut self, press: Press, page: &mut Page) -> Response {
        if press == Action(TIME_UP) {
            self.last_typed = Some(Instant::now());
        }
        let is_for_game = page.layout.has_board_in_front() || press == Action(LOOK_AWAY);
        match (&mut self.game, page.board_mut()) {
            (Some((_, game)), Some(board)) if is_for_game => {
                board.catch_up();
                game.press(press, &board.scene)
            }
            _ => Response::Ignored,
        }
    }

    pub fn paste(&mut self, pasted: &str, page: &mut Page) {
        if self.game_controls(page).is_text {
            for letter in text::clean(pasted.trim(), LONGEST_PASTE).chars() {
                self.tell_game(Press::Typed(Key::Char(letter)), page);
            }
        }
    }

    /// Returns the move that it makes, if it makes one.
    pub fn drag(&mut self, cells: &[Position], begins: bool, page: &Page) -> Option<Intent> {
        let (board, (_, game)) = (page.board_in_front()?, self.game.as_mut()?);
        match game.drag(cells, begins, &board.scene) {
            Response::Act(action) => Some(Intent::Command(Command::Act(action))),
            _ => None,
        }
    }

    pub fn press(&mut self, press: Press, page: &mut Page) -> Reaction {
        let is_text = matches!(press, Press::Typed(_)) && self.controls(page).is_text;
        self.last_typed = is_text.then(Instant::now);
        let was_warned = std::mem::take(&mut self.is_warned);
        // Any other key is a no, and steering or a move still counts.
        match (self.leaving.take().is_some(), press) {
            (true, Action(YES)) => return Reaction::Leave,
            (true, Action(BACK)) => return Reaction::Redraw,
            (_, Action(action) | Press::Steer { action, .. }) if STEERING.contains(&action) => {
                self.last_steered = Some(Instant::now())
            }
            _ => {}
        }
        match (self.tell_game(press, page), press) {
            (Response::Redraw, _) => Reaction::Redraw,
            (Response::Refuse(refusal), _) => Reaction::Refuse(refusal),
            (Response::Say(line), _) => Reaction::Send(Intent::Say(line.into())),
            (Response::Act(action), _) => Reaction::Send(Intent::Command(Command::Act(action))),
            (Response::Steer(steer), _) => Reaction::Send(Intent::Command(Command::Steer(steer))),
            (Response::Draft(action), _) => Reaction::Send(Intent::Command(Command::Draft(action))),
            (Response::Prefer(preference, said), _) => {
                Reaction::SendAndSay(Intent::Command(Command::Prefer(preference)), said)
            }
            (Response::Ignored, Action(BACK | LEAVE)) => {
                self.leaving = self.game().and_then(Screen::question_on_leaving);
                if self.leaving.is_some() { Reaction::LookAway } else { Reaction::Leave }
            }
            (Response::Ignored, Action(PAUSE))
                if !was_warned && self.game().is_some_and(Screen::is_pause_costly) =>
            {
                self.is_warned = true;
                Reaction::Refuse("A paused run does not rank. Pause again if you mean it.".into())
            }
            (Response::Ignored, Action(CONFIRM))
                if self.ended_at.is_some_and(|at| at.elapsed() < RESULT_STAYS) =>
            {
                Reaction::Quiet
            }
            (Response::Ignored, Action(action)) if page.actions.contains(&action) => {
                Reaction::Send(Intent::Act(action, None))
            }
            (Response::Ignored, _) => Reaction::Quiet,
        }
    }
}
