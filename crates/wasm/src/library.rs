//! The library in memory, whose records a worker mirrors to the browser's database.

use std::io::{self, Read};

use js_sys::{Function, Uint8Array};
use tabiya_library::{Library, MemoryStore, Store};
use wasm_bindgen::prelude::*;

use crate::handler::Handler;

#[wasm_bindgen]
impl Handler {
    /// A handler with an empty library.
    #[wasm_bindgen(js_name = withLibrary)]
    pub fn with_library() -> Handler {
        let mut handler = Handler::new();
        handler.0.set_library(Ok(Library::new(MemoryStore::default())));
        handler
    }

    /// Takes a record from the browser's database, or with no bytes removes it.
    pub fn receive(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        self.store().map(|store| store.receive(name, bytes));
    }

    /// The names of the records that have changed since the last call.
    #[wasm_bindgen(js_name = takeChanged)]
    pub fn take_changed(&mut self) -> Vec<String> {
        self.store().map(MemoryStore::take_changed).unwrap_or_default()
    }

    /// A record's bytes, unless it was removed.
    pub fn record(&mut self, name: &str) -> Option<Vec<u8>> {
        self.store()?.get(name).ok()?
    }

    fn store(&mut self) -> Option<&mut MemoryStore> {
        self.0.library_mut()?.store_mut()
    }
}

/// An import that goes on in steps.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Uploading(tabiya_web::Uploading);

#[wasm_bindgen]
impl Uploading {
    /// `upload` is the JSON of an `Upload`. `read` gives up to so many of the file's next bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(
        upload: &str,
        #[wasm_bindgen(unchecked_param_type = "(most: number) => Uint8Array")] read: Function,
    ) -> Result<Uploading, JsError> {
        let input = io::BufReader::with_capacity(1 << 20, File(read));
        tabiya_web::Uploading::new(upload, input)
            .map(Uploading)
            .map_err(|it| JsError::new(&it.to_string()))
    }

    /// Stores the next games. After the last, it gives the JSON of an `ImportReport`.
    pub fn step(&mut self, handler: &mut Handler) -> Result<Option<String>, JsError> {
        let library = handler.0.library_mut().ok_or_else(|| JsError::new("there is no library"))?;
        self.0.step(library).map_err(|fault| JsError::new(&fault.to_string()))
    }
}

struct File(Function);

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.0.call1(&JsValue::NULL, &(buffer.len() as u32).into());
        let piece =
            Uint8Array::from(piece.map_err(|_| io::Error::other("the file cannot be read"))?);
        piece.copy_to(&mut buffer[..piece.length() as usize]);
        Ok(piece.length() as usize)
    }
}
