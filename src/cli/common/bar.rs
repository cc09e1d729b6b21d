//! Progress bars that leave nothing behind, even after Ctrl-C.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, TermLike};

const DRAWS_A_SECOND: u8 = 20;

static WAS_DRAWN: AtomicBool = AtomicBool::new(false);

/// The template must keep it to one line, as `{wide_msg}` and `{wide_bar}` do.
pub fn new(length: Option<u64>, template: &str) -> ProgressBar {
    let target = match ProgressDrawTarget::stderr() {
        hidden if hidden.is_hidden() => hidden,
        _ => ProgressDrawTarget::term_like_with_hz(Box::new(Line(Term::buffered_stderr())), DRAWS_A_SECOND),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::with_draw_target(length, target).with_style(style)
}

/// For a program that is about to end with no time to finish its bar.
pub fn erase() {
    if WAS_DRAWN.load(Relaxed) {
        let _ = Term::stderr().clear_line();
    }
}

/// Prints in the place of any bar, which comes back below when it is next drawn.
pub fn over<R>(print: impl FnOnce() -> R) -> R {
    let _messages = WAS_DRAWN.load(Relaxed).then(|| io::stderr().lock());
    erase();
    print()
}

/// A terminal whose cursor rests at the start of the bar. At its end, where indicatif leaves it, the `^C` that the
/// terminal echoes would begin a new line, and that one would be cleared in place of the bar's.
#[derive(Debug)]
struct Line(Term);

impl TermLike for Line {
    fn flush(&self) -> io::Result<()> {
        WAS_DRAWN.store(true, Relaxed);
        self.0.write_str("\r").and_then(|()| self.0.flush())
    }

    fn width(&self) -> u16 {
        self.0.width()
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_up(lines)
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_down(lines)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }
}
