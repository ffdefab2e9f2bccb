//! The editor's side of the protocol.

use std::time::Duration;

use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};

pub struct Editor {
    connection: Connection,
    pub folder: tempfile::TempDir,
    version: i32,
    published: Vec<Value>,
}

impl Editor {
    pub fn start() -> Self {
        let (connection, theirs) = Connection::memory();
        std::thread::spawn(|| litlab_lsp::serve(theirs, Default::default()));
        let mut editor = Self { connection, folder: tempfile::tempdir().unwrap(), version: 0, published: Vec::new() };
        editor.request("initialize", json!({ "capabilities": {} })).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().to_str().unwrap().replace('\\', "/");
        format!("file:///{}/{name}", folder.trim_start_matches('/'))
    }

    pub fn notify(&self, method: &str, parameters: Value) {
        self.connection.sender.send(Notification::new(method.into(), parameters).into()).unwrap();
    }

    fn receive(&mut self) -> Option<Result<Value, i32>> {
        match self.connection.receiver.recv_timeout(Duration::from_secs(120)).expect("the server is silent") {
            Message::Response(response) => return Some(response.response_result.map_err(|error| error.code)),
            Message::Notification(notification) => self.published.push(notification.params),
            Message::Request(request) => panic!("{request:?}"),
        }
        None
    }

    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value, i32> {
        self.connection.sender.send(Request::new(1.into(), method.into(), parameters).into()).unwrap();
        std::iter::repeat_with(|| self.receive()).flatten().next().unwrap()
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.version += 1;
        let document =
            json!({ "uri": self.uri(name), "languageId": "shaderlab", "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, name: &str, change: Value) {
        self.version += 1;
        let document = json!({ "uri": self.uri(name), "version": self.version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    /// Waits for the diagnostics of the file that was last opened or changed.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        loop {
            if let Some(current) = self.published.iter().rfind(|published| published["version"] == self.version) {
                return current["diagnostics"].as_array().unwrap().clone();
            }
            self.receive();
        }
    }
}
