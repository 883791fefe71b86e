//! A player's records and recent matches. One's own is the history.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, Facts, Intent, LinkTarget, Model, Offer, Page, Row, Step, StepResult, open,
    rivals::{RIVALS, RivalPage, RivalsPage},
    trophies::{self, AchievementsPage, TROPHIES},
};
use crate::{
    base::{Player, Refusal, text::counted},
    engine::MatchId,
    hub::{HallOfFameEntry, Profile, Visitor, count_earned, profile},
    scores::Query,
    store::{PastMatch, Rival, Standing},
    ui::KeyAction,
};

pub const ACTIONS: &[KeyAction] = &[TROPHIES, RIVALS];

const MATCHES_LISTED: u32 = 100;

/// The rows at the top of a profile, in every medium.
pub fn career(profile: &Profile) -> Facts {
    let Profile { career, totals, catalog, .. } = profile;
    let matches = |count| match count {
        1 => "1 match".into(),
        count => format!("{count} matches"),
    };
    // The figures under it add up to this one.
    let played = match career.seen {
        0 if totals.matches > 0 => "only in private".into(),
        seen if seen < totals.matches && profile.is_own => {
            format!("{all}; the last {seen}:", all = matches(totals.matches))
        }
        seen => matches(seen),
    };
    let mut facts = vec![("Played", played)];
    if !career.by_game.is_empty() {
        let games = career
            .by_game
            .iter()
            .map(|(game, count)| format!("{game} {count}", game = catalog.name(game)));
        facts.push(("Games", games.collect::<Vec<_>>().join(", ")));
    }
    if career.record.won + career.record.lost > 0 {
        facts.push((
            "Results",
            format!("{won} won, {lost} lost", won = career.record.won, lost = career.record.lost),
        ));
    }
    if career.best_streak > 0 {
        let (wins, best) = (counted(career.streak, "win"), career.best_streak);
        facts.push(("Streak", format!("{wins}, best {best}")));
    }
    let score = |Rival { name, records, .. }: &Rival| {
        format!(
            "{name} {ahead}-{behind}",
            ahead = records.total.ahead,
            behind = records.total.behind
        )
    };
    match &profile.rivals[..] {
        [] => {}
        rivals if profile.is_own => {
            facts.push(("Rivals", rivals.iter().map(score).collect::<Vec<_>>().join(", ")))
        }
        [rival, ..] => facts.push(("You", rival.standing())),
    }
    if profile.streak > 0 {
        facts.push(("Dailies", format!("{days} in a row", days = counted(profile.streak, "day"))));
    }
    for tally in &profile.tallies {
        let counts: Vec<_> =
            tally.counts.iter().map(|(value, runs)| format!("{value}×{runs}")).collect();
        let name = profile.catalog.find(tally.game).map_or(tally.game, |info| info.name);
        facts.push((name, format!("{} {}", tally.detail, counts.join(" "))));
    }
    facts.push((
        "Earned",
        format!("{earned} achievements", earned = count_earned(&profile.trophies)),
    ));
    // They are newest first, so of two equal places this is the later.
    if let Some(best) = profile.honours.iter().min_by_key(|honour| honour.champion.rank) {
        let (place, board) = (best.place(), &best.board);
        let seasons = match profile.honours.len() - 1 {
            0 => format!("{place} in {board}"),
            others => format!("{place} in {board}, and {others} more"),
        };
        facts.push(("Seasons", seasons));
    }
    let graph = |(game, ratings): &(&str, Vec<u32>)| {
        (format!("{game} rating", game = profile.catalog.name(game)), ratings.clone())
    };
    Facts { heading: "Career".into(), facts, graphs: profile.ratings.iter().map(graph).collect() }
}

fn records(profile: &Profile) -> DataTable {
    let row = |(query, standing): &(Query, Standing)| {
        let pool = if query.bots { " (program)" } else { "" };
        let board = format!("{game} {board}{pool}", game = query.game_name, board = query.board.id);
        let record = query.board.describe(standing.score, &standing.details);
        let links = vec![(0, LinkTarget::Board(query.clone().into(), standing.rank))];
        Row { links, ..Row::of([board, format!("#{}", standing.rank), record]) }
    };
    let advice = if profile.player.guest {
        "Guests are not ranked."
    } else {
        "No records yet. Any puzzle or Snake run sets one."
    };
    DataTable::new("Records", &["Board", "Rank", "Record"], profile.records.iter().map(row))
        .or_else(advice)
}

fn recent_matches(profile: &Profile) -> DataTable {
    let row = |past: &PastMatch| {
        let with = match past.opponents.named.len() + past.opponents.unnamed as usize {
            ..=2 => past.opponents.to_string(),
            many => format!("{many} others"),
        };
        let (game, when) =
            (profile.catalog.name(&past.game), profile.now.how_long_since(past.finished));
        Row {
            key: Some(past.id.to_string()),
            replay: past.has_replay.then_some(past.id),
            offers: past.has_replay.then(|| Offer::primary("replay")).into_iter().collect(),
            ..Row::of([game, past.describe_result(), with, when, past.title.clone()])
        }
    };
    let advice = match profile.totals.matches {
        0 => "Finished matches can be replayed from here.",
        _ => "Private matches show only to those who played them.",
    };
    let columns = ["Game", "Result", "With", "When", "Kind"];
    DataTable::new("Recent matches", &columns, profile.recent.iter().map(row)).or_else(advice)
}

pub fn blocks(profile: &Profile) -> Vec<Block> {
    let mut blocks = vec![
        Block::Facts(career(profile)),
        Block::Table(records(profile)),
        Block::List(recent_matches(profile)),
    ];
    let earned = profile.earned();
    if !earned.is_empty() {
        blocks.push(Block::Table(trophies::table("Achievements", &earned)));
    }
    if !profile.honours.is_empty() {
        let row = |honour: &HallOfFameEntry| {
            let season = honour.champion.month.to_string();
            Row::of([&season, honour.place(), &honour.board, &honour.record])
        };
        let columns = ["Season", "Place", "Board", "Record"];
        let rows = profile.honours.iter().map(row);
        blocks.push(Block::Table(DataTable::new("Seasons", &columns, rows)));
    }
    blocks
}

pub struct ProfilePage {
    visitor: Arc<Visitor>,
    player: Player,
    matches: Vec<MatchId>,
}

impl ProfilePage {
    pub fn new(player: Player, visitor: Arc<Visitor>) -> Self {
        Self { visitor, player, matches: Vec::new() }
    }
}

#[async_trait]
impl Model for ProfilePage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let profile = profile::read(&self.visitor, self.player.clone(), MATCHES_LISTED).await?;
        self.matches = profile.recent.iter().map(|past| past.id).collect();
        let (title, place) = match self.player.id == self.visitor.id() {
            true => ("Your history".into(), Some("history".into())),
            false => (format!("Profile of {player}", player = profile.heading()), None),
        };
        let help = "The player's place on each leaderboard, and their latest matches. Choose one to \
                    replay it.\n\nPrivate matches show only to those who played them.";
        let mut offers = vec![Offer::of(&TROPHIES).or_longer("achievements").typed_as("earned")];
        offers.extend((!profile.rivals.is_empty()).then(|| {
            Offer::labelled(&RIVALS, if profile.is_own { "rivals" } else { "your record" })
        }));
        Ok(Page { place, ..Page::new(title, help, blocks(&profile)).offering(ACTIONS, offers) })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Choose(row) => Ok(Step::Replay(self.matches[row])),
            Intent::Act(TROPHIES, _) => {
                open(AchievementsPage::new(self.player.clone(), self.visitor.clone()))
            }
            Intent::Act(RIVALS, _) if self.player.id == self.visitor.id() => {
                open(RivalsPage::new(self.visitor.clone()))
            }
            Intent::Act(RIVALS, _) => {
                let Player { id, name, .. } = self.player.clone();
                open(RivalPage { visitor: self.visitor.clone(), id, name })
            }
            _ => Ok(Step::Stay),
        }
    }
}
