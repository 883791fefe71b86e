//! The leaderboards, and the ways to narrow one.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use tokio::{sync::watch, time::Instant};

use super::{
    Block, DataTable, Intent, LinkTarget, Model, Offer, Page, Placed, Row, Step, StepResult, Tab,
    Tabs, group_table, open,
    sign_in::{After, TAKE_NAME, name_prompt},
};
use crate::{
    base::{Refusal, refuse, text::capitalised},
    engine::MatchId,
    hub::{Visitor, clubs, groups, leaderboards, races},
    scores::{LeaderboardPage, Query, period_in_words},
    store::{KeptRoom, Period, Standing},
    term::Key::Char,
    ui::{
        KeyAction,
        keys::{LEFT, NEXT, PREVIOUS, RIGHT},
    },
};

const RACE: KeyAction =
    KeyAction::new("leaderboard.race", &[Char('g')], "race", "race the row's run");
pub const OTHER_BOARDS: KeyAction = KeyAction::new(
    "leaderboard.other",
    &[Char('o')],
    "other boards",
    "your group, or the public boards",
);
pub const PERIOD: KeyAction =
    KeyAction::new("leaderboard.period", &[Char('p')], "period", "change the period, in UTC");
const CLUB: KeyAction =
    KeyAction::new("leaderboard.club", &[Char('c')], "club", "show only a club of yours");
const FRIENDS: KeyAction =
    KeyAction::new("leaderboard.friends", &[Char('f')], "friends", "show only your friends");
const BOTS: KeyAction =
    KeyAction::new("leaderboard.bots", &[Char('b')], "bots", "show the programs' board");
const FIRST_FILTER: KeyAction =
    KeyAction::new("leaderboard.first-filter", &[Char('l')], "level", "narrow it, as by level");
const SECOND_FILTER: KeyAction = KeyAction::new(
    "leaderboard.second-filter",
    &[Char('a')],
    "arena",
    "narrow it further, as by arena",
);
const FILTERS: &[KeyAction] = &[FIRST_FILTER, SECOND_FILTER];
pub const ACTIONS: &[KeyAction] = &[
    RACE,
    OTHER_BOARDS,
    PERIOD,
    CLUB,
    FRIENDS,
    BOTS,
    FIRST_FILTER,
    SECOND_FILTER,
    TAKE_NAME,
    LEFT,
    RIGHT,
    NEXT,
    PREVIOUS,
];

const ROWS: u32 = 100;
const LEAST_BETWEEN_UPDATES: Duration = Duration::from_secs(1);
const NAME_COLUMN: usize = 1;
const HELP: &str = "The boards update as results come in, and a game's number jumps to it. Each \
                    player has one row, and of two equal scores the earlier ranks higher. Choose a \
                    row to replay its match.";

fn tab(label: impl Into<String>, is_current: bool, query: Query) -> Tab {
    let link = LinkTarget::Board(query.into(), 1);
    Tab { label: label.into(), link, is_current, shortcut: None }
}

/// The other boards of the same game, and then each way to narrow this one.
fn tabs(query: &Query, boards: &[Query]) -> Vec<Tabs> {
    let board = |other: &Query| {
        let is_current = other.board.id == query.board.id;
        tab(capitalised(other.board.id), is_current, if is_current { query } else { other }.clone())
    };
    let of_game = boards.iter().filter(|other| other.game == query.game);
    let mut all =
        vec![Tabs { label: "Board".into(), tabs: of_game.map(board).collect(), action: None }];
    if query.has_periods() {
        let periods = Period::ALL.iter().map(|&period| {
            tab(period_in_words(period), period == query.period, Query { period, ..query.clone() })
        });
        all.push(Tabs { label: "Period".into(), tabs: periods.collect(), action: Some(PERIOD) });
    }
    for (facet, &action) in query.board.facets.iter().zip(FILTERS) {
        let narrowed = |value: Option<&str>| {
            let mut narrowed = query.clone();
            let current = narrowed.filters.remove(facet.name);
            narrowed.filters.extend(value.map(|value| (facet.name.into(), value.into())));
            tab(value.unwrap_or("any"), current.as_deref() == value, narrowed)
        };
        let tabs = [None].into_iter().chain(facet.values.iter().copied().map(Some)).map(narrowed);
        let label = capitalised(facet.name);
        all.push(Tabs { label, tabs: tabs.collect(), action: Some(action) });
    }
    let pool = |(label, bots)| tab(label, bots == query.bots, Query { bots, ..query.clone() });
    let pools = [("people", false), ("programs", true)].map(pool);
    all.push(Tabs { label: "Players".into(), tabs: pools.into(), action: Some(BOTS) });
    all
}

/// A table of some of a board's standings, under the board's title.
pub fn ranking<'a>(
    board: &LeaderboardPage,
    standings: impl Iterator<Item = &'a Standing> + Clone,
) -> DataTable {
    let text = board.table_of(standings.clone(), false);
    let row = |(cells, standing): (_, &Standing)| {
        let replay = board.can_replay(standing).then_some(standing.match_id);
        let race = replay.filter(|_| board.query.board.raceable).map(|_| Offer::of(&RACE));
        Row {
            key: Some(standing.name.to_string()),
            rank: Some(standing.rank),
            is_own: board.is_own(standing),
            links: vec![(NAME_COLUMN, LinkTarget::Player(standing.name.clone()))],
            offers: replay.map(|_| Offer::primary("replay")).into_iter().chain(race).collect(),
            replay,
            ..Row::of(cells)
        }
    };
    let rows = text.rows.iter().zip(standings).map(row);
    DataTable { columns: text.headings.clone(), ..DataTable::menu(board.title(), rows) }
}

fn listed_notes(board: &LeaderboardPage) -> String {
    let notes: Vec<_> =
        board.next_place().into_iter().chain(board.tie_break().map(String::from)).collect();
    notes.join(" ")
}

fn table(board: &LeaderboardPage) -> DataTable {
    let period = period_in_words(board.query.period);
    DataTable {
        when_empty: format!("Nobody is on this board ({period}). Play, and be the first."),
        around_you: ranking(board, board.neighbours.iter()).rows,
        note: Some(listed_notes(board)).filter(|note| !note.is_empty()),
        ..ranking(board, board.rows.iter())
    }
}

/// Only each row's rank, name and score.
pub fn brief_table(board: &LeaderboardPage) -> DataTable {
    const COLUMNS: usize = 3;
    let mut table = table(board);
    table.columns.truncate(COLUMNS);
    for Row { cells, replay, .. } in &mut table.rows {
        cells.truncate(COLUMNS);
        *replay = None;
    }
    table
}

/// `boards` are all that there are.
pub fn blocks(board: &LeaderboardPage, boards: &[Query]) -> Vec<Block> {
    let mut blocks: Vec<_> = tabs(&board.query, boards).into_iter().map(Block::Tabs).collect();
    let placed = |row: &Standing| Placed {
        names: vec![row.name.clone()],
        score: board.query.board.describe(row.score, &row.details),
        is_own: board.is_own(row),
    };
    // A podium with an empty step says less than the table does.
    if board.rows.get(2).is_some_and(|third| third.rank == 3 && third.score > 0) {
        blocks.push(Block::Podium([0, 1, 2].map(|at| board.rows.get(at).map(placed))));
    }
    blocks.push(Block::List(table(board)));
    blocks
}

pub struct LeaderboardsPage {
    visitor: Arc<Visitor>,
    /// Each as the player last narrowed it.
    boards: Vec<Query>,
    current: usize,
    /// Whether each had anyone on it when the page opened.
    has_entries: Vec<bool>,
    has_group: bool,
    clubs: Vec<KeptRoom>,
    replays: Vec<Option<MatchId>>,
    updates: watch::Receiver<()>,
    loaded: Instant,
}

impl LeaderboardsPage {
    /// Opens on the first board that the player has scored on, or else that anyone has.
    pub async fn new(visitor: Arc<Visitor>, club: Option<KeptRoom>) -> Result<Self, Refusal> {
        let every_board = leaderboards::every_query(&visitor).into_iter();
        let boards: Vec<_> =
            every_board.map(|query| Query { limit: ROWS, club: club.clone(), ..query }).collect();
        if boards.is_empty() {
            refuse!(NotFound: "No game here has a leaderboard. Points are in each room's standings");
        }
        let tops = boards.iter().map(|query| Query { limit: 1, ..query.clone() }).collect();
        let tops = leaderboards::read_all(&visitor, tops).await?;
        let has_entries: Vec<_> = tops.iter().map(|top| !top.rows.is_empty()).collect();
        let has_scored = |row: Option<&Standing>| row.is_some_and(|row| row.score > 0);
        let own = tops.iter().position(|top| has_scored(top.own.as_ref()));
        let anyones = tops.iter().position(|top| has_scored(top.rows.first()));
        Ok(Self {
            current: own.or(anyones).or(has_entries.iter().position(|&it| it)).unwrap_or(0),
            has_entries,
            has_group: groups::all(&visitor).await?.iter().any(|group| group.has_table),
            clubs: clubs::rooms(&visitor).await?,
            updates: leaderboards::watch(&visitor),
            visitor,
            boards,
            replays: Vec::new(),
            loaded: Instant::now(),
        })
    }

    fn game_tabs(&self) -> Tabs {
        let current = self.boards[self.current].game;
        // A game's tab leads to the first of its boards that has anyone on it.
        let game = |boards: &[Query]| {
            let mut all = self.boards.iter().zip(&self.has_entries);
            let filled =
                all.find(|(board, has_entries)| board.game == boards[0].game && **has_entries);
            let board = filled.map_or(&boards[0], |(board, _)| board);
            Tab {
                shortcut: self.visitor.catalog().key(board.game),
                ..tab(board.game_name.to_uppercase(), board.game == current, board.clone())
            }
        };
        let tabs = self.boards.chunk_by(|a, b| a.game == b.game).map(game).collect();
        Tabs { label: "Game".into(), tabs, action: None }
    }

    fn offers(&self) -> Vec<Offer> {
        let query = &self.boards[self.current];
        let mut offers = vec![Offer::turning(&[LEFT, RIGHT], "board")];
        offers.extend(self.has_group.then(|| Offer::labelled(&OTHER_BOARDS, "your group")));
        offers.extend(self.visitor.player().guest.then(|| Offer::of(&TAKE_NAME)));
        offers.extend(query.has_periods().then(|| Offer::of(&PERIOD)));
        offers.extend((!self.clubs.is_empty()).then(|| Offer::of(&CLUB).or_longer("next club")));
        let other_view = if query.friends { "everyone" } else { "only friends" };
        offers.push(Offer::of(&FRIENDS).or_longer(other_view));
        let filters = FILTERS.iter().zip(query.board.facets);
        offers.extend(filters.map(|(filter, facet)| Offer::labelled(filter, facet.name)));
        offers.push(Offer::of(&BOTS));
        offers
    }

    fn follow(&mut self, link: LinkTarget) {
        let LinkTarget::Board(query, _) = link else { return };
        let is_same = |board: &Query| board.game == query.game && board.board.id == query.board.id;
        if let Some(at) = self.boards.iter().position(is_same) {
            (self.current, self.boards[at]) = (at, *query);
        }
    }

    fn change_query(&mut self, action: KeyAction) {
        let (count, query) = (self.boards.len(), &mut self.boards[self.current]);
        match action {
            RIGHT | NEXT => self.current = (self.current + 1) % count,
            LEFT | PREVIOUS => self.current = (self.current + count - 1) % count,
            FRIENDS => (query.friends, query.club) = (!query.friends, None),
            CLUB => {
                let current = self.clubs.iter().position(|club| Some(club) == query.club.as_ref());
                let next = self.clubs.get(current.map_or(0, |at| at + 1));
                for query in &mut self.boards {
                    (query.club, query.friends) = (next.cloned(), false);
                }
            }
            _ => {
                let turned = tabs(query, &[]).into_iter().find(|it| it.action == Some(action));
                let Some(Tabs { tabs, .. }) = turned else { return };
                let at = tabs.iter().position(|tab| tab.is_current).unwrap_or(0);
                self.follow(tabs[(at + 1) % tabs.len()].link.clone());
            }
        }
    }
}

#[async_trait]
impl Model for LeaderboardsPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        self.loaded = Instant::now();
        let board = leaderboards::read(&self.visitor, self.boards[self.current].clone()).await?;
        let mut blocks = blocks(&board, &self.boards);
        blocks.insert(0, Block::Tabs(self.game_tabs()));
        if let Some(Block::List(list)) = blocks.last_mut() {
            self.replays = list.rows.iter().map(|row| row.replay).collect();
            if self.visitor.player().guest {
                list.when_empty =
                    "Nobody is here yet. Take a name, and your results will be.".into();
            }
        }
        Ok(Page::new("Leaderboard", HELP, blocks)
            .at(if self.has_group { "public-boards" } else { "leaderboard" })
            .offering(ACTIONS, self.offers()))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Choose(row) => return Ok(self.replays[row].map_or(Step::Stay, Step::Replay)),
            Intent::Act(RACE, Some(row)) if self.boards[self.current].board.raceable => {
                let Some(run) = self.replays[row] else { return Ok(Step::Stay) };
                return races::destination(&self.visitor, run).await.map(Step::Go);
            }
            Intent::Act(OTHER_BOARDS, _) if self.has_group => {
                return group_table::leaderboard(self.visitor.clone()).await.map(Step::Replace);
            }
            Intent::Act(TAKE_NAME, _) if self.visitor.player().guest => {
                return open(name_prompt(&self.visitor, After::Back));
            }
            Intent::Act(action, _) => self.change_query(action),
            Intent::Follow(link) => self.follow(link),
            _ => {}
        }
        Ok(Step::Stay)
    }

    async fn changed(&mut self) -> StepResult {
        next_update(&self.visitor, self.loaded, &mut self.updates).await
    }
}

/// Waits until a board that was read at `loaded` is worth reading again.
pub async fn next_update(
    visitor: &Visitor,
    loaded: Instant,
    updates: &mut watch::Receiver<()>,
) -> StepResult {
    tokio::time::sleep_until(loaded + LEAST_BETWEEN_UPDATES).await;
    // The periods move on at midnight, even if no result comes in.
    let _ = tokio::time::timeout(visitor.until_midnight(), updates.changed()).await;
    Ok(Step::Stay)
}
