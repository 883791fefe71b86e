//! Players, their keys and whom they know.

use std::collections::HashMap;

use rusqlite::{Row, params};
use serde::Serialize;
use serde_json::Value;

use super::{
    Db, Result,
    chores::Chore,
    db::{Json, json},
};
use crate::{
    base::{Name, Nickname, Player, PlayerId, Timestamp, refuse, word_enum},
    engine::{MatchId, Outfit},
};

#[derive(Clone)]
pub struct PlayerRow {
    pub player: Player,
    pub password_hash: Option<String>,
    pub has_recovery_code: bool,
    pub settings: Option<Value>,
    pub outfit: Outfit,
    pub banned: bool,
    pub muted: bool,
    pub deleted: bool,
    pub created: Timestamp,
}

#[derive(Clone, Debug, Serialize)]
pub struct KeyRow {
    pub fingerprint: String,
    pub added: Timestamp,
}

word_enum! {
    pub enum Relation {
        Friend = "friend",
        Ignored = "ignored",
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Flag {
    Banned,
    Muted,
}

fn player_row(row: &Row) -> rusqlite::Result<PlayerRow> {
    Ok(PlayerRow {
        player: player(row, "id")?,
        password_hash: row.get("password")?,
        has_recovery_code: row.get::<_, Option<String>>("recovery")?.is_some(),
        settings: row.get("settings")?,
        outfit: row.get::<_, Option<Json<_>>>("outfit")?.map(|json| json.0).unwrap_or_default(),
        banned: row.get("banned")?,
        muted: row.get("muted")?,
        deleted: row.get("deleted")?,
        created: row.get("created")?,
    })
}

pub(super) fn player(row: &Row, id_column: &str) -> rusqlite::Result<Player> {
    let player = Player::new(row.get(id_column)?, row.get_ref("name")?.as_str_or_null()?);
    let nickname = row.get_ref("nickname")?.as_str_or_null()?.and_then(|text| text.parse().ok());
    Ok(player.going_by(nickname.as_ref()))
}

impl Db<'_> {
    pub fn player(self, id: PlayerId) -> Result<Option<PlayerRow>> {
        self.row("SELECT * FROM players WHERE id = ?1", [id], player_row)
    }

    pub fn player_named(self, name: &str) -> Result<Option<PlayerRow>> {
        self.row("SELECT * FROM players WHERE name = ?1", [name], player_row)
    }

    pub fn player_with_key(self, fingerprint: &str) -> Result<Option<PlayerRow>> {
        let sql = "SELECT players.* FROM keys JOIN players ON id = player WHERE fingerprint = ?1";
        self.row(sql, [fingerprint], player_row)
    }

    /// Gives a guest a row when there is first something to keep, and puts off their expiry.
    pub fn remember(self, id: PlayerId) -> Result<()> {
        let sql = "INSERT INTO players (id, created, seen) VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET seen = ?3 WHERE seen < ?3 - 3600";
        self.run(sql, params![id, self.now, self.latest_now()?]).map(drop)
    }

    /// Renames an account, or makes a guest one, which begins a chore.
    pub fn set_name(self, id: PlayerId, name: &Name) -> Result<()> {
        if let Some(owner) = self.player_named(name.as_str())?.filter(|row| row.player.id != id) {
            refuse!("The name {} is taken", owner.player.name);
        }
        self.remember(id)?;
        let was_guest = self.counted_to(id)?.is_none();
        let sql = "UPDATE players SET name = ?2, nickname = NULL WHERE id = ?1 AND NOT deleted";
        if self.run(sql, params![id, name.as_str()])? == 0 {
            refuse!(Forbidden: "This account has been deleted");
        }
        if was_guest { self.recount(id) } else { Ok(()) }
    }

    pub fn set_nickname(self, id: PlayerId, nickname: &Nickname) -> Result<()> {
        self.remember(id)?;
        let sql = "UPDATE players SET nickname = ?2 WHERE id = ?1 AND name IS NULL AND NOT deleted";
        self.run(sql, params![id, nickname.as_str()]).map(drop)
    }

    pub fn set_password(self, id: PlayerId, hash: Option<&str>) -> Result<()> {
        self.run("UPDATE players SET password = ?2 WHERE id = ?1", params![id, hash]).map(drop)
    }

    pub fn set_settings(self, id: PlayerId, settings: &Value) -> Result<()> {
        self.remember(id)?;
        self.run("UPDATE players SET settings = ?2 WHERE id = ?1", params![id, settings]).map(drop)
    }

    /// What those who sat in a match wear now. Most wear nothing, and are left out.
    pub fn outfits_in(self, id: MatchId) -> Result<HashMap<PlayerId, Outfit>> {
        let sql = "SELECT id, outfit FROM seats JOIN players ON id = player
                   WHERE match = ?1 AND outfit IS NOT NULL";
        let worn = self.rows(sql, [id], |row| Ok((row.get("id")?, json(row, "outfit")?)))?;
        Ok(worn.into_iter().collect())
    }

    pub fn set_outfit(self, id: PlayerId, outfit: &Outfit) -> Result<()> {
        self.run(
            "UPDATE players SET outfit = ?2 WHERE id = ?1 AND NOT deleted",
            params![id, Json(outfit)],
        )
        .map(drop)
    }

    pub fn set_flag(self, id: PlayerId, flag: Flag, on: bool) -> Result<()> {
        self.remember(id)?;
        let sql = match flag {
            Flag::Banned => "UPDATE players SET banned = ?2 WHERE id = ?1",
            Flag::Muted => "UPDATE players SET muted = ?2 WHERE id = ?1",
        };
        self.run(sql, params![id, on]).map(drop)
    }

    /// Everyone who is banned or muted.
    pub fn flagged_players(self) -> Result<Vec<PlayerRow>> {
        self.rows("SELECT * FROM players WHERE banned OR muted", [], player_row)
    }

    pub fn count_accounts(self) -> Result<u32> {
        Ok(self.value("SELECT count(name) FROM players", [])?.unwrap_or(0))
    }

    pub fn keys(self, id: PlayerId) -> Result<Vec<KeyRow>> {
        self.rows("SELECT * FROM keys WHERE player = ?1 ORDER BY rowid", [id], |row| {
            Ok(KeyRow { fingerprint: row.get("fingerprint")?, added: row.get("added")? })
        })
    }

    pub fn add_key(self, id: PlayerId, fingerprint: &str) -> Result<()> {
        match self.player_with_key(fingerprint)? {
            Some(owner) if owner.player.id == id => Ok(()),
            Some(owner) => refuse!("This key already belongs to {}", owner.player.name),
            None => {
                let sql = "INSERT INTO keys VALUES (?1, ?2, ?3)";
                self.run(sql, params![fingerprint, id, self.now]).map(drop)
            }
        }
    }

    pub fn remove_key(self, id: PlayerId, fingerprint: &str) -> Result<bool> {
        let sql = "DELETE FROM keys WHERE player = ?1 AND fingerprint = ?2";
        Ok(self.run(sql, params![id, fingerprint])? > 0)
    }

    pub fn relations(self, id: PlayerId, kind: Relation) -> Result<Vec<Player>> {
        let sql = "SELECT id, name, nickname FROM relations JOIN players ON id = other
                   WHERE player = ?1 AND kind = ?2 ORDER BY name";
        self.rows(sql, params![id, kind], |row| player(row, "id"))
    }

    pub fn relate(self, id: PlayerId, kind: Relation, other: PlayerId, on: bool) -> Result<()> {
        self.remember(id)?;
        self.remember(other)?;
        let sql = match on {
            true => "INSERT OR IGNORE INTO relations VALUES (?1, ?2, ?3)",
            false => "DELETE FROM relations WHERE player = ?1 AND kind = ?2 AND other = ?3",
        };
        self.run(sql, params![id, kind, other]).map(drop)
    }

    /// Removes all that is kept about a player, and begins the chore of taking them out of their
    /// matches. An empty row stays, so that the id is never used again.
    pub fn delete_account(self, id: PlayerId) -> Result<()> {
        self.remember(id)?;
        for sql in [
            "UPDATE players SET name = NULL, nickname = NULL, password = NULL, recovery = NULL,
             settings = NULL, outfit = NULL, banned = 0, muted = 0, deleted = 1, created = 0, seen = 0 WHERE id = ?1",
            "DELETE FROM keys WHERE player = ?1",
            "DELETE FROM codes WHERE player = ?1",
            "DELETE FROM relations WHERE player = ?1 OR other = ?1",
            "DELETE FROM places WHERE player = ?1",
            "DELETE FROM mentions WHERE player = ?1",
            "UPDATE evenings SET player = NULL, nickname = NULL, known_as = NULL WHERE player = ?1",
            "DELETE FROM player_records WHERE player = ?1",
            "DELETE FROM standings WHERE player = ?1",
            "DELETE FROM news WHERE player = ?1 OR other = ?1",
            "DELETE FROM achievements WHERE player = ?1",
            "DELETE FROM dailies WHERE player = ?1",
            "DELETE FROM champions WHERE player = ?1",
            "DELETE FROM handovers WHERE guest = ?1 OR account = ?1",
            "DELETE FROM meetings WHERE first = ?1 OR second = ?1",
            "DELETE FROM chores WHERE player = ?1 OR account = ?1",
        ] {
            self.run(sql, [id])?;
        }
        self.begin_chore(id, Chore::Erase, None)
    }
}
