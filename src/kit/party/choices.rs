//! What can be chosen about a party game: its pack, and how many rounds.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use super::{MOST_PLAYERS, Options, PartyGame, Script};
use crate::{
    base::text::counted,
    engine::{Access, PackKind, PackName, RoomConfig, Start},
    kit::{
        Company, FRIEND, GameInfo, GameMode, GameOption, OptionTable, Role, Ruleset, Values,
        library::pack_in_words, stage::Staged,
    },
};

/// How one party game is usually played.
pub struct Defaults {
    pub blurb: &'static str,
    pub pack_kind: PackKind,
    /// The first is the usual one. A game night takes them in turn.
    pub packs: &'static [&'static str],
    pub rounds: u8,
    /// A game night plays as many of these as suit its length.
    pub night_rounds: RangeInclusive<u8>,
    /// Roughly.
    pub length: fn(rounds: u8, people: usize) -> Duration,
}

#[derive(Clone)]
struct PartyChoices {
    pack: PackName,
    options: Options,
}

/// All but the game's words and its pictures.
pub fn info<S: Script>(defaults: Defaults) -> GameInfo
where
    PartyGame<S>: Staged,
{
    let choices = |pack: &str, rounds| PartyChoices {
        pack: PackName { name: pack.into(), kind: defaults.pack_kind },
        options: Options { rounds },
    };
    let of_each_length = |&pack| {
        let rounds = defaults.night_rounds.clone();
        rounds.map(|rounds| config::<S>(&choices(pack, rounds))).collect()
    };
    let usual = choices(defaults.packs[0], defaults.rounds);
    let players = format!("For {fewest} to {MOST_PLAYERS} people.", fewest = S::FEWEST_PLAYERS);
    let mode = GameMode::new("With friends", &table::<S>(defaults.length), usual)
        .blurb(format!("{players} {blurb}", blurb = defaults.blurb))
        .flag(
            FRIEND,
            "Open a private room, and show the line to paste to friends. It is always so",
        );
    let rulesets = vec![Ruleset::of::<PartyGame<S>>(), Ruleset::older::<PartyGame<S>, 1>()];
    GameInfo {
        name: S::NAME,
        role: Role::Main,
        company: Company::Party,
        suggestions: defaults.packs.iter().map(of_each_length).collect(),
        ..GameInfo::new(S::ID, rulesets, vec![mode])
    }
}

fn table<S: Script>(length: fn(u8, usize) -> Duration) -> Arc<OptionTable<PartyChoices>> {
    type Row = GameOption<PartyChoices>;
    let options = vec![
        Row::new("pack", Values::packs(), |game| &mut game.pack.name)
            .label("Pack")
            .help("One that `packs` lists, or room")
            .offering(|game, library| library.names(game.pack.kind)),
        Row::new("rounds", Values::numbers(S::ROUNDS), |game| &mut game.options.rounds)
            .label("Rounds")
            .help("How many rounds"),
    ];
    Arc::new(OptionTable {
        check: |game, _, library| {
            library.check(&game.pack, *S::entries(game.options, S::FEWEST_PLAYERS).start())
        },
        read: |config| {
            let options = config.options_as()?;
            Some(PartyChoices { pack: config.pack.clone()?, options })
        },
        summary: |PartyChoices { pack, options }| {
            format!(
                "{rounds} of {pack}",
                rounds = counted(options.rounds, "round"),
                pack = pack_in_words(&pack.name)
            )
        },
        length: Box::new(move |game, people| {
            length(game.options.rounds, people.clamp(S::FEWEST_PLAYERS, MOST_PLAYERS))
        }),
        ..OptionTable::new(options, |game| config::<S>(game).into())
    })
}

fn config<S: Script>(choices: &PartyChoices) -> RoomConfig {
    RoomConfig {
        access: Access::Friends,
        start: Start::ByHost,
        fewest_people: S::FEWEST_PLAYERS,
        most_people: MOST_PLAYERS,
        pack: Some(choices.pack.clone()),
        ..RoomConfig::solo::<PartyGame<S>>(S::ID, &choices.options)
    }
}
