//! The first page of a guest, and of a stranger at an invitation-only arcade.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, Intent, Layout, Model, Offer, Page, Row, Step, StepResult, Tone, open,
    sign_in::{After, SignInMethod, greet, own_name, take_name, use_invitation},
};
use crate::{
    base::{Name, Refusal},
    hub::{NO_HTTPS, Visitor, account},
    ui::keys::BACK,
};

const STAY_GUEST: usize = 1;
const FIRST_WAY_IN: usize = 2;
const HELP: &str = "Guests play everything. Their results reach the leaderboards when they take a \
                    name.\n\nA name is 3 to 16 letters, digits, _ or -. With an ssh key that is all \
                    you need; without one, you choose a password too.\n\n\
                    Signing in to an account adds this machine's key to it.";

pub struct WelcomePage(pub Arc<Visitor>);

#[async_trait]
impl Model for WelcomePage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let visitor = &self.0;
        let mut name = own_name();
        name.advice_while_empty = Some("Type a name, or go on as a guest.");
        if let Ok(login) = visitor.login_name().parse::<Name>()
            && account::check_name_is_free(visitor, login.as_str()).await.is_ok()
        {
            name.suggestion = Some(login.as_str().into());
        }
        let way_back = if !visitor.may_send_password() {
            &format!("{NO_HTTPS}. You get a recovery code.")
        } else if visitor.is_in_browser() {
            "A password comes next."
        } else if visitor.has_ssh_key() {
            "Your ssh key will be your way back in."
        } else {
            "You have no ssh key, so a password comes next."
        };
        let mut choices = vec![
            ("Take the name", way_back),
            ("Stay a guest", "Play everything. Take a name later to be ranked."),
        ];
        choices.extend(SignInMethod::all_for(visitor).iter().map(|it| (it.label(), it.advice())));
        let rows =
            choices.iter().map(|(label, advice)| Row::item(label, "go on").explained(advice));
        let mut list = DataTable::menu("What shall we call you?", rows);
        list.rows[0].input = Some(name);
        list.rows[0].offers[0].longer_label = Some("take the name");
        list.start = if visitor.has_ssh_key() { 0 } else { STAY_GUEST };
        let page = Page::new("Welcome", HELP, vec![Block::Logo, Block::List(list)]);
        let way_out = Some(Offer::labelled(&BACK, "stay a guest"));
        Ok(Page { layout: Layout::Welcome, way_out, ..page })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Submit(typed) if typed.concat().is_empty() => Ok(Step::Back),
            Intent::Submit(typed) if self.0.has_ssh_key() => {
                account::register_without_code(&self.0, &typed.concat()).await?;
                Ok(greet(&self.0, None, After::Lobby))
            }
            Intent::Submit(typed) => {
                take_name(self.0.clone(), typed.concat(), After::Lobby, Step::Open).await
            }
            Intent::Choose(STAY_GUEST) => Ok(Step::Back),
            Intent::Choose(row @ FIRST_WAY_IN..) => open(
                SignInMethod::all_for(&self.0)[row - FIRST_WAY_IN].prompt(&self.0, After::Lobby),
            ),
            _ => Ok(Step::Stay),
        }
    }
}

/// All that a browser gets at an invitation-only arcade, until it has an account.
pub struct MembersOnlyPage(pub Arc<Visitor>);

#[async_trait]
impl Model for MembersOnlyPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let explanation = "This arcade is invitation-only. Its host gives out the codes.";
        let methods = SignInMethod::all_for(&self.0).iter().map(|method| method.label());
        let choices = methods.chain(["I have an invitation"]);
        let list = DataTable::menu("Welcome", choices.map(|label| Row::item(label, "go on")));
        let blocks = vec![Block::Text(Tone::Plain.line(explanation)), Block::List(list)];
        Ok(Page::new("Members only", explanation, blocks))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Choose(row) = intent else { return Ok(Step::Stay) };
        match SignInMethod::all_for(&self.0).get(row) {
            Some(way) => open(way.prompt(&self.0, After::Lobby)),
            None => open(use_invitation(&self.0)),
        }
    }
}
