//! What the host reads on standard output.

use std::io::Write;

/// Prints a line. A closed pipe is no reason to stop.
pub fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}
