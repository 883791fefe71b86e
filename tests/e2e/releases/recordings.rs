//! What is kept of a release's answer, and how a later answer is held to it.
//!
//! An answer may gain fields. A value that depends on luck or on the date is recorded as
//! `{"$like": example}`, and only its type is held. `{"$each": item}` is a list of any length.

use serde_json::{Map, Value, json};

use super::changes::NEW_LINES;

const EACH: &str = "$each";
const LIKE: &str = "$like";
/// Words for people, and figures of the server's insides, which no program can rely on.
const FREE_FIELDS: [&str; 7] =
    ["help", "version", "tasks", "uptime_seconds", "connections", "sessions", "done"];

/// The path to the first thing in `recorded` that `now` lacks or has changed.
pub fn difference(recorded: &Value, now: &Value) -> Option<String> {
    let unless = |same: bool| (!same).then(|| format!(": {recorded} is now {now}"));
    match (recorded, now) {
        (Value::Object(like), _) if like.contains_key(LIKE) => {
            let same_type = std::mem::discriminant(&like[LIKE]) == std::mem::discriminant(now);
            unless(same_type || like[LIKE].is_null())
        }
        (Value::Object(each), Value::Array(items)) if each.contains_key(EACH) => {
            items.iter().find_map(|item| Some(format!("[]{}", difference(&each[EACH], item)?)))
        }
        (Value::Object(old), Value::Object(new)) => old.iter().find_map(|(field, value)| {
            let Some(now) = new.get(field) else { return Some(format!(".{field} is gone")) };
            let mut now = now.clone();
            if let ("offers", Value::Array(offers)) = (field.as_str(), &mut now) {
                offers.retain(|offer| !NEW_LINES.iter().any(|new| offer == new));
            }
            Some(format!(".{field}{}", difference(value, &now)?))
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|at| Some(format!("[{at}]{}", difference(&old[at], &new[at])?)))
        }
        // A list of things that have ids, such as achievements, may gain more.
        (Value::Array(old), Value::Array(new)) if old.first().is_some_and(has_id) => {
            old.iter().find_map(|item| match new.iter().find(|now| now["id"] == item["id"]) {
                Some(now) => Some(format!("[{}]{}", item["id"], difference(item, now)?)),
                None => Some(format!("[{}] is gone", item["id"])),
            })
        }
        _ => unless(recorded == now),
    }
}

fn has_id(item: &Value) -> bool {
    item["id"].is_string()
}

/// What all the recordings agree on.
pub fn common_part(recordings: &[&Value]) -> Value {
    let first = recordings[0];
    let all = |same: &dyn Fn(&Value) -> bool| recordings.iter().all(|it| same(it));
    match first {
        Value::Object(fields) if all(&Value::is_object) => {
            let field = |name: &String| {
                if FREE_FIELDS.contains(&name.as_str()) {
                    return (name.clone(), json!({LIKE: shortened(&first[name])}));
                }
                let values: Vec<_> = recordings.iter().map(|it| &it[name]).collect();
                (name.clone(), common_part(&values))
            };
            fields.keys().map(field).collect::<Map<_, _>>().into()
        }
        Value::Array(items) if all(&|it| it.as_array().map(Vec::len) == Some(items.len())) => {
            let item = |at| common_part(&recordings.iter().map(|it| &it[at]).collect::<Vec<_>>());
            (0..items.len()).map(item).collect()
        }
        _ if all(&|it| it == first) => first.clone(),
        _ if all(&|it| !it.is_null()) => json!({LIKE: shortened(first)}),
        _ => json!({LIKE: null}),
    }
}

fn shortened(example: &Value) -> Value {
    match example {
        Value::String(_) => "".into(),
        Value::Array(_) => json!([]),
        other => other.clone(),
    }
}

/// The fields and types that all the recordings have, without their values.
pub fn common_shape(recordings: &[&Value]) -> Value {
    let Some(first) = recordings.first() else { return json!({LIKE: null}) };
    let is_same_type = |it: &&Value| std::mem::discriminant(*it) == std::mem::discriminant(*first);
    match first {
        _ if !recordings.iter().all(is_same_type) => json!({LIKE: null}),
        Value::Object(fields) => {
            let mut shape = Map::new();
            for name in fields.keys() {
                let values: Option<Vec<_>> = recordings.iter().map(|it| it.get(name)).collect();
                shape.extend(values.map(|values| (name.clone(), common_shape(&values))));
            }
            shape.into()
        }
        Value::Array(_) => {
            let items: Vec<_> =
                recordings.iter().filter_map(|it| it.as_array()).flatten().collect();
            json!({EACH: common_shape(&items)})
        }
        _ => json!({LIKE: shortened(first)}),
    }
}

#[test]
fn only_added_fields_are_allowed() {
    let recorded = json!({"a": [1, {LIKE: "x"}], "b": null});
    assert_eq!(difference(&recorded, &json!({"a": [1, "y"], "b": null, "c": 3})), None);
    for changed in [
        json!({"a": [2, "y"], "b": null}),
        json!({"a": [1, 5], "b": null}),
        json!({"a": [1], "b": null}),
        json!({"a": [1, "y"]}),
    ] {
        assert!(difference(&recorded, &changed).is_some(), "{changed}");
    }
}

#[test]
fn a_shape_holds_the_fields_of_every_item() {
    let shape = common_shape(&[&json!([{"a": 1, "b": 2}]), &json!([{"a": 3}, {"a": 4}])]);
    assert_eq!(difference(&shape, &json!([{"a": 9}, {"a": 8}, {"a": 7}])), None);
    for changed in [json!([{"a": 1}, {"b": 1}]), json!([{"a": "1"}]), json!({"a": 1})] {
        assert!(difference(&shape, &changed).is_some(), "{changed}");
    }
}
