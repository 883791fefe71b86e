//! Has strace kill the binary as it enters one chosen system call.

use std::{
    io::{BufRead, BufReader},
    os::unix::process::ExitStatusExt,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    process::{Command, Output, Stdio},
};

use tempfile::TempDir;

use crate::{
    Files,
    support::{arcade, home_with},
};

const SIGKILL: i32 = 9;
/// Making a file is not among them, since one of these always comes next.
const CHANGES: &str = "write writev pwrite64 copy_file_range sendfile fsync fdatasync ftruncate \
                       mkdir mkdirat rename renameat renameat2 unlink unlinkat rmdir";

/// strace counts each thread's calls apart, so the first thread to reach a number hides the others'
/// calls of that number. Each of these leaves out what would hide the calls that matter.
#[derive(Clone, Copy)]
pub enum Calls {
    /// It does all of a start, and of every other command.
    OfMainThread,
    /// Any thread's, on this file of the home.
    On(&'static str),
}

/// The binary, set to be killed.
pub struct Run(Command);

impl Run {
    fn new(home: &Path, calls: Calls, call: &str, number: usize) -> Self {
        let (binary, mut strace) = (arcade(home), Command::new("strace"));
        strace.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        strace.envs(binary.get_envs().filter_map(|(name, value)| Some((name, value?))));
        // -D makes the binary itself our child. `?` allows a call that this processor lacks.
        strace.args(["-D", "-o", "/dev/null", "-e", &format!("trace=?{call}")]);
        strace.args(["-e", &format!("inject=?{call}:signal=KILL:when={number}")]);
        if let Calls::On(file) = calls {
            strace.args(["-f", "-P"]).arg(home.canonicalize().unwrap().join(file));
        }
        strace.arg(binary.get_program());
        strace.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(strace)
    }

    pub fn command(mut self, arguments: &[&str]) -> Output {
        self.0.args(arguments).output().expect("strace must be installed")
    }

    /// Starts the arcade, gives `visit` its port, and stops it, as far as it lives.
    pub async fn serve(mut self, visit: impl AsyncFnOnce(u16)) -> Output {
        self.0.args(["--listen", "127.0.0.1:0", "--web", "off"]);
        let mut server = self.0.spawn().expect("strace must be installed");
        let mut greeting = BufReader::new(server.stdout.take().unwrap()).lines();
        if let Some(line) = greeting.next() {
            visit(line.unwrap().rsplit(':').next().unwrap().parse().unwrap()).await;
            let stop = format!("kill -TERM {}", server.id());
            assert!(Command::new("sh").args(["-c", &stop]).status().unwrap().success());
        }
        server.wait_with_output().unwrap()
    }
}

/// For each kind of call, kills a run at the first, then one at the second, and so on until a run
/// gets through. Each starts from a home with these files, which `examine` is given after the kill.
pub async fn at_every_step(
    name: &str,
    files: &Files,
    calls: Calls,
    run: impl AsyncFn(Run) -> Output,
    mut examine: impl FnMut(TempDir),
) {
    let (mut kills, mut failures) = (0, Vec::new());
    for call in CHANGES.split_whitespace() {
        for number in 1.. {
            let home = home_with(files.clone());
            let Output { status, stderr, .. } =
                run(Run::new(home.path(), calls, call, number)).await;
            if status.signal() != Some(SIGKILL) {
                assert!(status.success(), "{name}: {}", String::from_utf8_lossy(&stderr));
                break;
            }
            kills += 1;
            if catch_unwind(AssertUnwindSafe(|| examine(home))).is_err() {
                eprintln!("that was {name}, killed at {call} {number}");
                failures.push(format!("{call} {number}"));
            }
        }
    }
    println!("{name}: {kills} kills");
    assert!(kills > 0, "{name} was never killed");
    assert!(failures.is_empty(), "{name} fails after {} kills: {failures:?}", failures.len());
}
