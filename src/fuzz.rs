//! Everything that reads bytes it cannot trust, in the form that the fuzz targets call. Each
//! function panics only if it has found a bug.

use std::{collections::BTreeSet, sync::LazyLock};

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};
use serde_json::{Value, json};

use crate::{
    base::text,
    commands,
    engine::{
        Input, Match, MatchId, MatchTime, Opening, PackName, PlayerKind, RoomConfig, Scene, Seat,
    },
    games::{self, GamesConfig},
    kit::stage::Screen,
    kit::{Catalog, GameInfo, OptionField, OptionForm, Ruleset},
    pages::{self, Block, DataTable, Intent, MatchBoard, Page, Row},
    render::{
        html::{
            drawing,
            taps::{self, Meaning},
        },
        view::PageView,
    },
    term::{Colours, Decoder, Glyphs, InputEvent, LineReader, Message},
    ui::{Drawing, FrameBuffer, Keymap, Look, Theme},
};

/// Larger matches are too slow to play key by key.
pub(crate) const MOST_PEOPLE: usize = 8;

/// In tests it also has the manual's example, which is in no lobby.
pub(crate) static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let games = games::all(&GamesConfig::default());
    #[cfg(test)]
    let games = games.into_iter().chain([crate::testing::example::info()]).collect();
    Catalog::of(games, &[])
});

static MATCHES: LazyLock<Vec<(Ruleset, Value, Opening)>> = LazyLock::new(|| fresh_matches(0));

/// The config of each line of a game's set-up screen, and of each with one field changed.
fn configs_of(info: &GameInfo) -> Vec<RoomConfig> {
    let mut configs = Vec::new();
    for mut form in info.modes.iter().map(|mode| OptionForm::new(mode.clone(), CATALOG.library())) {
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

/// Every config that a set-up screen offers, for the game that `GAME` names or else for all.
pub(crate) fn configs() -> Vec<(Ruleset, RoomConfig)> {
    let mut configs = Vec::new();
    for info in CATALOG.games() {
        if std::env::var("GAME").is_ok_and(|game| game != info.id) {
            continue;
        }
        for config in configs_of(info) {
            let rules = CATALOG.rulebook().newest(&config.rules).expect("a config has rules");
            if configs.iter().all(|(_, other)| *other != config) {
                configs.push((CATALOG.ruleset(rules), config));
            }
        }
    }
    assert!(!configs.is_empty(), "GAME is the id of no game");
    configs
}

/// With the house bots that the config adds to that many people.
pub(crate) fn opening(config: &RoomConfig, people: usize, seed: u64) -> Opening {
    let bots = config.bots_up_to.saturating_sub(people) + config.extra_bots;
    let kinds = [vec![PlayerKind::Account; people], vec![PlayerKind::Bot; bots]].concat();
    let rules = CATALOG.rulebook().newest(&config.rules).expect("a config has rules");
    let mut opening = rules.dealt(&config.options, Opening::numbered(seed, &kinds));
    if let Some(name) = &config.pack {
        // A built-in pack stands in for a room's own.
        let library = CATALOG.library();
        let stand_in = PackName { name: library.names(name.kind).remove(0), kind: name.kind };
        let pack = library.find(name).or(library.find(&stand_in)).expect("a pack is built in");
        let count = *(rules.outline)(&config.options, people).entries.end();
        opening.entries = pack.entries().iter().take(count).cloned().collect();
    }
    opening
}

/// A newly started match for each config, and for each mix of people and bots that its rules can have.
pub(crate) fn fresh_matches(seed: u64) -> Vec<(Ruleset, Value, Opening)> {
    let (mut matches, mut mixes) = (Vec::new(), BTreeSet::new());
    for (ruleset, config) in configs() {
        for people in config.fewest_people..=config.most_people.min(MOST_PEOPLE) {
            let opening = opening(&config, people, seed);
            if mixes.insert((ruleset.rules.id, people, opening.entrants.len()))
                || people == config.fewest_people
            {
                matches.push((ruleset, config.options.clone(), opening));
            }
        }
    }
    matches
}

pub(crate) fn scene(game: &dyn Match) -> Scene {
    Scene {
        own: Some((Seat(0), game.private(Seat(0)))),
        ticking: true,
        outcome: game.outcome().map(Into::into),
        ..Scene::of(game.public())
    }
}

/// Shows a match in every way that it can be shown, and returns what was.
pub(crate) fn show(ruleset: Ruleset, before: &Scene, after: &Scene, size: Size) -> (Buffer, Value) {
    let look = Look {
        theme: Theme::Arcade,
        colours: Colours::True,
        glyphs: Glyphs::Unicode,
        motion: true,
    };
    let mut screen = Screen::new(ruleset);
    screen.follow(before);
    screen.follow(after);
    let sheet =
        FrameBuffer::draw(size, &[Rect::from(size)], look, Keymap::default(), None, |canvas| {
            screen.draw(canvas, after)
        });
    let Drawing { above, board, below, marks, moment, .. } = screen.html(after);
    let html = [above.0, board.0, below.0, marks.into_iter().map(|it| it.0).collect(), moment];
    (
        sheet.to_buffer(),
        json!([
            ruleset.view_in_json(after),
            ruleset.look(after),
            ruleset.tell(before, after),
            html
        ]),
    )
}

pub fn keys(bytes: &[u8]) {
    let mut decoder = Decoder::new(64);
    for packet in bytes.split(|&byte| byte == 0xff) {
        for event in decoder.feed(packet).into_iter().chain(decoder.give_up()) {
            assert!(!matches!(event, InputEvent::Paste(text) if text.chars().count() > 64));
        }
    }
}

/// What a browser sends over its WebSocket, to a page with rows and options and to each game.
pub fn messages(bytes: &[u8]) {
    let Ok(message) = serde_json::from_slice(bytes) else { return };
    let row = |label| Row {
        options: vec![OptionField {
            values: vec!["on".into(), "off".into()],
            ..OptionField::new(label, label)
        }],
        input: Some(pages::TextInput::new(label, 4)),
        ..Row::item(label, "open")
    };
    let list = Block::List(DataTable::menu("", [row("first"), row("second")]));
    let boards = MATCHES.iter().map(|(ruleset, options, opening)| {
        let game = (ruleset.rules.start)(options, opening).expect("the catalog's options are good");
        Block::Board(MatchBoard::new(MatchId(1), *ruleset, scene(&*game)))
    });
    for block in boards.chain([list]) {
        let layout = if matches!(block, Block::Board(_)) {
            pages::Layout::Match
        } else {
            pages::Layout::Column
        };
        let mut view = PageView::new(Page::new("A page", "", vec![block]).laid_out(layout));
        let controls = view.controls();
        match &message {
            Message::Tap(tap) => match taps::meaning(tap, &mut view, &controls) {
                Some(Meaning::Press(press)) => _ = view.press(press),
                Some(Meaning::Intent(Intent::Set { row, option, value })) => {
                    assert!(value < view.page.rows()[row].options[option].values.len());
                }
                _ => {}
            },
            Message::Key { key, row, focus } => {
                row.as_ref().and_then(|stamp| taps::go_to_row(&mut view, stamp));
                focus.as_ref().and_then(|control| taps::go_to_control(&mut view, control));
                view.press(Keymap::default().press(*key, &controls));
            }
            Message::Submit { typed, .. } => {
                if let Ok(Intent::Submit(typed)) = taps::submission(typed.clone(), &view.page) {
                    assert!(
                        typed
                            .iter()
                            .all(|it| it.chars().count() <= 4 && !it.contains(char::is_control))
                    );
                }
            }
            Message::Line { text, .. } | Message::Draft { text, .. } => {
                let seen = drawing(&mut view).unwrap_or_default().moment;
                taps::line(text, &seen, &mut view);
            }
            Message::Say(_) | Message::LookAway | Message::Ping => {}
        }
        drawing(&mut view);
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
    let Some((&first, bytes)) = bytes.split_first() else { return };
    let (ruleset, options, opening) = &MATCHES[usize::from(first / 2) % MATCHES.len()];
    let mut game = (ruleset.rules.start)(options, opening).expect("the catalog's options are good");
    for line in LineReader::new(64, first % 2 == 1).feed(bytes).into_iter().flatten() {
        assert!(!text::clean(&line, 200).contains(char::is_control));
        match commands::understand(&line, Some((*ruleset, &scene(&*game)))) {
            Ok(commands::RoomLine::Game(crate::kit::Reading::Act(action))) => {
                _ = game.apply(MatchTime(0), &Input::Act(Seat(0), action))
            }
            Ok(commands::RoomLine::Game(crate::kit::Reading::Steer(steer))) => {
                _ = game.apply(MatchTime(0), &Input::Act(Seat(0), steer.action()))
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
        let (ruleset, before) = (CATALOG.ruleset(*rules), scene(&*game));
        let actions = [r#""up""#, r#""next""#, r#""claim""#, r#""undo""#, r#"{"mark":"A4"}"#];
        for action in actions.iter().flat_map(|action| serde_json::from_str(action)) {
            let _ = game.apply(MatchTime(0), &Input::Act(Seat(0), action));
            game.deadline().into_iter().for_each(|due| _ = game.apply(due, &Input::Tick));
            show(ruleset, &before, &scene(&*game), Size::new(80, 22));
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
        fn no_message_breaks_a_page(
            name in "action|offer|move|pick|row|option|tab|game",
            value in "|confirm|play|steer-up|bingo.claim|[0-9]{1,3}|[0-9] [0-9]|-1|[0-9]{25}|\\PC{0,3}",
            seen in "1 |1 0|1 1 0|ROW|[0-9] [0-9]{1,10}|\\PC{0,3}",
            typed in prop::collection::vec(".{0,6}", 0..4),
        ) {
            let row = Row::item("second", "open");
            let seen = seen.replace("ROW", &taps::stamp(1, &row));
            let tap = json!({"tap": {"page": 0, "name": name, "value": value, "seen": seen}});
            let key = json!({"key": {"key": value, "row": seen}});
            for message in [tap, key, json!({"submit": {"page": 0, "typed": typed}})] {
                messages(message.to_string().as_bytes());
            }
        }

        #[test]
        fn no_words_break_the_parsers(first: u8, text in "(play |snake |daub |card |switch |--|[a-f]|[0-9]|'| |\n|\x1b|\\PC){0,12}") {
            command(text.as_bytes());
            lines(&[&[first], text.as_bytes(), b"\n"].concat());
        }

        #[test]
        fn no_changed_number_makes_a_snapshot_panic(which: usize, at: usize, number in "-1|0|3|9|99|4294967295") {
            let (ruleset, options, opening) = &MATCHES[which % MATCHES.len()];
            let mut text = (ruleset.rules.start)(options, opening).unwrap().snapshot();
            let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
            let at = digits[at % digits.len()];
            text.replace_range(at..=at, &number);
            snapshot(text.as_bytes());
        }
    }
}
