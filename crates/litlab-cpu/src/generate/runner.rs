//! Runs one of the stages before the fragment stage over a list of invocations, a batch at a time.

use litlab_frame::{AttributeData, Geometry};
use litlab_ir::{Input, StageKind};

use super::table::{Primitives, Table};
use crate::count::StageCount;
use crate::geometry::fetch;
use crate::shader::{Environment, LANES, Machine, Register, Runaway, StageCode, Watch, first_lanes};
use crate::simd::*;
use crate::trace::TracedInvocation;

/// What tells invocations apart, as a list for each input. Those that the stage cannot read may be empty.
#[derive(Default)]
pub struct Invocations {
    /// For each corner, its vertex in the mesh or its row in the table of the stage before.
    pub rows: [Vec<u32>; 4],
    pub primitives: Vec<u32>,
    pub instances: Vec<u32>,
    /// The bits of u, v and w.
    pub locations: [Vec<u32>; 3],
}

impl Invocations {
    /// Adds one that gets a primitive's corners.
    pub fn add_primitive(&mut self, primitives: &Primitives, number: usize) {
        let corners = &primitives.indices[number * primitives.corners..][..primitives.corners];
        self.rows.iter_mut().zip(corners).for_each(|(rows, &row)| rows.push(row));
        self.primitives.push(primitives.ids[number]);
    }

    fn lists(&mut self) -> impl Iterator<Item = &mut Vec<u32>> {
        self.rows.iter_mut().chain([&mut self.primitives, &mut self.instances]).chain(&mut self.locations)
    }
}

/// One stage of one draw.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub code: &'a StageCode,
    pub environment: Environment<'a>,
    pub mesh: &'a Geometry,
    /// The outputs of the stage before.
    pub received: &'a Table,
}

#[derive(Default)]
pub struct Runner {
    /// Those of the next run, which leaves none.
    pub invocations: Invocations,
    /// Of the last run, if its code is counted.
    pub count: StageCount,
    /// Gets every invocation, if it is there.
    pub log: Option<Vec<TracedInvocation>>,
    pub marks_allowed: usize,
    machine: Machine,
    outputs: Vec<Register>,
}

impl Runner {
    /// Hands each batch's outputs to `take`, with its number of lanes. Three spare registers follow them.
    pub fn run(&mut self, level: Level, step: Step, take: &mut dyn FnMut(&[Register], usize)) -> Result<(), Runaway> {
        let count = self.invocations.rows[0].len();
        for list in self.invocations.lists().filter(|list| !list.is_empty()) {
            list.resize(count.next_multiple_of(WIDTH), list[count - 1]);
        }
        self.machine.reserve(&step.code.code);
        self.count = StageCount::default();
        let result = (0..count).step_by(LANES).try_for_each(|first| {
            let lanes = LANES.min(count - first);
            self.trace(level, step, first, lanes)?;
            dispatch!(level, simd => self.batch(simd, step, first, lanes))?;
            if step.code.counted {
                self.count.record(&self.machine.meter, first_lanes(lanes));
            }
            take(&self.outputs, lanes);
            Ok(())
        });
        self.invocations.lists().for_each(Vec::clear);
        result
    }

    /// Runs a batch once for each lane, if there is a log.
    fn trace(&mut self, level: Level, step: Step, first: usize, lanes: usize) -> Result<(), Runaway> {
        for lane in 0..if self.log.is_some() { lanes } else { 0 } {
            self.machine.watch = Some(Watch::new(lane, self.marks_allowed));
            let result = dispatch!(level, simd => self.batch(simd, step, first, lanes));
            let watch = self.machine.watch.take().unwrap_or_default();
            result?;
            let (stage, Invocations { rows, primitives, instances, locations }) = (step.code.kind, &self.invocations);
            let number = match stage {
                StageKind::Vertex => rows[0][first + lane],
                StageKind::Geometry => instances[first + lane],
                _ => primitives[first + lane],
            };
            let location =
                (stage == StageKind::Domain).then(|| locations.each_ref().map(|it| f32::from_bits(it[first + lane])));
            let position = watch.position().filter(|_| step.code.has_position);
            self.log.get_or_insert_default().push(TracedInvocation {
                stage,
                number,
                location,
                position,
                marks: watch.marks,
            });
        }
        Ok(())
    }

    #[inline(never)]
    fn batch<S: Simd>(&mut self, simd: S, step: Step, first: usize, lanes: usize) -> Result<(), Runaway> {
        kernel!(simd, {
            let (Self { invocations, machine, outputs, .. }, code) = (self, &step.code.code);
            for (register, &input) in machine.file(&[]).registers.iter_mut().zip(&step.code.inputs) {
                let (source, list) = source(step, invocations, input);
                fetch(simd, source, &list[first..first + lanes.next_multiple_of(WIDTH)], register);
            }
            machine.run(simd, code, &step.environment, first_lanes(lanes))?;
            let file = machine.file(step.environment.scalars);
            outputs.resize(outputs.len().max(code.outputs.len() + 3), Register::ZERO);
            for (&operand, register) in code.outputs.iter().zip(outputs) {
                file.copy(simd, operand, register);
            }
            Ok(())
        })
    }
}

/// A list, and what its numbers pick from, unless they are the values themselves.
fn source<'a>(
    step: Step<'a>,
    invocations: &'a Invocations,
    input: Input,
) -> (Option<(AttributeData<'a>, u8)>, &'a [u32]) {
    match input {
        Input::Attribute(attribute, component) => {
            (Some((step.mesh.attribute(attribute), component)), &invocations.rows[0])
        }
        Input::Received { index, corner } => {
            let vector = AttributeData::PerVertex(step.received.vector(index as usize / 4));
            (Some((vector, index as u8 % 4)), &invocations.rows[usize::from(corner)])
        }
        Input::PrimitiveId => (None, &invocations.primitives),
        Input::InstanceId => (None, &invocations.instances),
        Input::DomainLocation(axis) => (None, &invocations.locations[usize::from(axis)]),
        _ => (None, &invocations.rows[0]),
    }
}
