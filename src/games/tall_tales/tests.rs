use super::rules::{Action, Phase, Tales};
use crate::{
    engine::{Game, Input, MatchTime, Moderation, PackKind, PlayerKind, Seat},
    kit::party::testing::{Table, opening},
};

fn table(people: usize, pack: &str) -> Table<Tales> {
    Table::new(pack.lines().count() as u8, &opening(people, PackKind::Tales, pack))
}

fn write_all(table: &mut Table<Tales>, answers: &[&str]) {
    for (seat, text) in (0..).zip(answers) {
        table.act(seat, Action::Write((*text).into())).unwrap();
    }
}

fn number_of(table: &Table<Tales>, text: &str) -> usize {
    table.view().answers.texts.iter().position(|it| it.as_deref() == Some(text)).unwrap()
}

fn vote_all(table: &mut Table<Tales>, votes: &[&str]) {
    for (seat, text) in (0..).zip(votes) {
        table.act(seat, Action::Vote(number_of(table, text))).unwrap();
    }
}

fn play_out(table: &mut Table<Tales>) {
    while table.party.outcome().is_none() {
        table.tick();
    }
}

#[test]
fn answers_are_in_one_style_equal_ones_are_one_and_the_truth_comes_last() {
    let mut table = table(4, "zarf | A cup holder.");
    let refused = table.act(0, Action::Write("CUP-HOLDER!".into())).unwrap_err();
    assert!(refused.to_string().contains("the true answer"));
    write_all(&mut table, &["Changed later", "A Goat’s Hat.", "the goat's hat"]);
    table.act(0, Action::Write("Soup!".into())).unwrap();
    assert_eq!(table.party.private(Seat(0)).written.as_deref(), Some("Soup!"));
    table.act(3, Action::Write("Rain".into())).unwrap();

    let mut answers: Vec<_> = table.view().answers.texts.into_iter().flatten().collect();
    answers.sort();
    assert_eq!(answers, ["a cup holder", "a goat's hat", "rain", "soup"].map(Into::into));
    assert!(table.act(2, Action::Vote(number_of(&table, "a goat's hat"))).is_err());
    vote_all(&mut table, &["a goat's hat", "a cup holder", "soup", "a goat's hat"]);
    assert_eq!(table.points(), [0; 4], "scores would tell what the reveal has yet to");

    play_out(&mut table);
    let order: Vec<_> = table.view().revealed.iter().map(|shown| shown.answer).collect();
    assert_eq!(
        order,
        ["rain", "soup", "a goat's hat", "a cup holder"].map(|it| number_of(&table, it))
    );
    assert_eq!(table.points(), [1, 4, 2, 0]);
    assert_eq!(table.party.outcome().unwrap().winners, [Seat(1)]);
}

#[test]
fn a_step_waits_a_moment_for_someone_who_drops_and_not_at_all_for_a_latecomer() {
    let mut table = table(3, "Why?\nHow?");
    table.input(Input::Away(Seat(2))).unwrap();
    table.input(Input::Join(PlayerKind::Guest.into())).unwrap();
    assert!(table.act(3, Action::Write("too soon".into())).is_err());
    write_all(&mut table, &["one", "two"]);
    assert_eq!(table.party.deadline(), Some(MatchTime(3000)));
    table.input(Input::Back(Seat(2))).unwrap();
    assert_eq!(table.party.deadline(), Some(MatchTime(60_000)));
    table.input(Input::Away(Seat(2))).unwrap();
    table.tick();

    vote_all(&mut table, &["two", "one"]);
    assert_eq!(table.view().phase, Phase::Voting);
    table.act(3, Action::Vote(number_of(&table, "one"))).unwrap();
    assert_eq!(table.view().phase, Phase::Reveal);
    play_out(&mut table);
    assert_eq!(table.points(), [2, 1, 0, 0]);
}

#[test]
fn a_struck_answer_is_gone_and_its_voters_vote_again() {
    let mut table = table(3, "Why?");
    write_all(&mut table, &["kind", "rude", "dull"]);
    let rude = number_of(&table, "rude");
    vote_all(&mut table, &["rude", "kind"]);
    table.moderate(Moderation::Strike(rude)).unwrap();
    assert_eq!(table.view().answers.texts[rude], None);
    assert!(table.act(2, Action::Vote(rude)).is_err());
    table.act(2, Action::Vote(number_of(&table, "kind"))).unwrap();
    assert_eq!(table.party.awaited(), [Seat(0)]);
    play_out(&mut table);
    assert_eq!(table.points(), [2, 0, 0]);
    assert_eq!(table.view().revealed.len(), 2);
}

#[test]
fn achievements_go_to_those_who_did_the_deed() {
    let mut table = table(5, "zarf | a cup holder");
    write_all(&mut table, &["soup", "b", "c", "d", "e"]);
    vote_all(&mut table, &["a cup holder", "soup", "soup", "soup", "soup"]);
    play_out(&mut table);
    let outcome = table.party.outcome().unwrap();
    let measures = |seat| {
        let part = crate::engine::Performance {
            outcome: &outcome,
            seat: Seat(seat),
            people: 5,
            streak: 0,
            someone_removed: false,
        };
        super::achievements::ALL.iter().map(|it| it.measure(&part)).collect::<Vec<_>>()
    };
    assert_eq!((measures(0), measures(1)), (vec![1, 1, 4], vec![0, 0, 0]));
}
