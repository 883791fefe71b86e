use std::{collections::BTreeMap, time::Duration};

use proptest::prelude::*;
use rusqlite::params;
use tempfile::TempDir;

use super::{file::open_migrated, migrations::Migration, *};
use crate::{
    base::{Expiry, PlayerId, Secret, refuse},
    engine::Ranking,
    testing::seeded,
};

fn with_db<T>(work: impl FnOnce(Db) -> T) -> T {
    let folder = TempDir::new().unwrap();
    let mut connection = file::open_for_writing(&folder.path().join("test.db")).unwrap();
    let transaction = connection.transaction().unwrap();
    let db = Db::new(&transaction, Clock::default().now());
    upkeep::read_clock(db).unwrap();
    work(db)
}

/// The database after running on for that many hours.
fn hours_later(mut db: Db, hours: u64) -> Db {
    for _ in 0..hours {
        db.now = db.now.after(Duration::from_hours(1));
        upkeep::read_clock(db).unwrap();
    }
    db
}

fn score(db: Db, player: i64, ranking: Ranking, value: u32) {
    let id = PlayerId(player);
    players::set_name(db, id, &format!("player{player}").parse().unwrap()).unwrap();
    let sql =
        "INSERT INTO results VALUES (NULL, 1, ?1, 'game', 'board', 0, ?2, ?3, '{}', '[]', ?4)";
    db.run(sql, params![id, ranking, value, db.now.day()]).unwrap();
    let added = results::of_player(db, id, 0, u32::MAX).unwrap().pop();
    standings::count_results(db, id, added.as_slice()).unwrap();
}

fn chart(period: Period) -> BoardKey {
    BoardKey {
        game: "game".into(),
        board: "board".into(),
        bots: false,
        period,
        filters: BTreeMap::new(),
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn ranks_match_a_plain_sort(
        ranking in prop::sample::select(Ranking::ALL),
        scores in prop::collection::vec((0..40i64, prop_oneof![0..4u32, 0..100_000u32]), 1..120),
    ) {
        let mut expected = BTreeMap::<i64, (u32, usize)>::new();
        for (when, &(player, value)) in scores.iter().enumerate() {
            let row = match (expected.get(&player).copied(), ranking) {
                (Some(old), Ranking::Best) if old.0 >= value => old,
                (Some(old), Ranking::Total) => (old.0 + value, when),
                _ => (value, when),
            };
            expected.insert(player, row);
        }
        let mut expected: Vec<_> = expected.into_iter().collect();
        expected.sort_by_key(|&(_, (value, when))| (std::cmp::Reverse(value), when));
        with_db(|db| {
            scores.iter().for_each(|&(player, value)| score(db, player, ranking, value));
            let top = leaderboards::top(db, &chart(Period::All), 100).unwrap();
            let found: Vec<_> = top.iter().map(|row| (row.player.0, row.score)).collect();
            assert_eq!(found, expected.iter().map(|&(player, (value, _))| (player, value)).collect::<Vec<_>>());
            for row in top {
                assert_eq!(leaderboards::standing_of(db, &chart(Period::All), row.player).unwrap(), Some(row));
            }
        });
    }
}

#[test]
fn periods_roll_over_and_their_rows_expire() {
    with_db(|db| {
        score(db, 1, Ranking::Best, 5);
        let sizes = |db: Db| {
            [Period::Day, Period::Week, Period::All]
                .map(|period| leaderboards::top(db, &chart(period), 9).unwrap().len())
        };
        assert_eq!(sizes(db), [1, 1, 1]);
        let later = hours_later(db, 7 * 24);
        assert_eq!(sizes(later), [0, 0, 1]);
        while upkeep::expire(later, &Expiry::default()).unwrap() {}
        assert_eq!(
            db.value("SELECT count(DISTINCT chart) FROM prefix_counts", []).unwrap(),
            Some(2),
            "the month's and the all-time chart are left"
        );
    });
}

#[test]
fn guests_and_codes_expire_and_accounts_do_not() {
    with_db(|db| {
        let (guest, account, code) = (PlayerId(1), PlayerId(2), Secret::random(60));
        players::remember(db, guest).unwrap();
        score(db, account.0, Ranking::Best, 5);
        codes::issue(db, &code, CodePurpose::Link, Some(account), Duration::from_mins(10)).unwrap();
        let kept_after = |hours| {
            let later = hours_later(db, hours);
            let good = codes::owner(later, &code, CodePurpose::Link).unwrap().is_some();
            while upkeep::expire(later, &Expiry::default()).unwrap() {}
            [
                good,
                players::get(db, guest).unwrap().is_some(),
                players::get(db, account).unwrap().is_some(),
            ]
        };
        assert_eq!(
            [0, 29 * 24, 31 * 24].map(kept_after),
            [[true; 3], [false, true, true], [false, false, true]]
        );
    });
}

#[tokio::test]
async fn one_failing_write_undoes_itself_and_spares_its_batch() {
    let folder = TempDir::new().unwrap();
    let store = Store::open(&folder.path().join("test.db"), &Metrics::default()).unwrap();
    let write = |id, then: fn() -> Result<()>| {
        store.write_with(Urgency::Soon, move |db| {
            players::remember(db, PlayerId(id)).and_then(|()| then())
        })
    };
    let writes = [
        write(1, || Ok(())),
        write(2, || refuse!("no")),
        write(3, || panic!("on purpose")),
        write(4, || Ok(())),
    ];
    let answers = futures::future::join_all(writes).await;
    let stored = store
        .read(|db| Ok([1, 2, 3, 4].map(|id| players::get(db, PlayerId(id)).unwrap().is_some())))
        .await
        .unwrap();
    assert_eq!(stored, [true, false, false, true]);
    assert_eq!(answers.iter().map(Result::is_ok).collect::<Vec<_>>(), stored);
}

#[test]
fn a_migration_backs_up_first_and_is_all_or_nothing() {
    const FIRST: Migration = Migration::sql("CREATE TABLE old (value); INSERT INTO old VALUES (7)");
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("test.db");
    open_migrated(&path, &[FIRST]).unwrap();
    assert!(
        open_migrated(
            &path,
            &[FIRST, Migration::sql("DELETE FROM old"), Migration::sql("not SQL")]
        )
        .is_err()
    );
    assert_eq!(copy_before_upgrade(&path).unwrap(), None, "a failed migration leaves no copy");
    open_migrated(&path, &[FIRST, Migration::sql("CREATE TABLE new (value)")]).unwrap();
    let copy = copy_before_upgrade(&path).unwrap().unwrap();
    for file in [&path, &copy] {
        let value: i64 = rusqlite::Connection::open(file)
            .unwrap()
            .query_row("SELECT value FROM old", [], |row| row.get(0))
            .unwrap();
        assert_eq!(value, 7);
    }
}

#[tokio::test]
async fn a_full_disk_pauses_play_and_loses_nothing() {
    use crate::{
        rooms::{Command, Halt},
        testing::{Arcade, play, until},
    };
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let limit_pages = |pages: i64| {
        arcade
            .store
            .write(move |db| db.value::<i64>(&format!("PRAGMA max_page_count = {pages}"), []))
    };
    let mut session = play(&ada, "notakto --local --boards=6").await;
    let fill = "CREATE TABLE ballast (a); CREATE TRIGGER heavy AFTER UPDATE ON snapshots BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END";
    rusqlite::Connection::open(arcade.folder.path().join("arcade.db"))
        .unwrap()
        .execute_batch(fill)
        .unwrap();
    limit_pages(1).await.unwrap();
    let mark = |square| Command::Act(serde_json::json!({"mark": square}));
    let moves = |session: &crate::hub::RoomSession| {
        session
            .view()
            .play
            .as_ref()
            .map(|play| session.ruleset(play).view_in_json(&play.scene)["moves"].to_string())
    };
    session.send(mark("A4")).await.unwrap();
    until(
        &mut session,
        |session| matches!(&session.view().room.waits.halt, Some(Halt::CannotSave(why)) if why.contains("full")),
    )
    .await
    .unwrap();
    assert_eq!(moves(&session).unwrap(), "[]", "a move is not shown before it is stored");
    assert!(session.send(mark("B4")).await.unwrap_err().to_string().starts_with("Paused"));
    limit_pages(1 << 30).await.unwrap();
    until(&mut session, |session| session.view().room.waits.halt.is_none()).await.unwrap();
    assert_eq!(moves(&session).unwrap(), r#"["A4"]"#);
    let rulebook = ada.catalog().rulebook();
    let audit = arcade.store.read(move |db| crate::audit::audit(db, &rulebook)).await.unwrap();
    assert_eq!((audit.replays, audit.faults), (1, vec![]));
}

#[test]
fn a_statement_is_compiled_once_whatever_its_limit() {
    let folder = TempDir::new().unwrap();
    let connection = file::open_for_writing(&folder.path().join("test.db")).unwrap();
    let mut statement = connection.prepare("SELECT id FROM players ORDER BY seen LIMIT ?").unwrap();
    for limit in 1..4 {
        statement.exists([limit]).unwrap();
    }
    assert_eq!(statement.get_status(rusqlite::StatementStatus::RePrepare), 0);
}
