//! A guest's first screen.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    account::{self, After},
    chrome::draw_marquee,
    prompt::form_controls,
    screen::{Next, Screen, Step, open},
};
use crate::{
    base::Name,
    hub::Visitor,
    ui::{
        Canvas, Controls, Field, Hint, Hue, Ink, Menu, Press,
        keys::{BACK, CHOOSE, CONFIRM},
    },
};

const TAKE_NAME: usize = 0;
const STAY_GUEST: usize = 1;
const SIGN_IN: usize = 2;
const CHOICES: [&str; 4] =
    ["Take the name", "Stay a guest", "Sign in with a password", "Sign in with a code"];

pub struct WelcomeScreen {
    visitor: Arc<Visitor>,
    name: Field,
    menu: Menu,
}

impl WelcomeScreen {
    pub async fn new(visitor: Arc<Visitor>) -> Self {
        let mut name = Field::new(Name::LONGEST);
        if let Ok(login) = visitor.login_name().parse::<Name>()
            && visitor.is_name_free(&login).await
        {
            name = name.suggesting(login.as_str());
        }
        let at = if visitor.key().is_some() { TAKE_NAME } else { STAY_GUEST };
        Self { visitor, name, menu: Menu { at } }
    }

    fn advice(&self) -> &'static str {
        match self.menu.at {
            TAKE_NAME if self.name.value().is_empty() => {
                "Type a name, or press Enter to stay a guest."
            }
            TAKE_NAME if self.visitor.is_in_browser() => "A password comes next.",
            TAKE_NAME if self.visitor.has_ssh_key() => "Your ssh key will be your way back in.",
            TAKE_NAME => "You have no ssh key, so a password comes next.",
            STAY_GUEST => "Play everything. Take a name later to be ranked.",
            SIGN_IN => "For an account that you have already.",
            _ => "A link code from another machine, or a recovery code.",
        }
    }
}

#[async_trait]
impl Screen for WelcomeScreen {
    fn title(&self) -> String {
        "Welcome".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut stage = canvas.middle(78, 21);
        let most_rows = stage.height - 11;
        let top = draw_marquee(&mut stage, &self.visitor, most_rows);
        let mut below = stage.rows(top, stage.height - top);
        below.centred_paragraph(below.height - 2, self.advice(), Ink::QUIET);
        let mut above_advice = below.rows(0, below.height - 2);
        let mut dialog = above_advice.dialog("What shall we call you?", 36, 6, Hue::Cyan);
        self.menu.draw(&mut dialog.rows(1, 4), &CHOICES);
        let mut place = dialog.part(16, 1, 20, 1);
        place.fill(" ", Ink::PLAIN);
        self.name.draw(&mut place.part(1, 0, 19, 1), self.menu.at == TAKE_NAME);
    }

    fn controls(&self) -> Controls {
        form_controls()
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, CONFIRM.labelled("go on")]
    }

    fn way_out(&self) -> Hint {
        BACK.labelled("stay a guest")
    }

    fn help(&self) -> String {
        "Guests play everything. Their results reach the leaderboards when they take a name.\n\n\
         A name is 3 to 16 letters, digits, _ or -. With an ssh key that is all you need; without \
         one, you choose a password too.\n\n\
         Signing in to an account adds this machine's key to it."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        match press {
            Press::Action(BACK) => return Ok(Step::Back),
            Press::Action(_) | Press::Pick(_) => {}
            Press::Typed(key) => {
                self.menu.at = TAKE_NAME;
                self.name.key(key);
                return Ok(Step::Redraw);
            }
        }
        match self.menu.press(press, CHOICES.len()) {
            None => Ok(Step::Redraw),
            Some(TAKE_NAME) if !self.name.value().is_empty() => {
                account::take_name(
                    self.visitor.clone(),
                    self.name.value().into(),
                    After::Lobby,
                    Step::Open,
                )
                .await
            }
            Some(TAKE_NAME | STAY_GUEST) => Ok(Step::Back),
            Some(SIGN_IN) => open(account::sign_in(&self.visitor, After::Lobby)),
            Some(_) => open(account::use_code(&self.visitor, After::Lobby)),
        }
    }

    fn paste(&mut self, text: &str) {
        self.menu.at = TAKE_NAME;
        self.name.paste(text);
    }
}
