//! The manual: its pages on the site, and what it tells people to type.

use std::collections::BTreeMap;
use std::process::Command;

use reqwest::Url;

use crate::support::{Database, Page, Server, parlour, text};

fn blocks(document: &str, language: &str) -> Vec<String> {
    let document = std::fs::read_to_string(document).unwrap();
    document
        .split("```")
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
        .collect()
}

#[test]
#[ignore = "needs bash and curl"]
fn the_curl_examples_work_when_pasted() {
    let server = Server::start();
    let script = blocks("docs/api.md", "sh").concat().replace("http://127.0.0.1:8080", &server.url);
    let script = format!("set -e -o pipefail\ncurl() {{ command curl --fail-with-body \"$@\"; }}\n{script}");
    let ran = Command::new("bash").args(["-c", &script]).current_dir(&server.database.folder).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    for expected in ["was found", "Mo,80,1,80", "Ana,1", "due_at", r#""tick":90"#, "You take the umbrella", "max_score"]
    {
        assert!(text(&ran.stdout).contains(expected), "{expected} is missing from {ran:?}");
    }
}

#[test]
fn the_story_that_the_authors_guide_builds_is_proved() {
    let folder = Database::sqlite();
    let file = folder.file("story.toml");
    std::fs::write(&file, blocks("docs/writing-stories.md", "toml").concat()).unwrap();
    let checked = parlour(&["story", "check", file.to_str().unwrap()], "");
    assert!(checked.status.success() && text(&checked.stdout).starts_with("Proved"), "{checked:?}");
}

#[test]
fn every_link_in_the_manual_leads_to_a_page_and_a_heading_that_exist() {
    let server = Server::start();
    let reader = server.anonymous();
    let front = Page::at(&reader, "/").follow(&reader, "Manual");
    let mut pages = BTreeMap::new();
    for link in links_on(&front, &server) {
        pages.insert(link.path().to_owned(), Page::at(&reader, link.path()));
    }
    assert!(pages["/manual/writing-stories"].all("h1") == ["Writing stories"]);
    assert!(pages.len() >= 12, "{:?}", pages.keys());
    pages.insert(front.path.clone(), front);

    for page in pages.values() {
        assert_eq!(page.reply.status, 200, "{}", page.path);
        for link in links_on(page, &server) {
            if link.path().starts_with("/examples/") {
                assert_eq!(reader.call("GET", link.path(), "").status, 200, "{} links to {link}", page.path);
                continue;
            }
            let target = pages.get(link.path()).unwrap_or_else(|| panic!("{} links to {link}", page.path));
            let headings = target.attributes("article [id]", "id");
            let has_heading = link.fragment().is_none_or(|wanted| headings.iter().any(|id| id == wanted));
            assert!(has_heading, "{} links to {link}", page.path);
        }
        for picture in page.attributes("article img", "src") {
            let answer = reader.request("GET", &format!("/manual/{picture}")).send().unwrap();
            assert_eq!(answer.headers()["content-type"], "image/png", "{picture}");
        }
    }
    assert_eq!(Page::at(&reader, "/manual/nothing").reply.status, 404);
}

/// The links in a page of the manual that stay on the site.
fn links_on(page: &Page, server: &Server) -> Vec<Url> {
    let address = Url::parse(&format!("{}{}", server.url, page.path)).unwrap();
    let links = page.attributes("article a", "href").into_iter().map(|link| address.join(&link).unwrap());
    links.filter(|link| link.origin() == address.origin()).collect()
}
