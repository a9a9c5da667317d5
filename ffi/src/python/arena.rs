//! The tournament behind `stalemaze.match` and `stalemaze.tournament`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use stalemaze_engine::TimeControl;
use stalemaze_engine::arena::{
    self, Baseline, Entrant, Fixture, MAX_ENTRANTS, MatchOptions, Sprt, Tournament, Verdict,
};

use super::args::{self, Arg};
use super::deal;
use super::entrant::{Abort, entrant};
use super::error::{Result, guard, value_error};
use super::monitor::{Signals, callback, interruptible};
use super::move_text::move_text;
use super::position::PyPosition;
use super::research::arrays::positions;

/// Red, Blue and the pair.
type Seats = (usize, usize, usize);
/// A player's name, and the time, nodes and depth that bind its moves.
type EntrantLine = (String, Option<f64>, Option<u64>, Option<u32>);
/// The entrant, its Elo with the interval, its score and its games.
type RatingLine = (usize, f64, (f64, f64), f64, usize);

fn match_options(settings: Arg) -> Result<MatchOptions> {
    let given = |name| args::given(settings, name);
    let deal = deal::options(&settings.get_item("game")?, settings)?;
    let path = args::optional(settings, "path", args::path)?;
    let seed = match (given("seed"), path.as_ref().and_then(Tournament::saved_seed)) {
        (None, Some(saved)) => saved,
        (seed, _) => args::seed(seed.as_ref())?,
    };
    let mut options = MatchOptions::new(deal, seed);
    options.path = path;
    options.games = args::entry(settings, "games", args::int)?;
    options.threads = args::optional(settings, "threads", args::int)?;
    options.random_opening = args::entry(settings, "random_opening", args::boolean)?;
    options.opening_moves = args::entry(settings, "opening_moves", args::int)?;
    options.openings = given("openings").map(|it| positions(&it)).transpose()?.unwrap_or_default();
    let seconds = |name| args::optional(settings, name, args::seconds);
    options.time_control = match (seconds("clock")?, seconds("increment")?) {
        (None, Some(_)) => return Err(value_error("an increment needs a clock".into())),
        (clock, increment) => clock.map(|it| TimeControl::new(it, increment.unwrap_or_default())),
    };
    if let Some(test) = given("sprt") {
        let field = |name| args::float(name, &test.getattr(name)?);
        let mut sprt = Sprt::new(field("elo0")?, field("elo1")?);
        (sprt.alpha, sprt.beta) = (field("alpha")?, field("beta")?);
        options.sprt = Some(sprt);
    }
    Ok(options)
}

#[pyclass(module = "stalemaze._native")]
struct Arena {
    /// `None` once closed.
    tournament: Option<Tournament>,
    abort: Abort,
}

impl Arena {
    fn with<T>(&mut self, body: impl FnOnce(&mut Tournament) -> Result<T>) -> Result<T> {
        let open =
            self.tournament.as_mut().ok_or_else(|| value_error("the match is over".into()))?;
        self.abort.or(guard(|| body(open)))
    }
}

#[pymethods]
impl Arena {
    #[new]
    fn new(py: Python<'_>, entrants: Vec<Bound<PyAny>>, settings: Arg) -> Result<Self> {
        guard(|| {
            let abort = Abort::default();
            let mut options = match_options(settings)?;
            let dice = args::optional(settings, "independent_dice", args::boolean)?;
            options.independent_dice = dice == Some(true);
            let trust = |it: Entrant| if dice == Some(false) { it.without_memory() } else { it };
            let entrants =
                entrants.iter().map(|it| entrant(it, &abort).map(trust)).collect::<Result<_>>()?;
            let tournament = abort.or(interruptible(py, |_| Tournament::new(entrants, options)))?;
            Ok(Arena { tournament: Some(tournament), abort })
        })
    }

    fn seed(&mut self) -> Result<u64> {
        self.with(|open| Ok(open.options().seed))
    }

    fn outdated(&mut self) -> Result<Option<String>> {
        self.with(|open| Ok(open.outdated().map(String::from)))
    }

    fn entrants(&mut self) -> Result<Vec<EntrantLine>> {
        self.with(|open| {
            let line = |it: &Entrant| {
                let own = it.limits(open.options().game(), open.options().time_control.is_some());
                (it.name().into(), own.time.map(|time| time.as_secs_f64()), own.nodes, own.depth)
            };
            Ok(open.entrants().iter().map(line).collect())
        })
    }

    fn missing(&mut self) -> Result<Vec<Seats>> {
        self.with(|open| Ok(open.missing().map(|it| (it.red, it.blue, it.pair)).collect()))
    }

    fn run(&mut self, py: Python<'_>, game_over: Py<PyAny>, interrupt: Py<PyAny>) -> Result<()> {
        let report = |tournament: &Tournament, signals: &mut Signals| {
            let score = tournament.score(0, 1).score();
            signals.call(|py| callback::call(game_over.bind(py), (score,)).map(drop));
        };
        self.with(|open| {
            interruptible(py, |signals| {
                signals.on_stop = Some(interrupt);
                open.run_with(signals, report)
            })
        })
    }

    fn play_apart(&mut self, py: Python<'_>, fixtures: Vec<Seats>) -> Result<Vec<String>> {
        let fixtures = fixtures.into_iter().map(|(red, blue, pair)| Fixture::new(red, blue, pair));
        let fixtures: Vec<Fixture> = fixtures.collect();
        self.with(|open| {
            let records = interruptible(py, |signals| open.play_apart(&fixtures, signals))?;
            Ok(records.iter().map(ToString::to_string).collect())
        })
    }

    fn add_record(&mut self, record: &str) -> Result<()> {
        self.with(|open| Ok(open.add_record(&record.parse()?)?))
    }

    /// The numbers of a `MatchResult`.
    fn score<'py>(&mut self, py: Python<'py>, a: usize, b: usize) -> Result<Bound<'py, PyDict>> {
        self.with(|open| {
            let (score, fields) = (open.score(a, b), PyDict::new(py));
            fields.set_item("score", score.score())?;
            fields.set_item("score_interval", score.score_interval())?;
            fields.set_item("elo", score.elo())?;
            fields.set_item("elo_interval", score.elo_interval())?;
            fields.set_item("wins", score.wins)?;
            fields.set_item("draws", score.draws)?;
            fields.set_item("losses", score.losses)?;
            fields.set_item("distinct_games", score.distinct_games)?;
            fields.set_item("pairs", PyTuple::new(py, score.pairs)?)?;
            fields.set_item("llr", open.options().sprt.map(|sprt| sprt.llr(&score)))?;
            fields.set_item("verdict", open.verdict(a, b).map(Verdict::name))?;
            Ok(fields)
        })
    }

    /// For each `MatchGame`, the numbers of Red and Blue, and its other fields.
    fn games<'py>(&mut self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        self.with(|open| {
            let (games, control) = (PyList::empty(py), open.options().time_control);
            let control = control.map(|it| (it.clock.as_secs_f64(), it.increment.as_secs_f64()));
            for game in open.games() {
                py.check_signals()?;
                let Fixture { red, blue, pair, .. } = game.fixture;
                let moves = PyList::new(py, game.moves.iter().map(|&mv| move_text(py, mv)))?;
                let (fields, reports) = (PyDict::new(py), || game.reports.iter());
                fields.set_item("pair", pair)?;
                fields.set_item("result", game.result.name())?;
                fields.set_item("ending", game.ending.name())?;
                fields.set_item("forfeit", &game.forfeit)?;
                fields.set_item("start", PyPosition(game.start))?;
                fields.set_item("seed", game.seed)?;
                fields.set_item("moves", moves)?;
                fields.set_item("time_control", control)?;
                fields.set_item("values", PyList::new(py, reports().map(|it| it.value))?)?;
                fields.set_item("nodes", PyList::new(py, reports().map(|it| it.nodes))?)?;
                let times = reports().map(|it| it.time.map(|time| time.as_secs_f64()));
                fields.set_item("times", PyList::new(py, times)?)?;
                games.append((red, blue, fields))?;
            }
            Ok(games)
        })
    }

    fn ratings(&mut self, py: Python<'_>) -> Result<Vec<RatingLine>> {
        self.with(|open| {
            let table = py.detach(|| open.ratings()).into_iter();
            Ok(table.map(|it| (it.entrant, it.elo, it.elo_interval, it.score, it.games)).collect())
        })
    }

    /// Lets go of the file, even if a traceback keeps this object alive.
    fn close(&mut self) {
        self.tournament = None;
    }
}

#[pyfunction]
fn read_openings(path: Arg) -> Result<Vec<PyPosition>> {
    let (py, path) = (path.py(), args::path("openings", path)?);
    Ok(interruptible(py, |_| arena::read_openings(path))?.into_iter().map(PyPosition).collect())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(read_openings, module)?)?;
    module
        .add("BASELINES", PyTuple::new(module.py(), Baseline::ALL.iter().map(|it| it.name()))?)?;
    module.add("MAX_GAMES", arena::MAX_GAMES)?;
    module.add("MAX_ENTRANTS", MAX_ENTRANTS)?;
    module.add_class::<Arena>()
}
