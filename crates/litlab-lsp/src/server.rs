//! The message loop.

use litlab::{CompileOptions, Error};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self, Request as _};
use serde_json::{Value, json};

use crate::checker::{Change, Checker};
use crate::workspace::Workspace;
use crate::{failure, features};

struct Server {
    workspace: Workspace,
    checker: Checker,
}

pub fn run(connection: &Connection, options: CompileOptions) -> Result<(), Error> {
    let (id, _) = connection.initialize_start().map_err(failure)?;
    let info = json!({ "name": "litlab", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": info })).map_err(failure)?;

    let sender = connection.sender.clone();
    let checker = Checker::start(move |message| _ = sender.send(message))?;
    let mut server = Server { workspace: Workspace::new(options).map_err(failure)?, checker };
    let mut is_shut_down = false;
    for message in &connection.receiver {
        match message {
            Message::Request(request) => {
                let answer = match is_shut_down {
                    true => Err((ErrorCode::InvalidRequest, "the server has been shut down".into())),
                    false => server.answer(&request),
                };
                is_shut_down |= request.method == request::Shutdown::METHOD;
                let response = match answer {
                    Ok(result) => Response::new_ok(request.id, result),
                    Err((code, message)) => Response::new_err(request.id, code as i32, message),
                };
                connection.sender.send(response.into()).map_err(failure)?;
            }
            Message::Notification(notification) if notification.method == notice::Exit::METHOD => break,
            Message::Notification(notification) => _ = server.take(notification),
            Message::Response(_) => {}
        }
    }
    server.checker.stop();
    if is_shut_down { Ok(()) } else { Err(failure("the editor left without asking it to shut down")) }
}

fn capabilities() -> Value {
    json!({
        "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true },
        "codeActionProvider": { "codeActionKinds": [lsp_types::CodeActionKind::QUICKFIX] },
        "completionProvider": { "triggerCharacters": [".", "\""] },
        "definitionProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
    })
}

type Answer = Result<Value, (ErrorCode, String)>;

impl Server {
    fn answer(&self, asked: &Request) -> Answer {
        let Self { workspace, checker } = self;
        match asked.method.as_str() {
            request::Shutdown::METHOD => Ok(Value::Null),
            request::HoverRequest::METHOD => {
                call::<request::HoverRequest>(asked, |it| features::hover(workspace, &it.text_document_position_params))
            }
            request::GotoDefinition::METHOD => call::<request::GotoDefinition>(asked, |it| {
                features::definition(workspace, &it.text_document_position_params)
            }),
            request::Completion::METHOD => {
                call::<request::Completion>(asked, |it| features::completion(workspace, &it.text_document_position))
            }
            request::SignatureHelpRequest::METHOD => call::<request::SignatureHelpRequest>(asked, |it| {
                features::signature_help(workspace, &it.text_document_position_params)
            }),
            request::DocumentSymbolRequest::METHOD => {
                call::<request::DocumentSymbolRequest>(asked, |it| features::symbols(workspace, &it.text_document.uri))
            }
            request::CodeActionRequest::METHOD => call::<request::CodeActionRequest>(asked, |it| {
                let published = checker.published(&Workspace::key(&it.text_document.uri));
                Some(features::quick_fixes(workspace, &published, it.range))
            }),
            other => Err((ErrorCode::MethodNotFound, format!("litlab does not know `{other}`"))),
        }
    }

    /// A notification has no answer, so one that is malformed can only be dropped.
    fn take(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        let change = match method.as_str() {
            notice::DidOpenTextDocument::METHOD => {
                let opened = serde_json::from_value::<lsp_types::DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.open(opened.uri.clone(), opened.version, opened.text);
                Change::Edited(Workspace::key(&opened.uri))
            }
            notice::DidChangeTextDocument::METHOD => {
                let lsp_types::DidChangeTextDocumentParams { text_document, content_changes } =
                    serde_json::from_value(params)?;
                self.workspace.change(&text_document.uri, text_document.version, content_changes);
                Change::Edited(Workspace::key(&text_document.uri))
            }
            notice::DidCloseTextDocument::METHOD => {
                let closed = serde_json::from_value::<lsp_types::DidCloseTextDocumentParams>(params)?.text_document;
                self.workspace.close(&closed.uri);
                Change::Edited(Workspace::key(&closed.uri))
            }
            notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => Change::Disk,
            _ => return Ok(()),
        };
        self.checker.notice(&self.workspace, change);
        Ok(())
    }
}

fn call<R: request::Request>(asked: &Request, feature: impl FnOnce(R::Params) -> R::Result) -> Answer {
    let parameters = serde_json::from_value(asked.params.clone());
    let parameters = parameters.map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))?;
    crate::survive(|| json!(feature(parameters))).ok_or((ErrorCode::InternalError, "a fault in litlab".into()))
}
