//! Pages in each medium: on a screen, in plain lines and on the web.

use crate::support::*;

#[tokio::test]
async fn a_profiles_rows_show_in_all_three_media() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut screen = ada.screen("play snake").await;
    screen.step("x", "Total").await;
    screen.step("!", "Game night").await;
    let on_screen = screen.step("h", "Recent matches").await;
    let on_the_web = get(server.web_port(), "/u/ada", &[]).await.body;
    for medium in [on_screen, on_the_web, ada.text("profile").await] {
        for words in ["Played", "1 match", "Snake solo", "#1", "scored 0"] {
            assert!(medium.contains(words), "no {words} in {medium}");
        }
    }
}

#[tokio::test]
async fn settings_and_the_account_can_be_gone_through_in_plain_lines() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let told = ada.pipe("settings", b"4 off\n4 off\n4\n4 loud\n99\nback\n").await.text();
    for words in [
        "4. Motion: on",
        "4. Motion: off",
        "Nothing has changed",
        "such as: 4 on",
        "cannot be set to 'loud'",
        "'99' is not one",
    ] {
        assert!(told.contains(words), "no {words} in {told}");
    }
    assert_eq!(told.matches("Theme").count(), 1, "{told}");
    assert!(ada.text("settings").await.contains("4. Motion: off"));

    let typed = b"1\nlong enough 1\nsomething else\nlong enough 1\nlong enough 1\n";
    let told = ada.pipe("account", typed).await.text();
    assert!(told.contains("differ") && told.contains("1. Change the password"), "{told}");
    assert!(!told.contains("long enough"));
    ada.run("account --json").await.assert_failed(2, "no --json");
}

#[tokio::test]
async fn an_invitation_reaches_someone_at_the_prompt() {
    let server = Server::start();
    let mut prompt = server.account("bob").await.screen("--plain").await;
    prompt.sees("Type a command").await;
    let [mut ada] = server.room("play notakto --friend", ["ada"]).await;
    ada.send("invite bob").await;
    prompt.sees(&format!("To accept, type: join {}", ada.room())).await;
    prompt.press(&format!("join {}\r", ada.room())).await;
    ada.phase("playing").await;
}

#[tokio::test]
async fn what_is_cut_at_a_limit_says_so() {
    let server = Server::with("[limits]\nchat_characters = 20");
    let [mut ada] = server.room("game-night", ["ada"]).await;
    ada.send(&format!("say {}", "la".repeat(11))).await;
    assert_eq!(ada.next_of("notice").await["text"], "Your line was cut to 20 characters.");
    let join = format!("join {}", ada.room());
    let mut guest =
        server.keyless("guest").lines(&format!("{join} --name Wolfeschlegelsteinhausen")).await;
    guest.until("yours was cut to ~Wolfeschlegelste.").await;
    let mut screen = server.account("bob").await.screen(&join).await;
    screen.sees("Here: 3").await;
    screen.step(&format!("t{}", "la".repeat(11)), "max 20").await;
}

#[tokio::test]
async fn today_says_how_yesterdays_daily_went() {
    let mut server = Server::start();
    server.restart_at("2031-03-04T12:00:00Z");
    for name in ["ada", "bob"] {
        server.account(name).await.stream("play snake --daily").await.eat_once().await;
    }
    server.count_dailies_as_peoples();
    assert!(!server.client("bob").text("today").await.contains("Yesterday"));
    server.restart_at("2031-03-05T12:00:00Z");
    assert!(server.client("bob").text("today").await.contains("Yesterday: #2 in"));
}

#[tokio::test]
async fn the_last_of_fourteen_sees_their_own_row() {
    let server = Server::start();
    let [mut host] = server.room("play notakto --friend", ["ada"]).await;
    let (join, mut others) = (format!("join {}", host.room()), Vec::new());
    for number in 1..=12 {
        others.push(server.account(&format!("player{number}")).await.stream(&join).await);
    }
    host.send("resign").await;
    host.result().await;
    let mut last = server.account("zebedee").await.screen(&join).await;
    last.resize(40, 18).await;
    let page = last.sees(" more").await;
    assert!(page.lines().skip(1).any(|row| row.contains("zebedee")), "{page}");
}

#[tokio::test]
async fn a_four_in_a_row_review_opens_at_the_move_that_lost() {
    let server = Server::start();
    let mut screen = server.account("ada").await.screen("play four-in-a-row --local").await;
    screen.sees("turn").await;
    screen.step("4455362", "ada wins").await;
    let review = screen.step("v", "column 5 loses").await;
    assert!(
        review.contains("step 4") && review.contains("by force") && review.contains("Better: "),
        "{review}"
    );
}

#[tokio::test]
async fn a_race_against_the_house_ends_with_its_verdict() {
    let server = Server::start();
    let mut race = server.account("ada").await.screen("play snake --daily --ghost bot-gold").await;
    race.sees("Ghost 0").await;
    race.step("x", "You did not beat bot-gold's").await;
}

#[tokio::test]
async fn a_long_nickname_is_refused_for_its_length_and_not_as_the_one_that_it_begins_with() {
    let server = Server::start();
    let [ada] = server.room("game-night", ["ada"]).await;
    let join = format!("join {}", ada.room());
    let _first = server.keyless("guest").stream(&format!("{join} --name abcdefghijklmnop")).await;
    let mut second = server.keyless("guest").screen(&join).await;
    second.sees("call you").await;
    assert!(!second.step("abcdefghijklmnopq\r", "up to 16 characters").await.contains("is taken"));
    second.step("\x7f\r", "is taken").await;
}
