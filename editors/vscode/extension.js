// Starts `pretrans lsp` for rule files and golden files.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start() {
  await stop();
  const command = vscode.workspace.getConfiguration("pretrans").get("path") || "pretrans";
  const documentSelector = ["pretrans", "pretrans-golden"].map((language) => ({
    scheme: "file",
    language,
  }));
  client = new LanguageClient("pretrans", "pretrans", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    const choice = await vscode.window.showErrorMessage(
      `"${command} lsp" did not start. Install pretrans with its extra "studio", ` +
        "and give the full path of the pretrans command in the setting pretrans.path.",
      "Open the setting",
    );
    if (choice) vscode.commands.executeCommand("workbench.action.openSettings", "pretrans.path");
  }
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("pretrans.restart", start),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("pretrans.path")) start();
    }),
  );
  start();
};
exports.deactivate = stop;
