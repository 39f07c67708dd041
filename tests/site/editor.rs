//! Saving from the story editor never overwrites a text that its author has not seen, and never publishes one twice.

use serde_json::Value;

use crate::support::{Client, Page, Server, id};

fn story(ending: &str) -> String {
    format!(
        "title = 'T'\nstart = 'hut'\nplaces.hut.description = 'Bare.'\n\
         [[rules]]\non = 'wait'\ndo = 'win'\nsay = '{ending}'"
    )
}

fn press(author: &Client, editor: &Page, button: &str, ending: &str) -> Page {
    editor.send(author, "#writing", &[("text", &story(ending)), ("action", button)])
}

/// The last line of each of the author's stories, in order of the alphabet.
fn endings(author: &Client) -> Vec<String> {
    let source = |story: &Value| author.call("GET", &format!("fiction/stories/{}/story.toml", id(story)), "").text;
    let own = author.items("fiction/stories").into_iter().filter(|story| story["built_in"] == false);
    let mut endings: Vec<_> = own.map(|story| source(&story).split('\'').nth_back(1).unwrap().to_owned()).collect();
    endings.sort();
    endings
}

#[test]
fn a_save_over_a_newer_text_shows_both_and_changes_nothing_until_the_author_chooses() {
    let server = Server::start();
    for (name, button, kept) in [("ada", "save_as_new", &["Laptop.", "Phone."][..]), ("bob", "replace", &["Laptop."])] {
        let author = server.member(name);
        let laptop = press(&author, &Page::at(&author, "/fiction/editor"), "save", "First.");
        press(&author, &Page::at(&author, &laptop.path), "save", "Phone.");

        let conflict = press(&author, &laptop, "save", "Laptop.");
        assert_eq!(conflict.reply.status, 409);
        assert_eq!(conflict.all("#saved-text, [name=text]"), vec![story("Phone."), story("Laptop.")]);
        assert_eq!(press(&author, &conflict, "save", "Laptop.").reply.status, 409, "Save again chooses nothing");
        assert_eq!(endings(&author), ["Phone."]);
        assert!(press(&author, &conflict, button, "Laptop.").says("Saved."));
        assert_eq!(endings(&author), kept);
    }
}

#[test]
fn two_tabs_on_a_new_story_publish_it_once() {
    let server = Server::start();
    let author = server.member("ada");
    let first = Page::at(&author, "/fiction/editor");
    let second = Page::at(&author, "/fiction/editor");
    assert_eq!(press(&author, &first, "save", "One.").path, press(&author, &second, "save", "One.").path);

    let conflict = press(&author, &first, "save", "Two.");
    assert_eq!(conflict.reply.status, 409);
    assert_eq!(endings(&author), vec!["One.".to_owned()]);
    press(&author, &conflict, "save_as_new", "Two.");
    assert_eq!(endings(&author), ["One.", "Two."]);
}

#[test]
fn a_text_whose_story_has_been_deleted_can_be_saved_as_a_new_one() {
    let server = Server::start();
    let author = server.member("ada");
    let editor = press(&author, &Page::at(&author, "/fiction/editor"), "save", "First.");
    author.call("DELETE", editor.path.trim_end_matches("/edit").trim_start_matches('/'), "").expect(204);

    let refused = press(&author, &editor, "save", "Second.");
    assert!(refused.says("has been deleted"));
    assert!(refused.all("[name=text]") == [story("Second.")]);
    press(&author, &refused, "save", "Second.");
    assert_eq!(endings(&author), ["Second."]);
}
