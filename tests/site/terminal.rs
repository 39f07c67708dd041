//! The terminal games and the story checker.

use crate::support::{Database, parlour, text};

#[test]
fn hangman_asks_for_a_file_until_one_reads() {
    let folder = Database::sqlite();
    let file = folder.file("phrases.txt");
    std::fs::write(&file, "\u{feff}THE WIGGLES\r\n").unwrap();
    let typed = format!("missing.txt\n{}\ni\nm\n7\nthe wiggles\nmaybe\nn\n", file.display());
    let played = parlour(&["hangman"], &typed);
    assert!(played.status.success());
    insta::assert_snapshot!(text(&played.stdout).replace("No such file or directory (os error 2)", "…"));
}

#[test]
fn each_demo_prints_its_transcript() {
    for story in ["lost-kite", "stopped-minute", "puddocks-count"] {
        let demo = std::fs::read_to_string(format!("content/stories/{story}/demo.txt")).unwrap();
        let played = parlour(&["fiction", "-e", "--seed", "1", story], &demo);
        assert!(played.status.success() && text(&played.stdout).contains("have won"));
        insta::assert_snapshot!(story, text(&played.stdout));
    }
}

#[test]
fn the_checker_names_file_and_line_and_fails_unless_it_proves() {
    let folder = Database::sqlite();
    let file = folder.file("story.toml").display().to_string();
    let check = |from, to| {
        std::fs::write(&file, include_str!("../../content/stories/lost-kite/story.toml").replacen(from, to, 1))
            .unwrap();
        parlour(&["story", "check", &file], "")
    };
    assert!(check("", "").status.success());
    let misspelt = check("start = \"garden\"", "start = \"gardn\"");
    assert!(!misspelt.status.success(), "{misspelt:?}");
    assert!(text(&misspelt.stderr).starts_with(&format!("{file}:9: error: ")), "{misspelt:?}");
    let trap = "[[rules]]\non = \"jump\"\nif = \"at garden\"\ndo = \"remove axe\"\nsay = \"Crash.\"\n\n[[rules]]";
    let stuck = check("[[rules]]", trap);
    let printed = text(&stuck.stdout);
    assert!(!stuck.status.success(), "{stuck:?}");
    assert!(printed.contains("sets this rule off.\nDead end"), "{stuck:?}");
    assert!(printed.contains("  jump\nIt has 7 places"), "{stuck:?}");
}
