//! Lays out the lobby's games by who they are for, so that every one is in sight at any size.

use ratatui::layout::Rect;

use super::cabinet::Cabinet;
use crate::{
    kit::{Company, PICTURE_SIZE, stage::Space},
    pages::LobbyContents,
    render::view::{LobbyCursor, LobbyFocus},
    ui::{Canvas, Ink, POSTER_SIZE, Press, width_of},
};

/// A cabinet's frame, its sign and its score.
const TRIM: (i32, i32) = (2, 4);
const MOST_CABINETS_ACROSS: i32 = 7;
const NARROWEST_SHELF: i32 = 24;
/// A key and the longest name.
const NARROWEST_LINE: i32 = 18;
/// Today's lines need this much.
const LEAST_GAP: Space = Space::new(44, 8);

/// A place among the games: its column, its row and its size.
type Place = (i32, i32, Space);

#[derive(Clone, Copy)]
enum Item {
    /// A rule with the group's name on it.
    Heading(Company),
    /// A frame with the group's name, around its lines.
    Shelf(Company),
    Cabinet(usize),
    Line(usize),
    /// The picture of the game that has the focus.
    Preview,
    /// What the cabinets leave free.
    Gap,
}

pub struct Shelving {
    items: Vec<(Item, Place)>,
    pub rows: i32,
}

impl Shelving {
    fn of(items: Vec<(Item, Place)>) -> Self {
        let rows = items.iter().map(|(_, (_, y, size))| y + size.height).max().unwrap_or(0);
        Self { items, rows }
    }

    /// The richest that fits, or else the shortest.
    pub fn fitting(lobby: &LobbyContents, width: i32, rows: i32) -> Self {
        let fits = |shelving: &Self| shelving.rows <= rows;
        let mut cabinets = [(POSTER_SIZE.0, POSTER_SIZE.1 + 1), PICTURE_SIZE]
            .into_iter()
            .filter_map(|it| Self::cabinets(lobby, width, it));
        let shelves = || Self::shelves(lobby, width).filter(fits);
        let list = |each| Some(Self::list(lobby, width, each, true)).filter(fits);
        let richest = cabinets.find(fits).or_else(shelves).or_else(|| list(2)).or_else(|| list(1));
        richest.unwrap_or_else(|| Self::list(lobby, width, 1, false))
    }

    /// Rows of cabinets. A group shares a row only if all of it fits there.
    fn cabinets(lobby: &LobbyContents, width: i32, picture: (i32, i32)) -> Option<Self> {
        let across = (width / (picture.0 + TRIM.0)).min(MOST_CABINETS_ACROSS);
        let size = Space::new(width.checked_div(across)?, picture.1 + TRIM.1);
        let left = |column: i32| (width - across * size.width) / 2 + column * size.width;
        let (mut items, mut column, mut y) = (Vec::new(), 0, 0);
        for (company, games) in lobby.groups() {
            for run in games.chunks(across as usize) {
                let count = run.len() as i32;
                if column + count > across {
                    (column, y) = (0, y + 1 + size.height);
                }
                items.push((
                    Item::Heading(company),
                    (left(column), y, Space::new(count * size.width, 1)),
                ));
                for &game in run {
                    items.push((Item::Cabinet(game), (left(column), y + 1, size)));
                    column += 1;
                }
            }
        }
        let gap = Space::new((across - column) * size.width, size.height + 1);
        items.extend(gap.holds(LEAST_GAP).then_some((Item::Gap, (left(column), y, gap))));
        Some(Self::of(items))
    }

    /// A frame for each group, side by side. The picture goes under the shortest.
    fn shelves(lobby: &LobbyContents, width: i32) -> Option<Self> {
        let count = lobby.groups().count() as i32;
        let left = |at: i32| width * at / count;
        let height_of = |games: &[usize]| 2 * games.len() as i32 + 2;
        let heights = || lobby.groups().map(|(_, games)| height_of(games));
        let (shortest, tallest) = (heights().min()?, heights().max()?);
        let mut preview_rows = Some(tallest - shortest).filter(|&rows| rows >= PICTURE_SIZE.1 + 2);
        let mut items = Vec::new();
        for (at, (company, games)) in (0..).zip(lobby.groups()) {
            let (x, width) = (left(at), left(at + 1) - left(at));
            let below = preview_rows.take_if(|_| height_of(games) == shortest).unwrap_or(0);
            items.push((Item::Shelf(company), (x, 0, Space::new(width, tallest - below))));
            items.extend(
                (below > 0).then_some((Item::Preview, (x, shortest, Space::new(width, below)))),
            );
            for (row, &game) in (0..).zip(games) {
                items.push((Item::Line(game), (x + 1, 1 + 2 * row, Space::new(width - 2, 2))));
            }
        }
        (width >= count * NARROWEST_SHELF).then(|| Self::of(items))
    }

    /// Lines in columns, with so many rows `each`.
    fn list(lobby: &LobbyContents, width: i32, each: i32, has_headings: bool) -> Self {
        let across = (width / NARROWEST_LINE).max(1);
        let (mut items, mut slot, mut top) = (Vec::new(), 0, 0);
        for (company, games) in lobby.groups() {
            if has_headings {
                top += (slot + across - 1) / across * each + 1;
                items.push((Item::Heading(company), (0, top - 1, Space::new(width, 1))));
                slot = 0;
            }
            for &game in games {
                let (x, y) = (width * (slot % across) / across, top + slot / across * each);
                items.push((Item::Line(game), (x, y, Space::new(width / across - 1, each))));
                slot += 1;
            }
        }
        Self::of(items)
    }

    /// A place beside the last cabinet that is large enough for a panel.
    pub fn gap(&self) -> Option<Place> {
        self.items.last().filter(|(item, _)| matches!(item, Item::Gap)).map(|(_, place)| *place)
    }

    /// Returns where the preview is.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        lobby: &LobbyContents,
        cursor: &mut LobbyCursor,
    ) -> Rect {
        let (focus, mut preview) = (cursor.focus, Rect::ZERO);
        let cabinet =
            |at| Cabinet { game: lobby.game(at), is_focused: focus == LobbyFocus::on_game(at) };
        for &(item, (x, y, size)) in &self.items {
            let mut place = canvas.part(x, y, size.width, size.height);
            match item {
                Item::Cabinet(at) | Item::Line(at) => {
                    cursor.places.push((LobbyFocus::on_game(at), place.area()));
                    place.on_click(Some(Press::Pick(at)));
                }
                Item::Preview => preview = place.area(),
                _ => {}
            }
            match (item, focus) {
                _ if place.is_hidden() => {}
                (Item::Heading(company), _) => draw_heading(&mut place, company),
                (Item::Shelf(company), _) => _ = place.quiet_frame(company.heading()),
                (Item::Cabinet(at), _) => cabinet(at).draw(&mut place),
                (Item::Line(at), _) => cabinet(at).draw_line(&mut place),
                (Item::Preview, LobbyFocus::Game(at)) => {
                    place.on_click(Some(Press::Pick(at.into())));
                    cabinet(at.into()).draw_screen(&mut place);
                }
                (Item::Preview, _) => lobby
                    .groups()
                    .take(1)
                    .for_each(|(_, games)| cabinet(games[0]).draw_screen(&mut place)),
                (Item::Gap, _) => {}
            }
        }
        preview
    }
}

fn draw_heading(row: &mut Canvas, company: Company) {
    let heading = company.heading();
    row.text(1, 0, heading, Ink::BOLD);
    let x = width_of(heading) + 2;
    row.part(x, 0, row.width - x - 1, 1).fill("─", Ink::QUIET);
}
