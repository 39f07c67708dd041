//! The `parlour` command.

/// Requests hand their buffers from thread to thread. With the system allocator, each takes more time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    parlour::cli::run()
}
