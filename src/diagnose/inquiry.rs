//! Which mutant a program behaves like, found by trying to refute each.
//!
//! Every mutant that gives the program's wrong answer on the reported case is a suspect. Each round
//! then offers cases that could clear the leading suspect: where it should fail, where it should
//! pass, and where a rival would answer otherwise.
//!
//! The real mistake may be none of the suspects, but a near neighbour of one. Neighbours go wrong
//! on the same sort of input, so suspects that are cleared late stay on as rivals, to show where to
//! look.

use std::cmp::Reverse;

use hashbrown::{HashMap, HashSet};
use rand::seq::SliceRandom;

use super::cause::Cause;
use super::evidence::{Evidence, Observation, Suspect, agrees, is_placeholder};
use super::patterns;
use crate::generate::{
    Scale, Worker, WorkerPool, counterexamples_for, one_of, smaller_counterexamples,
};
use crate::input::Case;
use crate::mistakes::{Feature, Mistakes, Mutant, Reply, Solved};
use crate::rules::Problem;

/// Added to the seed, so that the inquiry draws other cases than the hunt has already tried.
const SEED_OFFSET: u64 = 1 << 32;

/// A suspect must lead and be convincing for so many rounds in a row, out of at most so many.
const ROUNDS_TO_SURVIVE: usize = 3;
const MOST_ROUNDS: usize = 8;
/// Extra rounds needed if all failures print the same answer, such as "no route", since many
/// mistakes end in it.
const ROUNDS_FOR_ONE_ANSWER: usize = 1;
/// With no suspect left, so many rounds are still needed to see a pattern in the failures.
const ROUNDS_FOR_A_PATTERN: usize = 2;
/// So many features that the failures share get a round each, of so many cases without them.
const MOST_DOUBTED_FEATURES: usize = 2;
const CASES_AGAINST_A_FEATURE: usize = 30;
/// How many cases of each of the five kinds a round offers.
const CASES_OF_A_KIND: usize = 6;
/// How many of the earlier failures are used, and as many passes, and up to which size.
const MOST_SEEN: usize = 100;
const MOST_SEEN_AREA: usize = 400;
/// How many suspects a round tries to tell apart, and how many may be variants of one mistake.
const MOST_RIVALS: usize = 12;
const MOST_RIVAL_VARIANTS: usize = 3;
/// How many cleared suspects join them.
const MOST_NEIGHBOURS: usize = 6;

/// How many fresh cases a round picks from, and the most work for them and for the near ones.
const FRESH_CANDIDATES: usize = 160;
const CANDIDATE_WORK: u64 = 1_500_000;
/// Fresh cases take these sizes in turn, each with so many changes towards a richer case.
const FRESH_KINDS: [(Scale, usize); 8] = [
    (Scale::Small, 10),
    (Scale::Tiny, 10),
    (Scale::Small, 2),
    (Scale::Tiny, 2),
    (Scale::Cells(100), 4),
    (Scale::Small, 0),
    (Scale::Least, 2),
    (Scale::Cells(150), 0),
];
/// How many changes are tried to make near cases, and to how many of the latest failures.
const NEAR_ATTEMPTS: usize = 480;
const LATEST_PARENTS: usize = 12;
/// A near case may grow to twice the smallest failure, and this much more.
const NEAR_EXTRA_AREA: usize = 16;

/// The mutants of a problem, which an [`Inquiry`] borrows.
pub(crate) struct Suspects<'a>(WorkerPool<'a>);

impl<'a> Suspects<'a> {
    /// `None` if no case can be drawn for these rules.
    pub(crate) fn derive(problem: &'a Problem, seed: u64) -> Option<Self> {
        WorkerPool::new(problem, seed.wrapping_add(SEED_OFFSET))
            .ok()
            .map(Self)
    }

    pub(super) fn mistakes(&self) -> &Mistakes {
        &self.0.mistakes
    }

    /// A source of cases, with random numbers of its own.
    pub(crate) fn worker(&mut self) -> Worker<'_> {
        self.0.worker()
    }

    /// Starts on a failure, with whatever else the program was seen to do.
    ///
    /// `None` if the reported case is too hard to be solved many times.
    pub(crate) fn inquire(
        &mut self,
        reported: &Observation,
        seen: &[Observation],
    ) -> Option<Inquiry<'_>> {
        self.inquire_without(None, reported, seen)
    }

    /// The same, as if one mistake had never been thought of.
    pub(super) fn inquire_without(
        &mut self,
        left_out: Option<usize>,
        reported: &Observation,
        seen: &[Observation],
    ) -> Option<Inquiry<'_>> {
        let worker = self.0.worker();
        let mistakes = worker.oracle.mistakes();
        let suspects = mistakes
            .mutants()
            .filter(|mutant| Some(mutant.mistake) != left_out)
            .map(|mutant| Suspect::new(mutant, mistakes.kind(mutant.mistake)))
            .collect();
        let mut typical = mistakes.typical();
        typical.retain(|mutant| Some(mutant.mistake) != left_out);
        let mut inquiry = Inquiry {
            worker,
            typical,
            suspects,
            cleared: Vec::new(),
            evidence: Vec::new(),
            known: HashSet::new(),
            offered: HashMap::new(),
            rounds: 0,
            streak: None,
            doubted: Vec::new(),
        };
        inquiry.hear(reported.clone());
        if inquiry.evidence.is_empty() {
            return None;
        }
        // Whatever does not give the reported answer is no suspect, and no neighbour either.
        inquiry.suspects.retain(|suspect| suspect.explained > 0);
        inquiry.cleared.clear();

        let mut seen: Vec<&Observation> = seen
            .iter()
            .filter(|seen| seen.case.grid.area() <= MOST_SEEN_AREA)
            .collect();
        seen.shuffle(&mut inquiry.worker.random);
        for is_right in [false, true] {
            for &observation in seen
                .iter()
                .filter(|seen| seen.is_right == is_right)
                .take(MOST_SEEN)
            {
                inquiry.hear(observation.clone());
            }
        }
        Some(inquiry)
    }
}

pub(crate) struct Inquiry<'a> {
    worker: Worker<'a>,
    /// Those that reproduce the reported failure and are still plausible, the best first.
    suspects: Vec<Suspect>,
    /// A few variants of every mistake.
    typical: Vec<Mutant>,
    /// The former suspects, in the order in which they were cleared.
    cleared: Vec<Mutant>,
    evidence: Vec<Evidence>,
    known: HashSet<Case>,
    /// How many cases of each sort have been offered.
    offered: HashMap<CaseSort, usize>,
    rounds: usize,
    /// The mistake that led the last round, and for how many rounds in a row it has.
    streak: Option<(usize, usize)>,
    /// The features of the failures that have had a round against them.
    doubted: Vec<Feature>,
}

/// A case that could be offered, with what each rival makes of it. The leader's reply is first.
struct Prediction {
    case: Case,
    replies: Vec<Reply>,
    sorts: Vec<CaseSort>,
}

/// One way in which cases are alike.
#[derive(Clone, PartialEq, Eq, Hash)]
enum CaseSort {
    /// The right answer, and the leader's if that is wrong.
    Answers(String, Option<String>),
    /// Whether it has one row, whether one column, and whether the leader fails it.
    Shape(bool, bool, bool),
}

impl Inquiry<'_> {
    /// The cases of the next round, if another is worth its runs.
    pub(crate) fn offer(&mut self) -> Option<Vec<Case>> {
        let is_hopeless = self.rounds >= ROUNDS_FOR_A_PATTERN && self.suspects.is_empty();
        if self.survivor().is_some() {
            return None;
        }
        if self.rounds == MOST_ROUNDS || is_hopeless {
            self.suspects.clear();
            return self.against_the_pattern();
        }
        self.rounds += 1;
        self.streak = self.suspects.first().map(|leader| match self.streak {
            Some((mistake, rounds)) if mistake == leader.mutant.mistake => (mistake, rounds + 1),
            _ => (leader.mutant.mistake, 1),
        });

        let rivals = self.rivals();
        let near = self.near_failures(rivals.first().copied());
        let fresh = self.worker.draw_many(
            FRESH_KINDS.into_iter().cycle().take(FRESH_CANDIDATES),
            CANDIDATE_WORK,
        );
        let near = self.predict(near, &rivals);
        let fresh = self.predict(fresh, &rivals);

        let mut telling = self.where_other_variants_fail();
        telling.extend(self.where_other_mistakes_tell());
        let telling = self.predict(telling, &rivals);

        let mut cases: Vec<Case> = Vec::new();
        for mut kind in tests_of_the_leader(&near, &fresh, &telling, &rivals) {
            kind.retain(|it| !self.known.contains(&it.case) && !cases.contains(&it.case));
            for _ in 0..CASES_OF_A_KIND {
                let Some(case) = self.least_usual(&kind).map(|it| it.case.clone()) else {
                    break;
                };
                kind.retain(|other| other.case != case);
                cases.push(case);
            }
        }
        Some(cases)
    }

    /// Cases without the feature that all failures have so far, the largest first.
    ///
    /// Small cases have features by accident: where a grid needs 7 rows to fail and most have 6
    /// columns, every failure is tall. Larger cases separate such a feature from the real cause.
    fn against_the_pattern(&mut self) -> Option<Vec<Case>> {
        let untested = patterns::shared_by_failures(&*self.worker.oracle, &self.evidence, |_| true);
        let feature = untested?.feature?;
        if self.doubted.contains(&feature) || self.doubted.len() == MOST_DOUBTED_FEATURES {
            return None;
        }
        let kinds = FRESH_KINDS.into_iter().chain([(Scale::Medium, 0)]);
        let mut drawn = self
            .worker
            .draw_many(kinds.cycle().take(FRESH_CANDIDATES), CANDIDATE_WORK);
        drawn.retain(|solved| {
            let has_feature = self.worker.oracle.features(solved).contains(&feature);
            !has_feature && !self.known.contains(&solved.case)
        });
        drawn.sort_by_key(|solved| Reverse(solved.case.grid.area()));
        drawn.truncate(CASES_AGAINST_A_FEATURE);
        self.doubted.push(feature);
        Some(drawn.into_iter().map(|solved| solved.case).collect())
    }

    /// Picks the first case among those least like the ones offered so far, and counts it as
    /// offered.
    ///
    /// Two mistakes that agree on usual cases may differ on an odd one: a single row, or one of the
    /// few on which the leader finds a route at all.
    fn least_usual<'p>(&mut self, predictions: &[&'p Prediction]) -> Option<&'p Prediction> {
        let times_offered = |it: &&&Prediction| {
            let times = |sort| self.offered.get(sort).copied().unwrap_or(0);
            it.sorts.iter().map(times).min()
        };
        // With no suspect left, the cases serve to find a pattern, which such a choice would bias.
        if self.suspects.is_empty() {
            return predictions.first().copied();
        }
        let picked = *predictions.iter().min_by_key(times_offered)?;
        for sort in &picked.sorts {
            *self.offered.entry(sort.clone()).or_default() += 1;
        }
        Some(picked)
    }

    /// Weighs every suspect against what the program did. A case counts only once.
    pub(crate) fn hear(
        &mut self,
        Observation {
            case,
            output,
            is_right,
        }: Observation,
    ) {
        if !self.known.insert(case.clone()) {
            return;
        }
        let Some(solved) = self.worker.oracle.solve(case) else {
            return;
        };
        let reported = self.evidence.first().map_or(&output, |first| &first.output);
        let is_placeholder = output == *reported && output.as_deref().is_some_and(is_placeholder);
        let no_route = self.worker.oracle.answer_without_route(&solved.case);
        let evidence = Evidence {
            stands_for: no_route.filter(|_| is_placeholder),
            solved,
            output,
            is_right,
        };
        let route_follows = self.worker.generator.problem().answer.prints_route();
        self.suspects.retain_mut(|suspect| {
            let reply = self
                .worker
                .oracle
                .solve_as(suspect.mutant, &evidence.solved);
            suspect.weigh(&evidence, &reply, route_follows);
            let is_plausible = suspect.is_plausible();
            self.cleared
                .extend((!is_plausible).then_some(suspect.mutant));
            is_plausible
        });
        self.suspects
            .sort_by_key(|suspect| (suspect.misses, suspect.mutant));
        self.evidence.push(evidence);
    }

    /// Cases on which the program probably fails too, with fewer cells than the reported one.
    pub(crate) fn smaller_cases(&mut self) -> Vec<Case> {
        let area = self.evidence[0].solved.case.grid.area();
        let failures = self.evidence.iter().filter(|evidence| !evidence.is_right);
        let mut cases: Vec<Case> = failures.map(|it| it.solved.case.clone()).collect();
        if let Some(survivor) = self.survivor() {
            let found = smaller_counterexamples(&mut self.worker, survivor.mutant, area);
            cases.extend(found.into_iter().map(|solved| solved.case));
        }
        cases.retain(|case| case.grid.area() < area);
        cases.sort_by_key(|case| case.grid.area());
        cases
    }

    /// A constant answer, or else the mistake, or else what the failures share. `reported` is the
    /// case on which the mistake is illustrated.
    pub(crate) fn conclude(&mut self, reported: &Case) -> Option<Cause> {
        patterns::constant_answer(&self.evidence)
            .or_else(|| self.convincing_mistake(reported))
            .or_else(|| {
                let is_tested = |feature: &Feature| self.doubted.contains(feature);
                patterns::shared_by_failures(&*self.worker.oracle, &self.evidence, is_tested)
                    .map(Cause::Pattern)
            })
    }

    pub(super) fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    /// The suspect that `conclude` names.
    pub(super) fn named_suspect(&mut self) -> Option<Suspect> {
        let has_one_answer = patterns::constant_answer(&self.evidence).is_some();
        self.survivor().filter(|_| !has_one_answer)
    }

    /// The leader, if it is convincing and enough rounds have tried to refute it.
    fn survivor(&mut self) -> Option<Suspect> {
        let leader = *self.suspects.first()?;
        let (mistake, rounds) = self.streak?;
        let failures = self.evidence.iter().filter(|evidence| !evidence.is_right);
        let mut outputs = failures.flat_map(|it| &it.output);
        let first = outputs.next();
        let has_one_answer = outputs.all(|other| Some(other) == first);
        let needed = ROUNDS_TO_SURVIVE + usize::from(has_one_answer) * ROUNDS_FOR_ONE_ANSWER;
        let has_survived = mistake == leader.mutant.mistake && rounds >= needed;
        (has_survived && leader.is_convincing() && self.covers_its_misses(leader)).then_some(leader)
    }

    /// Whether each input that a suspect mispredicts is accounted for by another variant of its
    /// mistake.
    fn covers_its_misses(&mut self, suspect: Suspect) -> bool {
        let route_follows = self.worker.generator.problem().answer.prints_route();
        let oracle = &mut *self.worker.oracle;
        let variants = oracle.mistakes().mutants_of(suspect.mutant.mistake);
        let mutants: Vec<Mutant> = [suspect.mutant].into_iter().chain(variants).collect();
        suspect.misses == 0
            || self.evidence.iter().all(|evidence| {
                mutants.iter().any(|&mutant| {
                    let reply = oracle.solve_as(mutant, &evidence.solved);
                    agrees(evidence, &reply, route_follows) != Some(false)
                })
            })
    }

    fn convincing_mistake(&mut self, reported: &Case) -> Option<Cause> {
        let best = &self.survivor()?;
        let rival = self.suspects.iter().find(|other| {
            let is_as_good = other.is_convincing() && other.misses == best.misses;
            is_as_good && other.mutant.mistake != best.mutant.mistake
        });
        let parting = self
            .worker
            .oracle
            .parting(best.mutant, reported)
            .map(Box::new);
        let kind = |suspect: &Suspect| {
            Box::new(
                self.worker
                    .oracle
                    .mistakes()
                    .kind(suspect.mutant.mistake)
                    .clone(),
            )
        };
        Some(Cause::Mistake {
            best: kind(best),
            rival: rival.map(kind),
            parting,
        })
    }

    /// The best suspects, with the leader first, and then those that were cleared last.
    fn rivals(&self) -> Vec<Mutant> {
        let mut rivals: Vec<Mutant> = Vec::new();
        for Suspect { mutant, .. } in &self.suspects {
            let variants = rivals
                .iter()
                .filter(|rival| rival.mistake == mutant.mistake)
                .count();
            if rivals.len() < MOST_RIVALS && variants < MOST_RIVAL_VARIANTS {
                rivals.push(*mutant);
            }
        }
        if rivals.is_empty() {
            return rivals;
        }
        let most = rivals.len() + MOST_NEIGHBOURS;
        for &neighbour in self.cleared.iter().rev() {
            let is_new = rivals.iter().all(|it| it.mistake != neighbour.mistake);
            if is_new && rivals.len() < most {
                rivals.push(neighbour);
            }
        }
        rivals
    }

    /// Cases that expose those variants of the leader's mistake which are no suspects.
    ///
    /// One of hundreds of variants may match a program by a side effect, such as losing one of two
    /// starts, on cases where the mistake itself has no effect. On these cases it has one.
    fn where_other_variants_fail(&mut self) -> Vec<Solved> {
        let Some(leader) = self.suspects.first() else {
            return Vec::new();
        };
        let variants = self
            .worker
            .oracle
            .mistakes()
            .mutants_of(leader.mutant.mistake);
        let is_suspect = |mutant: &Mutant| self.suspects.iter().any(|it| it.mutant == *mutant);
        let others: Vec<Mutant> = variants.filter(|mutant| !is_suspect(mutant)).collect();
        counterexamples_for(&mut self.worker, &others, CASES_OF_A_KIND)
    }

    /// Cases that expose any other mistakes. They bring rare rules into play, as random ones do
    /// not.
    fn where_other_mistakes_tell(&mut self) -> Vec<Solved> {
        let has_leader = !self.suspects.is_empty();
        let most = if has_leader { CASES_OF_A_KIND } else { 0 };
        counterexamples_for(&mut self.worker, &self.typical, most)
    }

    /// A random walk away from the failures, along cases that the leader fails. Later cases in the
    /// result tend to be further from them.
    fn near_failures(&mut self, leader: Option<Mutant>) -> Vec<Solved> {
        let failures = self.evidence.iter().filter(|evidence| !evidence.is_right);
        let mut parents: Vec<Solved> = failures.map(|evidence| evidence.solved.clone()).collect();
        parents.sort_by_key(|parent| Reverse(parent.case.grid.area()));
        let most_area = 2 * parents
            .last()
            .map_or(0, |smallest| smallest.case.grid.area())
            + NEAR_EXTRA_AREA;
        let last_work = self.worker.work() + CANDIDATE_WORK;

        let mut near = Vec::new();
        for _ in 0..NEAR_ATTEMPTS {
            let latest = &parents[parents.len().saturating_sub(LATEST_PARENTS)..];
            let parent = one_of(latest, &mut self.worker.random);
            let Some(child) = self.worker.mutate(parent, most_area) else {
                continue;
            };
            if leader.is_some_and(|leader| self.worker.oracle.exposes(leader, &child)) {
                parents.push(child.clone());
            }
            near.push(child);
            if self.worker.work() > last_work {
                break;
            }
        }
        // Neighbours on the walk are much alike, so half of them will do.
        near.into_iter().step_by(2).collect()
    }

    fn predict(&mut self, candidates: Vec<Solved>, rivals: &[Mutant]) -> Vec<Prediction> {
        let predict = |solved: Solved| {
            let reply = |&rival| self.worker.oracle.solve_as(rival, &solved);
            let replies: Vec<Reply> = rivals.iter().map(reply).collect();
            let wrong = match replies.first() {
                Some(Reply::Wrong(answer)) => Some(answer.clone()),
                _ => None,
            };
            let case = solved.case;
            let sorts = vec![
                CaseSort::Shape(case.rows() == 1, case.cols() == 1, wrong.is_some()),
                CaseSort::Answers(solved.answer, wrong),
            ];
            Prediction {
                case,
                replies,
                sorts,
            }
        };
        candidates.into_iter().map(predict).collect()
    }
}

impl Prediction {
    fn leader_fails(&self) -> bool {
        matches!(self.replies.first(), Some(Reply::Wrong(_)))
    }

    fn tells_leader_from(&self, rival: usize) -> bool {
        let reply = &self.replies[rival];
        *reply != self.replies[0] && matches!(reply, Reply::Right | Reply::Wrong(_))
    }

    /// Whether all variants of the leader's mistake agree. Only such a case tests the mistake: the
    /// program may try its moves in an order that is none of theirs.
    fn is_settled(&self, rivals: &[Mutant]) -> bool {
        let mut replies = rivals.iter().zip(&self.replies);
        replies
            .all(|(rival, reply)| rival.mistake != rivals[0].mistake || *reply == self.replies[0])
    }
}

/// Five kinds of case, each in the order of preference.
fn tests_of_the_leader<'a>(
    near: &'a [Prediction],
    fresh: &'a [Prediction],
    telling: &'a [Prediction],
    rivals: &[Mutant],
) -> [Vec<&'a Prediction>; 5] {
    let is_settled = |prediction: &&Prediction| prediction.is_settled(rivals);
    let (near_failing, near_passing): (Vec<_>, Vec<_>) = near
        .iter()
        .rev()
        .filter(is_settled)
        .partition(|prediction| prediction.leader_fails());
    let (mut failing, fresh_passing): (Vec<_>, Vec<_>) = fresh
        .iter()
        .filter(is_settled)
        .partition(|prediction| prediction.leader_fails());
    failing.extend(near_failing);
    [
        disputed(near.iter().chain(fresh).collect(), rivals),
        telling.iter().collect(),
        failing,
        near_passing,
        fresh_passing,
    ]
}

/// Cases on which a rival of another mistake differs from the leader. The rivals take turns.
fn disputed<'a>(predictions: Vec<&'a Prediction>, rivals: &[Mutant]) -> Vec<&'a Prediction> {
    let others = (1..rivals.len()).filter(|&rival| rivals[rival].mistake != rivals[0].mistake);
    let mut disputes: Vec<Vec<&Prediction>> = others
        .map(|rival| {
            predictions
                .iter()
                .copied()
                .filter(|prediction| prediction.tells_leader_from(rival))
                .collect()
        })
        .collect();
    let mut cases = Vec::new();
    for _ in 0..CASES_OF_A_KIND {
        cases.extend(disputes.iter_mut().filter_map(Vec::pop));
    }
    cases
}
