use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use tokio::time::Instant;

use super::{
    podium::{self, Placed},
    replay::ReplayScreen,
    screen::{Next, Screen, Step, otherwise},
};
use crate::{
    base::{Refusal, text::capitalised},
    games::GAME_KEYS,
    hub::{Destination, StandingsWatch, Visitor, race_against},
    scores::{LeaderboardPage, Query, period_in_words},
    store::{KeptRoom, Period, Standing},
    term::Key,
    ui::{
        Canvas, Controls, Hint, Hue, Ink, KeyAction, Menu,
        Press::{self, Action},
        Tab,
        keys::*,
    },
};

const RACE: KeyAction =
    KeyAction::new("leaderboard.race", &[Key::Char('g')], "race", "race the row's run");
const PERIOD: KeyAction =
    KeyAction::new("leaderboard.period", &[Key::Char('p')], "period", "change the period, in UTC");
const CLUB: KeyAction =
    KeyAction::new("leaderboard.club", &[Key::Char('c')], "club", "show only a club of yours");
const FRIENDS: KeyAction =
    KeyAction::new("leaderboard.friends", &[Key::Char('f')], "friends", "show only your friends");
const BOTS: KeyAction =
    KeyAction::new("leaderboard.bots", &[Key::Char('b')], "bots", "show the programs' board");
const FIRST_FILTER: KeyAction = KeyAction::new(
    "leaderboard.first-filter",
    &[Key::Char('l')],
    "level",
    "narrow it, as by level",
);
const SECOND_FILTER: KeyAction = KeyAction::new(
    "leaderboard.second-filter",
    &[Key::Char('a')],
    "arena",
    "narrow it further, as by arena",
);
const FILTERS: &[KeyAction] = &[FIRST_FILTER, SECOND_FILTER];
pub const ACTIONS: &[KeyAction] =
    &[RACE, PERIOD, CLUB, FRIENDS, BOTS, FIRST_FILTER, SECOND_FILTER, LEFT, RIGHT, NEXT, PREVIOUS];

const ROWS: u32 = 100;
/// Clicks on a tab are numbered from here, clear of those on rows.
const FIRST_TAB: usize = 1000;
const LEAST_BETWEEN_UPDATES: Duration = Duration::from_secs(1);

pub struct LeaderboardScreen {
    visitor: Arc<Visitor>,
    boards: Vec<Query>,
    clubs: Vec<KeptRoom>,
    tab: usize,
    page: Option<LeaderboardPage>,
    menu: Menu,
    updates: StandingsWatch,
    loaded: Instant,
}

fn draw_podium(canvas: &mut Canvas, page: &LeaderboardPage) {
    let placed = |row: &Standing| Placed {
        names: row.name.to_string(),
        score: page.query.board.describe(row.score, &row.details),
        is_own: page.is_own(row),
    };
    podium::draw(canvas, [0, 1, 2].map(|rank| page.rows.get(rank).map(placed)));
}

impl LeaderboardScreen {
    /// Opens on the first board that the player is on, or else that anyone is.
    pub async fn new(visitor: Arc<Visitor>, club: Option<KeptRoom>) -> Result<Self, Refusal> {
        let boards: Vec<_> = visitor
            .every_leaderboard()
            .into_iter()
            .map(|query| Query { limit: ROWS, club: club.clone(), ..query })
            .collect();
        let tops = boards.iter().map(|query| Query { limit: 1, ..query.clone() }).collect();
        let tops = visitor.leaderboards(tops).await?;
        let tab = tops.iter().position(|page| page.own.is_some());
        let tab = tab.or(tops.iter().position(|page| !page.rows.is_empty())).unwrap_or(0);
        let updates = visitor.watch_standings();
        Ok(Self {
            clubs: visitor.club_rooms().await?,
            visitor,
            boards,
            tab,
            page: None,
            menu: Menu::default(),
            updates,
            loaded: Instant::now(),
        })
    }

    /// The games, and under them the boards of the current one.
    fn draw_tabs(&self, canvas: &mut Canvas) {
        let current = &self.boards[self.tab];
        let (mut games, mut boards) = (Vec::new(), Vec::new());
        for (tab, query) in self.boards.iter().enumerate() {
            let click = FIRST_TAB + tab;
            if tab == 0 || self.boards[tab - 1].game != query.game {
                games.push(Tab {
                    label: query.game_name.to_uppercase(),
                    click,
                    is_current: query.game == current.game,
                });
            }
            if query.game == current.game {
                boards.push(Tab {
                    label: capitalised(query.board.id),
                    click,
                    is_current: tab == self.tab,
                });
            }
        }
        canvas.rows(0, 1).tabs(&games, Hue::Pink.fill().bold());
        canvas.rows(1, 1).tabs(&boards, Hue::Cyan.fill());
    }

    fn draw_rows(&self, canvas: &mut Canvas, page: &LeaderboardPage) {
        if page.rows.is_empty() {
            let period = period_in_words(page.query.period);
            let advice = match self.visitor.player().guest {
                true => "Nobody is here yet. Take a name under Account, and your results will be."
                    .into(),
                false => format!("Nobody is on this board ({period}). Play, and be the first."),
            };
            return canvas.empty_state(&advice);
        }
        // Those around the viewer stay in sight under the list, if the list may not show them.
        let is_far_down = page.own.as_ref().is_some_and(|own| own.rank as i32 + 3 > canvas.height);
        let reach = if canvas.height >= 14 { 2 } else { 1 };
        let is_near = |row: &&Standing| {
            page.own.as_ref().is_some_and(|own| own.rank.abs_diff(row.rank) <= reach)
        };
        let pinned: Vec<_> =
            page.neighbours.iter().filter(|_| is_far_down).filter(is_near).collect();
        let table = page.table_of(page.rows.iter().chain(pinned.iter().copied()), false);
        let lines = table.lines((canvas.width - 2).max(0) as usize);
        let (listed, around) = lines[1..].split_at(page.rows.len());

        let mut bottom = canvas.height;
        if let Some(next_place) = page.next_place() {
            bottom -= 1;
            canvas.text(2, bottom, &next_place, Hue::Gold.ink());
        }
        for (line, row) in around.iter().zip(&pinned).rev() {
            bottom -= 1;
            canvas.text(2, bottom, line, if page.is_own(row) { Ink::FOCUS } else { Ink::PLAIN });
        }
        if is_far_down {
            bottom -= 1;
            canvas.rows(bottom, 1).fill("─", Ink::QUIET);
        }
        canvas.text(2, 0, &lines[0], Ink::QUIET);
        self.menu.draw(&mut canvas.rows(1, bottom - 1), listed);
    }

    fn can_replay(&self) -> bool {
        self.page
            .as_ref()
            .is_some_and(|page| page.rows.get(self.menu.at).is_some_and(|row| page.can_replay(row)))
    }

    /// Returns whether the key was for the query.
    fn change_query(&mut self, press: Press) -> bool {
        let (count, query) = (self.boards.len(), &mut self.boards[self.tab]);
        let filter = FILTERS.iter().position(|&filter| press == Action(filter));
        match (press, filter.and_then(|at| query.board.facets.get(at))) {
            (Action(RIGHT | NEXT), _) => self.tab = (self.tab + 1) % count,
            (Action(LEFT | PREVIOUS), _) => self.tab = (self.tab + count - 1) % count,
            (Press::Typed(Key::Char(digit)), _) => {
                let is_keyed =
                    |query: &Query| self.visitor.catalog().key(query.game) == Some(digit);
                let Some(tab) = self.boards.iter().position(is_keyed) else { return false };
                self.tab = tab;
            }
            (Press::Pick(tab @ FIRST_TAB..), _) => self.tab = (tab - FIRST_TAB) % count,
            (Action(PERIOD), _) => {
                query.period = Period::ALL[(query.period as usize + 1) % Period::ALL.len()]
            }
            (Action(FRIENDS), _) => (query.friends, query.club) = (!query.friends, None),
            (Action(CLUB), _) if !self.clubs.is_empty() => {
                let current = self.clubs.iter().position(|club| Some(club) == query.club.as_ref());
                let next = self.clubs.get(current.map_or(0, |at| at + 1));
                for query in &mut self.boards {
                    (query.club, query.friends) = (next.cloned(), false);
                }
            }
            (Action(BOTS), _) => query.bots = !query.bots,
            (_, Some(facet)) => {
                let old = query.filters.remove(facet.name);
                let next = old
                    .and_then(|old| facet.values.iter().position(|value| *value == old))
                    .map_or(0, |at| at + 1);
                query
                    .filters
                    .extend(facet.values.get(next).map(|&value| (facet.name.into(), value.into())));
            }
            _ => return false,
        }
        true
    }
}

#[async_trait]
impl Screen for LeaderboardScreen {
    fn title(&self) -> String {
        "Leaderboard".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut stage = canvas.middle(100, 42);
        self.draw_tabs(&mut stage);
        let Some(page) = &self.page else { return };
        let podium = match stage.height {
            _ if page.rows.is_empty() => 0,
            30.. => 10,
            20.. => 5,
            _ => 0,
        };
        if podium > 0 {
            draw_podium(&mut stage.rows(2, podium), page);
        }
        self.draw_rows(
            &mut stage.rows(2 + podium, stage.height - 2 - podium).panel(&page.title()),
            page,
        );
    }

    fn controls(&self) -> Controls {
        Controls { typed_moves: GAME_KEYS, ..Controls::of(&[ACTIONS, LIST]) }
    }

    fn hints(&self) -> Vec<Hint> {
        let query = &self.boards[self.tab];
        let mut hints = vec![Hint::of(&[LEFT, RIGHT], "board")];
        hints.extend(self.can_replay().then(|| CONFIRM.labelled("replay")));
        hints.extend((query.board.raceable && self.can_replay()).then(|| RACE.hint()));
        hints.extend(query.has_periods().then(|| PERIOD.hint()));
        hints.extend((!self.clubs.is_empty()).then(|| CLUB.hint()));
        hints.push(FRIENDS.hint());
        hints.extend(
            FILTERS
                .iter()
                .zip(query.board.facets)
                .map(|(filter, facet)| filter.labelled(facet.name)),
        );
        hints.push(BOTS.hint());
        hints
    }

    fn help(&self) -> String {
        "Left and Right go through the boards, which update as results come in, and a game's number \
         jumps to it. Each player has one row, and of two equal scores the earlier ranks higher. Choose a row to replay its match."
.into()
    }

    async fn press(&mut self, press: Press) -> Next {
        if self.change_query(press) {
            self.menu.at = 0;
            return Ok(Step::Refresh);
        }
        let rows = self.page.as_ref().map_or(&[][..], |page| &page.rows);
        let chosen = self.menu.press(press, rows.len());
        match rows.get(self.menu.at).filter(|_| self.can_replay()) {
            Some(row) if chosen.is_some() => ReplayScreen::open(&self.visitor, row.match_id).await,
            Some(row) if press == Action(RACE) && self.boards[self.tab].board.raceable => {
                let run = self.visitor.playback(row.match_id).await?;
                Ok(Step::Go(Destination::Play(Box::new(race_against(run.id, &run.config).into()))))
            }
            _ => otherwise(press),
        }
    }

    async fn wait(&mut self) -> Next {
        tokio::time::sleep_until(self.loaded + LEAST_BETWEEN_UPDATES).await;
        self.visitor.standings_changed(&mut self.updates).await;
        Ok(Step::Refresh)
    }

    async fn refresh(&mut self) -> Next {
        let query = self.boards[self.tab].clone();
        self.loaded = Instant::now();
        self.page = Some(self.visitor.leaderboard(query).await?);
        Ok(Step::Redraw)
    }
}
