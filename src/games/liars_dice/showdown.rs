//! The showing of the dice: one cup after another is lifted, and the count climbs.

use std::time::Duration;

use super::{
    die_face::{self, LARGE, SMALL_WIDTH},
    narrator,
    rules::{MOST_DICE, Showdown},
};
use crate::{
    engine::{Scene, Seat},
    ui::{
        Canvas, Hue, Ink,
        widgets::{shortened, wrapped},
    },
};

/// All the cups are lifted within this time, however many there are.
const LIFTING: Duration = Duration::from_millis(1800);
pub const ON_SHOW: Duration = Duration::from_millis(4800);
const NAME_WIDTH: i32 = 12;

/// `since` is the time since the call, while that is worth animating.
pub fn draw(canvas: &mut Canvas, scene: &Scene, shown: &Showdown, since: Option<Duration>) {
    let hands: Vec<_> =
        (0..).map(Seat).zip(&shown.hands).filter(|(_, hand)| !hand.is_empty()).collect();
    let each = LIFTING / (hands.len() as u32 + 1);
    let lifted =
        since.map_or(hands.len(), |since| hands.len().min(since.div_duration_f32(each) as usize));
    if lifted < hands.len() {
        canvas.repaint_after(each / 2);
    }

    let (challenge, count) = (narrator::challenge(scene, shown), hands.len() as i32);
    let text_rows = wrapped(&challenge, canvas.width).len() as i32 + 5;
    let large_width = NAME_WIDTH + die_face::width_of_large(MOST_DICE);
    let (width, rows_each) = match (canvas.height - text_rows) / count.max(1) {
        4.. if canvas.width >= large_width => (large_width, LARGE.1 + 1),
        2.. => (NAME_WIDTH + MOST_DICE as i32 * (SMALL_WIDTH + 1), 2),
        _ => (NAME_WIDTH + MOST_DICE as i32 * (SMALL_WIDTH + 1), 1),
    };
    let mut stage = canvas.middle(canvas.width, text_rows + count * rows_each);
    let mut y = stage.centred_paragraph(0, &challenge, Hue::Pink.ink().bold()) + 1;
    let left = (stage.width - width) / 2;
    for (at, &(seat, hand)) in hands.iter().enumerate() {
        let height = if rows_each > LARGE.1 { LARGE.1 } else { 1 };
        let ink =
            if lifted == hands.len() && seat == shown.loser() { Ink::ERROR } else { Ink::BOLD };
        stage.text(left, y + height / 2, &shortened(scene.subject(seat), NAME_WIDTH - 1), ink);
        let mut place = stage.part(left + NAME_WIDTH, y, width - NAME_WIDTH, height);
        if at >= lifted {
            place.text(0, height / 2, &" ■  ".repeat(hand.len()), Ink::QUIET);
        } else {
            die_face::draw_dice(&mut place, hand, Some(shown.bid));
        }
        y += rows_each;
    }
    y += i32::from(rows_each == 1);
    if lifted < hands.len() {
        let so_far = hands[..lifted].iter().map(|(_, hand)| shown.bid.matches_in(hand)).sum();
        return stage.centred(y, &format!("{} so far", shown.bid.dice_in_words(so_far)), Ink::BOLD);
    }
    y = stage.centred_paragraph(y, &narrator::verdict(scene, shown), Ink::WIN);
    if scene.outcome.is_some() {
        stage.centred(
            y,
            &format!(" {} ", narrator::standing(scene).replace('.', "!")),
            Hue::Gold.fill().bold(),
        );
    }
}
