//! What one player may store, however many of their requests come at once.

use serde_json::json;

use crate::id;
use crate::support::{Client, Reply, Server, numbers, together};

fn story(number: usize) -> String {
    format!(
        "title = 'No. {number}'\nstart = 'hut'\nplaces.hut.description = 'Bare.'\n\
         [[rules]]\non = 'wait'\ndo = 'win'\nsay = 'Done.'"
    )
}

/// Copies the only session so many times.
fn copy_session(server: &Server, count: usize, created_at: &str) {
    server.database.execute(&format!(
        "{} INSERT INTO sessions
            (id, player_id, game, content_id, version, finished, created_at, updated_at, format, state)
         SELECT 'copy' || n, player_id, game, content_id, 1, 0, {created_at}, updated_at, format, state
         FROM sessions, numbers",
        numbers(count)
    ));
}

/// How many of the replies are 201. The others must be refusals that say this.
#[track_caller]
fn count_created(replies: Vec<Reply>, status: u16, cause: &str) -> usize {
    let (granted, refused): (Vec<_>, Vec<_>) = replies.into_iter().partition(|reply| reply.status == 201);
    assert!(refused.iter().all(|reply| reply.status == status && reply.text.contains(cause)), "{refused:?}");
    granted.len()
}

#[test]
fn requests_sent_at_once_to_two_servers_cannot_pass_a_quota() {
    let one = Server::start();
    let other = Server::on(&one.database, &[]);
    let member = one.member("ada");
    let clients = [member.clone(), other.client(&member.token)];
    let post_at_once = |count, path: &str, body: &(dyn Fn(usize) -> String + Sync)| {
        together(count, |number| clients[number % 2].call("POST", path, body(number)))
    };
    assert_eq!(
        count_created(post_at_once(60, "me/tokens", &|_| json!({"name": "bot"}).to_string()), 409, "20 API tokens"),
        20
    );
    assert_eq!(count_created(post_at_once(60, "fiction/stories", &story), 409, "50 stories"), 50);

    let challenge = |_| json!({"phrase": "ox"}).to_string();
    for number in 0..190 {
        member.call("POST", "hangman/challenges", challenge(number)).expect(201);
    }
    assert_eq!(count_created(post_at_once(30, "hangman/challenges", &challenge), 409, "200 challenges"), 10);

    member.start("invaders", json!({}));
    copy_session(&one, 1994, "created_at");
    assert_eq!(count_created(post_at_once(30, "fiction/sessions", &|_| String::new()), 429, "2000 games in a day"), 5);
}

#[test]
fn a_deleted_list_counts_for_as_long_as_a_game_is_open_on_it() {
    let server = Server::start();
    let owner = server.guest();
    let pupil = server.guest();
    let list = owner.call("POST", "hangman/lists", "ox").expect(201);
    let game = pupil.start("hangman", json!({"list": list["id"]}));
    server.database.execute("UPDATE editions SET count = 1000000 WHERE owner_id IS NOT NULL");
    owner.call("DELETE", &format!("hangman/lists/{}", id(&list)), "").expect(204);
    assert!(owner.call("POST", "hangman/lists", "ox").problem(409, "quota_reached").contains("unfinished games"));
    pupil.play(&game, "finish", json!({}));
    owner.call("POST", "hangman/lists", "ox").expect(201);
}

#[test]
fn a_storys_old_version_counts_for_as_long_as_a_game_is_open_on_it() {
    let server = Server::start();
    let author = server.member("ada");
    let first = author.call("POST", "fiction/stories", story(1)).expect(201);
    let path = format!("fiction/stories/{}", id(&first));
    let game = author.start("fiction", json!({"story": first["id"]}));
    server.database.execute("UPDATE story_uploads SET bytes = 26 * 1024 * 1024");
    assert!(author.call("PUT", &path, story(2)).problem(409, "quota_reached").contains("KB of stories"));
    author.say(&game, "quit");
    author.call("PUT", &path, story(2)).expect(200);
}

#[test]
fn at_the_most_games_that_are_kept_a_finished_one_makes_way_and_its_score_stays() {
    let server = Server::start();
    let player = server.guest();
    let oldest = player.guess(&player.hangman("ox"), "ox");
    copy_session(&server, 19_999, "0");
    assert!(player.call("POST", "invaders/sessions", "").problem(409, "quota_reached").contains("20000 games"));
    player.play(&oldest, "finish", json!({}));
    player.start("invaders", json!({}));
    player.call("GET", &Client::path_of(&oldest), "").expect(404);
    assert_eq!(player.items("me/scores")[0]["score"], 20);
}

#[test]
fn a_transcript_at_its_limit_drops_its_oldest_turns_and_the_game_goes_on() {
    let server = Server::start();
    let author = server.member("ada");
    let wordy = story(1).replace("Bare.", &"All work and no play. ".repeat(2500));
    let game =
        author.start("fiction", json!({"story": author.call("POST", "fiction/stories", wordy).expect(201)["id"]}));
    for number in 0..100 {
        author.say(&game, &format!("look{}", ".".repeat(number)));
    }
    let transcript = author.items(&format!("{}/transcript", Client::path_of(&game)));
    let dots = |turn: &serde_json::Value| turn["command"].as_str().unwrap().len() - "look".len();
    let bytes: usize = transcript.iter().map(|turn| turn.to_string().len()).sum();
    assert!(transcript.iter().map(dots).eq(100 - transcript.len()..100));
    let limit = 4 << 20;
    assert!((limit * 7 / 8..=limit).contains(&bytes), "{bytes}");
    assert_eq!(author.say(&game, "wait")["outcome"], "won");
}

#[test]
fn one_pupils_50_000_rounds_push_nobody_else_out_of_the_results() {
    let server = Server::start();
    let list = server.guest().call("POST", "hangman/lists", "ox").expect(201);
    let play = |pupil: &Client, nickname| {
        pupil.guess(&pupil.start("hangman", json!({"list": list["id"], "nickname": nickname})), "ox")
    };
    let busy = server.guest();
    play(&server.guest(), "Early");
    play(&busy, "Busy");
    server.database.execute(&format!(
        "{} INSERT INTO results (list_id, player_id, player_name, nickname, phrase, won, score, misses, finished_at)
         SELECT list_id, player_id, player_name, nickname, phrase, won, score, misses, finished_at
         FROM results, numbers WHERE nickname = 'Busy';
         UPDATE lists SET result_count = 50000 WHERE owner_id IS NOT NULL",
        numbers(49_998)
    ));
    play(&busy, "Busy");
    assert_eq!(server.database.count("results WHERE nickname = 'Early'"), 1);
    assert_eq!(server.database.count("results WHERE nickname = 'Busy'"), 49_750);
}
