//! The pages that pupils meet, in their language.

use scraper::{Html, Selector};
use serde_json::json;

use crate::support::{Class, Client, Page, Reply, Room, Server, id};

fn in_language(client: &Client, language: &str, method: &str, path: &str, fields: &[(&str, &str)]) -> Page {
    Page::after(client, path, Reply::of(client.request(method, path).header("accept-language", language).form(fields)))
}

fn language_of(page: &Page) -> String {
    Html::parse_document(&page.reply.text).root_element().attr("lang").unwrap().to_owned()
}

#[test]
fn the_browser_asks_for_a_language_and_the_switch_is_remembered_over_that() {
    let server = Server::start();
    let browser = server.anonymous();
    let given = |asked| language_of(&in_language(&browser, asked, "GET", "/join", &[]));
    let asked = ["fr-CA", "tlh, de;q=0.5, es;q=0.7", "es;q=0, ar;q=0.1", "*", "", ";;q=x"];
    assert_eq!(asked.map(given), ["fr", "es", "ar", "en", "en", "en"]);
    assert_eq!(language_of(&in_language(&browser, "fr", "GET", "/hangman/lists/new", &[])), "en");

    let switched = Page::at(&browser, "/language?next=%2Fhangman&language=de");
    assert_eq!(switched.path.as_str(), "/hangman");
    assert_eq!(language_of(&switched), "de");
    assert_eq!(given("fr"), "de");
    assert_eq!(switched.reply.header("vary"), "Cookie, Accept-Language");
}

/// The words in Latin letters that a page shows or speaks, but for those that it marks as names or another language's.
fn english_in(page: &Page) -> Vec<String> {
    let document = Html::parse_document(&page.reply.text);
    let exempt = "bdi, code, time, option, noscript, body [lang], [dir=ltr], [dir=auto], .brand";
    let elements = Selector::parse("body *").unwrap();
    let exempt = Selector::parse(exempt).unwrap();
    let is_exempt = |element: &scraper::ElementRef| {
        exempt.matches(element)
            || element.ancestors().filter_map(scraper::ElementRef::wrap).any(|it| exempt.matches(&it))
    };
    let mut found = Vec::new();
    for element in document.select(&elements).filter(|element| !is_exempt(element)) {
        let texts = element.children().filter_map(|node| node.value().as_text().map(|text| &**text));
        let texts = texts.chain(["aria-label", "placeholder", "alt"].into_iter().filter_map(|name| element.attr(name)));
        let words = texts.flat_map(|text| text.split(|sign: char| !sign.is_ascii_alphabetic()));
        found
            .extend(words.filter(|word| word.len() > 1 && !["Parlour", "CSV", "UTC"].contains(word)).map(String::from));
    }
    found
}

#[test]
fn in_arabic_no_page_that_a_pupil_meets_has_a_word_of_english_and_nor_do_its_errors() {
    let server = Server::start();
    let host = server.guest();
    let pupil = server.guest();
    let game = pupil.guess(&pupil.hangman("word,hint\nقطة,تموء"), "قز");
    let game_path = format!("/hangman/games/{}", id(&game));
    let invitation = format!("/hangman/play/{}", game["list"].as_str().unwrap());
    let mut faults = Vec::new();
    let mut look = |client: &Client, method: &str, path: &str, fields: &[(&str, &str)]| {
        let page = in_language(client, "ar", method, path, fields);
        assert!(page.reply.text.contains(r#"<html lang="ar" dir="rtl""#), "{path}");
        assert_eq!(method == "POST" || path.contains("nowhere"), page.reply.status >= 400, "{path}");
        faults.extend(english_in(&page).into_iter().map(|word| format!("{path}: {word}")));
    };
    for path in [
        "/",
        "/hangman",
        "/games",
        "/join",
        "/join/nowhere",
        "/nowhere",
        "/not-you",
        "/sign-in",
        "/sign-up",
        &game_path,
        &invitation,
    ] {
        look(&pupil, "GET", path, &[]);
    }
    look(&pupil, "POST", &game_path, &[("version", "3"), ("letter", "7")]);
    look(&pupil, "POST", &game_path, &[("version", "3"), ("phrase", "!")]);
    look(&pupil, "POST", &invitation, &[("nickname", " ")]);
    look(&pupil, "POST", "/hangman/challenges", &[("phrase", "123")]);
    look(&pupil, "POST", "/sign-in", &[("name", "مريم"), ("password", "x")]);
    look(&pupil, "POST", "/sign-up", &[("name", "مريم"), ("password", "x")]);
    pupil.guess(&game, "طة");
    look(&pupil, "GET", &game_path, &[]);

    for style in ["race", "together", "homework"] {
        let room = Room::open(&host, "قطة", json!({"style": style}));
        let seat = format!("/join/{}", room.code);
        let projector = format!("/{}", room.path(""));
        look(&pupil, "GET", &seat, &[]);
        room.join(&pupil, "مريم");
        look(&server.anonymous(), "POST", &seat, &[("nickname", "مريم")]);
        for step in 0..5 {
            look(&pupil, "GET", &seat, &[]);
            for part in ["", "/players", "/results"] {
                look(&host, "GET", &format!("{projector}{part}"), &[]);
            }
            match step {
                0 => room.play(if style == "homework" { &pupil } else { &host }, "rounds", json!({})),
                1 => room.guess(&pupil, "قز"),
                2 => room.guess(&pupil, "بتثجحخ"),
                3 => room.play(&host, "finish", json!({})),
                _ => break,
            };
        }
    }
    for path in ["/hangman/rooms", "/hangman/rooms/new"] {
        look(&host, "GET", path, &[]);
    }

    let class = Class::make(&server.member("ada"), "4B", &["Ana"]);
    let ana = &class.pupils[0].client;
    class.set(json!({})).complete(ana, &["ox"]);
    ana.finish_round(&ana.start("hangman", json!({})));
    ana.finish_invaders(&ana.start("invaders", json!({})));
    let seats = ["homework", "race"].map(|style| format!("/join/{}/1", class.set(json!({"style": style})).room.code));
    for path in ["/", "/scores", "/account", "/card", "/enrol", &class.page("boards"), &seats[0], &seats[1]] {
        look(ana, "GET", path, &[]);
    }
    let word = format!("/practice/words/{}", id(&ana.get("me/practice")["next"]));
    for step in ["look", "write", "recall", "check"] {
        look(ana, "GET", &format!("{word}?step={step}"), &[]);
    }
    look(ana, "POST", &word, &[("phrase", " ")]);
    look(ana, "GET", "/practice", &[]);
    look(ana, "GET", "/hangman/lists/animals/sheet", &[]);
    for style in ["race", "homework"] {
        let room = class.set_test(json!({"style": style})).room;
        let seat = format!("/join/{}/1", room.code);
        for step in 0..4 {
            look(ana, "GET", &seat, &[]);
            for part in ["", "results", "sheet"] {
                look(&room.host, "GET", &format!("/{}", room.path(part)), &[]);
            }
            match step {
                0 => room.play(if style == "homework" { ana } else { &room.host }, "rounds", json!({})),
                1 => room.play(ana, "guesses", json!({"phrase": "خطأ"})),
                2 => room.play(&room.host, "finish", json!({})),
                _ => break,
            };
        }
    }
    for path in ["/", "/hangman/rooms/new", &class.page("cards")] {
        look(&class.teacher, "GET", path, &[]);
    }
    look(ana, "POST", &class.page("settings"), &[]);
    look(&pupil, "POST", "/enrol", &[("class_code", "2"), ("name", "مريم")]);

    assert_eq!(faults, Vec::<String>::new());
}

#[test]
fn the_api_answers_alike_in_every_language() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
    room.join(&server.guest(), "Mo");
    let refusal = |language| {
        let request = room.host.request("POST", &room.path("players")).header("accept-language", language);
        Reply::of(request.json(&json!({"nickname": "mo"}))).problem(409, "nickname_taken")
    };
    assert_eq!(refusal("de"), refusal("en"));
}
