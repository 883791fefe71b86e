//! A match on show, and the boards that the puzzles share with it.

use serde_json::{Value, json};

use super::{
    position::{Position, Square, letter},
    reasons::{simplest_win, why_it_wins},
    rules::{self, Notakto},
    theory::{self, Judgement},
};
use crate::{
    base::{Refusal, refuse, text::listed},
    engine::{Scene, Seat},
    kit::{
        Reading,
        duel::{DuelView, Review, StagedBoard, move_made, read_move, subject, turn},
        parts::{Accent, Grid, Grids, Note, Tile},
        stage::{GameCommand, Keys, Part},
    },
    ui::{Hue, Ink},
};

const KEYS: Keys = Grids::keys(
    "abcdef012345678",
    "Move with the arrows and Enter, click a cell, or type it: A4 is the centre of board A.",
);
/// A puzzle's move is stored in the same form as a match's.
pub const MARK: GameCommand = GameCommand::bare(
    "A4",
    "mark cell 4 of board A; cells are 0 to 8, row by row",
    read_move::<Position>,
)
.by(KEYS);
const REVIEW: GameCommand =
    GameCommand::new("review", "after the match, each move and the mistakes", review);

pub fn boards(
    position: &Position,
    last: Option<Square>,
    starred: &[Square],
    is_own_turn: bool,
) -> Grids {
    let mut grids = Vec::new();
    for (board, grid) in position.0.iter().enumerate() {
        let tile = |square: Square| Tile {
            number: Some(square.cell() as u8),
            piece: grid.has(square.cell()).then_some(("X", Hue::Pink)),
            accent: match square {
                _ if grid.killing_cells().has(square.cell()) => Accent::Decisive,
                _ if last == Some(square) => Accent::Newest,
                _ if starred.contains(&square) => Accent::Advised,
                _ => Accent::None,
            },
            is_open: position.check(square).is_ok(),
        };
        let tiles = (0..9).filter_map(|cell| Square::new(board, cell)).map(tile);
        grids.push(Grid {
            letter: Some(letter(board)),
            is_dead: grid.is_dead(),
            ..Grid::new(3, Hue::Violet, tiles)
        });
    }
    Grids::new(&MARK, grids, is_own_turn)
}

fn few(squares: &[Square]) -> String {
    const MOST: usize = 4;
    let rest = squares.len().checked_sub(MOST).filter(|&rest| rest > 0);
    let named = squares.iter().take(MOST).map(Square::to_string);
    listed(named.chain(rest.map(|count| format!("{count} more"))))
}

fn why_best(position: &Position) -> Option<String> {
    simplest_win(position)
        .map(|square| format!("{square} wins: {reason}", reason = why_it_wins(position, square)))
}

/// What went wrong with the move that has this index, and what should have been played.
fn mistake(scene: &Scene, index: usize, judgement: &Judgement) -> [String; 2] {
    let (table, Judgement { played, winning, .. }) = (scene.public::<Notakto>(), judgement);
    let name = subject::<Position>(scene, table.mover(index));
    [
        format!(
            "{name} threw away the win with {played}. Winning: {squares}.",
            squares = few(winning)
        ),
        why_best(&table.position_after(index)).unwrap_or_default(),
    ]
}

/// In a replay, the last move if it threw away a win.
fn last_mistake(scene: &Scene, table: &DuelView<Position>) -> Option<(usize, Judgement)> {
    let index = table.moves.len().checked_sub(1).filter(|_| scene.replay)?;
    Some((index, rules::review(table).remove(index))).filter(|(_, it)| it.is_mistake())
}

fn review(_: &str, scene: &Scene) -> Result<Reading, Refusal> {
    if scene.outcome.is_none() {
        refuse!("A match can be reviewed once it is over");
    }
    let (judgements, mut lines) = (rules::review(scene.public::<Notakto>()), Vec::new());
    for (index, judgement) in judgements.iter().enumerate() {
        let comment = match judgement.is_mistake() {
            true => mistake(scene, index, judgement).join(" "),
            false => move_made::<Position>(scene, index),
        };
        lines.push(format!("Move {number}: {comment}", number = index + 1));
    }
    if !judgements.iter().any(Judgement::is_mistake) {
        lines.push("Nobody threw away a won position.".into());
    }
    Ok(Reading::Answer(lines))
}

impl StagedBoard for Position {
    const HELP: &'static str = "Both players play X, one mark a turn, on any live board. Three in \
        a row kills a board. Whoever kills the last board loses.\n\n\
        A hint, or a move taken back, makes the match practice, which ranks nowhere.\n\n\
        In a match's review, winning moves are starred, and mistakes are named.";
    const COMMANDS: &'static [GameCommand] = &[MARK, REVIEW];

    fn board(scene: &Scene, table: &DuelView<Self>, is_own_turn: bool) -> impl Part {
        let position = table.position();
        let mut starred = match (last_mistake(scene, table), scene.private::<Notakto>()) {
            (Some((_, judgement)), _) => judgement.winning,
            _ if scene.replay => theory::winning_moves(&position),
            (_, Some(Some(_))) => Vec::from_iter(simplest_win(&position)),
            _ => Vec::new(),
        };
        // Stars on everything would point at nothing.
        if starred.len() > 1 && starred == position.moves() {
            starred.clear();
        }
        boards(&position, table.moves.last().copied(), &starred, is_own_turn)
    }

    fn played(table: &DuelView<Self>, index: usize, mover: &str) -> String {
        let square = table.moves[index];
        if table.position_after(index + 1).0[square.board()].is_dead() {
            return format!(
                "{mover} played {square}. Board {board} is dead.",
                board = letter(square.board())
            );
        }
        format!("{mover} played {square}.")
    }

    fn decided(scene: &Scene, loser: Seat) -> String {
        format!("{name} killed the last board.", name = subject::<Self>(scene, loser))
    }

    fn hint(&self, _: &[Square]) -> String {
        format!(
            "Hint: {hint}",
            hint = why_best(self).unwrap_or("no move wins against perfect play.".into())
        )
    }

    fn review(scene: &Scene, table: &DuelView<Self>) -> Option<Review> {
        if let Some((index, judgement)) = last_mistake(scene, table) {
            let [wrong, better] = mistake(scene, index, &judgement);
            let is_own = |seat| table.is_local() || table.mover(index) == seat;
            return Some(Review {
                notes: [Note::new(wrong, Ink::ERROR), Note::new(better, Hue::Green.ink())],
                is_turning_point: scene.seat().is_none_or(is_own),
            });
        }
        table.turn()?;
        let (position, turn) = (table.position(), turn::<Self>(scene));
        let prospects = match &theory::winning_moves(&position)[..] {
            [] => format!("{turn} Every move loses."),
            all if all.len() > 1 && all == position.moves() => format!("{turn} Every move wins."),
            winning => format!("{turn} Winning: {squares}.", squares = few(winning)),
        };
        let last = table.moves.len().checked_sub(1).map(|index| move_made::<Self>(scene, index));
        let notes = [
            Note::new(prospects, Ink::BOLD),
            Note::new(last.unwrap_or_default(), Ink::QUIET).silent(),
        ];
        Some(Review { notes, is_turning_point: false })
    }

    fn json(scene: &Scene, table: &DuelView<Self>) -> Value {
        let judged = |(index, judgement): (usize, Judgement)| {
            json!({
                "move": judgement.played,
                "by": scene.name(table.mover(index)),
                "mistake": judgement.is_mistake(),
                "winning": judgement.winning,
            })
        };
        let review = || rules::review(table).into_iter().enumerate().map(judged).collect::<Value>();
        json!({
            "boards": table.position().drawings(),
            "review": scene.outcome.is_some().then(review),
        })
    }
}
