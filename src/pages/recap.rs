//! An evening's recap inside the arcade, and the ways to take it away as a file or a picture.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, Intent, Model, Offer, Page, RecapLinks, Row, Step, StepResult, Tone, open,
    prompt::CopyPage,
};
use crate::{
    base::{Day, Refusal, RoomCode},
    hub::{Visitor, groups, links},
    recap::Recap,
    term::Key::Char,
    ui::{KeyAction, keys::COPY},
};

pub const RECAP: KeyAction =
    KeyAction::new("recap", &[Char('k')], "recap", "the evening's recap, to keep");
pub const ACTIONS: &[KeyAction] = &[COPY];

const HELP: &str = "The file has the standings, each game, the awards, the drawings and the best \
                    answers. It opens with no arcade and no network, so it can be dropped in a chat.";

fn tables(recap: &Recap) -> [Block; 3] {
    let standings = recap.standings.iter().map(|row| Row {
        rank: Some(row.rank),
        ..Row::of([
            row.rank.to_string(),
            row.name.to_string(),
            row.points.to_string(),
            row.wins.to_string(),
        ])
    });
    let games =
        recap.games.iter().map(|game| Row::of([game.title.clone(), recap.names(&game.winners)]));
    let awards = recap.awards.iter().rev().map(|award| Row {
        detail: vec![Tone::Plain.line(award.in_full())],
        ..Row::of([&**recap.name(award.person), award.title, &award.detail])
    });
    [
        Block::Table(DataTable::new("Standings", &["#", "Name", "Points", "Wins"], standings)),
        Block::Table(
            DataTable::new("Games", &["Game", "Won by"], games).or_else("Its games were not kept."),
        ),
        Block::List(DataTable::new("Awards", &["Name", "Award", "Why"], awards)),
    ]
}

pub struct RecapPage {
    visitor: Arc<Visitor>,
    room: RoomCode,
    /// `None` is the last evening.
    day: Option<Day>,
}

impl RecapPage {
    pub fn new(visitor: Arc<Visitor>, room: RoomCode, day: Option<Day>) -> Self {
        Self { visitor, room, day }
    }
}

#[async_trait]
impl Model for RecapPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let recap = groups::recap(&self.visitor, Some(self.room), self.day).await?;
        let mut blocks = vec![
            Block::Text(Tone::Triumph.line(recap.verdict())),
            Block::RecapLinks(RecapLinks { room: self.room, day: recap.day }),
        ];
        blocks.extend(tables(&recap));
        let save =
            (!self.visitor.is_in_browser()).then(|| Offer::labelled(&COPY, "save as a file"));
        Ok(Page::new(recap.title(), HELP, blocks).offering(ACTIONS, save.into_iter().collect()))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Act(COPY, _) = intent else { return Ok(Step::Quiet) };
        let date = self.day.map(|day| format!(" --date {day}")).unwrap_or_default();
        let command = format!("recap {room}{date}", room = self.room);
        let line = links::line_to_save(&self.visitor, &command, "recap.html").await?;
        let advice = "Run this in your own shell. The file opens in any browser, with no network.";
        open(CopyPage::new("Save the recap", advice, line))
    }
}
