//! A tournament as a picture: a bracket, a cross-table or a queue, or a list where those do not fit.

use crate::{
    base::{PlayerId, text::listed},
    engine::{Decision, Pairing, TournamentFormat},
    pages::room::evening::{describe_decision, tournament_title},
    rooms::Contest,
    ui::{
        Canvas, Hue, Ink,
        widgets::{shortened, width_of},
    },
};

const NARROWEST_NAME: i32 = 7;
const NARROWEST_PAIRING: i32 = 25;

struct Picture<'a> {
    contest: &'a Contest,
    /// The viewer's number in it.
    own: Option<usize>,
}

pub fn draw(canvas: &mut Canvas, contest: &Contest, me: PlayerId) {
    let picture = Picture { contest, own: contest.number_of(me) };
    canvas.text(0, 0, &tournament_title(contest), Hue::Violet.ink().bold());
    let mut below = canvas.rows(1, canvas.height - 1);
    let used = match contest.tournament().format {
        TournamentFormat::Knockout => picture.draw_bracket(&mut below),
        TournamentFormat::RoundRobin => picture.draw_cross_table(&mut below),
        TournamentFormat::WinnerStays => picture.draw_queue(&mut below),
    };
    let top = used.map_or(0, |rows| rows + 1);
    picture.draw_round(&mut below.rows(top, below.height - top));
}

impl Picture<'_> {
    fn ink(&self, entrant: usize) -> Ink {
        if self.own == Some(entrant) { Ink::FOCUS } else { Ink::PLAIN }
    }

    /// Leaves out as many of the past rounds as it must. Returns the rows that it took, if it fits.
    fn draw_bracket(&self, canvas: &mut Canvas) -> Option<i32> {
        let (tournament, bracket) =
            (self.contest.tournament(), self.contest.tournament().bracket());
        let fits = |first: &usize| {
            let (places, columns) = (bracket[*first].len() as i32, (bracket.len() - first) as i32);
            places * 2 - 1 <= canvas.height && columns * (NARROWEST_NAME + 3) <= canvas.width
        };
        let first = (0..tournament.round() as usize).find(fits)?;
        let width = (canvas.width / (bracket.len() - first) as i32).min(20);
        for (depth, places) in (0..).zip(&bracket[first..]) {
            let (x, reach) = (depth * width, 1 << depth);
            let next = bracket.get(first + depth as usize + 1);
            for (at, place) in places.iter().enumerate() {
                let y = (2 * at as i32 + 1) * reach - 1;
                if next.is_some() {
                    let (corner, top) =
                        if at % 2 == 0 { ("╮", y + 1) } else { ("╯", y + 1 - reach) };
                    canvas.part(x, y, width - 1, 1).fill("─", Ink::QUIET);
                    canvas.part(x + width - 1, top, 1, reach - 1).fill("│", Ink::QUIET);
                    canvas.text(x + width - 1, y, corner, Ink::QUIET);
                }
                if depth > 0 {
                    canvas.text(x - 1, y, "├", Ink::QUIET);
                }
                let through = next.and_then(|next| next[at / 2]);
                let (label, ink) = match *place {
                    Some(entrant) if next.is_none() => {
                        (format!("★ {}", self.contest.name(entrant)), Ink::WIN)
                    }
                    Some(entrant) if through.is_some_and(|winner| winner != entrant) => {
                        (self.contest.name(entrant).into(), Ink::QUIET)
                    }
                    Some(entrant) => (self.contest.name(entrant).into(), self.ink(entrant).bold()),
                    None if first == 0 && depth == 0 => ("(bye)".into(), Ink::QUIET),
                    None if next.is_none() => ("★".into(), Ink::QUIET),
                    None => continue,
                };
                let (lead, tail) =
                    (if depth > 0 { " " } else { "" }, if next.is_some() { 2 } else { 0 });
                let label = shortened(&format!("{lead}{label}"), width - tail);
                canvas.spans(x, y, &[(&label, ink), (" ", Ink::PLAIN)]);
            }
        }
        Some(bracket[first].len() as i32 * 2 - 1)
    }

    fn draw_cross_table(&self, canvas: &mut Canvas) -> Option<i32> {
        const FRAME: i32 = 3 + 5;
        let tournament = self.contest.tournament();
        let count = tournament.entrants as i32;
        let cell = [4, 3]
            .into_iter()
            .find(|cell| FRAME + NARROWEST_NAME + count * cell + 6 * (cell - 3) <= canvas.width)?;
        if count + 1 > canvas.height {
            return None;
        }
        let longest =
            (0..tournament.entrants).map(|entrant| width_of(self.contest.name(entrant))).max()?;
        let names = longest.min(canvas.width - FRAME - count * cell);
        let column = |entrant: usize| 3 + names + (entrant as i32 + 1) * cell - 2;
        let (total, winners) = (column(tournament.entrants - 1) + 4, tournament.winners());
        canvas.text(total, 0, "Won", Ink::QUIET);
        for (y, entrant) in (1..).zip(0..tournament.entrants) {
            let number = format!("{y:2}");
            canvas.text(column(entrant), 0, &number, Ink::QUIET);
            let name = shortened(self.contest.name(entrant), names);
            canvas.spans(
                0,
                y,
                &[(&number, Ink::QUIET), (" ", Ink::PLAIN), (&name, self.ink(entrant))],
            );
            for other in (0..tournament.entrants).filter(|&other| other != entrant) {
                canvas.text(column(other) + 1, y, "·", Ink::QUIET);
            }
            let (star, ink) =
                if winners.contains(&entrant) { ("★", Ink::WIN) } else { (" ", Ink::BOLD) };
            canvas.text(total, y, &format!("{star}{:2}", tournament.wins(entrant)), ink);
        }
        for pairing in &tournament.pairings {
            let [first, second] = pairing.players;
            for (entrant, other) in [(first, second), (second, first)] {
                let (mark, ink) = match pairing.decision {
                    None => ("?", Ink::WIN),
                    Some(Decision::Draw) => ("=", Ink::PLAIN),
                    Some(Decision::WonBy(winner)) if winner == entrant => {
                        ("W", Hue::Green.ink().bold())
                    }
                    Some(Decision::WonBy(_)) => ("L", Hue::Red.ink()),
                };
                canvas.text(column(other) + 1, entrant as i32 + 1, mark, ink);
            }
        }
        Some(count + 1)
    }

    fn draw_queue(&self, canvas: &mut Canvas) -> Option<i32> {
        let tournament = self.contest.tournament();
        let at_table = tournament.pairings.last().filter(|pairing| pairing.decision.is_none());
        let waiting = tournament
            .queue
            .iter()
            .filter(|&&entrant| at_table.is_none_or(|pairing| !pairing.has(entrant)));
        let mut y = 1;
        if !tournament.is_finished() {
            let queue = listed(waiting.map(|&entrant| self.contest.name(entrant)));
            y = canvas.paragraph(y, &format!("In the queue: {queue}"), Ink::PLAIN) + 1;
        }
        let mut best: Vec<_> =
            (0..tournament.entrants).filter(|&entrant| tournament.wins(entrant) > 0).collect();
        best.sort_by_key(|&entrant| std::cmp::Reverse(tournament.wins(entrant)));
        let wins = best
            .iter()
            .take(8)
            .map(|&entrant| format!("{} {}", self.contest.name(entrant), tournament.wins(entrant)));
        if !best.is_empty() {
            y = canvas.paragraph(
                y,
                &format!("Wins: {}", wins.collect::<Vec<_>>().join(", ")),
                Ink::PLAIN,
            );
        }
        Some(y)
    }

    /// The latest round's pairings with the viewer's first, or for winner stays the latest matches.
    fn draw_round(&self, canvas: &mut Canvas) {
        let tournament = self.contest.tournament();
        let mut pairings: Vec<&Pairing> = tournament.pairings.iter().rev().collect();
        if canvas.height < 2 {
            return;
        } else if tournament.format == TournamentFormat::WinnerStays {
            pairings.truncate(canvas.height.min(6) as usize);
        } else {
            pairings.retain(|pairing| pairing.round == tournament.round());
            pairings.reverse();
            pairings.sort_by_key(|pairing| !self.own.is_some_and(|own| pairing.has(own)));
        }
        let needed = (pairings.len() as i32 + canvas.height - 1) / canvas.height;
        let width = canvas.width / needed.clamp(1, (canvas.width / NARROWEST_PAIRING).max(1));
        for (at, pairing) in (0..).zip(pairings) {
            let meeting = || pairing.players.map(|entrant| self.contest.name(entrant)).join(" v ");
            let ink = match pairing.decision {
                _ if self.own.is_some_and(|own| pairing.has(own)) => Ink::FOCUS,
                Some(_) => Ink::QUIET,
                None => Ink::BOLD,
            };
            let text = shortened(
                &describe_decision(self.contest, pairing).unwrap_or_else(meeting),
                width - 1,
            );
            canvas.text(at / canvas.height * width, at % canvas.height, &text, ink);
        }
    }
}
