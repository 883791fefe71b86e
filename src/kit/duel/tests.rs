//! A duel that supplies only what it must.

use std::cell::Cell;

use super::*;
use crate::{
    engine::{Game, Input, MatchTime, Opening, PlayerKind, Scene, Seed, TournamentFormat},
    kit::{
        Catalog, GameInfo, Reading,
        parts::{Grid, Grids, Tile},
        stage::{GameCommand, Part},
    },
    ui::Hue,
};

thread_local! {
    static MOVES_TRIED: Cell<usize> = const { Cell::new(0) };
}

/// Each takes one to three sticks, and whoever takes the last wins.
#[derive(Clone, Debug)]
struct Sticks(u8);

impl Board for Sticks {
    const ID: &'static str = "sticks";

    type Settings = ();
    type Move = u8;

    fn start((): ()) -> Result<Self, Refusal> {
        Ok(Self(13))
    }

    fn moves(&self) -> Vec<u8> {
        (1..=self.0.min(3)).collect()
    }

    fn play(&self, taken: u8) -> Result<Self, Refusal> {
        MOVES_TRIED.set(MOVES_TRIED.get() + 1);
        self.moves().contains(&taken).then(|| Self(self.0 - taken)).ok_or("Take 1 to 3".into())
    }

    fn ending(&self) -> Option<Ending> {
        (self.0 == 0).then_some(Ending::MoverWon)
    }
}

const TAKE: GameCommand = GameCommand::bare("2", "take that many sticks", |line, _| {
    let taken: u8 = line.parse().map_err(|_| "Take 1 to 3")?;
    Ok(Reading::act(Action::Mark(taken)))
});

impl StagedBoard for Sticks {
    const HELP: &'static str = "Take the last stick.\n\nTake one to three at a time.";
    const COMMANDS: &'static [GameCommand] = &[TAKE];

    fn board(_: &Scene, table: &DuelView<Self>, is_own_turn: bool) -> impl Part {
        let tile = |count: u8| Tile { number: Some(count), is_open: true, ..Tile::default() };
        let tiles = table.position().moves().into_iter().map(tile);
        Grids::new(&TAKE, vec![Grid::new(3, Hue::Blue, tiles)], is_own_turn)
    }
}

#[test]
fn the_default_hint_and_hardest_bot_find_the_winning_move() {
    let mut rng = Seed::numbered(0).rng("", 0);
    for sticks in (1..=13).filter(|sticks| sticks % 4 != 0) {
        let mut budget = Budget::until(&|_| false);
        let chosen = Sticks(sticks).choose(Level::ExtremelyHard, &mut rng, &mut budget);
        assert_eq!(chosen, Some(sticks % 4));
        assert!(Sticks(sticks).advice().contains(&(sticks % 4)));
    }
    assert_eq!(Sticks(9).advice(), [1]);
}

#[test]
fn the_default_bot_moves_at_every_level_with_no_budget() {
    let mut rng = Seed::numbered(0).rng("", 0);
    for &level in Level::ALL {
        assert!(Sticks(200).choose(level, &mut rng, &mut Budget::none()).is_some());
        assert_eq!(Sticks(0).choose(level, &mut rng, &mut Budget::none()), None);
    }
}

#[test]
fn a_bare_duel_has_flags_tournaments_and_an_emblem() {
    let sticks = GameInfo { name: "Last Stick", ..info::<Sticks>() };
    assert_eq!(sticks.briefing.goal, "Take the last stick.");
    assert!(sticks.emblem_svg().contains(">LS<"));
    let catalog = Catalog::of(vec![sticks], &[]);

    let config = catalog.request("sticks", &["--bot=hard".into()]).unwrap().config;
    let options: <Duel<Sticks> as Game>::Options = serde_json::from_value(config.options).unwrap();
    assert_eq!(options.opponent, Opponent::Bot(Level::Hard));

    let fixture = catalog.tournament_of(TournamentFormat::Knockout, "sticks", None, &[]).unwrap();
    assert_eq!(catalog.label(&fixture), "Last Stick knockout, one on one");
    assert_eq!(catalog.flags(&fixture.config).unwrap(), ["--first=me", "--clock=0"]);
}

#[test]
fn a_hint_is_worked_out_once_however_often_it_is_shown() {
    let options = Options::against(Opponent::Bot(Level::Easy));
    let opening = Opening::numbered(0, &[PlayerKind::Account, PlayerKind::Bot]);
    let mut duel = Duel::<Sticks>::start(options, &opening).unwrap();
    duel.apply(MatchTime(0), Input::Act(Seat(0), Action::Hint)).unwrap();
    assert_eq!(duel.private(Seat(0)), Some(vec![1]));
    let tried = MOVES_TRIED.get();
    assert_eq!((duel.private(Seat(0)), MOVES_TRIED.get()), (Some(vec![1]), tried));

    for (seat, action) in [(0, Action::Mark(1)), (1, Action::Mark(2)), (0, Action::Hint)] {
        duel.apply(MatchTime(0), Input::Act(Seat(seat), action)).unwrap();
    }
    assert_eq!(duel.private(Seat(0)), Some(vec![2]));
}
