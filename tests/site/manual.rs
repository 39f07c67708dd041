//! What the documents tell people to type.

use std::process::Command;

use crate::support::{Database, Server, parlour, text};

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
    for expected in ["was found", "Mo,80,1,80", r#""tick":90"#, "You take the umbrella", "max_score"] {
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
