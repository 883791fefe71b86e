//! Choosing how to play, from what the catalog offers.

use std::sync::Arc;

use async_trait::async_trait;
use futures::future::join_all;

use super::{
    Block, DataTable, GameChoice, Intent, Layout, Model, Offer, Page, Row, Step, StepResult, Tone,
};
use crate::{
    base::Refusal,
    engine::{PlannedGame, RoomConfig, TournamentFormat},
    hub::{Destination, Visitor, profile, races, today},
    kit::{OptionField, OptionForm, PlayRequest, SINGLE_MATCH},
    rooms::Command,
    ui::{
        KeyAction,
        keys::{LEFT, NEXT, PREVIOUS, RIGHT},
    },
};

pub const ACTIONS: &[KeyAction] = &[LEFT, RIGHT, NEXT, PREVIOUS];

pub enum Purpose {
    Play,
    Challenge(Arc<str>),
    /// Sends the room beneath the command that is made of the choice. The page has this title.
    Choose(&'static str, Box<dyn Fn(PlannedGame) -> Command + Send + Sync>),
}

/// One of the ways to play that the page lists.
struct Listed {
    /// Its game's place in the catalog.
    game_at: usize,
    form: OptionForm,
    /// Goes above the game's own fields. Its values are one match, and then each tournament format.
    format_field: Option<OptionField>,
}

impl Listed {
    fn new(game_at: usize, form: OptionForm) -> Self {
        Self { game_at, form, format_field: None }
    }

    fn config(&self) -> RoomConfig {
        self.form.request().config
    }

    fn offer_formats(&mut self, format: Option<TournamentFormat>) {
        let formats = TournamentFormat::ALL.iter();
        let words = [SINGLE_MATCH].into_iter().chain(formats.clone().map(|format| format.word()));
        let at = formats.copied().position(|offered| Some(offered) == format);
        let (values, chosen) = (words.map(String::from).collect(), at.map_or(0, |at| at + 1));
        self.format_field =
            Some(OptionField { values, chosen, ..OptionField::new("format", "Format") });
    }

    fn format(&self) -> Option<TournamentFormat> {
        Some(TournamentFormat::ALL[self.format_field.as_ref()?.chosen.checked_sub(1)?])
    }

    fn set(&mut self, option: usize, value: usize) {
        match &mut self.format_field {
            Some(format) if option == 0 => format.chosen = value,
            Some(_) => self.form.set(option - 1, value),
            None => self.form.set(option, value),
        }
    }

    fn blurb(&self) -> &str {
        match self.format() {
            Some(TournamentFormat::RoundRobin) => {
                "Everyone meets everyone, at several tables at once. A clock of 0 becomes 30."
            }
            Some(TournamentFormat::Knockout) => {
                "Losers go out, until one is left. A clock of 0 becomes 30."
            }
            Some(TournamentFormat::WinnerStays) => {
                "One table and a queue, until you stop it. A clock of 0 becomes 30."
            }
            None => &self.form.mode.blurb,
        }
    }
}

pub struct SetupPage {
    visitor: Arc<Visitor>,
    purpose: Purpose,
    modes: Vec<Listed>,
    start: usize,
}

impl SetupPage {
    pub async fn of_game(visitor: Arc<Visitor>, game_at: usize) -> Result<Self, Refusal> {
        let game = &visitor.catalog().games()[game_at];
        let mut start = game.modes.iter().position(|mode| mode.is_for_newcomers);
        if start.is_some() && profile::has_played(&visitor, game.id).await? {
            start = None;
        }
        let form = |mode| OptionForm::new(mode, visitor.catalog().library());
        let modes =
            game.modes.iter().map(|mode| Listed::new(game_at, form(mode.clone()))).collect();
        Ok(Self { visitor, purpose: Purpose::Play, modes, start: start.unwrap_or(0) })
    }

    /// Every game's way of playing with friends, set as `last` says that it was.
    pub fn for_friends<'a>(
        visitor: Arc<Visitor>,
        purpose: Purpose,
        last: impl Fn(&str) -> Option<&'a RoomConfig>,
    ) -> Self {
        let (catalog, mut modes) = (visitor.catalog(), Vec::new());
        for (at, info) in catalog.games().iter().enumerate() {
            if let Some(mut form) = catalog.form_for_friends(info.id, last(info.id)) {
                form.mode.label = info.name.into();
                modes.push(Listed::new(at, form));
            }
        }
        Self { visitor, purpose, modes, start: 0 }
    }

    pub fn only_for_two(mut self) -> Result<Self, Refusal> {
        self.modes.retain(|mode| mode.config().is_for_two());
        if self.modes.is_empty() {
            return Err("This arcade has no game for two".into());
        }
        Ok(self)
    }

    /// Offers games for two as tournaments too, and starts on `game`, or else on the first of those.
    pub fn with_formats(mut self, format: Option<TournamentFormat>, game: Option<&str>) -> Self {
        for (at, mode) in self.modes.iter_mut().enumerate().rev() {
            let config = mode.config();
            if config.is_for_two() {
                mode.offer_formats(format);
            }
            if game.map_or(config.is_for_two(), |game| game == config.game) {
                self.start = at;
            }
        }
        self
    }

    async fn row(&self, mode: &Listed) -> Row {
        let PlayRequest { mut config, rival, .. } = mode.form.request();
        let (name, info) =
            (mode.form.mode.label.clone(), &self.visitor.catalog().games()[mode.game_at]);
        let daily = info.daily.as_ref().filter(|_| config.daily);
        let mut obstacle = None;
        // A race is run with the options of the run that is raced.
        if let Some(rival) = rival {
            match races::config(&self.visitor, info.id, rival).await {
                Ok(raced) => config = raced,
                Err(why) => obstacle = Some(why.sentence()),
            }
        }
        config = daily.and_then(|daily| today::as_seeded(&self.visitor, daily)).unwrap_or(config);
        let advice = obstacle.or((info.advice)(&config));
        let rooms = self.visitor.public_rooms_like(&config);
        let label = match (rooms.iter().map(|room| room.players).sum(), rooms.first()) {
            (players @ 1usize.., Some(room)) => {
                format!("{name} ({players} {state})", state = room.state)
            }
            _ => name.clone(),
        };
        let mut row = Row::item(label, "play");
        if matches!(self.purpose, Purpose::Choose(..)) {
            row.offers[0].longer_label = Some("choose this");
        }
        row.options = mode.format_field.iter().chain(mode.form.fields()).cloned().collect();
        let turning =
            [Offer::turning(&[LEFT, RIGHT], "change"), Offer::labelled(&NEXT, "next option")];
        row.offers.extend(turning.into_iter().take(row.options.len()));
        row.detail.push(Tone::Plain.line(mode.blurb()));
        let rules = info.rulesets[0].help.split("\n\n").next().unwrap_or_default();
        row.detail.extend(advice.map(|advice| Tone::Gold.line(advice)));
        Row { game: Some(GameChoice { name, rules, config }.into()), ..row }
    }

    fn play(&self, row: usize) -> StepResult {
        let mode = &self.modes[row];
        let request = Box::new(mode.form.request());
        Ok(match &self.purpose {
            Purpose::Play => Step::Go(Destination::Play(request)),
            Purpose::Challenge(name) => Step::Go(Destination::Challenge(request, name.to_string())),
            Purpose::Choose(_, command) => {
                let planned_game =
                    self.visitor.catalog().planned_game_of(request.config, mode.format())?;
                Step::ToRoom(Some(command(planned_game)))
            }
        })
    }
}

#[async_trait]
impl Model for SetupPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let first = self.modes.first().ok_or("This arcade has no game for friends")?;
        let game = &self.visitor.catalog().games()[first.game_at];
        let (title, place) = match &self.purpose {
            Purpose::Play => (game.name.to_owned(), Some(game.id.into())),
            Purpose::Challenge(name) => (format!("Challenge {name}"), None),
            Purpose::Choose(title, _) => (title.to_string(), None),
        };
        let rows = join_all(self.modes.iter().map(|mode| self.row(mode))).await;
        let mut list = DataTable::menu("Play", rows);
        list.start = self.start;
        let help = "Choose a way to play, and change its options if you like.";
        let page = Page::new(title, help, vec![Block::List(list)]);
        Ok(Page { layout: Layout::Setup, actions: ACTIONS, place, ..page })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Choose(row) => return self.play(row),
            Intent::Set { row, option, value } => self.modes[row].set(option, value),
            _ => {}
        }
        Ok(Step::Stay)
    }
}
