//! What the rules say of their pictures. None of it bears on an answer.

use super::Expression;
use crate::rules::Span;
use crate::text::Message;

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub(crate) depictions: Vec<Depiction>,
    /// The headline of a case with no route.
    pub(crate) failure: Option<Message>,
    /// What follows `because`, with the span of its `block` or `deadline`.
    pub(crate) reasons: Vec<(Span, Message)>,
}

/// One line of `picture { }`.
#[derive(Clone, Debug)]
pub(crate) struct Depiction {
    pub(crate) kind: DepictionKind,
    /// For something that moves, the tiles that say where it begins.
    pub(crate) tiles: Option<Expression>,
    pub(crate) look: Look,
    pub(crate) whereabouts: Option<Whereabouts<Expression>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DepictionKind {
    Agent,
    /// Further cells that the agent takes up.
    Body,
    Thing,
    Hazard,
    Goal,
    Wall,
    Floor,
    Item,
    Door,
    Tile,
}

impl DepictionKind {
    /// The word that opens each line.
    pub(crate) const NAMED: [(&str, Self); 10] = [
        ("agent", Self::Agent),
        ("body", Self::Body),
        ("thing", Self::Thing),
        ("hazard", Self::Hazard),
        ("goal", Self::Goal),
        ("wall", Self::Wall),
        ("floor", Self::Floor),
        ("item", Self::Item),
        ("door", Self::Door),
        ("tile", Self::Tile),
    ];
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    /// One character that is drawn in place of the tile.
    pub(crate) glyph: Option<char>,
    /// A noun with no article.
    pub(crate) name: Option<Message>,
    /// What the table of actions says when the agent gets there.
    pub(crate) saying: Option<Message>,
}

/// Where something is at one moment. Both may read the state, and the cost so far.
#[derive(Clone, Debug)]
pub(crate) enum Whereabouts<T> {
    /// A list of cells.
    At(T),
    /// A condition, which is tested with `here` at each cell.
    Where(T),
}

impl Picture {
    pub(crate) fn reason_for(&self, statement: Span) -> Option<&Message> {
        let (_, reason) = self.reasons.iter().find(|(span, _)| *span == statement)?;
        Some(reason)
    }

    pub(crate) fn first(&self, kind: DepictionKind) -> Option<&Depiction> {
        self.depictions.iter().find(|it| it.kind == kind)
    }
}
