//! One headless browser, driven step by step.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::elements::Element;
use fantoccini::wd::Capabilities;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

pub const ENTER: char = '\u{e007}';
pub const UP: char = '\u{e013}';

/// Long enough that only a page that hangs fails a test, and a busy machine does not.
const PATIENCE: Duration = Duration::from_secs(90);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Chromium prepares its own address bar and a spare renderer, which together double the cost of starting it.
const UNUSED_FEATURES: [&str; 7] = [
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
];

pub struct Browser {
    runtime: Runtime,
    client: Client,
    driver: Child,
    /// For DevTools commands, which `client` cannot send.
    http: reqwest::blocking::Client,
    session_url: String,
}

/// Starts chromedriver, and returns it with its URL.
fn start_driver() -> (Child, String) {
    // Now and then it exits before it has a port, and another try works.
    for _ in 0..5 {
        let mut driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        if let Some(line) = lines.find(|line| line.contains("successfully on port ")) {
            let port = line.trim_end_matches('.').rsplit(' ').next().unwrap();
            return (driver, format!("http://127.0.0.1:{port}"));
        }
        driver.wait().unwrap();
    }
    panic!("chromedriver does not start");
}

fn capabilities() -> Capabilities {
    let disabled = format!("--disable-features={}", UNUSED_FEATURES.join(","));
    let mut flags = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-component-update",
        "--window-size=1100,850",
        &disabled,
    ];
    // Chromium's sandbox does not run as root.
    let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
    if is_root {
        flags.push("--no-sandbox");
    }
    let mut capabilities = Capabilities::new();
    capabilities.insert("goog:chromeOptions".into(), json!({"args": flags}));
    capabilities.insert("timeouts".into(), json!({"script": 150_000}));
    capabilities
}

impl Browser {
    pub fn open() -> Self {
        let (driver, url) = start_driver();
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let client = runtime.block_on(builder.capabilities(capabilities()).connect(&url)).unwrap();
        let session = runtime.block_on(client.session_id()).unwrap().unwrap();
        let http = reqwest::blocking::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        Self { runtime, client, driver, http, session_url: format!("{url}/session/{session}") }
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
        self.in_another_tab(|| std::thread::sleep(duration));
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
        self.wait_across_pages(&format!("document.querySelector({selector:?})?.textContent.includes({words:?})"));
    }

    /// Waits until an expression is true, through any number of page loads.
    #[track_caller]
    pub fn wait_across_pages(&self, expression: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.try_eval(expression) != Some(json!(true)) {
            assert!(Instant::now() < deadline, "{expression} in {:?}", self.try_eval("document.body.innerText"));
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    /// Waits until the page has an element.
    #[track_caller]
    pub fn wait_for(&self, selector: &str) {
        self.element(selector);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.runtime.block_on(self.element(selector).click()).expect(selector);
    }

    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        self.runtime.block_on(self.element(selector).send_keys(text)).expect(selector);
    }

    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.runtime.block_on(self.element(selector).text()).expect(selector)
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

    /// The value of an expression, or `None` if it fails, as it may while one page gives way to the next.
    pub fn try_eval(&self, expression: &str) -> Option<Value> {
        self.runtime.block_on(self.client.execute(&format!("return {expression}"), Vec::new())).ok()
    }

    pub fn run(&self, script: &str) {
        self.runtime.block_on(self.client.execute(script, Vec::new())).unwrap();
    }

    /// Waits until an expression is true on this page. It polls inside the page, and so is prompt.
    pub fn wait_until(&self, expression: &str) {
        self.eval(&format!(
            "new Promise((done) => {{
                const poll = () => ({expression}) ? done(true) : setTimeout(poll, 20);
                poll();
            }})"
        ));
    }

    /// Sends a command of the DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) {
        let request = self.http.post(format!("{}/goog/cdp/execute", self.session_url));
        request.json(&json!({"cmd": command, "params": parameters})).send().unwrap().error_for_status().unwrap();
    }

    pub fn become_a_phone(&self) {
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": 320, "height": 640, "deviceScaleFactor": 2, "mobile": true}),
        );
        self.devtools("Emulation.setTouchEmulationEnabled", json!({"enabled": true, "maxTouchPoints": 5}));
    }

    pub fn become_a_projector(&self) {
        let metrics = json!({
            "width": 1024, "height": 768, "screenWidth": 1024, "screenHeight": 768,
            "deviceScaleFactor": 1, "mobile": false,
        });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// The token in its cookie.
    pub fn token(&self) -> String {
        self.runtime.block_on(self.client.get_named_cookie("parlour")).unwrap().value().to_owned()
    }

    #[track_caller]
    fn element(&self, selector: &str) -> Element {
        let wait = self.client.wait().at_most(PATIENCE).every(POLL_INTERVAL);
        self.runtime.block_on(wait.for_element(Locator::Css(selector))).expect(selector)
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
