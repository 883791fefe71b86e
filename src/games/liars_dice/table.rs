//! The table: the players on its two sides, the bid on the felt, and the viewer's own dice in front.

use maud::{Markup, html};
use ratatui::symbols::border;

use super::{
    bid::Bid,
    dice::{Dice, HUGE, LARGE, MEDIUM, SMALL, paint_backs, row_of},
    events,
    rules::{LiarsDice, Showdown},
};
use crate::{
    engine::{Scene, Seat},
    kit::{
        parts::hue_of,
        stage::{Part, Space},
    },
    ui::{Canvas, Drawing, Hue, Ink, Needs, font, width_of},
};

/// The longest name fits, and so do five small dice.
const NARROWEST_PLACE: i32 = 19;
/// With this many rows, the bid and the viewer's dice are both large.
const COMFORTABLE_ROWS: i32 = 19;
/// On a phone, a longer name needs the cup's place, or it takes the row that the viewer's dice need.
const LONGEST_BESIDE_CUP: i32 = 12;
const EARLIER_BIDS_IN_A_BROWSER: usize = 3;
const LARGEST_FELT: Space = Space::new(86, 13);
/// The players' dice, the viewer's own, and the least rows of felt. The first that fits is used.
const STYLES: [(Space, Space, i32); 8] = [
    (LARGE, HUGE, 11),
    (MEDIUM, HUGE, 9),
    (MEDIUM, LARGE, 7),
    // For a showdown or a watcher, with no dice of their own to make room for.
    (MEDIUM, HUGE, 5),
    (SMALL, LARGE, 5),
    (SMALL, MEDIUM, 5),
    (SMALL, MEDIUM, 1),
    (SMALL, SMALL, 1),
];

/// One player's place at the table.
struct Place {
    name: String,
    hue: Hue,
    absence: &'static str,
    dice: usize,
    /// `None` while the dice are under their cup.
    shown: Option<Dice>,
    /// Their last bid, or that they are out.
    remark: String,
    /// It is their turn, or they have lost the showdown.
    is_marked: bool,
}

impl Place {
    fn new(scene: &Scene, seat: Seat, dice: usize) -> Self {
        let player = scene.public::<LiarsDice>().players[seat.index()];
        let absence = match scene.is_away(seat) {
            _ if player.is_played_for() => " (played for)",
            true => " (away)",
            false => "",
        };
        let (hue, remark) = if dice > 0 { (hue_of(seat), "") } else { (Hue::Grey, "out") };
        let (name, remark) = (scene.subject(seat).into(), remark.into());
        Self { name, hue, absence, dice, shown: None, remark, is_marked: false }
    }

    fn draw(&self, canvas: &mut Canvas, die: Space) {
        let (mut name, mut remark) = (format!("{}{}", self.name, self.absence), &*self.remark);
        if width_of(&name) + 2 > canvas.width {
            (name, remark) = (self.name.clone(), "away");
        }
        let (rule, mark, ink) = match self.is_marked {
            true => (" ", "►", self.hue.fill()),
            false => ("─", "", self.hue.ink()),
        };
        canvas.rows(0, 1).fill(rule, ink);
        canvas.centred(0, &format!("{mark} {name} "), ink.bold());
        let (mut row, ink) = (canvas.rows(1, die.height), self.hue.ink());
        match self.shown.as_ref().filter(|_| self.dice > 0) {
            Some(dice) => dice.paint(&mut row),
            None if die == SMALL => {
                row.centred_spans(0, &[(&"■ ".repeat(self.dice), ink), (remark, Ink::BOLD)])
            }
            None => paint_backs(&mut row, self.dice, die, ink),
        }
        if die != SMALL {
            canvas.centred(1 + die.height, remark, Ink::BOLD);
        }
    }

    fn html(&self) -> Markup {
        html! {
            li class={ (self.hue.class()) @if self.is_marked { " marked" } @if self.shown.is_none() { " covered" } @if width_of(&self.name) > LONGEST_BESIDE_CUP { " long" } } {
                bdi { (self.name) (self.absence) }
                @match &self.shown {
                    Some(dice) => (dice.markup()),
                    None => span.backs role="img" aria-label={ "Dice: " (self.dice) } { @for _ in 0..self.dice { i {} } },
                }
                b { (self.remark) }
            }
        }
    }
}

/// In the order of play, with the viewer last so that they sit by their own dice.
fn seats(scene: &Scene) -> impl Iterator<Item = Seat> + use<> {
    let count = scene.public::<LiarsDice>().players.len();
    let first = scene.seat().map_or(0, |seat| seat.index() + 1);
    (first..first + count).map(move |at| Seat::at(at % count))
}

struct Layout {
    die: Space,
    place: Space,
    /// How many places stand side by side.
    across: usize,
    felt_rows: i32,
    height: i32,
}

pub struct Table {
    round: u32,
    places: Vec<Place>,
    /// A count and a face: the standing bid, or what a showdown has found so far.
    tally: Option<(u32, u8)>,
    caption: String,
    /// The bids before the standing one, newest first, each with its bidder.
    earlier: Vec<(String, Bid)>,
    hand: Dice,
    is_showdown: bool,
}

impl Table {
    pub fn during_bids(scene: &Scene) -> Self {
        let (table, mut places) = (scene.public::<LiarsDice>(), Vec::new());
        for seat in seats(scene) {
            let mut place = Place::new(scene, seat, table.players[seat.index()].dice);
            if let Some(hands) = &table.open_hands {
                place.shown = Some(Dice { faces: hands[seat.index()].clone(), bid: table.bid() });
            }
            if let Some((_, bid)) = table.bids.iter().rfind(|(bidder, _)| *bidder == seat) {
                place.remark = bid.to_string();
            }
            places.push(Place { is_marked: table.turn == Some(seat), ..place });
        }
        let caption = match table.bids.last() {
            Some(&(seat, bid)) => events::bid_made(scene, seat, bid),
            None if table.turn.is_some() => "No bid yet".into(),
            None => "Game over".into(),
        };
        let hand = scene.private::<LiarsDice>().filter(|_| table.turn.is_some());
        let hand = Dice::of(hand.map_or(&[], Vec::as_slice));
        let tally = table.bid().map(|bid| (bid.count(), bid.face()));
        let earlier = table.bids.iter().rev().skip(1).take(LARGEST_FELT.height as usize);
        let earlier = earlier.map(|&(seat, bid)| (scene.subject(seat).into(), bid)).collect();
        Self { round: table.round, places, tally, caption, earlier, hand, is_showdown: false }
    }

    /// `lifted` is how many of the cups have been lifted.
    pub fn at_showdown(scene: &Scene, shown: &Showdown, lifted: usize) -> Self {
        let (mut places, mut found, is_done) = (Vec::new(), 0, lifted == shown.hands.len());
        for seat in seats(scene) {
            let hand = &shown.hands[seat.index()];
            let mut place = Place::new(scene, seat, hand.len());
            if places.len() < lifted {
                place.shown = Some(Dice { faces: hand.clone(), bid: Some(shown.bid) });
                found += shown.bid.matches_in(hand);
            }
            places.push(Place { is_marked: is_done && seat == shown.loser(), ..place });
        }
        let caption = match is_done {
            true => format!("The bid was {bid}", bid = shown.bid),
            false => format!("{dice} so far", dice = shown.bid.dice_in_words(found)),
        };
        let (tally, earlier, hand) = (Some((found, shown.bid.face())), Vec::new(), Dice::of(&[]));
        Self { round: shown.round, places, tally, caption, earlier, hand, is_showdown: true }
    }

    fn title(&self) -> String {
        match self.places.iter().map(|place| place.dice).sum::<usize>() {
            1 => format!("Round {round}: 1 die", round = self.round),
            dice => format!("Round {round}: {dice} dice", round = self.round),
        }
    }

    /// The places beyond the felt, and those before it.
    fn sides(&self) -> [&[Place]; 2] {
        self.places.split_at(self.places.len().div_ceil(2)).into()
    }

    fn layout(&self, space: Space) -> Option<Layout> {
        let most_dice = self.places.iter().map(|place| place.dice).max().unwrap_or(0);
        let [far, near] = self.sides().map(<[Place]>::len);
        STYLES.into_iter().find_map(|(die, own_die, least_felt)| {
            let width = row_of(most_dice, die).width.max(NARROWEST_PLACE);
            let place = Space::new(width, die.height + if die == SMALL { 1 } else { 2 });
            // Hands that are on show must not run together.
            let gap = if self.is_showdown || die != SMALL { 2 } else { 1 };
            let width_with = |across: usize| (width + gap) * across as i32 - gap;
            let across = if width_with(far) <= space.width { far } else { 2 };
            let mut hand = row_of(self.hand.faces.len(), own_die);
            if hand.height == HUGE.height {
                // A margin above and below.
                hand.height += 2;
            }
            let rest =
                (far.div_ceil(across) + near.div_ceil(across)) as i32 * place.height + hand.height;
            // An odd number of rows keeps the bid in the middle.
            let felt_rows = ((space.height - rest - 1) | 1).min(LARGEST_FELT.height);
            let fits = felt_rows >= least_felt && width_with(across).max(hand.width) <= space.width;
            fits.then_some(Layout { die, place, across, felt_rows, height: rest + felt_rows })
        })
    }

    fn draw_felt(&self, canvas: &mut Canvas) {
        let ink = if canvas.look().has_colour() { Hue::Green.fill() } else { Ink::PLAIN };
        canvas.fill(" ", ink);
        if canvas.height < 5 {
            return canvas.centred(canvas.height / 2, &self.caption, ink.bold());
        }
        let mut inside = canvas.frame(border::ROUNDED, &self.title(), ink);
        let Some((count, face)) = self.tally else { return inside.large(&self.caption, ink) };
        let (middle, rows, number) = (inside.width / 2, inside.height, count.to_string());
        let width = font::width(&number) * if rows >= 5 { 2 } else { 1 };
        inside.part(middle - 3 - width, 0, width, rows).large(&number, ink);
        inside.text(middle, rows / 2, "×", ink.bold());
        let die = if rows >= HUGE.height && middle > HUGE.width + 3 { HUGE } else { MEDIUM };
        let mut place = inside.part(middle + 3, (rows - die.height) / 2, die.width, die.height);
        Dice::of(&[face]).paint(&mut place);
        let left = middle + die.width + 5;
        self.draw_earlier(&mut inside.part(left, 0, inside.width - left - 1, rows), ink);
        canvas.centred(canvas.height - 1, &format!(" {} ", self.caption), ink.bold());
    }

    /// A name that is too long is left out, and in a narrow window so are the bids.
    fn draw_earlier(&self, canvas: &mut Canvas, ink: Ink) {
        if canvas.width < width_of("40 threes") {
            return;
        }
        for (y, (bidder, bid)) in (0..canvas.height).zip(&self.earlier) {
            let named = format!("{bidder}: {bid}");
            let line = if width_of(&named) <= canvas.width { named } else { bid.to_string() };
            canvas.right(y, &line, ink);
        }
    }
}

/// Returns the row after the places. The near side runs from the right, so that play goes clockwise.
fn draw_side(canvas: &mut Canvas, mut y: i32, side: &[Place], layout: &Layout) -> i32 {
    let Space { width, height } = layout.place;
    let pitch = ((canvas.width - width) / (layout.across as i32 - 1).max(1)).min(width + 8);
    let step = if y > 0 && side.len() <= layout.across { -pitch } else { pitch };
    for row in side.chunks(layout.across) {
        let first = (canvas.width - width - step * (row.len() as i32 - 1)) / 2;
        for (at, place) in (0..).zip(row) {
            place.draw(&mut canvas.part(first + at * step, y, width, height), layout.die);
        }
        y += height;
    }
    y
}

impl Part for Table {
    fn fit(&self, space: Space) -> Option<Space> {
        space.rows(self.layout(space)?.height)
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let shown = scene.public::<LiarsDice>().shown.as_ref();
        if let Some(shown) = shown.filter(|_| self.is_showdown && !canvas.look().motion) {
            *self = Self::at_showdown(scene, shown, shown.hands.len());
        }
        let Some(layout) = self.layout(Space::of(canvas)) else { return };
        let ([far, near], rows) = (self.sides(), layout.felt_rows);
        let y = draw_side(canvas, 0, far, &layout);
        let width = LARGEST_FELT.width.min(canvas.width - 2);
        self.draw_felt(&mut canvas.rows(y, rows).middle(width, rows));
        let y = draw_side(canvas, y + rows, near, &layout);
        self.hand.paint(&mut canvas.rows(y, canvas.height - y));
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        let [far, near] =
            self.sides().map(|side| html! { ul.places { @for place in side { (place.html()) } } });
        html! {
            div.dice-table.crowd[self.places.len() > 4].few[self.places.len() < 4].showdown[self.is_showdown] tabindex="0" role="group" aria-label="The table"
                id={ @if self.is_showdown { "showdown-" } @else { "round-" } (self.round) }
                data-sound=[self.is_showdown.then_some("call")]
            {
                (far)
                div.felt {
                    @if let Some((count, face)) = self.tally {
                        p.tally id={ "tally-" (count) "-" (face) } { (count) " ×" (Dice::of(&[face]).markup()) }
                    }
                    p { bdi { (self.caption) } small { (self.title()) } }
                    @if !self.earlier.is_empty() { ol.earlier tabindex="0" aria-label="The bids before" {
                        @for (bidder, bid) in self.earlier.iter().take(EARLIER_BIDS_IN_A_BROWSER) { li { bdi { (bidder) } ": " (bid) } }
                    } }
                }
                (near)
                @if !self.hand.faces.is_empty() {
                    div.own-dice role="group" aria-label="Your dice" { (self.hand.markup()) }
                }
            }
        }
    }

    fn side_width(&self, _: Space) -> Option<i32> {
        Some(0)
    }

    fn needs(&self, _: i32, usual: Needs) -> Needs {
        Needs { comfortable_height: usual.comfortable_height.max(COMFORTABLE_ROWS), ..usual }
    }
}
