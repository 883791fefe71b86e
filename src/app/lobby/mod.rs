//! The lobby: a cabinet for each game, a menu, and who is about.

use std::sync::Arc;

use async_trait::async_trait;
use ratatui::{layout::Rect, symbols::border};

use super::{
    account::AccountScreen,
    chat::{ChatBox, TALK},
    chrome::draw_marquee,
    leaderboard::LeaderboardScreen,
    people::PeopleScreen,
    profile::ProfileScreen,
    public_rooms::{JOIN_BY_CODE, PublicRoomsScreen, join_prompt},
    saves::SavesScreen,
    screen::{Next, Screen, Step, open},
    settings::SettingsScreen,
    setup::SetupScreen,
};
use crate::{
    base::text::{capitalised, listed},
    games::Cabinet,
    hub::{Destination, Visitor, describe_whereabouts},
    rooms::{Lobby, LobbyWatch},
    store::{KeptRoom, SavedGame},
    term::Key,
    ui::{
        Canvas, Controls, Hint, Hue, Ink, KeyAction,
        Press::{self, Action},
        keys::*,
        widgets::shortened,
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
const MENU: [KeyAction; 7] =
    [CONTINUE, GAME_NIGHT, LEADERBOARD, JOIN_BY_CODE, HISTORY, ACCOUNT, SETTINGS];

/// A game's number opens it.
pub fn controls() -> Controls {
    let others = [PEOPLE, ROOMS, UNFINISHED, TALK, CONFIRM, QUIT];
    Controls { typed_moves: GAME_NUMBERS, ..Controls::of(&[&MENU, &others, ARROWS]) }
}

const GAME_NUMBERS: &str = "1234567890";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Cabinet(usize),
    Menu(usize),
    People,
    Rooms,
}

pub struct LobbyScreen {
    visitor: Arc<Visitor>,
    focus: Focus,
    chat: ChatBox,
    /// `None` while another screen covers this one.
    updates: Option<LobbyWatch>,
    saves: Vec<SavedGame>,
    kept: Vec<KeptRoom>,
    opened_before: bool,
    /// Where each cabinet was last drawn, and then the row of panels under them.
    areas: Vec<Rect>,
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
            opened_before: false,
            areas: Vec::new(),
        }
    }

    fn lobby(&self) -> Arc<Lobby> {
        self.updates.as_ref().map(LobbyWatch::now).unwrap_or_default()
    }

    fn draw_cabinet(
        &self,
        canvas: &mut Canvas,
        number: usize,
        cabinet: &dyn Cabinet,
        playing: usize,
    ) {
        if canvas.is_hidden() {
            return;
        }
        let (focused, hue) = (self.focus == Focus::Cabinet(number), cabinet.hue());
        let name = cabinet.id().to_uppercase();
        canvas.on_click(Some(Press::Pick(number)));
        let mut inside =
            canvas.frame(if focused { border::DOUBLE } else { border::ROUNDED }, "", hue.ink());
        let mut y = 0;
        if inside.height >= 10 {
            inside.rows(1, 3).large(&name, hue.ink());
            y = 5;
        }
        if inside.width >= 17 && inside.height >= 5 {
            cabinet.picture(&mut inside.rows(y, 4).middle(17, 4));
        }
        inside.centred_paragraph(
            inside.height - if inside.width >= 20 { 1 } else { 2 },
            cabinet.tagline(),
            Ink::PLAIN,
        );
        let (sign, ink) =
            if focused { ("►", hue.fill().bold()) } else { (" ", hue.ink().bold()) };
        canvas.centred(0, &format!("{sign}{} {name} ", number + 1), ink);
        canvas.centred(
            canvas.height - 1,
            &format!(" {playing} playing "),
            if playing > 0 { Ink::BOLD } else { Ink::QUIET },
        );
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
                [only] if index == 0 => format!("{label} {}", capitalised(&only.game)),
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

    fn draw_people(&self, canvas: &mut Canvas, lobby: &Lobby) {
        let (set, ink) = focus_frame(self.focus == Focus::People);
        canvas.on_click(Some(Action(PEOPLE)));
        let mut list = canvas.frame(set, "People", ink);
        let friends = self.visitor.friends();
        for (y, online) in (0..list.height).zip(lobby.list(&friends)) {
            let star = if friends.contains(&online.player.id) { "★" } else { " " };
            let doing = describe_whereabouts(&online.whereabouts);
            list.spans(
                0,
                y,
                &[
                    (star, Ink::WIN),
                    (&online.player.name, Ink::PLAIN),
                    (" ", Ink::PLAIN),
                    (&doing, Ink::QUIET),
                ],
            );
        }
    }

    fn draw_rooms(&self, canvas: &mut Canvas, lobby: &Lobby) {
        let (set, ink) = focus_frame(self.focus == Focus::Rooms);
        canvas.on_click(Some(Action(ROOMS)));
        let mut list = canvas.frame(set, "Rooms", ink);
        let mut y = 0;
        for room in &self.kept {
            let here = listed(lobby.people_in(room.code).iter().map(|player| &player.name));
            let (star, name) = match &room.club {
                Some(club) => ("★", club.clone()),
                None => (" ", format!("{} {}", capitalised(&room.game), room.code)),
            };
            list.spans(0, y, &[(star, Ink::WIN), (&name, Ink::BOLD)]);
            y += 1;
            if !here.is_empty() {
                list.text(2, y, &shortened(&here, list.width - 2), Hue::Green.ink());
                y += 1;
            }
        }
        for (y, room) in (y..).zip(self.visitor.public_rooms(list.height as usize)) {
            list.spans(
                1,
                y,
                &[
                    (&capitalised(&room.game), Ink::QUIET),
                    (" ", Ink::PLAIN),
                    (&room.title, Ink::PLAIN),
                ],
            );
            list.right(
                y,
                &format!(" {} ", room.players),
                if room.players > 0 { Ink::BOLD } else { Ink::QUIET },
            );
        }
    }

    fn draw_panels(&self, canvas: &mut Canvas, lobby: &Lobby) {
        if canvas.is_hidden() {
            return;
        }
        let (menu, rows) = ((canvas.width / 4).max(21), canvas.height);
        self.draw_menu(&mut canvas.part(0, 0, menu, rows));
        let rest = canvas.width - menu;
        let people = match self.focus {
            _ if rest >= 54 => rest * 11 / 20,
            Focus::People => rest,
            Focus::Rooms => 0,
            _ if self.kept.is_empty() => rest,
            _ => 0,
        };
        self.draw_people(&mut canvas.part(menu, 0, people, rows), lobby);
        self.draw_rooms(&mut canvas.part(menu + people, 0, rest - people, rows), lobby);
    }

    /// Redraws only where the focus was and where it is.
    fn move_focus(&mut self, to: Focus) -> Step {
        let from = std::mem::replace(&mut self.focus, to);
        let area = |focus| match focus {
            Focus::Cabinet(at) => self.areas.get(at).copied(),
            _ => self.areas.last().copied(),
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
            (Focus::Menu(_), RIGHT) | (Focus::Rooms, LEFT) => Focus::People,
            (Focus::Menu(_), LEFT) | (Focus::People, RIGHT) => Focus::Rooms,
            (Focus::People, LEFT) | (Focus::Rooms, RIGHT) => Focus::Menu(1),
            (Focus::People, UP) => Focus::Cabinet(cabinets / 2),
            (Focus::Rooms, UP) => Focus::Cabinet(cabinets - 1),
            (focus, _) => focus,
        }
    }

    async fn choose(&mut self, focus: Focus) -> Next {
        let visitor = self.visitor.clone();
        self.focus = focus;
        match focus {
            Focus::Cabinet(at) => open(SetupScreen::of_game(visitor, at).await?),
            Focus::People => open(PeopleScreen::new(visitor)),
            Focus::Rooms => open(PublicRoomsScreen::new(visitor)),
            Focus::Menu(at) => match (MENU[at], &self.saves[..]) {
                (CONTINUE, [only]) => {
                    Ok(Step::Go(Destination::Room { code: only.room, watch: false }))
                }
                (CONTINUE, _) => open(SavesScreen::new(visitor)),
                (GAME_NIGHT, _) => Ok(Step::Go(Destination::GameNight)),
                (LEADERBOARD, _) => open(LeaderboardScreen::new(visitor, None).await?),
                (JOIN_BY_CODE, _) => open(join_prompt()),
                (HISTORY, _) => open(ProfileScreen::new(visitor.player(), visitor)),
                (ACCOUNT, _) => open(AccountScreen::new(visitor)),
                _ => open(SettingsScreen::new(visitor)),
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
        let (lobby, cabinets) = (self.lobby(), self.visitor.catalog().cabinets());
        let mut stage = canvas.middle(132, 46);
        let cabinet_rows = match (stage.width, stage.height) {
            (100.., 38..) => 13,
            (66.., 25..) => 8,
            (66.., 20..) => 7,
            _ => 4,
        };
        let most_rows = (stage.height - cabinet_rows - 10).clamp(1, 12);
        let mut y = draw_marquee(&mut stage, &self.visitor, most_rows);
        let edge = |at: usize, width| width * at as i32 / cabinets.len() as i32;
        self.areas.clear();
        for (at, cabinet) in cabinets.iter().enumerate() {
            let (left, right) = (edge(at, stage.width), edge(at + 1, stage.width));
            let mut place = stage.part(left, y, right - left, cabinet_rows);
            self.draw_cabinet(&mut place, at, &**cabinet, lobby.playing(cabinet.id()));
            self.areas.push(place.area());
        }
        y += cabinet_rows;
        let panel_rows = ((stage.height - y) * 3 / 5).clamp(9, 15);
        let mut panels = stage.rows(y, panel_rows);
        self.draw_panels(&mut panels, &lobby);
        self.areas.push(panels.area());
        let rows = (stage.height - y - panel_rows).max(self.chat.is_open().into());
        let mut below = stage.rows(stage.height - rows, rows);
        let mut place =
            if rows >= 5 { below.panel("Chat") } else { below.part(1, 0, below.width - 2, rows) };
        self.chat.draw(&mut place, &lobby.chat, &self.visitor);
    }

    fn controls(&self) -> Controls {
        if self.chat.is_open() { ChatBox::controls() } else { controls() }
    }

    fn hints(&self) -> Vec<Hint> {
        if self.chat.is_open() {
            return ChatBox::hints();
        }
        let saves = (!self.saves.is_empty()).then(|| UNFINISHED.hint());
        [Hint::of(ARROWS, "choose"), CONFIRM.labelled("open"), TALK.hint()]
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
         Game night opens a room with an evening of games lined up, and a line to send to friends. \
         Each game has a private room too."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        if self.chat.is_open() {
            return self
                .chat
                .press(press)
                .map_or(Ok(()), |line| self.visitor.say_in_lobby(&line))
                .map(|()| Step::Redraw);
        }
        let cabinets = self.visitor.catalog().cabinets().len();
        let chosen = match press {
            Action(CONFIRM) => Some(self.focus),
            Action(QUIT) => return Ok(Step::Quit),
            Action(TALK) => {
                self.chat.open(&self.visitor);
                return Ok(Step::Redraw);
            }
            Action(UNFINISHED) => return open(SavesScreen::new(self.visitor.clone())),
            Action(PEOPLE) => Some(Focus::People),
            Action(ROOMS) => Some(Focus::Rooms),
            Action(arrow) if ARROWS.contains(&arrow) => {
                return Ok(self.move_focus(self.moved(arrow)));
            }
            Action(action) => MENU.iter().position(|item| *item == action).map(Focus::Menu),
            Press::Pick(at) => Some(Focus::Cabinet(at)),
            Press::Typed(Key::Char(digit)) => {
                GAME_NUMBERS.find(digit).filter(|&at| at < cabinets).map(Focus::Cabinet)
            }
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
        match &mut self.updates {
            Some(updates) => updates.changed().await,
            None => std::future::pending().await,
        }
        Ok(Step::Redraw)
    }

    async fn refresh(&mut self) -> Next {
        if self.visitor.check_invited().is_err() {
            return Ok(Step::Quit);
        }
        self.visitor.appear_in_lobby();
        self.updates = Some(self.visitor.watch_lobby());
        self.saves = self.visitor.saved_games().await?;
        self.saves.shrink_to_fit();
        self.kept = self.visitor.kept_rooms().await?;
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
