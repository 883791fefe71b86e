//! The figures of a run: beside the box, or above it.

use super::solo::{Event, LIVES, Run};
use crate::{
    engine::{SeedOrigin, Targets},
    ui::{Canvas, Hue, Ink, widgets::shortened},
};

pub struct Panel<'a> {
    pub run: &'a Run,
    pub ghost: Option<&'a Run>,
    pub targets: Option<&'a Targets>,
}

type Line = (String, Ink);

impl Panel<'_> {
    fn lives(&self, canvas: &Canvas) -> String {
        let heart = if canvas.look().has_unicode() { "♥ " } else { "<3 " };
        heart.repeat(self.run.lives as usize) + &"· ".repeat((LIVES - self.run.lives) as usize)
    }

    fn news(&self) -> Line {
        let run = self.run;
        match (run.recent_event(), run.bonus) {
            (_, Some((_, steps))) => {
                let bar = "■".repeat((steps * 5).div_ceil(run.bonus_steps()) as usize);
                (format!("Mongoose {bar:5}{steps:3}"), Hue::Orange.ink().bold())
            }
            (Some(Event::Crashed), _) => ("Ouch!".into(), Ink::ERROR),
            (Some(Event::MongooseEaten), _) => ("Got it! +5".into(), Ink::WIN),
            (Some(Event::Ate), _) => ("+1".into(), Ink::WIN),
            _ => (String::new(), Ink::PLAIN),
        }
    }

    /// The player's best, and the next score to beat.
    fn targets(&self, width: i32) -> Vec<Line> {
        let (score, mut lines) = (self.run.score(), Vec::new());
        let Some(targets) = self.targets else { return lines };
        match targets.own_best {
            Some(best) if score > best => lines.push(("New best!".into(), Ink::WIN)),
            Some(best) => lines.push((format!("Your best {best}"), Ink::PLAIN)),
            None => {}
        }
        match targets.others.iter().find(|(other, _)| *other >= score) {
            Some((other, name)) => lines
                .push((format!("Beat {} {other}", shortened(name, width - 10)), Hue::Gold.ink())),
            None if targets.others.is_empty() => {}
            None => lines.push(("Past them all!".into(), Ink::WIN)),
        }
        lines
    }

    fn remarks(&self) -> Vec<Line> {
        let mut lines = Vec::from_iter(
            self.ghost.map(|ghost| (format!("Ghost {}", ghost.score()), Ink::PLAIN)),
        );
        if self.run.origin == SeedOrigin::Borrowed {
            lines.push(("practice".into(), Ink::QUIET));
        } else if let Some(score) = self.run.capped_score {
            lines.push((format!("Ranks as {score}"), Hue::Orange.ink()));
        }
        lines
    }

    /// All but the score and the lives.
    pub fn lines(&self, width: i32) -> impl Iterator<Item = Line> + use<> {
        [self.news()].into_iter().chain(self.targets(width)).chain(self.remarks())
    }

    pub fn draw_down(&self, canvas: &mut Canvas) {
        if canvas.is_hidden() {
            return;
        }
        let (run, gap) = (self.run, i32::from(canvas.height >= 16));
        let digits = if canvas.width >= 22 && canvas.height >= 18 { 5 } else { 3 };
        let has_gained = matches!(run.recent_event(), Some(Event::Ate | Event::MongooseEaten));
        canvas.centred(0, &format!("Score {}", run.score()), Ink::BOLD);
        canvas
            .rows(1, digits)
            .large(&run.score().to_string(), if has_gained { Ink::WIN } else { Hue::Green.ink() });
        let y = 1 + digits + gap;
        canvas.centred_spans(y, &[("Lives ", Ink::QUIET), (&self.lives(canvas), Hue::Red.ink())]);
        let lines = self.lines(canvas.width);
        for (y, (text, ink)) in (y + 1 + gap..).zip(lines) {
            canvas.centred(y, &text, ink);
        }
        canvas.centred(canvas.height - 1, &format!("{}, {}", run.level, run.arena), Ink::QUIET);
    }

    pub fn draw_across(&self, canvas: &mut Canvas) {
        if canvas.is_hidden() {
            return;
        }
        canvas.text(1, 0, &format!("Score {}", self.run.score()), Ink::BOLD);
        canvas.right(0, &self.lives(canvas), Hue::Red.ink());
        let rows = [
            self.targets(canvas.width / 2),
            [self.news()].into_iter().chain(self.remarks()).collect(),
        ];
        for (y, lines) in (1..).zip(rows) {
            let mut x = 1;
            for (text, ink) in lines.iter().filter(|(text, _)| !text.is_empty()) {
                x = canvas.text(x, y, text, *ink) + 2;
            }
        }
    }
}
