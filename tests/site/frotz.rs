//! The Z-machine beside Frotz, on a story that Inform compiles.

use std::path::Path;
use std::process::Command;

use crate::support::{Database, parlour_in, run_with_input, text};

const COMMANDS: &str = "sums\ntree\nlamp\nnames\nTake the lamp, please.\ncount\nsave\ncount\nrestore\ncount\n";

fn compile(folder: &Path, version: u8) {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/zcode/workshop.inf");
    let flag = format!("-v{version}");
    let output = Command::new("inform6").args([&flag, "-e", source, "story.z"]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stdout));
}

/// The story marks each line that is its own, so that what an interpreter adds is left out.
fn marked_lines(output: &[u8]) -> Vec<String> {
    text(output).lines().filter_map(|line| Some(line.split_once("= ")?.1.trim().to_owned())).collect()
}

fn frotz(folder: &Path, commands: &str) -> Vec<String> {
    let commands = commands.replace("save\n", "save\nstory.qzl\n").replace("restore\n", "restore\nstory.qzl\n");
    let mut command = Command::new("dfrotz");
    command.args(["-q", "-m", "-p", "-w", "200", "story.z"]).current_dir(folder);
    marked_lines(&run_with_input(command, &format!("{commands}quit\n")).stdout)
}

fn ours(folder: &Path, commands: &str) -> Vec<String> {
    marked_lines(&parlour_in(folder, &["fiction", "story.z"], &format!("{commands}quit\n")).stdout)
}

#[test]
#[ignore = "needs inform6 and dfrotz"]
fn both_print_the_same_and_each_restores_the_others_save() {
    for version in [3, 4, 5, 7, 8] {
        let here = Database::sqlite();
        let there = Database::sqlite();
        let here = here.folder.path();
        let there = there.folder.path();
        for folder in [here, there] {
            compile(folder, version);
        }
        let expected = frotz(there, COMMANDS);
        assert!(expected.len() > 30, "{expected:?}");
        assert_eq!(ours(here, COMMANDS), expected, "version {version}");

        let resumed = ["Ready.", "Back, with 11 and 22.", "Counted 2. The lamp is in the crate."];
        assert_eq!(frotz(here, "restore\ncount\n"), resumed, "version {version}");
        assert_eq!(ours(there, "restore\ncount\n"), resumed, "version {version}");
    }
}
