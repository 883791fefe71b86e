//! The lobby: a cabinet for each game, a menu, what there is today, and who is about.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use tokio::time::Instant;

use super::{
    Block, ChatLog, Intent, Layout, LobbyContents, Model, Offer, Overview, Page, Step, StepResult,
    join,
    lobby_actions::*,
    open,
    places::go_to,
    rooms::{JOIN_BY_CODE, join_prompt},
    setup::SetupPage,
    today::{NEXT_DAILY, headlines, play_next_daily},
    trophies::TROPHIES,
};
use crate::{
    base::{Refusal, RoomCode},
    hub::{Visitor, clubs, people, speech, today},
    rooms::{ChatWatch, LobbyWatch},
    ui::{
        KeyAction,
        keys::{QUIT, TALK},
    },
};

/// Every lobby reads the new day within this time of midnight, and not all at once.
const MIDNIGHT_SPREAD: Duration = Duration::from_secs(20);
/// Enough to fill the panel of people. Its page has them all.
const FRIENDS_KEPT: usize = 12;
const HELP: &str = "Leaving a game keeps it, to continue later.\n\n\
                    Today has the dailies, which are the same for everyone, and whatever is waiting \
                    for you.\n\n\
                    Game night opens a room with an evening of games lined up, and a line to send to \
                    friends. Each game has a private room too.";

pub struct LobbyPage {
    visitor: Arc<Visitor>,
    /// `None` while another page covers it.
    live: Option<Box<Live>>,
}

struct Live {
    pictures: LobbyWatch,
    chat: ChatWatch,
    overview: Arc<Overview>,
    /// The room of the player's unfinished match, if they have exactly one.
    only_save: Option<RoomCode>,
    new_day_at: Instant,
}

impl LobbyPage {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, live: None }
    }

    async fn act(&mut self, action: KeyAction) -> StepResult {
        let visitor = self.visitor.clone();
        match action {
            CONTINUE if let Some(code) = self.live.as_ref().and_then(|it| it.only_save) => {
                join(code)
            }
            CONTINUE | UNFINISHED => go_to("unfinished", visitor).await,
            TROPHIES => go_to("achievements", visitor).await,
            GAME_NIGHT => go_to("game-night", visitor).await,
            JOIN_BY_CODE => open(join_prompt()),
            LEADERBOARD => go_to("leaderboard", visitor).await,
            HISTORY => go_to("history", visitor).await,
            ACCOUNT => go_to("account", visitor).await,
            SETTINGS => go_to("settings", visitor).await,
            TODAY => go_to("today", visitor).await,
            NEXT_DAILY => play_next_daily(&visitor, None).await,
            PEOPLE => go_to("people", visitor).await,
            ROOMS => go_to("rooms", visitor).await,
            QUIT => Ok(Step::Quit),
            _ => Ok(Step::Quiet),
        }
    }
}

#[async_trait]
impl Model for LobbyPage {
    async fn load(&mut self) -> StepResult {
        let visitor = &self.visitor;
        if visitor.check_invited().is_err() {
            return Ok(Step::Quit);
        }
        visitor.appear_in_lobby();
        let (pictures, chat) = (visitor.watch_lobby(), visitor.watch_lobby_chat());
        let mut friends = people::friends_visits(visitor).await?;
        friends.truncate(FRIENDS_KEPT);
        let kept = clubs::kept_rooms(visitor).await?;
        // It is the largest, so it is read last, and not held while the store is waited for.
        let today = Box::pin(today::read(visitor)).await?;
        today::mark_seen(visitor, &today);
        let (only_save, to_continue) = match &today.saves[..] {
            [] => (None, None),
            [save] => (Some(save.room), Some(super::saves::name_of(save, visitor))),
            several => (None, Some(format!("({})", several.len()))),
        };
        let mut headlines = headlines(&today, visitor.catalog());
        let news = headlines.split_off(today.dailies.len());
        let dailies = today.dailies.iter().zip(headlines);
        let overview = Overview {
            friends: friends.into(),
            visitor: visitor.clone(),
            streak: today.streak,
            dailies: dailies.map(|(daily, (mark, line))| (daily.game, mark, line.into())).collect(),
            news: news.into(),
            kept: kept.into(),
            to_continue,
        };
        let delay = visitor.until_midnight() + MIDNIGHT_SPREAD.mul_f32(rand::random());
        let (overview, new_day_at) = (overview.into(), Instant::now() + delay);
        self.live = Some(Box::new(Live { pictures, chat, overview, only_save, new_day_at }));
        Ok(Step::Quiet)
    }

    async fn view(&mut self) -> Result<Page, Refusal> {
        let live = self.live.as_ref().ok_or("The lobby could not be read")?;
        let (visitor, lobby) = (&self.visitor, live.pictures.now());
        let mut offers = Vec::from_iter(live.overview.next_daily().map(|_| Offer::of(&NEXT_DAILY)));
        offers.extend([Offer::of(&TALK), Offer::of(&TROPHIES).or_longer("achievements")]);
        offers.extend(live.overview.to_continue.is_some().then(|| Offer::of(&UNFINISHED)));
        offers.shrink_to_fit();
        let mut chat = ChatLog::new(live.chat.now().as_ref().clone(), visitor);
        chat.is_unexpected = chat.last_number() == 0;
        let blocks = vec![
            Block::Lobby(LobbyContents::new(live.overview.clone(), lobby.clone())),
            Block::Chat(chat),
        ];
        // The picture may be a moment older than this player's arrival.
        let online = lobby.count() + usize::from(lobby.find(visitor.id()).is_none());
        Ok(Page {
            layout: Layout::Lobby,
            status: vec![format!("{online} online")],
            actions: ACTIONS,
            offers,
            way_out: Some(Offer::of(&QUIT)),
            ..Page::new("Lobby", HELP, blocks).at("")
        })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Choose(game) => open(SetupPage::of_game(self.visitor.clone(), game).await?),
            Intent::Act(action, _) => self.act(action).await,
            Intent::Say(line) => {
                speech::say_in_lobby(&self.visitor, &line).await.map(|()| Step::Quiet)
            }
            _ => Ok(Step::Quiet),
        }
    }

    async fn changed(&mut self) -> StepResult {
        let Some(live) = &mut self.live else { return std::future::pending().await };
        tokio::select! {
            () = live.pictures.changed() => Ok(Step::Stay),
            () = live.chat.changed() => Ok(Step::Stay),
            () = tokio::time::sleep_until(live.new_day_at) => {
                // If the new day cannot be read, it is tried again later and not at once.
                live.new_day_at += MIDNIGHT_SPREAD;
                Ok(Step::Reload)
            }
        }
    }

    fn leave(&mut self) -> Step {
        Step::Quit
    }

    fn cover(&mut self) {
        self.live = None;
    }
}
