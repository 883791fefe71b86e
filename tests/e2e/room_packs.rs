//! A room's own pack, in every medium.

use crate::support::*;

const BINGO: &str = "play bingo --friend --pack room";

fn things(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("a good thing {number}")).collect()
}

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

async fn told(lines: &mut Lines, line: &str, start: &str) -> String {
    lines.send(line).await;
    loop {
        let message = lines.message().await.unwrap();
        assert_ne!(message["type"], "error", "{message}");
        if let Some(text) = message["text"].as_str().filter(|text| text.contains(start)) {
            return text.into();
        }
    }
}

async fn listed(lines: &mut Lines, kind: &str) -> Vec<String> {
    let text = told(lines, kind, "The room's own pack has").await;
    text.lines().skip(1).map(String::from).collect()
}

#[tokio::test]
async fn a_pack_is_listed_without_its_truths_and_loses_one_entry_at_a_time() {
    let mut server = Server::start();
    let [mut ada, mut bob] = server.room(BINGO, ["ada", "bob"]).await;
    told(&mut bob, "tales add zarf | a cup holder", "now has 1").await;
    told(&mut bob, "tales add Why, oh why?", "now has 2").await;
    assert_eq!(listed(&mut ada, "tales").await, ["zarf", "Why, oh why?"]);
    told(&mut bob, "words add ice cream, \"Yes, but\", moon", "now has 3").await;
    told(&mut ada, "words remove ICE-CREAM", "Removed 'ice cream'").await;
    told(&mut bob, "tales remove Why, oh why?", "now has 1").await;
    assert!(bob.refused("words remove sun").await.contains("no word 'sun'"));
    let mut watcher = server.client("cyd").stream(&format!("watch {}", ada.room())).await;
    for line in ["words", "words remove moon"] {
        assert_eq!(watcher.refused(line).await, "You are only watching");
    }

    server.restart();
    let mut ada = server.client("ada").stream(&format!("join {}", ada.room())).await;
    assert_eq!(listed(&mut ada, "words").await, ["Yes, but", "moon"]);
    assert_eq!(listed(&mut ada, "tales").await, ["zarf"]);
}

#[tokio::test]
async fn nothing_that_is_typed_is_dropped_unsaid() {
    let server = Server::start();
    let [mut ada] = server.room(BINGO, ["ada"]).await;
    assert!(told(&mut ada, "words add #hashtag, moon", "now has").await.ends_with("has 2."));
    assert!(told(&mut ada, "words add hår、här、C++、C#", "now has").await.ends_with("has 6."));
    told(&mut ada, "words add Moon, sun", "has 7. It had 1 of those already").await;
    let too_long = format!("words add star, {}", "x".repeat(33));
    told(&mut ada, &too_long, "A word has up to 32 characters").await;
    assert_eq!(listed(&mut ada, "words").await.last().unwrap(), "star");
    assert!(ada.refused("tales add zarf, a cup holder").await.contains("put | between them"));
}

#[tokio::test]
async fn a_prompt_that_is_added_again_takes_the_new_truth() {
    let server = Server::start();
    let command = "play tall-tales --friend --pack room --rounds 1";
    let mut players = server.room(command, ["ada", "bob", "cyd"]).await;
    players[0]
        .send("tales add zarf | a hat\ntales add zarf | a cup holder\ntales add zarf\nstart")
        .await;
    for player in &mut players {
        player.phase("playing").await;
        player.send("write a goat").await;
    }
    let state = players[0].state_where(|state| state["view"]["phase"] == "voting").await;
    assert!(state["view"]["answers"].to_string().contains("a cup holder"), "{}", state["view"]);
}

#[tokio::test]
async fn a_thousand_words_are_taken_as_a_line_and_more_are_refused_whole() {
    let server = Server::start();
    let [mut ada] = server.room(BINGO, ["ada"]).await;
    let line = format!("words add {}", things(1000).join(", "));
    told(&mut ada, &line, "now has 1000").await;
    assert!(ada.refused("words add one more").await.contains("keeps up to 1000"));
    assert!(ada.refused(&line.repeat(2)).await.contains("add it in parts"));
    assert_eq!(listed(&mut ada, "words").await, things(1000));
}

#[tokio::test]
async fn a_screen_that_needs_words_leads_to_pasting_a_thousand() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen(BINGO).await;
    ada.sees("needs 24 words").await;
    ada.sees("add words").await;
    ada.step(ENTER, "paste a list").await;
    ada.step(&pasted(&things(3000).join("\r")), "add it in parts").await;
    let list = format!("Word\tLevel\r{}\teasy\r", things(1000).join("\teasy\r"));
    let screen = ada.step(&(pasted(&list) + ENTER), "This room has 1000 words").await;
    assert!(screen.contains("'Word, Level' is left out, as a heading"), "{screen}");

    ada.choose("Remove a good thing 1").await;
    ada.step(ENTER, "This room has 999 words").await;
    assert!(!ada.step(ESC, "Start when everyone is here").await.contains("add words"));
}

#[tokio::test]
async fn pasted_lines_keep_their_commas() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen(BINGO).await;
    ada.step("m", "Our own words").await;
    ada.choose("Our own words").await;
    ada.choose("Add words").await;
    ada.sees("paste a list").await;
    let screen = ada.step(&(pasted("Well, actually\r\nYes, but\r\n") + ENTER), "now has").await;
    assert!(screen.contains("now has 2."), "{screen}");
}

#[tokio::test]
async fn a_word_is_daubed_as_it_is_spelt_among_others_like_it() {
    let server = Server::start();
    let [mut ada] = server.room(&format!("{BINGO} --daub manual --pace 30"), ["ada"]).await;
    let alike = ["hår", "här", "har", "C++", "C#"];
    ada.send(&format!("words add {}, {}\nstart", alike.join(", "), things(19).join(", "))).await;
    let view = ada.state_where(|state| state["view"]["called"][0].is_u64()).await["view"].clone();
    let called = &view["words"][view["called"][0].as_u64().unwrap() as usize - 1];
    for word in alike.into_iter().filter(|word| called != word) {
        assert_eq!(
            ada.refused(&format!("daub {word}")).await,
            format!("{word} has not been called")
        );
    }
}
