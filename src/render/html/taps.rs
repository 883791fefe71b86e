//! What a tap means. A control is stamped with what it was shown with, so that a late tap is refused
//! rather than taken for something else.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::{
    base::Refusal,
    kit::Reading,
    pages::{
        Intent, Layout, Page, Row, find,
        room_actions::{NO, YES},
    },
    render::view::{LobbyFocus, PageView, ViewState},
    rooms::Command,
    term::{Control, Tap},
    ui::{Controls, Drawing, KeyAction, Press, keys::CONFIRM},
};

pub enum Meaning {
    Press(Press),
    Intent(Intent),
    /// Only the cursor has moved.
    Nothing,
}

pub fn too_late() -> Refusal {
    "That changed just before your tap".into()
}

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn digest_of(row: &Row) -> u64 {
    // A row with no key is the same only while it reads the same.
    let shown = row.key.is_none().then(|| &row.cells[0]);
    digest((&row.key, shown, row.offers.iter().map(|offer| offer.label).collect::<Vec<_>>()))
}

pub fn stamp(at: usize, row: &Row) -> String {
    format!("{at} {}", digest_of(row))
}

/// The top page's match, if it is in sight. Its moment is the board's whole stamp.
pub fn drawing(view: &mut PageView) -> Option<Drawing> {
    let ViewState::Match(match_view) = &mut view.state else { return None };
    let is_in_sight = matches!(view.page.layout, Layout::Match | Layout::Replay);
    let board = view.page.board_mut().filter(|_| is_in_sight)?;
    board.catch_up();
    let drawing = match_view.game.as_mut()?.1.html(&board.scene);
    Some(Drawing { moment: format!("{} {}", board.id, drawing.moment), ..drawing })
}

/// Puts the cursor on the row with that stamp: where it was, or else the only one like it.
pub fn go_to_row(view: &mut PageView, stamp: &str) -> Option<usize> {
    let (at, digest) = stamp.split_once(' ')?;
    let (at, digest, rows) =
        (at.parse::<usize>().ok()?, digest.parse::<u64>().ok()?, view.page.rows());
    let alike: Vec<_> = (0..rows.len()).filter(|&at| digest_of(&rows[at]) == digest).collect();
    let at = if let [only] = alike[..] { only } else { *alike.iter().find(|&&it| it == at)? };
    if let ViewState::List(cursor) = &mut view.state
        && cursor.at != at
    {
        (cursor.at, cursor.part, cursor.asked_once) = (at, 0, None);
    }
    Some(at)
}

/// Puts the cursor on the control that has the browser's focus, if a cursor can stand there.
pub fn go_to_control(view: &mut PageView, control: &Tap) -> Option<()> {
    let PageView { page, state, .. } = view;
    let number =
        control.value.split(' ').next().and_then(|it| it.parse::<u16>().ok()).map(usize::from);
    match (control.name, state) {
        (Control::Pick, ViewState::Match(match_view)) => {
            match_view.game.as_mut()?.1.point_at(number?)
        }
        (Control::Game, ViewState::Lobby(cursor)) if number? < find!(page, Lobby)?.game_count() => {
            cursor.focus = LobbyFocus::on_game(number?)
        }
        (Control::Action, ViewState::Lobby(cursor)) => {
            cursor.focus = LobbyFocus::on_action(&control.value)?
        }
        (Control::Option, ViewState::List(cursor)) if number? < cursor.row(page)?.options.len() => {
            cursor.part = number?
        }
        _ => return None,
    }
    Some(())
}

fn is_on_offer(page: &Page, action: KeyAction, seen: &str) -> bool {
    if [YES, NO].contains(&action) {
        return find!(page, Question).is_some_and(|question| question == seen);
    }
    page.offers.iter().any(|offer| offer.actions == [action] && offer.label == seen)
}

/// `None` if the page no longer has that control. `controls` are those that are listened for now.
pub fn meaning(tap: &Tap, view: &mut PageView, controls: &Controls) -> Option<Meaning> {
    let action = || controls.actions.iter().copied().find(|action| action.name == tap.value);
    let is_on_board = |view: &mut PageView| drawing(view).is_some_and(|it| it.moment == tap.seen);
    Some(match tap.name {
        Control::Action => Meaning::Press(match tap.seen.parse() {
            Ok(step) => Press::Steer { action: action()?, step },
            Err(_) => Press::Action(action()?),
        }),
        Control::Offer if is_on_offer(&view.page, action()?, &tap.seen) => {
            Meaning::Press(Press::Action(action()?))
        }
        Control::Move if is_on_board(view) => Meaning::Press(Press::Action(action()?)),
        Control::Pick if is_on_board(view) => {
            Meaning::Press(Press::Pick(tap.value.parse::<u16>().ok()?.into()))
        }
        Control::Hold if is_on_board(view) => {
            Meaning::Press(Press::Hold(tap.value.parse::<u16>().ok()?.into()))
        }
        Control::Game if matches!(view.state, ViewState::Lobby(_)) => {
            Meaning::Press(Press::Pick(tap.value.parse::<u8>().ok()?.into()))
        }
        Control::Offer | Control::Move | Control::Pick | Control::Hold | Control::Game => {
            return None;
        }
        Control::Tab => {
            let tab = view.page.tabs().flat_map(|tabs| &tabs.tabs).nth(tap.value.parse().ok()?)?;
            Meaning::Intent(Intent::Follow(tab.link.clone()))
        }
        Control::Row if tap.value.is_empty() => {
            go_to_row(view, &tap.seen).map(|_| Meaning::Nothing)?
        }
        Control::Row => {
            let row = go_to_row(view, &tap.seen)?;
            let mut offered = view.page.rows()[row].offers.iter().map(|offer| offer.actions[0]);
            Meaning::Intent(match offered.find(|action| action.name == tap.value)? {
                CONFIRM => Intent::Choose(row),
                action => Intent::Act(action, Some(row)),
            })
        }
        Control::Option => {
            let (row, (option, value)) = (go_to_row(view, &tap.seen)?, tap.value.split_once(' ')?);
            let (option, value): (usize, usize) = (option.parse().ok()?, value.parse().ok()?);
            view.page.rows()[row].options.get(option)?.values.get(value)?;
            Meaning::Intent(Intent::Set { row, option, value })
        }
    })
}

/// The move that a line from the board's own field or sheet makes. `None` if it comes too late.
pub fn line(text: &str, seen: &str, view: &mut PageView) -> Option<Result<Intent, Refusal>> {
    drawing(view).filter(|drawing| drawing.moment == seen)?;
    let board = view.page.board()?;
    match board.ruleset.understand(text, &board.scene)? {
        Ok(Reading::Act(action)) => Some(Ok(Intent::Command(Command::Act(action)))),
        Ok(Reading::Steer(steer)) => Some(Ok(Intent::Command(Command::Steer(steer)))),
        Ok(Reading::Prefer(..) | Reading::Say(_) | Reading::Answer(_)) => None,
        Err(why) => Some(Err(why)),
    }
}

/// What a terminal's fields could have held, and no more.
pub fn submission(mut typed: Vec<String>, page: &Page) -> Result<Intent, Refusal> {
    if typed.is_empty() || typed.len() != page.inputs().count() {
        return Err(too_late());
    }
    typed.iter_mut().for_each(|text| text.retain(|c| !c.is_control()));
    Intent::submit(typed, page)
}
