//! The engine layer alone, and each function that it reaches by linker name.

use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use gyre_engine::*;

fn with_engine(test: impl FnOnce(&mut Cx<'_>) -> Result<()>) {
    Engine::new(&EngineOptions { stack_size: 1 << 20, ..EngineOptions::default() })
        .unwrap()
        .scope(|cx| test(cx).unwrap());
}

fn eval<'s, T: FromJs<'s>>(cx: &mut Cx<'s>, source: &str) -> Result<T> {
    let value = cx.evaluate(source, Origin::file("test.js"))?;
    T::from_js(cx, value)
}

fn drain(cx: &mut Cx<'_>) -> Result<()> {
    while let Some(job) = cx.next_microtask() {
        cx.run_microtask(job, true)?;
    }
    Ok(())
}

fn aligned(bytes: &[u8]) -> &'static [u8] {
    let space = vec![0; bytes.len() + 4].leak();
    let start = space.as_ptr().align_offset(4);
    space[start..][..bytes.len()].copy_from_slice(bytes);
    &space[start..][..bytes.len()]
}

fn repeat_text(_: &mut Cx, text: String, count: Option<u8>) -> Result<(String, Vec<u8>)> {
    Ok((text.repeat(count.unwrap_or(1).into()), text.into_bytes()))
}

fn byte_count(cx: &mut Cx, bytes: Bytes) -> Result<usize> {
    Ok(bytes.get(cx).len())
}

fn wrap(_: &mut Cx, number: i32) -> Result<Rc<i32>> {
    Ok(Rc::new(number))
}

fn unwrap(_: &mut Cx, number: Rc<i32>) -> Result<i32> {
    Ok(*number)
}

fn faulty(_: &mut Cx) -> Result<()> {
    panic!("on purpose")
}

fn with_natives(source: &str) -> String {
    let mut result = String::new();
    with_engine(|cx| {
        let natives = cx.instantiate_binding(&binding!("test", [repeat_text, byte_count, wrap, unwrap, faulty]))?;
        cx.set(cx.global(), "natives", natives)?;
        result = eval(
            cx,
            &format!("try {{ with (natives) String({source}) }} catch (error) {{ error.name + ' ' + error.code }}"),
        )?;
        Ok(())
    });
    result
}

#[test]
fn natives_convert_arguments_and_results() {
    assert_eq!(with_natives("repeatText('é🙂', 2)"), "é🙂é🙂,195,169,240,159,153,130");
    assert_eq!(with_natives("unwrap(wrap(7))"), "7");
}

#[test]
fn natives_refuse_wrong_types_without_coercing() {
    for call in ["repeatText(1)", "repeatText('a', 256)", "repeatText('a', 1.5)", "unwrap({})", "byteCount([1])"] {
        assert_eq!(with_natives(call), "TypeError ERR_INVALID_ARG_TYPE", "{call}");
    }
}

#[test]
fn a_panic_becomes_an_exception() {
    assert_eq!(with_natives("faulty()"), "Error ERR_INTERNAL_ASSERTION");
}

#[test]
fn a_detached_buffer_is_empty() {
    assert_eq!(
        with_natives(
            "(view = new Uint8Array(500), [byteCount(view), view.buffer.transfer().byteLength, byteCount(view)])"
        ),
        "500,500,0"
    );
}

#[test]
fn every_kind_of_view_and_string_is_read_whole() {
    let classes = "Int8 Uint8 Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 Uint8Clamped BigInt64 BigUint64";
    for class in classes.split(' ') {
        let views = format!(
            "[new {class}Array(3), new {class}Array(new ArrayBuffer(800), 8), \
              new {class}Array(new ArrayBuffer(16, {{ maxByteLength: 32 }}))]"
        );
        assert_eq!(
            with_natives(&format!("{views}.every((view) => natives.byteCount(view) === view.byteLength)")),
            "true"
        );
    }
    let strings = "['a', 'é'.repeat(99), '世', '世'.repeat(99)].flatMap((text) => [text, text + text, text.slice(1)])";
    assert_eq!(with_natives(&format!("{strings}.every((text) => natives.repeatText(text)[0] === text)")), "true");
}

#[test]
fn strings_adopt_their_characters() {
    with_engine(|cx| {
        for length in [0, 1, 30, 100_000] {
            cx.set(cx.global(), "narrow", OwnedChars::Latin1(vec![0xe9; length]))?;
            cx.set(cx.global(), "wide", OwnedChars::Utf16(vec![0x4e16; length]))?;
            cx.collect_garbage();
            assert!(eval::<bool>(cx, &format!("narrow === 'é'.repeat({length}) && wide === '世'.repeat({length})"))?);
        }
        Ok(())
    });
}

#[test]
fn a_view_of_a_buffer_shares_its_bytes_and_is_detached_with_it() {
    with_engine(|cx| {
        let class = eval(cx, "globalThis.Subclass = class extends Uint8Array {}")?;
        cx.set_buffer_class(class)?;
        for (length, is_pinned) in [(8, false), (5000, false), (5000, true)] {
            let whole = cx.buffer(length)?;
            if is_pinned {
                whole.pin(cx);
            }
            let part = cx.buffer_within(whole, 2..7)?.unwrap();
            let inner = cx.buffer_within(part, 1..3)?.unwrap();
            assert!(cx.buffer_within(part, 1..6)?.is_none());
            cx.collect_garbage();
            inner.get_mut(cx).fill(9);
            assert_eq!(whole.get(cx)[..6], [0, 0, 0, 9, 9, 0]);
            cx.set(cx.global(), "inner", inner)?;
            let shape: String =
                eval(cx, "String([inner instanceof Subclass, inner.byteOffset, inner.buffer.byteLength])")?;
            assert_eq!(shape, format!("true,3,{length}"));
            let length_after: u8 = eval(cx, "try { inner.buffer.transfer() } catch {} inner.length")?;
            assert_eq!(length_after, if is_pinned { 2 } else { 0 });
        }
        Ok(())
    });
}

#[test]
fn adopted_bytes_outlive_collections_and_move_to_an_array_buffer() {
    with_engine(|cx| {
        for collections in 0..2 {
            cx.set(cx.global(), "bytes", vec![7u8; 5001])?;
            (0..collections).for_each(|_| cx.collect_garbage());
            cx.scope(|cx| eval::<Value>(cx, "globalThis.moved = new Uint8Array(bytes.buffer.transfer())").map(drop))?;
            cx.collect_garbage();
            assert!(eval::<bool>(cx, "bytes.length === 0 && moved.length === 5001 && moved.every((it) => it === 7)")?);
        }
        Ok(())
    });
}

#[test]
fn plain_data_is_cloned_the_same_as_by_the_engine() {
    with_engine(|cx| {
        let (index_of, none) = (eval(cx, "() => -1")?, eval(cx, "[]")?);
        let wide = "Object.fromEntries(Array.from({ length: 40 }, (_, at) => ['k' + at, [at, { at }]]))";
        for source in ["({ a: 1.5, b: ['é', '世', null], c: new Date(5), d: new Uint8Array(2) })", wide] {
            let original = eval(cx, source)?;
            let (tree, mut serialized) = (Tree::of(cx, original).unwrap(), cx.serialize(original, none, index_of)?);
            cx.collect_garbage();
            let (ours, theirs) = (tree.read(cx)?, cx.deserialize(&mut serialized, none)?);
            cx.set(cx.global(), "ours", ours)?;
            cx.set(cx.global(), "theirs", theirs)?;
            assert_eq!(eval::<String>(cx, "JSON.stringify(ours)")?, eval::<String>(cx, "JSON.stringify(theirs)")?);
        }
        Ok(())
    });
}

#[test]
fn a_trimmed_clone_is_read_whole() {
    with_engine(|cx| {
        let (index_of, none) = (eval(cx, "() => -1")?, eval(cx, "[]")?);
        for length in [1, 100_000] {
            let text = eval(cx, &format!("'a'.repeat({length})"))?;
            let mut serialized = cx.serialize(text, none, index_of)?;
            serialized.trim();
            let copy = cx.deserialize(&mut serialized, none)?;
            assert_eq!(String::from_js(cx, copy)?, "a".repeat(length));
        }
        Ok(())
    });
}

#[test]
fn roots_follow_objects_that_the_collector_moves() {
    with_engine(|cx| {
        let make = |cx: &mut Cx<'_>, n| cx.scope(|cx| eval::<Root>(cx, &format!("({{ n: {n} }})")));
        let roots = (0..100).map(|n| make(cx, n)).collect::<Result<Vec<_>>>()?;
        let local: Object = eval(cx, "({ n: -1 })")?;
        eval::<Value>(cx, "for (let i = 0, kept; i < 1e6; i++) globalThis.kept = [i]")?;
        cx.collect_garbage();
        for (n, root) in (0..).zip(&roots) {
            assert_eq!(cx.get::<i32>(root.get(cx).as_object().unwrap(), "n")?, n);
        }
        assert_eq!(cx.get::<i32>(local, "n")?, -1);
        Ok(())
    });
}

#[test]
fn a_collected_object_drops_its_rust_value() {
    with_engine(|cx| {
        let value = Rc::new(1);
        cx.scope(|cx| value.clone().into_js(cx).map(drop))?;
        cx.collect_garbage();
        assert_eq!(Rc::strong_count(&value), 1);
        Ok(())
    });
}

#[test]
fn bytecode_and_the_self_hosted_cache_load_in_another_engine() {
    let cache = aligned(&Engine::compile_self_hosted().unwrap());
    let mut bytecode = Vec::new();
    with_engine(|cx| {
        cx.compile_to_bytecode("[1, 2].map((n) => n * 3).join()", Origin::file("a.js")).map(|made| bytecode = made)
    });
    Engine::new(&EngineOptions { self_hosted_cache: Some(cache), ..EngineOptions::default() }).unwrap().scope(|cx| {
        let script = cx.load_bytecode(aligned(&bytecode)).unwrap();
        let result = cx.run(&script).unwrap();
        assert_eq!(String::from_js(cx, result).unwrap(), "3,6");
    });
}

#[test]
fn a_caught_value_remembers_where_it_was_thrown() {
    with_engine(|cx| {
        let error = eval::<bool>(cx, "\n\nthrow 1").unwrap_err();
        assert_eq!(cx.catch(error).unwrap().as_number(), Some(1.0));
        assert_eq!(cx.frames(cx.last_throw_site().unwrap())[0].line, 3);
        Ok(())
    });
}

#[test]
fn proxies_are_told_from_other_objects() {
    with_engine(|cx| {
        let objects: Vec<Object> = eval(cx, "[new Proxy([], {}), [], new RangeError(), Map.prototype]")?;
        assert_eq!(
            objects.into_iter().map(|object| cx.class_of(object)).collect::<Vec<_>>(),
            ["Proxy", "Array", "Error", "Object"]
        );
        Ok(())
    });
}

#[test]
fn another_thread_can_stop_a_script() {
    with_engine(|cx| {
        let interrupter = cx.interrupter();
        std::thread::spawn(move || interrupter.terminate());
        assert!(matches!(eval::<Value>(cx, "for (;;) try { for (;;); } catch {}"), Err(Error::Terminated)));
        Ok(())
    });
}

struct Channel(mpsc::Sender<Option<EngineTask>>);

impl TaskQueue for Channel {
    fn post(&self, task: EngineTask, _: Duration) -> Result<(), EngineTask> {
        self.0.send(Some(task)).map_err(|refused| refused.0.unwrap())
    }

    fn started(&self, _: &Cx<'_>) {
        self.0.send(None).unwrap();
    }

    fn finished(&self) {}
}

#[test]
fn compilations_hold_the_loop_and_atomic_waits_do_not() {
    with_engine(|cx| {
        let (sender, events) = mpsc::channel();
        cx.set_task_queue(Box::new(Channel(sender)));
        eval::<Value>(
            cx,
            "Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1).value.then((how) => { waited = how })",
        )?;
        events.recv().unwrap().expect("no start is reported").run(cx);
        while let Ok(Some(task)) = events.try_recv() {
            task.run(cx);
        }
        eval::<Value>(
            cx,
            "WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])).then(() => { compiled = true })",
        )?;
        assert!(events.recv().unwrap().is_none());
        events.recv().unwrap().unwrap().run(cx);
        drain(cx)?;
        assert_eq!(eval::<String>(cx, "waited + ' ' + compiled")?, "timed-out true");
        Ok(())
    });
}
