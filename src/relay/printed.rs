//! What a relay has printed: the addresses in it, and its last words.

use std::collections::VecDeque;

use anstream::adapter::strip_str;

use crate::base::{WebAddress, text};

/// A relay may print without end, so only the newest of everything is kept.
pub const MOST_ADDRESSES: usize = 16;
const MOST_BYTES: usize = 16 * 1024;
const LONGEST_LINE: usize = 4096;
const MOST_LINES_QUOTED: usize = 6;
const LONGEST_LINE_QUOTED: usize = 200;

#[derive(Default)]
pub struct Printed {
    /// The line so far.
    line: Vec<u8>,
    tail: VecDeque<u8>,
    /// Oldest first, each numbered by when it was last printed.
    addresses: VecDeque<(u64, WebAddress)>,
}

/// Colour codes may be in the middle of an address, and other codes may be all that ends one. An
/// address with a path is one of the service's own pages, and never a tunnel.
fn addresses_in(line: &str) -> Vec<WebAddress> {
    let plain = strip_str(line).to_string();
    let is_in_address = |c: char| c.is_ascii_alphanumeric() || ".-_~:/".contains(c);
    let words = [line, &plain].into_iter().flat_map(|text| text.split(|c| !is_in_address(c)));
    let read = |word: &str| word[word.find("http")?..].trim_end_matches(['.', ':']).parse().ok();
    words.filter_map(read).filter(|address: &WebAddress| address.path.is_empty()).collect()
}

impl Printed {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.tail.extend(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(MOST_BYTES));
        for &byte in bytes {
            if byte == b'\n' || byte == b'\r' || self.line.len() >= LONGEST_LINE {
                self.finish_line();
            } else {
                self.line.push(byte);
            }
        }
    }

    fn finish_line(&mut self) {
        for address in addresses_in(&String::from_utf8_lossy(&std::mem::take(&mut self.line))) {
            let number = self.addresses.back().map_or(1, |(last, _)| last + 1);
            self.addresses.retain(|(_, other)| *other != address);
            if self.addresses.len() == MOST_ADDRESSES {
                self.addresses.pop_front();
            }
            self.addresses.push_back((number, address));
        }
    }

    /// The addresses whose numbers are higher than `seen`, each with its number.
    pub fn addresses_after(&self, seen: u64) -> Vec<(u64, WebAddress)> {
        self.addresses.iter().filter(|(number, _)| *number > seen).cloned().collect()
    }

    pub fn forget_words(&mut self) {
        self.tail.clear();
    }

    /// Its last lines that have words in them, as one line of plain text.
    pub fn last_words(&self) -> String {
        let tail = Vec::from(self.tail.clone());
        let plain = strip_str(&String::from_utf8_lossy(&tail)).to_string();
        let lines = plain.split(['\r', '\n']).filter(|line| line.contains(char::is_alphanumeric));
        let quote = |line| text::clean(&text::tidy(line), LONGEST_LINE_QUOTED);
        let mut last: Vec<_> = lines.rev().take(MOST_LINES_QUOTED).map(quote).collect();
        last.reverse();
        last.join(" | ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_found_among_words_and_colours_and_across_packets() {
        let (mut printed, mut seen) = (Printed::default(), 0);
        let mut feed = |bytes: &str| {
            printed.feed(bytes.as_bytes());
            let new = printed.addresses_after(seen);
            seen = new.last().map_or(seen, |(number, _)| *number);
            new.iter().map(|(_, address)| address.to_string()).collect::<Vec<_>>()
        };
        assert_eq!(
            feed(
                "See (https://docs.example), https://docs.example/faq.\r\nHTTPS: \x1b[32mhttps://ab"
            ),
            ["https://docs.example"]
        );
        assert_eq!(
            feed("c.example:8443\x1b[0m, \"http://abc.example/\"\n"),
            ["https://abc.example:8443", "http://abc.example"]
        );
        assert_eq!(feed("https://\x1b[1mbold.example\n"), ["https://bold.example"]);
        assert_eq!(feed("Back at https://docs.example\n"), ["https://docs.example"]);
    }

    #[test]
    fn only_the_end_of_a_flood_is_kept() {
        let mut printed = Printed::default();
        for number in 0..5000 {
            printed.feed(format!("https://{number}.example\n").as_bytes());
        }
        printed.feed(&[b'x'; 99_999]);
        assert!(printed.line.len() <= LONGEST_LINE && printed.tail.len() <= MOST_BYTES);
        assert_eq!(printed.addresses_after(0).len(), MOST_ADDRESSES);
        assert_eq!(printed.last_words(), "x".repeat(LONGEST_LINE_QUOTED));
    }

    #[test]
    fn the_last_words_are_plain_text_without_rules_or_a_qr_code() {
        let mut printed = Printed::default();
        printed.feed(
            "=====\r\n\x1b]0;title\x07\x1b[31mNo\x1b[0m  \u{202e}room\r\n█▀▀█\r\nBye".as_bytes(),
        );
        assert_eq!(printed.last_words(), "No room | Bye");
    }
}
