//! Whether two texts spell the same thing, and whether one holds the other.

use any_ascii::any_ascii_char;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

/// The symbols that are ignored, in ASCII. Any other counts, so that `C++` is not `C#`.
const PUNCTUATION: &str = " !\"'()*,-./:;?[]_`~";
/// It belongs to no one script, but it tells ビール from ビル.
const LONG_VOWEL_MARK: char = 'ー';
/// "The", which is written as a part of its word.
const ARABIC_ARTICLE: &str = "ال";

/// A text without what differs between two people who type it: case, accents, width, spaces,
/// punctuation, the kind of kana, and letters that some keyboards lack, such as ß and ł.
///
/// Replays depend on it, so a change here needs a new version of the games that use it.
pub struct Spelling {
    letters: String,
    /// Where each word begins in `letters`. In a script without spaces, every letter begins one.
    word_starts: Vec<usize>,
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        let (mut letters, mut word_starts) = (String::new(), Vec::new());
        let article = fold(ARABIC_ARTICLE);
        for word in fold(text).split_word_bounds().filter(|word| !word.starts_with(' ')) {
            word_starts.push(letters.len());
            if word.starts_with(&article) {
                word_starts.push(letters.len() + article.len());
            }
            letters += word;
        }
        // Otherwise all texts of punctuation alone would be the same.
        if letters.is_empty() {
            return Self { letters: text.into(), word_starts: vec![0] };
        }
        Self { letters, word_starts }
    }

    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// Whether `word` is at the start of any of its words.
    pub fn holds(&self, word: &Self) -> bool {
        self.word_starts.iter().any(|&start| self.letters[start..].starts_with(&word.letters))
    }
}

/// Gives each letter in one form, and a space for each character that does not count.
fn fold(text: &str) -> String {
    // By way of upper case, which is what joins ı to i, and ς to σ.
    let plain: Vec<char> =
        text.nfkd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect();
    let (mut folded, mut script) = (String::new(), Script::Common);
    for (at, &c) in plain.iter().enumerate() {
        if is_combining_mark(c) {
            if !has_optional_marks(script) {
                folded.push(c);
            }
            continue;
        }
        script = c.script();
        match script {
            _ if c.is_numeric() => folded += any_ascii_char(c),
            _ if c == LONG_VOWEL_MARK => folded.push(c),
            _ if script == Script::Common || !c.is_alphabetic() => {
                let before = at.checked_sub(1).map(|before| plain[before]);
                folded += &fold_symbol(before, c, &plain[at + 1..]);
            }
            Script::Latin => folded += &any_ascii_char(c).to_ascii_lowercase(),
            Script::Katakana => folded.push(as_hiragana(c)),
            // Arabic and Persian keyboards give different characters for yeh and for kaf.
            Script::Arabic => folded.extend(unicode_security::skeleton(&c.to_string())),
            _ => folded.push(c),
        }
    }
    folded.nfc().collect()
}

/// In other scripts, such as Devanagari and kana, a mark makes another word.
fn has_optional_marks(script: Script) -> bool {
    use Script::{Arabic, Common, Cyrillic, Greek, Hebrew, Latin};
    matches!(script, Latin | Greek | Cyrillic | Arabic | Hebrew | Common)
}

/// Unicode has the two kinds of kana in the same order.
fn as_hiragana(katakana: char) -> char {
    let mut pairs = ('ァ'..='ヶ').zip('ぁ'..);
    pairs.find(|(it, _)| *it == katakana).map_or(katakana, |(_, hiragana)| hiragana)
}

/// Punctuation counts only as part of a number, as in -40, .5, 1.5 and 3/4, but not in 1,000.
fn fold_symbol(before: Option<char>, symbol: char, after: &[char]) -> String {
    let ascii = any_ascii_char(symbol);
    if !ascii.chars().all(|c| PUNCTUATION.contains(c)) {
        return symbol.into();
    }
    let digits_after = after.iter().take_while(|c| c.is_numeric()).count();
    let is_in_number = match before {
        _ if digits_after == 0 || (ascii == "," && digits_after == 3) => false,
        Some(before) if before.is_numeric() => true,
        Some(before) if before.is_alphabetic() => false,
        _ => ascii == "-" || ascii == ".",
    };
    if is_in_number { ascii.replace(',', ".") } else { " ".into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_same(a: &str, b: &str) -> bool {
        Spelling::of(a).letters() == Spelling::of(b).letters()
    }

    #[test]
    fn two_ways_of_typing_a_word_are_the_same() {
        for (a, b) in [
            ("GIESSKANNE", "Gießkanne"),
            ("ぺんぎん", "ペンギン"),
            ("ﾍﾟﾝｷﾞﾝ", "ペンギン"),
            ("zolw", "żółw"),
            ("IŞIK", "ışık"),
            ("İnek", "inek"),
            ("ΓΑΤΟΣ", "γάτος"),
            ("oeuf", "Œuf"),
            ("елка", "Ёлка"),
            ("ＣＡＴ！", "cat"),
            ("con duong", "con đường"),
            ("كيك", "کیک"),
            ("اسد", "أَسَد"),
            ("ice-cream", "ice cream?"),
            ("covid-19", "covid 19"),
            ("1,5", "1.5"),
            ("1,000,000", "1000000"),
            ("−40", "-40."),
            ("❤\u{fe0f}", "❤"),
        ] {
            assert!(is_same(a, b), "{a} and {b}");
        }
    }

    #[test]
    fn numbers_signs_and_other_words_are_not() {
        for (a, b) in [
            ("1.5", "15"),
            ("-40", "40"),
            ("4.0", "40"),
            ("3.142", "3142"),
            (".5", "5"),
            ("3/4", "34"),
            ("40%", "40"),
            ("C++", "C#"),
            ("かき", "かぎ"),
            ("ビール", "ビル"),
            ("妈", "马"),
            ("कम", "काम"),
            ("شمس", "سمس"),
            ("🍕", "🍔"),
            ("?", "!"),
        ] {
            assert!(!is_same(a, b), "{a} and {b}");
        }
    }

    #[test]
    fn a_word_is_held_at_the_start_of_any_word_or_anywhere_in_a_script_without_spaces() {
        let holds = |line, word| Spelling::of(line).holds(&Spelling::of(word));
        for (line, word) in [
            ("sandwiches?", "sandwich"),
            ("two TREES", "tree"),
            ("a.n.t", "ant"),
            ("l'arbre", "arbre"),
            ("الباب", "باب"),
            ("I like icecreams", "ice cream"),
            ("それは自転車かな？", "自転車"),
            ("コウテイペンギン", "ぺんぎん"),
            ("これはsandwichです", "sandwich"),
            ("มันคือแมวไหม", "แมว"),
            ("is it 🍕?", "🍕"),
        ] {
            assert!(holds(line, word), "{line} holds {word}");
        }
        assert!(!holds("I want it, and can't", "ant") && !holds("a street", "tree"));
    }
}
