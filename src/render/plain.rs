//! A page in sentences and text tables, for a shell and for a screen reader.

use crate::{
    base::{TextTable, text::listed},
    pages::{Block, DataTable, Facts, Offer, Page, Row},
    ui::keys::{CONFIRM, NEXT},
};

/// The rows under their columns, or what to do about there being none.
pub fn table(table: &DataTable) -> String {
    let has_replays = table.rows.iter().any(|row| row.replay.is_some());
    let columns = table.columns.iter().map(String::as_str).chain(has_replays.then_some("Match"));
    let cells = |row: &Row| {
        let replay = row.replay.map(|id| id.to_string());
        row.cells.iter().cloned().chain(replay).collect::<Vec<_>>()
    };
    TextTable::new(columns).with_rows(table.rows.iter().map(cells)).text_or(&table.when_empty)
}

fn facts(Facts { facts, graphs, .. }: &Facts) -> String {
    let facts = facts.iter().map(|(label, figures)| format!("{label}: {figures}"));
    let latest =
        graphs.iter().filter_map(|(label, values)| Some(format!("{label}: {}", values.last()?)));
    facts.chain(latest).collect::<Vec<_>>().join("\n")
}

/// `None` for decoration, for what only repeats another block or leads to another page, and for what
/// is live, since line mode tells a room as it changes.
fn block(block: &Block, has_headings: bool) -> Option<String> {
    Some(match block {
        Block::Text(line) => line.text.clone(),
        Block::Facts(it) => facts(it),
        Block::Table(it) | Block::List(it) if has_headings => {
            format!("{}\n{}", it.heading, table(it))
        }
        Block::Table(it) | Block::List(it) => table(it),
        Block::Form(form) => form.explanation.clone(),
        Block::Copyable(copyable) => format!("{}\n{}", copyable.explanation, copyable.text),
        _ => return None,
    })
}

pub fn blocks(blocks: &[Block]) -> String {
    let texts = blocks.iter().filter_map(|it| block(it, blocks.len() > 1));
    texts.collect::<Vec<_>>().join("\n\n")
}

/// What is typed for an offer. `None` for one that choosing a row or a value does.
pub fn word(offer: &Offer) -> Option<&'static str> {
    matches!(offer.actions, [only] if ![CONFIRM, NEXT].contains(only)).then(|| offer.word())
}

/// "6. Bell: on, or else off."
fn numbered_row(number: usize, row: &Row) -> String {
    let cells = row.cells.iter().filter(|cell| !cell.is_empty());
    let mut text = format!("{number}. {}", cells.cloned().collect::<Vec<_>>().join(", "));
    for option in &row.options {
        let (label, value) = (option.label, option.value());
        let others: Vec<_> = option.values.iter().filter(|it| *it != value).cloned().collect();
        let others = others.join(", ");
        text = match row.game {
            Some(_) => format!("{text}. {label}: {value}, or else {others}"),
            None => format!("{text}: {value}, or else {others}"),
        };
    }
    format!("{text}.")
}

fn instructions(page: &Page) -> String {
    let mut ways = Vec::new();
    let offers = || page.rows().iter().flat_map(|row| &row.offers);
    let is_chosen = |row: &Row| row.offers.iter().any(|offer| offer.actions == [CONFIRM]);
    if page.rows().iter().any(is_chosen) {
        ways.push("a number to choose it".into());
    }
    if let Some((at, row)) = page.rows().iter().enumerate().find(|(_, row)| !row.options.is_empty())
    {
        let option = &row.options[0];
        let example = &option.values[option.neighbour(1)];
        let name = if row.options.len() > 1 { format!("{} ", option.word) } else { String::new() };
        ways.push(format!(
            "a number and a value, such as {number} {name}{example}",
            number = at + 1
        ));
    }
    let mut words: Vec<_> = offers().filter_map(word).collect();
    words.sort_unstable();
    words.dedup();
    if !words.is_empty() {
        ways.push(format!("one of {words} and then a number", words = listed(words)));
    }
    ways.extend(page.offers.iter().filter_map(word).map(String::from));
    ways.push("look, or back".into());
    format!("Type {commands}.", commands = ways.join("; "))
}

/// A page for someone who will answer it: its list is numbered, and it ends with what to type.
pub fn dialogue(page: &Page) -> Vec<String> {
    let mut lines = vec![format!("{}.", page.title)];
    for it in &page.blocks {
        match it {
            Block::List(list) if !list.rows.is_empty() => {
                lines.extend((1..).zip(&list.rows).map(|(number, row)| numbered_row(number, row)))
            }
            _ => lines.extend(block(it, page.blocks.len() > 1)),
        }
    }
    lines.extend(page.list().map(|_| instructions(page)));
    lines
}
