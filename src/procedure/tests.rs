//! The runtime's count of work. `corpus/procedures/` holds whole procedures to the reference.

use super::runtime::Runtime;
use super::terrain::Terrain;
use crate::outcome::{Budget, Stop, fuel_for_a_round};
use crate::rules::{Problem, Span};

#[test]
fn fuel_runs_out_at_the_same_work_however_seldom_the_budget_is_checked() {
    let problem = Problem::parse("test.rules", "input { n }\nanswer \"{n}\"").unwrap();
    let case = problem.read("input", b"1\n").next().unwrap().unwrap();
    let terrain = Terrain::of(&problem, &case);
    let fuel = fuel_for_a_round(terrain.area()) as usize;
    let budget = Budget::default();
    for work_between_checks in [1, 1 << 9, 1 << 18] {
        let mut runtime = Runtime::new(&case, terrain, 0, 0, budget.meter());
        runtime.work_between_checks = work_between_checks;
        runtime.refuel();
        assert!(runtime.spend(fuel, Span::default()).is_ok());
        let stop = runtime.spend(1, Span::default()).unwrap_err();
        assert!(matches!(*stop, Stop::Fault(fault) if fault.is_out_of_fuel()));
    }
}
