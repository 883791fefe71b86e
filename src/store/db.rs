//! The handle that every query takes, and how the arcade's types go in and out of SQLite.

use rusqlite::{
    Connection, Params, Row, ToSql,
    types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef},
};
use serde::{Serialize, Serializer, de::DeserializeOwned};

use super::Result;
use crate::{
    base::{Day, Player, PlayerId, RoomCode, Timestamp},
    engine::{MatchId, Ranking, Seat},
};

/// One open transaction, and the time at which it began.
#[derive(Clone, Copy)]
pub struct Db<'a> {
    connection: &'a Connection,
    pub now: Timestamp,
}

impl<'a> Db<'a> {
    pub(super) fn new(connection: &'a Connection, now: Timestamp) -> Self {
        Self { connection, now }
    }

    /// The same transaction as if on that day, for reading the leaderboards of its periods.
    pub fn on(mut self, day: Day) -> Self {
        self.now = day.start();
        self
    }

    pub(super) fn run(self, sql: &str, params: impl Params) -> Result<()> {
        self.change(sql, params)?;
        Ok(())
    }

    /// Runs several statements, which have no parameters.
    pub(super) fn run_script(self, sql: &str) -> Result<()> {
        Ok(self.connection.execute_batch(sql)?)
    }

    /// Returns how many rows changed.
    pub(super) fn change(self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    /// Whether the query finds a row.
    pub(super) fn exists(self, sql: &str, params: impl Params) -> Result<bool> {
        Ok(self.connection.prepare_cached(sql)?.exists(params)?)
    }

    /// The first column of every row.
    pub(super) fn column<T: FromSql>(self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.rows(sql, params, |row| Ok(row.get(0)?))
    }

    pub(super) fn row<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.connection.prepare_cached(sql)?.query(params)?.next()?.map(read).transpose()
    }

    /// `read` may run further queries.
    pub(super) fn rows<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.connection.prepare_cached(sql)?.query_and_then(params, read)?.collect()
    }

    /// The first column of the first row, if there is one and it is not null.
    pub(super) fn value<T: FromSql>(self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self.row(sql, params, |row| Ok(row.get::<_, Option<T>>(0)?))?.flatten())
    }
}

/// A column of JSON text.
pub(super) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let text = serde_json::to_string(&self.0);
        Ok(text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.into())
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

pub(super) fn json<T: DeserializeOwned>(row: &Row, column: &str) -> Result<T> {
    Ok(row.get::<_, Json<T>>(column)?.0)
}

pub(super) fn optional_json<T: DeserializeOwned>(row: &Row, column: &str) -> Result<Option<T>> {
    Ok(row.get::<_, Option<Json<T>>>(column)?.map(|json| json.0))
}

/// Puts a day or a month in JSON as people write it, and not as its number.
pub(super) fn as_text<S: Serializer>(
    value: &impl ToString,
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    to.serialize_str(&value.to_string())
}

/// The player whose id is in that column, and whose name and nickname are in the row too.
pub(super) fn player(row: &Row, id_column: &str) -> Result<Player> {
    let player = Player::new(row.get(id_column)?, row.get_ref("name")?.as_str_or_null()?);
    let nickname = row.get_ref("nickname")?.as_str_or_null()?.and_then(|text| text.parse().ok());
    Ok(player.going_by(nickname.as_ref()))
}

macro_rules! stored_as_number {
    ($($name:ident),+) => {$(
        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                FromSql::column_result(value).map(Self)
            }
        }
    )+};
}
stored_as_number!(PlayerId, MatchId, Seat, Timestamp, Day);

macro_rules! stored_as_text {
    ($($name:ident),+) => {$(
        impl rusqlite::ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<rusqlite::types::ToSqlOutput<'_>> {
                Ok(self.to_string().into())
            }
        }

        impl rusqlite::types::FromSql for $name {
            fn column_result(value: rusqlite::types::ValueRef) -> rusqlite::types::FromSqlResult<Self> {
                value.as_str()?.parse().map_err(rusqlite::types::FromSqlError::other)
            }
        }
    )+};
}
pub(super) use stored_as_text;
stored_as_text!(RoomCode, Ranking);
