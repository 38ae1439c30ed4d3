//! `tabiya web`

use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use tabiya_fairy::AnyVariant;
use tabiya_web::{Host, Server};

use super::library::LibraryPath;
use super::variants::read_catalog;
use crate::{arguments, terminal};

/// Browsers keep the key and the settings by address, so the port is the same each time.
const DEFAULT_PORT: u16 = 6464;

/// Play, analyse, review and invent pieces in the browser
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya web --port 8080 --no-open")]
pub struct Web {
    /// The port to serve on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// The address to serve on; 0.0.0.0 lets anyone on the network use the engine, but not the library
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// A host name to answer to, beside localhost and numeric addresses
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Threads for one search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Start with a game of this variant; `tabiya variants list` gives the names
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Offer this file's variants too; if it has only one, start with that
    #[arg(long, value_name = "FILE.ini")]
    variant_file: Option<PathBuf>,
    #[command(flatten)]
    library: LibraryPath,
}

impl Web {
    pub fn run(self) -> anyhow::Result<()> {
        let mut host = Host::default();
        host.threads = arguments::threads_or_cores(self.threads);
        (host.variant, host.definitions) = self.variants()?;
        let mut server = Server::bind(SocketAddr::new(self.host, self.port), host)
            .map_err(|error| self.explain(&error))?;
        self.allow_host.iter().for_each(|name| server.allow_name(name));
        self.library.open_or_create().map_err(|it| self.library.name_file(it))?;
        let path = self.library.path()?;
        let key =
            key(&path).with_context(|| format!("cannot keep a key beside {}", path.display()))?;
        server.share_library(path.clone(), key.clone(), self.library.played_games());

        let mut address = server.address()?;
        if !self.host.is_loopback() {
            terminal::warning("anyone who can reach this machine can use its engine");
        }
        if self.host.is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let url = format!("http://{address}/?key={key}");
        writeln!(io::stdout(), "{url}")?;
        terminal::note(format_args!(
            "Ctrl-C stops the server. The link's key opens your library, {}.",
            path.display()
        ));
        if !self.no_open
            && let Err(error) = open_privately(&url, &path)
        {
            terminal::warning(format_args!(
                "no browser could be opened ({error:#}); open the link above"
            ));
        }
        server.run().context("the server stopped")
    }

    /// The first game's variant and the file's text, checked here so that a fault names the file.
    fn variants(&self) -> anyhow::Result<(Option<String>, Option<String>)> {
        let (catalog, definitions) = read_catalog(self.variant_file.as_deref())?;
        catalog.faults().iter().for_each(terminal::warning);
        let in_file: Vec<&str> = catalog.names_in_file().collect();
        let name =
            self.variant.as_deref().or(in_file.first().copied().filter(|_| in_file.len() == 1));
        let variant = name.map(|name| AnyVariant::named(&catalog, name)).transpose()?;
        Ok((variant.filter(|it| *it != AnyVariant::CHESS).map(|it| it.name().into()), definitions))
    }

    fn explain(&self, error: &io::Error) -> anyhow::Error {
        let Web { port, host, .. } = self;
        match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "port {port} is in use. If Tabiya is already running, open \
                 http://127.0.0.1:{port}/; otherwise choose another port with --port"
            ),
            ErrorKind::AddrNotAvailable => anyhow!("{host} is not an address of this machine"),
            _ => anyhow!("cannot serve on port {port} of {host}: {error}"),
        }
    }
}

/// It is kept, so that a browser stays known after a restart, but not in the library, which may be
/// shared.
fn key(library: &Path) -> io::Result<String> {
    let (path, mut bytes) =
        (std::path::absolute(library.with_added_extension("tabiya-key"))?, [0; 16]);
    if !path.exists() {
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        let mut file = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
        write!(file, "1 {:032x}", u128::from_le_bytes(bytes))?;
        file.as_file().sync_all()?;
        // Another server may have made one meanwhile.
        let _ = file.persist_noclobber(&path);
    }
    let text = std::fs::read_to_string(&path)?;
    let key = text
        .trim()
        .strip_prefix("1 ")
        .filter(|key| key.len() == 32 && key.bytes().all(|it| it.is_ascii_hexdigit()));
    key.map(Into::into)
        .ok_or_else(|| io::Error::other(format!("{} holds no key; remove it", path.display())))
}

/// Other users can see a browser's arguments, so it is given a private file that leads to the link.
fn open_privately(url: &str, library: &Path) -> anyhow::Result<()> {
    let path = std::path::absolute(library.with_added_extension("tabiya-open.html"))?;
    let mut page = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
    write!(
        page,
        r#"<!doctype html><meta http-equiv="refresh" content="0;url={url}"><a href="{url}">Tabiya</a>"#
    )?;
    page.persist(&path)?;
    Ok(open::that_detached(path)?)
}
