//! What the editor asks.

use std::sync::Arc;

use lsp_server::{ErrorCode, Request, RequestId, Response};
use serde_json::{Value, json};

use super::protocol::{self, Client, Question};
use super::{Event, Phase, Server};
use crate::features::{completion, hover, navigation, outline, quick_fix, rename};
use crate::project::{Project, Reach, Scope};
use crate::threads::{self, survives};
use crate::uri;

type Answer = Result<Value, (ErrorCode, String)>;

/// These search the workspace, so each gets a thread of its own.
type Slow = fn(Client, &Scope<'_>, &Question) -> Answer;
/// These are answered at once.
type Quick = fn(&Server, &Scope<'_>, &Question) -> Answer;

impl Server {
    pub(super) fn request(&mut self, Request { id, method, params }: Request) {
        let refuse = |code, why: &str| Err((code, why.to_owned()));
        let answer = match (self.phase, &*method) {
            (Phase::Starting, "initialize") => {
                self.client = Client::new(&params["capabilities"]);
                self.editor().folders = protocol::workspace_folders(&params);
                self.phase = Phase::Serving;
                Ok(self.client.welcome())
            }
            (Phase::Starting, _) => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, "initialize") => {
                refuse(ErrorCode::InvalidRequest, "the server is initialized already")
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/completion") => self.quick(params, complete),
            (_, "textDocument/hover") => self.quick(params, hover),
            (_, "textDocument/definition") => self.quick(params, definition),
            (_, "textDocument/documentSymbol") => self.quick(params, outline),
            (_, "textDocument/codeAction") => self.quick(params, quick_fixes),
            (_, "textDocument/prepareRename") => self.quick(params, prepare_rename),
            (_, "textDocument/references") => return self.slow(id, params, references),
            (_, "textDocument/rename") => return self.slow(id, params, rename),
            _ => refuse(ErrorCode::MethodNotFound, &format!("there is no method `{method}`")),
        };
        self.outbox.push(response(id, answer).into());
    }

    fn quick(&self, params: Value, answer: Quick) -> Answer {
        ask(params, |question| {
            let path = uri::to_path(&question.text_document.uri);
            // An editor may ask about a file that it has not opened.
            let project = match self.project.documents.contains_key(&path) {
                true => self.project.clone(),
                false => Arc::new(self.disk.survey_with(
                    &self.project.editor,
                    Reach::Glance,
                    Some(&path),
                )),
            };
            in_scope(&project, question, |scope| answer(self, scope, question))
        })
    }

    fn slow(&mut self, id: RequestId, params: Value, answer: Slow) {
        let (client, disk, events) = (self.client, self.disk.clone(), self.events.clone());
        let editor = self.project.editor.clone();
        self.unanswered += 1;
        threads::spawn(move || {
            let answer = ask(params, |question| {
                let path = uri::to_path(&question.text_document.uri);
                let project = disk.survey_with(&editor, Reach::Wide, Some(&path));
                in_scope(&project, question, |scope| answer(client, scope, question))
            });
            events.send(Event::Answered(response(id, answer))).ok();
        });
    }
}

fn ask(params: Value, answer: impl FnOnce(&Question) -> Answer) -> Answer {
    let question = serde_json::from_value(params)
        .map_err(|why| (ErrorCode::InvalidParams, why.to_string()))?;
    let fault =
        || Err((ErrorCode::InternalError, "a fault of the server's: see its log".to_owned()));
    survives(|| answer(&question)).unwrap_or_else(fault)
}

/// There is nothing to say of a file that does not exist.
fn in_scope(
    project: &Project,
    question: &Question,
    answer: impl FnOnce(&Scope<'_>) -> Answer,
) -> Answer {
    let path = uri::to_path(&question.text_document.uri);
    if project.documents.contains_key(&path) {
        answer(&project.scope(&path))
    } else {
        Ok(Value::Null)
    }
}

fn response(id: RequestId, answer: Answer) -> Response {
    let error =
        |(code, message)| lsp_server::ResponseError { code: code as i32, message, data: None };
    Response { id, response_result: answer.map_err(error) }
}

fn required<T>(value: Option<T>, name: &str) -> Result<T, (ErrorCode, String)> {
    value.ok_or_else(|| (ErrorCode::InvalidParams, format!("missing field `{name}`")))
}

fn offset(scope: &Scope<'_>, question: &Question) -> Result<usize, (ErrorCode, String)> {
    Ok(scope.document.text.offset(required(question.position, "position")?))
}

fn failed(why: String) -> (ErrorCode, String) {
    (ErrorCode::RequestFailed, why)
}

fn complete(_: &Server, scope: &Scope<'_>, question: &Question) -> Answer {
    Ok(completion::at(scope, offset(scope, question)?))
}

fn hover(server: &Server, scope: &Scope<'_>, question: &Question) -> Answer {
    let (outcome, none) =
        (server.published.outcome(scope.path, server.revision), Default::default());
    let constants = outcome.map_or(&none, |outcome| &outcome.constants);
    Ok(hover::at(scope, offset(scope, question)?, constants, server.client.shows_markdown))
}

fn definition(_: &Server, scope: &Scope<'_>, question: &Question) -> Answer {
    Ok(navigation::definition(scope, offset(scope, question)?).into())
}

fn outline(server: &Server, scope: &Scope<'_>, _: &Question) -> Answer {
    Ok(outline::of(scope, server.client.shows_trees))
}

fn quick_fixes(server: &Server, scope: &Scope<'_>, question: &Question) -> Answer {
    let asked = required(question.range, "range")?;
    let only = question.context["only"].as_array();
    let is_wanted = only.is_none_or(|kinds| kinds.iter().any(|it| it == "quickfix" || it == ""));
    // An editor may ask at the cursor, and pass the diagnostics of the whole line.
    let passed = question.context["diagnostics"].as_array().map_or(&[][..], Vec::as_slice);
    let findings = server.published.findings(scope.path).filter(|it| {
        let is_there = it.range.start <= asked.end && asked.start <= it.range.end;
        is_wanted && (is_there || passed.iter().any(|other| other["range"] == json!(it.range)))
    });
    Ok(findings.flat_map(|finding| quick_fix::of(scope, finding)).collect())
}

fn prepare_rename(_: &Server, scope: &Scope<'_>, question: &Question) -> Answer {
    let symbol = rename::prepare(scope, offset(scope, question)?).map_err(failed)?;
    Ok(symbol
        .map(|it| json!({ "range": it.site.range(), "placeholder": it.site.mention.name }))
        .into())
}

fn references(_: Client, scope: &Scope<'_>, question: &Question) -> Answer {
    let with_definitions = question.context["includeDeclaration"] != false;
    Ok(navigation::references(scope, offset(scope, question)?, with_definitions).into())
}

fn rename(client: Client, scope: &Scope<'_>, question: &Question) -> Answer {
    let name = required(question.new_name.as_deref(), "newName")?;
    rename::rename(scope, offset(scope, question)?, name, client.takes).map_err(failed)
}
