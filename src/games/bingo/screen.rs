//! A round on the screen.

use std::time::Duration;

use maud::html;
use ratatui::layout::Rect;

use super::{
    card::{Balls, Card, MOST_CARDS},
    card_face::{Face, Spread},
    dauber::{self, Begun, CLAIM, Dauber},
    panels::{self, BALL},
    rules::{Bingo, Daub, Hand, Phase, Preference},
    view::{Floor, own_hand},
    word_card, words,
};
use crate::{
    base::text::counted,
    engine::{MatchTime, Scene, Seat, Slot, erased},
    term::Key,
    ui::{
        Canvas, Controls, Drawing, GameScreen, Hint, Hue, Ink, KeyAction, Needs, Press, Response,
        keys::{BACK, CONFIRM, LOOK_AWAY},
    },
};

pub const OTHERS: KeyAction =
    KeyAction::new("bingo.others", &[Key::Tab], "others", "see other people's cards");
/// No ball has this number.
pub const OWN_CARDS: usize = 255;
const OTHERS_BACK: KeyAction =
    KeyAction::new("bingo.others-back", &[Key::BackTab], "back", "see the cards before");
pub const CARDS: KeyAction = KeyAction::new(
    "bingo.cards",
    &[Key::Char('c')],
    "cards",
    "change how many cards you get next round",
);
pub const PROOF: KeyAction =
    KeyAction::new("bingo.proof", &[Key::Char('f')], "fair draw", "check that the draw was fair");

pub const REACTIONS: [(KeyAction, &str); 3] = [
    crate::ui::keys::REACTIONS[0],
    (
        KeyAction::new("bingo.so-close", &[Key::Char('s')], "so close", "say that you are close"),
        "* is so close *",
    ),
    crate::ui::keys::REACTIONS[1],
];
const BETWEEN_REACTIONS: Duration = Duration::from_secs(2);

const SIDE_WIDTH: i32 = 26;
const SIDE_BY_SIDE_FROM: i32 = 72;

/// Where the parts that a call can change were last drawn.
#[derive(Default)]
struct Areas {
    /// The ball, the recent calls and the jackpot.
    calls: Vec<Rect>,
    board: Option<Rect>,
    closest: Rect,
    prize: Rect,
    cards: Vec<(Spread, Rect)>,
}

#[derive(Default)]
pub struct BingoScreen {
    areas: Areas,
    dauber: Dauber,
    /// Whose cards are on show: 0 is the first on show, and then the others' by seat.
    page: usize,
    reacted: Option<MatchTime>,
    cards_next: Option<usize>,
    proof: bool,
}

fn daubing(scene: &Scene) -> Option<&Hand> {
    let marks_by_hand = scene.playing() && scene.public::<Bingo>().daub == Daub::Manual;
    if marks_by_hand { own_hand(scene) } else { None }
}

/// The viewer, or for someone who only watches, whoever is closest to winning.
fn first_on_show(scene: &Scene) -> Option<Seat> {
    scene.seat().or(scene.public::<Bingo>().closest.first().map(|&(_, seat)| seat))
}

impl BingoScreen {
    fn faces_of<'a>(&self, scene: &'a Scene, seat: Seat) -> Vec<Face<'a>> {
        let (floor, own) = (scene.public::<Bingo>(), scene.is_mine(seat));
        let Some(hand) = own_hand(scene).filter(|_| own).or(floor.hands.get(seat.index())) else {
            return Vec::new();
        };
        let win = floor.just_won().filter(|win| win.winners.contains(&seat));
        let (columns, (x, y)) = (floor.style.grid().0, self.dauber.cursor);
        let has_cursor = own && daubing(scene).is_some();
        let face = |(number, card): (usize, &'a Card)| Face {
            mark: scene.wears(seat, Slot::Mark),
            card,
            owner: if own { "Your card" } else { scene.name(seat) },
            own,
            pattern: floor.pattern,
            marked: floor.marked(hand),
            winning: win.map_or(0, |win| {
                card.completed(win.pattern, Balls::of(&floor.called[..win.calls]))
            }),
            // Where people mark their own cards, finding the number is the game.
            newest: floor.called.last().copied().filter(|&ball| floor.marked(hand).has(ball)),
            cursor: (has_cursor && x / columns == number).then_some(y * columns + x % columns),
        };
        hand.cards.iter().enumerate().map(face).collect()
    }

    /// A win of the viewer's own brings their cards back.
    fn page(&self, scene: &Scene) -> usize {
        let floor = scene.public::<Bingo>();
        let has_won =
            floor.just_won().is_some_and(|win| win.winners.iter().any(|&it| scene.is_mine(it)));
        if has_won && !scene.replay { 0 } else { self.page % floor.hands.len().max(1) }
    }

    /// One player's cards, and on the first page someone else's winning one beside them.
    fn faces<'a>(&self, scene: &'a Scene) -> Vec<Face<'a>> {
        let floor = scene.public::<Bingo>();
        let (first, page) = (first_on_show(scene), self.page(scene));
        let others = (0..floor.hands.len()).map(Seat::at).filter(|&seat| Some(seat) != first);
        let seat = first.into_iter().chain(others).nth(page);
        let mut faces = seat.map(|seat| self.faces_of(scene, seat)).unwrap_or_default();
        let winner = floor.just_won().and_then(|win| win.winners.first());
        if let Some(&winner) = winner
            && page == 0
            && faces.iter().all(|face| face.winning == 0)
        {
            faces.truncate(if floor.has_words() { 0 } else { MOST_CARDS - 1 });
            faces.extend(self.faces_of(scene, winner).into_iter().find(|face| face.winning != 0));
        }
        faces
    }

    fn draw_cards(&mut self, canvas: &mut Canvas, spread: Spread, faces: &[Face]) {
        let (width, height) = spread.size(faces.len());
        let mut table = canvas.middle(width, height);
        for (slot, face) in (0..).zip(faces) {
            let mut place = spread.place(&mut table, slot);
            self.areas.cards.push((spread, place.area()));
            if !place.is_hidden() {
                spread.draw(&mut place, face);
            }
        }
    }

    /// Draws a part that each call changes.
    fn draw_calls(&mut self, part: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        self.areas.calls.push(part.area());
        if !part.is_hidden() {
            draw(part);
        }
    }

    fn draw_closest(&mut self, part: &mut Canvas, scene: &Scene) {
        self.areas.closest = part.area();
        if !part.is_hidden() {
            panels::draw_closest(part, scene, scene.public::<Bingo>());
        }
    }

    /// The cards, then the ball and the rest, and then every number if that costs the cards nothing.
    fn draw_wide(&mut self, canvas: &mut Canvas, scene: &Scene, faces: &[Face]) {
        let (floor, height) = (scene.public::<Bingo>(), canvas.height);
        let Some(spread) =
            Spread::fitting(floor.style, faces.len(), canvas.width - SIDE_WIDTH, height)
        else {
            return self.draw_upright(canvas, scene, faces);
        };
        let (board_width, board_height) = panels::board_size(floor.style);
        let beside_board = Spread::fitting(
            floor.style,
            faces.len(),
            canvas.width - SIDE_WIDTH - board_width,
            height,
        );
        let beside_board =
            beside_board.filter(|smaller| board_height <= height && smaller.is_as_tall_as(spread));
        let board_width = if beside_board.is_some() { board_width } else { 0 };
        let spread = beside_board.unwrap_or(spread);
        let (cards_width, cards_height) = spread.size(faces.len());
        let cards_width = cards_width.min(canvas.width - SIDE_WIDTH - board_width);
        let mut hall = canvas.middle(cards_width + SIDE_WIDTH + board_width, cards_height.max(18));
        let height = hall.height;
        self.draw_cards(&mut hall.part(0, 0, cards_width, height), spread, faces);
        if board_width > 0 {
            let mut part = hall.part(cards_width + SIDE_WIDTH, 0, board_width, height);
            self.areas.board = Some(part.area());
            if !part.is_hidden() {
                panels::draw_board(&mut part, floor);
            }
        }
        let mut side = hall.part(cards_width, 0, SIDE_WIDTH, height);
        self.draw_calls(&mut side.part(0, 0, BALL.0, BALL.1), |part| {
            panels::draw_ball(part, scene, floor)
        });
        let mut goal = side.part(BALL.0 + 1, 0, SIDE_WIDTH - BALL.0 - 1, BALL.1);
        if !goal.is_hidden() {
            goal.centred(0, floor.pattern.short_name(floor.style), Ink::BOLD);
            panels::draw_pattern(&mut goal.rows(1, 5), floor.pattern, floor.style);
        }
        self.draw_calls(&mut side.rows(BALL.1, 1), |part| panels::draw_recent(part, floor, false));
        self.draw_closest(&mut side.rows(BALL.1 + 1, height - BALL.1 - 3), scene);
        self.areas.prize = side.locate(0, height - 2, SIDE_WIDTH, 2);
        self.draw_calls(&mut side.part(1, height - 2, SIDE_WIDTH - 1, 2), |part| {
            part.text(
                0,
                0,
                &format!("Prize: {}.", counted(floor.prize, "ticket")),
                Hue::Gold.ink(),
            );
            if let Some(jackpot) =
                floor.jackpot.filter(|jackpot| floor.called.len() <= jackpot.within_calls)
            {
                part.text(
                    0,
                    1,
                    &format!("Jackpot {} by call {}", jackpot.tickets, jackpot.within_calls),
                    Hue::Gold.ink(),
                );
            }
        });
    }

    /// The ball and the list over the cards, unless the cards need those rows.
    fn draw_upright(&mut self, canvas: &mut Canvas, scene: &Scene, faces: &[Face]) {
        let (floor, width, height) = (scene.public::<Bingo>(), canvas.width, canvas.height);
        let under = |top: i32| {
            Some((top, Spread::fitting(floor.style, faces.len(), width, height - top - 1)?))
        };
        let Some((top, spread)) = under(BALL.1).or(under(0)) else { return };
        if top > 0 {
            self.draw_calls(&mut canvas.part(1, 0, BALL.0, top), |part| {
                panels::draw_ball(part, scene, floor)
            });
            self.draw_closest(&mut canvas.part(BALL.0 + 2, 0, width - BALL.0 - 2, top), scene);
        }
        self.draw_calls(&mut canvas.rows(top, 1), |part| {
            panels::draw_recent(part, floor, top == 0)
        });
        self.draw_cards(&mut canvas.rows(top + 1, height - top - 1), spread, faces);
    }

    /// `claim` is the key for one, where there are keys to name.
    fn status(&self, scene: &Scene, floor: &Floor, claim: Option<&str>) -> (String, Ink) {
        let false_claim =
            floor.false_claims.first().filter(|(calls, _)| calls + 1 >= floor.called.len());
        match (&floor.phase, floor.just_won(), false_claim) {
            (Phase::Over, ..) if floor.wins.len() > 1 => {
                (words::stage_winners(scene, floor), Ink::WIN)
            }
            (_, Some(win), _) => (words::win(scene, win), Ink::WIN),
            (Phase::Over, ..) => (words::NO_WINNER.into(), Ink::BOLD),
            (Phase::Claims(seats), ..) => (words::claims(scene, seats), Ink::WIN),
            (.., Some(&(_, seat))) => (words::false_claim(scene, seat), Ink::ERROR),
            _ => match (daubing(scene), self.dauber.begun(scene)) {
                (Some(_), Some(Begun::Claim)) if claim.is_none() => {
                    ("Your marks show no win yet.".into(), Ink::ERROR)
                }
                (Some(_), Some(Begun::Claim)) if floor.has_words() => {
                    ("Your marks show no win yet. Enter claims anyway.".into(), Ink::ERROR)
                }
                (Some(_), Some(Begun::Claim)) => {
                    ("B-_  Type a number, or Enter to claim.".into(), Ink::FOCUS)
                }
                (Some(_), Some(Begun::Digit(digit))) => {
                    (format!("Mark {digit}_  Type the rest, or Enter."), Ink::FOCUS)
                }
                (Some(hand), _) => match (floor.to_go(hand), claim) {
                    (0, Some(key)) => (format!("Press {key} to call Bingo!"), Ink::WIN),
                    (0, None) => ("Complete: call Bingo!".into(), Ink::WIN),
                    (_, Some(key)) if floor.has_words() => (
                        format!("Click each call, or use the arrows and Enter. {key} calls Bingo!"),
                        Ink::BOLD,
                    ),
                    (_, None) if floor.has_words() => {
                        ("Tap each word as it is called.".into(), Ink::BOLD)
                    }
                    (_, Some(key)) => {
                        (format!("Type each call to mark it. {key} calls Bingo!"), Ink::BOLD)
                    }
                    (_, None) => ("Tap each number as it is called.".into(), Ink::BOLD),
                },
                (None, _) if scene.playing() => (
                    format!("Get {}. We mark your card.", floor.pattern.goal(floor.style)),
                    Ink::PLAIN,
                ),
                (None, _) => (
                    format!("The first to get {} wins.", floor.pattern.goal(floor.style)),
                    Ink::PLAIN,
                ),
            },
        }
    }
}

fn draw_proof(canvas: &mut Canvas, floor: &Floor) {
    let seed = floor.seed.as_deref().unwrap_or("Secret until the round ends.");
    let mut dialog = canvas.dialog("The draw can be checked", 64, 9, Hue::Gold);
    let y = dialog.paragraph(0, "Commitment, the SHA-256 of the seed:", Ink::QUIET);
    let y = dialog.paragraph(y, &floor.commitment, Ink::PLAIN);
    let y = dialog.paragraph(y, "Seed:", Ink::QUIET);
    let y = dialog.paragraph(y, seed, Ink::PLAIN);
    dialog.paragraph(
        y + 1,
        "Balls come in order of the SHA-256 of SEED:N. Esc closes.",
        Ink::QUIET,
    );
}

impl GameScreen for BingoScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let (floor, faces) = (scene.public::<Bingo>(), self.faces(scene));
        self.areas = Areas::default();
        let status_rows = if canvas.width < 50 && canvas.height > 18 { 2 } else { 1 };
        let mut stage = canvas.middle(canvas.width, 42);
        let mut hall = stage.rows(0, stage.height - status_rows);
        if floor.has_words() {
            faces.iter().for_each(|face| word_card::draw(&mut hall, scene, floor, face));
        } else if hall.width >= SIDE_BY_SIDE_FROM {
            self.draw_wide(&mut hall, scene, &faces);
        } else {
            self.draw_upright(&mut hall, scene, &faces);
        }
        let mut row = stage.rows(stage.height - status_rows, status_rows);
        if !row.is_hidden() {
            let (status, ink) = self.status(scene, floor, Some(&row.key_for(CLAIM)));
            if status_rows > 1 {
                _ = row.centred_paragraph(0, &status, ink)
            } else {
                row.centred(0, &status, ink)
            }
        }
        if self.proof {
            draw_proof(canvas, floor);
        }
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        let (floor, is_daubing) = (scene.public::<Bingo>(), daubing(scene).is_some());
        let ((status, ink), begun) = (self.status(scene, floor, None), self.dauber.begun(scene));
        Drawing {
            above: super::html::calls(scene),
            board: match self.proof {
                true => super::html::proof(floor),
                false => super::html::cards(floor, &self.faces(scene), is_daubing),
            },
            below: html! {
                div.captions.brief { p class=(ink.class()) { (status) } }
                @if scene.own.is_none() && !floor.has_words() { (super::html::called_board(floor)) }
                @if scene.own.is_some() && self.page(scene) > 0 { (super::html::way_back()) }
                @else { (super::html::buttons(scene, is_daubing, is_daubing && begun == Some(Begun::Claim))) }
            },
            again_after: begun.map(|_| dauber::NEXT_KEY_WITHIN),
            ..Drawing::default()
        }
    }

    fn controls(&self, playing: bool) -> Controls {
        let own = if playing { dauber::controls() } else { Controls::default() };
        own.with(&[OTHERS, OTHERS_BACK, CARDS, PROOF]).with(&REACTIONS.map(|(action, _)| action))
    }

    fn point_at(&mut self, number: usize, scene: &Scene) {
        let (columns, rows) = scene.public::<Bingo>().style.grid();
        let (card, cell) = (number / (columns * rows), number % (columns * rows));
        if daubing(scene).is_some_and(|hand| card < hand.cards.len()) {
            self.dauber.cursor = (card * columns + cell % columns, cell / columns);
        }
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        if let Some((_, line)) =
            REACTIONS.iter().find(|(action, _)| press == Press::Action(*action))
        {
            // Time stands still once the round is over, and then the chat's own limit is the only one.
            let is_too_soon = scene.ticking
                && self.reacted.is_some_and(|at| scene.now.since(at) < BETWEEN_REACTIONS);
            if is_too_soon || scene.replay {
                return Response::Redraw;
            }
            self.reacted = Some(scene.now);
            return Response::Say(line);
        }
        match (press, own_hand(scene)) {
            (Press::Action(LOOK_AWAY), _) => return Response::Ignored,
            (Press::Action(OTHERS), _) => self.page += 1,
            (Press::Action(OTHERS_BACK), _) => self.page = self.page.saturating_sub(1),
            (Press::Pick(OWN_CARDS), _) => self.page = 0,
            (Press::Action(PROOF), _) => self.proof = !self.proof,
            (Press::Action(BACK), _) if self.proof => self.proof = false,
            (Press::Action(CARDS), _) if scene.public::<Bingo>().has_words() => {
                return Response::Refuse("With words, everyone has one card".into());
            }
            (Press::Action(CARDS), Some(hand)) => {
                let cards = self.cards_next.unwrap_or(hand.cards.len()) % MOST_CARDS + 1;
                self.cards_next = Some(cards);
                let said = format!("{} from the next round", counted(cards, "card"));
                return Response::Prefer(erased(&Preference { cards }), said);
            }
            _ => {
                let Some(hand) = daubing(scene) else { return Response::Ignored };
                self.page = 0;
                return self.dauber.press(press, scene, hand);
            }
        }
        Response::Redraw
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let others = OTHERS.hint();
        match daubing(scene) {
            _ if self.proof => vec![BACK.labelled("close")],
            Some(_) => vec![CONFIRM.labelled("mark"), CLAIM.hint(), others],
            None if scene.own.is_some() => {
                const HINTS: [Hint; 3] =
                    [REACTIONS[0].0.hint(), REACTIONS[1].0.hint(), REACTIONS[2].0.hint()];
                [&HINTS[..], &[others, CARDS.hint(), PROOF.hint()]].concat()
            }
            None => vec![others, PROOF.hint()],
        }
    }

    fn help(&self) -> &'static str {
        "Everyone here sees the same calls. The first to complete the pattern \
         wins the tickets, and all who do so on one ball share them. The centre is free. With 90 balls \
         a round has three prizes: one line, two lines, and a full house.\n\n\
         In most halls your card is marked for you. In a manual hall you mark each call yourself, and \
         then call Bingo! A false claim bars you for 3 calls."
    }

    fn needs(&self, scene: &Scene, width: i32) -> Needs {
        let is_tall = width < SIDE_BY_SIDE_FROM || scene.public::<Bingo>().has_words();
        let comfortable_height = if is_tall { 24 } else { 19 };
        Needs { height: if width < 49 { 18 } else { 17 }, comfortable_height, ..Needs::USUAL }
    }

    /// Most frames of a large hall are one more call, marked for everyone, or someone coming or going.
    fn changes(&self, before: &Scene, after: &Scene) -> Option<Vec<Rect>> {
        let (old, new) = (before.public::<Bingo>(), after.public::<Bingo>());
        let marks = |scene: &Scene| own_hand(scene).map(|hand| hand.daubed);
        let is_same = (&old.phase, &old.wins, &old.false_claims)
            == (&new.phase, &new.wins, &new.false_claims)
            && (before.seat(), marks(before)) == (after.seat(), marks(after))
            && first_on_show(before) == first_on_show(after);
        // Other people's cards shift as people come, and change as they mark them.
        let shows_others = self.page > 0 || after.own.is_none();
        if !is_same
            || new.has_words()
            || (shows_others && (new.daub == Daub::Manual || old.hands.len() != new.hands.len()))
        {
            return None;
        }
        let mut parts = Vec::new();
        let is_replated = |&(_, seat): &(u32, Seat)| {
            before.roster.get(seat.index()) != after.roster.get(seat.index())
        };
        if old.closest != new.closest || new.closest.iter().any(is_replated) {
            parts.push(self.areas.closest);
        }
        if old.prize != new.prize {
            parts.push(self.areas.prize);
        }
        let ball = match new.called.get(old.called.len()..)? {
            [] => return Some(parts),
            [ball]
                if new.daub == Daub::Auto
                    && new.phase == Phase::Calling
                    && old.just_won().is_none() =>
            {
                *ball
            }
            _ => return None,
        };
        parts.extend(&self.areas.calls);
        parts.extend(
            self.areas.board.into_iter().flat_map(|area| panels::board_changes(area, ball)),
        );
        let faces = self.faces(before).into_iter().zip(self.faces(after));
        for ((was, is), (spread, area)) in faces.zip(&self.areas.cards) {
            parts.extend(spread.changes(*area, &was, &is));
        }
        Some(parts)
    }
}
