//! How a run ends: its figures, and the top ten.

use crate::{
    hub::Visitor,
    render::terminal::draw_banner,
    rooms::Play,
    scores::LeaderboardPage,
    ui::{Canvas, Hue, Ink, widgets::width_of},
};

pub fn draw(canvas: &mut Canvas, play: &Play, top_ten: &LeaderboardPage, visitor: &Visitor) {
    let Some(outcome) = &play.scene.outcome else { return };
    let art = &visitor.house().banners.game_over;
    let mut stage = canvas.middle(78, 27);
    let sign = (stage.height - 18).clamp(1, art.height().max(3) + 2);
    match outcome.winners.is_empty() {
        true => draw_banner(
            &mut stage.rows(0, sign),
            art,
            "GAME OVER",
            &[Hue::Red, Hue::Orange, Hue::Gold],
        ),
        false => stage.rows(0, sign).large("YOU WIN!", Ink::WIN),
    }
    let column = (stage.width / outcome.card.len() as i32).min(13);
    let left = (stage.width - column * outcome.card.len() as i32) / 2;
    for (at, (label, value)) in (0..).zip(&outcome.card) {
        let mut place = stage.part(left + at * column, sign, column, 2);
        place.centred(0, label, Ink::QUIET);
        place.centred(
            1,
            value,
            if at as usize + 1 == outcome.card.len() { Ink::WIN } else { Ink::BOLD },
        );
    }
    let place = match &top_ten.own {
        _ if play.scene.own.is_none() => String::new(),
        _ if outcome.scores.is_empty() => "Practice ranks nowhere.".into(),
        Some(own) => format!("Your best ranks {}.", own.rank),
        None => "Take a name to be ranked.".into(),
    };
    let raced = play.scene.targets.as_ref().and_then(|targets| targets.raced.as_ref());
    let race = raced.zip(outcome.points).map(|((score, name), points)| {
        format!("You {} {name}'s {score}.", if points > *score { "beat" } else { "did not beat" })
    });
    let news = race.as_deref().into_iter().chain(play.news()).collect::<Vec<_>>().join(" ");
    let fits = width_of(&news) + width_of(&place) < stage.width;
    let place = if fits { &place[..] } else { "" };
    stage.centred_spans(sign + 2, &[(&news, Ink::WIN), (" ", Ink::PLAIN), (place, Ink::PLAIN)]);
    let mut below = stage.rows(sign + 3, (stage.height - sign - 3).min(14));
    let mut panel = below.panel(&top_ten.title());
    let table = top_ten.table_of(top_ten.shown(), false);
    if table.is_empty() {
        return panel.empty_state("Nobody is on this board yet.");
    }
    let inks = top_ten.shown().map(|row| if top_ten.is_own(row) { Ink::FOCUS } else { Ink::PLAIN });
    let lines = table.lines(panel.width as usize);
    let left = (panel.width - lines[0].len() as i32 - 6).max(0) / 2;
    for ((y, line), ink) in (0..).zip(&lines).zip([Ink::QUIET].into_iter().chain(inks)) {
        panel.text(left, y, line, ink);
    }
}
