//! Enums whose variants have names, so that a command line can offer them.

/// One of a fixed set of alternatives.
pub trait Choice: Copy + Send + Sync + 'static {
    const ALL: &[Self];

    /// The word that a user types.
    fn name(self) -> &'static str;

    /// The variant's documentation, as a line of help.
    fn about(self) -> &'static str;
}

/// Declares an enum that is a [`Choice`]: each variant is one line of documentation and `Variant = "name",`.
macro_rules! choice {
    ($(#[$meta:meta])* $set:ident { $(#[doc = $about:literal] $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $set { $(#[doc = $about] $variant,)+ }

        impl $crate::queens::Choice for $set {
            const ALL: &[Self] = &[$(Self::$variant,)+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            fn about(self) -> &'static str {
                match self { $(Self::$variant => $about.trim(),)+ }
            }
        }

        impl std::fmt::Display for $set {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.pad($crate::queens::Choice::name(*self))
            }
        }
    };
}
pub(crate) use choice;
