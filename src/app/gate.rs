//! All that a browser gets at an invitation-only arcade, until it has an account.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    account::{self, After},
    screen::{Next, Screen, open, otherwise},
};
use crate::{
    hub::Visitor,
    ui::{Canvas, Hint, Hue, Ink, Menu, Press, keys::*},
};

const CHOICES: [&str; 3] =
    ["Sign in with a password", "Sign in with a code", "I have an invitation"];
const EXPLANATION: &str = "This arcade is invitation-only. Its host gives out the codes.";

pub struct GateScreen {
    visitor: Arc<Visitor>,
    menu: Menu,
}

impl GateScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, menu: Menu::default() }
    }
}

#[async_trait]
impl Screen for GateScreen {
    fn title(&self) -> String {
        "Members only".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut dialog = canvas.dialog("Welcome", 36, 7, Hue::Cyan);
        dialog.paragraph(0, EXPLANATION, Ink::PLAIN);
        self.menu.draw(&mut dialog.rows(3, 3), &CHOICES);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, CONFIRM.labelled("go on")]
    }

    fn help(&self) -> String {
        EXPLANATION.into()
    }

    async fn press(&mut self, press: Press) -> Next {
        match self.menu.press(press, CHOICES.len()) {
            Some(0) => open(account::sign_in(&self.visitor, After::Lobby)),
            Some(1) => open(account::use_code(&self.visitor, After::Lobby)),
            Some(_) => open(account::use_invitation(&self.visitor)),
            None => otherwise(press),
        }
    }
}
