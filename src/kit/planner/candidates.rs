//! The games that those who are here can all play, and the forms that each can take.

use std::time::Duration;

use super::{Role, expected};
use crate::{
    engine::{EveningNeeds, PlannedGame, RecentGames, RoomConfig, Seed, TournamentFormat},
    kit::{Catalog, GameInfo},
};

/// In a round robin of longer matches, whoever has a bye would sit for too long, and so may a pair
/// whose match ends early. Only an evening of so many minutes has time for the second kind of wait.
const LONGEST_QUICK_MATCH: Duration = Duration::from_secs(75);
const LEISURELY_EVENING: u32 = 45;
/// How much sooner a smaller table may be expected to finish than the others.
const LONGEST_WAIT_FOR_A_TABLE: Duration = Duration::from_secs(35);
pub const LONGEST_TOURNAMENT: Duration = Duration::from_secs(450);
/// About how many games of each role an evening has, and so how far on the next one starts.
const GAMES_OF_A_ROLE: usize = 3;

#[derive(Clone)]
pub struct Form {
    pub planned_game: PlannedGame,
    pub length: Duration,
}

pub struct Candidate {
    pub id: &'static str,
    pub role: Role,
    /// Each variety, such as a pack, has its forms from the shortest to the longest. None is empty.
    varieties: Vec<Vec<Form>>,
}

impl Candidate {
    /// A game that comes again in one evening does so in another variety.
    pub fn forms(&self, times_played: usize) -> &[Form] {
        &self.varieties[times_played % self.varieties.len()]
    }

    pub fn nearest_to(&self, length: Duration) -> &Form {
        let forms = self.forms(0).iter();
        forms.min_by_key(|form| form.length.abs_diff(length)).expect("a variety has a form")
    }

    pub fn is_tournament(&self) -> bool {
        self.forms(0)[0].planned_game.tournament.is_some()
    }
}

/// The config as a match or a tournament in which everyone plays, if there is one.
fn form(catalog: &Catalog, config: &RoomConfig, needs: EveningNeeds) -> Option<Form> {
    let people = expected(needs.people);
    let form = |planned_game| Form { length: catalog.length(&planned_game, people), planned_game };
    let single = PlannedGame::from(config.clone());
    if single.seats_all(people) {
        let smallest_table = people / people.div_ceil(config.most_people);
        let [largest, smallest] =
            [people, smallest_table].map(|it| catalog.match_length(config, it));
        return (largest.saturating_sub(smallest) <= LONGEST_WAIT_FOR_A_TABLE)
            .then(|| form(single));
    }
    let round_robin =
        form(catalog.planned_game_of(config.clone(), Some(TournamentFormat::RoundRobin)).ok()?);
    let has_long_waits = catalog.match_length(config, people) > LONGEST_QUICK_MATCH
        && (people % 2 == 1 || needs.minutes < LEISURELY_EVENING);
    let is_suited =
        round_robin.planned_game.seats_all(people) && round_robin.length <= LONGEST_TOURNAMENT;
    (is_suited && !has_long_waits).then_some(round_robin)
}

pub fn shuts_someone_out(info: &GameInfo, config: &RoomConfig, needs: EveningNeeds) -> bool {
    let is_unspeakable = info.rulesets.iter().any(|it| it.why_no_plain_lines.is_some());
    (is_unspeakable && needs.has_line_reader)
        || ((info.needs_english)(config) && !needs.is_all_english)
}

fn candidate(catalog: &Catalog, info: &GameInfo, needs: EveningNeeds) -> Option<Candidate> {
    let mut varieties = Vec::new();
    for configs in &info.suggestions {
        let open = configs.iter().filter(|config| !shuts_someone_out(info, config, needs));
        let mut forms: Vec<_> = open.filter_map(|it| form(catalog, it, needs)).collect();
        forms.dedup_by_key(|form| form.length);
        varieties.extend((!forms.is_empty()).then_some(forms));
    }
    let first = (needs.lot as usize + needs.variation as usize).checked_rem(varieties.len())?;
    varieties.rotate_left(first);
    Some(Candidate { id: info.id, role: info.role, varieties })
}

/// The main games, and the rest. Each list begins with what the group has not had lately. Otherwise
/// it is in the room's own order, which each evening takes up where the last left off.
pub fn candidates(
    catalog: &Catalog,
    needs: EveningNeeds,
    recent: &RecentGames,
) -> [Vec<Candidate>; 2] {
    // The order is drawn among all games, so that it holds as people come and go.
    let mut games: Vec<_> = catalog.games().iter().collect();
    Seed([0; 32]).rng("games", needs.lot.into()).shuffle(&mut games);
    [true, false].map(|is_main| {
        let of_role = games.iter().filter(|info| (info.role == Role::Main) == is_main);
        let mut list: Vec<_> = of_role.filter_map(|info| candidate(catalog, info, needs)).collect();
        let first = (needs.variation as usize * GAMES_OF_A_ROLE).checked_rem(list.len());
        list.rotate_left(first.unwrap_or(0));
        let is_among = |ids: &[String], id| ids.iter().any(|it| it == id);
        list.sort_by_key(|it| {
            (is_among(&recent.tonight, it.id), is_among(&recent.last_evening, it.id))
        });
        list
    })
}
