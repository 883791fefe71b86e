//! Measures the release binary against a bare russh server and against OpenSSH with nsnake, all on
//! loopback. `docs/performance.md` gives the method.

mod browser;
mod capacity;
mod classic;
mod crowd;
mod dealing;
mod far;
mod floor;
mod player;
mod process;
mod report;
mod scenarios;
mod sharing;
mod soak;
mod stored;
mod stroke;
#[path = "../../tests/support/mod.rs"]
pub mod support;

use clap::{Parser, ValueEnum};

use self::report::Figures;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    Floor,
    Classic,
    Lobby,
    Snake,
    Unsteered,
    Far,
    Bingo,
    Notakto,
    Dealing,
    Browser,
    Hall,
    Chat,
    Stroke,
    Idle,
    SmallCrowd,
    Crowd,
    Capacity,
    FloorCapacity,
    Leaderboard,
    Table,
    StartUp,
    /// Ten minutes of 500 players who come, stall and drop. Run only when named.
    Soak,
}

#[derive(Parser)]
struct Options {
    /// Which parts to run [default: all but the soak]
    parts: Vec<Part>,
    /// Report the median of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=15))]
    runs: u8,
    /// Be the bare server
    #[arg(long, hide = true)]
    serve_floor: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Options { mut parts, runs, serve_floor, .. } = Options::parse();
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if serve_floor {
        return floor::serve();
    }
    if parts.is_empty() {
        parts.extend(Part::value_variants().iter().filter(|&&part| part != Part::Soak));
    }
    let mut figures = Figures::default();
    for run in 1..=if parts == [Part::Soak] { 1 } else { runs } {
        for &part in &parts {
            eprintln!("run {run}: {part:?}");
            // One thread, to leave the server a core. Dropping it ends the part's players.
            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(measure(part, &mut figures));
        }
    }
    figures.print();
}

async fn measure(part: Part, figures: &mut Figures) {
    match part {
        Part::Floor => scenarios::floor(figures).await,
        Part::Classic => classic::measure(figures).await,
        Part::Lobby => scenarios::lobby(figures).await,
        Part::Snake => scenarios::snake(figures).await,
        Part::Bingo => scenarios::bingo(figures).await,
        Part::Notakto => scenarios::notakto(figures).await,
        Part::Dealing => dealing::measure(figures).await,
        Part::Idle => scenarios::idle(figures).await,
        Part::Browser => browser::snake(figures).await,
        Part::Hall => sharing::hall(figures).await,
        Part::Chat => sharing::lobby_chat(figures).await,
        Part::Stroke => stroke::measure(figures).await,
        Part::SmallCrowd => crowd::measure(1000, 200, figures).await,
        Part::Crowd => crowd::measure(10_000, 1000, figures).await,
        Part::Capacity => capacity::arcade(figures).await,
        Part::FloorCapacity => capacity::floor(figures).await,
        Part::Unsteered => scenarios::unsteered_snake(figures).await,
        Part::Far => far::measure(figures).await,
        Part::Leaderboard => stored::leaderboard(figures).await,
        Part::Table => stored::group_table(figures).await,
        Part::StartUp => stored::start_up(figures).await,
        Part::Soak => soak::run().await,
    }
}
