//! Other sites: those that call the API from their pages, and those that share the host's name.

use serde_json::json;

use crate::support::{Client, Database, PASSWORD, Page, Reply, Server};

fn from_elsewhere(client: &Client, method: &str, path: &str) -> Reply {
    Reply::of(client.request(method, path).header("origin", "https://other.example"))
}

#[test]
fn another_sites_page_calls_the_api_with_a_token_and_never_with_a_cookie() {
    let server = Server::start();
    let leave = from_elsewhere(&server.anonymous(), "OPTIONS", "hangman/sessions");
    assert_eq!(leave.status, 204);
    assert_eq!(leave.header("access-control-allow-origin"), "*");
    assert!(leave.header("access-control-allow-headers").contains("Authorization"));
    let token = from_elsewhere(&server.anonymous(), "POST", "guests").expect(201)["token"].as_str().unwrap().to_owned();
    let started = from_elsewhere(&server.client(&token), "POST", "hangman/sessions");
    assert_eq!(started.status, 201);
    assert_eq!(started.header("access-control-allow-origin"), "*");
    assert!(started.header("access-control-expose-headers").contains("Location"));

    let browser = server.anonymous().with_cookie(&token);
    browser.get("me");
    for path in ["me", "/%61pi/v1/me"] {
        assert_ne!(from_elsewhere(&browser, "GET", path).status, 200, "{path}");
    }
    from_elsewhere(&browser, "POST", "hangman/sessions").problem(403, "cross_site");
    assert_eq!(from_elsewhere(&server.client(&token), "POST", "/hangman").status, 403);
    assert_eq!(from_elsewhere(&browser, "GET", "/account").header("access-control-allow-origin"), "");
}

#[test]
fn sites_on_other_ports_and_paths_of_one_host_each_keep_their_own_player() {
    let under = ["--public-url", "http://127.0.0.1/games"];
    let servers = [Server::start(), Server::start(), Server::on(&Database::new(), &under)];
    let sites = [(0, ""), (1, ""), (2, "/games")].map(|(index, root)| format!("{}{root}", servers[index].url));
    let browser = servers[0].anonymous();
    let names = ["ada", "bob", "cy"];
    let post = |site: &str, path: &str, name: &str| {
        let form = browser.request("POST", &format!("{site}{path}")).form(&[("name", name), ("password", PASSWORD)]);
        assert_eq!(Reply::of(form).status, 303);
    };
    let who = || sites.each_ref().map(|site| Page::at(&browser, &format!("{site}/")).all(".who a").remove(0));
    for (site, name) in sites.iter().zip(names) {
        post(site, "/sign-up", name);
    }
    assert_eq!(who(), names);
    for (index, site) in sites.iter().enumerate() {
        post(site, "/sign-out", "");
        let mut expected = names;
        expected[index] = "Sign in";
        assert_eq!(who(), expected);
        post(site, "/sign-in", names[index]);
    }
    assert_eq!(who(), names);
}

#[test]
fn a_cookie_that_another_site_set_under_release_1_is_left_alone() {
    let server = Server::start();
    let browser = server.anonymous().with_cookie(&"7".repeat(64));
    let started = Reply::of(browser.request("POST", "/hangman").form(&[("list", "animals")]));
    assert!(started.header("set-cookie").starts_with("parlour_"), "{started:?}");
    assert_eq!(browser.items("hangman/sessions").len(), 1);
}

#[test]
fn forwarded_headers_count_only_from_a_trusted_proxy() {
    for (proxies, is_believed) in [("10.0.0.0/8, ::1", false), ("::1, 127.0.0.0/8", true)] {
        let server = Server::on(&Database::new(), &["--trusted-proxy", proxies]);
        let request = server.anonymous().request("GET", "hangman/lists?limit=1");
        let page = Reply::of(request.header("x-forwarded-host", "evil.example").header("x-forwarded-proto", "https"));
        let origin = if is_believed { "https://evil.example" } else { &server.url };
        assert_eq!(page.expect(200)["next"], json!(format!("{origin}/api/v1/hangman/lists?limit=1&cursor=1")));
    }
}
