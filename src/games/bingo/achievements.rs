//! What a round of Bingo can earn.

use super::pattern::Pattern;
use crate::engine::{Achievement, Slot};

pub const ALL: &[Achievement] = &[
    Achievement::new("bingo-won", "Bingo!", "Win at Bingo")
        .announced_as("Bingo")
        .total(1, |round| round.won().into()),
    Achievement::new("bingo-claimed", "Eyes down", "Mark your own card, and call a winning Bingo")
        .total(1, |round| round.has("daub", "manual").into())
        .skilled(),
    Achievement::new("bingo-quick", "Quick off the mark", "Win at Bingo within 20 calls")
        .total(1, |round| (1..=20).contains(&round.count("calls")).into())
        .skilled(),
    Achievement::new("bingo-full-house", "Full house", "Win at Bingo by covering a whole card")
        .total(1, |round| round.has("pattern", Pattern::Blackout).into()),
    Achievement::new("bingo-jackpot", "Jackpot", "Take a public hall's jackpot")
        .total(1, |round| round.count("jackpot"))
        .unlocks(Slot::Title, "Lucky"),
    Achievement::new("tickets-50", "Pocket money", "Win 50 tickets in public halls")
        .total(50, |round| round.score())
        .unlocks(Slot::Mark, "heart"),
    Achievement::new("tickets-500", "Ticket collector", "Win 500 tickets in public halls")
        .total(500, |round| round.score())
        .unlocks(Slot::Mark, "diamond"),
    Achievement::new("tickets-5000", "High roller", "Win 5,000 tickets in public halls")
        .total(5000, |round| round.score())
        .unlocks(Slot::Title, "High roller"),
];

#[cfg(test)]
mod tests {
    use super::{
        super::{
            card::Style,
            rules::{Bingo, Daub, Options, Phase, Win},
        },
        *,
    };
    use crate::{
        engine::{Game, Opening, Outcome, PlayerKind, Seat},
        testing::achievements::Trials,
    };

    /// The first of two seats wins ten tickets with a line, in 40 calls, unless `change` says otherwise.
    fn round(change: impl FnOnce(&mut Win, &mut Bingo)) -> Outcome {
        let options = Options {
            balls: Style::SeventyFive,
            pace_ms: 3000,
            daub: Daub::Auto,
            rotation: vec![vec![Pattern::Line]],
            cards: 1,
            public: true,
            jackpot_calls: None,
        };
        let mut bingo =
            Bingo::start(options, &Opening::numbered(0, &[PlayerKind::Account; 2])).unwrap();
        let mut win = Win {
            pattern: Pattern::Line,
            calls: 40,
            winners: vec![Seat(0)],
            tickets_each: 10,
            jackpot_winners: Vec::new(),
        };
        change(&mut win, &mut bingo);
        (bingo.wins, bingo.phase) = (vec![win], Phase::Over);
        bingo.outcome().unwrap()
    }

    #[test]
    fn each_is_earned_and_just_missed() {
        let (mut trials, plain) = (Trials::of(ALL), [round(|_, _| {})]);
        trials.matches("bingo-won", &plain, &[round(|win, _| win.winners = vec![Seat(1)])]);
        trials.matches(
            "bingo-claimed",
            &[round(|_, bingo| bingo.options.daub = Daub::Manual)],
            &plain,
        );
        let alone = round(|win, bingo| (win.calls, _) = (20, bingo.hands.pop()));
        trials.matches(
            "bingo-quick",
            &[round(|win, _| win.calls = 20)],
            &[round(|win, _| win.calls = 21), alone],
        );
        let by = |pattern| [round(|win, _| win.pattern = pattern)];
        trials.matches("bingo-full-house", &by(Pattern::Blackout), &by(Pattern::Frame));
        trials.matches(
            "bingo-jackpot",
            &[round(|win, _| win.jackpot_winners = vec![Seat(0)])],
            &plain,
        );
        for (id, rounds) in [("tickets-50", 5), ("tickets-500", 50), ("tickets-5000", 500)] {
            trials.repeated(id, &plain[0], rounds);
        }
        let private = round(|win, bingo| (win.tickets_each, bingo.options.public) = (50, false));
        trials.matches("tickets-50", &[round(|win, _| win.tickets_each = 50)], &[private]);
        trials.assert_complete();
    }
}
