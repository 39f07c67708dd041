//! The pages that every room has. An activity draws only the live part of the projector and of a pupil's page.

mod deadline;
mod join;
mod listing;
mod live;
mod projector;
mod roster;
mod seat;

use actix_web::guard::{self, GuardContext};
use actix_web::web::{self, ServiceConfig};

use super::activity::ActivityInfo;
use super::views::ActivityViews;
use crate::web::site::{Site, SiteData};

/// Adds the host's pages for one activity, under its path: the listing, the projector, the roster and the forms.
///
/// The activity adds the page that opens a room, and a page of results at `{code}/results`. It must add any path that
/// could be taken for a code, such as `new`, before it calls this.
pub fn host_routes<A: ActivityViews>(config: &mut ServiceConfig) {
    listing::routes::<A>(config);
    projector::routes::<A>(config);
    roster::routes::<A>(config);
    deadline::routes::<A>(config);
}

/// Adds the pupils' pages, which take a room of any activity. A site with no activity turned on has none.
pub(super) fn pupil_routes(config: &mut ServiceConfig) {
    let pages = web::scope("/join").guard(guard::fn_guard(has_any_activity));
    config.service(pages.configure(join::routes).configure(seat::routes));
}

fn has_any_activity(request: &GuardContext) -> bool {
    request.app_data::<SiteData>().is_some_and(|site| served_activities(site).next().is_some())
}

/// The activities whose games are turned on.
fn served_activities(site: &Site) -> impl Iterator<Item = ActivityInfo> {
    site.rooms().activities.all().filter(|activity| site.settings.has(activity.game.0))
}
