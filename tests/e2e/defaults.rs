//! What a host gets who sets nothing.

use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn a_new_homes_config_sets_nothing_and_shows_what_could_be_set() {
    let server = Server::at(TempDir::new().unwrap());
    let config = std::fs::read_to_string(server.path("config/arcade.toml")).unwrap();
    for (name, section) in config.parse::<toml::Table>().unwrap() {
        assert!(section.as_table().is_some_and(toml::Table::is_empty), "{name} sets {section}");
    }
    assert!(config.contains("# connections = 12000\n") && config.contains("# name = \"Ninety\"\n"));
    server.client("ada").stream("play bingo --hall ninety").await;
}

/// Only macOS acts on it, but a trigger can ask the arcade's own connection anywhere.
#[tokio::test]
async fn the_database_is_told_to_sync_through_the_drives_cache() {
    let server = Server::start();
    let spy = "CREATE TABLE seen (fullfsync); CREATE TRIGGER spy AFTER INSERT ON players
               BEGIN INSERT INTO seen SELECT * FROM pragma_fullfsync; END";
    server.database().execute_batch(spy).unwrap();
    server.account("ada").await;
    assert_eq!(server.count("seen WHERE NOT fullfsync"), 0);
    assert_ne!(server.count("seen WHERE fullfsync"), 0);
}
