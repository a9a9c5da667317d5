//! Pictures for small rasterisers such as nanosvg, which SDL_image uses. They know neither `<use>`
//! nor `<text>` nor `currentColor`, so references are expanded and text is handed over as data.

use std::collections::HashMap;
use std::fmt::Write as _;

use roxmltree::{Document, Node};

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

fn parse(picture: &str) -> Document<'_> {
    Document::parse(picture).expect("our pictures are well-formed")
}

/// The picture without its text, and with every `<use>` replaced by what it refers to.
pub(super) fn flatten(picture: &str) -> String {
    let document = parse(picture);
    let drawings =
        document.descendants().filter_map(|it| Some((it.attribute("id")?, it))).collect();
    let mut flat = String::new();
    expand(document.root_element(), "#000", &drawings, &mut flat);
    flat
}

fn expand(node: Node, colour: &str, drawings: &HashMap<&str, Node>, flat: &mut String) {
    let name = match node.tag_name().name() {
        "" | "defs" | "text" => return,
        "use" => "g",
        name => name,
    };
    let (colour, mut used) = (node.attribute("color").unwrap_or(colour), None);
    flat.extend(["<", name]);
    if name == "svg" {
        flat.push_str(r#" xmlns="http://www.w3.org/2000/svg""#);
    }
    // No attribute holds users' text, so none needs an escape.
    for attribute in node.attributes() {
        match (attribute.name(), attribute.value()) {
            ("id" | "color", _) => {}
            ("href", link) => used = Some(drawings[&link[1..]]),
            (key, value) => {
                let value = if value == "currentColor" { colour } else { value };
                write!(flat, r#" {key}="{value}""#).expect("a String takes any text");
            }
        }
    }
    flat.push('>');
    node.children().chain(used).for_each(|child| expand(child, colour, drawings, flat));
    flat.extend(["</", name, ">"]);
}

/// The text of a picture that is drawn with `scale` pixels to a unit.
pub(super) fn labels(picture: &str, scale: f64) -> Vec<Label> {
    let label = |node: Node| {
        let inherited = |key| node.ancestors().find_map(|it| it.attribute(key));
        let length = |key| Some(scale * node.attribute(key)?.parse::<f64>().ok()?);
        Some(Label {
            text: node.text()?.into(),
            x: length("x")?,
            y: length("y")?,
            anchor: match inherited("text-anchor") {
                Some("middle") => 0.5,
                Some("end") => 1.0,
                _ => 0.0,
            },
            size: length("font-size")?,
            colour: u32::from_str_radix(&inherited("fill")?[1..], 16).ok()?,
        })
    };
    parse(picture).descendants().filter(|it| it.has_tag_name("text")).filter_map(label).collect()
}
