//! The lobby's games: a row of cabinets that scrolls, or on a narrow screen a grid of buttons.

use std::ops::Range;

use ratatui::{layout::Rect, symbols::border};

use crate::{
    kit::PICTURE_SIZE,
    pages::{GameEntry, LobbyContents},
    ui::{Canvas, Ink, Press, width_of},
};

const CABINETS_FROM: i32 = 66;
const NARROWEST: i32 = PICTURE_SIZE.0 + 2;
/// A narrower cabinet has only its key on top, and its name under the picture.
const KEY_AND_NAME_FROM: i32 = PICTURE_SIZE.0 + 4;

#[derive(Default)]
pub struct GameListLayout {
    /// The leftmost cabinet in sight.
    first: usize,
    /// Where each game was last drawn, if it was.
    areas: Vec<Option<Rect>>,
}

/// One game, as the list shows it.
struct Cabinet<'a> {
    game: GameEntry<'a>,
    is_focused: bool,
}

/// The columns and rows of buttons.
fn grid(width: i32, games: usize, framed: bool) -> (i32, i32) {
    let columns =
        (width / if framed { NARROWEST + 4 } else { NARROWEST }).clamp(1, games.max(1) as i32);
    (columns, (games as i32 + columns - 1) / columns)
}

impl GameListLayout {
    /// The rows that it takes, given the size of the lobby and the rows that can be spared.
    pub fn height((width, height): (i32, i32), spare: i32, games: usize) -> i32 {
        let for_signs = i32::from(width / NARROWEST < games as i32);
        match (width, height) {
            (100.., 38..) => 10 + for_signs,
            (CABINETS_FROM.., 25..) => 8 + for_signs,
            (CABINETS_FROM.., 20..) => 7 + for_signs,
            _ => {
                let framed = grid(width, games, true).1 * 3;
                if framed <= spare { framed } else { grid(width, games, false).1 }
            }
        }
    }

    pub fn area(&self, game: usize) -> Option<Rect> {
        self.areas.get(game).copied().flatten()
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        has_cabinets: bool,
        focus: Option<usize>,
        lobby: &LobbyContents,
    ) {
        let count = lobby.game_count();
        let cabinet = |at: usize| Cabinet { game: lobby.game(at), is_focused: focus == Some(at) };
        let (columns, rows) = if has_cabinets {
            ((canvas.width / NARROWEST).clamp(1, count as i32), 1)
        } else {
            let framed = grid(canvas.width, count, true);
            if canvas.height == framed.1 * 3 { framed } else { grid(canvas.width, count, false) }
        };
        let in_sight = count.min((columns * rows) as usize);
        if let Some(focus) = focus {
            self.first = self.first.clamp((focus + 1).saturating_sub(in_sight), focus);
        }
        self.first = self.first.min(count - in_sight);

        self.areas.clear();
        self.areas.resize(count, None);
        let (width, height) = (canvas.width, (canvas.height - i32::from(in_sight < count)) / rows);
        for (slot, at) in (0..).zip(self.first..self.first + in_sight) {
            let (left, right) =
                (width * (slot % columns) / columns, width * (slot % columns + 1) / columns);
            let mut place = canvas.part(left, slot / columns * height, right - left, height);
            self.areas[at] = Some(place.area());
            place.on_click(Some(Press::Pick(at)));
            match has_cabinets {
                _ if place.is_hidden() => {}
                true => cabinet(at).draw_cabinet(&mut place, lobby),
                false => cabinet(at).draw_button(&mut place),
            }
        }
        let (before, after) = (0..self.first, self.first + in_sight..count);
        let room = if before.is_empty() || after.is_empty() { width } else { width / 2 };
        if !before.is_empty() {
            let sign = format!("◄ {}", names(lobby, before, room - 4));
            let press = Press::ScrollTo(self.first.saturating_sub(in_sight));
            canvas.button(1, canvas.height - 1, &sign, Ink::FOCUS, press);
        }
        if !after.is_empty() {
            let sign = format!("{} ►", names(lobby, after, room - 4));
            let press = Press::ScrollTo((self.first + 2 * in_sight).min(count) - 1);
            canvas.button(width - 1 - width_of(&sign), canvas.height - 1, &sign, Ink::FOCUS, press);
        }
    }

    pub fn has_cabinets((width, height): (i32, i32)) -> bool {
        width >= CABINETS_FROM && height >= 20
    }
}

/// The names of games that are out of sight, or their number if the names do not fit.
fn names(lobby: &LobbyContents, games: Range<usize>, room: i32) -> String {
    let name = |game: GameEntry| format!("{} {}", game.key.unwrap_or(' '), game.info.name);
    let names: Vec<_> = games.map(|at| name(lobby.game(at))).collect();
    let all = names.join("  ");
    if width_of(&all) <= room { all } else { format!("{count} more", count = names.len()) }
}

impl Cabinet<'_> {
    fn frame<'a>(&self, canvas: &'a mut Canvas) -> Canvas<'a> {
        let set = if self.is_focused { border::DOUBLE } else { border::ROUNDED };
        canvas.frame(set, "", self.game.info.hue.ink())
    }

    fn label_ink(&self) -> Ink {
        let hue = self.game.info.hue;
        if self.is_focused { hue.fill().bold() } else { hue.ink().bold() }
    }

    /// Its digit, after a sign if it has the focus.
    fn key(&self) -> String {
        let sign = if self.is_focused { '►' } else { ' ' };
        format!("{sign}{}", self.game.key.unwrap_or(' '))
    }

    fn draw_button(&self, canvas: &mut Canvas) {
        let label = format!("{} {}", self.key(), self.game.info.name.to_uppercase());
        if canvas.height < 3 {
            canvas.text(0, 0, &label, self.label_ink());
            return;
        }
        self.frame(canvas).centred(0, &format!("{label} "), self.label_ink());
        if self.game.playing > 0 {
            canvas.centred(2, &format!(" {count} playing ", count = self.game.playing), Ink::BOLD);
        }
    }

    fn draw_cabinet(&self, canvas: &mut Canvas, lobby: &LobbyContents) {
        let (info, name) = (self.game.info, self.game.info.name.to_uppercase());

        let mut inside = self.frame(canvas);
        let (width, last) = (inside.width, inside.height - 1);
        info.draw_picture(&mut inside.rows(0, (last - 1).max(PICTURE_SIZE.1)));
        let key = format!("{} ", self.key());
        if width < KEY_AND_NAME_FROM {
            inside.centred(last, &name, self.label_ink());
            canvas.centred(0, &key, self.label_ink());
        } else {
            if width_of(info.tagline) <= width {
                inside.centred(last, info.tagline, Ink::PLAIN);
            }
            canvas.centred(0, &format!("{key}{name} "), self.label_ink());
        }

        let mut foot = canvas.part(1, canvas.height - 1, width, 1);
        if self.game.playing > 0 {
            foot.centred(0, &format!(" {count} playing ", count = self.game.playing), Ink::BOLD);
        } else if let Some((name, headline)) = lobby.latest(&self.game) {
            let fitting = [format!(" {headline} "), headline, format!(" {name} ")];
            let text = fitting.iter().find(|text| width_of(text) <= width);
            foot.centred(0, text.map_or("", String::as_str), Ink::QUIET);
        }
    }
}
