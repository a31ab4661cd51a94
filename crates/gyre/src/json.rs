//! Values that cross between Rust and JavaScript as JSON.

use gyre_engine::{Cx, Error, FromJs, Function, IntoJs, Object, Result, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Carries structs, maps and enums to and from JavaScript, by serde and the rules of `JSON.stringify`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Json<T>(pub T);

fn call_json<'s>(cx: &mut Cx<'s>, name: &str, argument: impl IntoJs) -> Result<Value<'s>> {
    let json: Object = cx.get(cx.global(), "JSON")?;
    let function: Function = cx.get(json, name)?;
    cx.call(function, (argument,))
}

impl<T: Serialize> IntoJs for Json<T> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        let text = serde_json::to_string(&self.0).map_err(|error| Error::type_error(error.to_string()))?;
        call_json(cx, "parse", text)
    }
}

impl<'s, T: DeserializeOwned> FromJs<'s> for Json<T> {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        let text = call_json(cx, "stringify", value)?;
        let text = Option::<String>::from_js(cx, text)?;
        let parsed = serde_json::from_str(text.as_deref().unwrap_or("null"));
        parsed.map(Self).map_err(|error| Error::type_error(error.to_string()).with_code("ERR_INVALID_ARG_TYPE"))
    }
}
