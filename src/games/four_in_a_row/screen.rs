//! A match on the screen.

use std::time::{Duration, Instant};

use super::{
    position::{COLUMNS, Column, Position, ROWS, cell, lines_in},
    rack::{Marks, Rack, SIDES},
    review::{Blunder, last_blunder},
    rules::FourInARow,
};
use crate::{
    base::text::listed,
    engine::Scene,
    kit::duel::{self, Action, DuelView},
    term::Key,
    ui::{
        Canvas, Controls, Drawing, GameScreen, Hint, Ink, Needs, Press, Response,
        keys::{DOWN, LEFT, PLAY, RIGHT},
    },
};

const FALL_A_ROW: Duration = Duration::from_millis(55);
/// The captions go beside the rack if they have this many columns there.
const SIDE_WIDTH: i32 = 26;
const CAPTION_ROWS: i32 = 3;

pub struct MatchScreen {
    cursor: Column,
    /// How many discs the last frame had, and when the newest of them appeared.
    seen: Option<usize>,
    dropped_at: Option<Instant>,
    /// In a replay, the last move if it lost the match.
    blunder: Option<Blunder>,
}

impl Default for MatchScreen {
    fn default() -> Self {
        Self { cursor: Column::MIDDLE, seen: None, dropped_at: None, blunder: None }
    }
}

impl MatchScreen {
    fn marks(&mut self, scene: &Scene, table: &DuelView<Position>, has_motion: bool) -> Marks {
        let count = table.moves.len();
        if scene.replay && self.seen != Some(count) {
            self.blunder = last_blunder(table);
        }
        match self.seen.replace(count) {
            Some(before) if count > before && has_motion => self.dropped_at = Some(Instant::now()),
            Some(before) if count < before => self.dropped_at = None,
            _ => {}
        }
        let mut marks = Marks {
            line: lines_in(table.position().other),
            cursor: duel::screen::is_own_turn::<Position>(scene).then_some(self.cursor),
            advised: scene.private::<FourInARow>().cloned().flatten().unwrap_or_default(),
            ..Marks::default()
        };
        if let Some(&column) = table.moves.last() {
            let row = table.moves.iter().filter(|&&earlier| earlier == column).count() - 1;
            let fallen = self
                .dropped_at
                .map_or(ROWS, |at| at.elapsed().div_duration_f32(FALL_A_ROW) as usize);
            (marks.last, marks.falling) =
                (cell(column.index(), row), (ROWS - 1 - row).saturating_sub(fallen));
        }
        marks
    }

    fn captions(&self, scene: &Scene, width: i32) -> [(String, Ink); 2] {
        let table = scene.public::<FourInARow>();
        let mut captions = duel::screen::captions::<Position>(scene, width);
        if let Some(Blunder { index, better }) = &self.blunder {
            let (name, played) = (scene.name(table.mover(*index)), table.moves[*index]);
            captions = [
                (format!("{name}'s column {played} loses by force."), Ink::ERROR),
                (format!("Better: {}.", listed(better)), Ink::PLAIN),
            ];
        }
        captions
    }

    fn move_cursor(&mut self, by: usize) -> Response {
        self.cursor = Column::at((self.cursor.index() + by) % COLUMNS).unwrap_or(self.cursor);
        Response::Redraw
    }

    fn drop_in(&mut self, column: Option<Column>) -> Response {
        let Some(column) = column else { return Response::Ignored };
        self.cursor = column;
        Response::act(Action::Mark(column))
    }
}

impl GameScreen for MatchScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let table = scene.public::<FourInARow>();
        let marks = self.marks(scene, table, canvas.look().motion);
        let under = Rack::fitting(canvas.width, canvas.height - 1 - CAPTION_ROWS);
        let beside = Rack::fitting(canvas.width - SIDE_WIDTH, canvas.height - 1);
        let is_beside = beside.size() > under.size();
        let rack = if is_beside { beside } else { under };
        let (width, height) = rack.size();

        let captions = self.captions(scene, canvas.width);
        let mut stage =
            canvas.middle(canvas.width, 1 + height + if is_beside { 0 } else { CAPTION_ROWS });
        duel::screen::draw_players::<Position>(&mut stage, scene, |seat| {
            if seat == table.first { ("X ", SIDES[0].1) } else { ("O ", SIDES[1].1) }
        });
        let left = (stage.width - width - if is_beside { SIDE_WIDTH } else { 0 }) / 2;
        let mut place = stage.part(left, 1, width, height);
        rack.draw(&mut place, table.position(), &marks);
        if marks.falling > 0 {
            place.repaint_after(FALL_A_ROW);
        }
        let mut words = match is_beside {
            true => stage.part(left + width + 2, height / 2 - 1, SIDE_WIDTH - 2, height / 2),
            false => stage.rows(1 + height, CAPTION_ROWS),
        };
        captions.iter().fold(0, |y, (text, ink)| words.centred_paragraph(y, text, *ink));
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        let table = scene.public::<FourInARow>();
        let rack = super::html::rack(table.position(), &self.marks(scene, table, false));
        let hue_of = |seat| SIDES[usize::from(seat != table.first)].1;
        duel::html::drawing::<Position>(scene, hue_of, rack, &self.captions(scene, i32::MAX))
    }

    fn controls(&self, playing: bool) -> Controls {
        if !playing {
            return Controls::default();
        }
        Controls {
            typed_moves: "1234567",
            advice: "Choose a column with the arrows and Enter, click it, or type its number.",
            ..Controls::of(&[&[LEFT, RIGHT, DOWN, PLAY], duel::screen::AIDS])
        }
    }

    fn point_at(&mut self, number: usize, _: &Scene) {
        self.cursor = Column::at(number).unwrap_or(self.cursor);
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        match press {
            _ if !scene.playing() => Response::Ignored,
            Press::Action(LEFT) => self.move_cursor(COLUMNS - 1),
            Press::Action(RIGHT) => self.move_cursor(1),
            Press::Action(PLAY | DOWN) => self.drop_in(Some(self.cursor)),
            Press::Pick(index) => self.drop_in(Column::at(index)),
            Press::Typed(Key::Char(digit)) => self.drop_in(digit.to_string().parse().ok()),
            _ => duel::screen::press::<Position>(press).unwrap_or(Response::Ignored),
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        duel::screen::hints::<Position>(
            scene,
            vec![Hint::of(&[LEFT, RIGHT], "move"), PLAY.labelled("drop").or_typing("1-7")],
        )
    }

    fn help(&self) -> &'static str {
        "Take turns to drop a disc. Four of your own in a line, across, down or diagonal, wins. A \
         full grid without one is a draw.\n\n\
         A hint, or a move taken back, makes the match practice, which ranks nowhere."
    }

    fn needs(&self, _: &Scene, _: i32) -> Needs {
        Needs { width: 36, height: 12, comfortable_height: 18, ..Needs::USUAL }
    }

    fn is_worth_reviewing(&self, scene: &Scene) -> bool {
        last_blunder(scene.public::<FourInARow>()).is_some()
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        duel::screen::is_at_stake::<Position>(scene)
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        duel::screen::is_own_turn::<Position>(scene)
    }
}
