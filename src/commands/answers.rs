//! Carries out a command, up to the point where it would need a screen or a stream.

use std::sync::Arc;

use clap::ArgMatches;

use super::{
    Failure, Invocation, Reply, admin,
    grammar::ShellCommand,
    groups,
    json_answers::{AnswerJson, ClubJson, MeetingJson, PackJson, PersonJson},
    leaderboard, progress,
    reply::whoami,
};
use crate::{
    accounts::is_browser,
    base::{Refusal, Secret, TextTable, text::listed},
    engine::MatchId,
    hub::{Destination, Visitor, account, challenges, clubs, people, saves, settings, speech},
    pages::{self, account::AccountPage, people::PeoplePage, settings::SettingsPage},
    render::plain,
    rooms::Display,
    store::Relation,
};

const MOST_ROOMS: usize = 500;

pub async fn answer(visitor: &Arc<Visitor>, invocation: Invocation) -> Result<Reply, Failure> {
    let (command, matches) = match invocation {
        Invocation::Help(help) => {
            return Ok(Reply::answer(help.trim_end(), AnswerJson::Help(&help)));
        }
        Invocation::Run(command, matches) => (*command, matches),
    };
    if !matches!(&command, ShellCommand::Access(access) if access.is_way_in()) {
        visitor.check_invited()?;
    }
    Ok(match command {
        ShellCommand::Play { invite } => Reply::Go(play(visitor, &matches, invite)?),
        ShellCommand::GameNight { name, minutes } => {
            go_as(visitor, Destination::GameNight(minutes), name)?
        }
        ShellCommand::Join { code, name } => {
            go_as(visitor, Destination::Code { code: code.join(" ").parse()?, watch: false }, name)?
        }
        ShellCommand::Watch { code, display, hide_code } => {
            let code = code.join(" ").parse()?;
            Reply::Go(match display {
                true => Destination::Display(code, Display { hides_code: hide_code }),
                false => Destination::Code { code, watch: true },
            })
        }
        ShellCommand::Rejoin { code } => {
            Reply::Go(Destination::Rejoin(Secret::typed(&code.join(" "))))
        }
        ShellCommand::Replay { id } => Reply::Replay(MatchId(id)),
        ShellCommand::Resume { game } => {
            let game = game.map(|game| visitor.catalog().find(&game).map(|info| info.id));
            Reply::Go(Destination::Resume(game.transpose().map_err(Failure::usage)?))
        }
        ShellCommand::Leaderboard(options) => {
            leaderboard::answer(visitor, options, &matches).await?
        }
        ShellCommand::Table { code, period } => groups::table(visitor, &code, period).await?,
        ShellCommand::Rivals { name } => groups::rivals(visitor, &name).await?,
        ShellCommand::Recap { code, date, rejoin } => {
            if let Some(secret) = rejoin {
                account::become_guest(visitor, Secret::typed(&secret)).await?;
            }
            groups::recap(visitor, &code, date).await?
        }
        ShellCommand::Admin(command) => admin::answer(visitor, command).await?,
        ShellCommand::Achievements { name } => progress::achievements(visitor, name).await?,
        ShellCommand::Wear { item } => progress::wear(visitor, &item.join(" ")).await?,
        ShellCommand::Today => progress::today(visitor).await?,
        ShellCommand::Seasons => progress::seasons(visitor).await?,
        ShellCommand::Who => who(visitor).await?,
        ShellCommand::Friends => friends(visitor).await?,
        ShellCommand::Friend { name } => relate(visitor, &name, Relation::Friend, true).await?,
        ShellCommand::Unfriend { name } => relate(visitor, &name, Relation::Friend, false).await?,
        ShellCommand::Ignore { name } => relate(visitor, &name, Relation::Ignored, true).await?,
        ShellCommand::Unignore { name } => relate(visitor, &name, Relation::Ignored, false).await?,
        ShellCommand::Challenge { name, run } => {
            let other = people::find(visitor, &name).await?;
            let text = challenges::challenge_to_run(visitor, &other, run.map(MatchId)).await?;
            Reply::answer(text, AnswerJson::Challenged(&other.name))
        }
        ShellCommand::Accept { name } => {
            let challenge = challenges::waiting_from(visitor, &name).await?;
            let destination = challenges::follow_up(visitor, &challenge).await?;
            Reply::Go(destination.ok_or(Refusal::from("That challenge leads nowhere"))?)
        }
        ShellCommand::Decline { name } => {
            let challenge = challenges::waiting_from(visitor, &name).await?;
            challenges::dismiss(visitor, &challenge).await?;
            let name = challenge.other.name;
            Reply::answer(
                format!("You have declined {name}'s challenge."),
                AnswerJson::Declined(&name),
            )
        }
        ShellCommand::Packs => packs(visitor),
        ShellCommand::Rooms => {
            let rooms = visitor.public_rooms(MOST_ROOMS);
            let text = plain::table(&pages::rooms::table(&rooms, visitor.catalog()));
            Reply::answer(text, AnswerJson::Rooms(&rooms))
        }
        ShellCommand::Saves => {
            let mut saves = saves::list(visitor).await?;
            saves.retain(|game| !game.between_matches);
            let text = plain::table(&pages::saves::table(&saves, visitor));
            Reply::answer(text, AnswerJson::Saves(&saves))
        }
        ShellCommand::Abandon { code } => {
            let code = code.join(" ").parse()?;
            saves::abandon(visitor, code).await?;
            let text = format!("You have abandoned the game in room {code}.");
            Reply::answer(text, AnswerJson::Abandoned(code))
        }
        ShellCommand::Clubs => clubs(visitor).await?,
        ShellCommand::Leave { code } => {
            let code = code.join(" ").parse()?;
            clubs::leave_for_good(visitor, code).await?;
            Reply::answer(format!("You have left room {code}."), AnswerJson::Left(code))
        }
        ShellCommand::History { limit } => progress::history(visitor, limit).await?,
        ShellCommand::Profile { name } => progress::profile(visitor, name).await?,
        ShellCommand::Settings => Reply::Page(Box::new(SettingsPage(visitor.clone()))),
        ShellCommand::Language { code } => {
            let text = settings::set_language(visitor, &code.unwrap_or_default()).await?;
            Reply::answer(text, AnswerJson::Language(visitor.language()))
        }
        ShellCommand::Account => Reply::Page(Box::new(AccountPage::new(visitor.clone()))),
        ShellCommand::People => Reply::Page(Box::new(PeoplePage::new(visitor.clone()))),
        ShellCommand::Whoami => whoami(visitor),
        ShellCommand::Access(command) => Reply::Access(command),
        ShellCommand::Keys => {
            let keys =
                account::summary(visitor).await?.map(|account| account.keys).unwrap_or_default();
            let rows =
                keys.iter().map(|key| [key.fingerprint.clone(), key.added.day().to_string()]);
            let table = TextTable::new(["Fingerprint", "Added"]).with_rows(rows);
            let (browsers, keys): (Vec<_>, Vec<_>) =
                keys.iter().partition(|key| is_browser(&key.fingerprint));
            Reply::answer(
                table.text_or("You have no key here."),
                AnswerJson::Keys { keys, browsers },
            )
        }
        ShellCommand::Export { rejoin } => {
            if let Some(code) = rejoin {
                account::become_guest(visitor, Secret::typed(&code)).await?;
            }
            Reply::Export
        }
    })
}

fn go_as(
    visitor: &Visitor,
    destination: Destination,
    nickname: Option<String>,
) -> Result<Reply, Refusal> {
    Ok(match nickname {
        Some(nickname) => Reply::GoAs(destination, speech::read_nickname(visitor, &nickname)?),
        None => Reply::Go(destination),
    })
}

async fn clubs(visitor: &Visitor) -> Result<Reply, Refusal> {
    let (lobby, mut texts, mut entries) = (visitor.lobby(), Vec::new(), Vec::new());
    let clubs = clubs::all(visitor).await?;
    for club in &clubs {
        let here: Vec<_> = lobby.people_in(club.room).iter().map(|player| &player.name).collect();
        let mut heading = format!("{club}, room {room}.", club = club.name, room = club.room);
        if !here.is_empty() {
            heading += &format!(" There now: {names}.", names = listed(&here));
        }
        let next = clubs::date_of(visitor, club.room).await?.map(|date| date.next);
        for sentence in next.iter().flat_map(|next| clubs::describe(visitor, next)) {
            heading += &format!(" {sentence}");
        }
        texts.push(format!("{heading} {}", plain::blocks(&pages::club::blocks(club, None))));
        let next = next.as_ref().map(MeetingJson::of).unwrap_or_default();
        entries.push(ClubJson { club, here, next });
    }
    if texts.is_empty() {
        texts.push("You are in no club. A private room's host makes it one with: club NAME".into());
    }
    Ok(Reply::answer(texts.join("\n\n"), AnswerJson::Clubs(entries)))
}

fn packs(visitor: &Visitor) -> Reply {
    let all = visitor.catalog().library().all().into_iter();
    let packs: Vec<_> = all
        .map(|((kind, name), pack)| PackJson {
            name,
            kind,
            entries: pack.entries().len(),
            translations: pack.languages(),
        })
        .collect();
    let row = |it: &PackJson| {
        [it.name.clone(), it.kind.to_string(), it.entries.to_string(), listed(&it.translations)]
    };
    let heads = ["Pack", "Kind", "Entries", "Also in"];
    let table = TextTable::new(heads).with_rows(packs.iter().map(row));
    Reply::answer(table.text_or("There are no packs."), AnswerJson::Packs(packs))
}

fn play(
    visitor: &Visitor,
    matches: &ArgMatches,
    invite: Option<String>,
) -> Result<Destination, Failure> {
    let (game, options) = matches.subcommand().ok_or(Failure::usage("Say which game"))?;
    let catalog = visitor.catalog();
    let request = Box::new(catalog.find(game)?.request(options, catalog.library())?);
    match invite {
        Some(name) if request.config.access.is_private() => {
            Ok(Destination::Challenge(request, name))
        }
        Some(_) => Err(Failure::usage("--invite goes with --friend")),
        None => Ok(Destination::Play(request)),
    }
}

async fn who(visitor: &Visitor) -> Result<Reply, Refusal> {
    let lobby = visitor.lobby();
    let mut people = people::acquaintances(visitor, &lobby).await?;
    people.retain(|person| person.whereabouts.is_some());
    let online = lobby.count();
    let text =
        format!("{online} online\n{table}", table = plain::table(&pages::people::table(&people)));
    let players = people.iter().map(PersonJson::from).collect();
    Ok(Reply::answer(text.trim_end(), AnswerJson::Online { online, players }))
}

async fn friends(visitor: &Visitor) -> Result<Reply, Refusal> {
    let mut people = people::acquaintances(visitor, &visitor.lobby()).await?;
    people.retain(|person| person.friend);
    let if_none = "You have no friends listed. Add one with: friend NAME";
    let text = plain::table(&pages::people::table(&people).or_else(if_none));
    Ok(Reply::answer(text, AnswerJson::Friends(people.iter().map(PersonJson::from).collect())))
}

async fn relate(visitor: &Visitor, name: &str, kind: Relation, on: bool) -> Result<Reply, Refusal> {
    let other = people::find(visitor, name).await?;
    let text = people::relate(visitor, kind, &other, on).await?;
    let json = match kind {
        Relation::Friend => AnswerJson::Friend { name: &other.name, friend: on },
        Relation::Ignored => AnswerJson::Ignored { name: &other.name, ignored: on },
    };
    Ok(Reply::answer(text, json))
}
