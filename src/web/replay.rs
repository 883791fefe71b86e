//! A match's page. The script plays it, and without scripts it is stepped through by links.

use axum::extract::{Path, Query, rejection::QueryRejection};
use maud::{Markup, html};
use ratatui::{
    buffer::CellWidth,
    layout::{Rect, Size},
    style::Modifier,
};
use serde::Deserialize;

use super::{Failure, failure::Missing, guard::Guest, layout::Document, play::cabinet};
use crate::{
    base::text::listed,
    engine::{MatchId, Scene},
    games::Variant,
    term::{Colours, Glyphs},
    ui::{Keymap, Look, Sheet, Theme},
};

const PICTURE: Size = Size::new(80, 22);
const MOST_NAMED: usize = 8;

#[derive(Deserialize)]
pub struct Parameters {
    step: Option<usize>,
}

/// The game's own screen, without colour.
fn picture(variant: Variant, scene: &Scene) -> Markup {
    let look = Look {
        theme: Theme::Contrast,
        colours: Colours::None,
        glyphs: Glyphs::Unicode,
        motion: false,
    };
    let mut screen = (variant.screen)();
    let sheet =
        Sheet::draw(PICTURE, &[Rect::from(PICTURE)], look, Keymap::default(), None, |canvas| {
            screen.draw(canvas, scene)
        });
    html! {
        pre.picture { @for row in sheet.to_buffer().content.chunks(PICTURE.width.into()) {
            @for (x, cell) in row.iter().enumerate() {
                @if x > 0 && row[x - 1].cell_width() > 1 {
                } @else if cell.modifier.contains(Modifier::REVERSED) { mark { (cell.symbol()) }
                } @else { (cell.symbol()) }
            }
            "\n"
        } }
    }
}

pub async fn page(
    Guest(visitor): Guest,
    Path(id): Path<String>,
    parameters: Result<Query<Parameters>, QueryRejection>,
) -> Result<Markup, Failure> {
    visitor.check_invited()?;
    let Query(Parameters { step }) =
        parameters.map_err(|_| Failure::bad_request("A replay's step is a whole number."))?;
    let id = MatchId(id.parse().map_err(|_| Failure::not_found().of(Missing::Match))?);
    let mut playback =
        visitor.playback(id).await.map_err(|why| Failure::from(why).of(Missing::Match))?;
    playback.seek(step.unwrap_or(usize::MAX)).await?;
    let (scene, step) = (playback.scene(), playback.replay.frame());
    let variant = visitor.catalog().variant(playback.rules);

    let title = format!("{}: {}", visitor.catalog().name(&playback.config.game), playback.title);
    let players = listed(scene.roster.iter().take(MOST_NAMED).map(|plate| &plate.name));
    let result = match scene.outcome.as_ref().map(|outcome| outcome.points) {
        None => format!("This is step {step}."),
        Some(Some(points)) => format!("Score: {points}."),
        Some(None) => variant.narrator.recap(&scene).join(" "),
    };
    let description = format!("A replay, with {players}. {result}");
    Ok(Document::new(&title, &description).around(
        visitor.catalog().cabinets(),
        html! {
            h1 { (title) }
            p { bdi { (description) } }
            noscript {
                (picture(variant, &scene))
                nav.choices aria-label="Steps" {
                    a href="?step=0" { "Start" }
                    a href={ "?step=" (step.saturating_sub(1)) } { "Back" }
                    a href={ "?step=" (step + 1) } { "Next" }
                    a href={ "/m/" (playback.id) } { "End" }
                }
            }
            div.replay data-replay=(playback.id) { (cabinet()) }
        },
    ))
}
