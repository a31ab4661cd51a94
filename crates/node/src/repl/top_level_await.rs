//! Puts an input that uses `await` into an async function, while its declarations stay global:
//! `const a = await b; a` becomes `let a; (async () => { void (a = await b); return { value: (a) }; })()`.

use oxc_ast::ast::{
    ArrowFunctionExpression, AwaitExpression, Class, ForOfStatement, ForStatementLeft, Function, Program, Statement,
    VariableDeclaration,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

#[derive(Default)]
struct Rewrite {
    awaits: bool,
    /// Goes before the function.
    declarations: String,
    /// Goes at the start of its body.
    prologue: String,
    replacements: Vec<(Span, String)>,
}

impl Rewrite {
    fn insert(&mut self, offset: u32, text: impl Into<String>) {
        self.replacements.push((Span::empty(offset), text.into()));
    }

    /// Declares the variables outside the function, and leaves `before`, the declarators and `after` in their place.
    fn hoist(&mut self, declaration: &VariableDeclaration, before: &str, after: &str) {
        let declarators = &declaration.declarations;
        let (Some(first), Some(last)) = (declarators.first(), declarators.last()) else { return };
        let keyword = if declaration.kind.is_var() { "var" } else { "let" };
        for binding in declarators.iter().flat_map(|declarator| declarator.id.get_binding_identifiers()) {
            self.declarations += &format!("{keyword} {}; ", binding.name);
        }
        self.replacements.push((Span::new(declaration.span.start, first.span.start), before.into()));
        self.insert(last.span.end, after);
    }

    fn hoist_function(&mut self, function: &Function) {
        let Some(id) = &function.id else { return };
        self.prologue += &format!("globalThis.{0} = {0}; ", id.name);
    }

    fn hoist_class(&mut self, class: &Class) {
        let Some(id) = &class.id else { return };
        self.declarations += &format!("let {}; ", id.name);
        self.insert(class.span.start, format!("{} = ", id.name));
        self.insert(class.span.end, ";");
    }

    fn apply(mut self, source: &str) -> String {
        self.replacements.sort_by_key(|(span, _)| span.start);
        let mut script = format!("{}(async () => {{ {}", self.declarations, self.prologue);
        let mut copied = 0;
        for (span, text) in &self.replacements {
            script += &source[copied..span.start as usize];
            script += text;
            copied = span.end as usize;
        }
        script + &source[copied..] + "\n})()"
    }
}

/// Looks for `await` and `var` outside functions.
impl<'a> Visit<'a> for Rewrite {
    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}

    fn visit_await_expression(&mut self, _: &AwaitExpression<'a>) {
        self.awaits = true;
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        self.awaits |= statement.r#await;
        walk::walk_for_of_statement(self, statement);
    }

    fn visit_for_statement_left(&mut self, left: &ForStatementLeft<'a>) {
        match left {
            ForStatementLeft::VariableDeclaration(variables) if variables.kind.is_var() => {
                self.hoist(variables, "", "")
            }
            _ => walk::walk_for_statement_left(self, left),
        }
    }

    fn visit_variable_declaration(&mut self, variables: &VariableDeclaration<'a>) {
        self.awaits |= variables.kind.is_await_using();
        if variables.kind.is_var() {
            self.hoist(variables, "void (", ")");
        }
        walk::walk_variable_declaration(self, variables);
    }
}

/// `None` if the program awaits nothing at its top level.
pub(super) fn rewrite(program: &Program) -> Option<String> {
    let mut rewrite = Rewrite::default();
    for statement in &program.body {
        rewrite.visit_statement(statement);
        match statement {
            Statement::VariableDeclaration(variables) if !variables.kind.is_var() && !variables.kind.is_using() => {
                rewrite.hoist(variables, "void (", ")");
            }
            Statement::FunctionDeclaration(function) => rewrite.hoist_function(function),
            Statement::ClassDeclaration(class) => rewrite.hoist_class(class),
            _ => {}
        }
    }
    if let Some(Statement::ExpressionStatement(last)) = program.body.last() {
        rewrite.insert(last.span.start, "return { value: (");
        rewrite.insert(last.expression.span().end, ") }");
    }
    rewrite.awaits.then(|| rewrite.apply(program.source_text))
}
