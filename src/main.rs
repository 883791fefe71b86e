fn main() -> std::process::ExitCode {
    ssh_arcade::run()
}
