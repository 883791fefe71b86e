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
    let mut sign_up = server.keyless("ada").screen("").await;
    sign_up.sees("call you").await;
    sign_up.step("ada\r", "assword").await;
    sign_up.press("open sesame\ropen sesame\r").await;
    eventually("she has a password", async || server.count("players WHERE password NOT NULL") == 1)
        .await;
    let mut python = program(&server, "/usr/bin/python3");
    python.args(["tests/paramiko_client.py", &server.port.to_string(), GAME]);
    play_through(python).await;
}

#[tokio::test]
async fn asyncssh() {
    let server = Server::start();
    let mut python = program(&server, "/usr/bin/python3");
    python.args(["-Wignore", "tests/asyncssh_client.py", &server.port.to_string(), GAME]);
    play_through(python).await;
}

#[tokio::test]
async fn jsch() {
    let server = Server::start();
    let mut java = program(&server, "java");
    java.args(["-cp", "/usr/share/java/jsch.jar", "tests/JschClient.java"]);
    java.args([&server.port.to_string(), GAME]);
    play_through(java).await;
}

fn openssh(server: &Server, arguments: &[&str]) -> Command {
    let mut ssh = program(server, "ssh");
    ssh.args(arguments).args(ssh_options(server)).arg("guest@127.0.0.1");
    ssh
}

#[tokio::test]
async fn openssh_with_only_what_fips_mode_allows_once_the_host_has_made_the_key() {
    let mut server = Server::at(home_of_format(1));
    let fips = async |server: &Server, curve: u32| {
        let kex = format!("-oKexAlgorithms=ecdh-sha2-nistp{curve}");
        let options =
            [&kex, "-oHostKeyAlgorithms=ecdsa-sha2-nistp256", "-caes128-ctr", "-mhmac-sha2-256"];
        openssh(server, &options).arg("whoami").output().await.unwrap().status.success()
    };
    assert!(!fips(&server, 256).await);
    let mut keygen = Command::new("ssh-keygen");
    keygen.args(["-q", "-t", "ecdsa", "-N", "", "-f"]).arg(server.path("keys/host_ecdsa"));
    assert!(keygen.status().await.unwrap().success());
    server.restart();
    for curve in [256, 384, 521] {
        assert!(fips(&server, curve).await, "{curve}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_latin_1_name_or_variable_is_dropped_as_the_docs_say() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let server = Server::start();
    let latin_1 = OsStr::from_bytes(b"andr\xe9");
    let gets_in =
        async |ssh: &mut Command| ssh.arg("whoami").output().await.unwrap().status.success();
    assert!(!gets_in(openssh(&server, &["-oSendEnv=LC_*"]).env("LC_NAME", latin_1)).await);
    assert!(gets_in(openssh(&server, &[]).env("LC_NAME", latin_1)).await);
    let mut named = program(&server, "ssh");
    assert!(
        !gets_in(named.args(ssh_options(&server)).arg("-l").arg(latin_1).arg("127.0.0.1")).await
    );
}

#[tokio::test]
async fn haproxy_passes_on_each_clients_address() {
    let server = Server::with("proxy_protocol = [\"127.0.0.1\"]");
    for (version, address) in [("send-proxy", "127.0.0.7"), ("send-proxy-v2", "127.0.0.8")] {
        let free = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let config = format!(
            "listen arcade\n mode tcp\n timeout client 1m\n timeout server 1m\n timeout connect 5s\n \
             bind 127.0.0.1:{free}\n server arcade 127.0.0.1:{} {version} check\n",
            server.port
        );
        fs::write(server.path("haproxy.cfg"), config).unwrap();
        let mut haproxy = program(&server, "/usr/sbin/haproxy");
        let _relay = haproxy.arg("-f").arg(server.path("haproxy.cfg")).spawn().unwrap();
        eventually("the log has the client's address", async || {
            let mut ssh = openssh(&server, &["-b", address, "-p", &free.to_string()]);
            ssh.arg("admin status").output().await.unwrap();
            server.log().contains(&format!("address={address}"))
        })
        .await;
    }
}

#[tokio::test]
async fn the_hosting_guides_lines_for_caddy_work() {
    let guide = include_str!("../docs/reaching.md");
    let block = |language: &str| {
        let guide = guide.split_once("## Behind a proxy").unwrap().1;
        guide.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
    };
    let limits = "[limits]\npages_per_minute = 1\n";
    let server = Server::with(&format!("{limits}{}", block("toml")));
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    // A certificate needs a public name, so the test's site is plain HTTP.
    let site = block("caddyfile")
        .replace("arcade.example.org {", &format!("http://127.0.0.1:{port} {{\nbind 127.0.0.1"))
        .replace("8222", &server.web_port().to_string());
    fs::write(server.path("Caddyfile"), format!("{{\nadmin off\n}}\n{site}")).unwrap();
    let mut caddy = program(&server, "caddy");
    caddy.env("HOME", server.home.path()).stderr(Stdio::null());
    let _proxy = caddy.args(["run", "--config"]).arg(server.path("Caddyfile")).spawn().unwrap();
    eventually("it listens", async || {
        tokio::net::TcpStream::connect(("127.0.0.1", port)).await.is_ok()
    })
    .await;

    // Were this address believed, it would not be exempt from the rate, as loopback is.
    for _ in 0..3 {
        assert_eq!(get(port, "/", &[("x-forwarded-for", "192.0.2.1")]).await.status, 200);
    }
    let mut browser =
        Browser::open(port, "", &[("origin", "https://arcade.example.org")]).await.unwrap();
    browser.step("\n", "Game night").await;
    assert!(browser.set_cookie.ends_with("Secure"));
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
        // It must win a round against five bots in the time allowed, which one card may not.
        ("bingo --cards 3", "bingo"),
        ("four-in-a-row --bot extremely-easy", "four-in-a-row --board bot"),
        ("liars-dice --house-bots 1", "liars-dice --board bots"),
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
    let guide = fs::read_to_string("docs/reference.md").unwrap();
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
