//! Pages say each thing once, and promise only what they do.

use crate::support::*;

async fn signed_in_browser(server: &Server, account: &Client) -> Browser {
    let link = account.json("link").await;
    let mut browser = Browser::in_lobby(server.web_port()).await;
    browser.tap("Account", "Sign in with a code").await;
    browser.tap("Sign in with a code", "A link code").await;
    browser.submit(&[link["code"].as_str().unwrap()], "Welcome").await;
    browser
}

#[tokio::test]
async fn today_gives_news_once_and_dates_it_when_it_is_old() {
    let mut server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.json("friend bob").await;
    ada.pipe("play snake --json", b"x\n").await;
    ada.json("challenge bob").await;
    let today = signed_in_browser(&server, &bob).await.tap("Today", "Hall of fame").await;
    assert_eq!(today.matches("ada challenges you").count(), 1, "{today}");

    server.restart_at("2027-01-16T13:00:00Z");
    let today = server.client("bob").text("today").await;
    assert!(today.contains("3 days ago: ada challenges you"), "{today}");
}

#[tokio::test]
async fn today_tells_a_game_against_the_bot_from_a_friends() {
    let server = Server::start();
    let ada = server.account("ada").await;
    ada.stream("play notakto --bot --first me").await.leave().await;
    let today = ada.text("today").await;
    assert!(today.contains("Unfinished: Notakto") && !today.contains("Your turn"), "{today}");
}

#[tokio::test]
async fn a_daily_score_under_its_target_does_not_read_as_a_win() {
    let server = Server::start();
    let ada = server.account("ada").await;
    ada.stream("play snake --daily").await.eat_once().await;
    let today = ada.text("today").await;
    assert!(today.contains(" so far, ") && today.contains(" to beat"), "{today}");
}

#[tokio::test]
async fn a_replay_says_whose_it_is_and_a_private_one_opens_for_its_player() {
    let server = Server::start();
    let (ada, port) = (server.account("ada").await, server.web_port());
    ada.pipe("play snake --json", b"x\n").await;
    ada.pipe("play notakto --local --json", b"resign\n").await;
    let replay = Browser::open(port, "&replay=1", &[]).await.unwrap().sees("Replay 1").await;
    assert!(replay.contains("played by ada"), "{replay}");

    let (own, other) = (signed_in_browser(&server, &ada).await, Browser::in_lobby(port).await);
    assert_eq!(get(port, "/m/2", &[("cookie", own.cookie())]).await.status, 200);
    let refused = get(port, "/m/2", &[("cookie", other.cookie())]).await;
    assert!(refused.status == 404 && refused.body.contains("sign in"), "{refused:?}");
}

#[tokio::test]
async fn a_browser_is_listed_in_words_that_say_what_a_tap_does() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let _other = signed_in_browser(&server, &ada).await;
    let mut browser = signed_in_browser(&server, &ada).await;
    let account = browser.tap("Account", "Delete everything").await;
    assert!(!account.contains("browser:"), "{account}");
    let question = browser.tap("Remove another browser", "Type yes").await;
    assert!(!question.contains("browser:"), "{question}");
}

#[tokio::test]
async fn the_podium_has_no_game_to_skip() {
    let server = Server::start();
    let [mut ada, mut bob] = server.room("game-night", ["ada", "bob"]).await;
    ada.send("switch notakto\nstart").await;
    bob.phase("playing").await;
    bob.send("resign").await;
    ada.result().await;
    ada.send("finish").await;
    ada.phase("podium").await;
    let (join, wide) = (format!("join {}", ada.room()), ("xterm-256color", 160, 30));
    let podium = server.client("ada").screen_on(&join, wide, &[]).await.sees("copy summary").await;
    assert!(!podium.contains("skip"), "{podium}");
}

#[tokio::test]
async fn choosing_a_rooms_game_promises_no_invitation() {
    let server = Server::start();
    let ada = server.account("ada").await;
    for game in ["notakto", "doodle"] {
        let mut screen = ada.screen(&format!("play {game} --friend")).await;
        screen.sees("Here: 1").await;
        let page = screen.step("g", "next option").await;
        assert!(page.contains("Switch game") && !page.contains("invitation"), "{page}");
    }
}

#[tokio::test]
async fn a_clubs_name_is_headed_whole() {
    let server = Server::start();
    let [mut ada] = server.room("game-night", ["ada"]).await;
    ada.send("club Friday: games").await;
    ada.state_where(|state| state["club"] == "Friday: games").await;
    let mut browser = signed_in_browser(&server, &server.client("ada")).await;
    browser.tap("Rooms", "Your rooms").await;
    browser.tap("Evenings", "Past evenings").await;
    assert!(browser.html().contains("<h1><bdi>Friday: games</bdi>"), "{}", browser.html());
}

#[tokio::test]
async fn a_playlist_names_bingos_pattern_in_words() {
    let server = Server::start();
    let mut ada = server.account("ada").await.lines("game-night").await;
    ada.send("playlist add bingo --pattern x\nplaylist add bingo --pattern postage-stamp").await;
    ada.send("playlist\nsay that is all").await;
    let told = ada.until("that is all").await;
    assert!(told.contains("Bingo, both diagonals") && !told.contains("postage-stamp"), "{told}");
}

#[tokio::test]
async fn an_address_may_end_in_a_slash_or_leave_out_the_game() {
    let server = Server::start();
    server.account("ada").await;
    for path in ["/leaderboard", "/leaderboard/", "/u/ada/", "/play/", "/seasons/?x=1"] {
        assert_eq!(get(server.web_port(), path, &[]).await.status, 200, "{path}");
    }
}

#[tokio::test]
async fn every_address_on_a_page_is_under_the_arcades_path() {
    let server = Server::with("[web]\npublic_url = 'https://example.org/games'");
    server.account("ada").await.pipe("play snake --json", b"x\n").await;
    let pages = ["", "/play", "/u/ada", "/leaderboard/snake?bots=true", "/m/1", "/j/QQQQQ", "/x"];
    for path in pages {
        let page = get(server.web_port(), &format!("/games{path}"), &[]).await.body;
        let addresses: Vec<_> = page.split("=\"/").skip(1).collect();
        assert!(
            addresses.len() > 3 && addresses.iter().all(|it| it.starts_with("games")),
            "{page}"
        );
    }
    let moved = get(server.web_port(), "/games/j?code=qqqqq", &[]).await.head;
    assert!(moved.contains("location: /games/j/QQQQQ"), "{moved}");
}
