//! Stories, through the API.

use serde_json::json;

use crate::support::Server;
use crate::{column, id};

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
fn an_author_uploads_a_story_whose_file_and_report_only_they_see() {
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
    let path = format!("fiction/stories/{}", id(&story));
    reader.call("GET", &format!("{path}/story.toml"), "").expect(404);
    assert!(reader.get(&path)["report"].is_null());

    assert_eq!(reader.say(&reader.start("fiction", json!({"story": story["id"]})), "z")["outcome"], "won");
    assert_eq!(column(&reader.items("me/scores"), "ranked"), json!([false]));
}
