use crate::support::stdout;

#[test]
fn completions_know_commands_and_flags() {
    for shell in ["bash", "fish", "powershell", "zsh"] {
        let script = stdout(&["completions", shell]);
        assert!(script.contains("perft") && script.contains("no-open"), "{shell}");
    }
}

#[test]
fn every_command_gets_a_manual_page() {
    let overview = stdout(&["man"]);
    assert!(overview.contains(".TH tabiya 1") && !overview.contains("tabiya\\-help"));
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man pages");
    stdout(&["man", "--out", pages.to_str().unwrap()]);
    let page = std::fs::read_to_string(pages.join("tabiya-train-data.1")).unwrap();
    assert!(page.contains("positions") && page.contains(env!("CARGO_PKG_VERSION")));
}
