//! The parameters that a host can set, each declared once.

#[cfg(feature = "files")]
use std::path::PathBuf;
use std::time::Duration;

use super::{EngineMessage, Numbering, ParamKind};
use crate::engine::Options;
use crate::notation::excerpt;
use crate::search::{MAX_HASH_MIB, MAX_LINES, MAX_THREADS, Skill, Tuning};

/// The values of all parameters.
#[derive(Clone, Default)]
pub(super) struct Params {
    pub numbering: Numbering,
    pub options: Options,
}

/// How a parameter is read and written.
#[derive(Clone, Copy)]
enum Field {
    Bool(fn(&mut Options) -> &mut bool),
    Int {
        min: i64,
        max: i64,
        get: fn(&Options) -> i64,
        set: fn(&mut Options, i64),
    },
    /// Empty for none.
    #[cfg(feature = "files")]
    Path(fn(&mut Options) -> &mut Option<PathBuf>),
    Choice {
        values: &'static [&'static str],
        get: fn(&Params) -> String,
        set: fn(&mut Params, &str),
    },
}

macro_rules! int {
    ($($field:ident).+, $min:expr, $max:expr) => {
        Field::Int {
            min: $min,
            max: $max as i64,
            get: |options| options.$($field).+ as i64,
            set: |options, value| options.$($field).+ = value as _,
        }
    };
}

const DECLARED: &[(&str, Field)] = &[
    ("variant", Field::Choice { values: &["russian"], get: |_| "russian".into(), set: |_, _| {} }),
    (
        "numbering",
        Field::Choice {
            values: &["b8", "a1"],
            get: |params| params.numbering.to_string(),
            set: |params, value| params.numbering = value.parse().unwrap_or_default(),
        },
    ),
    ("threads", int!(threads, 1, MAX_THREADS)),
    ("hash", int!(hash_mib, 1, MAX_HASH_MIB)),
    ("lines", int!(search.lines, 1, MAX_LINES)),
    (
        "move-overhead",
        Field::Int {
            min: 0,
            max: 60_000,
            get: |options| options.search.move_overhead.as_millis() as i64,
            set: |options, value| options.search.move_overhead = Duration::from_millis(value as u64),
        },
    ),
    (
        "draw-rules",
        Field::Choice {
            values: &["official", "repetition"],
            get: |params| params.options.search.draw_rules.to_string(),
            set: |params, value| params.options.search.draw_rules = value.parse().unwrap_or_default(),
        },
    ),
    (
        "skill",
        Field::Int {
            min: Skill::BEGINNER.level() as i64,
            max: Skill::FULL.level() as i64,
            get: |options| options.search.skill.level().into(),
            set: |options, value| options.search.skill = Skill::new(value as u8).unwrap_or(Skill::FULL),
        },
    ),
    ("pressure", Field::Bool(|options| &mut options.search.presses)),
    #[cfg(feature = "files")]
    ("tablebase-path", Field::Path(|options| &mut options.tablebase_path)),
    #[cfg(feature = "files")]
    ("eval-file", Field::Path(|options| &mut options.eval_file)),
    ("book", Field::Bool(|options| &mut options.book)),
    #[cfg(feature = "files")]
    ("book-file", Field::Path(|options| &mut options.book_file)),
    ("book-margin", int!(book_policy.margin, 0, 100)),
    ("book-ply", int!(book_policy.random_plies, 0, 1000)),
    ("book-depth", int!(book_policy.plies, 0, 1000)),
    ("book-seed", int!(seed, 0, u32::MAX)),
];

/// What hosts send to every engine, though only Scan has a use for it.
const OF_OTHER_ENGINES: [&str; 3] = ["bb-size", "initial-time", "ponder"];

/// Says in the log that `name` is ignored, and what may have been meant.
pub(super) fn log_unknown(name: &str) {
    const LEAST_LIKENESS: f64 = 0.8;
    let is_expected = OF_OTHER_ENGINES.contains(&name) || name.starts_with("dxp-");
    let name = excerpt(name);
    let likeness = |known: &&str| strsim::jaro(&name.to_lowercase(), known);
    let nearest = DECLARED.iter().map(|declared| declared.0).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = nearest.filter(|known| likeness(known) >= LEAST_LIKENESS).map(|known| format!("; is {known} meant?"));
    // pydraughts reads the log as well, and complains of each line.
    let level = if is_expected { log::Level::Debug } else { log::Level::Warn };
    log::log!(level, "ignoring the unknown parameter {name}{}", advice.unwrap_or_default());
}

impl Params {
    /// The `param` lines.
    pub fn declarations(&self) -> Vec<EngineMessage> {
        let mut params = self.clone();
        let declare = |&(name, field): &(&str, Field)| {
            let (value, kind) = match field {
                Field::Bool(field) => (field(&mut params.options).to_string(), ParamKind::Bool),
                Field::Int { min, max, get, .. } => (get(&params.options).to_string(), ParamKind::Int(min, max)),
                #[cfg(feature = "files")]
                Field::Path(field) => {
                    (field(&mut params.options).clone().unwrap_or_default().display().to_string(), ParamKind::Text)
                }
                Field::Choice { values, get, .. } => {
                    (get(&params), ParamKind::Enum(values.iter().map(|&value| value.into()).collect()))
                }
            };
            EngineMessage::Param { name: name.into(), value, kind }
        };
        DECLARED.iter().map(declare).collect()
    }

    /// Sets a parameter, and returns whether its name is known.
    pub fn set(&mut self, name: &str, value: &str) -> Result<bool, String> {
        let refuse = |expected: String| format!("{name} must be {expected}, not '{}'", excerpt(value));
        let int = |min: i64, max: i64| {
            value
                .parse()
                .ok()
                .filter(|value| (min..=max).contains(value))
                .ok_or_else(|| refuse(format!("a whole number from {min} to {max}")))
        };
        let word = value.to_ascii_lowercase();
        match DECLARED.iter().find(|declared| declared.0 == name).map(|declared| declared.1) {
            Some(Field::Bool(field)) => {
                *field(&mut self.options) = word.parse().map_err(|_| refuse("true or false".into()))?
            }
            Some(Field::Int { min, max, set, .. }) => set(&mut self.options, int(min, max)?),
            // pydraughts writes an absent value as `none`.
            #[cfg(feature = "files")]
            Some(Field::Path(field)) => {
                *field(&mut self.options) = (!matches!(&*word, "" | "none")).then(|| value.into())
            }
            Some(Field::Choice { values, set, .. }) if values.contains(&&*word) => set(self, &word),
            Some(Field::Choice { values, .. }) => return Err(refuse(values.join(" or "))),
            // Scan's table has two to this power of 16-byte entries.
            None if name == "tt-size" => self.options.hash_mib = 1 << (int(0, 32)? - 16).max(0),
            None => match name.strip_prefix("tune-").and_then(Tuning::find) {
                Some(tunable) => {
                    *(tunable.field)(&mut self.options.search.tuning) =
                        int(tunable.min.into(), tunable.max.into())? as i32
                }
                None => return Ok(false),
            },
        }
        Ok(true)
    }
}
