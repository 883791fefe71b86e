//! Whole evenings on an arcade whose every sentence and label is nonsense, which shows that nothing
//! depends on their wording. It runs in a copy of the crate:
//!
//!     python tools/garble.py COPY && cargo test --manifest-path COPY/Cargo.toml --test garbled

#[path = "support/mod.rs"]
pub mod support;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use support::*;

const NAMES: [&str; 3] = ["ada", "bob", "cyd"];
const PLAYLIST: [&str; 6] = [
    "bingo --pace 0.05",
    "tall-tales --rounds 1 --pack room",
    "doodle --rounds 1 --pack room",
    "snake --most-rounds 1",
    "liars-dice --dice 1",
    "four-in-a-row --format knockout",
];
/// Doodle's words are this and one more digit.
const WORD_STEM: &str = "88008";
/// Names, keys, signs, what is typed, such as formats, levels and packs, and the lines and links that are handed out.
const NOT_WORDING: &str = "ada bob cyd dee Enter Esc Ctrl Space Tab ssh join guest http ARCADE BINGO line Line knockout Knockout round robin easy medium hard things rare words open prompts title vote write choose guess picture";

enum Medium {
    Terminal(Box<Emulator>),
    Browser(Box<Browser>),
    Plain(Box<Lines>),
}

struct Player {
    medium: Medium,
    /// All that they have been shown.
    shown: String,
}

impl Player {
    /// Waits for something that is not wording, such as a name or a prompt of the room's own.
    async fn sees(&mut self, text: &str) -> String {
        let seen = match &mut self.medium {
            Medium::Terminal(screen) => screen.sees(text).await,
            Medium::Browser(page) => page.sees(text).await,
            Medium::Plain(lines) => lines.until(text).await,
        };
        self.shown += &seen;
        seen
    }

    /// Does one thing: by these keys on a screen, or else by that line.
    async fn does(&mut self, keys: &str, line: &str) {
        match &mut self.medium {
            Medium::Terminal(screen) => screen.press(&keys.replace('\n', ENTER)).await,
            Medium::Browser(page) => page.press(keys).await,
            Medium::Plain(lines) => lines.send(line).await,
        }
    }

    /// Sends the text from the game's own field, or else after its command.
    async fn enters(&mut self, command: &str, text: &str) {
        match &mut self.medium {
            Medium::Browser(page) => page.send_line(&format!("{command} {text}")).await,
            _ => self.does(&format!("{text}\n"), &format!("{command} {text}")).await,
        }
    }

    async fn says(&mut self, text: &str) {
        match &mut self.medium {
            Medium::Browser(page) => page.send(json!({"say": text})).await,
            _ => self.does(&format!("t{text}\n"), &format!("say {text}")).await,
        }
    }
}

struct Evening {
    /// In the order of [`NAMES`].
    players: Vec<Player>,
    host: usize,
    /// A program that sits out, and tells the test how things stand.
    observer: Lines,
    remarks: u32,
}

impl Evening {
    async fn open(server: &Server, host: usize) -> Self {
        let mut observer = server.account("dee").await.stream("play bingo --friend").await;
        let (code, join) = (observer.room(), format!("join {}", observer.room()));
        let terminal =
            server.account("ada").await.screen_on(&join, ("xterm-256color", 120, 40), &[]).await;
        let mut page =
            Browser::open(server.web_port(), &format!("&room={code}"), &[]).await.unwrap();
        page.sees("dee").await;
        page.submit(&["bob"], "~bob").await;
        let plain = server.account("cyd").await.lines(&join).await;
        observer.state_where(|state| state["party"][3].is_object()).await;
        for number in 1..=4 {
            observer.send(&format!("tales add {number}0001 | {number}0002")).await;
        }
        for number in 1..=9 {
            observer.send(&format!("words add {WORD_STEM}{number}")).await;
        }
        for game in PLAYLIST {
            observer.send(&format!("playlist add {game}")).await;
        }
        observer.send(&format!("bench dee\nhost {}", NAMES[host])).await;
        observer.state_where(|state| state["host"] != "dee").await;
        let media = [
            Medium::Terminal(terminal.into()),
            Medium::Browser(page.into()),
            Medium::Plain(plain.into()),
        ];
        let players = media.map(|medium| Player { medium, shown: String::new() }).into();
        Self { players, host, observer, remarks: 7000 }
    }

    /// Has someone chat. Once all have seen that, whatever they did before has been done, and
    /// everyone's page is up to date.
    async fn settle(&mut self, speaker: usize) {
        self.remarks += 1;
        let remark = self.remarks.to_string();
        self.players[speaker].says(&remark).await;
        while self.observer.next_of("chat").await["text"] != remark {}
        for player in &mut self.players {
            player.sees(&remark).await;
        }
    }

    /// After a match, a screen's first Enter may only turn to the standings.
    async fn go_on(&mut self) {
        let left =
            |state: &Value| (state["playlist"].clone(), state["evening"]["finished"].clone());
        let before = left(&self.observer.state);
        for _ in 0..2 {
            self.players[self.host].does("\n", "start").await;
            if self.has_moved_on(|state| left(state) != before).await {
                return;
            }
        }
        panic!("the host could not go on from {}", self.observer.state);
    }

    async fn has_moved_on(&mut self, holds: impl Fn(&Value) -> bool) -> bool {
        self.settle(self.host).await;
        self.observer.send("look\nwho").await;
        self.observer.next_of("notice").await;
        holds(&self.observer.state)
    }

    /// Starts the next game, and reads its briefing.
    async fn start(&mut self) {
        self.go_on().await;
        self.observer.phase("briefing").await;
        self.settle(2).await;
        for screen in &mut self.players[..2] {
            screen.does("\n", "").await;
        }
        self.observer.phase("playing").await;
    }

    fn player_called(&mut self, name: &Value) -> &mut Player {
        let name = name.as_str().unwrap().trim_start_matches('~');
        &mut self.players[NAMES.iter().position(|it| *it == name).unwrap()]
    }

    async fn tell_tales(&mut self) {
        let prompt = self.observer.state["view"]["prompt"].as_str().unwrap().to_owned();
        for (number, player) in (1..).zip(&mut self.players) {
            player.sees(&prompt).await;
            player.enters("write", &format!("555{number}")).await;
        }
        let state = self.observer.state_where(|state| state["view"]["phase"] == "voting").await;
        let (answers, truth) =
            (state["view"]["answers"].as_array().unwrap(), prompt.replace("0001", "0002"));
        let number = answers.iter().position(|answer| *answer == truth).unwrap() + 1;
        for player in &mut self.players {
            player.sees(&truth).await;
            player.does(&number.to_string(), &format!("vote {number}")).await;
        }
        assert_eq!(self.observer.result().await["view"]["scores"], json!([2, 2, 2]));
    }

    /// The two screens each choose their first word, and the others guess it.
    async fn doodle(&mut self) {
        for turn in 1..=2 {
            let is_due =
                |it: &Value| it["view"]["phase"] == "choosing" && it["view"]["turn"] == turn;
            let drawer = self.observer.state_where(is_due).await["view"]["drawer"].clone();
            self.settle(2).await;
            let choices = self.player_called(&drawer).sees(WORD_STEM).await;
            let word = &choices[choices.find(WORD_STEM).unwrap()..][..=WORD_STEM.len()];
            self.player_called(&drawer).does("1", "").await;
            self.observer.state_where(|it| it["view"]["phase"] == "drawing").await;
            for (name, player) in NAMES.iter().zip(&mut self.players) {
                if drawer.as_str().unwrap().ends_with(name) {
                    continue;
                }
                match player.medium {
                    Medium::Terminal(_) => _ = player.sees("_ _ _").await,
                    Medium::Browser(_) => _ = player.sees("___").await,
                    Medium::Plain(_) => {}
                }
                player.enters("guess", word).await;
            }
            let solved = self.observer.state_where(|it| it["view"]["phase"] == "reveal").await;
            assert_eq!(solved["view"]["solved"].as_array().unwrap().len(), 2);
        }
        self.observer.result().await;
    }

    /// Has whoever's turn it is make the move for that view, as keys and as a line, until the match ends.
    async fn take_turns(&mut self, choose: fn(&Value) -> (&'static str, &'static str)) {
        let mut answered = Value::Null;
        loop {
            let position =
                |state: &Value| json!(["round", "bids", "moves"].map(|it| &state["view"][it]));
            let is_due =
                |state: &Value| state["view"]["turn"].is_string() && position(state) != answered;
            let state = self.observer.state_where(|it| !it["result"].is_null() || is_due(it)).await;
            if !state["result"].is_null() {
                return;
            }
            answered = position(&state);
            let (keys, line) = choose(&state["view"]);
            self.player_called(&state["view"]["turn"]).does(keys, line).await;
        }
    }
}

async fn play_an_evening(host: usize) {
    let server = Server::with("[limits]\nchat_lines_per_minute = 1000\n");
    let mut evening = Evening::open(&server, host).await;
    evening.settle(2).await;

    evening.start().await;
    evening.observer.result().await;
    evening.settle(2).await;

    evening.start().await;
    evening.tell_tales().await;
    evening.settle(2).await;

    evening.start().await;
    evening.doodle().await;
    evening.settle(2).await;

    // Nobody steers, so the walls end its one round.
    evening.start().await;
    evening.observer.result().await;
    evening.settle(2).await;

    evening.start().await;
    // A screen's first key may only put the last showdown away.
    evening
        .take_turns(|view| if view["bid"].is_null() { ("\n\n", "bid 1 2") } else { ("ll", "liar") })
        .await;
    evening.settle(2).await;

    evening.start().await;
    while evening.observer.state["tournament"]["finished"] != true {
        evening
            .take_turns(|view| {
                if view["moves"].as_array().unwrap().len().is_multiple_of(2) {
                    ("1", "1")
                } else {
                    ("2", "2")
                }
            })
            .await;
        let is_next = |it: &Value| it["result"].is_null() || it["tournament"]["finished"] == true;
        evening.observer.state_where(is_next).await;
    }
    evening.settle(2).await;

    evening.go_on().await;
    let podium = evening.observer.phase("podium").await;
    assert_eq!(podium["evening"]["matches"], 7);
    evening.settle(2).await;
    server.assert_checks_out();

    let code = evening.observer.room();
    for Player { shown, .. } in &evening.players {
        let text = NOT_WORDING
            .split(' ')
            .fold(shown.replace(&code, " "), |text, it| text.replace(it, " "));
        // Two letters are a key, or the end of "1st".
        let english: BTreeSet<_> =
            text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 2).collect();
        assert!(english.is_empty(), "these were not garbled: {english:?}");
    }
}

#[tokio::test]
async fn hosted_from_a_terminal() {
    play_an_evening(0).await;
}

#[tokio::test]
async fn hosted_from_a_browser() {
    play_an_evening(1).await;
}

#[tokio::test]
async fn hosted_in_plain_lines() {
    play_an_evening(2).await;
}
