//! The parts of the protocol's messages that are read, and what the server says of itself.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::features::rename::Takes;
use crate::text::{Position, Range};
use crate::uri;

/// What any request about a document may have.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub text_document: Identifier,
    pub position: Option<Position>,
    pub range: Option<Range>,
    pub new_name: Option<String>,
    #[serde(default)]
    pub context: Value,
}

/// What any notification about a document may have.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    pub text_document: Identifier,
    #[serde(default)]
    pub content_changes: Vec<Change>,
}

#[derive(Deserialize)]
pub struct Identifier {
    pub uri: String,
    pub version: Option<i64>,
    pub text: Option<String>,
}

#[derive(Deserialize)]
pub struct Change {
    /// `None` is the whole document.
    pub range: Option<Range>,
    pub text: String,
}

/// What the editor can do.
#[derive(Clone, Copy, Default)]
pub struct Client {
    pub takes: Takes,
    pub shows_markdown: bool,
    pub shows_trees: bool,
    pub watches_files: bool,
    prepares_renames: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let (documents, workspace) = (&capabilities["textDocument"], &capabilities["workspace"]);
        let (formats, edits) =
            (documents["hover"]["contentFormat"].as_array(), &workspace["workspaceEdit"]);
        Self {
            takes: Takes {
                versions: edits["documentChanges"] == true,
                annotations: edits["changeAnnotationSupport"].is_object(),
            },
            shows_markdown: formats.is_none_or(|all| all.iter().any(|it| it == "markdown")),
            shows_trees: documents["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            watches_files: workspace["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            prepares_renames: documents["rename"]["prepareSupport"] == true,
        }
    }

    /// The answer to `initialize`.
    pub fn welcome(&self) -> Value {
        const INCREMENTAL: u8 = 2;
        let rename =
            if self.prepares_renames { json!({ "prepareProvider": true }) } else { json!(true) };
        json!({
            "serverInfo": { "name": "tribunal", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": { "includeText": false } },
                "completionProvider": { "triggerCharacters": ["\"", "'", ".", "/"] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentSymbolProvider": true,
                "codeActionProvider": true,
                "renameProvider": rename,
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        })
    }
}

/// The parameters of the request that has the editor tell of changes on disk.
pub fn watch_registration() -> Value {
    let options = json!({ "watchers": [{ "globPattern": "**/*.{toml,csv,json,ini}" }] });
    let method = "workspace/didChangeWatchedFiles";
    json!({ "registrations": [{ "id": "files", "method": method, "registerOptions": options }] })
}

/// The paths of a list of things that each have a `uri`.
pub fn paths(list: &Value) -> Vec<PathBuf> {
    let uris = list.as_array().into_iter().flatten().filter_map(|item| item["uri"].as_str());
    uris.map(uri::to_path).collect()
}

/// The workspace, in any of the three forms that `initialize` has had for it.
pub fn workspace_folders(params: &Value) -> Vec<PathBuf> {
    let mut folders = paths(&params["workspaceFolders"]);
    if folders.is_empty() {
        let root = params["rootUri"].as_str().map(uri::to_path);
        folders.extend(root.or_else(|| params["rootPath"].as_str().map(PathBuf::from)));
    }
    folders.retain(|folder| folder.is_absolute());
    folders
}
