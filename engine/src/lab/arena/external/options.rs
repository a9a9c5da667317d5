//! Whether a program has taken its options. UGI has no answer to `setoption`, and one that goes on
//! with its defaults would be rated as a player that nobody asked for.

use crate::core::{Error, Result, quoted};

/// The words, or beginnings of words, by which a program says that something went wrong.
const COMPLAINTS: &str = "error invalid unknown unrecogni unsupported illegal fail reject refus \
    ignor cannot can't couldn't unable wrong missing bad. must. not. such.";

/// An option's name as the program spells it. If `greeting` declares any options, it refuses a
/// name that is not among them, and a value that does not fit its declaration.
pub fn declared_name<'a>(greeting: &'a [String], name: &'a str, value: &str) -> Result<&'a str> {
    let declarations = greeting.iter().filter(|line| line.starts_with("option"));
    let options = declarations.filter_map(|line| line.split_once("name ")?.1.split_once(" type "));
    let Some((known, kind)) = options.clone().find(|(known, _)| known.eq_ignore_ascii_case(name))
    else {
        let names = options.take(40).map(|(known, _)| quoted(known)).collect::<Vec<_>>().join(", ");
        let reason = format!("the program has no option {}, only {names}", quoted(name));
        return if names.is_empty() { Ok(name) } else { Err(Error::InvalidArgument(reason)) };
    };
    let words = kind.split_whitespace();
    let bound = |word| words.clone().skip_while(|&it| it != word).nth(1)?.parse::<i128>().ok();
    let choices: Vec<&str> = match words.clone().next() {
        Some("check") => vec!["true", "false"],
        Some("combo") => kind.split(" var ").skip(1).map(str::trim).collect(),
        _ => Vec::new(),
    };
    let wanted = match (bound("min"), bound("max")) {
        (Some(min), Some(max)) if !value.parse().is_ok_and(|it| (min..=max).contains(&it)) => {
            format!("from {min} to {max}")
        }
        _ if kind.starts_with("spin") && value.parse::<i128>().is_err() => "a whole number".into(),
        _ if !choices.is_empty() && !choices.iter().any(|it| it.eq_ignore_ascii_case(value)) => {
            choices.into_iter().take(40).map(quoted).collect::<Vec<_>>().join(" or ")
        }
        _ => return Ok(known),
    };
    Err(Error::InvalidArgument(format!(
        "{} must be {wanted}, not {}",
        quoted(known),
        quoted(value)
    )))
}

/// Refuses if `reply`, which is what the program said on getting `options`, holds a complaint.
pub fn check_accepted(
    greeting: &[String],
    options: &[(String, String)],
    reply: &[String],
) -> Result<()> {
    // Ours says nothing unless it refuses. Others also report success.
    let is_ours = greeting.iter().any(|line| line.starts_with("id name stalemaze"));
    let is_given = |word: &str| options.iter().any(|it| it.0.contains(word) || it.1.contains(word));
    let is_complaint = |word: &str| {
        let ended = word.to_lowercase() + ".";
        !is_given(word) && COMPLAINTS.split(' ').any(|start| ended.starts_with(start))
    };
    let complains = |line: &&String| {
        is_ours || line.split(|it: char| !it.is_alphabetic() && it != '\'').any(is_complaint)
    };
    match reply.iter().find(complains).filter(|_| !options.is_empty()) {
        Some(line) => {
            let said: String = line.trim_start_matches("info string ").chars().take(300).collect();
            Err(Error::InvalidArgument(format!("the program rejects its options, saying {said:?}")))
        }
        None => Ok(()),
    }
}
