//! The web server: putting the features together, and starting and stopping.

mod connections;
pub mod features;
mod janitor;
mod metrics;
mod middleware;
mod mount;
mod openapi;
mod operations;
mod pages;
mod registration;
#[cfg(test)]
mod tests;

use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use actix_web::middleware::{Compress, from_fn};
use actix_web::{App, HttpServer, dev, guard, web};
use utoipa_actix_web::service_config::ServiceConfig;
use utoipa_actix_web::{AppExt, scope};

use crate::base::limits::Limits;
use crate::web::feature::Feature;
use crate::web::identity::admit_admins;
use crate::web::site::{Site, SiteData};
use crate::web::{assets, forms};
use connections::{Connections, MAX_CONNECTIONS};
use middleware::HotPatterns;

/// The feature, as the site knows it. Its registration is in `registration.rs`.
pub struct ServerFeature;

/// How long the requests under way have to finish after SIGTERM or SIGINT. The whole shutdown stays under 20 s.
const SHUTDOWN_SECONDS: u64 = 17;
/// How long an idle connection is kept. A request that is sent just as it closes is lost, so this keeps clear of the 5
/// and 10 seconds at which programs poll.
const KEEP_ALIVE: Duration = Duration::from_secs(8);
const MAX_OPEN_FILES: u64 = 65_536;
/// How many connections may wait to be accepted.
const BACKLOG: i32 = 4096;

/// Serves until a signal says to stop, then closes the database.
pub async fn serve(site: Site, listener: TcpListener) -> std::io::Result<()> {
    let site = SiteData::new(site);
    let janitor = actix_web::rt::spawn(janitor::work(site.clone()));
    let signal = stop_signal()?;
    let stopping = site.clone();
    let stop = async move {
        signal.await;
        for feature in stopping.features() {
            feature.stop(&stopping);
        }
    };
    start(site.clone(), listener, stop)?.await?;
    janitor.abort();
    site.store.close().await;
    Ok(())
}

fn start(
    site: SiteData,
    listener: TcpListener,
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<dev::Server> {
    let is_limited = site.settings.limits == Limits::Enforced;
    let make_app = move || {
        let mut app = App::new().into_utoipa_app();
        let mut hot_patterns = Vec::new();
        for route in site.served_features().filter_map(|feature| feature.hot_route()) {
            app = app.configure(route.add);
            hot_patterns.push(route.pattern);
        }
        let other_routes = scope("").configure(|config| api_routes(config, &site)).map(|routes| {
            let outside_the_api = guard::fn_guard(|asked| !asked.head().uri.path().starts_with("/api/v1/"));
            let pages = web::scope("").guard(outside_the_api).configure(|config| page_routes(config, &site));
            routes
                .service(assets::get_asset)
                .service(pages.wrap(from_fn(forms::receive)))
                .wrap(Compress::default())
                .wrap(from_fn(middleware::allow_uncompressed))
        });
        let (app, described_routes) = app.service(other_routes).split_for_parts();
        app.app_data(site.clone())
            .app_data(HotPatterns(hot_patterns))
            .app_data(web::Data::new(openapi::describe(described_routes, &site)))
            .default_service(web::to(openapi::refuse_unrouted))
            .wrap(from_fn(middleware::handle))
    };
    let mut server = HttpServer::new(make_app)
        .tcp_nodelay(true)
        .keep_alive(KEEP_ALIVE)
        .shutdown_signal(stop)
        .shutdown_timeout(SHUTDOWN_SECONDS);
    if is_limited {
        let connections = Connections::new(MAX_CONNECTIONS);
        server = server.on_connect(move |stream, data| connections.on_connect(stream, data));
    }
    Ok(server.listen(listener)?.run())
}

/// Adds every route for programs but the hot ones.
fn api_routes(config: &mut ServiceConfig, site: &Site) {
    let mut api = scope("/api/v1");
    for feature in in_routing_order(site) {
        api = api.configure(|config| feature.api(config));
    }
    config.service(api).configure(operations::routes).service(openapi::get_openapi);
}

fn page_routes(config: &mut web::ServiceConfig, site: &Site) {
    for feature in in_routing_order(site) {
        feature.pages(config);
    }
    // Admins must be able to read and take down what was uploaded to a game that has since been turned off.
    let mut admin_pages = web::scope("/admin");
    for routes in site.features().iter().filter_map(|feature| feature.moderation().pages) {
        admin_pages = admin_pages.configure(routes);
    }
    config.service(admin_pages.wrap(from_fn(admit_admins)));
}

/// Games come first, so that a route of theirs wins over a shared one that has `{game}` in its path.
fn in_routing_order(site: &Site) -> Vec<&'static dyn Feature> {
    let mut features: Vec<_> = site.served_features().collect();
    features.sort_by_key(|feature| feature.game().is_none());
    features
}

/// Waits for SIGTERM or SIGINT. Left to itself, actix would drop the requests under way at SIGINT.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use std::pin::pin;

    use actix_web::rt::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        futures_util::future::select(pin!(terminate.recv()), pin!(interrupt.recv())).await;
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = actix_web::rt::signal::ctrl_c().await })
}

/// Binds an address, or a port alone, with room for a thousand players to connect at once.
pub fn listen(address: &str) -> std::io::Result<TcpListener> {
    // Many systems start a process with a limit of 1,024 open files, and allow far more on request.
    rlimit::increase_nofile_limit(MAX_OPEN_FILES)?;
    let listener = bind(address.trim())?;
    let socket = socket2::SockRef::from(&listener);
    socket.listen(BACKLOG)?;
    // A client that stops reading is cut off, rather than keep its answer in memory for ever.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(Duration::from_secs(60)))?;
    Ok(listener)
}

fn bind(address: &str) -> std::io::Result<TcpListener> {
    if let Ok(port) = address.parse() {
        return TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    }
    // As in other servers, `:8080` stands for every address of the machine.
    if let Some(Ok(port)) = address.strip_prefix(':').map(str::parse) {
        return TcpListener::bind((Ipv4Addr::UNSPECIFIED, port));
    }
    TcpListener::bind(address)
}
