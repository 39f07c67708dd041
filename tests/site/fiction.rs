//! Stories, through the API.

use serde_json::json;

use crate::support::Server;
use crate::{column, id};

const MANOR: &str = include_str!("../fixtures/manor.toml");

#[test]
fn a_playthrough_keeps_one_score_its_best() {
    let server = Server::start();
    let player = server.member("ada");
    let view = player.start("fiction", json!({"story": "lost-kite"}));
    assert_eq!(player.say(&view, "quit")["status"], "finished");
    assert_eq!(player.say(&view, "undo. w. take axe. e. n. chop tree. quit")["record"], true);
    player.say(&view, "undo. undo. quit");
    assert_eq!(player.say(&view, "restart")["status"], "playing");
    player.say(&view, "quit");
    let history = player.items("me/scores");
    assert_eq!((column(&history, "score"), column(&history, "record")), (json!([0, 10]), json!([false, true])));
    assert_eq!(player.get("leaderboards/fiction-lost-kite")["me"]["score"], 10);
    let transcript = player.items(&format!("fiction/sessions/{}/transcript?limit=2", id(&view)));
    assert_eq!(
        (transcript.len(), &transcript[0]["command"], &transcript[1]["command"]),
        (6, &json!(null), &json!("quit"))
    );
}

#[test]
fn an_author_uploads_a_story_and_games_keep_the_version_that_they_began_on() {
    let server = Server::start();
    let (author, reader) = (server.member("ada"), server.guest());
    let small = "title = 'Small'\nstart = 'hut'\n[places.hut]\ndescription = 'Snug.'\n[[rules]]\non = 'wait'\ndo = 'win'\nsay = 'First.'";
    reader.call("POST", "fiction/stories", small).problem(403, "account_needed");
    let broken = author.call("POST", "fiction/stories", small.replace("'hut'", "'hutt'"));
    assert!(
        broken.problem(422, "story_mistakes").contains("line 2: There is no place called `hutt`. Did you mean `hut`?")
    );

    let story = author.call("POST", "fiction/stories", format!("\u{feff}{}", small.replace('\n', "\r\n"))).expect(201);
    assert_eq!((&story["report"]["verdict"], &story["report"]["shortest_win"]), (&json!("proved"), &json!(["wait"])));
    let (path, start) = (format!("fiction/stories/{}", id(&story)), json!({"story": story["id"]}));
    let early = reader.start("fiction", start.clone());
    reader.call("GET", &format!("{path}/story.toml"), "").expect(404);
    assert!(reader.get(&path)["report"].is_null());

    author.call("PUT", &path, small.replace("First", "Second")).expect(200);
    let late = reader.start("fiction", start);
    author.call("DELETE", &path, "").expect(204);
    for (game, reply) in [(early, "First."), (late, "Second.")] {
        assert!(reader.say(&game, "z")["text"].as_str().unwrap().starts_with(reply));
    }
    assert_eq!(column(&reader.items("me/scores"), "ranked"), json!([false, false]));
}

#[test]
fn a_story_too_large_to_search_is_inconclusive_and_still_plays() {
    let server = Server::start();
    let author = server.member("ada");
    let lamps: String = (0..200).map(|n| format!("lamp{n} = {{ in = 'hall', is = ['switchable'] }}\n")).collect();
    let story =
        author.call("POST", "fiction/stories", MANOR.replace("[things]\n", &format!("[things]\n{lamps}"))).expect(201);
    assert_eq!(story["report"]["verdict"], "inconclusive");
    assert_eq!(
        author.say(&author.start("fiction", json!({"story": story["id"]})), "out. x straw. give needle")["outcome"],
        "won"
    );
}
