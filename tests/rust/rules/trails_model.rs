//! Trails on a plain array, written straight from docs/trails.md.

use super::{Ruling, Spot, square_name};

#[derive(Clone)]
struct Board {
    /// Top rank first, as in the notation.
    rows: Vec<Vec<char>>,
    side: char,
    special: String,
    holders: String,
    plain_jumps: bool,
    shared_jump: bool,
}

fn directions() -> impl Iterator<Item = Spot> {
    (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))).filter(|&step| step != (0, 0))
}

impl Board {
    fn get(&self, (file, rank): Spot) -> Option<char> {
        let row = self.rows.iter().rev().nth(usize::try_from(rank).ok()?)?;
        row.get(usize::try_from(file).ok()?).copied()
    }

    fn set(&mut self, (file, rank): Spot, content: char) {
        self.rows.iter_mut().rev().nth(rank as usize).unwrap()[file as usize] = content;
    }

    fn find(&self, content: char) -> Vec<Spot> {
        let spots = (0..11).flat_map(|file| (0..11).map(move |rank| (file, rank)));
        spots.filter(|&spot| self.get(spot) == Some(content)).collect()
    }

    fn text(&self, side: char) -> String {
        let rows: Vec<String> = self.rows.iter().map(String::from_iter).collect();
        let holders = if self.holders.is_empty() { "-" } else { &self.holders };
        let option = if self.plain_jumps { "" } else { " nojump" };
        let shared = if self.shared_jump { " shared" } else { "" };
        format!("trails {} {side} {} {holders}{option}{shared}", rows.join("/"), self.special)
    }

    /// The board after going `length` squares one way, if that is legal.
    fn go(&self, from: Spot, (x, y): Spot, length: i32) -> Option<(Spot, Board)> {
        let along = |steps: i32| (from.0 + x * steps, from.1 + y * steps);
        let (to, passed) = (along(length), (1..length).map(along));
        let has_balls = || self.rows.iter().flatten().any(|content| "rb".contains(*content));
        if self.get(to) != Some('.') || length > 1 && !has_balls() {
            return None;
        }
        let mut next = self.clone();
        if passed.clone().all(|spot| self.get(spot) == Some('.')) {
            passed.for_each(|spot| next.set(spot, self.side));
        } else if passed.clone().all(|spot| self.get(spot) != Some('.')) {
            let touches =
                directions().any(|(x, y)| self.get((to.0 + x, to.1 + y)) == Some(self.side));
            if !(self.plain_jumps && length == 2 && touches) {
                if !self.holders.contains(self.side) || length > 2 && self.special != "long" {
                    return None;
                }
                next.holders.retain(|holder| holder != self.side && !self.shared_jump);
            }
        } else {
            return None;
        }
        next.set(from, self.side);
        next.set(to, self.side.to_ascii_uppercase());
        Some((to, next))
    }
}

pub fn rule(text: &str) -> Ruling {
    let fields: Vec<&str> = text.split(' ').collect();
    let board = Board {
        rows: fields[1].split('/').map(|row| row.chars().collect()).collect(),
        side: fields[2].parse().unwrap(),
        special: fields[3].into(),
        holders: fields[4].replace('-', ""),
        plain_jumps: !fields.contains(&"nojump"),
        shared_jump: fields.contains(&"shared"),
    };
    let (token, mut moves) = (board.side.to_ascii_uppercase(), Vec::new());
    let (opponent, opponent_name) = if board.side == 'r' { ('b', "blue") } else { ('r', "red") };
    if let [from] = board.find(token)[..] {
        for step in directions() {
            for (to, next) in (1..11).filter_map(|length| board.go(from, step, length)) {
                moves.push((square_name(from) + &square_name(to), next.text(opponent)));
            }
        }
    } else {
        for spot in board.find('.') {
            let mut next = board.clone();
            next.set(spot, token);
            moves.push((square_name(spot), next.text('b')));
        }
    }
    Ruling { result: moves.is_empty().then_some(opponent_name), moves }
}
