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
