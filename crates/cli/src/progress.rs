//! A progress bar for long work, on terminals only.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use entrograph::Control;
use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// Runs `work`, showing its progress on standard error. Ctrl-C keeps its default action, which
/// ends the process at once.
pub(crate) fn watch<T>(label: &'static str, work: impl FnOnce(&Control) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(Control::NONE);
    }
    let control = &Control::watched();
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel();
        scope.spawn(move || draw(label, control, &ended));
        work(control)
    })
}

fn draw(label: &'static str, control: &Control, ended: &Receiver<()>) {
    let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !goes_on(PATIENCE) {
        return;
    }
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::no_length().with_message(label);
    loop {
        let (done, total) = control.progress();
        bar.set_style(match done {
            0 => style("{msg} {spinner} {elapsed}"),
            _ => style("{msg} {wide_bar} {percent}%, about {eta} left"),
        });
        bar.set_length(total);
        bar.set_position(done);
        bar.tick();
        if !goes_on(REFRESH) {
            return bar.finish_and_clear();
        }
    }
}
