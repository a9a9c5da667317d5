//! The vector arithmetic of the networks.

use fearless_simd::{Level, Simd, dispatch};
use stalemaze_engine::internals::kernels::*;
use stalemaze_engine::internals::{Cpu, Portable, Rng, Stream};

fn plain_transform(rows: &[Block], features: &[u16]) -> Block {
    Block(std::array::from_fn(|unit| {
        let weights = features.iter().map(|&feature| rows[usize::from(feature)].0[unit]);
        (i32::from(weights.fold(0, i16::saturating_add)).clamp(0, ONE).pow(2) / ONE) as i16
    }))
}

fn plain_dot(inputs: &[Block], weight: impl Fn(usize, usize) -> i16) -> i32 {
    let product = |block: usize, slot: usize| {
        i32::from(inputs[block].0[slot]) * i32::from(weight(block, slot))
    };
    (0..inputs.len() * BLOCK).map(|it| product(it / BLOCK, it % BLOCK)).sum()
}

fn compare<S: Simd>(simd: S) {
    let mut rng = Rng::new(1, Stream::Playout, 0);
    // Small weights meet every activation, and large ones saturate.
    for most in [8, 60, 2048].repeat(30) {
        let mut block = || {
            Block(
                [(); BLOCK].map(|()| (rng.below(2 * most + 1) as i32 - most as i32 * 7 / 8) as i16),
            )
        };
        let rows: Vec<Block> = (0..250).map(|_| block()).collect();
        let weights: [DenseBlock; 3] = [(); 3].map(|()| [(); BLOCK / 2].map(|()| block()));
        let inputs = [(); 3].map(|()| {
            let features: Vec<u16> = (0..rng.below(250)).map(|_| rng.below(250) as u16).collect();
            assert_eq!(transform(simd, &rows, &features), plain_transform(&rows, &features));
            plain_transform(&rows, &features)
        });
        let bytes = [&rows[..125], &rows[125..]].map(|rows| {
            let byte = |weight: i16| weight.clamp(-128, 127) * BYTE_STEP;
            rows.iter().map(|row| Block(row.0.map(byte))).collect::<Vec<_>>()
        });
        let both = |(low, high): (&Block, &Block)| {
            let byte = |row: &Block, unit: usize| (row.0[unit] / BYTE_STEP) as i8;
            Block(std::array::from_fn(|unit| pack(byte(low, unit), byte(high, unit))))
        };
        let packed: Vec<Block> = bytes[0].iter().zip(&bytes[1]).map(both).collect();
        let features: Vec<u16> = (0..rng.below(190)).map(|_| rng.below(125) as u16).collect();
        let plain = bytes.map(|rows| plain_transform(&rows, &features));
        assert_eq!(transform_packed(simd, &packed, &features), plain);
        let unit = |unit: usize| {
            plain_dot(&inputs, |block, slot| weights[block][slot / 2].0[2 * unit + slot % 2])
        };
        assert_eq!(dense(simd, &inputs, &weights), std::array::from_fn(unit));
        assert_eq!(
            dot(simd, &inputs, &rows),
            plain_dot(&inputs, |block, slot| rows[block].0[slot])
        );
    }
}

#[test]
fn the_kernels_give_the_integers_of_plain_loops() {
    compare(Portable.simd());
    dispatch!(Level::new(), widest => compare(widest));
}
