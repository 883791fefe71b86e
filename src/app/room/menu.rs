//! The room's menu: its lines to copy, and everything that is not a move.

use std::sync::Arc;

use tokio::sync::oneshot;

use super::{
    RoomScreen,
    controls::MENU,
    menu_items::{Choosing, Item, Items, MenuPage},
};
use crate::{
    app::{
        page_screen::show,
        screen::{Next, Step},
    },
    base::{Nickname, Player, text::counted},
    engine::{ENTRANTS, Fixture, TournamentFormat},
    hub::LONGEST_CLUB_NAME,
    pages::{
        self, Input,
        club::ClubPage,
        prompt::{HandoutPage, Prompt},
        setup::{Purpose, SetupPage},
        sign_in::{After, name_prompt, sign_in},
    },
    render::terminal::draw_form,
    rooms::{Command, PlaylistEdit, Shown, Verb},
    ui::{
        Canvas, Field, Ink, Menu,
        Press::{self, Action},
        keys::*,
    },
};

/// Beyond this a round robin is long, so a knockout is offered first.
const LARGEST_USUAL_ROUND_ROBIN: usize = 8;

pub struct RoomMenu {
    page: MenuPage,
    cursor: Menu,
    /// Fixed when the page opens, so that nothing moves under the cursor.
    items: Items,
    /// Where the people begin, on the main page.
    first_person: usize,
    question: Option<(Question, [(&'static str, Field); 1])>,
}

impl RoomMenu {
    pub fn is_typing(&self) -> bool {
        self.question.is_some()
    }

    pub fn paste(&mut self, text: &str) {
        if let Some((_, [(_, field)])) = &mut self.question {
            field.paste(text);
        }
    }
}

#[derive(Clone, Copy)]
enum Question {
    Nickname,
    ClubName,
}

impl Question {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Nickname => ("Your nickname", "Any name that nobody here has, in any script."),
            Self::ClubName => (
                "Name the club",
                "A club keeps this room and its code, its past evenings and an all-time table. \
                 Everyone with a place here is a member.",
            ),
        }
    }

    fn longest(self) -> usize {
        match self {
            Self::Nickname => Nickname::LONGEST * 4,
            Self::ClubName => LONGEST_CLUB_NAME,
        }
    }
}

impl RoomScreen {
    pub(super) fn open_menu(&mut self, page: MenuPage) {
        let mut items = self.items_of(&page);
        let first_person = items.len();
        if matches!(page, MenuPage::Main) {
            items.extend(self.people_items());
        }
        self.menu =
            Some(RoomMenu { page, cursor: Menu::default(), items, first_person, question: None });
    }

    fn menu_title(&self, page: &MenuPage) -> String {
        let fixtures = self.session.view().room.playlist.clone().unwrap_or_default();
        match page {
            MenuPage::Main => format!("Room {}", self.session.view().room.code),
            MenuPage::Person(player) => player.name.to_string(),
            MenuPage::Partner(Verb::Reseat, player) => format!("{} is back as", player.name),
            MenuPage::Partner(_, player) => format!("Seat {} with", player.name),
            MenuPage::Playlist => {
                format!("Playlist: about {}", counted(self.session.minutes(&fixtures), "minute"))
            }
            MenuPage::PlaylistEntry(Shown { list, at }) => self.visitor.catalog().label(&list[*at]),
        }
    }

    /// Returns the row after them.
    fn draw_lines_to_copy(&self, page: &mut Canvas) -> i32 {
        let room = &self.session.view().room;
        let invitation = if room.config.access.is_solo() {
            "Friends can watch with:"
        } else {
            "Friends can join with:"
        };
        let mut y = page.centred_paragraph(0, invitation, Ink::PLAIN);
        y = page.centred_paragraph(
            y,
            &self.visitor.house().address.join_line(room.code),
            Ink::FOCUS,
        );
        if let Some(link) = self.visitor.house().address.join_link(room.code) {
            y = page.centred_paragraph(y, &link, Ink::FOCUS);
        }
        y
    }

    pub(super) fn draw_menu(&self, canvas: &mut Canvas) {
        let Some(menu) = &self.menu else { return };
        canvas.on_click(None);
        canvas.fill(" ", Ink::PLAIN);
        if let Some((question, fields)) = &menu.question {
            let (title, explanation) = question.words();
            return draw_form(canvas, title, explanation, fields, 0);
        }
        let labels: Vec<_> = menu.items.iter().map(|(label, _)| label).collect();
        let (title, mut page) = (self.menu_title(&menu.page), canvas.middle(78, 22));
        if !matches!(menu.page, MenuPage::Main) {
            let mut place = page.middle(50, labels.len().max(1) as i32 + 2);
            let mut panel = place.panel(&title);
            if labels.is_empty() {
                return panel.empty_state("Nobody else is here for that.");
            }
            return menu.cursor.draw(&mut panel, &labels);
        }
        let y = self.draw_lines_to_copy(&mut page) + 1;
        let (rows, half) = (page.height - y, page.width / 2);
        let (actions, people) = labels.split_at(menu.first_person);
        if page.width < 70 || people.is_empty() {
            return menu.cursor.draw(&mut page.rows(y, rows).panel(&title), &labels);
        }
        menu.cursor.draw_part(&mut page.part(0, y, half, rows).panel(&title), actions, 0);
        menu.cursor.draw_part(
            &mut page.part(half, y, half, rows).panel("People"),
            people,
            actions.len(),
        );
    }

    pub(super) async fn menu_press(&mut self, press: Press) -> Next {
        let Some(menu) = &mut self.menu else { return Ok(Step::Redraw) };
        if menu.question.is_some() {
            return self.answer_press(press).await;
        }
        let has_people = menu.first_person < menu.items.len();
        match (press, &menu.page) {
            (Action(MENU), _) | (Action(BACK | QUIT), MenuPage::Main | MenuPage::Playlist) => {
                self.menu = None
            }
            (Action(BACK | QUIT), MenuPage::PlaylistEntry(_)) => self.open_menu(MenuPage::Playlist),
            (Action(BACK | QUIT), _) => self.open_menu(MenuPage::Main),
            (Action(LEFT | RIGHT | NEXT), _) if has_people => {
                menu.cursor.at =
                    if menu.cursor.at < menu.first_person { menu.first_person } else { 0 };
            }
            _ => {
                let Some(chosen) = menu.cursor.press(press, menu.items.len()) else {
                    return Ok(Step::Redraw);
                };
                match menu.items[chosen].clone() {
                    (label, Item::Confirm(item)) => {
                        menu.items[chosen] = (format!("{label}? Enter again"), *item)
                    }
                    (_, item) => {
                        self.menu = None;
                        return self.carry_out(item).await;
                    }
                }
            }
        }
        Ok(Step::Redraw)
    }

    /// A refusal leaves the question open, to be corrected.
    async fn answer_press(&mut self, press: Press) -> Next {
        let Some(RoomMenu { question: Some((question, [(_, field)])), .. }) = &mut self.menu else {
            return Ok(Step::Redraw);
        };
        match (press, *question) {
            (Action(CONFIRM), Question::Nickname) => {
                self.session.change_nickname(field.value()).await?
            }
            (Action(CONFIRM), Question::ClubName) => self.session.make_club(field.value()).await?,
            (Action(BACK), _) => {}
            (Press::Typed(key), _) => {
                field.key(key);
                return Ok(Step::Redraw);
            }
            _ => return Ok(Step::Quiet),
        }
        self.menu = None;
        Ok(Step::Redraw)
    }

    async fn carry_out(&mut self, item: Item) -> Next {
        match item {
            Item::Close | Item::Confirm(_) => {}
            Item::Open(page) => self.open_menu(page),
            Item::Verb(verb, people) => return self.do_verb(verb, people).await,
            Item::Choose(choosing) => return self.choose_game(choosing).await,
            Item::Edit(edit) => return self.edit_playlist(edit).await,
            Item::Relate(other, kind, on) => self.visitor.social().relate(kind, &other, on).await?,
            Item::QrCode(link) => return show(&self.visitor, HandoutPage::qr_code(link)).await,
            Item::WayBack(line) => {
                let explanation = "If you are cut off, this line gets your seat back for a day. Show it to nobody.";
                return show(
                    &self.visitor,
                    HandoutPage::new("Your secret way back", explanation, line),
                )
                .await;
            }
            Item::ClubRecord => {
                let club = ClubPage::new(self.visitor.clone(), self.session.view().room.code);
                return show(&self.visitor, club).await;
            }
        }
        Ok(Step::Redraw)
    }

    /// Sends the verb to the room, or opens whatever asks for the rest of it.
    pub(super) async fn do_verb(&mut self, verb: Verb, people: Vec<Player>) -> Next {
        let (visitor, room) = (self.visitor.clone(), Arc::clone(&self.session.view().room));
        // A guest's tag stays theirs, even if they have changed their nickname since the menu opened.
        let names = people.iter().map(|player| player.going_by(None).name.to_string());
        if let Some(command) = Command::of(verb, names.collect())? {
            self.session.send(command).await?;
            return if verb == Verb::Watch {
                self.turn_to_table()
            } else {
                self.catch_up().map(Step::or_redraw)
            };
        }
        match verb {
            Verb::Switch => return self.choose_game(Choosing::Switch).await,
            Verb::Tournament => return self.choose_game(Choosing::Tournament).await,
            Verb::EditPlaylist => self.open_menu(MenuPage::Playlist),
            Verb::Nick => self.ask(Question::Nickname),
            Verb::Club => self.ask(Question::ClubName),
            Verb::Register => return show(&visitor, name_prompt(&visitor, After::Back)).await,
            Verb::Link => return show(&visitor, sign_in(&visitor, After::Back)).await,
            Verb::LeaveForGood => visitor.clubs().leave_for_good(room.code).await?,
            Verb::Invitation => {
                let invitation = visitor.house().address.invitation(&room);
                return show(&visitor, HandoutPage::copied("Invitation", invitation)).await;
            }
            Verb::Invite => {
                let prompt = Prompt::new(
                    "Invite someone",
                    "They get a notice wherever they are.",
                    vec![Input::new("Name", 32)],
                    &(visitor.clone(), room),
                    |(visitor, room), typed| async move {
                        visitor.social().invite(&typed[0], &room).await.map(pages::Step::Done)
                    },
                );
                return show(&visitor, prompt).await;
            }
            _ => {}
        }
        Ok(Step::Redraw)
    }

    fn ask(&mut self, question: Question) {
        self.open_menu(MenuPage::Main);
        if let Some(menu) = &mut self.menu {
            menu.question = Some((question, [("Name", Field::new(question.longest()))]));
        }
    }

    async fn edit_playlist(&mut self, edit: PlaylistEdit) -> Next {
        self.session.send(Command::EditPlaylist(edit)).await?;
        let step = self.catch_up()?;
        self.open_menu(MenuPage::Playlist);
        Ok(if matches!(step, Step::Home(_)) { step } else { Step::Redraw })
    }

    async fn choose_game(&mut self, choosing: Choosing) -> Next {
        let room = &self.session.view().room;
        let people = room.players().count();
        let usual = if people > LARGEST_USUAL_ROUND_ROBIN {
            TournamentFormat::Knockout
        } else {
            TournamentFormat::RoundRobin
        };
        let for_everyone = ENTRANTS.contains(&people).then_some(usual);
        let (current, mut entry) = (Some(room.config.game.as_str()), None);
        let (title, format, game) = match &choosing {
            Choosing::Switch => ("Switch game", for_everyone, current),
            Choosing::Tournament => {
                ("Tournament", Some(usual), current.filter(|_| room.config.is_for_two()))
            }
            Choosing::NewEntry => ("Add a game", for_everyone, current),
            Choosing::Entry(Shown { list, at }) => {
                let Fixture { config, tournament } = &list[*at];
                entry = Some(&**config);
                (
                    "Change a game",
                    tournament.as_ref().map(|tournament| tournament.format),
                    Some(config.game.as_str()),
                )
            }
        };
        let last =
            |game: &str| entry.filter(|config| config.game == game).or(room.last_config(game));
        let (sender, receiver) = oneshot::channel();
        let screen = SetupPage::for_friends(
            self.visitor.clone(),
            Purpose::Choose(title, Some(sender)),
            last,
        );
        let screen = screen.with_formats(format, game);
        self.choosing = Some((choosing, receiver));
        show(&self.visitor, screen).await
    }

    pub(super) async fn use_chosen_game(&mut self, choosing: Choosing, fixture: Fixture) -> Next {
        match choosing {
            Choosing::NewEntry => self.edit_playlist(PlaylistEdit::Add(fixture)).await,
            Choosing::Entry(entry) => {
                self.edit_playlist(PlaylistEdit::Replace(entry, fixture)).await
            }
            Choosing::Switch | Choosing::Tournament => {
                self.session.send(Command::Switch(fixture)).await?;
                self.catch_up()
            }
        }
    }
}
