//! The forms, as a browser without JavaScript posts them.

use reqwest::blocking::multipart::{Form, Part};

use crate::support::{PASSWORD, Page, Server};

#[test]
fn posting_a_guess_twice_costs_one_miss_and_markup_stays_text() {
    let server = Server::start();
    let owner = server.anonymous();
    let pupil = server.anonymous();
    let list = Page::post(&owner, "/hangman/challenges", &[("phrase", "<i>vixen</i>"), ("hint", "<b>red")]);
    let game = Page::post(&pupil, &list.all("#to-copy")[0], &[("nickname", "<u>Mo")]);
    assert_eq!(game.all(".parts > *").len(), 0);
    let twice = [(); 2].map(|()| Page::post(&pupil, &game.path, &[("version", "1"), ("letter", "z")]));
    assert_eq!(twice[1].all(".parts > *").len(), 1);
    assert_eq!(twice[1].all("button[disabled]"), vec!["z".to_owned()]);
    assert!(!twice[1].reply.text.contains("vixen"));
    assert_eq!(Page::at(&pupil, "/").all(".links a"), ["Hangman A challenge, round 1"]);

    let won = Page::post(&pupil, &game.path, &[("version", "2"), ("phrase", "I vixen I")]);
    assert_eq!(won.all(".hint"), vec!["<b>red".to_owned()]);
    assert_eq!(won.all("main i, main b").len(), 0);
    assert_eq!(Page::at(&owner, &list.path).all("#players bdi"), ["<u>Mo"]);
}

#[test]
fn a_misread_file_is_corrected_in_the_preview_then_saved_and_edited() {
    let server = Server::start();
    let owner = server.anonymous();
    let file = Part::bytes(b"\xea\xee\xf2;cat\n\xe4\xee\xec;house".to_vec()).file_name("Week 4.csv");
    let preview =
        Page::upload(&owner, "/hangman/lists/new", Form::new().part("file", file).text("encoding", "windows-1252"));
    assert_eq!(preview.all("td:first-child"), vec!["êîò".to_owned(), "äîì".into()]);
    assert_eq!(preview.all("[name=name]"), vec!["Week 4".to_owned()]);

    let form = Form::new()
        .text("kept", preview.all("[name=kept]").remove(0))
        .text("encoding", "windows-1251")
        .text("action", "save");
    let editor = format!("{}/edit", Page::upload(&owner, &preview.path, form).path);
    assert_eq!(Page::at(&owner, &editor).all("textarea"), ["кот | cat\nдом | house\n"]);
    let refused = Page::upload(&owner, &editor, Form::new().text("name", "Mine").text("text", "кот\n123"));
    assert_eq!(refused.reply.status, 422);
    assert_eq!(refused.all("textarea"), vec!["кот\n123".to_owned()]);
}

#[test]
fn a_story_is_played_uploaded_and_downloaded_with_forms_alone() {
    let server = Server::start();
    let author = server.anonymous();
    let game = Page::post(&author, "/fiction", &[("story", "lost-kite")]);
    assert_eq!(
        Page::post(&author, &game.path, &[("version", "1"), ("command", "w")]).all("#atlas text"),
        ["Garden", "Shed"]
    );
    let stale = Page::post(&author, &game.path, &[("version", "1"), ("command", "take axe & go")]);
    assert_eq!(stale.all("#prompt [name=command]"), vec!["take axe & go".to_owned()]);
    assert_eq!(stale.all(".command"), vec!["w".to_owned()]);
    assert!(Page::at(&author, &format!("{}/transcript.txt", game.path)).reply.text.contains("> w\n\n== Shed =="));

    assert_eq!(
        Page::post(&author, "/sign-up?next=//elsewhere.example", &[("name", "ada"), ("password", PASSWORD)]).path,
        "/"
    );
    let upload = |source: &str| {
        Page::upload(
            &author,
            "/fiction/stories",
            Form::new().part("file", Part::text(source.to_owned()).file_name("s.toml")),
        )
    };
    assert!(upload("title = ").all("main li")[0].starts_with("Line 1:"));
    assert!(
        upload(include_str!("../../content/stories/lost-kite/story.toml")).all("#verdict")[0].starts_with("Proved")
    );

    Page::post(&author, "/sign-out", &[]);
    assert!(Page::at(&author, &game.path).path.starts_with("/sign-in?next="));
    assert_eq!(Page::at(&author, "/nowhere").all("h1"), ["Nothing here"]);
}
