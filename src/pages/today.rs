//! Today in full: each daily, each game that waits, and the news, to be acted on.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;

use super::{
    Block, DataTable, Intent, Mark, Model, Offer, Page, Row, Step, StepResult, TextLine, Tone,
    account::ask_for_code, hall_of_fame::HallOfFame, join, open, prompt::CopyPage,
    trophies::AchievementsPage,
};
use crate::{
    accounts::CodeKind,
    base::{
        Refusal, Timestamp,
        text::{capitalised, counted, listed},
    },
    hub::{ClubDate, DailyState, Today, Visitor, challenges, describe_news, describe_turn, today},
    kit::Catalog,
    store::{InboxItem, SavedGame},
    term::Key::Char,
    ui::{Hue, KeyAction},
};

pub const SHARE: KeyAction =
    KeyAction::new("share", &[Char('y')], "share", "copy your results, to paste into a chat");
const DISMISS: KeyAction = KeyAction::new(
    "today.dismiss",
    &[Char('x')],
    "dismiss",
    "decline a challenge, or drop some news",
);
pub const NEXT_DAILY: KeyAction = KeyAction::new(
    "next-daily",
    &[Char('o')],
    "next daily",
    "go on to the next of today's dailies",
);
pub const ACTIONS: &[KeyAction] = &[NEXT_DAILY, SHARE, DISMISS];
/// The rest of the others' results are in the row's detail.
const MOST_BESIDE_YOURS: usize = 3;
/// Older news says how old it is.
const FRESH: Duration = Duration::from_hours(24);
const HELP: &str = "A daily is the same for everyone, and changes at midnight UTC. A day counts for \
                    your streak when you finish any of them. Once you have played one, your friends' and your groups' \
                    results are beside yours.\n\nThe house bot really plays each \
                    day's Snake game, three times. Its runs are on no leaderboard.";

#[derive(Clone, Copy)]
enum Item<'a> {
    Daily(&'a DailyState),
    Turn(&'a SavedGame),
    Evening(&'a ClubDate),
    News(&'a InboxItem),
    RecoveryCode,
}

/// The dailies, then whatever waits for the player, the rest of the news, and their own games.
fn items(today: &Today) -> Vec<Item<'_>> {
    let (challenges, news): (Vec<_>, Vec<_>) =
        today.news.iter().partition(|item| item.event.is_challenge());
    let mut items: Vec<_> = today.dailies.iter().map(Item::Daily).collect();
    items.extend(challenges.into_iter().map(Item::News));
    items.extend(today.evenings.iter().map(Item::Evening));
    let (alone, with_others): (Vec<_>, Vec<_>) =
        today.turns().partition(|save| save.access.is_solo());
    items.extend(with_others.into_iter().map(Item::Turn));
    items.extend(today.needs_recovery_code.then_some(Item::RecoveryCode));
    items.extend(news.into_iter().map(Item::News));
    items.extend(alone.into_iter().map(Item::Turn));
    items
}

fn mark_of(is_done: bool) -> Mark {
    if is_done { Mark::Done } else { Mark::ToDo }
}

fn daily_line(daily: &DailyState) -> String {
    let mut parts = Vec::new();
    match (daily.score, &daily.to_beat) {
        (Some(_), _) if !daily.done => parts.extend(daily.advice_on_zero.map(String::from)),
        (Some(score), Some(target)) => {
            parts.push(format!("{score} so far, {target} to beat", target = target.score))
        }
        (Some(score), None) if !daily.ghosts.is_empty() => {
            parts.push(format!("you scored {score}"))
        }
        _ if daily.done => parts.extend(daily.result.clone()),
        (_, Some(target)) => {
            parts.push(format!("beat {score} ({name})", score = target.score, name = target.name))
        }
        _ if daily.begun => parts.push("begun".into()),
        _ => parts.push("to do".into()),
    }
    let streak = daily.streak.filter(|&days| days > 0);
    parts.extend(streak.map(|days| format!("{days} solved in a row")));
    let mut line = format!("{title}: {details}", title = daily.title, details = parts.join(", "));
    for other in daily.others.iter().take(MOST_BESIDE_YOURS) {
        line += &format!(" · {} {}", other.name, other.result);
    }
    line
}

fn yesterday(daily: &DailyState) -> Option<String> {
    let placing = daily.yesterday?;
    Some(format!(
        "Yesterday: #{rank} in {game}, with {score}",
        rank = placing.rank,
        game = daily.title,
        score = placing.score
    ))
}

pub fn streak(today: &Today) -> String {
    let days = counted(today.streak, "day");
    match today.streak {
        0 => "Play a daily to start a streak".into(),
        _ if today.has_played => format!("Streak: {days}"),
        _ => format!("Streak: {days}. Play a daily to keep it"),
    }
}

impl Item<'_> {
    fn headline(self, now: Timestamp, catalog: &Catalog) -> (Mark, String) {
        match self {
            Self::Daily(daily) => (mark_of(daily.done), daily_line(daily)),
            Self::Evening(date) => (Mark::Star, date.line()),
            Self::Turn(save) if save.access.is_solo() => (Mark::News, describe_turn(save, catalog)),
            Self::Turn(save) => (Mark::Waiting, describe_turn(save, catalog)),
            Self::RecoveryCode => (Mark::ToDo, "Make a recovery code".into()),
            Self::News(item) => {
                let mark = if item.event.is_challenge() { Mark::Waiting } else { Mark::News };
                let (age, news) =
                    (capitalised(&now.how_long_since(item.added)), describe_news(item, catalog));
                (mark, if item.added.after(FRESH) > now { news } else { format!("{age}: {news}") })
            }
        }
    }

    fn offers(self) -> Vec<Offer> {
        let decline = Offer { label: "decline", ..Offer::dangerous(&DISMISS, "again to decline") };
        match self {
            Self::Daily(daily) if daily.done => vec![Offer::primary("play again")],
            Self::RecoveryCode => vec![Offer::primary("make it")],
            Self::Evening(_) => vec![Offer::primary("go to the club")],
            Self::Daily(_) | Self::Turn(_) => vec![Offer::primary("play")],
            Self::News(it) if it.event.is_challenge() => vec![Offer::primary("accept"), decline],
            Self::News(_) => vec![Offer::of(&DISMISS)],
        }
    }

    fn row(self, today: &Today, catalog: &Catalog) -> Row {
        let (mark, headline) = self.headline(today.now, catalog);
        let advice = |text: &str| vec![Tone::Quiet.line(text)];
        let (key, detail) = match self {
            Self::Daily(daily) => (daily.game.into(), daily_in_detail(daily)),
            Self::Evening(date) => (
                format!("club {room}", room = date.room),
                advice("In the club's room you can say whether you are coming."),
            ),
            Self::Turn(SavedGame { title, room, .. }) => {
                (room.to_string(), advice(&format!("{title}, room {room}.")))
            }
            Self::RecoveryCode => {
                ("code".into(), advice("It gets your results back if you lose your key."))
            }
            Self::News(item) => (item.id.to_string(), Vec::new()),
        };
        let offers = self.offers();
        Row { key: Some(key), mark: Some(mark), detail, offers, ..Row::of([headline]) }
    }
}

/// A line for each thing that there is to do or to know. Each daily has one, and those come first.
pub fn headlines(today: &Today, catalog: &Catalog) -> Vec<(Mark, String)> {
    let mut lines: Vec<_> =
        items(today).into_iter().map(|item| item.headline(today.now, catalog)).collect();
    let placings = today.dailies.iter().filter_map(yesterday);
    lines.extend(placings.map(|line| (Mark::News, line)));
    lines
}

fn daily_in_detail(daily: &DailyState) -> Vec<TextLine> {
    let mut lines = Vec::new();
    if daily.others.len() > MOST_BESIDE_YOURS {
        let rest =
            daily.others[MOST_BESIDE_YOURS..].iter().map(|it| format!("{} {}", it.name, it.result));
        lines.push(Tone::Plain.line(format!("Also: {others}.", others = listed(rest))));
    }
    for ghost in daily.ghosts.iter().rev() {
        let (name, score) = (&ghost.name, ghost.score);
        let text = match ghost.house {
            true => format!("{score:3}  {name}, the house"),
            false => format!("{score:3}  {name}, leads today"),
        };
        let mark = Some(mark_of(daily.score.is_some_and(|own| own > score)));
        lines.push(TextLine { mark, ..Tone::Plain.line(text) });
    }
    lines.push(Tone::Gold.line(match (&daily.to_beat, daily.done) {
        (Some(target), _) => format!("You race {name}, on the same food.", name = target.name),
        (None, true) => "Done for today.".into(),
        (None, false) => "The same for everyone, until midnight UTC.".into(),
    }));
    lines.extend(yesterday(daily).map(|line| Tone::Plain.line(format!("{line}."))));
    lines
}

/// Once all are done it opens Today, which has the day's results.
pub async fn play_next_daily(visitor: &Arc<Visitor>, after: Option<&str>) -> StepResult {
    match today::read(visitor).await?.next_daily(after) {
        Some(daily) => daily.destination(visitor.catalog()).map(Step::Go),
        None => open(TodayPage::new(visitor.clone())),
    }
}

pub struct TodayPage {
    visitor: Arc<Visitor>,
    today: Option<Today>,
}

impl TodayPage {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, today: None }
    }
}

#[async_trait]
impl Model for TodayPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let today = &*self.today.insert(today::read_with_others(&self.visitor).await?);
        let rows = items(today).into_iter().map(|item| item.row(today, self.visitor.catalog()));
        let elsewhere = ["Achievements, and things to wear", "Hall of fame"]
            .map(|label| Row { mark: Some(Mark::Star), ..Row::item(label, "open") });
        let mut list = DataTable::menu(streak(today), rows.chain(elsewhere));
        // What is waiting comes first, then what is still to do.
        list.start = if today.news.iter().any(|item| item.event.is_challenge()) {
            today.dailies.len()
        } else {
            today.dailies.iter().position(|daily| !daily.done).unwrap_or(0)
        };
        let sign = if today.streak > 0 { counted(today.streak, "day") } else { "today".into() };
        let blocks = vec![Block::Headline(sign, Hue::Gold), Block::List(list)];
        let status = vec![today.now.day().to_string()];
        let next = today.next_daily(None).map(|_| Offer::of(&NEXT_DAILY));
        let share = today.share.as_ref().map(|_| Offer::of(&SHARE).or_longer("share the day"));
        let offers = next.into_iter().chain(share).collect();
        Ok(Page {
            status,
            ..Page::new("Today", HELP, blocks).at("today").offering(ACTIONS, offers)
        })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let (visitor, items) = (&self.visitor, self.today.as_ref().map(items).unwrap_or_default());
        match intent {
            Intent::Choose(row) => match items.get(row) {
                Some(Item::Daily(daily)) => daily.destination(visitor.catalog()).map(Step::Go),
                Some(Item::Evening(date)) => join(date.room),
                Some(Item::Turn(save)) => join(save.room),
                Some(Item::News(item)) => {
                    Ok(challenges::follow_up(visitor, item).await?.map_or(Step::Stay, Step::Go))
                }
                Some(Item::RecoveryCode) => ask_for_code(visitor, CodeKind::Recovery).await,
                None if row == items.len() => {
                    open(AchievementsPage::new(visitor.player(), visitor.clone()))
                }
                None => open(HallOfFame(visitor.clone())),
            },
            Intent::Act(NEXT_DAILY, _)
                if self.today.as_ref().is_some_and(|it| it.next_daily(None).is_some()) =>
            {
                play_next_daily(visitor, None).await
            }
            Intent::Act(SHARE, _) => match self.today.as_ref().and_then(|it| it.share.clone()) {
                Some(lines) => open(CopyPage::copied("Your day", lines)),
                None => Err("Finish a daily first, and it will have lines to share".into()),
            },
            Intent::Act(DISMISS, Some(row)) if let Some(Item::News(item)) = items.get(row) => {
                challenges::dismiss(visitor, item).await.map(|()| Step::Stay)
            }
            _ => Ok(Step::Stay),
        }
    }

    async fn changed(&mut self) -> StepResult {
        tokio::time::sleep(self.visitor.until_midnight()).await;
        Ok(Step::Stay)
    }
}
