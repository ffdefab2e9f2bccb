//! Finds room in one square atlas for the tiles of point and spot lights.

use litlab_frame::Rect;

/// The sides below which a hard and a soft shadow are of no use.
const SMALLEST: [u32; 2] = [8, 16];

/// What one light asks for.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub side: u32,
    pub tiles: usize,
    pub is_soft: bool,
}

/// The side of the atlas, which is no larger than it needs to be, and the tiles of each light that has found room.
/// `requests` go from large to small. All tiles are halved together until they fit, and then the last lights dropped.
pub fn pack(requests: &[Request], largest_atlas: u32, most_tiles: usize) -> (u32, Vec<Vec<Rect>>) {
    let side = |request: &Request, halvings: u32| request.side.next_power_of_two() >> halvings;
    let area = |requests: &[Request], halvings| -> u64 {
        requests.iter().map(|request| u64::from(side(request, halvings)).pow(2) * request.tiles as u64).sum()
    };
    let room = 1_u64 << (2 * largest_atlas.max(1).ilog2());
    let attempts = (1..=requests.len().min(most_tiles)).rev().map(|count| &requests[..count]);
    let mut attempts = attempts.filter(|kept| kept.iter().map(|request| request.tiles).sum::<usize>() <= most_tiles);
    let found = attempts.find_map(|kept| {
        let halvings = (0..u32::BITS).find(|&halvings| area(kept, halvings) <= room)?;
        let is_useful = |request| side(request, halvings) >= SMALLEST[usize::from(request.is_soft)];
        kept.iter().all(is_useful).then_some((kept, halvings))
    });
    let (kept, halvings) = found.unwrap_or_default();

    // Along the Z-order curve, squares whose sides only ever halve leave no gap.
    let mut used = 0;
    let mut next = |side: u32| {
        let [x, y] = [0, 1].map(|first| (0..32).map(|bit| ((used >> (2 * bit + first) & 1) as u32) << bit).sum());
        used += u64::from(side).pow(2);
        Rect { x, y, width: side, height: side }
    };
    let tiles: Vec<Vec<_>> =
        kept.iter().map(|request| (0..request.tiles).map(|_| next(side(request, halvings))).collect()).collect();
    let extent = tiles.iter().flatten().map(|tile| tile.x.max(tile.y) + tile.width).max();
    (extent.unwrap_or(1).next_power_of_two(), tiles)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_point_lights_tiles_are_halved_to_fit() {
        let point = Request { side: 1024, tiles: 6, is_soft: false };
        let (size, tiles) = pack(&[point], 2048, 256);
        assert_eq!((size, tiles[0].len(), tiles[0][5].width), (2048, 6, 512));
        assert_eq!(pack(&[Request { tiles: 1, ..point }], 2048, 256).0, 1024);
        assert_eq!(pack(&[point; 50], 4096, 256).1.len(), 42);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn tiles_keep_apart_and_within_the_atlas(mut asked: Vec<(u8, bool)>, largest in 6_u32..13) {
            asked.sort_by_key(|&(size, _)| std::cmp::Reverse(size % 5));
            let request = |&(size, point): &(u8, bool)| Request { side: 64 << (size % 5), tiles: if point { 6 } else { 1 }, is_soft: point };
            let (size, tiles) = pack(&Vec::from_iter(asked.iter().map(request)), 1 << largest, 256);
            let tiles = tiles.concat();
            prop_assert!(size <= 1 << largest && tiles.len() <= 256);
            for (index, a) in tiles.iter().enumerate() {
                prop_assert!(a.width >= 8 && a.x.max(a.y) + a.width <= size);
                let is_apart = |b: &Rect| a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.width || b.y >= a.y + a.width;
                prop_assert!(tiles[..index].iter().all(is_apart));
            }
        }
    }
}
