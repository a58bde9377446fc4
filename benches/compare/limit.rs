//! The most cells that one core could update in a second, if it did nothing but the rule's gates.

use std::{hint::black_box, time::Instant};

use fearless_simd::{Level, dispatch, prelude::*};

/// The gates that Conway's rule takes for each cell.
const GATES: f64 = 16.5;
const LOOPS: u32 = 50_000;
/// Enough separate chains of gates to keep every vector unit busy.
const CHAINS: usize = 12;

/// Cell updates a second, at the rate at which this core was seen to work its widest gates.
pub(crate) fn measured() -> f64 {
    best_rate(|| dispatch!(Level::new(), simd => work_gates(simd))) / GATES
}

/// Cell updates a second, if this core's clock drove four 256-bit gates a cycle.
pub(crate) fn at_four_gates_a_cycle() -> f64 {
    best_rate(spend_cycles) * 4.0 * 256.0 / GATES
}

/// The best of many short bursts, since some of them have the core to themselves.
fn best_rate(work: impl Fn() -> f64) -> f64 {
    let rate = |_| {
        let start = Instant::now();
        work() / start.elapsed().as_secs_f64()
    };
    (0..5_000).map(rate).fold(0.0, f64::max)
}

/// Returns how many one-bit gates it worked.
#[inline(always)]
fn work_gates<S: Simd>(simd: S) -> f64 {
    let mut chains = black_box([S::u64s::splat(simd, 1); CHAINS]);
    for _ in 0..LOOPS {
        for index in 0..CHAINS {
            let other = chains[(index + CHAINS / 2 + 1) % CHAINS];
            chains[index] =
                if index % 2 == 0 { chains[index] ^ other } else { chains[index] & other };
        }
    }
    black_box(chains);
    f64::from(LOOPS) * (CHAINS * S::u64s::LEN * 64) as f64
}

/// Returns how many cycles it took: two for each link of a chain that cannot be shortened.
fn spend_cycles() -> f64 {
    let (mut chain, step) = black_box((1_u64, 3_u64));
    for _ in 0..2 * LOOPS {
        chain = chain.wrapping_add(step).rotate_left(7);
    }
    black_box(chain);
    f64::from(4 * LOOPS)
}
