//! Drops the remedies of a reader's refusal after which the file still cannot be read in any way.
//!
//! A reader stops at the first fault, so it cannot know whether its remedy would only uncover the next.

use gridsweep_base::{Refusal, Remedy};
use gridsweep_plan::Settings;

/// The remedies of a larger file are offered untried, as are those of an image, so that a refusal stays quick.
const MAX_BYTES: usize = 256 << 10;
/// A remedy that leads on to more readings than this is kept.
const MAX_READINGS: usize = 64;

/// `read` reads the file of `bytes` with other settings.
pub fn prune<T>(
    refusal: Refusal,
    bytes: &[u8],
    settings: &Settings,
    read: impl Fn(&Settings) -> Result<T, Refusal>,
) -> Refusal {
    if bytes.len() > MAX_BYTES || str::from_utf8(bytes).is_err() {
        return refusal;
    }
    refusal.with_only(|remedy| !is_dead_end(remedy, settings, &read))
}

fn is_dead_end<T>(
    remedy: &Remedy,
    settings: &Settings,
    read: impl Fn(&Settings) -> Result<T, Refusal>,
) -> bool {
    let mut tried = vec![settings.clone()];
    let mut to_try = vec![settings.following(remedy)];
    while let Some(next) = to_try.pop() {
        let Some(next) = next.filter(|_| tried.len() <= MAX_READINGS) else {
            return false;
        };
        if tried.contains(&next) {
            continue;
        }
        let Err(refusal) = read(&next) else {
            return false;
        };
        to_try.extend(
            refusal
                .remedies()
                .iter()
                .map(|remedy| next.following(remedy)),
        );
        tried.push(next);
    }
    true
}
