//! Reading blocks of results. See `docs/formats.md`.
//!
//! A block starts with the order of its results, from the commonest. Each further byte stands for
//! a run of one result and, most often, a shorter run of another.

use super::wdl::Wdl::{self, Draw, Loss, SpoiledLoss, SpoiledWin, Win};

/// Positions in a block. A probe scans half a block on average.
pub(super) const BLOCK: usize = 2048;

/// The results that a block's first byte puts into the five slots.
pub(super) const ORDERS: [[Wdl; 5]; 6] = [
    [Draw, Win, Loss, SpoiledLoss, SpoiledWin],
    [Draw, Loss, Win, SpoiledLoss, SpoiledWin],
    [Win, Draw, Loss, SpoiledLoss, SpoiledWin],
    [Win, Loss, Draw, SpoiledLoss, SpoiledWin],
    [Loss, Draw, Win, SpoiledLoss, SpoiledWin],
    [Loss, Win, Draw, SpoiledLoss, SpoiledWin],
];

/// The codes for a run of the commonest result, of any length in `leads`, and then one of the
/// result in `slot`, of any length in `tails`.
pub(super) struct Family {
    pub slot: u8,
    pub leads: &'static [u16],
    pub tails: &'static [u16],
}

/// The codes are numbered by family, then by lead, then by tail.
pub(super) const FAMILIES: [Family; 7] = [
    Family {
        slot: 0,
        leads: &[0],
        tails: &[1, 2, 4, 8, 16, 24, 32, 48, 64, 80, 96, 128, 160, 192, 256, 320, 384, 512, 768, 1024],
    },
    Family {
        slot: 1,
        leads: &[
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 35, 38, 42, 46, 51, 57,
            64,
        ],
        tails: &[1, 2, 4, 7, 12, 20],
    },
    Family { slot: 1, leads: &[0], tails: &[32, 48, 64, 96, 128, 256, 512] },
    Family { slot: 2, leads: &[0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 19, 22, 25, 28, 32, 40], tails: &[1, 3] },
    Family { slot: 2, leads: &[0], tails: &[8, 16, 32, 64, 256] },
    Family { slot: 3, leads: &[0], tails: &[1, 3, 8, 32] },
    Family { slot: 4, leads: &[0], tails: &[1, 3, 8, 32] },
];

#[derive(Clone, Copy)]
pub(super) struct Code {
    /// Of the lead and the tail together.
    pub length: u16,
    pub tail: u16,
    pub slot: u8,
}

pub(super) static CODES: [Code; 256] = {
    let mut codes = [Code { length: 0, tail: 0, slot: 0 }; 256];
    let (mut code, mut family, mut member) = (0, 0, 0);
    while family < FAMILIES.len() {
        let Family { slot, leads, tails } = FAMILIES[family];
        let tail = tails[member % tails.len()];
        codes[code] = Code { length: leads[member / tails.len()] + tail, tail, slot };
        (code, member) = (code + 1, member + 1);
        if member == leads.len() * tails.len() {
            (family, member) = (family + 1, 0);
        }
    }
    assert!(code == codes.len());
    codes
};

/// The order of a block's results, and its codes. An empty block is all draws.
#[inline]
pub(super) fn split(block: &[u8]) -> Option<(&[Wdl; 5], &[u8])> {
    let (&order, codes) = block.split_first().unwrap_or((&0, &[]));
    Some((ORDERS.get(usize::from(order))?, codes))
}

/// The result at `offset` in a packed block. What no code covers has the commonest result.
#[inline]
pub(super) fn find(block: &[u8], offset: usize) -> Option<Wdl> {
    let ((order, codes), mut end) = (split(block)?, 0);
    for code in codes.iter().map(|&code| &CODES[usize::from(code)]) {
        end += usize::from(code.length);
        if end > offset {
            return Some(order[if end - offset <= usize::from(code.tail) { usize::from(code.slot) } else { 0 }]);
        }
    }
    Some(order[0])
}
