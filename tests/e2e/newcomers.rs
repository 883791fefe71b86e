//! What someone meets on a first visit: the lobby, the help, names, and the ways to bring friends.

use crate::support::*;

#[tokio::test]
async fn a_large_lobby_cuts_no_games_name_short() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut screen = ada.screen_on("", ("xterm-256color", 160, 48), &[]).await;
    let first = ["FIVE LETTERS", "MINES", "2048", "SUDOKU", "SNAKE", "NOTAKTO", "FOUR IN A ROW"];
    let second = ["BINGO", "LIAR'S DICE", "TALL TALES", "DOODLE", "TELEPHONE", "IMPOSTOR", "CLUES"];
    for names in [first, second] {
        let has_all = |row: &str| names.iter().all(|name| row.contains(name));
        screen.wait_until("a row of whole names", |lobby| lobby.lines().any(has_all)).await;
    }
}

#[tokio::test]
async fn the_help_leads_with_six_commands_and_fits_a_screen() {
    let server = Server::start();
    let help = server.client("ada").text("help").await;
    let first = help.split_once("Commands:\n").unwrap().1.lines().take_while(|it| !it.is_empty());
    let first: Vec<_> = first.filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(first, ["play", "game-night", "join", "resume", "leaderboard", "register"]);
    assert!(help.lines().count() < 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    assert!(help.contains("Friends:") && help.contains("delete-account"), "{help}");
}

#[tokio::test]
async fn a_key_is_offered_its_recovery_code_after_a_first_result() {
    let server = Server::start();
    let mut ada = server.client("ada").screen("").await;
    ada.sees("call you").await;
    ada.press(ENTER).await;
    let second = ada.wait_until("the next page", |screen| !screen.contains("call you")).await;
    assert!(!second.contains("ecovery code"), "{second}");
    assert!(!ada.sees("Game night").await.contains("ecovery code"));

    server.client("ada").pipe("play snake --json", b"x\n").await;
    let mut ada = server.client("ada").screen("").await;
    ada.sees("Make a recovery code").await;
    ada.step("d", "Hall of fame").await;
    ada.choose_row("Make a recovery code").await;
    ada.sees("Your recovery code").await;
    assert!(!ada.step(COPY_AND_GO_ON, "Hall of fame").await.contains("ecovery code"));
}

#[tokio::test]
async fn a_guest_who_is_told_to_take_a_name_has_a_button_for_it() {
    let server = Server::start();
    let mut guest = Browser::open(server.web_port(), "&place=snake", &[]).await.unwrap();
    guest.tap("Play", "Pause").await;
    guest.step("x", "Take a name to be ranked.").await;
    guest.tap("Menu", "Take a name, to be ranked").await;
    guest.tap("Back to the room", "Take a name to be ranked.").await;
    guest.tap("Take a name", "3 to 16").await;
}

#[tokio::test]
async fn the_leaderboard_offers_a_guest_a_name() {
    let server = Server::start();
    let mut guest = Browser::open(server.web_port(), "&place=leaderboard", &[]).await.unwrap();
    guest.tap("Take a name", "3 to 16").await;
}

#[tokio::test]
async fn a_guest_who_opens_a_private_room_is_asked_for_a_nickname() {
    let server = Server::start();
    let mut host = server.keyless("guest").screen("play doodle --friend").await;
    host.sees("What shall we call you?").await;
    host.step("pat\r", "Send your friends").await;
    let join = format!("join {}", host.word_after(" join ").await);
    server.keyless("guest").screen(&join).await.sees("You are joining ~pat.").await;
}

#[tokio::test]
async fn a_display_shows_no_name_of_its_own() {
    let server = Server::start();
    let [ada] = server.room("game-night", ["ada"]).await;
    let watch = format!("watch {} --display", ada.room());
    let display = server.keyless("guest").screen(&watch).await.sees("Join with").await;
    assert!(!display.contains("guest-"), "{display}");
}

#[tokio::test]
async fn an_invitation_that_reaches_only_this_machine_says_so() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("game-night").await;
    assert!(ada.sees("Here: 1").await.contains("--lan"));
    assert!(ada.step("m", "Back to the room").await.contains("--lan"));

    let server = Server::with("[web]\npublic_url = 'https://arcade.example.org'");
    let mut ada = server.account("ada").await.screen("game-night").await;
    assert!(!ada.sees("Here: 1").await.contains("--lan"));
}

#[tokio::test]
async fn a_guest_who_opens_a_room_is_not_told_that_it_is_empty() {
    let server = Server::start();
    let mut guest = server.keyless("guest").screen("play tall-tales --friend").await;
    let page = guest.sees("What shall we call you?").await;
    assert!(page.contains("Your friends will see this name") && !page.contains("Nobody"), "{page}");
}

#[tokio::test]
async fn plain_lines_repeat_no_standings_after_a_stop_and_offer_no_skip_on_the_podium() {
    let server = Server::start();
    let mut ada = server.account("ada").await.lines("play bingo --friend --pace 0.05").await;
    let told = ada.until("Type start").await;
    let (_, code) = told.lines().find_map(|line| line.rsplit_once(" join ")).unwrap();
    ada.send("start").await;
    ada.until("Standings: ").await;
    ada.send("playlist add bingo --pace 30\nstart").await;
    ada.until("Match ").await;
    ada.send("stop").await;
    assert!(!ada.until("podium").await.contains("Standings: "));
    // Alone, she might be too few for the next evening's first game.
    let _bob = server.account("bob").await.stream(&format!("join {code}")).await;
    ada.send("finish").await;
    assert!(ada.until("new evening").await.ends_with("new evening. Type start to begin.\n"));
}
