//! What a match shows one viewer, and what they can do in it. A game describes that once, and every
//! medium works from the description.

mod command;
mod layout;
mod part;
mod screen;
mod speech;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde_json::{Value, json};

pub use self::{
    command::{GameCommand, Keys, Reading},
    part::{Part, Redraw, Reply, Space},
    screen::{Response, Screen},
    speech::{Event, Speech},
};
use super::parts::{Button, Buttons, Header, Note, Notes, Player, Prompt, Verdict};
use crate::engine::{Game, MatchTime, Scene};

/// A game that can be shown.
pub trait Staged: Game {
    /// The rules. It names no keys, since the help lists the player's own.
    const HELP: &'static str;
    /// The lines that it takes, in groups so that games can share some.
    const COMMANDS: &'static [&'static [GameCommand]];
    /// Why it cannot be followed in sentences, if it cannot.
    const UNSPEAKABLE: Option<&'static str> = None;

    fn stage(scene: &Scene) -> Stage;

    /// The `view` of a `state` line. Its fields are a public interface.
    fn json(scene: &Scene) -> Value {
        json!({ "public": scene.public::<Self>(), "private": scene.private::<Self>() })
    }
}

/// Where a part goes. In one column they stand in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Header,
    Prompt,
    Aside,
    Main,
    Caption,
    Input,
    Roster,
}

/// Another stage that stands in front for a while, such as the showing of the dice.
struct Interlude {
    /// Tells it from the next, so that each is dismissed by itself.
    number: u32,
    until: Option<MatchTime>,
    stage: Stage,
}

#[derive(Default)]
pub struct Stage {
    moment: String,
    /// In the order of their places.
    parts: Vec<(Place, Box<dyn Part>)>,
    events: Option<fn(&Scene) -> Vec<Event>>,
    interlude: Option<Box<Interlude>>,
    /// When it will be different, though nothing happens.
    until: Option<MatchTime>,
    /// How a finished match went, where naming its winners would not say enough.
    pub recap: Option<Vec<String>>,
    pub is_awaited: bool,
    /// What to ask before the player leaves, if that would cost them something.
    pub question_on_leaving: Option<&'static str>,
    /// Whether pausing would cost a rank that cannot be had again.
    pub is_pause_costly: bool,
    /// Whether the chat matters more just now than a large main part.
    is_for_talking: bool,
    /// A review opens at the first scene for which this holds.
    pub is_worth_reviewing: bool,
}

impl Stage {
    /// The `moment` differs whenever a tap would mean something else, so that a late one is refused.
    /// A new one also empties the text field, and has the captions read out again.
    pub fn new(moment: impl ToString) -> Self {
        Self { moment: moment.to_string(), is_worth_reviewing: true, ..Self::default() }
    }

    pub fn at_moment(self, moment: impl ToString) -> Self {
        Self { moment: moment.to_string(), ..self }
    }

    fn with(mut self, place: Place, part: impl Part) -> Self {
        let at = self.parts.partition_point(|(other, _)| *other <= place);
        self.parts.insert(at, (place, Box::new(part)));
        self
    }

    /// Changes the part of that type, which is added if there is none yet.
    fn change<P: Part + Default>(mut self, place: Place, change: impl FnOnce(&mut P)) -> Self {
        if self.find::<P>().is_none() {
            self = self.with(place, P::default());
        }
        self.find::<P>().map(change);
        self
    }

    fn find<P: Part>(&mut self) -> Option<&mut P> {
        self.parts.iter_mut().find_map(|(_, part)| (&mut **part as &mut dyn Part).downcast_mut())
    }

    /// A word or two at the top, such as the number of the round.
    pub fn heading(self, heading: impl Into<String>) -> Self {
        self.change(Place::Header, |header: &mut Header| header.heading = heading.into())
    }

    pub fn clock(self, due: Option<MatchTime>) -> Self {
        self.change(Place::Header, |header: &mut Header| header.due = due)
    }

    /// A clock that counts up. It shows the match's own time, and that much more.
    pub fn stopwatch(self, extra: Duration) -> Self {
        self.change(Place::Header, |header: &mut Header| header.stopwatch = Some(extra))
    }

    /// The two sides, named over the board.
    pub fn rivals(self, rivals: [Player; 2]) -> Self {
        self.change(Place::Header, |header: &mut Header| header.rivals = Some(rivals))
    }

    pub fn prompt(self, prompt: Prompt) -> Self {
        self.with(Place::Prompt, prompt)
    }

    /// `None` adds nothing.
    pub fn verdict(self, verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(verdict) => self.with(Place::Prompt, verdict),
            None => self,
        }
    }

    /// What the stage is about, which gets all the space that the rest can spare. There is only one.
    pub fn main(self, part: impl Part) -> Self {
        self.with(Place::Main, part)
    }

    /// Goes beside the main part, or over it. A window that is too small leaves it out.
    pub fn aside(self, part: impl Part) -> Self {
        self.with(Place::Aside, part)
    }

    /// A caption under the main part. An empty one only keeps the place for others.
    pub fn note(self, note: Note) -> Self {
        self.change(Place::Caption, |notes: &mut Notes| notes.captions.push(note))
    }

    /// Said after the captions, in plain lines and to a screen reader, and not shown.
    pub fn aloud(self, sentence: String) -> Self {
        self.change(Place::Caption, |notes: &mut Notes| notes.aloud.push(sentence))
    }

    /// Goes under the captions, and is offered each key before the main part is.
    pub fn input(self, part: impl Part) -> Self {
        self.with(Place::Input, part)
    }

    pub fn button(self, button: Button) -> Self {
        self.change(Place::Input, |row: &mut Buttons| row.buttons.push(button))
    }

    /// The players or a log, which go beside the main part, or last. They take what room is left.
    pub fn roster(self, part: impl Part) -> Self {
        self.with(Place::Roster, part)
    }

    /// What has happened so far. Each event is told once, and only someone who listens asks for them.
    pub fn events(self, events: fn(&Scene) -> Vec<Event>) -> Self {
        Self { events: Some(events), ..self }
    }

    /// Shows another stage instead, until that time or until the player presses a key of the game's.
    /// It is not spoken, so the events must tell what it shows.
    pub fn interlude(self, number: u32, until: Option<MatchTime>, stage: Self) -> Self {
        Self { interlude: Some(Box::new(Interlude { number, until, stage })), ..self }
    }

    /// Has it built again at that time, though nothing happens.
    pub fn until(self, time: Option<MatchTime>) -> Self {
        Self { until: time, ..self }
    }

    /// In a small window, the main part makes way for the chat.
    pub fn for_talking(self) -> Self {
        Self { is_for_talking: true, ..self }
    }

    /// Whether the match is waiting for this player, who is then rung for.
    pub fn awaited(self, is_awaited: bool) -> Self {
        Self { is_awaited, ..self }
    }

    /// Whether leaving now would probably lose the match.
    pub fn at_stake(self, is_at_stake: bool) -> Self {
        self.asking_on_leaving(is_at_stake.then_some("Leave? The match goes on without you."))
    }

    pub fn asking_on_leaving(self, question_on_leaving: Option<&'static str>) -> Self {
        Self { question_on_leaving, ..self }
    }

    fn main_part(&self) -> Option<&dyn Part> {
        self.parts.iter().find(|(place, _)| *place == Place::Main).map(|(_, part)| &**part)
    }
}
