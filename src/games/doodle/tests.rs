use super::{
    rules::{Action, Doodle, Studio},
    turn::Phase,
};
use crate::{
    engine::{Game, Input, Moderation, Opening, Overheard, PackKind, Seat},
    kit::party::{
        Nearness, SecretWord,
        testing::{Table, opening},
    },
    kit::sheet::{Colour, Edit, Point, in_letters},
};

fn with_words(people: usize, first: &str) -> Opening {
    let rest: String = (0..40).map(|number| format!("\nthing {number}")).collect();
    opening(people, PackKind::Words, &format!("{first}{rest}"))
}

/// Seat 0 is drawing that word.
fn drawing(people: usize, word: &str) -> Table<Studio> {
    let mut table = Table::new(1, &with_words(people, word));
    table.act(0, Action::Choose(0)).unwrap();
    table
}

fn line(points: &[[i32; 2]]) -> Vec<Point> {
    points.iter().map(|&point| point.try_into().unwrap()).collect()
}

fn drawers(mut table: Table<Studio>) -> Vec<u16> {
    table.play_out();
    table.party.outcome().unwrap().turns.iter().map(|seat| seat.0).collect()
}

#[test]
fn a_guess_ignores_case_accents_spaces_and_hyphens() {
    let word = SecretWord::new("crème brûlée".into());
    for (guess, verdict) in [
        ("CREME-BRULEE", Nearness::Right),
        ("cremebrulee!", Nearness::Right),
        ("creme brule", Nearness::Close),
        ("is it creme brulee?", Nearness::Close),
        ("creme brul", Nearness::Wrong),
    ] {
        assert_eq!(word.judge(guess, Doodle::VERSION), verdict, "{guess}");
    }
}

#[test]
fn right_guesses_score_by_order_and_only_wrong_ones_are_shown() {
    let mut table = drawing(6, "cat");
    assert!(table.act(0, Action::Guess("cat".into())).is_err());
    for (seat, guess) in [(1, "Dog"), (1, "cot"), (2, "CAT"), (3, "cat"), (4, "cat"), (5, "cat")] {
        table.act(seat, Action::Guess(guess.into())).unwrap();
    }
    let shown: Vec<_> = table.view().guesses.iter().filter_map(|it| it.text.clone()).collect();
    assert_eq!(shown, ["Dog".into()]);
    assert_eq!(table.party.private(Seat(1)).close.as_deref(), Some("cot"));
    assert_eq!((table.view().word, table.party.private(Seat(1)).word), (None, None));

    table.act(1, Action::Guess("cat".into())).unwrap();
    assert_eq!((table.view().phase, table.points()), (Phase::Reveal, vec![3, 1, 3, 2, 1, 1]));
    table.play_out();
    assert_eq!([0, 2, 3].map(|seat| table.measures(seat)), [[1, 0, 5], [1, 1, 0], [0, 0, 0]]);
}

#[test]
fn letters_are_given_at_30_and_45_seconds_while_half_stay_hidden() {
    for (word, hidden) in [("ox", [1, 1]), ("cat", [2, 2]), ("frog", [3, 2]), ("ice cream", [7, 6])]
    {
        let mut table = drawing(2, word);
        for (hidden, seconds) in hidden.into_iter().zip([30, 45]) {
            table.tick();
            assert_eq!(table.now.0, seconds * 1000);
            assert_eq!(table.view().hint.unwrap().first().matches('_').count(), hidden, "{word}");
        }
    }
}

#[test]
fn chat_never_gives_the_word_away() {
    let table = drawing(3, "ice cream");
    let overhear = |seat, line| table.party.overhear(Some(Seat(seat)), line);
    assert!(matches!(overhear(0, "I love I-C-E creams"), Overheard::Spoiler));
    assert!(matches!(overhear(0, "it is cold"), Overheard::Harmless));
    assert!(matches!(overhear(1, "Ice cream!"), Overheard::Move(Action::Guess(_))));
    assert!(matches!(overhear(1, "no idea"), Overheard::Harmless));
}

#[test]
fn twelve_turns_go_to_those_who_have_drawn_least_and_can_draw() {
    let mut opening = with_words(15, "cat");
    (opening.entrants[0].turns_had, opening.entrants[3].turns_had) = (Some(1), Some(1));
    let mut table = Table::new(1, &opening);
    table.moderate(Moderation::CanDraw(Seat(1), false)).unwrap();
    assert_eq!(drawers(table), [2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);

    let mut table = Table::new(2, &with_words(3, "cat"));
    table.input(Input::Away(Seat(0))).unwrap();
    assert_eq!(drawers(table), [1, 2, 1, 2]);
}

#[test]
fn strokes_are_appended_undone_and_limited() {
    let mut table = drawing(2, "cat");
    assert!(table.act(1, Action::Draw(Edit::Line(line(&[[0, 0]])))).is_err());
    assert!(Point::try_from([0, 192]).is_err());
    table.act(0, Action::Draw(Edit::Line(line(&[[0, 0]])))).unwrap();
    table.act(0, Action::Draw(Edit::More(line(&[[255, 0]])))).unwrap();
    table.act(0, Action::Draw(Edit::Colour(Colour::Red))).unwrap();
    table.act(0, Action::Draw(Edit::More(line(&[[0, 191]])))).unwrap();
    let rows = in_letters(&table.view().picture);
    assert_eq!((rows[0].matches('#').count(), rows.concat().matches('#').count()), (64, 65));

    for (action, strokes) in [
        (Action::Draw(Edit::Clear), 0),
        (Action::Draw(Edit::Undo), 2),
        (Action::Draw(Edit::Undo), 1),
    ] {
        table.act(0, action).unwrap();
        assert_eq!(table.view().picture.len(), strokes);
    }
    table.act(0, Action::Draw(Edit::Line(line(&[[9, 9]; 3997])))).unwrap();
    let refused = table.act(0, Action::Draw(Edit::More(line(&[[9, 9]])))).unwrap_err();
    assert!(refused.to_string().contains("4000 points"));

    table.moderate(Moderation::Wipe).unwrap();
    let view = table.view();
    assert!(
        view.phase == Phase::Reveal
            && view.picture.is_empty()
            && view.gallery[0].picture.is_empty()
    );
}
