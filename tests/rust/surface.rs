//! The crate's public surface. This stops compiling if an item is removed or changed, as users'
//! programs would. Add whatever becomes public, and never edit or remove a line.
#![allow(clippy::type_complexity, reason = "each type is spelled out as users meet it")]

use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use stalemaze_engine::arena::*;
use stalemaze_engine::arrays::{Entry, Layout};
use stalemaze_engine::batch::*;
use stalemaze_engine::record::{Reader, Writer};
use stalemaze_engine::self_play::*;
use stalemaze_engine::*;

macro_rules! signatures {
    ($($($item:ident)::+: $type:ty $(= $call:expr)?;)*) => {
        $(const _: $type = signatures!(@value $($item)::+ $(, $call)?);)*
    };
    (@value $item:path) => { $item };
    (@value $item:path, $call:expr) => { $call };
}

macro_rules! fields {
    ($($owner:ty { $($name:ident: $type:ty),* })*) => {
        $($(const _: fn($owner) -> $type = |it| it.$name;)*)*
    };
}

/// Every type can also be sent to and shared with other threads.
macro_rules! traits {
    ($($($owner:ident)::+: $($bound:path),+;)*) => {
        $(const _: () = {
            const fn check<T: Send + Sync $(+ $bound)+>() {}
            check::<$($owner)::+>();
        };)*
    };
}

/// An enum that users may match without a wildcard cannot gain a variant.
macro_rules! variants {
    ($($owner:ty { $($pattern:pat),+ })*) => {
        $(const _: fn($owner) = |it| match it { $($pattern => ()),+ };)*
    };
}

signatures! {
    Algorithm::name: fn(Algorithm) -> &'static str;
    CardKind::ALL: [CardKind; 6];
    CardKind::name: fn(CardKind) -> &'static str;
    CardmazeOptions::VARIANTS: &[&str];
    CardmazeOptions::variant: fn(&str) -> Result<CardmazeOptions>;
    CardmazeOptions::deal: fn(&CardmazeOptions, u64) -> Result<Position>;
    CardmazeView::width: fn(&CardmazeView) -> u8;
    CardmazeView::height: fn(&CardmazeView) -> u8;
    CardmazeView::corner: fn(&CardmazeView, Player) -> Square;
    CardmazeView::top: fn(&CardmazeView, Square) -> Option<Face>;
    CardmazeView::back: fn(&CardmazeView, Square) -> Option<Face>;
    CardmazeView::token: fn(&CardmazeView, Square) -> Option<Token>;
    CardmazeView::at_start: fn(&CardmazeView, Player) -> u8;
    CardmazeView::in_target: fn(&CardmazeView, Player) -> u8;
    CardmazeView::moves_left: fn(&CardmazeView) -> u8;
    CardmazeView::turn_number: fn(&CardmazeView) -> u32;
    CardmazeView::limit: fn(&CardmazeView) -> u32;
    CardmazeView::two_sided: fn(&CardmazeView) -> bool;
    DealOptions::variant: fn(GameKind, Option<&str>) -> Result<DealOptions>;
    DealOptions::of: fn(&Position) -> DealOptions;
    DealOptions::set: fn(&mut DealOptions, &str, &str) -> Result<()>;
    DealOptions::game: fn(&DealOptions) -> GameKind;
    DealOptions::nearest_variant: fn(&DealOptions) -> &'static str;
    DealOptions::description: fn(&DealOptions) -> String;
    GameKind::ALL: &[GameKind];
    GameKind::variants: fn(GameKind) -> &'static [&'static str];
    Game::standing: fn(&Game) -> String;
    Game::undo_for: fn(&mut Game, &[Player]) -> Result<Move>;
    Game::with_outside_dice: fn(Position) -> Game;
    Game::has_outside_dice: fn(&Game) -> bool;
    Game::public: fn(&Game) -> Game;
    Game::go_to: fn(&mut Game, usize) -> Result<()>;
    Game::end: fn(&mut Game, GameResult, Ending) -> Result<()>;
    Game::ending: fn(&Game) -> Option<Ending>;
    Game::refusal: fn(&Game, Move) -> Option<Refusal>;
    Game::time_control: fn(&Game) -> Option<TimeControl>;
    Game::set_time_control: fn(&mut Game, Option<TimeControl>) -> Result<()>;
    Game::play_timed: fn(&mut Game, Move, Duration) -> Result<()>;
    Game::move_time: fn(&Game, usize) -> Option<Duration>;
    Game::set_move_time: fn(&mut Game, usize, Option<Duration>) -> Result<()>;
    Game::time_left: fn(&Game, Player) -> Option<Duration>;
    Game::comment_at: fn(&Game, usize) -> Option<&str>;
    Game::set_comment_at: fn(&mut Game, usize, &str) -> Result<()>;
    Game::mark: fn(&Game, usize) -> Option<Mark>;
    Game::set_mark: fn(&mut Game, usize, Option<Mark>) -> Result<()>;
    Ending::name: fn(Ending) -> &'static str;
    Mark::ALL: &[Mark];
    Mark::symbol: fn(Mark) -> &'static str;
    Reason::ALL: &[Reason];
    Reason::name: fn(Reason) -> &'static str;
    TimeControl::new: fn(Duration, Duration) -> TimeControl;
    Position::refusal: fn(&Position, Move) -> Option<Refusal>;
    Game::click: fn(&Game, Option<Spot>, Spot) -> Click;
    Position::click: fn(&Position, Option<Spot>, Spot) -> Click;
    Position::targets: fn(&Position, Option<Spot>) -> Vec<Move>;
    Position::instructions: fn(&Position) -> Vec<String>;
    PositionBuilder::new: fn(&Position) -> PositionBuilder;
    PositionBuilder::view: fn(&PositionBuilder) -> View;
    PositionBuilder::side: fn(&PositionBuilder) -> Player;
    PositionBuilder::set_side: fn(&mut PositionBuilder, Player);
    PositionBuilder::clear: fn(&mut PositionBuilder);
    PositionBuilder::set_cell: fn(&mut PositionBuilder, Square, Cell) -> Result<()>;
    PositionBuilder::set_special_jump: fn(&mut PositionBuilder, Player, bool) -> Result<()>;
    PositionBuilder::set_wait: fn(&mut PositionBuilder, Square, u32) -> Result<()>;
    PositionBuilder::set_top: fn(&mut PositionBuilder, Square, Option<Face>) -> Result<()>;
    PositionBuilder::set_back: fn(&mut PositionBuilder, Square, Option<Face>) -> Result<()>;
    PositionBuilder::set_areas: fn(&mut PositionBuilder, Player, u32, u32) -> Result<()>;
    PositionBuilder::set_turn: fn(&mut PositionBuilder, u32, u32) -> Result<()>;
    PositionBuilder::lacks: fn(&PositionBuilder) -> Vec<String>;
    PositionBuilder::build: fn(&PositionBuilder) -> Result<Position>;
    svg::labels: fn(&Game, &svg::Options) -> Result<Vec<svg::Label>>;
    svg::sprite: fn(&str, u32) -> Result<String>;
    svg::sprite_names: fn() -> Vec<String>;
    svg::Geometry::new: fn(&Position, Option<u32>) -> Result<svg::Geometry>;
    svg::Geometry::width: fn(&svg::Geometry) -> u32;
    svg::Geometry::height: fn(&svg::Geometry) -> u32;
    svg::Geometry::sprite_size: fn(&svg::Geometry) -> u32;
    svg::Geometry::spot_at: fn(&svg::Geometry, f64, f64) -> Option<Spot>;
    svg::Geometry::centre: fn(&svg::Geometry, Spot) -> Result<(f64, f64)>;
    review::review: fn(&Game, &review::Options, &mut dyn Monitor) ->
        Result<review::Review>;
    review::Review::loss: fn(&review::Review, Player) -> f32;
    review::Review::luck: fn(&review::Review, Player) -> f32;
    review::Review::annotated: fn(&review::Review) -> Result<Game>;
    Position::rules: fn(&Position) -> Vec<String>;
    DealOptions::deal: fn(&DealOptions, u64) -> Result<Position>;
    Weights::load: fn(PathBuf) -> Result<Weights>;
    Weights::from_bytes: fn(Vec<u8>) -> Result<Weights>;
    Weights::as_bytes: fn(&Weights) -> &[u8];
    Weights::game: fn(&Weights) -> GameKind;
    Weights::id: fn(&Weights) -> String;
    Engine::set_weights: fn(&mut Engine, Weights);
    Engine::weights: fn(&Engine, GameKind) -> &Weights;
    Engine::solve_with: fn(&mut Engine, &Position, Limits, SolveOptions, &mut dyn Monitor) -> Result<SearchResult>;
    Entrant::engine_with_weights: fn(EngineOptions, &[Weights], Limits) -> Result<Entrant>;
    Engine::set_level: fn(&mut Engine, u32) -> Result<()>;
    Engine::search_among: fn(&mut Engine, &Position, Limits, &[Move], &mut dyn Monitor) -> Result<SearchResult>;
    Engine::analyse_among: fn(&mut Engine, &Position, Limits, &[Move], &mut dyn Monitor) -> Result<Vec<SearchResult>>;
    Engine::evaluate: fn(&mut Engine, &Position, Limits, &mut dyn Monitor) -> Result<f32>;
    Limits::clock: fn(Duration, Duration) -> Limits;
    ugi::serve: fn(&[u8], Vec<u8>) -> Result<()> = |input, output| ugi::serve(input, output);
    arena::read_openings: fn(PathBuf) -> Result<Vec<Position>>;
    arena::MAX_OPENING_MOVES: usize;
    Entrant::external: fn(External, Limits) -> Result<Entrant>;
    Entrant::with_version: fn(Entrant, &str) -> Entrant;
    External::new: fn([&'static str; 2]) -> External;
    Tournament::outdated: fn(&Tournament) -> Option<&str>;
    Strategy::prepare: fn(&mut dyn Strategy, u64, &mut dyn Monitor) -> Result<()> = |it, seed, monitor| it.prepare(seed, monitor);
    Strategy::play: fn(&mut dyn Strategy, &Situation, &mut dyn Monitor) -> Result<Choice> = |it, now, monitor| it.play(now, monitor);
    Situation::position: fn(&Situation) -> Position = |it| *it.position();
    Situation::start: fn(&Situation) -> Position = |it| *it.start();
    Situation::plies: fn(&Situation) -> Vec<Move> = |it| it.plies().collect();
    Situation::clock: fn(&Situation, Player) -> Option<Duration> = |it, player| it.clock(player);
    Situation::increment: fn(&Situation) -> Duration = |it| it.increment();
    Situation::with_clock: fn(&Situation, Limits) -> Limits = |it, limits| it.with_clock(limits);
    Choice::from: fn(Move) -> Choice;
    Choice::from: fn(SearchResult) -> Choice;
    Engine::new: fn(EngineOptions) -> Result<Engine>;
    Engine::options: fn(&Engine) -> EngineOptions;
    Engine::reset: fn(&mut Engine, u64);
    Engine::search: fn(&mut Engine, &Position, Limits) -> Result<SearchResult>;
    Engine::search_monitored: fn(&mut Engine, &Position, Limits, &mut dyn Monitor) ->
        Result<SearchResult>;
    Engine::analyse: fn(&mut Engine, &Position, Limits, usize) -> Result<Vec<SearchResult>>;
    Engine::analyse_monitored: fn(&mut Engine, &Position, Limits, usize, &mut dyn Monitor) ->
        Result<Vec<SearchResult>>;
    Engine::solve: fn(&mut Engine, &Position, Limits) -> Result<SearchResult>;
    Engine::solve_monitored: fn(&mut Engine, &Position, Limits, &mut dyn Monitor) ->
        Result<SearchResult>;
    Face::new: fn(CardKind, Facing) -> Face;
    Face::kind: fn(Face) -> CardKind;
    Face::facing: fn(Face) -> Option<Facing>;
    Face::has_exit: fn(Face, Facing) -> bool;
    Facing::ALL: [Facing; 4];
    Facing::name: fn(Facing) -> &'static str;
    Game::new: fn(Position, u64) -> Game;
    Game::start: fn(&Game) -> &Position;
    Game::seed: fn(&Game) -> u64;
    Game::position: fn(&Game) -> &Position;
    Game::result: fn(&Game) -> Option<GameResult>;
    Game::roll: fn(&Game) -> Option<u8>;
    Game::history: fn(&Game) -> &[(Move, Position)];
    Game::move_count: fn(&Game) -> usize;
    Game::play: fn(&mut Game, Move) -> Result<()>;
    Game::undo: fn(&mut Game) -> Result<Move>;
    Game::redo: fn(&mut Game) -> Result<Move>;
    Game::tag: for<'a> fn(&'a Game, &str) -> Option<&'a str>;
    Game::set_tag: fn(&mut Game, &str, &str) -> Result<()>;
    Game::remove_tag: fn(&mut Game, &str) -> Option<String>;
    Game::comment: fn(&Game) -> Option<&str>;
    Game::set_comment: fn(&mut Game, &str) -> Result<()>;
    Game::load: fn(PathBuf) -> Result<Game>;
    Game::save: fn(&Game, PathBuf) -> Result<()>;
    GameKind::name: fn(GameKind) -> &'static str;
    GameResult::value_for: fn(GameResult, Player) -> f32;
    GameResult::name: fn(GameResult) -> &'static str;
    Limits::time: fn(Duration) -> Limits;
    Limits::seconds: fn(f64) -> Result<Limits>;
    Limits::nodes: fn(u64) -> Limits;
    Limits::depth: fn(u32) -> Limits;
    Move::from: fn(Move) -> Option<Square>;
    Move::to: fn(Move) -> Option<Square>;
    Move::is_chance: fn(Move) -> bool;
    MoveKind::name: fn(MoveKind) -> &'static str;
    Player::BOTH: [Player; 2];
    Player::opponent: fn(Player) -> Player;
    Player::index: fn(Player) -> usize;
    Player::name: fn(Player) -> &'static str;
    Position::effects: fn(&Position, Move) -> Result<Effects>;
    Position::game: fn(&Position) -> GameKind;
    Position::turn: fn(&Position) -> Turn;
    Position::side: fn(&Position) -> Player;
    Position::result: fn(&Position) -> Option<GameResult>;
    Position::chance_outcomes: fn(&Position) -> Vec<(Move, f64)>;
    Position::play: fn(&Position, Move) -> Result<Position>;
    Position::move_kind: fn(&Position, Move) -> Result<MoveKind>;
    Position::perft: fn(&Position, u32) -> Result<u64>;
    Position::perft_monitored: fn(&Position, u32, &mut dyn Monitor) -> Result<u64>;
    Position::play_out: fn(&Position, u64) -> (Position, u64);
    Position::view: fn(&Position) -> View;
    Position::double_size: fn(&Position) -> bool;
    Position::with_double_size: fn(Position, bool) -> Position;
    SpecialJump::name: fn(SpecialJump) -> &'static str;
    Square::new: fn(u8, u8) -> Option<Square>;
    Square::file: fn(Square) -> u8;
    Square::rank: fn(Square) -> u8;
    TrailsOptions::deal: fn(&TrailsOptions, u64) -> Result<Position>;
    TrailsOptions::VARIANTS: &[&str];
    TrailsOptions::variant: fn(&str) -> Result<TrailsOptions>;
    TrailsView::width: fn(&TrailsView) -> u8;
    TrailsView::height: fn(&TrailsView) -> u8;
    TrailsView::cell: fn(&TrailsView, Square) -> Option<Cell>;
    TrailsView::token: fn(&TrailsView, Player) -> Option<Square>;
    TrailsView::phase: fn(&TrailsView) -> TrailsPhase;
    TrailsView::special_jump: fn(&TrailsView) -> Option<SpecialJump>;
    TrailsView::has_special_jump: fn(&TrailsView, Player) -> bool;
    TrailsView::plain_jumps: fn(&TrailsView) -> bool;
    fresh_seed: fn() -> Result<u64>;
    Baseline::name: fn(Baseline) -> &'static str;
    Entrant::engine: fn(EngineOptions, Limits) -> Result<Entrant>;
    Entrant::baseline: fn(Baseline, Limits) -> Result<Entrant>;
    Entrant::level: fn(u32) -> Result<Entrant>;
    Entrant::named: fn(Entrant, &str) -> Entrant;
    Entrant::name: fn(&Entrant) -> &str;
    Entrant::strategy: fn(&Entrant) -> Result<Box<dyn Strategy>>;
    MatchOptions::new: fn(DealOptions, u64) -> MatchOptions;
    Score::games: fn(&Score) -> usize;
    Score::score: fn(&Score) -> f64;
    Score::score_interval: fn(&Score) -> (f64, f64);
    Score::elo: fn(&Score) -> f64;
    Score::elo_interval: fn(&Score) -> (f64, f64);
    Sprt::new: fn(f64, f64) -> Sprt;
    Sprt::llr: fn(&Sprt, &Score) -> f64;
    Sprt::verdict: fn(&Sprt, &Score) -> Option<Verdict>;
    Tournament::new: fn(Vec<Entrant>, MatchOptions) -> Result<Tournament>;
    Tournament::saved_seed: fn(PathBuf) -> Option<u64>;
    Tournament::entrants: fn(&Tournament) -> &[Entrant];
    Tournament::options: fn(&Tournament) -> &MatchOptions;
    Tournament::run: fn(&mut Tournament, &mut dyn Monitor) -> Result<()>;
    Tournament::score: fn(&Tournament, usize, usize) -> Score;
    Tournament::verdict: fn(&Tournament, usize, usize) -> Option<Verdict>;
    Tournament::ratings: fn(&Tournament) -> Vec<Rating>;
    Tournament::record: fn(&Tournament, &MatchGame) -> Result<Game>;
    Verdict::name: fn(Verdict) -> &'static str;
    arena::play_match: fn(Entrant, Entrant, MatchOptions) -> Result<Score>;
    Layout::of: fn(&Position) -> Layout;
    Layout::game: fn(Layout) -> GameKind;
    Layout::actions: fn(Layout) -> usize;
    Layout::planes: fn(Layout) -> &'static [(&'static str, u8)];
    Layout::shape: fn(Layout) -> [usize; 3];
    Layout::observation_len: fn(Layout) -> usize;
    Layout::symmetries: fn(Layout) -> usize;
    Layout::square_sources: fn(Layout, usize) -> Result<Vec<usize>>;
    Layout::action_sources: fn(Layout, usize) -> Result<Vec<usize>>;
    arrays::action_of: fn(&Position, Move) -> Result<usize>;
    arrays::move_of: fn(&Position, usize) -> Result<Move>;
    arrays::transform: fn(&Position, usize) -> Result<Position>;
    arrays::write_legal_mask: fn(&Position, &mut [u8]) -> Result<()>;
    arrays::write_observation: fn(&Position, Player, &mut [u8]) -> Result<()>;
    Starts::new: fn(DealOptions) -> Result<Starts>;
    Starts::positions: fn(Vec<Position>) -> Result<Starts>;
    Starts::near_end: fn(Starts, u32) -> Result<Starts>;
    Starts::layout: fn(&Starts) -> Layout;
    Starts::deal: fn(&Starts, u64) -> Result<Position>;
    VectorEnv::new: fn(Starts, usize, u64, EnvOptions) -> Result<VectorEnv>;
    VectorEnv::layout: fn(&VectorEnv) -> Layout;
    VectorEnv::observe: fn(&VectorEnv, &mut [u8], &mut [bool], &mut [i8]) -> Result<()>;
    VectorEnv::step: fn(&mut VectorEnv, &[i64], Buffers<u8>, &mut dyn Monitor) ->
        Result<Vec<Finished>>;
    Reader::open: fn(PathBuf) -> Result<Reader>;
    Reader::new: fn(File) -> Reader;
    Reader::with_encoding: fn(Reader, &str) -> Result<Reader>;
    Reader::single: fn(Reader) -> Result<Game>;
    Writer::create: fn(PathBuf) -> Result<Writer>;
    Writer::write: fn(&mut Writer, &Game) -> Result<()>;
    Writer::finish: fn(Writer) -> Result<()>;
    Agent::new: fn(AgentOptions, u64) -> Result<Agent>;
    Agent::start: fn(&mut Agent, &[Position], bool) -> Result<()>;
    Agent::decide: fn(&mut Agent) -> Result<Vec<Decision>>;
    SelfPlay::new: fn(Starts, Range<u64>, usize, u64, AgentOptions) -> Result<SelfPlay>;
    SelfPlay::finished: fn(&SelfPlay) -> &[PlayedGame];
    svg::game: fn(&Game, &svg::Options) -> Result<String>;
    svg::position: fn(&Position, &svg::Options) -> Result<String>;
}

fields! {
    Capture { square: Option<Square>, eliminated: bool }
    CardChange { square: Square, before: Option<Face>, after: Option<Face> }
    CardmazeOptions { two_sided: bool, double_size: bool, limit: u32 }
    Effects { mv: Move, kind: MoveKind, player: Player, filled: Vec<Square>, capture:
        Option<Capture>, card: Option<CardChange>, starts_wait: bool, ends_turn: bool, result:
        Option<GameResult> }
    EngineOptions { threads: usize, hash_mb: usize, level: u32, seed: u64, algorithm: Algorithm }
    SolveOptions { shortest: bool, checkpoint: Option<PathBuf> }
    SearchResult { distance: Option<u32> }
    Limits { clock: Option<Duration>, increment: Duration }
    Choice { mv: Move, value: Option<f32>, nodes: Option<u64> }
    External { command: Vec<std::ffi::OsString>, options: Vec<(String, String)>, timeout: Duration }
    MatchGame { reports: Vec<MoveReport>, ending: Ending }
    MatchOptions { time_control: Option<TimeControl>, openings: Vec<Position>, opening_moves: usize,
        independent_dice: bool }
    MoveReport { value: Option<f32>, nodes: Option<u64>, time: Option<Duration> }
    Score { distinct_games: usize }
    Limits { time: Option<Duration>, nodes: Option<u64>, depth: Option<u32> }
    SearchResult { mv: Move, value: f32, proven: bool, line: Vec<Move>, nodes: u64, depth: u32,
        time: Duration }
    Click { selected: Option<Spot>, mv: Option<Move>, refusal: Option<Refusal> }
    svg::Options { selected: Option<Spot>, lifted: Option<Spot>, flat: bool }
    svg::Label { text: String, x: f64, y: f64, anchor: f64, size: f64, colour: u32 }
    review::Options { limits: Limits, threads: Option<usize> }
    review::Review { game: Game, moves: Vec<review::ReviewedMove>, chances:
        Vec<review::ReviewedChance>, lost_after: Option<usize> }
    review::ReviewedMove { number: usize, mv: Move, player: Player, value: f32, proven: bool,
        best: Move, loss: f32, mark: Option<Mark> }
    review::ReviewedChance { moves_before: usize, mv: Move, player: Player, luck: f32 }
    Refusal { reason: Reason, square: Option<Square>, message: String }
    TimeControl { clock: Duration, increment: Duration }
    Token { player: Player, wait: u8 }
    TrailsOptions { width: u32, height: u32, walls: u32, special_jump: Option<SpecialJump>,
        plain_jumps: bool }
    Fixture { red: usize, blue: usize, pair: usize }
    MatchGame { fixture: Fixture, start: Position, seed: u64, moves: Vec<Move>, result: GameResult,
        forfeit: Option<String> }
    MatchOptions { deal: DealOptions, seed: u64, games: usize, threads: Option<usize>,
        random_opening: bool, sprt: Option<Sprt>, path: Option<PathBuf> }
    Rating { entrant: usize, elo: f64, elo_interval: (f64, f64), score: f64, games: usize }
    Score { pairs: [usize; 5], wins: usize, draws: usize, losses: usize }
    Sprt { elo0: f64, elo1: f64, alpha: f64, beta: f64 }
    EnvOptions { threads: usize, opponents: Vec<Entrant>, player: Option<Player>, shaping: f32,
        discount: f32, forfeit: bool }
    Finished { index: usize, position: Position, player: Player }
    AgentOptions { algorithm: AgentAlgorithm, simulations: u32, considered: u32, c_puct: f32,
        temperature: f32, temperature_moves: Option<u32>, noise: f32, noise_alpha: f32, reuse: bool
        }
    Branch { action: usize, policy: f32, visits: u32 }
    Decision { position: Position, mv: Move, action: usize, value: f32, branches: Vec<Branch> }
    PlayedGame { number: u64, seed: u64, decisions: Vec<Decision>, result: GameResult }
    svg::Options { size: Option<u32>, coordinates: bool, last_move: Option<Move>, targets:
        Vec<Move>, arrows: Vec<(Move, f64)>, heat: Vec<(Square, f64)>, red: Option<String>, blue:
        Option<String> }
}

traits! {
    Algorithm: Debug, Default, Display, FromStr, Hash, Copy, Eq;
    Capture: Debug, Copy, Eq;
    CardChange: Debug, Copy, Eq;
    CardKind: Debug, Hash, Copy, Eq;
    CardmazeOptions: Debug, Default, Copy, Eq;
    CardmazeView: Debug, Copy;
    Cell: Debug, Hash, Copy, Eq;
    DealOptions: Debug, From<CardmazeOptions>, From<TrailsOptions>, Copy, Eq;
    Effects: Clone, Debug, Eq;
    Engine: Debug;
    EngineOptions: Debug, Default, Hash, Copy, Eq;
    Error: Debug, Display, std::error::Error;
    Face: Debug, Display, Hash, Copy, Eq;
    Facing: Debug, Hash, Copy, Eq;
    Game: Clone, Debug, Display, FromStr, Eq;
    GameKind: Debug, Display, FromStr, Hash, Copy, Eq;
    GameResult: Debug, Display, Hash, Copy, Eq;
    GameResult: FromStr;
    Ending: Debug, Display, FromStr, Hash, Copy, Eq;
    Mark: Debug, Display, FromStr, Hash, Copy, Eq;
    Click: Clone, Debug, Default, Eq;
    PositionBuilder: Debug, Copy;
    Spot: Debug, Display, FromStr, Hash, Copy, Eq;
    svg::Geometry: Debug, Copy;
    svg::Label: Clone, Debug, PartialEq;
    review::Options: Debug, Default, Copy, Eq;
    review::Review: Clone, Debug, Display, PartialEq;
    review::ReviewedMove: Debug, PartialEq, Copy;
    review::ReviewedChance: Debug, PartialEq, Copy;
    Reason: Debug, Hash, Copy, Eq;
    Refusal: Clone, Debug, Display, Eq;
    TimeControl: Debug, Display, FromStr, Hash, Copy, Eq;
    Limits: Debug, Default, Hash, Copy, Eq;
    Move: Debug, Display, FromStr, Hash, Copy, Eq;
    MoveKind: Debug, Hash, Copy, Eq;
    Player: Debug, Display, Hash, Ord, Copy;
    Position: Debug, Display, FromStr, Hash, Copy, Eq;
    SearchResult: Clone, Debug, PartialEq;
    SpecialJump: Debug, Hash, Copy, Eq;
    Square: Debug, Display, FromStr, Hash, Ord, Copy;
    Token: Debug, Hash, Copy, Eq;
    TrailsOptions: Debug, Default, Copy, Eq;
    TrailsPhase: Debug, Hash, Copy, Eq;
    TrailsView: Debug, Copy;
    Turn: Debug, Hash, Copy, Eq;
    View: Debug, Copy;
    Baseline: Debug, Display, FromStr, Hash, Copy, Eq;
    Entrant: Clone, Debug;
    Fixture: Debug, Hash, Copy, Eq;
    MatchGame: Clone, Debug, Eq;
    MatchOptions: Clone, Debug, PartialEq;
    Rating: Clone, Debug, PartialEq;
    Score: Debug, Default, Display, Copy, Eq;
    Sprt: Debug, PartialEq, Copy;
    Tournament: Debug;
    Verdict: Debug, Hash, Copy, Eq;
    Layout: Debug, Hash, Copy, Eq;
    EnvOptions: Debug, Default, Clone;
    Finished: Debug, Copy, Eq;
    Starts: Clone, Debug;
    VectorEnv: Sized;
    Reader: Debug, FusedIterator;
    Writer: Debug;
    Agent: Guided;
    AgentAlgorithm: Debug, Default, FromStr, Hash, Copy, Eq;
    AgentOptions: Debug, Default, PartialEq, Copy;
    Branch: Debug, PartialEq, Copy;
    Decision: Clone, Debug, PartialEq;
    PlayedGame: Clone, Debug, PartialEq;
    SelfPlay: Guided;
    svg::Options: Clone, Debug, Default, PartialEq;
}

signatures! {
    CardmazeView::squares: fn(CardmazeView) -> Vec<Square> = |it| it.squares().collect();
    TrailsView::squares: fn(TrailsView) -> Vec<Square> = |it| it.squares().collect();
    Face::exits: fn(Face) -> Vec<Facing> = |it| it.exits().collect();
    Game::moves: fn(&Game) -> Vec<Move> = |it| it.moves().rev().collect();
    Game::undone_moves: fn(&Game) -> Vec<Move> = |it| it.undone_moves().rev().collect();
    Game::tags: fn(&Game) -> (usize, Vec<(&str, &str)>) = |it| (it.tags().len(), it.tags().collect());
    Game::comments: fn(&Game) -> Vec<(usize, &str)> = |it| it.comments().collect();
    Position::legal_moves: fn(&Position) -> (usize, Vec<Move>) =
        |it| (it.legal_moves().len(), it.legal_moves().clone().collect());
    Reader::next: fn(&mut Reader) -> Option<Result<Game>> = |it| it.next();
    Tournament::games: fn(&Tournament) -> Vec<&MatchGame> = |it| it.games().collect();
    VectorEnv::positions: fn(&VectorEnv) -> (usize, Vec<&Position>) =
        |it| (it.positions().len(), it.positions().collect());
    Entrant::new: fn(&str) -> Entrant = |name| Entrant::new(name, || Ok(Box::new(Own)));
    Agent::layout: fn(&Agent) -> Layout;
    Agent::capacity: fn(&Agent) -> usize;
    Agent::request: fn(&mut Agent, &mut [f32], &mut [bool]) -> Result<usize>;
    Agent::respond: fn(&mut Agent, &[f32], &[f32]) -> Result<()>;
    Agent::run: fn(&mut Agent, fn(&[f32], &[bool], &mut [f32], &mut [f32]) -> Result<()>)
        -> Result<()>;

    Cell::Token: fn(Player) -> Cell;
    Cell::Ball: fn(Player) -> Cell;
    DealOptions::Trails: fn(TrailsOptions) -> DealOptions;
    DealOptions::Cardmaze: fn(CardmazeOptions) -> DealOptions;
    Error::InvalidPosition: fn(String) -> Error;
    Error::InvalidMove: fn(String) -> Error;
    Error::IllegalMove: fn(Move, String) -> Error = |mv, reason| Error::IllegalMove { mv, reason };
    Error::IllegalAction: fn(String) -> Error;
    Error::InvalidArgument: fn(String) -> Error;
    Error::InvalidState: fn(String) -> Error;
    Error::InvalidRecord: fn(u64, String) -> Error =
        |line, reason| Error::InvalidRecord { line, reason };
    Error::File: fn(Option<PathBuf>, std::io::Error) -> Error =
        |path, source| Error::File { path, source };
    Error::Resource: fn(String) -> Error;
    Error::Interrupted: Error;
    GameResult::Win: fn(Player) -> GameResult;
    Move::Place: fn(Square) -> Move;
    Move::Go: fn(Square, Square) -> Move;
    Move::Enter: fn(Square) -> Move;
    Move::Arrive: fn(Square) -> Move;
    Move::Leave: fn(Square) -> Move;
    Move::Pass: Move;
    Move::Roll: fn(u8) -> Move;
    Move::Show: fn(Face) -> Move;
    Token::new: fn(Player, u8) -> Token = |player, wait| Token { player, wait };
    Turn::Player: fn(Player) -> Turn;
    View::Trails: fn(TrailsView) -> View;
    View::Cardmaze: fn(CardmazeView) -> View;
}

variants! {
    CardKind { CardKind::Butterfly, CardKind::Kangaroo, CardKind::Clown, CardKind::Clock,
        CardKind::Napoleon, CardKind::Train }
    Cell { Cell::Free, Cell::Wall, Cell::Token(_), Cell::Ball(_) }
    Facing { Facing::North, Facing::East, Facing::South, Facing::West }
    GameResult { GameResult::Win(_), GameResult::Draw }
    Player { Player::Red, Player::Blue }
    Spot { Spot::Square(_), Spot::Area(_) }
    SpecialJump { SpecialJump::Wild, SpecialJump::Long }
    TrailsPhase { TrailsPhase::Place, TrailsPhase::FirstStep, TrailsPhase::Play }
    Turn { Turn::Player(_), Turn::Chance, Turn::Over }
    Verdict { Verdict::H0, Verdict::H1 }

    AgentAlgorithm { AgentAlgorithm::Gumbel, AgentAlgorithm::Puct, _ }
    Algorithm { Algorithm::Minimax, Algorithm::Mcts, _ }
    Baseline { Baseline::Random, Baseline::Textbook, Baseline::Uct, _ }
    Ending { Ending::Rules, Ending::Resignation, Ending::Time, Ending::Agreement, Ending::Forfeit,
        _ }
    Mark { Mark::Good, Mark::Mistake, Mark::Brilliant, Mark::Blunder, Mark::Interesting,
        Mark::Dubious, _ }
    Reason { Reason::GameOver, Reason::WrongForm, Reason::OffBoard, Reason::NoToken,
        Reason::Occupied, Reason::CannotPass, Reason::FirstStep, Reason::NotStraight,
        Reason::Blocked, Reason::NoSuchJump, Reason::JumpSpent, Reason::RollDue, Reason::ShowDue,
        Reason::MoveDue, Reason::ImpossibleOutcome, Reason::WrongCorner, Reason::Waiting,
        Reason::CannotRotate, Reason::NoExit, Reason::Unreachable, Reason::Ambiguous, _ }
    GameKind { GameKind::Trails, GameKind::Cardmaze, _ }
    MoveKind { MoveKind::Place, MoveKind::Slide, MoveKind::Jump, MoveKind::SpecialJump,
        MoveKind::Enter, MoveKind::Step, MoveKind::Rotate, MoveKind::Arrive, MoveKind::Leave,
        MoveKind::Pass, MoveKind::Roll, MoveKind::Show, _ }
}

traits! {
    u8: Entry;
    f32: Entry;
}

const _: fn(Buffers<f32>) -> (&mut [f32], &mut [bool], &mut [i8], &mut [f32], [&mut [bool]; 2]) =
    |Buffers { obs, mask, player, reward, terminated, truncated }| {
        (obs, mask, player, reward, [terminated, truncated])
    };
const _: fn(&mut Tournament, &AtomicBool) -> Result<()> =
    |tournament, mut stop| tournament.run(&mut ()).and(tournament.run(&mut stop));

/// Implements every method of the traits that users may implement.
struct Own;

impl Strategy for Own {
    fn new_game(&mut self, _: u64) {}
    fn choose(&mut self, _: &Position, _: &mut dyn Monitor) -> Result<Move> {
        Ok(Move::Pass)
    }
}

impl Monitor for Own {
    fn should_stop(&mut self) -> bool {
        false
    }
    fn progress(&mut self, _: &[SearchResult]) {}
    fn advanced(&mut self, _: usize, _: usize) {}
}

#[test]
fn no_limit_has_shrunk() {
    let sizes: [(usize, usize); 14] = [
        (arena::MAX_ENTRANTS, 32),
        (arena::MAX_GAMES, 1_000_000),
        (arena::MAX_NAME_BYTES, 256),
        (batch::MAX_GAMES, 1 << 22),
        (bounds::MAX_COMMENTS_BYTES, 64 << 20),
        (bounds::MAX_HASH_MB, 65_536),
        (bounds::MAX_LINE_BYTES, 1 << 20),
        (bounds::MAX_NOTE_BYTES, 16 << 10),
        (bounds::MAX_PLIES, 1_000_000),
        (bounds::MAX_TAGS, 256),
        (bounds::MAX_TAG_NAME_BYTES, 64),
        (bounds::MAX_TEXT_BYTES, 4096),
        (bounds::MAX_THREADS, 256),
        (self_play::MAX_TREES, 1 << 16),
    ];
    let numbers: [(u32, u32); 5] = [
        (bounds::MAX_DEPTH, 128),
        (bounds::MAX_LEVEL, 10),
        (bounds::MAX_TURN_LIMIT, 1_000_000),
        (self_play::MAX_SIMULATIONS, 1 << 24),
        (svg::MAX_SIZE, 16_384),
    ];
    assert!(sizes.iter().chain(&[(svg::MAX_MARKS, 4096)]).all(|(now, first)| now >= first));
    assert!(numbers.iter().all(|(now, first)| now >= first));
}

/// Python spells these out in its signatures, which `tests/samples/python-api.txt` records.
#[test]
fn the_defaults_are_those_of_python() {
    let listing = include_str!("../samples/python-api.txt");
    let python = |call: &str, options: &dyn Debug| {
        let signature = listing.lines().find(|line| line.starts_with(call)).unwrap().to_lowercase();
        let signature = signature.replace('\'', "").replace(')', ",");
        let rust = format!("{options:#?}").to_lowercase().replace(": ", "=");
        let fields = rust.lines().filter_map(|line| line.strip_prefix("    "));
        let differing =
            fields.filter(|it| it.contains('=') && !it.starts_with(' ') && !signature.contains(it));
        differing.map(|field| field.split('=').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(python("sm.Engine(", &EngineOptions::default()), [""; 0]);
    assert_eq!(python("sm.VectorEnv(", &EnvOptions::default()), ["opponents"]);
    assert_eq!(python("sm.research.Agent(", &AgentOptions::default()), [""; 0]);
    assert_eq!(python("sm.Sprt(", &Sprt::new(0.0, 1.0)), ["elo0", "elo1"]);
    // Rust has no default for these two: it is always given them.
    let options = MatchOptions::new(TrailsOptions::default(), 1);
    // Python gives a time control as two numbers, and no openings as `None`.
    let differing = ["deal", "seed", "time_control", "openings", "independent_dice"];
    assert!(python("sm.match(", &options).iter().all(|it| differing.contains(&it.as_str())));
}
