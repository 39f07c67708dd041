//! The Glulx machine beside Glulxe, on a story that Inform compiles.

use std::path::Path;
use std::process::Command;

use crate::support::{Database, parlour_in, run_with_input, text};

const COMMANDS: &str = "arithmetic\ntools\ncount\nsave\ncount\nrestore\ncount\n";

fn compile(folder: &Path) {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/glulx/workshop.inf");
    let output = Command::new("inform6").args(["-G", source, "game.ulx"]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stdout));
}

/// The story marks each line that is its own, so that what an interpreter adds is left out.
fn marked_lines(output: &[u8]) -> Vec<String> {
    text(output).lines().filter_map(|line| Some(line.strip_prefix("= ")?.trim().to_owned())).collect()
}

/// Enter takes the name that Glulxe offers for a save, which is the one that Parlour gives to this story's.
fn glulxe(folder: &Path, commands: &str) -> Vec<String> {
    let commands = commands.replace("save\n", "save\n\n").replace("restore\n", "restore\n\n");
    let mut command = Command::new("glulxe");
    command.arg("game.ulx").env("TERM", "vt100").env("LINES", "200").current_dir(folder);
    run_with_input(command, &format!("{commands}quit\n\n"));
    marked_lines(&std::fs::read(folder.join("log.glkdata")).unwrap())
}

fn ours(folder: &Path, commands: &str) -> Vec<String> {
    marked_lines(&parlour_in(folder, &["fiction", "game.ulx"], &format!("{commands}quit\n")).stdout)
}

#[test]
#[ignore = "needs inform6 and glulxe"]
fn both_print_the_same_and_each_restores_the_others_save() {
    let here = Database::sqlite();
    let there = Database::sqlite();
    let here = here.folder.path();
    let there = there.folder.path();
    for folder in [here, there] {
        compile(folder);
    }
    let expected = glulxe(there, COMMANDS);
    assert!(expected.len() > 20, "{expected:?}");
    assert_eq!(ours(here, COMMANDS), expected);
    assert!(!here.join("log.glkdata").exists(), "a story's files never touch the disk");

    let resumed = ["Ready.", "Back, with 11 and 22.", "Caught 33, with 11.", "Counted 2."];
    assert_eq!(glulxe(here, "restore\ncount\n"), resumed);
    assert_eq!(ours(there, "restore\ncount\n"), resumed);
}
