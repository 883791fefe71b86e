//! The top three of every finished month.

use async_trait::async_trait;

use super::screen::{Next, Screen, otherwise};
use crate::{
    base::TextTable,
    hub::{Honour, honours_table},
    ui::{Canvas, Hint, Menu, Press, keys::CHOOSE},
};

pub struct HallOfFameScreen {
    table: TextTable,
    menu: Menu,
}

impl HallOfFameScreen {
    pub fn new(honours: &[Honour]) -> Self {
        Self { table: honours_table(honours), menu: Menu::default() }
    }
}

#[async_trait]
impl Screen for HallOfFameScreen {
    fn title(&self) -> String {
        "Hall of fame".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let advice = "No season has finished yet. The top three of each board this month will stay here for good.";
        canvas.table_page("Champions", self.menu, &self.table, advice);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE]
    }

    fn help(&self) -> String {
        "A season is a month, in UTC. The leaderboard's monthly period shows the one under way."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        self.menu.press(press, self.table.rows().len());
        otherwise(press)
    }
}
