//! One game in the lobby: as a cabinet with its picture, or as a line or two in a list.

use ratatui::symbols::border;

use crate::{
    pages::GameEntry,
    ui::{Canvas, Hue, Ink, POSTER_SIZE, shortened, width_of},
};

const LONGEST_TAGLINE: i32 = 20;

pub struct Cabinet<'a> {
    pub game: GameEntry<'a>,
    pub is_focused: bool,
}

impl Cabinet<'_> {
    fn key(&self) -> char {
        self.game.key.unwrap_or(' ')
    }

    /// Its high score and who holds that, in so many columns. With none it has its tagline, if
    /// there is room for every game's.
    fn score(&self, width: i32) -> Vec<(String, Ink)> {
        let Some(high) = self.game.high_score else {
            let tagline = Some(self.game.info.tagline)
                .filter(|it| width_of(it).max(LONGEST_TAGLINE) <= width);
            return vec![(tagline.unwrap_or_default().into(), Ink::QUIET)];
        };
        let score = format!("★ {} ", high.score);
        let holder = shortened(&high.holder, (width - width_of(&score)).max(1));
        vec![(score, Ink::WIN), (holder, Ink::PLAIN)]
    }

    fn draw_score(&self, row: &mut Canvas, is_centred: bool) {
        let score = self.score(row.width);
        let spans: Vec<_> = score.iter().map(|(text, ink)| (&**text, *ink)).collect();
        if is_centred { row.centred_spans(0, &spans) } else { _ = row.spans(0, 0, &spans) }
    }

    /// Its key and its name, with its score under them if there is a second row.
    pub fn draw_line(&self, canvas: &mut Canvas) {
        let (info, hue) = (self.game.info, self.game.info.hue);
        let (sign, ink) =
            if self.is_focused { ('►', hue.fill().bold()) } else { (' ', hue.ink().bold()) };
        if self.is_focused {
            canvas.rows(0, 1).fill(" ", ink);
        }
        let x = canvas.text(0, 0, &format!("{sign}{} ", self.key()), hue.fill().bold());
        let x = canvas.text(x + 1, 0, &info.name.to_uppercase(), ink);
        if self.game.playing > 0 {
            let wordings = [
                format!("{count} playing", count = self.game.playing),
                format!("●{}", self.game.playing),
            ];
            let fitting = wordings.iter().find(|it| x + width_of(it) < canvas.width);
            canvas.right(
                0,
                fitting.map_or("", String::as_str),
                if self.is_focused { ink } else { Hue::Green.ink() },
            );
        }
        if canvas.height > 1 {
            self.draw_score(&mut canvas.part(4, 1, canvas.width - 4, 1), false);
        }
    }

    /// Its picture in a frame, which has nothing else.
    pub fn draw_screen(&self, canvas: &mut Canvas) {
        let mut inside = canvas.frame(border::DOUBLE, "", self.game.info.hue.ink());
        self.game.info.draw_picture(&mut inside);
        let tagline = format!(" {} ", self.game.info.tagline);
        if width_of(&tagline) + 2 <= canvas.width {
            canvas.centred(canvas.height - 1, &tagline, Ink::PLAIN);
        }
    }

    /// A lit sign with its name, its picture, and its score.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (info, hue) = (self.game.info, self.game.info.hue);
        let set = if self.is_focused { border::DOUBLE } else { border::ROUNDED };
        let mut inside = canvas.frame(set, "", if self.is_focused { Ink::BOLD } else { hue.ink() });
        let mut sign = inside.rows(0, 1);
        sign.fill(" ", hue.fill());
        sign.centred(0, &info.name.to_uppercase(), hue.fill().bold());
        // A poster has a row to spare, which keeps it clear of the sign.
        let top = if inside.height - 2 > POSTER_SIZE.1 { 2 } else { 1 };
        info.draw_picture(&mut inside.rows(top, inside.height - top - 1));
        self.draw_score(&mut inside.rows(inside.height - 1, 1), true);
        let (key, ink) = match self.is_focused {
            true => (format!(" ► {} ◄ ", self.key()), Ink::BOLD.reversed()),
            false => (format!(" {} ", self.key()), hue.ink().bold()),
        };
        canvas.centred(0, &key, ink);
        if self.game.playing > 0 {
            let playing = format!(" {count} playing ", count = self.game.playing);
            canvas.centred(canvas.height - 1, &playing, Hue::Green.ink().bold());
        }
    }
}
