//! The addresses among what a tunnel service prints.

use crate::base::WebAddress;

const LONGEST_LINE: usize = 4096;

#[derive(Default)]
pub struct Printed {
    /// The line so far.
    line: Vec<u8>,
}

/// Colour codes may be in the middle of an address, and other codes may be all that ends one.
fn addresses_in(line: &[u8]) -> Vec<WebAddress> {
    let line = String::from_utf8_lossy(line);
    let plain = anstream::adapter::strip_str(&line).to_string();
    let is_in_address = |c: char| c.is_ascii_alphanumeric() || ".-_~:/".contains(c);
    let words = [&*plain, &line].into_iter().flat_map(|text| text.split(|c| !is_in_address(c)));
    let mut found = Vec::new();
    for word in words {
        let address =
            word.find("http").and_then(|at| word[at..].trim_end_matches(['.', ':']).parse().ok());
        found.extend(address.filter(|address| !found.contains(address)));
    }
    found
}

impl Printed {
    /// Returns the addresses in the lines that these bytes finish.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<WebAddress> {
        let mut found = Vec::new();
        for &byte in bytes {
            if byte == b'\n' || byte == b'\r' || self.line.len() >= LONGEST_LINE {
                found.extend(addresses_in(&std::mem::take(&mut self.line)));
            } else {
                self.line.push(byte);
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_found_among_words_and_colours_and_across_packets() {
        let mut printed = Printed::default();
        let mut feed = |bytes: &str| {
            printed.feed(bytes.as_bytes()).iter().map(ToString::to_string).collect::<Vec<_>>()
        };
        assert_eq!(
            feed("See (https://docs.example/faq).\r\nHTTPS: \x1b[32mhttps://ab"),
            ["https://docs.example/faq"]
        );
        assert_eq!(
            feed("c.example:8443\x1b[0m, \"http://abc.example\"\n"),
            ["https://abc.example:8443", "http://abc.example"]
        );
        assert_eq!(feed("https://\x1b[1mbold.example\n"), ["https://bold.example"]);
        assert!(feed(&"x".repeat(99_999)).is_empty() && printed.line.len() <= LONGEST_LINE);
    }
}
