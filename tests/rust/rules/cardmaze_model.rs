//! Cardmaze on plain arrays, written straight from docs/cardmaze.md.

use super::{Ruling, Spot, square_name};

const FACES: &str = "Bn Be Bs Bw Kn Ke Ks Kw Cn Ce Ln Le Ls Lw Nn Ne Ns Nw Tx";
const WAYS: [Spot; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const CORNERS: [Spot; 2] = [(0, 0), (6, 6)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    Start,
    /// With its wait.
    On(Spot, usize),
    Target,
}

#[derive(Clone)]
struct Board {
    /// In the order of the notation.
    tops: Vec<&'static str>,
    backs: Option<Vec<&'static str>>,
    tokens: [Vec<Token>; 2],
    side: usize,
    left: u32,
    turn: u32,
    limit: u32,
    die: u32,
    wait: usize,
    may_stop: bool,
}

fn card((file, rank): Spot) -> usize {
    ((6 - rank) * 7 + file) as usize
}

fn face(letters: &[u8]) -> &'static str {
    FACES.split(' ').find(|known| known.as_bytes() == letters).unwrap_or("??")
}

impl Board {
    fn parse(text: &str) -> Board {
        let fields: Vec<&str> = text.split(' ').collect();
        let faces = |field: &str| field.replace('/', "").as_bytes().chunks(2).map(face).collect();
        let token = |name: &str| match *name.as_bytes() {
            [b'S'] => Token::Start,
            [file, rank, ..] => {
                Token::On(((file - b'a').into(), (rank - b'1').into()), name.len() - 2)
            }
            _ => Token::Target,
        };
        let option = |name: &str, default: u32| {
            let given = fields[8..].iter().find_map(|field| field.strip_prefix(name));
            given.map_or(default, |number| number.parse().unwrap())
        };
        Board {
            tops: faces(fields[1]),
            backs: (fields[2] != "-").then(|| faces(fields[2])),
            tokens: [3, 4].map(|field| fields[field].split(',').map(token).collect()),
            side: usize::from(fields[5] == "b"),
            left: fields[6].parse().unwrap(),
            turn: fields[7].parse().unwrap(),
            limit: option("limit=", 1000),
            die: option("die=", 6),
            wait: option("wait=", 2) as usize,
            may_stop: fields.contains(&"maystop"),
        }
    }

    fn text(&self) -> String {
        let faces =
            |faces: &Vec<&str>| faces.chunks(7).map(<[_]>::concat).collect::<Vec<_>>().join("/");
        let [red, blue] = self.tokens.clone().map(|mut tokens| {
            tokens.sort();
            let names = tokens.into_iter().map(|token| match token {
                Token::Start => "S".into(),
                Token::On(spot, wait) => square_name(spot) + &"~".repeat(wait),
                Token::Target => "T".into(),
            });
            names.collect::<Vec<String>>().join(",")
        });
        let (tops, backs) = (faces(&self.tops), self.backs.as_ref().map_or("-".into(), faces));
        let Board { side, left, turn, limit, die, wait, may_stop, .. } = *self;
        let options = [
            (limit != 1000).then(|| format!(" limit={limit}")),
            (die != 6).then(|| format!(" die={die}")),
            (wait != 2).then(|| format!(" wait={wait}")),
            may_stop.then(|| " maystop".into()),
        ];
        let option: String = options.into_iter().flatten().collect();
        format!("cardmaze {tops} {backs} {red} {blue} {} {left} {turn}{option}", ["r", "b"][side])
    }

    fn count(&self, player: usize, place: Token) -> usize {
        self.tokens[player].iter().filter(|&&token| token == place).count()
    }

    fn token_on(&self, player: usize, spot: Spot) -> Option<usize> {
        self.tokens[player]
            .iter()
            .position(|&token| matches!(token, Token::On(at, _) if at == spot))
    }

    fn is_won(&self) -> bool {
        self.count(self.side, Token::Target) == 4 || self.tokens[1 - self.side].len() == 3
    }

    fn opponents_area_is_full(&self) -> bool {
        self.count(1 - self.side, Token::Start) + self.count(self.side, Token::Target) == 4
    }

    /// A copy with `change` made, and the turn ended if that ends it.
    fn after(&self, cost: u32, change: impl FnOnce(&mut Board)) -> String {
        let mut next = Board { left: self.left - cost, ..self.clone() };
        change(&mut next);
        if next.is_won() {
            next.left = 0;
        } else if next.left == 0 && !next.tops.contains(&"??") {
            for token in &mut next.tokens[next.side] {
                if let Token::On(_, wait) = token {
                    *wait = wait.saturating_sub(1);
                }
            }
            (next.side, next.turn) = (1 - next.side, next.turn + 1);
        }
        next.text()
    }

    fn land(&mut self, token: usize, spot: Spot) {
        let opponent = 1 - self.side;
        self.tokens[self.side][token] = Token::On(spot, 0);
        if let Some(captured) = self.token_on(opponent, spot) {
            self.tokens[opponent].remove(captured);
            if self.opponents_area_is_full() {
                return;
            }
            self.tokens[opponent].push(Token::Start);
        }
        if let Some(backs) = &mut self.backs {
            std::mem::swap(&mut self.tops[card(spot)], &mut backs[card(spot)]);
        }
        if self.tops[card(spot)] == "Tx" {
            self.tokens[self.side][token] = Token::On(spot, self.wait);
        }
    }

    fn arrive(&mut self, token: usize) {
        if self.opponents_area_is_full() {
            let rivals = &mut self.tokens[1 - self.side];
            rivals.remove(rivals.iter().position(|&it| it == Token::Start).unwrap());
        }
        self.tokens[self.side][token] = Token::Target;
    }

    fn moves_from(&self, token: usize, from: Spot, moves: &mut Vec<(String, String)>) {
        let (name, &[kind, letter]) = (square_name(from), self.tops[card(from)].as_bytes()) else {
            unreachable!()
        };
        let facing = b"nesw".iter().position(|&known| known == letter).unwrap_or(0);
        let quarter_turns: &[usize] = match kind {
            b'B' | b'K' => &[0],
            b'C' => &[0, 2],
            b'L' => &[0, 1],
            b'N' => &[3, 0, 1],
            _ => &[0, 1, 2, 3],
        };
        let goal = CORNERS[1 - self.side];
        for (x, y) in quarter_turns.iter().map(|turns| WAYS[(facing + turns) % 4]) {
            let on_board = |(file, rank): Spot| (0..7).contains(&file) && (0..7).contains(&rank);
            let next = (from.0 + x, from.1 + y);
            let to = if kind == b'K' { (next.0 + x, next.1 + y) } else { next };
            if on_board(to) && self.token_on(self.side, to).is_none() {
                moves.push((
                    name.clone() + &square_name(to),
                    self.after(1, |it| it.land(token, to)),
                ));
            } else if !on_board(to) && (from == goal && !on_board(next) || next == goal) {
                moves.push((name.clone() + "T", self.after(1, |it| it.arrive(token))));
            }
        }
        if kind != b'T' {
            let turned = face(&[kind, b"nesw"[(facing + 1) % if kind == b'C' { 2 } else { 4 }]]);
            moves.push((name.repeat(2), self.after(1, |it| it.tops[card(from)] = turned)));
        }
    }

    fn decisions(&self) -> Vec<(String, String)> {
        let mut moves = Vec::new();
        for (token, &place) in self.tokens[self.side].iter().enumerate() {
            let (letter, corner) = match place {
                Token::Start => ("S", CORNERS[self.side]),
                Token::Target => ("T", CORNERS[1 - self.side]),
                Token::On(from, wait) => {
                    if wait == 0 {
                        self.moves_from(token, from, &mut moves);
                    }
                    continue;
                }
            };
            if (0..2).all(|player| self.token_on(player, corner).is_none()) {
                let name = letter.to_owned() + &square_name(corner);
                moves.push((name, self.after(1, |it| it.land(token, corner))));
            }
        }
        if moves.is_empty() || self.may_stop {
            moves.push(("pass".into(), self.after(self.left, |_| ())));
        }
        moves
    }

    fn shows(&self, hidden: usize) -> Vec<(String, String)> {
        let spot = (hidden as i32 % 7, 6 - hidden as i32 / 7);
        let (front, token) = (self.backs.as_ref().unwrap()[hidden], self.token_on(self.side, spot));
        let show = |face: &'static str| {
            let after = self.after(0, |it| {
                it.tops[hidden] = face;
                it.tokens[it.side][token.unwrap()] =
                    Token::On(spot, if face == "Tx" { self.wait } else { 0 });
            });
            (format!("show:{face}"), after)
        };
        FACES.split(' ').filter(|face| face[..1] != front[..1]).map(show).collect()
    }
}

pub fn rule(text: &str) -> Ruling {
    let board = Board::parse(text);
    let winner = board.is_won().then_some(["red", "blue"][board.side]);
    let result = winner.or((board.turn > board.limit).then_some("draw"));
    let roll = |pips| (format!("roll:{pips}"), board.after(0, |it| it.left = pips));
    let moves = match board.tops.iter().position(|&top| top == "??") {
        _ if result.is_some() => Vec::new(),
        Some(hidden) => board.shows(hidden),
        None if board.left == 0 => (1..=board.die).map(roll).collect(),
        None => board.decisions(),
    };
    Ruling { moves, result }
}
