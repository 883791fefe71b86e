//! Where each of a room's verbs leads from a page: to the room, or to whatever asks for the rest of it.

use std::sync::Arc;

use tokio::sync::watch;

use super::{
    menu::Menu,
    next_evening::NextEveningPage,
    pack::PackPage,
    same_again::SameAgainPage,
    way_in::{WayIn, WayInPage},
};
use crate::{
    base::{Nickname, Player},
    engine::{ENTRANTS, PlannedGame, TournamentFormat},
    hub::{LONGEST_CLUB_NAME, Visitor, challenges, clubs, speech},
    pages::{
        InputKind, Step, StepResult, TextInput, Title, open,
        prompt::FormPage,
        setup::{Purpose, SetupPage},
        sign_in::{After, name_prompt, sign_in},
    },
    rooms::{Argument, Command, PlaylistEdit, RoomState, RoomView, ShownEntry, Verb},
};

/// Beyond this a round robin is long, so a knockout is offered first.
const LARGEST_USUAL_ROUND_ROBIN: usize = 8;

/// The room as it is now, for the pages that cover it.
pub type Latest = watch::Receiver<Arc<Snapshot>>;

/// A menu's rows are made from one of these as it opens, so that none moves under the cursor.
pub struct Snapshot {
    pub visitor: Arc<Visitor>,
    pub view: RoomView,
    /// The title and the status are the room page's own.
    pub title: Title,
    pub status: Vec<String>,
}

/// What a game is being chosen for.
#[derive(Clone)]
pub enum Choosing {
    Switch,
    Tournament,
    NewEntry,
    Entry(ShownEntry),
}

pub fn choose_game(Snapshot { visitor, view, .. }: &Snapshot, choosing: Choosing) -> StepResult {
    let (room, people) = (&view.room, view.room.players().count());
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
        Choosing::Entry(ShownEntry { list, at }) => {
            let PlannedGame { config, tournament } = &list[*at];
            entry = Some(&**config);
            ("Change a game", tournament.as_ref().map(|it| it.format), Some(config.game.as_str()))
        }
    };
    let purpose = choosing.clone();
    let command = move |planned_game| match &purpose {
        Choosing::Switch | Choosing::Tournament => Command::switch_to(planned_game),
        Choosing::NewEntry => PlaylistEdit::Add(planned_game).into(),
        Choosing::Entry(entry) => PlaylistEdit::Replace(entry.clone(), planned_game).into(),
    };
    let last = |game: &str| entry.filter(|config| config.game == game).or(room.last_config(game));
    let page =
        SetupPage::for_friends(visitor.clone(), Purpose::Choose(title, Box::new(command)), last);
    open(page.with_formats(format, game))
}

fn nickname_prompt(visitor: Arc<Visitor>) -> FormPage {
    let explanation = "Any name that nobody here has, in any script.";
    let input = TextInput::new("Name", Nickname::LONGEST).of(InputKind::Nickname);
    FormPage::new("Your nickname", explanation, vec![input], |typed| async move {
        Ok(Step::ToRoom(Some(speech::change_nickname(&visitor, &typed[0])?)))
    })
}

fn club_prompt(visitor: Arc<Visitor>) -> FormPage {
    let explanation = "A club keeps this room and its code, its past evenings and an all-time table. \
                       Everyone with a place here is a member.";
    let input = TextInput::new("Name", LONGEST_CLUB_NAME);
    FormPage::new("Name the club", explanation, vec![input], |typed| async move {
        Ok(Step::ToRoom(Some(speech::name_club(&visitor, &typed[0])?)))
    })
}

fn invitation_prompt(visitor: Arc<Visitor>, room: Arc<RoomState>) -> FormPage {
    let explanation = "They get a notice wherever they are.";
    let input = TextInput::new("Name", 32);
    FormPage::new("Invite someone", explanation, vec![input], |typed| async move {
        challenges::invite(&visitor, &typed[0], &room).await.map(Step::Done)
    })
}

/// `people` are the players that the verb is done to.
pub async fn carry_out(latest: &Latest, verb: Verb, people: Vec<Player>) -> StepResult {
    let snapshot = &latest.borrow().clone();
    let (visitor, room) = (&snapshot.visitor, &snapshot.view.room);
    // A guest's tag stays theirs, even if they have changed their nickname since the menu opened.
    let mut names: Vec<_> =
        people.iter().map(|player| player.going_by(None).name.to_string()).collect();
    let send = |argument| Ok(Step::verb(verb, argument));
    match verb {
        Verb::Switch => choose_game(snapshot, Choosing::Switch),
        Verb::Tournament => choose_game(snapshot, Choosing::Tournament),
        Verb::EditPlaylist => open(Menu::playlist(latest)),
        Verb::ShowSchedule => open(NextEveningPage::new(latest)),
        Verb::SameAgain => open(SameAgainPage::new(latest)),
        Verb::Timers => send(Argument::Choice(!room.waits.is_relaxed)),
        Verb::Language => open(Menu::languages(latest)),
        Verb::Strike => open(Menu::answers(latest)),
        Verb::EditPack(kind) => open(PackPage::new(snapshot, kind, Vec::new())),
        Verb::Register => open(name_prompt(visitor, After::Back)),
        Verb::Link => open(sign_in(visitor, After::Back)),
        Verb::Invitation => {
            let way = if visitor.is_in_browser() { WayIn::QrCode } else { WayIn::Invitation };
            open(WayInPage { latest: latest.clone(), way })
        }
        Verb::LeaveForGood => {
            clubs::leave_for_good(visitor, room.code).await.map(|()| Step::ToRoom(None))
        }
        Verb::Nick => open(nickname_prompt(visitor.clone())),
        Verb::Club => open(club_prompt(visitor.clone())),
        Verb::Invite => open(invitation_prompt(visitor.clone(), room.clone())),
        _ => send(match names.len() {
            0 => Argument::Nothing,
            1 => Argument::Name(names.remove(0)),
            _ => Argument::Names(names),
        }),
    }
}
