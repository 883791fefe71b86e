//! Format 4: rewrites each stored room in today's form. Earlier releases left out the fields that
//! came after them, and had other forms for a few.

use rusqlite::params;
use serde_json::{Map, Value, json};

use crate::{
    base::{Nickname, Player, PlayerId, Timestamp},
    store::{Db, Result},
};

const NEVER: Timestamp = Timestamp(0);

type Object = Map<String, Value>;

pub fn upgrade_all(db: Db) -> Result<()> {
    for code in db.column::<String>("SELECT code FROM rooms WHERE json_valid(party)", [])? {
        // A damaged room is left as it is, and must not hold up the rest.
        let stored = db.value("SELECT party FROM rooms WHERE code = ?1", [&code])?;
        let Some(Value::Object(mut party)) = stored else { continue };
        upgrade(db, &mut party)?;
        let party = Value::Object(party);
        let sql = "UPDATE rooms SET party = ?2, plan = ?3 WHERE code = ?1";
        db.run(sql, params![code, party, party["plan"].to_string()])?;
    }
    Ok(())
}

fn add_missing(object: &mut Object, defaults: Value) {
    for (field, value) in defaults.as_object().into_iter().flatten() {
        object.entry(field).or_insert_with(|| value.clone());
    }
}

fn take_list(party: &mut Object, field: &str) -> Vec<Value> {
    party.remove(field).and_then(|list| serde_json::from_value(list).ok()).unwrap_or_default()
}

fn upgrade(db: Db, party: &mut Object) -> Result<()> {
    add_missing(
        party,
        json!({
            "matches": [], "earlier_configs": [], "briefed": [], "podium": [], "people_at_tables": 0,
            "is_switched": false, "is_asked_for": false, "is_relaxed": false, "playlist": null,
            "evening": {"number": 0, "matches": 0, "last_result": NEVER, "finished": false},
        }),
    );
    if let Some(evening) = party["evening"].as_object_mut() {
        add_missing(evening, json!({"first_result": NEVER}));
    }
    // Format 1 had one table.
    if let Some(last @ Value::Number(_)) = party.remove("last_match")
        && party["matches"] == json!([])
    {
        party["matches"] = json!([last]);
    }
    upgrade_playlist(&mut party["playlist"]);
    // A queue for programs was told by the end of its name.
    if let Some(queue) = party.get_mut("plan").and_then(|plan| plan.pointer_mut("/access/queue"))
        && let Some(name) = queue.as_str()
    {
        *queue = json!({"name": name.replace("/programs", ""), "for_programs": name.ends_with("/programs")});
    }
    // A hall's name, as the host wrote it, was only in the title.
    if let Some(plan) = party.get_mut("plan")
        && let Some(title) = plan.get("title").cloned()
        && let Some(Value::Object(hall)) = plan.pointer_mut("/access/hall")
    {
        hall.insert("label".into(), title);
    }
    let contestants =
        party.get_mut("contest").and_then(|it| it.get_mut("contestants")?.as_array_mut());
    for contestant in contestants.into_iter().flatten().filter_map(Value::as_object_mut) {
        add_missing(contestant, json!({"has_real_win": false}));
    }

    let removed = upgrade_members(take_list(party, "removed"), &[]);
    let members = upgrade_members(take_list(party, "members"), &removed);
    // Format 2 worked a podium out afresh each time.
    if party["evening"]["finished"] == true && party["podium"] == json!([]) {
        party["podium"] = podium(db, &members)?.into();
    }
    for row in party["podium"].as_array_mut().into_iter().flatten() {
        row.get_mut("tally").into_iter().for_each(upgrade_tally);
        // Format 3 stored the word that it showed for someone who had deleted their data.
        if let Some(name) = row.pointer_mut("/player/name").filter(|name| **name == "(gone)") {
            *name = Value::Null;
        }
    }
    party.insert("members".into(), members.into());
    party.insert("removed".into(), removed.into());
    Ok(())
}

/// Format 2's was either all suggested or all chosen.
fn upgrade_playlist(playlist: &mut Value) {
    if *playlist == "suggested" {
        *playlist = json!({"entries": [], "suits": 0, "dropped": []});
    } else if let Some(chosen) = playlist["chosen"].as_array() {
        let entry = |fixture| json!({"fixture": fixture, "origin": "chosen"});
        *playlist = json!({"entries": Vec::from_iter(chosen.iter().map(entry)), "dropped": []});
    }
}

/// Format 2 could list someone twice, or both as a member and as one of the `removed`.
fn upgrade_members(stored: Vec<Value>, removed: &[Value]) -> Vec<Value> {
    let mut members = Vec::new();
    for member in stored {
        let mut member = match member {
            Value::Object(member) => member,
            // Format 1 kept only the ids of those who were removed.
            id => Object::from_iter([("player".into(), id), ("holds_seat".into(), false.into())]),
        };
        add_missing(
            &mut member,
            json!({
                "player": null, "preference": null, "seen": NEVER, "wins": 0, "prizes": 0, "tally": {},
                "ready": false, "parted": false, "has_key": false, "sits_out": false, "holds_seat": true,
            }),
        );
        upgrade_tally(&mut member["tally"]);
        if members.iter().chain(removed).all(|other: &Value| other["player"] != member["player"]) {
            members.push(member.into());
        }
    }
    members
}

fn upgrade_tally(tally: &mut Value) {
    let Some(tally) = tally.as_object_mut() else { return };
    add_missing(
        tally,
        json!({
            "points": 0, "wins": 0, "matches": 0, "gained": 0, "streak": 0, "longest_streak": 0,
            "has_real_win": false, "has_real_title": false,
        }),
    );
    // In format 3, only Doodle had turns.
    if let Some(turns) = tally.remove("turns").filter(|turns| *turns != 0) {
        tally.insert("turns_by_game".into(), json!({"doodle": turns}));
    }
}

/// Everyone who took part and has not been deleted, by points and then by wins.
fn podium(db: Db, members: &[Value]) -> Result<Vec<Value>> {
    let mut players = Vec::new();
    for member in members {
        let (id, tally) = (member["player"].as_i64().map(PlayerId), &member["tally"]);
        let sql = "SELECT id, name FROM players WHERE id = ?1 AND NOT deleted";
        let found = db.row(sql, [id], |row| {
            Ok(Player::new(row.get(0)?, row.get_ref(1)?.as_str_or_null()?))
        })?;
        if let Some(player) = found
            && (tally["matches"] != 0 || tally["points"] != 0)
        {
            let nickname = serde_json::from_value::<Nickname>(member["nickname"].clone()).ok();
            let merit = (tally["points"].as_u64(), tally["wins"].as_u64());
            players.push((merit, player.going_by(nickname.as_ref()), tally));
        }
    }
    players.sort_by_key(|(merit, ..)| std::cmp::Reverse(*merit));
    let mut rows = Vec::new();
    for (merit, Player { id, name, guest }, tally) in &players {
        let rank = 1 + players.iter().filter(|(other, ..)| other > merit).count();
        rows.push(json!({"rank": rank, "player": {"id": id, "name": name, "guest": guest}, "tally": tally}));
    }
    Ok(rows)
}
