//! Histories, leaderboards and profiles.

use serde_json::json;

use crate::column;
use crate::support::Client;
use crate::support::PASSWORD;
use crate::support::Server;

/// Scores 0, 10 or 20 on the short story's board.
fn score(player: &Client, points: usize) {
    let steps = ["w. take axe. d. take corn. u. e. n. chop tree.", "n. give corn to goose."];
    let game = player.start("fiction", json!({"story": "lost-kite"}));
    player.say(&game, &format!("{} quit", steps[..points / 10].concat()));
}

#[test]
fn the_history_has_every_score_with_the_maximum_so_far() {
    let server = Server::start();
    let player = server.guest();
    let records = ["aa", "a", "aaa", "aaa"].map(|phrase| player.guess(&player.hangman(phrase), "a")["record"].clone());
    score(&player, 10);
    assert_eq!(records, [true, false, true, false]);
    assert_eq!(column(&player.items("me/scores?game=hangman&limit=3"), "max_score"), json!([30, 30, 20, 20]));
    assert_eq!(column(&player.items("me/scores?records=true"), "score"), json!([10, 30, 20]));
    let csv = player.call("GET", "me/scores.csv", "").text;
    let first_row = csv.lines().nth(1).unwrap();
    assert!(first_row.starts_with("fiction,fiction-lost-kite,10,10,true,true,"), "{csv}");
}

#[test]
fn equal_scores_share_a_rank_and_a_guest_is_listed_on_signing_up() {
    let server = Server::start();
    for (name, points) in [("low", 0), ("top", 20), ("early", 10), ("late", 10)] {
        let member = server.member(name);
        for points in [0, points, 0] {
            score(&member, points);
        }
    }
    let guest = server.guest();
    let path = "leaderboards/fiction-lost-kite";
    score(&guest, 10);
    for period in ["day", "week", "all"] {
        let rows = guest.items(&format!("{path}?period={period}&limit=1"));
        assert_eq!(column(&rows, "name"), json!(["top", "early", "late", "low"]));
        assert_eq!(column(&rows, "rank"), json!([1, 2, 2, 4]));
    }
    let board = guest.get(path);
    assert_eq!(board["me"]["rank"], 2);
    assert_eq!(column(board["neighbours"].as_array().unwrap(), "score"), json!([10, 10, 10, 0]));

    let member = guest.enter("users", json!({"name": "new", "password": PASSWORD}));
    member.guess(&member.hangman("ox"), "ox");
    assert_eq!(member.items(path)[3]["name"], "new");
    assert_eq!(
        server.anonymous().get("users/NEW")["max_scores"],
        json!({"hangman": null, "invaders": null, "fiction": 10})
    );
}

#[test]
fn removing_a_score_works_records_and_boards_out_again() {
    let server = Server::start();
    let member = server.member("ada");
    for points in [0, 20, 10] {
        score(&member, points);
    }
    server.database.execute("UPDATE scores SET finished_at = 0 WHERE score = 10");
    let listed = server.command(&["scores", "list", "ADA"]);
    let second_latest = listed.lines().nth(1).unwrap();
    let (score_id, _) = second_latest.split_once('\t').unwrap();
    server.command(&["scores", "remove", score_id]);

    assert_eq!(column(&member.items("me/scores"), "record"), json!([true, true]));
    let best = |period| member.get(&format!("leaderboards/fiction-lost-kite?period={period}"))["me"]["score"].clone();
    assert_eq!(["all", "week"].map(best), [10, 0]);
}

#[test]
fn a_history_reads_while_its_records_have_yet_to_be_worked_out() {
    let server = Server::start();
    let player = server.guest();
    for points in [20, 10] {
        score(&player, points);
    }
    server.database.execute("DELETE FROM bests; DELETE FROM scores WHERE score = 20");
    assert_eq!(column(&player.items("me/scores"), "max_score"), json!([10]));
    assert_eq!(player.call("GET", "/scores", "").status, 200);
}
