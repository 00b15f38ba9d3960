// Added by `rnn-course serve`: reload after an edit, or show what is wrong with it.

const shown = (document.currentScript as HTMLScriptElement).dataset.build;
const panel = Object.assign(document.createElement("pre"), { id: "authoring-errors", role: "alert" });
panel.style.cssText = "position:fixed;inset:auto 0 0;z-index:99;max-height:60vh;overflow:auto;margin:0;" +
  "padding:1rem;border-radius:0;background:#4a1010;color:#fff;white-space:pre-wrap;font:14px/1.5 monospace";

// Polling, since a stream for each open tab would use up the browser's six connections.
async function check() {
  try {
    const { build, errors } = await (await fetch("status.json", { cache: "no-store" })).json();
    if (build !== shown) return location.reload();
    if (panel.textContent !== errors) panel.textContent = errors;
    if (!errors) panel.remove();
    else if (!panel.isConnected) document.body.append(panel);
  } catch {
    // The server is stopped, and may come back.
  }
  setTimeout(check, 250);
}
addEventListener("DOMContentLoaded", check);
