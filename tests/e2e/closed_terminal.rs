//! The terminal that an arcade runs in. util-linux's `script` is that terminal.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::support::*;

/// To its `Server`, the process is the terminal's.
struct InTerminal {
    terminal: Server,
    arcade: String,
}

impl InTerminal {
    /// `line` is for the terminal's shell, where `serve` stands for the arcade.
    fn start(line: &str) -> Self {
        let home = TempDir::new().unwrap();
        let serve = "echo $$ > pid; exec \"$ARCADE\" --listen 127.0.0.1:0 --web 127.0.0.1:0";
        fs::write(home.path().join("serve"), serve).unwrap();
        let (binary, mut script) = (arcade(home.path()), Command::new("sh"));
        script.args(["-c", "exec script -qfc \"$0\" /dev/null", line]).current_dir(home.path());
        script.envs(binary.get_envs().filter_map(|(name, value)| Some((name, value?))));
        script.env("ARCADE", binary.get_program()).env("SHELL", "/bin/sh");
        script.stdin(std::process::Stdio::piped());
        let terminal = Server::through(script, home);
        let arcade = fs::read_to_string(terminal.path("pid")).unwrap().trim().into();
        Self { terminal, arcade }
    }

    fn signal(&self, name: &str) {
        let _ = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.arcade)]).status();
    }

    fn is_running(&self) -> bool {
        fs::File::open(self.terminal.path(".lock")).unwrap().try_lock_shared().is_err()
    }
}

impl Drop for InTerminal {
    fn drop(&mut self) {
        if self.is_running() {
            self.signal("KILL");
        }
    }
}

#[tokio::test]
async fn closing_its_terminal_saves_and_stops_it_and_until_then_a_hang_up_reloads() {
    let mut host = InTerminal::start("exec sh serve");
    let mut playing = host.terminal.client("ada").stream("play notakto --local").await;
    host.signal("HUP");
    host.terminal.prints("reloaded the config").await;
    playing.send("A4").await;
    playing.state_where(|state| state["view"]["moves"][0] == "A4").await;

    host.terminal.kill();
    eventually("the arcade stops", async || !host.is_running()).await;
    playing.end().await.assert_failed(1, "shutting down");
    assert!(!host.terminal.path("data/arcade.db-wal").exists());
    host.terminal.restart();
    assert_eq!(host.terminal.client("ada").stream("resume").await.state["view"]["moves"][0], "A4");
    host.terminal.kill();
}

#[tokio::test]
async fn with_nohup_it_outlasts_its_terminal() {
    let mut host = InTerminal::start("touch out; tail -f out & exec nohup sh serve > out 2> log");
    host.terminal.kill();
    host.terminal.logs("reloaded the config").await;
    host.terminal.account("ada").await;
}

#[tokio::test]
async fn in_a_session_of_its_own_it_outlasts_the_terminal_that_it_logs_to() {
    let mut host = InTerminal::start("setsid --fork sh serve; exec cat");
    host.terminal.kill();
    // Registering writes to the log, whose terminal has gone.
    host.terminal.account("ada").await;
    assert!(host.is_running());
}

#[test]
fn a_second_start_names_the_process_that_has_the_home() {
    let mut server = Server::start();
    server.restart();
    let named = format!("in {}, as process {}\n", server.home.path().display(), server.pid());
    assert_refused(server.home.path(), ANY_PORT, &named);
    assert_refused(server.home.path(), &["rollback"], &named);
}
