//! CSS syntax: splits a style sheet or a `style` attribute into its rules and declarations. Values stay text.

use cssparser::color::{parse_hash_color, parse_named_color};
use cssparser::{Parser, Token};
use gyre_engine::{Binding, Cx, Result, binding};

pub(crate) const BINDING: Binding = binding!("style", [split, escape, serialize_color]);

/// Each item is what precedes its `{}` block or its semicolon, without comments, and the block's contents if it has one.
fn split(_: &mut Cx, text: String) -> Result<Vec<(String, Option<String>)>> {
    let mut parser = Parser::new(&text);
    let (mut items, mut head) = (Vec::new(), String::new());
    loop {
        let start = parser.position();
        let token = parser.next_including_whitespace_and_comments().ok().cloned();
        match token {
            None | Some(Token::Semicolon) => items.push((std::mem::take(&mut head), None)),
            Some(Token::Comment(_) | Token::CDO | Token::CDC) => {}
            Some(Token::WhiteSpace(_)) => head.push(' '),
            Some(Token::CurlyBracketBlock) => {
                let contents = block_contents(&mut parser);
                items.push((std::mem::take(&mut head), Some(contents.into())));
            }
            Some(Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock) => {
                block_contents(&mut parser);
                head += parser.slice_from(start);
            }
            Some(_) => head += parser.slice_from(start),
        }
        if token.is_none() {
            return Ok(items);
        }
    }
}

/// Empty if blocks are nested beyond the parser's limit.
fn block_contents<'i>(parser: &mut Parser<'i>) -> &'i str {
    let contents = parser.parse_nested_block::<_, _, ()>(|inner| {
        let start = inner.position();
        while inner.next_including_whitespace_and_comments().is_ok() {}
        Ok(inner.slice_from(start))
    });
    contents.unwrap_or_default()
}

/// A named or hexadecimal colour as `rgb()` or `rgba()`.
fn serialize_color(_: &mut Cx, text: String) -> Result<Option<String>> {
    let opaque = || parse_named_color(&text).map(|(red, green, blue)| (red, green, blue, 1.0));
    let color = text.strip_prefix('#').map_or_else(opaque, |digits| parse_hash_color(digits.as_bytes()));
    Ok(color.ok().map(|(red, green, blue, alpha)| match alpha {
        1.0 => format!("rgb({red}, {green}, {blue})"),
        _ => format!("rgba({red}, {green}, {blue}, {})", (alpha * 100.0).round() / 100.0),
    }))
}

fn escape(_: &mut Cx, identifier: String) -> Result<String> {
    let mut escaped = String::new();
    // Writing to a string cannot fail.
    let _ = cssparser::serialize_identifier(&identifier, &mut escaped);
    Ok(escaped)
}
