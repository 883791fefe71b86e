use super::rules::{Action, Clues, Hunt, Owner, Phase};
use crate::{
    engine::*,
    kit::party::{
        teams::Team,
        testing::{Table, opening},
    },
};

pub const SECRETS: &[GameSecret<Clues>] = &[
    GameSecret::OfSome("the key", |party, rng| {
        let Hunt { table, key, .. } = &mut party.script;
        if table.phase != Phase::Over {
            rng.shuffle(key);
        }
        table.givers.clone()
    }),
    GameSecret::OfSome("a clue that is prepared", |party, _| {
        let Hunt { table, prepared, .. } = &mut party.script;
        let Some(clue) = prepared.get_mut(&(table.turns.len() + 1)) else { return Vec::new() };
        clue.word = Some("another".into());
        let is_ally = |it: &Seat| table.teams.of(*it) == table.teams.of(clue.giver);
        table.givers.iter().copied().filter(is_ally).collect()
    }),
];

const A: Owner = Owner::Team(Team::A);
const B: Owner = Owner::Team(Team::B);

fn table(people: usize) -> Table<Hunt> {
    let pack: String = (0..25).map(|number| format!("\nword{number}|palabra{number}")).collect();
    Table::new(1, &opening(people, PackKind::Words, &format!("en|es{pack}")))
}

fn give_clue(table: &mut Table<Hunt>, number: usize) {
    table.act(table.party.awaited()[0].0, Action::Clue("hint".into(), number)).unwrap();
}

fn a_word_of(table: &Table<Hunt>, owner: Owner) -> usize {
    let Hunt { table, key, .. } = &table.party.script;
    (0..25).find(|&at| key[at] == owner && table.turned(at).is_none()).unwrap()
}

/// The guessers point at it one by one. Returns how many that took.
fn turn(table: &mut Table<Hunt>, owner: Owner) -> usize {
    let (word, mut pointers) = (a_word_of(table, owner), 0);
    while table.view().table.turned(word).is_none() {
        table.act(table.party.awaited()[0].0, Action::Point(word)).unwrap();
        pointers += 1;
    }
    pointers
}

fn standing(table: &Table<Hunt>) -> (Team, Phase) {
    (table.view().table.team_to_play(), table.view().table.phase)
}

#[test]
fn a_clue_is_one_word_that_is_not_on_show_in_any_language() {
    let mut table = table(4);
    let [giver, other] = table.view().table.givers[..] else { panic!() };
    for (seat, word, number) in [
        (giver, "WORD3", 1),
        (giver, "palabra-7", 1),
        (giver, "two words", 1),
        (giver, "hint", 10),
        (other, "hint", 1),
    ] {
        assert!(table.act(seat.0, Action::Clue(word.into(), number)).is_err(), "{word}");
    }
    let key = table.party.private(giver).unwrap().key;
    let count = |owner| key.iter().filter(|it| **it == owner).count();
    assert_eq!([A, B, Owner::Nobody, Owner::Trap].map(count), [9, 8, 7, 1]);
    assert!(table.party.silence(other).is_some());
}

#[test]
fn a_turn_ends_after_one_more_than_the_number_or_a_wrong_word_or_a_pass_or_its_time() {
    let mut table = table(4);
    give_clue(&mut table, 1);
    turn(&mut table, A);
    assert_eq!(standing(&table), (Team::A, Phase::Guessing));
    turn(&mut table, A);
    assert_eq!(standing(&table), (Team::B, Phase::Clue));
    give_clue(&mut table, 3);
    turn(&mut table, Owner::Nobody);
    give_clue(&mut table, 3);
    table.act(table.party.awaited()[0].0, Action::Pass).unwrap();
    assert_eq!(standing(&table), (Team::B, Phase::Clue));
    table.tick();
    assert_eq!((standing(&table), table.now.0), ((Team::A, Phase::Clue), 90_000));
    table.play_out();
    assert_eq!(
        (table.view().table.turns.len(), table.party.outcome().unwrap().winners),
        (8, vec![])
    );
}

#[test]
fn a_word_needs_more_than_half_of_the_guessers_who_are_present() {
    let mut table = table(10);
    give_clue(&mut table, 5);
    assert_eq!(turn(&mut table, A), 3);
    let (guessers, word) = (table.party.awaited(), a_word_of(&table, A));
    for (guesser, action) in
        guessers.iter().zip([Action::Point(word), Action::Point(word), Action::Pass, Action::Pass])
    {
        table.act(guesser.0, action).unwrap();
    }
    assert_eq!(
        (standing(&table), table.view().table.turned(word)),
        ((Team::A, Phase::Guessing), None)
    );
    table.input(Input::Away(guessers[3])).unwrap();
    assert_eq!(table.view().table.turned(word), Some(A));
}

#[test]
fn a_team_wins_together_by_its_last_word_or_by_the_others_trap() {
    for (owners, winner, best_clue) in [
        (vec![A; 9], Team::A, 9),
        (vec![A, A, A, Owner::Trap], Team::B, 3),
        (vec![A, B], Team::B, 1),
    ] {
        let mut table = table(5);
        let giver = table.party.awaited()[0];
        give_clue(&mut table, 9);
        owners.into_iter().for_each(|owner| _ = turn(&mut table, owner));
        if table.party.outcome().is_none() {
            give_clue(&mut table, 9);
            (0..7).for_each(|_| _ = turn(&mut table, B));
        }
        let Outcome { mut teams, winners, places, turns, .. } = table.party.outcome().unwrap();
        teams[winner as usize].sort();
        assert_eq!((&winners, places.len(), turns.len()), (&teams[winner as usize], 2, 2));
        assert_eq!(table.measures(giver.0)[1], best_clue);
    }
}

#[test]
fn a_clue_giver_who_goes_is_replaced_and_a_team_that_cannot_play_loses() {
    let mut table = table(6);
    let first = table.party.awaited()[0];
    table.input(Input::Away(first)).unwrap();
    table.input(Input::Back(first)).unwrap();
    give_clue(&mut table, 1);
    let [guesser] = table.party.awaited()[..] else { panic!("only one has not seen the key") };
    assert_eq!(
        (table.view().table.givers.len(), table.party.private(guesser).is_some()),
        (3, false)
    );
    table.input(Input::Leave(guesser)).unwrap();
    assert_eq!(table.view().table.winner, Some(Team::B));
}

/// Team B's clue giver prepares a clue, and Team A then turns a word of that owner's.
fn after_preparing(owner: Owner) -> (Table<Hunt>, Seat) {
    let mut table = table(4);
    let giver = table.view().table.givers[1];
    assert!(table.act(giver.0, Action::Prepare("word3".into(), 2)).is_err());
    table.act(giver.0, Action::Prepare("first".into(), 1)).unwrap();
    give_clue(&mut table, 1);
    let own_turn = table.act(table.view().table.givers[0].0, Action::Prepare("soon".into(), 1));
    let guesser = table.act(table.party.awaited()[0].0, Action::Prepare("mine".into(), 1));
    assert!(own_turn.is_err() && guesser.is_err());
    table.act(giver.0, Action::Prepare("second".into(), 2)).unwrap();
    turn(&mut table, owner);
    (table, giver)
}

#[test]
fn a_prepared_clue_is_given_as_the_turn_comes_or_soon_after_if_one_of_the_teams_words_has_gone() {
    let (table, _) = after_preparing(Owner::Nobody);
    let given = table.view().table.turns[1].clue.clone().unwrap();
    assert_eq!((given.word.as_deref(), given.number), (Some("second"), 2));
    assert_eq!(standing(&table), (Team::B, Phase::Guessing));

    let (mut table, giver) = after_preparing(B);
    assert_eq!((standing(&table), table.party.awaited()), ((Team::B, Phase::Clue), vec![giver]));
    assert!(table.party.private(giver).unwrap().prepared.is_some());
    table.tick();
    assert_eq!((standing(&table), table.now.0), ((Team::B, Phase::Guessing), 20_000));

    let (mut table, giver) = after_preparing(B);
    // It was on its way as the turn came.
    table.act(giver.0, Action::Prepare("third".into(), 1)).unwrap();
    assert_eq!(standing(&table), (Team::B, Phase::Guessing));
}

#[test]
fn a_prepared_clue_that_is_struck_also_goes_from_the_turn_in_which_it_was_written() {
    let (mut table, giver) = after_preparing(Owner::Nobody);
    table.moderate(Moderation::Strike(1)).unwrap();
    assert!(table.party.round().removed.contains(&(1, Some(giver))));
    assert!(!serde_json::to_string(&table.party).unwrap().contains("second"));
}
