//! Plays through other people's SSH clients. A client that is missing is a failure.

#[path = "support/mod.rs"]
pub mod support;

use std::{fs, path::PathBuf, process::Stdio};

use russh::keys::ssh_key::LineEnding;
use support::*;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    process::Command,
};

/// Options that keep OpenSSH away from the user's own files and agent.
fn ssh_options(server: &Server) -> Vec<String> {
    let options = "-F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=error \
                   -o IdentityAgent=none -o IdentitiesOnly=yes";
    format!("{options} -o Port={}", server.port).split(' ').map(String::from).collect()
}

fn key_file(server: &Server, name: &str) -> PathBuf {
    let path = server.path(name);
    key(name).write_openssh_file(&path, LineEnding::LF).unwrap();
    path
}

fn program(server: &Server, name: &str) -> Command {
    let mut command = Command::new(name);
    command
        .env("TERM", "xterm-256color")
        .env("HOME", server.home.path())
        .env_remove("SSH_AUTH_SOCK");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    command
}

/// Plays a whole match on the full screen, through a command that runs `play notakto`.
async fn play_through(mut command: Command) {
    let mut child =
        command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    for (text, keys) in [
        ("'s turn", "a0"),
        ("played A0", "\x1b[C\r"),
        ("played A1", "a2"),
        ("Player 2 wins!", "\x03"),
    ] {
        while !terminal.screen().contents().contains(text) {
            let mut bytes = [0; 4096];
            let count =
                tokio::time::timeout(PATIENCE, output.read(&mut bytes)).await.unwrap().unwrap();
            assert!(count > 0, "never saw {text} on:\n{}", terminal.screen().contents());
            terminal.process(&bytes[..count]);
        }
        input.write_all(keys.as_bytes()).await.unwrap();
    }
    output.read_to_end(&mut Vec::new()).await.unwrap();
    assert!(child.wait().await.unwrap().success());
}

const GAME: &str = "play notakto --local --boards 1";

#[tokio::test]
async fn openssh_with_compression_no_key_and_each_kind_of_key() {
    let server = Server::start();
    let mut choices = vec!["-oPubkeyAuthentication=no".to_owned()];
    for kind in ["ed25519", "ecdsa", "rsa"] {
        let path = server.path(kind);
        assert!(
            Command::new("ssh-keygen")
                .args(["-qN", "", "-t", kind, "-f"])
                .arg(&path)
                .status()
                .await
                .unwrap()
                .success()
        );
        choices.push(format!("-i{}", path.display()));
    }
    for (number, choice) in choices.iter().enumerate() {
        let ssh = |arguments: &[&str]| {
            let mut ssh = program(&server, "ssh");
            ssh.args(ssh_options(&server))
                .args([choice, "-oCompression=yes", "ada@127.0.0.1"])
                .args(arguments);
            ssh
        };
        play_through(ssh(&["-tt", GAME])).await;
        let registered = ssh(&[&format!("register player{number}")]).output().await.unwrap();
        assert_eq!(registered.status.code(), Some(i32::from(number == 0)), "{choice}");
    }
}

#[tokio::test]
async fn putty() {
    let server = Server::start();
    let host_key =
        server.greeting.lines().find_map(|line| line.strip_prefix("host key: ")).unwrap();
    let mut plink = program(&server, "plink");
    plink.args([
        "-batch",
        "-t",
        "-hostkey",
        host_key,
        "-P",
        &server.port.to_string(),
        "ada@127.0.0.1",
        GAME,
    ]);
    play_through(plink).await;
}

#[tokio::test]
async fn dropbear() {
    let server = Server::start();
    // dbclient asks for a terminal only if it has one itself.
    let mut script = program(&server, "script");
    script.args([
        "-qec",
        &format!("dbclient -y -y -t -p {} ada@127.0.0.1 '{GAME}'", server.port),
        "/dev/null",
    ]);
    play_through(script).await;
}

#[tokio::test]
async fn paramiko() {
    let server = Server::start();
    let mut python = program(&server, "/usr/bin/python3");
    python.args(["tests/paramiko_client.py", &server.port.to_string(), GAME]);
    play_through(python).await;
}

#[tokio::test]
async fn sftp_and_scp_are_refused_at_once() {
    let server = Server::start();
    for (name, arguments) in
        [("sftp", &["guest@127.0.0.1"][..]), ("scp", &["-O", "Cargo.toml", "guest@127.0.0.1:"])]
    {
        let mut command = program(&server, name);
        let output = tokio::time::timeout(
            PATIENCE,
            command.args(ssh_options(&server)).args(arguments).output(),
        )
        .await;
        assert!(!output.unwrap().unwrap().status.success());
    }
}

#[tokio::test]
async fn the_example_bot_finishes_each_game_and_reaches_the_leaderboards() {
    let server = Server::start();
    let ssh = [
        vec!["ssh".into()],
        ssh_options(&server),
        vec![format!("-i{}", key_file(&server, "robby").display()), "127.0.0.1".into()],
    ]
    .concat();
    assert!(
        program(&server, "ssh")
            .args(&ssh[1..])
            .arg("register robby")
            .output()
            .await
            .unwrap()
            .status
            .success()
    );
    for (game, board) in [
        ("snake --level hard", "snake"),
        ("notakto --bot extremely-easy", "notakto --board bot"),
        ("bingo", "bingo"),
    ] {
        eventually("the bot is on the board", async || {
            let bot = program(&server, "/usr/bin/python3")
                .arg("examples/bot.py")
                .args(&ssh)
                .args(["play", game])
                .output()
                .await
                .unwrap();
            assert!(
                bot.status.success() && String::from_utf8_lossy(&bot.stdout).contains("winners"),
                "{bot:?}"
            );
            server
                .client("robby")
                .board(&format!("{board} --bots"))
                .await
                .iter()
                .any(|(name, _)| name == "robby")
        })
        .await;
    }
}

#[tokio::test]
async fn the_documented_recipe_recomputes_a_real_round() {
    let server = Server::start();
    let view = server.client("ada").stream("play bingo").await.result().await["view"].clone();
    let guide = fs::read_to_string("docs/playing.md").unwrap();
    let recipe = guide
        .split("```sh\nSEED=")
        .nth(1)
        .unwrap()
        .split_once('\n')
        .unwrap()
        .1
        .split("```")
        .next()
        .unwrap();
    let output = Command::new("sh")
        .args(["-c", recipe])
        .env("SEED", view["seed"].as_str().unwrap())
        .output()
        .await
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let calls: String =
        view["called"].as_array().unwrap().iter().map(|ball| format!("{ball} ")).collect();
    assert!(
        printed.starts_with(view["commitment"].as_str().unwrap())
            && printed.lines().nth(1).unwrap().starts_with(&calls),
        "{printed}"
    );
}
