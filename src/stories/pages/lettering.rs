//! The size and the typeface that a browser shows stories in.

use actix_web::HttpRequest;

use crate::web::cookies::{CookieName, Lifetime};

/// Each is a class of the stylesheet, with its name on the page.
const SIZES: [(&str, &str); 4] =
    [("small-type", "Small"), ("medium-type", "Medium"), ("large-type", "Large"), ("largest-type", "Largest")];
const FACES: [(&str, &str); 2] = [("serif", "Serif"), ("sans", "Sans serif")];
pub const LETTERING_CHOICES: [&[(&str, &str)]; 2] = [&SIZES, &FACES];

#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: &'static str,
    pub face: &'static str,
}

impl Lettering {
    /// What the browser has chosen.
    pub fn of(request: &HttpRequest) -> Self {
        let usual = Self { size: SIZES[1].0, face: FACES[0].0 };
        CookieName::Lettering.read(request).split('.').fold(usual, Self::with)
    }

    /// With another size or another face. Any other word changes nothing.
    pub fn with(self, choice: &str) -> Self {
        let among = |choices: &[(&'static str, &str)]| choices.iter().map(|it| it.0).find(|class| *class == choice);
        Self { size: among(&SIZES).unwrap_or(self.size), face: among(&FACES).unwrap_or(self.face) }
    }

    pub fn has(&self, choice: &str) -> bool {
        choice == self.size || choice == self.face
    }

    pub fn remember(self, request: &HttpRequest) {
        CookieName::Lettering.set(request, format!("{}.{}", self.size, self.face), Lifetime::Lasting);
    }
}
