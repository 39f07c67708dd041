//! Counts and timings for Prometheus.

use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::base::failure::{Failure, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answer {
    route: String,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Route {
    route: String,
}

/// This server's figures since it started.
pub struct Metrics {
    registry: Registry,
    answers: Family<Answer, Counter>,
    durations: Family<Route, Histogram>,
}

impl Metrics {
    pub fn new() -> Self {
        let answers = Family::default();
        // The ten buckets run from a millisecond to about four seconds.
        let durations: Family<_, _> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 2.5, 10)));
        let mut registry = Registry::with_prefix("parlour");
        registry.register("requests", "Requests answered", answers.clone());
        registry.register("request_duration_seconds", "Time taken to answer", durations.clone());
        Self { registry, answers, durations }
    }

    /// Counts one answer.
    pub fn record(&self, route: String, status: u16, took: Duration) {
        let answer = Answer { route, status };
        self.answers.get_or_create(&answer).inc();
        self.durations.get_or_create(&Route { route: answer.route }).observe(took.as_secs_f64());
    }

    /// The figures in the OpenMetrics text format.
    pub fn render(&self) -> Result<String> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).map_err(Failure::fault)?;
        Ok(text)
    }
}
