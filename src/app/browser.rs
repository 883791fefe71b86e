//! A browser's visit, which outlasts its connections, and what each of its messages does.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures::FutureExt;
use tokio::{sync::mpsc, time::timeout};

use super::{
    Entrance,
    live::{Cue, LivePage},
    surface::Medium,
    visit::Visit,
};
use crate::{
    base::Refusal,
    hub::{Destination, Farewell, Visitor, farewell},
    pages::{Intent, find},
    render::html::taps::{self, Meaning},
    rooms::Command,
    term::{Link, Message},
    ui::keys::STEERING,
};

/// Long enough to fetch a code from another app, which on a phone cuts the connection.
const TIME_TO_COME_BACK: Duration = Duration::from_mins(5);

/// `later_links` brings the tab's new connections after it is cut off. Each replaces `link`.
pub async fn run_in_browser(
    visitor: Arc<Visitor>,
    entrance: Entrance,
    link: &mut Link,
    mut later_links: mpsc::Receiver<Link>,
) -> Farewell {
    let mut visit = Visit::new(visitor.clone(), Medium::Browser(LivePage::default()));
    let session = async {
        visitor.note_connection(link.output.round_trip());
        Box::pin(visit.stack.enter(entrance, &mut visit.surface)).await;
        loop {
            let farewell = visit.serve(link).await;
            if farewell != Farewell::Gone {
                return farewell;
            }
            let room = visit.stack.cut_off();
            *link = tokio::select! {
                biased;
                ending = visitor.ended() => return ending.into(),
                next = timeout(TIME_TO_COME_BACK, later_links.recv()) => match next {
                    Ok(Some(link)) => link,
                    _ => return Farewell::Gone,
                },
            };
            visitor.note_connection(link.output.round_trip());
            live(&mut visit).forget();
            Box::pin(visit.stack.come_back(room, &mut visit.surface)).await;
        }
    };
    AssertUnwindSafe(session).catch_unwind().await.unwrap_or_else(|_| farewell::fault(&visitor))
}

fn live(visit: &mut Visit) -> &mut LivePage {
    match &mut visit.surface.medium {
        Medium::Browser(page) => page,
        Medium::Terminal(_) => unreachable!("only a browser sends messages"),
    }
}

/// The address at which a reload comes back to the same seat.
pub fn address(room: &Destination) -> Option<String> {
    match room {
        Destination::Room { code, watch } => {
            Some(format!("/j/{code}{}", if *watch { "#watch" } else { "" }))
        }
        Destination::Display(code, display) => {
            Some(format!("/tv/{code}{}", if display.hides_code { "#hide-code" } else { "" }))
        }
        _ => None,
    }
}

/// Returns whether the page accepted it.
async fn send(intent: Result<Intent, Refusal>, visit: &mut Visit) -> bool {
    if visit.surface.chrome.clear_error() {
        visit.surface.redraw();
    }
    let next = match intent {
        Ok(intent) => visit.stack.send(intent, &mut visit.surface).await,
        Err(why) => Err(why),
    };
    let is_accepted = next.is_ok();
    visit.follow(next).await;
    is_accepted
}

pub async fn obey(message: Message, visit: &mut Visit) {
    let number = live(visit).number;
    match message {
        Message::Key { key, row, focus } => {
            let (view, focus) = (visit.stack.view(), focus.filter(|it| it.page == number));
            let is_on_row = row.and_then(|stamp| taps::go_to_row(view, &stamp)).is_some();
            if focus.and_then(|it| taps::go_to_control(view, &it)).is_some() || is_on_row {
                visit.surface.redraw();
            }
            visit.take_key(key).await;
        }
        // The page has gone, as after a double tap, so there is nothing to tell.
        Message::Tap(tap) if tap.page != number => {}
        Message::Tap(tap) => {
            let controls = visit.controls();
            match taps::meaning(&tap, visit.stack.view(), &controls) {
                Some(Meaning::Press(press)) => visit.take_press(press).await,
                Some(Meaning::Intent(intent)) => _ = send(Ok(intent), visit).await,
                Some(Meaning::Nothing) => visit.surface.redraw(),
                // Steering goes on for a moment after any match.
                None if STEERING.iter().any(|it| it.name == tap.value) => {}
                None => _ = send(Err(taps::too_late()), visit).await,
            }
        }
        Message::Submit { page, typed } if page == number => {
            send(taps::submission(typed, &visit.stack.view().page), visit).await;
        }
        Message::Say(line) => {
            let has_chat = find!(visit.stack.view().page, Chat).is_some();
            let is_said = has_chat && send(Ok(Intent::Say(line)), visit).await;
            live(visit).cue(Cue::Said(is_said));
        }
        Message::Line { text, seen } => {
            let is_taken = match taps::line(&text, &seen, visit.stack.view()) {
                Some(intent) => send(intent, visit).await,
                // The end of a stroke often comes after its turn, which needs no telling.
                None => false,
            };
            live(visit).cue(Cue::Taken(is_taken));
        }
        Message::Draft { text, seen } => {
            let action = match taps::line(&text, &seen, visit.stack.view()) {
                Some(Ok(Intent::Command(Command::Act(action)))) => Some(action),
                Some(_) => None,
                None => return,
            };
            if let Some(session) = visit.stack.session() {
                let _ = session.send(Command::Draft(action)).await;
            }
        }
        Message::LookAway => visit.stack.look_away().await,
        Message::Submit { .. } | Message::Ping => {}
    }
    // The chat's field is the browser's own.
    if visit.stack.view().chat_draft.take().is_some() {
        live(visit).cue(Cue::OpenChat);
    }
}
