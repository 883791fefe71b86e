//! Format 4's migration, on rows as the releases wrote them. `tests/e2e/releases` has whole databases.

use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::{MIGRATIONS, migrate};
use crate::{
    engine::{Access, Entry, Input, MatchTime, MeetingPoint, Moderation, Outcome, Seat},
    games::GamesConfig,
    kit::Catalog,
};

fn format_3() -> Connection {
    let mut connection = Connection::open_in_memory().unwrap();
    migrate(&mut connection, &MIGRATIONS[..3]).unwrap();
    connection
}

/// Migrates, and reads a column of JSON.
fn migrated(connection: &mut Connection, sql: &str) -> Vec<Value> {
    migrate(connection, MIGRATIONS).unwrap();
    let mut query = connection.prepare(sql).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn add_match(connection: &Connection, plan: Value, opening: Value) -> i64 {
    let sql =
        "INSERT INTO matches (room, version, plan, opening, started) VALUES ('', 1, ?1, ?2, 0)";
    connection.execute(sql, params![plan, opening]).unwrap();
    connection.last_insert_rowid()
}

fn add_room(connection: &Connection, party: impl ToString) {
    let sql = "INSERT INTO rooms VALUES (hex(randomblob(8)), '', '', ?1, 1, NULL, 0, NULL)";
    connection.execute(sql, [party.to_string()]).unwrap();
}

#[test]
fn moderation_that_was_logged_as_a_move_becomes_an_input_of_its_own() {
    use Moderation::*;
    let log = r#"[[1,{"act":[0,{"strike":2}]}],[2,{"act":[0,"wipe"]}],[3,{"act":[3,"withdraw"]}],
        [4,{"act":[1,{"can_draw":false}]}],[5,{"act":[2,{"can_draw":true}]}],
        [6,{"act":[1,{"guess":"wipe"}]}],[7,{"act":[1,{"write":"{\"strike\":1} é"}]}],
        [8,{"act":[1,"undo"]}],[9,{"away":1}]]"#;
    let mut connection = format_3();
    for game in ["tall-tales", "doodle", "bingo"] {
        let id = add_match(&connection, json!({"game": game}), json!({}));
        connection.execute("INSERT INTO inputs VALUES (?1, 0, ?2)", params![id, log]).unwrap();
    }
    let logs = migrated(&mut connection, "SELECT entries FROM inputs ORDER BY match");
    let logs: Vec<Vec<Entry>> = serde_json::from_value(logs.into()).unwrap();

    let unchanged: Vec<Entry> = serde_json::from_str(log).unwrap();
    let moderations =
        [Strike(2), Wipe, Withdraw(Seat(3)), CanDraw(Seat(1), false), CanDraw(Seat(2), true)];
    let changed = (1..).zip(moderations).map(|(at, it)| Entry(MatchTime(at), Input::Moderate(it)));
    let expected: Vec<_> = changed.chain(unchanged[moderations.len()..].to_vec()).collect();
    assert_eq!(logs, [expected.clone(), expected, unchanged]);
}

#[test]
fn a_match_of_format_1_gets_its_likeliest_terms() {
    let mut connection = format_3();
    let hall = json!({"hall": {"name": "Main", "rest_ms": 1}});
    for (access, second) in [
        (json!({"queue": "notakto"}), "guest"),
        (json!({"queue": "notakto/programs"}), "account"),
        (json!("friends"), "bot"),
        (hall, "bot"),
    ] {
        let opening = json!({"entrants": [{"sitter": "account"}, {"sitter": second}]});
        let id = add_match(&connection, json!({"access": access, "most_people": 2}), opening);
        let sql = "INSERT INTO seats (match, seat, driver, playing, taken)
                   VALUES (?1, 0, 'program', 1, 0), (?1, 1, 'person', 1, 0)";
        connection.execute(sql, [id]).unwrap();
    }
    let terms = |programs: [bool; 2], second: &str, rated: bool, against_house: bool| {
        let seat = |kind, program| json!({"kind": kind, "present": true, "program": program});
        let seats = [seat("account", programs[0]), seat(second, programs[1])];
        json!({"seats": seats, "meetings": [], "rated": rated, "against_house": against_house})
    };
    assert_eq!(
        migrated(&mut connection, "SELECT terms FROM matches ORDER BY id"),
        [
            terms([false, false], "guest", true, false),
            terms([true, true], "account", true, false),
            terms([true, false], "bot", false, false),
            terms([true, false], "bot", false, true),
        ]
    );
}

#[test]
fn an_outcome_of_format_1_keeps_all_that_it_had() {
    let mut connection = format_3();
    add_match(&connection, json!({}), json!({}));
    let score = json!({"seat": 0, "board": "solo", "ranking": "best", "value": 7, "day": null,
        "details": {"level": "easy"}, "facets": ["level"]});
    let old = json!({"winners": [0], "points": 7, "prizes": [[0, 3]], "scores": [score],
        "card": [["Food", "7"]]});
    connection.execute("UPDATE matches SET outcome = ?1", [&old]).unwrap();
    let stored = migrated(&mut connection, "SELECT outcome FROM matches").remove(0);
    assert_eq!(stored["card"], old["card"]);
    let Outcome { winners, points, prizes, scores, .. } = serde_json::from_value(stored).unwrap();
    assert_eq!((winners, points, prizes), (vec![Seat(0)], Some(7), vec![(Seat(0), 3)]));
    assert_eq!(
        (scores[0].value, &*scores[0].details["level"], scores[0].contested),
        (7, "easy", false)
    );
}

#[test]
fn a_room_of_format_1_keeps_its_match_its_seats_and_its_removals() {
    let mut connection = format_3();
    add_room(
        &connection,
        json!({"members": [{"player": 1, "wins": 4}], "removed": [2], "last_match": 9}),
    );
    let party = migrated(&mut connection, "SELECT party FROM rooms").remove(0);
    let (member, removed) = (&party["members"][0], &party["removed"][0]);
    assert_eq!(party["matches"], json!([9]));
    assert_eq!(json!([member["wins"], member["holds_seat"]]), json!([4, true]));
    assert_eq!(json!([removed["player"], removed["holds_seat"]]), json!([2, false]));
}

#[test]
fn a_room_of_format_2_gets_its_podium_and_lists_nobody_twice() {
    let mut connection = format_3();
    let sql = "INSERT INTO players (id, name, deleted, created, seen) VALUES
        (1, 'ada', 0, 0, 0), (2, NULL, 0, 0, 0), (3, 'cyd', 0, 0, 0), (4, NULL, 1, 0, 0),
        (5, 'removed', 0, 0, 0), (6, 'onlooker', 0, 0, 0)";
    connection.execute(sql, []).unwrap();
    let member = |id: u32, points: u32| json!({"player": id, "nickname": "Bo", "tally": {"points": points, "matches": points}});
    let members =
        [(1, 2), (2, 5), (3, 5), (4, 9), (5, 9), (6, 0)].map(|(id, points)| member(id, points));
    let removed = [member(5, 9), member(5, 1)];
    add_room(
        &connection,
        json!({"members": members, "removed": removed, "evening": {"finished": true}}),
    );
    let party = migrated(&mut connection, "SELECT party FROM rooms").remove(0);
    let each = |list: &str, field: &str| -> Value {
        party[list].as_array().unwrap().iter().map(|it| it.pointer(field).cloned()).collect()
    };
    assert_eq!(each("podium", "/player/name"), json!(["~Bo", "cyd", "ada"]));
    assert_eq!(each("podium", "/rank"), json!([1, 1, 3]));
    assert_eq!(each("members", "/player"), json!([1, 2, 3, 4, 6]));
    assert_eq!(each("removed", "/tally/points"), json!([9]));
}

#[test]
fn a_playlist_of_format_2_stays_suggested_or_chosen() {
    let mut connection = format_3();
    let of_format_3 = json!({"entries": [], "suits": 4, "dropped": ["a"], "minutes": 20});
    for playlist in [json!("suggested"), json!({"chosen": ["a"]}), of_format_3.clone()] {
        add_room(&connection, json!({"playlist": playlist}));
    }
    assert_eq!(
        migrated(&mut connection, "SELECT party -> 'playlist' FROM rooms ORDER BY rowid"),
        [
            json!({"entries": [], "suits": 0, "dropped": []}),
            json!({"entries": [{"fixture": "a", "origin": "chosen"}], "dropped": []}),
            of_format_3,
        ]
    );
}

#[test]
fn damaged_rows_do_not_stop_the_migration() {
    let mut connection = format_3();
    let odd = r#"{"members": [[], {"tally": 1}], "evening": 1, "podium": [1], "contest": 1}"#;
    for party in ["{", "[]", odd] {
        add_room(&connection, party);
    }
    add_match(&connection, json!({}), json!({}));
    connection.execute("UPDATE matches SET plan = '{', opening = '{', outcome = '{'", []).unwrap();
    let parties = migrated(&mut connection, "SELECT json_quote(party) FROM rooms ORDER BY rowid");
    assert_eq!(parties[..2], ["{", "[]"]);
}

#[test]
fn a_podium_stores_no_word_for_someone_who_is_gone() {
    let mut connection = format_3();
    add_room(
        &connection,
        json!({"podium": [{"player": {"name": "ada"}}, {"player": {"name": "(gone)"}}]}),
    );
    let sql =
        "SELECT json_quote(value ->> '$.player.name') FROM rooms, json_each(party, '$.podium')";
    assert_eq!(migrated(&mut connection, sql), [json!("ada"), Value::Null]);
}

#[test]
fn a_hall_keeps_its_name_as_the_host_wrote_it() {
    let mut connection = format_3();
    let plan = json!({"title": "Café Night", "access": {"hall": {"name": "bingo/café night", "rest_ms": 9}}});
    add_room(&connection, json!({"plan": plan}));
    add_match(&connection, plan, json!({}));
    for sql in [
        "SELECT plan -> 'access' FROM matches",
        "SELECT plan -> 'access' FROM rooms",
        "SELECT party -> '$.plan.access' FROM rooms",
    ] {
        let hall = Access::Hall {
            name: "bingo/café night".into(),
            label: "Café Night".into(),
            rest_ms: 9,
        };
        assert_eq!(migrated(&mut connection, sql), [json!(hall)]);
    }
}

#[test]
fn a_queue_says_whether_it_is_for_programs() {
    let mut connection = format_3();
    for name in ["notakto", "notakto/programs"] {
        let plan = json!({"access": {"queue": name}});
        add_room(&connection, json!({"plan": plan}));
        add_match(&connection, plan, json!({}));
    }
    let queues = [false, true]
        .map(|for_programs| Access::Queue(MeetingPoint { name: "notakto".into(), for_programs }));
    for sql in [
        "SELECT plan -> 'access' FROM matches ORDER BY id",
        "SELECT party -> '$.plan.access' FROM rooms ORDER BY rowid",
    ] {
        assert_eq!(migrated(&mut connection, sql), queues.each_ref().map(|queue| json!(queue)));
    }
}

#[test]
fn a_line_to_share_that_was_stored_in_words_reads_the_same() {
    let lines = [
        ("snake", "🐍 0 points, length 5"),
        ("snake", "🟩🐍 1 point, length 6"),
        ("snake", "🟩🟩🟩🐍 27 points, length 104"),
        ("snake", ""),
        ("notakto", "🟩 Solved: 2 of 17 moves won"),
        ("notakto", "🟥 Missed: 11 of 25 moves won"),
    ];
    let mut connection = format_3();
    connection.execute("INSERT INTO players (id, created, seen) VALUES (1, 0, 0)", []).unwrap();
    for (day, (game, line)) in (0..).zip(lines) {
        let sql = "INSERT INTO dailies (player, day, game, share) VALUES (1, ?1, ?2, ?3)";
        connection.execute(sql, params![day, game, line]).unwrap();
    }
    let stored = migrated(&mut connection, "SELECT share FROM dailies ORDER BY day");
    let catalog = Catalog::new(&GamesConfig::default());
    for (number, (game, line)) in lines.into_iter().enumerate() {
        assert_eq!(catalog.describe_share(game, &stored[number]), line);
    }
}
