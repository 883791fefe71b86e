//! A match on the screen.

use super::{
    boards::{self, Boards, Choice, Marks},
    position::{Position, Square},
    reasons::simplest_win,
    rules::{self, Notakto},
    theory::{self, Judgement},
    words,
};
use crate::{
    engine::Scene,
    kit::duel::{self, Action, DuelView},
    ui::{Canvas, Controls, Drawing, GameScreen, Hint, Hue, Ink, Needs, Press, Response},
};

#[derive(Default)]
pub struct MatchScreen(Boards);

/// In a replay, the last move if it threw away a win.
fn last_mistake(scene: &Scene, table: &DuelView<Position>) -> Option<(usize, Judgement)> {
    let index = table.moves.len().checked_sub(1).filter(|_| scene.replay)?;
    Some((index, rules::review(table).remove(index)))
        .filter(|(_, judgement)| judgement.is_mistake())
}

/// The line under the boards, and the words under that.
fn captions(scene: &Scene, table: &DuelView<Position>, width: i32) -> [(String, Ink); 2] {
    if let Some((index, judgement)) = last_mistake(scene, table) {
        return [
            (words::mistake(scene, index, &judgement), Ink::ERROR),
            (words::better(scene, index), Hue::Green.ink()),
        ];
    }
    let mut captions = duel::screen::captions::<Position>(scene, width);
    if scene.replay && table.turn().is_some() {
        captions[0] = (words::prospects(scene), Ink::BOLD);
    }
    captions
}

/// The moves to point at, in a review or as a hint.
fn starred(scene: &Scene, table: &DuelView<Position>) -> Vec<Square> {
    let position = table.position();
    let mut winning = match (last_mistake(scene, table), scene.private::<Notakto>()) {
        (Some((_, judgement)), _) => judgement.winning,
        _ if scene.replay => theory::winning_moves(&position),
        (_, Some(Some(_))) => Vec::from_iter(simplest_win(&position)),
        _ => Vec::new(),
    };
    // Stars on everything would point at nothing.
    if winning.len() > 1 && winning == position.moves() {
        winning.clear();
    }
    winning
}

fn marks<'a>(scene: &Scene, winning: &'a [Square]) -> Marks<'a> {
    let last = scene.public::<Notakto>().moves.last().copied();
    Marks { last, winning, cursor: duel::screen::is_own_turn::<Position>(scene) }
}

impl GameScreen for MatchScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let table = scene.public::<Notakto>();
        let position = table.position();
        let winning = starred(scene, table);
        let captions = captions(scene, table, canvas.width);
        let text_rows = boards::text_rows(canvas.width);
        let mut canvas = boards::stage(canvas, position.0.len(), text_rows);
        duel::screen::draw_players::<Position>(&mut canvas, scene, |_| ("", Hue::Violet));
        let bottom = canvas.height - text_rows + 1;
        self.0.draw(&mut canvas.rows(1, bottom - 1), &position, marks(scene, &winning));
        captions.iter().fold(bottom, |y, (text, ink)| canvas.centred_paragraph(y, text, *ink));
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        let (table, starred) =
            (scene.public::<Notakto>(), starred(scene, scene.public::<Notakto>()));
        let boards = self.0.html(&table.position(), marks(scene, &starred));
        duel::html::drawing::<Position>(
            scene,
            |_| Hue::Violet,
            boards,
            &captions(scene, table, i32::MAX),
        )
    }

    fn controls(&self, playing: bool) -> Controls {
        boards::controls(playing).with(if playing { duel::screen::AIDS } else { &[] })
    }

    fn point_at(&mut self, number: usize, _: &Scene) {
        self.0.point_at(number);
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        match press {
            _ if !scene.playing() => Response::Ignored,
            _ if let Some(aid) = duel::screen::press::<Position>(press) => aid,
            _ => match self.0.press(press, &scene.public::<Notakto>().position()) {
                Choice::Chose(square) => Response::act(Action::Mark(square)),
                Choice::Moved => Response::Redraw,
                Choice::Refused(why) => Response::Refuse(why),
                Choice::Ignored => Response::Ignored,
            },
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        duel::screen::hints::<Position>(scene, boards::hints())
    }

    fn help(&self) -> &'static str {
        "Both players play X, one mark a turn, on any live board. Three in a row kills a board. \
         Whoever kills the last board loses.\n\n\
         A hint, or a move taken back, makes the match practice, which ranks nowhere.\n\n\
         In a match's review, winning moves are starred, and mistakes are named."
    }

    fn needs(&self, scene: &Scene, width: i32) -> Needs {
        boards::needs(scene.public::<Notakto>().options.settings.boards, width)
    }

    fn is_worth_reviewing(&self, scene: &Scene) -> bool {
        let table = scene.public::<Notakto>();
        let is_own =
            |index| scene.seat().is_none_or(|seat| table.is_local() || table.mover(index) == seat);
        last_mistake(scene, table).is_some_and(|(index, _)| is_own(index))
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        duel::screen::is_at_stake::<Position>(scene)
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        duel::screen::is_own_turn::<Position>(scene)
    }
}
