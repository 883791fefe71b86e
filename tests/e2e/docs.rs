//! Keeps the docs true.

use crate::support::*;

const COMMANDS: &str = include_str!("../../docs/commands.md");

/// `…` in `pattern` stands for anything.
fn fits(pattern: &str, line: &str) -> bool {
    match pattern.split_once('…') {
        None => pattern == line,
        Some((start, rest)) => line.strip_prefix(start).is_some_and(|line| {
            (0..=line.len()).filter_map(|at| line.get(at..)).any(|tail| fits(rest, tail))
        }),
    }
}

/// Runs each `console` example in order, on one new arcade. Lines after `> ` are its input.
#[tokio::test]
async fn the_examples_print_what_they_say() {
    let server = Server::start();
    let pages = [COMMANDS, include_str!("../../docs/line-mode.md")];
    let blocks = pages
        .iter()
        .flat_map(|page| page.split("```console\n").skip(1))
        .map(|it| it.split("```").next().unwrap());
    let examples: Vec<_> =
        blocks.flat_map(|block| block.split("$ ssh -p 2222 HOST ").skip(1)).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let (command, rest) = example.split_once('\n').unwrap();
        let (input, expected): (Vec<_>, Vec<_>) =
            rest.lines().partition(|line| line.starts_with("> "));
        let input: String = input.iter().map(|line| format!("{}\n", &line[2..])).collect();
        let output = server.client("ada").pipe(command, input.as_bytes()).await;
        let printed = output.text() + &output.stderr;
        let same = printed.lines().count() == expected.len()
            && expected.iter().zip(printed.lines()).all(|(a, b)| fits(a, b));
        assert!(same, "{command} printed:\n{printed}");
    }
}

#[tokio::test]
async fn every_command_option_and_limit_is_documented() {
    let server = Server::start();
    let (ada, hosting) = (server.client("ada"), include_str!("../../docs/hosting.md"));
    for (command, page) in [("", COMMANDS), ("admin", hosting)] {
        let help = ada.text(&format!("help {command}")).await;
        for name in commands_in(&help) {
            assert!(
                name == "help"
                    || page.contains(&format!("`{}", format!("{command} {name}").trim())),
                "{name}"
            );
        }
    }
    for command in [
        "play bingo",
        "play notakto",
        "play snake",
        "play four-in-a-row",
        "play liars-dice",
        "play tall-tales",
        "play doodle",
        "play telephone",
        "play impostor",
        "play clues",
        "play five-letters",
        "play mines",
        "play 2048",
        "play sudoku",
        "leaderboard",
    ] {
        let help = ada.text(&format!("{command} --help")).await;
        for flag in help
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .filter(|it| it.starts_with("--"))
        {
            assert!(COMMANDS.contains(&format!("`{flag}")), "{command} {flag}");
        }
    }
    let config = include_str!("../../config/arcade.toml");
    let limits = config.split("[limits]").nth(1).unwrap().split("[games]").next().unwrap();
    for (key, value) in limits.lines().filter_map(|line| line.split_once(" = ")) {
        // An example is indented.
        let value = if key.starts_with("#  ") { "none" } else { value };
        let key = key.trim_start_matches(['#', ' ']);
        assert!(hosting.contains(&format!("| `{key}` | {value} |")), "{key}");
    }
}
