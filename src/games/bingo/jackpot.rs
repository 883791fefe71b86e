//! A public hall's jackpot, which grows until a person wins fast enough.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::erased;

const SEED_TICKETS: u32 = 100;
const GROWTH: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jackpot {
    pub tickets: u32,
    pub within_calls: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "version")]
enum Record {
    #[serde(rename = "1")]
    First { tickets: u32 },
}

impl Jackpot {
    pub fn carried(record: Option<&Value>, within_calls: usize) -> Self {
        let record = record.and_then(|record| Record::deserialize(record).ok());
        Self {
            tickets: record.map_or(SEED_TICKETS, |Record::First { tickets }| tickets),
            within_calls,
        }
    }

    pub fn record_after(self, taken: bool) -> Value {
        let tickets = if taken { SEED_TICKETS } else { self.tickets.saturating_add(GROWTH) };
        erased(&Record::First { tickets })
    }
}
