//! Programs written against each release. Their files are never edited: if one fails, the library broke a promise.

// Neither a newer formatter nor a newer lint may ask for an edit.
#[rustfmt::skip]
#[allow(clippy::all, deprecated)]
mod v0_1_0;

#[rustfmt::skip]
#[allow(clippy::all, deprecated)]
mod v0_1_0_cbb88ee;
