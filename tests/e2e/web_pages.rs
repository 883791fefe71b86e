//! The pages and the JSON routes.

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::support::*;

#[tokio::test]
async fn the_json_routes_answer_as_the_commands_do() {
    let server = Server::start();
    server.account("ada").await.pipe("play snake --level hard --json", b"x\n").await;
    for (path, command) in [
        (
            "leaderboard/snake?bots=true&level=HARD&period=week",
            "leaderboard snake --bots --level hard --period week",
        ),
        ("leaderboard/Notakto?board=rating&bots=0", "leaderboard notakto --board rating"),
        ("profile/ADA", "profile ada"),
        ("rooms", "rooms"),
    ] {
        let answer = get(server.web_port(), &format!("/api/{path}"), &[]).await;
        assert_eq!(
            answer.body.parse::<Value>().unwrap(),
            server.keyless("guest").json(command).await
        );
    }
}

#[tokio::test]
async fn what_a_guest_may_not_see_is_missing_and_a_bad_parameter_is_explained() {
    let server = Server::start();
    server.account("ada").await.pipe("play notakto --local --json", b"resign\n").await;
    let port = server.web_port();
    for (path, what) in [
        ("/m/x", "replay"),
        ("/u/nobody", "player"),
        ("/leaderboard/chess", "game"),
        ("/j/QQQQQ", "room"),
        ("/j/x", "room"),
        ("/j?code=", "room"),
        ("/nowhere", "page"),
        ("/assets/..%2fmod.rs", "page"),
    ] {
        let answer = get(port, path, &[]).await;
        assert!(
            answer.status == 404 && answer.body.contains(&format!("No such {what}")),
            "{answer:?}"
        );
        assert_eq!(answer.body.contains("<form"), what == "room", "{path}");
    }
    let (private, missing) = (get(port, "/m/1", &[]).await, get(port, "/m/999", &[]).await);
    assert_eq!((private.status, private.body), (404, missing.body));
    assert!(get(port, "/j?code=qqqqq", &[]).await.head.contains("location: /j/QQQQQ"));
    assert_eq!(get(port, "/api/leaderboard/snake?club=QQQQQ", &[]).await.status, 404);
    for (query, reason) in [
        ("period=year", "year"),
        ("limit=0", "limit"),
        ("board=x", "no board"),
        ("level=%3Cb%3E", "level"),
    ] {
        for prefix in ["", "/api"] {
            let answer = get(port, &format!("{prefix}/leaderboard/snake?{query}"), &[]).await;
            assert!(answer.status == 400 && answer.body.contains(reason), "{answer:?}");
            assert_eq!(answer.body.starts_with("{\"error\":"), prefix == "/api");
            assert!(
                prefix == "/api" || !(answer.body.contains("<b>") || answer.body.contains(" '--"))
            );
        }
    }
}

#[tokio::test]
async fn pages_write_nothing_and_keep_players_text_as_text() {
    let server = Server::start();
    let mut guest = server.client("eve").stream("play snake").await;
    let mut room = server.client("eve").stream("play notakto --friend").await;
    room.send("nick \"><img src=x>").await;
    room.state_where(|state| state["you"] == "~\"><img src=x>").await;
    guest.send("x").await;
    guest.result().await;

    let database = server.database();
    let version =
        || database.query_row("PRAGMA data_version", [], |row| row.get::<_, i64>(0)).unwrap();
    eventually("her name is stored", async || {
        server.count("players WHERE nickname IS NOT NULL") == 1
    })
    .await;
    let invitation = format!("/j/{}", room.room());
    room.leave().await;
    // Leaving may be saved a moment later.
    eventually("the room sleeps", async || server.status().await["rooms"] == 1).await;
    let before = version();
    for path in
        ["/", "/play", &invitation, "/leaderboard/snake", "/m/1", "/u/~%22%3E%3Cimg%20src=x%3E"]
    {
        let page = get(server.web_port(), path, &[]).await;
        assert!(page.status == 200 && !page.body.contains("<img"), "{page:?}");
        assert!(page.body.contains("og:description") && !page.head.contains("set-cookie"));
        assert!(page.head.contains("content-security-policy: default-src 'none'"));
        assert_eq!(
            page.body.contains("&lt;img"),
            ["/", "/m", "/u"].contains(&path.get(..2).unwrap_or(path)),
            "{path}"
        );
    }
    assert_eq!((version(), &server.status().await["online"]), (before, &1.into()));
}

#[tokio::test]
async fn an_invitation_only_arcade_shows_strangers_nothing() {
    let server = Server::with("invitation_only = true");
    server.account("admin").await;
    for path in ["/leaderboard/snake", "/u/admin", "/api/rooms", "/api/profile/admin", "/m/1"] {
        assert_eq!(get(server.web_port(), path, &[]).await.status, 404, "{path}");
    }
    let front = get(server.web_port(), "/", &[]).await.body;
    assert!(front.contains("invitation-only") && !front.contains("Here now"));
}

#[tokio::test]
async fn pages_have_a_rate_by_the_address_that_a_listed_proxy_gives() {
    let limits = "[limits]\npages_per_minute = 2\nexempt_loopback = false\n";
    for (proxies, second_client) in [("[]", 429), ("[\"127.0.0.1\"]", 200)] {
        let server = Server::with(&format!("{limits}[web]\ntrusted_proxies = {proxies}"));
        let status =
            async |from| get(server.web_port(), "/", &[("x-forwarded-for", from)]).await.status;
        let first_client =
            [status("192.0.2.1").await, status("192.0.2.1").await, status("192.0.2.1").await];
        assert_eq!((first_client, status("192.0.2.2").await), ([200, 200, 429], second_client));
    }
}

#[tokio::test]
async fn guessing_codes_by_address_is_slowed() {
    let server = Server::start();
    let guesses = (0..40).map(|_| get(server.web_port(), "/j/QQQQQ", &[]));
    for _ in 0..8 {
        assert_eq!(get(server.web_port(), "/j/QQQQQ", &[]).await.status, 404);
    }
    let answers = futures::future::join_all(guesses).await;
    assert!(answers.iter().any(|answer| answer.body.contains("Too many wrong room codes")));
}

#[tokio::test]
async fn headers_have_a_size_and_a_deadline() {
    let server = Server::start();
    assert_eq!(get(server.web_port(), "/", &[("x", &"x".repeat(20_000))]).await.status, 431);
    let mut slow = dial(server.web_port()).await;
    slow.write_all(b"GET / HTTP/1.1\r\n").await.unwrap();
    assert!(tokio::time::timeout(PATIENCE, slow.read_to_end(&mut Vec::new())).await.is_ok());
}

#[tokio::test]
async fn only_the_default_port_may_be_busy() {
    // If this fails, something else has the port, which serves as well.
    let _default = std::net::TcpListener::bind("127.0.0.1:8222");
    let other = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let home = tempfile::TempDir::new().unwrap();
    let serve = |web: &[&str]| {
        let mut command = tokio::process::Command::from(arcade(home.path()));
        command.args(["--listen", "127.0.0.1:0"]).args(web).kill_on_drop(true);
        command
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    assert!(
        !serve(&["--web", &other.local_addr().unwrap().to_string()])
            .wait()
            .await
            .unwrap()
            .success()
    );
    for web in [&[][..], &["--web", "off"]] {
        let (mut process, mut greeting) = (serve(web), String::new());
        let mut stdout = tokio::io::BufReader::new(process.stdout.take().unwrap());
        while !greeting.contains("play with") {
            assert!(
                tokio::io::AsyncBufReadExt::read_line(&mut stdout, &mut greeting).await.unwrap()
                    > 0
            );
        }
        assert!(!greeting.contains("web:"));
        process.kill().await.unwrap();
    }
}

#[tokio::test]
async fn pages_ignore_parameters_that_they_do_not_know_and_programs_are_told() {
    let server = Server::start();
    let ada = server.account("ada").await;
    ada.pipe("play snake --json", b"x\n").await;
    let room = ada.stream("play notakto --friend").await;
    let (port, invitation) = (server.web_port(), format!("/j/{}?", room.room()));
    let board = "/leaderboard/snake?bots=true&";
    for page in [board, "/?", "/play?", &invitation, "/seasons?", "/u/ada?", "/m/1?step=0&"] {
        let plain = get(port, page, &[]).await;
        for query in ["fbclid=x", "utm_source=a&utm_source=b", "help", "json=1", "=&X-1=%FF"] {
            let shared = get(port, &format!("{page}{query}"), &[]).await;
            assert_eq!((shared.status, &shared.body), (200, &plain.body), "{page}{query}");
        }
    }
    assert_eq!(get(port, &format!("{board}fbclid=x&period=year"), &[]).await.status, 400);
    for (query, reason) in [("x=1", "--x"), ("help", "help")] {
        let answer = get(port, &format!("/api{board}{query}"), &[]).await;
        assert!(answer.status == 400 && answer.body.contains(reason), "{answer:?}");
    }
}

#[tokio::test]
async fn a_profile_leads_to_the_part_of_the_board_that_has_the_player() {
    let server = Server::start();
    for number in 1..=52 {
        let player = server.account(&format!("player{number}")).await;
        player.pipe("play snake --json", b"x\n").await;
    }
    let page =
        async |path: &str| get(server.web_port(), path, &[]).await.body.replace("&amp;", "&");
    let second = "/leaderboard/snake?board=solo&bots=true&page=2";
    assert!(page("/u/player52").await.contains(second));
    let first = page("/leaderboard/snake?bots=true").await;
    assert!(
        first.contains(second) && first.contains("/u/player50\"") && !first.contains("player51")
    );
    assert_eq!(first.matches("<td").count(), 50 * first.matches("scope=").count());
    assert!(page(&second.replace("=2", "=3")).await.contains("No such page"));
    let rest = page(second).await;
    assert!(
        rest.contains("<bdi>52</bdi>") && rest.contains("/u/player52") && !rest.contains("page=3")
    );
}

#[tokio::test]
async fn a_bingo_replay_in_mid_round_is_not_called_over() {
    let server = Server::with("[[games.bingo.halls]]\nname = 'Fast'\npace = 0.05");
    let mut hall = server.account("ada").await.stream("play bingo").await;
    let id = hall.result().await["match"].clone();
    let page = get(server.web_port(), &format!("/m/{id}?step=3"), &[]).await.body;
    assert!(page.contains("This is step 3") && !page.contains("no winner"), "{page}");
}
