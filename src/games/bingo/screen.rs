//! A round on the screen.

use ratatui::layout::Rect;

use super::{
    card::{Balls, MOST_CARDS},
    dauber::{self, Begun, CLAIM, Dauber},
    panels::{self, COLUMN_HUES, Face, card_size},
    rules::{Bingo, Daub, Hand, Phase, Preference},
    view::Floor,
    words,
};
use crate::{
    engine::{Scene, Seat, erased},
    term::Key,
    ui::{
        Canvas, Controls, GameScreen, Hint, Hue, Ink, KeyAction, Needs, Press, Response,
        keys::{BACK, CONFIRM},
    },
};

const OTHERS: KeyAction =
    KeyAction::new("bingo.others", &[Key::Tab], "others", "see other people's cards");
const OTHERS_BACK: KeyAction =
    KeyAction::new("bingo.others-back", &[Key::BackTab], "back", "see the cards before");
const CARDS: KeyAction = KeyAction::new(
    "bingo.cards",
    &[Key::Char('c')],
    "cards",
    "change how many cards you get next round",
);
const PROOF: KeyAction =
    KeyAction::new("bingo.proof", &[Key::Char('f')], "fair draw", "check that the draw was fair");

const HEIGHT: i32 = 17;

/// Widths of the panels, and the size of a card's cells.
struct Layout {
    width: i32,
    top_height: i32,
    ball: i32,
    pattern: i32,
    cell: (i32, i32),
    /// Whether there is room for all 75 numbers. Without it the list of the closest moves up.
    board: bool,
}

impl Layout {
    fn fitting(width: i32, height: i32) -> Self {
        match (width, height) {
            (116.., 32..) => Self {
                width: width.min(124),
                top_height: 11,
                ball: 34,
                pattern: 23,
                cell: (6, 3),
                board: true,
            },
            (80.., _) => {
                Self { width: 80, top_height: 7, ball: 17, pattern: 14, cell: (4, 1), board: true }
            }
            _ => Self {
                width: width.min(56),
                top_height: 7,
                ball: 17,
                pattern: 14,
                cell: (3, 1),
                board: false,
            },
        }
    }
}

/// Where the parts that a call can change were last drawn.
#[derive(Default)]
struct Areas {
    ball: Rect,
    board: Rect,
    closest: Rect,
    recent: Rect,
    cards: [Rect; MOST_CARDS],
}

#[derive(Default)]
pub struct BingoScreen {
    areas: Areas,
    dauber: Dauber,
    /// Which three cards are on show.
    page: usize,
    cards_next: Option<usize>,
    proof: bool,
}

fn own_hand(scene: &Scene) -> Option<&Hand> {
    scene.private::<Bingo>()?.as_ref()
}

fn daubing(scene: &Scene) -> Option<&Hand> {
    let marks_by_hand = scene.playing() && scene.public::<Bingo>().daub == Daub::Manual;
    if marks_by_hand { own_hand(scene) } else { None }
}

impl BingoScreen {
    /// Every card: winning ones, then the viewer's, then the rest by seat.
    fn faces<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = Face<'a>> {
        let floor = scene.public::<Bingo>();
        let win = floor.just_won();
        let winners = win.map_or(&[][..], |win| &win.winners);
        let when_won = win.map(|win| (win.pattern, Balls::of(&floor.called[..win.calls])));
        let cursor = daubing(scene).map(|_| self.dauber.cursor);
        let cards_of = move |seat: Seat| {
            let own = scene.is_mine(seat);
            let hand = if own { own_hand(scene) } else { None };
            let hand = hand.or(floor.hands.get(seat.index()));
            hand.into_iter().flat_map(move |hand| {
                hand.cards.iter().enumerate().map(move |(number, card)| Face {
                    card,
                    owner: if own { "Your card" } else { scene.name(seat) },
                    own,
                    marked: floor.marked(hand),
                    winning: when_won
                        .filter(|_| winners.contains(&seat))
                        .map_or(0, |(pattern, balls)| pattern.completed(card.marked(balls))),
                    cursor: cursor
                        .filter(|(x, _)| own && x / 5 == number)
                        .map(|(x, y)| y * 5 + x % 5),
                })
            })
        };
        let others = (0..floor.hands.len()).map(Seat::at).filter(|&seat| !scene.is_mine(seat));
        let winning = winners.iter().copied().flat_map(cards_of).filter(|face| face.winning != 0);
        let rest = scene.seat().into_iter().chain(others).flat_map(cards_of);
        winning.chain(rest.filter(|face| face.winning == 0))
    }

    fn page_of_faces<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = Face<'a>> {
        self.faces(scene).skip(self.page * MOST_CARDS).take(MOST_CARDS)
    }

    fn draw_cards(&mut self, canvas: &mut Canvas, scene: &Scene, cell: (i32, i32)) {
        let (width, height) = card_size(cell);
        let stride = ((canvas.width - width) / 2).min(width);
        self.areas.cards = [0, 1, 2].map(|slot| canvas.locate(slot * stride, 0, width, height));
        if self.page > 0 && self.faces(scene).nth(self.page * MOST_CARDS).is_none() {
            self.page = 0;
        }
        for (slot, face) in (0..).zip(self.page_of_faces(scene)) {
            let mut place = canvas.part(slot * stride, 0, width, height);
            if !place.is_hidden() {
                panels::draw_card(&mut place, &face, scene.public::<Bingo>(), cell);
            }
        }
    }

    fn status(&self, scene: &Scene, floor: &Floor, claim: &str) -> (String, Ink) {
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
                (Some(_), Some(Begun::Claim)) => {
                    ("B-_  Type a number, or Enter to claim.".into(), Ink::FOCUS)
                }
                (Some(_), Some(Begun::Digit(digit))) => {
                    (format!("Mark {digit}_  Type the rest, or Enter."), Ink::FOCUS)
                }
                (Some(hand), _) if floor.to_go(hand) == 0 => {
                    (format!("Press {claim} to call Bingo!"), Ink::WIN)
                }
                (Some(_), _) => {
                    (format!("Type each call to mark it. {claim} calls Bingo!"), Ink::BOLD)
                }
                (None, _) if scene.playing() => {
                    (format!("Get {}. We mark your card.", floor.pattern.goal()), Ink::PLAIN)
                }
                (None, _) => {
                    (format!("The first to get {} wins.", floor.pattern.goal()), Ink::PLAIN)
                }
            },
        }
    }
}

fn draw_recent(canvas: &mut Canvas, floor: &Floor) {
    let stakes = words::stakes(floor);
    let room = canvas.width - 2 - if canvas.width >= 80 { stakes.len() as i32 } else { 0 };
    let label = if floor.called.len() > 1 { "Before " } else { "" };
    let mut x = canvas.text(1, 0, label, Ink::QUIET);
    for ball in floor.called.iter().rev().skip(1).take(((room - x) / 5).clamp(0, 8) as usize) {
        x = canvas.text(x, 0, &ball.to_string(), COLUMN_HUES[ball.column()].ink().bold()) + 1;
    }
    if canvas.width >= 80 {
        canvas.text(room + 1, 0, &stakes, Hue::Gold.ink());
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
        let floor = scene.public::<Bingo>();
        let Layout { width, top_height: top, ball, pattern, cell, board } =
            Layout::fitting(canvas.width, canvas.height);
        let (card_width, card_height) = card_size(cell);
        let mut hall = canvas.middle(width, top + card_height + 2);
        let cards_width = if board { card_width * 3 } else { width };
        let between = (ball, 0, width - ball - pattern, top);
        let beside_cards = (cards_width, top + 1, width - cards_width, card_height);
        let mut show = |(x, y, width, height), draw: &mut dyn FnMut(&mut Canvas)| {
            let mut part = hall.part(x, y, width, height);
            if !part.is_hidden() {
                draw(&mut part);
            }
            part.area()
        };
        self.areas.board = if board {
            show(between, &mut |panel| panels::draw_board(panel, floor))
        } else {
            Rect::ZERO
        };
        self.areas.closest = show(if board { beside_cards } else { between }, &mut |panel| {
            panels::draw_closest(panel, scene, floor)
        });
        self.areas.ball =
            show((0, 0, ball, top), &mut |panel| panels::draw_ball(panel, scene, floor));
        show((width - pattern, 0, pattern, top), &mut |panel| {
            panels::draw_pattern(panel, floor.pattern)
        });
        self.areas.recent = show((0, top, width, 1), &mut |panel| draw_recent(panel, floor));
        show((0, top + 1, cards_width, card_height), &mut |panel| {
            self.draw_cards(panel, scene, cell)
        });
        show((0, top + 1 + card_height, width, 1), &mut |panel| {
            let (status, ink) = self.status(scene, floor, &panel.key_for(CLAIM));
            panel.centred(0, &status, ink);
        });
        if self.proof {
            draw_proof(canvas, floor);
        }
    }

    fn controls(&self, playing: bool) -> Controls {
        let own = if playing { dauber::controls() } else { Controls::default() };
        own.with(&[OTHERS, OTHERS_BACK, CARDS, PROOF])
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        match (press, own_hand(scene)) {
            (Press::Action(OTHERS), _) => self.page += 1,
            (Press::Action(OTHERS_BACK), _) => self.page = self.page.saturating_sub(1),
            (Press::Action(PROOF), _) => self.proof = !self.proof,
            (Press::Action(BACK), _) if self.proof => self.proof = false,
            (Press::Action(CARDS), Some(hand)) => {
                let cards = self.cards_next.unwrap_or(hand.cards.len()) % MOST_CARDS + 1;
                self.cards_next = Some(cards);
                let said =
                    format!("{} from the next round", crate::base::text::counted(cards, "card"));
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

    fn way_out(&self, _: &Scene) -> Option<&'static str> {
        self.proof.then_some("close")
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let others = OTHERS.hint();
        match daubing(scene) {
            Some(_) => vec![CONFIRM.labelled("mark"), CLAIM.hint(), others],
            None if scene.own.is_some() => {
                vec![others, CARDS.hint(), PROOF.hint()]
            }
            None => vec![others, PROOF.hint()],
        }
    }

    fn help(&self) -> &'static str {
        "Everyone here sees the same calls. The first to complete the pattern at the top right \
         wins the tickets, and all who do so on one ball share them. The centre is free.\n\n\
         In most halls your card is marked for you. In a manual hall, type each call, click it, \
         or use the arrows and Enter, and then call Bingo! If your marks do not show one, Enter \
         must follow. A false claim bars you for 3 calls."
    }

    fn needs(&self, _: &Scene, _: i32) -> Needs {
        Needs { width: 49, height: HEIGHT, comfortable_height: HEIGHT }
    }

    /// Most frames of a large hall are one more call, marked for everyone.
    fn changes(&self, before: &Scene, after: &Scene) -> Option<Vec<Rect>> {
        let (old, new) = (before.public::<Bingo>(), after.public::<Bingo>());
        let plain = |floor: &Floor| {
            floor.daub == Daub::Auto && floor.phase == Phase::Calling && floor.just_won().is_none()
        };
        let same = old.wins.len() == new.wins.len() && before.seat() == after.seat();
        let (true, Some([ball])) =
            (plain(old) && plain(new) && same, new.called.get(old.called.len()..))
        else {
            return None;
        };
        let Areas { closest, cards, .. } = self.areas;
        let mut parts = vec![self.areas.ball, self.areas.recent];
        parts.extend(panels::rows_changed_by(*ball, self.areas.board));
        parts.extend((old.closest != new.closest).then_some(closest));
        let marked = self.page_of_faces(after).map(|face| face.card.has(*ball));
        parts.extend(
            cards.into_iter().zip(marked).filter_map(|(card, changed)| changed.then_some(card)),
        );
        Some(parts)
    }
}
