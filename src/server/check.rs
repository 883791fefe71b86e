//! `arcade check`: reads everything, and changes nothing.

use anyhow::{Context, Result, ensure};

use super::{
    home::{DATABASE, ED25519_KEY, Home},
    keys::HostKeys,
    output::say,
    pack_files::{self, HostsPacks},
};
use crate::{
    audit::{Audit, audit},
    base::text::counted,
    games::GamesConfig,
    kit::Catalog,
};

const MOST_FAULTS_SHOWN: usize = 50;

pub fn check(home: &Home) -> Result<()> {
    ensure!(home.0.is_dir(), "there is no folder {folder}", folder = home.0.display());
    let checks = [check_config(home), check_packs(home), check_keys(home), check_database(home)];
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

fn check_config(home: &Home) -> Result<String> {
    let (config, _) = (home.config()?, home.banners()?);
    let is_public = config.web.link().is_some() || config.relay.via.is_some();
    let advice = "\nways in: not tried. While the arcade runs, `arcade doctor` tries them";
    Ok(format!("config: ok{advice}", advice = if is_public { advice } else { "" }))
}

fn check_packs(home: &Home) -> Result<String> {
    let HostsPacks { packs, readings, refusals: mut faults } = pack_files::read(home);
    for (path, reading) in readings {
        for remark in reading.remarks {
            let line = format!("{}, {remark}", path.display());
            if remark.is_fault { faults.push(line) } else { say(line) }
        }
    }
    ensure!(
        faults.is_empty(),
        "the arcade runs without these:\n{faults}",
        faults = faults.join("\n")
    );
    Ok(format!("packs: ok ({count} of your own)", count = packs.len()))
}

fn check_keys(home: &Home) -> Result<String> {
    if home.has(ED25519_KEY) {
        return Ok(HostKeys::read(home)?.fingerprints().join("\n"));
    }
    ensure!(
        !home.has(DATABASE),
        "the host key {} is missing: put it back from a backup, or every player's ssh will refuse \
         the new one that the next start makes",
        home.path(ED25519_KEY).display()
    );
    Ok("host key: none yet; the first start makes one".into())
}

pub fn check_database(home: &Home) -> Result<String> {
    let Some(database) = home.database()? else {
        ensure!(
            !home.has_lost_its_database(),
            "the database {file} is missing: restore a backup, or the next start makes an empty one",
            file = home.path(DATABASE).display()
        );
        return Ok("database: none yet; the first start makes one".into());
    };
    let database = database.check_integrity().and_then(|()| database.in_current_format());
    let database = database.with_context(|| home.database_fault())?;
    let rulebook = Catalog::new(&GamesConfig::default()).rulebook();
    let Audit { replays, faults } =
        database.read(|db| audit(db, &rulebook)).with_context(|| home.database_fault())?;
    ensure!(
        faults.is_empty(),
        "what is stored disagrees with the replays in {places}:\n{faults}",
        places = counted(faults.len(), "place"),
        faults = faults[..faults.len().min(MOST_FAULTS_SHOWN)].join("\n")
    );
    let replays = counted(replays, "replay");
    Ok(format!("database: ok; every result and leaderboard agrees with the replays ({replays})"))
}
