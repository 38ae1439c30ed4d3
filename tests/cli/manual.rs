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
    assert!(stdout(&["man"]).contains(".TH tabiya 1"));
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man pages");
    stdout(&["man", "--out", pages.to_str().unwrap()]);
    assert!(
        std::fs::read_to_string(pages.join("tabiya-train-data.1")).unwrap().contains("positions")
    );
}
