//! The classic way to host a terminal game: OpenSSH's server running nsnake, without privileges.

use std::{
    fs,
    net::TcpListener,
    os::unix::{fs::chown, process::CommandExt},
    process::Command,
    time::Duration,
};

use russh::keys::{PrivateKeyWithHashAlg, ssh_key::LineEnding};
use tokio::{net::TcpStream, time::sleep};

use crate::{
    player::{Habit, Player, Tally},
    process::{Running, memory_kib},
    report::Figures,
    scenarios::{WINDOW, watch},
    support::{ENTER, connect, dial, eventually, key},
};

const PLAYERS: usize = 50;
/// Speed 7 is 125 ms a step, its nearest to the arcade's. Teleporting wraps at the walls. It
/// exits unless all three sections have a key.
const SETTINGS: &str =
    "[game]\nstarting_speed=7\nteleport=1\n[screen]\nborders=1\n[input]\npause=p\n";

fn id(arguments: &[&str]) -> String {
    let output = Command::new("id").args(arguments).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().into()
}

pub async fn measure(figures: &mut Figures) {
    let user = std::env::var("BENCH_USER").unwrap_or_else(|_| id(&["-un"]));
    let [uid, gid] =
        ["-u", "-g"].map(|flag| id(&[flag, &user]).parse::<u32>().expect("no such user"));
    assert_ne!(uid, 0, "as root, set BENCH_USER to an ordinary user who has a shell");
    let folder = tempfile::TempDir::new().unwrap();
    let home = folder.path().to_str().unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let config = format!(
        "ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nAuthorizedKeysFile {home}/allowed\nPidFile none\n\
         LogLevel error\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nDisableForwarding yes\n\
         ForceCommand mkdir -p {home}/$$/.local/share/nsnake && cp {home}/settings.ini {home}/$$/.local/share/nsnake \
         && HOME={home}/$$ exec /usr/games/nsnake\n"
    );
    let (host, allowed) = (
        key("host").to_openssh(LineEnding::LF).unwrap(),
        key("player").public_key().to_openssh().unwrap(),
    );
    for (name, contents) in [
        ("config", config.as_str()),
        ("host", &host),
        ("allowed", &allowed),
        ("settings.ini", SETTINGS),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, contents).unwrap();
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
        chown(path, Some(uid), Some(gid)).unwrap();
    }
    chown(home, Some(uid), Some(gid)).unwrap();
    let mut sshd = Command::new("/usr/sbin/sshd");
    sshd.args(["-D", "-e", "-f", &format!("{home}/config")]).uid(uid).gid(gid);
    let sshd = Running(sshd.spawn().expect("install openssh-server and nsnake"));
    eventually("sshd listens", async || TcpStream::connect(("127.0.0.1", port)).await.is_ok())
        .await;
    let (empty, tally) = (memory_kib(sshd.0.id()), Tally::default());
    let mut players = Vec::new();
    for _ in 0..PLAYERS {
        let mut ssh = connect(dial(port).await).await.unwrap();
        assert!(
            ssh.authenticate_publickey(&user, PrivateKeyWithHashAlg::new(key("player"), None))
                .await
                .unwrap()
                .success()
        );
        players.push(Player::open(ssh, "").await);
    }
    sleep(Duration::from_secs(1)).await;
    for player in players {
        player.press(ENTER).await;
        tokio::spawn(player.live(Habit::Steer, tally.clone()));
    }
    sleep(Duration::from_secs(2)).await;
    let (seen, load) = watch(sshd.0.id(), &tally, WINDOW).await;
    let steps = seen.frames as f64 / PLAYERS as f64 / WINDOW.as_secs_f64();
    assert!(steps > 5.0, "nsnake must really be playing, but drew {steps} frames a second");
    figures.record("nsnake frames a second", steps);
    figures.record("nsnake % of a core a player", load * 100.0 / PLAYERS as f64);
    figures.record("nsnake KiB a player", (memory_kib(sshd.0.id()) - empty) / PLAYERS as f64);
}
