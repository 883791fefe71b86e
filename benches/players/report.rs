use std::collections::BTreeMap;

#[derive(Clone, Copy)]
enum Bound {
    AtMost(f64),
    AtLeast(f64),
}
use Bound::*;

/// A figure, the one that it is divided by if any, and its target.
const TARGETS: [(&str, Option<&str>, Bound); 35] = [
    ("capacity in snakes", Some("floor capacity in snakes"), AtLeast(0.5)),
    ("solo score at 170 ms", Some("solo score at 0 ms"), AtLeast(0.85)),
    ("solo score at 170 ms, not leading", Some("solo score at 0 ms"), AtLeast(0.85)),
    ("solo score at 300 ms, not leading", Some("solo score at 0 ms"), AtLeast(0.7)),
    ("solo score at 170 ms, on a screen", Some("solo score at 0 ms, on a screen"), AtLeast(0.85)),
    ("solo score at 300 ms, on a screen", Some("solo score at 0 ms, on a screen"), AtLeast(0.7)),
    ("unsteered KiB a player", None, AtMost(70.0)),
    ("battle apples at 170 ms", Some("battle apples at 0 ms"), AtLeast(0.85)),
    ("stroke ms to the last of 15, worst", None, AtMost(50.0)),
    ("unsteered µs a step", Some("small floor µs a push"), AtMost(1.5)),
    ("unsteered KiB a player", Some("small floor KiB a pushed player"), AtMost(1.25)),
    ("unsteered bytes a step", None, AtMost(128.0)),
    ("chat s to reach 5000", None, AtMost(2.0)),
    ("hall ms for an arrival", Some("hall ms for a call"), AtMost(1.0)),
    ("hall ms for a chat line", Some("hall ms for a call"), AtMost(1.0)),
    ("browser µs a step", Some("Snake µs a step"), AtMost(1.5)),
    ("browser KiB a player", Some("Snake KiB a player"), AtMost(1.0)),
    ("web leaderboard µs at 1000000", Some("web leaderboard µs at 10000"), AtMost(2.0)),
    ("lobby KiB a player", Some("floor KiB a player"), AtMost(1.25)),
    ("Snake KiB a player", Some("floor KiB a pushed player"), AtMost(1.25)),
    ("Bingo KiB a player", Some("floor KiB a player"), AtMost(1.25)),
    ("Notakto KiB a player", Some("floor KiB a player"), AtMost(1.25)),
    ("idle frames", None, AtMost(0.0)),
    ("idle % of a core", None, AtMost(1.0)),
    ("lobby µs key to frame", Some("floor µs key to frame"), AtMost(4.0)),
    ("Snake µs a step", Some("floor µs a push"), AtMost(1.6)),
    ("Snake % of a core a player", Some("nsnake % of a core a player"), AtMost(0.1)),
    ("Snake bytes a step", None, AtMost(128.0)),
    ("lobby connections a second", Some("floor connections a second"), AtLeast(0.8)),
    ("1000 snakes in 10000: % of steps on time", None, AtLeast(99.0)),
    ("1000 snakes in 10000: dropped", None, AtMost(0.0)),
    ("1000 snakes in 10000: % of a core", Some("200 snakes in 1000: % of a core"), AtMost(12.0)),
    ("1000 snakes in 10000: MiB", Some("200 snakes in 1000: MiB"), AtMost(12.0)),
    ("leaderboard µs at 1000000", Some("leaderboard µs at 10000"), AtMost(2.0)),
    ("start-up ms with 100000 saves", Some("start-up ms with 0 saves"), AtMost(2.0)),
];

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[derive(Default)]
pub struct Figures(BTreeMap<String, Vec<f64>>);

impl Figures {
    pub fn record(&mut self, name: impl Into<String>, value: f64) {
        let name = name.into();
        eprintln!("    {name}: {value:.3}");
        self.0.entry(name).or_default().push(value);
    }

    fn median(&self, name: &str) -> Option<f64> {
        self.0.get(name).cloned().map(median)
    }

    pub fn print(&self) {
        self.0.iter().for_each(|(name, runs)| {
            println!("{name:65} {:10.3}   {runs:.3?}", median(runs.clone()))
        });
        println!();
        for (name, baseline, bound) in TARGETS {
            let divisor = baseline.map_or(Some(1.0), |baseline| self.median(baseline));
            let Some(value) =
                self.median(name).zip(divisor).map(|(value, divisor)| value / divisor)
            else {
                continue;
            };
            let (met, target) = match bound {
                AtMost(limit) => (value <= limit, format!("at most {limit}")),
                AtLeast(limit) => (value >= limit, format!("at least {limit}")),
            };
            let against = baseline.map(|baseline| format!(" x {baseline}")).unwrap_or_default();
            println!(
                "{:7}{name}: {value:.3}{against} ({target})",
                if met { "met" } else { "MISSED" }
            );
        }
    }
}
