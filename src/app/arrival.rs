//! The one question that a guest is asked on the way into a private room.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    account::{self, After},
    chrome::draw_marquee,
    prompt::{Prompt, form_controls},
    screen::{Next, Screen, Step, open},
};
use crate::{
    base::{
        NICKNAME_MARK, Nickname, Player, Secret,
        text::{self, counted, listed},
    },
    hub::{Destination, Visitor},
    rooms::{ClientMode, Doorstep, find_by_name},
    ui::{
        Canvas, Controls, Field, Hint, Hue, Ink, Menu, Press,
        keys::{BACK, CHOOSE, CONFIRM},
    },
};

/// The first choice, which has the field for a nickname.
const JOIN: usize = 0;
const MOST_NAMED: usize = 5;
const MOST_PLACES_OFFERED: usize = 2;

#[derive(Clone, PartialEq)]
enum Choice {
    Join,
    /// Asks for the place of this absent guest.
    Claim(Nickname),
    SignIn,
    UseCode,
    Rejoin,
}

impl Choice {
    fn label(&self) -> String {
        match self {
            Self::Join => "Join as".into(),
            Self::Claim(nickname) => format!("I am {nickname}, back again"),
            Self::SignIn => "Sign in with a password".into(),
            Self::UseCode => "Sign in with a code".into(),
            Self::Rejoin => "Use my secret rejoin line".into(),
        }
    }

    fn advice(&self) -> &'static str {
        match self {
            Self::Join => "Any name, in any script. There is no password.",
            Self::Claim(_) => {
                "Someone in the room says yes, and you have your place and points back."
            }
            Self::SignIn => "For an account that you have already.",
            Self::UseCode => "A link code from another machine, or a recovery code.",
            Self::Rejoin => "Gets your place and your points back at once.",
        }
    }
}

pub struct ArrivalScreen {
    visitor: Arc<Visitor>,
    destination: Destination,
    company: Vec<Player>,
    choices: Vec<Choice>,
    nickname: Field,
    menu: Menu,
}

/// The guest's last nickname or their login name, numbered if it is taken, so that Enter works.
fn suggestion(visitor: &Visitor, company: &[Player]) -> Option<Nickname> {
    let usual = visitor.player().nickname().or_else(|| visitor.login_name().parse().ok())?;
    let stem = text::clean(usual.as_str(), Nickname::LONGEST - 3);
    let numbered = (2..1000).filter_map(|number| format!("{stem}{number}").parse().ok());
    let is_free =
        |nickname: &Nickname| company.iter().all(|other| !other.is_called(&nickname.to_string()));
    [usual].into_iter().chain(numbered).find(is_free)
}

fn way_back_prompt() -> Prompt {
    let explanation = "Paste the secret rejoin line that you were shown, or type its code. If you have lost \
                       it, join under your old nickname, and someone in the room can let you have your place.";
    Prompt::new(
        "Get your place back",
        explanation,
        vec![("Code", Field::for_code())],
        &(),
        |(), typed| async move { Ok(Step::Go(Destination::Rejoin(Secret::typed(&typed[0])))) },
    )
}

impl ArrivalScreen {
    pub fn new(visitor: Arc<Visitor>, destination: Destination, doorstep: Doorstep) -> Self {
        let Doorstep { members: company, absent_guests, .. } = doorstep;
        let mut nickname = Field::new(Nickname::LONGEST * 4);
        if let Some(suggested) = suggestion(&visitor, &company) {
            nickname = nickname.suggesting(suggested.as_str());
        }
        let (mut choices, mut menu) = (vec![Choice::Join], Menu::default());
        // Without a key, someone who connects again is a new guest, though their place is still there.
        let may_have_a_place = visitor.key().is_none() && company.iter().any(|other| other.guest);
        if may_have_a_place {
            let own = find_by_name(absent_guests.iter(), visitor.login_name());
            let others = absent_guests.iter().filter(|other| Some(*other) != own);
            let places = own.into_iter().chain(others).filter_map(Player::nickname);
            choices.extend(places.take(MOST_PLACES_OFFERED).map(Choice::Claim));
            menu.at = usize::from(own.is_some());
        }
        choices.extend([Choice::SignIn, Choice::UseCode]);
        choices.extend(may_have_a_place.then_some(Choice::Rejoin));
        Self { visitor, destination, company, choices, nickname, menu }
    }

    fn company_in_words(&self) -> String {
        let mut names: Vec<_> =
            self.company.iter().take(MOST_NAMED).map(|other| other.name.to_string()).collect();
        if self.company.len() > MOST_NAMED {
            names.push(counted(self.company.len() - MOST_NAMED, "other"));
        }
        if names.is_empty() { String::new() } else { format!("You are joining {}.", listed(names)) }
    }

    fn advice(&self) -> &'static str {
        self.choices[self.menu.at].advice()
    }

    async fn choose(&mut self, choice: Choice) -> Next {
        let (visitor, destination) = (&self.visitor, self.destination.clone());
        let nickname = match choice {
            Choice::Join => self.nickname.value().parse()?,
            Choice::Claim(nickname) => nickname,
            Choice::SignIn => return open(account::sign_in(visitor, After::Go(destination))),
            Choice::UseCode => return open(account::use_code(visitor, After::Go(destination))),
            Choice::Rejoin => return open(way_back_prompt()),
        };
        let session = visitor.join_as(destination, ClientMode::Screen, Some(nickname)).await?;
        Ok(Step::Enter(session.into()))
    }
}

#[async_trait]
impl Screen for ArrivalScreen {
    fn title(&self) -> String {
        "Welcome".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut stage = canvas.middle(78, 21);
        let most_rows = stage.height - 9 - self.choices.len().max(4) as i32;
        let top = draw_marquee(&mut stage, &self.visitor, most_rows);
        let mut below = stage.rows(top, stage.height - top);
        below.rows(0, 2).centred_paragraph(0, &self.company_in_words(), Ink::PLAIN);
        below.centred_paragraph(below.height - 2, self.advice(), Ink::QUIET);
        let (mut between, rows) = (below.rows(1, below.height - 3), self.choices.len() as i32);
        let mut dialog = between.dialog("What shall we call you?", 36, rows + 2, Hue::Cyan);
        self.menu.draw(
            &mut dialog.rows(1, rows),
            &self.choices.iter().map(Choice::label).collect::<Vec<_>>(),
        );
        let mut place = dialog.part(10, 1, 26, 1);
        place.fill(" ", Ink::PLAIN);
        place.text(1, 0, &NICKNAME_MARK.to_string(), Ink::QUIET);
        self.nickname.draw(&mut place.part(2, 0, 24, 1), self.menu.at == JOIN);
    }

    fn controls(&self) -> Controls {
        form_controls()
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CONFIRM.labelled("go on"), CHOOSE]
    }

    fn help(&self) -> String {
        self.advice().into()
    }

    async fn press(&mut self, press: Press) -> Next {
        match press {
            Press::Action(BACK) => return Ok(Step::Back),
            Press::Action(_) | Press::Pick(_) => {}
            Press::Typed(key) => {
                self.menu.at = JOIN;
                self.nickname.key(key);
                return Ok(Step::Redraw);
            }
        }
        match self.menu.press(press, self.choices.len()) {
            Some(at) => self.choose(self.choices[at].clone()).await,
            None => Ok(Step::Redraw),
        }
    }

    fn paste(&mut self, text: &str) {
        self.menu.at = JOIN;
        self.nickname.paste(text);
    }
}
