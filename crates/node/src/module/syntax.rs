//! What the engine does not tell about a module before it runs.

use gyre_engine::{Cx, Result};
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_parser::Parser;
use oxc_span::SourceType;

/// The parser recurses and has no limit of its own, so its stack is sized to the worst that the text could hold.
pub(super) fn with_parser_stack<R: Send>(source: &str, parse: impl FnOnce() -> R + Send) -> Result<R> {
    const BYTES_PER_CHARACTER: usize = if cfg!(debug_assertions) { 16 << 10 } else { 2 << 10 };
    const MOST: usize = 8 << 30;
    let builder = std::thread::Builder::new().stack_size((source.len() * BYTES_PER_CHARACTER).clamp(1 << 20, MOST));
    let parsed = std::thread::scope(|scope| builder.spawn_scoped(scope, parse).ok()?.join().ok());
    parsed.ok_or_else(|| gyre_engine::Error::range_error("There is not enough memory to parse the source"))
}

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
                AstKind::VariableDeclaration(declaration) => declaration.kind.is_await(),
                _ => false,
            };
        self.function_depth += usize::from(node.is_function_like());
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.function_depth -= usize::from(node.is_function_like());
    }
}

pub(super) fn has_top_level_await(_: &mut Cx, source: String) -> Result<bool> {
    with_parser_stack(&source, || {
        let (allocator, mut finder) = (Allocator::default(), AwaitFinder::default());
        finder.visit_program(&Parser::new(&allocator, &source, SourceType::mjs()).parse().program);
        finder.has_found
    })
}
