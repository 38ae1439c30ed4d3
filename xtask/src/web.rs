//! Building the static site and the npm package.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The network's kernels need SIMD, and the deepest search more than the usual megabyte of stack.
const FLAGS: &str = "-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=4194304";
/// Mostly the network. The page shows its board while the engine downloads.
const MAX_COMPRESSED_BYTES: usize = 5_000_000;

#[derive(clap::Args)]
pub struct Web {
    /// Leave out link-time optimisation: sooner done, but larger and slower
    #[arg(long)]
    quick: bool,
    /// A folder with the cargo and rustc to compile with, if the usual ones lack the target
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

impl Web {
    pub fn build(&self, root: &Path) -> anyhow::Result<()> {
        let target = root.join("target");
        let module = self.compile(root, &target)?;
        let (site, package) = (target.join("web/site"), target.join("web/npm"));
        for stale in [&site, &package].into_iter().filter(|folder| folder.exists()) {
            fs::remove_dir_all(stale)
                .with_context(|| format!("cannot clear {}", stale.display()))?;
        }
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).out_name("tabiya").web(true)?.typescript(true);
        bindgen.remove_name_section(true).remove_producers_section(true);
        bindgen.omit_default_module_path(false).generate(package.join("engine"))?;

        let ui = root.join("crates/web/ui");
        let is_served = |path: &Path| path.extension().is_some_and(|it| it != "ts");
        copy(&ui, &site, &is_served)?;
        copy(&package.join("engine"), &site.join("engine"), &is_served)?;
        replace(&site.join("index.html"), r#"data-backend="server""#, r#"data-backend="workers""#)?;

        copy(&root.join("crates/wasm/package"), &package, &|_| true)?;
        copy(&ui, &package, &|path| {
            path.ends_with("protocol.d.ts") || path.ends_with("backend/worker.js")
        })?;
        replace(&package.join("package.json"), "0.0.0", env!("CARGO_PKG_VERSION"))?;
        for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
            fs::copy(root.join(licence), package.join(licence))?;
        }

        let size = files(&site)?
            .iter()
            .map(|file| compressed_size(file))
            .sum::<anyhow::Result<usize>>()?;
        println!("static site: {} ({} kB with gzip)", site.display(), size / 1000);
        println!("npm package: {}", package.display());
        ensure!(
            size < MAX_COMPRESSED_BYTES,
            "the site must stay under {MAX_COMPRESSED_BYTES} bytes"
        );
        Ok(())
    }

    fn compile(&self, root: &Path, target: &Path) -> anyhow::Result<PathBuf> {
        let profile = if self.quick { "wasm-quick" } else { "wasm" };
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        if let Some(folder) = &self.toolchain {
            let (folder, path) =
                (std::path::absolute(folder)?, env::var_os("PATH").unwrap_or_default());
            cargo = Command::new(folder.join("cargo"));
            cargo.env("RUSTC", folder.join("rustc"));
            cargo
                .env("PATH", env::join_paths([folder].into_iter().chain(env::split_paths(&path)))?);
        }
        let status = cargo
            .args(["build", "--locked", "--package", "tabiya-wasm", "--target", TARGET])
            .args(["--profile", profile, "--target-dir"])
            .arg(target)
            .env("RUSTFLAGS", FLAGS)
            .current_dir(root)
            .status()
            .context("cannot run cargo")?;
        ensure!(status.success(), "the build failed; it needs `rustup target add {TARGET}`");
        Ok(target.join(TARGET).join(profile).join("tabiya_wasm.wasm"))
    }
}

fn files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        found.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    Ok(found)
}

fn copy(from: &Path, to: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> anyhow::Result<()> {
    for file in files(from)?.iter().filter(|file| is_wanted(file)) {
        let copy = to.join(file.strip_prefix(from)?);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(file, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
    }
    Ok(())
}

fn replace(file: &Path, old: &str, new: &str) -> anyhow::Result<()> {
    let text = fs::read_to_string(file)?;
    ensure!(text.contains(old), "{} no longer has {old}", file.display());
    Ok(fs::write(file, text.replacen(old, new, 1))?)
}

fn compressed_size(file: &Path) -> anyhow::Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&fs::read(file)?)?;
    Ok(encoder.finish()?.len())
}
