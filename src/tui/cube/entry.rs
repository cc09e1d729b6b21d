//! The line on which an algorithm or a state is typed or pasted.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::impossible::Impossible;
use crate::cube::Algorithm;
use crate::play::PasteError;

#[derive(Default)]
pub struct Entry {
    pub text: String,
    /// Why it was refused, until it is changed.
    pub error: Option<PasteError>,
    pub impossible: Option<Impossible>,
}

impl Entry {
    pub fn add(&mut self, text: &str) {
        if self.text.len() <= Algorithm::MOST_BYTES {
            self.text += text;
        }
        self.error = None;
    }

    /// As much as fits round the fault, or else the end, with a mark under the fault.
    pub fn lines(&self, width: usize) -> Vec<Line<'static>> {
        let fault = self.error.as_ref().and_then(|error| error.span());
        let (before, after) = self.text.split_at(fault.as_ref().map_or(self.text.len(), |span| span.start));
        let room = if fault.is_some() { width / 2 } else { width - 3 };
        let shown = |letter: char| if letter.is_control() { ' ' } else { letter };
        let before: String = before.chars().skip(before.chars().count().saturating_sub(room)).map(shown).collect();
        let after: String = after.chars().take(width - 3 - before.chars().count()).map(shown).collect();
        let indent = Span::raw(&before).width();
        let mut lines = vec![Line::from(vec!["> ".bold(), before.into(), after.into(), " ".reversed()])];
        if let Some(error) = &self.error {
            let mark = fault.map(|_| format!("  {:indent$}^", ""));
            lines.extend(mark.into_iter().chain([error.cause().into()]).map(|line| line.red().bold().into()));
        }
        lines
    }
}
