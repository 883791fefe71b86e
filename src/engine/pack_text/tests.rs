use proptest::prelude::*;

use super::{PackSource::*, *};
use crate::{engine::PackKind::*, testing::seeded};

/// Its entries with `/` between them, and its remarks.
fn read(kind: PackKind, source: PackSource, text: &str) -> (String, String) {
    let reading = Pack::read(kind, source, text, 10);
    let entry = |it: &PackEntry| match &it.truth {
        Some(truth) => format!("{}={truth}", it.text.first()),
        None => {
            let others = it.text.translations().map(|(code, text)| format!(" {code}:{text}"));
            format!("{}{}", it.text.first(), others.collect::<String>())
        }
    };
    let entries: Vec<_> = reading.pack.entries().iter().map(entry).collect();
    (entries.join("/"), reading.summary(10).join("\n"))
}

/// Each case is a text, its entries, and a part of what is said of it: nothing if nothing is.
#[track_caller]
fn assert_reads(kind: PackKind, sources: &[PackSource], cases: &[(&str, &str, &str)]) {
    let mut misread = Vec::new();
    for &source in sources {
        for &(text, entries, remark) in cases {
            let (read, said) = read(kind, source, text);
            if read != entries || !said.contains(remark) || said.is_empty() != remark.is_empty() {
                misread.push(format!("{source:?} {text:?}: {read:?}, {said:?}"));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

const ANYWHERE: &[PackSource] = &[TextFile, Spreadsheet, Player];

#[test]
fn columns_under_the_codes_of_languages_are_translations() {
    let both = "fish es:pez/cat es:gato";
    assert_reads(
        Words,
        ANYWHERE,
        &[
            ("en,es\nfish,pez\ncat,gato", both, ""),
            ("EN; es-MX\r\nfish; pez\r\ncat; gato\r\n", both, ""),
            ("English\tEspañol\nfish\tpez\ncat\tgato", both, ""),
            ("id,en,es,Category\n1,fish,pez,pets\n2,cat,gato,pets", both, ""),
            ("Our pets\n\nen|es\nfish|pez\ncat|gato", both, "as a title"),
            ("no,en\nfisk,fish", "fisk en:fish", ""),
            ("en,es,de\nfish,,Fisch\ncat,gato", "fish de:Fisch/cat es:gato", ""),
            ("en,es\n,pez\ncat,gato", "cat es:gato", "line 2: the column that should have"),
            (
                "en,es\ncat,gato\njack,Gato",
                "cat es:gato",
                "line 3: 'Gato' is left out, as a repeat",
            ),
            ("en,es\npan,\nbread,pan\ncat,gato", "pan/cat es:gato", "as a repeat"),
            ("en,es\nyes, but,sí\ncat,gato", "cat es:gato", "line 2: this has more cells"),
            ("en,pt-PT,pt-BR\ntrain,comboio,trem", "train pt:comboio", "a second one for pt"),
            ("en,de\nship,Donaudampfschifffahrtsgesellschaft\ncat,Katze", "cat de:Katze", "has 34"),
        ],
    );
    assert_reads(Tales, ANYWHERE, &[("en|es\nWhy?|¿Por qué?", "Why?", "only the first is read")]);
}

#[test]
fn a_line_is_a_word_unless_the_text_is_run_together() {
    let wrapped = "elephant, giraffe, crocodile, zebra\ncat, dog";
    assert_reads(
        Words,
        &[TextFile, Player],
        &[
            ("Well, actually\nYes, but", "Well, actually/Yes, but", ""),
            ("cat,\ndog,\n\"fox\",\n", "cat/dog/fox", ""),
            ("cat, dog,\nfox", "cat/dog/fox", "commas are taken to part"),
            (wrapped, "elephant/giraffe/crocodile/zebra/cat/dog", "commas are taken to part"),
            ("cat,easy\ndog,hard", "cat,easy/dog,hard", "line 1: each line is taken whole"),
            ("ねこ、いぬ\nとり、さる", "ねこ、いぬ/とり、さる", "each line is taken whole"),
            ("Pets: cat, dog", "cat/dog", "'Pets' is left out, as a title"),
            ("Mission: Impossible, Up", "Impossible/Up", "If it is not, put quotes"),
            ("\"Mission: Impossible\", Up", "Mission: Impossible/Up", ""),
            ("[\"cat\", \"dog\"]", "cat/dog", ""),
            ("[\n  \"cat\",\n  \"dog\"\n]", "cat/dog", ""),
            ("Word\ncat,easy\ndog,hard", "cat/dog", "only column 1 is read"),
        ],
    );
    assert_reads(
        Words,
        ANYWHERE,
        &[
            ("cat, dog;fox\then | owl,", "cat/dog/fox/hen/owl", ""),
            ("word, \"Well, actually\", nail", "word/Well, actually/nail", ""),
            ("1,000 cats", "1,000 cats", ""),
            ("1,5 Liter, 20,000 leagues; 7, 8", "1,5 Liter/20,000 leagues/7/8", ""),
            ("100,200,300", "100/200/300", ""),
            ("cat,route 66,7 dwarfs", "cat/route 66/7 dwarfs", ""),
            ("1,000", "1,000", ""),
            ("1,000, 2,500", "1,000/2,500", ""),
            ("\"Yes, but\", 1,000 cats, hen,owl", "Yes, but/1,000 cats/hen/owl", ""),
            ("20,000 Leagues,Jaws,Up", "20,000 Leagues/Jaws/Up", ""),
            ("Jaws, Apollo 13,12 Angry Men", "Jaws/Apollo 13/12 Angry Men", ""),
            ("“Well, actually”, „Eule“, nail", "Well, actually/Eule/nail", ""),
            ("ねこ、いぬ、さかな", "ねこ/いぬ/さかな", ""),
            ("苹果，香蕉；梨", "苹果/香蕉/梨", ""),
            ("قطة، كلب؛ أسد", "قطة/كلب/أسد", ""),
            (
                "Zoo\na,b,c,d,e,f,g,h,i,an aardvark's nest",
                "a/b/c/d/e/f/g/h/i/an aardvark's nest",
                "'Zoo'",
            ),
        ],
    );
}

#[test]
fn titles_headings_numbers_and_other_columns_are_left_out_and_said() {
    assert_reads(
        Words,
        ANYWHERE,
        &[
            ("Word\ncat\ndog", "cat/dog", "line 1: 'Word' is left out, as a heading"),
            ("Our list\nWords:\ncat", "cat", "line 1: 'Our list' is left out, as a title"),
            ("Party words\ncat\ndog", "cat/dog", "as a title"),
            ("Things to draw\n=====\ncat\ndog", "cat/dog", "as a title"),
            ("Pets:\ncat\nBirds:\nowl", "cat/owl", "line 3: 'Birds:'"),
            ("cat\n\ndog\nfox", "cat/dog/fox", "line 1: this is taken as an entry"),
            ("cat\nword\ndog", "cat/word/dog", ""),
            ("Word,Difficulty\ncat,easy\n\"Yes, but\",hard", "cat/Yes, but", "only column 1"),
            ("sep=;\nNr;Kategorie;Wort\n1;Tier;Bär", "Bär", "only column 3"),
            ("#\t単語\n1\tねこ", "ねこ", "as a heading"),
            ("| Word | Level |\n|---|---|\n| cat | 1 |", "cat", "as a heading"),
            ("7\tcat\teasy\n9\tdog\thard", "cat/dog", "only column 2"),
            (
                "```csv\nWord,Level\ncat,1\nTotal,1\n```",
                "cat",
                "'Total, 1' is left out, as a total",
            ),
            ("easy\tcat\neasy\tdog", "easy", "line 1: the words are taken to come first"),
            ("1. cat\n2) dog\n10.fox", "cat/dog/fox", "numbers"),
            ("1 cat\n2 dog\n3 fox", "cat/dog/fox", "numbers"),
            ("- cat\n• dog", "cat/dog", "bullets"),
            ("•\tcat\no\tdog\n\u{f0b7}\tfox", "cat/dog/fox", "bullets"),
            ("No.\tWord\n1.\tcat\n2.\tdog", "cat/dog", "as a heading"),
            ("Baby shower\n1. pram\n2. cot", "pram/cot", "'Baby shower' is left out, as a title"),
            ("Baby shower\n-\tpram\n-\tcot", "pram/cot", "'Baby shower' is left out, as a title"),
            ("Easy\ncat\ndog\n\nHard\nenvy", "cat/dog/envy", "line 5: 'Hard' is left out"),
            ("Easy,Medium,Hard\ncat,bike,envy\ndog,,", "cat/bike/envy/dog", "'Easy' is left out"),
            ("Game night,\n,\nEasy,Hard\ncat,envy", "cat/envy", "'Game night' is left out"),
            ("Word,Level\nmedium,hard", "medium", "only column 1"),
            ("soft\nhard\neasy", "soft/hard/easy", ""),
            ("1. FC Köln", "1. FC Köln", ""),
            ("1.5 litres\n4:30\n7 up\n1. Mai", "1.5 litres/4:30/7 up/1. Mai", ""),
        ],
    );
    assert_reads(
        Words,
        &[Spreadsheet],
        &[
            ("cat,easy\ndog,hard", "cat/dog", "only column 1"),
            ("cat\nYes, but\ndog", "cat/Yes, but/dog", ""),
            ("cat,easy\nYes, but,hard\ndog,easy", "cat/dog", "line 2: this has a ',' too many"),
        ],
    );
}

#[test]
fn a_prompt_and_its_truth_are_read_however_they_were_saved() {
    let both = "zarf=a cup, \"held\"/Why?";
    assert_reads(
        Tales,
        ANYWHERE,
        &[
            ("zarf | a cup, \"held\"\nWhy? \n", both, ""),
            ("\r\n  zarf\u{a0}|   a  cup, \"held\" \r\nWhy? |\r\n", both, ""),
            ("zarf\t\"a cup, \"\"held\"\"\"\t\rWhy?\t\t\r\t\t", both, ""),
            ("zarf,\"a cup, \"\"held\"\"\"\nWhy?,", both, ""),
            ("zarf;a cup, \"held\"\nWhy?", both, ""),
            ("zarf,a cup holder", "zarf=a cup holder", ""),
            ("\"zarf\", \"a cup, held\"", "zarf=a cup, held", ""),
            (
                "zarf\t\t\ta cup\naglet\ta tip\nnef | a ship",
                "zarf=a cup/aglet=a tip/nef=a ship",
                "",
            ),
            ("zarf,\"a cup\nholder\"\nnef,a ship", "zarf=a cup holder/nef=a ship", ""),
            ("Term, Definition\nzarf, a cup", "zarf=a cup", "as a heading"),
            ("Meaning;Source;Word\na cup;me;zarf", "zarf=a cup", "only columns 3 and 1"),
            ("Prompt,Category\nWhy?,deep", "Why?", "only column 1"),
            ("Odd things\nzarf,a cup\nnef,a ship", "zarf=a cup/nef=a ship", "as a title"),
            ("Why?\nzarf | a cup\nnef | a ship", "Why?/zarf=a cup/nef=a ship", ""),
            ("1\tzarf\ta cup\n2\tnef\ta ship", "zarf=a cup/nef=a ship", "only columns 2 and 3"),
            ("a cup holder,zarf", "a cup holder=zarf", "the prompts are taken to come first"),
            ("1.\tzarf | a cup\n2.\tnef | a ship", "zarf=a cup/nef=a ship", "numbers"),
            ("•\tA bad pet\n•\tA worse hat", "A bad pet/A worse hat", "bullets"),
            ("Apollo 11,1969\nK2,8611 metres", "Apollo 11=1969/K2=8611 metres", ""),
            ("Term,Definition", "", "as a heading"),
            ("Odd, old things\n\nzarf,a cup\nnef,a ship", "zarf=a cup/nef=a ship", "as a title"),
            ("1984 | a novel\n1985 | a sequel", "1984=a novel/1985=a sequel", ""),
            ("term | a fixed period\nnef | a ship", "term=a fixed period/nef=a ship", ""),
        ],
    );
}

#[test]
fn a_list_that_only_looks_like_another_kind_is_read_as_what_it_is() {
    assert_reads(
        Words,
        &[TextFile, Player],
        &[
            ("['cat', 'dog', 'ice cream']", "cat/dog/ice cream", ""),
            (
                "strawberry, banana, cherry, orange\nquestion, answer, letter, notebook",
                "strawberry/banana/cherry/orange/question/answer/letter/notebook",
                "commas are taken to part",
            ),
            ("magic swords\ncat\ndog", "magic swords/cat/dog", ""),
            (
                "cat, dog, cow\nfox, owl, bee",
                "cat, dog, cow/fox, owl, bee",
                "each line is taken whole",
            ),
        ],
    );
}

#[test]
fn a_truth_never_reaches_a_prompt() {
    assert_reads(
        Tales,
        &[Spreadsheet],
        &[("zarf, a cup", "zarf=a cup", "taken to end the prompt")],
    );
    let doubt = "line 1: this could be a prompt and its truth";
    assert_reads(
        Tales,
        &[TextFile, Player],
        &[
            ("zarf, a cup holder", "", doubt),
            ("zarf - a cup holder\nnef: a ship", "", doubt),
            ("zarf:a cup holder\nnef=a ship\nwamble—to feel sick\nyex -- a hiccup", "", doubt),
            ("zarf (n.) a cup holder", "", doubt),
            ("zarf (a cup holder)", "", doubt),
            ("1.\tzarf: a cup\n2.\tnef: a ship", "", doubt),
            ("Peru's capital?\nLima\nThe largest planet?\nJupiter\nWhy?\nBecause", "", doubt),
            ("A bad name for a pet (be kind)", "A bad name for a pet (be kind)", ""),
            ("zarf    a cup holder\nnurdle  a pellet", "", doubt),
            ("zarf\na cup holder\n\nnef\na ship\n\nyex\na hiccup", "", doubt),
            ("A bad thing to hear at 4:30", "A bad thing to hear at 4:30", ""),
            ("猫又，化け猫", "", doubt),
            ("Which river is longest? The Nile", "", doubt),
            (
                "The capital of Peru, Lima\nThe tallest tree, a redwood\nThe best pie, apple",
                "",
                doubt,
            ),
            ("zarf; a cup\nnef | a ship", "nef=a ship", doubt),
            ("Quick, name a fruit |", "Quick, name a fruit", ""),
            ("Two, or more?", "Two, or more?", ""),
            ("A use for 1,000 spoons", "A use for 1,000 spoons", ""),
            ("Quick, a fruit\nA bad pet\nA worse hat", "Quick, a fruit/A bad pet/A worse hat", ""),
        ],
    );
    assert_reads(
        Tales,
        ANYWHERE,
        &[
            ("\ta cup\nnef\ta ship", "nef=a ship", "line 1: the column that should have a prompt"),
            ("\"zarf,a cup\nnef,a ship", "", "line 1: a quote opens here and runs on to line 2"),
            ("zarf,a holder, for cups", "", "line 1: this has a ',' too many"),
        ],
    );
}

#[test]
fn only_case_spaces_and_hyphens_make_a_repeat() {
    assert_reads(
        Words,
        ANYWHERE,
        &[
            ("hår, här, har, C++, C#, -40, 40", "hår/här/har/C++/C#/-40/40", ""),
            ("T-shirt\nt shirt\nTSHIRT", "T-shirt", "line 3: 'TSHIRT' is left out, as a repeat"),
            ("café\ncafe\u{301}", "café", "a repeat"),
        ],
    );
}

#[test]
fn a_hash_begins_a_comment_in_a_file_and_a_hashtag_from_a_player() {
    assert_reads(Words, &[TextFile], &[("#mine\ncat", "cat", "as a comment (1 line)")]);
    assert_reads(Words, &[Player], &[("# mine\n#hashtag, moon", "#hashtag/moon", "a comment")]);
}

#[test]
fn a_bad_line_is_left_out_with_its_number() {
    let text = format!("cat\n{}\ncaf\u{fffd}\ndog\x1b[2J\nhen\nowl", "x".repeat(33));
    let reading = Pack::read(Words, TextFile, &text, 3);
    assert_eq!(reading.pack.texts().collect::<Vec<_>>(), ["cat", "dog[2J", "hen"]);
    assert_eq!(
        reading.summary(3),
        [
            &format!("line 2: a word has up to 32 characters, and '{}' has 33", "x".repeat(33)),
            "line 3: this is not UTF-8 text: save the file as UTF-8",
            "line 6: a pack holds 3 entries, so 'owl' and the rest do not fit",
        ]
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_clean_entries_or_a_reason(
        text in "(Word|Truth|id|cat|ねこ|[12]|[,;|\t\"#:?.、-]| |\n|\r|\u{feff}|\u{200b}){0,24}",
        kind in prop::sample::select(&[Words, Tales][..]),
        source in prop::sample::select(ANYWHERE),
    ) {
        let PackReading { pack, remarks, .. } = Pack::read(kind, source, &text, 10);
        prop_assert!(pack.texts().all(|it| !it.is_empty() && text::tidy(it) == it));
        let is_kept = format!("{pack:?}").contains("cat");
        prop_assert!(is_kept || !remarks.is_empty() || !text.contains("cat"));
    }
}
