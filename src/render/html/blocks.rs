//! Each kind of block, on a page that is only read and on a live one.

use maud::{Markup, html};

use super::{Root, finale, form, invitation, list, room, table, text::line};
use crate::{
    pages::{Block, Facts, Layout, Page, Placed, Tab, Tabs},
    render::view::ListCursor,
};

pub fn logo() -> Markup {
    html! { span.logo { @for letter in "ARCADE".chars() { span { (letter) } } } }
}

fn graph(label: &str, values: &[u32]) -> Markup {
    let (low, high) = (values.iter().min().unwrap_or(&0), values.iter().max().unwrap_or(&0));
    let point = |(at, value): (usize, &u32)| {
        let x = at * 400 / (values.len() - 1).max(1);
        format!("{x},{} ", 55 - (value - low) * 50 / (high - low).max(1))
    };
    html! {
        p { (label) ": " (values.last().unwrap_or(&0)) }
        svg.graph viewBox="0 0 400 60" role="img" aria-label=(format!("Between {low} and {high}")) {
            polyline points=(values.iter().enumerate().map(point).collect::<String>()) {}
        }
    }
}

fn facts(Facts { heading, facts, graphs }: &Facts) -> Markup {
    html! {
        section.panel {
            h2 { (heading) }
            dl { @for (label, figures) in facts { dt { (label) } dd { bdi { (figures) } } } }
            @for (label, values) in graphs { (graph(label, values)) }
        }
    }
}

/// `control` makes a button or a link from a tab and its place in the group.
fn tabs(Tabs { label, tabs, .. }: &Tabs, control: impl Fn(usize, &Tab) -> Markup) -> Markup {
    html! {
        nav.choices aria-label=(label) {
            span { (label) }
            @for (at, tab) in tabs.iter().enumerate() { (control(at, tab)) }
        }
    }
}

/// For a live page. They are numbered from `first`.
fn tab_buttons(group: &Tabs, first: usize) -> Markup {
    tabs(group, |at, tab| {
        html! { button name="tab" value=(first + at) aria-current=[tab.is_current.then_some("page")] { (tab.label) } }
    })
}

fn podium(steps: &[Option<Placed>; 3]) -> Markup {
    html! {
        ol.podium { @for (at, (step, place)) in steps.iter().zip(["1st", "2nd", "3rd"]).enumerate() {
            li.skipped[Placed::is_skipped(steps, at)] {
                @if let Some(Placed { names, score, is_own }) = step {
                    @for name in names { bdi.strong.cyan[*is_own] { (name) } }
                    span.small { (score) }
                }
                b { (place) }
            }
        } }
    }
}

fn alerts() -> Markup {
    html! {
        section.panel.alerts {
            h2 { "Sound and alerts" }
            button data-choice="sound" { "Sounds" }
            button data-choice="speech" { "Speak Bingo's calls" }
            button data-choice="notifications" { "Notify me of my turn" }
        }
    }
}

/// For a page that is only read, and so has nothing to fill in or to hand out.
pub fn blocks(blocks: &[Block], root: &Root) -> Markup {
    let link = |_, tab: &Tab| {
        html! { a href=(root.link(&tab.link)) aria-current=[tab.is_current.then_some("page")] { (tab.label) } }
    };
    html! {
        @for block in blocks {
            @match block {
                Block::Text(line) => p { bdi { (line.text) } },
                Block::Tabs(it) => (tabs(it, link)),
                Block::Facts(it) => (facts(it)),
                Block::Table(it) | Block::List(it) => (table::panel(it, Some(root), None)),
                _ => {},
            }
        }
    }
}

/// The ways to narrow a list, which are kept out of the way until they are wanted.
fn filters(page: &Page) -> Markup {
    let mut groups = numbered_tabs(page).filter(|(_, tabs)| tabs.action.is_some()).peekable();
    html! {
        @if groups.peek().is_some() {
            details.filters { summary { "Filters" } @for (first, it) in groups { (tab_buttons(it, first)) } }
        }
    }
}

/// Each group, with the number of its first tab.
fn numbered_tabs(page: &Page) -> impl Iterator<Item = (usize, &Tabs)> {
    page.tabs()
        .scan(0, |count, tabs| Some((std::mem::replace(count, *count + tabs.tabs.len()), tabs)))
}

/// The blocks that go in the body of a live page.
pub fn live(page: &Page, cursor: Option<&ListCursor>, root: &Root) -> Markup {
    html! {
        @for (first, it) in numbered_tabs(page).filter(|(_, tabs)| tabs.action.is_none()) { (tab_buttons(it, first)) }
        (filters(page))
        @for block in &page.blocks {
            @match block {
                Block::Logo => p.sign { (logo()) },
                Block::Headline(words, hue) => p class={ "sign " (hue.class()) } { (words) },
                Block::Text(it) => p.lead { (line(it)) },
                Block::Podium(steps) => (podium(steps)),
                Block::Facts(it) => (facts(it)),
                Block::Table(it) => (table::panel(it, None, None)),
                Block::List(it) => (list::list(it, page, cursor.map_or(it.start, |cursor| cursor.at), root)),
                Block::Form(it) => (form::form(&page.title.name, it)),
                Block::Copyable(it) => (invitation::copyable(it)),
                Block::Alerts => (alerts()),
                Block::Invitation(it) => (invitation::invitation(it, page.layout == Layout::RoomMenu)),
                Block::ScoreCard(it) => (room::score_card(it)),
                Block::Briefing(it) => (room::briefing(it)),
                Block::Finale(it) => (finale::finale(it)),
                Block::RecapLinks(it) => (finale::recap_links(it, root)),
                Block::Lineup(it) => (room::lineup(it)),
                Block::Tournament(it) => (room::tournament(it)),
                Block::People(it) if !page.layout.has_board_in_front() => (room::people(it)),
                _ => {},
            }
        }
    }
}
