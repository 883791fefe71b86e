//! The host's commands, and the wiring of everything else.

mod backup;
mod check;
mod config;
mod doctor;
mod entrances;
mod home;
mod keyboard;
mod keys;
mod logging;
mod monitor;
mod output;
mod pack_files;
mod reach;
mod reload;
mod replacement;
mod restore;
mod serve;
mod signals;
mod text_file;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

use self::{home::Home, serve::WaysIn};
use crate::engine::PackKind;

/// A terminal arcade that players reach with ssh.
#[derive(Parser)]
#[command(name = "arcade", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<HostCommand>,
    /// The folder for keys/, config/ and data/ [default: this one if it has config/arcade.toml,
    /// else your data folder]
    #[arg(long, value_name = "DIR", env = "ARCADE_HOME", global = true)]
    home: Option<PathBuf>,
    #[command(flatten)]
    ways_in: WaysIn,
}

#[derive(Subcommand)]
enum HostCommand {
    /// Run the arcade: the default
    Serve,
    /// Write the host key, config and database to one new file; safe while the arcade runs
    Backup { file: PathBuf },
    /// Put a backup in place, keeping what it replaces; the arcade must be stopped
    Restore {
        file: PathBuf,
        /// Take it even if its config or keys cannot start, or its scores disagree with its replays
        #[arg(long)]
        force: bool,
    },
    /// Undo an upgrade: put back the database as it was before its latest migration
    Rollback,
    /// Check the config, the key and the database, and prove the leaderboards from the replays
    Check,
    /// Print a pack file's entries as the arcade reads them, and what it leaves out
    Pack {
        file: PathBuf,
        /// words or tales [default: what the file's name says]
        #[arg(long)]
        kind: Option<PackKind>,
    },
    /// Try each address that a running arcade's invitations give, and say what is wrong
    Doctor,
}

/// Runs the `arcade` command with this process's arguments.
pub fn run() -> ExitCode {
    let Cli { command, home, ways_in } = Cli::parse();
    let outcome = Home::find(home).and_then(|home| match command.unwrap_or(HostCommand::Serve) {
        HostCommand::Serve => serve::serve(home, ways_in),
        HostCommand::Backup { file } => backup::backup(&home, &file),
        HostCommand::Restore { file, force } => restore::restore(&home, &file, force),
        HostCommand::Rollback => restore::rollback(&home),
        HostCommand::Check => check::check(&home),
        HostCommand::Pack { file, kind } => pack_files::show(&file, kind),
        HostCommand::Doctor => doctor::doctor(&home),
    });
    if let Err(error) = &outcome {
        let _ = writeln!(std::io::stderr(), "arcade: {error:#}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
