//! Enums that print as their names, and parse from them.

/// Implements `Display` and `FromStr`. It takes the enum with the method that names a value, all
/// the values, and the rule that any other text is told.
macro_rules! by_name {
    ($enum:ident::$name:ident, $all:expr, $rule:literal) => {
        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.$name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::core::error::Error;

            fn from_str(text: &str) -> Result<$enum, Self::Err> {
                let found = $all.iter().copied().find(|it| it.$name() == text);
                found.ok_or_else(|| $crate::core::error::breaks($rule, text))
            }
        }
    };
}
pub(crate) use by_name;
