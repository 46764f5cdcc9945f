//! A parameter as the engine declares it.

use super::message::Message;
use crate::error::{Error, Result};

pub struct Parameter(pub(super) Message);

impl Parameter {
    pub fn name(&self) -> &str {
        self.0.get("name")
    }

    pub fn default_value(&self) -> &str {
        self.0.get("value")
    }

    /// Refuses a value outside the declaration, so that it is never stored.
    pub fn check(&self, value: &str) -> Result<()> {
        let one_of = |words: &str| (words.split(' ').any(|word| word == value), format!("one of: {words}"));
        let (valid, expected) = match self.0.get("type") {
            "bool" => one_of("true false"),
            "enum" => one_of(self.0.get("values")),
            "int" => {
                let (min, max) = (self.0.number("min").unwrap_or(i64::MIN), self.0.number("max").unwrap_or(i64::MAX));
                (value.parse().is_ok_and(|number| (min..=max).contains(&number)), format!("from {min} to {max}"))
            }
            // Hub has no escapes.
            _ => (!value.contains(|letter: char| letter == '"' || letter.is_control()), "one line without \"".into()),
        };
        if valid { Ok(()) } else { Err(Error::Refused(format!("{} must be {expected}", self.name()))) }
    }
}
