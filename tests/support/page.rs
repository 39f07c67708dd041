//! A page, as a browser without JavaScript reads it and sends its forms.

use reqwest::blocking::multipart::Form;
use scraper::{ElementRef, Html, Selector};

use super::{Client, Reply};

pub struct Page {
    pub path: String,
    pub reply: Reply,
}

impl Page {
    pub fn at(client: &Client, path: &str) -> Self {
        Self::after(client, path, client.call("GET", path, ""))
    }

    /// The page that a reply is, or that it redirects to.
    pub fn after(client: &Client, path: &str, reply: Reply) -> Self {
        if reply.status == 303 { Self::at(client, reply.header("location")) } else { Self { path: path.into(), reply } }
    }

    pub fn post(client: &Client, path: &str, fields: &[(&str, &str)]) -> Self {
        Self::after(client, path, Reply::of(client.request("POST", path).form(fields)))
    }

    pub fn upload(client: &Client, path: &str, form: Form) -> Self {
        Self::after(client, path, Reply::of(client.request("POST", path).multipart(form)))
    }

    /// Sends the form that has this element, with its hidden fields and these.
    #[track_caller]
    pub fn send(&self, client: &Client, selector: &str, typed: &[(&str, &str)]) -> Self {
        let document = self.document();
        let wanted = css(selector);
        let is_wanted = |form: &ElementRef| wanted.matches(form) || form.select(&wanted).next().is_some();
        let Some(form) = document.select(&css("form")).find(is_wanted) else {
            panic!("no form with {selector} in {}", self.reply.text)
        };
        let mut fields = Vec::new();
        for input in form.select(&css("[type=hidden]")) {
            fields.push((input.attr("name").unwrap(), input.attr("value").unwrap()));
        }
        fields.extend_from_slice(typed);
        let page = Self::post(client, form.attr("action").unwrap_or(&self.path), &fields);
        if page.reply.status == 307 { Self::post(client, page.reply.header("location"), &fields) } else { page }
    }

    /// Follows the link with these words.
    #[track_caller]
    pub fn follow(&self, client: &Client, words: &str) -> Self {
        let document = self.document();
        let has_words = |link: &ElementRef| link.text().collect::<String>().contains(words);
        let Some(link) = document.select(&css("a")).find(has_words) else {
            panic!("no link {words} in {}", self.reply.text)
        };
        Self::at(client, link.attr("href").unwrap())
    }

    /// The value, or else the text, of each element found.
    pub fn all(&self, selector: &str) -> Vec<String> {
        let content = |element: ElementRef| match element.attr("value") {
            Some(value) => value.to_owned(),
            None => element.text().collect(),
        };
        self.document().select(&css(selector)).map(content).collect()
    }

    /// One attribute of each element found that has it.
    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        self.document().select(&css(selector)).filter_map(|element| element.attr(name)).map(str::to_owned).collect()
    }

    /// Whether its main part has these words.
    pub fn says(&self, words: &str) -> bool {
        self.all("main")[0].contains(words)
    }

    fn document(&self) -> Html {
        Html::parse_document(&self.reply.text)
    }
}

fn css(selector: &str) -> Selector {
    Selector::parse(selector).unwrap()
}
