//! The `parlour` command.

/// Requests hand their buffers from thread to thread, which costs the system allocator a sixth of all the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    parlour::cli::run()
}
