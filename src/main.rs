//! The `parlour` command.

/// Requests hand their buffers from thread to thread. With the system allocator, about a tenth fewer are answered.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    parlour::cli::run()
}
