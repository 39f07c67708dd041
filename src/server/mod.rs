//! The web server: start-up, and the site that every handler works with.

mod api;
mod assets;
mod extract;
mod gate;
mod identity;
mod metrics;
mod pages;
mod problem;
mod settings;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_web::middleware::{Compress, from_fn};
use actix_web::{App, HttpServer, web};
use utoipa_actix_web::{AppExt, scope};

pub use settings::{PublicUrl, Settings};

use crate::accounts::{Accounts, SIGN_IN_DAYS};
use crate::failure::Result;
use crate::library::Library;
use crate::play::Sessions;
use crate::scores::Scores;
use crate::store::{DAY, Store, now};
use metrics::Metrics;

const SWEEP_EVERY: Duration = Duration::from_secs(3600);
/// After SIGTERM, the requests under way have this long to finish.
const SHUTDOWN_SECONDS: u64 = 20;

/// Everything that handlers share. None of it is any player's state.
pub struct Site {
    settings: Settings,
    store: Store,
    accounts: Accounts,
    library: Arc<Library>,
    sessions: Sessions,
    scores: Scores,
    metrics: Metrics,
}

impl Site {
    /// Sets the site up on an open store.
    pub async fn open(store: Store, settings: Settings) -> Result<Self> {
        let library = Arc::new(Library::open(store.clone(), settings.limits).await?);
        Ok(Self {
            accounts: Accounts::new(store.clone(), settings.limits),
            sessions: Sessions::new(store.clone(), library.clone(), settings.limits),
            scores: Scores::new(store.clone()),
            metrics: Metrics::new(),
            library,
            store,
            settings,
        })
    }

    /// Serves until a signal says to stop, then closes the database.
    pub async fn serve(self, listener: TcpListener) -> std::io::Result<()> {
        let (store, site) = (self.store.clone(), web::Data::new(self));
        let sweeper = tokio::spawn(sweep(store.clone()));
        let app = move || {
            // Compressing ten small answers a second for every live player would cost more than playing their games.
            let rest = scope("").configure(api::routes).map(|rest| {
                let rest = rest.configure(pages::routes).service(assets::get_asset);
                rest.wrap(Compress::default()).wrap(from_fn(gate::allow_plain))
            });
            let (app, routes) = App::new().into_utoipa_app().service(api::play_ticks).service(rest).split_for_parts();
            app.app_data(site.clone())
                .app_data(web::Data::new(api::describe(routes)))
                .default_service(web::to(api::refuse_unrouted))
                .wrap(from_fn(gate::admit))
        };
        let server = HttpServer::new(app).tcp_nodelay(true).shutdown_timeout(SHUTDOWN_SECONDS);
        server.listen(listener)?.run().await?;
        sweeper.abort();
        store.close().await;
        Ok(())
    }
}

/// Binds the address, with room for a thousand players to connect at once.
pub fn listen(address: &str) -> std::io::Result<TcpListener> {
    // Many systems start a process with a limit of 1,024 open files, and allow far more on request.
    rlimit::increase_nofile_limit(65_536)?;
    let listener = TcpListener::bind(address)?;
    socket2::SockRef::from(&listener).listen(4096)?;
    Ok(listener)
}

async fn sweep(store: Store) {
    loop {
        if let Err(cause) = store.sweep(now(), now() - SIGN_IN_DAYS * DAY).await {
            tracing::warn!(%cause, "could not clear out what has expired");
        }
        tokio::time::sleep(SWEEP_EVERY).await;
    }
}
