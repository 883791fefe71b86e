//! A club's record: its all-time table, and its past evenings.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, Intent, Model, Offer, Page, Row, Step, StepResult, Tone,
    group_table::GroupTablePage,
    leaderboard::LeaderboardsPage,
    open,
    recap::{RECAP, RecapPage},
};
use crate::{
    base::{Day, Refusal, RoomCode, refuse, text::listed},
    hub::{Visitor, clubs},
    store::Club,
    term::Key::Char,
    ui::KeyAction,
};

const LEADERBOARDS: KeyAction = KeyAction::new(
    "club.leaderboards",
    &[Char('l')],
    "leaderboards",
    "the leaderboards, with only the club's members",
);
const TABLE: KeyAction =
    KeyAction::new("club.table", &[Char('b')], "who is best", "the club's table");
pub const ACTIONS: &[KeyAction] = &[TABLE, RECAP, LEADERBOARDS];

/// The standings of one of its evenings, or else of all of them together.
fn standings(club: &Club, evening: Option<usize>) -> DataTable {
    let row = |name: &str, figures: &[u32]| {
        Row::of([name.to_owned()].into_iter().chain(figures.iter().map(u32::to_string)))
    };
    if let Some(evening) = evening.and_then(|at| club.evenings.get(at)) {
        let rows = evening.standings.iter().map(|it| row(&it.name, &[it.points, it.wins]));
        return DataTable::new("Standings", &[&evening.day.to_string(), "Points", "Wins"], rows);
    }
    let all_time = club.all_time.iter();
    let rows =
        all_time.map(|it| row(&it.name, &[it.points, it.wins, it.evenings, it.evenings_won]));
    DataTable::new("Standings", &["All time", "Points", "Wins", "Evenings", "Won"], rows)
        .or_else("They add up every finished evening.")
}

/// `shown` is the evening whose standings stand in for the all-time table.
pub fn blocks(club: &Club, shown: Option<usize>) -> Vec<Block> {
    let evenings = club.evenings.iter().enumerate().map(|(at, evening)| {
        let winners = evening.standings.iter().filter(|row| row.rank == 1).map(|row| &row.name);
        let points = evening.standings.first().map_or(0, |row| row.points).to_string();
        let players = evening.standings.len().to_string();
        let offer = Offer::primary(if shown == Some(at) { "all time" } else { "that evening" });
        let row = Row::of([evening.day.to_string(), listed(winners), points, players]);
        Row { offers: vec![offer, Offer::of(&RECAP)], ..row }
    });
    let evenings =
        DataTable::new("Past evenings", &["Evening", "Won by", "Points", "Players"], evenings);
    vec![
        Block::Text(
            Tone::Plain.line(format!("Members: {members}.", members = listed(&club.members))),
        ),
        Block::Table(standings(club, shown)),
        Block::List(evenings.or_else("No evening has been finished yet.")),
    ]
}

pub struct ClubPage {
    visitor: Arc<Visitor>,
    code: RoomCode,
    shown: Option<usize>,
    /// Of the evenings that are listed.
    days: Vec<Day>,
}

impl ClubPage {
    pub fn new(visitor: Arc<Visitor>, code: RoomCode) -> Self {
        Self { visitor, code, shown: None, days: Vec::new() }
    }
}

#[async_trait]
impl Model for ClubPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let clubs = clubs::all(&self.visitor).await?;
        let Some(club) = clubs.iter().find(|club| club.room == self.code) else {
            refuse!(NotFound: "Only a club keeps its evenings, and only for its members");
        };
        self.days = club.evenings.iter().map(|evening| evening.day).collect();
        let help = "An evening is kept when its host finishes it, and the all-time table adds them \
                    up. Choose an evening to see its own standings.";
        let page = Page::new(&club.name, help, blocks(club, self.shown));
        let status = vec![format!("room {room}", room = club.room)];
        Ok(Page {
            status,
            ..page.offering(ACTIONS, vec![Offer::of(&TABLE), Offer::of(&LEADERBOARDS)])
        })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Choose(row) => self.shown = (self.shown != Some(row)).then_some(row),
            Intent::Act(TABLE, _) => {
                return open(GroupTablePage::new(self.visitor.clone(), self.code));
            }
            Intent::Act(RECAP, Some(row)) => {
                return open(RecapPage::new(self.visitor.clone(), self.code, Some(self.days[row])));
            }
            Intent::Act(LEADERBOARDS, _) => {
                let club = clubs::own_club(&self.visitor, self.code).await?;
                return open(LeaderboardsPage::new(self.visitor.clone(), Some(club)).await?);
            }
            _ => {}
        }
        Ok(Step::Stay)
    }
}
