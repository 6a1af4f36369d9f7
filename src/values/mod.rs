//! Numbers, strings, dates and collections: every algorithm, once, on typed handles.

pub(crate) mod string;
pub(crate) mod charset;
