//! Every test fails if its server logs a panic, unless it has said that it means to cause one.

use crate::support::*;

fn with_a_panic_logged() -> Server {
    let mut server = Server::start();
    server.kill();
    std::fs::write(server.path("log"), server.log() + "ERROR panicked what=\"planted\"\n").unwrap();
    server
}

#[test]
#[should_panic(expected = "the server panicked")]
fn a_panic_that_nobody_noticed_fails_its_test() {
    with_a_panic_logged();
}

#[test]
fn a_panic_that_was_meant_does_not() {
    with_a_panic_logged().is_meant_to_panic = true;
}
