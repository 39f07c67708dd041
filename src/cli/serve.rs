//! `parlour serve`.

use std::io::Write;
use std::net::IpAddr;

use clap::Args;
use clap::builder::BoolishValueParser;

use super::{Database, Result};
use crate::base::clock::Clock;
use crate::base::limits::Limits;
use crate::server::{self, PublicUrl, Server, Settings};
use crate::store::Store;

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on
    #[arg(long, env = "PARLOUR_LISTEN", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    database: Database,
    /// The address that players use, such as https://games.example.org
    #[arg(long, env = "PARLOUR_PUBLIC_URL")]
    public_url: Option<PublicUrl>,
    /// A reverse proxy whose X-Forwarded-For is believed. Separate several with commas
    #[arg(long, env = "PARLOUR_TRUSTED_PROXY", value_delimiter = ',', value_name = "IP")]
    trusted_proxy: Vec<IpAddr>,
    /// Lift the rate limits and quotas
    #[arg(long, env = "PARLOUR_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
}

impl Serve {
    pub async fn run(self) -> Result {
        // The port comes first, so that a server that cannot start leaves no database behind.
        let listener =
            server::listen(&self.listen).map_err(|error| format!("cannot listen on {}: {error}", self.listen))?;
        let store = Store::open(&self.database.address, Clock::default()).await?;
        let limits = if self.no_rate_limits { Limits::Lifted } else { Limits::Enforced };
        let settings = Settings::new(self.public_url, self.trusted_proxy, limits);
        let server = Server::open(store, settings)
            .await
            .map_err(|error| format!("cannot set up {}: {error}", self.database.address))?;
        start_log();
        writeln!(std::io::stdout(), "Parlour is at http://{}", listener.local_addr()?)?;
        Ok(server.serve(listener).await?)
    }
}

fn start_log() {
    use tracing::Level;
    use tracing_subscriber::filter::Targets;
    use tracing_subscriber::prelude::*;

    let lines =
        tracing_subscriber::fmt::layer().with_target(false).with_writer(std::io::stderr).log_internal_errors(false);
    let levels = Targets::new().with_default(Level::ERROR).with_target("parlour", Level::INFO);
    tracing_subscriber::registry().with(lines).with(levels).init();
}
