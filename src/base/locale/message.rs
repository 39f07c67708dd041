//! A message that has yet to be translated.

use std::borrow::Cow;

use fluent_bundle::{FluentArgs, FluentValue};

/// The key of a message in the catalogues, with the values that go into it.
#[derive(Clone, Debug)]
pub struct Message {
    pub(super) key: &'static str,
    values: Vec<(&'static str, Value)>,
}

/// A number chooses among plural forms, and a text is only put in.
#[derive(Clone, Debug)]
pub enum Value {
    Number(f64),
    Text(String),
}

impl Message {
    /// A message with no values yet. Give the key as a literal, by which the tests know that it is used.
    pub fn new(key: &'static str) -> Self {
        Self { key, values: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl ToValue) -> Self {
        self.values.push((name, value.to_value()));
        self
    }

    pub(super) fn arguments(&self, escape: fn(&str) -> Cow<'_, str>) -> FluentArgs<'_> {
        let values = self.values.iter().map(|(name, value)| match value {
            Value::Number(number) => (*name, FluentValue::from(number)),
            Value::Text(text) => (*name, escape(text).into()),
        });
        values.collect()
    }
}

/// What can go into a message. Templates pass some things by reference, so a reference to any of them can too.
pub trait ToValue {
    fn to_value(&self) -> Value;
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

macro_rules! as_text {
    ($($type:ty),+) => {$(
        impl ToValue for $type {
            fn to_value(&self) -> Value {
                Value::Text(self.to_string())
            }
        }
    )+};
}
as_text!(str, String, char);

macro_rules! as_number {
    ($($type:ty),+) => {$(
        impl ToValue for $type {
            fn to_value(&self) -> Value {
                Value::Number(*self as f64)
            }
        }
    )+};
}
as_number!(u8, u32, u64, usize, i64, f64);
