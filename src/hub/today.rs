//! What there is for a player to do today, and what they have missed.

use std::{sync::Arc, time::Duration};

use serde::Serialize;

use super::{ClubDate, Destination, Visitor, clubs, links};
use crate::{
    base::{Day, PlayerId, Refusal, Timestamp, text::counted},
    engine::RoomConfig,
    kit::{Catalog, Daily, GameInfo, PlayRequest, Rival, Runner},
    rooms::Play,
    scores::Query,
    store::{self, DailyRow, Db, InboxItem, SavedGame, Standing},
};

/// News stays in sight for this long after it is first shown.
const NEWS_LINGERS: Duration = Duration::from_hours(1);
/// A public hall's round that has stood still for longer is not worth going back to.
const HALL_ROUND_KEPT: Duration = Duration::from_mins(10);

#[derive(Clone, Serialize)]
pub struct ScoreToBeat {
    pub name: Arc<str>,
    pub score: u32,
    /// Whether it is the house bot's run.
    pub house: bool,
    #[serde(skip)]
    runner: Runner,
}

#[derive(Clone, Copy, Serialize)]
pub struct Placing {
    pub rank: u32,
    pub score: u32,
}

#[derive(Serialize)]
pub struct OthersResult {
    pub name: Arc<str>,
    pub result: String,
}

/// One daily, and how a player stands with it.
#[derive(Serialize)]
pub struct DailyState {
    pub game: &'static str,
    pub title: &'static str,
    pub done: bool,
    /// Whether the player has left a try at it unfinished.
    pub begun: bool,
    pub score: Option<u32>,
    /// The try that counts, in a word or two.
    pub result: Option<String>,
    pub share: Option<String>,
    /// The results of friends and of people in the player's groups, best first. They are read only
    /// by [`read_with_others`], and only once the player has done this daily.
    pub others: Vec<OthersResult>,
    /// For a daily that is won or lost: the days in a row on which the first try won.
    pub streak: Option<u32>,
    /// The house's runs and the leader's, lowest first.
    pub ghosts: Vec<ScoreToBeat>,
    /// The lowest of `ghosts` that the player has not passed.
    pub to_beat: Option<ScoreToBeat>,
    /// The player's place in yesterday's, if that had a board and they were on it.
    pub yesterday: Option<Placing>,
    #[serde(skip)]
    pub advice_on_zero: Option<&'static str>,
}

impl DailyState {
    /// Plays the daily, racing `to_beat`.
    pub fn destination(&self, catalog: &Catalog) -> Result<Destination, Refusal> {
        let info = catalog.find(self.game)?;
        let config = info.daily.as_ref().ok_or("That game has no daily")?.config.clone();
        let board = info.board_to_beat(&config);
        let rival = board
            .zip(self.to_beat.as_ref())
            .map(|(board, target)| Rival { board, who: target.runner.clone() });
        Ok(Destination::Play(Box::new(PlayRequest { rival, ..config.into() })))
    }
}

/// What the store knows of one daily, besides the player's try at it.
struct DailyRecord {
    is_begun: bool,
    leader: Option<Box<Standing>>,
    yesterday: Option<Placing>,
    streak: Option<u32>,
}

impl DailyRecord {
    fn read(db: Db, me: PlayerId, info: &GameInfo, daily: &Daily) -> store::Result<Self> {
        let is_begun = store::dailies::unfinished(db, me, db.now.day(), info.id)?.is_some();
        let mut record = Self { is_begun, leader: None, yesterday: None, streak: None };
        if let Some(board) = info.board_to_beat(&daily.config) {
            let chart = Query::new(info, board).chart();
            let leader = store::leaderboards::top(db, &chart, 1)?.pop();
            record.leader = leader.filter(|leader| leader.player != me).map(Box::new);
            let own = store::leaderboards::standing_of(db.on(Day(db.now.day().0 - 1)), &chart, me)?;
            record.yesterday = own.map(|own| Placing { rank: own.rank, score: own.score });
        }
        if daily.is_won_or_lost {
            record.streak = store::dailies::wins_in_a_row(db, me, info.id, db.now)?;
        }
        Ok(record)
    }
}

pub struct Today {
    pub now: Timestamp,
    pub streak: u32,
    /// Whether today is already a day of that streak.
    pub has_played: bool,
    /// In the lobby's order of games.
    pub dailies: Vec<DailyState>,
    /// The lines of every daily that is done, to paste into a chat.
    pub share: Option<String>,
    /// The games that are worth continuing.
    pub saves: Vec<SavedGame>,
    pub evenings: Vec<ClubDate>,
    /// Challenges first, and then newest first.
    pub news: Vec<InboxItem>,
    /// Whether the player has results, and an account that no code would get back.
    pub needs_recovery_code: bool,
}

impl Today {
    pub fn turns(&self) -> impl Iterator<Item = &SavedGame> {
        self.saves.iter().filter(|save| save.your_turn)
    }

    /// `after` is a game that has just been played. It is passed over, since a Snake run with no
    /// apple leaves its daily undone.
    pub fn next_daily(&self, after: Option<&str>) -> Option<&DailyState> {
        self.dailies.iter().find(|daily| !daily.done && Some(daily.game) != after)
    }
}

/// Today's daily with the options that its seed has chosen, if it chooses any.
pub fn as_seeded(visitor: &Visitor, daily: &Daily) -> Option<RoomConfig> {
    let seed = visitor.hub.store.daily_seed(&daily.config.rules, visitor.now().day());
    daily.as_seeded.map(|config_of| config_of(seed))
}

/// Thousands of lobbies may be waiting on this at once, so it holds little until the store has answered.
pub async fn read(visitor: &Visitor) -> Result<Today, Refusal> {
    let now = visitor.now();
    let day = now.day();
    let catalog = visitor.hub.catalog.clone();
    let read = move |db: Db, me| {
        let records = catalog.dailies().map(|(info, daily)| DailyRecord::read(db, me, info, daily));
        let records = records.collect::<store::Result<Vec<_>>>()?;
        let finished = store::dailies::since(db, me, day)?;
        let has_played = finished.iter().any(|row| row.day == day && row.played.is_some());

        let lacks_code = store::players::get(db, me)?
            .is_some_and(|row| !row.player.guest && !row.has_recovery_code);
        let needs_recovery_code = lacks_code && store::history::totals(db, me)?.matches > 0;
        let today = Today {
            needs_recovery_code,
            now,
            streak: store::dailies::streak(db, me, now)?,
            has_played,
            dailies: Vec::new(),
            share: None,
            saves: store::saved_games::of_player(db, &*catalog, me)?,
            evenings: Vec::new(),
            news: store::inbox::items(db, me)?,
        };
        Ok((today, finished, records, store::places::clubs_with_appointments(db, me)?))
    };
    let (mut today, finished, records, clubs) = visitor.read(read).await?;

    today.evenings = clubs::dates_of(visitor, clubs).await?;
    today.saves.retain(|save| !save.access.is_hall() || save.updated.after(HALL_ROUND_KEPT) > now);
    today.news.retain(|item| {
        item.event.is_challenge() || item.seen.is_none_or(|seen| seen.after(NEWS_LINGERS) > now)
    });
    today.saves.retain(|save| !visitor.catalog().is_switched_off(&save.game));
    today.news.sort_by_key(|item| !item.event.is_challenge());
    for ((info, daily), record) in visitor.catalog().dailies().zip(records) {
        let own = finished.iter().find(|row| row.game == info.id && row.day == day);
        let ghosts = ghosts(visitor, daily, day, record.leader).await;
        let score = own.and_then(|own| own.score);
        let to_beat = ghosts.iter().find(|ghost| ghost.score >= score.unwrap_or(0)).cloned();
        today.dailies.push(DailyState {
            game: info.id,
            title: daily.title,
            // A puzzle that is given up is done too, since only its first try counts.
            done: own.is_some_and(|own| own.played.is_some() || own.score.is_none()),
            begun: record.is_begun,
            advice_on_zero: daily.advice_on_zero,
            result: own.map(|own| visitor.catalog().describe_try(own)),
            share: own.map(|own| lines_to_share(visitor, own, today.streak)),
            others: Vec::new(),
            score,
            streak: record.streak,
            ghosts,
            to_beat,
            yesterday: record.yesterday,
        });
    }
    let done = today.dailies.iter().filter(|daily| daily.done);
    let own = done
        .filter_map(|daily| finished.iter().find(|row| row.game == daily.game && row.day == day));
    today.share = lines_of_day(visitor, &own.collect::<Vec<_>>(), today.streak);
    Ok(today)
}

/// As [`read`], with the results of the people whom the player knows.
pub async fn read_with_others(visitor: &Visitor) -> Result<Today, Refusal> {
    let mut today = read(visitor).await?;
    for (name, row) in visitor.read(store::dailies::of_circle_today).await? {
        if let Some(daily) = today.dailies.iter_mut().find(|it| it.game == row.game && it.done) {
            daily.others.push(OthersResult { name, result: visitor.catalog().describe_try(&row) });
        }
    }
    Ok(today)
}

/// Adds the streak, and where to play.
fn signed(visitor: &Visitor, mut lines: Vec<String>, streak: u32) -> String {
    if streak > 1 {
        lines.push(format!("🔥 {days} in a row", days = counted(streak, "day")));
    }
    lines.push(links::page(visitor, "").unwrap_or_else(|| visitor.config().address.ssh()));
    lines.join("\n")
}

fn lines_to_share(visitor: &Visitor, daily: &DailyRow, streak: u32) -> String {
    let heading =
        format!("Daily {game}, {day}", game = visitor.catalog().name(&daily.game), day = daily.day);
    signed(
        visitor,
        vec![heading, visitor.catalog().describe_share(&daily.game, &daily.share)],
        streak,
    )
}

fn lines_of_day(visitor: &Visitor, dailies: &[&DailyRow], streak: u32) -> Option<String> {
    let (catalog, mut lines) =
        (visitor.catalog(), vec![format!("Dailies, {day}", day = dailies.first()?.day)]);
    for DailyRow { game, share, .. } in dailies {
        lines.push(format!("{} {}", catalog.name(game), catalog.describe_share(game, share)));
    }
    Some(signed(visitor, lines, streak))
}

/// For whoever has just finished a daily: the lines to paste into a chat.
pub fn share(visitor: &Visitor, play: &Play) -> Option<String> {
    play.daily().map(|(daily, streak)| lines_to_share(visitor, daily, *streak))
}

async fn ghosts(
    visitor: &Visitor,
    daily: &Daily,
    day: Day,
    leader: Option<Box<Standing>>,
) -> Vec<ScoreToBeat> {
    let runs = visitor.hub.rooms.house_runs(&daily.config, day).await;
    let house = runs.iter().map(|run| ScoreToBeat {
        name: run.medal.runner().into(),
        score: run.score,
        house: true,
        runner: Runner::House(run.medal),
    });
    let leader = leader.map(|it| ScoreToBeat {
        name: it.name,
        score: it.score,
        house: false,
        runner: Runner::Leader,
    });
    let mut ghosts: Vec<_> = house.chain(leader).collect();
    ghosts.sort_by_key(|ghost| ghost.score);
    ghosts
}

/// Notes that a screen has shown this news. It is not waited for: if it fails, the news shows again.
pub fn mark_seen(visitor: &Visitor, today: &Today) {
    let unseen = today.news.iter().filter(|item| item.seen.is_none());
    if let Some(newest) = unseen.map(|item| item.id).max() {
        let me = visitor.id();
        drop(visitor.hub.store.write(move |db| store::inbox::mark_seen(db, me, newest)));
    }
}
