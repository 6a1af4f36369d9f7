//! The functions of `<objrt.h>`.
