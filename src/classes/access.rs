//! Who may see a class. What is a teacher's is 403 to the class's pupils, and 404 to anyone else.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::Classes;
use super::store::assignments::AssignmentRow;
use super::store::classes::ClassRow;
use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, not_for_pupils};
use crate::base::text;
use crate::web::site::Site;

/// A teacher, and her class whose id is in the path.
pub struct Teaching(pub Player, pub ClassRow);

/// A teacher, her assignment whose id is in the path, and its class.
pub struct OwnAssignment {
    pub teacher: Player,
    pub class: ClassRow,
    pub assignment: AssignmentRow,
}

impl Classes {
    /// A class that the player teaches.
    pub async fn taught_by(&self, player: &Player, id: &str) -> Result<ClassRow> {
        if player.class.as_deref() == Some(id) {
            return Err(not_for_pupils());
        }
        let class = if text::is_id(id) { self.store.class_taught_by(player.id, id).await? } else { None };
        class.ok_or_else(|| Failure::not_found("class"))
    }

    /// Any class. The caller decides who may see it.
    pub async fn find(&self, id: &str) -> Result<ClassRow> {
        let class = if text::is_id(id) { self.store.class(id).await? } else { None };
        class.ok_or_else(|| Failure::not_found("class"))
    }

    /// Any assignment. The caller decides who may see it.
    pub async fn find_assignment(&self, id: &str) -> Result<AssignmentRow> {
        let assignment = if text::is_id(id) { self.store.assignment(id).await? } else { None };
        assignment.ok_or_else(|| Failure::not_found("assignment"))
    }

    pub async fn own_assignment(&self, site: &Site, teacher: Player, id: &str) -> Result<OwnAssignment> {
        let assignment = self.find_assignment(id).await?;
        let class = match self.taught_by(&teacher, &assignment.class_id).await {
            Err(failure) if failure.code == "not_found" => return Err(Failure::not_found("assignment")),
            class => class?,
        };
        site.settle_work(&class.id).await?;
        Ok(OwnAssignment { teacher, class, assignment })
    }
}

impl FromRequest for Teaching {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let teacher = Player::extract(&request).await?;
            let classes: &Classes = Site::of(&request).service();
            let class = classes.taught_by(&teacher, request.match_info().query("id")).await?;
            Site::of(&request).settle_work(&class.id).await?;
            Ok(Self(teacher, class))
        })
    }
}

impl FromRequest for OwnAssignment {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let teacher = Player::extract(&request).await?;
            let classes: &Classes = Site::of(&request).service();
            classes.own_assignment(Site::of(&request), teacher, request.match_info().query("id")).await
        })
    }
}
