use super::{
    achievements,
    bid::Bid,
    bot,
    rules::{Action, LiarsDice, Settings},
};
use crate::{
    engine::{
        Budget, Change, Fact, Game, Input, MatchTime, Opening, Outcome,
        PlayerKind::{self, Account, Bot},
        Rng, Rules, Scene, Seat, Seed,
    },
    games::GamesConfig,
    kit::{
        Catalog, Ruleset,
        stage::{Response, Screen},
    },
    testing::achievements::Trials,
    ui::{
        KeyAction, Press,
        keys::{DOWN, LEFT, PLAY, RIGHT, UP},
    },
};

fn begin(seed: u64, kinds: &[PlayerKind]) -> LiarsDice {
    LiarsDice::start(None, &Opening::numbered(seed, kinds)).unwrap()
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

fn send(game: &mut LiarsDice, at: u64, input: Input<Action>) -> Change {
    game.apply(MatchTime(at), input).unwrap()
}

/// Lets the deadline come, and returns when that was.
fn tick(game: &mut LiarsDice) -> u64 {
    let due = game.deadline().unwrap().0;
    send(game, due, Input::Tick);
    due
}

fn due(game: &LiarsDice) -> u64 {
    game.deadline().unwrap().0
}

/// Lets the bots and the clock finish the match, and returns when it ended.
fn left_alone(game: &mut LiarsDice) -> u64 {
    let (mut now, mut rng) = (0, Seed::numbered(0).rng("play", 0));
    while let [seat] = game.awaited()[..] {
        if game.table.players[seat.index()].bot {
            let hand = game.private(seat);
            let choice =
                LiarsDice::bot(&game.table, &hand, seat, &mut rng, &mut Budget::none()).unwrap();
            now += choice.pause.as_millis() as u64;
            send(game, now, Input::Act(seat, choice.action));
        } else {
            now = tick(game);
        }
    }
    now
}

#[test]
fn someone_who_is_away_is_waited_for_once_and_has_a_full_turn_when_back() {
    let mut game = begin(0, &[Account; 3]);
    send(&mut game, 0, Input::Away(Seat(1)));
    assert_eq!(due(&game), 30_000);
    send(&mut game, 1000, Input::Act(Seat(0), bid(1, 2)));
    assert_eq!(tick(&mut game), 16_000);
    send(&mut game, 17_000, Input::Act(Seat(2), bid(2, 2)));
    send(&mut game, 18_000, Input::Act(Seat(0), bid(2, 3)));
    assert_eq!((due(&game), game.table.clock()), (18_700, None));
    send(&mut game, 18_500, Input::Back(Seat(1)));
    assert_eq!(game.table.clock(), Some(MatchTime(48_500)));
}

#[test]
fn going_and_coming_cannot_make_a_turn_last_for_ever() {
    let mut game = begin(0, &[Account; 3]);
    for at in [10_000, 20_000, 39_000] {
        send(&mut game, at, Input::Away(Seat(0)));
        assert!(due(&game) <= at + 15_000);
        send(&mut game, at, Input::Back(Seat(0)));
        assert_eq!(due(&game), 40_000);
    }
}

#[test]
fn a_restart_costs_nobody_their_turn() {
    let mut game = begin(0, &[Account; 3]);
    (0..3).for_each(|seat| _ = send(&mut game, 5000, Input::Away(Seat(seat))));
    (0..3).for_each(|seat| _ = send(&mut game, 5000, Input::Back(Seat(seat))));
    assert_eq!((game.awaited(), due(&game)), (vec![Seat(0)], 35_000));
    send(&mut game, 6000, Input::Act(Seat(0), bid(1, 2)));
    assert_eq!(due(&game), 36_000);
}

#[test]
fn nobody_is_played_for_at_a_table_of_two_or_alone_with_bots() {
    for kinds in [&[Account; 2][..], &[Account, Bot, Bot]] {
        assert_eq!(send(&mut begin(0, kinds), 0, Input::Away(Seat(0))), Change::Nothing);
    }
}

#[test]
fn the_dice_stay_on_show_before_someone_is_played_for() {
    let mut game = begin(0, &[Account; 3]);
    game.hands.iter_mut().for_each(|hand| hand.fill(6));
    send(&mut game, 0, Input::Away(Seat(1)));
    send(&mut game, 0, Input::Act(Seat(0), bid(8, 6)));
    let called_at = tick(&mut game);
    assert_eq!((game.awaited(), counts(&game)), (vec![Seat(1)], vec![5, 4, 5]));
    assert!(MatchTime(due(&game)).since(MatchTime(called_at)) >= super::stage::ON_SHOW);
}

#[test]
fn a_match_that_is_left_to_bots_and_the_absent_ends_soon_and_they_have_not_played() {
    for kinds in [&[Account, Account, Bot][..], &[Account; 3], &[Account; 8]] {
        for seed in 0..20 {
            let mut game = begin(seed, kinds);
            let people: Vec<_> =
                (0..kinds.len()).filter(|&at| kinds[at] != Bot).map(Seat::at).collect();
            people.iter().for_each(|&seat| _ = send(&mut game, 0, Input::Away(seat)));
            send(&mut game, 0, Input::Leave(Seat(0)));
            // For each seat, a wait of 15 seconds and five rounds of five.
            assert!(left_alone(&mut game) < 40_000 * kinds.len() as u64);
            let outcome = game.outcome().unwrap();
            assert_eq!(outcome.barely_played, people);
            assert!(outcome.scores.iter().all(|score| !people.contains(&score.seat)));
            let facts = outcome.facts.iter().filter(|fact| people.contains(&fact.seat));
            assert!(
                facts
                    .filter(|fact| fact.name == "lies_caught")
                    .all(|fact| *fact == Fact::count(fact.seat, "lies_caught", 0))
            );
        }
    }
}

#[test]
fn version_1_and_its_saves_wait_for_the_absent_as_they_always_did() {
    let rulebook = Catalog::new(&GamesConfig::default()).rulebook();
    let rules = rulebook.exact("liars-dice", 1).unwrap();
    let opening = Opening::numbered(0, &[Account, Account, Bot]);
    let mut save = crate::engine::erased(&LiarsDice::start(None, &opening).unwrap());
    save.as_object_mut().unwrap().retain(|key, _| ["table", "hands", "seed"].contains(&&**key));
    for game in
        [(rules.start)(&serde_json::Value::Null, &opening), (rules.restore)(&save.to_string())]
    {
        let mut game = game.unwrap();
        assert_eq!(game.apply(MatchTime(0), &Input::Away(Seat(0))), Ok(Change::Nothing));
        assert_eq!(game.deadline(), Some(MatchTime(30_000)));
        game.apply(MatchTime(0), &Input::Leave(Seat(1))).unwrap();
        assert_eq!(game.deadline(), None);
    }
}

#[test]
fn the_dice_and_the_clock_are_as_chosen_and_only_five_dice_rank_against_bots() {
    let start = |dice, turn_seconds, kinds: &[PlayerKind]| {
        let settings = Settings { dice, turn_seconds, is_timed_alone: true, most_rounds: None };
        LiarsDice::start(Some(settings), &Opening::numbered(0, kinds))
    };
    let mut game = start(2, 7, &[Account; 3]).unwrap();
    send(&mut game, 0, Input::Away(Seat(1)));
    assert_eq!((counts(&game), tick(&mut game), due(&game)), (vec![2; 3], 7000, 14_000));
    for (dice, seconds) in [(0, 30), (6, 30), (5, 0), (5, 3601)] {
        assert!(start(dice, seconds, &[Account; 2]).is_err());
    }
    for (dice, scores) in [(1, 0), (5, 1)] {
        let mut game = start(dice, 30, &[Account, Bot]).unwrap();
        (0..dice).for_each(|_| make_lose_a_die(&mut game, 1));
        assert_eq!(game.outcome().unwrap().scores.len(), scores);
    }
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

/// A screen that has been kept up to date, and what it shows a browser.
struct Viewer(Screen, Scene);

impl Viewer {
    fn new() -> Self {
        let game = begin(0, &[Account; 2]);
        Self(Screen::new(Ruleset::of::<LiarsDice>()), scene_of(&game, 0))
    }

    fn sees(&mut self, scene: Scene) -> String {
        self.1 = scene;
        self.0.follow(&self.1);
        let drawing = self.0.html(&self.1);
        [drawing.above.0, drawing.board.0, drawing.below.0].concat()
    }

    /// What those keys and then Enter would bid.
    fn bids(&mut self, keys: &[KeyAction]) -> Action {
        keys.iter().for_each(|&key| _ = self.0.press(Press::Action(key), &self.1));
        let Response::Act(action) = self.0.press(Press::Action(PLAY), &self.1) else { panic!() };
        serde_json::from_value(action).unwrap()
    }
}

/// The first seat's.
fn scene_of(game: &LiarsDice, now: u64) -> Scene {
    let restore = Rules::of::<LiarsDice>().restore;
    let game = restore(&crate::engine::erased(game).to_string()).unwrap();
    Scene { now: MatchTime(now), ..crate::fuzz::scene(&*game) }
}

#[test]
fn the_table_says_that_ones_are_wild_and_marks_them() {
    let mut game = begin(0, &[Account; 2]);
    game.hands[0] = vec![1, 1, 2, 3, 4];
    let seen = Viewer::new().sees(scene_of(&game, 0));
    assert!(seen.contains("Ones are wild") && seen.matches("1, wild").count() == 2, "{seen}");
}

#[test]
fn the_count_follows_the_face_until_it_is_raised_and_stays_within_the_rules() {
    let (mut game, mut viewer) = (begin(0, &[Account; 2]), Viewer::new());
    [bid(1, 2), bid(3, 4)].into_iter().for_each(|bid| act(&mut game, bid).unwrap());
    viewer.sees(scene_of(&game, 1000));
    assert_eq!(viewer.bids(&[DOWN]), bid(3, 5));
    assert_eq!([viewer.bids(&[LEFT]), viewer.bids(&[RIGHT; 9])], [bid(4, 4), bid(3, 6)]);
    assert_eq!([viewer.bids(&[UP, UP, LEFT]), viewer.bids(&[UP; 9])], [bid(5, 5), bid(10, 5)]);
    [bid(4, 2), bid(10, 5)].into_iter().for_each(|bid| act(&mut game, bid).unwrap());
    viewer.sees(scene_of(&game, 1000));
    assert_eq!(viewer.bids(&[LEFT, DOWN]), bid(10, 6));
}

#[test]
fn the_result_waits_for_the_last_cup_unless_the_clock_stands_still() {
    let mut game = begin(0, &[Account; 2]);
    (0..5).for_each(|_| make_lose_a_die(&mut game, 1));
    for (now, ticking, is_told) in
        [(1000, true, false), (2799, true, false), (2800, true, true), (1000, false, true)]
    {
        let seen = Viewer::new().sees(Scene { ticking, ..scene_of(&game, now) });
        let has = ["You win!", "the last die", "so far"].map(|words| seen.contains(words));
        assert_eq!(has, [is_told, is_told, !is_told], "{now}: {seen}");
    }
}

#[test]
fn several_moves_are_told_in_order_and_each_once() {
    let mut game = begin(0, &[Account; 2]);
    game.hands = vec![vec![1, 2, 3, 4, 4], vec![1, 3, 5, 5, 6]];
    act(&mut game, bid(1, 2)).unwrap();
    let before = scene_of(&game, 1000);
    [bid(5, 4), Action::Liar, bid(1, 2)].into_iter().for_each(|it| act(&mut game, it).unwrap());
    let told = Ruleset::of::<LiarsDice>().tell(&before, &scene_of(&game, 1000));
    let beginnings = [
        "someone bids 5 fours.",
        "You call someone's 5 fours a lie!",
        "You: 1, 2, 3, 4 and 4.",
        "someone: 1, 3, 5, 5 and 6.",
        "A lie: 4 fours. someone loses a die.",
        "Round 2, with 9 dice",
        "Your dice: ",
        "someone bids 1 two.",
        "Your turn.",
        "You have 30 seconds.",
    ];
    assert_eq!(told.len(), beginnings.len(), "{told:?}");
    assert!(told.iter().zip(beginnings).all(|(line, it)| line.starts_with(it)), "{told:?}");
}
