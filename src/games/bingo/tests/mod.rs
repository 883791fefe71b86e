mod stage;

use std::collections::BTreeSet;

use serde_json::json;

use super::{
    card::{Balls, Card, Style},
    pattern::Pattern,
    rules::{Action, Bingo, CLAIM_WINDOW, Daub, Hand, Options, Phase},
};
use crate::{
    engine::{
        Budget, Change, Entrant, Game, Input, MatchTime, Opening, PlayerKind, Rules, Seat, Seed,
        erased,
    },
    fuzz,
    kit::{
        Ruleset,
        stage::{Response, Screen},
    },
    term::Key,
};

fn options(daub: Daub, stages: &[Pattern]) -> Options {
    Options {
        balls: Style::SeventyFive,
        pace_ms: 3000,
        daub,
        rotation: vec![stages.into()],
        cards: 1,
        public: true,
        jackpot_calls: Some(0),
    }
}

fn round(seed: u64, players: usize, daub: Daub, stages: &[Pattern]) -> Bingo {
    Bingo::start(
        options(daub, stages),
        &Opening::numbered(seed, &vec![PlayerKind::Account; players]),
    )
    .unwrap()
}

fn tick(bingo: &mut Bingo) {
    bingo.apply(bingo.due, Input::Tick).unwrap();
}

fn finish(mut bingo: Bingo) -> Bingo {
    while bingo.deadline().is_some() {
        tick(&mut bingo);
    }
    bingo
}

/// How many calls a seat needs, worked out apart from the round's own checking.
fn calls_needed(bingo: &Bingo, seat: usize, pattern: Pattern) -> usize {
    let (order, card) = (bingo.draw.order(Style::SeventyFive, 75), bingo.hands[seat].cards[0]);
    let called_at = |cell| {
        card.at(cell).map_or(0, |ball| order.iter().position(|&drawn| drawn == ball).unwrap() + 1)
    };
    let last_of =
        |shape: &u32| (0..25).filter(|cell| shape >> cell & 1 == 1).map(called_at).max().unwrap();
    pattern.shapes(Style::SeventyFive).iter().map(last_of).min().unwrap()
}

fn claim(bingo: &mut Bingo, seat: usize) -> Result<Change, String> {
    bingo
        .apply(MatchTime(bingo.due.0 - 1), Input::Act(Seat::at(seat), Action::Claim))
        .map_err(|error| error.to_string())
}

#[test]
fn one_card_matches_the_exact_figures() {
    const ROUNDS: u32 = 6000;
    let calls: Vec<_> = (0..ROUNDS)
        .map(|seed| finish(round(seed.into(), 1, Daub::Auto, &[Pattern::Line])).called().len())
        .collect();
    let rounds = f64::from(ROUNDS);
    let mean = calls.iter().sum::<usize>() as f64 / rounds;
    let deviation =
        (calls.iter().map(|&needed| (needed as f64 - mean).powi(2)).sum::<f64>() / rounds).sqrt();
    assert!((mean - 41.3686).abs() < 4.0 * 9.854 / rounds.sqrt(), "{mean}");
    assert!((deviation - 9.854).abs() < 0.3, "{deviation}");
    assert!(calls.iter().all(|&needed| needed <= 71));
    for (within, chance) in
        [(20, 0.022874), (30, 0.143539), (40, 0.445631), (50, 0.814392), (60, 0.985926f64)]
    {
        let share = calls.iter().filter(|&&needed| needed <= within).count() as f64 / rounds;
        assert!(
            (share - chance).abs() < 4.0 * (chance * (1.0 - chance) / rounds).sqrt(),
            "{within}: {share}"
        );
    }
}

#[test]
fn a_players_cards_keep_to_their_columns_and_share_no_number() {
    for seed in 0..50 {
        let cards = Card::deal(Style::SeventyFive, 3, &mut Seed::numbered(seed).rng("cards", 0));
        let cells = cards.iter().flat_map(|card| (0..25).map(|cell| (cell, card.at(cell))));
        assert!(cells.clone().all(|(cell, ball)| {
            ball.map_or(cell == 12, |ball| Style::SeventyFive.column(ball) == cell % 5)
        }));
        assert_eq!(cells.filter_map(|(_, ball)| ball).collect::<BTreeSet<_>>().len(), 72);
    }
}

#[test]
fn each_pattern_needs_exactly_its_cells() {
    for (pattern, drawing) in [
        (Pattern::Line, "#.... .#... ..#.. ...#. ....#"),
        (Pattern::Line, ".#... .#... .#... .#... .#..."),
        (Pattern::TwoLines, "##### #.... #.... #.... #...."),
        (Pattern::FourCorners, "#...# ..... ..... ..... #...#"),
        (Pattern::X, "#...# .#.#. ..#.. .#.#. #...#"),
        (Pattern::PostageStamp, "..... ..... ..... ##... ##..."),
        (Pattern::Frame, "##### #...# #...# #...# #####"),
        (Pattern::Blackout, "##### ##### ##### ##### #####"),
    ] {
        let cells: Vec<u32> =
            drawing.replace(' ', "").match_indices('#').map(|(at, _)| 1 << at).collect();
        let all: u32 = cells.iter().sum();
        let card = Card::deal(Style::SeventyFive, 1, &mut Seed::numbered(0).rng("cards", 0))[0];
        let balls = |cells: u32| {
            let marked = card.cells().filter(|cell| cells >> cell & 1 == 1);
            Balls::from(marked.filter_map(|cell| card.at(cell)).collect::<Vec<_>>())
        };
        assert_eq!(
            (card.to_go(pattern, balls(all)), card.completed(pattern, balls(all))),
            (0, all),
            "{pattern}"
        );
        for cell in cells.into_iter().filter(|&cell| cell != 1 << 12) {
            let rest = balls(all - cell);
            assert_eq!(
                (card.to_go(pattern, rest), card.wanted(pattern, rest)),
                (1, cell),
                "{pattern}"
            );
        }
    }
}

#[test]
fn all_who_complete_on_the_first_ball_share_the_prize() {
    let mut ties = 0;
    for (seed, &pattern) in (0..140).zip(Pattern::ALL.iter().cycle()) {
        let bingo = finish(round(seed, 12, Daub::Auto, &[pattern]));
        let needed: Vec<_> = (0..12).map(|seat| calls_needed(&bingo, seat, pattern)).collect();
        let first = *needed.iter().min().unwrap();
        let winners: Vec<_> = (0..12).filter(|&seat| needed[seat] == first).map(Seat::at).collect();
        assert_eq!(bingo.called().len(), first);
        assert_eq!(
            bingo.outcome().unwrap().prizes,
            winners.iter().map(|&seat| (seat, 120 / winners.len() as u32)).collect::<Vec<_>>()
        );
        ties += usize::from(winners.len() > 1);
    }
    assert!(ties > 3);
}

#[test]
fn guests_and_bots_add_nothing_to_the_prize() {
    let prize = |kinds: &[PlayerKind]| {
        Bingo::start(options(Daub::Auto, &[Pattern::Line]), &Opening::numbered(0, kinds))
            .unwrap()
            .prize()
    };
    assert_eq!(prize(&[PlayerKind::Guest, PlayerKind::Bot]), 10);
    assert_eq!(
        prize(&[PlayerKind::Account, PlayerKind::Guest, PlayerKind::Account, PlayerKind::Bot]),
        20
    );
}

#[test]
fn a_latecomer_never_gets_a_card_that_has_won() {
    let mut bingo = round(1, 1, Daub::Manual, &[Pattern::Line]);
    let mut dealt = 0;
    for _ in 0..75 {
        tick(&mut bingo);
        let entrant = Entrant { preference: json!({"cards": 3}), ..PlayerKind::Guest.into() };
        if bingo.apply(bingo.due, Input::Join(entrant)).is_ok() {
            let hand = bingo.hands.last().unwrap();
            assert!(
                hand.cards.len() == 3
                    && hand.daubed == Balls::of(bingo.called())
                    && hand.to_go(Pattern::Line, hand.daubed) > 0
            );
            dealt += 1;
        }
    }
    assert!((40..71).contains(&dealt), "{dealt}");
}

#[test]
fn a_false_claim_is_announced_and_barred_for_three_calls() {
    let mut bingo = round(1, 2, Daub::Manual, &[Pattern::Blackout]);
    tick(&mut bingo);
    claim(&mut bingo, 1).unwrap();
    assert_eq!(bingo.public().false_claims, [(1, Seat(1))]);
    for _ in 0..3 {
        assert!(claim(&mut bingo, 1).unwrap_err().contains("barred"));
        tick(&mut bingo);
    }
    assert!(bingo.public().false_claims.is_empty() && claim(&mut bingo, 1).is_ok());
}

#[test]
fn of_the_good_claims_the_earliest_ball_wins_whoever_was_first() {
    let mut bingo = round(2, 3, Daub::Manual, &[Pattern::Line]);
    let mut seats = [0, 1, 2].map(|seat| (calls_needed(&bingo, seat, Pattern::Line), seat));
    seats.sort();
    let [_silent, (early_calls, early), (late_calls, late)] = seats;
    assert!(early_calls < late_calls);
    (0..late_calls).for_each(|_| tick(&mut bingo));
    let now = MatchTime(bingo.due.0 - 1);
    claim(&mut bingo, late).unwrap();
    assert_eq!(bingo.deadline(), Some(now + CLAIM_WINDOW));
    claim(&mut bingo, early).unwrap();
    tick(&mut bingo);
    assert_eq!(
        (bingo.called().len(), bingo.outcome().unwrap().winners),
        (late_calls, vec![Seat::at(early)])
    );
}

#[test]
fn only_a_called_number_on_ones_own_card_can_be_daubed() {
    let mut bingo = round(3, 1, Daub::Manual, &[Pattern::Line]);
    (0..30).for_each(|_| tick(&mut bingo));
    for ball in Style::SeventyFive.balls() {
        let allowed = bingo.called().contains(&ball) && bingo.hands[0].cards[0].has(ball);
        let change = bingo.apply(bingo.due, Input::Act(Seat(0), Action::Daub(ball)));
        assert_eq!(change.ok(), allowed.then_some(Change::Own));
    }
}

#[test]
fn a_round_that_nobody_claims_ends_after_ball_75() {
    let bingo = finish(round(4, 2, Daub::Manual, &[Pattern::Line]));
    assert_eq!((bingo.called().len(), bingo.outcome().unwrap().winners), (75, vec![]));
}

#[test]
fn stages_are_won_in_turn_on_the_same_cards() {
    let stages = [Pattern::Line, Pattern::TwoLines, Pattern::Blackout];
    let bingo = finish(round(5, 4, Daub::Auto, &stages));
    let expected = stages.map(|pattern| {
        (pattern, (0..4).map(|seat| calls_needed(&bingo, seat, pattern)).min().unwrap())
    });
    assert_eq!(bingo.wins.iter().map(|win| (win.pattern, win.calls)).collect::<Vec<_>>(), expected);
}

#[test]
fn the_seed_and_future_balls_stay_secret_until_the_end() {
    let mut bingo = round(6, 2, Daub::Auto, &[Pattern::Line]);
    let (secret, order) = (bingo.draw.secret(), bingo.draw.order(Style::SeventyFive, 75));
    for calls in 0.. {
        let floor = bingo.public();
        assert_eq!(floor.called, order[..calls]);
        assert_eq!(
            serde_json::to_string(&floor).unwrap().contains(&secret),
            floor.phase == Phase::Over
        );
        if floor.phase == Phase::Over {
            return;
        }
        tick(&mut bingo);
    }
}

#[test]
fn a_fast_win_by_a_person_takes_the_jackpot() {
    let won = |kind, jackpot_calls| {
        let opening = Opening {
            room_record: Some(json!({"version": "1", "tickets": 250})),
            ..Opening::numbered(7, &[kind])
        };
        let options =
            Options { jackpot_calls: Some(jackpot_calls), ..options(Daub::Auto, &[Pattern::Line]) };
        finish(Bingo::start(options, &opening).unwrap()).outcome().unwrap().prizes[0].1
    };
    assert_eq!(
        [won(PlayerKind::Account, 75), won(PlayerKind::Account, 3), won(PlayerKind::Bot, 75)],
        [260, 10, 10]
    );
}

#[test]
fn house_bots_daub_and_claim_at_a_human_pace() {
    let mut bingo = round(8, 1, Daub::Manual, &[Pattern::Line]);
    let mut rng = Seed::numbered(0).rng("bot", 0);
    while bingo.deadline().is_some() {
        tick(&mut bingo);
        while let Some(choice) = Bingo::bot(
            &bingo.public(),
            &bingo.private(Seat(0)),
            Seat(0),
            &mut rng,
            &mut Budget::none(),
        ) {
            assert!(choice.pause.as_millis() >= 900);
            bingo.apply(MatchTime(bingo.due.0 - 1), Input::Act(Seat(0), choice.action)).unwrap();
        }
    }
    assert_eq!((bingo.wins[0].calls, bingo.hands[0].barred_until), (bingo.called().len(), 0));
}

#[test]
fn typing_each_call_marks_it_with_no_need_for_enter() {
    let options = erased(&options(Daub::Manual, &[Pattern::Line]));
    for seed in 0..20 {
        let opening = Opening::numbered(seed, &[PlayerKind::Account]);
        let mut game = (Rules::of::<Bingo>().start)(&options, &opening).unwrap();
        let mut screen = Screen::new(Ruleset::of::<Bingo>());
        for calls in 1..=60 {
            let now = game.deadline().unwrap();
            game.apply(now, &Input::Tick).unwrap();
            let scene = fuzz::scene(&*game);
            screen.follow(&scene);
            for digit in scene.public::<Bingo>().called[calls - 1].number().to_string().chars() {
                if let Response::Act(action) =
                    screen.press(crate::ui::Press::Typed(Key::Char(digit)), &scene)
                {
                    // A ball that is not on the card is refused.
                    let _ = game.apply(now, &Input::Act(Seat(0), action));
                }
            }
        }
        let scene = fuzz::scene(&*game);
        let (floor, hand) = (scene.public::<Bingo>(), scene.private::<Bingo>().unwrap());
        let Hand { cards, daubed, .. } = hand.as_ref().unwrap();
        assert_eq!(cards[0].marked(*daubed), cards[0].marked(floor.called_set), "seed {seed}");
    }
}

#[test]
fn ninety_balls_go_through_one_line_two_lines_and_a_full_house() {
    for seed in 0..30 {
        let options = Options { balls: Style::Ninety, ..options(Daub::Auto, &Pattern::STAGES) };
        let bingo = finish(
            Bingo::start(options, &Opening::numbered(seed, &[PlayerKind::Account])).unwrap(),
        );
        let order = bingo.draw.order(Style::Ninety, 90);
        let called_at = |&number: &u8| {
            order.iter().position(|ball| ball.number() == number).map_or(0, |at| at + 1)
        };
        let mut rows: Vec<_> = bingo.hands[0].cards[0]
            .rows()
            .iter()
            .map(|row| row.iter().map(called_at).max().unwrap())
            .collect();
        rows.sort();
        assert_eq!((order.len(), bingo.wins.iter().map(|win| win.calls).collect()), (90, rows));
    }
}
