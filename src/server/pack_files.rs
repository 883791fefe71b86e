//! Reads the host's packs. What is wrong with one is reported, and stops nothing.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use encoding_rs::UTF_8;

use super::home::Home;
use crate::{
    base::text::counted,
    engine::{LARGEST_PACK, Pack, PackKind, ROOM_PACK},
    games::Packs,
};

const FOLDER: &str = "config/packs";
/// Twice a full pack of the longest prompts in UTF-16.
const LARGEST_FILE: u64 = 4 << 20;
const LONGEST_NAME: usize = 30;
const MOST_LINES_REPORTED: usize = 20;

/// `Office Party.words.txt` is the pack `office-party`.
fn name_and_kind(file_name: &str) -> Result<(PackKind, String), String> {
    let lower = file_name.to_lowercase();
    // Windows hides the ending of a name, so it is often given twice.
    let stem = lower.strip_suffix(".txt").map(|stem| stem.trim_end_matches(".txt"));
    let parts = stem.and_then(|stem| stem.rsplit_once('.'));
    let Some((name, Ok(kind))) = parts.map(|(name, kind)| (name, kind.parse())) else {
        return Err("a pack's file is called NAME.words.txt or NAME.tales.txt".into());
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

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other("a pack's file has up to 4 MiB"));
    }
    Ok(UTF_8.decode(&bytes).0.into())
}

/// Returns the bad lines, each as a sentence that follows the file's name.
fn add_file(path: &Path, file_name: &str, packs: &mut Packs) -> Result<Vec<String>, String> {
    let (kind, name) = name_and_kind(file_name)?;
    if packs.contains_key(&(kind, name.clone())) {
        return Err(format!("another file is already the pack {name}"));
    }
    let text = read_text(path).map_err(|error| error.to_string())?;
    let (pack, bad_lines) = Pack::read(kind, &text, LARGEST_PACK);
    let shown = bad_lines.iter().take(MOST_LINES_REPORTED);
    let mut faults: Vec<_> = shown.map(|(number, why)| format!("line {number}: {why}")).collect();
    if bad_lines.len() > faults.len() {
        faults.push(format!("and {}", counted(bad_lines.len() - faults.len(), "more bad line")));
    }
    if !pack.entries().is_empty() {
        packs.insert((kind, name), pack.into());
    } else if faults.is_empty() {
        return Err("it has no entries".into());
    }
    Ok(faults)
}

/// All that could be read, and what could not.
pub fn read(home: &Home) -> (Packs, Vec<String>) {
    let (folder, mut packs, mut faults) = (home.path(FOLDER), Packs::new(), Vec::new());
    let mut paths: Vec<_> = match fs::read_dir(&folder) {
        Ok(listing) => listing.flatten().map(|entry| entry.path()).collect(),
        Err(_) if !home.has(FOLDER) => Vec::new(),
        Err(error) => return (packs, vec![format!("{}: {error}", folder.display())]),
    };
    paths.sort();
    for path in paths {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        // Editors and file managers leave such files beside the real ones.
        if file_name.starts_with(['.', '~']) || file_name.ends_with('~') || !path.is_file() {
            continue;
        }
        match add_file(&path, &file_name, &mut packs) {
            Ok(lines) => faults.extend(lines.iter().map(|it| format!("{}, {it}", path.display()))),
            Err(why) => faults.push(format!("{}: {why}", path.display())),
        }
    }
    (packs, faults)
}

/// Likewise, with the faults written to the log.
pub fn read_and_warn(home: &Home) -> Packs {
    let (packs, faults) = read(home);
    for fault in faults {
        tracing::warn!(fault, "left out of the packs");
    }
    packs
}
