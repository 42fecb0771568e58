//! The arithmetic on a slab's part of a row, in plain loops that the compiler turns into vector code.

#![expect(clippy::needless_range_loop, reason = "one index walks several rows")]

use bytemuck::{Pod, Zeroable};
use gambol_nnue::internal::Quantisation;

use super::batch::VIEWS_PER_GROUP;

pub const QUANTISATION: Quantisation = Quantisation::Narrow;
pub const INPUT_SCALE: i16 = QUANTISATION.input_scale();
pub const OUTPUT_SCALE: i16 = QUANTISATION.output_scale();
/// The greatest output weight whose product with a clipped sum fits 16 bits.
pub const MOST_OUTPUT: i16 = 255;

/// The width of a slab.
pub const COLUMNS: usize = 64;

pub type Row<T> = [T; COLUMNS];

/// Quantised weights or gradients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Rounded(pub Row<i16>);

/// Clipped sums.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Activations(Row<u8>);

#[inline(always)]
pub fn add(sums: &mut Row<f32>, row: &Row<f32>) {
    for column in 0..COLUMNS {
        sums[column] += row[column];
    }
}

#[inline(always)]
pub fn round(weights: &Row<f32>, scale: i16) -> Rounded {
    // Beside this, a float's last bits are the nearest integer. A cast would saturate, one lane at a time.
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;
    let mut rounded = Rounded::zeroed();
    for column in 0..COLUMNS {
        rounded.0[column] = (weights[column] * f32::from(scale) + SHIFT).to_bits() as i16;
    }
    rounded
}

/// Sums the rows of a view's inputs, clips them, and weighs their squares.
#[inline(always)]
pub fn activate(rows: &[Rounded], inputs: &[u16], output_row: &Rounded, activations: &mut Activations) -> i32 {
    let mut sums = [0_i16; COLUMNS];
    for &input in inputs {
        let row = &rows[usize::from(input)].0;
        for column in 0..COLUMNS {
            sums[column] = sums[column].wrapping_add(row[column]);
        }
    }
    let mut output = 0_i32;
    for column in 0..COLUMNS {
        let clipped = sums[column].clamp(0, INPUT_SCALE);
        activations.0[column] = clipped as u8;
        output = output.wrapping_add(i32::from(clipped.wrapping_mul(output_row.0[column])) * i32::from(clipped));
    }
    output
}

/// What [`differentiate`] divides its products by.
pub const DIVISOR: f32 = (4 << 16) as f32;

/// From the loss's slope at the output, adds slope times activation squared to the gradient of the output's row, and
/// gives slope times activation times weight for the view's sums. Both are rounded, lest they drift.
#[inline(always)]
pub fn differentiate(
    slope: i16,
    activations: &Activations,
    output_row: &Rounded,
    output_gradient: &mut Rounded,
) -> Rounded {
    let times_slope = |factor: i16| ((i32::from(factor) * i32::from(slope)) >> 16) as i16;
    let mut gradients = Rounded::zeroed();
    for column in 0..COLUMNS {
        let activation = i16::from(activations.0[column]);
        let of_output = (times_slope(activation.wrapping_mul(activation)) + 2) >> 2;
        output_gradient.0[column] = output_gradient.0[column].saturating_add(of_output);
        let unclipped = if activation < INPUT_SCALE { activation } else { 0 };
        gradients.0[column] = (times_slope(unclipped.wrapping_mul(output_row.0[column])) + 2) >> 2;
    }
    gradients
}

/// Adds the gradients of the views in a group that have one input. This is most of a backward pass, and 16 bits halve
/// it. Their signs are as good as random, so they all but never saturate.
#[inline(always)]
pub fn gather(sums: &mut Row<i32>, gradients: &[Rounded; VIEWS_PER_GROUP], users: &[u8]) {
    let mut part = Rounded::zeroed();
    let row = |view: u8| &gradients[usize::from(view)].0;
    let (pairs, odd) = users.as_chunks();
    if let Some(&view) = odd.first() {
        part.0 = *row(view);
    }
    // By pairs, only every second addition waits for the one before.
    for &[first, second] in pairs {
        for column in 0..COLUMNS {
            part.0[column] = part.0[column].saturating_add(row(first)[column].wrapping_add(row(second)[column]));
        }
    }
    collect(sums, &part);
}

#[inline(always)]
pub fn collect(sums: &mut Row<i32>, part: &Rounded) {
    for column in 0..COLUMNS {
        sums[column] += i32::from(part.0[column]);
    }
}

/// Turns a sum of gradients into floats, and leaves zeros.
#[inline(always)]
pub fn drain(sums: &mut Row<i32>, units: &Row<f32>) -> Row<f32> {
    let mut gradient = [0.0; COLUMNS];
    for column in 0..COLUMNS {
        gradient[column] = std::mem::take(&mut sums[column]) as f32 * units[column];
    }
    gradient
}
