//! A stage in front of one player, on a terminal or in a browser, with whatever they have begun on it.

use std::time::Duration;

use maud::html;
use ratatui::layout::{Position, Rect};
use serde_json::Value;

use super::{
    Part, Place, Redraw, Reply, Space, Stage,
    layout::{PartArea, plan},
};
use crate::{
    base::Refusal,
    engine::{MatchTime, Scene, Steer},
    kit::{Reading, Ruleset},
    ui::{
        Canvas, Drawing, Hint, Hue, Ink, Needs, Press,
        drawing::button,
        keys::{BACK, LOOK_AWAY, PLAY, TIME_UP},
        rows_of,
    },
};

/// In a narrower window more goes under the board, so the chat gets fewer rows.
const WIDE_FROM: i32 = 64;
/// The room's status, and three lines of chat.
const ROWS_FOR_TALKING: i32 = 4;
const BETWEEN_REACTIONS: Duration = Duration::from_secs(2);

/// What a key, a click or a tap comes to.
pub enum Response {
    /// The key is not the game's, so the room may use it.
    Ignored,
    Redraw,
    Act(Value),
    Steer(Steer),
    /// The move to make if time runs out, in place of any earlier one.
    Draft(Option<Value>),
    /// What this player would like from the next match on, and that in words.
    Prefer(Value, String),
    /// A line for the chat.
    Say(&'static str),
    Refuse(Refusal),
}

#[cfg(test)]
impl Response {
    pub fn action(self) -> Option<Value> {
        match self {
            Self::Act(action) => Some(action),
            Self::Steer(steer) => Some(steer.action()),
            _ => None,
        }
    }
}

/// Where the parts were last drawn.
struct Drawn {
    window: Space,
    slots: Vec<PartArea>,
    /// Where each slot is on the whole screen.
    areas: Vec<Rect>,
}

pub struct Screen {
    ruleset: Ruleset,
    /// What the stage was last brought up to date with.
    scene: Option<Scene>,
    stage: Stage,
    drawn: Option<Drawn>,
    /// The interlude that is on show, and the last that the player turned away from.
    interlude: Option<u32>,
    dismissed: Option<u32>,
    /// The answer to a key that asks a question, until it is closed.
    answer: Option<Vec<String>>,
    reacted: Option<MatchTime>,
    /// What the last scene changed. `None` is everything.
    changed: Option<Vec<Rect>>,
    has_new_stage: bool,
    was_awaited: bool,
}

impl Screen {
    pub fn new(ruleset: Ruleset) -> Self {
        Self {
            ruleset,
            scene: None,
            stage: Stage::new(""),
            drawn: None,
            interlude: None,
            dismissed: None,
            answer: None,
            reacted: None,
            changed: None,
            has_new_stage: false,
            was_awaited: false,
        }
    }

    /// The scene's stage, or its interlude if that is on show.
    fn build(&mut self, scene: &Scene) -> Stage {
        let mut stage = (self.ruleset.stage)(scene);
        let interlude = stage.interlude.take().filter(|interlude| {
            Some(interlude.number) != self.dismissed
                && interlude.until.is_none_or(|until| scene.now < until)
        });
        self.interlude = interlude.as_ref().map(|interlude| interlude.number);
        let Some(interlude) = interlude else { return stage };
        let until = interlude.stage.until.into_iter().chain(interlude.until).min();
        interlude
            .stage
            .until(until)
            .awaited(stage.is_awaited)
            .asking_on_leaving(stage.question_on_leaving)
    }

    /// Returns the parts of the screen that have changed, unless all have.
    fn rebuild(&mut self, scene: &Scene) -> Option<Vec<Rect>> {
        let new = self.build(scene);
        let mut old = std::mem::replace(&mut self.stage, new);
        self.scene = Some(scene.clone());
        let is_same_moment = old.moment == self.stage.moment;
        let (mut changed, mut may_move) = (Vec::new(), old.parts.len() != self.stage.parts.len());
        for (at, (place, part)) in self.stage.parts.iter_mut().enumerate() {
            let area = self.drawn.as_ref().and_then(|drawn| drawn.areas.get(at).copied());
            let area = area.unwrap_or_default();
            let redraw = match old.parts.iter().position(|(old_place, _)| old_place == place) {
                Some(first) => part.succeed(&mut *old.parts.remove(first).1, area, is_same_moment),
                None => Redraw::Whole,
            };
            may_move |= matches!(redraw, Redraw::Whole | Redraw::Screen);
            changed.extend(areas_of(redraw, area));
        }
        if may_move {
            self.drawn.take_if(|it| plan(&self.stage, it.window).is_none_or(|new| new != it.slots));
        }
        let is_covered = self.answer.is_some();
        self.answer.take_if(|_| !is_same_moment && self.stage.is_awaited);
        let keeps_keys = is_same_moment && old.is_awaited == self.stage.is_awaited;
        (self.drawn.is_some() && keeps_keys && !is_covered).then_some(changed)
    }

    /// Lets the main part take the scene by itself, if it can.
    fn follow_without_stage(&mut self, scene: &Scene) -> Option<Vec<Rect>> {
        let before = self.scene.as_ref().filter(|before| before.has_same_setting(scene))?;
        let at = self.stage.parts.iter().position(|(place, _)| *place == Place::Main)?;
        let area = self.drawn.as_ref().map(|drawn| drawn.areas[at]).unwrap_or_default();
        let mut redraw = self.stage.parts[at].1.follow(before, scene, area)?;
        // The part may be drawn by itself, which would leave blank whatever is beside it.
        if let Redraw::Only(places) = &mut redraw {
            places.iter_mut().for_each(|place| *place = place.intersection(area));
        }
        self.scene = Some(scene.clone());
        Some(areas_of(redraw, area))
    }

    /// For a stage that has never been built, or whose time has run out.
    fn refresh(&mut self, scene: &Scene) {
        if self.scene.is_none() || self.stage.until.is_some_and(|until| until <= scene.now) {
            self.rebuild(scene);
        }
    }

    fn time_left(&self, scene: &Scene) -> Option<Duration> {
        self.stage.until.filter(|_| scene.ticking).map(|until| scene.time_until(until))
    }

    fn respond(&mut self, reply: Reply, scene: &Scene) -> Response {
        let line = match reply {
            Reply::Ignored => return Response::Ignored,
            Reply::Redraw => return Response::Redraw,
            Reply::Resize => {
                self.drawn = None;
                return Response::Redraw;
            }
            Reply::Refuse(why) => return Response::Refuse(why),
            Reply::Draft(line) => {
                return match line.and_then(|line| self.ruleset.understand(&line, scene)) {
                    Some(Ok(Reading::Act(action))) => Response::Draft(Some(action)),
                    _ => Response::Draft(None),
                };
            }
            Reply::Line(line) => line,
        };
        match self.ruleset.understand(&line, scene) {
            None => Response::Refuse("That is not a move in this game".into()),
            Some(Err(why)) => Response::Refuse(why),
            Some(Ok(Reading::Act(action))) if scene.playing() => Response::Act(action),
            Some(Ok(Reading::Steer(steer))) if scene.playing() => Response::Steer(steer),
            Some(Ok(Reading::Act(_) | Reading::Steer(_))) => Response::Ignored,
            Some(Ok(Reading::Prefer(preference, said))) => Response::Prefer(preference, said),
            Some(Ok(Reading::Say(line))) => self.react(line, scene),
            Some(Ok(Reading::Answer(lines))) => {
                self.answer = Some(lines);
                Response::Redraw
            }
        }
    }

    fn react(&mut self, line: &'static str, scene: &Scene) -> Response {
        // Time stands still once the match is over, and then the chat's own limit is the only one.
        let is_too_soon =
            scene.ticking && self.reacted.is_some_and(|at| scene.now.since(at) < BETWEEN_REACTIONS);
        if is_too_soon || scene.replay {
            return Response::Redraw;
        }
        self.reacted = Some(scene.now);
        Response::Say(line)
    }

    /// The lower parts are asked first, since a field or a button must keep its keys from the board.
    fn offer(&mut self, press: Press, scene: &Scene) -> Reply {
        for (_, part) in self.stage.parts.iter_mut().rev() {
            match part.press(press, scene) {
                Reply::Ignored => {}
                reply => return reply,
            }
        }
        // A key whose move is not on offer still gets the rules' reason.
        let is_on_key =
            |command: &&super::GameCommand| command.key.map(Press::Action) == Some(press);
        match self.ruleset.commands().find(is_on_key) {
            Some(command) => Reply::Line(command.name().into()),
            None => Reply::Ignored,
        }
    }

    /// Takes each new scene, before anything is asked about it.
    pub fn follow(&mut self, scene: &Scene) {
        self.was_awaited = self.stage.is_awaited;
        self.has_new_stage = false;
        self.changed = if self.scene.as_ref().is_some_and(|old| old.is_same_but_for_time(scene)) {
            Some(Vec::new())
        } else if let Some(changed) = self.follow_without_stage(scene) {
            Some(changed)
        } else {
            self.has_new_stage = true;
            self.rebuild(scene)
        };
    }

    #[cfg(test)]
    pub fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let mut offers = Vec::new();
        for (_, part) in &self.stage.parts {
            // A field keeps what is typed from the parts above it.
            offers.retain(|(_, keys): &(_, Vec<_>)| {
                !part.is_typing() || !matches!(keys[0], Press::Typed(_))
            });
            offers.extend(part.offers());
        }
        offers
    }

    /// Whether the last scene may have brought anything to say.
    pub fn has_news(&self) -> bool {
        self.has_new_stage
    }

    pub fn is_newly_awaited(&self) -> bool {
        self.stage.is_awaited && !self.was_awaited
    }

    pub fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        self.refresh(scene);
        let window = Space::of(canvas);
        let known = self.drawn.take().filter(|drawn| drawn.window == window);
        let (slots, mut areas) = match known {
            Some(drawn) => (Some(drawn.slots), drawn.areas),
            None => (plan(&self.stage, window), Vec::new()),
        };
        let Some(slots) = slots else {
            return canvas.empty_state("This needs a larger window.");
        };
        areas.clear();
        for ((_, part), PartArea { x, y, size }) in self.stage.parts.iter_mut().zip(&slots) {
            let mut place = canvas.part(*x, *y, size.width, size.height);
            areas.push(place.area());
            if !place.is_hidden() {
                part.draw(&mut place, scene);
            }
        }
        self.drawn = Some(Drawn { window, slots, areas });
        if let Some(left) = self.time_left(scene) {
            canvas.repaint_screen_after(left + Duration::from_millis(5));
        }
        if let Some(lines) = &self.answer {
            draw_answer(canvas, lines);
        }
    }

    /// Whether the last scene changed nothing but the main part, which nothing of the stage's covers.
    pub fn has_only_picture_changed(&self) -> bool {
        !self.has_new_stage && self.answer.is_none() && self.drawn.is_some()
    }

    /// Draws the main part alone, where it last was on the whole `screen`.
    pub fn draw_picture(&mut self, screen: &mut Canvas, scene: &Scene) {
        let main = self.stage.parts.iter().position(|(place, _)| *place == Place::Main);
        if let Some((at, drawn)) = main.zip(self.drawn.as_ref()) {
            let (Rect { x, y, .. }, size) = (drawn.areas[at], drawn.slots[at].size);
            let mut place = screen.part(x.into(), y.into(), size.width, size.height);
            self.stage.parts[at].1.draw(&mut place, scene);
        }
    }

    pub fn html(&mut self, scene: &Scene) -> Drawing {
        self.refresh(scene);
        let moment = match self.interlude {
            Some(number) => format!("interlude {number}"),
            None => self.stage.moment.clone(),
        };
        let again_after = self.time_left(scene).map(|it| it + Duration::from_millis(5));
        let mut drawing = Drawing { moment, again_after, ..Drawing::default() };
        for (place, part) in &mut self.stage.parts {
            let markup = part.html(scene, &mut drawing);
            let region = match place {
                Place::Header | Place::Prompt | Place::Aside => &mut drawing.above,
                Place::Main => &mut drawing.board,
                Place::Caption | Place::Input | Place::Roster => &mut drawing.below,
            };
            region.0 += &markup.0;
        }
        if self.interlude.is_some() && scene.playing() {
            drawing.below.0 += &html! { div.buttons { (button(PLAY, "Go on", "primary")) } }.0;
        }
        if let Some(lines) = &self.answer {
            drawing.board = html! {
                section.panel.answer {
                    @for line in lines { p { (line) } }
                    div.buttons { (button(BACK, "Back to the game", "")) }
                }
            };
        }
        drawing
    }

    /// The game is asked before the room, so it can keep Esc for closing something of its own.
    pub fn press(&mut self, press: Press, scene: &Scene) -> Response {
        self.refresh(scene);
        let is_own_key = || matches!(press, Press::Action(it) if self.ruleset.controls(scene.playing()).actions.contains(&it));
        // Any key closes an answer, so that nothing is played or typed out of sight.
        let is_by_player = press != Press::Action(LOOK_AWAY) && press != Press::Action(TIME_UP);
        if is_by_player && self.answer.take().is_some() {
            return Response::Redraw;
        }
        // Nobody should move on a stage that they have not seen.
        if self.interlude.is_some() && scene.playing() && press != Press::Action(LOOK_AWAY) {
            if !is_own_key() {
                return Response::Ignored;
            }
            self.dismissed = self.interlude;
            self.rebuild(scene);
            return Response::Redraw;
        }
        let reply = self.offer(press, scene);
        self.respond(reply, scene)
    }

    pub fn point_at(&mut self, number: usize) {
        self.stage.parts.iter_mut().for_each(|(_, part)| part.point_at(number));
    }

    /// Whether the player could still act, in the last scene.
    pub fn is_played(&self) -> bool {
        self.scene.as_ref().is_some_and(Scene::playing)
    }

    pub fn is_typing(&self) -> bool {
        self.stage.parts.iter().any(|(_, part)| part.is_typing())
    }

    pub fn takes_quick_taps(&self) -> bool {
        self.stage.main_part().is_some_and(Part::takes_quick_taps)
    }

    pub fn last_call(&self) -> Option<MatchTime> {
        self.stage.parts.iter().find_map(|(_, part)| part.last_call())
    }

    pub fn drag(&mut self, cells: &[Position], begins: bool, scene: &Scene) -> Response {
        let main = self.stage.parts.iter_mut().find(|(place, _)| *place == Place::Main);
        let reply = main.map_or(Reply::Ignored, |(_, part)| part.drag(cells, begins));
        self.respond(reply, scene)
    }

    pub fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if self.answer.is_some() {
            return vec![BACK.labelled("close")];
        } else if self.interlude.is_some() && scene.playing() {
            return vec![PLAY.labelled("go on")];
        }
        let parts = self.stage.parts.iter().map(|(_, part)| part);
        match parts.clone().find(|part| part.is_typing()) {
            Some(field) => field.hints(),
            None => parts.flat_map(|part| part.hints()).collect(),
        }
    }

    /// What the stage asks of a window of this width.
    pub fn needs(&self, width: i32) -> Needs {
        let usual = Needs { comfortable_height: usual_height(width), ..Needs::USUAL };
        self.stage.main_part().map_or(usual, |part| part.needs(width, usual))
    }

    pub fn ideal_width(&self, most: Space) -> i32 {
        self.stage.main_part().map_or(0, |part| part.ideal_width(most))
    }

    /// Rows beyond these may go to the chat.
    pub fn wanted_height(&self, most: Space) -> i32 {
        let ideal = self.stage.main_part().map_or(0, |part| part.ideal_height(most));
        let wanted = ideal.max(self.needs(most.width).comfortable_height);
        if self.stage.is_for_talking {
            return wanted.min(most.height - ROWS_FOR_TALKING).max(usual_height(most.width));
        }
        wanted
    }

    /// The only parts of the last frame that the last scene changed, if they are known.
    pub fn changes(&self) -> Option<&[Rect]> {
        self.changed.as_deref()
    }

    pub fn question_on_leaving(&self) -> Option<&'static str> {
        self.stage.question_on_leaving
    }

    pub fn is_pause_costly(&self) -> bool {
        self.stage.is_pause_costly
    }

    /// Whether the match is waiting for this player.
    pub fn is_awaited(&self) -> bool {
        self.stage.is_awaited
    }
}

fn usual_height(width: i32) -> i32 {
    if width >= WIDE_FROM { 18 } else { 21 }
}

fn areas_of(redraw: Redraw, whole: Rect) -> Vec<Rect> {
    match redraw {
        Redraw::Nothing => Vec::new(),
        Redraw::Only(areas) => areas,
        Redraw::Whole => vec![whole],
        Redraw::Screen => vec![Rect::new(0, 0, u16::MAX, u16::MAX)],
    }
}

fn draw_answer(canvas: &mut Canvas, lines: &[String]) {
    let width = (canvas.width - 4).min(64);
    let rows = lines.iter().map(|line| rows_of(line, width)).sum();
    let mut dialog = canvas.dialog("", width, rows, Hue::Gold);
    lines.iter().fold(0, |y, line| dialog.paragraph(y, line, Ink::PLAIN));
}
