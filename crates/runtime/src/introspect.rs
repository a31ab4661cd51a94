//! The engine's view of objects, for `util.inspect` and `util.types`.

use gyre_engine::{Binding, Cx, Object, Pinned, Promise, PromiseState, Result, Value, binding};

pub(crate) const BINDING: Binding = binding!(
    pure "introspect",
    [
        class_of,
        promise_state,
        promise_result,
        is_handled,
        mark_handled,
        proxy_parts,
        iterator_state,
        weak_keys,
        own_non_index_keys
    ]
);

fn class_of(cx: &mut Cx, value: Value) -> Result<Option<Pinned>> {
    Ok(value.as_object().map(|object| Pinned(cx.class_of(object))))
}

fn promise_state(cx: &mut Cx, promise: Promise) -> Result<i32> {
    Ok(match promise.state(cx)? {
        PromiseState::Pending => 0,
        PromiseState::Fulfilled(_) => 1,
        PromiseState::Rejected(_) => 2,
    })
}

fn promise_result<'s>(cx: &mut Cx<'s>, promise: Promise) -> Result<Value<'s>> {
    Ok(match promise.state(cx)? {
        PromiseState::Pending => Value::UNDEFINED,
        PromiseState::Fulfilled(result) | PromiseState::Rejected(result) => result,
    })
}

fn is_handled(cx: &mut Cx, promise: Promise) -> Result<bool> {
    Ok(promise.is_handled(cx))
}

fn mark_handled(cx: &mut Cx, promise: Promise) -> Result<()> {
    promise.mark_handled(cx)
}

fn proxy_parts<'s>(cx: &mut Cx<'s>, proxy: Object) -> Result<Option<(Value<'s>, Value<'s>)>> {
    Ok(cx.proxy_parts(proxy))
}

fn iterator_state<'s>(cx: &mut Cx<'s>, iterator: Object) -> Result<Option<(Value<'s>, Value<'s>, Value<'s>)>> {
    Ok(cx.iterator_state(iterator))
}

fn weak_keys<'s>(cx: &mut Cx<'s>, collection: Object) -> Result<Option<Object<'s>>> {
    cx.weak_keys(collection)
}

fn own_non_index_keys<'s>(cx: &mut Cx<'s>, object: Object, include_hidden: Option<bool>) -> Result<Vec<Value<'s>>> {
    cx.own_non_index_keys(object, include_hidden == Some(true))
}
