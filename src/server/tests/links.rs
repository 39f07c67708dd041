//! Every link comes from the one helper.

use std::collections::BTreeSet;

use scraper::{Html, Selector};
use serde_json::json;

use super::TestSite;
use super::client::id;
use crate::web::links::Links;

#[test]
fn every_link_that_can_be_reached_is_under_the_sites_path() {
    let site = TestSite::with(Links::under("/under"));
    let player = site.member("ada");
    player.guess(&player.hangman("ox"), "ox");
    player.finish_round(&player.start("hangman", json!({})));
    player.finish_invaders(&player.start("invaders", json!({})));
    player.start("invaders", json!({"mode": "live"}));
    super::room::Room::open(&player, "ox", json!({"style": "race"})).join(&player, "Ada");
    player.call("POST", "me/tokens", json!({"name": "bot"})).expect(201);
    let upload = player.call("POST", "fiction/stories", crate::stories::BUILT_IN_STORIES[1].source);
    player.start("fiction", json!({"story": upload.expect(201)["id"]}));
    assert_eq!(upload.header("location"), format!("/under/api/v1/fiction/stories/{}", id(&upload.expect(201))));
    assert!(player.get("me/scores?limit=1")["next"].as_str().unwrap().starts_with(&format!("{}/api/", site.url)));

    let linking = Selector::parse("[href], [src], [action], #to-copy").unwrap();
    let mut seen = BTreeSet::new();
    let mut waiting = ["/", "/sign-in", "/sign-up", "/nowhere"].map(String::from).to_vec();
    while let Some(path) = waiting.pop() {
        let reply = player.call("GET", &path, "");
        let page = Html::parse_document(if reply.header("content-type").contains("html") { &reply.text } else { "" });
        let links = page
            .select(&linking)
            .filter_map(|it| ["href", "src", "action", "value"].iter().find_map(|name| it.attr(name)));
        for link in links
            .chain([reply.header("location")])
            .map(|link| link.trim_start_matches(site.url.trim_end_matches("/under")))
        {
            if link.starts_with('/') {
                let inside = link.strip_prefix("/under/").unwrap_or_else(|| panic!("{path} links to {link}"));
                if seen.insert(inside.to_owned()) {
                    waiting.push(format!("/{inside}"));
                }
            }
        }
    }
    for part in [
        "/edit",
        "/replays/",
        "invaders/games/",
        "fiction/games/",
        "hangman/play/",
        "/revoke",
        "players/ada",
        "qr.svg",
        "join/",
    ] {
        assert!(seen.iter().any(|path| path.contains(part)), "no link has {part}");
    }
}
