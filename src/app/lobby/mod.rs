//! The lobby: a cabinet for each game, a menu, what there is today, and who is about.

mod company;
mod today_panel;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use ratatui::{layout::Rect, symbols::border};
use tokio::time::Instant;

use self::today_panel::TodayPanel;
use super::{
    chat::{ChatBox, TALK},
    page_screen::show,
    screen::{Next, Screen, Step},
};
use crate::{
    base::text::capitalised,
    games::GAME_KEYS,
    hub::{Destination, Visitor},
    pages::{
        account::Account,
        leaderboard::Leaderboards,
        people::People,
        profile::ProfilePage,
        rooms::{JOIN_BY_CODE, RoomsPage, join_prompt},
        saves::Saves,
        settings::SettingsPage,
        setup::SetupPage,
        today::TodayPage,
        trophies::{TROPHIES, Trophies},
    },
    render::terminal::{
        draw_marquee,
        shelf::{FIRST_SCROLL, Shelf},
    },
    rooms::{Chat, ChatWatch, Lobby, LobbyWatch},
    store::{KeptRoom, SavedGame},
    term::Key,
    ui::{
        Canvas, Controls, Hint, Ink, KeyAction,
        Press::{self, Action},
        keys::*,
    },
};

const CONTINUE: KeyAction =
    KeyAction::new("lobby.continue", &[Key::Char('c')], "Continue", "go back to your game");
const GAME_NIGHT: KeyAction = KeyAction::new(
    "lobby.game-night",
    &[Key::Char('g')],
    "Game night",
    "open a room with an evening of games",
);
const LEADERBOARD: KeyAction =
    KeyAction::new("lobby.leaderboard", &[Key::Char('l')], "Leaderboard", "see the leaderboards");
const HISTORY: KeyAction =
    KeyAction::new("lobby.history", &[Key::Char('h')], "History", "see your records and matches");
const ACCOUNT: KeyAction =
    KeyAction::new("lobby.account", &[Key::Char('a')], "Account", "open your account");
const SETTINGS: KeyAction = KeyAction::new(
    "lobby.settings",
    &[Key::Char('s')],
    "Settings",
    "change the settings and your keys",
);
const PEOPLE: KeyAction =
    KeyAction::new("lobby.people", &[Key::Char('p')], "People", "see who is here");
const ROOMS: KeyAction = KeyAction::new(
    "lobby.rooms",
    &[Key::Char('r')],
    "Rooms",
    "see your clubs and the public rooms",
);
const UNFINISHED: KeyAction = KeyAction::new(
    "lobby.unfinished",
    &[Key::Char('u')],
    "unfinished",
    "list your unfinished games",
);
const TODAY: KeyAction = KeyAction::new(
    "lobby.today",
    &[Key::Char('d')],
    "today",
    "see the dailies, and what you have missed",
);
const MENU: [KeyAction; 7] =
    [CONTINUE, GAME_NIGHT, LEADERBOARD, JOIN_BY_CODE, HISTORY, ACCOUNT, SETTINGS];

/// A game's number opens it.
pub fn controls() -> Controls {
    let others = [TODAY, TROPHIES, PEOPLE, ROOMS, UNFINISHED, TALK, CONFIRM, QUIT];
    Controls { typed_moves: GAME_KEYS, ..Controls::of(&[&MENU, &others, ARROWS]) }
}

const MENU_WIDTH: i32 = 20;
const PANEL_ROWS: i32 = 9;
/// In a narrower lobby, today goes above the cabinets.
const TODAY_BESIDE_MENU_FROM: i32 = 76;
/// Every lobby reads the new day within this time of midnight, and not all at once.
const MIDNIGHT_SPREAD: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Cabinet(usize),
    Menu(usize),
    Today,
    People,
    Rooms,
}

pub struct LobbyScreen {
    visitor: Arc<Visitor>,
    focus: Focus,
    chat: ChatBox,
    /// `None` while another screen covers this one.
    updates: Option<(LobbyWatch, ChatWatch)>,
    saves: Vec<SavedGame>,
    kept: Vec<KeptRoom>,
    today: TodayPanel,
    opened_before: bool,
    last_heard: u64,
    new_day_at: Instant,
    shelf: Shelf,
    /// Where these were last drawn.
    panels_area: Rect,
    chat_area: Rect,
}

fn focus_frame(focused: bool) -> (border::Set<'static>, Ink) {
    if focused { (border::THICK, Ink::FOCUS) } else { (border::ROUNDED, Ink::QUIET) }
}

impl LobbyScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self {
            visitor,
            focus: Focus::Cabinet(0),
            chat: ChatBox::default(),
            updates: None,
            saves: Vec::new(),
            kept: Vec::new(),
            today: TodayPanel::default(),
            opened_before: false,
            last_heard: 0,
            new_day_at: Instant::now(),
            shelf: Shelf::default(),
            panels_area: Rect::ZERO,
            chat_area: Rect::ZERO,
        }
    }

    fn lobby(&self) -> Arc<Lobby> {
        self.updates.as_ref().map(|(pictures, _)| pictures.now()).unwrap_or_default()
    }

    fn talk(&self) -> Arc<Chat> {
        self.updates.as_ref().map(|(_, chat)| chat.now()).unwrap_or_default()
    }

    fn draw_menu(&self, canvas: &mut Canvas) {
        let (set, ink) = focus_frame(matches!(self.focus, Focus::Menu(_)));
        let mut inside = canvas.frame(set, "", ink);
        let spacing = if inside.height >= 13 { 2 } else { 1 };
        for (index, action) in MENU.into_iter().enumerate() {
            let mut row = inside.rows(index as i32 * spacing, 1);
            row.on_click(Some(Action(action)));
            let (label, key) = (capitalised(action.label), row.key_for(action));
            let label = match &self.saves[..] {
                [only] if index == 0 => {
                    format!("{label} {}", self.visitor.catalog().name(&only.game))
                }
                [_, ..] if index == 0 => format!("{label} ({})", self.saves.len()),
                _ => label,
            };
            let is_initial = key.eq_ignore_ascii_case(&label[..1]);
            let label = if is_initial { label } else { format!("{label} [{key}]") };
            row.menu_item(&label, self.focus == Focus::Menu(index));
            if is_initial && self.focus != Focus::Menu(index) {
                row.text(2, 0, &label[..1], Ink::FOCUS);
            }
        }
    }

    /// A frame that takes the focus, and the canvas inside it.
    fn panel<'a>(
        &self,
        canvas: &'a mut Canvas,
        focus: Focus,
        title: &str,
        action: KeyAction,
    ) -> Canvas<'a> {
        let (set, ink) = focus_frame(self.focus == focus);
        canvas.on_click(Some(Action(action)));
        canvas.frame(set, title, ink)
    }

    fn draw_today(&self, canvas: &mut Canvas) {
        if canvas.is_hidden() {
            return;
        }
        let (title, latest) =
            (self.today.title(&canvas.key_for(TODAY)), self.visitor.latest_results());
        if canvas.height >= 4 {
            let mut inside = self.panel(canvas, Focus::Today, &title, TODAY);
            return self
                .today
                .draw(&mut inside.part(1, 0, inside.width - 1, inside.height), &latest);
        }
        canvas.on_click(Some(Action(TODAY)));
        canvas.rows(0, 1).menu_item(&title, self.focus == Focus::Today);
        self.today.draw(&mut canvas.rows(1, canvas.height - 1), &latest);
    }

    fn draw_people(&self, canvas: &mut Canvas, lobby: &Lobby) {
        company::draw_people(
            &mut self.panel(canvas, Focus::People, "People", PEOPLE),
            &self.kept,
            lobby,
            &self.visitor,
        );
    }

    fn draw_rooms(&self, canvas: &mut Canvas, lobby: &Lobby) {
        company::draw_rooms(
            &mut self.panel(canvas, Focus::Rooms, "Rooms", ROOMS),
            &self.kept,
            lobby,
            &self.visitor,
        );
    }

    /// Side by side if there is the width, and otherwise with the rows shared by need.
    fn draw_company(&self, canvas: &mut Canvas, lobby: &Lobby) {
        let (width, rows) = (canvas.width, canvas.height);
        if width >= 54 {
            self.draw_people(&mut canvas.part(0, 0, width / 2, rows), lobby);
            return self.draw_rooms(&mut canvas.part(width / 2, 0, width - width / 2, rows), lobby);
        }
        let for_rooms = if self.kept.is_empty() { 3 } else { 4 };
        let for_people = (lobby.count().max(1) as i32 + 2).min(rows - for_rooms);
        self.draw_people(&mut canvas.rows(0, for_people), lobby);
        self.draw_rooms(&mut canvas.rows(for_people, rows - for_people), lobby);
    }

    fn draw_panels(&self, canvas: &mut Canvas, lobby: &Lobby) {
        if canvas.is_hidden() {
            return;
        }
        let (width, rows) = (canvas.width, canvas.height);
        let menu = (width / 5).max(MENU_WIDTH);
        let today = if width >= TODAY_BESIDE_MENU_FROM { (width * 2 / 5).clamp(38, 48) } else { 0 };
        self.draw_menu(&mut canvas.part(0, 0, menu, rows));
        self.draw_today(&mut canvas.part(menu, 0, today, rows));
        self.draw_company(&mut canvas.part(menu + today, 0, width - menu - today, rows), lobby);
    }

    /// Redraws only where the focus was and where it is.
    fn move_focus(&mut self, to: Focus) -> Step {
        let from = std::mem::replace(&mut self.focus, to);
        let area = |focus| match focus {
            Focus::Cabinet(at) => self.shelf.area(at),
            // On a narrow screen it is not among the panels.
            Focus::Today => None,
            _ => Some(self.panels_area),
        };
        match (area(from), area(to)) {
            _ if from == to => Step::Quiet,
            (Some(old), Some(new)) if old == new => Step::Patch(vec![new]),
            (Some(old), Some(new)) => Step::Patch(vec![old, new]),
            _ => Step::Redraw,
        }
    }

    fn moved(&self, action: KeyAction) -> Focus {
        let cabinets = self.visitor.catalog().cabinets().len();
        match (self.focus, action) {
            (Focus::Cabinet(at), LEFT) => Focus::Cabinet((at + cabinets - 1) % cabinets),
            (Focus::Cabinet(at), RIGHT) => Focus::Cabinet((at + 1) % cabinets),
            (Focus::Cabinet(_), DOWN) => Focus::Menu(usize::from(self.saves.is_empty())),
            (Focus::Menu(0), UP) => Focus::Cabinet(0),
            (Focus::Menu(at), UP) => Focus::Menu(at - 1),
            (Focus::Menu(at), DOWN) => Focus::Menu((at + 1).min(MENU.len() - 1)),
            (Focus::Menu(_), RIGHT) | (Focus::People, LEFT) => Focus::Today,
            (Focus::Today, RIGHT) | (Focus::Rooms, LEFT | UP) => Focus::People,
            (Focus::Menu(_), LEFT) | (Focus::People, RIGHT | DOWN) => Focus::Rooms,
            (Focus::Today, LEFT) | (Focus::Rooms, RIGHT) => Focus::Menu(1),
            (Focus::Today, UP) => Focus::Cabinet(cabinets / 2),
            (Focus::People, UP) => Focus::Cabinet(cabinets - 1),
            (focus, _) => focus,
        }
    }

    async fn choose(&mut self, focus: Focus) -> Next {
        let visitor = self.visitor.clone();
        self.focus = focus;
        match focus {
            Focus::Cabinet(at) => show(&self.visitor, SetupPage::of_game(visitor, at).await?).await,
            Focus::Today => show(&self.visitor, TodayPage::new(visitor)).await,
            Focus::People => show(&self.visitor, People::new(visitor)).await,
            Focus::Rooms => show(&self.visitor, RoomsPage::new(visitor)).await,
            Focus::Menu(at) => match (MENU[at], &self.saves[..]) {
                (CONTINUE, [only]) => {
                    Ok(Step::Go(Destination::Room { code: only.room, watch: false }))
                }
                (CONTINUE, _) => show(&self.visitor, Saves::new(visitor)).await,
                (GAME_NIGHT, _) => Ok(Step::Go(Destination::GameNight)),
                (LEADERBOARD, _) => {
                    show(&self.visitor, Leaderboards::new(visitor, None).await?).await
                }
                (JOIN_BY_CODE, _) => show(&self.visitor, join_prompt()).await,
                (HISTORY, _) => {
                    show(&self.visitor, ProfilePage::new(visitor.player(), visitor)).await
                }
                (ACCOUNT, _) => show(&self.visitor, Account::new(visitor)).await,
                _ => show(&self.visitor, SettingsPage(visitor)).await,
            },
        }
    }
}

#[async_trait]
impl Screen for LobbyScreen {
    fn title(&self) -> String {
        "Lobby".into()
    }

    fn status(&self) -> Option<String> {
        // The picture may be a moment older than this player's arrival.
        let lobby = self.lobby();
        Some(format!(
            "{} online",
            lobby.count() + usize::from(lobby.find(self.visitor.id()).is_none())
        ))
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (lobby, games) = (self.lobby(), self.visitor.catalog().cabinets().len());
        let mut stage = canvas.middle((games as i32 * 32).clamp(132, 160), 46);
        let size = (stage.width, stage.height);
        let cabinet_rows = Shelf::height(size, stage.height - PANEL_ROWS - 5, games);
        let mut spare = stage.height - cabinet_rows - PANEL_ROWS - 1;
        let today_rows =
            if stage.width < TODAY_BESIDE_MENU_FROM { (spare - 4).clamp(3, 7) } else { 0 };
        spare -= today_rows;
        let mut y = if spare > 1 {
            draw_marquee(&mut stage, &self.visitor, (spare - 1).min(12))
        } else {
            0
        };
        self.draw_today(&mut stage.rows(y, today_rows));
        y += today_rows;
        let focus = if let Focus::Cabinet(at) = self.focus { Some(at) } else { None };
        self.shelf.draw(
            &mut stage.rows(y, cabinet_rows),
            Shelf::has_cabinets(size),
            focus,
            &lobby,
            &self.visitor,
        );
        y += cabinet_rows;
        let panel_rows = ((stage.height - y) * 3 / 5).clamp(PANEL_ROWS, 15);
        let mut panels = stage.rows(y, panel_rows);
        self.draw_panels(&mut panels, &lobby);
        self.panels_area = panels.area();
        let rows = (stage.height - y - panel_rows).max(self.chat.is_open().into());
        let mut below = stage.rows(stage.height - rows, rows);
        let mut place =
            if rows >= 5 { below.panel("Chat") } else { below.part(1, 0, below.width - 2, rows) };
        self.chat_area = place.area();
        self.chat.draw(&mut place, &self.talk(), &self.visitor);
    }

    fn controls(&self) -> Controls {
        if self.chat.is_open() { ChatBox::controls() } else { controls() }
    }

    fn hints(&self) -> Vec<Hint> {
        if self.chat.is_open() {
            return ChatBox::hints();
        }
        let saves = (!self.saves.is_empty()).then(|| UNFINISHED.hint());
        [
            Hint::of(ARROWS, "choose"),
            CONFIRM.labelled("open"),
            TODAY.hint(),
            TALK.hint(),
            TROPHIES.hint(),
        ]
        .into_iter()
        .chain(saves)
        .collect()
    }

    fn way_out(&self) -> Hint {
        if self.chat.is_open() { BACK.labelled("cancel") } else { QUIT.hint() }
    }

    fn help(&self) -> String {
        "Choose with the arrows and Enter, or click. A game's number opens it at once. Leaving a \
         game keeps it.\n\n\
         Today has the dailies, which are the same for everyone, and whatever is waiting for you.\n\n\
         Game night opens a room with an evening of games lined up, and a line to send to friends. \
         Each game has a private room too."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        if self.chat.is_open() {
            return self
                .chat
                .press(press)
                .map_or(Ok(()), |line| self.visitor.social().say_in_lobby(&line))
                .map(|()| Step::Redraw);
        }
        let catalog = self.visitor.catalog();
        let chosen = match press {
            Action(CONFIRM) => Some(self.focus),
            Action(QUIT) => return Ok(Step::Quit),
            Action(TALK) => {
                self.chat.open(&self.visitor);
                return Ok(Step::Redraw);
            }
            Action(UNFINISHED) => {
                return show(&self.visitor, Saves::new(self.visitor.clone())).await;
            }
            Action(TROPHIES) => {
                return show(
                    &self.visitor,
                    Trophies::new(self.visitor.player(), self.visitor.clone()),
                )
                .await;
            }
            Action(TODAY) => Some(Focus::Today),
            Action(PEOPLE) => Some(Focus::People),
            Action(ROOMS) => Some(Focus::Rooms),
            Action(arrow) if ARROWS.contains(&arrow) => {
                return Ok(self.move_focus(self.moved(arrow)));
            }
            Action(action) => MENU.iter().position(|item| *item == action).map(Focus::Menu),
            Press::Pick(sign @ FIRST_SCROLL..) => {
                return Ok(self.move_focus(Focus::Cabinet(sign - FIRST_SCROLL)));
            }
            Press::Pick(at) => Some(Focus::Cabinet(at)),
            Press::Typed(Key::Char(digit)) => catalog
                .cabinets()
                .iter()
                .position(|cabinet| catalog.key(cabinet.id()) == Some(digit))
                .map(Focus::Cabinet),
            Press::Typed(_) => None,
        };
        match chosen {
            Some(focus) => self.choose(focus).await,
            None => Ok(Step::Quiet),
        }
    }

    fn paste(&mut self, text: &str) {
        self.chat.paste(text);
    }

    async fn wait(&mut self) -> Next {
        let Some((pictures, chat)) = &mut self.updates else { return std::future::pending().await };
        tokio::select! {
            () = pictures.changed() => return Ok(Step::Redraw),
            () = tokio::time::sleep_until(self.new_day_at) => return Ok(Step::Refresh),
            () = chat.changed() => {}
        }
        let chat = self.talk();
        let heard = std::mem::replace(&mut self.last_heard, chat.last_number());
        Ok(if self.visitor.social().is_mentioned_since(heard, &chat) {
            Step::Ring
        } else {
            Step::Patch(vec![self.chat_area])
        })
    }

    async fn refresh(&mut self) -> Next {
        if self.visitor.check_invited().is_err() {
            return Ok(Step::Quit);
        }
        self.visitor.appear_in_lobby();
        self.updates = Some((self.visitor.watch_lobby(), self.visitor.watch_lobby_chat()));
        self.last_heard = self.talk().last_number();
        self.new_day_at = Instant::now()
            + self.visitor.until_midnight()
            + MIDNIGHT_SPREAD.mul_f32(rand::random());
        let today = Box::pin(self.visitor.dailies().today()).await?;
        self.visitor.dailies().mark_seen(&today);
        (self.today, self.saves) = (TodayPanel::of(&today, self.visitor.catalog()), today.saves);
        self.saves.shrink_to_fit();
        self.kept = self.visitor.clubs().kept_rooms().await?;
        self.kept.shrink_to_fit();
        // Someone who was cut off needs only Enter to be back in their seat.
        if !std::mem::replace(&mut self.opened_before, true) && !self.saves.is_empty() {
            self.focus = Focus::Menu(0);
        }
        Ok(Step::Redraw)
    }

    async fn look_away(&mut self) {
        self.updates = None;
    }
}
