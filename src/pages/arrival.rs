//! The one question that a guest is asked on the way into a private room.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, InputKind, Intent, Layout, Model, Page, Row, Step, StepResult, TextInput,
    Tone,
    evening::abridged,
    open,
    prompt::FormPage,
    sign_in::{After, SignInMethod},
};
use crate::{
    base::{NICKNAME_MARK, Nickname, Player, Refusal, Secret, text},
    hub::{Destination, Visitor, speech},
    rooms::{RoomPreview, find_by_name},
};

const ON_NICKNAMES: &str = "Any name, in any script. There is no password.";
const ON_CLAIMS: &str = "Someone in the room says yes, and you have your place and points back.";
const MOST_NAMED: usize = 5;
const MOST_PLACES_OFFERED: usize = 2;

#[derive(Clone, PartialEq)]
enum ArrivalChoice {
    Join,
    /// Asks for the place of this absent guest.
    Claim(Nickname),
    SignIn(SignInMethod),
    Rejoin,
}

impl ArrivalChoice {
    fn row(&self) -> Row {
        let (label, advice) = match self {
            Self::Join => ("Join as", ON_NICKNAMES),
            Self::Claim(nickname) => (&*format!("I am {nickname}, back again"), ON_CLAIMS),
            Self::SignIn(method) => (method.label(), method.advice()),
            Self::Rejoin => {
                ("Use my secret rejoin line", "Gets your place and your points back at once.")
            }
        };
        Row::item(label, "go on").explained(advice)
    }
}

pub struct NicknamePage {
    visitor: Arc<Visitor>,
    destination: Destination,
    company: Vec<Player>,
    present: Vec<Player>,
    choices: Vec<ArrivalChoice>,
    /// The likeliest choice.
    start: usize,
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

fn way_back_prompt() -> FormPage {
    let explanation = "Paste the secret rejoin line that you were shown, or type its code. If you have lost \
                       it, join under your old nickname, and someone in the room can let you have your place.";
    FormPage::new("Get your place back", explanation, vec![TextInput::code()], |typed| async move {
        Ok(Step::Go(Destination::Rejoin(Secret::typed(&typed[0]))))
    })
}

impl NicknamePage {
    pub fn new(visitor: Arc<Visitor>, destination: Destination, preview: RoomPreview) -> Self {
        let RoomPreview { members: company, present, absent_guests, .. } = preview;
        let (mut choices, mut start) = (vec![ArrivalChoice::Join], 0);
        // Without a key, someone who connects again is a new guest, though their place is still there.
        let may_have_a_place = visitor.key().is_none() && company.iter().any(|other| other.guest);
        if visitor.is_in_browser() {
            // At a new link a browser is a new guest, and a whole room may be coming there at once.
            let places = absent_guests.iter().filter(|guest| guest.has_key);
            choices.extend(
                places.filter_map(|guest| guest.player.nickname()).map(ArrivalChoice::Claim),
            );
        } else if may_have_a_place {
            let keyless = || absent_guests.iter().filter(|it| !it.has_key).map(|it| &it.player);
            let own = find_by_name(keyless(), visitor.login_name());
            let others = keyless().filter(|other| Some(*other) != own);
            let places = own.into_iter().chain(others).filter_map(Player::nickname);
            choices.extend(places.take(MOST_PLACES_OFFERED).map(ArrivalChoice::Claim));
            start = usize::from(own.is_some());
        }
        choices.extend(SignInMethod::all_for(&visitor).iter().copied().map(ArrivalChoice::SignIn));
        choices.extend(may_have_a_place.then_some(ArrivalChoice::Rejoin));
        Self { visitor, destination, company, present, choices, start }
    }

    fn company_in_words(&self) -> String {
        if self.company.is_empty() {
            return "Your friends will see this name in the room.".into();
        } else if self.present.is_empty() {
            return "Nobody is in the room right now.".into();
        }
        let names = self.present.iter().map(|other| &*other.name);
        format!("You are joining {names}.", names = abridged(names, MOST_NAMED))
    }
}

#[async_trait]
impl Model for NicknamePage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let rows = self.choices.iter().map(ArrivalChoice::row);
        let mut list = DataTable::menu("What shall we call you?", rows);
        list.start = self.start;
        list.rows[0].offers[0].longer_label = Some("join");
        let suggestion = suggestion(&self.visitor, &self.company).map(|it| it.as_str().to_owned());
        let input = TextInput::new("Nickname", Nickname::LONGEST).of(InputKind::Nickname);
        list.rows[0].input = Some(TextInput { suggestion, prefix: Some(NICKNAME_MARK), ..input });
        let company = Block::Text(Tone::Plain.line(self.company_in_words()));
        let blocks = vec![Block::Logo, company, Block::List(list)];
        Ok(Page::new("Welcome", ON_NICKNAMES, blocks).laid_out(Layout::Welcome))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let (visitor, destination) = (&self.visitor, self.destination.clone());
        match intent {
            Intent::Submit(typed) => {
                Ok(Step::GoAs(destination, speech::read_nickname(visitor, &typed.concat())?))
            }
            Intent::Choose(row) => match &self.choices[row] {
                ArrivalChoice::Join => Ok(Step::Stay),
                ArrivalChoice::Claim(nickname) => Ok(Step::GoAs(destination, nickname.clone())),
                ArrivalChoice::SignIn(way) => open(way.prompt(visitor, After::Go(destination))),
                ArrivalChoice::Rejoin => open(way_back_prompt()),
            },
            _ => Ok(Step::Stay),
        }
    }
}
