//! Rebuilds a release when a file is added to a folder that is compiled into it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A debug build reads these folders as it runs, so a change to a style or a translation needs no compile.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        for folder in ["content/languages", "migrations", "static"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
}
