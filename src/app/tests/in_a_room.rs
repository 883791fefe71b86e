//! What keys do in a room, and what a small screen still shows of it.

use super::*;
use crate::{
    engine::{Pack, PackKind, PackSource},
    hub::{Destination, RoomSession, joining, profile},
    rooms::{Argument, ClientMode, PackEdit, Verb},
    term::Key,
};

const PHONE: Size = Size::new(50, 20);

async fn press(visit: &mut Visit, keys: &str) {
    for key in keys.chars() {
        visit.handle(InputEvent::Key(if key == '\r' { Key::Enter } else { Key::Char(key) })).await;
    }
}

async fn join(visitor: &Arc<Visitor>, session: &RoomSession) -> RoomSession {
    let room = Destination::Room { code: session.view().room.code, watch: false };
    joining::join(visitor, room, ClientMode::Plain).await.unwrap()
}

#[tokio::test]
async fn esc_closes_the_proof_and_stays_in_the_hall() {
    let arcade = Arcade::new();
    let mut visit = visit(&arcade.account("ada").await, "bingo --friend", "\r\rf", UNICODE).await;
    assert!(text(&mut visit, USUAL).contains("Commitment"));
    visit.handle(InputEvent::Key(Key::Esc)).await;
    let screen = text(&mut visit, USUAL);
    assert!(screen.contains("Your card") && !screen.contains("Commitment"), "{screen}");
}

#[tokio::test]
async fn the_lesson_leads_to_the_course() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut visit = visit(&ada, "notakto --lesson", "a2\rb2\rb8", UNICODE).await;
    assert!(text(&mut visit, USUAL).contains("Enter go on"));
    press(&mut visit, "\r").await;
    assert!(text(&mut visit, USUAL).contains("Course, game 1 of 4"));
    press(&mut visit, "a0").await;
    assert!(text(&mut visit, USUAL).contains("A0 loses to A8: after"));
}

#[tokio::test]
async fn confetti_covers_no_words() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut visit = visit(&ada, "notakto --lesson", "a2\rb2\rb8", UNICODE).await;
    tokio::time::pause();
    let mut pieces = 0;
    for _ in 0..14 {
        let screen = text(&mut visit, USUAL);
        assert!(screen.contains("Every cell left kills the board, so you win."), "{screen}");
        pieces += screen.matches('◆').count();
        tokio::time::advance(Duration::from_millis(100)).await;
    }
    assert!(pieces > 0);
}

#[tokio::test]
async fn a_finished_board_has_one_line_beside_it_with_the_viewer_and_a_count_of_the_rest() {
    let arcade = Arcade::new();
    let mut host = play(&arcade.account("the_first_player").await, "liars-dice --friend").await;
    let mut others = Vec::new();
    for name in ["second_player", "third_player", "fourth_player", "fifth_player"] {
        others.push(join(&arcade.account(name).await, &host).await);
    }
    let zoe = arcade.account("zoe").await;
    let mut visit = on_terminal(&zoe, UNICODE);
    let session = join(&zoe, &host).await;
    visit.stack.enter(Entrance::Room(session.into()), &mut visit.surface).await;
    host.send(Verb::Start.into()).await.unwrap();
    while visit.stack.session().unwrap().scene().is_none() {
        follow_next(&mut visit).await;
    }
    visit.stack.session().unwrap().send(Verb::Resign.into()).await.unwrap();
    for other in &mut others {
        other.send(Verb::Resign.into()).await.unwrap();
    }
    while !text(&mut visit, USUAL).contains("Standings: ") {
        follow_next(&mut visit).await;
    }
    for (size, advice) in [(USUAL, "Waiting for the_first_player to start."), (UPRIGHT, "")] {
        let screen = text(&mut visit, size);
        let is_rooms = |row: &&str| row.contains("zoe 0") || row.contains("Waiting for");
        let [line] = screen.lines().filter(is_rooms).collect::<Vec<_>>()[..] else {
            panic!("{screen}");
        };
        assert!(["zoe 0", " more", advice].iter().all(|it| line.contains(it)), "{screen}");
    }
}

#[tokio::test]
async fn a_phone_says_when_a_match_becomes_practice() {
    let arcade = Arcade::new();
    let mut visit = visit(&arcade.account("ada").await, "notakto --boards=6", "h", UNICODE).await;
    assert!(text(&mut visit, PHONE).contains("practice"));
}

#[tokio::test]
async fn half_blocks_show_faces_and_names_in_colour_too() {
    let arcade = Arcade::new();
    let mut visit = visit(&arcade.account("ada").await, "snake --anyone", "", UNICODE).await;
    let mut screen = text(&mut visit, PHONE);
    while !screen.contains("YOU") {
        follow_next(&mut visit).await;
        screen = text(&mut visit, PHONE);
    }
    let field: String = screen.lines().filter_map(|row| row.split('┃').nth(1)).collect();
    // A head that shares its character with food gives way, and so does a name with no room.
    assert!(field.contains(':') && field.contains("bot-"), "{screen}");
    let large = text(&mut visit, Size::new(160, 48));
    assert!(large.contains(&"━".repeat(112)) && large.contains("Chat"), "{large}");
}

#[tokio::test]
async fn a_message_stays_on_its_own_screen() {
    let arcade = Arcade::new();
    let mut visit = visit(&arcade.account("ada").await, "bingo --friend", "\r\rc", UNICODE).await;
    assert!(text(&mut visit, USUAL).contains("from the next round"));
    press(&mut visit, "!").await;
    assert!(!text(&mut visit, USUAL).contains("from the next round"));
}

#[tokio::test]
async fn someone_without_a_seat_cannot_start_the_players_rematch() {
    let arcade = Arcade::new();
    let mut ada = play(&arcade.account("ada").await, "notakto --friend").await;
    let mut bob = join(&arcade.account("bob").await, &ada).await;
    let mut cat = join(&arcade.account("cat").await, &ada).await;
    ada.send(Verb::Resign.into()).await.unwrap();
    let refusal = cat.send(Verb::Start.into()).await.unwrap_err();
    assert_eq!(refusal.to_string(), "Only the players can start their next match");
    bob.send(Command::Part).await.unwrap();
    drop(bob);
    until(&mut cat, |session| session.view().allows(Verb::Start)).await.unwrap();
    cat.send(Verb::Start.into()).await.unwrap();
    until(&mut cat, |session| session.scene().is_some_and(|scene| scene.playing())).await.unwrap();
}

#[tokio::test]
async fn resume_goes_to_the_game_last_sat_at_whatever_others_have_done_since() {
    let arcade = Arcade::new();
    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    let later = || arcade.store.clock().skip(Duration::from_secs(10));
    let resumed = async || {
        let session =
            joining::join(&ada, Destination::Resume(None), ClientMode::Plain).await.unwrap();
        session.view().room.code
    };
    let mut shared = play(&bob, "notakto --friend").await;
    drop(join(&ada, &shared).await);
    later();
    let alone = play(&ada, "snake").await.view().room.code;
    later();
    shared.send(Command::Act(serde_json::json!({"mark": "A4"}))).await.unwrap();
    assert_eq!(resumed().await, alone);
    later();
    drop(join(&ada, &shared).await);
    assert_eq!(resumed().await, shared.view().room.code);
}

#[tokio::test]
async fn a_review_opens_at_the_first_mistake_and_says_what_would_have_won() {
    let arcade = Arcade::new();
    let keys = "a4a0a1a2v";
    let mut visit =
        visit(&arcade.account("ada").await, "notakto --local --boards=1", keys, UNICODE).await;
    let screen = text(&mut visit, USUAL);
    assert!(
        screen.contains("threw away the win with A1") && screen.contains(" wins: after"),
        "{screen}"
    );
}

#[tokio::test]
async fn the_easy_box_takes_every_row_and_a_run_has_scores_to_beat() {
    let arcade = Arcade::new();
    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    for player in [&ada, &bob] {
        play(player, "snake").await.send(Verb::Resign.into()).await.unwrap();
    }
    let screen = text(&mut visit(&ada, "snake --level=easy", "", UNICODE).await, USUAL);
    assert!(screen.contains(&"━".repeat(44)) && screen.contains("x end run"), "{screen}");
    assert!(screen.contains("Your best 0") && screen.contains("Beat bob 0"), "{screen}");
}

#[tokio::test]
async fn the_box_fills_the_window() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    for (level, columns) in [("easy", 88), ("medium", 80), ("hard", 80)] {
        let mut visit = visit(&ada, &format!("snake --level={level}"), "", UNICODE).await;
        let screen = text(&mut visit, Size::new(160, 48));
        assert!(screen.contains(&format!("┏{}┓", "━".repeat(columns))), "{screen}");
        visit.handle(InputEvent::Key(crate::term::Key::Char('x'))).await;
    }
}

#[tokio::test]
async fn a_crash_is_shown_before_the_next_life() {
    let arcade = Arcade::new();
    let mut visit = visit(&arcade.account("ada").await, "snake --level=hard", "w", UNICODE).await;
    while !text(&mut visit, USUAL).contains("Ouch") {
        follow_next(&mut visit).await;
    }
    tokio::time::pause();
    let screen = text(&mut visit, USUAL);
    assert!(screen.contains("xx") && !screen.contains("start"), "{screen}");
    tokio::time::advance(Duration::from_secs(1)).await;
    assert!(text(&mut visit, USUAL).contains("Arrow keys start"));
}

#[tokio::test]
async fn a_profile_adds_up_and_a_leaderboard_shows_the_neighbours() {
    let arcade = Arcade::new();
    let mut people = Vec::new();
    for number in 0..20 {
        people.push(arcade.account(&format!("runner{number}")).await);
        play(&people[number], "snake").await.send(Verb::Resign.into()).await.unwrap();
    }
    let screen = text(&mut visit(&people[17], "", "l", UNICODE).await, USUAL);
    assert!(
        screen.contains("19  runner18") && screen.contains("1 more to pass runner16."),
        "{screen}"
    );

    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    for _ in 0..2 {
        let mut hers = play(&ada, "notakto --friend").await;
        let mut his = join(&bob, &hers).await;
        until(&mut his, |session| session.scene().is_some()).await.unwrap();
        his.send(Verb::Resign.into()).await.unwrap();
        until(&mut hers, |session| session.view().finished_match().is_some()).await.unwrap();
    }
    arcade.store.clock().skip(Duration::from_hours(2));
    let screen = text(&mut visit(&ada, "", "h", UNICODE).await, USUAL);
    for shown in ["2 won, 0 lost", "2 wins, best 2", "bob 2-0", "2 hours ago"] {
        assert!(screen.contains(shown), "{screen}");
    }
    let lines =
        crate::pages::profile::career(&profile::read(&bob, ada.player(), 9).await.unwrap()).facts;
    let figures: Vec<_> = lines.iter().map(|(_, figures)| figures.as_str()).collect();
    assert_eq!(figures[..3], ["2 matches", "Notakto 2", "2 won, 0 lost"]);
    assert!(figures.contains(&"ada leads you 2 to 0."), "{figures:?}");
    let stranger = arcade.account("cyd").await;
    let seen = profile::read(&stranger, ada.player(), 9).await.unwrap();
    assert!(seen.recent.is_empty() && seen.rivals.is_empty());
    assert_eq!(crate::pages::profile::career(&seen).facts[0].1, "only in private");
}

async fn follow_until(visit: &mut Visit, wanted: &str) {
    while !text(visit, USUAL).contains(wanted) {
        follow_next(visit).await;
    }
}

#[tokio::test]
async fn a_menus_header_stays_live_and_its_next_page_shows_the_room_as_it_is_then() {
    let arcade = Arcade::new();
    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    let mut visit = visit(&ada, "", "gm", UNICODE).await;
    let his = join(&bob, visit.stack.session().unwrap()).await;
    let room = Destination::Room { code: his.view().room.code, watch: true };
    let cyd = arcade.account("cyd").await;
    let _cy = joining::join(&cyd, room, ClientMode::Plain).await.unwrap();
    follow_until(&mut visit, "1 watching").await;
    assert!(!text(&mut visit, USUAL).contains("bob"), "its rows stay as they were");
    while !text(&mut visit, USUAL).contains("► Playlist") {
        visit.handle(InputEvent::Key(Key::Down)).await;
    }
    press(&mut visit, "\r").await;
    let now = his.view().room.next.playlist.as_ref().unwrap();
    let minutes = ada.catalog().minutes(now, 2);
    assert!(text(&mut visit, USUAL).contains(&format!("about {minutes} minutes")));
}

#[tokio::test]
async fn a_room_under_its_menu_still_tells_of_chat_and_rings_once_for_a_turn() {
    let arcade = Arcade::new();
    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    choose(&ada, Settings { bell: true, ..ada.settings() }).await;
    let mut visit = visit(&ada, "four-in-a-row --friend", "", UNICODE).await;
    let mut his = join(&bob, visit.stack.session().unwrap()).await;
    follow_until(&mut visit, ": How to play").await;
    press(&mut visit, "\r").await;
    follow_until(&mut visit, "Your turn").await;
    press(&mut visit, "1m").await;
    his.say("psst").await.unwrap();
    follow_until(&mut visit, "bob: psst").await;

    his.send(Command::Act(serde_json::json!({"mark": 2}))).await.unwrap();
    let notification = "\x1b]9;It is your turn in the arcade\x1b\\";
    while !String::from_utf8_lossy(&visit.paint()).contains(notification) {
        follow_next(&mut visit).await;
    }
    press(&mut visit, "m").await;
    assert!(!visit.paint().contains(&0x07));
}

#[tokio::test]
async fn what_has_been_typed_is_the_answer_when_time_runs_out() {
    let arcade = Arcade::new();
    let mut ada = play(&arcade.account("ada").await, "tall-tales").await;
    let _bob = join(&arcade.account("bob").await, &ada).await;
    let cyd = arcade.account("cyd").await;
    let session = join(&cyd, &ada).await;
    ada.send(Verb::Start.into()).await.unwrap();
    let mut visit = on_terminal(&cyd, UNICODE);
    visit.stack.enter(Entrance::Room(session.into()), &mut visit.surface).await;
    while !text(&mut visit, USUAL).contains("Round 1") {
        follow_next(&mut visit).await;
    }
    press(&mut visit, "half an answ").await;
    visit.handle(InputEvent::Key(Key::Esc)).await;
    press(&mut visit, "m").await;
    assert!(text(&mut visit, USUAL).contains("Back to the room"));

    tokio::time::pause();
    let mut link = Link { inbox: Arc::default(), output: Box::new(Recorder::default()) };
    let _ = tokio::time::timeout(Duration::from_secs(60), visit.serve(&mut link)).await;
    tokio::time::resume();
    until(&mut ada, |ada| view_as_json(ada)["answers"].is_array()).await.unwrap();
    assert!(view_as_json(&ada)["answers"].as_array().unwrap().contains(&"half an answ".into()));
}

fn view_as_json(session: &RoomSession) -> serde_json::Value {
    let play = session.view().play.as_ref();
    play.map(|play| session.ruleset(play).view_in_json(&play.scene)).into()
}

#[tokio::test]
async fn enter_after_a_typed_call_marks_nothing_more() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut visit = visit(&ada, "bingo --friend --daub=manual --pace=30", "\r\r", UNICODE).await;
    press(&mut visit, "49").await;
    assert!(text(&mut visit, USUAL).contains("49"));
    press(&mut visit, "\r").await;
    let screen = text(&mut visit, USUAL);
    assert!(!screen.contains("has not been called"), "{screen}");
}

#[tokio::test]
async fn someone_who_watches_bingo_is_shown_the_card_that_is_closest() {
    let arcade = Arcade::new();
    let mut ada =
        play(&arcade.account("ada").await, "bingo --friend --house-bots --pace=0.05").await;
    let (bob, room) = (arcade.account("bob").await, ada.view().room.code);
    let mut visit = on_terminal(&bob, UNICODE);
    let watching = Destination::Room { code: room, watch: true };
    let session = joining::join(&bob, watching, ClientMode::Screen).await.unwrap();
    visit.stack.enter(Entrance::Room(session.into()), &mut visit.surface).await;
    ada.send(Verb::Start.into()).await.unwrap();
    let mut compared = 0;
    while visit.stack.session().unwrap().view().finished_match().is_none() {
        let screen = text(&mut visit, USUAL);
        if let Some(row) = screen.lines().skip_while(|row| !row.contains("─ To go ─")).nth(1) {
            let closest = row.split("││").nth(1).unwrap().split_whitespace().nth(1).unwrap();
            assert!(screen.contains(&format!("─ {closest} ─")), "{screen}");
            compared += 1;
        }
        follow_next(&mut visit).await;
    }
    assert!(compared > 0);
}

#[tokio::test]
async fn an_answer_that_is_refused_goes_back_in_its_field() {
    let arcade = Arcade::new();
    let mut ada = play(&arcade.account("ada").await, "tall-tales --pack=room --rounds=1").await;
    let _bob = join(&arcade.account("bob").await, &ada).await;
    let cyd = arcade.account("cyd").await;
    let session = join(&cyd, &ada).await;
    let tale = Pack::read(PackKind::Tales, PackSource::TextFile, "zarf | a cup holder", 1);
    ada.send(Command::Verb(Verb::EditPack(PackKind::Tales), Argument::Pack(PackEdit::Add(tale))))
        .await
        .unwrap();
    ada.send(Verb::Start.into()).await.unwrap();
    let mut visit = on_terminal(&cyd, UNICODE);
    visit.stack.enter(Entrance::Room(session.into()), &mut visit.surface).await;
    follow_until(&mut visit, "Round 1").await;

    press(&mut visit, "a cup holder\r").await;
    let screen = text(&mut visit, USUAL);
    assert!(screen.contains("the true answer") && screen.contains("a cup holder"), "{screen}");
    press(&mut visit, " for hats\r").await;
    follow_until(&mut visit, "Your answer is in: a cup holder for hats").await;
    assert_eq!(text(&mut visit, USUAL).matches("for hats").count(), 1);
}
