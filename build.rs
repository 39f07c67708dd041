//! Rebuilds the binary when a file is added to a folder that is compiled into it.

fn main() {
    for folder in ["content", "migrations", "static"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
