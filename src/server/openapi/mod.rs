//! The OpenAPI document, finished off with what all the routes share.

mod outcomes;

use actix_web::http::header::{self, HeaderValue};
use actix_web::{HttpRequest, HttpResponse, ResponseError, get, web};
use serde_json::{Value, json};
use utoipa::OpenApi;

use super::mount::AT_THE_ROOT;
use crate::base::failure::{Failure, Kind, Result};
use crate::web::problem::{CODES, Problem};
use crate::web::site::Site;

/// The schemas that no handler names in a body.
#[derive(OpenApi)]
#[openapi(components(schemas(Problem, crate::sessions::Status, crate::scores::store::boards::Period)))]
struct Shared;

/// The OpenAPI document.
pub struct Manual(pub Value);

/// Completes the description that the handlers give of themselves.
pub fn describe(routes: utoipa::openapi::OpenApi, site: &Site) -> Manual {
    let mut document = json!(Shared::openapi().merge_from(routes));
    name_games(&mut document, site);
    document["info"] = json!({
        "title": site.settings.name,
        "version": "1",
        "description": "Get a token from `POST /api/v1/guests`, and send it as `Authorization: Bearer TOKEN`. \
            A body is read as JSON whatever its content type. Every error is a problem document, and changes nothing.",
    });
    document["security"] = json!([{"token": []}]);
    document["components"]["securitySchemes"] = json!({"token": {"type": "http", "scheme": "bearer"}});
    document["components"]["schemas"]["Problem"]["properties"]["code"]["enum"] = CODES.split(' ').collect();
    let links = &site.settings.links;
    if !links.is_at_root() {
        document["servers"] = json!([{"url": links.to("")}]);
        AT_THE_ROOT.iter().for_each(|path| document["paths"][path]["get"]["servers"] = json!([{"url": "/"}]));
    }
    outcomes::describe(&mut document);
    Manual(document)
}

/// Spells out, for each game, the schemas and the routes that are written once for all.
fn name_games(document: &mut Value, site: &Site) {
    let schemas = &mut document["components"]["schemas"];
    let ids = Vec::from_iter(site.scores().games().keys());
    schemas["GameKind"] = json!({"type": "string", "description": "Which game.", "enum": ids});
    for (game, title) in site.scores().games() {
        let description = format!("The best in {title}.");
        schemas["MaxScores"]["properties"][game.0] =
            json!({"type": ["integer", "null"], "format": "int64", "description": description});
    }
    schemas["MaxScores"]["required"] = json!(ids);
    let Some(paths) = document["paths"].as_object_mut() else { return };
    let generic: Vec<String> = paths.keys().filter(|path| path.contains("{game}")).cloned().collect();
    for path in generic {
        let Some(Value::Object(methods)) = paths.shift_remove(&path) else { continue };
        for (id, (method, operation)) in site.games().flat_map(|game| methods.iter().map(|it| (game.id, it))) {
            let mut operation = operation.clone();
            operation["operationId"] = operation["operationId"].as_str().map(|name| name.replace("game", id.0)).into();
            operation["tags"] = json!([id]);
            if let Some(parameters) = operation["parameters"].as_array_mut() {
                parameters.retain(|parameter| parameter["name"] != "game");
            }
            paths.entry(path.replace("{game}", id.0)).or_insert(json!({}))[method] = operation;
        }
    }
}

/// This document
#[utoipa::path(tag = "operations", security(()), responses((status = OK, description = "OpenAPI 3.1", body = Object)))]
#[get("/api/openapi.json")]
pub async fn get_openapi(manual: web::Data<Manual>) -> HttpResponse {
    HttpResponse::Ok().json(&manual.0)
}

/// Answers what no route took: 405 if the path has other methods, or else 404.
pub async fn refuse_unrouted(request: HttpRequest, manual: web::Data<Manual>) -> Result<HttpResponse> {
    let mut paths = manual.0["paths"].as_object().into_iter().flatten();
    let Some((_, methods)) = paths.find(|(path, _)| fits(path, request.path())) else {
        return Err(Failure::not_found(if request.path().starts_with("/api/") { "route" } else { "page" }));
    };
    let methods = methods.as_object().into_iter().flat_map(|methods| methods.keys());
    let allowed = methods.map(|method| method.to_uppercase()).collect::<Vec<_>>().join(", ");
    let mut response =
        Failure::new(Kind::WrongMethod, "wrong_method", format!("This route takes {allowed}.")).error_response();
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_str(&allowed).map_err(Failure::fault)?);
    Ok(response)
}

/// Whether a path fits a pattern such as `/lists/{id}`. The router's own test would compile each pattern first.
fn fits(pattern: &str, path: &str) -> bool {
    let (wanted, given) = (pattern.split('/'), path.split('/'));
    let agree = |(wanted, given): (&str, &str)| wanted == given || wanted.starts_with('{') && !given.is_empty();
    wanted.clone().count() == given.clone().count() && wanted.zip(given).all(agree)
}
