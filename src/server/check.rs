//! `arcade check`: reads everything, and changes nothing.

use anyhow::{Context, Result, ensure};

use super::{
    home::{DATABASE, Home},
    keys::{self, HostKeys},
    say,
};
use crate::{
    base::text::counted,
    games::{Catalog, GamesConfig},
    rooms,
};

pub fn check(home: &Home) -> Result<()> {
    ensure!(home.0.is_dir(), "there is no folder {}", home.0.display());
    let checks = [
        home.config().and(home.banners()).map(|_| "config: ok".into()),
        check_keys(home),
        check_database(home),
    ];
    let mut faults = Vec::new();
    for outcome in checks {
        match outcome {
            Ok(finding) => say(finding),
            Err(fault) => faults.push(format!("{fault:#}")),
        }
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    Ok(())
}

fn check_keys(home: &Home) -> Result<String> {
    if home.has(keys::ED25519) {
        return Ok(HostKeys::read(home)?.fingerprints().join("\n"));
    }
    ensure!(
        !home.has(DATABASE),
        "the host key {} is missing: put it back from a backup, or every player's ssh will refuse \
         the new one that the next start makes",
        home.path(keys::ED25519).display()
    );
    Ok("host key: none yet; the first start makes one".into())
}

pub fn check_database(home: &Home) -> Result<String> {
    let Some(database) = home.database()? else {
        return Ok("database: none yet; the first start makes one".into());
    };
    let database = database.check_integrity().and_then(|()| database.in_current_format());
    let database = database.with_context(|| home.database_fault())?;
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
    Ok(format!(
        "database: ok; every stored result agrees with its replay ({})",
        counted(ids.len(), "replay")
    ))
}
