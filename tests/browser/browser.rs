//! One headless browser, driven step by step.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub const ENTER: char = '\u{e007}';
pub const UP: char = '\u{e013}';

pub struct Browser {
    runtime: Runtime,
    client: Client,
    driver: Child,
    session_url: String,
}

/// Now and then it exits before it has a port, and another try works.
fn start_driver() -> Option<(Child, String)> {
    let mut driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn().expect("chromedriver");
    let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let port =
        lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()));
    if port.is_none() {
        driver.wait().unwrap();
    }
    Some((driver, port?))
}

impl Browser {
    pub fn open() -> Self {
        let (driver, port) = (0..5).find_map(|_| start_driver()).expect("chromedriver starts");
        let url = format!("http://127.0.0.1:{port}");
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-component-update",
            "--window-size=1100,850",
        ];
        // Chromium's sandbox does not run as root.
        flags.extend((Command::new("id").arg("-u").output().unwrap().stdout == b"0\n").then_some("--no-sandbox"));
        let Value::Object(capabilities) =
            json!({"goog:chromeOptions": {"args": flags}, "timeouts": {"script": 150_000}})
        else {
            panic!()
        };
        let runtime = Runtime::new().unwrap();
        let client = runtime
            .block_on(ClientBuilder::new(HttpConnector::new()).capabilities(capabilities).connect(&url))
            .unwrap();
        let session_url = format!("{url}/session/{}", runtime.block_on(client.session_id()).unwrap().unwrap());
        Self { runtime, client, driver, session_url }
    }

    pub fn go(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    pub fn back(&self) {
        self.runtime.block_on(self.client.back()).unwrap();
    }

    /// Looks at another tab for a while, and comes back.
    pub fn look_away(&self, duration: Duration) {
        self.runtime.block_on(async {
            let (home, other) =
                (self.client.window().await.unwrap(), self.client.new_window(true).await.unwrap().handle);
            self.client.switch_to_window(other).await.unwrap();
            tokio::time::sleep(duration).await;
            self.client.switch_to_window(home).await.unwrap();
        });
    }

    /// Does something in a new tab, and comes back. The new tab stays open.
    pub fn in_another_tab(&self, act: impl FnOnce()) {
        let home = self.runtime.block_on(self.client.window()).unwrap();
        let other = self.runtime.block_on(self.client.new_window(true)).unwrap().handle;
        self.runtime.block_on(self.client.switch_to_window(other)).unwrap();
        act();
        self.runtime.block_on(self.client.switch_to_window(home)).unwrap();
    }

    /// Waits for an element that has some words, through any number of page loads.
    #[track_caller]
    pub fn sees(&self, selector: &str, words: &str) {
        self.tries(&format!("document.querySelector({selector:?})?.textContent.includes({words:?})"));
    }

    /// Waits until an expression is true, through any number of page loads.
    #[track_caller]
    pub fn tries(&self, expression: &str) {
        let deadline = Instant::now() + Duration::from_secs(40);
        while self.try_eval(expression) != Some(json!(true)) {
            assert!(Instant::now() < deadline, "{expression} in {:?}", self.try_eval("document.body.innerText"));
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn click(&self, selector: &str) {
        self.runtime
            .block_on(async { self.client.wait().for_element(Locator::Css(selector)).await?.click().await })
            .expect(selector);
    }

    pub fn fill(&self, selector: &str, text: &str) {
        self.runtime
            .block_on(async { self.client.wait().for_element(Locator::Css(selector)).await?.send_keys(text).await })
            .expect(selector);
    }

    /// Waits for an element, and returns its text.
    pub fn text(&self, selector: &str) -> String {
        self.runtime
            .block_on(async { self.client.wait().for_element(Locator::Css(selector)).await?.text().await })
            .expect(selector)
    }

    pub fn hold(&self, key: char) {
        self.keys([KeyAction::Down { value: key }]);
    }

    pub fn release(&self, key: char) {
        self.keys([KeyAction::Up { value: key }]);
    }

    pub fn press(&self, keys: &str) {
        self.keys(keys.chars().flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]));
    }

    /// The value of an expression, which may be a promise.
    pub fn eval(&self, expression: &str) -> Value {
        self.runtime.block_on(self.client.execute(&format!("return {expression}"), Vec::new())).expect(expression)
    }

    /// The same while a page may be giving way to the next.
    pub fn try_eval(&self, expression: &str) -> Option<Value> {
        self.runtime.block_on(self.client.execute(&format!("return {expression}"), Vec::new())).ok()
    }

    pub fn run(&self, script: &str) {
        self.runtime.block_on(self.client.execute(script, Vec::new())).unwrap();
    }

    /// Waits until an expression is true.
    pub fn until(&self, expression: &str) {
        self.eval(&format!("new Promise((done) => {{ const poll = () => ({expression}) ? done(true) : setTimeout(poll, 20); poll(); }})"));
    }

    /// Sends a command of the DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) {
        let request = reqwest::blocking::Client::builder()
            .no_proxy()
            .build()
            .unwrap()
            .post(format!("{}/goog/cdp/execute", self.session_url));
        request.json(&json!({"cmd": command, "params": parameters})).send().unwrap().error_for_status().unwrap();
    }

    pub fn become_a_phone(&self) {
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": 320, "height": 640, "deviceScaleFactor": 2, "mobile": true}),
        );
        self.devtools("Emulation.setTouchEmulationEnabled", json!({"enabled": true, "maxTouchPoints": 5}));
    }

    /// The token in its cookie.
    pub fn token(&self) -> String {
        self.runtime.block_on(self.client.get_named_cookie("parlour")).unwrap().value().to_owned()
    }

    fn keys(&self, actions: impl IntoIterator<Item = KeyAction>) {
        let actions = actions.into_iter().fold(KeyActions::new("keyboard".into()), KeyActions::then);
        self.runtime.block_on(self.client.perform_actions(actions)).unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // After a failed step the browser may be gone already.
        drop(self.runtime.block_on(self.client.clone().close()));
        self.driver.kill().unwrap();
        self.driver.wait().unwrap();
    }
}
