//! A player's bests, the ranks around them, and their unfinished games.

use serde_json::{Value, json};

use crate::support::{Client, PASSWORD, Page, Server};
use crate::{column, id};

fn bests(player: &Client) -> Vec<(Value, Value)> {
    player.items("me/bests?limit=2").into_iter().map(|best| (best["title"].clone(), best["score"].clone())).collect()
}

#[test]
fn each_board_list_and_story_has_a_best_and_the_rest_of_a_game_shares_one() {
    let server = Server::start();
    let player = server.member("ada");
    let jackpot = "title = 'Jackpot'\nstart = 'hut'\nplaces.hut.description = 'Bare.'\n\
        [[rules]]\non = 'jump'\ndo = 'win'\nsay = 'Done.'\nscore = 2000";
    let story = player.call("POST", "fiction/stories", jackpot).expect(201);
    player.say(&player.start("fiction", json!({"story": story["id"]})), "jump");
    player.call("DELETE", &format!("fiction/stories/{}", id(&story)), "").expect(204);
    let kite =
        player.say(&player.start("fiction", json!({"story": "lost-kite"})), "w. take axe. e. n. chop tree. quit");
    assert_eq!(kite["record"], false);
    assert_eq!(kite["best"], json!({"title": "The Lost Kite", "score": 10, "is_new": true}));
    let list = player.guess(&player.hangman("ox"), "ox")["list"].clone();
    player.call("PATCH", &format!("hangman/lists/{}", list.as_str().unwrap()), json!({"name": "Beasts"})).expect(200);
    let seeded = [1, 2]
        .map(|seed| player.finish_round(&player.start("hangman", json!({"seed": seed})))["round"]["score"].as_i64());

    let held = bests(&player);
    for (title, score) in [("Jackpot", 2000), ("Beasts", 20), ("Hangman, unranked", seeded[0].max(seeded[1]).unwrap())]
    {
        assert!(held.contains(&(json!(title), json!(score))), "{title} in {held:?}");
    }
    assert_eq!(column(&player.items("me/bests"), "board"), json!(["fiction-lost-kite", null, null, null]));
    let entry = &player.items("me/scores?game=fiction")[0];
    assert_eq!(
        json!([entry["best"], entry["is_best"], entry["max_score"], entry["record"]]),
        json!([10, true, 2000, false])
    );
    for path in ["/", "/scores"] {
        assert!(
            ["The Lost Kite", "Jackpot", "Beasts"].iter().all(|title| Page::at(&player, path).says(title)),
            "{path}"
        );
    }
    assert_eq!(Page::at(&player, "/players/ada").all("main h2"), ["The Lost Kite"]);
}

#[test]
fn bests_are_worked_out_again_when_a_guests_scores_join_an_account() {
    let server = Server::start();
    let member = server.member("ada");
    let guest = server.guest();
    let list = member.call("POST", "hangman/lists", "ox").expect(201);
    for (player, letters) in [(&member, "zox"), (&guest, "zqox"), (&guest, "ox"), (&member, "ox")] {
        player.guess(&player.start("hangman", json!({"list": list["id"]})), letters);
    }
    let history = guest.enter("tokens", json!({"name": "ada", "password": PASSWORD})).items("me/scores");
    assert_eq!(column(&history, "is_best"), json!([false, true, false, true]));
    assert_eq!(column(&history, "best"), json!([20, 20, 15, 15]));
}

#[test]
fn a_loss_or_a_quit_with_nothing_scored_is_not_cheered() {
    let server = Server::start();
    let player = server.guest();
    let is_cheered = |view: Value| {
        assert_eq!(player.items("me/scores")[0]["is_best"], true);
        Page::at(&player, &format!("/{}/games/{}", view["game"].as_str().unwrap(), id(&view))).says("A new best")
    };
    assert!(!is_cheered(player.say(&player.start("fiction", json!({})), "quit")));
    assert!(!is_cheered(player.guess(&player.hangman("aaaaax"), "abcdefgh")));
    assert!(is_cheered(player.guess(&player.hangman("ox"), "ox")));
}

#[test]
fn a_guests_rank_agrees_with_those_beside_it_and_a_ranked_replay_is_ranked() {
    let server = Server::start();
    let member = server.member("ada");
    let guest = server.guest();
    member.say(&member.start("fiction", json!({"story": "lost-kite"})), "quit");
    guest.say(&guest.start("fiction", json!({"story": "lost-kite"})), "w. take axe. e. n. chop tree. quit");
    assert_eq!(
        column(guest.get("leaderboards/fiction-lost-kite")["neighbours"].as_array().unwrap(), "rank"),
        json!([1, 2])
    );
    for (options, ranked) in [(json!({}), true), (json!({"seed": 1}), false)] {
        let flight = guest.finish_invaders(&guest.start("invaders", options));
        assert_eq!(guest.get(&format!("{}/scenes", Client::path_of(&flight)))["items"][0]["ranked"], ranked);
    }
}

#[test]
fn every_unfinished_game_can_be_found_the_latest_played_first_and_discarded() {
    let server = Server::start();
    let player = server.guest();
    let oldest = player.start("fiction", json!({"story": "lost-kite"}));
    for _ in 0..24 {
        player.start("invaders", json!({}));
    }
    player.start("hangman", json!({"daily": true}));
    player.say(&oldest, "w");
    let page = Page::at(&player, "/").follow(&player, "All your unfinished games");
    assert_eq!(page.all(".links a")[..2], ["Stories The Lost Kite: Shed", "Hangman Daily phrase, round 1"]);
    assert_eq!(page.all(".links form").len(), 19);
    assert_eq!(Page::at(&player, "/games?page=2").all(".links a").len(), 6);
    let after = page.send(&player, ".links form", &[]);
    assert!(after.says("is discarded") && !after.says("Lost Kite"));
}
