//! What Notakto's matches, puzzles and course can earn.

use crate::{
    engine::{Achievement, Performance, Slot},
    kit::duel::{Level, beat_bot},
};

pub const MATCH: &[Achievement] = &[
    Achievement::new("notakto-won", "Not my line", "Win a match of Notakto").wins(1),
    Achievement::new("notakto-people", "Poker face", "Beat people at Notakto 10 times")
        .total(10, |part| {
            (part.won() && part.outcome.scores.iter().any(|score| score.contested)).into()
        })
        .skilled(),
    Achievement::new(
        "notakto-hard",
        "Giant killer",
        "Beat the hard Notakto bot, or better, on 3 boards or more",
    )
    .total(1, |part| (beat(part, Level::Hard, 3) || beat(part, Level::ExtremelyHard, 3)).into())
    .skilled()
    .unlocks(Slot::Mark, "cross"),
    Achievement::new(
        "notakto-perfect",
        "Monoid master",
        "Beat the perfect Notakto bot on 6 boards",
    )
    .total(1, |part| beat(part, Level::ExtremelyHard, 6).into())
    .skilled()
    .unlocks(Slot::Title, "Mastermind"),
];

pub const PUZZLES: &[Achievement] = &[
    Achievement::new("puzzles-3", "Sharp eye", "Solve 3 Notakto puzzles in a row")
        .best(3, |run| run.score())
        .skilled(),
    Achievement::new("puzzles-15", "Puzzler", "Solve 15 Notakto puzzles in a row")
        .best(15, |run| run.score())
        .skilled()
        .unlocks(Slot::Title, "Puzzler"),
];

pub const COURSE: &[Achievement] =
    &[Achievement::new("notakto-course", "Graduate", "Finish Notakto's strategy course")
        .best(4, |pupil| pupil.count("chapters"))];

fn beat(part: &Performance, level: Level, fewest_boards: u32) -> bool {
    beat_bot(part, level) && part.count("boards") >= fewest_boards
}

#[cfg(test)]
mod tests {
    use super::{
        super::{
            course::{CHAPTERS, Strategy},
            position::Position,
            puzzle::{self, Course, Puzzles},
            rules::{Notakto, Settings},
            theory::winning_moves,
        },
        *,
    };
    use crate::{
        engine::{Game, Input, MatchTime, Opening, Outcome, PlayerKind, Seat},
        kit::duel::{Action, First, Opponent, Options},
        testing::achievements::Trials,
    };

    fn act<G: Game>(game: &mut G, seat: Seat, action: G::Action) {
        game.apply(MatchTime(0), Input::Act(seat, action)).unwrap();
    }

    fn ended<G: Game>(mut game: G) -> Outcome {
        if game.outcome().is_none() {
            game.apply(MatchTime(0), Input::Leave(Seat(0))).unwrap();
        }
        game.outcome().unwrap()
    }

    /// The first seat starts from a won position, and wins it.
    fn won(opponent: Opponent, boards: usize, with_hint: bool) -> Outcome {
        let first = if boards % 2 == 1 { First::Me } else { First::Them };
        let options =
            Options { settings: Settings { boards }, first, opponent, move_seconds: None };
        let mut game =
            Notakto::start(options, &Opening::numbered(0, &[PlayerKind::Account; 2])).unwrap();
        while let [seat] = game.awaited()[..] {
            if with_hint && seat == Seat(0) {
                act(&mut game, seat, Action::Hint);
            }
            let position: Position = game.public().position();
            let square = winning_moves(&position).first().copied().unwrap_or(position.moves()[0]);
            act(&mut game, seat, Action::Mark(square));
        }
        game.outcome().unwrap()
    }

    #[test]
    fn each_for_matches_is_earned_and_just_missed() {
        let mut trials = Trials::of(MATCH);
        let against = |level, boards| won(Opponent::Bot(level), boards, false);
        let hinted = won(Opponent::Bot(Level::ExtremelyHard), 6, true);
        trials.matches(
            "notakto-won",
            &[against(Level::Easy, 1)],
            &[hinted.clone(), won(Opponent::SameKeyboard, 1, false)],
        );
        trials.repeated("notakto-people", &won(Opponent::Friend, 3, false), 10);
        trials.matches(
            "notakto-hard",
            &[against(Level::Hard, 3)],
            &[against(Level::Hard, 2), against(Level::Medium, 3)],
        );
        let missing = [against(Level::ExtremelyHard, 5), against(Level::Hard, 6), hinted];
        trials.matches("notakto-perfect", &[against(Level::ExtremelyHard, 6)], &missing);
        trials.assert_complete();
    }

    #[test]
    fn each_for_puzzles_and_the_course_is_earned_and_just_missed() {
        let opening = Opening::numbered(0, &[PlayerKind::Account]);
        let streak = |solved| {
            let mut game = Puzzles::start(Course::Streak, &opening).unwrap();
            for _ in 0..solved {
                let square = winning_moves(&game.public().position)[0];
                act(&mut game, Seat(0), puzzle::Action::Mark(square));
            }
            [ended(game)]
        };
        let mut trials = Trials::of(PUZZLES);
        trials.matches("puzzles-3", &streak(3), &streak(2));
        trials.matches("puzzles-15", &streak(15), &streak(14));
        trials.assert_complete();

        let course = |chapters: usize| {
            let mut game = Strategy::start((), &opening).unwrap();
            for chapter in &CHAPTERS[..chapters] {
                act(&mut game, Seat(0), puzzle::Action::Mark(chapter.openings[0].parse().unwrap()));
                while let Some(&square) = winning_moves(&game.public().position).first() {
                    act(&mut game, Seat(0), puzzle::Action::Mark(square));
                }
                if game.outcome().is_none() {
                    act(&mut game, Seat(0), puzzle::Action::Next);
                }
            }
            [ended(game)]
        };
        let mut trials = Trials::of(COURSE);
        trials.matches("notakto-course", &course(4), &course(3));
        trials.assert_complete();
    }
}
