//! The host's packs, laid out as people have them.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

/// Each file's name, its text, and its entries as `arcade pack` prints them.
const FILES: &[(&str, &str, &[&str])] = &[
    ("ja.words.txt", "ねこ、いぬ、さかな", &["ねこ", "いぬ", "さかな"]),
    ("zh.words.txt", "苹果，香蕉\n", &["苹果", "香蕉"]),
    ("ar.words.txt", "قطة، كلب", &["قطة", "كلب"]),
    ("phrases.words.txt", "Well, actually\nYes, but\n", &["Well, actually", "Yes, but"]),
    ("headed.words.txt", "Word\napple\npear\n", &["apple", "pear"]),
    (
        "graded.words.csv",
        "Word,Difficulty\r\napple,easy\r\n\"Yes, but\",hard\r\n",
        &["apple", "Yes, but"],
    ),
    ("tabs.words.txt", "Word\tDifficulty\napple\teasy\n", &["apple"]),
    (
        "de.words.csv",
        "\u{feff}Unsere Liste;;\n;;\nNr;Wort;Kategorie\n1;Gießkanne;Garten\n",
        &["Gießkanne"],
    ),
    ("numbered.words.txt", "1. apple\n2. pear\n", &["apple", "pear"]),
    ("sv.words.tsv", "hår\nhär\nhar\nC++\nC#\nHÅR\n", &["hår", "här", "har", "C++", "C#"]),
    ("long.words.txt", "international space station crew\n", &["international space station crew"]),
    (
        "commas.tales.txt",
        "zarf,a cup holder\nnef,\"a ship, for salt\"\n",
        &["zarf | a cup holder", "nef | a ship, for salt"],
    ),
    ("semicolons.tales.csv", "zarf;a holder, for cups\n", &["zarf | a holder, for cups"]),
    ("terms.tales.txt", "Term\tDefinition\nzarf\ta cup holder\n", &["zarf | a cup holder"]),
    ("titled.tales.txt", "Odd things\n\nzarf | a cup holder\n", &["zarf | a cup holder"]),
];

fn with_packs<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Server {
    let file = |(name, text): (&str, &str)| (format!("config/packs/{name}"), text.into());
    Server::at(home_with(files.into_iter().map(file)))
}

async fn sizes(server: &Server) -> Value {
    let packs = server.client("ada").json("packs").await;
    let size = |it: &Value| (it["name"].as_str().unwrap().to_owned(), it["entries"].clone());
    packs["packs"].as_array().unwrap().iter().map(size).collect()
}

#[tokio::test]
async fn lists_and_spreadsheets_in_any_script_are_read_as_their_entries() {
    let server = with_packs(FILES.iter().map(|&(name, text, _)| (name, text)));
    let sizes = sizes(&server).await;
    let is_misread = |(name, _, entries): &&(&str, &str, &[&str])| {
        sizes[name.split('.').next().unwrap()] != entries.len()
    };
    let misread: Vec<_> = FILES.iter().filter(is_misread).map(|(name, ..)| name).collect();
    assert!(misread.is_empty(), "{misread:?}");
    for (name, _, entries) in FILES {
        let file = server.path(&format!("config/packs/{name}"));
        let printed = host(server.home.path(), &["pack", file.to_str().unwrap()]);
        assert_eq!(printed.lines().collect::<Vec<_>>(), *entries, "{name}");
    }

    let checked = host(server.home.path(), &["check"]);
    for said in [
        "headed.words.txt, line 1: 'Word' is left out, as a heading",
        "graded.words.csv, line 2: only column 1 is read",
        "numbered.words.txt, line 1: the list's numbers",
        "sv.words.tsv, line 6: 'HÅR' is left out, as a repeat",
        "titled.tales.txt, line 1: 'Odd things' is left out, as a title",
    ] {
        assert!(checked.contains(said), "{said}:\n{checked}");
        assert_eq!(server.log().matches(said).count(), 1, "{said}");
    }
}

#[tokio::test]
async fn one_long_line_of_commas_is_a_whole_pack() {
    let words: Vec<_> = (0..2800).map(|number| format!("thing {number}")).collect();
    let server = with_packs([("many.words.txt", &*words.join(", "))]);
    assert_eq!(sizes(&server).await["many"], 2800);
}

#[tokio::test]
async fn a_truth_in_a_file_never_reaches_a_prompt() {
    let server = with_packs([
        ("ours.tales.txt", "zarf,a cup holder\n"),
        ("unclear.tales.txt", "Why?\nzarf, a cup holder\n"),
    ]);
    let command = "play tall-tales --friend --pack ours --rounds 1";
    let [mut ada, _bob, _cyd] = server.room(command, ["ada", "bob", "cyd"]).await;
    ada.send("start").await;
    let view = &ada.phase("playing").await["view"];
    assert_eq!((&view["prompt"], &view["has_truth"]), (&json!("zarf"), &json!(true)));

    assert_eq!(sizes(&server).await["unclear"], 1);
    let advice = "line 2: this could be a prompt and its truth: put | between them";
    assert_refused(server.home.path(), &["check"], advice);
    let unnamed = server.path("download.txt");
    fs::copy(server.path("config/packs/unclear.tales.txt"), &unnamed).unwrap();
    let unnamed = unnamed.to_str().unwrap();
    assert_refused(server.home.path(), &["pack", unnamed], "--kind");
    assert_refused(server.home.path(), &["pack", unnamed, "--kind", "tales"], advice);
}
