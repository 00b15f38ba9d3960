// What is done, and moving it between browsers.

import { config } from "./config.ts";
import { all, messageOf, onAction, one } from "./dom.ts";
import { progress } from "./progress.ts";
import { differ, type Export, FORMAT, type Item, merge, readExport, VERSION } from "./records.ts";

const MAX_FILE_BYTES = 5_000_000;

function showCounts(contents: HTMLElement) {
  for (const tally of all("[data-tally]", contents)) {
    const items = all(`[data-item][data-kind="${tally.dataset.tally}"]`, contents);
    tally.textContent = `${items.filter((item) => item.dataset.progress === "done").length} of ${items.length}`;
  }
}

function exportFile() {
  const name = progress.recall("name").trim();
  const file: Export = {
    format: FORMAT,
    version: VERSION,
    course: config.course,
    name,
    place: progress.recall("place"),
    items: progress.items(),
  };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
  link.download = `${[config.course, name].filter(Boolean).join("-").replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  link.click();
}

function listed(opening: string, entries: [string, Item][]) {
  const titles = entries.map(([id]) => document.getElementById(id)?.dataset.title ?? id);
  return titles.length ? ` ${opening}: ${titles.join("; ")}.` : "";
}

export function setUpOverview() {
  const contents = one("#contents");
  for (const entry of all("[data-item]", contents)) {
    progress.watch(entry.dataset.item!, ({ done, updated }) => {
      entry.dataset.progress = done ? "done" : updated ? "started" : "not started";
      one(".unseen", entry).textContent = ` (${entry.dataset.progress})`;
      showCounts(contents);
    });
  }

  const name = one<HTMLInputElement>("#learner-name");
  contents.addEventListener("toggle", () => name.value = progress.recall("name")); // another tab may have changed it
  name.value = progress.recall("name");
  name.addEventListener("input", () => progress.note("name", name.value));
  onAction(contents, "export", exportFile);
  onAction(one("#storage-warning"), "dismiss", () => one("#storage-warning").hidden = true);

  const report = one("#import-report");
  const picker = one<HTMLInputElement>("#import-file");
  let heldBack: [string, Item][] = [];
  const useFile = onAction(contents, "use-file", () => {
    for (const [id, theirs] of heldBack) {
      progress.update(id, (mine) => ({ ...merge(theirs, mine), updated: Date.now() }));
    }
    report.textContent = "The file’s versions are now in use.";
    useFile.hidden = true;
  });

  async function importFile(source: File) {
    if (source.size > MAX_FILE_BYTES) throw new Error("it is larger than 5 MB");
    const file = readExport(await source.text(), config.course);
    const entries = Object.entries(file.items);
    const isNewerHere = ([id, theirs]: [string, Item]) => progress.item(id).updated >= theirs.updated;
    const isFreshBrowser = !Object.keys(progress.items()).length;
    const conflicts = entries.filter(([id, theirs]) => differ(progress.item(id), theirs));
    heldBack = conflicts.filter(isNewerHere);
    const superseded = conflicts.filter((entry) => !isNewerHere(entry));
    for (const entry of entries) {
      const [id, theirs] = entry;
      progress.update(id, (mine) => isNewerHere(entry) ? merge(mine, theirs) : merge(theirs, mine));
    }
    if (!progress.recall("name")) progress.note("name", name.value = file.name);
    if (isFreshBrowser && document.getElementById(file.place)) location.hash = file.place;
    report.textContent = `Imported ${entries.length - heldBack.length} of ${entries.length} items.` +
      listed("Your work here is newer, so it was kept for", heldBack) +
      listed("The file is newer, so it replaced your work on", superseded);
    useFile.hidden = !heldBack.length;
  }

  onAction(contents, "import", () => picker.click());
  picker.addEventListener("change", async () => {
    const [source] = picker.files!;
    useFile.hidden = true;
    await importFile(source).catch((error) => {
      report.textContent = `${source.name} was not imported: ${messageOf(error)}. Nothing has changed.`;
    });
    picker.value = "";
  });
}
