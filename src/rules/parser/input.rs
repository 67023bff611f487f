//! The input section, in which a line of the rules stands for a line of the input.

use super::{Parsed, Parser};
use crate::rules::Span;
use crate::rules::syntax::{Condition, Declaration, Input, Name, Node};
use crate::rules::token::TokenKind;
use crate::rules::tree::{Alphabet, Binding, Field, FieldKind, Framing, GridLayout, Layout, Line, Site, Size};

const BINDINGS: [(&str, Binding); 3] =
    [("require", Binding::Required), ("limit", Binding::Limit), ("assume", Binding::Assumed)];

/// The section as far as it has been read.
#[derive(Default)]
pub(super) struct Section<'a> {
    framing: Option<Framing>,
    lines: Vec<Line>,
    pub(super) fields: Vec<Field>,
    pub(super) names: Vec<(Name<'a>, Vec<Node<'a>>)>,
    grid: Option<(GridLayout, Span)>,
    declarations: Vec<Declaration<'a>>,
    conditions: Vec<Condition<'a>>,
}

impl<'a> Parser<'a> {
    pub(super) fn input(&mut self, start: Span) -> Parsed<Input<'a>> {
        let mut section = Section::default();
        self.braced(|parser| {
            let first = parser.text_ahead(0);
            parser.input_line(&mut section)?;
            if parser.line_goes_on() && !parser.sees(";") && !parser.sees("}") {
                let keywords = ["cases", "call", "grid", "require", "limit", "assume"];
                let others = keywords.into_iter().filter(|keyword| *keyword != first);
                return Err(parser.expected("`,` or the end of the line").suggesting(first, others));
            }
            Ok(())
        })?;
        let Section { framing, lines, fields, names, grid, declarations, conditions } = section;
        let Some((grid, grid_span)) = grid else {
            let error = self.source.error(start, "the input has no grid");
            return Err(error.help("add a line such as `grid rows by cols of \".#\"`"));
        };
        let layout = Layout { framing: framing.unwrap_or(Framing::Single), lines, fields, grid };
        self.check_grid_can_be_read(&layout, grid_span)?;
        self.check_names_of_sizes(&layout, &names)?;
        Ok(Input { layout, fields: names, declarations, conditions })
    }

    fn input_line(&mut self, section: &mut Section<'a>) -> Parsed<()> {
        let start = self.span();
        let is_field = matches!(self.text_ahead(1), "," | ":" | ";" | "}") || self.ahead(1).starts_line;
        if self.take("let") {
            section.declarations.extend(self.definitions()?);
        } else if self.text_ahead(1) == ":" && self.text_ahead(2) == "grid" || !is_field && self.sees("grid") {
            let grid = self.grid(section)?;
            if section.grid.replace((grid, self.since(start))).is_some() {
                return Err(self.source.error(start, "an input has only one grid"));
            }
            section.lines.push(Line::Grid);
        } else if !is_field && let Some(&(_, binding)) = BINDINGS.iter().find(|(word, _)| self.take(word)) {
            section.conditions.extend(self.parted_by(",", |parser| parser.condition(binding))?);
        } else if !is_field && (self.sees("cases") || self.sees("call")) {
            if section.framing.replace(self.framing()?).is_some() {
                return Err(self.source.error(start, "an input has only one line with `cases` or `call`"));
            }
        } else {
            let line = self.parted_by(",", |parser| parser.field(section))?;
            let kinds = || line.iter().map(|&field| &section.fields[field].kind);
            let cells = kinds().find(|kind| matches!(kind, FieldKind::Cells(..)));
            if cells.is_some_and(|cells| kinds().any(|kind| kind.count() != cells.count())) {
                let message = "a list of cells shares its line only with lists of the same count";
                return Err(self.source.error(self.since(start), message));
            }
            section.lines.push(Line::Fields(line));
        }
        Ok(())
    }

    fn framing(&mut self) -> Parsed<Framing> {
        if self.take("call") {
            let function = self.name("the name of the function")?.text.to_owned();
            self.expect("on")?;
            let site = self.one_of(&[("leetcode", Site::LeetCode), ("programmers", Site::Programmers)])?;
            return Ok(Framing::Call { function, site });
        }
        self.expect("cases")?;
        if let TokenKind::Integer(count) = self.ahead(0).kind {
            let help = format!("write `cases until end` or `cases numbered`, and `limit cases in {count}..{count}`");
            return Err(self.expected_one_of(&["counted", "numbered", "until"]).help(help));
        }
        if let Some(framing) =
            self.one_of(&[("counted", Some(Framing::Counted)), ("numbered", Some(Framing::Numbered)), ("until", None)])?
        {
            return Ok(framing);
        }
        if self.take("end") {
            return Ok(Framing::UntilEnd);
        }
        let mut sentinel = vec![self.integer()?];
        while self.line_goes_on() && (self.sees("-") || matches!(self.ahead(0).kind, TokenKind::Integer(_))) {
            sentinel.push(self.integer()?);
        }
        Ok(Framing::UntilSentinel(sentinel))
    }

    fn check_grid_can_be_read(&self, layout: &Layout, span: Span) -> Parsed<()> {
        let is_last = matches!(layout.lines.last(), Some(Line::Grid));
        let complaint = match (&layout.framing, &layout.grid) {
            (_, grid) if !grid.is_given && layout.fields.is_empty() => "this input would be empty",
            (Framing::Call { .. }, grid) if grid.layers.is_some() => "a function's grid cannot have layers",
            (Framing::Call { .. }, _) => return Ok(()),
            (_, GridLayout { alphabet: Alphabet::Integers { least, most }, spaced: false, .. })
                if *least < 0 || *most > 9 =>
            {
                "tiles that are not single digits must be `spaced`"
            }
            (_, grid) if grid.size.is_some() => return Ok(()),
            (Framing::Single, _) if is_last => return Ok(()),
            _ => "a grid with no size runs to the end of the input, so nothing can follow it",
        };
        Err(self.source.error(span, complaint))
    }

    fn check_names_of_sizes(&self, layout: &Layout, names: &[(Name, Vec<Node>)]) -> Parsed<()> {
        let grid = &layout.grid;
        for (field, (name, _)) in names.iter().enumerate() {
            let size = match name.text {
                "rows" => grid.size.filter(|_| grid.layers.is_none()).map(|(rows, _)| rows),
                "cols" => grid.size.map(|(_, cols)| cols),
                _ => continue,
            };
            if size != Some(Size::Field(field)) {
                let message = format!("`{}` is always that size of the whole grid, and this field is not", name.text);
                return Err(self.source.error(name.span, message).help("sizes stand as `grid rows by cols`"));
            }
        }
        Ok(())
    }
}
