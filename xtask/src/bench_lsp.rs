//! `cargo xtask bench-lsp`: times the language server's answers while it reloads large rules.

use std::env::consts::EXE_SUFFIX;
use std::fmt::Write;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use xshell::cmd;

use crate::workspace;

const ABILITIES: usize = 5_000;
const KEYSTROKES: usize = 60;
/// Long enough that each keystroke starts a reload.
const BETWEEN_KEYSTROKES: Duration = Duration::from_millis(100);
const TARGET: Duration = Duration::from_millis(100);
/// It is on no disk, so that no other file joins its rules.
const URI: &str = "untitled:rules";

#[derive(clap::Args)]
pub struct Args {
    /// Time this program, instead of an optimised build
    #[arg(long)]
    program: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let program = args.program.clone().map_or_else(build, Ok)?;
    let mut server =
        Command::new(program).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) =
        server.stdin.take().zip(server.stdout.take()).context("it has no pipes")?;
    let mut editor = Editor { input, output: BufReader::new(output) };
    editor.ask("initialize", json!({ "capabilities": {} }))?;
    editor.tell("initialized", json!({}))?;

    let (text, start) = (rules()?, Instant::now());
    let document = json!({ "uri": URI, "version": 0, "languageId": "toml", "text": text });
    editor.tell("textDocument/didOpen", json!({ "textDocument": document }))?;
    let Message::Notification(first) = editor.next()? else {
        anyhow::bail!("it sent no diagnostics")
    };
    ensure!(first.params["diagnostics"] == json!([]), "the rules are not sound: {}", first.params);
    let load = start.elapsed();

    let line =
        text.lines().position(|line| line.starts_with("abilities = [")).context("no hero")?;
    let at = |character: usize| json!({ "line": line, "character": character });
    let (name, mut completions, mut hovers) = ("abilities = [\"".len(), Vec::new(), Vec::new());
    for version in 1..=KEYSTROKES {
        std::thread::sleep(BETWEEN_KEYSTROKES);
        let change = json!({ "range": { "start": at(name + 1), "end": at(name + 2) }, "text": (version % 10).to_string() });
        let (document, start) = (json!({ "uri": URI, "version": version }), Instant::now());
        editor.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        )?;
        let place = json!({ "textDocument": document, "position": at(name + 1) });
        let list = editor.ask("textDocument/completion", place.clone())?;
        completions.push(start.elapsed());
        let start = Instant::now();
        let hover = editor.ask("textDocument/hover", place)?;
        hovers.push(start.elapsed());
        ensure!(
            list["items"][0]["label"] == "B0" && hover.to_string().contains("cooldown"),
            "a wrong answer"
        );
    }
    editor.ask("shutdown", Value::Null)?;
    editor.tell("exit", Value::Null)?;
    server.wait()?;

    println!("{ABILITIES} abilities and as many effects in one file of {} kB", text.len() / 1_000);
    println!("opening it, up to its diagnostics: {load:.0?}");
    for (what, mut times) in [("a keystroke and completion", completions), ("hover", hovers)] {
        times.sort();
        let (median, worst) = (times[KEYSTROKES / 2], times[KEYSTROKES - 1]);
        let (share, verdict) =
            (load.div_duration_f64(median), if worst <= TARGET { "met" } else { "MISSED" });
        println!(
            "{what}: median {median:.1?} (1/{share:.0} of that), worst {worst:.1?}; target {TARGET:?} {verdict}"
        );
    }
    Ok(())
}

fn build() -> Result<PathBuf> {
    let shell = workspace::shell()?;
    cmd!(shell, "cargo build --release --package tribunal").run()?;
    Ok(workspace::target_folder()?.join("release").join(format!("tribunal{EXE_SUFFIX}")))
}

fn rules() -> Result<String> {
    let mut text = "format = 2\n[resources]\nHealth = { max = 100, vital = true }\nMana = { max = 50 }\n\
        [archetypes.Hero]\nvalues = { Health = 100, Mana = 50 }\nabilities = [\"B0\"]\n[attributes]\n"
        .to_owned();
    (0..ABILITIES / 10).try_for_each(|number| writeln!(text, "A{number} = {{ default = 1 }}"))?;
    for number in 0..ABILITIES {
        let attribute = number / 10;
        writeln!(
            text,
            r#"[effects.E{number}]
duration = "10s"
modifiers = [{{ attribute = "A{attribute}", op = "add", value = 5 }}]
[abilities.B{number}]
target = "enemy"
cost = {{ Mana = 5 }}
cooldown = "4s"
duration = "300ms"
timeline = [{{ at = "200ms", do = [{{ damage = "10 + A{attribute} / 10" }}, {{ apply = "E{number}" }}] }}]"#
        )?;
    }
    Ok(text)
}

struct Editor {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Editor {
    fn tell(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.input)?)
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        Message::from(Request::new(1.into(), method.into(), params)).write(&mut self.input)?;
        loop {
            if let Message::Response(response) = self.next()? {
                return response.response_result.map_err(|error| anyhow::anyhow!(error.message));
            }
        }
    }

    fn next(&mut self) -> Result<Message> {
        Message::read(&mut self.output)?.context("the server has ended")
    }
}
