use std::fs::{self, File};
use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use tabiya_chess::{Color, Piece, Position, Role, Setup, Square};

use super::{committed, copy_of_tables, open, position, read_unsealed, seal};
use crate::material::Material;
use crate::source::Source;
use crate::table::{Kind, Table};
use crate::{Fault, Tablebases, Wdl};

const PAWN_ENDING: &str = "4k3/8/4K3/4P3/8/8/8/8 b - -";

fn faults(tables: &Tablebases) -> Vec<(String, Fault)> {
    let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
    tables.left_out().into_iter().map(|table| (name(&table.path), table.fault)).collect()
}

/// `name` is a table's, such as `KRvKP`.
fn random_position(name: &str, rng: &mut Pcg64) -> Position {
    let (white, black) = name.split_once('v').unwrap();
    let letters = format!("{white}{}", black.to_lowercase());
    loop {
        let mut setup = Setup { turn: *Color::ALL.choose(rng).unwrap(), ..Setup::EMPTY };
        for (letter, &square) in
            letters.chars().zip(Square::ALL.choose_multiple(rng, letters.len()))
        {
            setup[square] = Piece::from_letter(letter);
        }
        if let Ok(validated) = setup.validate() {
            return validated.position;
        }
    }
}

/// Most changes go to the header, where every byte steers the prober.
fn mutate(bytes: &mut Vec<u8>, rng: &mut Pcg64) {
    for _ in 0..rng.random_range(1..4) {
        let reach = bytes.len().min(*[32, 256, 2048, usize::MAX].choose(rng).unwrap());
        let place = rng.random_range(0..reach);
        let choices = [0, 255, rng.random(), bytes[place] ^ 1 << rng.random_range(0..8)];
        bytes[place] = *choices.choose(rng).unwrap();
    }
    if rng.random_ratio(1, 20) {
        bytes.truncate(rng.random_range(0..bytes.len()));
    }
}

/// Probes mutants of every table in a folder, with no checksum in the way.
fn probe_mutants(folder: &Path, mutants: usize) {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let (mut rng, mut refused, mut failed, mut answered) = (Pcg64::seed_from_u64(1), 0, 0, 0);
    for file in paths.into_iter().filter_map(crate::file::TableFile::new) {
        let (sound, name) = (fs::read(&file.path).unwrap(), file.material.to_string());
        let positions: Vec<_> = (0..30).map(|_| random_position(&name, &mut rng)).collect();
        for _ in 0..mutants {
            let mut bytes = sound.clone();
            mutate(&mut bytes, &mut rng);
            let Ok(table) = Table::read(Source::Memory(bytes), file.kind, file.material) else {
                refused += 1;
                continue;
            };
            let answers = positions.iter().map(|position| match file.kind {
                Kind::Wdl => table.wdl(position).is_ok(),
                Kind::Dtz => table.dtz(position, *Wdl::ALL.choose(&mut rng).unwrap()).is_ok(),
            });
            answers.for_each(|is_ok| if is_ok { answered += 1 } else { failed += 1 });
        }
    }
    assert!(refused > 100 && failed > 100 && answered > 100, "{refused} {failed} {answered}");
}

#[test]
fn no_content_crashes_a_table() {
    probe_mutants(&committed(), 3000);
}

#[test]
#[ignore = "needs TABIYA_SUITES"]
fn no_content_crashes_a_published_table() {
    probe_mutants(&Path::new(&std::env::var_os("TABIYA_SUITES").unwrap()).join("syzygy"), 1000);
}

#[test]
fn no_content_with_a_fitting_checksum_crashes_a_probe() {
    let (folder, mut rng) = (copy_of_tables(), Pcg64::seed_from_u64(2));
    let mut left_out = 0;
    for round in 0..300 {
        let name = ["KPvK.rtbw", "KPvK.rtbz", "KRvK.rtbw", "KRvK.rtbz"][round % 4];
        let mut bytes = read_unsealed(&committed().join(name));
        mutate(&mut bytes, &mut rng);
        fs::write(folder.path().join(name), seal(bytes)).unwrap();
        let tables = open(folder.path());
        (0..20).for_each(|_| _ = tables.dtz(&random_position(&name[..4], &mut rng)));
        assert!(faults(&tables).iter().all(|fault| *fault == (name.into(), Fault::Damaged)));
        left_out += tables.left_out().len();
        fs::copy(committed().join(name), folder.path().join(name)).unwrap();
    }
    assert!((50..250).contains(&left_out), "{left_out}");
}

#[test]
fn table_with_one_changed_byte_is_named_and_left_out() {
    let folder = copy_of_tables();
    let path = folder.path().join("KPvK.rtbw");
    let sound = fs::read(&path).unwrap();
    for place in (0..sound.len()).step_by(97).chain([1672, 1719, sound.len() - 1]) {
        let mut bytes = sound.clone();
        bytes[place] ^= 4;
        fs::write(&path, bytes).unwrap();
        let tables = open(folder.path());
        assert_eq!(faults(&tables), [("KPvK.rtbw".into(), Fault::Damaged)], "{place}");
        assert_eq!(tables.wdl(&position(PAWN_ENDING)), None);
        assert_eq!(tables.wdl(&position("8/8/8/8/8/2k5/8/KR6 w - -")), Some(Wdl::Win));
    }
}

#[test]
fn empty_short_or_misnamed_file_is_left_out() {
    let folder = copy_of_tables();
    let read = |name| fs::read(committed().join(name)).unwrap();
    let short = read("KRvK.rtbw")[..80].to_vec();
    for bytes in [Vec::new(), short, read("KQvK.rtbw"), read("KRvK.rtbz"), read("KPvK.rtbw")] {
        fs::write(folder.path().join("KRvK.rtbw"), bytes).unwrap();
        assert_eq!(faults(&open(folder.path())), [("KRvK.rtbw".into(), Fault::Damaged)]);
    }
}

#[test]
fn sound_copy_stands_in_for_a_damaged_table() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KPvK.rtbw"), "").unwrap();
    let tables = Tablebases::open(std::env::join_paths([folder.path(), &committed()]).unwrap());
    assert_eq!(tables.unwrap().wdl(&position(PAWN_ENDING)), Some(Wdl::Loss));
}

#[test]
fn table_that_changes_after_opening_is_left_out() {
    // A padded table is too large to be kept in memory, so it is read at each probe.
    for (padding, is_probed_first) in [(0, false), (1 << 20, false), (1 << 20, true)] {
        for length in [0, 3000, 2 << 20] {
            let folder = copy_of_tables();
            let path = folder.path().join("KPvK.rtbw");
            fs::write(&path, seal([read_unsealed(&path), vec![0; padding]].concat())).unwrap();
            let tables = open(folder.path());
            if is_probed_first {
                assert_eq!(tables.wdl(&position(PAWN_ENDING)), Some(Wdl::Loss));
            }
            File::options().write(true).open(&path).unwrap().set_len(length).unwrap();
            assert_eq!(tables.wdl(&position(PAWN_ENDING)), None);
            assert_eq!(faults(&tables), [("KPvK.rtbw".into(), Fault::Changed)]);
        }
    }
}

#[test]
fn only_a_tables_name_is_taken_for_one() {
    for name in ["", "KvK", "KQvQ", "KKvK", "KQvKvK", "KXvK", "KQQQQvKRR", "KéévK"] {
        assert_eq!(Material::from_name(name), None, "{name}");
    }
    let material = Material::from_name("KNvKPQ").unwrap();
    assert_eq!(material.count(Role::Knight.of(Color::White)), 1);
    assert_eq!(material.normalised().to_string(), "KQPvKN");
}
