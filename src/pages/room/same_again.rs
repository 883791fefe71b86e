//! "Same again next week?": makes the room a club and proposes its next evening, in one step.

use std::sync::Arc;

use async_trait::async_trait;

use super::verbs::Latest;
use crate::{
    base::{Appointment, Refusal},
    hub::{LONGEST_CLUB_NAME, Visitor, clubs},
    pages::{
        Block, DataTable, Intent, Model, Page, Row, Step, StepResult, TextInput, Tone, open,
        prompt::FormPage,
        sign_in::{After, name_prompt, sign_in},
    },
    rooms::RoomState,
};

const HELP: &str = "A club keeps this room, its table and its evenings. Everyone here is a member, and \
                    is asked whether they are coming. The room's menu changes the name or the date later.";

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    NextWeek,
    EveryWeek,
    Change,
    SignIn,
    NotNow,
}

pub struct SameAgainPage {
    visitor: Arc<Visitor>,
    room: Arc<RoomState>,
    choices: Vec<(&'static str, Choice)>,
    /// What a guest chose, until they are back from taking a name.
    pending: Option<Choice>,
}

impl SameAgainPage {
    pub fn new(latest: &Latest) -> Self {
        let snapshot = latest.borrow();
        let (visitor, room) = (snapshot.visitor.clone(), snapshot.view.room.clone());
        Self { visitor, room, choices: Vec::new(), pending: None }
    }

    fn form(&self) -> FormPage {
        let (visitor, (name, proposed)) =
            (self.visitor.clone(), clubs::same_again(&self.visitor, &self.room));
        let mut inputs = vec![TextInput::new("Club", LONGEST_CLUB_NAME).suggesting(Some(name))];
        inputs.extend(super::next_evening::date_inputs(
            &proposed.zone(),
            proposed.next(visitor.now()).unwrap_or_default(),
        ));
        let explanation = "The time is that of the zone, such as Europe/Paris or America/New_York.";
        FormPage::new("The next evening", explanation, inputs, move |typed| async move {
            let appointment = Appointment::new(&typed[1], &typed[2], &typed[3], false)?;
            Ok(Step::ToRoom(Some(clubs::meet_again(&visitor, &typed[0], appointment)?)))
        })
    }

    fn choose(&mut self, choice: Choice) -> StepResult {
        let visitor = &self.visitor;
        match choice {
            Choice::NotNow => Ok(Step::Back),
            Choice::SignIn => open(sign_in(visitor, After::Back)),
            _ if visitor.player().guest => {
                self.pending = Some(choice);
                open(name_prompt(visitor, After::Back))
            }
            Choice::Change => open(self.form()),
            Choice::NextWeek | Choice::EveryWeek => {
                let (name, mut appointment) = clubs::same_again(visitor, &self.room);
                appointment.is_weekly = choice == Choice::EveryWeek;
                Ok(Step::ToRoom(Some(clubs::meet_again(visitor, &name, appointment)?)))
            }
        }
    }
}

#[async_trait]
impl Model for SameAgainPage {
    async fn load(&mut self) -> StepResult {
        match self.pending.take() {
            Some(choice) if !self.visitor.player().guest => self.choose(choice),
            _ => Ok(Step::Quiet),
        }
    }

    async fn view(&mut self) -> Result<Page, Refusal> {
        let (visitor, is_guest) = (&self.visitor, self.visitor.player().guest);
        let (name, proposed) = clubs::same_again(visitor, &self.room);
        let when =
            proposed.in_words(proposed.next(visitor.now()).unwrap_or_default(), visitor.zone());
        let club = match &self.room.club {
            Some(_) => format!("The members of {name} are asked whether they are coming."),
            None if is_guest => {
                "This makes the room a club. Its host needs a name, so that comes first.".into()
            }
            None => format!("This makes the room a club, called {name}."),
        };
        self.choices = vec![
            ("Yes, next week", Choice::NextWeek),
            ("Yes, and every week", Choice::EveryWeek),
            ("Yes, with another time or name", Choice::Change),
        ];
        self.choices.extend(is_guest.then_some(("I have an account: sign in", Choice::SignIn)));
        self.choices.push(("Not now", Choice::NotNow));
        let rows = self.choices.iter().map(|(label, _)| Row::item(label, "choose"));
        let blocks = vec![
            Block::Text(Tone::Gold.line(when)),
            Block::Text(Tone::Plain.line(club)),
            Block::List(DataTable::menu("", rows)),
        ];
        Ok(Page::new("Same again next week?", HELP, blocks))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Choose(row) = intent else { return Ok(Step::Quiet) };
        self.choose(self.choices[row].1)
    }
}
