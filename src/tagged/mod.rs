//! The bit formats of tagged pointers.
