//! Days and months of play, on a clock that the tests move.

use std::{sync::Arc, time::Duration};

use serde_json::{Value, json};

use super::{
    RoomSession, Visitor, achievements, describe_news, farewell, joining, people, profile, seasons,
    today,
};
use crate::{
    base::Month,
    engine::erased,
    rooms::{ClientMode, Command, Verb},
    store::Relation,
    testing::{Arcade, play, until},
};

const DAY: Duration = Duration::from_hours(24);

/// An arcade at noon, three days before a month ends.
fn near_a_months_end() -> (Arcade, Month) {
    let arcade = Arcade::new();
    let clock = arcade.store.clock();
    let month = Month::of(clock.now().day()).next();
    while clock.now().day().0 < month.last_day().0 - 2 {
        clock.skip(DAY);
    }
    (arcade, month)
}

async fn finish(session: &mut RoomSession) {
    until(session, |session| session.view().finished_match().is_some()).await.unwrap();
}

async fn give_up(visitor: &Arc<Visitor>, game: &str) -> RoomSession {
    let mut session = play(visitor, game).await;
    session.send(Verb::Resign.into()).await.unwrap();
    finish(&mut session).await;
    session
}

fn view(session: &RoomSession) -> Value {
    let play = session.view().play.as_ref().unwrap();
    session.ruleset(play).view_in_json(&play.scene)
}

/// Makes a move in the daily puzzle, which is what a streak needs, and gives the rest up.
async fn play_daily(visitor: &Arc<Visitor>) -> RoomSession {
    let mut session = play(visitor, "notakto --daily").await;
    let square = crate::games::winning_square(&view(&session)["boards"]);
    session.send(Command::Act(json!({"mark": square}))).await.unwrap();
    session.send(crate::rooms::Verb::Resign.into()).await.unwrap();
    finish(&mut session).await;
    session
}

/// Solves that many puzzles in a row.
async fn solve(visitor: &Arc<Visitor>, puzzles: u32) {
    let mut session = play(visitor, "notakto --puzzles").await;
    for solved in 1..=puzzles {
        let square = crate::games::winning_square(&view(&session)["boards"]);
        session.send(Command::Act(json!({"mark": square}))).await.unwrap();
        until(&mut session, |session| view(session)["solved"] == solved).await.unwrap();
    }
    session.send(Verb::Resign.into()).await.unwrap();
    finish(&mut session).await;
}

async fn earned(visitor: &Visitor, id: &str) -> Option<String> {
    let trophies = achievements::of_player(visitor, visitor.id()).await.unwrap();
    trophies
        .iter()
        .find(|trophy| trophy.achievement.id == id)
        .unwrap()
        .earned
        .map(|day| day.to_string())
}

async fn champions(visitor: &Visitor) -> Vec<String> {
    let honours = seasons::hall_of_fame(visitor)
        .await
        .unwrap()
        .into_iter()
        .filter(|honour| honour.champion.board == "puzzles");
    honours
        .map(|honour| {
            format!(
                "{} #{} {} {}",
                honour.champion.month, honour.champion.rank, honour.champion.name, honour.record
            )
        })
        .collect()
}

#[tokio::test]
async fn days_and_a_months_end_give_the_right_streaks_champions_and_achievements() {
    let (arcade, month) = near_a_months_end();
    let (clock, mut people) = (arcade.store.clock(), Vec::new());
    for name in ["ada", "bob", "cyd", "dee"] {
        people.push(arcade.account(name).await);
    }
    let [ada, bob, cyd, dee] = &people[..] else { unreachable!() };
    let streaks =
        async || [today::read(ada).await.unwrap().streak, today::read(bob).await.unwrap().streak];

    give_up(ada, "snake --daily").await;
    play_daily(ada).await;
    play_daily(bob).await;
    give_up(bob, "snake").await;
    solve(dee, 1).await;
    solve(bob, 2).await;
    assert_eq!(streaks().await, [1, 1]);

    clock.skip(DAY);
    assert_eq!(streaks().await, [1, 1], "a streak lives until its day is over");
    assert!(
        today::read(ada)
            .await
            .unwrap()
            .dailies
            .iter()
            .all(|daily| !daily.done && daily.share.is_none())
    );
    play_daily(ada).await;
    give_up(bob, "snake").await;
    solve(cyd, 2).await;
    assert_eq!((streaks().await, earned(ada, "streak-3").await), ([2, 1], None));

    clock.skip(DAY + Duration::from_hours(1));
    assert_eq!(streaks().await, [2, 0]);
    let third = play_daily(ada).await;
    assert!(
        today::share(ada, third.view().play.as_ref().unwrap()).unwrap().contains("3 days in a row")
    );
    solve(ada, 3).await;
    let last_day = Some(month.last_day().to_string());
    assert_eq!(
        [earned(ada, "streak-3").await, earned(ada, "puzzles-3").await],
        [last_day.clone(), last_day]
    );
    assert_eq!((earned(bob, "puzzles-3").await, champions(ada).await), (None, Vec::new()));

    // The next month's play comes before anything has looked at the last.
    clock.skip(DAY);
    play_daily(ada).await;
    play_daily(bob).await;
    solve(dee, 4).await;
    assert_eq!(streaks().await, [4, 1]);
    let podium = ["#1 ada 3", "#2 bob 2", "#3 cyd 2"].map(|place| format!("{month} {place}"));
    assert_eq!(champions(ada).await, podium);

    clock.skip(DAY * 70);
    while arcade
        .store
        .write(|db| crate::store::upkeep::expire(db, &Default::default()))
        .await
        .unwrap()
    {}
    assert_eq!(streaks().await, [0, 0]);
    assert_eq!(
        champions(ada).await,
        [&[format!("{} #1 dee 4", month.next())][..], &podium].concat()
    );
    let honours = json!(profile::read(bob, cyd.player(), 1).await.unwrap().honours);
    assert_eq!((&honours[0]["rank"], &honours[0]["month"]), (&json!(3), &json!(month.to_string())));
}

#[tokio::test]
async fn news_says_who_passed_whom_and_then_goes() {
    let arcade = Arcade::new();
    let (ada, bob, cyd) =
        (arcade.account("ada").await, arcade.account("bob").await, arcade.account("cyd").await);
    let news = async || {
        today::read(&ada)
            .await
            .unwrap()
            .news
            .iter()
            .map(|item| describe_news(item, ada.catalog()))
            .collect::<Vec<_>>()
    };
    people::relate(&ada, Relation::Friend, &bob.player(), true).await.unwrap();
    solve(&ada, 1).await;
    solve(&bob, 1).await;
    solve(&cyd, 2).await;
    assert_eq!(news().await, [""; 0], "a tie passes nobody, and cyd is no friend");
    solve(&bob, 2).await;
    solve(&bob, 3).await;
    arcade.store.clock().skip(DAY);
    assert_eq!(news().await, ["bob passed you: Notakto puzzles, 2"]);

    today::mark_seen(&ada, &today::read(&ada).await.unwrap());
    arcade.store.write(|_| Ok(())).await.unwrap();
    assert_eq!(news().await.len(), 1);
    arcade.store.clock().skip(Duration::from_hours(2));
    assert_eq!(news().await, [""; 0]);
}

#[tokio::test]
async fn an_old_round_in_a_public_hall_is_not_worth_continuing() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut hall = play(&ada, "bingo").await;
    until(&mut hall, |hall| hall.scene().is_some()).await.unwrap();
    drop((hall, play(&ada, "notakto").await));
    let games = async || {
        today::read(&ada).await.unwrap().saves.into_iter().map(|save| save.game).collect::<Vec<_>>()
    };
    assert_eq!(games().await, ["notakto", "bingo"]);
    farewell::word_on_saves(&ada).await;
    arcade.store.clock().skip(Duration::from_hours(1));
    assert_eq!(games().await, ["notakto"]);
}

#[tokio::test]
async fn a_house_ghost_runs_on_the_players_own_seed_even_after_midnight() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let today = today::read(&ada).await.unwrap();
    let snake = today.dailies.iter().find(|daily| daily.game == "snake").unwrap();
    assert_eq!(erased(&snake.to_beat)["name"], "bot-bronze");
    let mut race = joining::join(&ada, snake.destination(ada.catalog()).unwrap(), ClientMode::Json)
        .await
        .unwrap();
    let first = view(&race);
    assert_eq!((race.title(), &first["ghost"]), ("Racing bot-bronze".into(), &first["snake"]));
    for is_ranked in [true, false] {
        assert_eq!(view(&race)["food"], first["food"]);
        race.send(Verb::Resign.into()).await.unwrap();
        finish(&mut race).await;
        assert_eq!(
            race.scene().unwrap().outcome.as_ref().unwrap().scores.len(),
            usize::from(is_ranked)
        );
        arcade.store.clock().skip(DAY);
        race.send(Verb::Start.into()).await.unwrap();
        until(&mut race, |race| !race.is_between_matches()).await.unwrap();
    }
}
