//! `parlour serve`.

use std::io::Write;

use bytesize::ByteSize;
use clap::Args;
use clap::builder::{BoolishValueParser, StringValueParser, TypedValueParser};
use jiff::tz::TimeZone;

use super::{Database, Result};
use crate::base::clock::Clock;
use crate::base::limits::Limits;
use crate::base::policy::{Policy, SignUps, Uploaders};
use crate::base::text;
use crate::db::address::may_hold_password;
use crate::db::open::IfNew;
use crate::server::{self, features};
use crate::web::proxies::Proxies;
use crate::web::settings::{PublicUrl, Settings};
use crate::web::site::Site;

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on. 8080 alone is this machine only, and :8080 is its network too
    #[arg(long, env = "PARLOUR_LISTEN", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    database: Database,
    /// The address that players use, such as https://school.example/games
    #[arg(long, env = "PARLOUR_PUBLIC_URL")]
    public_url: Option<PublicUrl>,
    /// The addresses or ranges of the reverse proxies whose forwarded headers are believed, with commas between
    #[arg(long, env = "PARLOUR_TRUSTED_PROXY", value_name = "IP")]
    trusted_proxy: Vec<Proxies>,
    /// The zone of the daily phrase, the leaderboards, deadlines and pages, such as Europe/Dublin
    #[arg(long, env = "PARLOUR_TIME_ZONE", default_value = "UTC", value_parser = time_zone)]
    time_zone: TimeZone,
    /// Who may make an account
    #[arg(long, env = "PARLOUR_SIGN_UPS", value_enum, default_value_t, ignore_case = true)]
    sign_ups: SignUps,
    /// Who may upload lists and stories, set challenges, host rooms and make classes
    #[arg(long, env = "PARLOUR_UPLOADS", value_enum, default_value_t, ignore_case = true)]
    uploads: Uploaders,
    /// What the site is called
    #[arg(long, env = "PARLOUR_SITE_NAME", default_value = "Parlour", value_parser = label("A site's name", 40))]
    site_name: String,
    /// A line for the top of every page
    #[arg(long, env = "PARLOUR_NOTICE", value_parser = label("A notice", 300))]
    notice: Option<String>,
    /// The games to do without, or `leaderboards`, with commas between
    #[arg(long, env = "PARLOUR_TURN_OFF", value_delimiter = ',', value_name = "PART", value_parser = optional_part)]
    turn_off: Vec<String>,
    /// The size of the database past which it takes no new game, room or upload, such as 2GB
    #[arg(long, env = "PARLOUR_MAX_STORAGE", value_name = "SIZE", value_parser = storage)]
    max_storage: Option<ByteSize>,
    /// Lift the rate limits and most quotas
    #[arg(long, env = "PARLOUR_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
}

impl Serve {
    pub async fn run(self) -> Result {
        let address = if may_hold_password(&self.listen) { "that address" } else { &self.listen };
        // The port comes first, so that a server that cannot start leaves no database behind.
        let listener = server::listen(&self.listen).map_err(|error| format!("cannot listen on {address}: {error}"))?;
        let store = features::open_store(&self.database.address, IfNew::Create, Clock::default()).await?;
        let settings = Settings {
            proxies: self.trusted_proxy.into_iter().collect(),
            limits: if self.no_rate_limits { Limits::Lifted } else { Limits::Enforced },
            policy: Policy { sign_ups: self.sign_ups, uploaders: self.uploads },
            name: self.site_name,
            notice: self.notice,
            turned_off: self.turn_off,
            ..Settings::at(self.public_url)
        };
        let opening = async {
            store.move_to_zone(self.time_zone).await?;
            let store = store.capped(self.max_storage.map(|size| size.as_u64()));
            Site::open(store, settings, features::all()).await
        };
        let site = opening.await.map_err(|error| format!("cannot set up {}: {error}", self.database.address))?;
        start_log();
        writeln!(std::io::stdout(), "Parlour is at http://{}", listener.local_addr()?)?;
        Ok(server::serve(site, listener).await?)
    }
}

fn time_zone(name: &str) -> Result<TimeZone, &'static str> {
    match TimeZone::get(name.trim()) {
        Ok(zone) if !zone.is_unknown() => Ok(zone),
        _ => Err("give an IANA name, such as Europe/Dublin"),
    }
}

fn storage(typed: &str) -> Result<ByteSize, &'static str> {
    // A smaller size is surely one whose unit has been forgotten.
    let smallest = ByteSize::kb(100);
    match typed.trim().parse::<ByteSize>() {
        Ok(size) if size >= smallest => Ok(size),
        _ => Err("give a size with its unit, such as 2GB"),
    }
}

fn label(what: &'static str, limit: usize) -> impl TypedValueParser<Value = String> {
    StringValueParser::new().try_map(move |typed| text::label(&typed, what, limit))
}

fn optional_part(name: &str) -> Result<String, String> {
    let parts = features::optional_parts();
    let part = parts.iter().find(|part| part.eq_ignore_ascii_case(name.trim()));
    part.map(ToString::to_string).ok_or_else(|| format!("give any of {}", parts.join(", ")))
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
