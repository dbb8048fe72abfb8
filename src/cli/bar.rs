//! The progress bars. A thread of their own reads the sweep's progress, so no solver ever waits for the terminal.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressStyle};

use crate::api::{Monitor, printable};

const REFRESH: Duration = Duration::from_millis(200);
const TEMPLATE: &str = "{bar:24} {percent:>3}% {prefix:<24} {wide_msg}";
const STEPS: f64 = 1000.0;
/// An estimate from less than this share of the work would be wild.
const MIN_SHARE: f64 = 0.002;

/// Does `work`, with bars on standard error if that is a terminal.
pub fn showing<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| draw_until(ended, monitor));
        // Dropping `_running` ends the bars, even if `work` panics.
        let _running = running;
        work()
    })
}

/// A bar appears only when it has something to show, so quick work has none.
fn draw_until(ended: Receiver<()>, monitor: &Monitor) {
    let began = Instant::now();
    let bars = MultiProgress::new();
    let mut sweep_bar = None;
    let mut pass_bar = None;
    while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
        if monitor.cases() > 1 {
            let bar = sweep_bar.get_or_insert_with(|| new_bar(&bars));
            let label = format!("{} of {} units", monitor.cases_done(), monitor.cases());
            show(
                bar,
                monitor.share(),
                eta(monitor.share(), began.elapsed(), None),
                &label,
            );
        }
        if let Some(pass) = monitor.pass() {
            let bar = pass_bar.get_or_insert_with(|| new_bar(&bars));
            show(
                bar,
                pass.share(),
                eta(pass.share(), pass.elapsed(), pass.time_left()),
                &pass.activity(),
            );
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

fn show(bar: &ProgressBar, share: f64, eta: String, label: &str) {
    bar.set_prefix(eta);
    bar.set_message(printable(label).into_owned());
    bar.set_position((share * STEPS) as u64);
}

/// Estimates the time left from the mean speed so far, which is steadier than the latest speed. If the timeout will
/// come first, the text names the timeout instead.
fn eta(share: f64, elapsed: Duration, until_timeout: Option<Duration>) -> String {
    let left = (share > MIN_SHARE).then(|| elapsed.mul_f64((1.0 - share) / share));
    match (left, until_timeout) {
        (Some(left), None) => format!("ETA {}", HumanDuration(left)),
        (Some(left), Some(limit)) if left <= limit => format!("ETA {}", HumanDuration(left)),
        (_, Some(limit)) => format!("timeout in {}", HumanDuration(limit)),
        (None, None) => "ETA unknown".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_is_not_taken_for_the_end_of_the_work() {
        let seconds = Duration::from_secs;
        assert_eq!(eta(0.5, seconds(10), Some(seconds(50))), "ETA 10 seconds");
        assert_eq!(
            eta(0.01, seconds(10), Some(seconds(50))),
            "timeout in 50 seconds"
        );
    }
}
