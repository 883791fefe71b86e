//! The script, the style and the pictures, which are part of the binary. Each has a name with its
//! hash in it, under which it is cached for good, and a plain one under which it is not.

use std::{io::Read, sync::LazyLock};

use axum::{
    http::{HeaderMap, header::*},
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use flate2::{Compression, read::GzEncoder};
use sha2::{Digest, Sha256};

use super::guard::header;
use crate::games::{self, GamesConfig};

/// The parts of the one script, which saves a newcomer round trips. They share a scope, and
/// `eslint.config.js` reads this list to see that each uses only those before it.
const SCRIPTS: &[&str] = &[
    include_str!("assets/page.js"),
    include_str!("assets/moving.js"),
    include_str!("assets/wire.js"),
    include_str!("assets/morph.js"),
    include_str!("assets/alerts.js"),
    include_str!("assets/layout.js"),
    include_str!("assets/sharing.js"),
    include_str!("assets/chat.js"),
    include_str!("assets/drafts.js"),
    include_str!("assets/tab.js"),
    include_str!("assets/forecast.js"),
    include_str!("assets/steering.js"),
    include_str!("assets/taps.js"),
    include_str!("assets/sketch.js"),
    include_str!("assets/keys.js"),
    include_str!("assets/places.js"),
    include_str!("assets/main.js"),
];
const STYLES: &[&str] = &[
    include_str!("assets/base.css"),
    include_str!("assets/pages.css"),
    include_str!("assets/app.css"),
    include_str!("assets/stage.css"),
    include_str!("assets/squares.css"),
    include_str!("assets/finale.css"),
];

struct Asset {
    name: &'static str,
    hashed_name: String,
    kind: &'static str,
    bytes: Bytes,
    gzipped: Bytes,
}

impl Asset {
    fn new(name: &'static str, kind: &'static str, bytes: impl Into<Bytes>) -> Self {
        let (bytes, mut gzipped) = (bytes.into(), Vec::new());
        let mut encoder = GzEncoder::new(&bytes[..], Compression::best());
        encoder.read_to_end(&mut gzipped).expect("it is all in memory");
        let hashed_name = format!("{}-{name}", hex::encode(&Sha256::digest(&bytes)[..6]));
        Self { name, hashed_name, kind, bytes, gzipped: gzipped.into() }
    }
}

fn style() -> String {
    let games = games::all(&GamesConfig::default());
    STYLES.iter().copied().chain(games.iter().map(|game| game.style)).collect()
}

static ASSETS: LazyLock<[Asset; 6]> = LazyLock::new(|| {
    [
        Asset::new("main.js", "text/javascript; charset=utf-8", SCRIPTS.concat()),
        Asset::new("arcade.css", "text/css; charset=utf-8", style()),
        Asset::new("icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
        Asset::new("icon.png", "image/png", &include_bytes!("assets/icon.png")[..]),
        Asset::new("preview.png", "image/png", &include_bytes!("assets/preview.png")[..]),
        Asset::new(
            "manifest.json",
            "application/manifest+json",
            include_str!("assets/manifest.json"),
        ),
    ]
});

pub fn hashed_name(name: &str) -> &'static str {
    &ASSETS.iter().find(|asset| asset.name == name).expect("pages name only these").hashed_name
}

pub fn route(name: &str) -> String {
    format!("/assets/{}", hashed_name(name))
}

pub fn file(wanted: &str, headers: &HeaderMap) -> Option<Response> {
    let is_wanted = |asset: &&Asset| asset.name == wanted || asset.hashed_name == wanted;
    let asset = ASSETS.iter().find(is_wanted)?;
    let life =
        if asset.name == wanted { "no-cache" } else { "public, max-age=31536000, immutable" };
    let head = [(CONTENT_TYPE, asset.kind), (CACHE_CONTROL, life), (VARY, "accept-encoding")];
    if header(headers, "accept-encoding").is_some_and(|encodings| encodings.contains("gzip")) {
        return Some((head, [(CONTENT_ENCODING, "gzip")], asset.gzipped.clone()).into_response());
    }
    Some((head, asset.bytes.clone()).into_response())
}
