//! Tells an observer of each call and line of the user's code. These natives exist only in the debugger's realm.

use std::cell::Cell;
use std::cmp::Ordering;

use gyre_engine::{Binding, Cx, Function, Object, Result, binding};
use gyre_loop::code::{Code, Exit, Following, Move, UserFunction, UserScript};
use gyre_loop::{Detail, Site};

use crate::{Runtime, builtins};

const BINDING: Binding =
    binding!("follow", [passes_per_line, is_users, add_script, add_function, enter, line, leave, skip]);

struct Follower {
    limits: Following,
    scripts: Cell<u32>,
    functions: Cell<u32>,
    moves: Cell<usize>,
}

/// Call it before any of the user's code is compiled.
pub(crate) fn start(cx: &mut Cx<'_>, limits: Following) -> Result<()> {
    let (scripts, functions, moves) = Default::default();
    cx.add_state(Follower { limits, scripts, functions, moves });
    cx.attach_debugger(|cx, program| {
        let (exports, natives): (Object, _) = (cx.object()?, cx.instantiate_binding(&BINDING)?);
        let body = builtins::load(cx, "runtime/follow".into())?;
        cx.call(body, ((), exports, (), natives))?;
        let attach: Function = cx.get(exports, "attach")?;
        cx.call(attach, (program,))
    })
}

fn follower<'s>(cx: &Cx<'s>) -> &'s Follower {
    cx.try_state().expect("these natives are only made by `start`")
}

fn tell(cx: &Cx<'_>, code: Code) {
    Runtime::of(cx).seam.note(|| Detail::Code(code));
}

/// Whether there was room for it.
fn tell_move(cx: &Cx<'_>, change: Move) -> Result<bool> {
    let Follower { moves, limits, .. } = follower(cx);
    match moves.replace(moves.get() + 1).cmp(&limits.most_moves) {
        Ordering::Less => tell(cx, Code::Move(change)),
        Ordering::Equal => tell(cx, Code::LimitReached),
        Ordering::Greater => {}
    }
    Ok(moves.get() <= limits.most_moves)
}

fn next_number(count: &Cell<u32>) -> u32 {
    count.replace(count.get() + 1)
}

fn passes_per_line(cx: &mut Cx) -> Result<u32> {
    Ok(follower(cx).limits.passes_per_line)
}

fn is_users(_: &mut Cx, file: Option<String>) -> Result<bool> {
    let site = file.map(|file| Site { file, line: 1, column: 1 });
    Ok(site.is_some_and(|site| !site.is_built_in() && !site.is_in_package()))
}

/// The script's number, if it is to be followed.
fn add_script(cx: &mut Cx, file: String, text: String, first_line: u32) -> Result<Option<u32>> {
    if text.len() > follower(cx).limits.largest_script {
        tell(cx, Code::PassedOver(file));
        return Ok(None);
    }
    tell(cx, Code::Script(UserScript { file, text, first_line }));
    Ok(Some(next_number(&follower(cx).scripts)))
}

fn add_function(cx: &mut Cx, script: u32, name: Option<String>, is_top_level: bool) -> Result<u32> {
    tell(cx, Code::Function(UserFunction { script, name, is_top_level }));
    Ok(next_number(&follower(cx).functions))
}

fn enter(cx: &mut Cx, function: u32, line: u32, column: u32, resumes: Option<u32>) -> Result<bool> {
    tell_move(cx, Move::Enter { function, line, column, resumes })
}

fn line(cx: &mut Cx, line: u32) -> Result<bool> {
    tell_move(cx, Move::Line(line))
}

fn leave(cx: &mut Cx, how: String) -> Result<bool> {
    let exit = match how.as_str() {
        "return" => Exit::Return,
        "throw" => Exit::Throw,
        "await" => Exit::Await,
        "yield" => Exit::Yield,
        _ => Exit::Stop,
    };
    tell_move(cx, Move::Leave(exit))
}

fn skip(cx: &mut Cx, function: u32, line: u32) -> Result<bool> {
    tell_move(cx, Move::Skip { function, line })
}
