//! Today in full: each daily, each game that waits, and the news, to be acted on.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    hall_of_fame::HallOfFameScreen,
    lobby::today_panel::{NEWS, WAITING, sign_of_daily},
    prompt::Handout,
    room::controls::SHARE,
    screen::{Next, Screen, Step, open, otherwise},
    trophies::TrophiesScreen,
};
use crate::{
    base::text::counted,
    games::Catalog,
    hub::{DailyState, Destination, Today, Visitor, describe_news, describe_turn},
    store::{InboxItem, SavedGame},
    term::Key,
    ui::{
        Canvas, Controls, Hint, Hue, Ink, KeyAction, Menu,
        Press::{self, Action},
        keys::*,
    },
};

const DISMISS: KeyAction = KeyAction::new(
    "today.dismiss",
    &[Key::Char('x')],
    "dismiss",
    "decline a challenge, or drop some news",
);
pub const ACTIONS: &[KeyAction] = &[SHARE, DISMISS];
const DETAIL_ROWS: i32 = 8;

#[derive(Clone, Copy)]
enum Row<'a> {
    Daily(&'a DailyState),
    Turn(&'a SavedGame),
    News(&'a InboxItem),
    Trophies,
    HallOfFame,
}

impl Row<'_> {
    fn label(self, catalog: &Catalog) -> String {
        match self {
            Self::Daily(daily) => format!("{} {}", sign_of_daily(daily.done).0, daily.line()),
            Self::Turn(save) => format!("{} {}", WAITING.0, describe_turn(save, catalog)),
            Self::News(item) if item.happening.is_challenge() => {
                format!("{} {}", WAITING.0, describe_news(item, catalog))
            }
            Self::News(item) => format!("{} {}", NEWS.0, describe_news(item, catalog)),
            Self::Trophies => "★ Achievements, and things to wear".into(),
            Self::HallOfFame => "★ Hall of fame".into(),
        }
    }
}

fn draw_daily(canvas: &mut Canvas, daily: &DailyState) {
    let mut y = 0;
    for ghost in daily.ghosts.iter().rev() {
        let is_beaten = daily.score.is_some_and(|score| score > ghost.score);
        let who = if ghost.house { "the house" } else { "leads today" };
        let line = format!(" {:3}  {}", ghost.score, ghost.name);
        canvas.spans(
            0,
            y,
            &[sign_of_daily(is_beaten), (&line, Ink::BOLD), (", ", Ink::QUIET), (who, Ink::QUIET)],
        );
        y += 1;
    }
    let advice = match (&daily.to_beat, daily.done) {
        (Some(target), _) => format!("You race {}, on the same food.", target.name),
        (None, true) => "Done for today.".into(),
        (None, false) => "The same for everyone, until midnight UTC.".into(),
    };
    canvas.paragraph(y + i32::from(y > 0), &advice, Hue::Gold.ink());
}

pub struct TodayScreen {
    visitor: Arc<Visitor>,
    today: Option<Today>,
    menu: Menu,
}

impl TodayScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, today: None, menu: Menu::default() }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let Some(today) = &self.today else { return Vec::new() };
        let mut rows: Vec<_> = today.dailies.iter().map(Row::Daily).collect();
        rows.extend(today.news.iter().map(Row::News));
        rows.extend(today.turns().map(Row::Turn));
        rows.extend([Row::Trophies, Row::HallOfFame]);
        rows
    }

    fn current(&self) -> Option<Row<'_>> {
        self.rows().get(self.menu.at).copied()
    }

    async fn choose(&self, row: Row<'_>) -> Next {
        match row {
            Row::Daily(daily) => Ok(Step::Go(daily.destination.clone())),
            Row::Turn(save) => Ok(Step::Go(Destination::Room { code: save.room, watch: false })),
            Row::News(item) => {
                Ok(self.visitor.follow_up(item).await?.map_or(Step::Redraw, Step::Go))
            }
            Row::Trophies => open(TrophiesScreen::new(self.visitor.player(), self.visitor.clone())),
            Row::HallOfFame => open(HallOfFameScreen::new(&self.visitor.hall_of_fame().await?)),
        }
    }
}

#[async_trait]
impl Screen for TodayScreen {
    fn title(&self) -> String {
        "Today".into()
    }

    fn status(&self) -> Option<String> {
        self.today.as_ref().map(|today| today.now.day().to_string())
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let Some(today) = &self.today else { return };
        let labels: Vec<_> =
            self.rows().into_iter().map(|row| row.label(self.visitor.catalog())).collect();
        let sign = if canvas.height >= 20 { 4 } else { 0 };
        let mut page = canvas.middle(64, sign + labels.len() as i32 + 2 + DETAIL_ROWS);
        if sign > 0 {
            let words =
                if today.streak > 0 { counted(today.streak, "day") } else { "today".into() };
            page.rows(0, sign).large(&words, Ink::WIN);
        }
        let list_rows = page.height - sign - DETAIL_ROWS;
        self.menu.draw(&mut page.rows(sign, list_rows).panel(&today.describe_streak()), &labels);
        let mut detail = page.part(2, sign + list_rows + 1, page.width - 4, DETAIL_ROWS - 1);
        match self.current() {
            Some(Row::Daily(daily)) => draw_daily(&mut detail, daily),
            Some(Row::News(item)) => {
                let words = format!(
                    "{}, {}.",
                    describe_news(item, self.visitor.catalog()),
                    today.now.how_long_since(item.added)
                );
                detail.paragraph(0, &words, Ink::PLAIN);
            }
            Some(Row::Turn(save)) => {
                _ = detail.paragraph(0, &format!("{}, room {}.", save.title, save.room), Ink::PLAIN)
            }
            _ => {}
        }
    }

    fn controls(&self) -> Controls {
        Controls::of(&[ACTIONS, LIST])
    }

    fn hints(&self) -> Vec<Hint> {
        match self.current() {
            Some(Row::Daily(daily)) if daily.done => {
                vec![CONFIRM.labelled("play again"), SHARE.hint(), CHOOSE]
            }
            Some(Row::Daily(_) | Row::Turn(_)) => vec![CONFIRM.labelled("play"), CHOOSE],
            Some(Row::News(item)) if item.happening.is_challenge() => {
                vec![CONFIRM.labelled("accept"), DISMISS.labelled("decline"), CHOOSE]
            }
            Some(Row::News(_)) => vec![DISMISS.hint(), CHOOSE],
            _ => vec![CONFIRM.labelled("open"), CHOOSE],
        }
    }

    fn help(&self) -> String {
        "A daily is the same for everyone, and changes at midnight UTC. A day counts for your streak \
         when you finish any of them.\n\n\
         The house bot really plays each day's Snake game, three times. Its runs are on no leaderboard.".into()
    }

    async fn press(&mut self, press: Press) -> Next {
        let count = self.rows().len();
        let chosen = self.menu.press(press, count);
        match (press, self.current()) {
            (_, Some(row)) if chosen.is_some() => self.choose(row).await,
            (Action(SHARE), Some(Row::Daily(DailyState { share: Some(share), .. }))) => {
                open(Handout::copied("Your daily", share.clone()))
            }
            (Action(DISMISS), Some(Row::News(item))) => {
                self.visitor.dismiss(item).await.map(|()| Step::Refresh)
            }
            _ => otherwise(press),
        }
    }

    async fn wait(&mut self) -> Next {
        tokio::time::sleep(self.visitor.until_midnight()).await;
        Ok(Step::Refresh)
    }

    async fn refresh(&mut self) -> Next {
        let today = self.visitor.today().await?;
        if self.today.is_none() {
            // What is waiting comes first, then what is still to do.
            let waiting = today.news.first().is_some_and(|item| item.happening.is_challenge());
            let undone = today.dailies.iter().position(|daily| !daily.done).unwrap_or(0);
            self.menu.at = if waiting { today.dailies.len() } else { undone };
        }
        self.today = Some(today);
        Ok(Step::Redraw)
    }
}
