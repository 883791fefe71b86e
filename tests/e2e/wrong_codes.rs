//! Wrong tries at room codes. Every client here has the same address.

use futures::future::join_all;

use crate::support::*;

const WAIT: &str = "Too many wrong room codes";

/// Tries wrong codes until one has to wait, and returns how many did not.
async fn use_up_tries(server: &Server) -> usize {
    for tries in 0..200 {
        let answer = get(server.web_port(), "/j/XXXXX", &[]).await;
        if answer.body.contains(WAIT) {
            return tries;
        }
        assert_eq!(answer.status, 404);
    }
    panic!("no try ever waited");
}

#[tokio::test]
async fn typos_by_any_door_turn_no_friend_away() {
    let server = Server::start();
    let [mut host] = server.room("play bingo --friend", ["ada"]).await;
    let (port, code) = (server.web_port(), host.room());
    for path in ["/j/XXXXX", "/tv/XXXXX", "/j/XXXXX/next.ics"] {
        assert_eq!(get(port, path, &[]).await.status, 404);
    }
    for command in ["join XXXXX", "watch XXXXX", "watch XXXXX --display"] {
        server.client("typist").run(command).await.assert_failed(1, "No room has");
    }
    Browser::open(port, "&room=XXXXX", &[]).await.unwrap().sees("No room has").await;
    let arrive = async |number| {
        let page = get(port, &format!("/j/{code}"), &[]).await;
        assert!(page.status == 200 && !page.body.contains(WAIT), "{}", page.status);
        let mut friend = Browser::open(port, &format!("&room={code}"), &[]).await.unwrap();
        friend.sees("What shall we call you?").await;
        friend.submit(&[&format!("pal{number}")], "~pal").await;
        friend
    };
    let _friends = join_all((0..12).map(arrive)).await;
    host.state_where(|state| state["party"][12].is_object()).await;
    assert!(use_up_tries(&server).await >= 13, "right codes cost nothing");
}

#[tokio::test]
async fn with_no_tries_left_a_stranger_is_told_to_wait_and_a_member_never_does() {
    let server = Server::start();
    let [host] = server.room("play bingo --friend", ["ada"]).await;
    let (port, code) = (server.web_port(), host.room());
    let (to, join) = (format!("&room={code}"), format!("join {code}"));
    let mut member = Browser::open(port, &to, &[]).await.unwrap();
    member.sees("What shall we call you?").await;
    member.submit(&["bob"], "~bob").await;
    assert!(use_up_tries(&server).await >= 20);

    // Each takes the next try that comes back, so there is none for as long as this needs.
    let mut guessers = Vec::new();
    for _ in 0..4 {
        guessers.push(Browser::open(port, "&room=XXXXX", &[]).await.unwrap());
    }
    guessers[3].sees(WAIT).await;
    let cookie = [("cookie", member.cookie())];
    for path in [format!("/j/{code}"), format!("/tv/{code}"), format!("/j/{code}/next.ics")] {
        assert!(get(port, &path, &[]).await.body.contains(WAIT), "{path}");
        assert!(!get(port, &path, &cookie).await.body.contains(WAIT), "{path}");
    }
    let mut again = Browser::open(port, &to, &cookie).await.unwrap();
    assert!(again.receive().await && again.text().contains("~bob"));
    assert_eq!(server.client("ada").run(&join).await.stderr, "");

    let mut browser = Browser::open(port, &to, &[]).await.unwrap();
    let mut lobby = server.account("cyd").await.screen("").await;
    browser.sees(WAIT).await;
    lobby.step(&format!("j{code}\r"), WAIT).await;
    let line = server.client("dee").run(&join).await;
    assert!(line.status == Some(0) && line.stderr.contains(WAIT), "{}", line.stderr);
    browser.sees("What shall we call you?").await;
    lobby.sees("ada").await;
    guessers[3].sees("No room has").await;
}

#[tokio::test]
async fn wrong_secrets_and_wrong_room_codes_are_counted_apart() {
    let server = Server::start();
    let [host] = server.room("play bingo --friend", ["ada"]).await;
    let guesser = server.client("guesser");
    for _ in 0..5 {
        guesser.run("recover XXXX").await.assert_failed(1, "wrong");
    }
    let link = format!("/j/{}", host.room());
    let pages = join_all((0..12).map(|_| get(server.web_port(), &link, &[])));
    assert!(pages.await.iter().all(|page| page.status == 200));
    let crowd = join_all((0..12).map(|_| guesser.run("recover XXXX"))).await;
    assert!(crowd.iter().any(|output| output.stderr.contains("Too many wrong tries")));
}
