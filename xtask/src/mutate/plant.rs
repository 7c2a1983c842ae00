//! Finds the mutants of a source file, and writes them all into it behind their switches.

use std::ops::Range;

use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Stmt, UnOp};

/// One small wrong change: text put around a piece of code, and in place of its operator.
pub struct Mutant {
    /// What it does, in words.
    pub change: &'static str,
    pub lines: Range<usize>,
    pub bytes: Range<usize>,
    /// The function of `switch.rs` that takes the code's value or operands. None skips a statement.
    function: Option<&'static str>,
    operator: Option<Range<usize>>,
}

/// Every mutant of the file's functions, each before those inside it.
pub fn find(source: &str) -> Result<Vec<Mutant>> {
    let mut finder = Finder::default();
    finder.visit_file(&syn::parse_file(source)?);
    Ok(finder.0)
}

/// The source with these mutants, in the order of [`find`], and their numbers. No line moves.
pub fn plant<'a>(source: &str, mutants: impl Iterator<Item = (usize, &'a Mutant)>) -> String {
    // At one place, what ends comes first, inside out; then an operator; then what begins.
    let mut edits: Vec<(Range<usize>, isize, String)> = Vec::new();
    for (depth, (number, mutant)) in (1..).zip(mutants) {
        let Range { start, end } = mutant.bytes;
        let (before, after) = match mutant.function {
            Some(function) => (format!("crate::mutant::{function}({number}, "), ")"),
            None => (format!("if !crate::mutant::is_on({number}) {{ "), " }"),
        };
        edits.push((start..start, depth, before));
        if let Some(operator) = &mutant.operator {
            let breaks = "\n".repeat(source[operator.clone()].matches('\n').count());
            edits.push((operator.clone(), 0, format!(",{breaks}")));
        }
        // A method call brings its own bracket.
        if !matches!(mutant.function, Some("min" | "max")) {
            edits.push((end..end, -depth, after.to_owned()));
        }
    }
    edits.sort_by_key(|(bytes, order, _)| (bytes.start, *order));
    let (mut planted, mut copied) = (String::new(), 0);
    for (bytes, _, text) in edits {
        planted.extend([&source[copied..bytes.start], &text]);
        copied = bytes.end;
    }
    planted + &source[copied..]
}

#[derive(Default)]
struct Finder(Vec<Mutant>);

impl Finder {
    fn add(
        &mut self,
        code: &impl Spanned,
        change: &'static str,
        function: Option<&'static str>,
        operator: Option<Range<usize>>,
    ) {
        let span = code.span();
        let (lines, bytes) = (span.start().line..span.end().line + 1, span.byte_range());
        self.0.push(Mutant { change, lines, bytes, function, operator });
    }

    /// Forces a condition to each of `values`. A chain of conditions has its links forced instead.
    fn condition(&mut self, code: &Expr, values: &[bool]) {
        if !matches!(code, Expr::Let(_)) && deciding_value(code).is_none() {
            for value in values {
                let (change, function) =
                    if *value { ("always true", "always") } else { ("never true", "never") };
                self.add(code, change, Some(function), None);
            }
        }
        self.inside(code);
    }

    fn inside(&mut self, code: &Expr) {
        match (code, deciding_value(code)) {
            (Expr::Binary(chain), Some(value)) => {
                self.condition(&chain.left, &[!value]);
                self.condition(&chain.right, &[!value]);
            }
            (Expr::If(branch), _) => {
                self.condition(&branch.cond, &[true, false]);
                self.visit_block(&branch.then_branch);
                branch.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            _ => {
                self.operation(code);
                visit::visit_expr(self, code);
            }
        }
    }

    fn operation(&mut self, code: &Expr) {
        let (change, function, operator) = match code {
            Expr::Binary(binary) => {
                let (change, function) = match binary.op {
                    BinOp::Lt(_) => ("< becomes <=", "less"),
                    BinOp::Gt(_) => ("> becomes >=", "greater"),
                    BinOp::Le(_) => ("<= becomes <", "at_most"),
                    BinOp::Ge(_) => (">= becomes >", "at_least"),
                    BinOp::Add(_) => ("+ becomes -", "plus"),
                    BinOp::Sub(_) => ("- becomes +", "minus"),
                    BinOp::Mul(_) => ("* becomes /", "times"),
                    BinOp::Div(_) => ("/ becomes *", "over"),
                    _ => return,
                };
                (change, function, binary.op.span().byte_range())
            }
            Expr::MethodCall(call) if call.args.len() == 1 => {
                let Some(name) = ["min", "max"].into_iter().find(|name| call.method == name) else {
                    return;
                };
                let open = call.paren_token.span.open().byte_range();
                ("bound dropped", name, call.dot_token.span.byte_range().start..open.end)
            }
            _ => return,
        };
        self.add(code, change, Some(function), Some(operator));
    }
}

/// For `&&` and `||`, the value of a link that decides the whole.
fn deciding_value(code: &Expr) -> Option<bool> {
    match code {
        Expr::Binary(syn::ExprBinary { op: BinOp::And(_), .. }) => Some(false),
        Expr::Binary(syn::ExprBinary { op: BinOp::Or(_), .. }) => Some(true),
        _ => None,
    }
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, code: &Expr) {
        use BinOp::{Eq, Ge, Gt, Le, Lt, Ne};
        let is_condition = match code {
            Expr::Binary(it) => matches!(it.op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_)),
            Expr::Unary(it) => matches!(it.op, UnOp::Not(_)),
            _ => false,
        };
        self.condition(code, if is_condition { &[true, false] } else { &[] });
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if let Stmt::Expr(
            Expr::Call(_) | Expr::MethodCall(_) | Expr::Assign(_) | Expr::Binary(_) | Expr::Try(_),
            Some(_),
        ) = statement
        {
            self.add(statement, "skipped", None, None);
        }
        visit::visit_stmt(self, statement);
    }

    // A switch cannot be read in a constant or a type, and the modules inside a file are its tests.
    fn visit_item_const(&mut self, _: &syn::ItemConst) {}
    fn visit_impl_item_const(&mut self, _: &syn::ImplItemConst) {}
    fn visit_type(&mut self, _: &syn::Type) {}
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planted(body: &str) -> String {
        let source = format!("fn f() {{{body}}}");
        let all = plant(&source, find(&source).unwrap().iter().enumerate());
        all["fn f() {".len()..all.len() - 1].replace("crate::mutant::", "")
    }

    #[test]
    fn mutants_nest() {
        assert_eq!(
            planted("if a + 1 < b { é = c.min(d); }"),
            "if always(0, never(1, less(2, plus(3, a , 1) , b))) \
             { if !is_on(4) { é = min(5, c,d); } }"
        );
    }

    #[test]
    fn each_link_of_a_chain_is_taken_out_in_turn() {
        assert_eq!(
            planted("if let Some(a) = b && c && (d || e) {}"),
            "if let Some(a) = b && always(0, c) && always(1, (never(2, d) || never(3, e))) {}"
        );
    }

    #[test]
    fn lines_stay_where_they_are_and_constants_are_left_alone() {
        assert_eq!(planted("a\n.max(\nb)"), "max(0, a\n,\nb)");
        assert_eq!(planted("const A: u8 = 1 + 2;"), "const A: u8 = 1 + 2;");
    }
}
