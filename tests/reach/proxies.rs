//! Behind nginx, and what `doctor` makes of its usual faults.

use crate::{daemons::*, support::*};

/// The guide's lines for nginx, for that port and path.
pub fn guides_lines(port: u16, path: &str) -> String {
    let block = include_str!("../../docs/reaching.md").split("```nginx\n").nth(1).unwrap();
    let lines = block.split("```").next().unwrap();
    lines.replace("8222", &port.to_string()).replace("location / ", &format!("location {path} "))
}

fn behind_a_proxy(link: &str) -> Server {
    trusting_arcade(&format!("[web]\npublic_url = '{link}'\ntrusted_proxies = ['127.0.0.1']"), &[])
}

#[tokio::test]
async fn the_guides_lines_work_at_the_root_and_under_a_path_that_is_stripped_or_passed_on() {
    for (path, is_stripped) in [("", false), ("/Games/arcade", false), ("/arcade", true)] {
        let port = free_port();
        let link = format!("https://arcade.test:{port}{path}");
        let server = behind_a_proxy(&link);
        let (upstream, lines) = (
            format!(":{};", server.web_port()),
            guides_lines(server.web_port(), &format!("{path}/")),
        );
        let _nginx = nginx(
            port,
            &if is_stripped {
                lines.replace(&upstream, &upstream.replace(';', "/;"))
            } else {
                lines
            },
        )
        .await;
        let (is_content, said) = doctor(&server).await;
        assert!(is_content && said.contains("ssh: not offered"), "{said}");

        let page = curl(&[&format!("{link}/")]).await;
        let links: Vec<_> = page
            .split('"')
            .filter(|part| part.starts_with('/') && !part.ends_with(".png"))
            .collect();
        assert!(links.len() > 5, "{page}");
        for target in links {
            assert!(
                curl(&[&format!("https://arcade.test:{port}{target}")])
                    .await
                    .starts_with("HTTP/1.1 200"),
                "{target}"
            );
        }
        assert!(
            curl(&[&format!("{link}/j?code=XAAEE")])
                .await
                .contains(&format!("location: {path}/j/XAAEE"))
        );
    }
}

#[tokio::test]
async fn a_proxy_that_passes_no_host_works_with_a_public_url_and_is_explained_without() {
    let port = free_port();
    let link = format!("https://arcade.test:{port}");
    for (server, status) in [(behind_a_proxy(&link), "200"), (trusting_arcade("", &[]), "403")] {
        let lines = guides_lines(server.web_port(), "/").replace("proxy_set_header Host", "#");
        let _nginx = nginx(port, &lines).await;
        let answer =
            curl(&["-X", "POST", "-H", &format!("origin: {link}"), &format!("{link}/cookie")])
                .await;
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{answer}");
        assert_eq!(server.log().contains("set public_url to it"), status == "403");
    }
}

#[tokio::test]
async fn the_doctor_names_each_cause() {
    let (port, other) = (free_port(), trusting_arcade("", &[]));
    let server = behind_a_proxy(&format!("https://arcade.test:{port}"));
    assert_finds(doctor(&server).await, "nothing listens there");
    for (lines, finding) in [
        (
            format!("location / {{ proxy_pass http://127.0.0.1:{}; }}", server.web_port()),
            "drops upgrades",
        ),
        (guides_lines(other.web_port(), "/"), "a different arcade"),
        (guides_lines(free_port(), "/"), "a proxy answers 502"),
        ("return 200 welcome;".into(), "another server answers"),
    ] {
        let _nginx = nginx(port, &lines).await;
        assert_finds(doctor(&server).await, finding);
    }
    server.logs("pass Upgrade and Connection on").await;

    let _nginx = nginx(port, "").await;
    assert_finds(
        doctor(&behind_a_proxy(&format!("https://docs.test:{port}"))).await,
        "certificate is not good",
    );
    assert_finds(doctor(&behind_a_proxy("https://nowhere.test")).await, "no machine has that name");
    let mut misnamed =
        trusting_arcade(&format!("public_host = 'localhost'\npublic_port = {}", other.port), &[]);
    assert_finds(doctor(&misnamed).await, "its host key is SHA256:");
    misnamed.kill();
    assert_finds(doctor(&misnamed).await, "start it first");
}

#[tokio::test]
async fn a_webhook_goes_over_https_with_its_password_and_a_bad_certificate_is_named() {
    let (port, log) = (free_port(), tempfile::NamedTempFile::new().unwrap());
    // The credentials are "ada:p@ss".
    let lines = format!(
        "location = /api/v10/webhooks/1/t {{ if ($http_authorization != 'Basic YWRhOnBAc3M=') {{ return 401; }} access_log {}; return 204; }}",
        log.path().display()
    );
    let _service = nginx(port, &lines).await;
    let hook = |name| {
        format!(
            "[[webhooks]]\nurl = 'https://ada:p%40ss@{name}.test:{port}/api/webhooks/1/t'\nstyle = 'discord'\n"
        )
    };
    let server = trusting_arcade(&(hook("arcade") + &hook("docs")), &[]);
    let ada = server.account("ada").await;
    while ada.stream("play notakto --puzzles").await.play_out().await["result"]["score"] == 0 {}
    eventually("it is posted", async || {
        std::fs::read_to_string(log.path()).unwrap().contains("\" 204 ")
    })
    .await;
    server.logs("webhook=2 why=\"its certificate is not good").await;
}
