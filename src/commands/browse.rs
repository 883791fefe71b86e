//! Going through pages in plain lines, as someone with a screen reader does.

use super::{Console, Reply, console::Echo};
use crate::{
    base::{Refusal, RefusalKind, refuse, text::quoted},
    hub::{Visitor, farewell},
    pages::{Intent, Model, Page, Row, Step, TextInput},
    render::plain,
    ui::keys::CONFIRM,
};

const WAYS_BACK: [&str; 3] = ["back", "!", "quit"];
const WAYS_TO_LOOK: [&str; 4] = ["look", "help", "?", ""];

/// Reads a value for a row: "dark", or "boards 3" where a row has several options.
fn setting(at: usize, row: &Row, words: &str) -> Result<Intent, Refusal> {
    for (option, field) in row.options.iter().enumerate() {
        let wanted = words.strip_prefix(&field.word).unwrap_or(words).trim();
        if let Some(value) =
            field.values.iter().position(|value| value.eq_ignore_ascii_case(wanted))
        {
            return Ok(Intent::Set { row: at, option, value });
        }
    }
    refuse!(Invalid: "{setting} cannot be set to {value}", setting = row.cells[0], value = quoted(words))
}

/// `line` is in lower case.
fn understand(line: &str, page: &Page) -> Result<Intent, Refusal> {
    let row = |number: &str| {
        let at = number.trim_end_matches('.').parse::<usize>().ok()?.checked_sub(1)?;
        Some((at, page.rows().get(at)?))
    };
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    match row(first) {
        Some((at, row)) if !rest.is_empty() => return setting(at, row, rest.trim()),
        Some((at, row)) if row.game.is_none() && !row.options.is_empty() => {
            refuse!(Invalid: "Add a value, such as: {number} {value}", number = at + 1, value = row.options[0].values[row.options[0].neighbour(1)])
        }
        Some((at, _)) => return Ok(Intent::Choose(at)),
        None => {}
    }
    let (word, number) = line.rsplit_once(' ').unwrap_or((line, ""));
    let (word, at, offers) = match row(number) {
        Some((at, row)) => (word.trim(), Some(at), &row.offers),
        None => (line, None, &page.offers),
    };
    match offers.iter().find(|offer| plain::word(offer) == Some(word)) {
        Some(offer) => Ok(Intent::Act(offer.actions[0], at)),
        None => {
            refuse!(Invalid: "{line} is not one of this page's choices, which look reads again", line = quoted(line))
        }
    }
}

/// The question to confirm an intent with, if it cannot be undone.
fn question_before(intent: &Intent, page: &Page) -> Option<String> {
    let (action, row) = match *intent {
        Intent::Choose(row) => (CONFIRM, &page.rows()[row]),
        Intent::Act(action, Some(row)) => (action, &page.rows()[row]),
        _ => return None,
    };
    let offer = row.offers.iter().find(|it| it.actions == [action] && it.confirmation.is_some())?;
    let verb = plain::word(offer).map(|word| format!("{word} ")).unwrap_or_default();
    Some(format!("Type yes to go on: {verb}{item}.", item = row.cells[0]))
}

struct PageReader<'a> {
    console: &'a mut Console,
    /// The page, as it was last read out.
    told: Vec<String>,
}

impl PageReader<'_> {
    /// `None` if the player cancels, or the input is over.
    async fn answer(&mut self, input: &TextInput) -> Result<Option<String>, Refusal> {
        let answer = if input.is_secret() {
            let label = input.label;
            let question = match self.console.has_terminal() {
                true => format!("{label}, hidden. ! cancels."),
                false => format!("{label}, which may show: ssh -t hides it. ! cancels."),
            };
            let _ = self.console.print_question(&question).await;
            self.console.read_line(Echo::Hidden).await?
        } else {
            let _ = self
                .console
                .print(&[format!("{question}? ! cancels.", question = input.label)])
                .await;
            self.console.read_line(Echo::Shown).await?
        };
        Ok(answer.filter(|answer| answer != "!"))
    }

    /// `None` leaves the page.
    async fn intent(&mut self, page: &Page) -> Result<Option<Intent>, Refusal> {
        if let Some(form) = page.form() {
            let mut typed = Vec::new();
            for input in &form.inputs {
                let Some(answer) = self.answer(input).await? else { return Ok(None) };
                typed.push(answer);
            }
            return Intent::submit(typed, page).map(Some);
        } else if page.list().is_none() {
            return Ok(None);
        }
        loop {
            let Some(line) = self.console.read_line(Echo::Shown).await? else { return Ok(None) };
            match line.trim().to_lowercase().as_str() {
                line if WAYS_BACK.contains(&line) => return Ok(None),
                line if WAYS_TO_LOOK.contains(&line) => _ = self.console.print(&self.told).await,
                line => {
                    let intent = understand(line, page)?;
                    if let Some(question) = question_before(&intent, page) {
                        let _ = self.console.print(&[question]).await;
                        let answer = self.console.read_line(Echo::Shown).await?.unwrap_or_default();
                        if !answer.trim().eq_ignore_ascii_case("yes") {
                            refuse!("Nothing has changed");
                        }
                    }
                    return Ok(Some(intent));
                }
            }
        }
    }

    /// Reads out only what is new, since the whole page would bury one changed row. `is_answer` is
    /// whether the player has just done something, and has been told nothing else.
    async fn tell(&mut self, page: &Page, is_answer: bool) {
        let lines = plain::dialogue(page);
        let is_same_page = lines.first() == self.told.first() && page.form().is_none();
        let mut news: Vec<_> = lines
            .iter()
            .filter(|line| !(is_same_page && self.told.contains(*line)))
            .cloned()
            .collect();
        if news.is_empty() && is_answer {
            news.push("Nothing has changed.".into());
        }
        let _ = self.console.print(&news).await;
        self.told = lines;
    }
}

/// Returns once the last page is left, with anywhere that a page has sent the player.
pub async fn browse(
    console: &mut Console,
    visitor: &Visitor,
    first: Box<dyn Model>,
) -> Result<Option<Reply>, Refusal> {
    let (mut reader, mut pages) = (PageReader { console, told: Vec::new() }, vec![first]);
    let mut is_answer = false;
    while let Some(top) = pages.last_mut() {
        let page = top.view().await?;
        let turn = async {
            reader.tell(&page, is_answer).await;
            reader.intent(&page).await
        };
        let intent = tokio::select! {
            biased;
            ending = visitor.ended() => {
                return Err(farewell::explain(visitor, &ending.into()).await.unwrap_or_default().into());
            }
            intent = turn => intent,
        };
        let next = match intent {
            Ok(Some(intent)) => top.update(intent).await,
            Ok(None) if reader.console.is_over() => return Ok(None),
            Ok(None) => Ok(top.leave()),
            Err(why) => Err(why),
        };
        let mut word = None;
        match next {
            Ok(Step::Quiet | Step::Scene(_) | Step::Stay | Step::Reload) => {}
            Ok(Step::Say(text) | Step::Announce(text)) => word = Some(text),
            Ok(Step::Open(model)) => pages.push(model),
            Ok(Step::Replace(model)) => *top = model,
            Ok(Step::Back | Step::BackThen(_) | Step::ToRoom(_)) => drop(pages.pop()),
            Ok(Step::Done(text)) => {
                pages.pop();
                word = Some(text);
            }
            Ok(Step::Home(text)) => {
                pages.clear();
                word = text;
            }
            Ok(Step::Go(destination)) => return Ok(Some(Reply::Go(destination))),
            Ok(Step::GoAs(destination, nickname)) => {
                return Ok(Some(Reply::GoAs(destination, nickname)));
            }
            Ok(Step::Replay(id)) => return Ok(Some(Reply::Replay(id))),
            Ok(Step::Quit) => return Ok(None),
            Err(why) if why.kind == RefusalKind::Ended => return Err(why),
            Err(why) => word = Some(why.sentence()),
        }
        is_answer = word.is_none();
        let _ = reader.console.print(word.as_slice()).await;
    }
    Ok(None)
}
