//! What every stage of a frame works with. Each first requests the passes that it needs, and records its draws once
//! they are compiled.

use litlab_frame::EngineError;

use crate::binding::inputs::Lighting;
use crate::keywords::Keywords;
use crate::material::Materials;
use crate::plan::Purpose;
use crate::record::{Call, Recorder};
use crate::setup::{SetupId, Setups};
use crate::world::{Shape, World};

pub struct Workshop<'a> {
    pub world: &'a World<'a>,
    pub materials: Materials<'a>,
    pub setups: Setups<'a>,
}

impl Workshop<'_> {
    /// Draws nothing if the pass failed to compile.
    pub fn draw(&self, recorder: &mut Recorder, setup: SetupId, call: &Call) -> Result<(), EngineError> {
        self.setups.get(setup).map_or(Ok(()), |setup| recorder.draw(setup, call))
    }

    pub fn all_compiled(&self, setups: impl IntoIterator<Item = SetupId>) -> bool {
        setups.into_iter().all(|setup| self.setups.get(setup).is_some())
    }

    pub fn draw_magenta(&mut self, recorder: &mut Recorder, shape: &Shape) -> Result<(), EngineError> {
        let error = self.materials.error();
        let Some(pass) = error.passes().next() else { return Ok(()) };
        let setup = self.setups.request(&error, pass, Keywords::NONE);
        self.setups.compile();
        self.draw(recorder, setup, &Call::new(Purpose::Error, shape, Lighting::of(None)))
    }
}
