//! People's cards, as grids of tiles.

use super::{
    card::{Ball, Balls, Card, Cells, LETTERS, Style},
    lines::DAUB,
    pattern::Pattern,
    rules::{Bingo, Daub, Hand},
    view::own_hand,
};
use crate::{
    base::Language,
    engine::{Scene, Seat, Seed, Slot},
    kit::{
        parts::{self, Accent, Grid, Grids, Pages, Tile, hue_of},
        stage::Part,
    },
    ui::Hue,
};

const HUES: [Hue; 7] =
    [Hue::Blue, Hue::Red, Hue::Violet, Hue::Green, Hue::Orange, Hue::Cyan, Hue::Pink];
const HEADS: [(&str, Hue); 5] = [
    (LETTERS[0], HUES[0]),
    (LETTERS[1], HUES[1]),
    (LETTERS[2], HUES[2]),
    (LETTERS[3], HUES[3]),
    (LETTERS[4], HUES[4]),
];

pub fn column_hue(column: usize) -> Hue {
    HUES[column % HUES.len()]
}

/// The viewer's hand, while they are to mark it themselves.
pub fn daubing(scene: &Scene) -> Option<&Hand> {
    let marks_by_hand = scene.playing() && scene.public::<Bingo>().daub == Daub::Manual;
    own_hand(scene).filter(|hand| marks_by_hand && !hand.gave_up)
}

/// What is the same on all of one player's cards.
struct Marks {
    pattern: Pattern,
    marked: Balls,
    /// The balls that the player may mark.
    called: Balls,
    newest: Option<Ball>,
    sign: &'static str,
}

impl Marks {
    fn grid(&self, card: &Card, winning: Cells, title: &str, hue: Hue) -> Grid {
        let (style, columns) = (card.style(), card.style().grid().0);
        let wanted = if winning == 0 { card.wanted(self.pattern, self.marked) } else { 0 };
        let tile = |cell: usize| {
            let (ball, hue) = (card.at(cell), column_hue(cell % columns));
            let piece = match ball {
                Some(ball) => self.marked.has(ball).then_some((self.sign, hue)),
                None => style.is_usual().then_some(("★", hue)),
            };
            let accent = match piece {
                Some(_) if winning >> cell & 1 == 1 => Accent::Decisive,
                // An unmarked call is not pointed out, since finding it is the game.
                Some(_) if ball.is_some() && ball == self.newest => Accent::Newest,
                None if wanted >> cell & 1 == 1 => Accent::Advised,
                _ => Accent::None,
            };
            let is_open = piece.is_none() && ball.is_some_and(|ball| self.called.has(ball));
            Tile { number: ball.map(Ball::number), piece, accent, is_open }
        };
        let (progress, is_exciting) = match card.to_go(self.pattern, self.marked) {
            _ if winning != 0 => ("BINGO".into(), true),
            0 => ("complete".into(), true),
            to_go => (format!("{to_go} to go"), to_go == 1),
        };
        let heads = if style == Style::SeventyFive { &HEADS[..] } else { &[] };
        let trim = parts::Card {
            title: title.into(),
            is_own: false,
            heads,
            progress,
            is_exciting,
            words: Default::default(),
            language: Language::ENGLISH,
        };
        Grid { card: Some(trim), ..Grid::new(columns, hue, card.cells().map(tile)) }
    }
}

pub fn of_seat(scene: &Scene, seat: Seat) -> Vec<Grid> {
    let (floor, is_own) = (scene.public::<Bingo>(), scene.is_mine(seat));
    let Some(hand) = own_hand(scene).filter(|_| is_own).or(floor.hands.get(seat.index())) else {
        return Vec::new();
    };
    let marks = Marks {
        pattern: floor.pattern,
        marked: floor.marked(hand),
        called: if is_own { floor.called_set } else { Balls::default() },
        newest: floor.called.last().copied(),
        sign: match scene.wears(seat, Slot::Mark) {
            Some("star") => "★",
            Some("heart") => "♥",
            Some("diamond") => "◆",
            Some("cross") => "×",
            _ => Tile::DAUB,
        },
    };
    let win = floor.just_won().filter(|win| win.winners.contains(&seat));
    let title = if is_own { "Your card" } else { scene.name(seat) };
    let grid = |card: &Card| {
        let winning =
            win.map_or(0, |win| card.completed(win.pattern, Balls::of(&floor.called[..win.calls])));
        let mut grid = marks.grid(card, winning, title, hue_of(seat));
        if let Some(trim) = &mut grid.card {
            (trim.is_own, trim.words, trim.language) =
                (is_own, floor.words.clone(), scene.language);
            trim.heads = if floor.has_words() { &[] } else { trim.heads };
        }
        grid
    };
    hand.cards.iter().map(grid).collect()
}

/// The first winner, unless the viewer is one too.
fn other_winner(scene: &Scene) -> Option<Seat> {
    let winners = &scene.public::<Bingo>().just_won()?.winners;
    winners.first().copied().filter(|_| !winners.iter().any(|&seat| scene.is_mine(seat)))
}

/// Whose cards are first on show. Two cards of words do not fit together, so in a round with words
/// the winner's takes the place of the viewer's.
fn first_on_show(scene: &Scene) -> Option<Seat> {
    let (floor, winner) = (scene.public::<Bingo>(), other_winner(scene));
    let closest = floor.closest.first().map(|&(_, seat)| seat);
    winner.filter(|_| floor.has_words()).or(scene.seat()).or(winner).or(closest)
}

/// One player's cards. On the first page, someone else's winning card comes after them.
fn page(scene: &Scene, number: usize) -> Box<dyn Part> {
    let (floor, first) = (scene.public::<Bingo>(), first_on_show(scene));
    let own = scene.seat().filter(|&seat| Some(seat) != first);
    let others = (0..floor.hands.len()).map(Seat::at);
    let others = others.filter(|&seat| Some(seat) != first && Some(seat) != own);
    let seat = first.into_iter().chain(own).chain(others).nth(number);
    let mut grids = seat.map(|seat| of_seat(scene, seat)).unwrap_or_default();
    if let Some(winner) = other_winner(scene).filter(|&it| number == 0 && Some(it) != seat) {
        grids.extend(of_seat(scene, winner).into_iter().find(Grid::has_won));
    }
    let is_daubing = daubing(scene).is_some() && seat == scene.seat() && number == 0;
    let mut grids = Grids::new(&DAUB, grids, is_daubing).called("mark", "12").dealt("cards");
    if !floor.has_words() {
        grids = grids.called_out(floor.style.into(), floor.called.last().map(|it| it.number()));
    }
    Box::new(grids)
}

pub fn pages(scene: &Scene) -> Pages {
    let is_own_first = scene.seat().is_some() && first_on_show(scene) == scene.seat();
    let way_back = if is_own_first { "My card" } else { "The best card" };
    Pages::new(scene, scene.public::<Bingo>().hands.len(), page, way_back)
}

/// A card that has the pattern marked.
pub fn sample(pattern: Pattern, style: Style) -> Grids {
    let card = Card::deal(style, 1, &mut Seed([0; 32]).rng("preview", 0))[0];
    let marked = card.balls_in(pattern.shapes(style)[0]).fold(Balls::default(), Balls::with);
    let marks = Marks { pattern, marked, called: marked, newest: None, sign: Tile::DAUB };
    Grids::new(&DAUB, vec![marks.grid(&card, 0, pattern.short_name(style), Hue::Orange)], false)
}
