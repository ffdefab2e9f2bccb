//! A session whose GPU fails.

use std::sync::Arc;

use litlab::files::Memory;
use litlab::tools::wrap_engine;
use litlab::{Host, Workers};
use litlab_frame::{Engine, EngineError, Frame, Readback, TargetId};
use litlab_live::{Session, Setup, backed_by_cpu};

/// It works for so many calls, and is then lost.
struct Doomed(Box<dyn Engine>, usize);

impl Doomed {
    fn call(&mut self) -> Result<&mut Box<dyn Engine>, EngineError> {
        let lost = || EngineError::Device("the GPU `Doomed` was lost; try `--engine cpu`".into());
        self.1 = self.1.checked_sub(1).ok_or_else(lost)?;
        Ok(&mut self.0)
    }
}

impl Engine for Doomed {
    fn device(&self) -> String {
        "Doomed".into()
    }

    fn execute(&mut self, frame: &Frame) -> Result<(), EngineError> {
        self.call()?.execute(frame)
    }

    fn read(&mut self, target: TargetId) -> Result<Readback, EngineError> {
        self.call()?.read(target)
    }
}

#[test]
fn a_device_that_is_lost_while_drawing_or_reading_costs_no_picture() {
    let files = Memory::from_iter([("a.toml", "size = [4, 4]\ncamera.background = [0, 1, 0]")]);
    let host = Host::new(Arc::new(files), Workers::start(None).unwrap());
    for calls in 0..4 {
        let cpu = || host.renderer(Default::default()).unwrap();
        let mut renderer = backed_by_cpu(wrap_engine(cpu(), |engine| Box::new(Doomed(engine, calls))), cpu());
        let mut session = Session::open(host.clone(), "a.toml".as_ref(), Default::default()).unwrap();
        for frame in 1..=3 {
            session.reload();
            let shot = session.draw(&mut renderer, &Setup::default()).unwrap().unwrap();
            assert_eq!(shot.picture.pixel(0, 0).unwrap()[..3], [0.0, 1.0, 0.0]);
            let is_lost = 2 * frame > calls;
            let said = "the CPU engine draws instead, because the GPU `Doomed` was lost";
            assert_eq!(shot.diagnostics.iter().any(|found| found.message == said), is_lost);
            assert_eq!((renderer.device() != "Doomed", session.rejection()), (is_lost, &[][..]));
        }
    }
}
