//! The longest entries, on the screens of the games that use them.

use crate::support::*;

/// Of 32 characters, with words that wrap badly.
fn phrase(number: usize) -> String {
    format!("a{number:02} extraordinary marvellous zzz")
}

fn with_phrases() -> Server {
    let phrases: Vec<_> = (0..24).map(phrase).collect();
    Server::at(home_with([("config/packs/long.words.txt", phrases.join("\n").into_bytes())]))
}

#[tokio::test]
async fn doodle_shows_all_of_each_choice_the_word_and_its_blanks() {
    let server = with_phrases();
    for (columns, rows) in [(80, 24), (64, 18), (40, 20)] {
        let [mut host] =
            server.room("play doodle --friend --pack long", [&format!("host{columns}")]).await;
        let mut screens = Vec::new();
        for name in ["ada", "bob"] {
            let client = server.account(&format!("{name}{columns}")).await;
            let mut screen = client.screen(&format!("join {}", host.room())).await;
            screen.resize(columns, rows).await;
            screens.push(screen);
        }
        host.state_where(|state| state["party"][2].is_object()).await;
        host.send(&format!("bench host{columns}\nstart")).await;
        for screen in &mut screens {
            screen.sees("ready").await;
            screen.press(ENTER).await;
        }
        if !screens[0].sees("Turn 1").await.contains("What will you draw?") {
            screens.reverse();
        }
        // In the narrowest window, a choice goes on in a second row.
        let has_all = |screen: &str| {
            ["extraordinary marvellous", "zzz"].map(|part| screen.matches(part).count()) == [3, 3]
        };
        screens[0].wait_until("three whole choices", has_all).await;
        screens[0].press("1").await;
        let has_one = |screen: &str| screen.matches("extraordinary marvellous zzz").count() == 1;
        screens[0].wait_until("the whole word", has_one).await;
        screens[1].sees("___ _____________ __________ ___").await;
    }
}

#[tokio::test]
async fn bingo_shows_all_of_each_square_on_the_usual_terminal() {
    let server = with_phrases();
    let mut ada =
        server.account("ada").await.screen("play bingo --friend --pack long --pace 30").await;
    ada.sees("Start when").await;
    ada.step(ENTER, "ready").await;
    let screen = ada.step(ENTER, "to go").await;
    let ends = screen.lines().filter(|row| row.contains('│')).map(|row| row.matches("zzz").count());
    assert!(ends.sum::<usize>() == 24 && !screen.contains('…'), "{screen}");
}
