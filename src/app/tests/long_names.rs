//! The fullest rooms, with the longest names.

use super::*;
use crate::{
    hub::{Destination, joining},
    rooms::ClientMode,
    term::Key,
};

const STEM: &str = "Wolfeschlegelst";

/// A name is whole or ends in an ellipsis, and no box has text in place of its side.
#[track_caller]
fn assert_tidy(screen: &str) {
    for (at, _) in screen.match_indices(&STEM[..3]) {
        let word: String =
            screen[at..].chars().take_while(|c| c.is_alphanumeric() || *c == '…').collect();
        assert!(word.ends_with('…') || word.len() == STEM.len() + 1, "{word} in\n{screen}");
    }
    // An announcement is a strip across the whole screen.
    let above_it = screen.lines().take_while(|row| !row.starts_with(" Achievement"));
    let rows: Vec<Vec<char>> = above_it.map(|row| row.chars().collect()).collect();
    for (y, row) in rows.iter().enumerate() {
        for x in (0..row.len())
            .filter(|&x| "╭╮".contains(row[x]) && row.get(x.wrapping_sub(1)) != Some(&'·'))
        {
            let side = rows[y + 1..].iter().map(|row| row.get(x).copied().unwrap_or(' '));
            let end = side.into_iter().find(|c| !"│├┤".contains(*c));
            assert!(end.is_none_or(|c| !c.is_alphanumeric()), "at {x},{y} in\n{screen}");
        }
    }
}

#[tokio::test]
async fn no_text_is_cut_in_a_word_or_drawn_over_a_border() {
    let arcade = Arcade::new();
    let mut people = Vec::new();
    for letter in 'a'..='z' {
        people.push(arcade.account(&format!("{STEM}{letter}")).await);
    }
    for info in people[0].catalog().games() {
        let mut host = play(&people[0], &format!("{} --friend", info.id)).await;
        let room = || Destination::Room { code: host.view().room.code, watch: false };
        let mut visit = on_terminal(&people[1], UNICODE);
        visit.stack.enter(Entrance::Lobby(Some(room())), &mut visit.surface).await;
        let mut others = Vec::new();
        for person in &people[2..] {
            others.push(joining::join(person, room(), ClientMode::Plain).await.unwrap());
        }
        let mut look = async |keys: &str| {
            while let Ok(change) =
                tokio::time::timeout(Duration::from_millis(100), visit.stack.changed()).await
            {
                visit.stack.follow_change(change, &mut visit.surface).await;
            }
            for key in keys.chars() {
                let key = match key {
                    '^' => Key::Esc,
                    '\r' => Key::Enter,
                    letter => Key::Char(letter),
                };
                visit.handle(InputEvent::Key(key)).await;
                for size in [USUAL, Size::new(50, 20), UPRIGHT, Size::new(160, 48)] {
                    assert_tidy(&text(&mut visit, size));
                }
            }
        };
        look("mm").await;
        let _ = host.send(Verb::Start.into()).await;
        look("mm\r").await;
        until(&mut host, |session| session.scene().is_some()).await.unwrap();
        look("mm").await;
        // A match with a clock may have ended by itself.
        for player in [&mut host].into_iter().chain(&mut others) {
            let _ = player.send(Verb::Resign.into()).await;
        }
        look("mmrr").await;
        let _ = host.send(Verb::Finish.into()).await;
        look("mm!yl^p^h^r^u").await;
    }
}
