//! What can be chosen about a party game: its pack, how many rounds, and how any teams are picked.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use super::{Options, PartyGame, Script, teams::Picking};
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
        options: Options { rounds, teams: S::HAS_TEAMS.then_some(Picking::Dealt) },
    };
    let of_each_length = |&pack| {
        let rounds = defaults.night_rounds.clone();
        rounds.map(|rounds| config::<S>(&choices(pack, rounds))).collect()
    };
    let usual = choices(defaults.packs[0], defaults.rounds);
    let players = format!(
        "For {fewest} to {most} people.",
        fewest = S::FEWEST_PLAYERS,
        most = S::MOST_PLAYERS
    );
    let mode = GameMode::new("With friends", &table::<S>(defaults.length), usual)
        .blurb(format!("{players} {blurb}", blurb = defaults.blurb))
        .flag(
            FRIEND,
            "Open a private room, and show the line to paste to friends. It is always so",
        );
    let mut rulesets = vec![Ruleset::of::<PartyGame<S>>()];
    rulesets.extend(S::HAD_VERSION_1.then(Ruleset::older::<PartyGame<S>, 1>));
    GameInfo {
        name: S::NAME,
        role: Role::Main,
        company: Company::Party,
        suggestions: defaults.packs.iter().map(of_each_length).collect(),
        ..GameInfo::new(S::ID, rulesets, vec![mode])
    }
}

fn has_rounds<S: Script>() -> bool {
    *S::ROUNDS.end() > 1
}

fn table<S: Script>(length: fn(u8, usize) -> Duration) -> Arc<OptionTable<PartyChoices>> {
    type Row = GameOption<PartyChoices>;
    let mut options = vec![
        Row::new("pack", Values::packs(), |game| &mut game.pack.name)
            .label("Pack")
            .help("One that `packs` lists, or room")
            .offering(|game, library| library.names(game.pack.kind)),
    ];
    if has_rounds::<S>() {
        let rounds =
            Row::new("rounds", Values::numbers(S::ROUNDS), |game| &mut game.options.rounds);
        options.push(rounds.label("Rounds").help("How many rounds"));
    }
    if S::HAS_TEAMS {
        let teams = Row::new("teams", Values::words("HOW"), |game| {
            game.options.teams.get_or_insert(Picking::Dealt)
        });
        options.push(
            teams
                .label("Teams")
                .help("Dealt evenly, or chosen by the players")
                .in_words(|_| "teams that you choose".into()),
        );
    }
    Arc::new(OptionTable {
        check: |game, _, library| {
            library.check(&game.pack, *S::entries(game.options, S::FEWEST_PLAYERS).start())
        },
        read: |config| {
            let options = config.options_as()?;
            Some(PartyChoices { pack: config.pack.clone()?, options })
        },
        summary: |PartyChoices { pack, options }| {
            if !has_rounds::<S>() {
                return pack_in_words(&pack.name);
            }
            format!(
                "{rounds} of {pack}",
                rounds = counted(options.rounds, "round"),
                pack = pack_in_words(&pack.name)
            )
        },
        length: Box::new(move |game, people| {
            let tables = people.div_ceil(S::MOST_PLAYERS).max(1);
            length(game.options.rounds, people.div_ceil(tables).max(S::FEWEST_PLAYERS))
        }),
        ..OptionTable::new(options, |game| config::<S>(game).into())
    })
}

fn config<S: Script>(choices: &PartyChoices) -> RoomConfig {
    RoomConfig {
        access: Access::Friends,
        start: Start::ByHost,
        fewest_people: S::FEWEST_PLAYERS,
        most_people: S::MOST_PLAYERS,
        pack: Some(choices.pack.clone()),
        ..RoomConfig::solo::<PartyGame<S>>(S::ID, &choices.options)
    }
}
