//! A match on the screen: writing, the ballot, the reveal and the scores.

use ratatui::symbols::border;

use super::{
    html,
    rules::{Action, Phase, Revealed, TallTales},
    words,
};
use crate::{
    engine::{LONGEST_ANSWER, MatchTime, Scene, erased},
    kit::party::{
        self, PartyView, TextBox,
        screen::{draw_clock, draw_players, draw_scores, rows_of_players},
    },
    term::Key,
    ui::{
        Canvas, Controls, Drawing, GameScreen, Hint, Hue, Ink, Needs, Press, Response, font,
        keys::*,
        widgets::{width_of, wrapped},
    },
};

/// The cursor, a mark and a number go before each answer.
const INDENT: i32 = 6;
const WIDEST: i32 = 100;
/// From this long before the end of the time for writing, the room is told of each letter.
const LAST_CALL_MS: u64 = 1000;

pub struct TalesScreen {
    text_box: TextBox,
    /// The answer under the cursor, and the step in which it was put there.
    cursor: Option<(u32, usize)>,
    /// Whether it got there by a 1 that may be only the start of a number.
    has_begun_number: bool,
}

impl Default for TalesScreen {
    fn default() -> Self {
        Self { text_box: TextBox::new(LONGEST_ANSWER), cursor: None, has_begun_number: false }
    }
}

/// Whether the viewer may hand something in, or change it, in that phase.
pub fn takes_part(scene: &Scene, phase: Phase) -> bool {
    let PartyView { steps, game } = scene.public::<TallTales>();
    scene.playing() && game.phase == phase && scene.seat().is_some_and(|it| steps.takes_part(it))
}

/// For someone who has nothing more to do in this step.
pub fn while_waiting(scene: &Scene) -> String {
    let steps = &scene.public::<TallTales>().steps;
    match scene.seat() {
        Some(seat) if scene.playing() && !steps.takes_part(seat) => words::LATECOMER.into(),
        _ => party::words::waiting_for(scene, steps),
    }
}

/// Returns the row after it.
fn draw_question(canvas: &mut Canvas, scene: &Scene, may_be_large: bool) -> i32 {
    let (game, ink) = (&scene.public::<TallTales>().game, Hue::Violet.ink().bold());
    let can_be_large = |word: &&str| {
        may_be_large
            && word.is_ascii()
            && canvas.look().has_unicode()
            && font::width(word) <= canvas.width
    };
    let Some(word) = words::lone_word(game).filter(can_be_large) else {
        return canvas.centred_paragraph(0, &words::question(game), ink);
    };
    let rows = if canvas.height >= 22 { 5 } else { 3 };
    canvas.rows(0, rows).large(word, ink);
    canvas.centred_paragraph(rows, &words::question(game), Ink::BOLD)
}

fn draw_reveal(canvas: &mut Canvas, scene: &Scene, shown: &Revealed) {
    let (set, ink) = match shown.authors {
        _ if words::is_truth(shown) => (border::DOUBLE, Ink::WIN),
        Some(_) => (border::THICK, Hue::Pink.ink().bold()),
        None => (border::ROUNDED, Ink::BOLD),
    };
    let answer = words::answer(scene, shown.answer);
    let has_room = |lines: &Vec<String>| canvas.height >= 26.max(lines.len() as i32 * 3 + 11);
    let large = font::lines(answer, canvas.width - 8).filter(|_| canvas.look().has_unicode());
    let large = large.filter(has_room).unwrap_or_default();
    let widest = large.iter().map(|line| font::width(line)).fold(width_of(answer), i32::max);
    let (width, large_rows) = ((widest + 8).max(30).min(canvas.width), large.len() as i32 * 3);
    let lines = large_rows + wrapped(answer, width - 4).len() as i32;
    let padding = i32::from(canvas.height >= lines + 9);
    let card_rows = lines + 2 + 2 * padding;
    let mut stage = canvas.middle(canvas.width, card_rows + 5);
    let mut card = stage.part((stage.width - width) / 2, 0, width, card_rows);
    let mut inside = card.frame(set, "", ink);
    let mut text = inside.part(1, padding, width - 4, lines);
    for (at, line) in (0..).zip(&large) {
        text.rows(at * 3, 3).large(line, Ink::BOLD);
    }
    text.centred_paragraph(large_rows, answer, Ink::BOLD);
    let origin = words::origin(scene, shown).unwrap_or("Who wrote it?".into());
    let origin_ink = if shown.authors.is_some() { ink } else { Ink::QUIET };
    let y = stage.centred_paragraph(card_rows + padding, &origin, origin_ink);
    stage.centred_paragraph(y, &words::voters(scene, shown), Ink::PLAIN);
}

impl TalesScreen {
    fn cursor(&self, scene: &Scene) -> Option<usize> {
        let step = scene.public::<TallTales>().steps.number();
        self.cursor.filter(|(set_in, _)| *set_in == step).map(|(_, at)| at)
    }

    fn is_in_number(&self, scene: &Scene) -> bool {
        self.has_begun_number && self.cursor(scene).is_some()
    }

    fn draw_writing(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let PartyView { steps, game } = scene.public::<TallTales>();
        let gap = i32::from(canvas.height >= 12);
        let mut y = draw_question(canvas, scene, canvas.height >= 12) + gap;
        if takes_part(scene, Phase::Writing) {
            let (is_typing, width) = (self.is_typing(scene), canvas.width.min(78));
            let ink = if is_typing { Ink::FOCUS } else { Ink::QUIET };
            let mut place = canvas.part((canvas.width - width) / 2, y, width, 3);
            let mut row = place.frame(border::ROUNDED, words::how_to_write(game), ink);
            self.text_box.draw(&mut row, "> ", steps.number(), is_typing);
            y += 3;
        }
        if let Some(written) = scene.private::<TallTales>().and_then(|own| own.written.as_ref()) {
            y = canvas.centred_paragraph(y, &format!("Yours: {written}"), Hue::Green.ink());
        }
        if !self.wants_attention(scene) {
            canvas.centred_paragraph(y, &while_waiting(scene), Ink::QUIET);
        }
    }

    fn draw_ballot(&self, canvas: &mut Canvas, scene: &Scene) {
        let (game, own) = (&scene.public::<TallTales>().game, scene.private::<TallTales>());
        let texts: Vec<_> = (0..game.answers.len()).map(|at| words::answer(scene, at)).collect();
        let widest = texts.iter().map(|text| width_of(text)).max().unwrap_or(0);
        let width = (widest + INDENT + 1).min(canvas.width);
        let rows: Vec<_> = texts.iter().map(|text| wrapped(text, width - INDENT)).collect();
        let height_of = |count: usize| rows[..count].iter().map(Vec::len).sum::<usize>() as i32;
        let (total, cursor) = (height_of(rows.len()), self.cursor(scene));
        let gap = i32::from(total + rows.len() as i32 <= canvas.height);
        let is_cut = total > canvas.height;
        if is_cut {
            canvas.centred(
                canvas.height - 1,
                &format!("{} answers: ↑↓ for more", rows.len()),
                Ink::QUIET,
            );
        }
        let mut body = canvas.rows(0, canvas.height - i32::from(is_cut));
        let mut list = body.middle(width, total + gap * (rows.len() as i32 - 1));
        let mut y = cursor.map_or(0, |at| (list.height - height_of(at + 1)).min(0));
        for (at, lines) in rows.iter().enumerate() {
            let (is_own, is_chosen) =
                own.map_or((false, false), |own| (own.answer == Some(at), own.vote == Some(at)));
            let ink = match cursor {
                _ if is_chosen => Hue::Green.fill().bold(),
                _ if is_own || game.answers[at].is_none() => Ink::QUIET,
                Some(cursor) if cursor == at => Ink::FOCUS,
                _ => Ink::PLAIN,
            };
            let mut place = list.rows(y, lines.len() as i32);
            place.on_click(Some(Press::Pick(at)));
            place.text(0, 0, if cursor == Some(at) { "►" } else { " " }, Ink::FOCUS);
            let number = format!("{}{:>2}.", if is_chosen { "●" } else { " " }, at + 1);
            place.text(1, 0, if is_own { "you:" } else { &number }, ink);
            for (row, line) in (0..).zip(lines) {
                place.text(INDENT, row, line, ink);
            }
            y += lines.len() as i32 + gap;
        }
    }

    fn press_in_vote(&mut self, press: Press, scene: &Scene) -> Response {
        let PartyView { steps, game } = scene.public::<TallTales>();
        let (count, cursor) = (game.answers.len(), self.cursor(scene));
        let (at, votes) = match (press, cursor) {
            (Press::Action(DOWN), _) => (cursor.map_or(0, |at| (at + 1) % count), false),
            (Press::Action(UP), _) => {
                (cursor.map_or(count - 1, |at| (at + count - 1) % count), false)
            }
            (Press::Action(PLAY), Some(at)) | (Press::Pick(at), _) => (at, true),
            (Press::Typed(Key::Char(digit @ '0'..='9')), _) => {
                let digit = usize::from(digit as u8 - b'0');
                let goes_on = self.is_in_number(scene) && 10 + digit <= count;
                let number = if goes_on { 10 + digit } else { digit };
                (number.wrapping_sub(1), number != 1 || count < 10)
            }
            _ => return Response::Ignored,
        };
        self.has_begun_number = matches!(press, Press::Typed(_)) && !votes;
        if at >= count {
            return Response::Redraw;
        }
        self.cursor = Some((steps.number(), at));
        if votes && scene.playing() { Response::act(Action::Vote(at)) } else { Response::Redraw }
    }
}

impl GameScreen for TalesScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let PartyView { steps, game } = scene.public::<TallTales>();
        let mut stage = canvas.middle(WIDEST.min(canvas.width - 2), 34);
        if let Some(verdict) = party::words::verdict(scene) {
            let y = stage.centred_paragraph(1, &verdict, Ink::WIN) + 1;
            return draw_scores(&mut stage.rows(y, stage.height - y), scene, steps);
        }
        stage.text(0, 0, &words::round(game), Ink::QUIET);
        if matches!(game.phase, Phase::Writing | Phase::Voting) {
            draw_clock(&mut stage.rows(0, 1), scene, steps);
        }
        let mut page = stage.rows(1, stage.height - 1);
        let (height, players) =
            (page.height, rows_of_players(steps, page.width).min(page.height / 3));
        match (game.phase, game.revealed.last()) {
            (Phase::Voting, _) => {
                let y = draw_question(&mut page, scene, false);
                self.draw_ballot(&mut page.rows(y, height - y - 1), scene);
                let (prompt, ink) = match self.wants_attention(scene) {
                    _ if self.is_in_number(scene) => {
                        ("Vote for 1_  Type the rest, or Enter.".into(), Ink::FOCUS)
                    }
                    true => (format!("{} Type its number.", words::how_to_vote(game)), Ink::FOCUS),
                    false => (while_waiting(scene), Ink::QUIET),
                };
                return page.centred(height - 1, &prompt, ink);
            }
            (Phase::Writing, _) => self.draw_writing(&mut page.rows(0, height - players), scene),
            (Phase::Reveal, Some(shown)) => {
                let y = draw_question(&mut page, scene, false);
                draw_reveal(&mut page.rows(y, height - y - players), scene, shown);
            }
            _ => return draw_scores(&mut page, scene, steps),
        }
        draw_players(&mut page.rows(height - players, players), scene, steps);
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        html::drawing(scene, self.cursor(scene))
    }

    fn controls(&self, playing: bool) -> Controls {
        if !playing {
            return Controls::default();
        }
        let advice = "To vote, type an answer's number, click it, or use the arrows and Enter.";
        Controls { typed_moves: "0123456789", advice, ..Controls::of(&[&[UP, DOWN, PLAY]]) }
    }

    fn is_typing(&self, scene: &Scene) -> bool {
        let step = scene.public::<TallTales>().steps.number();
        takes_part(scene, Phase::Writing) && !self.text_box.is_put_down(step)
    }

    /// An answer that has been sent is not replaced by half of another.
    fn last_call(&self, scene: &Scene) -> Option<MatchTime> {
        let steps = &scene.public::<TallTales>().steps;
        let is_unsent =
            self.wants_attention(scene) && self.text_box.awaits_last_call(steps.number());
        steps.due().filter(|_| is_unsent).map(|due| MatchTime(due.0.saturating_sub(LAST_CALL_MS)))
    }

    fn point_at(&mut self, number: usize, scene: &Scene) {
        let PartyView { steps, game } = scene.public::<TallTales>();
        if number < game.answers.len() {
            self.cursor = Some((steps.number(), number));
        }
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        let PartyView { steps, game } = scene.public::<TallTales>();
        if press == Press::Action(TIME_UP) {
            let draft = self.text_box.draft();
            return Response::Draft(draft.map(|text| erased(&Action::Write(text.into()))));
        } else if self.is_typing(scene) && TextBox::takes(press) {
            return match self.text_box.press(press, steps.number()) {
                Some(Ok(text)) => Response::act(Action::Write(text.into())),
                Some(Err(why)) => Response::Refuse(why),
                None => Response::Redraw,
            };
        }
        match (game.phase, press) {
            _ if scene.replay || scene.outcome.is_some() => Response::Ignored,
            (Phase::Writing, Press::Action(PLAY)) => {
                self.text_box.set_put_down(steps.number(), false);
                Response::Redraw
            }
            (Phase::Voting, _) if !game.answers.is_empty() => self.press_in_vote(press, scene),
            _ => Response::Ignored,
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if self.is_typing(scene) {
            let verb = if self.wants_attention(scene) { "send" } else { "change it" };
            vec![CONFIRM.labelled(verb), BACK.labelled("chat and menu")]
        } else if takes_part(scene, Phase::Writing) {
            vec![PLAY.labelled("write")]
        } else if takes_part(scene, Phase::Voting) {
            vec![PLAY.labelled("vote").or_typing("a number"), CHOOSE]
        } else {
            Vec::new()
        }
    }

    fn help(&self) -> &'static str {
        "Everyone sees the same prompt, and makes up an answer in secret. Then vote for the one \
         that you think is true. Finding the truth is 2 points, and each vote for your own answer 1.\n\n\
         You have 60 seconds to write and 30 to vote, and can change your mind until the last is in. \
         Some prompts have no true answer: then vote for your favourite."
    }

    fn needs(&self, scene: &Scene, width: i32) -> Needs {
        let game = &scene.public::<TallTales>().game;
        let rows_of = |text: &str| wrapped(text, width - 2 - INDENT).len() as i32;
        let ballot: i32 = game.answers.iter().map(|it| it.as_deref().map_or(1, rows_of)).sum();
        let wanted = if game.phase == Phase::Voting { ballot + 5 } else { 0 };
        Needs { comfortable_height: wanted.max(18), ..Needs::USUAL }
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        scene.playing()
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        let steps = &scene.public::<TallTales>().steps;
        scene.playing() && scene.seat().is_some_and(|seat| steps.is_awaited(seat))
    }
}
