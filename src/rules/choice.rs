//! Closed sets that people pick from by name.

pub trait Choice: Copy + 'static {
    const ALL: &[Self];

    /// As it is typed, shown and stored.
    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self> {
        let key = super::fold(name);
        Self::ALL.iter().copied().find(|choice| super::fold(choice.name()) == key)
    }

    fn names() -> String {
        Self::ALL.iter().map(|choice| choice.name()).collect::<Vec<_>>().join(", ")
    }
}

/// Declares an enum that is a `Choice`, giving each name once.
macro_rules! choices {
    ($(#[$doc:meta])* $kind:ident { $($(#[$each:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $kind {
            $($(#[$each])* #[serde(rename = $name)] $variant,)+
        }

        impl $crate::rules::Choice for $kind {
            const ALL: &[Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::rules::Choice::name(*self))
            }
        }
    };
}
pub(crate) use choices;
