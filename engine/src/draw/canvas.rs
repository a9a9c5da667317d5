//! The text of a picture, its colours and its simplest shapes.

use std::fmt::{self, Display, Write};

pub const FRAME: &str = "#232840";
pub const PANEL: &str = "#343b5c";
pub const BRIGHT: &str = "#f6f1e4";
pub const MUTED: &str = "#9aa3c7";
pub const GOLD: &str = "#ffc83d";
/// Red's and Blue's.
pub const SIDES: [&str; 2] = ["#e5383b", "#2468e5"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn moved(self, right: i32, down: i32) -> Point {
        Point { x: self.x + right, y: self.y + down }
    }
}

/// As the attribute that moves the origin here.
impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "transform='translate({} {})'", self.x, self.y)
    }
}

/// A rounded rectangle around its centre.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub centre: Point,
    pub width: i32,
    pub height: i32,
    pub radius: i32,
}

impl Rect {
    pub fn grown(self, by: i32) -> Rect {
        Rect { width: self.width + 2 * by, height: self.height + 2 * by, ..self }
    }

    pub fn contains(self, x: f64, y: f64) -> bool {
        let within = |at: f64, centre: i32, length: i32| {
            (0.0..f64::from(length)).contains(&(at - f64::from(centre - length / 2)))
        };
        within(x, self.centre.x, self.width) && within(y, self.centre.y, self.height)
    }
}

/// As attributes.
impl Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rect { centre, width, height, radius } = *self;
        let Point { x, y } = centre.moved(-width / 2, -height / 2);
        write!(f, "x='{x}' y='{y}' width='{width}' height='{height}' rx='{radius}'")
    }
}

#[derive(Default)]
pub struct Canvas(String);

/// Appends a line of markup. Attributes are written with `'`, which needs no escape in Rust.
macro_rules! put {
    ($canvas:expr, $($markup:tt)*) => { $canvas.put(format_args!($($markup)*)) };
}
pub(crate) use put;

impl Canvas {
    pub fn put(&mut self, markup: fmt::Arguments) {
        writeln!(self.0, "{markup}").expect("a String takes any text");
    }

    /// Starts a picture of so many units and pixels, with the drawings that both games use.
    pub fn open(&mut self, units: (i32, i32), pixels: (u32, u32), label: impl Display) {
        let ((width, height), (wide, high)) = (units, pixels);
        put!(
            self,
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
             viewBox='0 0 {width} {height}' width='{wide}' height='{high}' role='img' \
             aria-label='{label}' font-family='Verdana, DejaVu Sans, sans-serif' \
             stroke-linejoin='round' stroke-linecap='round'>"
        );
        put!(self, "{}", include_str!("pieces.svg"));
    }

    /// Places a drawing from the `.svg` files beside this one.
    pub fn stamp(&mut self, drawing: impl Display, at: Point, scale: f64) {
        let Point { x, y } = at;
        put!(
            self,
            "<use xlink:href='#smz-{drawing}' transform='translate({x} {y}) scale({scale})'/>"
        );
    }

    /// Writes `text`, whatever it holds, as text centred on the height of `at`.
    pub fn text(&mut self, text: &str, at: Point, size: i32, style: impl Display) {
        let Point { x, y } = at.moved(0, size * 9 / 25);
        put!(self, "<text x='{x}' y='{y}' font-size='{size}' {style}>{}</text>", Escaped(text));
    }

    /// The picture, with the usual quotes. Users' own are escaped by now.
    pub fn finish(self) -> String {
        self.0.replace('\'', "\"")
    }
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            // XML has no way to write most of these.
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => f.write_char(' '),
            _ => f.write_char(c),
        })
    }
}
