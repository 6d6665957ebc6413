//! Many edits in one C, C++ or Java source, each switched on by its number, so that one build tries
//! them all.
//!
//! A *site* is a statement, a condition, an initial value or a gap. Each edit's change is put at the
//! smallest site that holds it, as an alternative to what is there. Every site also counts a step,
//! so that an endless program ends without a clock. The harness that defines the names is not here.

use std::collections::BTreeMap;
use std::ops::Range;

use super::edit::{Edit, Splice};
use super::tree::{Node, Shape, Source, Syntax};
use super::variables::{Element, Variables};

/// Every site calls `tempter_among`, so it is here where it can be inlined.
const C_DECLARATIONS: &str = "
extern int tempter_edit;
extern long *tempter_fuel;
#ifdef __cplusplus
extern \"C\"
#endif
void tempter_stop(void) __attribute__((noreturn));
static __inline__ int tempter_among(int tempter_low, int tempter_high) {
    if (--*tempter_fuel < 0) tempter_stop();
    return tempter_low <= tempter_edit && tempter_edit <= tempter_high;
}
";

pub struct Switched {
    pub text: String,
    /// The edit that a line belongs to.
    owners: BTreeMap<usize, usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Gap,
    Statement,
    Condition,
    Value,
    /// Java wants each path to return a value, and each variable to have one, and cannot see that
    /// they still do.
    Method,
    Unset(&'static str),
}

struct Site {
    range: Range<usize>,
    form: Form,
    /// By the number of their edit.
    alternatives: BTreeMap<usize, Vec<Splice>>,
}

impl Switched {
    /// The edits come with their numbers, which are above 0. The work at a site is least if
    /// neighbouring numbers are neighbours in the source.
    pub fn new(source: &Source, edits: &[(usize, &Edit)]) -> Self {
        let mut sites = sites(source);
        for (number, edit) in edits {
            let homes: Option<Vec<usize>> = edit
                .splices
                .iter()
                .map(|splice| home(&mut sites, splice))
                .collect();
            for (home, splice) in homes.unwrap_or_default().into_iter().zip(&edit.splices) {
                sites[home]
                    .alternatives
                    .entry(*number)
                    .or_default()
                    .push(splice.clone());
            }
        }
        // A gap comes before the statement that begins there, and a site before those within it.
        sites.sort_by_key(|site| {
            (
                site.range.start,
                !site.range.is_empty(),
                std::cmp::Reverse(site.range.end),
            )
        });
        let mut writer = Writer {
            source,
            line: 1,
            switched: Self {
                text: String::new(),
                owners: BTreeMap::new(),
            },
        };
        let mut start = if source.text.starts_with('\u{feff}') {
            '\u{feff}'.len_utf8()
        } else {
            0
        };
        if source.syntax.is_c() {
            // After the includes, since a precompiled header has to come first.
            let first_site = sites.first().map_or(0, |site| site.range.start);
            let holder = source
                .root()
                .children()
                .into_iter()
                .find(|item| item.end() > first_site);
            let end = holder.map_or(start, Node::start).min(first_site).max(start);
            writer.write(&source.text[start..end]);
            writer.write(C_DECLARATIONS);
            start = end;
        }
        writer.write_range(start..source.text.len(), &sites);
        writer.switched
    }

    /// The number of the edit to blame for an error on this line.
    pub fn owner(&self, line: usize) -> Option<usize> {
        self.owners.get(&line).copied()
    }

    pub fn holds(&self, number: usize) -> bool {
        self.owners.values().any(|&owner| owner == number)
    }
}

fn sites(source: &Source) -> Vec<Site> {
    let mut sites = Vec::new();
    let mut add = |node: Node, form| {
        sites.push(Site {
            range: node.range(),
            form,
            alternatives: BTreeMap::new(),
        })
    };
    let is_java = source.syntax == Syntax::Java;
    for node in source.root().descendants() {
        let is_in_constexpr = || {
            node.enclosing(Shape::Function)
                .is_some_and(|function| function.text().starts_with("constexpr"))
        };
        if node.is_action() && node.enclosing(Shape::Block).is_some() && !is_in_constexpr() {
            add(node, Form::Statement);
            if let Some(condition) = node
                .field("condition")
                .map(Node::bare)
                .filter(|condition| condition.all(Shape::Declaration).is_empty())
            {
                add(condition, Form::Condition);
            }
        } else if is_java
            && node.is(Shape::Function)
            && let Some(body) = node.field("body")
            && node.field("type").is_some_and(|kind| kind.text() != "void")
        {
            add(body, Form::Method);
        }
    }
    for variable in Variables::of(source).0 {
        let is_declared_in_code = variable.name.enclosing(Shape::Block).is_some()
            && variable.declarator.parent().is_some_and(|declaration| {
                declaration.is(Shape::Declaration) && !declaration.text().starts_with("static")
            });
        match variable.value {
            _ if !is_declared_in_code || (variable.is_constant && !is_java) => {}
            Some(value) if !value.text().starts_with(['{', '(']) || value.is(Shape::Binary) => {
                add(value, Form::Value)
            }
            None if is_java && !variable.is_constant => add(
                variable.declarator,
                Form::Unset(match variable.element {
                    _ if !variable.is_scalar() => "null",
                    Element::Truth => "false",
                    _ => "0",
                }),
            ),
            _ => {}
        }
    }
    sites
}

/// The index of the smallest site that holds the splice.
fn home(sites: &mut Vec<Site>, splice: &Splice) -> Option<usize> {
    let wanted = &splice.range;
    if wanted.is_empty() && sites.iter().all(|site| site.range != *wanted) {
        sites.push(Site {
            range: wanted.clone(),
            form: Form::Gap,
            alternatives: BTreeMap::new(),
        });
    }
    let holds = |site: &Site| {
        site.range.start <= wanted.start
            && wanted.end <= site.range.end
            && !matches!(site.form, Form::Method | Form::Unset(_))
    };
    (0..sites.len())
        .filter(|&index| holds(&sites[index]))
        .min_by_key(|&index| sites[index].range.len())
}

struct Writer<'a> {
    source: &'a Source,
    line: usize,
    switched: Switched,
}

impl Writer<'_> {
    fn write(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.switched.text += text;
    }

    /// The sites are those within the range, in order.
    fn write_range(&mut self, range: Range<usize>, mut sites: &[Site]) {
        let mut at = range.start;
        while let [site, rest @ ..] = sites {
            let within = rest
                .iter()
                .take_while(|inner| inner.range.start < site.range.end)
                .count();
            self.write(&self.source.text[at..site.range.start]);
            self.write_site(site, &rest[..within]);
            (at, sites) = (site.range.end, &rest[within..]);
        }
        self.write(&self.source.text[at..range.end]);
    }

    fn write_site(&mut self, site: &Site, within: &[Site]) {
        let prefix = if self.source.syntax == Syntax::Java {
            "tempter.Harness."
        } else {
            "tempter_"
        };
        let low = site.alternatives.keys().next().unwrap_or(&1);
        let high = site.alternatives.keys().next_back().unwrap_or(&0);
        let tests: Vec<String> = site
            .alternatives
            .keys()
            .map(|number| format!("{prefix}edit == {number}"))
            .collect();
        let mut is_edited = format!("{prefix}among({low}, {high})");
        if !tests.is_empty() {
            is_edited = format!("({is_edited} && ({}))", tests.join(" || "));
        }
        let truth = if site.form == Form::Condition {
            "!!"
        } else {
            ""
        };
        let (opening, closing) = match site.form {
            Form::Method => ("{ if (true) ".into(), " throw new Error(); }".into()),
            Form::Unset(zero) => (String::new(), format!(" = {zero}")),
            Form::Gap | Form::Statement => (format!("\n{{ if (!{is_edited}) {{ "), "\n}\n".into()),
            Form::Condition | Form::Value => (format!("(!{is_edited} ? {truth}("), ") :\n".into()),
        };
        self.write(&opening);
        self.write_range(site.range.clone(), within);
        self.write(&closing);

        let original = &self.source.text[site.range.clone()];
        let is_statement = matches!(site.form, Form::Gap | Form::Statement);
        for (&number, splices) in &site.alternatives {
            let mut text = original.to_owned();
            for Splice { range, text: new } in splices.iter().rev() {
                text.replace_range(
                    range.start - site.range.start..range.end - site.range.start,
                    new,
                );
            }
            let first_line = self.line;
            if is_statement {
                self.write(&format!(
                    "else if ({prefix}edit == {number}) {{ {text} }}\n"
                ));
            } else {
                self.write(&format!("{prefix}edit == {number} ? {truth}({text}) :\n"));
            }
            self.switched
                .owners
                .extend((first_line..self.line).map(|line| (line, number)));
        }
        match site.form {
            Form::Gap | Form::Statement => self.write("}"),
            Form::Condition | Form::Value => self.write(&format!("{truth}({original}))")),
            Form::Method | Form::Unset(_) => {}
        }
    }
}
