fn main() -> std::process::ExitCode {
    roce_triage::collect::ssh::serve_as_helper().unwrap_or_else(roce_triage::app::main)
}
