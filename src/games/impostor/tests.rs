use super::rules::{Action, Impostor, Masquerade, Phase};
use crate::{
    engine::*,
    kit::{
        party::testing::{Table, in_every_language, opening},
        sheet::{OneStroke, Point},
    },
};

pub const SECRETS: &[GameSecret<Impostor>] = &[
    GameSecret::OfSome("the word", |party, _| {
        let Masquerade { words, table, impostor, .. } = &mut party.script;
        words[table.round - 1] = in_every_language("another word");
        table.artists.iter().map(|(seat, _)| *seat).filter(|seat| seat != impostor).collect()
    }),
    GameSecret::OfSome("who the impostor is", |party, rng| {
        let Masquerade { table, impostor, .. } = &mut party.script;
        let (other, _) = rng.pick(&table.artists).unwrap();
        vec![std::mem::replace(impostor, other), other]
    }),
    GameSecret::OfSome("the impostor's guess", |party, _| {
        let Masquerade { table, impostor, guess, .. } = &mut party.script;
        if table.phase != Phase::Unmasked {
            *guess = Some("another guess".into());
        }
        vec![*impostor]
    }),
    GameSecret::OfSeat("a vote", |party, seat, _| {
        if party.script.table.phase == Phase::Voting {
            party.script.votes.tamper(seat, |suspect| *suspect = seat);
        }
    }),
    GameSecret::FromAll("the words and impostors to come", |party, _| {
        let Masquerade { words, table, seed, .. } = &mut party.script;
        words[table.round..].fill(in_every_language("another word"));
        *seed = seed.derive("other", 0);
    }),
];

fn table(people: usize, seed: u64) -> Table<Masquerade> {
    let opening = opening(people, PackKind::Words, "en|es\nfish|pez\ncat|gato");
    Table::new(2, &Opening { seed: Seed::numbered(seed), ..opening })
}

fn stroke(make: fn(Vec<Point>) -> OneStroke) -> Action {
    Action::Draw(make(vec![Point::CENTRE]))
}

/// Returns who drew, in order.
fn draw_all(table: &mut Table<Masquerade>) -> Vec<u16> {
    let mut drawers = Vec::new();
    while let Some((Seat(drawer), _)) = table.view().table.drawer() {
        table.act(drawer, stroke(OneStroke::Line)).unwrap();
        drawers.push(drawer);
    }
    drawers
}

/// The impostor, and then the rest.
fn cast(table: &Table<Masquerade>) -> Vec<u16> {
    let mut seats: Vec<_> = (0..table.points().len() as u16).collect();
    seats.sort_by_key(|&seat| !table.party.private(Seat(seat)).is_impostor);
    seats
}

#[test]
fn everyone_draws_twice_in_a_colour_of_their_own_and_the_impostor_never_first() {
    let mut impostors = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let mut table = table(8, seed);
        let (impostor, drawers) = (cast(&table)[0], draw_all(&mut table));
        let colours: std::collections::BTreeSet<_> =
            table.view().table.picture.iter().map(|it| it.pen.colour).collect();
        assert_eq!((&drawers[..8], colours.len()), (&drawers[8..], 8));
        assert_ne!(drawers[0], impostor);
        impostors.insert(impostor);
    }
    assert_eq!(impostors.len(), 8);
}

#[test]
fn a_turn_is_one_stroke_however_it_comes_and_does_not_wait_for_someone_who_has_gone() {
    let mut table = table(4, 0);
    let order: Vec<_> = table.view().table.artists.iter().map(|(seat, _)| seat.0).collect();
    assert!(table.act(order[1], stroke(OneStroke::Line)).is_err());
    for piece in [OneStroke::Begin, OneStroke::More, OneStroke::Begin] {
        table.act(order[0], stroke(piece)).unwrap();
    }
    let picture = table.view().table.picture;
    assert_eq!((picture.len(), picture[0].points.len()), (1, 2));
    table.input(Input::Away(Seat(order[1]))).unwrap();
    assert_eq!(table.party.awaited(), [Seat(order[2])]);
}

/// `votes` are places in the cast. Returns the cast's points, and what the impostor has achieved.
fn score(votes: [usize; 4], guess: &str) -> (Vec<u32>, Vec<u32>) {
    let mut table = table(4, 0);
    let cast = cast(&table);
    draw_all(&mut table);
    assert!(table.act(cast[1], Action::Guess("fish".into())).is_err());
    assert!(table.act(cast[1], Action::Vote(Seat(cast[1]))).is_err());
    for (&voter, suspect) in cast.iter().zip(votes) {
        table.act(voter, Action::Vote(Seat(cast[suspect]))).unwrap();
    }
    table.act(cast[0], Action::Guess(guess.into())).unwrap();
    table.tick();
    let points = cast.iter().map(|&seat| table.points()[usize::from(seat)]).collect();
    table.play_out();
    (points, table.measures(cast[0])[1..].to_vec())
}

#[test]
fn the_impostor_scores_unless_they_alone_have_most_votes_and_for_the_word_in_any_language() {
    assert_eq!(score([1, 0, 0, 0], "cat"), (vec![0, 1, 1, 1], vec![0, 0]));
    assert_eq!(score([1, 0, 0, 2], "Pez"), (vec![2, 1, 1, 0], vec![0, 0]));
    assert_eq!(score([1, 0, 0, 1], "fishy"), (vec![2, 1, 1, 0], vec![0, 0]));
    assert_eq!(score([1, 2, 1, 1], "FISH"), (vec![4, 0, 0, 0], vec![0, 1]));
}

#[test]
fn the_word_cannot_be_said_and_the_impostor_cannot_find_it_by_trying() {
    let table = table(4, 0);
    let (cast, overhear) = (cast(&table), |seat, line| table.party.overhear(seat, line));
    assert!(matches!(overhear(Some(Seat(cast[1])), "un pez"), Overheard::Spoiler));
    assert!(matches!(overhear(None, "fishes?"), Overheard::Spoiler));
    assert!(matches!(overhear(Some(Seat(cast[0])), "a fish?"), Overheard::Harmless));
    assert!(matches!(overhear(Some(Seat(cast[0])), "a cat?"), Overheard::Harmless));
}

#[test]
fn a_latecomer_is_not_shown_the_word_and_plays_from_the_next_round() {
    let mut table = table(4, 0);
    table.input(Input::Join(PlayerKind::Guest.into())).unwrap();
    assert_eq!((table.party.private(Seat(4)).word, draw_all(&mut table).len()), (None, 8));
    (0..3).for_each(|_| table.tick());
    assert_eq!(draw_all(&mut table).len(), 10);
}
