//! Gives the functions of a built-in module their module's constants through global lexical bindings.
//!
//! The engine's compiler folds a global binding that has not changed, but loads and checks a variable of an enclosing
//! function at each use. Flags, helpers and imports are all such variables, and folding them halves the time of
//! stream-pipeline and events-emit. `const A = 1; function f() { return A; }` in module 7 becomes
//! `const A = 1; A·7 = A; function f() { return A·7; }`, beside a global `let A·7`.
//!
//! Nothing lists lexical bindings, but a script that spells such a name reaches it. So pages never get this form.

use std::collections::{BTreeSet, HashMap};

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    ArrowFunctionExpression, BindingIdentifier, Function, IdentifierReference, ObjectProperty, Statement,
    VariableDeclarationKind,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::scope::ScopeFlags;

pub struct Promoted {
    /// Goes in the global scope.
    pub declaration: String,
    /// The module's source, with every line where it was.
    pub body: String,
}

/// `number` keeps this module's names apart from those of all others.
pub fn promote(source: &str, number: usize) -> Promoted {
    let allocator = Allocator::default();
    let program = Parser::new(&allocator, source, SourceType::cjs()).parse().program;
    let mut names = Names::default();
    let mut constants = Vec::new();
    for statement in &program.body {
        names.enter(statement);
        constants.extend(constants_of(statement));
    }

    let alias = |name: &str| format!("{name}·{number}");
    let (mut insertions, mut used) = (Vec::new(), BTreeSet::new());
    for usage in &names.uses {
        if constants.iter().any(|&(name, _)| name == usage.name) && !names.may_shadow(usage) {
            let text = if usage.is_shorthand { format!(": {}", alias(usage.name)) } else { alias("") };
            insertions.push((usage.span.end, text));
            used.insert(usage.name);
        }
    }
    constants.retain(|(name, _)| used.contains(name));
    insertions.extend(constants.iter().map(|&(name, ready)| (ready, format!(";{} = {name};", alias(name)))));
    insertions.sort_by_key(|&(offset, _)| offset);

    let (mut body, mut copied) = (String::new(), 0);
    for (offset, text) in insertions {
        body.extend([&source[copied..offset as usize], &text]);
        copied = offset as usize;
    }
    let declaration = used.iter().map(|name| format!("let {};", alias(name))).collect();
    Promoted { declaration, body: body + &source[copied..] }
}

/// The names that a top-level statement binds for good, each with the offset from which it has its value.
fn constants_of<'a>(statement: &Statement<'a>) -> Vec<(&'a str, u32)> {
    let (bindings, ready) = match statement {
        Statement::FunctionDeclaration(function) => (function.id.iter().collect(), 0),
        Statement::ClassDeclaration(class) => (class.id.iter().collect(), class.span.end),
        Statement::VariableDeclaration(declaration) => match declaration.declarations.as_slice() {
            [only] if declaration.kind == VariableDeclarationKind::Const => {
                (only.id.get_binding_identifiers(), declaration.span.end)
            }
            _ => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    bindings.into_iter().map(|binding| (binding.name.as_str(), ready)).collect()
}

/// A name that is read inside a function.
struct Usage<'a> {
    name: &'a str,
    span: Span,
    is_shorthand: bool,
}

/// Scopes are judged coarsely, since a use that is left alone is only slower: a binding counts for the whole of the
/// outermost function around it, or else for its whole top-level statement.
#[derive(Default)]
struct Names<'a> {
    scopes: HashMap<&'a str, Vec<Span>>,
    uses: Vec<Usage<'a>>,
    statement: Span,
    function: Option<Span>,
}

impl<'a> Names<'a> {
    fn enter(&mut self, statement: &Statement<'a>) {
        self.statement = statement.span();
        self.visit_statement(statement);
    }

    fn may_shadow(&self, usage: &Usage<'_>) -> bool {
        self.scopes.get(usage.name).into_iter().flatten().any(|scope| scope.contains_inclusive(usage.span))
    }

    fn within_function(&mut self, span: Span, walk: impl FnOnce(&mut Self)) {
        let outer = self.function;
        self.function = outer.or(Some(span));
        walk(self);
        self.function = outer;
    }
}

impl<'a> Visit<'a> for Names<'a> {
    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.within_function(function.span, |names| walk::walk_function(names, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.within_function(arrow.span, |names| walk::walk_arrow_function_expression(names, arrow));
    }

    fn visit_binding_identifier(&mut self, binding: &BindingIdentifier<'a>) {
        self.scopes.entry(binding.name.as_str()).or_default().push(self.function.unwrap_or(self.statement));
    }

    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        if self.function.is_some() {
            self.uses.push(Usage { name: reference.name.as_str(), span: reference.span, is_shorthand: false });
        }
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        walk::walk_object_property(self, property);
        if let Some(usage) = self.uses.last_mut().filter(|usage| property.shorthand && usage.span == property.span) {
            usage.is_shorthand = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::promote;

    #[test]
    fn functions_read_constants_through_their_aliases() {
        let promoted = promote("const { a, b } = m;\nfunction f() { return { a, c: g(a) }; }\nfunction g() {}", 7);
        assert_eq!(promoted.declaration, "let a·7;let g·7;");
        assert_eq!(
            promoted.body,
            ";g·7 = g;const { a, b } = m;;a·7 = a;\nfunction f() { return { a: a·7, c: g·7(a·7) }; }\nfunction g() {}"
        );
    }

    #[test]
    fn variables_and_shadowed_names_are_left_alone() {
        let source =
            "const a = 1; let b = a;\nf((a) => a + b);\nfor (const a of c) f(() => a);\nclass D { m() { D; } }";
        assert_eq!(promote(source, 7).body, source);
    }
}
