//! The script and the style, which are part of the binary.

use axum::{extract::Path, http::header::CONTENT_TYPE, response::IntoResponse};

use super::Failure;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: &[(&str, &str, &str)] = &[
    ("arcade.css", "text/css; charset=utf-8", include_str!("assets/arcade.css")),
    ("icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
    ("main.js", SCRIPT, include_str!("assets/main.js")),
    ("wire.js", SCRIPT, include_str!("assets/wire.js")),
    ("screen.js", SCRIPT, include_str!("assets/screen.js")),
    ("shapes.js", SCRIPT, include_str!("assets/shapes.js")),
    ("keyboard.js", SCRIPT, include_str!("assets/keyboard.js")),
    ("touch.js", SCRIPT, include_str!("assets/touch.js")),
    ("lines.js", SCRIPT, include_str!("assets/lines.js")),
    ("page.js", SCRIPT, include_str!("assets/page.js")),
];

pub async fn file(Path(wanted): Path<String>) -> Result<impl IntoResponse, Failure> {
    let (_, kind, text) =
        FILES.iter().find(|(name, ..)| *name == wanted).ok_or_else(Failure::not_found)?;
    Ok(([(CONTENT_TYPE, *kind)], *text))
}
