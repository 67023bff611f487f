//! Transitions between words of modes, grouped by the way that they go.

use crate::model::{Automaton, Board, ClassSet, classes_in};
use crate::rules::{Offset, Turn};
use crate::search::task::check_moves_are_short;

const MOST_LANES: usize = 32;

pub(in crate::search) struct Lanes {
    /// Forwards, and backwards.
    sides: [Vec<Lane>; 2],
    /// For each class, the modes that are goals on it.
    pub(super) goal_modes: Vec<u64>,
    pub(super) goal_classes: ClassSet,
}

/// The transitions with one offset that read the same one of their two ends.
struct Lane {
    offset: Offset,
    reads_landing: bool,
    /// For each class, the modes that can take the lane.
    open_to: Vec<u64>,
    /// For each class and mode, the modes that it leads to.
    leads_to: Vec<[u64; 64]>,
}

impl Lanes {
    pub(in crate::search) fn of(automaton: &Automaton) -> Result<Self, &'static str> {
        if automaton.mode_count() > 64 {
            return Err("there are more than 64 modes");
        }
        check_moves_are_short(automaton)?;
        let mut lanes =
            Self { sides: Default::default(), goal_modes: vec![0; automaton.class_count()], goal_classes: 0 };
        for (mode, classes) in automaton.goal_classes()?.into_iter().enumerate() {
            lanes.goal_classes |= classes;
            classes_in(classes).for_each(|class| lanes.goal_modes[class] |= 1 << mode);
        }
        for transition in &automaton.transitions {
            let offset = transition.offset;
            let (origin, landing) =
                (automaton.classes_at(transition, Offset::STAY), automaton.classes_at(transition, offset));
            let reads_landing = offset != Offset::STAY && landing != automaton.on_grid;
            let reads_others =
                transition.guards.iter().any(|guard| guard.offset != offset && guard.offset != Offset::STAY);
            if reads_others || reads_landing && origin != automaton.on_grid {
                return Err("an action reads more than one cell");
            }
            let classes = if reads_landing { landing } else { origin };
            lanes.add(0, (offset, reads_landing), classes, transition.from, transition.to)?;
            lanes.add(1, (offset.turned(Turn::Back), !reads_landing), classes, transition.to, transition.from)?;
        }
        Ok(lanes)
    }

    fn add(
        &mut self,
        side: usize,
        way: (Offset, bool),
        classes: ClassSet,
        from: usize,
        to: usize,
    ) -> Result<(), &'static str> {
        let (lanes, class_count) = (&mut self.sides[side], self.goal_modes.len());
        let index = lanes.iter().position(|lane| (lane.offset, lane.reads_landing) == way).unwrap_or(lanes.len());
        if index == MOST_LANES {
            return Err("actions go too many ways");
        }
        if index == lanes.len() {
            let (open_to, leads_to) = (vec![0; class_count], vec![[0; 64]; class_count]);
            lanes.push(Lane { offset: way.0, reads_landing: way.1, open_to, leads_to });
        }
        for class in classes_in(classes) {
            lanes[index].open_to[class] |= 1 << from;
            lanes[index].leads_to[class][from] |= 1 << to;
        }
        Ok(())
    }

    /// Reports each spot that some of the modes at a spot lead to, with the modes there.
    #[inline(always)]
    pub(super) fn spread(
        &self,
        side: usize,
        board: &Board,
        spot: usize,
        modes: u64,
        mut report: impl FnMut(usize, u64),
    ) {
        for lane in &self.sides[side] {
            let landing = spot.wrapping_add_signed(board.distance(lane.offset));
            let class = usize::from(board.classes[if lane.reads_landing { landing } else { spot }]);
            let mut taking = modes & lane.open_to[class];
            if taking == 0 || board.classes[landing] == 0 {
                continue;
            }
            let (leads_to, mut reached) = (&lane.leads_to[class], 0);
            while taking != 0 {
                reached |= leads_to[taking.trailing_zeros() as usize % 64];
                taking &= taking - 1;
            }
            report(board.wrapped.get(landing).map_or(landing, |&wrapped| wrapped as usize), reached);
        }
    }
}
