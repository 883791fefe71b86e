//! The suite that every game passes, in every mode that its set-up screen offers. Inputs come from
//! pressing random keys on the game's own screen, so a new game needs no line here.

use ratatui::layout::Size;

use crate::{
    engine::{Change, Entry, Input, Log, MatchTime, PlayerKind, Recording, Replay, Seat, Seed},
    fuzz::{fresh_matches, scene, show},
    term::Key,
    ui::Response,
};

const KEYS: [Key; 12] = [
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
    Key::Enter,
    Key::Enter,
    Key::Char('a'),
    Key::Char('b'),
    Key::Char('h'),
    Key::Char('u'),
    Key::Char('p'),
    Key::Char('2'),
];

#[test]
fn every_game_replays_restores_and_refuses_cleanly() {
    let (mut refusals, mut accepted) = (0, 0);
    for seed in 0..4 {
        for (variant, options, opening) in fresh_matches(seed) {
            let rules = variant.rules;
            let mut dice = Seed::numbered(seed).dice(rules.id, 0);
            let mut game = (rules.start)(&options, &opening).unwrap();
            let mut screen = (variant.screen)();
            let (mut now, mut log) = (MatchTime(0), Vec::new());
            let mut seats = opening.entrants.len();
            for turn in 0.. {
                let seat = Seat::at(dice.below(seats));
                let before =
                    crate::engine::Scene { own: Some((seat, game.private(seat))), ..scene(&*game) };
                let later = MatchTime(now.0 + dice.below(900) as u64);
                let due = game.deadline().filter(|&due| due <= later);
                let input = match dice.below(40) {
                    _ if due.is_some() => Input::Tick,
                    _ if turn > 400 => Input::Leave(seat),
                    0 => Input::Join(PlayerKind::Guest.into()),
                    1 => Input::Away(seat),
                    2 => Input::Back(seat),
                    3 => Input::Act(seat, "nonsense".into()),
                    _ => match screen.key(dice.pick(&KEYS).unwrap(), &before) {
                        Response::Act(action) => Input::Act(seat, action),
                        _ => Input::Back(seat),
                    },
                };
                now = due.unwrap_or(later);
                let snapshot = game.snapshot();
                let mut restored = (rules.restore)(&snapshot).unwrap();
                let result = game.apply(now, &input);
                assert_eq!(
                    restored.apply(now, &input),
                    result,
                    "{}: restoring changed an answer",
                    rules.id
                );
                assert_eq!(
                    restored.snapshot(),
                    game.snapshot(),
                    "{}: restoring changed the match",
                    rules.id
                );
                seats += usize::from(result.is_ok() && matches!(input, Input::Join(_)));
                match result {
                    Err(_) | Ok(Change::Nothing) => {
                        assert_eq!(game.snapshot(), snapshot, "{input:?} left a trace")
                    }
                    Ok(_) if input == Input::Tick => {
                        assert!(game.deadline().is_none_or(|next| next > now))
                    }
                    Ok(_) => log.push(Entry(now, input)),
                }
                refusals += usize::from(result.is_err());
                if turn % 16 == 0 || game.outcome().is_some() {
                    show(
                        variant,
                        &before,
                        &scene(&*game),
                        Size::new(dice.below(170) as u16, dice.below(50) as u16),
                    );
                }
                if game.outcome().is_some() {
                    break;
                }
            }
            assert!(
                game.apply(now, &Input::Leave(Seat(0))).is_err(),
                "a finished match takes no input"
            );
            accepted += log.len();
            let log = Log::of(&log).into();
            let mut replay =
                Replay::new(Recording { rules, options, opening, log, end: now }).unwrap();
            while replay.step().unwrap() {}
            replay.rewind().unwrap();
            while replay.step().unwrap() {}
            assert_eq!(
                replay.game().snapshot(),
                game.snapshot(),
                "{}: the replay differs",
                rules.id
            );
        }
    }
    assert!(refusals > 100 && accepted > 100, "the keys must exercise both outcomes");
}
