//! A room's blocks.

use maud::{Markup, PreEscaped, html};

use super::{table, text::line};
use crate::{
    base::text::counted,
    pages::{
        BriefingCard, ChatLog, CrossTableRow, Lineup, Meeting, Nominee, People, RoomStatus,
        ScoreCard, TextLine, TournamentChart, TournamentSummary,
    },
    ui::drawing::countdown,
};

const MOST_PEOPLE: usize = 32;
const MOST_LINES: usize = 30;
/// In letters: about a line of a phone.
const WIDEST_STANDINGS: usize = 50;

/// The viewer's row is always among them.
pub fn people(people: &People) -> Markup {
    let rows = people.rows();
    let shown: Vec<_> =
        (0..).zip(&rows).filter(|(at, row)| *at < MOST_PEOPLE || row.is_own).collect();
    html! {
        section.panel.people {
            h2 { (people.heading()) }
            ol { @for (_, person) in &shown { li.own[person.is_own] {
                @if let Some(row) = person.standing { span.rank.gold[row.rank == 1] { (row.rank) } }
                span.who {
                    bdi { (person.player.name) } " "
                    @match (people.role(person), people.title(person)) {
                        (None, Some(title)) => span.gold.small { (title) },
                        (role, _) => span.small { (role.unwrap_or_default()) },
                    }
                }
                @if let Some(tally) = person.standing.map(|row| &row.tally) {
                    @if tally.gained > 0 && people.has_gains() { span.green { "+" (tally.gained) } }
                    b aria-hidden="true" { (tally.points) } span.unseen { (counted(tally.points, "point")) }
                }
            } } }
            @if shown.len() < rows.len() { p.small { (format!("and {count} more", count = rows.len() - shown.len())) } }
        }
    }
}

pub fn chat(chat: &ChatLog) -> Markup {
    let lines = chat.lines();
    html! {
        @for line in &lines[lines.len().saturating_sub(MOST_LINES)..] {
            p.mention[chat.mentions_listener(line)] id={ "line-" (line.number) } {
                bdi class={ "strong " (ChatLog::hue(line).class()) } { (line.from.name) } " " bdi { (line.text) }
            }
        }
    }
}

/// One paragraph, so that it takes as little as it can from the board.
pub fn status(status: &RoomStatus) -> Markup {
    let standings = status.standings_line(WIDEST_STANDINGS);
    html! { @if !status.news.is_empty() || !status.result.is_empty() || standings.is_some() || status.text.is_some() { p {
        @if !status.result.is_empty() { span.result.gold { bdi { (status.result.join(" ")) } } " " }
        @for news in &status.news { span.gold { (news) } " " }
        @if let Some(standings) = standings { span.small { (standings) } " " }
        @if let Some((before, left, after)) = status.countdown() { span.strong { (before) (countdown(left, true)) (after) } }
        @else if let Some(text) = &status.text { span.strong.halt[status.is_halt] { (text) } }
    } } }
}

pub fn briefing(
    BriefingCard { hue, goal, keys, touch, preview, players, .. }: &BriefingCard,
) -> Markup {
    html! {
        section class={ "panel briefing " (hue.class()) } {
            (PreEscaped(preview))
            p.strong { (goal) }
            p.for-keys { (keys) }
            p.for-touch { (touch) }
            ul aria-label="Who is ready" { @for player in players.iter().take(MOST_PEOPLE) { li { bdi { (line(player)) } } } }
        }
    }
}

fn nominee(Nominee { label, votes, is_leading, is_own_choice, action }: &Nominee) -> Markup {
    let inside = html! { span { (label) } @if *votes > 0 { b { (counted(*votes, "vote")) } } };
    html! { li.leading[*is_leading] { @match action {
        Some(action) => button name="action" value=(action.name) aria-pressed=(is_own_choice) { (inside) },
        None => div { (inside) },
    } } }
}

pub fn lineup(Lineup { heading, games, nominees, settings, advice, .. }: &Lineup) -> Markup {
    let is_vote = !nominees.is_empty();
    html! {
        section.panel.lineup.with-vote[is_vote] {
            h2 { (heading) }
            @if games.is_empty() { p.empty { (Lineup::WHEN_EMPTY) } }
            @if is_vote { p.small { (Lineup::WHEN_VOTING) } ul.nominees { @for it in nominees { (nominee(it)) } } }
            ol { @for (at, game) in games.iter().enumerate().skip(is_vote.into()) { li.next[at == 0] {
                (game) @if let Some(settings) = settings.as_ref().filter(|_| at == 0) { p.small { (settings) } }
            } } }
            @if let Some(advice) = advice { p { (advice) } }
        }
    }
}

pub fn score_card(card: &ScoreCard) -> Markup {
    html! {
        @if card.is_win { p.sign.gold { "You win!" } } @else { p.sign.orange { "Game over" } }
        dl.figures { @for (label, value) in &card.figures { div { dt { (label) } dd { (value) } } } }
        p.lead { span.gold.strong { (card.news) } " " (card.place) }
        (table::panel(&card.top_ten, None, None))
    }
}

fn name(line: &TextLine) -> Markup {
    html! { bdi class=(line.tone.ink().class_with_weight()) { (line.text) } }
}

fn cross_table(entrants: &[CrossTableRow]) -> Markup {
    let hue = |meeting: &Meeting| match meeting {
        Meeting::Won => "green strong",
        Meeting::Lost => "red",
        Meeting::Playing => "gold strong",
        _ => "grey",
    };
    html! {
        table.cross {
            thead { tr { th { "Player" } th { "Won" } @for number in 1..=entrants.len() { th { (number) } } } }
            tbody { @for (number, entrant) in (1..).zip(entrants) { tr {
                th scope="row" { (number) " " (name(&entrant.name)) }
                td.strong.gold[entrant.is_winner] { (entrant.wins) @if entrant.is_winner { "★" } }
                @for meeting in &entrant.meetings { td class=(hue(meeting)) { (meeting.sign()) } }
            } } }
        }
    }
}

pub fn tournament(TournamentSummary { title, chart, pairings, .. }: &TournamentSummary) -> Markup {
    html! {
        section.panel.tournament {
            h2.violet { (title) }
            ul.pairings { @for pairing in pairings { li { (name(pairing)) } } }
            div.chart tabindex="0" role="group" aria-label="The draw" { @match chart {
                TournamentChart::Bracket { rounds, .. } => div.bracket {
                    @for places in rounds { ol { @for place in places { li { (name(place)) } } } }
                },
                TournamentChart::CrossTable(entrants) => (cross_table(entrants)),
                TournamentChart::Queue(lines) => { @for line in lines { p { (line) } } }
            } }
        }
    }
}
