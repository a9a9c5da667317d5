//! Reading and writing `cardmaze TOPS BACKS RED BLUE SIDE LEFT TURN [OPTIONS]`.

use std::fmt;
use std::ops::RangeInclusive;

use super::board::{CARDS, SIDE, TOKENS, index_of};
use super::rules::{DICE, LIMITS, Rules, WAITS};
use super::state::Cardmaze;
use crate::core::{Bitboard, Face, MAX_TURN_LIMIT, Player, Square, quoted, sorted};

impl Cardmaze {
    /// Reads the fields after the game's name.
    pub(crate) fn parse(fields: &[&str]) -> Result<Cardmaze, String> {
        let &[tops, backs, red, blue, side, left, turn, ref options @ ..] = fields else {
            return Err(format!(
                "cardmaze needs the 7 fields TOPS BACKS RED BLUE SIDE LEFT TURN, but has {}",
                fields.len()
            ));
        };
        let rules = Rules { two_sided: backs != "-", ..parse_options(options)? };
        let mut state = Cardmaze { at_start: [0; 2], ..Cardmaze::blank(rules) };
        state.tops = parse_faces("TOPS", tops)?;
        if rules.two_sided {
            state.backs = parse_faces("BACKS", backs)?;
        }
        let counts = [state.read_tokens(Player::Red, red)?, state.read_tokens(Player::Blue, blue)?];
        state.side = Player::parse_side(side)?;
        state.left = parse_number("LEFT", left, 0..=rules.die.into())? as u8;
        state.turn = parse_number("TURN", turn, 1..=MAX_TURN_LIMIT + 1)?;
        state.check_ending(counts)?;
        state.check_cards()?;
        Ok(state)
    }

    /// Places a side's tokens and returns how many it has.
    fn read_tokens(&mut self, player: Player, field: &str) -> Result<u8, String> {
        let count = field.split(',').count();
        if !(3..=4).contains(&count) {
            return Err(format!("{player} must have four tokens, not {count}"));
        }
        for token in field.split(',') {
            match token {
                "S" => self.at_start[player.index()] += 1,
                "T" => self.arrived[player.index()] += 1,
                _ => self.read_board_token(player, token)?,
            }
        }
        Ok(count as u8)
    }

    fn read_board_token(&mut self, player: Player, token: &str) -> Result<(), String> {
        let name = token.trim_end_matches('~');
        let wait = token.len() - name.len();
        let square = name.parse().ok().filter(|square: &Square| square.to_string() == name);
        let Some(index) = square.and_then(index_of) else {
            return Err(format!(
                "unknown token {}: use S, T, or a square from a1 to g7 with a ~ for each wait",
                quoted(token)
            ));
        };
        if (self.tokens[0] | self.tokens[1]).has(index) {
            return Err(format!("two tokens are on {name}"));
        }
        if wait > self.rules.wait.into() {
            return Err(format!("the wait on {name} is above {}", self.rules.wait));
        }
        if wait > 0 && self.tops[usize::from(index)] != Face::TRAIN {
            return Err(format!("the token on {name} has a wait, but its card is not a train"));
        }
        self.tokens[player.index()] |= 1 << index;
        self.waiting |= u64::from(wait > 0) << index;
        self.waiting_long |= u64::from(wait > 1) << index;
        Ok(())
    }

    fn check_ending(&mut self, counts: [u8; 2]) -> Result<(), String> {
        let mut win = None;
        for player in Player::BOTH {
            let (me, rival) = (player.index(), player.opponent());
            if self.at_start[me] + self.arrived[rival.index()] > TOKENS {
                return Err(format!(
                    "more than four tokens are in the area behind {player}'s corner"
                ));
            }
            let how = match (self.arrived[me], counts[rival.index()]) {
                (TOKENS, _) => format!("{player} has won with four tokens in the target"),
                (_, TOKENS) => continue,
                _ => format!("{player} has won, as {rival} has three tokens instead of four"),
            };
            if let Some((_, first)) = win.replace((player, how.clone())) {
                return Err(format!("both players have won: {first}, and {how}"));
            }
        }
        if self.turn > self.rules.limit + 1 {
            return Err(format!(
                "TURN {} is more than one above the limit {}",
                self.turn, self.rules.limit
            ));
        }
        self.won = win.is_some();
        match win {
            Some((winner, how)) if winner != self.side => {
                Err(format!("{how}, so SIDE must be the winner"))
            }
            Some((_, how)) if self.turn > self.rules.limit => {
                Err(format!("{how}, so TURN cannot be above the limit"))
            }
            Some((_, how)) if self.left != 0 => {
                Err(format!("{how}, and LEFT must be 0 in a finished game"))
            }
            None if self.is_over() && self.left != 0 => {
                Err("the turn limit is past, and LEFT must be 0 in a finished game".into())
            }
            _ => Ok(()),
        }
    }

    fn check_cards(&mut self) -> Result<(), String> {
        for index in CARDS.indices() {
            let (square, slot) = (u64::square(index), usize::from(index));
            let fault = match (self.tops[slot].seen(), self.backs[slot].seen()) {
                (Some(top), Some(back)) if top.kind() == back.kind() => {
                    "has both sides of one kind"
                }
                (Some(_), _) => continue,
                _ if !self.rules.two_sided => "has the top ??, which needs two-sided cards",
                (None, None) => "has the top ?? over a back ??",
                _ if self.is_over() => "has the top ?? in a finished game",
                _ if self.showing.is_some() => "has a second top ??",
                _ if !self.tokens[self.side.index()].has(index) => {
                    "has the top ??, but is not under the mover's token"
                }
                _ => {
                    self.showing = Some(index);
                    continue;
                }
            };
            return Err(format!("the card on {square} {fault}"));
        }
        Ok(())
    }

    fn token_list(&self, player: Player) -> String {
        let (view, me) = (self.view(), player.index());
        let squares: Vec<Square> = self.tokens[me].indices().map(u64::square).collect();
        let mut names = vec!["S".to_owned(); self.at_start[me].into()];
        names.extend(sorted(&squares, Square::cmp).into_iter().map(|square| {
            let wait = view.token(square).map_or(0, |token| token.wait);
            format!("{square}{}", "~".repeat(wait.into()))
        }));
        names.extend(vec!["T".to_owned(); self.arrived[me].into()]);
        names.join(",")
    }
}

fn parse_options(options: &[&str]) -> Result<Rules, String> {
    let (mut rules, mut given) = (Rules::DEFAULT, Vec::new());
    for &option in options {
        let pair = option.split_once('=');
        match pair {
            Some(("limit", text)) => rules.limit = parse_number("the limit", text, LIMITS)?,
            Some(("die", text)) => rules.die = parse_number("die", text, DICE)? as u8,
            Some(("wait", text)) => rules.wait = parse_number("wait", text, WAITS)? as u8,
            None if option == "maystop" => rules.may_stop = true,
            _ => {
                let known = "limit=N, die=N, wait=N or maystop";
                return Err(format!("unknown option {}: use {known}", quoted(option)));
            }
        }
        let name = pair.map_or(option, |(name, _)| name);
        if given.contains(&name) {
            return Err(format!("the option {name} is given twice"));
        }
        given.push(name);
    }
    Ok(rules)
}

fn parse_number(name: &str, text: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let (low, high) = (range.start(), range.end());
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    let number = text.parse().ok().filter(|number| digits && range.contains(number));
    number.ok_or_else(|| format!("{name} must be from {low} to {high}, not {}", quoted(text)))
}

fn parse_faces(name: &str, text: &str) -> Result<[Face; 64], String> {
    if let Some(letter) = text.chars().find(|letter| !letter.is_ascii()) {
        return Err(format!("unknown character {letter:?} in {name}"));
    }
    let rows = text.split('/').count();
    if rows != usize::from(SIDE) {
        return Err(format!("{name} must have 7 rows, not {rows}"));
    }
    let mut faces = [Face::UNSEEN; 64];
    for (rank, row) in text.rsplit('/').enumerate() {
        if row.len() != 2 * usize::from(SIDE) {
            return Err(format!(
                "rank {} of {name} must have 7 faces of two letters, but has {} letters",
                rank + 1,
                row.len()
            ));
        }
        for file in 0..usize::from(SIDE) {
            let letters = &row[2 * file..][..2];
            if letters != "??" {
                faces[rank * 8 + file] =
                    Face::from_letters(letters.as_bytes()[0], letters.as_bytes()[1])
                        .ok_or_else(|| format!("unknown face {} in {name}", quoted(letters)))?;
            }
        }
    }
    Ok(faces)
}

fn write_faces(f: &mut fmt::Formatter<'_>, faces: &[Face; 64]) -> fmt::Result {
    for (rank, row) in faces.chunks(8).take(SIDE.into()).enumerate().rev() {
        row[..SIDE.into()].iter().try_for_each(|face| write!(f, "{face}"))?;
        f.write_str(if rank == 0 { " " } else { "/" })?;
    }
    Ok(())
}

impl fmt::Display for Cardmaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cardmaze ")?;
        write_faces(f, &self.tops)?;
        if self.rules.two_sided {
            write_faces(f, &self.backs)?
        } else {
            f.write_str("- ")?
        }
        let [red, blue] = Player::BOTH.map(|player| self.token_list(player));
        write!(f, "{red} {blue} {} {} {}", self.side.letter(), self.left, self.turn)?;
        let numbers = |rules: Rules| [rules.limit, rules.die.into(), rules.wait.into()];
        let values = numbers(self.rules).into_iter().zip(numbers(Rules::DEFAULT));
        for (name, (value, default)) in ["limit", "die", "wait"].into_iter().zip(values) {
            if value != default {
                write!(f, " {name}={value}")?;
            }
        }
        f.write_str(if self.rules.may_stop { " maystop" } else { "" })
    }
}
