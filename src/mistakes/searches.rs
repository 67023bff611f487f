//! Mistaken searches: right rules, wrong habits.

use super::ends;
use super::habits::{Finish, Habits, Marking, Order, Queue, Refusals, ShortCut, VisitedKey};
use super::kind::{MistakeKind, SearchMistake};
use super::mistake::{Mistake, Variant};
use super::traits::Traits;
use crate::rules::tree::{
    Domain, Expression, ExpressionKind, Operation, Statement, StatementKind, Type, Variable,
};
use crate::rules::{Problem, Value};

/// Inputs are sought for every style of a mistake, and for at least so many variants.
const LEAST_TYPICAL: usize = 4;

/// Strides through the orders of moves, from one round to the next and from one style to the next.
/// Neither shares a factor with the number of orders, so every order comes up.
const ROUND_STRIDE: usize = 23;
const STYLE_STRIDE: usize = 7;

pub(super) fn derive(problem: &Problem) -> Vec<Mistake> {
    let traits = Traits::of(problem);
    let mut searches = MistakenSearches {
        problem,
        traits,
        sound: sound_styles(traits),
        orders: Order::all(problem.actions.len() > 1, has_slanting_moves(problem)),
        mistakes: Vec::new(),
    };
    searches.add_poor_visited_sets();
    searches.add_short_cuts();
    searches.add_wrong_queues();
    searches.add_wrong_marks();
    searches.mistakes
}

struct MistakenSearches<'a> {
    problem: &'a Problem,
    traits: Traits,
    sound: Vec<Habits>,
    orders: Vec<Order>,
    mistakes: Vec<Mistake>,
}

impl MistakenSearches<'_> {
    fn add_poor_visited_sets(&mut self) {
        let variables = &self.problem.variables;
        for (number, variable) in variables.iter().enumerate() {
            let name = || variable.name.clone();
            self.add_keyed(
                SearchMistake::IgnoresVariable(name()),
                VisitedKey::Without(number),
            );
            if is_counter(variable) {
                self.add_keyed(
                    SearchMistake::KeepsOnlyWhetherZero(name()),
                    VisitedKey::IsZero(number),
                );
            }
            if self.problem.is_set(number) {
                self.add_keyed(
                    SearchMistake::KeepsOnlySize(name()),
                    VisitedKey::SizeOf(number),
                );
                let merging = Habits {
                    key: VisitedKey::UnionOf(number),
                    ..Habits::BREADTH_FIRST
                };
                self.add(SearchMistake::MergesSets(name()), &[merging]);
                let greedy = self.sound_but(|style| Habits {
                    commits_to: Some(number),
                    ..style
                });
                self.add(SearchMistake::GreedyFor(name()), &greedy);
            }
        }
        if variables.len() > 1 {
            self.add_keyed(SearchMistake::KeepsOnlyCell, VisitedKey::Nothing);
        }
    }

    fn add_short_cuts(&mut self) {
        if self.traits.has_runs {
            let stopping = self.sound_but(|style| Habits {
                stops_at_visited: true,
                ..style
            });
            self.add(SearchMistake::StopsRunAtVisited, &stopping);
        }
        if can_start_on_goal(self.problem) {
            let finish = if self.traits.is_weighted {
                Finish::GoalLeaves
            } else {
                Finish::GoalEnters
            };
            let blind = Habits {
                tests_start: false,
                finish,
                ..self.sound[0]
            };
            self.add(SearchMistake::MissesStartOnGoal, &[blind]);
        }
        let hasty: Vec<Habits> = self.with_short_cuts(Habits::BREADTH_FIRST).collect();
        if !hasty.is_empty() {
            self.add(SearchMistake::TakesFirstShortCut, &hasty);
        }
    }

    /// A style with each short cut, where the one variable counts the walls that are removed.
    fn with_short_cuts(&self, style: Habits) -> impl Iterator<Item = Habits> + use<> {
        let problem = self.problem;
        let has_one_counter = matches!(&problem.variables[..], [only] if is_counter(only));
        let applies = has_one_counter
            && !self.traits.is_weighted
            && problem.actions.len() == 1
            && !has_slanting_moves(problem)
            && ends::goal_cell(problem).is_some();
        let free_steps = [1, 0].into_iter().filter(move |_| applies);
        free_steps.map(move |free_steps| Habits {
            short_cut: Some(ShortCut {
                counter: 0,
                free_steps,
            }),
            ..style
        })
    }

    fn add_wrong_marks(&mut self) {
        let problem = self.problem;
        let variables = &problem.variables;
        if !variables.is_empty() && !has_heading(problem) && ends::reversed(problem).is_some() {
            let backwards = self.sound_but(|style| Habits {
                key: VisitedKey::Nothing,
                is_reversed: true,
                ..style
            });
            self.add(SearchMistake::KeepsOnlyCellFromGoal, &backwards);
        }

        if let Some(refusals) = harmful_refusals(problem, self.traits) {
            let marking = self.sound_but(|style| Habits { refusals, ..style });
            self.add(SearchMistake::MarksCellNotEntered, &marking);
        }

        let traits = self.traits;
        let is_plain_route = problem.goal.is_some() && !traits.reads_cost && !traits.has_sets;
        if is_plain_route && traits.prints_cost && !traits.acts_on_the_spot {
            let recursive = Habits {
                is_memoised: true,
                ..Habits::BREADTH_FIRST
            };
            let mut styles = vec![recursive];
            styles.extend(self.with_short_cuts(recursive));
            self.add(SearchMistake::MemoisesUnderPathSet, &styles);
        }
    }

    fn add_wrong_queues(&mut self) {
        let plain = Habits::BREADTH_FIRST;
        if self.traits.is_weighted {
            let marking_late = Habits {
                marking: Marking::OnLeaving,
                ..plain
            };
            let finishing_early = Habits {
                finish: Finish::GoalEnters,
                ..plain
            };
            self.add(
                SearchMistake::PlainBreadthFirst,
                &[plain, marking_late, finishing_early],
            );

            let heaps = [Queue::Cheapest, Queue::CheapestThenNewest];
            self.add(
                SearchMistake::MarksOnEntering,
                &heaps.map(|queue| Habits { queue, ..plain }),
            );
        }
        if !self.traits.is_weighted && self.traits.acts_on_the_spot && has_heading(self.problem) {
            let folding = self.sound_but(|style| Habits {
                folds_turns: true,
                ..style
            });
            self.add(SearchMistake::HalfTurnInPlainQueue, &folding);
        }
        if self.traits.is_weighted && self.problem.goal.is_some() {
            let relaxing = Habits {
                queue: Queue::Oldest,
                ..Habits::DIJKSTRA
            };
            let early = |style| Habits {
                finish: Finish::GoalEnters,
                ..style
            };
            self.add(
                SearchMistake::StopsAtFirstRoute,
                &[relaxing, early(relaxing), early(Habits::DIJKSTRA)],
            );
        }
        if self.traits.prints_cost || self.traits.reads_cost {
            let deep = |marking| Habits {
                queue: Queue::Newest,
                marking,
                ..plain
            };
            self.add(
                SearchMistake::DepthFirst,
                &[deep(Marking::OnLeaving), deep(Marking::OnEntering)],
            );
        }
    }

    /// Each sound style, with one change.
    fn sound_but(&self, change: impl Fn(Habits) -> Habits) -> Vec<Habits> {
        self.sound.iter().copied().map(change).collect()
    }

    /// Adds every sound style with this key in its visited set.
    fn add_keyed(&mut self, mistake: SearchMistake, key: VisitedKey) {
        let mut styles = Vec::new();
        if self.traits.acts_on_the_spot {
            styles.extend(self.sound_but(|style| Habits {
                key,
                spares_turns: true,
                ..style
            }));
        }
        styles.extend(self.sound_but(|style| Habits { key, ..style }));
        self.add(mistake, &styles);
    }

    /// Adds each style with every order of moves, and with the start marked or not. The variants
    /// are interleaved, so that the first few differ in all three.
    fn add(&mut self, mistake: SearchMistake, styles: &[Habits]) {
        let count = self.orders.len();
        let mut variants = Vec::new();
        for round in 0..2 * count {
            // This flips every second round, and the other way round on the second lap.
            let marks_start = (round / count + round % count / 2).is_multiple_of(2);
            for (number, &style) in styles.iter().enumerate() {
                let order = self.orders[(ROUND_STRIDE * round + STYLE_STRIDE * number) % count];
                variants.push(Variant::Search(Habits {
                    order,
                    marks_start,
                    ..style
                }));
            }
        }
        let typical = LEAST_TYPICAL.next_multiple_of(styles.len());
        self.mistakes.push(Mistake {
            kind: MistakeKind::Search(mistake),
            variants,
            typical,
        });
    }
}

/// The usual ways of writing the search, all of them right until something else is changed.
pub(super) fn sound_styles(traits: Traits) -> Vec<Habits> {
    let plain = Habits::BREADTH_FIRST;
    let finishing_early = Habits {
        finish: Finish::GoalEnters,
        ..plain
    };
    if traits.is_weighted {
        let relaxing = Habits {
            queue: Queue::Oldest,
            finish: Finish::QueueEmpties,
            ..Habits::DIJKSTRA
        };
        let closing = Habits {
            marking: Marking::OnLeaving,
            ..Habits::DIJKSTRA
        };
        let lenient = |style| Habits {
            marking: Marking::UnlessAsCheap,
            ..style
        };
        let mut styles = vec![
            Habits::DIJKSTRA,
            relaxing,
            lenient(relaxing),
            lenient(Habits::DIJKSTRA),
            closing,
        ];
        for queue in [Queue::CheapestThenLeast, Queue::CheapestThenGreatest] {
            styles.extend([Habits::DIJKSTRA, closing].map(|style| Habits { queue, ..style }));
        }
        styles
    } else if traits.prints_cost || traits.reads_cost {
        vec![plain, finishing_early]
    } else {
        let stack = Habits {
            queue: Queue::Newest,
            ..plain
        };
        let recursive = Habits {
            marking: Marking::OnLeaving,
            ..stack
        };
        vec![plain, recursive, finishing_early, stack]
    }
}

/// Marking a cell that is refused does harm only if it could be entered from elsewhere, or later.
fn harmful_refusals(problem: &Problem, traits: Traits) -> Option<Refusals> {
    let refuses = |body: &[Statement]| {
        body.iter()
            .any(|statement| statement.holds(&|kind| matches!(kind, StatementKind::Block)))
    };
    if !problem.variables.is_empty() {
        None
    } else if problem.actions.iter().any(|action| refuses(&action.body)) {
        Some(Refusals::Marked)
    } else {
        (traits.reads_cost && refuses(&problem.start.body)).then_some(Refusals::MarkedAtStart)
    }
}

fn is_counter(variable: &Variable) -> bool {
    variable.value_type == Type::Integer && matches!(variable.domain, Domain::Range(..))
}

fn has_heading(problem: &Problem) -> bool {
    let mut variables = problem.variables.iter();
    variables.any(|variable| variable.value_type == Type::Direction)
}

/// Whether some action picks from moves that change both the row and the column.
fn has_slanting_moves(problem: &Problem) -> bool {
    let mut parameters = problem.actions.iter().flat_map(|action| &action.parameters);
    parameters.any(|parameter| parameter.options.holds(names_slanting_move))
}

fn names_slanting_move(part: &Expression) -> bool {
    let slants = |value: &Value| match value {
        Value::Direction(offset) => offset.row != 0 && offset.col != 0,
        _ => false,
    };
    match &part.kind {
        ExpressionKind::Literal(Value::List(members)) => members.iter().any(slants),
        ExpressionKind::Literal(value) => slants(value),
        _ => part.operands_of(Operation::Around).is_some(),
    }
}

/// The start cannot be the goal if both are marked by tiles.
fn can_start_on_goal(problem: &Problem) -> bool {
    let Some(goal) = &problem.goal else {
        return false;
    };
    let is_start_marked = match problem.start.body.first().map(|first| &first.kind) {
        Some(StatementKind::Choose(_, _, places)) => places.uses(Operation::Cells),
        _ => false,
    };
    !(is_start_marked && goal.uses(Operation::TileAt))
}
