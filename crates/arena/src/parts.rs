//! The files that make up an engine.

use std::ffi::OsStr;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use twox_hash::XxHash64;

use crate::{Engine, Error, Host};

/// Files among an engine's arguments and options that are part of it, as a log is not.
const PROGRAMS: &[&str] =
    &["exe", "dll", "pyd", "wasm", "jar", "py", "js", "mjs", "sh", "rb", "pl", "lua"];
const NETWORKS: &[&str] = &["nnue", "nn", "net", "bin", "pb", "gz", "onnx", "pt", "safetensors"];

/// How machine code starts on Linux, Windows and macOS.
const BINARIES: &[&[u8]] = &[b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// The program, and the programs and networks that its arguments and options name.
pub fn files(engine: &Engine, host: &Host) -> Result<Vec<PathBuf>, Error> {
    let command = host.command(engine)?;
    let folder = command.get_current_dir().unwrap_or(Path::new("."));
    let values = engine.options.iter().map(|(_, value)| &**value);
    let words = command.get_args().filter_map(OsStr::to_str).chain(values);
    // A file may also be named as in `--net=FILE`.
    let names = words.flat_map(|word| [Some(word), word.split_once('=').map(|parts| parts.1)]);
    let named = names.flatten().map(|name| folder.join(name)).filter(|path| is_part(path));
    Ok([command.get_program().into()].into_iter().chain(named).collect())
}

fn is_part(path: &Path) -> bool {
    match path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase) {
        Some(kind) if PROGRAMS.contains(&&*kind) || NETWORKS.contains(&&*kind) => path.is_file(),
        // The real engine, behind `nice` or `taskset`.
        _ => path.is_file() && (is_binary(path) || starts_with(path, &[b"#!"])),
    }
}

/// Whether a file is machine code, which is built anew for each kind of machine.
pub fn is_binary(path: &Path) -> bool {
    starts_with(path, BINARIES)
}

/// Programs are known by their first bytes, since some file systems mark every file as executable.
fn starts_with(path: &Path, magics: &[&[u8]]) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && magics.iter().any(|magic| start.starts_with(magic))
}

/// One hash of the files' contents.
pub fn hash(paths: &[PathBuf]) -> u64 {
    let mut hasher = XxHash64::default();
    for path in paths {
        // A program may be run by those who may not read it.
        let _ = hash_file(path, &mut hasher);
    }
    hasher.finish()
}

fn hash_file(path: &Path, hasher: &mut impl Hasher) -> io::Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, File::open(path)?);
    while let bytes @ [_, ..] = input.fill_buf()? {
        let length = bytes.len();
        hasher.write(bytes);
        input.consume(length);
    }
    Ok(())
}
