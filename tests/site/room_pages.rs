//! A room's pages, as a browser without JavaScript has them.

use scraper::{Html, Selector};
use serde_json::json;

use crate::support::{Client, Database, Page, Reply, Room, Server};

pub fn join(browser: &Client, code: &str, nickname: &str) -> Page {
    Page::at(browser, "/join").send(browser, "[name=code]", &[("code", code), ("nickname", nickname)])
}

#[test]
fn until_a_race_is_over_no_view_event_or_page_but_a_winners_holds_the_phrase() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "word,hint\nwalrus,It has tusks", json!({"style": "race"}));
    let winner = room.join(&server.guest(), "Win");
    let loser = room.join(&server.guest(), "Lose");
    let slow = room.join(&server.guest(), "Slow");
    room.join(&room.host, "Teacher");
    room.play(&room.host, "rounds", json!({}));
    room.guess(&winner, "walrus");
    room.guess(&room.host, "walrus");
    room.guess(&loser, "bcdfghj");

    let projector = format!("/{}", room.path(""));
    let winners = format!("/join/{}/1", room.code);
    let losers = format!("/join/{}/2", room.code);
    let slows = format!("/join/{}/3", room.code);

    let first_event = |client, path: &str| Room::events_at(client, &format!("{path}/events")).next().unwrap();
    let all_that_shows = || {
        let mut shown = Vec::new();
        for (client, page) in [(&loser, &losers), (&slow, &slows), (&room.host, &projector)] {
            let drawn = Html::parse_fragment(first_event(client, page)["html"].as_str().unwrap());
            shown.extend([Page::at(client, page).all("html").concat(), drawn.root_element().text().collect()]);
        }
        for pupil in [&loser, &slow] {
            shown.extend([room.view(pupil), first_event(pupil, &room.path(""))].map(|view| view.to_string()));
        }
        let reports = [room.path("results"), room.path("results.csv"), format!("{projector}/results")];
        shown.extend(reports.map(|path| room.host.call("GET", &path, "").text));
        shown.iter().map(|text| text.contains("walrus")).collect::<Vec<_>>()
    };
    assert_eq!(all_that_shows(), [false; 13]);
    assert_eq!(Page::at(&room.host, &projector).all(".place").concat(), "");
    assert!(Page::at(&winner, &winners).says("It was “walrus”"));
    assert!(!Page::at(&loser, &losers).says("tusks"));
    room.play(&room.host, "reveal", json!({}));
    assert_eq!(all_that_shows(), [true; 13]);
}

#[test]
fn a_form_from_an_earlier_board_plays_nothing_and_a_wrong_one_keeps_what_was_typed() {
    let server = Server::start();
    let room = Room::open(&server.guest(), "ox\nax\nex", json!({"style": "race"}));
    let pupil = server.anonymous();
    let refused = join(&pupil, "CCC CCC", "<b>Mo");
    assert_eq!(refused.reply.status, 404);
    assert_eq!(refused.all("main input:not([type])"), ["CCC CCC", "<b>Mo"]);
    let lobby = join(&pupil, &room.code.to_lowercase(), "<b>Mo");
    assert_eq!(lobby.all("h1 bdi"), vec!["<b>Mo".to_owned()]);
    assert!(lobby.all("noscript")[0].contains("refresh"));

    let projector = Page::at(&room.host, &format!("/{}", room.path("")));
    assert_eq!(projector.all("#names bdi"), ["<b>Mo"]);
    let twice = [(); 2].map(|()| projector.send(&room.host, "#next", &[("action", "next")]));
    assert!(twice[1].says("Round 1 of 3"));
    let board = Page::at(&pupil, &lobby.path);
    assert!(!board.reply.text.contains("http-equiv"), "a refresh would wipe a phrase that is being typed");
    let twice = [(); 2].map(|()| board.send(&pupil, ".keyboard", &[("letter", "z")]));
    assert_eq!(twice[1].all("#score"), ["-5"]);
    assert_eq!(twice[1].send(&pupil, "[name=phrase]", &[("phrase", "123")]).all("[aria-invalid]"), ["123"]);
    room.play(&room.host, "rounds", json!({}));
    assert_eq!(twice[1].send(&pupil, ".keyboard", &[("letter", "q")]).all("#score"), ["-5"]);
}

#[test]
fn a_closing_time_is_in_the_browsers_zone_and_one_in_the_past_is_refused_at_its_field() {
    let server = Server::start();
    let host = server.anonymous();
    let setup = Page::at(&host, "/hangman").follow(&host, "Play with a class");
    let open = |time: &str| {
        let fields = [
            ("list", "animals"),
            ("style", "homework"),
            ("closes_at", time),
            ("closes_at_offset", "-330"),
            ("teams", "3"),
        ];
        Page::post(&host, &setup.path, &fields)
    };
    assert_eq!(open("2020-01-01T09:00").all("[aria-invalid]"), ["2020-01-01T09:00"]);
    let day = setup.all("[name=closes_at]")[0][..10].to_owned();
    let projector = open(&format!("{day}T09:00"));
    assert_eq!(host.get(&projector.path[1..])["closes_at"], format!("{day}T14:30:00Z"));
    assert_eq!(Page::at(&server.anonymous(), &projector.path).all("main button"), ["Join"]);
}

/// What a camera would read in the image, whose path has a square for each dark module.
fn scan(image: &str) -> String {
    let svg = Html::parse_fragment(image);
    let path = Selector::parse("path").unwrap();
    let corner = |square: &str| {
        let (x, y) = square.split('h').next()?.split_once(',')?;
        Some((x.parse::<usize>().ok()?, y.parse::<usize>().ok()?))
    };
    let dark: Vec<_> = svg.select(&path).next().unwrap().attr("d").unwrap().split('M').filter_map(corner).collect();
    let margin = dark[0].0;
    let last = dark.iter().map(|it| it.0).max().unwrap();
    let grid = rqrr::SimpleGrid::from_func(last + 1 - margin, |x, y| dark.contains(&(x + margin, y + margin)));
    rqrr::Grid::new(grid).decode().unwrap().1
}

#[test]
fn the_screen_gives_an_address_that_phones_can_reach_or_says_what_to_do() {
    for (flags, host_header, root, advice) in [
        (&[][..], "localhost:8080", "http://localhost:8080", Some("--listen 0.0.0.0:")),
        (&[], "classroom:8080", "http://classroom:8080", None),
        (&["--public-url", "https://games.example.org"], "127.0.0.1", "https://games.example.org", None),
    ] {
        let server = Server::on(&Database::new(), flags);
        let room = Room::open(&server.guest(), "ox", json!({"style": "race"}));
        let get =
            |part| Reply::of(room.host.request("GET", &format!("/{}", room.path(part))).header("host", host_header));
        let page = Page::after(&room.host, "", get(""));
        assert_eq!(page.all("#address"), [format!("{}/join", root.split("//").last().unwrap())]);
        assert!(advice.is_none_or(|advice| page.says(advice)));
        assert_eq!(page.all("#reach").len(), advice.iter().len());
        assert_eq!(page.all("#code"), vec![room.code.clone()]);
        let view = Reply::of(room.host.request("GET", &room.path("")).header("host", host_header)).expect(200);
        let link = scan(&get("qr.svg").text);
        assert_eq!(link, view["url"]);
        assert!(link.starts_with(&format!("{root}/join/{}?key=", room.code)), "{link}");
    }
}
