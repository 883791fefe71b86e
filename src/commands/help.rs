//! What `help` prints first: the few commands that most people want, and the rest by subject.

const MAIN: [&str; 6] = ["play", "game-night", "join", "resume", "leaderboard", "register"];
const GROUPS: [(&str, &str); 7] = [
    ("Rooms:", "watch rejoin rooms saves abandon packs"),
    ("Records:", "today history profile replay achievements wear seasons"),
    ("Friends:", "who people friends friend unfriend ignore unignore"),
    ("Rivals:", "table rivals recap challenge accept decline clubs leave"),
    ("Account:", "account settings language whoami export delete-account"),
    ("Signing in:", "sign-in password link recovery-code recover keys remove-key"),
    ("Hosts:", "admin"),
];

pub fn overview(grammar: &clap::Command) -> String {
    let described = MAIN.map(|name| {
        let about = grammar.find_subcommand(name).and_then(clap::Command::get_about);
        format!("  {name:12} {}\n", about.expect("each has a comment"))
    });
    let grouped = GROUPS.map(|(subject, names)| format!("  {subject:12} {names}\n"));
    format!(
        "An arcade over SSH. With a terminal and no command, you get the full screen.\n\
         Usage: ssh HOST COMMAND [--json | --plain]\n\n\
         Commands:\n{main}\n\
         More commands:\n{rest}\n\
         Playing with ssh -t gives the full screen; without it, plain lines.\n\
         --json is for programs. --plain keeps to plain lines, for screen readers.\n\
         COMMAND --help tells more. Exit status: 0 done, 1 refused, 2 wrong usage.\n",
        main = described.concat(),
        rest = grouped.concat(),
    )
}

#[cfg(test)]
mod tests {
    use clap::Subcommand;

    use super::*;
    use crate::commands::grammar::ShellCommand;

    #[test]
    fn every_command_is_listed_once() {
        let grammar = ShellCommand::augment_subcommands(clap::Command::new(""));
        let mut commands: Vec<_> = grammar.get_subcommands().map(|it| it.get_name()).collect();
        let mut listed: Vec<_> =
            GROUPS.iter().flat_map(|(_, names)| names.split(' ')).chain(MAIN).collect();
        commands.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, commands);
    }
}
