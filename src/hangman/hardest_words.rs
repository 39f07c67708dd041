//! Making a list of the words that a class finds hardest.

use actix_web::{HttpRequest, HttpResponse, post, web};
use parlour_hangman::{Language, Phrase};
use utoipa_actix_web::service_config::ServiceConfig;

use super::api::lists::ListView;
use super::lists::NewList;
use super::store::lists::ListRow;
use crate::base::failure::{Failure, Kind, Result};
use crate::classes::Days;
use crate::classes::access::Teaching;
use crate::web::answers::created;
use crate::web::extract::Query;
use crate::web::forms::Fields;
use crate::web::notice::Notice;
use crate::web::site::{Site, SiteData};

pub fn api_routes(config: &mut ServiceConfig) {
    config.service(create_hardest_list);
}

pub fn pages(config: &mut web::ServiceConfig) {
    config.service(make_list);
}

async fn create(site: &Site, Teaching(teacher, class): Teaching, days: Days) -> Result<ListRow> {
    let mut words = site.classes().hardest_words(&class, days).await?;
    // A list has one language, which gives it its keys and its voice. Among equals, that of the hardest word wins.
    let count_in = |language: &Option<String>| words.iter().filter(|word| word.language == *language).count();
    let Some(language) = words.iter().rev().map(|word| word.language.clone()).max_by_key(count_in) else {
        return Err(Failure::new(Kind::Conflict, "none_left", "The class has missed no word in that time."));
    };
    words.retain(|word| word.language == language);
    let language = language.as_deref().and_then(Language::find);
    let phrases = words.into_iter().map(|word| Phrase { text: word.text, hint: word.hint, category: word.category });
    let name = format!("Hardest words: {}, {}", class.name, site.store.clock.today());
    site.lists().create_from(&teacher, NewList { name: Some(name), figure: None }, phrases.collect(), language).await
}

/// Make a list of the words that your class finds hardest
///
/// If they are in several languages, it has those of the commonest.
#[utoipa::path(tag = "classes", params(("id" = String, Path), Days), responses(
    (status = CREATED, description = "The list", body = ListView),
))]
#[post("/classes/{id}/words/list")]
async fn create_hardest_list(site: SiteData, teaching: Teaching, Query(days): Query<Days>) -> Result<HttpResponse> {
    let list = create(&site, teaching, days).await?;
    Ok(created(&site, &format!("/hangman/lists/{}", list.id)).json(ListView::of(list)))
}

#[post("/classes/{id}/words/list")]
async fn make_list(
    site: SiteData,
    request: HttpRequest,
    teaching: Teaching,
    form: Fields<Days>,
) -> Result<HttpResponse> {
    let list = create(&site, teaching, form.0).await?;
    Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id)))
}
