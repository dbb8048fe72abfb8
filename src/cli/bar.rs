//! The progress bars. A thread of their own reads the sweep's progress, so no solver ever waits for the terminal.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressStyle};

use crate::{report::printable, sweep::Progress};

const REFRESH: Duration = Duration::from_millis(200);
const TEMPLATE: &str = "{bar:24} {percent:>3}% {prefix:<16} {wide_msg}";
const STEPS: f64 = 1000.0;
/// An estimate from less than this share of the work would be wild.
const LEAST_SHARE: f64 = 0.002;

/// Does `work`, with bars on standard error if that is a terminal.
pub fn showing<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| draw_until(ended, progress));
        // Dropping it ends the bars, even if `work` panics.
        let _running = running;
        work()
    })
}

/// A bar appears only when it has something to show, so quick work has none.
fn draw_until(ended: Receiver<()>, progress: &Progress) {
    let began = Instant::now();
    let bars = MultiProgress::new();
    let mut sweep_bar = None;
    let mut pass_bar = None;
    while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
        if progress.units() > 1 {
            let bar = sweep_bar.get_or_insert_with(|| new_bar(&bars));
            let label = format!("{} of {} units", progress.units_done(), progress.units());
            show(bar, progress.share(), began.elapsed(), &label);
        }
        if let Some(pass) = progress.pass() {
            let bar = pass_bar.get_or_insert_with(|| new_bar(&bars));
            show(bar, pass.share(), pass.elapsed(), &pass.label);
        }
    }
    for bar in [pass_bar, sweep_bar].into_iter().flatten() {
        bar.finish_and_clear();
    }
}

fn new_bar(bars: &MultiProgress) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
    bars.add(ProgressBar::new(STEPS as u64).with_style(style))
}

/// The estimate is from the mean speed so far, which is steadier than the latest.
fn show(bar: &ProgressBar, share: f64, elapsed: Duration, label: &str) {
    if share > LEAST_SHARE {
        let left = elapsed.mul_f64((1.0 - share) / share);
        bar.set_prefix(format!("ETA {}", HumanDuration(left)));
    } else {
        bar.set_prefix("ETA unknown");
    }
    bar.set_message(printable(label).into_owned());
    bar.set_position((share * STEPS) as u64);
}
