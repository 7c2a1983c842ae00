use serde_json::{Value, json};

use crate::client::{Client, position};
use crate::{GAME, SHEET, SKILLS};

fn code(answer: Result<Value, Value>) -> i64 {
    answer.unwrap_err()["code"].as_i64().unwrap()
}

#[test]
fn each_wrong_message_gets_the_protocols_error_and_the_server_goes_on() {
    let mut client = Client::unstarted(GAME);
    assert_eq!(code(client.request("shutdown", Value::Null)), -32002);
    client.start(json!({ "capabilities": {} }));
    assert_eq!(code(client.request("initialize", json!({}))), -32600);
    assert_eq!(code(client.request("textDocument/moniker", json!({}))), -32601);
    assert_eq!(code(client.request("textDocument/hover", json!({ "position": 3 }))), -32602);
    client.send("{ not JSON");
    assert_eq!(client.next()["error"]["code"], -32700);
    client.notify("textDocument/didChange", json!([1]));
    client.notify("$/cancelRequest", json!({ "id": 99 }));
    let (document, far) =
        (json!({ "uri": client.uri("game/sheet.toml") }), json!({ "line": 999, "character": 999 }));
    assert_eq!(
        client.request("textDocument/hover", json!({ "textDocument": document, "position": far })),
        Ok(Value::Null)
    );
    assert_eq!(client.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(code(client.request("shutdown", Value::Null)), -32600);
    assert!(client.exit());
    assert!(!Client::new(&[]).exit());
}

#[test]
fn what_was_asked_before_the_input_ended_is_answered() {
    let place = json!({ "textDocument": { "uri": "untitled:x" }, "position": position("", 0) });
    let framed = |(id, method, params): (u8, &str, Value)| {
        let body = json!({ "id": id, "method": method, "params": params }).to_string();
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    };
    let input = [(1, "initialize", json!({})), (2, "textDocument/references", place)].map(framed);
    let mut output = Vec::new();
    tribunal_lsp::serve(std::io::Cursor::new(input.concat()), &mut output).unwrap();
    assert!(String::from_utf8(output).unwrap().ends_with(r#""id":2,"result":null}"#));
}

#[test]
fn with_no_workspace_and_no_capabilities_the_files_around_are_found() {
    let mut client = Client::unstarted(GAME);
    client.start(json!({ "capabilities": {}, "rootUri": null }));
    client.open("game/skills.toml");
    let edit = client
        .ask("rename", "game/skills.toml", "abilities.Bo|lt", json!({ "newName": "Zap" }))
        .unwrap();
    assert_eq!(edit["changes"].as_object().unwrap().len(), 4);
    let params = json!({ "textDocument": { "uri": client.uri("game/skills.toml") } });
    let outline = client.request("textDocument/documentSymbol", params).unwrap();
    assert_eq!(outline[0]["location"]["uri"], client.uri("game/skills.toml"));
}

#[test]
fn documents_that_are_on_no_disk_are_served_under_the_editors_own_uris() {
    let mut client = Client::new(&[]);
    let (sheet, test) =
        ("file:///q%3A/No%20Game/sheet.toml", "file:///Q:/No%20Game/tests/one.toml");
    client.set(
        sheet,
        "resources.Health = { max = 1, vital = true }\narchetypes.Hero.values.Health = 1",
    );
    client.set(test, "rules = '..'\nsteps = [{ spawn = 'a', archetype = 'Hero' }, { kill = 'b' }]");
    client.diagnostics(sheet, 0);
    assert!(
        client.diagnostics(test, 1)[0]["message"].as_str().unwrap().contains("nothing called `b`")
    );
    assert_eq!(client.ask("definition", test, "He|ro", json!({})).unwrap()[0]["uri"], sheet);
    client.set("untitled:Untitled-1", "[abilities.A]\ncooldwn = 1");
    client.diagnostics("untitled:Untitled-1", 1);
}

/// Only the sections that an edit touches are read again, which must never show.
#[test]
fn after_any_damage_the_answers_are_those_of_a_fresh_reading() {
    const DAMAGE: [&str; 12] = ["\"", "'''", "[", "]", "{", "}", "\n[", "=", "\\", "😀", ".", ""];
    let mut client = Client::new(&[]);
    let sound = format!("{SHEET}{SKILLS}");
    for (round, start) in (0..sound.len() - 3).step_by(23).enumerate() {
        let text = format!(
            "{}{}{}",
            &sound[..start],
            DAMAGE[round % DAMAGE.len()],
            &sound[start + round % 4..]
        );
        client.set("untitled:edited", &sound);
        client.set("untitled:edited", &text);
        let fresh = format!("untitled:{round}");
        client.set(&fresh, &text);
        for what in ["documentSymbol", "completion", "hover"] {
            let [edited, fresh] = ["untitled:edited", &fresh].map(|uri| {
                let params =
                    json!({ "textDocument": { "uri": uri }, "position": position(&text, start) });
                client.request(&format!("textDocument/{what}"), params).unwrap()
            });
            assert_eq!(edited, fresh, "{text}");
        }
        client.tell("didClose", &fresh);
    }
}

#[test]
fn nesting_without_end_is_an_error_like_any_other() {
    let mut client = Client::new(&[]);
    for opening in ["[", "{ then = ", "a."] {
        client.set("deep.toml", &format!("actions.A = {}", opening.repeat(20_000)));
        client.ask("completion", "deep.toml", "actions.A = |", json!({})).unwrap();
        client.diagnostics("deep.toml", 1);
    }
}
