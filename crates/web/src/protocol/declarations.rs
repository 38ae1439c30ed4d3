//! Keeps the page's types the same as the handler's.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ts_rs::{TS, TypeVisitor};

#[derive(Default)]
pub struct Declarations {
    requests: String,
    types: BTreeMap<String, String>,
}

impl Declarations {
    pub fn add<Request: TS + 'static, Answer: TS + 'static>(&mut self, name: &str) {
        let (name, request, answer) = (name.to_lowercase(), Request::name(), Answer::name());
        self.requests += &format!("  {name}: {{ request: {request}, answer: {answer} }},\n");
        self.visit::<Request>();
        self.visit::<Answer>();
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_named = T::output_path().is_some();
        if is_named && !self.types.contains_key(&T::ident()) {
            let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl());
            self.types.insert(T::ident(), text.replace(" \n", "\n"));
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

#[test]
fn typescript_declarations_are_current() {
    const COMMAND: &str = "TABIYA_REWRITE=1 cargo test -p tabiya-web declarations";
    let mut declarations = Declarations::default();
    super::declare(&mut declarations);
    declarations.visit::<super::Upload>();
    declarations.visit::<super::ImportReport>();
    let types = Vec::from_iter(declarations.types.into_values()).join("\n");
    let text = format!(
        "// Made from src/protocol by: {COMMAND}\n\nexport type Protocol = {{\n{}}};\n\n{types}",
        declarations.requests
    );

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("ui/protocol.d.ts");
    if env::var_os("TABIYA_REWRITE").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "they are outdated; run {COMMAND}");
}
