//! Turns the manual into HTML, and has a release rebuilt when a file is added to a folder that is compiled into it.

mod manual;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=docs");
    // A debug build reads these folders as it runs, so a change to a style or a translation needs no compile.
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        for folder in ["content/languages", "migrations", "static"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out_dir.join("manual.rs"), manual::pages_as_rust()?)
}
