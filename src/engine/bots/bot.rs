use std::fmt;
use std::str::FromStr;

use crate::board::{excerpt, serde_as_text};

/// One of the built-in players: `random`, `rules`, `priority`, or `level1` to `level8`. Each is made from its name.
///
/// ```
/// use qubik::{Bot, Budget, Position};
///
/// let position: Position = "3x3 xx. .o. ...".parse()?;
/// let cell = "rules".parse::<Bot>()?.choose(&position, 1, Budget::UNLIMITED)?;
/// assert_eq!(position.shape().cell_name(cell), "c1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Bot(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Random,
    Rules,
    Priority,
    Level(u8),
}

/// Text that names no bot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a bot: use random, rules, priority, or level1 to level8")]
pub struct BotError(String);

impl Bot {
    /// Full strength: `level8`.
    pub const STRONGEST: Bot = Bot::level(8);
    /// The opponent of a first game, which a newcomer can beat.
    pub(crate) const GENTLE: Bot = Bot::level(2);
    #[cfg(feature = "python")]
    pub(crate) const RANDOM: Bot = Bot(Kind::Random);
    pub(crate) const RULES: Bot = Bot(Kind::Rules);
    pub(crate) const PRIORITY: Bot = Bot(Kind::Priority);

    /// The level is from 1 to 8.
    pub(crate) const fn level(level: u8) -> Bot {
        assert!(matches!(level, 1..=8));
        Bot(Kind::Level(level))
    }

    /// Every bot.
    pub fn all() -> impl Iterator<Item = Bot> {
        (1..=8).map(Kind::Level).chain([Kind::Priority, Kind::Rules, Kind::Random]).map(Bot)
    }

    /// The name to show to a player.
    pub(crate) fn title(self) -> String {
        match self.0 {
            Kind::Random => "Random".into(),
            Kind::Rules => "Three rules".into(),
            Kind::Priority => "Priority".into(),
            Kind::Level(level) => format!("Level {level}"),
        }
    }

    /// What to expect of it, in a few words.
    pub(crate) fn character(self) -> &'static str {
        match self.0 {
            Kind::Random => "plays anywhere",
            Kind::Rules => "sees one move",
            Kind::Priority => "learns in matches",
            Kind::Level(level) => {
                ["beginner", "easy", "casual", "steady", "sharp", "strong", "expert", "full strength"]
                    [usize::from(level) - 1]
            }
        }
    }

    #[cfg(feature = "python")]
    pub(crate) fn searches(self) -> bool {
        matches!(self.0, Kind::Level(_))
    }

    pub(super) fn kind(self) -> Kind {
        self.0
    }
}

impl FromStr for Bot {
    type Err = BotError;

    fn from_str(text: &str) -> Result<Bot, BotError> {
        Bot::all().find(|bot| bot.to_string().eq_ignore_ascii_case(text.trim())).ok_or_else(|| BotError(excerpt(text)))
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Kind::Random => f.write_str("random"),
            Kind::Rules => f.write_str("rules"),
            Kind::Priority => f.write_str("priority"),
            Kind::Level(level) => write!(f, "level{level}"),
        }
    }
}

serde_as_text!(Bot);
