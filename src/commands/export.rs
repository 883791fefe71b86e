//! Writes an export as one JSON object, no faster than the client reads it.

use serde_json::Value;

use super::Console;
use crate::hub::{Farewell, LongList, Visitor, export};

/// `compact` puts it all on one line.
pub async fn export(
    console: &mut Console,
    visitor: &Visitor,
    compact: bool,
) -> Result<(), Farewell> {
    let line_at = |depth| if compact { String::new() } else { format!("\n{}", "  ".repeat(depth)) };
    let text = |value: &Value, depth| {
        if compact {
            value.to_string()
        } else {
            format!("{value:#}").replace('\n', &line_at(depth))
        }
    };
    let account = text(&export::account(visitor).await?, 0);
    let mut pending = account.strip_suffix('}').unwrap_or_default().trim_end().to_owned();
    for (field, mut list) in LongList::ALL {
        pending += &format!(",{}\"{field}\":{}[", line_at(1), if compact { "" } else { " " });
        let mut separator = "";
        loop {
            let page = export::next_page(visitor, &mut list).await?;
            if page.is_empty() {
                break;
            }
            for item in page {
                pending += &format!("{separator}{}{}", line_at(2), text(&item, 2));
                separator = ",";
            }
            console.write(&std::mem::take(&mut pending)).await?;
        }
        if !separator.is_empty() {
            pending += &line_at(1);
        }
        pending.push(']');
    }
    Ok(console.print(&[format!("{pending}{}}}", line_at(0))]).await?)
}
