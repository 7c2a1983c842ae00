//! What the editor tells: files that are opened, changed, saved and closed.

use std::path::PathBuf;
use std::sync::Arc;

use lsp_server::{Notification, Request};
use serde_json::Value;

use super::Server;
use super::protocol::{self, Notice};
use crate::check::checker::Job;
use crate::document::Document;
use crate::project::{Editor, Open, Reach};
use crate::text::Text;
use crate::uri;

impl Server {
    pub(super) fn notification(&mut self, Notification { method, params }: Notification) {
        match &*method {
            "initialized" if self.client.watches_files => {
                let (id, method) =
                    (String::from("watch").into(), "client/registerCapability".into());
                self.outbox.push(Request::new(id, method, protocol::watch_registration()).into());
            }
            "workspace/didChangeWatchedFiles" => self.changed_on_disk(&params["changes"]),
            "workspace/didChangeWorkspaceFolders" => {
                let removed = protocol::paths(&params["event"]["removed"]);
                self.editor().folders.retain(|folder| !removed.contains(folder));
                self.editor().folders.extend(protocol::paths(&params["event"]["added"]));
                self.check(Reach::Wide, None);
            }
            _ => {
                let Ok(notice) = serde_json::from_value::<Notice>(params) else { return };
                let path = uri::to_path(&notice.text_document.uri);
                match &*method {
                    "textDocument/didOpen" => self.opened(path, notice),
                    "textDocument/didChange" => self.changed(path, notice),
                    "textDocument/didSave" => self.saved(path),
                    "textDocument/didClose" => self.closed(path),
                    _ => {}
                }
            }
        }
    }

    pub(super) fn editor(&mut self) -> &mut Editor {
        &mut Arc::make_mut(&mut self.project).editor
    }

    fn opened(&mut self, path: PathBuf, notice: Notice) {
        let item = notice.text_document;
        let text = Text::new(&item.text.unwrap_or_default());
        let known = self.project.documents.get(&path);
        let document = Arc::new(
            known.map_or_else(|| Document::new(text.clone()), |it| it.changed(text.clone())),
        );
        let open = Open { version: item.version.unwrap_or(0), document };
        self.editor().uris.insert(path.clone(), item.uri);
        self.editor().open.insert(path.clone(), open);
        self.published.opened(&path);
        self.survey();
        self.check(Reach::Wide, Some(path));
    }

    fn changed(&mut self, path: PathBuf, notice: Notice) {
        let project = Arc::make_mut(&mut self.project);
        let Some(open) = project.editor.open.get_mut(&path) else { return };
        let mut text = open.document.text.clone();
        for change in notice.content_changes {
            let span = change.range.map_or(0..text.all.len(), |range| text.span(range));
            text =
                Text::new(&[&text.all[..span.start], &change.text, &text.all[span.end..]].concat());
        }
        let document = Arc::new(open.document.changed(text));
        let keeps_its_place = document.has_the_place_of(&open.document);
        open.version = notice.text_document.version.unwrap_or(open.version + 1);
        open.document = document.clone();
        match project.documents.get_mut(&path).filter(|_| keeps_its_place) {
            Some(known) => *known = document,
            None => self.survey(),
        }
        self.published.edited(&path);
        self.check(Reach::Near, Some(path));
    }

    fn saved(&mut self, path: PathBuf) {
        self.check(Reach::Wide, Some(path.clone()));
        self.player.saved(
            path,
            self.disk.clone(),
            self.project.editor.clone(),
            self.events.clone(),
        );
    }

    fn closed(&mut self, path: PathBuf) {
        self.editor().open.remove(&path);
        self.published.closed(&path);
        self.publish();
        self.survey();
        self.check(Reach::Near, None);
    }

    fn changed_on_disk(&mut self, changes: &Value) {
        let mut paths = protocol::paths(changes);
        paths.retain(|path| {
            !self.project.editor.open.contains_key(path) && self.project.may_need(path)
        });
        if !paths.is_empty() {
            paths.iter().for_each(|path| self.published.changed_on_disk(path));
            self.publish();
            self.survey();
            self.check(Reach::Wide, None);
        }
    }

    /// Finds the rule sets anew. It loads nothing, and reads only the files that have changed.
    fn survey(&mut self) {
        self.project = Arc::new(self.disk.survey(&self.project.editor, Reach::Glance));
    }

    fn check(&mut self, reach: Reach, first: Option<PathBuf>) {
        self.revision += 1;
        let job =
            Job { revision: self.revision, editor: self.project.editor.clone(), reach, first };
        self.checker.send(job).ok();
    }
}
