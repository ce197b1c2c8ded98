/// A large replay makes millions of small allocations on several threads.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    roce_triage::collect::ssh::serve_as_helper().unwrap_or_else(roce_triage::app::main)
}
