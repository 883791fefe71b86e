//! A match on the screen: the word, the sheet, and beside it the players and their guesses.

use std::sync::Arc;

use ratatui::layout::Position;

use super::{
    gallery, html,
    rules::{Action, CHOICES, Doodle},
    turn::Phase,
    words::{self, LONGEST_GUESS, is_drawer, may_draw, may_guess},
};
use crate::{
    engine::Scene,
    kit::party::{
        PartyView, TextBox,
        screen::{draw_clock, draw_players, rows_of_players},
    },
    kit::sheet::{
        pencil::{self, Pencil},
        raster::{draw_sheet, sheet_within},
    },
    term::Key,
    ui::{
        Canvas, Controls, Drawing, GameScreen, Hint, Hue, Ink, Needs, Press, Response,
        keys::*,
        widgets::{width_of, wrapped},
    },
};

const SIDE_WIDTH: i32 = 23;
const SIDE_BY_SIDE_FROM: i32 = 64;
/// The clock, and a space.
const BESIDE_THE_WORD: i32 = 6;

pub struct DoodleScreen {
    text_box: TextBox,
    pencil: Pencil,
    /// The step in which the pencil and the cursor were last used.
    step: u32,
    /// Among the words on offer.
    cursor: usize,
    gallery_page: usize,
}

impl Default for DoodleScreen {
    fn default() -> Self {
        let text_box = TextBox::new(LONGEST_GUESS);
        Self { text_box, pencil: Pencil::default(), step: 0, cursor: 0, gallery_page: 0 }
    }
}

fn choices(scene: &Scene) -> Option<&[Arc<str>]> {
    Some(&scene.private::<Doodle>()?.choices.as_ref().filter(|_| !scene.replay)?[..])
}

fn draw_heading(row: &mut Canvas, scene: &Scene) {
    let PartyView { steps, game } = scene.public::<Doodle>();
    let fits = |text: &String| width_of(text) <= row.width - BESIDE_THE_WORD;
    let (lead, word, ink) = match (words::known_word(scene), &game.hint) {
        (Some(word), _) if game.phase == Phase::Reveal => ("It was ".into(), word.into(), Ink::WIN),
        (Some(word), _) if is_drawer(scene) => ("Draw: ".into(), word.into(), Ink::WIN),
        (Some(word), _) => ("You got it: ".into(), word.into(), Hue::Green.ink().bold()),
        (None, Some(hint)) => {
            let lead = format!("{} draws: ", scene.name(game.drawer));
            (lead, Some(words::spaced(hint)).filter(fits).unwrap_or(hint.clone()), Ink::BOLD)
        }
        (None, None) => (words::turn(scene), String::new(), Ink::PLAIN),
    };
    let lead = if word.is_empty() || fits(&format!("{lead}{word}")) { lead } else { String::new() };
    row.part(0, 0, row.width - 5, 1).centred_spans(0, &[(&lead, Ink::PLAIN), (&word, ink)]);
    if game.phase != Phase::Reveal {
        draw_clock(row, scene, steps);
    }
}

/// The newest is at the bottom.
fn draw_guesses(canvas: &mut Canvas, scene: &Scene) {
    let mut y = canvas.height;
    if let Some(close) = words::close(scene) {
        y -= wrapped(&close, canvas.width).len() as i32;
        canvas.paragraph(y, &close, Ink::WIN);
    }
    for guess in words::guesses(scene).rev().take(canvas.height as usize) {
        let name = scene.name(guess.seat);
        y -= 1;
        match &guess.text {
            Some(text) if width_of(name) + 2 + width_of(text) <= canvas.width => {
                canvas.spans(0, y, &[(name, Ink::QUIET), (": ", Ink::QUIET), (text, Ink::PLAIN)]);
            }
            Some(text) => {
                canvas.text(1, y, text, Ink::PLAIN);
                y -= 1;
                canvas.spans(0, y, &[(name, Ink::QUIET), (":", Ink::QUIET)]);
            }
            None => _ = canvas.text(0, y, &format!("★ {name} got it!"), Hue::Green.ink().bold()),
        }
    }
}

fn draw_side(canvas: &mut Canvas, scene: &Scene) {
    let steps = &scene.public::<Doodle>().steps;
    let rows = rows_of_players(steps, canvas.width).min(canvas.height / 2);
    draw_players(&mut canvas.rows(0, rows), scene, steps);
    draw_guesses(&mut canvas.rows(rows, canvas.height - rows), scene);
}

impl DoodleScreen {
    fn follow_step(&mut self, scene: &Scene) {
        let step = scene.public::<Doodle>().steps.number();
        if std::mem::replace(&mut self.step, step) != step {
            (self.pencil, self.cursor) = (Pencil::default(), 0);
        }
    }

    fn draw_choices(&self, canvas: &mut Canvas, choices: &[Arc<str>]) {
        let width = choices.iter().map(|word| width_of(word) + 4).fold(28, i32::max);
        let mut dialog = canvas.dialog("What will you draw?", width, 5, Hue::Gold);
        for (at, word) in choices.iter().enumerate() {
            let mut row = dialog.rows(at as i32 * 2, 1);
            row.on_click(Some(Press::Pick(at)));
            row.menu_item(&format!("{} {word}", at + 1), at == self.cursor);
        }
    }

    fn draw_easel(&mut self, canvas: &mut Canvas, scene: &Scene) {
        draw_sheet(canvas, words::strokes(scene));
        let mut sheet = canvas.part(1, 0, canvas.width - 2, canvas.height);
        if let Some(notice) = words::notice_on_sheet(scene).filter(|_| choices(scene).is_none()) {
            let width = width_of(&notice).min(sheet.width - 6);
            let rows = wrapped(&notice, width).len() as i32;
            sheet.dialog("", width, rows, Hue::Grey).paragraph(0, &notice, Ink::PLAIN);
        } else if may_draw(scene) {
            self.pencil.draw_on(&mut sheet, scene.public::<Doodle>().game.pen);
        }
    }

    fn draw_foot(&mut self, row: &mut Canvas, scene: &Scene) {
        let PartyView { steps, game } = scene.public::<Doodle>();
        if may_draw(scene) {
            pencil::draw_tools(row, game.pen);
        } else if may_guess(scene) {
            let is_typing = self.is_typing(scene);
            self.text_box.draw(row, "Guess: ", steps.number(), is_typing);
        } else if game.phase == Phase::Reveal {
            row.centred(0, &words::solvers(scene), Ink::BOLD);
        }
    }

    fn press_in_choice(&mut self, press: Press) -> Response {
        match press {
            Press::Action(UP) => self.cursor = (self.cursor + CHOICES - 1) % CHOICES,
            Press::Action(DOWN) => self.cursor = (self.cursor + 1) % CHOICES,
            Press::Action(PLAY) => return Response::act(Action::Choose(self.cursor)),
            Press::Pick(at @ ..CHOICES) => return Response::act(Action::Choose(at)),
            Press::Typed(Key::Char(digit @ '1'..='3')) => {
                return Response::act(Action::Choose(usize::from(digit as u8 - b'1')));
            }
            _ => return Response::Ignored,
        }
        Response::Redraw
    }
}

impl GameScreen for DoodleScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        if scene.outcome.is_some() {
            return gallery::draw(canvas, scene, self.gallery_page);
        }
        self.follow_step(scene);
        let is_wide = canvas.width >= SIDE_BY_SIDE_FROM;
        let (beside, below) = if is_wide { (SIDE_WIDTH, 0) } else { (0, 4) };
        let (columns, rows) = sheet_within(canvas.width - 2 - beside, canvas.height - 2 - below);
        let mut stage = match is_wide {
            true => canvas.middle(columns + 2 + SIDE_WIDTH + 8, rows + 2),
            false => canvas.rows(0, canvas.height),
        };
        let (width, height) = (stage.width, stage.height);
        let left = if is_wide { 0 } else { (width - columns - 2) / 2 };
        let word = words::known_word(scene).or(scene.public::<Doodle>().game.hint.as_deref());
        let spans_all = !is_wide || word.map_or(0, width_of) + BESIDE_THE_WORD > columns;
        draw_heading(&mut stage.part(1, 0, if spans_all { width - 2 } else { columns }, 1), scene);
        self.draw_easel(&mut stage.part(left, 1, columns + 2, rows), scene);
        if is_wide {
            let top = i32::from(spans_all);
            draw_side(
                &mut stage.part(columns + 2, top, width - columns - 2, height - 1 - top),
                scene,
            );
        } else {
            draw_side(&mut stage.part(1, rows + 1, width - 2, height - rows - 2), scene);
        }
        self.draw_foot(&mut stage.part(1, height - 1, width - 2, 1), scene);
        if let Some(choices) = choices(scene) {
            let fits_sheet = is_wide && choices.iter().all(|word| width_of(word) + 8 <= columns);
            let across = if fits_sheet { columns + 2 } else { width };
            self.draw_choices(&mut stage.part(0, 1, across, rows.max(7)), choices);
        }
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        self.follow_step(scene);
        html::drawing(scene, self.cursor, self.pencil.tip())
    }

    fn controls(&self, playing: bool) -> Controls {
        if playing { pencil::controls() } else { Controls::of(&[&[NEXT]]) }
    }

    fn is_typing(&self, scene: &Scene) -> bool {
        may_guess(scene) && !self.text_box.is_put_down(scene.public::<Doodle>().steps.number())
    }

    fn point_at(&mut self, number: usize, _: &Scene) {
        if number < CHOICES {
            self.cursor = number;
        }
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        let PartyView { steps, game } = scene.public::<Doodle>();
        self.follow_step(scene);
        if self.is_typing(scene) && TextBox::takes(press) {
            return match self.text_box.press(press, steps.number()) {
                Some(Ok(text)) => Response::act(Action::Guess(text.into())),
                Some(Err(why)) => Response::Refuse(why),
                None => Response::Redraw,
            };
        }
        match (game.phase, press) {
            (_, Press::Action(NEXT)) => self.gallery_page += 1,
            (_, Press::Action(PLAY)) if may_guess(scene) => {
                self.text_box.set_put_down(steps.number(), false);
            }
            (Phase::Choosing, _) if is_drawer(scene) => return self.press_in_choice(press),
            _ if may_draw(scene) => {
                let end = game.picture.last().and_then(|it| Some((it.pen, *it.points.last()?)));
                return self.pencil.press(press, game.pen, end);
            }
            _ => return Response::Ignored,
        }
        Response::Redraw
    }

    fn drag(&mut self, cells: &[Position], begins: bool, scene: &Scene) -> Response {
        self.follow_step(scene);
        if may_draw(scene) { self.pencil.drag(cells, begins) } else { Response::Ignored }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if self.is_typing(scene) {
            vec![CONFIRM.labelled("guess"), BACK.labelled("chat and menu")]
        } else if may_guess(scene) {
            vec![PLAY.labelled("guess")]
        } else if may_draw(scene) {
            let pen = PLAY.labelled(if self.pencil.is_down { "lift pen" } else { "pen down" });
            vec![Hint::of(ARROWS, "or drag the mouse"), pen, pencil::UNDO.hint()]
        } else if is_drawer(scene) && scene.public::<Doodle>().game.phase == Phase::Choosing {
            vec![PLAY.labelled("choose").or_typing("1 2 3")]
        } else {
            Vec::new()
        }
    }

    fn help(&self) -> &'static str {
        "One person draws a secret word, and the rest type guesses. The first right guess is 3 \
         points, the second 2 and later ones 1. The drawer gets 1 for each, up to 3.\n\n\
         The drawer has 10 seconds to choose one of three words, and 60 to draw it. Letters are given \
         away at 30 and 45 seconds. Everyone sees a wrong guess, but only you are told when yours is close."
    }

    fn needs(&self, _: &Scene, width: i32) -> Needs {
        let rows = if width >= SIDE_BY_SIDE_FROM { (width - SIDE_WIDTH) * 3 / 8 + 2 } else { 26 };
        let ideal_width = |width, height| sheet_within(width, height).0 + 2 + SIDE_WIDTH;
        Needs { comfortable_height: rows, ideal_width, ..Needs::USUAL }
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        scene.playing()
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        is_drawer(scene) && scene.public::<Doodle>().game.phase != Phase::Reveal
    }
}
