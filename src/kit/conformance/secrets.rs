//! Changes each of a match's secrets in turn, and checks that only its keepers can tell.

use std::sync::LazyLock;

use ratatui::layout::Size;

use super::Coverage;
use crate::{
    base::Language,
    engine::{Match, Rng, Scene, Seat, Seed},
    fuzz::{CATALOG, scene, show},
    kit::Ruleset,
};

pub static LANGUAGES: LazyLock<Vec<Language>> =
    LazyLock::new(|| CATALOG.library().languages().into_iter().collect());

pub struct Watch {
    pub ruleset: Ruleset,
    pub seats: usize,
    pub seed: Seed,
}

impl Watch {
    /// Where each seat has its own secret, `seat`'s is changed. `before` is the match a moment earlier.
    pub fn check(
        &self,
        game: &dyn Match,
        before: &dyn Match,
        seat: Seat,
        rng: &mut Rng,
        coverage: &mut Coverage,
    ) {
        let (id, snapshot) = (self.ruleset.rules.id, game.snapshot());
        let seed = serde_json::to_string(&self.seed).unwrap();
        let views = game.views_in_json(Some(seat)).to_string();
        assert!(!views.contains(&seed), "{id}: its seed shows");
        let mut seed_was_changed = false;
        for secret in game.change_secrets(seat, rng) {
            let (name, changed) = (secret.name, secret.game.snapshot());
            seed_was_changed |= !changed.contains(&seed);
            coverage.expect(format!("{id}: changing {name} changes nothing"), changed != snapshot);
            if changed != snapshot {
                let others = self.who_can_tell([game, &*secret.game], &secret.keepers, before, rng);
                assert_eq!(others, [], "{id}: a secret shows: {name}");
            }
        }
        if snapshot.contains(&seed) {
            let fault = format!("{id}: it keeps its seed, which is not among its secrets");
            coverage.expect(fault, seed_was_changed);
        }
    }

    /// Who but the keepers is shown any difference between the two. `None` is a watcher.
    ///
    /// The views are compared whole, with every language in them. Each viewer's cells, HTML,
    /// sentences and JSON are compared too, in a language drawn by lot.
    fn who_can_tell(
        &self,
        games: [&dyn Match; 2],
        keepers: &[Seat],
        before: &dyn Match,
        rng: &mut Rng,
    ) -> Vec<Option<Seat>> {
        let shown = |game: &dyn Match, seat: Option<Seat>, language: Language| {
            let seen = |game: &dyn Match| Scene {
                own: seat.map(|seat| (seat, game.private(seat))),
                language,
                ..scene(game)
            };
            let media = show(self.ruleset, &seen(before), &seen(game), Size::new(80, 22));
            (game.views_in_json(seat), media)
        };
        let others = (0..self.seats).map(Seat::at).filter(|seat| !keepers.contains(seat)).map(Some);
        let can_tell = |&seat: &Option<Seat>| {
            let language = rng.pick(&LANGUAGES).unwrap();
            shown(games[0], seat, language) != shown(games[1], seat, language)
        };
        others.chain([None]).filter(can_tell).collect()
    }
}
