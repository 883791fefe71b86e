//! An evening's recap as files to keep: one HTML page that needs nothing else, and one picture.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{
    base::text::counted,
    engine::Keepsake,
    kit::sheet::{self, Picture},
    recap::{PersonsFeat, Recap},
    ui::{shortened, wrapped},
};

/// Whatever the file is opened in, it can load nothing and run nothing.
pub const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

fn standings(recap: &Recap) -> Markup {
    html! {
        table {
            thead { tr { th { "#" } th { "Name" } th { "Points" } th { "Wins" } } }
            tbody { @for row in &recap.standings { tr.first[row.rank == 1] {
                td { (row.rank) } td { bdi { (row.name) } } td { (row.points) } td { (row.wins) }
            } } }
        }
        @for tie in recap.ties() { p.small { bdi { (tie) } } }
    }
}

fn games(recap: &Recap) -> Markup {
    html! {
        ol.cards { @for game in &recap.games { li {
            h3 { (game.title) }
            p { bdi { (recap.result_of(game)) } }
            p.small { @for (at, (person, points)) in game.gains.iter().enumerate() {
                @if at > 0 { ", " } bdi { (recap.name(*person)) } " +" (points)
            } }
        } } }
    }
}

fn keepsake(kept: Option<&Keepsake>) -> Markup {
    html! { @match kept {
        Some(Keepsake::Answer { prompt, text }) => { p.small { bdi { (prompt) } } blockquote { bdi { (text) } } },
        Some(Keepsake::Drawing { word, picture }) => (sheet::in_svg(word, picture.get::<Picture>())),
        Some(Keepsake::Chain(_)) | None => {},
    } }
}

fn chains(recap: &Recap) -> Markup {
    html! { @if !recap.chains.is_empty() {
        h2 { "The chains" }
        ul.cards { @for links in &recap.chains { li { @for (person, link) in links {
            p.small { bdi { (recap.name(*person)) } }
            @match link {
                Keepsake::Answer { text, .. } => blockquote { bdi { (text) } },
                drawing => (keepsake(Some(drawing))),
            }
        } } } }
    } }
}

fn exhibits(heading: &str, exhibits: &[PersonsFeat], recap: &Recap) -> Markup {
    html! { @if !exhibits.is_empty() {
        h2 { (heading) }
        ul.cards { @for PersonsFeat { person, feat } in exhibits { li {
            (keepsake(feat.keepsake.as_ref()))
            p { b { bdi { (recap.name(*person)) } } " " bdi.small { (feat.detail) } }
        } } }
    } }
}

pub fn page(recap: &Recap) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (recap.title()) }
                style { (PreEscaped(include_str!("recap_file.css"))) }
            }
            body { main {
                header { p { bdi { (recap.title()) } } h1 { bdi { (recap.verdict()) } } }
                h2 { "Standings" }
                (standings(recap))
                h2 { "Awards" }
                ul.cards { @for award in recap.awards.iter().rev() { li {
                    h3 { (award.title) }
                    p { b { bdi { (recap.name(award.person)) } } }
                    p { bdi { (award.detail) } }
                    (keepsake(award.keepsake.as_ref().filter(|it| matches!(it, Keepsake::Answer { .. }))))
                } } }
                @if !recap.games.is_empty() { h2 { "The games" } (games(recap)) }
                (exhibits("The drawings", &recap.drawings, recap))
                (exhibits("The best answers", &recap.answers, recap))
                (chains(recap))
            } }
        }
    };
    page.into_string()
}

const WIDTH: usize = 720;
const MARGIN: usize = 36;
const PEOPLE_PICTURED: usize = 16;
const DRAWINGS_PICTURED: usize = 6;
const DRAWINGS_IN_A_ROW: usize = 3;
const GOLD: &str = "#ffd23f";
const INK: &str = "#eef0f7";
const QUIET: &str = "#a6acc0";

/// A picture that is laid out from the top down.
#[derive(Default)]
struct Poster {
    parts: Vec<Markup>,
    bottom: usize,
}

impl Poster {
    /// SVG does not wrap text, so this goes by the width of an average letter.
    fn add_centred(&mut self, text: &str, size: usize, colour: &str) {
        let letters = (WIDTH - 2 * MARGIN) * 8 / (size * 5);
        for line in wrapped(text, letters as i32) {
            self.bottom += size * 13 / 10;
            self.parts.push(html! {
                text x=(WIDTH / 2) y=(self.bottom) font-size=(size) font-weight="700" fill=(colour) text-anchor="middle" { (line) }
            });
        }
    }

    fn add_person(&mut self, recap: &Recap, person: usize) {
        let (row, top) = (&recap.standings[person], self.bottom + 10);
        let colour = if row.rank == 1 { GOLD } else { INK };
        self.parts.push(html! {
            rect x=(MARGIN) y=(top) width=(WIDTH - 2 * MARGIN) height="76" rx="14" fill="#191c2a" {}
            g font-size="26" font-weight="700" fill=(colour) {
                text x=(MARGIN + 30) y=(top + 47) text-anchor="middle" { (row.rank) }
                text x=(MARGIN + 62) y=(top + 32) { (row.name) }
                text x=(WIDTH - MARGIN - 16) y=(top + 32) text-anchor="end" { (counted(row.points, "point")) }
            }
            @if let Some(award) = recap.awards.iter().find(|award| award.person == person) {
                text x=(MARGIN + 62) y=(top + 61) font-size="16" fill=(QUIET) {
                    tspan fill=(GOLD) font-weight="700" { (award.title) } " "
                    (shortened(&award.detail, 64 - award.title.len() as i32))
                }
            }
        });
        self.bottom = top + 76;
    }

    fn add_drawings(&mut self, drawings: &[&PersonsFeat], recap: &Recap) {
        let (top, step) = (self.bottom + 18, (WIDTH - 2 * MARGIN + 12) / DRAWINGS_IN_A_ROW);
        let (width, left) = (step - 12, (WIDTH + 12 - step * drawings.len()) / 2);
        for (at, PersonsFeat { person, feat }) in drawings.iter().enumerate() {
            let Some(Keepsake::Drawing { word, picture }) = &feat.keepsake else { continue };
            let (x, caption) =
                (left + at * step, format!("{word}, by {name}", name = recap.name(*person)));
            self.parts.push(html! {
                svg x=(x) y=(top) width=(width) height=(width * 3 / 4) { (sheet::in_svg(word, picture.get::<Picture>())) }
                text x=(x + width / 2) y=(top + width * 3 / 4 + 20) font-size="14" fill=(QUIET) text-anchor="middle" {
                    (shortened(&caption, 26))
                }
            });
        }
        self.bottom = top + width * 3 / 4 + 22;
    }
}

pub fn picture(recap: &Recap) -> String {
    let mut poster = Poster { bottom: MARGIN / 2, ..Poster::default() };
    poster.add_centred(&recap.title(), 22, QUIET);
    poster.add_centred(&recap.verdict(), 42, GOLD);
    poster.bottom += 16;
    for person in 0..recap.standings.len().min(PEOPLE_PICTURED) {
        poster.add_person(recap, person);
    }
    let mut drawings: Vec<_> = recap.drawings.iter().collect();
    drawings.sort_by_key(|drawn| std::cmp::Reverse(drawn.feat.merit));
    drawings.truncate(DRAWINGS_PICTURED);
    for row in drawings.chunks(DRAWINGS_IN_A_ROW) {
        poster.add_drawings(row, recap);
    }
    if let Some(PersonsFeat { person, feat }) = recap.answers.first()
        && let Some(Keepsake::Answer { prompt, text }) = &feat.keepsake
    {
        poster.bottom += 16;
        poster.add_centred(prompt, 16, QUIET);
        poster.add_centred(&format!("\"{text}\""), 24, INK);
        poster.add_centred(&format!("{}: {}", recap.name(*person), feat.detail), 16, QUIET);
    }
    let height = poster.bottom + MARGIN;
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
            font-family="system-ui,sans-serif"
        {
            rect width=(WIDTH) height=(height) fill="#0e1018" {}
            @for part in poster.parts { (part) }
        }
    };
    picture.into_string()
}
