//! Copies the cells from the quadtree to the tile engine, and back. A tile is a leaf.

use std::collections::BTreeMap;

use crate::{
    board::{Leaf, NodeId, Nodes, Point, Quarters, Root, TableFull},
    engine::tiles::{
        Tiles,
        block::{Block, ROWS, Tile},
    },
};

pub(super) const BLOCK_LEVEL: u32 = ROWS.ilog2();

/// The places of a root's quarters. A place is counted in nodes of its level, from the centre.
const AROUND_CENTRE: [Point; 4] =
    [Point::new(-1, -1), Point::new(-1, 0), Point::new(0, -1), Point::new(0, 0)];

fn places_of_quarters(place: Point) -> [Point; 4] {
    AROUND_CENTRE.map(|corner| place + place + corner + Point::new(1, 1))
}

/// Adds the cells of `root` to `tiles`. `None` if there is no memory for that.
pub(super) fn to_tiles(nodes: &mut Nodes, mut root: Root, tiles: &mut Tiles) -> Option<()> {
    while root.level <= BLOCK_LEVEL {
        root = root.grown(nodes).ok()?;
    }
    add_blocks(nodes, root.id, root.level, AROUND_CENTRE, tiles)
}

fn add_blocks(
    nodes: &Nodes,
    id: NodeId,
    level: u32,
    places: [Point; 4],
    tiles: &mut Tiles,
) -> Option<()> {
    for (id, place) in nodes.quarters(id).into_iter().zip(places) {
        match level - 1 {
            _ if id.is_empty() => {}
            BLOCK_LEVEL => fill(nodes, id, BLOCK_LEVEL, Point::ORIGIN, tiles.add_block(place)?),
            level => add_blocks(nodes, id, level, places_of_quarters(place), tiles)?,
        }
    }
    Some(())
}

fn fill(nodes: &Nodes, id: NodeId, level: u32, place: Point, block: &mut Block) {
    match level {
        _ if id.is_empty() => {}
        Leaf::LEVEL => block.set_tile(place.row as usize, place.col as usize, &nodes.leaf(id).0),
        _ => {
            for (id, place) in nodes.quarters(id).into_iter().zip(places_of_quarters(place)) {
                fill(nodes, id, level - 1, place, block);
            }
        }
    }
}

/// The root that has the cells of `tiles`.
pub(super) fn to_tree(tiles: &Tiles, nodes: &mut Nodes) -> Result<Root, TableFull> {
    let (mut placed, mut level) = (Vec::new(), BLOCK_LEVEL);
    for (place, block) in tiles.blocks() {
        placed.push((place, node_of(nodes, block, level, Point::ORIGIN)?));
    }
    while !placed.iter().all(|(place, _)| AROUND_CENTRE.contains(place)) {
        let mut parents = BTreeMap::<Point, Quarters>::new();
        for (Point { row, col }, id) in placed {
            let corner = (2 * (row & 1) + (col & 1)) as usize;
            parents.entry(Point::new(row >> 1, col >> 1)).or_default()[corner] = id;
        }
        let ids = nodes.join_all(&Vec::from_iter(parents.values().copied()))?;
        (placed, level) = (parents.into_keys().zip(ids).collect(), level + 1);
    }
    let at = |corner| placed.iter().find(|&&(place, _)| place == corner);
    let quarters = AROUND_CENTRE.map(|corner| at(corner).map_or(NodeId::EMPTY, |&(_, id)| id));
    Root { id: nodes.join(quarters)?, level: level + 1 }.shrunk(nodes)
}

fn node_of(
    nodes: &mut Nodes,
    block: &Block,
    level: u32,
    place: Point,
) -> Result<NodeId, TableFull> {
    if level == Leaf::LEVEL {
        let tile = block.tile(place.row as usize, place.col as usize);
        return if tile == Tile::default() {
            Ok(NodeId::EMPTY)
        } else {
            nodes.add_leaf(Leaf(tile))
        };
    }
    let mut quarters = Quarters::default();
    for (id, place) in quarters.iter_mut().zip(places_of_quarters(place)) {
        *id = node_of(nodes, block, level - 1, place)?;
    }
    nodes.join(quarters)
}
