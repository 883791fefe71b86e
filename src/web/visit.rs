//! One tab's visit, from where its address leads to its parting words.

use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::Receiver;

use super::{Site, guard::Requester};
use crate::{
    app::{self, Entrance},
    base::{Refusal, RoomCode, Zone},
    engine::{MatchId, erased},
    hub::{Destination, Farewell, Visitor, farewell},
    rooms::Display,
    term::Link,
};

/// Where a browser is going.
#[derive(Deserialize)]
pub struct Target {
    room: Option<RoomCode>,
    #[serde(default)]
    watch: bool,
    display: Option<RoomCode>,
    #[serde(default)]
    hide_code: bool,
    zone: Option<String>,
    language: Option<String>,
    replay: Option<MatchId>,
    place: Option<String>,
    /// Whether it has been here before, and so needs no welcome.
    #[serde(default)]
    again: bool,
}

impl Target {
    async fn entrance(self, visitor: &Visitor) -> Result<Entrance, Refusal> {
        Ok(match self {
            _ if visitor.check_invited().is_err() => Entrance::Gate,
            Self { room: Some(code), watch, .. } => {
                Entrance::Lobby(Some(Destination::Code { code, watch }))
            }
            Self { display: Some(code), hide_code: hides_code, .. } => {
                Entrance::Lobby(Some(Destination::Display(code, Display { hides_code })))
            }
            Self { replay: Some(id), .. } => Entrance::Replay(visitor.playback(id).await?.into()),
            Self { place: Some(place), .. } => Entrance::Place(place),
            Self { again: true, .. } => Entrance::Lobby(None),
            _ => Entrance::FrontDoor,
        })
    }
}

pub struct Caller {
    pub client: Requester,
    pub target: Target,
}

/// The last frame of a visit. A page that loses its socket without one reconnects by itself.
#[derive(Serialize)]
struct End {
    end: String,
    has_signed_out: bool,
}

/// Returns `None` if there is nobody to tell why it ended.
async fn run(
    site: &Site,
    caller: Caller,
    link: &mut Link,
    later_links: Receiver<Link>,
) -> Option<End> {
    let arrive = async move {
        let Caller { client, target } = caller;
        let visitor = client.arrive(site, client.token.as_deref()).await?;
        // A display may be watched from many time zones.
        let zone = target.zone.as_deref().filter(|_| target.display.is_none());
        visitor.note_zone(zone.and_then(|name| Zone::named(name).ok()));
        visitor.note_language(target.language.as_deref().and_then(|it| it.parse().ok()));
        Ok::<_, Refusal>((target.entrance(&visitor).await?, visitor))
    };
    let (entrance, visitor) = match Box::pin(arrive).await {
        Ok(arrived) => arrived,
        Err(why) => return Some(End { end: why.to_string(), has_signed_out: false }),
    };
    let end = match app::run_in_browser(visitor.clone(), entrance, link, later_links).await {
        Farewell::Left => {
            format!(
                "Thanks for playing. {saves}",
                saves = Box::pin(farewell::word_on_saves(&visitor)).await
            )
        }
        farewell => Box::pin(farewell::explain(&visitor, &farewell)).await?,
    };
    Some(End { end, has_signed_out: visitor.has_signed_out() })
}

pub async fn attend(site: &Site, caller: Caller, mut link: Link, later_links: Receiver<Link>) {
    if let Some(end) = run(site, caller, &mut link, later_links).await
        && !site.hub.is_closing()
    {
        let _ = link.output.write(erased(&end).to_string().into()).await;
    }
}
