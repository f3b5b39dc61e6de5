//! `host`: finds the site, and starts the server.

use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use axum::http::HeaderName;

use super::Failure;
use crate::server::{self, Inside, Options, Source};

const USUAL_FOLDERS: [&str; 3] = ["www", "dist/site", "."];

#[derive(clap::Args)]
pub(super) struct Host {
    /// The address and port. 0.0.0.0:24474 lets the home network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:24474")]
    listen: SocketAddr,
    /// The built site [default: the one inside the program, or else www, dist/site or the present folder]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Believe this header about a client's address, such as CF-Connecting-IP. Only for a server
    /// that nothing but its proxy can reach [default: X-Forwarded-For, from a private address]
    #[arg(long, value_name = "NAME")]
    address_header: Option<HeaderName>,
}

impl Host {
    pub(super) fn run(self, inside: Inside, out: &mut dyn Write) -> Result<(), Failure> {
        let site = if self.site.is_none() && !inside.is_empty() {
            Source::Inside(inside)
        } else {
            Source::Folder(self.folder()?)
        };
        let options = Options { listen: self.listen, site, address_header: self.address_header };
        Ok(server::run(options, out)?)
    }

    fn folder(&self) -> Result<PathBuf, Failure> {
        let is_built = |it: &&Path| it.join("index.html").is_file() && it.join("pkg").is_dir();
        let usual = || USUAL_FOLDERS.map(Path::new).into_iter().find(is_built);
        let Some(site) = self.site.as_deref().or_else(usual) else {
            return Err(Failure::of(
                "found no built site here: make one with ./dev dist, and give it with --site",
            ));
        };
        let found = site.canonicalize().ok().filter(|it| it.join("index.html").is_file());
        Ok(found.ok_or_else(|| format!("--site: {} has no index.html", site.display()))?)
    }
}
