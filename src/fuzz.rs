//! Everything that reads bytes it cannot trust, in the form that the fuzz targets call. Each
//! function panics only if it has found a bug.

use std::{collections::BTreeSet, sync::LazyLock};

use futures::FutureExt;
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};
use serde_json::{Value, json};

use crate::{
    base::{Limits, text},
    commands,
    engine::{Input, Match, MatchTime, Opening, PlayerKind, RoomConfig, Scene, Seat},
    games::{Cabinet, Catalog, GamesConfig, Variant},
    term::{Colours, Decoder, Event, Glyphs, Inbox, LineReader, Received},
    ui::{Keymap, Look, Sheet, Theme},
};

/// Larger matches are too slow to play key by key.
pub(crate) const MOST_PEOPLE: usize = 8;

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(&GamesConfig::default()));

/// The config of each line of a game's set-up screen, and of each with one field changed.
fn configs_of(cabinet: &dyn Cabinet) -> Vec<RoomConfig> {
    let mut configs = Vec::new();
    for mut form in cabinet.modes().into_iter().map(|mode| mode.form) {
        configs.push(form.request().config);
        for (at, field) in form.fields().to_vec().into_iter().enumerate() {
            // All the way round, which leaves the field as it was.
            for places in 1..=field.values.len() {
                form.set(at, field.neighbour(places as isize));
                configs.push(form.request().config);
            }
        }
    }
    configs
}

/// Every config that a set-up screen offers.
pub(crate) fn configs() -> Vec<(Variant, RoomConfig)> {
    let mut configs = Vec::new();
    for cabinet in CATALOG.cabinets() {
        for config in configs_of(&**cabinet) {
            let rules = CATALOG.rulebook().newest(&config.rules).expect("a config has rules");
            if configs.iter().all(|(_, other)| *other != config) {
                configs.push((CATALOG.variant(rules), config));
            }
        }
    }
    configs
}

/// With the house bots that the config adds to that many people.
pub(crate) fn opening(config: &RoomConfig, people: usize, seed: u64) -> Opening {
    let bots = config.bots_up_to.saturating_sub(people) + config.extra_bots;
    Opening::numbered(
        seed,
        &[vec![PlayerKind::Account; people], vec![PlayerKind::Bot; bots]].concat(),
    )
}

/// A newly started match for each config, and for each mix of people and bots that its rules can have.
pub(crate) fn fresh_matches(seed: u64) -> Vec<(Variant, Value, Opening)> {
    let (mut matches, mut mixes) = (Vec::new(), BTreeSet::new());
    for (variant, config) in configs() {
        for people in config.fewest_people..=config.most_people.min(MOST_PEOPLE) {
            let opening = opening(&config, people, seed);
            if mixes.insert((variant.rules.id, people, opening.entrants.len()))
                || people == config.fewest_people
            {
                matches.push((variant, config.options.clone(), opening));
            }
        }
    }
    matches
}

pub(crate) fn scene(game: &dyn Match) -> Scene {
    Scene {
        public: game.public(),
        own: Some((Seat(0), game.private(Seat(0)))),
        roster: [].into(),
        now: MatchTime(0),
        ticking: true,
        outcome: game.outcome().map(Into::into),
        rival: None,
        targets: None,
        replay: false,
        friendly: None,
    }
}

/// Shows a match in every way that it can be shown, and returns what was.
pub(crate) fn show(variant: Variant, before: &Scene, after: &Scene, size: Size) -> (Buffer, Value) {
    let look = Look {
        theme: Theme::Arcade,
        colours: Colours::True,
        glyphs: Glyphs::Unicode,
        motion: true,
    };
    let mut screen = (variant.screen)();
    let sheet = Sheet::draw(size, &[Rect::from(size)], look, Keymap::default(), None, |canvas| {
        screen.draw(canvas, after)
    });
    let narrator = variant.narrator;
    let _ = screen.changes(before, after);
    (
        sheet.to_buffer(),
        json!([narrator.json(after), narrator.look(after), narrator.tell(before, after)]),
    )
}

pub fn keys(bytes: &[u8]) {
    let mut decoder = Decoder::new(64);
    for packet in bytes.split(|&byte| byte == 0xff) {
        for event in decoder.feed(packet).into_iter().chain(decoder.give_up()) {
            assert!(!matches!(event, Event::Paste(text) if text.chars().count() > 64));
        }
    }
}

/// What a browser sends over its WebSocket.
pub fn messages(bytes: &[u8]) {
    let (inbox, limits) = (Inbox::default(), Limits::default());
    // No call has to wait, short of a line that crowds the inbox.
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(8192)]);
    assert!(crate::web::deliver(&text, &inbox, &limits).now_or_never().is_some());
    match inbox.next().now_or_never() {
        Some(Received::Resize(size)) => {
            assert!((1..=320).contains(&size.width) && (1..=120).contains(&size.height))
        }
        Some(Received::Events(events)) => {
            assert!(
                !events
                    .iter()
                    .any(|event| matches!(event, Event::Paste(text) if text.len() > 4096))
            );
        }
        _ => {}
    }
}

pub fn command(bytes: &[u8]) {
    if let Err(commands::Failure::Usage(why)) =
        commands::parse(&String::from_utf8_lossy(bytes), &CATALOG)
    {
        assert!(!why.contains(|c: char| c.is_control() && c != '\n'));
    }
}

pub fn lines(bytes: &[u8]) {
    static MATCHES: LazyLock<Vec<(Variant, Value, Opening)>> = LazyLock::new(|| fresh_matches(0));
    let Some((&first, bytes)) = bytes.split_first() else { return };
    let (variant, options, opening) = &MATCHES[usize::from(first / 2) % MATCHES.len()];
    let mut game = (variant.rules.start)(options, opening).expect("the catalog's options are good");
    for line in LineReader::new(64, first % 2 == 1).feed(bytes).into_iter().flatten() {
        assert!(!text::clean(&line, 200).contains(char::is_control));
        match commands::understand(&line, Some((variant.narrator, &scene(&*game)))) {
            Ok(commands::RoomLine::Game(crate::games::Reading::Act(action))) => {
                _ = game.apply(MatchTime(0), &Input::Act(Seat(0), action))
            }
            Ok(_) => {}
            Err(why) => assert!(!why.to_string().contains(char::is_control)),
        }
    }
}

/// A snapshot that is accepted must be one that can be played on, and shown.
pub fn snapshot(bytes: &[u8]) {
    let snapshot = String::from_utf8_lossy(bytes);
    for rules in CATALOG.rulebook().0.iter() {
        let Ok(mut game) = (rules.restore)(&snapshot) else { continue };
        let (variant, before) = (CATALOG.variant(*rules), scene(&*game));
        let actions = [r#""up""#, r#""next""#, r#""claim""#, r#""undo""#, r#"{"mark":"A4"}"#];
        for action in actions.iter().flat_map(|action| serde_json::from_str(action)) {
            let _ = game.apply(MatchTime(0), &Input::Act(Seat(0), action));
            game.deadline().into_iter().for_each(|due| _ = game.apply(due, &Input::Tick));
            show(variant, &before, &scene(&*game), Size::new(80, 22));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn no_bytes_break_the_decoder(bytes in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(b"\x1b\x1b[[O<;0129M~A]\\".as_slice())], 0..80,
        )) {
            keys(&bytes);
        }

        #[test]
        fn no_message_breaks_the_socket(
            kind in "key|text|paste|field|click|button|resize|line|x",
            value in r#""(\PC|\\u001b|Ctrl-|Alt-){0,3}"|"日{2000}"|\[(0|-1|70000|4294967295|1e9),[0-9]{1,11}\]|null"#,
        ) {
            messages(format!("{{\"{kind}\":{value}}}").as_bytes());
        }

        #[test]
        fn no_words_break_the_parsers(first: u8, text in "(play |snake |daub |card |switch |--|[a-f]|[0-9]|'| |\n|\x1b|\\PC){0,12}") {
            command(text.as_bytes());
            lines(&[&[first], text.as_bytes(), b"\n"].concat());
        }

        #[test]
        fn no_changed_number_makes_a_snapshot_panic(which: usize, at: usize, number in "-1|0|3|9|99|4294967295") {
            let matches = fresh_matches(1);
            let (variant, options, opening) = &matches[which % matches.len()];
            let mut text = (variant.rules.start)(options, opening).unwrap().snapshot();
            let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
            let at = digits[at % digits.len()];
            text.replace_range(at..=at, &number);
            snapshot(text.as_bytes());
        }
    }
}
