//! Who is in each of two teams.

use maud::{Markup, html};

use crate::{
    base::text::listed,
    engine::Scene,
    kit::stage::{Part, Space, Speech},
    ui::{Canvas, Drawing, Hue, rows_of},
};

/// How many of a team a phone names.
const MOST_ON_A_PHONE: usize = 4;

pub struct TeamList {
    pub name: &'static str,
    pub hue: Hue,
    /// Those who matter most to the viewer come first.
    pub members: Vec<String>,
}

impl TeamList {
    /// Names no more than `most`.
    fn line(&self, most: usize) -> String {
        let rest = self.members.len().saturating_sub(most);
        let others = (rest > 0).then(|| format!("{rest} more"));
        let names = listed(self.members.iter().take(most).cloned().chain(others));
        format!("{team}: {names}", team = self.name)
    }
}

pub struct TeamLists(pub [TeamList; 2]);

impl TeamLists {
    fn rows(&self, most: usize, width: i32) -> i32 {
        self.0.iter().map(|team| rows_of(&team.line(most), width)).sum()
    }

    /// How many of each team can be named.
    fn most_named(&self, space: Space) -> Option<usize> {
        let largest = self.0.iter().map(|team| team.members.len()).max()?;
        (1..=largest).rev().find(|&most| self.rows(most, space.width) <= space.height)
    }
}

impl Part for TeamLists {
    fn fit(&self, space: Space) -> Option<Space> {
        space.rows(self.rows(self.most_named(space)?, space.width))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let (most, mut y) = (self.most_named(Space::of(canvas)).unwrap_or(1), 0);
        for team in &self.0 {
            y = canvas.centred_paragraph(y, &team.line(most), team.hue.ink());
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            div.teams { @for team in &self.0 { p class=(team.hue.class()) {
                bdi.abridged { (team.line(MOST_ON_A_PHONE)) } bdi.in-full { (team.line(usize::MAX)) }
            } } }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        for line in self.0.iter().map(|team| team.line(usize::MAX)) {
            speech.say_once(&line, format!("{line}."));
        }
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        window.height / 8
    }
}
