//! A group's table: who is best among those who play together. The Leaderboard opens on it.

use std::sync::Arc;

use async_trait::async_trait;
use tokio::{sync::watch, time::Instant};

use super::{
    Block, DataTable, Intent, Layout, LinkTarget, Model, Offer, Page, Row, Step, StepResult, Tab,
    Tabs,
    leaderboard::{self, LeaderboardsPage, OTHER_BOARDS, PERIOD},
    open,
    recap::{RECAP, RecapPage},
    replace_with,
    rivals::{RivalPage, RivalsPage},
};
use crate::{
    base::{PlayerId, Refusal, RoomCode, text::listed},
    hub::{
        Visitor,
        groups::{self, SoloScores},
        leaderboards,
    },
    kit::Catalog,
    recap::MOST_NAMED,
    scores::period_in_words,
    store::{Group, GroupTable, Period, TableRow, groups::MATCHES_FOR_A_RANK},
    ui::{
        KeyAction,
        keys::{LEFT, NEXT, PREVIOUS, RIGHT},
    },
};

pub const ACTIONS: &[KeyAction] = &[OTHER_BOARDS, PERIOD, RECAP, LEFT, RIGHT, NEXT, PREVIOUS];

const HELP: &str = "Each match compares every two people in it. Ahead is the share of those in which \
    someone came first, and a level one counts half, so a missed night costs nothing. A rank takes \
    three matches.\n\n\
    Each game's column has the same share, and * marks who holds it. Choose someone for your record \
    against them. Only those with a place in the room see its table.";

/// A column is narrow, so a game has only the longest word of its name.
fn column_of(game: &str, catalog: &Catalog) -> String {
    let name = catalog.name(game);
    name.split(' ').rev().max_by_key(|word| word.len()).unwrap_or(game).into()
}

/// What the ranks leave unsaid: who is level, and who has none.
fn notes(table: &GroupTable) -> Vec<String> {
    let mut notes = Vec::new();
    for level in table.people.chunk_by(|a, b| a.rank == b.rank) {
        let names = match level.len() {
            ..=MOST_NAMED => listed(level.iter().map(|row| &row.name)),
            count => format!("{count} people"),
        };
        match level[0].rank {
            Some(_) if level.len() == 1 => {}
            Some(rank) => {
                notes.push(format!("{names} have the same share, so they share rank {rank}."))
            }
            None => notes.push(format!("A rank takes {MATCHES_FOR_A_RANK} matches.")),
        }
    }
    for pair in table.people.windows(2).filter(|pair| pair[1].rank > pair[0].rank) {
        if pair[0].records.total.percent() == pair[1].records.total.percent() {
            let (above, below) = (&pair[0].name, &pair[1].name);
            notes.push(format!("{above} is above {below} by less than 1%."));
        }
    }
    notes
}

/// People down, and games across.
pub fn standings(table: &GroupTable, viewer: PlayerId, catalog: &Catalog) -> DataTable {
    let games = table.games();
    let holders: Vec<_> = games.iter().map(|game| table.holders(game)).collect();
    let row = |person: &TableRow| {
        let (total, is_own) = (person.records.total, person.player == Some(viewer));
        let mut cells = vec![
            person.rank.map_or("-".into(), |rank| rank.to_string()),
            if is_own {
                format!("{name} (you)", name = person.name)
            } else {
                person.name.to_string()
            },
            format!("{}%", total.percent()),
            person.evenings_won.to_string(),
        ];
        for (game, holders) in games.iter().zip(&holders) {
            let mark =
                if holders.iter().any(|&holder| std::ptr::eq(holder, person)) { "*" } else { "" };
            let record = person.records.games.get(*game);
            cells.push(record.map(|it| format!("{}%{mark}", it.percent())).unwrap_or_default());
        }
        cells.push(total.matches.to_string());
        let offer = Offer::primary(if is_own { "your rivals" } else { "your record" });
        Row {
            key: Some(person.name.to_string()),
            rank: Some(person.rank.unwrap_or(u32::MAX)),
            is_own,
            offers: person.player.map(|_| offer).into_iter().collect(),
            ..Row::of(cells)
        }
    };
    let period = period_in_words(table.period);
    let mut list = DataTable::new(
        format!("{group}, {period}", group = table.group.name()),
        &["#", "Name", "Ahead", "Evenings won"],
        table.people.iter().map(row),
    );
    list.columns.extend(games.iter().map(|game| column_of(game, catalog)));
    list.columns.push("Matches".into());
    list.note = Some(notes(table).join(" ")).filter(|note| !note.is_empty());
    list.or_else(format!("No two people have finished a match here ({period})."))
}

pub fn holders(table: &GroupTable, catalog: &Catalog) -> DataTable {
    let row =
        |game| Row::of([catalog.name(game), listed(table.holders(game).iter().map(|it| &it.name))]);
    DataTable::new("Who holds each game", &["Game", "Held by"], table.games().into_iter().map(row))
}

/// Every board's leader comes before any board's runner-up, since a small panel shows only a few.
fn bests(SoloScores { bests, .. }: &SoloScores, catalog: &Catalog) -> DataTable {
    const PLACES: usize = 3;
    let mut rows = Vec::new();
    for place in 0..PLACES {
        for (query, standings) in bests {
            let Some(row) = standings.get(place) else { continue };
            let record = query.board.describe(row.score, &row.details);
            rows.push(Row::of([
                row.name.to_string(),
                format!("{} {record}", column_of(query.game, catalog)),
            ]));
        }
    }
    DataTable::new("Best alone", &["Name", "Score"], rows)
        .or_else("No member has a solo score yet.")
}

fn dailies(SoloScores { dailies, .. }: &SoloScores, catalog: &Catalog) -> DataTable {
    let rows = dailies.iter().map(|(name, daily)| {
        let (game, result) = (column_of(&daily.game, catalog), catalog.describe_try(daily));
        Row::of([name.to_string(), format!("{game} {result}")])
    });
    DataTable::new("Today's dailies", &["Name", "Result"], rows)
        .or_else("Nobody has done one today.")
}

/// The player's own group if they have one, a club before any other, and otherwise the public boards.
pub async fn leaderboard(visitor: Arc<Visitor>) -> Result<Box<dyn Model>, Refusal> {
    let mut groups = groups::all(&visitor).await?;
    groups.retain(|group| group.has_table);
    Ok(match groups.iter().find(|group| group.club.is_some()).or(groups.first()) {
        Some(group) => Box::new(GroupTablePage::new(visitor, group.room)),
        None => Box::new(LeaderboardsPage::new(visitor, None).await?),
    })
}

pub struct GroupTablePage {
    visitor: Arc<Visitor>,
    room: RoomCode,
    period: Period,
    /// Read once, so that the tabs stay where they are.
    groups: Vec<Group>,
    people: Vec<TableRow>,
    updates: watch::Receiver<()>,
    loaded: Instant,
}

impl GroupTablePage {
    pub fn new(visitor: Arc<Visitor>, room: RoomCode) -> Self {
        let (updates, loaded) = (leaderboards::watch(&visitor), Instant::now());
        Self {
            visitor,
            room,
            period: Period::All,
            groups: Vec::new(),
            people: Vec::new(),
            updates,
            loaded,
        }
    }

    fn tabs(&self) -> [Block; 2] {
        let tab = |label, room, period| {
            let is_current = (room, period) == (self.room, self.period);
            Tab { label, link: LinkTarget::Table(room, period), is_current, shortcut: None }
        };
        let groups = self.groups.iter().map(|group| tab(group.name(), group.room, self.period));
        let periods = Period::ALL.iter().map(|&it| tab(period_in_words(it).into(), self.room, it));
        [
            Block::Tabs(Tabs { label: "Group".into(), tabs: groups.collect(), action: None }),
            Block::Tabs(Tabs {
                label: "Period".into(),
                tabs: periods.collect(),
                action: Some(PERIOD),
            }),
        ]
    }

    fn turn_to_group(&mut self, steps: usize) {
        let at = self.groups.iter().position(|group| group.room == self.room).unwrap_or(0);
        self.room =
            self.groups.iter().cycle().nth(at + steps).map_or(self.room, |group| group.room);
    }

    fn choose(&self, TableRow { player, name, .. }: &TableRow) -> StepResult {
        let visitor = self.visitor.clone();
        match *player {
            Some(id) if id == visitor.id() => open(RivalsPage::new(visitor)),
            Some(id) => open(RivalPage { visitor, id, name: name.clone() }),
            None => Ok(Step::Stay),
        }
    }
}

#[async_trait]
impl Model for GroupTablePage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        self.loaded = Instant::now();
        let (visitor, catalog) = (&self.visitor, self.visitor.catalog());
        let table = groups::table(visitor, Some(self.room), self.period).await?;
        if self.groups.is_empty() {
            self.groups = groups::all(visitor).await?;
            self.groups.retain(|group| group.has_table || group.room == self.room);
            self.groups.sort_by_key(|group| group.club.is_none());
        }
        let solo = groups::solo_scores(visitor, &table).await?;
        let mut blocks = Vec::from(self.tabs());
        blocks.push(Block::List(standings(&table, visitor.id(), catalog)));
        blocks.extend((!table.people.is_empty()).then(|| Block::Table(holders(&table, catalog))));
        blocks.extend([bests(&solo, catalog), dailies(&solo, catalog)].map(Block::Table));
        let mut offers = vec![Offer::labelled(&OTHER_BOARDS, "public boards"), Offer::of(&PERIOD)];
        offers
            .extend(table.people.iter().any(|row| row.evenings_won > 0).then(|| Offer::of(&RECAP)));
        offers.extend((self.groups.len() > 1).then(|| Offer::turning(&[LEFT, RIGHT], "group")));
        self.people = table.people;
        let page = Page::new("Leaderboard", HELP, blocks).at("leaderboard");
        Ok(page.laid_out(Layout::GroupTable).offering(ACTIONS, offers))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let visitor = self.visitor.clone();
        match intent {
            Intent::Choose(row) => return self.choose(&self.people[row]),
            Intent::Act(OTHER_BOARDS, _) => {
                return replace_with(LeaderboardsPage::new(visitor, None).await?);
            }
            Intent::Act(RECAP, _) => return open(RecapPage::new(visitor, self.room, None)),
            Intent::Act(PERIOD, _) => {
                let at = Period::ALL.iter().position(|&period| period == self.period).unwrap_or(0);
                self.period = Period::ALL[(at + 1) % Period::ALL.len()];
            }
            Intent::Act(RIGHT | NEXT, _) => self.turn_to_group(1),
            Intent::Act(LEFT | PREVIOUS, _) => {
                self.turn_to_group(self.groups.len().saturating_sub(1))
            }
            Intent::Follow(LinkTarget::Table(room, period)) => {
                (self.room, self.period) = (room, period)
            }
            _ => {}
        }
        Ok(Step::Stay)
    }

    async fn changed(&mut self) -> StepResult {
        leaderboard::next_update(&self.visitor, self.loaded, &mut self.updates).await
    }
}
