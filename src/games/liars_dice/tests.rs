use super::{
    achievements,
    bid::Bid,
    bot,
    rules::{Action, LiarsDice},
};
use crate::{
    engine::{
        Game, Input, MatchTime, Opening, Outcome,
        PlayerKind::{self, Account, Bot},
        Rng, Seat, Seed,
    },
    testing::achievements::Trials,
};

fn begin(seed: u64, kinds: &[PlayerKind]) -> LiarsDice {
    LiarsDice::start((), &Opening::numbered(seed, kinds)).unwrap()
}

fn bid(count: u32, face: u32) -> Action {
    Action::Bid(Bid::new(count, face).unwrap())
}

/// By whoever's turn it is.
fn act(game: &mut LiarsDice, action: Action) -> Result<(), String> {
    let input = Input::Act(game.awaited()[0], action);
    game.apply(MatchTime(1000), input).map(drop).map_err(|why| why.to_string())
}

fn counts(game: &LiarsDice) -> Vec<usize> {
    game.table.players.iter().map(|player| player.dice).collect()
}

/// Plays until that seat can be caught in a lie, and has it caught.
fn make_lose_a_die(game: &mut LiarsDice, seat: u16) {
    while game.awaited() != [Seat(seat)] {
        act(game, Action::Bid(game.table.lowest_raises()[0])).unwrap();
    }
    game.hands.iter_mut().for_each(|hand| hand.fill(2));
    act(game, bid(game.table.dice_in_play(), 6)).unwrap();
    act(game, Action::Liar).unwrap();
}

/// Each digit is the seat that loses the next die.
fn ended(players: usize, losses: &str) -> Outcome {
    let mut game = begin(0, &vec![Account; players]);
    losses.bytes().for_each(|seat| make_lose_a_die(&mut game, (seat - b'0').into()));
    game.outcome().unwrap()
}

#[test]
fn a_bid_must_be_higher_and_possible() {
    let mut game = begin(0, &[Account; 2]);
    assert_eq!(act(&mut game, Action::Liar).unwrap_err(), "There is no bid to call a lie yet");
    act(&mut game, bid(3, 4)).unwrap();
    for too_low in [bid(3, 4), bid(3, 3), bid(2, 6)] {
        assert!(act(&mut game, too_low).unwrap_err().starts_with("A bid must beat 3 fours"));
    }
    assert_eq!(act(&mut game, bid(11, 2)).unwrap_err(), "There are only 10 dice in play");
    assert!(game.apply(MatchTime(1000), Input::Act(Seat(0), bid(4, 2))).is_err());
    assert_eq!(
        [bid(3, 5), bid(4, 2), bid(10, 2)].map(|higher| act(&mut game, higher)),
        [Ok(()), Ok(()), Ok(())]
    );
    assert!(
        [(0, 2), (1, 1), (1, 7), (1, 258)]
            .iter()
            .all(|&(count, face)| Bid::new(count, face).is_err())
    );
}

#[test]
fn ones_are_wild_an_exact_bid_stands_and_the_loser_opens() {
    for (count, loser, dice) in [(4, Seat(1), [5, 4]), (5, Seat(0), [4, 5])] {
        let mut game = begin(0, &[Account; 2]);
        game.hands = vec![vec![1, 2, 3, 4, 4], vec![1, 3, 5, 5, 6]];
        act(&mut game, bid(count, 4)).unwrap();
        act(&mut game, Action::Liar).unwrap();
        assert_eq!((game.awaited(), counts(&game)), (vec![loser], dice.into()));
        assert_eq!(game.private(loser).len(), 4);
    }
}

#[test]
fn someone_who_is_out_is_passed_over_and_places_go_by_going_out() {
    let mut game = begin(0, &[Account; 3]);
    (0..5).for_each(|_| make_lose_a_die(&mut game, 1));
    assert_eq!((game.awaited(), counts(&game)), (vec![Seat(2)], vec![5, 0, 5]));
    assert_eq!(ended(3, "0000222220").places, [[Seat(1)], [Seat(0)], [Seat(2)]]);
}

#[test]
fn the_clock_makes_the_lowest_raise_or_the_call_and_only_among_people() {
    assert_eq!(begin(0, &[Account, Bot, Bot]).deadline(), None);
    let mut game = begin(0, &[Account, Account, Bot]);
    assert_eq!(game.deadline(), Some(MatchTime(30_000)));
    let time_out = |game: &mut LiarsDice| {
        game.apply(game.deadline().unwrap(), Input::Tick).unwrap();
        game.table.bid().map(Action::Bid)
    };
    assert_eq!([time_out(&mut game), time_out(&mut game)], [Some(bid(1, 2)), Some(bid(1, 3))]);
    act(&mut game, bid(2, 6)).unwrap();
    assert_eq!(time_out(&mut game), Some(bid(3, 2)));
    act(&mut game, bid(15, 6)).unwrap();
    assert_eq!((time_out(&mut game), game.table.round), (None, 2));
}

#[test]
fn giving_up_rolls_the_round_again_and_shows_nothing() {
    let mut game = begin(0, &[Account; 3]);
    act(&mut game, bid(12, 2)).unwrap();
    game.apply(MatchTime(2000), Input::Leave(Seat(1))).unwrap();
    assert_eq!((game.awaited(), game.table.bid(), &game.table.shown), (vec![Seat(2)], None, &None));
    game.apply(MatchTime(3000), Input::Leave(Seat(0))).unwrap();
    assert_eq!(game.outcome().unwrap().places, [[Seat(2)], [Seat(0)], [Seat(1)]]);
}

#[test]
fn each_face_comes_up_a_sixth_of_the_time() {
    let dice: Vec<_> =
        (0..300).flat_map(|seed| begin(seed, &[Account; 8]).hands.concat()).collect();
    for face in 1..=6 {
        // 2,000 are expected, with a standard deviation of 41.
        assert!(dice.iter().filter(|&&die| die == face).count().abs_diff(2000) < 160, "{face}");
    }
}

#[test]
fn the_odds_agree_with_a_count_of_every_roll() {
    let hand = vec![1, 4, 5];
    for count in 1..=8 {
        let bid = Bid::new(count, 4).unwrap();
        let rolls =
            (0..6u32.pow(4)).map(|roll| [1, 6, 36, 216].map(|place| (roll / place % 6 + 1) as u8));
        let true_in = rolls.filter(|roll| bid.matches_in(roll) + 2 >= count).count();
        assert!((bot::chance(bid, &hand, 7) - true_in as f64 / 1296.0).abs() < 1e-9, "{bid}");
    }
}

/// Calls a third of the time, and otherwise makes one of the lowest raises.
fn random_move(game: &LiarsDice, rng: &mut Rng) -> Action {
    match rng.pick(&game.table.lowest_raises()) {
        Some(bid) if game.table.bids.is_empty() || !rng.percent(33) => Action::Bid(bid),
        _ => Action::Liar,
    }
}

#[test]
fn the_bot_bluffs_now_and_then_and_clearly_beats_random_play() {
    let (mut rng, mut wins, mut bids, mut bluffs) = (Seed::numbered(0).rng("play", 0), 0, 0, 0);
    for seed in 0..200 {
        let (mut game, own) = (begin(seed, &[Account; 2]), Seat(seed as u16 % 2));
        while let [seat] = game.awaited()[..] {
            let hand = game.private(seat);
            let action = if seat == own {
                bot::choose(&game.table, &hand, &mut rng)
            } else {
                random_move(&game, &mut rng)
            };
            if let Action::Bid(bid) = action
                && seat == own
                && game.table.bids.is_empty()
            {
                bids += 1;
                bluffs += usize::from(
                    hand.iter().any(|&die| die > 1 && !bid.is_matched_by(die))
                        && !hand.contains(&bid.face()),
                );
            }
            act(&mut game, action).unwrap();
        }
        wins += usize::from(game.outcome().unwrap().winners == [own]);
    }
    println!("won {wins} of 200, and bluffed in {bluffs} of {bids} openings");
    assert!(wins >= 170 && (bids / 30..bids / 3).contains(&bluffs));
}

#[test]
fn each_achievement_is_earned_and_just_missed() {
    let (flawless, close) = ([ended(2, "11111")], [ended(2, "011111")]);
    let mut walkover = begin(0, &[Account; 2]);
    walkover.apply(MatchTime(0), Input::Leave(Seat(1))).unwrap();
    let mut trials = Trials::of(achievements::ALL);
    trials.matches("dice-won", &close, &[ended(2, "111100000"), walkover.outcome().unwrap()]);
    trials.repeated("dice-lies", &ended(2, "100000"), 25);
    let all_but_the_first = |players: usize| {
        [ended(players, &(1..players).map(|seat| seat.to_string().repeat(5)).collect::<String>())]
    };
    trials.matches("dice-full-table", &all_but_the_first(8), &all_but_the_first(7));
    trials.matches("dice-flawless", &flawless, &close);
    trials.assert_complete();
}
