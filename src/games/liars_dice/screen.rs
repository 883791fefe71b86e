//! A match on the screen: who is at the table, the bids so far, and the viewer's own dice.

use super::{
    bid::{Bid, FACES},
    die_face, html, narrator,
    rules::{Action, DiceView, LiarsDice, Showdown},
    showdown,
};
use crate::{
    engine::{Scene, Seat},
    term::Key,
    ui::{
        Canvas, Controls, Drawing, GameScreen, Hint, Hue, Ink, KeyAction, Needs, Press, Response,
        keys::{ARROWS, DOWN, LEFT, PLAY, RIGHT, UP},
        widgets::shortened,
    },
};

pub const LIAR: KeyAction =
    KeyAction::new("liars-dice.liar", &[Key::Char('l')], "liar!", "call the last bid a lie");
/// Under the panels: the dice, a line of words, and the bid being chosen.
const OWN_ROWS: i32 = 5 + 1 + 2;
const FEWEST_PANEL_ROWS: i32 = 6;

#[derive(Default)]
pub struct DiceScreen {
    /// What the player has dialled, which may since have become too low.
    chosen: Option<(u32, Bid)>,
    /// The last round whose dice the player has turned away from.
    dismissed: u32,
}

pub fn is_own_turn(scene: &Scene) -> bool {
    scene.playing() && scene.public::<LiarsDice>().turn == scene.seat()
}

fn draw_players(panel: &mut Canvas, scene: &Scene, table: &DiceView) {
    let dice_width = if table.open_hands.is_some() && panel.width >= 32 { 19 } else { 5 };
    for (y, (seat, player)) in (0..).zip((0..).map(Seat).zip(&table.players)) {
        let (is_turn, right) = (table.turn == Some(seat), panel.width - dice_width);
        let ink = match player.dice {
            0 => Ink::QUIET,
            _ if is_turn => Hue::Pink.ink().bold(),
            _ => Ink::PLAIN,
        };
        let absence = match scene.is_away(seat) {
            _ if player.is_played_for() => " (played for)",
            true => " (away)",
            false => "",
        };
        let name = format!("{}{absence}", scene.subject(seat));
        panel.spans(
            0,
            y,
            &[(if is_turn { "►" } else { " " }, ink), (&shortened(&name, right - 2), ink)],
        );
        let mut place = panel.part(right, y, dice_width, 1);
        match table.open_hands.as_ref().map(|hands| &hands[seat.index()]) {
            _ if player.dice == 0 => _ = place.text(0, 0, "out", Ink::QUIET),
            Some(hand) if dice_width > 5 => die_face::draw_dice(&mut place, hand, table.bid()),
            Some(hand) => {
                _ = place.text(0, 0, &hand.iter().map(u8::to_string).collect::<String>(), Ink::BOLD)
            }
            None => _ = place.text(0, 0, &"■".repeat(player.dice), ink),
        }
    }
}

/// The newest is at the top.
fn draw_bids(panel: &mut Canvas, scene: &Scene, table: &DiceView) {
    if table.bids.is_empty() {
        panel.text(0, 0, "None yet.", Ink::QUIET);
    }
    for (y, &(seat, bid)) in (0..panel.height).zip(table.bids.iter().rev()) {
        let ink = if y == 0 { Ink::WIN } else { Ink::PLAIN };
        panel.text(0, y, &format!("{:2} ×", bid.count()), ink);
        die_face::draw_dice(
            &mut panel.part(5, y, 3, 1),
            &[bid.face()],
            Some(bid).filter(|_| y == 0),
        );
        panel.text(9, y, scene.subject(seat), if y == 0 { Ink::BOLD } else { Ink::QUIET });
    }
}

/// To be read from across a room.
fn draw_last_bid(canvas: &mut Canvas, scene: &Scene, table: &DiceView) {
    let Some(&(seat, bid)) = table.bids.last() else { return };
    let middle = canvas.width / 2;
    canvas.centred(0, &format!("{}: {bid}", scene.subject(seat)), Ink::BOLD);
    canvas.part(middle - 18, 2, 16, 5).large(&bid.count().to_string(), Ink::WIN);
    canvas.text(middle - 1, 4, "×", Ink::WIN);
    let mut die = canvas.part(middle + 5, 2, die_face::width_of_large(1), 5);
    die_face::draw_dice(&mut die, &[bid.face()], Some(bid));
}

impl DiceScreen {
    /// What Enter would bid: the player's choice, or the least that is allowed on its face.
    fn bid(&self, table: &DiceView) -> Option<Bid> {
        let raises = table.lowest_raises();
        let chosen = self.chosen.filter(|(round, _)| *round == table.round).map(|(_, bid)| bid);
        let least =
            raises.iter().find(|raise| chosen.is_some_and(|chosen| chosen.face() == raise.face()));
        least.map(|&least| least.max(chosen.unwrap_or(least))).or(raises.first().copied())
    }

    fn dial(&mut self, table: &DiceView, count: u32, face: u8) -> Response {
        if let Ok(bid) = Bid::new(count.clamp(1, table.dice_in_play()), face.into()) {
            self.chosen = Some((table.round, bid));
        }
        Response::Redraw
    }

    /// A count that the player has not raised follows the face down, as well as up.
    fn dial_face(&mut self, table: &DiceView, bid: Bid, face: u8) -> Response {
        let count = if table.lowest_raises().contains(&bid) { 1 } else { bid.count() };
        self.dial(table, count, face)
    }

    /// The last challenge, while it is what the viewer should be looking at.
    fn showdown<'a>(&self, scene: &'a Scene) -> Option<&'a Showdown> {
        let table = scene.public::<LiarsDice>();
        let shown = table.shown.as_ref()?;
        let is_in_sight = match table.turn {
            None => {
                shown.round == table.round
                    && !table
                        .players
                        .iter()
                        .any(|player| player.gave_up && player.out_in == Some(table.round))
            }
            Some(_) if scene.replay => shown.round + 1 == table.round && table.bids.is_empty(),
            Some(_) => {
                scene.now.since(shown.at) < showdown::ON_SHOW && shown.round != self.dismissed
            }
        };
        is_in_sight.then_some(shown)
    }

    fn draw_dial(&self, row: &mut Canvas, table: &DiceView) {
        let Some(bid) = self.bid(table) else {
            return row.centred(0, "Nothing is higher: call it a lie.", Ink::BOLD);
        };
        let mut dial = row.middle(36, row.height);
        let mut button = |x: i32, text: &str, press: Option<Press>, ink: Ink| {
            let mut place = dial.part(x, 0, text.chars().count() as i32 + 1, 2);
            place.on_click(press);
            place.text(0, 0, text, ink);
        };
        button(0, " - ", Some(Press::Action(DOWN)), Hue::Cyan.fill());
        button(4, &format!("{:2}", bid.count()), None, Ink::FOCUS);
        button(7, " + ", Some(Press::Action(UP)), Hue::Cyan.fill());
        button(12, "×", None, Ink::PLAIN);
        for (x, face) in (15..).step_by(4).zip(FACES) {
            let (text, ink) = if face == bid.face() {
                (format!("[{face}]"), Hue::Cyan.fill().bold())
            } else {
                (format!(" {face} "), Ink::PLAIN)
            };
            button(x, &text, Some(Press::Pick(face.into())), ink);
        }
    }

    fn draw_own(&self, canvas: &mut Canvas, scene: &Scene, table: &DiceView) {
        let hand = scene
            .private::<LiarsDice>()
            .filter(|_| table.turn.is_some())
            .map_or(&[][..], Vec::as_slice);
        let dice_rows = if hand.is_empty() { 1 } else { (canvas.height - 3).clamp(3, 5) };
        die_face::draw_dice(
            &mut canvas.rows(0, dice_rows).middle(die_face::width_of_large(hand.len()), dice_rows),
            hand,
            None,
        );
        let (words, ink) = match self.bid(table).filter(|_| is_own_turn(scene)) {
            Some(bid) if table.bids.is_empty() => {
                (format!("Your turn. Open with {bid}?"), Ink::FOCUS)
            }
            Some(bid) => (format!("Your turn. Bid {bid}, or liar?"), Ink::FOCUS),
            None if table.turn.is_none() => (narrator::standing(scene), Ink::WIN),
            None => (narrator::standing(scene), Ink::PLAIN),
        };
        canvas.centred(dice_rows, &words, ink);
        if is_own_turn(scene) {
            self.draw_dial(&mut canvas.rows(dice_rows + 1, 2), table);
        }
    }
}

impl GameScreen for DiceScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let table = scene.public::<LiarsDice>();
        if let Some(shown) = self.showdown(scene) {
            let since = scene.now.since(shown.at);
            if scene.ticking && table.turn.is_some() {
                canvas.repaint_screen_after(showdown::ON_SHOW.saturating_sub(since));
            }
            let is_animated = scene.ticking && canvas.look().motion;
            return showdown::draw(canvas, scene, shown, is_animated.then_some(since));
        }
        let panel_rows = (table.players.len() as i32 + 2)
            .max(FEWEST_PANEL_ROWS.max(canvas.height - OWN_ROWS).min(12));
        let bid_rows = if canvas.height >= panel_rows + OWN_ROWS + 8 { 8 } else { 0 };
        let mut stage = canvas.middle(72, bid_rows + panel_rows + OWN_ROWS);
        draw_last_bid(&mut stage.rows(0, bid_rows), scene, table);
        let mut stage = stage.rows(bid_rows, stage.height - bid_rows);
        let split = stage.width / 2 + if table.open_hands.is_some() { stage.width / 16 } else { 0 };
        let title = format!(
            "Round {}: {}",
            table.round,
            narrator::dice_in_words(table.dice_in_play() as usize)
        );
        let mut players = stage.part(0, 0, split, panel_rows);
        draw_players(
            &mut players.panel(if split >= 22 {
                &title
            } else {
                title.rsplit(": ").next().unwrap_or_default()
            }),
            scene,
            table,
        );
        let mut bids = stage.part(split, 0, stage.width - split, panel_rows);
        draw_bids(&mut bids.panel("Bids"), scene, table);
        if let Some(due) = table.clock()
            && !scene.replay
        {
            bids.part(bids.width - 7, 0, 5, 1).move_clock(scene.time_until(due), scene.ticking);
        }
        self.draw_own(&mut stage.rows(panel_rows, stage.height - panel_rows), scene, table);
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        match self.showdown(scene) {
            Some(shown) => html::showdown(scene, shown),
            None => html::round(scene, self.bid(scene.public::<LiarsDice>())),
        }
    }

    fn controls(&self, playing: bool) -> Controls {
        if !playing {
            return Controls::default();
        }
        let advice = "Up and Down change the count, and Left and Right the face.";
        Controls { typed_moves: "23456", advice, ..Controls::of(&[ARROWS, &[PLAY, LIAR]]) }
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        let table = scene.public::<LiarsDice>();
        if !scene.playing() {
            return Response::Ignored;
        } else if let Some(shown) = self.showdown(scene)
            && matches!(press, Press::Action(PLAY | LIAR | LEFT | RIGHT | UP | DOWN))
        {
            // Nobody should bid on dice that they have not seen.
            self.dismissed = shown.round;
            return Response::Redraw;
        }
        match (press, self.bid(table)) {
            (Press::Action(LIAR), _) => Response::act(Action::Liar),
            (Press::Action(PLAY), Some(bid)) => Response::act(Action::Bid(bid)),
            (Press::Action(UP), Some(bid)) => self.dial(table, bid.count() + 1, bid.face()),
            (Press::Action(DOWN), Some(bid)) => self.dial(table, bid.count() - 1, bid.face()),
            (Press::Action(LEFT), Some(bid)) => self.dial_face(table, bid, bid.face() - 1),
            (Press::Action(RIGHT), Some(bid)) => self.dial_face(table, bid, bid.face() + 1),
            (Press::Pick(face), Some(bid)) => self.dial_face(table, bid, face as u8),
            (Press::Typed(Key::Char(face @ '2'..='6')), Some(bid)) => {
                self.dial_face(table, bid, face as u8 - b'0')
            }
            _ => Response::Ignored,
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if scene.playing() && self.showdown(scene).is_some() {
            return vec![PLAY.labelled("go on")];
        } else if !is_own_turn(scene) {
            return Vec::new();
        }
        let mut hints = vec![PLAY.labelled("bid")];
        hints.extend(scene.public::<LiarsDice>().bid().map(|_| LIAR.hint()));
        hints.push(Hint::of(ARROWS, "change"));
        hints
    }

    fn help(&self) -> &'static str {
        "Everyone rolls in secret. In turn, bid that all the dice together hold at least so many of a \
         face. Ones are wild. A bid must raise the count, or keep it and raise the face.\n\n\
         Or call the last bid a lie, and all the dice are shown. If the bid stands you lose a die, \
         and otherwise the bidder does. The last with any dice wins.\n\n\
         About a third of the dice that you cannot see will match. Among people a turn has a clock: \
         then the lowest raise is made for you."
    }

    fn needs(&self, scene: &Scene, _: i32) -> Needs {
        let panel_rows =
            (scene.public::<LiarsDice>().players.len() as i32 + 2).max(FEWEST_PANEL_ROWS);
        Needs {
            height: panel_rows + OWN_ROWS - 2,
            comfortable_height: 10 + OWN_ROWS,
            ..Needs::USUAL
        }
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        let has_dice = scene.private::<LiarsDice>().is_some_and(|hand| !hand.is_empty());
        scene.playing() && has_dice && scene.public::<LiarsDice>().due.is_some()
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        is_own_turn(scene)
    }
}
