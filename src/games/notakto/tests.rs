use std::{
    array,
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
};

use super::{
    bot,
    position::{Grid, MOST_BOARDS, Position, Square},
    puzzle::{self, Course, Puzzles},
    reasons,
    rules::{Notakto, Settings},
    theory,
};
use crate::{
    engine::{Game, Input, MatchTime, Opening, PlayerKind, Rng, Rules, Seat, Seed, erased},
    games::GamesConfig,
    kit::{
        Catalog,
        duel::{Action, Defeat, First, Level, Opponent, Options},
    },
};

/// A live board as its smallest rotation or reflection, and a dead one as nothing.
type Shape = Option<Grid>;

fn shape(grid: Grid) -> Shape {
    grid.images().min().filter(|image| !image.is_dead())
}

/// Plain game search, which knows nothing of the monoid.
struct Search {
    shapes: Vec<Shape>,
    /// For each grid, the shapes that one mark can make of it.
    successors: Vec<BTreeSet<Shape>>,
    lost: HashMap<[Shape; MOST_BOARDS], bool>,
}

impl Search {
    fn new() -> Self {
        let grids = || (0..Grid::COUNT).map(Grid::numbered);
        let successors = |grid: Grid| {
            (0..9).filter(|&cell| !grid.has(cell)).map(|cell| shape(grid.with(cell))).collect()
        };
        Self {
            shapes: grids().map(shape).collect(),
            successors: grids().map(successors).collect(),
            lost: HashMap::new(),
        }
    }

    fn is_lost(&mut self, position: &Position) -> bool {
        self.loses(array::from_fn(|board| self.shapes[position.0.get(board)?.number()]))
    }

    fn loses(&mut self, mut boards: [Shape; MOST_BOARDS]) -> bool {
        boards.sort();
        if let Some(&known) = self.lost.get(&boards) {
            return known;
        }
        let mut moves = Vec::new();
        for (board, grid) in boards.iter().enumerate() {
            let Some(grid) = grid else { continue };
            moves.extend(self.successors[grid.number()].iter().map(|&next| (board, next)));
        }
        // The smaller games first, since one of them often settles it.
        moves.sort_by_cached_key(|(_, next)| next.map(|grid| grid.marks().count()).map(Reverse));
        let lost = !moves.is_empty()
            && !moves.into_iter().any(|(board, next)| {
                let mut after = boards;
                after[board] = next;
                self.loses(after)
            });
        self.lost.insert(boards, lost);
        lost
    }
}

#[test]
fn the_theory_agrees_with_search_on_every_position_of_up_to_four_boards() {
    let mut search = Search::new();
    let grids: BTreeSet<_> = search.shapes.iter().copied().flatten().collect();
    let mut positions = vec![Position(Vec::new())];
    for expected in [(46, 18), (1_081, 213), (17_296, 3_282), (211_876, 42_423)] {
        let extend = |position: &Position| {
            let later = grids.iter().filter(|grid| position.0.last() <= Some(grid));
            later.map(|&grid| Position([&position.0[..], &[grid]].concat())).collect::<Vec<_>>()
        };
        positions = positions.iter().flat_map(extend).collect();
        positions.iter().for_each(|position| {
            assert_eq!(theory::is_lost(position), search.is_lost(position), "{position:?}")
        });
        assert_eq!(
            (
                positions.len(),
                positions.iter().filter(|position| theory::is_lost(position)).count()
            ),
            expected
        );
    }
}

/// Whether the first to move wins.
fn duel(boards: usize, levels: [Level; 2], rng: &mut Rng) -> bool {
    let (mut position, mut turn) = (Position::empty(boards), 0);
    while !position.is_over() {
        position = position.after(bot::choose(levels[turn], &position, rng).unwrap());
        turn ^= 1;
    }
    turn == 0
}

#[test]
fn the_top_level_wins_every_match_that_it_can() {
    let mut rng = Seed::numbered(1).rng("duels", 0);
    for boards in 1..=6 {
        for opponent in [Level::ExtremelyEasy, Level::ExtremelyHard].repeat(6) {
            match boards % 2 {
                1 => assert!(duel(boards, [Level::ExtremelyHard, opponent], &mut rng)),
                _ => assert!(!duel(boards, [opponent, Level::ExtremelyHard], &mut rng)),
            }
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let mut rng = Seed::numbered(2).rng("duels", 0);
    for pair in Level::ALL.windows(2) {
        let (lower, upper) = (pair[0], pair[1]);
        let mut both_ways = |_| {
            usize::from(duel(3, [upper, lower], &mut rng))
                + usize::from(!duel(3, [lower, upper], &mut rng))
        };
        let wins: usize = (0..200).map(&mut both_ways).sum();
        assert!(wins >= 240, "{upper} won {wins} of 400 against {lower}");
    }
}

#[test]
fn a_lost_bot_never_kills_the_last_board_by_choice() {
    let position = Position(vec![Grid::drawn("XX....X..")]);
    assert!(theory::is_lost(&position));
    for number in 0..50 {
        let chosen =
            bot::choose(Level::ExtremelyHard, &position, &mut Seed::numbered(number).rng("", 0));
        assert!(!position.after(chosen.unwrap()).is_over());
    }
}

fn squares(text: &str) -> Vec<Square> {
    text.split(' ').map(|square| square.parse().unwrap()).collect()
}

#[test]
fn the_review_finds_the_mistake_in_the_sample_game() {
    let start = Position(vec![Grid::drawn("XX.X....X"), Grid::drawn("X....X..X")]);
    let moves = squares("B1 B2 A7 A5 A6");
    let review = theory::review(start.clone(), &moves);
    assert_eq!(
        review.iter().map(|judgement| judgement.is_mistake()).collect::<Vec<_>>(),
        [true, false, false, false, false]
    );
    assert_eq!(review[0].winning, squares("B2 B4"));
    assert!(moves.iter().fold(start, |position, &square| position.after(square)).is_over());
}

#[test]
fn every_puzzle_has_the_answer_that_it_claims() {
    let mut search = Search::new();
    for (boards, count) in [(1, 60), (2, 60), (3, 60), (4, 30), (5, 6), (6, 2)] {
        for number in 0..count {
            let position = puzzle::generate(Seed::numbered(3), number, boards);
            let mut winning = position.moves();
            winning.retain(|&square| search.is_lost(&position.after(square)));
            assert!(!winning.is_empty() && winning.len() < position.moves().len());
            assert_eq!(theory::winning_moves(&position), winning);
        }
    }
}

fn begin(opponent: Opponent, boards: usize, round: u32) -> Notakto {
    let options = Options {
        settings: Settings { boards },
        first: First::Me,
        opponent,
        move_seconds: Some(30),
    };
    Notakto::start(options, &Opening { round, ..Opening::numbered(0, &[PlayerKind::Account; 2]) })
        .unwrap()
}

fn act(game: &mut Notakto, seat: u16, action: Action<Square>) -> Result<(), String> {
    game.apply(MatchTime(1000), Input::Act(Seat(seat), action))
        .map(drop)
        .map_err(|error| error.to_string())
}

fn mark(game: &mut Notakto, seat: u16, square: &str) -> Result<(), String> {
    act(game, seat, Action::Mark(square.parse().unwrap()))
}

fn play_out(game: &mut Notakto, moves: &str) {
    for square in moves.split(' ') {
        mark(game, game.awaited().pop().unwrap().0, square).unwrap();
    }
}

#[test]
fn illegal_moves_are_refused_by_name() {
    let mut game = begin(Opponent::Friend, 2, 0);
    play_out(&mut game, "A0 A1 A2 B4");
    assert_eq!(mark(&mut game, 1, "B0").unwrap_err(), "It is not your turn");
    assert_eq!(mark(&mut game, 0, "B4").unwrap_err(), "B4 is already marked");
    assert_eq!(mark(&mut game, 0, "A5").unwrap_err(), "Board A is dead");
    assert_eq!(mark(&mut game, 0, "C0").unwrap_err(), "There is no board C in this game");
    assert!(act(&mut game, 0, Action::Hint).is_err() && act(&mut game, 0, Action::Undo).is_err());
    assert!("A9".parse::<Square>().is_err() && "G0".parse::<Square>().is_err());
}

#[test]
fn the_clock_restarts_with_each_move_and_running_out_loses() {
    let mut game = begin(Opponent::Stranger, 3, 0);
    mark(&mut game, 0, "A4").unwrap();
    assert_eq!(game.deadline(), Some(MatchTime(31_000)));
    game.apply(MatchTime(31_000), Input::Tick).unwrap();
    assert_eq!(game.public().loser, Some((Seat(1), Defeat::OutOfTime)));
}

#[test]
fn the_first_move_alternates_between_people_only() {
    let first = |opponent, round| begin(opponent, 3, round).awaited().pop().unwrap().0;
    assert_eq!([0, 1, 2].map(|round| first(Opponent::Friend, round)), [0, 1, 0]);
    assert_eq!([0, 1].map(|round| first(Opponent::Bot(Level::Easy), round)), [0, 0]);
}

#[test]
fn only_unaided_wins_on_three_boards_rank_against_the_bot() {
    let ranked = |opponent, boards, aid: Option<Action<Square>>, moves: &str| {
        let mut game = begin(opponent, boards, 0);
        play_out(&mut game, "A0 A1");
        aid.into_iter().for_each(|aid| act(&mut game, 0, aid).unwrap());
        play_out(&mut game, moves);
        let outcome = game.outcome().unwrap();
        assert_eq!(outcome.winners, [Seat(0)]);
        outcome.scores.first().map(|score| score.value)
    };
    let (hard, win) = (Opponent::Bot(Level::Hard), "A2 B0 B1 B2 C0 C1 C3 C2");
    assert_eq!(ranked(hard, 3, None, win), Some(43));
    assert_eq!(ranked(hard, 3, Some(Action::Hint), win), None);
    assert_eq!(ranked(hard, 3, Some(Action::Undo), &format!("A0 A1 {win}")), None);
    assert_eq!(ranked(hard, 2, None, "A2 B0 B1 B2"), None);
    assert_eq!(ranked(Opponent::SameKeyboard, 3, None, win), None);
}

#[test]
fn the_lesson_corrects_a_wrong_move_and_ends_in_a_win() {
    let mut lesson =
        Puzzles::start(Course::Lesson, &Opening::numbered(0, &[PlayerKind::Guest])).unwrap();
    for (step, accepted) in [
        ("B4", false),
        ("A2", true),
        ("", true),
        ("B4", true),
        ("", true),
        ("B2", false),
        ("B8", true),
    ] {
        let action = step.parse().map_or(puzzle::Action::Next, puzzle::Action::Mark);
        assert_eq!(
            lesson.apply(MatchTime(0), Input::Act(Seat(0), action)).is_ok(),
            accepted,
            "{step}"
        );
    }
    assert_eq!(lesson.outcome().unwrap().winners, [Seat(0)]);
}

#[test]
fn a_streak_grows_its_boards_and_ends_at_the_first_miss() {
    let mut streak =
        Puzzles::start(Course::Streak, &Opening::numbered(5, &[PlayerKind::Guest])).unwrap();
    for (boards, right) in [(1, true), (1, true), (1, true), (2, true), (2, false)] {
        let question = streak.public();
        assert!(question.winning.is_empty() && question.position.0.len() == boards);
        let winning = theory::winning_moves(&question.position);
        let square = question
            .position
            .moves()
            .into_iter()
            .find(|square| winning.contains(square) == right)
            .unwrap();
        streak.apply(MatchTime(0), Input::Act(Seat(0), puzzle::Action::Mark(square))).unwrap();
    }
    assert_eq!(streak.outcome().unwrap().points, Some(4));
}

#[test]
fn the_set_up_screen_tells_the_truth_for_the_number_of_boards() {
    let unbeatable = |boards: u8, first: &str| {
        let options = [
            "--bot=extremely-hard".into(),
            format!("--boards={boards}"),
            format!("--first={first}"),
        ];
        let config =
            Catalog::new(&GamesConfig::default()).request("notakto", &options).unwrap().config;
        super::advice(&config).unwrap().contains("cannot be beaten")
    };
    assert_eq!([unbeatable(3, "them"), unbeatable(3, "me")], [true, false]);
    assert_eq!([unbeatable(4, "them"), unbeatable(4, "me")], [false, true]);
}

/// Plain search, which knows nothing of the theory.
fn is_lost_by_search(
    position: &Position,
    known: &mut std::collections::HashMap<Vec<Grid>, bool>,
) -> bool {
    let live = position.0.iter().filter(|grid| !grid.is_dead());
    let mut key: Vec<_> = live.map(|grid| grid.images().min().unwrap()).collect();
    key.sort();
    if let Some(&lost) = known.get(&key) {
        return lost;
    }
    let lost = !position.is_over()
        && position
            .moves()
            .iter()
            .all(|&square| !is_lost_by_search(&position.after(square), known));
    *known.entry(key).or_insert(lost)
}

/// Whether every answer that is a knight's move and makes no line wins, and there always is one.
fn knights_moves_win(position: &Position) -> bool {
    position.moves().into_iter().all(|theirs| {
        let after = position.after(theirs);
        let is_knights_move = |own: &Square| {
            let (a, b) = (own.cell(), theirs.cell());
            (a / 3).abs_diff(b / 3) * (a % 3).abs_diff(b % 3) == 2 && !after.after(*own).is_over()
        };
        let answers: Vec<_> = after.moves().into_iter().filter(is_knights_move).collect();
        after.is_over()
            || (!answers.is_empty()
                && answers.iter().all(|&own| knights_moves_win(&after.after(own))))
    })
}

#[test]
fn plain_search_bears_out_every_claim_of_the_course() {
    let mut known = Default::default();
    let mut wins = |position: &Position, square: Square| {
        is_lost_by_search(&position.after(square), &mut known)
    };
    let [one, two, three] = [1, 2, 3].map(Position::empty);
    let centre = |board| Square::new(board, 4).unwrap();
    assert!(one.moves().into_iter().all(|square| wins(&one, square) == (square == centre(0))));
    assert!(knights_moves_win(&one.after(centre(0))));
    for first in two.moves() {
        assert!(!wins(&two, first) && wins(&two.after(first), centre(1 - first.board())));
    }
    assert!(three.moves().into_iter().all(|square| wins(&three, square)));
    for chapter in super::course::CHAPTERS {
        assert!(
            chapter
                .openings
                .iter()
                .all(|opening| wins(&Position::drawn(chapter.boards), opening.parse().unwrap()))
        );
    }
}

#[test]
fn a_line_that_is_shown_is_legal_and_ends_as_it_says() {
    for number in 0..40 {
        let position = super::puzzle::generate(
            crate::engine::Seed::numbered(1),
            number,
            1 + number as usize % 4,
        );
        let mut position = position.after(super::reasons::simplest_win(&position).unwrap());
        for square in super::reasons::line(&position) {
            position.check(square).unwrap();
            position = position.after(square);
        }
        assert!(
            !position.is_over()
                && position.moves().iter().all(|&square| position.after(square).is_over())
        );
    }
}

fn daily(seed: u64) -> Puzzles {
    let (rules, course) = (Rules::of::<Puzzles>(), Course::Daily);
    let opening = Opening::numbered(seed, &[PlayerKind::Account]);
    Game::start(course, &rules.dealt(&erased(&course), opening)).unwrap()
}

#[test]
fn however_the_daily_is_won_it_has_three_moves_in_which_most_choices_lose() {
    for seed in 0..40 {
        let (mut game, mut rng, mut tests) = (daily(seed), Seed::numbered(seed).rng("way", 0), 0);
        while game.outcome().is_none() {
            let position = game.public().position;
            let winning = theory::winning_moves(&position);
            tests += usize::from(2 * winning.len() < position.moves().len());
            let action = puzzle::Action::Mark(rng.pick(&winning).unwrap());
            game.apply(MatchTime(0), Input::Act(Seat(0), action)).unwrap();
        }
        assert!(tests >= 3, "{seed}");
        let outcome = game.outcome().unwrap();
        assert_eq!(outcome.winners, [Seat(0)]);
        assert_eq!(outcome.unranked, Some("This daily has no leaderboard."));
    }
}

#[test]
fn a_slip_ends_the_daily_and_is_explained_as_the_course_would() {
    let mut game = daily(1);
    let position = game.public().position;
    assert_eq!(game.public().winning, []);
    let slip = position
        .moves()
        .into_iter()
        .find(|it| !theory::winning_moves(&position).contains(it))
        .unwrap();
    game.apply(MatchTime(0), Input::Act(Seat(0), puzzle::Action::Mark(slip))).unwrap();
    assert_eq!(game.outcome().unwrap().winners, []);
    assert_eq!(game.public().reason, Some(reasons::why_it_loses(&position, slip)));
}
