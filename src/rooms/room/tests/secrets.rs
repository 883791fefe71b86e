//! Doodle at two tables, in a room where everyone tries to pass the words on.

use super::*;
use crate::engine::{LARGEST_PACK, PackKind, PackSource};

const PLAYERS: i64 = 18;
const BENCHED: PlayerId = PlayerId(PLAYERS);
const WATCHER: PlayerId = OTHER_GUEST;

/// No other text could hold one of these by chance.
fn words() -> String {
    (1..=100).map(|number| format!("qz{}\n", 100_000 + number * 7919)).collect()
}

fn disguised(word: &str, rng: &mut Rng) -> String {
    match rng.below(5) {
        0 => word.to_uppercase(),
        1 => format!("two {word}s?"),
        2 => format!("{}-{}", &word[..3], &word[3..]),
        3 => format!("それは{word}かな"),
        _ => format!("{word}ish"),
    }
}

/// Every text that a viewer has been sent, run together.
fn all_text(world: &World, who: PlayerId) -> String {
    let room = &view(world, who).room;
    let may_list = view(world, who).allows(Verb::ShowPack(PackKind::Words));
    let pack = room.own_pack(PackKind::Words);
    let listed: Vec<_> = pack.texts().filter(|_| may_list).collect();
    let mut game = world.json(who);
    // That is their own guess.
    game["close"].take();
    let text = format!(
        "{:?} {:?} {:?} {listed:?} {game}",
        room.chat,
        room.club,
        room.everyone().collect::<Vec<_>>()
    );
    text.to_lowercase().replace('-', "")
}

#[test]
fn no_text_with_a_secret_word_reaches_anyone_who_does_not_know_it() {
    let mut everyone: Vec<_> = (0..=PLAYERS).map(PlayerId).chain([GUEST]).collect();
    let mut world = room_for("doodle --pack room --rounds 1", &everyone);
    world.enter(WATCHER, ClientMode::Json, true);
    everyone.push(WATCHER);
    world.order(
        ADA,
        Command::Verb(
            Verb::EditPack(PackKind::Words),
            Argument::Pack(PackEdit::Add(Pack::read(
                PackKind::Words,
                PackSource::Player,
                &words(),
                LARGEST_PACK,
            ))),
        ),
    );
    world.order(ADA, done_to(Verb::Bench, BENCHED));
    world.order(ADA, Verb::Start.into());
    assert_eq!(world.room.tables.unfinished().count(), 2);

    let (mut rng, mut refused) = (Seed::numbered(0).rng("secrets", 0), 0);
    for _ in 0..400 {
        let secrets = world.secret_words();
        let Some(at) = (!secrets.is_empty()).then(|| rng.below(secrets.len())) else {
            world.pass(1);
            continue;
        };
        let (text, who) = (disguised(&secrets[at].0, &mut rng), rng.pick(&everyone).unwrap());
        let (who, command) = match rng.below(8) {
            0 => (ADA, Command::Verb(Verb::Club, Argument::Text(text))),
            1 => (
                rng.pick(&[GUEST, WATCHER]).unwrap(),
                Command::Verb(Verb::Nick, Argument::Nickname(text.parse().unwrap())),
            ),
            2 => (rng.pick(&[BENCHED, WATCHER]).unwrap(), say(&text)),
            3..6 => (who, Command::Act(world.typed(who, &format!("guess {text}")).unwrap())),
            _ => (who, say(&text)),
        };
        world.send(who, command.clone());
        world.settle();
        refused += usize::from(world.last_refusal.is_some());
        for (word, knowers) in world.secret_words() {
            for &who in everyone.iter().filter(|who| !knowers.contains(who)) {
                let seen = all_text(&world, who);
                assert!(!seen.contains(&word), "{who:?} has {word} after {command:?}");
            }
        }
        world.pass(rng.below(2) as u64);
    }
    assert!(refused > 100, "{refused}");
    world.order(WATCHER, say("nice drawing"));
    assert!(all_text(&world, ADA).contains("nice drawing"));
}
