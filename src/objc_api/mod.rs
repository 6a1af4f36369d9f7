//! The functions of `<objc/*.h>`, and those that only clang's code calls.

mod compiler;
