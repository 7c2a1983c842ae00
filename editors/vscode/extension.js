// Starts `tribunal lsp`, which does all the work.

const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const IN_PLUGIN = process.platform === "win32" ? "Tools/Win64/tribunal.exe" : "Tools/Linux/tribunal";

/** @type {LanguageClient | undefined} */
let client;

/**
 * @param {string} folder
 * @returns {string[]} The folder, and each one above it.
 */
function upwards(folder) {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwards(parent)];
}

/** @returns {string} The program of the setting, or else the plugin's, or else the one on PATH. */
function findProgram() {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const configured = vscode.workspace.getConfiguration("tribunal").get("path", "");
  if (configured) {
    return /[\\/]/.test(configured) ? path.resolve(folders[0] ?? "", configured) : configured;
  }
  const files = vscode.workspace.textDocuments.filter((it) => it.uri.scheme === "file").map((it) => it.uri.fsPath);
  const candidates = [...folders, ...files].flatMap(upwards).map((it) => path.join(it, "Plugins/Tribunal", IN_PLUGIN));
  return candidates.find((it) => fs.existsSync(it)) ?? "tribunal";
}

async function start() {
  const command = findProgram();
  const documentSelector = [{ scheme: "file", pattern: "**/*.toml" }, { scheme: "untitled", language: "toml" }];
  client = new LanguageClient("tribunal", "Tribunal", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start "${command}". Set "tribunal.path" to the tribunal program.`);
  }
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const restart = (/** @type {vscode.ConfigurationChangeEvent} */ change) =>
    change.affectsConfiguration("tribunal.path") && deactivate().then(start);
  context.subscriptions.push(vscode.workspace.onDidChangeConfiguration(restart));
  await start();
}

module.exports = { activate, deactivate };
