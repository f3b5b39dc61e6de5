//! The settings that are one of a few names. A name is what is stored, and what the style sheets see.

pub(crate) trait OneOf {
    fn text(&self) -> &'static str;
    fn choose(&mut self, name: &str) -> Option<()>;
}

macro_rules! one_of {
    ($(#[$doc:meta])* $type:ident { $($variant:ident = $name:literal),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum $type {
            $($variant),+
        }

        impl OneOf for $type {
            fn text(&self) -> &'static str {
                [$($name),+][*self as usize]
            }

            fn choose(&mut self, name: &str) -> Option<()> {
                let all = [$(Self::$variant),+];
                all.into_iter().find(|it| it.text() == name).map(|found| *self = found)
            }
        }
    };
}

one_of! {
    Theme { System = "system", Light = "light", Dark = "dark", Contrast = "contrast" }
}

one_of! {
    /// The look of a cell.
    Skin { Gem = "gem", Flat = "flat", Sweet = "sweet", Neon = "neon", Pixel = "pixel", Bare = "bare" }
}

one_of! {
    /// The colours of the pieces.
    Palette { Bright = "bright", Pastel = "pastel", Distinct = "distinct", Mono = "mono", Own = "own" }
}

one_of! {
    EffectAmount { None = "none", Subtle = "subtle", Full = "full" }
}

one_of! {
    /// Whether a figure shows beside the board.
    Presence { ByMode = "by-mode", Always = "always", Never = "never" }
}

one_of! {
    /// What the times of handling are typed in. They are stored in milliseconds.
    TimeUnit { Milliseconds = "ms", Frames = "frames" }
}

one_of! {
    ButtonSize { Small = "small", Medium = "medium", Large = "large" }
}
