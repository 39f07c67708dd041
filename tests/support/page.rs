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
        let document = Html::parse_document(&self.reply.text);
        let [forms, wanted, hidden] = ["form", selector, "[type=hidden]"].map(|it| Selector::parse(it).unwrap());
        let form = document.select(&forms).find(|form| wanted.matches(form) || form.select(&wanted).next().is_some());
        let form = form.unwrap_or_else(|| panic!("no form with {selector} in {}", self.reply.text));
        let fields = form.select(&hidden).map(|input| (input.attr("name").unwrap(), input.attr("value").unwrap()));
        let fields: Vec<_> = fields.chain(typed.iter().copied()).collect();
        let page = Self::post(client, form.attr("action").unwrap_or(&self.path), &fields);
        if page.reply.status == 307 { Self::post(client, page.reply.header("location"), &fields) } else { page }
    }

    /// Follows the link with these words.
    #[track_caller]
    pub fn follow(&self, client: &Client, words: &str) -> Self {
        let (document, links) = (Html::parse_document(&self.reply.text), Selector::parse("a").unwrap());
        let link = document.select(&links).find(|link| link.text().collect::<String>().contains(words));
        Self::at(client, link.unwrap_or_else(|| panic!("no link {words} in {}", self.reply.text)).attr("href").unwrap())
    }

    /// The value, or else the text, of each element found.
    pub fn all(&self, selector: &str) -> Vec<String> {
        let content = |it: ElementRef| it.attr("value").map_or_else(|| it.text().collect(), str::to_owned);
        Html::parse_document(&self.reply.text).select(&Selector::parse(selector).unwrap()).map(content).collect()
    }

    /// One attribute of each element found that has it.
    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let (document, selector) = (Html::parse_document(&self.reply.text), Selector::parse(selector).unwrap());
        document.select(&selector).filter_map(|it| it.attr(name).map(str::to_owned)).collect()
    }

    /// Whether its main part has these words.
    pub fn says(&self, words: &str) -> bool {
        self.all("main")[0].contains(words)
    }
}
