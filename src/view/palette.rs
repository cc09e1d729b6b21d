//! The colours of scenes. The page gets them as a style sheet, so each is written once.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Dark,
    Light,
}

macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident $name:literal $dark:literal $light:literal,)*) => {
        /// What a colour is for. Its value depends on the theme.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
        pub enum Role {
            $($(#[$doc])* #[serde(rename = $name)] $role,)*
        }

        impl Role {
            /// `#rrggbb` or `#rrggbbaa`.
            pub fn colour(self, theme: Theme) -> &'static str {
                match (self, theme) {
                    $((Role::$role, Theme::Dark) => $dark, (Role::$role, Theme::Light) => $light,)*
                }
            }
        }

        const NAMED: &[(&str, Role)] = &[$(($name, Role::$role)),*];
    };
}

roles! {
    /// Never drawn: it only catches the pointer.
    Unseen "unseen" "#00000000" "#00000000",
    Background "background" "#11141b" "#f5f6f9",
    Plate "plate" "#1a202d" "#b5c0d4",
    PlateEdge "plate-edge" "#3e4a66" "#94a1bb",
    Tile "tile" "#2c364c" "#dee4ef",
    /// A shelf from below, through which its pieces show.
    TileUnder "tile-under" "#3a466366" "#b4bfd466",
    /// A cell that can be played, where not every free one can.
    Playable "playable" "#44527a" "#ffffff",
    Peg "peg" "#6f7da0" "#8794b0",
    /// What is ruled on the base of the pegs.
    Rule "rule" "#465373" "#b5c0d4",
    Wire "wire" "#6b7aa0a6" "#7683a199",
    Point "point" "#8f9cba" "#66738f",
    Label "label" "#98a2b8" "#556078",
    Last "last" "#f2f5fb" "#1b2233",
    X "x" "#ff7a68" "#d93a26",
    XEdge "x-edge" "#b2412f" "#932313",
    XGhost "x-ghost" "#ff7a6899" "#d93a2680",
    XTint "x-tint" "#ff7a6838" "#f0503c30",
    O "o" "#58b6ff" "#1272d3",
    OEdge "o-edge" "#2469a6" "#0a488a",
    OGhost "o-ghost" "#58b6ff99" "#1272d380",
    OTint "o-tint" "#58b6ff38" "#1e86f030",
    Block "block" "#3fb877" "#2c9a5f",
    BlockEdge "block-edge" "#237347" "#1a6b40",
    Warning "warning" "#ffc94d" "#b36b00",
    Win "win" "#ffe08a" "#e09b00",
    WinTint "win-tint" "#ffd4524d" "#ffc21f66",
    /// A line or a move that loses.
    Loss "loss" "#d9a0ee" "#7d2a9c",
    LossTint "loss-tint" "#d9a0ee40" "#a94fcc40",
    /// The value of a move that is not proved.
    Estimate "estimate" "#a9b3c8" "#4a556c",
    /// The twisty cube's body, and what shows between its little cubes.
    Plastic "plastic" "#262a34" "#23262e",
    Core "core" "#040507" "#040507",
    /// It lies over a sticker that does not matter yet.
    Dim "dim" "#30343fd9" "#4a4f5cd9",
    /// The piece that a lesson is about, and its home.
    Marked "marked" "#ff3df0" "#ff3df0",
    White "white" "#f4f5f7" "#ffffff",
    Red "red" "#e5283a" "#e5283a",
    Green "green" "#17b558" "#17b558",
    Yellow "yellow" "#ffdd1f" "#ffdd1f",
    Orange "orange" "#ff8a14" "#ff8a14",
    Blue "blue" "#2673f0" "#2673f0",
}

impl Theme {
    /// Every role as a CSS custom property, for both themes.
    pub fn style_sheet() -> String {
        let rule = |selector, theme| {
            let lines: String =
                NAMED.iter().map(|(name, role)| format!("  --{name}: {};\n", role.colour(theme))).collect();
            format!("{selector} {{\n{lines}}}\n")
        };
        rule(":root", Theme::Dark) + &rule(":root[data-theme=\"light\"]", Theme::Light)
    }
}
