//! The site under a path, behind nginx with the settings that the manual gives.

use std::collections::BTreeSet;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use serde_json::json;

use crate::support::{Client, Database, PASSWORD, Page, Room, Server};

struct Site {
    nginx: Child,
    server: Server,
    origin: String,
}

impl Site {
    fn start() -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let origin = format!("http://{address}");
        let server =
            Server::on(&Database::new(), &["--public-url", &format!("{origin}/games"), "--trusted-proxy", "127.0.0.1"]);
        let manual = std::fs::read_to_string("docs/operating.md").unwrap();
        let settings = manual.split("```").find_map(|block| block.strip_prefix("nginx")).unwrap();
        let folders = String::from_iter(
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|it| format!("{it}_temp_path {it};")),
        );
        let configuration = format!(
            "daemon off; master_process off; pid pid; events {{}}
             http {{ access_log off; {folders} server {{ listen {address}; {} }} }}",
            settings.replace("http://127.0.0.1:8080", &server.url)
        );
        std::fs::write(server.database.file("nginx.conf"), configuration).unwrap();
        let mut command = Command::new("nginx");
        let mut nginx = command
            .arg("-p")
            .arg(server.database.folder.path())
            .args(["-c", "nginx.conf", "-e", "stderr"])
            .spawn()
            .unwrap();
        while TcpStream::connect(address).is_err() {
            assert!(nginx.try_wait().unwrap().is_none(), "nginx did not start");
        }
        Self { nginx, server, origin }
    }

    fn visitor(&self) -> Client {
        Client::new(&format!("{}/games", self.origin), "")
    }

    /// Follows every link from some pages, and gives those that it has followed.
    fn crawl(&self, client: &Client, starts: &[String]) -> BTreeSet<String> {
        let mut seen = BTreeSet::new();
        let mut waiting = Vec::from_iter(starts.iter().map(|it| (format!("{}{it}", client.url), String::new())));
        while let Some((url, from)) = waiting.pop() {
            assert!(url.starts_with(&format!("{}/", client.url)), "{from} links to {url}");
            if !seen.insert(url.clone()) {
                continue;
            }
            let page = Page { reply: client.call("GET", &url, ""), path: url };
            assert!(page.reply.status < 400, "{from} links to {}, which is {}", page.path, page.reply.status);
            assert_forms_stay_under_the_path(&page);
            let base = reqwest::Url::parse(&page.path).unwrap();
            for link in links_in(&page) {
                let mut url = base.join(&link).unwrap();
                // Only the manual links to other sites, except that the shelf says where to find more stories.
                let may_leave = page.path.contains("/manual/") || url.host_str() == Some("ifdb.org");
                if may_leave && url.origin() != base.origin() {
                    continue;
                }
                url.set_fragment(None);
                waiting.push((url.into(), page.path.clone()));
            }
        }
        seen
    }
}

fn is_html(page: &Page) -> bool {
    page.reply.header("content-type").contains("html")
}

/// Where an answer leads: its redirect, a page's links and files, or a script's imports.
fn links_in(page: &Page) -> Vec<String> {
    let mut links = vec![page.reply.header("location").to_owned()];
    if is_html(page) {
        links.extend(page.attributes("[href]", "href"));
        links.extend(page.attributes("[src]", "src"));
        links.extend(page.attributes("#to-copy", "value"));
    } else if page.path.ends_with(".js") {
        for import in page.reply.text.split(" from \"").skip(1) {
            if let Some((module, _)) = import.split_once('"') {
                links.push(module.to_owned());
            }
        }
    }
    links.retain(|link| !link.is_empty());
    links
}

fn assert_forms_stay_under_the_path(page: &Page) {
    if !is_html(page) {
        return;
    }
    for action in page.attributes("form", "action") {
        assert!(action.starts_with("/games/") || !action.starts_with('/'), "{} posts to {action}", page.path);
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.nginx.kill().unwrap();
        self.nginx.wait().unwrap();
    }
}

#[test]
#[ignore = "needs nginx"]
fn a_lesson_and_a_flight_work_and_no_link_is_dead() {
    let site = Site::start();
    site.visitor().enter("users", json!({"name": "ada", "password": PASSWORD}));
    site.server.command(&["players", "promote", "ada"]);
    let teacher = site.visitor();
    let signing_in = teacher.request("POST", "/sign-in?next=/scores").form(&[("name", "ada"), ("password", PASSWORD)]);
    let signed_in = crate::support::Reply::of(signing_in.header("origin", &site.origin));
    assert_eq!(signed_in.header("location"), "/games/scores");
    assert!(signed_in.header("set-cookie").contains("Path=/games/"));

    let room = Room::open(&teacher, "ox", json!({"style": "race"}));
    let pupil = room.join(&site.visitor().enter("guests", json!({})), "Mo");
    let mut events = room.events(&pupil);
    room.play(&teacher, "rounds", json!({}));
    assert!(events.any(|view| view["phase"] == "round"));
    room.guess(&pupil, "ox");
    assert_eq!(events.find(|view| view["phase"] != "round").unwrap()["round"]["phrase"], "ox");

    assert_eq!(teacher.finish_invaders(&teacher.start("invaders", json!({})))["status"], "finished");
    teacher.start("invaders", json!({"mode": "live", "online": true}));
    teacher.finish_round(&teacher.start("hangman", json!({"daily": true})));
    teacher.finish_round(&teacher.hangman("yak"));
    let story = teacher.call("POST", "fiction/stories", include_str!("../../content/stories/lost-kite/story.toml"));
    teacher.get(&format!("{}{}", site.origin, story.header("location")));
    teacher.start("fiction", json!({"story": story.expect(201)["id"]}));
    assert_eq!(teacher.items("me/scores?limit=1").len(), 3);

    let seen = site.crawl(&teacher, &["/".into()]);
    for part in [
        "qr.svg",
        "/replays/",
        "invaders/games/",
        "fiction/games/",
        "/edit",
        "/admin/players/~",
        "flight.js",
        "/privacy",
    ] {
        assert!(seen.iter().any(|url| url.contains(part)), "no link has {part}");
    }
    site.crawl(&pupil, &["/".into(), format!("/join/{}", room.code)]);
    site.crawl(&site.visitor(), &["/".into()]);

    assert_eq!(teacher.get("/api/openapi.json")["servers"], json!([{"url": "/games"}]));
    for (path, status) in [("/games", 301), ("/games/metrics", 404), ("/games/%6detrics", 404)] {
        let through_nginx = teacher.call("GET", &format!("{}{path}", site.origin), "");
        assert_eq!(through_nginx.status, status, "{path}");
    }
    for (path, status) in [("/healthz", 200), ("/metrics", 200), ("/hangman", 404), ("/gamesx", 404), ("/games", 307)] {
        let direct = site.server.anonymous().call("GET", path, "");
        assert_eq!(direct.status, status, "{path}");
    }
}
