//! What has changed on purpose since the releases were recorded. CHANGELOG.md tells of each.

/// Each piece of a recorded answer, and what stands in its place now.
const CHANGES: [(&str, &str); 8] = [
    (
        r#"{"entries":82,"kind":"words","name":"meetings"},{"entries":586,"#,
        r#"{"name":"double-meanings"},{"entries":82,"kind":"words","name":"meetings"},{"entries":584,"#,
    ),
    (
        r#""title":"Daily puzzle","to_beat":null,"yesterday":null}]"#,
        r#""title":"Daily Notakto","to_beat":null,"yesterday":null},{"game":"five-letters"},{"game":"mines"},{"game":"2048"},{"game":"sudoku"}]"#,
    ),
    (
        r#""title":"Daily puzzle","to_beat":null}]"#,
        r#""title":"Daily Notakto","to_beat":null},{"game":"five-letters"},{"game":"mines"},{"game":"2048"},{"game":"sudoku"}]"#,
    ),
    (r#""--speed=normal""#, r#""--speed=auto""#),
    (r#"["--house-bots=1"]"#, r#"["--house-bots=1","--dice=5","--clock=30"]"#),
    // A battle that is woken counts down. The food tells the saves of each release from its replays.
    (
        r#"[[6,12]],"height":20,"margin":0,"phase":"running","round":1"#,
        r#"[[6,12]],"height":20,"margin":0,"phase":"countdown","round":1"#,
    ),
    (
        r#"[[1,16]],"height":20,"margin":0,"phase":"running","round":1"#,
        r#"[[1,16]],"height":20,"margin":0,"phase":"countdown","round":1"#,
    ),
    (
        r#"[[0,8]],"height":20,"margin":0,"phase":"running","round":1"#,
        r#"[[0,8]],"height":20,"margin":0,"phase":"countdown","round":1"#,
    ),
];

pub fn brought_up_to_date(recorded: &str) -> String {
    let mut answer =
        CHANGES.iter().fold(recorded.to_owned(), |it, (old, new)| it.replace(old, new));
    // Nobody can watch a daily puzzle, so nobody can be invited to one.
    if answer.contains(r#""puzzle":"daily""#) {
        answer = answer.replace(r#""invite","#, "").replace(r#""invitation","#, "");
    }
    answer
}

/// Room lines that no release had. They are among a state's `offers` now.
pub const NEW_LINES: [&str; 2] = ["language", "vote"];
