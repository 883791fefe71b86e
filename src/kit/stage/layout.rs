//! Shares a terminal's window among a stage's parts, so that the main one is as large as it can be.

use super::{Part, Place, Space, Stage};

const SIDE_BY_SIDE_FROM: i32 = 64;
const ROOMY_SIDE: i32 = 40;
const ROOMY_FROM: i32 = 30;
/// Every part fits in this many rows, if it fits at all.
const MOST_LEAST_ROWS: i32 = 24;
const MOST_BESIDE: &[Place] = &[Place::Aside, Place::Roster, Place::Prompt, Place::Caption];

/// Where a part goes. One that is left out has no size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartArea {
    pub x: i32,
    pub y: i32,
    pub size: Space,
}

/// A part, and its index on the stage.
#[derive(Clone, Copy)]
struct IndexedPart<'a> {
    at: usize,
    place: Place,
    part: &'a dyn Part,
}

impl IndexedPart<'_> {
    fn least_rows(self, width: i32) -> Option<i32> {
        (0..=MOST_LEAST_ROWS).find(|&rows| self.part.fit(Space::new(width, rows)).is_some())
    }

    fn is_optional(self) -> bool {
        matches!(self.place, Place::Aside | Place::Roster)
    }
}

/// The size of each part in one column, or `None` if those that must be there do not fit.
fn sizes(members: &[IndexedPart], space: Space) -> Option<Vec<Space>> {
    let main = members.iter().position(|member| member.place == Place::Main);
    let board = main.filter(|&at| members[at].part.side_width(space) != Some(0));
    let fit = |at: usize, rows: i32| members[at].part.fit(Space::new(space.width, rows));
    let leaves_room = |left: i32| left >= 0 && main.is_none_or(|main| fit(main, left).is_some());
    let mut others: Vec<_> = (0..members.len()).filter(|&at| Some(at) != main).collect();
    others.sort_by_key(|&at| members[at].is_optional());

    // Each part gets its least rows first, and then the rows that it wants, before the main part grows.
    let (mut rows, mut left) = (vec![None; members.len()], space.height);
    for &at in &others {
        let least = members[at].least_rows(space.width);
        match least.filter(|least| leaves_room(left - least)) {
            Some(least) => (rows[at], left) = (Some(least), left - least),
            None if members[at].is_optional() => {}
            None => return None,
        }
    }
    for &at in &others {
        let Some(least) = rows[at] else { continue };
        let wanted = fit(at, members[at].part.wanted_rows(space).max(least))?.height;
        let then = left + least - wanted;
        // In a small window, a board must not shrink to make way for large words.
        let is_board_spared =
            space.height >= ROOMY_FROM || board.is_none_or(|it| fit(it, then) == fit(it, left));
        if leaves_room(then) && is_board_spared {
            (rows[at], left) = (Some(wanted), then);
        }
    }

    // The main part takes what it can, and the others share what it leaves.
    let mut sizes = vec![Space::default(); members.len()];
    if let Some(main) = main {
        sizes[main] = fit(main, left)?;
        left -= sizes[main].height;
    }
    for &at in &others {
        let Some(rows) = rows[at] else { continue };
        sizes[at] = fit(at, rows + left)?;
        left -= sizes[at].height - rows;
    }
    Some(sizes)
}

/// Puts parts in the middle of a column, with a row between them if there are enough.
fn stack(
    members: &[IndexedPart],
    corner: (i32, i32),
    space: Space,
    slots: &mut [PartArea],
) -> Option<()> {
    let sizes = sizes(members, space)?;
    let gaps = sizes.iter().filter(|size| size.height > 0).count() as i32 - 1;
    let spare = space.height - sizes.iter().map(|size| size.height).sum::<i32>();
    let gap = i32::from(spare >= gaps);
    let mut y = corner.1 + (spare - gap * gaps) / 2;
    for (member, size) in members.iter().zip(sizes).filter(|(_, size)| size.height > 0) {
        slots[member.at] = PartArea { x: corner.0 + (space.width - size.width) / 2, y, size };
        y += size.height + gap;
    }
    Some(())
}

/// The header goes across the top, the parts in the `beside` places at the right, and the rest at the left.
fn arrange(
    members: &[IndexedPart],
    window: Space,
    beside: &[Place],
    side: i32,
) -> Option<Vec<PartArea>> {
    let (mut slots, mut top) = (vec![PartArea::default(); members.len()], 0);
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for &member in members {
        if member.place == Place::Header {
            slots[member.at].size = member.part.fit(window)?;
            top = slots[member.at].size.height;
        } else if beside.contains(&member.place) {
            right.push(member);
        } else {
            left.push(member);
        }
    }
    let side = if right.is_empty() { 0 } else { side };
    let (split, height) = (window.width - side, window.height - top);
    stack(&left, (0, top), Space::new(split, height), &mut slots)?;
    stack(&right, (split, top), Space::new(side, height), &mut slots)?;
    Some(slots)
}

/// The board and the column beside it stand together, in the middle.
fn arrange_closely(
    members: &[IndexedPart],
    board: &dyn Part,
    window: Space,
    side: i32,
) -> Option<Vec<PartArea>> {
    let width = board.fit(Space { width: window.width - side, ..window })?.width + side;
    let mut slots = arrange(members, Space { width, ..window }, MOST_BESIDE, side)?;
    for slot in &mut slots {
        slot.x += (window.width - width) / 2;
    }
    Some(slots)
}

/// A slot for each part. `None` if the window is too small.
pub fn plan(stage: &Stage, window: Space) -> Option<Vec<PartArea>> {
    let parts = stage.parts.iter().enumerate();
    let members: Vec<_> =
        parts.map(|(at, (place, part))| IndexedPart { at, place: *place, part: &**part }).collect();
    let main = members.iter().find(|member| member.place == Place::Main);
    match main.and_then(|main| Some((main, main.part.side_width(window)?))) {
        Some((_, 0)) => return arrange(&members, window, &[], 0),
        Some((main, side)) => return arrange_closely(&members, main.part, window, side),
        None => {}
    }
    let mut best = arrange(&members, window, &[], 0);
    let Some(main) = main.filter(|_| window.width >= SIDE_BY_SIDE_FROM) else {
        return best;
    };
    let merit = |slots: &Vec<PartArea>| {
        let shown = slots.iter().filter(|slot| slot.size.height > 0).count();
        (shown, main.part.worth(slots[main.at].size))
    };
    let usual = (window.width / 3).clamp(24, 36);
    let wanted = members.iter().map(|member| member.part.wanted_columns(window)).max();
    for beside in [&[Place::Aside, Place::Roster], MOST_BESIDE] {
        // Captions read better in a wider column, if that costs the board nothing.
        let roomy = (beside == MOST_BESIDE).then_some((window.width / 2).min(ROOMY_SIDE));
        for side in wanted.max(roomy).filter(|&it| it > usual).into_iter().chain([usual]) {
            let other = arrange(&members, window, beside, side);
            if other.as_ref().map(merit) > best.as_ref().map(merit) {
                best = other;
            }
        }
    }
    best
}
