//! Makes a client's text safe to show to others, and builds small pieces of English.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Enough for Indic conjuncts and family emoji; too few to pile marks over the lines above.
const LONGEST_CLUSTER: usize = 7;
/// England, Scotland and Wales. Any other run of tags would only be hidden text.
const TAGGED_FLAGS: [&str; 3] = [
    "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// Characters that steer a terminal or the direction of text, rather than show something.
fn steers(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
            | '\u{fff9}'..='\u{fffb}' | '\u{13430}'..='\u{1343f}' | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e007f}')
}

/// One line of at most `longest` visible characters, with nothing in it but text.
pub fn clean(text: &str, longest: usize) -> String {
    let mut text: String = text
        .graphemes(true)
        .flat_map(|cluster| {
            let is_flag = TAGGED_FLAGS.contains(&cluster);
            let spaced = cluster.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
            spaced.filter(move |&c| is_flag || !steers(c))
        })
        .collect();
    // A cut can join what is left to its neighbour, making a new cluster that is too long.
    loop {
        let cut = cut_clusters(&text, longest);
        if cut.len() == text.len() {
            return cut;
        }
        text = cut;
    }
}

fn cut_clusters(text: &str, longest: usize) -> String {
    text.graphemes(true)
        .filter(|cluster| cluster.width() > 0)
        .take(longest)
        .flat_map(|cluster| cluster.chars().take(LONGEST_CLUSTER))
        .collect()
}

/// Cleaned, with single spaces between its words and none around them.
pub fn tidy(text: &str) -> String {
    clean(text, usize::MAX).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// In visible characters.
pub fn length(text: &str) -> usize {
    text.graphemes(true).count()
}

/// A client's words, safe and short enough to repeat in an error.
pub fn quoted(text: &str) -> String {
    format!("'{}'", clean(text.trim(), 40))
}

/// "1 board", "3 boards".
pub fn counted(count: impl TryInto<i64>, noun: &str) -> String {
    match count.try_into().unwrap_or(i64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// "1st", "12th", "23rd".
pub fn ordinal(number: u32) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{others} and {last}", others = rest.join(", ")),
        None => String::new(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|c| c.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

/// " Did you mean 'x'?" if one of `known` is close to `typed`, else nothing.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = clean(typed, 40).to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::damerau_levenshtein(&typed, word), word))
        .filter(|(distance, word)| *distance <= word.len() / 3)
        .min()
        .map_or_else(String::new, |(_, word)| format!(" Did you mean '{word}'?"))
}

/// Whether a line has the name as a word of its own, in any letter case. A nickname needs no mark.
pub fn mentions(line: &str, name: &str) -> bool {
    let (line, name) =
        (line.to_lowercase(), name.trim_start_matches(super::NICKNAME_MARK).to_lowercase());
    let is_in_word =
        |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-' || c.is_lowercase();
    line.match_indices(&name).any(|(at, _)| {
        !line[..at].ends_with(is_in_word) && !line[at + name.len()..].starts_with(is_in_word)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn escapes_and_direction_overrides_are_removed() {
        assert_eq!(clean("a\x1b[2J\u{9b}b\u{202e}c\x07\r\nd", 99), "a[2Jbc  d");
    }

    #[test]
    fn a_flag_keeps_its_tags_and_nothing_else_does() {
        let hidden = "\u{e0068}\u{e0069}\u{e007f}";
        let flags = TAGGED_FLAGS.concat();
        assert_eq!(clean(&format!("{flags}🏴{hidden}a{hidden}"), 99), flags + "🏴a");
    }

    #[test]
    fn any_script_survives() {
        for text in ["こんにちは", "مرحبا", "नमस्ते", "می\u{200c}خواهم", "👍🏽 é"]
        {
            assert_eq!(clean(text, 99), text);
        }
    }

    #[test]
    fn piles_of_marks_and_long_text_are_cut() {
        let pile = format!("e{}", "\u{301}".repeat(500));
        assert_eq!(clean(&pile, 99).chars().count(), LONGEST_CLUSTER);
        assert_eq!(clean("日本語です", 3), "日本語");
    }

    #[test]
    fn cutting_a_cluster_cannot_join_its_marks_to_the_letter_before() {
        let trick = format!("\u{1d173}{}\u{903}", "\u{301}".repeat(7));
        let cleaned = clean(&format!("e{}", trick.repeat(190)), 200);
        assert_eq!(cleaned.chars().count(), LONGEST_CLUSTER);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn cleaned_text_is_within_its_limits_and_stays_as_it_is(
            text in "(e| |\u{301}{1,8}|\u{903}|\u{1d173}|\u{200d}|\u{600}|\u{94d}|क|🇩|👩|\u{fe0f}|\u{1100}|\u{1161}|\\PL|\\pC){0,40}",
            longest in 0..30usize,
        ) {
            let cleaned = clean(&text, longest);
            prop_assert_eq!(&clean(&cleaned, longest), &cleaned);
            prop_assert!(cleaned.graphemes(true).count() <= longest && !cleaned.contains(steers));
            for cluster in cleaned.graphemes(true) {
                prop_assert!(cluster.chars().count() <= LONGEST_CLUSTER && cluster.width() > 0);
            }
        }
    }

    #[test]
    fn only_near_misses_are_suggested() {
        assert_eq!(suggestion("Resing", ["say", "resign"]), " Did you mean 'resign'?");
        assert_eq!(suggestion("xyzzy", ["say", "resign"]), "");
    }
}
