//! `arcade check`: reads everything, and changes nothing.

use anyhow::{Context, Result, ensure};

use super::{
    home::{DATABASE, HOST_KEY, Home},
    say,
};
use crate::{
    base::text::counted,
    games::{Catalog, GamesConfig},
    rooms,
    ssh::HostKey,
    store::Database,
};

pub fn check(home: &Home) -> Result<()> {
    ensure!(home.0.is_dir(), "there is no folder {}", home.0.display());
    let unless_missing = |part, check: fn(&Home) -> Result<String>| match home.path(part).exists() {
        true => check(home),
        false => Ok("none yet; the first start makes one".into()),
    };
    let checks = [
        ("config", home.config().and(home.banners()).map(|_| "ok".into())),
        (
            "host key",
            unless_missing(HOST_KEY, |home| Ok(HostKey::read(&home.path(HOST_KEY))?.fingerprint())),
        ),
        ("database", unless_missing(DATABASE, check_database)),
    ];
    let mut faults = Vec::new();
    for (part, outcome) in checks {
        match outcome {
            Ok(finding) => say(format_args!("{part}: {finding}")),
            Err(fault) => faults.push(format!("{fault:#}")),
        }
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    Ok(())
}

pub fn open_sound_database(home: &Home) -> Result<Database> {
    let path = home.path(DATABASE);
    let database = Database::open(&path).and_then(|it| it.check_integrity().map(|()| it));
    database.with_context(|| format!("cannot use the database {}", path.display()))
}

fn check_database(home: &Home) -> Result<String> {
    let database = open_sound_database(home)?;
    if !database.is_current() {
        return Ok(
            "ok, in an older format; check again after the next start has migrated it".into()
        );
    }
    let rulebook = Catalog::new(&GamesConfig::default()).rulebook();
    let ids = database.read(|db| db.match_ids())?;
    let fault = |&id| {
        database
            .read(|db| rooms::verify(db, &rulebook, id))
            .err()
            .map(|why| format!("match {id}: {why}"))
    };
    let faults: Vec<_> = ids.iter().filter_map(fault).collect();
    ensure!(
        faults.is_empty(),
        "{} of {} disagree with what is stored:\n{}",
        faults.len(),
        counted(ids.len(), "replay"),
        faults.join("\n")
    );
    Ok(format!("ok; every stored result agrees with its replay ({})", counted(ids.len(), "replay")))
}
