//! The page's handler, for a worker to call.

use std::time::Duration;

use js_sys::Function;
use tabiya_search::Clock;
use tabiya_web::{Message, Surroundings};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// It started at this reading of `performance.now()`.
struct Stopwatch(f64);

impl Clock for Stopwatch {
    fn elapsed(&self) -> Duration {
        Duration::from_secs_f64((now() - self.0).max(0.0) / 1000.0)
    }
}

/// Answers the messages of `protocol.d.ts`.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Handler(pub(crate) tabiya_web::Handler);

#[wasm_bindgen]
impl Handler {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Handler {
        Handler::default()
    }

    /// The last reply to a message. `send` is called with those before it.
    pub fn reply(
        &mut self,
        message: &str,
        #[wasm_bindgen(unchecked_param_type = "(reply: string) => void")] send: &Function,
    ) -> String {
        let stopwatch = Stopwatch(now());
        let send = |reply: String| drop(send.call1(&JsValue::NULL, &reply.into()));
        match Message::parse(message) {
            Ok(message) => {
                self.0.reply(message, Surroundings::new(&stopwatch).with_progress(&send))
            }
            Err(refusal) => refusal,
        }
    }
}
