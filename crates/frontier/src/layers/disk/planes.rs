//! Counters as bytes: the lowest byte of every count, then the next byte of every count, and so on. Each such run is a
//! *plane*. The top planes are mostly all zeros and are left out, which spares the disk nearly half of its work.

use super::super::counters::{Counters, HEADROOM};

const LIMB_BYTES: usize = size_of::<u64>();

/// Appends the planes of counters that have one lane. Returns the number of bits in their largest count.
pub fn encode(counters: &Counters, bytes: &mut Vec<u8>) -> u32 {
    let bits = bits_of(counters);
    for plane in 0..bits.div_ceil(u8::BITS) as usize {
        let (limb, shift) = (plane / LIMB_BYTES, plane % LIMB_BYTES * 8);
        match counters {
            Counters::Narrow { words, .. } => {
                bytes.extend(words.iter().map(|word| (word >> shift) as u8))
            }
            Counters::Wide {
                limbs, width: 1, ..
            } => bytes.extend(limbs.iter().map(|count| (count >> shift) as u8)),
            Counters::Wide { limbs, width, .. } => bytes.extend(
                limbs
                    .chunks_exact(*width as usize)
                    .map(|count| (count[limb] >> shift) as u8),
            ),
        }
    }
    bits
}

fn bits_of(counters: &Counters) -> u32 {
    match counters {
        Counters::Narrow { words, .. } => {
            u32::BITS - words.iter().fold(0, |all, word| all | word).leading_zeros()
        }
        Counters::Wide { limbs, width, .. } => {
            for limb in (0..*width).rev() {
                let all = limbs
                    .chunks_exact(*width as usize)
                    .fold(0, |all, count| all | count[limb as usize]);
                if all != 0 {
                    return limb * u64::BITS + all.ilog2() + 1;
                }
            }
            0
        }
    }
}

/// The number of limbs that a count of `bits` bits takes in memory, or 0 if it is narrow.
pub fn width_for(bits: u32) -> u32 {
    if bits + HEADROOM <= u32::BITS {
        0
    } else {
        (bits + HEADROOM).div_ceil(u64::BITS)
    }
}

/// Undoes [`encode`].
pub fn decode(bytes: &[u8], columns: usize, bits: u32) -> Counters {
    let planes = bytes.chunks_exact(columns).enumerate();
    let width = width_for(bits);
    if width == 0 {
        let mut words = vec![0; columns];
        for (plane, bytes) in planes {
            for (word, &byte) in words.iter_mut().zip(bytes) {
                *word |= u32::from(byte) << (plane * 8);
            }
        }
        return Counters::narrow(words.into());
    }
    let mut limbs = vec![0; columns * width as usize];
    for (plane, bytes) in planes {
        let (limb, shift) = (plane / LIMB_BYTES, plane % LIMB_BYTES * 8);
        if width == 1 {
            for (count, &byte) in limbs.iter_mut().zip(bytes) {
                *count |= u64::from(byte) << shift;
            }
        } else {
            for (count, &byte) in limbs.chunks_exact_mut(width as usize).zip(bytes) {
                count[limb] |= u64::from(byte) << shift;
            }
        }
    }
    Counters::Wide {
        limbs: limbs.into(),
        width,
        lanes: 1,
    }
}

#[cfg(test)]
mod tests {
    use super::{super::super::columns::ColumnMap, *};

    #[test]
    fn counts_of_every_size_come_back() {
        let mut counters = Counters::narrow([1, 0, 77].into());
        for _ in 0..200 {
            let mut bytes = Vec::new();
            let bits = encode(&counters, &mut bytes);
            let mut decoded = decode(&bytes, 3, bits);
            assert_eq!(u64::from(bits), counters.get(2).bits());
            assert!((0..3).all(|column| decoded.get(column) == counters.get(column)));
            counters.push_from(&mut decoded, &ColumnMap::Straight);
        }
    }
}
