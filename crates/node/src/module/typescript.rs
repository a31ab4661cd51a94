//! TypeScript to JavaScript by writing spaces over the types, so that every line and column stays where it was.
//! Syntax that would need generated code is refused, as in Node.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType, Span};

const KEEP: u8 = 0;
const MODIFIERS: [&str; 6] = ["public", "protected", "private", "readonly", "override", "abstract"];

#[derive(Debug, PartialEq)]
pub(super) struct Refusal {
    pub code: &'static str,
    pub message: String,
    pub offset: usize,
}

pub(super) fn strip(source: &str) -> Result<String, Refusal> {
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, source, SourceType::ts()).with_options(options).parse();
    if let Some(fault) = parsed.diagnostics.iter().next() {
        let offset = fault.labels.iter().next().map_or(0, |label| label.offset() as usize);
        return Err(Refusal { code: "ERR_INVALID_TYPESCRIPT_SYNTAX", message: fault.message.to_string(), offset });
    }
    let mut stripper = Stripper { source, code: source.into(), edits: vec![KEEP; source.len()], refusal: None };
    for comment in &parsed.program.comments {
        stripper.code[comment.span.start as usize..comment.span.end as usize].fill(b' ');
    }
    stripper.visit_program(&parsed.program);
    if let Some(refusal) = stripper.refusal {
        return Err(refusal);
    }
    let mut stripped = String::with_capacity(source.len());
    for (index, character) in source.char_indices() {
        match stripper.edits[index] {
            edit if edit == KEEP || is_line_end(character) => stripped.push(character),
            edit => {
                stripped.extend(std::iter::once(char::from(edit)).chain((character.len_utf16() == 2).then_some(' ')))
            }
        }
    }
    Ok(stripped)
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

struct Stripper<'a> {
    source: &'a str,
    /// The source with its comments blanked, for finding the tokens that the tree gives no position for.
    code: Vec<u8>,
    /// For each byte, `KEEP` or what to write instead.
    edits: Vec<u8>,
    refusal: Option<Refusal>,
}

impl Stripper<'_> {
    fn blank(&mut self, span: Span) {
        self.edits[span.start as usize..span.end as usize].fill(b' ');
    }

    /// Writes over the character that starts at or spans this offset.
    fn put(&mut self, offset: u32, byte: u8) {
        let start = self.code[..=offset as usize].iter().rposition(|byte| byte & 0xc0 != 0x80).unwrap_or(0);
        self.edits[start] = byte;
    }

    fn text(&self, start: u32, end: u32) -> &[u8] {
        self.code.get(start as usize..end as usize).unwrap_or_default()
    }

    fn spans_lines(&self, start: u32, end: u32) -> bool {
        self.source.get(start as usize..end as usize).is_some_and(|text| text.contains(is_line_end))
    }

    fn refuse(&mut self, span: Span, what: &str) {
        let message = format!("TypeScript {what} is not supported in strip-only mode");
        self.refusal.get_or_insert(Refusal {
            code: "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX",
            message,
            offset: span.start as usize,
        });
    }

    /// Blanks the next token after `offset`, passing over closing brackets, if it is one of `marks`.
    fn blank_mark(&mut self, offset: u32, marks: &[u8]) {
        let rest = &self.code[offset as usize..];
        if let Some(gap) = rest.iter().position(|&byte| byte.is_ascii_graphic() && byte != b']')
            && marks.contains(&rest[gap])
        {
            self.edits[offset as usize + gap] = b' ';
        }
    }

    /// For an item of a list.
    fn blank_with_comma(&mut self, span: Span) {
        self.blank(span);
        self.blank_mark(span.end, b",");
    }

    fn blank_modifiers(&mut self, start: u32, end: u32) {
        for modifier in MODIFIERS {
            if let Some(at) = memchr::memmem::find(self.text(start, end), modifier.as_bytes()) {
                self.blank(Span::sized(start + at as u32, modifier.len() as u32));
            }
        }
    }

    /// What is blanked may have kept its neighbours apart, and then a semicolon takes over.
    fn separate(&mut self, span: Span) {
        let is_first = matches!(self.text(0, span.start).trim_ascii_end().last(), None | Some(b';' | b'{'));
        let (first, last) = (self.edits[span.start as usize], self.edits[span.end as usize - 1]);
        if first == b' ' && !is_first {
            self.put(span.start, b';');
        } else if first == KEEP && last == b' ' {
            self.put(span.end - 1, b';');
        }
    }

    fn member(&mut self, span: Span, key: &PropertyKey<'_>, is_marked: bool) {
        self.blank_modifiers(span.start, key.span().start);
        if is_marked {
            self.blank_mark(key.span().end, b"?!");
        }
    }

    fn class(&mut self, class: &Class<'_>) {
        if class.r#abstract {
            let name = class.id.as_ref().map_or(class.body.span.start, |name| name.span.start);
            self.blank_modifiers(class.span.start, name.min(class.span.start + "abstract".len() as u32));
        }
        if let (Some(first), Some(last)) = (class.implements.first(), class.implements.last())
            && let Some(keyword) = memchr::memmem::rfind(self.text(0, first.span.start), b"implements")
        {
            self.blank(Span::new(keyword as u32, last.span.end));
        }
    }

    /// No line may end between `async` or `return` and the `(`, nor between the `)` and the arrow.
    fn keep_arrow_together(&mut self, arrow: &ArrowFunctionExpression<'_>) {
        let Span { start: open, end: after_close, .. } = arrow.params.span;
        if let Some(generics) = &arrow.type_parameters
            && self.spans_lines(generics.span.start, open)
        {
            self.put(generics.span.start, b'(');
            self.put(open, b' ');
        }
        if let Some(returned) = &arrow.return_type
            && self.spans_lines(after_close, returned.span.end)
        {
            self.put(after_close - 1, b' ');
            self.put(returned.span.end - 1, b')');
        }
    }
}

fn is_erased(statement: &Statement<'_>) -> bool {
    match statement {
        Statement::ImportDeclaration(import) => import.import_kind.is_type(),
        Statement::ExportNamedDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportFromDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportAllDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportDeclaration(export) => is_erased_declaration(&export.declaration),
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => true,
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
            _ => false,
        },
        Statement::TSNamespaceExportDeclaration(_) => true,
        other => other.as_declaration().is_some_and(is_erased_declaration),
    }
}

fn is_erased_declaration(declaration: &Declaration<'_>) -> bool {
    declaration.declare()
        || match declaration {
            Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => true,
            Declaration::FunctionDeclaration(function) => function.body.is_none(),
            Declaration::TSImportEqualsDeclaration(import) => import.import_kind.is_type(),
            Declaration::TSNamespaceDeclaration(namespace) => has_only_types(namespace),
            _ => false,
        }
}

fn has_only_types(namespace: &TSNamespaceDeclaration<'_>) -> bool {
    match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => has_only_types(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().all(is_erased),
    }
}

fn is_erased_member(member: &ClassElement<'_>) -> bool {
    match member {
        ClassElement::TSIndexSignature(_) => true,
        ClassElement::MethodDefinition(method) => method.value.body.is_none(),
        ClassElement::PropertyDefinition(property) if property.declare => true,
        other => other.is_abstract(),
    }
}

impl<'a> Visit<'a> for Stripper<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::TSAsExpression(it) => self.blank(Span::new(it.expression.span().end, it.span.end)),
            AstKind::TSSatisfiesExpression(it) => self.blank(Span::new(it.expression.span().end, it.span.end)),
            AstKind::TSNonNullExpression(it) => self.blank(Span::new(it.expression.span().end, it.span.end)),
            AstKind::TSThisParameter(it) => self.blank_with_comma(it.span),
            AstKind::ImportSpecifier(it) if it.import_kind.is_type() => self.blank_with_comma(it.span),
            AstKind::ExportSpecifier(it) if it.export_kind.is_type() => self.blank_with_comma(it.span),
            AstKind::VariableDeclarator(it) if it.definite => self.blank_mark(it.id.span().end, b"!"),
            AstKind::FormalParameter(it) if it.has_modifier() => self.refuse(it.span, "parameter property"),
            AstKind::FormalParameter(it) if it.optional => self.blank_mark(it.pattern.span().end, b"?"),
            AstKind::Class(it) => self.class(it),
            AstKind::MethodDefinition(it) => self.member(it.span, &it.key, it.optional),
            AstKind::PropertyDefinition(it) => self.member(it.span, &it.key, it.optional || it.definite),
            AstKind::TSEnumDeclaration(it) => self.refuse(it.span, "enum"),
            AstKind::TSNamespaceDeclaration(it) => self.refuse(it.span, "namespace declaration"),
            AstKind::TSImportEqualsDeclaration(it) => self.refuse(it.span, "import equals declaration"),
            AstKind::TSExportAssignment(it) => self.refuse(it.span, "export assignment"),
            AstKind::TSTypeAssertion(it) => self.refuse(it.span, "angle-bracket type assertion"),
            _ => {}
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if let AstKind::ArrowFunctionExpression(arrow) = node {
            self.keep_arrow_together(arrow);
        }
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        if is_erased(statement) {
            self.blank(statement.span())
        } else {
            walk::walk_statement(self, statement)
        }
        self.separate(statement.span());
    }

    fn visit_class_element(&mut self, member: &ClassElement<'a>) {
        if is_erased_member(member) {
            self.blank(member.span())
        } else {
            walk::walk_class_element(self, member)
        }
        self.separate(member.span());
        // `private get: T` must not become the keyword of the next member's getter.
        if self.edits[member.span().end as usize - 1] == b' ' {
            self.put(member.span().end - 1, b';');
        }
    }

    fn visit_ts_type_annotation(&mut self, annotation: &TSTypeAnnotation<'a>) {
        self.blank(annotation.span);
    }

    fn visit_ts_type_parameter_declaration(&mut self, parameters: &TSTypeParameterDeclaration<'a>) {
        self.blank(parameters.span);
    }

    fn visit_ts_type_parameter_instantiation(&mut self, arguments: &TSTypeParameterInstantiation<'a>) {
        self.blank(arguments.span);
    }

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Statements with the parts to be erased between « and ».
    const PIECES: &[&str] = &[
        "«type Größe<T> = { a: T };»",
        "«interface I { m(): void }»",
        "let a«: Map<string, '🙂'>» = 1 «as /* as */ number»;",
        "function f«<T>»(«this: T,» b«?: T», ...c«: T[]»)«: void» { return b«!».c; }",
        "«declare const d: number;»",
        "import { «type A,» B } from 'x';",
        "«abstract» class K«<T>» extends L«<T>» «implements M, N» { «private readonly» x«?: T» = 1; «abstract m(): T;» }",
        "g«<string>»(h «satisfies H»);",
        "const s = 'a: b as c';",
        "let e\u{a0}«!: T»;",
    ];

    fn without_spaces_and_semicolons(text: &str) -> String {
        text.replace([' ', ';'], "")
    }

    #[test]
    fn an_arrow_stays_beside_its_parameters_across_any_line_end() {
        for gap in ["\n", "\r", "\u{2028}", "/*\n*/"] {
            assert!(strip(&format!("(a):{gap}T => a")).unwrap().ends_with(") => a"), "{gap:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn erases_exactly_the_types_and_moves_nothing(
            pieces in prop::collection::vec(prop::sample::select(PIECES), 0..8),
            line_end in prop::sample::select(&["\n", "\r\n", " "][..]),
        ) {
            let marked = pieces.join(line_end);
            let source = marked.replace(['«', '»'], "");
            let kept: String = marked.split(['«', '»']).step_by(2).collect();
            let stripped = strip(&source).unwrap();
            prop_assert_eq!(without_spaces_and_semicolons(&stripped), without_spaces_and_semicolons(&kept));
            let widths = |text: &str| text.lines().map(|line| line.encode_utf16().count()).collect::<Vec<_>>();
            prop_assert_eq!(widths(&stripped), widths(&source));
        }

        #[test]
        fn damaged_text_never_panics(piece in prop::sample::select(PIECES), cut in 0..100usize, noise in "[ -~é\n]{0,4}") {
            let source = piece.replace(['«', '»'], "");
            let (head, tail) = source.split_at(source.floor_char_boundary(cut));
            let damaged = [head, &noise, tail].concat();
            if let Err(refusal) = strip(&damaged) {
                prop_assert!(refusal.offset <= damaged.len());
            }
        }
    }
}
