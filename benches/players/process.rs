//! What Linux's `/proc` says of a server.

use std::{collections::HashMap, fs, path::PathBuf, process::Child};

const TICKS_A_SECOND: f64 = 100.0;

/// Ends the process when it is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The fields of `stat` from the state on.
fn stat(pid: u32) -> Vec<u64> {
    let text = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    text.rsplit(") ")
        .next()
        .unwrap_or_default()
        .split(' ')
        .map(|it| it.parse().unwrap_or(0))
        .collect()
}

/// A process and its descendants.
fn family(pid: u32) -> Vec<u32> {
    let all = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let parents: Vec<(u32, u64)> = all.filter_map(|pid| Some((pid, *stat(pid).get(1)?))).collect();
    let mut family = vec![pid];
    for at in 0.. {
        let Some(&parent) = family.get(at) else { break };
        family.extend(
            parents.iter().filter(|(_, it)| *it == u64::from(parent)).map(|(child, _)| child),
        );
    }
    family
}

/// User and system time, of the whole family.
pub fn cpu_seconds(pid: u32) -> f64 {
    let ticks = |pid| stat(pid).iter().skip(11).take(2).sum::<u64>();
    family(pid).into_iter().map(ticks).sum::<u64>() as f64 / TICKS_A_SECOND
}

/// Each thread's time so far, which is finer than [`cpu_seconds`], for work that takes only milliseconds.
pub struct ThreadTimes(HashMap<PathBuf, f64>);

impl ThreadTimes {
    pub fn of(pid: u32) -> Self {
        let seconds = |task: std::io::Result<fs::DirEntry>| {
            let path = task.ok()?.path().join("schedstat");
            let nanoseconds: f64 =
                fs::read_to_string(&path).ok()?.split(' ').next()?.parse().ok()?;
            Some((path, nanoseconds / 1e9))
        };
        Self(fs::read_dir(format!("/proc/{pid}/task")).unwrap().filter_map(seconds).collect())
    }

    /// Threads that have ended meanwhile are left out.
    pub fn seconds_since(&self, earlier: &Self) -> f64 {
        self.0.iter().map(|(thread, now)| now - earlier.0.get(thread).unwrap_or(&0.0)).sum()
    }
}

/// Proportional set size, which counts a page that processes share once.
pub fn memory_kib(pid: u32) -> f64 {
    let of_one = |pid| {
        let text = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
        text.lines()
            .find_map(|line| line.strip_prefix("Pss:"))?
            .split_whitespace()
            .next()?
            .parse::<f64>()
            .ok()
    };
    family(pid).into_iter().filter_map(of_one).sum()
}

/// How long a virtual machine's cores have waited for their host, which no server can make up for.
pub fn stolen_seconds() -> f64 {
    let text = fs::read_to_string("/proc/stat").unwrap();
    text.split_whitespace().nth(8).unwrap().parse::<f64>().unwrap() / TICKS_A_SECOND
}
