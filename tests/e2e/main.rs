//! The real binary on loopback, used through real SSH.

mod accounts;
mod backups;
mod ballots;
mod bingo;
mod buzzer;
mod clocks;
#[cfg(target_os = "linux")]
mod closed_terminal;
mod clubs;
mod coming_back;
mod commands;
mod crashes;
mod database_file;
mod defaults;
mod docs;
mod evening;
mod faults;
mod four_in_a_row;
mod friends;
#[cfg(target_os = "linux")]
mod full_disk;
mod game_night;
mod getting_in;
mod hand_marks;
mod heavy_players;
mod holding_up;
mod hosting;
mod keyboards;
mod lateness;
mod layers;
mod liars_dice;
mod limits;
mod line_mode;
mod long_entries;
mod look_alikes;
mod nicknames;
mod notakto;
mod pack_files;
mod packs;
mod pages;
mod party_games;
mod places;
mod proof;
mod races;
mod ranking;
mod records;
mod releases;
#[cfg(unix)]
mod reloading;
mod room_packs;
mod rooms;
mod schedule;
mod secret_words;
mod signing_in;
mod snake;
mod stored_first;
#[path = "../support/mod.rs"]
pub mod support;
mod switched_off;
mod terminals;
mod time_left;
mod tournaments;
mod web_pages;
mod web_play;
mod webhooks;
mod whole_visit;
mod withdrawn;
