//! Holds the table in `ARCHITECTURE.md`: a module imports only from the rows below its own.

use std::{collections::HashMap, fs, path::Path};

/// Whether the file is compiled only for tests. `name` is its path from the crate's root.
fn is_test_code(name: &str) -> bool {
    name.split('/').any(|part| part == "tests" || part == "tests.rs")
        || name.starts_with("src/testing/")
        || name.starts_with("src/kit/conformance/")
}

/// Each file's code, up to its tests.
fn sources(path: &Path, found: &mut Vec<(String, String)>) {
    let name = path.to_string_lossy().replace('\\', "/");
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| sources(&entry.unwrap().path(), found));
    } else if name.ends_with(".rs") && !is_test_code(&name) {
        let text = fs::read_to_string(path).unwrap();
        found.push((name, text.split("#[cfg(test)]\nmod tests {").next().unwrap().into()));
    }
}

fn imports(code: &str) -> Vec<String> {
    names_after("crate::", code)
}

/// What follows the start of a path, alone or in a group.
fn names_after(root: &str, code: &str) -> Vec<String> {
    let word = |text: &str| {
        text.trim_start()
            .chars()
            .take_while(|c| c.is_alphanumeric() || *c == '_')
            .collect::<String>()
    };
    let mut found = Vec::new();
    for path in code.split(root).skip(1) {
        found.push(word(path));
        let mut depth = 0;
        for (at, c) in path.char_indices().filter(|_| path.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => found.push(word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    found.retain(|module| !module.is_empty());
    found
}

#[test]
fn modules_know_only_what_the_architecture_allows() {
    let table = include_str!("../../ARCHITECTURE.md").lines().filter_map(|line| {
        let mut cells = line.split('|').skip(1);
        Some((
            cells.next()?.trim().parse::<u8>().ok()?,
            cells.next()?.trim().trim_matches(['`', '/']),
        ))
    });
    let rows: HashMap<_, _> = table.map(|(row, module)| (module, row)).collect();
    let mut files = Vec::new();
    sources(Path::new("src"), &mut files);
    let outside = [
        ("russh", "ssh relay probe server"),
        ("rusqlite", "store"),
        (
            "tokio",
            "base term store rooms accounts hub pages app commands dispatch ssh web relay probe server",
        ),
        ("ratatui", "term ui kit games render app dispatch ssh web server"),
        ("maud", "ui kit games render app web"),
    ];
    for (path, code) in &files {
        let module = path["src/".len()..].split(['/', '.']).next().unwrap();
        if ["lib", "main", "fuzz"].contains(&module) {
            continue;
        }
        for import in imports(code).iter().filter(|import| *import != module) {
            assert!(rows[import.as_str()] < rows[module], "{path} imports {import}");
        }
        assert!(module != "pages" || !code.contains("Canvas"), "{path} draws");
        for (library, users) in outside {
            assert!(
                !code.contains(&format!("{library}::")) || users.split(' ').any(|it| it == module),
                "{path} uses {library}"
            );
        }
    }
    assert!(files.len() > 50 && imports("use crate::{a::{b, c}, d::E};") == ["a", "d"]);
}

#[test]
fn the_folders_of_rooms_import_only_from_those_before_them() {
    let folders = ["live", "party", "view", "room"];
    for (at, folder) in folders.iter().enumerate() {
        let mut files = Vec::new();
        sources(&Path::new("src/rooms").join(folder), &mut files);
        for (path, code) in files {
            // In a folder's own `mod.rs`, `super` is `rooms`.
            let roots =
                if path.ends_with("mod.rs") { &["rooms::", "super::"][..] } else { &["rooms::"] };
            for import in roots.iter().flat_map(|root| names_after(root, &code)) {
                assert!(folders[..at].contains(&import.as_str()), "{path} imports {import}");
            }
        }
    }
}

#[test]
fn only_test_code_escapes_the_rules() {
    for name in ["src/hub/tests.rs", "src/app/tests/keys.rs", "src/testing/faulty.rs"] {
        assert!(is_test_code(name), "{name}");
    }
    for name in ["src/hub/latest.rs", "src/hub/contests.rs", "src/games/fastest/mod.rs"] {
        assert!(!is_test_code(name), "{name}");
    }
    let mut files = Vec::new();
    sources(Path::new("src"), &mut files);
    assert!(files.iter().any(|(name, _)| name == "src/hub/mod.rs"), "the hub is not read");
}
