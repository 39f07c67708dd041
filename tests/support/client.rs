//! A player who calls the API.

use std::sync::OnceLock;

use reqwest::Method;
use reqwest::blocking::{Request, RequestBuilder};
use reqwest::header::HeaderMap;
use serde_json::{Value, json};

pub const PASSWORD: &str = "plum kettle orbit";

/// Once it is set, this is called with each request and its reply.
pub static EXCHANGE_CHECK: OnceLock<fn(&Request, &Reply)> = OnceLock::new();

/// One field of each item.
pub fn column(items: &[Value], field: &str) -> Value {
    items.iter().map(|item| item[field].clone()).collect()
}

pub fn id(thing: &Value) -> &str {
    thing["id"].as_str().unwrap()
}

/// Runs a job so many times at once, each with its number.
pub fn together<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = std::sync::Barrier::new(count);
    let run = &|number| {
        start.wait();
        job(number)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|number| scope.spawn(move || run(number))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: String,
    http: reqwest::blocking::Client,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn of(request: RequestBuilder) -> Self {
        let (http, request) = request.build_split();
        let request = request.unwrap();
        // A request whose body is a stream cannot be copied, and so is not checked.
        let to_check = EXCHANGE_CHECK.get().zip(request.try_clone());
        let response = http.execute(request).unwrap();
        let reply = Self {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            text: response.text().unwrap(),
        };
        if let Some((check, request)) = to_check {
            check(&request, &reply);
        }
        reply
    }

    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// The `detail` of a problem document with this status and code.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> String {
        let problem = self.expect(status);
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(problem["status"], json!(status), "{problem}");
        assert_eq!(problem["code"], json!(code), "{problem}");
        problem["detail"].as_str().unwrap().to_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

fn http_client(jar: reqwest::cookie::Jar) -> reqwest::blocking::Client {
    let builder = reqwest::blocking::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    // The server closes a connection that is idle for about 8 seconds, and a request that is sent just then is lost.
    let builder = builder.pool_idle_timeout(std::time::Duration::from_secs(3));
    // Long enough that only a server that hangs fails a test, and a busy machine does not.
    builder.timeout(std::time::Duration::from_secs(300)).cookie_provider(jar.into()).build().unwrap()
}

impl Client {
    pub fn new(url: &str, token: &str) -> Self {
        Self { url: url.into(), token: token.into(), http: http_client(Default::default()) }
    }

    /// A browser of its own, which has this token in its cookie.
    pub fn with_cookie(&self, token: &str) -> Self {
        let jar = reqwest::cookie::Jar::default();
        jar.add_cookie_str(&format!("parlour={token}"), &self.url.parse().unwrap());
        Self { url: self.url.clone(), token: String::new(), http: http_client(jar) }
    }

    /// A path with no leading slash is under `/api/v1`.
    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let url = if path.starts_with("http") {
            path.to_owned()
        } else if path.starts_with('/') {
            format!("{}{path}", self.url)
        } else {
            format!("{}/api/v1/{path}", self.url)
        };
        let request = self.http.request(Method::from_bytes(method.as_bytes()).unwrap(), url);
        if self.token.is_empty() { request } else { request.bearer_auth(&self.token) }
    }

    #[track_caller]
    pub fn call(&self, method: &str, path: &str, body: impl ToString) -> Reply {
        Reply::of(self.request(method, path).body(body.to_string()))
    }

    #[track_caller]
    pub fn send_file(&self, method: &str, path: &str, file: &[u8]) -> Reply {
        Reply::of(self.request(method, path).body(file.to_vec()))
    }

    /// Sends a form as a page would, with the field that is new each time it is shown.
    #[track_caller]
    pub fn send_form(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let once = uuid::Uuid::new_v4().to_string();
        Reply::of(self.request("POST", path).form(&[fields, &[("once", &once)]].concat()))
    }

    #[track_caller]
    pub fn download(&self, path: &str) -> Vec<u8> {
        self.request("GET", path).send().unwrap().error_for_status().unwrap().bytes().unwrap().into()
    }

    /// Uploads a story's file, and begins it.
    #[track_caller]
    pub fn begin(&self, file: &[u8]) -> Value {
        let story = self.send_file("POST", "fiction/stories", file).expect(201);
        self.start("fiction", json!({"story": story["id"]}))
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.call("GET", path, "").expect(200)
    }

    /// Every item of a paged list.
    pub fn items(&self, path: &str) -> Vec<Value> {
        let mut items = Vec::new();
        let mut page = self.get(path);
        loop {
            items.extend_from_slice(page["items"].as_array().unwrap());
            let Some(next) = page["next"].as_str() else { return items };
            page = self.get(next);
        }
    }

    /// Signs up or signs in, and returns a client with the token that was given.
    #[track_caller]
    pub fn enter(&self, path: &str, body: Value) -> Self {
        let granted = self.call("POST", path, body).expect(201);
        Self::new(&self.url, granted["token"].as_str().unwrap())
    }

    #[track_caller]
    pub fn start(&self, game: &str, options: Value) -> Value {
        self.call("POST", &format!("{game}/sessions"), options).expect(201)
    }

    #[track_caller]
    pub fn send(&self, view: &Value, action: &str, body: Value) -> Reply {
        self.call("POST", &format!("{}/{action}", Self::path_of(view)), body)
    }

    #[track_caller]
    pub fn play(&self, view: &Value, action: &str, body: Value) -> Value {
        self.send(view, action, body).expect(200)
    }

    pub fn reload(&self, view: &Value) -> Value {
        self.get(&Self::path_of(view))
    }

    pub fn path_of(view: &Value) -> String {
        format!("{}/sessions/{}", view["game"].as_str().unwrap(), view["id"].as_str().unwrap())
    }

    /// Uploads a list, and starts a game on it.
    pub fn hangman(&self, phrases: &str) -> Value {
        let list = self.call("POST", "hangman/lists", phrases).expect(201);
        self.start("hangman", json!({"list": list["id"]}))
    }

    pub fn guess(&self, view: &Value, letters: &str) -> Value {
        let mut view = view.clone();
        for letter in letters.chars() {
            view = self.play(&view, "guesses", json!({"letter": letter}));
        }
        view
    }

    /// Guesses through the alphabet until the round ends.
    pub fn finish_round(&self, view: &Value) -> Value {
        let mut view = view.clone();
        for letter in 'a'..='z' {
            if !view["round"]["outcome"].is_null() {
                break;
            }
            view = self.guess(&view, &letter.to_string());
        }
        view
    }

    pub fn hold(&self, view: &Value, ticks: u32, keys: &[&str]) -> Value {
        self.play(view, "ticks", json!({"inputs": [{"ticks": ticks, "keys": keys}]}))
    }

    /// Fires from where the ship stands until the game is lost.
    pub fn finish_invaders(&self, view: &Value) -> Value {
        let mut view = view.clone();
        while view["status"] == "playing" {
            view = self.hold(&view, 600, &["fire"]);
        }
        view
    }

    /// Makes an entry in the contest at this path, and gives its games' views.
    #[track_caller]
    pub fn enter_contest(&self, contest: &str) -> Vec<Value> {
        let entry = self.call("POST", &format!("{contest}/entries"), "").expect(201);
        let sessions = entry["sessions"].as_array().unwrap();
        sessions.iter().map(|id| self.reload(&json!({"game": entry["game"], "id": id}))).collect()
    }

    /// Takes the second seat in an online game of Space Invasion.
    #[track_caller]
    pub fn accept_invitation(&self, game: &Value) -> Value {
        let invitation = game["invitation"].as_str().unwrap();
        self.call("POST", &format!("invaders/invitations/{invitation}"), "").expect(200)
    }

    pub fn say(&self, view: &Value, command: &str) -> Value {
        self.play(view, "commands", json!({"command": command}))
    }
}
