//! An editor, and a folder for it to work in.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Client {
    folder: TempDir,
    input: PipeWriter,
    messages: Receiver<Value>,
    server: JoinHandle<io::Result<bool>>,
    /// The diagnostics that have come and have not been looked at, by URI.
    unread: BTreeMap<String, Vec<Value>>,
    open: BTreeMap<String, String>,
    count: u64,
}

impl Client {
    /// With its folder as the workspace.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let mut client = Self::unstarted(files);
        let edits = json!({ "documentChanges": true, "changeAnnotationSupport": {} });
        let symbols = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
        let capabilities =
            json!({ "workspace": { "workspaceEdit": edits }, "textDocument": symbols });
        client.start(json!({ "capabilities": capabilities, "workspaceFolders": [{ "uri": client.uri("") }] }));
        client
    }

    pub fn unstarted(files: &[(&str, &str)]) -> Self {
        let ((from_editor, input), (from_server, output)) =
            (io::pipe().unwrap(), io::pipe().unwrap());
        let server = thread::spawn(|| tribunal_lsp::serve(BufReader::new(from_editor), output));
        let (sender, messages) = mpsc::channel();
        let mut from_server = BufReader::new(from_server);
        thread::spawn(move || {
            std::iter::from_fn(|| read(&mut from_server)).try_for_each(|it| sender.send(it))
        });
        let (folder, (unread, open, count)) = (tempfile::tempdir().unwrap(), Default::default());
        let client = Self { folder, input, messages, server, unread, open, count };
        files.iter().for_each(|(name, text)| client.write(name, text));
        client
    }

    pub fn start(&mut self, params: Value) {
        self.request("initialize", params).unwrap();
        self.notify("initialized", json!({}));
    }

    /// Whether the server took its end for an orderly one.
    pub fn exit(mut self) -> bool {
        self.notify("exit", Value::Null);
        self.server.join().unwrap().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("My Gäme").join(name)
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().to_str().unwrap().replace('\\', "/");
        let file = format!("file:///{}/My%20G%C3%A4me/{name}", folder.trim_start_matches('/'));
        if name.contains(':') { name.to_owned() } else { file }
    }

    fn name(&self, uri: &Value) -> String {
        uri.as_str().unwrap().strip_prefix(&self.uri("")).unwrap().to_owned()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap_or(Path::new(""))).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        self.open.get(name).cloned().unwrap_or_else(|| fs::read_to_string(self.path(name)).unwrap())
    }

    pub fn send(&mut self, body: &str) {
        write!(self.input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The result, or the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.count += 1;
        let id = self.count;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string(),
        );
        let answer = std::iter::repeat_with(|| self.next()).find(|it| it["id"] == id).unwrap();
        answer.get("result").cloned().ok_or_else(|| answer["error"].clone())
    }

    pub fn next(&mut self) -> Value {
        let message =
            self.messages.recv_timeout(Duration::from_secs(120)).expect("the server is silent");
        if let Some(diagnostics) = message["params"]["diagnostics"].as_array() {
            self.unread
                .insert(message["params"]["uri"].as_str().unwrap().into(), diagnostics.clone());
        }
        message
    }

    pub fn open(&mut self, name: &str) {
        self.set(name, &self.text(name));
    }

    /// Opens the file with this text, or changes it to that, and does not save it.
    pub fn set(&mut self, name: &str, text: &str) {
        self.count += 1;
        let mut document = json!({ "uri": self.uri(name), "version": self.count });
        if self.open.insert(name.to_owned(), text.to_owned()).is_some() {
            let changes = json!([{ "text": text }]);
            self.notify(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": changes }),
            );
        } else {
            (document["text"], document["languageId"]) = (json!(text), json!("toml"));
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
    }

    /// Replaces the first `old` in an open file, and tells the server of that part alone.
    pub fn edit(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.open.insert(name.to_owned(), text.replacen(old, new, 1));
        self.count += 1;
        let document = json!({ "uri": self.uri(name), "version": self.count });
        let changes = json!([{ "range": range, "text": new }]);
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    pub fn tell(&mut self, what: &str, name: &str) {
        self.notify(
            &format!("textDocument/{what}"),
            json!({ "textDocument": { "uri": self.uri(name) } }),
        );
    }

    /// Waits until the file has this many diagnostics.
    pub fn diagnostics(&mut self, name: &str, count: usize) -> Vec<Value> {
        loop {
            match self.unread.remove(&self.uri(name)) {
                Some(diagnostics) if diagnostics.len() == count => return diagnostics,
                Some(other) => println!("{name} has {other:?}"),
                None => _ = self.next(),
            }
        }
    }

    /// Asks about the place that `|` marks in `context`, which is some of the file's text.
    pub fn ask(
        &mut self,
        what: &str,
        name: &str,
        context: &str,
        mut params: Value,
    ) -> Result<Value, Value> {
        let text = self.text(name);
        let start = text.find(&context.replace('|', "")).expect(context);
        params["position"] = position(&text, start + context.find('|').unwrap());
        params["textDocument"] = json!({ "uri": self.uri(name) });
        self.request(&format!("textDocument/{what}"), params)
    }

    /// The text that a range covers.
    pub fn covered(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned()
    }

    /// Locations as `file:line text`.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let (name, range) = (self.name(&location["uri"]), &location["range"]);
            format!(
                "{name}:{} {}",
                range["start"]["line"].as_u64().unwrap() + 1,
                self.covered(&name, range)
            )
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }

    /// Carries out a `WorkspaceEdit`: in the buffers of open files, and on disk for the others.
    pub fn apply(&mut self, edit: &Value) {
        let versioned = edit["documentChanges"].as_array().into_iter().flatten();
        let versioned = versioned.map(|it| (it["textDocument"]["uri"].clone(), &it["edits"]));
        let plain =
            edit["changes"].as_object().into_iter().flatten().map(|(uri, it)| (json!(uri), it));
        for (uri, edits) in versioned.chain(plain) {
            let name = self.name(&uri);
            let text = edited(&self.text(&name), edits.as_array().unwrap());
            if self.open.contains_key(&name) {
                self.set(&name, &text)
            } else {
                self.write(&name, &text)
            }
        }
    }
}

pub fn edited(text: &str, edits: &[Value]) -> String {
    let mut result = text.to_owned();
    for edit in edits.iter().rev() {
        let span = offset(text, &edit["range"]["start"])..offset(text, &edit["range"]["end"]);
        result.replace_range(span, edit["newText"].as_str().unwrap());
    }
    result
}

pub fn position(text: &str, offset: usize) -> Value {
    let before: Vec<_> = text[..offset].split('\n').collect();
    json!({ "line": before.len() - 1, "character": before[before.len() - 1].encode_utf16().count() })
}

fn offset(text: &str, wanted: &Value) -> usize {
    let [line, units] = ["line", "character"].map(|key| wanted[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let before: Vec<_> = text[start..].encode_utf16().take(units).collect();
    start + String::from_utf16(&before).unwrap().len()
}

fn read(from: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    (0..2).try_for_each(|_| from.read_line(&mut header).map(drop)).ok()?;
    let mut body = Vec::new();
    let length = header.strip_prefix("Content-Length: ")?.trim().parse().unwrap();
    from.take(length).read_to_end(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}
