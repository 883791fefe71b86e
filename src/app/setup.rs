//! Choosing how to play, from what the catalog offers.

use std::sync::Arc;

use async_trait::async_trait;
use tokio::sync::oneshot;

use super::screen::{Next, Screen, Step, otherwise};
use crate::{
    base::Refusal,
    engine::{Fixture, RoomConfig, TournamentFormat},
    games::{Cabinet, Field, Mode, PICTURE_SIZE, SINGLE_MATCH},
    hub::{Destination, Visitor},
    ui::{
        Canvas, Controls, Hint, Hue, Ink, KeyAction, Menu,
        Press::{self, Action},
        keys::*,
    },
};

/// Clicks on a choice are numbered from here, two to each: one for each arrow.
const FIRST_CHOICE: usize = 100;

pub const ACTIONS: &[KeyAction] = &[LEFT, RIGHT, NEXT, PREVIOUS];

pub enum Purpose {
    Play,
    Challenge(Arc<str>),
    /// Hands the choice to the room underneath. The screen has this title.
    Choose(&'static str, Option<oneshot::Sender<Fixture>>),
}

/// One of the ways to play that the screen lists.
struct Line {
    /// Its cabinet's place in the catalog.
    cabinet: usize,
    mode: Mode,
    /// Goes above the game's own fields. Its values are one match, and then each tournament format.
    format_field: Option<Field>,
}

impl Line {
    fn new(cabinet: usize, mode: Mode) -> Self {
        Self { cabinet, mode, format_field: None }
    }

    fn config(&self) -> RoomConfig {
        self.mode.form.request().config
    }

    fn offer_formats(&mut self, format: Option<TournamentFormat>) {
        let formats = TournamentFormat::ALL.iter();
        let words = [SINGLE_MATCH].into_iter().chain(formats.clone().map(|format| format.word()));
        let at = formats.copied().position(|offered| Some(offered) == format);
        let (values, chosen) = (words.map(String::from).collect(), at.map_or(0, |at| at + 1));
        self.format_field = Some(Field { label: "Format", values, chosen });
    }

    fn format(&self) -> Option<TournamentFormat> {
        Some(TournamentFormat::ALL[self.format_field.as_ref()?.chosen.checked_sub(1)?])
    }

    fn fields(&self) -> Vec<&Field> {
        self.format_field.iter().chain(self.mode.form.fields()).collect()
    }

    /// Moves one of [`Self::fields`] on by that many values.
    fn turn(&mut self, field: usize, by: isize) {
        let Some(value) = self.fields().get(field).map(|field| field.neighbour(by)) else { return };
        match &mut self.format_field {
            Some(format) if field == 0 => format.chosen = value,
            Some(_) => self.mode.form.set(field - 1, value),
            None => self.mode.form.set(field, value),
        }
    }
}

pub struct SetupScreen {
    visitor: Arc<Visitor>,
    purpose: Purpose,
    lines: Vec<Line>,
    menu: Menu,
    choice: usize,
}

impl SetupScreen {
    pub async fn of_game(visitor: Arc<Visitor>, cabinet: usize) -> Result<Self, Refusal> {
        let game = &visitor.catalog().cabinets()[cabinet];
        let (modes, id) = (game.modes(), game.id());
        let mut at = 0;
        if let Some(introduction) = modes.iter().position(|mode| mode.for_newcomers)
            && !visitor.has_played(id).await?
        {
            at = introduction;
        }
        let lines = modes.into_iter().map(|mode| Line::new(cabinet, mode)).collect();
        Ok(Self { visitor, purpose: Purpose::Play, lines, menu: Menu { at }, choice: 0 })
    }

    /// Every game's way of playing with friends, set as `last` says that it was.
    pub fn for_friends<'a>(
        visitor: Arc<Visitor>,
        purpose: Purpose,
        last: impl Fn(&str) -> Option<&'a RoomConfig>,
    ) -> Self {
        let (catalog, mut lines) = (visitor.catalog(), Vec::new());
        for (at, cabinet) in catalog.cabinets().iter().enumerate() {
            if let Some(mode) = catalog.mode_for_friends(cabinet.id(), last(cabinet.id())) {
                lines.push(Line::new(at, Mode { label: cabinet.name().to_owned(), ..mode }));
            }
        }
        Self { visitor, purpose, lines, menu: Menu::default(), choice: 0 }
    }

    pub fn only_for_two(mut self) -> Result<Self, Refusal> {
        self.lines.retain(|line| line.config().is_for_two());
        if self.lines.is_empty() {
            return Err("This arcade has no game for two".into());
        }
        Ok(self)
    }

    /// Offers games for two as tournaments too, and starts on `game`, or else on the first of those.
    pub fn with_formats(mut self, format: Option<TournamentFormat>, game: Option<&str>) -> Self {
        for (at, line) in self.lines.iter_mut().enumerate().rev() {
            let config = line.config();
            if config.is_for_two() {
                line.offer_formats(format);
            }
            if game.map_or(config.is_for_two(), |game| game == config.game) {
                self.menu.at = at;
            }
        }
        self
    }

    fn blurb(&self) -> &str {
        match self.current().format() {
            Some(TournamentFormat::RoundRobin) => {
                "Everyone meets everyone, at several tables at once. A clock of 0 becomes 30."
            }
            Some(TournamentFormat::Knockout) => {
                "Losers go out, until one is left. A clock of 0 becomes 30."
            }
            Some(TournamentFormat::WinnerStays) => {
                "One table and a queue, until you stop it. A clock of 0 becomes 30."
            }
            None => &self.current().mode.blurb,
        }
    }

    fn current(&self) -> &Line {
        &self.lines[self.menu.at]
    }

    fn cabinet(&self) -> &dyn Cabinet {
        &*self.visitor.catalog().cabinets()[self.current().cabinet]
    }

    fn label(&self, line: &Line) -> String {
        let rooms = self.visitor.public_rooms_like(&line.config());
        match (rooms.iter().map(|room| room.players).sum(), rooms.first()) {
            (players @ 1usize.., Some(room)) => {
                format!("{} ({players} {})", line.mode.label, room.state)
            }
            _ => line.mode.label.clone(),
        }
    }

    fn draw_details(&self, canvas: &mut Canvas) {
        let fields = self.current().fields();
        let roomy = canvas.height >= 20;
        let mut y = i32::from(roomy);
        for (index, field) in fields.iter().enumerate() {
            let current = index == self.choice;
            canvas.text(0, y, field.label, if current { Ink::FOCUS } else { Ink::PLAIN });
            canvas.rows(y, 1).on_click(Some(Press::Pick(FIRST_CHOICE + index * 2 + 1)));
            canvas.part(11, y, 3, 1).on_click(Some(Press::Pick(FIRST_CHOICE + index * 2)));
            canvas.text(
                12,
                y,
                &format!("◄ {} ►", field.value()),
                if current { Hue::Cyan.fill() } else { Ink::BOLD },
            );
            y += 1;
        }
        let gap = i32::from(canvas.height >= 11 && !fields.is_empty());
        let mut y = canvas.paragraph(y + gap, self.blurb(), Ink::PLAIN);
        let config = self.current().config();
        if let Some(advice) = self.cabinet().advice(&config) {
            y = canvas.paragraph(y, &advice, Hue::Gold.ink());
        }
        let rows = canvas.height - y;
        if rows >= 5 {
            self.cabinet().preview(&mut canvas.rows(y, rows), &config);
        }
    }

    fn turn(&mut self, by: isize) {
        self.lines[self.menu.at].turn(self.choice, by);
    }

    fn start(&mut self) -> Next {
        let (request, format) =
            (Box::new(self.current().mode.form.request()), self.current().format());
        Ok(match &mut self.purpose {
            Purpose::Play => Step::Go(Destination::Play(request)),
            Purpose::Challenge(name) => Step::Go(Destination::Challenge(request, name.to_string())),
            Purpose::Choose(_, room) => {
                if let Some(room) = room.take() {
                    let _ = room.send(self.visitor.catalog().fixture_of(request.config, format)?);
                }
                Step::Back
            }
        })
    }
}

#[async_trait]
impl Screen for SetupScreen {
    fn title(&self) -> String {
        match &self.purpose {
            Purpose::Play => self.cabinet().name().to_owned(),
            Purpose::Challenge(name) => format!("Challenge {name}"),
            Purpose::Choose(title, _) => title.to_string(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (cabinet, labels) =
            (self.cabinet(), self.lines.iter().map(|line| self.label(line)).collect::<Vec<_>>());
        let title = &self.current().mode.label;
        if canvas.width < 72 || canvas.height < 19 {
            let rows = (labels.len() as i32).min(canvas.height - 9);
            self.menu.draw(&mut canvas.rows(0, rows), &labels);
            return self.draw_details(&mut canvas.rows(rows, canvas.height - rows).panel(title));
        }
        let mut stage = canvas.middle(110, 36);
        let sign = (stage.height - 21).clamp(4, 7);
        stage.rows(0, sign).large(cabinet.name(), cabinet.hue().ink());
        let (split, rows) = (stage.width * 2 / 5, stage.height - sign);
        let mut left = stage.part(0, sign, split, rows);
        let mut list = left.panel("Play");
        let spare = list.height - labels.len() as i32 - 1;
        self.menu.draw(&mut list.rows(1, list.height - 1), &labels);
        if spare >= 6 {
            cabinet.picture(
                &mut list.rows(list.height - spare, spare).middle(PICTURE_SIZE.0, PICTURE_SIZE.1),
            );
        }
        self.draw_details(&mut stage.part(split, sign, stage.width - split, rows).panel(title));
    }

    fn controls(&self) -> Controls {
        Controls::of(&[ACTIONS, LIST])
    }

    fn hints(&self) -> Vec<Hint> {
        let choices = self.current().fields().len();
        let options = [Hint::of(&[LEFT, RIGHT], "change"), NEXT.labelled("next option")];
        [CONFIRM.labelled("play"), CHOOSE]
            .into_iter()
            .chain(options.into_iter().take(choices))
            .collect()
    }

    fn help(&self) -> String {
        let rules =
            (self.cabinet().variants()[0].screen)().help().split("\n\n").next().unwrap_or_default();
        format!(
            "{rules}\n\nUp and Down choose how to play. Left and Right change the marked option."
        )
    }

    async fn press(&mut self, press: Press) -> Next {
        let (choices, before) = (self.current().fields().len().max(1), self.menu.at);
        match press {
            Action(LEFT) => self.turn(-1),
            Action(RIGHT) => self.turn(1),
            Action(NEXT) => self.choice = (self.choice + 1) % choices,
            Action(PREVIOUS) => self.choice = (self.choice + choices - 1) % choices,
            Press::Pick(click @ FIRST_CHOICE..) => {
                self.choice = (click - FIRST_CHOICE) / 2;
                self.turn(if click % 2 == 0 { -1 } else { 1 });
            }
            _ if self.menu.press(press, self.lines.len()).is_some() => return self.start(),
            _ if self.menu.at != before => self.choice = 0,
            _ => {}
        }
        otherwise(press)
    }
}
