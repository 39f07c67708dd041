//! Stories in Glulx: through the API and the pages.

use parlour_testing::glulx::{PICTURE, gallery, gallery_blorb};
use reqwest::blocking::multipart::{Form, Part};
use serde_json::{Value, json};

use crate::id;
use crate::support::{Client, Page, Server};

fn begin(author: &Client) -> Value {
    author.begin(&gallery_blorb(&gallery(), 0))
}

fn say_all(reader: &Client, view: &Value, commands: &str) -> Value {
    commands.split(", ").map(|command| reader.say(view, command)).last().unwrap()
}

#[test]
fn a_game_goes_on_at_another_server_with_its_score_its_map_and_its_windows() {
    let server = Server::start();
    let author = server.member("ada");
    let view = begin(&author);
    assert_eq!([&view["format"], &view["text"], &view["title"]], ["glulx", "A <b>bare</b> hall.", "A story in Glulx"]);
    say_all(&author, &view, "take, hang");
    let other = Server::on(&server.database, &[]);
    let view = other.client(&author.token).say(&view, "north");
    assert_eq!([&view["location"]["name"], &view["side_windows"][0]], ["Porch", "One <i>painting</i>."]);
    assert!(view["upper"][0].as_str().unwrap().ends_with("Score: 5  Moves: 3"), "{view}");
    assert_eq!(view["map"]["places"].as_array().unwrap().len(), 2);
    assert_eq!(server.database.number("SELECT MAX(score) FROM scores"), 5);
    assert_eq!(say_all(&author, &view, "undo, undo")["side_windows"][0], "Nothing is hung yet.");
}

#[test]
fn a_turn_without_end_is_taken_back() {
    let server = Server::start();
    let author = server.member("ada");
    let view = author.say(&begin(&author), "take");
    for (command, cause) in [("endless", "too long"), ("grow", "too much memory")] {
        let reply = author.say(&view, command)["text"].to_string();
        assert!(reply.contains(cause) && reply.contains("taken back"), "{reply}");
    }
    assert_eq!(author.say(&view, "take")["score"], 10);
}

#[test]
fn a_link_is_followed_through_the_api_and_without_a_script() {
    let server = Server::start();
    let author = server.member("ada");
    let view = begin(&author);
    let link = json!({"type": "link", "value": 7});
    author.send(&view, "events", link.clone()).problem(409, "no_link");
    assert_eq!(author.say(&view, "catalogue")["links"], json!([{"value": 7, "text": "page seven"}]));
    assert_eq!(author.send(&view, "events", json!({"type": "link"})).status, 422);
    assert_eq!(author.play(&view, "events", link)["text"], "You follow link 7");

    let version = author.say(&view, "catalogue")["version"].to_string();
    let path = format!("/fiction/games/{}", id(&view));
    assert_eq!(Page::at(&author, &path).attributes("button.story-link[form=chips]", "value"), ["7", "7"]);
    let page = Page::post(&author, &path, &[("version", &version), ("link", "7")]);
    assert_eq!(page.all("article:last-child p"), ["You follow link 7"]);
}

#[test]
fn a_page_shows_pictures_as_pictures_and_text_as_text() {
    let server = Server::start();
    let author = server.member("ada");
    let view = author.say(&begin(&author), "hang");
    let page = Page::at(&author, &format!("/fiction/games/{}", id(&view)));
    assert_eq!(page.all(".pane p"), ["One <i>painting</i>."]);
    let source = &page.attributes("#transcript img", "src")[0];
    assert_eq!(page.attributes(".drawing image", "href"), [source.as_str()]);

    let fetch = |path: &str| reqwest::blocking::get(format!("{}{path}", server.url)).unwrap();
    let picture = fetch(source);
    let headers = ["content-type", "x-content-type-options"].map(|name| picture.headers()[name].clone());
    assert_eq!(headers, ["image/png", "nosniff"]);
    assert_eq!(picture.bytes().unwrap(), PICTURE);
    let (folder, _) = source.rsplit_once('/').unwrap();
    for missing in [format!("{folder}/5"), "/fiction/pictures/abc/4".into(), "/fiction/pictures/%00/4".into()] {
        assert_eq!(fetch(&missing).status(), 404, "{missing}");
    }
}

#[test]
fn a_save_outlives_its_game_and_travels_as_a_file() {
    let server = Server::start();
    let author = server.member("ada");
    let view = say_all(&author, &begin(&author), "take, save");
    let saves = format!("fiction/stories/{}/saves", view["story"].as_str().unwrap());
    let save = author.items(&saves).remove(0);
    assert_eq!(author.start("fiction", json!({"save": save["id"]}))["score"], 5);

    let friend = server.guest();
    friend.send_file("POST", &saves, &author.download(&format!("fiction/saves/{}/file", id(&save)))).expect(201);
    let restored = friend.say(&friend.start("fiction", json!({"story": view["story"]})), "load");
    assert_eq!((&restored["text"], &restored["score"]), (&json!("Back."), &json!(5)));
}

#[test]
fn data_files_belong_to_the_reader_and_the_story_and_can_be_exported_and_deleted() {
    let server = Server::start();
    let author = server.member("ada");
    let view = say_all(&author, &begin(&author), "visit, visit");
    let start = json!({"story": view["story"]});
    let visit = |reader: &Client| reader.say(&reader.start("fiction", start.clone()), "visit")["text"].clone();
    assert_eq!([visit(&author), visit(&server.guest())], ["Visit 3", "Visit 1"]);
    assert_eq!(author.say(&begin(&author), "visit")["text"], "Visit 1");
    let exported = author.get("me/export")["data_files"].clone();
    let expected = json!({"story": view["story"], "files": {"visitors.glkdata": "Kysr"}});
    assert!(exported.as_array().unwrap().contains(&expected), "{exported}");

    let story = format!("fiction/stories/{}", view["story"].as_str().unwrap());
    assert!(Page::at(&author, &format!("/{story}/saves")).says("It keeps 1 file for you"));
    Page::post(&author, &format!("/{story}/saves"), &[("forget", "true")]);
    assert_eq!(visit(&author), "Visit 1");
    assert_eq!(author.call("DELETE", &format!("{story}/data-files"), "").status, 204);
    assert_eq!(visit(&author), "Visit 1");
}

#[test]
fn an_illustrated_story_of_64_mb_is_taken_by_the_form_and_a_larger_one_is_refused() {
    let server = Server::start();
    let author = server.member("ada");
    let sound_bytes = (64 << 20) - gallery_blorb(&gallery(), 0).len();
    let file = Part::bytes(gallery_blorb(&gallery(), sound_bytes)).file_name("Gallery.gblorb");
    assert!(Page::upload(&author, "/fiction/stories", Form::new().part("file", file)).says("Gallery"));
    let story = author.items("fiction/stories").into_iter().find(|story| story["title"] == "Gallery").unwrap();
    let view = author.say(&author.start("fiction", json!({"story": story["id"]})), "hang");
    assert_eq!(view["text"], "[Picture]You hang it.");
    assert_eq!(author.send_file("POST", "fiction/stories", &gallery_blorb(&gallery(), sound_bytes + 2)).status, 413);
}
