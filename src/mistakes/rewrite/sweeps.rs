//! Mistakes in spreading, in counting routes and in finding regions.

use super::build::{
    arithmetic, boolean, choice, everywhere, integer, length, list, only_end_of, over, test, with,
    with_part, with_slip,
};
use super::rewriter::Rewriter;
use super::visit;
use crate::mistakes::kind::{ProcedureMistake, RuleMistake, Section};
use crate::rules::tree::{
    Expression, Operation, Quantifier, Reading, Sweep, SweepKind, SweepSlip, Type,
};
use crate::rules::{NEVER, Offset, Value};

const NORTH: Offset = Offset::COMPASS[0];
const EAST: Offset = Offset::COMPASS[1];
const SOUTH: Offset = Offset::COMPASS[2];
const WEST: Offset = Offset::COMPASS[3];

/// The orders in which people list the four directions.
const USUAL_ORDERS: [[Offset; 4]; 7] = [
    [NORTH, WEST, EAST, SOUTH],
    [NORTH, SOUTH, WEST, EAST],
    [NORTH, EAST, SOUTH, WEST],
    [EAST, WEST, SOUTH, NORTH],
    [SOUTH, NORTH, EAST, WEST],
    [EAST, SOUTH, WEST, NORTH],
    [WEST, EAST, NORTH, SOUTH],
];

pub(super) fn rewrite(rewriter: &mut Rewriter) {
    for part in visit::all_parts(rewriter.problem) {
        let Some(sweep) = part.sweep() else { continue };
        slip(rewriter, &part, sweep);
        ignore_test(rewriter, &part, sweep);
        match sweep.kind {
            SweepKind::Distance => {
                keep_one_source(rewriter, &part, sweep);
                take_unreached_for_zero(rewriter, &part);
            }
            SweepKind::Regions => drop_lone_cells(rewriter, &part),
            SweepKind::Nearest | SweepKind::Ways | SweepKind::Longest => {}
        }
    }
}

fn slip(rewriter: &mut Rewriter, part: &Expression, sweep: &Sweep) {
    let moves = rewriter
        .fixed_members(&sweep.parts[Sweep::MOVES])
        .unwrap_or_default();
    let compass = Offset::COMPASS.map(Value::Direction);
    let is_compass =
        moves.len() == compass.len() && compass.iter().all(|step| moves.contains(step));
    let reads_from =
        sweep.parts[Sweep::ALLOWS].reads(|reading| reading == Reading::Local(sweep.from));
    let slips: &[SweepSlip] = match sweep.kind {
        SweepKind::Distance => &[SweepSlip::SourcesInTurn, SweepSlip::DepthFirst],
        SweepKind::Nearest => &[SweepSlip::FirstFound],
        SweepKind::Ways | SweepKind::Longest => &[SweepSlip::ReadingOrder, SweepSlip::VisitsOnce],
        SweepKind::Regions if reads_from => &[
            SweepSlip::SeedUnmarked,
            SweepSlip::OneWay,
            SweepSlip::ComparesWithSeed,
        ],
        SweepKind::Regions => &[SweepSlip::SeedUnmarked, SweepSlip::OneWay],
    };
    for &slip in slips {
        let variants = match slip {
            SweepSlip::OneWay if is_compass => vec![in_order(&[EAST, SOUTH])],
            SweepSlip::OneWay => Vec::new(),
            SweepSlip::DepthFirst | SweepSlip::FirstFound | SweepSlip::VisitsOnce if is_compass => {
                USUAL_ORDERS.iter().map(|order| in_order(order)).collect()
            }
            _ => vec![sweep.parts[Sweep::MOVES].clone()],
        };
        for moves in variants {
            rewriter.replace(ProcedureMistake::Sweep(slip), part, |part| {
                with_slip(part, slip, moves.clone())
            });
        }
    }
}

fn in_order(moves: &[Offset]) -> Expression {
    let moves = moves.iter().copied().map(Value::Direction);
    list(moves, &Type::Direction)
}

fn ignore_test(rewriter: &mut Rewriter, part: &Expression, sweep: &Sweep) {
    let allows = &sweep.parts[Sweep::ALLOWS];
    if allows.literal().is_none() {
        let mistake = RuleMistake::SkipsCheck(rewriter.quote(allows.span), Section::Elsewhere);
        rewriter.replace(mistake, part, |part| {
            with_part(part, Sweep::ALLOWS, boolean(true))
        });
    }
}

fn keep_one_source(rewriter: &mut Rewriter, part: &Expression, sweep: &Sweep) {
    let sources = &sweep.parts[Sweep::CELLS];
    if matches!(sources.operands_of(Operation::MakeList), Some([_])) {
        return;
    }
    let slot = rewriter.spare_local(0);
    for is_last in [false, true] {
        let mistake = ProcedureMistake::OneSource(rewriter.quote(sources.span));
        rewriter.replace(mistake, part, |part| {
            let sources = &part.children()[Sweep::CELLS];
            let one_or_none = with(slot, sources, |sources| only_end_of(&sources, is_last));
            with_part(part, Sweep::CELLS, one_or_none)
        });
    }
}

fn take_unreached_for_zero(rewriter: &mut Rewriter, part: &Expression) {
    let [board_slot, cell_slot] = [0, 1].map(|number| rewriter.spare_local(number));
    rewriter.replace(ProcedureMistake::TakesUnreachedForZero, part, |part| {
        with(board_slot, part, |board| {
            over(Quantifier::Board, cell_slot, &everywhere(), |cell| {
                let distance = arithmetic(Operation::BoardAt, [board, cell]);
                choice(
                    test(Operation::Equal, [distance.clone(), integer(NEVER)]),
                    integer(0),
                    distance,
                )
            })
        })
    });
}

fn drop_lone_cells(rewriter: &mut Rewriter, part: &Expression) {
    let slot = rewriter.spare_local(0);
    rewriter.replace(ProcedureMistake::DropsLoneCells, part, |regions| {
        over(Quantifier::Filter, slot, regions, |region| {
            test(Operation::Greater, [length(&region), integer(1)])
        })
    });
}
