//! The text of a picture, its colours and its simplest shapes.

use std::fmt::{self, Display, Write};

use super::text::{Label, Style, escaped};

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

pub struct Canvas {
    markup: String,
    /// For small rasterisers such as nanosvg, which know neither `<use>` nor `<text>` nor
    /// `currentColor`.
    is_flat: bool,
    /// What a flat picture copies where another has a `<use>`, by name.
    drawings: Vec<(String, String)>,
    /// All the text so far, in the picture's units.
    pub labels: Vec<Label>,
}

/// Appends a line of markup. Attributes are written with `'`, which needs no escape in Rust.
macro_rules! put {
    ($canvas:expr, $($markup:tt)*) => { $canvas.put(format_args!($($markup)*)) };
}
pub(crate) use put;

impl Canvas {
    pub fn put(&mut self, markup: fmt::Arguments) {
        writeln!(self.markup, "{markup}").expect("a String takes any text");
    }

    /// Starts a picture of so many units and pixels, with the drawings that both games use.
    pub fn new(units: (i32, i32), pixels: (u32, u32), label: impl Display, is_flat: bool) -> Self {
        let ((width, height), (wide, high)) = (units, pixels);
        let markup = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
             viewBox='0 0 {width} {height}' width='{wide}' height='{high}' role='img' \
             aria-label='{label}' font-family='Verdana, DejaVu Sans, sans-serif' \
             stroke-linejoin='round' stroke-linecap='round'>\n"
        );
        let mut canvas = Canvas { markup, is_flat, drawings: Vec::new(), labels: Vec::new() };
        canvas.define_all(include_str!("pieces.svg"));
        canvas
    }

    /// Defines the drawings of a file in which each follows a comment with its name.
    pub fn define_all(&mut self, file: &str) {
        for (name, markup) in file.split("<!-- ").filter_map(|it| it.split_once(" -->")) {
            self.define(name, markup.trim());
        }
    }

    pub fn define(&mut self, name: impl Display, markup: &str) {
        if self.is_flat {
            self.drawings.push((name.to_string(), markup.into()));
        } else {
            put!(self, "<defs><g id='smz-{name}'>{markup}</g></defs>");
        }
    }

    /// The markup that shows a drawing. `ink` is its `currentColor`, if it has any.
    pub fn copy(
        &self,
        drawing: impl Display,
        transform: impl Display,
        ink: Option<&str>,
    ) -> String {
        if !self.is_flat {
            let colour = ink.map_or(String::new(), |ink| format!(" color='{ink}'"));
            return format!("<use xlink:href='#smz-{drawing}' transform='{transform}'{colour}/>");
        }
        let name = drawing.to_string();
        let (_, markup) = self.drawings.iter().find(|it| it.0 == name).expect("it is defined");
        let markup = markup.replace("currentColor", ink.unwrap_or("#000"));
        format!("<g transform='{transform}'>{markup}</g>")
    }

    pub fn stamp(&mut self, drawing: impl Display, at: Point, scale: f64) {
        self.stamp_in(None, drawing, at, scale);
    }

    pub fn stamp_in(&mut self, ink: Option<&str>, drawing: impl Display, at: Point, scale: f64) {
        let place = format!("translate({} {}) scale({scale})", at.x, at.y);
        let copy = self.copy(drawing, place, ink);
        put!(self, "{copy}");
    }

    /// Writes `text`, whatever it holds, as text centred on the height of `at`.
    pub fn text(&mut self, text: &str, at: Point, style: Style) {
        let Point { x, y } = at.moved(0, style.size * 9 / 25);
        let label = Label::new(text, x, y, style);
        if !self.is_flat {
            put!(self, "<text x='{x}' y='{y}' {style}>{}</text>", escaped(&label.text));
        }
        self.labels.push(label);
    }

    /// The picture, with the usual quotes. Users' own are escaped by now.
    pub fn finish(self) -> String {
        self.markup.replace('\'', "\"") + "</svg>\n"
    }
}
