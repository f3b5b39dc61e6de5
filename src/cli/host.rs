//! `host`: finds the site, and starts the server.

use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::server;

const USUAL_FOLDERS: [&str; 3] = ["www", "dist/site", "."];

#[derive(clap::Args)]
pub(super) struct Host {
    /// The address and port. 0.0.0.0:24474 lets the home network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:24474")]
    listen: SocketAddr,
    /// The built site [default: www, dist/site or the present folder]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

impl Host {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let is_built = |it: &&Path| it.join("index.html").is_file() && it.join("pkg").is_dir();
        let usual = || USUAL_FOLDERS.map(Path::new).into_iter().find(is_built);
        let Some(site) = self.site.as_deref().or_else(usual) else {
            return Err(Failure::of(
                "found no built site here: make one with ./dev dist, and give it with --site",
            ));
        };
        let found = site.canonicalize().ok().filter(|it| it.join("index.html").is_file());
        let site = found.ok_or_else(|| format!("--site: {} has no index.html", site.display()))?;
        Ok(server::run(self.listen, site, out)?)
    }
}
