//! Text in a picture.

use std::fmt::{self, Display};

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub size: i32,
    /// As `#rrggbb`.
    pub fill: &'static str,
    pub anchor: Anchor,
    /// Further attributes, which a label lacks.
    pub more: &'static str,
}

impl Anchor {
    pub const fn style(self, size: i32, fill: &'static str) -> Style {
        Style { size, fill, anchor: self, more: "" }
    }
}

/// As attributes.
impl Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Style { size, fill, anchor, more } = *self;
        let anchor = ["start", "middle", "end"][anchor as usize];
        write!(f, "font-size='{size}' fill='{fill}' text-anchor='{anchor}'{more}")
    }
}

/// A piece of text that a flat picture leaves for the shell to draw. Lengths are in pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// One line.
    pub text: String,
    /// From the picture's left edge.
    pub x: f64,
    /// From the picture's top edge to the baseline.
    pub y: f64,
    /// The part of the text's width that lies left of `x`: 0, 0.5 or 1.
    pub anchor: f64,
    /// The font's size.
    pub size: f64,
    /// As `0xRRGGBB`.
    pub colour: u32,
}

impl Label {
    pub(crate) fn new(text: &str, x: i32, y: i32, style: Style) -> Label {
        Label {
            // XML has no way to write most of these.
            text: text
                .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " "),
            x: x.into(),
            y: y.into(),
            anchor: f64::from(style.anchor as u8) / 2.0,
            size: style.size.into(),
            colour: u32::from_str_radix(&style.fill[1..], 16).expect("a fill is #rrggbb"),
        }
    }
}

/// A text as markup.
pub fn escaped(text: &str) -> String {
    let mut markup = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '<' | '>' | '&' | '"' | '\'' => markup += &format!("&#{};", u32::from(c)),
            _ => markup.push(c),
        }
    }
    markup
}

/// As much of a text as fits. The font is the viewer's, so widths are generous guesses.
pub fn shortened(text: &str, size: i32, room: i32) -> String {
    let width = |c: char| match c {
        'M' | 'W' | 'm' | 'w' | '@' | '%' | '\u{1100}'.. => size,
        ' ' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '.' | ',' => size * 3 / 7,
        _ if c.is_uppercase() => size * 4 / 5,
        _ => size * 2 / 3,
    };
    let overflow = |mut left: i32| {
        text.char_indices().find(|&(_, c)| {
            left -= width(c);
            left < 0
        })
    };
    // Only a text that is cut needs room for the ellipsis.
    let cut = overflow(room).and_then(|_| overflow(room - size));
    cut.map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
