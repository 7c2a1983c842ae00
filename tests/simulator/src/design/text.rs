//! Just enough TOML to write rules with.

use tribunal_core::{Num, Time};

use super::Formula;

/// Something that can stand to the right of an equals sign.
pub trait Value {
    fn text(&self) -> String;
}

macro_rules! values {
    ($format:literal: $($kind:ty),*) => {$(
        impl Value for $kind {
            fn text(&self) -> String {
                format!($format, self)
            }
        }
    )*};
}

values!("{}": bool, usize, u32, Num);
values!("\"{}\"": str, String, Formula);

impl Value for Time {
    fn text(&self) -> String {
        format!("\"{}us\"", self.micros())
    }
}

impl<T: Value + ?Sized> Value for &T {
    fn text(&self) -> String {
        T::text(self)
    }
}

impl<T: Value> Value for [T] {
    fn text(&self) -> String {
        format!("[{}]", self.iter().map(T::text).collect::<Vec<_>>().join(", "))
    }
}

#[derive(Clone, Default)]
pub struct Table(Vec<String>);

impl Value for Table {
    fn text(&self) -> String {
        format!("{{ {} }}", self.0.join(", "))
    }
}

impl Table {
    pub fn of(key: &str, value: impl Value) -> Self {
        Self::default().with(key, value)
    }

    pub fn with(mut self, key: &str, value: impl Value) -> Self {
        self.set(key, value);
        self
    }

    pub fn set(&mut self, key: &str, value: impl Value) {
        self.0.push(format!("{key} = {}", value.text()));
    }

    pub fn set_some(&mut self, key: &str, value: Option<impl Value>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }

    /// Leaves an empty list out.
    pub fn set_list(&mut self, key: &str, items: &[impl Value]) {
        self.set_some(key, Some(items).filter(|items| !items.is_empty()));
    }

    pub fn lines(&self) -> String {
        self.0.iter().map(|line| format!("{line}\n")).collect()
    }
}
