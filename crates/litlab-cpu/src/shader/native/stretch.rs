//! Decides where a chain's loop over its windows ends and another begins.
//!
//! Where each operation waits for the one before, as in a power, a window alone cannot keep the processor busy. In a
//! short loop, the processor gets as far as the next window and works on both.

use super::encode::{Binary, Unary};
use super::lower::{Id, Node};

/// These were tuned on the benchmark scenes. All times are in cycles.
const LEAST_WAIT: usize = 30;
const SAVING: usize = 10;
const LEAST_NODES_LEFT: usize = 24;
const MOST_OPERATIONS: usize = 48;

/// The nodes that are looked at together.
pub struct Stretch {
    first: Id,
    /// When each node's value is ready.
    ready: Vec<usize>,
    latest: usize,
    operations: usize,
}

impl Stretch {
    pub fn new(nodes: usize) -> Self {
        Self { first: 0, ready: Vec::with_capacity(nodes), latest: 0, operations: 0 }
    }

    /// Whether to end the loop before this node, at the cost of saving some values. Nodes come in order.
    pub fn should_end(&mut self, nodes: &[Node], id: Id, unsaved: usize) -> bool {
        let is_waiting = self.latest >= LEAST_WAIT + SAVING * unsaved && 2 * self.latest >= 3 * self.operations;
        let ends = is_waiting && matches!(nodes[id], Node::Binary(..)) && nodes.len() - id > LEAST_NODES_LEFT;
        if ends || self.operations > MOST_OPERATIONS {
            (self.first, self.latest, self.operations) = (id, 0, 0);
        }
        let operands = nodes[id].operands().iter().filter(|&&operand| operand >= self.first);
        let ready = operands.map(|&operand| self.ready[operand]).max().unwrap_or(0) + latency(nodes[id]);
        self.ready.push(ready);
        (self.latest, self.operations) =
            (self.latest.max(ready), self.operations + usize::from(latency(nodes[id]) > 0));
        ends
    }
}

fn latency(node: Node) -> usize {
    match node {
        Node::Register(_)
        | Node::Scalar(_)
        | Node::Constant(_)
        | Node::Store(..)
        | Node::StoreFlags(..)
        | Node::Dead => 0,
        Node::Unary(Unary::Sqrt, _) => 24,
        Node::Binary(Binary::Div, _) => 16,
        _ => 3,
    }
}
