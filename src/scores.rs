//! Leaderboards, as a screen, a shell and a script each get them.

use std::collections::BTreeMap;

use crate::{
    base::{Day, PlayerId, Refusal, TextTable, refuse, text},
    engine::{Leaderboard, Ranking, Scale},
    kit::GameInfo,
    store::{self, BoardKey, Db, KeptRoom, Period, Standing, leaderboards},
};

/// On each side of the viewer.
const NEIGHBOURS: u32 = 2;

#[derive(Clone, Debug)]
pub struct Query {
    pub game: &'static str,
    pub game_name: &'static str,
    pub board: &'static Leaderboard,
    pub period: Period,
    /// The day whose period it is, if that is not today.
    pub day: Option<Day>,
    pub filters: BTreeMap<String, String>,
    pub friends: bool,
    /// Only its members, for one of them.
    pub club: Option<KeptRoom>,
    pub bots: bool,
    pub limit: u32,
    /// How many rows to pass over first.
    pub skip: u32,
}

impl Query {
    /// The board as a screen first shows it.
    pub fn new(game: &GameInfo, board: &'static Leaderboard) -> Self {
        let period = if board.daily { Period::Day } else { Period::All };
        Self {
            game: game.id,
            game_name: game.name,
            board,
            period,
            day: None,
            filters: BTreeMap::new(),
            friends: false,
            club: None,
            bots: false,
            limit: 10,
            skip: 0,
        }
    }

    pub fn has_periods(&self) -> bool {
        self.board.ranking != Ranking::Latest
    }

    pub fn chart(&self) -> BoardKey {
        BoardKey {
            game: self.game.into(),
            board: self.board.id.into(),
            bots: self.bots,
            period: if self.has_periods() { self.period } else { Period::All },
            filters: self.filters.clone(),
        }
    }

    /// Every row, if the board is narrowed to people whom the viewer knows.
    fn circle(&self, db: Db, viewer: PlayerId) -> store::Result<Option<Vec<Standing>>> {
        match &self.club {
            Some(club) => leaderboards::top_in_club(db, &self.chart(), club.code).map(Some),
            None if self.friends => {
                leaderboards::top_among_friends(db, &self.chart(), viewer).map(Some)
            }
            None => Ok(None),
        }
    }

    pub fn run(mut self, db: Db, viewer: PlayerId) -> store::Result<LeaderboardPage> {
        self.day.take_if(|day| *day == db.now.day());
        let (db, chart) = (self.day.map_or(db, |day| db.on(day)), self.chart());
        let (mut own, mut neighbours) = (None, Vec::new());
        let rows = match self.circle(db, viewer)? {
            Some(rows) => {
                if let Some(at) = rows.iter().position(|row| row.player == viewer) {
                    let reach = NEIGHBOURS as usize;
                    own = Some(rows[at].clone());
                    neighbours =
                        rows[at.saturating_sub(reach)..rows.len().min(at + reach + 1)].to_vec();
                }
                rows.into_iter().skip(self.skip as usize).take(self.limit as usize).collect()
            }
            None => {
                own = leaderboards::standing_of(db, &chart, viewer)?;
                if let Some(own) = &own {
                    neighbours = leaderboards::neighbours(db, &chart, own, NEIGHBOURS)?;
                }
                leaderboards::rows_after(db, &chart, self.skip, self.limit)?
            }
        };
        Ok(LeaderboardPage { query: self, rows, own, neighbours })
    }
}

/// For a game that has no leaderboard.
pub fn where_results_are(game: &str) -> String {
    format!(
        "{game} has no leaderboard. It counts in the standings of the room where it is played, \
         and in that group's table. Your own matches are in your history."
    )
}

pub fn find_leaderboard(game: &GameInfo, name: &str) -> Result<&'static Leaderboard, Refusal> {
    match game.boards.iter().find(|board| board.id.eq_ignore_ascii_case(name)) {
        Some(board) => Ok(board),
        None => refuse!(
            NotFound: "{game} has no board called {name}. Its boards are {boards}",
            game = game.name,
            name = text::quoted(name),
            boards = text::listed(game.boards.iter().map(|board| board.id))
        ),
    }
}

pub fn period_in_words(period: Period) -> &'static str {
    match period {
        Period::Day => "today",
        Period::Week => "this week",
        Period::Month => "this month",
        Period::All => "all time",
    }
}

#[derive(Clone, Debug)]
pub struct LeaderboardPage {
    pub query: Query,
    pub rows: Vec<Standing>,
    /// The viewer's own row, wherever it is.
    pub own: Option<Standing>,
    /// That row, between those next to it.
    pub neighbours: Vec<Standing>,
}

impl LeaderboardPage {
    pub fn title(&self) -> String {
        let Query { game_name, board, period, filters, friends, bots, .. } = &self.query;
        let mut parts = vec![format!("{game_name}: {board}", board = board.title)];
        parts.extend(filters.values().cloned());
        let when = self.query.day.map_or(period_in_words(*period).into(), |day| day.to_string());
        parts.extend(self.query.has_periods().then_some(when));
        parts.extend(friends.then(|| "friends".into()));
        parts.extend(self.query.club.iter().filter_map(|room| room.club.clone()));
        parts.extend(bots.then(|| "programs".into()));
        parts.join(", ")
    }

    pub fn is_own(&self, row: &Standing) -> bool {
        self.own.as_ref().is_some_and(|own| own.player == row.player)
    }

    /// The page, and after it the viewer's row if that is further down.
    pub fn shown(&self) -> impl Iterator<Item = &Standing> {
        self.rows.iter().chain(self.own.iter().filter(|own| own.rank as usize > self.rows.len()))
    }

    pub fn can_replay(&self, row: &Standing) -> bool {
        row.has_public_replay || self.is_own(row)
    }

    /// What the viewer needs to move up a place.
    pub fn next_place(&self) -> Option<String> {
        let own = self.own.as_ref()?;
        let Some(above) = self.neighbours.iter().rfind(|row| row.rank < own.rank) else {
            return Some("You lead.".into());
        };
        let (board, name) = (self.query.board, &above.name);
        Some(match board.scale {
            Scale::Points => {
                format!("{points} more to pass {name}.", points = above.score - own.score + 1)
            }
            Scale::Time | Scale::Words(_) => {
                let result = board.describe(above.score, &above.details);
                format!("To pass {name}, do better than {result}.")
            }
        })
    }

    /// What has parted rows that have the same score, if any here have.
    pub fn tie_break(&self) -> Option<&'static str> {
        let is_tie = |pair: &[Standing]| pair[0].score == pair[1].score;
        let mut pairs = self.rows.windows(2).chain(self.neighbours.windows(2));
        pairs.any(is_tie).then_some("Of equal scores, the earlier ranks higher.")
    }

    /// For a command, with each row's match and its score as a number.
    pub fn table(&self) -> TextTable {
        self.table_of(self.shown(), true)
    }

    pub fn table_of<'a>(
        &self,
        rows: impl Iterator<Item = &'a Standing>,
        for_command: bool,
    ) -> TextTable {
        let board = self.query.board;
        let is_in_words = matches!(board.scale, Scale::Words(_));
        let (unit, shown_details) = match (is_in_words, for_command) {
            (true, true) => (board.unit, board.details),
            (true, false) => ("Record", board.further_details()),
            (false, _) => (board.unit, board.further_details()),
        };
        let details = shown_details.iter().map(|detail| text::capitalised(detail));
        let headings = ["#", "Name", unit].map(String::from).into_iter().chain(details);
        let cells = |row: &Standing| {
            let name = if self.is_own(row) {
                format!("{name} (you)", name = row.name)
            } else {
                row.name.to_string()
            };
            let score = if for_command {
                board.figure(row.score)
            } else {
                board.describe(row.score, &row.details)
            };
            let mut cells = vec![row.rank.to_string(), name, score];
            for &detail in shown_details {
                cells.push(row.details.get(detail).cloned().unwrap_or_default());
            }
            cells.push(row.day.to_string());
            cells.extend(for_command.then(|| row.match_id.to_string()));
            cells
        };
        let last = ["Date".into()].into_iter().chain(for_command.then(|| "Match".into()));
        TextTable::new(headings.chain(last)).with_rows(rows.map(cells))
    }
}
