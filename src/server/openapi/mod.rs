//! The OpenAPI document, finished off with what all the routes share.

mod outcomes;

use actix_web::http::header::{self, HeaderValue};
use actix_web::{HttpRequest, HttpResponse, ResponseError, get, web};
use serde_json::{Value, json};
use utoipa::OpenApi;

use super::mount::AT_THE_ROOT;
use crate::base::failure::{Failure, Kind, Result};
use crate::web::game::GameId;
use crate::web::problem::{CODES, Problem};
use crate::web::site::Site;

/// The schemas that no handler names in a body.
#[derive(OpenApi)]
#[openapi(components(schemas(Problem, crate::sessions::Status, crate::scores::store::boards::Period)))]
struct ExtraSchemas;

/// The OpenAPI document.
pub struct Document(pub Value);

/// Completes the description that the handlers give of themselves.
pub fn describe(routes: utoipa::openapi::OpenApi, site: &Site) -> Document {
    let mut document = json!(ExtraSchemas::openapi().merge_from(routes));
    describe_game_schemas(&mut document, site);
    describe_game_routes(&mut document, site);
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
        for path in AT_THE_ROOT {
            document["paths"][path]["get"]["servers"] = json!([{"url": "/"}]);
        }
    }
    outcomes::describe(&mut document);
    Document(document)
}

/// Names each game in the schemas that are written once for all games.
fn describe_game_schemas(document: &mut Value, site: &Site) {
    let schemas = &mut document["components"]["schemas"];
    let ids = Vec::from_iter(site.scores().games().keys());
    schemas["GameKind"] = json!({"type": "string", "description": "Which game.", "enum": ids});
    for (game, title) in site.scores().games() {
        let description = format!("The best in {title}.");
        schemas["MaxScores"]["properties"][game.0] =
            json!({"type": ["integer", "null"], "format": "int64", "description": description});
    }
    schemas["MaxScores"]["required"] = json!(ids);
}

/// Replaces each route that has `{game}` in its path with one route for each game.
fn describe_game_routes(document: &mut Value, site: &Site) {
    let Some(paths) = document["paths"].as_object_mut() else { return };
    let generic: Vec<String> = paths.keys().filter(|path| path.contains("{game}")).cloned().collect();
    for path in generic {
        let Some(Value::Object(methods)) = paths.shift_remove(&path) else { continue };
        for game in site.games() {
            let own_methods = paths.entry(path.replace("{game}", game.id.0)).or_insert(json!({}));
            for (method, operation) in &methods {
                own_methods[method] = operation_for(game.id, operation);
            }
        }
    }
}

fn operation_for(game: GameId, generic: &Value) -> Value {
    let mut operation = generic.clone();
    operation["operationId"] = generic["operationId"].as_str().map(|name| name.replace("game", game.0)).into();
    operation["tags"] = json!([game]);
    if let Some(parameters) = operation["parameters"].as_array_mut() {
        parameters.retain(|parameter| parameter["name"] != "game");
    }
    operation
}

/// This document
#[utoipa::path(tag = "operations", security(()), responses((status = OK, description = "OpenAPI 3.1", body = Object)))]
#[get("/api/openapi.json")]
pub async fn get_openapi(document: web::Data<Document>) -> HttpResponse {
    HttpResponse::Ok().json(&document.0)
}

/// Answers what no route took: 405 if the path has other methods, or else 404.
pub async fn refuse_unrouted(request: HttpRequest, document: web::Data<Document>) -> Result<HttpResponse> {
    let mut paths = document.0["paths"].as_object().into_iter().flatten();
    let Some((_, methods)) = paths.find(|(path, _)| matches_pattern(path, request.path())) else {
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
fn matches_pattern(pattern: &str, path: &str) -> bool {
    let mut segments = path.split('/');
    for wanted in pattern.split('/') {
        let Some(given) = segments.next() else { return false };
        let fills_variable = wanted.starts_with('{') && !given.is_empty();
        if wanted != given && !fills_variable {
            return false;
        }
    }
    segments.next().is_none()
}
