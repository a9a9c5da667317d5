//! The best-first search's memory: a hash table of nodes that threads share without locks.
//!
//! A race can mix two nodes' numbers. That only misleads the search, since no proof rests on them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::core::{Monitor, Result, below};
use crate::search::allocate;

/// A node keeps this many of its moves, the likeliest first.
pub const MAX_EDGES: usize = 15;
/// Scores are in 16 bits. This one is a win, and those of open positions stay below it.
pub const WON: i16 = i16::MAX;
const WAYS: usize = 4;

/// A move with what its visits have found.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub to: u8,
    /// Whether a thread is below it.
    pub is_busy: bool,
    /// The square root of the policy's probability, in 255ths.
    pub root_of_prior: u8,
    /// The mover's expected score.
    pub score: i16,
    pub visits: u32,
}

#[derive(Default)]
pub struct SharedEdge(AtomicU64);

impl SharedEdge {
    #[inline(always)]
    pub fn get(&self) -> Edge {
        let word = self.0.load(Relaxed);
        let (to, root_of_prior) = (word as u8, (word >> 8) as u8);
        Edge {
            to: to & 127,
            is_busy: to > 127,
            root_of_prior,
            score: (word >> 16) as i16,
            visits: (word >> 32) as u32,
        }
    }

    #[inline(always)]
    pub fn set(&self, Edge { to, is_busy, root_of_prior, score, visits }: Edge) {
        let low = u16::from_le_bytes([to | u8::from(is_busy) << 7, root_of_prior]);
        self.0.store(
            u64::from(low) | u64::from(score as u16) << 16 | u64::from(visits) << 32,
            Relaxed,
        );
    }
}

/// What is known of a node as a whole.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub score: i16,
    pub visits: u32,
}

/// A key, and the [`Estimate`] with the number of the last search that used it.
#[derive(Default)]
struct Header(AtomicU64, AtomicU64);

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Header; WAYS]);

/// First the static evaluation and the number of legal moves, in an edge's `score` and `visits`.
#[derive(Default)]
#[repr(align(64))]
struct Body([SharedEdge; 1 + MAX_EDGES]);

pub struct Graph {
    buckets: Vec<Bucket>,
    bodies: Vec<Body>,
    search: u16,
    /// Nodes that were last used by this search or an earlier one count as empty.
    cleared: u16,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    header: &'a Header,
    body: &'a Body,
    search: u16,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn estimate(self) -> Estimate {
        let word = self.header.1.load(Relaxed);
        Estimate { score: (word >> 16) as i16, visits: (word >> 32) as u32 }
    }

    #[inline(always)]
    pub fn set_estimate(self, Estimate { score, visits }: Estimate) {
        self.header.1.store(
            u64::from(self.search) | u64::from(score as u16) << 16 | u64::from(visits) << 32,
            Relaxed,
        );
    }

    /// The static evaluation, the edges, and whether those are all the moves.
    #[inline(always)]
    pub fn contents(self) -> (i16, &'a [SharedEdge], bool) {
        let Edge { score, visits: moves, .. } = self.body.0[0].get();
        (score, &self.body.0[1..][..MAX_EDGES.min(moves as usize)], moves as usize <= MAX_EDGES)
    }
}

impl Graph {
    pub fn new(kilobytes: usize, monitor: &mut dyn Monitor) -> Result<Graph> {
        let count = ((kilobytes << 10) / (size_of::<Bucket>() + WAYS * size_of::<Body>())).max(1);
        Ok(Graph {
            buckets: allocate(count, monitor)?,
            bodies: allocate(count * WAYS, monitor)?,
            search: 0,
            cleared: 0,
        })
    }

    pub fn clear(&mut self) {
        self.cleared = self.search;
    }

    pub fn begin_search(&mut self) {
        if self.search == u16::MAX {
            self.buckets.fill_with(Bucket::default);
            (self.search, self.cleared) = (0, 0);
        }
        self.search += 1;
    }

    #[inline(always)]
    fn node(&self, bucket: usize, way: usize) -> Node<'_> {
        Node {
            header: &self.buckets[bucket].0[way],
            body: &self.bodies[bucket * WAYS + way],
            search: self.search,
        }
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<Node<'_>> {
        let bucket = below(key, self.buckets.len());
        let is_it =
            |it: &Header| it.0.load(Acquire) == key && it.1.load(Relaxed) as u16 > self.cleared;
        self.buckets[bucket].0.iter().position(is_it).map(|way| self.node(bucket, way))
    }

    /// The edges of a position that have been tried.
    pub fn tried(&self, key: u64) -> impl Iterator<Item = Edge> {
        let edges = self.find(key).map_or(&[][..], |node| node.contents().1);
        edges.iter().map(SharedEdge::get).filter(|it| it.visits > 0)
    }

    /// Adds a node in place of the least visited, where old visits count for less.
    #[inline(always)]
    pub fn add(&self, key: u64, static_eval: i16, moves: u32, edges: impl Iterator<Item = Edge>) {
        let (bucket, mut least) = (below(key, self.buckets.len()), (u64::MAX, 0));
        for (way, header) in self.buckets[bucket].0.iter().enumerate() {
            let word = header.1.load(Relaxed);
            let age = self.search.wrapping_sub(word as u16).min(8);
            let worth =
                if word as u16 > self.cleared { (word >> 32 << 32) >> (4 * age) } else { 0 };
            least = least.min((worth, way));
        }
        let node = self.node(bucket, least.1);
        node.body.0[0].set(Edge { score: static_eval, visits: moves, ..Edge::default() });
        for (slot, edge) in node.body.0[1..].iter().zip(edges) {
            slot.set(edge);
        }
        node.set_estimate(Estimate { score: static_eval, visits: 1 });
        node.header.0.store(key, Release);
    }
}
