//! Everything that is stored about a player, as one JSON file.

use actix_web::{HttpResponse, get, mime};
use serde_json::{Value, json};

use super::lists::ListView;
use super::{Site, download};
use crate::accounts::Player;
use crate::failure::Result;
use crate::games::fiction::Fiction;
use crate::games::hangman::Hangman;
use crate::games::invaders::Invaders;
use crate::play::Hosted;
use crate::scores::Filter;

const ALL: (i64, usize) = (i64::MAX, i32::MAX as usize);

/// Export everything
///
/// Your scores, lists, stories and tokens' names, and each game with its rounds, inputs or transcript as `log`.
#[utoipa::path(tag = "players", responses((status = OK, description = "A file to save", body = Object)))]
#[get("/me/export")]
pub async fn export_me(site: Site, player: Player) -> Result<HttpResponse> {
    let (mut lists, mut stories) = (Vec::new(), Vec::new());
    for list in site.library.lists_of(&player).await? {
        lists.push(ListView { phrases: Some(site.library.phrases(&list).await?), ..ListView::of(list) });
    }
    for story in site.library.stories_of(&player).await? {
        stories.push(json!({"id": story.id, "title": story.title, "source": site.library.story_source(&story, Some(&player)).await?}));
    }
    let export = json!({
        "name": player.name,
        "guest": player.guest,
        "api_tokens": site.accounts.api_tokens(&player).await?,
        "scores": site.scores.history(player.id, Filter::default(), ALL).await?,
        "lists": lists,
        "stories": stories,
        "sessions": {
            "hangman": sessions::<Hangman>(&site, &player).await?,
            "invaders": sessions::<Invaders>(&site, &player).await?,
            "fiction": sessions::<Fiction>(&site, &player).await?,
        },
    });
    Ok(download("parlour-export.json", mime::APPLICATION_JSON, serde_json::to_vec(&export)?))
}

async fn sessions<G: Hosted>(site: &Site, player: &Player) -> Result<Vec<Value>> {
    let mut sessions = Vec::new();
    for listing in site.sessions.list(player, G::KIND, None, ALL).await? {
        let view = site.sessions.load::<G>(player, &listing.id).await?.view();
        let log: Vec<_> =
            site.sessions.log::<G>(&listing.id, 0, usize::MAX).await?.into_iter().map(|it| it.1).collect();
        sessions.push(
            json!({"created_at": listing.created_at, "updated_at": listing.updated_at, "view": view, "log": log}),
        );
    }
    Ok(sessions)
}
