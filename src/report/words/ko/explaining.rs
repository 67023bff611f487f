//! What `explain` says of a case, in Korean.

use super::Korean;
use crate::analysis::{
    ActorKind, DeadEnd, KeySupply, Probability, Story, StoryEvent, Termination, TileNoun, Unknown,
};
use crate::outcome::{GaveUp, Limit};
use crate::report::words::explaining::{
    BarrierCells, BlockingCondition, ExplainingWords, FindingTopic, QuotedRule, RefusedTile,
    RouteKind, SymbolMeaning,
};
use crate::rules::tree::About;
use crate::rules::{Cell, Value};
use crate::text::{Locale, Message, Worded, grouped};

const LOCALE: Locale = Locale::Korean;

impl ExplainingWords for Korean {
    fn case_title(&self, number: usize) -> String {
        format!("{number}번 케이스")
    }

    fn start_is_at_the_goal(&self) -> &'static str {
        "시작할 때 이미 목표에 도달해 있습니다."
    }

    fn goal_is_reached(&self, route: &Story) -> String {
        format!("{} 만에 목표에 도달합니다.", length(route))
    }

    fn goal_is_reached_in_vain(&self, route: &Story) -> String {
        format!(
            "최적 경로로도 {} 만에 도달해서 문제의 조건을 만족하지 못합니다.",
            length(route)
        )
    }

    fn cells_can_be_reached(&self, reached: usize, area: usize) -> String {
        format!("{}에 도달할 수 있습니다.", share_of_cells(reached, area))
    }

    fn route_search_gave_up(&self, gave_up: &GaveUp) -> String {
        format!("{}.", gave_up.worded(LOCALE))
    }

    fn no_route_reaches_the_goal(&self) -> &'static str {
        "목표에 도달하는 경로가 없습니다."
    }

    fn run_never_reaches_the_goal(&self) -> &'static str {
        "실행은 끝내 목표에 도달하지 못합니다."
    }

    fn answer_label(&self) -> &'static str {
        "정답:"
    }

    fn finding_topic(&self, topic: FindingTopic) -> &'static str {
        match topic {
            FindingTopic::Region => "도달 영역",
            FindingTopic::Loop => "무한 루프",
            FindingTopic::DeadEnd => "막다른 곳",
            FindingTopic::Traps => "함정",
            FindingTopic::Odds => "확률",
        }
    }

    fn why_unknown(&self, unknown: &Unknown) -> String {
        match unknown {
            Unknown::Deadline => "`deadline` 규칙이 있으면 도착한 시각에 따라 \
                그 뒤에 갈 수 있는 곳이 달라집니다"
                .to_owned(),
            Unknown::Effort => "`explain` 명령의 기본 계산량으로는 부족합니다. \
                `--timeout SECONDS` 옵션을 주면 더 계산합니다"
                .to_owned(),
            Unknown::Fault { line, fault } => {
                let message = fault.message().worded(LOCALE);
                format!(
                    "최적 경로 밖에서 규칙 파일 {line}번째 줄의 규칙에 오류가 납니다: {message}"
                )
            }
            Unknown::Limit(Limit::Time(_)) => {
                "`--timeout` 옵션으로 정하는 시간 제한을 넘게 됩니다".to_owned()
            }
            Unknown::Limit(Limit::Memory(_)) => {
                "`--max-memory` 옵션으로 정하는 메모리 제한을 넘게 됩니다".to_owned()
            }
            Unknown::Limit(Limit::States(most) | Limit::Rounds(most)) => {
                format!("상태 수 제한 {}개를 넘게 됩니다", grouped(*most))
            }
        }
    }

    fn not_worked_out(&self, unknown: &Unknown) -> String {
        format!("계산하지 못했습니다. {}.", self.why_unknown(unknown))
    }

    fn there_is_no_trap(&self) -> &'static str {
        "없습니다. 도중에 어떻게 움직여도 목표로 가는 길이 남아 있습니다."
    }

    fn start_is_a_trap(&self, state: &str) -> String {
        format!("{state} 상태로 시작하면 목표에 도달할 수 없습니다.")
    }

    fn trap_is_reached(&self, route: &Story) -> String {
        format!(
            "목표에 도달할 수 없는 상태에 {} 만에 빠질 수 있습니다.",
            length(route)
        )
    }

    fn odds_of_the_run(
        &self,
        termination: Termination,
        probability: Option<Probability>,
    ) -> String {
        match (termination, probability) {
            (Termination::Always, _) => {
                "실행은 항상 끝납니다. 어떻게 진행되든 목표에 도달합니다.".to_owned()
            }
            (Termination::AlmostSurely, _) => "실행은 거의 확실하게 끝납니다. \
                끝없이 이어질 수도 있지만, 목표에 도달할 확률은 1입니다."
                .to_owned(),
            (Termination::Maybe, Some(probability)) => {
                format!("실행이 끝날 수도 있습니다. 목표에 도달할 확률은 {probability}입니다.")
            }
            (Termination::Maybe, None) => {
                "실행이 끝날 수도 있습니다. 목표에 도달할 확률은 1보다 아주 조금 작습니다."
                    .to_owned()
            }
            (Termination::Never, _) => {
                "실행은 끝나지 않습니다. 목표에 도달할 확률은 0입니다.".to_owned()
            }
        }
    }

    fn run_ends_up_in(&self, dead_end: &DeadEnd, entrance: Cell) -> String {
        let entrance = entrance.worded(LOCALE);
        let when = match dead_end.approach.actions() {
            0 => "시작하자마자".to_owned(),
            actions => format!("행동을 {}번 한 뒤,", number(actions)),
        };
        let is_certain = dead_end.others == 0;
        let caught = if is_certain {
            "갇힙니다"
        } else {
            "갇힐 수 있습니다"
        };
        let Some(lap) = &dead_end.lap else {
            return format!("{when} 모든 행동이 막힌 {entrance}에 {caught}.");
        };
        let actions = number(lap.actions());
        if lap.actions() == dead_end.states {
            return format!(
                "{when} 행동 {actions}회마다 {entrance}에 되돌아오는 루프에 \
                 영원히 {caught}."
            );
        }
        let states = number(dead_end.states);
        format!(
            "{when} 상태 {states}개 안에 영원히 {caught}. \
             {entrance}에 되돌아오는 가장 짧은 루프는 행동 {actions}회입니다."
        )
    }

    fn chance_has_other_dead_ends(&self, others: usize) -> String {
        let others = number(others);
        format!("무작위 선택에 따라 빠질 수 있는 막다른 곳이 {others}군데 더 있습니다.")
    }

    fn no_other_cell_is_reached(&self) -> &'static str {
        "도달한 칸 말고는 어떤 행동으로도 갈 수 없습니다."
    }

    fn every_start_is_blocked(&self) -> &'static str {
        "모든 시작점이 규칙에 막혀 있어 어느 칸에도 도달할 수 없습니다."
    }

    fn goal_never_holds(&self, reached: usize, area: usize, goal: Option<&str>) -> String {
        let cells = share_of_cells(reached, area);
        match goal {
            Some(goal) => format!(
                "캐릭터는 {cells}에 도달할 수 있지만, \
                 `{goal}` 조건은 한 번도 참이 되지 않습니다."
            ),
            None => format!("캐릭터는 {cells}에 도달할 수 있지만, 목표는 달성할 수 없습니다."),
        }
    }

    fn fatal_move(&self, number: usize, action: &str, to: Cell) -> String {
        let to = to.worded(LOCALE);
        format!("{to}에서 끝나는 {number}번째 행동({action})부터는 돌이킬 수 없습니다")
    }

    fn cells_left_after_a_trap(&self, reached: usize, area: usize) -> String {
        let cells = share_of_cells(reached, area);
        format!("그 뒤로는 어떻게 움직여도 {cells}에만 갈 수 있습니다")
    }

    fn door_lacks_key(
        &self,
        door: &Value,
        at: BarrierCells,
        key: &Value,
        supply: KeySupply,
    ) -> String {
        let supply = match supply {
            KeySupply::NotOnTheGrid => "격자에 없습니다",
            KeySupply::NeverHeld => "얻을 수 없습니다",
            KeySupply::NotHeldThere => "그곳에 도착할 때는 갖고 있지 않습니다",
        };
        format!(
            "{}의 {door} 문에는 {key} 열쇠가 필요한데, {supply}",
            cells(at)
        )
    }

    fn entry_is_refused(
        &self,
        tile: &RefusedTile,
        at: BarrierCells,
        by: &BlockingCondition,
    ) -> String {
        let place = match tile {
            RefusedTile::Door(tile) => format!("{}의 {}", cells(at), noun(tile, " 문")),
            RefusedTile::Wall(tile) => format!("{}의 {}", cells(at), wall(tile)),
            RefusedTile::Other => cells(at),
        };
        format!("{} {place}에 들어갈 수 없습니다", condition(by))
    }

    fn action_is_blocked(
        &self,
        about: &About,
        action: &str,
        at: BarrierCells,
        by: &BlockingCondition,
    ) -> String {
        let action = about.term_for(action, LOCALE);
        format!(
            "{} {}에서 {action} 행동이 막힙니다",
            condition(by),
            cells(at)
        )
    }

    fn start_is_blocked(&self, at: BarrierCells, by: &BlockingCondition) -> String {
        format!("{} {}에서 시작할 수 없습니다", condition(by), cells(at))
    }

    fn agent_is_late(&self, at: BarrierCells, deadline: &QuotedRule) -> String {
        format!(
            "{}에는 너무 늦게 도착해 {} 규칙에 걸립니다",
            cells(at),
            rule(deadline)
        )
    }

    fn hazard_gets_there_first(&self, name: &str, at: BarrierCells) -> String {
        format!("{}에는 {name}보다 먼저 도착할 수 없습니다", cells(at))
    }

    fn hazard_is_in_the_way(&self, name: &str, at: BarrierCells) -> String {
        format!("{}에서는 {name}에 부딪힙니다", cells(at))
    }

    fn barrier_with_reason(&self, at: BarrierCells, reason: &str) -> String {
        format!("{}: {reason}", cells(at))
    }

    fn wall_is_in_the_way(&self, tile: &TileNoun, at: BarrierCells) -> String {
        format!("{}의 {}에 막힙니다", cells(at), wall(tile))
    }

    fn edge_is_in_the_way(&self) -> &'static str {
        "격자의 경계에 막힙니다"
    }

    fn other_barriers(&self, count: usize) -> String {
        format!("길을 막는 원인이 {}가지 더 있습니다", number(count))
    }

    fn actions_lead_nowhere_new(&self) -> &'static str {
        "어떤 행동을 해도 막히거나, 이미 도달한 칸에서 끝납니다"
    }

    fn item_is_out_of_reach(&self, item: &TileNoun, at: BarrierCells) -> String {
        format!(
            "{}의 {}에는 갈 수 없습니다",
            cells(at),
            noun(item, " 아이템")
        )
    }

    fn variable_is_never(&self, term: &str, values: &Message) -> String {
        format!(
            "{term} 변수가 한 번도 갖지 못하는 값: {}",
            values.text(LOCALE)
        )
    }

    fn set_never_holds(&self, term: &str, members: &Message) -> String {
        format!(
            "{term} 집합에 한 번도 들어가지 않는 원소: {}",
            members.text(LOCALE)
        )
    }

    fn route_name(&self, kind: RouteKind) -> &'static str {
        match kind {
            RouteKind::Best => "최적 경로",
            RouteKind::Trap => "함정",
            RouteKind::WayIn => "진입 경로",
            RouteKind::Loop => "루프",
            RouteKind::LastStand => "가장 오래 버티는 경로",
        }
    }

    fn leg_title(&self, kind: Option<RouteKind>, number: usize, count: usize) -> String {
        match kind {
            Some(kind) => format!("{}, 구간 {number}/{count}", self.route_name(kind)),
            None => format!("구간 {number}/{count}"),
        }
    }

    fn leg_runs_over_itself(&self) -> &'static str {
        "(경로가 겹칩니다. --html 옵션을 주면 한 단계씩 재생할 수 있습니다)"
    }

    fn symbol_meaning(&self, meaning: SymbolMeaning) -> String {
        match meaning {
            SymbolMeaning::Tiles(tiles) => format!("타일 {}", tiles.text(LOCALE)),
            SymbolMeaning::Goal => "목표".to_owned(),
            SymbolMeaning::Reached => "도달한 칸".to_owned(),
            SymbolMeaning::PartlyReached => "일부라도 도달한 곳".to_owned(),
            SymbolMeaning::ShutDoor => "열지 못한 문".to_owned(),
            SymbolMeaning::Jump => "점프 전후의 칸(숫자는 아래 표의 #)".to_owned(),
            SymbolMeaning::LegStart => "출발".to_owned(),
            SymbolMeaning::LegEnd => "도착".to_owned(),
            SymbolMeaning::Afterwards(name) => format!("이동 후의 {name}"),
            SymbolMeaning::AtTheLast(name) => format!("더 움직일 수 없을 때의 {name}"),
            SymbolMeaning::Crowd => "한 칸에 겹친 수".to_owned(),
            SymbolMeaning::OpenWall => "이제 지나갈 수 있는 벽".to_owned(),
            SymbolMeaning::Lost => "제때 갈 수 없는 칸".to_owned(),
            SymbolMeaning::Fatal => "목표를 놓치는 지점".to_owned(),
        }
    }

    fn unnamed_actor(&self, kind: ActorKind) -> &'static str {
        match kind {
            ActorKind::Body => "캐릭터의 나머지 부분",
            ActorKind::Thing => "움직이는 물체",
            ActorKind::Hazard => "위험 요소",
            ActorKind::Wall => "움직이는 벽",
        }
    }

    fn floor_title(&self, number: usize) -> String {
        format!("{number}층")
    }

    fn picture_rule_fails(&self, line: usize, fault: &Message) -> String {
        let fault = fault.text(LOCALE);
        format!("규칙 파일 {line}번째 줄에 오류가 있어 움직이는 것은 그리지 않습니다: {fault}.")
    }

    fn picture_is_scaled_down(&self, scale: usize) -> String {
        format!(
            "축소한 그림입니다. 점 하나가 {scale} × {scale}칸을 나타냅니다. \
             --html 옵션을 주면 모든 칸을 볼 수 있습니다."
        )
    }

    fn route_table_headings(&self) -> [&'static str; 4] {
        ["행동", "행", "열", "비용"]
    }

    fn action_on_tile(&self, action: &str, tile: &Value) -> String {
        format!("'{tile}' 칸에서 {action}")
    }

    fn actions_left_out(&self, count: usize) -> String {
        format!("행동 {}개 생략", number(count))
    }

    fn story_event(&self, event: &StoryEvent) -> String {
        match event {
            StoryEvent::PicksUp(item) => format!("{} 획득", noun(item, "")),
            StoryEvent::Marks(cell) => format!("{cell} 표시"),
            StoryEvent::GivesUp(member) => format!("{} 잃음", member.worded(LOCALE)),
            StoryEvent::OpensDoor(door) => format!("{} 열기", noun(door, " 문")),
            StoryEvent::PassesDoor(door) => format!("{} 통과", noun(door, " 문")),
            StoryEvent::GoesThroughWall(TileNoun { name: None, .. }) => "벽 통과".to_owned(),
            StoryEvent::GoesThroughWall(wall) => format!("{} 통과", noun(wall, "")),
            StoryEvent::Uses(item) => format!("{} 획득", noun(item, " 아이템")),
            StoryEvent::Says(saying) => saying.text(LOCALE).to_owned(),
            StoryEvent::IsFatal => "목표를 놓침".to_owned(),
        }
    }

    fn page_needs_javascript(&self) -> &'static str {
        "이 페이지를 그리려면 JavaScript가 필요한데, 지금은 꺼져 있습니다."
    }

    fn costs_are_too_large_for_a_page(&self) -> &'static str {
        "비용이 너무 커서 브라우저가 정확히 다룰 수 없으므로 거리는 생략했습니다."
    }

    fn too_large_for_hazards(&self) -> &'static str {
        "격자와 경로가 너무 커서 움직이는 것은 그리지 않습니다."
    }

    fn layers_left_out(&self, count: usize) -> String {
        format!(
            "페이지 크기를 줄이려고 레이어 {}개를 생략했습니다.",
            number(count)
        )
    }

    fn distances_are_cut_short(&self, from: i64, unknown: &Unknown) -> String {
        let reason = self.why_unknown(unknown);
        format!("{from} 이상의 거리는 다 계산하지 못했습니다. {reason}.")
    }
}

/// `검`, `a 열쇠`, or with no name the tile and what is usual: `A 문`.
fn noun(
    TileNoun {
        tile,
        name,
        is_unique,
    }: &TileNoun,
    usual: &str,
) -> String {
    let tile = tile.worded(LOCALE);
    match name.as_ref().map(|name| name.text(LOCALE)) {
        Some(name) if *is_unique => name.to_owned(),
        Some(name) => format!("{tile} {name}"),
        None => format!("{tile}{usual}"),
    }
}

fn wall(noun: &TileNoun) -> String {
    let name = noun.name.as_ref().map_or("벽", |name| name.text(LOCALE));
    format!("{name}({})", noun.tile)
}

fn number(count: usize) -> String {
    grouped(count as u64)
}

/// `행동 3번`, or `행동 3번(비용 7)`.
fn length(route: &Story) -> String {
    let actions = number(route.actions());
    if route.cost() == route.actions() as i64 {
        format!("행동 {actions}회")
    } else {
        format!("행동 {actions}회(비용 {})", route.cost())
    }
}

/// `전체 21칸 중 9칸`.
fn share_of_cells(reached: usize, area: usize) -> String {
    format!("전체 {}칸 중 {}칸", number(area), number(reached))
}

/// `3행 5열 외 2칸`.
fn cells(
    BarrierCells {
        first,
        others,
        is_sample,
    }: BarrierCells,
) -> String {
    let first = first.worded(LOCALE);
    match others {
        0 => first,
        _ if is_sample => format!("{first} 등"),
        _ => format!("{first} 외 {}칸", number(others)),
    }
}

fn rule(QuotedRule { text, line }: &QuotedRule) -> String {
    format!("규칙 파일 {line}번째 줄의 `{text}`")
}

fn condition(condition: &BlockingCondition) -> String {
    let result = if condition.holds {
        "참이면"
    } else {
        "거짓이면"
    };
    format!("{} 조건이 {result}", rule(&condition.rule))
}
