//! Runs a script module without a browser. The engine has no access to files or to the network.

use chronoreg_core::{Error, Result};
use rquickjs::loader::{BuiltinLoader, BuiltinResolver};
use rquickjs::{
    CatchResultExt, CaughtError, Context, Ctx, Function, Module, Object, Promise, Runtime, Value,
};

use crate::data::json;
use crate::scripts;
use crate::svg::Mark;

/// Stands in for the page's module of this name. It lists what it is waiting for, and the host delivers.
const PARCELS: (&str, &str) = (
    "#data/parcels.js",
    "export const has = (name) => globalThis.parcels.includes(name);
     export const unpack = (name) => new Promise((deliver) => globalThis.orders.push({ name, deliver }));",
);

/// Gives the JSON of the parcel of a name.
type Unpack<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Calls the `draw` of `module` with `request`, and returns the SVG document. A refusal is the user's to
/// mend; any other exception is a fault of ours.
pub(super) fn draw(
    module: &str,
    request: impl serde::Serialize,
    parcels: &[String],
    unpack: Unpack,
) -> Result<String> {
    let (mut resolver, mut loader) = (BuiltinResolver::default(), BuiltinLoader::default());
    for (name, source) in scripts::modules() {
        resolver.add_module(&name);
        loader.add_module(name, source);
    }
    loader.add_module(PARCELS.0, PARCELS.1);
    let runtime = Runtime::new().expect("there is memory for the engine");
    runtime.set_loader(resolver, loader);
    let context = Context::full(&runtime).expect("there is memory for the engine");
    let tree = context.with(|ctx| match run(&ctx, module, json(request), parcels, unpack).catch(&ctx) {
        Ok(tree) => Ok(tree),
        Err(CaughtError::Exception(error))
            if error.get("name").is_ok_and(|name: String| name == "Refusal") =>
        {
            Err(Error::Input(error.message().unwrap_or_default()))
        }
        Err(fault) => panic!("the script {module} failed: {fault}"),
    })?;
    Ok(serde_json::from_str::<Mark>(&tree).expect("a script returns a tree of marks").document())
}

fn run<'js>(
    ctx: &Ctx<'js>,
    module: &str,
    request: String,
    parcels: &[String],
    unpack: Unpack,
) -> rquickjs::Result<String> {
    ctx.globals().set("parcels", parcels.to_vec())?;
    ctx.eval::<(), _>("globalThis.orders = []")?;
    let settle = |promise: Promise<'js>| loop {
        match promise.finish::<Value>() {
            Err(rquickjs::Error::WouldBlock) => {}
            settled => return settled,
        }
        let order: Object = ctx.eval("orders.shift()")?;
        let content = unpack(&order.get::<_, String>("name")?).unwrap_or_default();
        order.get::<_, Function>("deliver")?.call::<_, ()>((ctx.json_parse(content)?,))?;
    };
    let exports: Object = settle(Module::import(ctx, module)?)?.get()?;
    let tree = settle(exports.get::<_, Function>("draw")?.call((ctx.json_parse(request)?,))?)?;
    ctx.json_stringify(tree)?.map_or(Ok(String::new()), |text| text.to_string())
}
