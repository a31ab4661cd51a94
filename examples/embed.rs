//! Runs a script that calls Rust, one turn at a time on a virtual clock: `cargo run --example embed`.

use std::cell::Cell;
use std::rc::Rc;

use gyre::{Event, Json, Kind, Program};
use serde::Deserialize;

const SCRIPT: &str = r"
    const { setTimeout: sleep } = require('node:timers/promises');

    async function deliver(address) {
      for (let attempt = 1; ; attempt++) {
        try {
          return { receipt: await send(address, attempt), attempts: attempt };
        } catch (error) {
          log(error.message);
          await sleep(attempt * 3_600_000);
        }
      }
    }
";

#[derive(Deserialize)]
struct Delivery {
    receipt: String,
    attempts: u32,
}

async fn send(address: String, attempt: u32) -> Result<String, String> {
    if attempt < 3 { Err(format!("{address} does not answer")) } else { Ok(format!("sent to {address}")) }
}

fn main() -> Result<(), gyre::Error> {
    let timers = Rc::new(Cell::new(0));
    let counted = timers.clone();
    let mut runtime = Program::source(SCRIPT)
        .function("log", |text: String| println!("script: {text}"))
        .async_function("send", send)
        .virtual_time()
        .on_event(move |_, event| {
            if let Event::Scheduled { kind: Kind::Timer, .. } = event {
                counted.update(|count| count + 1);
            }
        })
        .start()?;

    let Json(Delivery { receipt, attempts }) = runtime.call("deliver", ("depot",))?;
    let hours = runtime.now().as_secs() / 3600;
    println!("{receipt} after {attempts} attempts, {} timers and {hours} hours", timers.get());

    runtime.eval::<()>("setImmediate(() => log('one')); setTimeout(() => log('two'), 5000)")?;
    while runtime.turn() {
        println!("a turn has ended, and the loop is alive");
    }
    println!("exit status {}", runtime.run());
    Ok(())
}
