//! Reads the host's packs. What is wrong with one is reported, and stops nothing.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use encoding_rs::UTF_8;

use super::{home::Home, output::say};
use crate::{
    engine::{LARGEST_PACK, Pack, PackKind, PackReading, PackSource, ROOM_PACK},
    kit::Packs,
};

const FOLDER: &str = "config/packs";
/// Twice a full pack of the longest prompts in UTF-16.
const LARGEST_FILE: u64 = 4 << 20;
const LONGEST_NAME: usize = 30;
const MOST_LINES_LOGGED: usize = 20;
const ENDINGS: [&str; 3] = [".txt", ".csv", ".tsv"];

/// `Office Party.words.txt` is the pack `office-party`.
fn name_and_kind(path: &Path) -> Result<(PackKind, String), String> {
    let lower = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut stem = &*lower;
    // Windows hides the ending of a name, so it is often given twice.
    while let Some(shorter) = ENDINGS.iter().find_map(|ending| stem.strip_suffix(ending)) {
        stem = shorter;
    }
    let parts = stem.rsplit_once('.').filter(|_| stem != lower);
    let Some((name, Ok(kind))) = parts.map(|(name, kind)| (name, kind.parse())) else {
        return Err(
            "a pack's file is called NAME.words.txt or NAME.tales.txt, with .csv or .tsv for .txt if it is a spreadsheet"
                .into(),
        );
    };
    let name = name.split_whitespace().collect::<Vec<_>>().join("-");
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    if !is_plain || name.chars().count() > LONGEST_NAME {
        return Err(format!("a pack's name has up to {LONGEST_NAME} letters, digits and hyphens"));
    } else if name == ROOM_PACK {
        return Err(format!("the name {ROOM_PACK} is kept for each room's own pack"));
    }
    Ok((kind, name))
}

fn read_file(path: &Path, kind: PackKind) -> io::Result<PackReading> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other("a pack's file has up to 4 MiB"));
    }
    let is_text = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
    let source = if is_text { PackSource::TextFile } else { PackSource::Spreadsheet };
    Ok(Pack::read(kind, source, &UTF_8.decode(&bytes).0, LARGEST_PACK))
}

/// All that could be read, and what there is to say of it.
#[derive(Default)]
pub struct HostsPacks {
    pub packs: Packs,
    pub readings: Vec<(PathBuf, PackReading)>,
    /// Whole files that are left out, each with why.
    pub refusals: Vec<String>,
}

impl HostsPacks {
    fn add_file(&mut self, path: &Path) -> Result<(), String> {
        let (kind, name) = name_and_kind(path)?;
        if self.packs.contains_key(&(kind, name.clone())) {
            return Err(format!("another file is already the pack {name}"));
        }
        let reading = read_file(path, kind).map_err(|error| error.to_string())?;
        let pack = reading.pack.clone();
        self.readings.push((path.into(), reading));
        if pack.entries().is_empty() {
            return Err("it has no entries".into());
        }
        self.packs.insert((kind, name), pack.into());
        Ok(())
    }
}

pub fn read(home: &Home) -> HostsPacks {
    let (folder, mut all) = (home.path(FOLDER), HostsPacks::default());
    let mut paths = Vec::new();
    match fs::read_dir(&folder) {
        Ok(listing) => paths.extend(listing.flatten().map(|entry| entry.path())),
        Err(_) if !home.has(FOLDER) => {}
        Err(error) => all.refusals.push(format!("{}: {error}", folder.display())),
    }
    paths.sort();
    for path in paths {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        // Editors and file managers leave such files beside the real ones.
        if file_name.starts_with(['.', '~']) || file_name.ends_with('~') || !path.is_file() {
            continue;
        }
        if let Err(why) = all.add_file(&path) {
            all.refusals.push(format!("{}: {why}", path.display()));
        }
    }
    all
}

/// Reads the host's packs, and logs what is left out of them.
pub fn read_and_warn(home: &Home) -> Packs {
    let HostsPacks { packs, readings, refusals } = read(home);
    for (path, reading) in readings {
        for remark in reading.summary(MOST_LINES_LOGGED) {
            tracing::warn!(remark = format!("{}, {remark}", path.display()), "in reading a pack");
        }
    }
    for fault in refusals {
        tracing::warn!(fault, "left out of the packs");
    }
    packs
}

/// `arcade pack`: the entries go to standard output, and what is left out to standard error.
pub fn show(path: &Path, kind: Option<PackKind>) -> anyhow::Result<()> {
    let named = || name_and_kind(path).map(|(kind, _)| kind);
    let kind = kind
        .map_or_else(named, Ok)
        .map_err(|why| anyhow!("{why}. Or give --kind words or --kind tales"))?;
    let PackReading { pack, remarks, .. } = read_file(path, kind)
        .with_context(|| format!("cannot read {path}", path = path.display()))?;
    for entry in pack.entries() {
        match &entry.truth {
            Some(truth) => say(format_args!("{} | {truth}", entry.text.first())),
            None => say(entry.text.all().map(|it| &**it).collect::<Vec<_>>().join(" | ")),
        }
    }
    for remark in &remarks {
        let _ = writeln!(io::stderr(), "{remark}");
    }
    ensure!(!pack.entries().is_empty(), "it has no entries");
    ensure!(remarks.iter().all(|remark| !remark.is_fault), "some entries could not be read");
    Ok(())
}
