use std::sync::Arc;

use super::{
    chain::{Content, Task},
    rules::{Action, Phase, Relay, Telephone},
};
use crate::{
    engine::*,
    kit::{
        party::testing::{Table, in_every_language, opening},
        sheet::{Edit, Point},
    },
};

pub const SECRETS: &[GameSecret<Telephone>] = &[
    GameSecret::OfSome("a link that has not been revealed", |party, rng| {
        let Relay { chains, on_show, phase, .. } = &mut party.script;
        let at = rng.below(chains.len().max(1));
        let Some(chain) = chains.get_mut(at) else { return Vec::new() };
        let first_hidden = match *phase {
            Phase::Making => 0,
            _ if at > *on_show => 0,
            Phase::Showing(count) if at == *on_show => count,
            _ => return Vec::new(),
        };
        let link = first_hidden + rng.below(chain.links.len().saturating_sub(first_hidden).max(1));
        match chain.links.get_mut(link).map(|link| &mut link.content) {
            Some(Content::Phrase(phrase)) => *phrase = in_every_language("another phrase"),
            Some(Content::Drawing(picture)) => Arc::make_mut(picture).clear(),
            _ => {}
        }
        // Not even its maker is shown a link again.
        let holder = chain.in_hand.as_ref().filter(|_| link + 1 == chain.links.len());
        Vec::from_iter(holder.map(|(seat, _)| *seat))
    }),
    GameSecret::OfSeat("a link that is being made", |party, seat, _| {
        let tasks = party.script.chains.iter_mut().filter_map(|chain| chain.in_hand.as_mut());
        for (_, task) in tasks.filter(|(holder, _)| *holder == seat) {
            match task {
                Task::Draw(easel) => _ = easel.apply(dot()),
                Task::Describe { written } => *written = Some("another phrase".into()),
                Task::Begin { offers, .. } => offers.fill(in_every_language("another offer")),
            }
        }
    }),
    GameSecret::OfSeat("a vote", |party, seat, _| {
        party.script.votes.tamper(seat, |vote| *vote = usize::from(*vote == 0));
    }),
    GameSecret::FromAll("the offers to come", |party, _| {
        party.script.offers = [in_every_language("another offer")].into();
    }),
];

fn dot() -> Edit {
    Edit::Line(vec![Point::CENTRE])
}

fn table(people: usize) -> Table<Relay> {
    let pack = "en|es\nfish|pez\nhat|sombrero\ncat|gato\nsun|sol\nbed|cama\nowl|búho";
    Table::new(1, &opening(people, PackKind::Words, pack))
}

/// Everyone but the `idle` does what they are asked, until the turn is over.
fn take_turn(table: &mut Table<Relay>, idle: &[u16]) {
    let step = table.party.steps.number();
    for Seat(seat) in table.party.awaited().into_iter().filter(|seat| !idle.contains(&seat.0)) {
        if let Some(Task::Draw(_)) = table.party.private(Seat(seat)).task {
            table.act(seat, Action::Draw(dot())).unwrap();
            table.act(seat, Action::Done).unwrap();
        } else {
            table.act(seat, Action::Write(format!("phrase {step} of {seat}").into())).unwrap();
        }
    }
    if table.party.steps.number() == step {
        table.tick();
    }
}

fn make_chains(table: &mut Table<Relay>) {
    while table.view().phase == Phase::Making {
        take_turn(table, &[]);
    }
}

fn go_to_vote(table: &mut Table<Relay>) {
    while table.view().phase != Phase::Voting {
        table.tick();
    }
}

/// Each chain as letters: P for a phrase and D for a drawing.
fn shapes(table: &Table<Relay>) -> Vec<String> {
    let letter = |content: &Content| if let Content::Drawing(_) = content { 'D' } else { 'P' };
    let chains = table.party.script.chains.iter();
    let mut shapes: Vec<String> =
        chains.map(|it| it.links.iter().map(|link| letter(&link.content)).collect()).collect();
    shapes.sort();
    shapes
}

#[test]
fn a_chain_has_up_to_five_links_by_different_people() {
    for (people, shape) in [(4, "PDPD"), (5, "PDPDP"), (16, "PDPDP")] {
        let mut table = table(people);
        make_chains(&mut table);
        assert_eq!(shapes(&table), vec![shape; people]);
        for chain in &table.party.script.chains {
            let makers: std::collections::BTreeSet<_> =
                chain.links.iter().map(|it| it.maker).collect();
            assert_eq!(makers.len(), shape.len());
        }
    }
}

#[test]
fn a_link_that_is_missed_or_cannot_be_drawn_is_left_out_and_the_chain_still_alternates() {
    let mut table = table(5);
    take_turn(&mut table, &[0]);
    assert_eq!(table.now.0, 45_000);
    make_chains(&mut table);
    assert_eq!(shapes(&table), ["PDPD", "PDPDP", "PDPDP", "PDPDP", "PDPDP"]);

    let mut table = self::table(5);
    table.moderate(Moderation::CanDraw(Seat(0), false)).unwrap();
    make_chains(&mut table);
    assert_eq!(shapes(&table), ["PDPD", "PDPD", "PDPDP", "PDPDP", "PDPDP"]);
}

#[test]
fn an_offer_is_passed_on_in_every_language_and_its_chooser_cannot_say_it() {
    let mut table = table(4);
    table.act(0, Action::Choose(0)).unwrap();
    take_turn(&mut table, &[]);
    let given = |seat| match table.party.private(Seat(seat)).given?.content {
        Content::Phrase(phrase) => Some(phrase.in_language("es".parse().unwrap()).to_string()),
        _ => None,
    };
    let drawer = (1..4).find(|&seat| given(seat).as_deref() == Some("pez + sombrero")).unwrap();
    let is_stopped = |seat| {
        matches!(table.party.overhear(Some(Seat(seat)), "pez + sombrero!"), Overheard::Spoiler)
    };
    assert_eq!((0..4).filter(|&seat| is_stopped(seat)).collect::<Vec<_>>(), [0, drawer]);
}

#[test]
fn a_latecomer_starts_a_chain_in_the_first_turn_and_after_that_only_votes() {
    let mut table = table(4);
    table.input(Input::Join(PlayerKind::Guest.into())).unwrap();
    take_turn(&mut table, &[]);
    table.input(Input::Join(PlayerKind::Guest.into())).unwrap();
    make_chains(&mut table);
    go_to_vote(&mut table);
    assert_eq!((shapes(&table), table.party.awaited().len()), (vec!["PDPDP".into(); 5], 6));
}

#[test]
fn a_vote_is_a_point_unless_its_link_is_struck_and_four_for_one_link_are_an_achievement() {
    let mut table = table(5);
    make_chains(&mut table);
    go_to_vote(&mut table);
    let makers: Vec<_> = table.view().chains[0].iter().map(|link| link.maker.0).collect();
    assert!(table.act(makers[0], Action::Vote(0)).is_err());
    table.act(makers[0], Action::Vote(3)).unwrap();
    table.moderate(Moderation::Wipe).unwrap();
    assert_eq!(table.party.round().removed, [(3, Some(Seat(makers[3])))]);
    assert!(table.act(makers[0], Action::Vote(3)).is_err());
    for (at, &voter) in makers.iter().enumerate() {
        table.act(voter, Action::Vote(if at == 1 { 2 } else { 1 })).unwrap();
    }
    let points = makers.iter().map(|&seat| table.points()[usize::from(seat)]);
    assert_eq!(points.collect::<Vec<_>>(), [0, 4, 1, 0, 0]);
    table.play_out();
    assert_eq!([makers[1], makers[2]].map(|seat| table.measures(seat)), [[1, 4], [0, 1]]);
}
