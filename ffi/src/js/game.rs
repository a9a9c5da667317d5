//! Games and their records.

use js_sys::Uint8Array;
use serde_json::{Map, Value, json};
use stalemaze_engine::record::Reader;
use stalemaze_engine::{Ending, Game, GameResult, Player, TimeControl};
use wasm_bindgen::prelude::*;

use super::args::{self, Options};
use super::error::{Result, value_error};
use super::position::{self, PositionData};
use super::{data, texts};

#[wasm_bindgen]
pub struct NativeGame(pub(super) Game);

/// A reader of a string, or of a file's bytes in any encoding that records may have.
fn reader(record: &JsValue) -> Result<Reader<std::io::Cursor<Vec<u8>>>> {
    let bytes = match record.dyn_ref::<Uint8Array>() {
        Some(bytes) => bytes.to_vec(),
        None => args::text("a record that is no Uint8Array", record)?.into_bytes(),
    };
    Ok(Reader::new(std::io::Cursor::new(bytes)))
}

#[wasm_bindgen(js_name = readGames)]
pub fn read_games(records: &JsValue) -> Result<Vec<NativeGame>> {
    reader(records)?.map(|game| Ok(NativeGame(game?))).collect()
}

#[wasm_bindgen]
impl NativeGame {
    #[wasm_bindgen(constructor)]
    pub fn new(start: &PositionData, options: &JsValue, fresh_seed: u64) -> Result<NativeGame> {
        let start = start.read()?;
        let (seed, dice) = Options::read(options, |it| {
            Ok((it.take("seed", args::whole)?, it.take("dice", args::text)?))
        })?;
        match (dice.as_deref(), seed) {
            (None | Some("seeded"), _) => {
                Ok(NativeGame(Game::new(start, seed.unwrap_or(fresh_seed))))
            }
            (Some("outside"), None) => Ok(NativeGame(Game::with_outside_dice(start))),
            (Some("outside"), _) => Err(value_error("outside dice take no seed".into())),
            (Some(dice), _) => {
                Err(value_error(format!("dice must be seeded or outside, not {dice:.40}")))
            }
        }
    }

    pub fn parse(record: &JsValue) -> Result<NativeGame> {
        Ok(NativeGame(reader(record)?.single()?))
    }

    pub fn record(&self) -> String {
        self.0.to_string()
    }

    pub fn copy(&self) -> NativeGame {
        NativeGame(self.0.clone())
    }

    pub fn public(&self) -> NativeGame {
        NativeGame(self.0.public())
    }

    pub fn start(&self) -> JsValue {
        data(position::to_json(self.0.start()))
    }

    pub fn position(&self) -> JsValue {
        data(position::to_json(self.0.position()))
    }

    pub fn seed(&self) -> Option<u64> {
        (!self.0.has_outside_dice()).then(|| self.0.seed())
    }

    /// What takes no longer to tell in a long game than in a short one.
    pub fn state(&self) -> JsValue {
        let control = self.0.time_control();
        data(json!({
            "result": self.0.result().map(GameResult::name),
            "ending": self.0.ending().map(Ending::name),
            "roll": self.0.roll(),
            "timeControl": control.map(|it| json!({
                "clock": it.clock.as_secs_f64(),
                "increment": it.increment.as_secs_f64(),
            })),
        }))
    }

    pub fn standing(&self) -> String {
        self.0.standing()
    }

    pub fn moves(&self) -> Vec<String> {
        texts(self.0.moves())
    }

    #[wasm_bindgen(js_name = undoneMoves)]
    pub fn undone_moves(&self) -> Vec<String> {
        texts(self.0.undone_moves())
    }

    pub fn history(&self) -> JsValue {
        let plies = self.0.history().iter();
        data(
            plies
                .map(|(mv, after)| json!([mv.to_string(), position::to_json(after)]))
                .collect::<Value>(),
        )
    }

    /// Tags, comments, marks and times.
    pub fn notes(&self) -> JsValue {
        let game = &self.0;
        let by_number = |note: &dyn Fn(usize) -> Option<Value>| {
            let notes = (0..=game.move_count()).filter_map(|it| Some((it.to_string(), note(it)?)));
            notes.collect::<Map<_, _>>()
        };
        let left = |player| game.time_left(player).map(|it| it.as_secs_f64());
        data(json!({
            "tags": game.tags().collect::<Vec<_>>(),
            "comments": by_number(&|it| Some(game.comment_at(it)?.into())),
            "marks": by_number(&|it| Some(game.mark(it)?.to_string().into())),
            "moveTimes": by_number(&|it| Some(game.move_time(it)?.as_secs_f64().into())),
            "timeLeft": left(Player::Red).map(|red| json!({ "red": red, "blue": left(Player::Blue) })),
        }))
    }

    pub fn play(&mut self, mv: &JsValue, options: &JsValue) -> Result<()> {
        let mv = args::parsed("move", mv)?;
        Ok(match Options::read(options, |it| it.take("time", args::seconds))? {
            Some(time) => self.0.play_timed(mv, time),
            None => self.0.play(mv),
        }?)
    }

    pub fn end(&mut self, result: &JsValue, ending: &JsValue) -> Result<()> {
        Ok(self.0.end(args::parsed("result", result)?, args::parsed("ending", ending)?)?)
    }

    pub fn undo(&mut self) -> Result<String> {
        Ok(self.0.undo()?.to_string())
    }

    pub fn redo(&mut self) -> Result<String> {
        Ok(self.0.redo()?.to_string())
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, moves: &JsValue) -> Result<()> {
        Ok(self.0.go_to(args::whole("moves", moves)?)?)
    }

    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, name: &JsValue, value: &JsValue) -> Result<()> {
        let name = args::text("a tag's name", name)?;
        match args::optional("a tag's value", value, args::text)? {
            Some(value) => self.0.set_tag(&name, &value)?,
            None => drop(self.0.remove_tag(&name)),
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = setCommentAt)]
    pub fn set_comment_at(&mut self, number: &JsValue, text: &JsValue) -> Result<()> {
        let text = args::optional("a comment", text, args::text)?.unwrap_or_default();
        Ok(self.0.set_comment_at(args::whole("a move's number", number)?, &text)?)
    }

    #[wasm_bindgen(js_name = setMark)]
    pub fn set_mark(&mut self, number: &JsValue, mark: &JsValue) -> Result<()> {
        let mark = args::optional("a mark", mark, args::parsed)?;
        Ok(self.0.set_mark(args::whole("a move's number", number)?, mark)?)
    }

    #[wasm_bindgen(js_name = setTimeControl)]
    pub fn set_time_control(&mut self, control: &JsValue) -> Result<()> {
        let read = |it: &mut Options| {
            let clock = it.take("clock", args::seconds)?;
            let clock = clock.ok_or_else(|| value_error("a time control needs a clock".into()))?;
            Ok(TimeControl::new(clock, it.take("increment", args::seconds)?.unwrap_or_default()))
        };
        let control = args::optional("timeControl", control, |_, it| Options::read(it, read))?;
        Ok(self.0.set_time_control(control)?)
    }
}
