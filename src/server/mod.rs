//! The web server: what it is made of, and how it starts and stops.

mod api;
mod assets;
mod body;
mod cookies;
mod cors;
mod extract;
mod forms;
mod games;
mod gate;
mod hang_ups;
mod identity;
mod intake;
mod janitor;
mod links;
mod metrics;
mod mount;
mod pages;
mod problem;
mod proxies;
mod reach;
mod registration;
mod settings;
mod site;
mod stream;
#[cfg(test)]
mod tests;

use std::net::{Ipv4Addr, TcpListener};

use actix_web::middleware::{Compress, from_fn};
use actix_web::{App, HttpServer, dev, guard, web};
use utoipa_actix_web::{AppExt, scope};

use crate::base::failure::Result;
use crate::store::Store;
use registration::{Registration, Registry};
use site::Site;

pub use proxies::Proxies;
pub use settings::{PublicUrl, Settings};

/// After SIGTERM or SIGINT, the requests under way have this long to finish. With the closing down, it stays under 20 s.
const SHUTDOWN_SECONDS: u64 = 17;

/// A site and its games, ready to serve.
#[derive(Clone)]
pub struct Server {
    site: web::Data<Site>,
    registry: web::Data<Registry>,
}

impl Server {
    /// Sets the site up on an open store.
    pub async fn open(store: Store, settings: Settings) -> Result<Self> {
        Self::hosting(games::all(), store, settings).await
    }

    /// Serves until a signal says to stop, then closes the database.
    pub async fn serve(self, listener: TcpListener) -> std::io::Result<()> {
        let janitor = actix_web::rt::spawn(janitor::work(self.site.clone(), self.registry.clone()));
        let (signal, site) = (stop_signal()?, self.site.clone());
        let stop = async move {
            signal.await;
            // A stream never ends by itself, and would keep the server waiting until its deadline.
            site.rooms.dismiss_followers();
        };
        self.answer(listener, stop)?.await?;
        janitor.abort();
        self.site.store.close().await;
        Ok(())
    }

    async fn hosting(games: Vec<Registration>, store: Store, settings: Settings) -> Result<Self> {
        let site = Site::open(store, settings, games.iter().map(|it| it.game.clone()).collect()).await?;
        let (on, off) = games.into_iter().partition(|it| site.settings.has(it.game.id.0));
        Ok(Self { site: web::Data::new(site), registry: web::Data::new(Registry { on, off }) })
    }

    fn answer(
        &self,
        listener: TcpListener,
        stop: impl Future<Output = ()> + Send + 'static,
    ) -> std::io::Result<dev::Server> {
        let Self { site, registry } = self.clone();
        let app = move || {
            let hot = registry.on.iter().filter_map(|game| game.hot_route.as_ref());
            let app = hot.fold(App::new().into_utoipa_app(), |app, route| app.configure(route.add));
            let rest = scope("").configure(|config| api::routes(config, &registry)).map(|rest| {
                let outside_the_api = guard::fn_guard(|asked| !asked.head().uri.path().starts_with("/api/v1/"));
                let pages = web::scope("").guard(outside_the_api).configure(|config| pages::routes(config, &registry));
                let rest = rest.service(assets::get_asset).service(pages.wrap(from_fn(forms::receive)));
                rest.wrap(Compress::default()).wrap(from_fn(gate::allow_plain))
            });
            let (app, routes) = app.service(rest).split_for_parts();
            app.app_data(site.clone())
                .app_data(registry.clone())
                .app_data(web::Data::new(api::describe(routes, &site)))
                .default_service(web::to(api::refuse_unrouted))
                .wrap(from_fn(gate::admit))
        };
        let server = HttpServer::new(app).tcp_nodelay(true).shutdown_signal(stop).shutdown_timeout(SHUTDOWN_SECONDS);
        Ok(server.listen(listener)?.run())
    }
}

/// What `--turn-off` can name.
pub fn optional_parts() -> Vec<&'static str> {
    games::all().iter().map(|it| it.game.id.0).chain([settings::BOARDS]).collect()
}

/// Waits for SIGTERM or SIGINT. Left to itself, actix would drop the requests under way at the second of those.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use std::pin::pin;

    use actix_web::rt::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move { _ = futures_util::future::select(pin!(terminate.recv()), pin!(interrupt.recv())).await })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = actix_web::rt::signal::ctrl_c().await })
}

/// Binds an address, or a port alone, with room for a thousand players to connect at once.
pub fn listen(address: &str) -> std::io::Result<TcpListener> {
    // Many systems start a process with a limit of 1,024 open files, and allow far more on request.
    rlimit::increase_nofile_limit(65_536)?;
    let listener = match address.trim() {
        port if let Ok(port) = port.parse() => TcpListener::bind((Ipv4Addr::LOCALHOST, port)),
        // As other servers do, it takes this for every address of the machine.
        address if let Some(Ok(port)) = address.strip_prefix(':').map(str::parse) => {
            TcpListener::bind((Ipv4Addr::UNSPECIFIED, port))
        }
        address => TcpListener::bind(address),
    }?;
    let socket = socket2::SockRef::from(&listener);
    socket.listen(4096)?;
    // A client that stops reading is cut off, rather than keep its answer in memory for ever.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(std::time::Duration::from_secs(60)))?;
    Ok(listener)
}
