mod in_a_room;
mod keys;
mod lobby;
mod long_names;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use parking_lot::Mutex;
use ratatui::layout::Size;

use super::{Entrance, cells::Cells, surface::Medium, visit::Visit};
use crate::{
    accounts::Settings,
    hub::{self, Farewell, Visitor, joining, profile, saves},
    kit::Catalog,
    rooms::{Command, Verb},
    term::{
        Abilities, Colours, Decoder, Glyphs, Gone, InputEvent,
        Key::{Down, Left, Right, Up},
        Link, Output,
    },
    testing::{Arcade, destination, eat_once, faulty, play, until},
};

const USUAL: Size = Size::new(80, 24);
const UPRIGHT: Size = Size::new(40, 26);
const UNICODE: Abilities =
    Abilities { colours: Colours::Ansi256, glyphs: Glyphs::Unicode, mouse: true };
const ASCII: Abilities = Abilities { colours: Colours::None, glyphs: Glyphs::Ascii, mouse: false };

fn on_terminal(visitor: &Arc<Visitor>, abilities: Abilities) -> Visit {
    Visit::new(visitor.clone(), Medium::Terminal(Cells::new(visitor, USUAL, abilities)))
}

fn cells(visit: &Visit) -> &Cells {
    let Medium::Terminal(cells) = &visit.surface.medium else { panic!("it is in a browser") };
    cells
}

/// `game` is what would follow `play`, or nothing for the front door.
async fn visit(visitor: &Arc<Visitor>, game: &str, keys: &str, abilities: Abilities) -> Visit {
    let mut visit = on_terminal(visitor, abilities);
    let entrance = match game {
        "" => Entrance::FrontDoor,
        game => Entrance::Room(
            joining::join(visitor, destination(visitor, game), crate::rooms::ClientMode::Screen)
                .await
                .unwrap()
                .into(),
        ),
    };
    visit.stack.enter(entrance, &mut visit.surface).await;
    for event in Decoder::new(99).feed(keys.as_bytes()) {
        visit.paint();
        visit.handle(event).await;
    }
    visit
}

async fn choose(visitor: &Visitor, chosen: Settings) {
    let replace = move |settings: &mut Settings| {
        settings.clone_from(&chosen);
        Ok(())
    };
    hub::settings::change(visitor, replace).await.unwrap();
}

fn emulated(bytes: &[u8], size: Size) -> vt100::Screen {
    let mut emulator =
        vt100::Parser::new(size.height.try_into().unwrap(), size.width.try_into().unwrap(), 0);
    emulator.process(bytes);
    emulator.screen().clone()
}

fn text(visit: &mut Visit, size: Size) -> String {
    visit.resize(size);
    let screen = emulated(&visit.paint(), size);
    screen.rows(0, size.width).map(|row| row.trim_end().to_owned() + "\n").collect()
}

/// A way to each screen, and something that it shows.
const SCREENS: [(&str, &str, &str); 40] = [
    ("", "4", "Two at one"),
    ("", "5", "With anyone"),
    ("four-in-a-row --local", "1212121", "made a line"),
    ("liars-dice --house-bots=7", "3", "1 three"),
    ("", "d\x1b[B\x1b[B\x1b[B\x1b[B", "bot-gold"),
    ("", "e", "First steps"),
    ("", "d\x1b[F\r", "Champions"),
    ("", "?", "Esc closes"),
    ("", "t日本", "Say: 日本"),
    ("", "1", "Private hall"),
    ("", "2", "Puzzles"),
    ("", "j", "Join a room"),
    ("", "a", "Set a password"),
    ("", "a\x1b[B\r", " link"),
    ("", "s", "Theme"),
    ("", "s\x1b[A\x1b[A\r", "Steering"),
    ("", "p", "People"),
    ("", "r", "Daubers"),
    ("snake", "x", "Total"),
    ("", "l", "(you)"),
    ("", "l\r", "Replay"),
    ("", "h", "Recent matches"),
    ("snake --level=easy", "", "Score 0"),
    ("snake --friend", "\r", "you are ready"),
    ("snake --friend", "\r\r", "YOU"),
    ("notakto --friend", "", " join"),
    ("notakto --friend", "m", "Lock the room"),
    ("notakto --local --boards=6", "a0a1a2f4", "A dead"),
    ("notakto --local --boards=1", "012v\x1b[C", "threw away"),
    ("notakto --lesson", "", "Kill board A"),
    ("bingo --friend --daub=manual --cards=3", "\r\r", "to go"),
    ("bingo --friend", "\r\rf", "Commitment"),
    ("", "g", "Next"),
    ("", "ge", "Add a game"),
    ("", "gi", "Open a terminal"),
    ("notakto --friend", "g", "Switch game"),
    ("notakto --friend", "m\x1b[F\r", "Leave out"),
    ("bingo --friend --balls=90 --cards=3", "\r\r", "to go"),
    ("notakto --course", "a4", "knight"),
    ("", "u", "not started"),
];

#[tokio::test]
async fn every_screen_fits_a_phone_and_survives_every_size() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let guest = arcade.guest("guest").await;
    let everyone =
        SCREENS.iter().map(|screen| (&ada, *screen)).chain([(&guest, ("", "", "Take the name"))]);
    for (number, (visitor, (game, keys, shows))) in everyone.enumerate() {
        let mut visit = visit(
            visitor,
            game,
            keys,
            if number % 2 == 0 || !shows.is_ascii() { UNICODE } else { ASCII },
        )
        .await;
        for size in [USUAL, Size::new(50, 20), UPRIGHT, Size::new(160, 48)] {
            let screen = text(&mut visit, size);
            assert!(screen.contains(shows), "{game} {keys:?} at {size}:\n{screen}");
        }
        // Every width and every height, each at a few of the other.
        let widths = (1..=170)
            .flat_map(|width| [1, 17 + width % 8, 25 + width % 26].map(|height| (width, height)));
        let heights = (1..=50)
            .flat_map(|height| [1, 40 + height % 12, 116 + height].map(|width| (width, height)));
        for (width, height) in widths.chain(heights) {
            visit.resize(Size::new(width, height));
            visit.paint();
        }
    }
}

#[tokio::test]
async fn key_screens_look_as_they_did() {
    let arcade = Arcade::new();
    let (ada, guest) = (arcade.account("ada").await, arcade.guest("guest").await);
    for (name, visitor, game, keys, abilities, size) in [
        ("welcome", &guest, "", "", UNICODE, USUAL),
        ("lobby", &ada, "", "", UNICODE, USUAL),
        ("lobby_on_a_phone_in_ascii", &ada, "", "", ASCII, Size::new(50, 20)),
        ("set_up", &ada, "", "2\x1b[B", UNICODE, USUAL),
        ("three_boards", &ada, "notakto --local", "a0a4a8b4", UNICODE, USUAL),
        ("six_boards", &ada, "notakto --local --boards=6", "a0a4a8f4", UNICODE, USUAL),
        ("paused_snake", &ada, "snake", "p", UNICODE, USUAL),
    ] {
        insta::assert_snapshot!(name, text(&mut visit(visitor, game, keys, abilities).await, size));
    }
}

/// Drawing only what changed must leave what drawing everything would.
#[track_caller]
fn assert_adds_up_to_a_whole_frame(visit: &mut Visit, sent: &mut Vec<u8>, size: Size) {
    visit.resize(size);
    let patched = emulated(&std::mem::replace(sent, visit.paint()), size);
    let whole = emulated(sent, size);
    let look = |cell: &vt100::Cell| {
        let symbol = cell.contents().trim().to_owned();
        // The ink of a blank cannot be seen.
        let ink = (!symbol.is_empty()).then(|| (cell.fgcolor(), cell.bold()));
        (symbol, ink, cell.bgcolor(), cell.inverse())
    };
    for (y, x) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (y, x))) {
        assert_eq!(patched.cell(y, x).map(look), whole.cell(y, x).map(look), "at {x},{y}");
    }
}

/// Waits for the top screen to change by itself. Returns whether it redrew only parts.
async fn follow_next(visit: &mut Visit) -> bool {
    let wait = tokio::time::timeout(Duration::from_secs(60), visit.stack.changed());
    let change = wait.await.expect("the room stood still");
    visit.stack.follow_change(change, &mut visit.surface).await;
    !cells(visit).is_whole_screen_changed()
}

async fn assert_patches_add_up(visit: &mut Visit, size: Size) {
    visit.resize(size);
    let (mut sent, mut patches) = (visit.paint(), 0);
    while patches < 14 {
        patches += usize::from(follow_next(visit).await);
        sent.extend(visit.paint());
    }
    assert_adds_up_to_a_whole_frame(visit, &mut sent, size);
}

#[tokio::test]
async fn moving_about_the_lobby_redraws_all_that_changes() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    for size in [USUAL, Size::new(50, 20), Size::new(160, 48)] {
        let mut visit = visit(&ada, "", "", UNICODE).await;
        visit.resize(size);
        let mut sent = Vec::new();
        for key in [Right, Left, Left, Down, Down, Left, Left, Right, Up, Down, Right, Up] {
            sent.extend(visit.paint());
            visit.handle(InputEvent::Key(key)).await;
            sent.extend(visit.paint());
            assert_adds_up_to_a_whole_frame(&mut visit, &mut sent, size);
        }
    }
}

#[tokio::test]
async fn a_snakes_steps_redraw_all_that_changes() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    for (level, size) in [("easy", USUAL), ("medium", USUAL), ("hard", Size::new(50, 20))] {
        let mut visit =
            visit(&ada, &format!("snake --arena=unbounded --level={level}"), "w", UNICODE).await;
        assert_patches_add_up(&mut visit, size).await;
    }
}

#[tokio::test]
async fn a_battles_steps_redraw_all_that_changes() {
    let arcade = Arcade::new();
    for (name, size) in [("ada", USUAL), ("bob", Size::new(50, 20)), ("cyd", Size::new(160, 48))] {
        let mut visit =
            visit(&arcade.account(name).await, "snake --friend --house-bots=5", "\r\r", UNICODE)
                .await;
        assert_patches_add_up(&mut visit, size).await;
    }
}

#[tokio::test]
async fn an_arrival_or_a_chat_line_in_a_hall_redraws_only_what_changes() {
    let slow_hall = toml::from_str("[[bingo.halls]]\nname = 'Slow'\npace = 30").unwrap();
    for size in [Size::new(80, 28), Size::new(160, 48)] {
        let arcade = Arcade::with(Catalog::new(&slow_hall));
        let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
        choose(&ada, Settings { motion: false, ..Settings::default() }).await;
        let mut visit = visit(&ada, "bingo", "", UNICODE).await;
        while !["B-", "I-", "N-", "G-", "O-"]
            .iter()
            .any(|call| text(&mut visit, size).contains(call))
        {
            follow_next(&mut visit).await;
        }
        visit.resize(size);
        let mut sent = visit.paint();
        play(&bob, "bingo").await.say("hello").await.unwrap();
        while !emulated(&sent, size).contents().contains("hello") {
            assert!(follow_next(&mut visit).await, "it redrew the whole screen");
            sent.extend(visit.paint());
        }
        assert_adds_up_to_a_whole_frame(&mut visit, &mut sent, size);
    }
}

#[tokio::test]
async fn a_halls_calls_redraw_all_that_changes() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    for size in [USUAL, Size::new(50, 20), Size::new(160, 48)] {
        for options in ["--pattern=blackout --cards=2", "--balls=90"] {
            let mut visit =
                visit(&ada, &format!("bingo --friend --pace=0.1 {options}"), "\r\r", UNICODE).await;
            assert_patches_add_up(&mut visit, size).await;
        }
    }
}

#[tokio::test]
async fn the_daily_game_and_its_board_roll_over_at_midnight() {
    let arcade = Arcade::new();
    let (ada, clock) = (arcade.account("ada").await, arcade.store.clock());
    let mut run = play(&ada, "snake --daily").await;
    eat_once(&mut run).await;
    run.send(Verb::Resign.into()).await.unwrap();
    let mut board = visit(&ada, "", "l", UNICODE).await;
    assert!(text(&mut board, USUAL).contains("ada (you)"));
    clock.skip(clock.now().until_midnight() - Duration::from_secs(2));
    while !text(&mut board, USUAL).contains("Nobody is on this board (today)") {
        let change = board.stack.changed().await;
        board.stack.follow_change(change, &mut board.surface).await;
    }
    run.send(Verb::Start.into()).await.unwrap();
    let seed = |id| {
        arcade.store.read(move |db| {
            Ok(crate::store::matches::get(db, crate::engine::MatchId(id))?.unwrap().opening.seed)
        })
    };
    assert_ne!(seed(1).await.unwrap(), seed(2).await.unwrap());
}

#[derive(Clone, Default)]
struct Recorder(Arc<Mutex<Vec<u8>>>);

#[async_trait]
impl Output for Recorder {
    async fn write(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.0.lock().extend(bytes);
        Ok(())
    }

    async fn write_error(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.write(bytes).await
    }
}

#[tokio::test]
async fn a_panic_in_a_screen_ends_that_visit_cleanly_and_keeps_the_game() {
    let arcade = Arcade::with(faulty::catalog());
    let (ada, recorder) = (arcade.account("ada").await, Recorder::default());
    let mut link = Link { inbox: Arc::default(), output: Box::new(recorder.clone()) };
    link.inbox.push(b"+s").await;
    let farewell = super::run(
        ada.clone(),
        Entrance::Room(play(&ada, "faulty").await.into()),
        &mut link,
        USUAL,
        UNICODE,
    )
    .await;
    assert!(matches!(farewell, Farewell::Interrupted(why) if why.contains("went wrong")));
    assert!(!emulated(&recorder.0.lock(), USUAL).alternate_screen());
    assert_eq!(saves::list(&ada).await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_panic_in_a_match_restores_that_room_and_touches_no_other() {
    let arcade = Arcade::with(faulty::catalog());
    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    let (mut hers, mut his) = (play(&ada, "faulty").await, play(&bob, "faulty").await);
    let count_is = |count| {
        move |session: &crate::hub::RoomSession| {
            session.scene().is_some_and(|scene| *scene.public::<faulty::Counter>() == count)
        }
    };
    let add = |by: u32| Command::Act(by.into());
    hers.send(add(1)).await.unwrap();
    assert!(hers.send(add(faulty::FATAL)).await.unwrap_err().to_string().contains("last save"));
    for (session, total) in [(&mut hers, 3), (&mut his, 2)] {
        session.send(add(2)).await.unwrap();
        until(session, count_is(total)).await.unwrap();
    }
    for _ in 0..2 {
        assert!(hers.send(add(faulty::FATAL)).await.is_err());
    }
    assert!(until(&mut hers, |_| false).await.unwrap_err().to_string().contains("given up"));
    assert_eq!(arcade.hub.metrics().panics.get(), 3);
}

#[tokio::test]
async fn a_panic_in_settling_a_match_loses_only_the_games_own_records() {
    let arcade = Arcade::with(faulty::catalog());
    let ada = arcade.account("ada").await;
    let mut session = play(&ada, "faulty").await;
    session.send(Command::Act(faulty::LAST.into())).await.unwrap();
    until(&mut session, |session| session.view().finished_match().is_some()).await.unwrap();
    assert_eq!(
        (session.view().room.waits.halt.clone(), profile::history(&ada, 9).await.unwrap().len()),
        (None, 1)
    );
    let room = session.view().room.code;
    assert_eq!(
        arcade
            .store
            .read(move |db| crate::store::records::of_room(db, room, "faulty"))
            .await
            .unwrap(),
        None
    );
}
