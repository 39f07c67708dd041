//! "Export everything" has whatever "Delete everything" would remove.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::support::{Client, Room, Server};
use parlour_testing::assembler::lamp_story;

#[test]
fn the_export_has_results_failed_commands_saved_games_and_a_rooms_unplayed_phrases() {
    let server = Server::start();
    let ada = server.member("ada");
    let pupil = server.guest();
    let list = ada.call("POST", "hangman/lists?name=Week+1", "ox").expect(201);
    pupil.guess(&pupil.start("hangman", json!({"list": list["id"], "nickname": "Quentin"})), "zox");
    Room::open(&ada, "word,hint\nwalrus,It has tusks", json!({"style": "race"}));
    let manor = ada
        .send_file("POST", "fiction/stories", include_bytes!("../../crates/fiction/fixtures/manor.toml"))
        .expect(201);
    pupil.say(&pupil.start("fiction", json!({"story": manor["id"]})), "frobnicate wildly");
    let reading = ada.say(&ada.begin(&lamp_story(5)), "save");

    let export = ada.get("me/export");
    let exported = |key: &str, id| export[key].as_array().unwrap().iter().find(|it| &it["id"] == id).unwrap();
    let round = &exported("lists", &list["id"])["results"][0];
    assert_eq!([&round["name"], &round["outcome"], &round["score"]], [&json!("Quentin"), &json!("won"), &json!(15)]);
    assert_eq!(exported("stories", &manor["id"])["failed_commands"][0]["command"], "frobnicate wildly");
    assert_eq!(export["rooms"][0]["phrases"][0]["hint"], "It has tusks");
    let save = STANDARD.decode(export["saves"][0]["file"].as_str().unwrap()).unwrap();
    assert_eq!(save, ada.download(&format!("{}/save", Client::path_of(&reading))));

    let pupils = pupil.get("me/export");
    assert_eq!([&pupils["nickname"], &pupils["rounds"][0]["list"]], ["Quentin", "Week 1"]);
}
