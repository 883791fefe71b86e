//! A club's record: its all-time table, and its past evenings.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    leaderboard::LeaderboardScreen,
    screen::{Next, Screen, Step, open, otherwise},
};
use crate::{
    base::{Refusal, RoomCode, TextTable, refuse, text::listed},
    hub::{Visitor, all_time_table, evenings_table},
    store::Club,
    term::Key,
    ui::{
        Canvas, Controls, Hint, Ink, KeyAction, Menu, Press,
        keys::{CHOOSE, CONFIRM, LIST},
        widgets::shortened,
    },
};

const LEADERBOARDS: KeyAction = KeyAction::new(
    "club.leaderboards",
    &[Key::Char('l')],
    "leaderboards",
    "the leaderboards, with only the club's members",
);
pub const ACTIONS: &[KeyAction] = &[LEADERBOARDS];

pub struct ClubScreen {
    visitor: Arc<Visitor>,
    club: Club,
    menu: Menu,
    /// Whether the chosen evening's standings are shown in place of the all-time table.
    shows_evening: bool,
}

impl ClubScreen {
    pub async fn new(visitor: Arc<Visitor>, code: RoomCode) -> Result<Self, Refusal> {
        let Some(club) = visitor.clubs().await?.into_iter().find(|club| club.room == code) else {
            refuse!(NotFound: "Only a club keeps its evenings, and only for its members");
        };
        Ok(Self { visitor, club, menu: Menu::default(), shows_evening: false })
    }

    fn table(&self) -> TextTable {
        let Some(evening) = self.club.evenings.get(self.menu.at).filter(|_| self.shows_evening)
        else {
            return all_time_table(&self.club);
        };
        let rows = evening.standings.iter();
        TextTable::new([evening.date.as_str(), "Points", "Wins"]).with_rows(
            rows.map(|row| [row.name.to_string(), row.points.to_string(), row.wins.to_string()]),
        )
    }
}

#[async_trait]
impl Screen for ClubScreen {
    fn title(&self) -> String {
        self.club.name.clone()
    }

    fn status(&self) -> Option<String> {
        Some(format!("room {}", self.club.room))
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut page = canvas.middle(78, 36);
        let members = format!("Members: {}", listed(&self.club.members));
        page.text(1, 0, &shortened(&members, page.width - 2), Ink::PLAIN);
        let lines = self.table().lines((page.width - 6).max(0) as usize);
        let rows = (lines.len() as i32 + 2).clamp(5, (page.height - 6).max(5));
        let mut top = page.rows(1, rows);
        let mut panel = top.panel("Standings");
        for (y, line) in (0..).zip(&lines) {
            panel.text(2, y, line, if y == 0 { Ink::QUIET } else { Ink::PLAIN });
        }
        let advice = "None yet. An evening is kept when its host finishes it.";
        page.rows(1 + rows, page.height - 1 - rows).table_page(
            "Past evenings",
            self.menu,
            &evenings_table(&self.club),
            advice,
        );
    }

    fn controls(&self) -> Controls {
        Controls::of(&[ACTIONS, LIST])
    }

    fn hints(&self) -> Vec<Hint> {
        let toggle = if self.shows_evening { "all time" } else { "that evening" };
        vec![CHOOSE, CONFIRM.labelled(toggle), LEADERBOARDS.hint()]
    }

    fn help(&self) -> String {
        "The all-time table adds up every finished evening. Choose an evening to see its own standings.".into()
    }

    async fn press(&mut self, press: Press) -> Next {
        if press == Press::Action(LEADERBOARDS) {
            let club = self.visitor.own_club(self.club.room).await?;
            return open(LeaderboardScreen::new(self.visitor.clone(), Some(club)).await?);
        } else if self.menu.press(press, self.club.evenings.len()).is_some() {
            self.shows_evening = !self.shows_evening;
            return Ok(Step::Redraw);
        }
        otherwise(press)
    }
}
