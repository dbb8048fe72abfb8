//! The progress bars. A thread of their own reads the sweep's progress, so no solver ever waits for the terminal.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressStyle};

use crate::{report::printable, sweep::Progress};

const REFRESH: Duration = Duration::from_millis(200);
const STEPS: f64 = 1000.0;

/// Does `work`, with bars on standard error if that is a terminal.
pub fn showing<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (began, bars) = (Instant::now(), MultiProgress::new());
            let (mut pass_bar, mut sweep_bar) = (None, None);
            while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                if let (done, units @ 2..) = progress.units() {
                    let label = format!("{done} of {units} units");
                    show(
                        sweep_bar.get_or_insert_with(|| new_bar(&bars)),
                        progress.share(),
                        began.elapsed(),
                        &label,
                    );
                }
                if let Some(pass) = progress.pass() {
                    show(
                        pass_bar.get_or_insert_with(|| new_bar(&bars)),
                        pass.share(),
                        pass.elapsed(),
                        &pass.label,
                    );
                }
            }
            [pass_bar, sweep_bar]
                .iter()
                .flatten()
                .for_each(ProgressBar::finish_and_clear);
        });
        let _running = running;
        work()
    })
}

fn new_bar(bars: &MultiProgress) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {prefix:<16} {wide_msg}")
        .expect("the template is valid");
    bars.add(ProgressBar::new(STEPS as u64).with_style(style))
}

/// The estimate is from the mean speed so far, which is steadier than the latest.
fn show(bar: &ProgressBar, share: f64, elapsed: Duration, label: &str) {
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - share) / share)
        .ok()
        .filter(|_| share > 0.002);
    bar.set_prefix(left.map_or("ETA unknown".into(), |left| {
        format!("ETA {}", HumanDuration(left))
    }));
    bar.set_message(printable(label).into_owned());
    bar.set_position((share * STEPS) as u64);
}
