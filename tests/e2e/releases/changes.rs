//! What has changed on purpose since the releases were recorded. CHANGELOG.md tells of each.

/// Each piece of a recorded answer, and what stands in its place now.
const CHANGES: [(&str, &str); 2] = [
    (r#""--speed=normal""#, r#""--speed=auto""#),
    (r#"["--house-bots=1"]"#, r#"["--house-bots=1","--dice=5","--clock=30"]"#),
];

pub fn brought_up_to_date(recorded: String) -> String {
    CHANGES.iter().fold(recorded, |recorded, (old, new)| recorded.replace(old, new))
}
