fn main() -> std::process::ExitCode {
    roce_triage::app::main()
}
