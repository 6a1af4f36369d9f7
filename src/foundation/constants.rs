//! Exported `NSString *const` variables.

/// `string_constants! { NSRangeException, NSFilePathErrorKey = "NSFilePath" }`. A constant's text
/// is its name unless another is given.
macro_rules! string_constants {
    ($($visibility:vis $name:ident $(= $text:literal)?),* $(,)?) => {$(
        #[unsafe(no_mangle)]
        $visibility static $name: &$crate::values::string::Literal = {
            use $crate::values::string::Literal;
            const TEXT: &str = [$(concat!($text, "\0"),)? concat!(stringify!($name), "\0")][0];
            static LITERAL: Literal = match ::std::ffi::CStr::from_bytes_with_nul(TEXT.as_bytes()) {
                Ok(text) => Literal::new(text),
                Err(_) => panic!("a constant ends at its first NUL"),
            };
            &LITERAL
        };
    )*};
}
pub(crate) use string_constants;
