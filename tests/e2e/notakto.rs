use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn hints_beat_the_top_level_and_make_it_practice() {
    let server = Server::start();
    let client = server.account("ada").await;
    let mut ada = client.stream("play notakto --bot EXTREMELY-HARD").await;
    let mut watcher = server.client("bob").stream(&format!("watch {}", ada.room())).await;
    assert!(ada.refused("review").await.contains("once it is over"));
    ada.send("A0\nundo").await;
    assert_eq!(
        ada.state_where(|it| it["view"]["practice"] == true).await["view"]["moves"],
        json!([])
    );
    while ada.state["result"].is_null() {
        ada.send("hint").await;
        let hinted = ada.state_where(|it| !it["view"]["hint"].is_null()).await;
        ada.send(hinted["view"]["hint"][0].as_str().unwrap()).await;
        ada.state_where(|it| {
            it["view"]["hint"].is_null()
                && (it["view"]["your_turn"] == true || !it["result"].is_null())
        })
        .await;
    }
    while watcher.state["result"].is_null() {
        assert!(
            watcher.state["view"]["hint"].is_null() && watcher.state["view"]["review"].is_null()
        );
        watcher.next_of("state").await;
    }
    assert_eq!(ada.state["result"]["winners"], json!(["ada"]));
    assert_eq!(client.board("notakto --board bot --bots").await, []);
}

#[tokio::test]
async fn a_review_marks_the_mistake_in_lines_and_on_the_screen() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let told = ada.pipe("play notakto --local --boards 1", b"A0\nA1\nA2\nreview\n").await.text();
    assert!(told.contains("Move 1: ada threw away the win with A0. Winning: A4."), "{told}");
    let mut screen = ada.screen("play notakto --local --boards 1").await;
    screen.step("012", "Player 2 wins!").await;
    screen.step("v", "ada threw away the win with A0. Winning:").await;
    screen.sees("A4 wins").await;
    screen.sees("*4*").await;
    screen.step(RIGHT, "ada threw away the win with A0").await;
    screen.step(" ", "the end").await;
}

#[tokio::test]
async fn rated_play_pairs_like_with_like_and_offers_the_bot_meanwhile() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut hers = ada.screen("play notakto --anyone").await;
    hers.sees("Waiting for an opponent").await;
    hers.step("b", "medium bot").await;
    let program = server.client("robot").stream("play notakto --anyone").await;
    assert!(program.state["match"].is_null());
    let mut his = bob.lines("play notakto --anyone").await;
    his.until(" seconds").await;
    hers.sees("Rated match").await;
    his.send("hint\nresign").await;
    let told = his.until("Your rating is now 1338 (-162), provisional.").await;
    assert!(told.contains("only for games against the bot"));
    hers.sees("This win does not rank").await;
    assert_eq!(ada.board("notakto --board rating --period day").await, [("bob".into(), 1338)]);
    his.send("again").await;
    hers.sees("bob wants another match").await;
    hers.step(ENTER, "turn.").await;
}

#[tokio::test]
async fn a_guest_is_never_rated_nor_a_win_for_anyone() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("play notakto --anyone").await;
    server.client("bob").pipe("play notakto --anyone --json", b"resign\n").await;
    assert!(ada.result().await["result"]["unranked"].as_str().unwrap().starts_with("Not rated"));
    assert_eq!(server.count("results"), 0);
}

#[tokio::test]
async fn after_a_restart_the_clock_waits_for_both_and_then_decides() {
    let mut server = Server::start();
    let ada = server.client("ada").stream("play notakto --friend --clock 3").await;
    let _bob = server.client("bob").stream(&format!("join {}", ada.room())).await;
    server.restart();
    let mut bob = server.client("bob").stream("resume").await;
    assert_eq!(bob.state["halted"], "The clock waits for the others to return");
    let _ada = server.client("ada").stream("resume").await;
    let end = bob.result().await;
    assert_eq!(
        (&end["view"]["ending"], &end["result"]["winners"][0]),
        (&json!("out_of_time"), &end["you"])
    );
}

#[tokio::test]
async fn the_lesson_is_offered_once_and_the_daily_puzzle_is_shared() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("").await;
    ada.step("2", "► One-minute lesson").await;
    ada.step("\ra2\rb4\rb8", "The course shows").await;
    ada.step("!2", "► Against the bot").await;
    let first = server.client("ada").stream("play notakto --daily").await;
    let second = server.client("bob").stream("play notakto --daily").await;
    assert_eq!(first.state["view"], second.state["view"]);
    let answer = server.puzzle_answer().await;
    let solved = server
        .client("cyd")
        .pipe("play notakto --daily", format!("{answer}\nagain\n{answer}\n").as_bytes())
        .await
        .text();
    assert!(
        solved.contains("1 solved in a row.") && solved.contains("Only your first try"),
        "{solved}"
    );
}
