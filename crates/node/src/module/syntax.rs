//! What the engine does not tell about a module before it runs.

use gyre_engine::{Cx, Result};
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_parser::Parser;
use oxc_span::SourceType;

use crate::parser_stack;

#[derive(Default)]
struct AwaitFinder {
    function_depth: usize,
    has_found: bool,
}

impl<'a> Visit<'a> for AwaitFinder {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.has_found |= self.function_depth == 0
            && match node {
                AstKind::AwaitExpression(_) => true,
                AstKind::ForOfStatement(statement) => statement.r#await,
                AstKind::VariableDeclaration(declaration) => declaration.kind.is_await_using(),
                _ => false,
            };
        self.function_depth += usize::from(node.is_function_like());
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.function_depth -= usize::from(node.is_function_like());
    }
}

pub(super) fn has_top_level_await(_: &mut Cx, source: String) -> Result<bool> {
    parser_stack::run(&source, || {
        let (allocator, mut finder) = (Allocator::default(), AwaitFinder::default());
        finder.visit_program(&Parser::new(&allocator, &source, SourceType::mjs()).parse().program);
        finder.has_found
    })
}
