//! The pictures in a story, and the drawings that it makes of them.

use actix_web::{HttpResponse, get, web};
use parlour_reading::{Canvas, Shape};

use crate::base::failure::Result;
use crate::stories::downloads::stream_picture;
use crate::web::frame::Frame;
use crate::web::identity::{Client, Visitor};
use crate::web::site::SiteData;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_picture);
}

/// A picture's address is this, and then its number.
pub fn pictures_link(frame: &Frame, version: &str) -> String {
    frame.link(format!("/fiction/pictures/{version}/"))
}

/// A version's id is the digest of its file, so only those who have been shown the story can know this address.
#[get("/fiction/pictures/{version}/{number}")]
async fn show_picture(
    site: SiteData,
    visitor: Visitor,
    client: Client,
    path: web::Path<(String, u32)>,
) -> Result<HttpResponse> {
    let (version, number) = path.into_inner();
    let asker = visitor.owner(client);
    let picture = site.stories().picture(asker, &version, number).await?;
    stream_picture(site, asker, version, picture.place, picture.is_png).await
}

/// Part of a canvas, in its pixels.
pub struct Crop {
    pub left: i64,
    pub top: i64,
    pub width: i64,
    pub height: i64,
}

/// The part of a canvas that has been drawn on. Its empty margins would only make the rest smaller on a phone.
pub fn crop(canvas: &Canvas) -> Crop {
    let width = i64::from(canvas.width);
    let height = i64::from(canvas.height);
    let edges = |shape: &Shape| {
        let left = i64::from(shape.left);
        let top = i64::from(shape.top);
        let right = left + i64::from(shape.width);
        let bottom = top + i64::from(shape.height);
        [left.max(0), top.max(0), right.min(width), bottom.min(height)]
    };
    let whole = [0, 0, width, height];
    let is_drawn = |&[left, top, right, bottom]: &[i64; 4]| left < right && top < bottom;
    let is_backdrop = |shape: &&Shape| shape.picture().is_none() && edges(shape) == whole;
    let drawn = canvas.shapes.iter().filter(|shape| !is_backdrop(shape)).map(edges).filter(is_drawn);
    let around = |one: [i64; 4], other: [i64; 4]| {
        [one[0].min(other[0]), one[1].min(other[1]), one[2].max(other[2]), one[3].max(other[3])]
    };
    let [left, top, right, bottom] = drawn.reduce(around).unwrap_or(whole);
    Crop { left, top, width: right - left, height: bottom - top }
}
