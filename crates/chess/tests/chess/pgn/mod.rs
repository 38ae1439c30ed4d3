mod dialects;
mod encodings;
mod faults;
mod languages;
mod other_rules;
mod properties;
mod reading;
mod tree;
mod writing;

use tabiya_chess::pgn::{Reader, Tree};

fn tree(text: &str) -> Tree {
    text.parse().unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

/// What the writer makes of a game's movetext, on one line.
fn movetext(tree: &Tree) -> String {
    tree.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

/// Each game's movetext, or its error.
fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    Reader::new(file.as_ref())
        .map(|game| game.map_or_else(|error| error.to_string(), |tree| movetext(&tree)))
        .collect()
}

fn trees(file: impl AsRef<[u8]>) -> Vec<Tree> {
    Reader::new(file.as_ref()).collect::<Result<_, _>>().unwrap()
}
