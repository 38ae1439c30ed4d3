//! Embedding another network, as `make EVALFILE=` does.

#[expect(dead_code, reason = "only cargo calls its `main`")]
#[path = "../build.rs"]
mod build;

use std::fs;
use std::path::Path;

use tabiya_nnue::Network;

#[test]
fn chosen_file_is_the_built_in_network() {
    assert!(Network::shipped().to_bytes() == fs::read(env!("TABIYA_NETWORK")).unwrap());
}

#[test]
fn evalfile_is_found_from_the_workspace_and_must_be_a_network() {
    let workspace = Path::new(env!("CARGO_TARGET_TMPDIR")).join("evalfile");
    let (folder, mut bytes) = (workspace.join("crates/nnue"), Network::shipped().to_bytes());
    fs::create_dir_all(&workspace).unwrap();
    let own = workspace.join("own net");
    fs::write(&own, &bytes).unwrap();
    bytes[100] ^= 1;
    fs::write(workspace.join("damaged"), &bytes).unwrap();

    let choose = |given: &str| build::choose(&folder, Path::new(given));
    assert_eq!(choose(""), Ok(folder.join("shipped.nnue")));
    assert_eq!(choose("own net"), Ok(own.clone()));
    assert_eq!(choose(own.to_str().unwrap()), Ok(own));
    assert!(choose("damaged").unwrap_err().contains("is damaged"));
    assert!(choose("absent").unwrap_err().contains("absent"));
}
