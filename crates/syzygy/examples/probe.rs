//! Prints the WDL and the DTZ of each FEN on standard input, or `-` where the tables do not know.
//!
//! `cargo run --example probe FOLDERS < positions.fen`

use std::error::Error;
use std::{env, io};

use tabiya_chess::Position;
use tabiya_syzygy::Tablebases;

fn main() -> Result<(), Box<dyn Error>> {
    let tables = Tablebases::open(env::args_os().nth(1).ok_or("name the tables' folders")?)?;
    tables.wait_until_verified();
    let show = |number: Option<i32>| number.map_or("-".into(), |number| number.to_string());
    for line in io::stdin().lines() {
        let position = Position::from_fen(&line?)?;
        let wdl = tables.wdl(&position).map(|wdl| wdl as i32);
        println!("{} {}", show(wdl), show(tables.dtz(&position)));
    }
    tables.left_out().iter().for_each(|table| eprintln!("{table}"));
    Ok(())
}
