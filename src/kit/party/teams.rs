//! Two teams: how they are picked, how one wins, and how they are shown.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Steps, stage as party};
use crate::{
    base::{Refusal, word_enum},
    engine::{MatchTime, Opening, Scene, Seat},
    kit::{
        Reading,
        parts::{Prompt, TeamList, TeamLists, Verdict, WordTile, WordTiles},
        stage::{GameCommand, Stage},
    },
    ui::Hue,
};

pub const SMALLEST_TEAM: usize = 2;
const TIME_TO_CHOOSE: Duration = Duration::from_secs(30);

word_enum! {
    pub enum Team {
        A = "a",
        B = "b",
    }
}

word_enum! {
    pub enum Picking {
        Dealt = "dealt",
        Chosen = "chosen",
    }
}

impl Team {
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }

    /// Its letter, which tells it from the other where colour cannot.
    pub fn sign(self) -> &'static str {
        ["A", "B"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Team A", "Team B"][self as usize]
    }

    /// Colour-blind players can tell these two apart.
    pub fn hue(self) -> Hue {
        [Hue::Orange, Hue::Blue][self as usize]
    }
}

/// A game's action holds it in an untagged variant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wish {
    pub team: Team,
}

/// All of it is public.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Teams {
    /// Every seat. Those who have had fewest turns this evening come first, and otherwise it is by lot.
    seats: Vec<(Seat, Team)>,
    wishes: BTreeMap<Seat, Team>,
}

impl Teams {
    /// Even teams. The two who have had fewest turns head one each.
    pub fn deal(opening: &Opening) -> Self {
        let mut order: Vec<_> = (0..opening.entrants.len()).map(Seat::at).collect();
        opening.seed.rng("teams", 0).shuffle(&mut order);
        order.sort_by_key(|seat| opening.entrants[seat.index()].turns_had);
        let seats = order.into_iter().zip(Team::ALL.iter().copied().cycle()).collect();
        Self { seats, wishes: BTreeMap::new() }
    }

    pub fn of(&self, seat: Seat) -> Option<Team> {
        self.seats.iter().find(|(it, _)| *it == seat).map(|(_, team)| *team)
    }

    /// Those who have not left, in their order for taking a turn.
    pub fn members(&self, team: Team, steps: &Steps) -> Vec<Seat> {
        let own = self.seats.iter().filter(|(_, it)| *it == team).map(|(seat, _)| *seat);
        own.filter(|&seat| steps.still_in().any(|it| it == seat)).collect()
    }

    /// A latecomer joins the smaller team.
    pub fn welcome(&mut self, seat: Seat, steps: &Steps) {
        let size = |team| self.members(team, steps).len();
        self.seats.push((seat, if size(Team::B) < size(Team::A) { Team::B } else { Team::A }));
    }

    /// Begins a step in which everyone chooses.
    pub fn ask(steps: &mut Steps, now: MatchTime) {
        steps.ask(now + TIME_TO_CHOOSE, |_| true);
    }

    /// Those who have not chosen even the teams out. A team that would be too small takes from the other.
    pub fn choose(&mut self, steps: &mut Steps, seat: Seat, wish: Wish) -> Result<(), Refusal> {
        steps.note_acted(seat)?;
        self.wishes.insert(seat, wish.team);
        let mut order: Vec<_> = self.seats.iter().map(|(seat, _)| *seat).collect();
        order.retain(|&seat| steps.still_in().any(|it| it == seat));
        order.sort_by_key(|seat| !self.wishes.contains_key(seat));
        let (mut sizes, largest) = ([0; 2], order.len().saturating_sub(SMALLEST_TEAM));
        for seat in order {
            let smaller = if sizes[1] < sizes[0] { Team::B } else { Team::A };
            let wanted = self.wishes.get(&seat).copied().unwrap_or(smaller);
            let team = if sizes[wanted as usize] < largest { wanted } else { wanted.other() };
            sizes[team as usize] += 1;
            self.seats.iter_mut().filter(|(it, _)| *it == seat).for_each(|it| it.1 = team);
        }
        Ok(())
    }

    /// Ends the match. A team shares one place, so each winner is ahead of all the losers.
    pub fn finish(&self, winner: Option<Team>, steps: &mut Steps) {
        for seat in winner.map(|team| self.members(team, steps)).unwrap_or_default() {
            steps.award(seat, 1);
        }
        steps.finish();
    }

    /// For [`Outcome::teams`](crate::engine::Outcome::teams).
    pub fn in_outcome(&self) -> Vec<Vec<Seat>> {
        let seats_in = |team| self.seats.iter().filter(move |(_, it)| it == team).map(|it| it.0);
        Team::ALL.iter().map(|team| seats_in(team).collect()).collect()
    }

    pub fn is_sound(&self, steps: &Steps) -> bool {
        self.seats.iter().all(|(seat, _)| steps.has(*seat))
    }

    /// `role` is a word for what a member does in their team, if it is anything special.
    pub fn lists(
        &self,
        scene: &Scene,
        steps: &Steps,
        role: impl Fn(Seat) -> Option<&'static str>,
    ) -> TeamLists {
        let list = |team: Team| {
            let mut members = self.members(team, steps);
            members.sort_by_key(|&seat| (role(seat).is_none(), !scene.is_mine(seat)));
            let label = |seat| match role(seat) {
                Some(role) => format!("{name} ({role})", name = scene.subject(seat)),
                None => scene.subject(seat).into(),
            };
            let members = members.into_iter().map(label).collect();
            TeamList { name: team.name(), hue: team.hue(), members }
        };
        TeamLists([list(Team::A), list(Team::B)])
    }

    /// The step that [`Self::ask`] begins.
    pub fn choosing(&self, scene: &Scene, steps: &Steps) -> Stage {
        let wish = scene.seat().and_then(|seat| self.wishes.get(&seat));
        let tile = |team: &Team| WordTile {
            hue: Some(team.hue()),
            is_chosen: wish == Some(team),
            is_open: party::takes_part(scene, steps),
            ..WordTile::new(team.name())
        };
        party::stage(scene, steps)
            .clock(steps.due())
            .prompt(Prompt::new("Which team will you be in?", Hue::Gold))
            .main(WordTiles::new(&TEAM, "The teams", Team::ALL.iter().map(tile)))
            .note(party::task(scene, steps, "Whoever does not choose evens the teams out."))
            .roster(self.lists(scene, steps, |_| None))
    }

    pub fn verdict(&self, scene: &Scene, winner: Option<Team>) -> Verdict {
        match winner {
            None => Verdict::new("Nobody wins", Hue::Gold).without_winner(),
            Some(team) if scene.seat().and_then(|seat| self.of(seat)) == Some(team) => {
                Verdict::new("Your team wins", team.hue())
            }
            Some(team) => Verdict::new(format!("{team} wins", team = team.name()), team.hue()),
        }
    }
}

pub const TEAM: GameCommand =
    GameCommand::new("team a|b", "choose your team, if the teams are chosen", |typed, _| {
        let team = match typed {
            "1" => Team::A,
            "2" => Team::B,
            letter => letter.parse()?,
        };
        Ok(Reading::act(Wish { team }))
    })
    .by(WordTiles::KEYS);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::PlayerKind, kit::party::VERSION};

    fn sizes_after(people: usize, wishes: &[Team]) -> [usize; 2] {
        let opening = Opening::numbered(0, &vec![PlayerKind::Account; people]);
        let (mut teams, mut steps) = (Teams::deal(&opening), Steps::new(VERSION));
        (0..people).for_each(|_| _ = steps.add_player());
        Teams::ask(&mut steps, MatchTime(0));
        for (seat, &team) in (0..).map(Seat).zip(wishes) {
            teams.choose(&mut steps, seat, Wish { team }).unwrap();
        }
        [Team::A, Team::B].map(|team| teams.members(team, &steps).len())
    }

    #[test]
    fn teams_are_even_unless_they_are_chosen_and_are_never_too_small() {
        assert_eq!(sizes_after(7, &[]), [4, 3]);
        assert_eq!(sizes_after(6, &[Team::B; 3]), [3, 3]);
        assert_eq!(sizes_after(7, &[Team::B; 5]), [2, 5]);
        assert_eq!(sizes_after(5, &[Team::A; 5]), [3, 2]);
    }

    #[test]
    fn those_who_have_had_fewest_turns_head_the_teams() {
        let mut opening = Opening::numbered(0, &[PlayerKind::Account; 6]);
        [0, 1, 3, 4].into_iter().for_each(|seat| opening.entrants[seat].turns_had = Some(1));
        let mut heads =
            Teams::deal(&opening).in_outcome().iter().map(|it| it[0].0).collect::<Vec<_>>();
        heads.sort();
        assert_eq!(heads, [2, 5]);
    }
}
