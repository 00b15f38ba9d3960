// Saved progress. Each item has a key of its own and is read afresh before every write, so that two
// tabs cannot undo each other's work.

import { config } from "./config.ts";
import { one } from "./dom.ts";
import { isItem, type Item, UNTOUCHED, VERSION } from "./records.ts";

type Note = "place" | "name" | "lab-text";

const PREFIX = `rnn-course/${config.course}/`;
const ITEM = `${PREFIX}item/`;
const NOT_SAVING = "This browser is not saving your progress: its storage is blocked or full. " +
  "You can keep working. Export your work from Contents before you close this tab.";

/** What storage would not take. */
const unsaved = new Map<string, unknown>();
const listeners = new Set<(id?: string) => void>();
let warned = "";

function warn(message: string) {
  if (message === warned) return;
  warned = message;
  one("#storage-warning p").textContent = message;
  one("#storage-warning").hidden = false;
}

/** Throws if storage is blocked, or if unreadable data cannot be moved out of harm's way. */
function stored<T>(key: string, isValid: (value: unknown) => value is T): T | undefined {
  const text = localStorage.getItem(key);
  if (text === null) return;
  try {
    const { version, value } = JSON.parse(text);
    if (version === VERSION && isValid(value)) return value;
  } catch {
    // Set aside below.
  }
  localStorage.setItem(`${PREFIX}set-aside/${Date.now()}/${key.slice(PREFIX.length)}`, text);
  localStorage.removeItem(key);
  warn("Some saved progress could not be read. It has been set aside in this browser’s storage, not deleted.");
}

function read<T>(key: string, isValid: (value: unknown) => value is T): T | undefined {
  try {
    return unsaved.has(key) ? unsaved.get(key) as T : stored(key, isValid);
  } catch {
    warn(NOT_SAVING);
  }
}

function write<T>(key: string, value: T, isValid: (value: unknown) => value is T) {
  try {
    stored(key, isValid);
    localStorage.setItem(key, JSON.stringify({ version: VERSION, value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    warn(NOT_SAVING);
  }
}

const isText = (value: unknown) => typeof value === "string";
const notify = (id?: string) => listeners.forEach((listener) => listener(id));

export const progress = {
  item: (id: string): Item => read(ITEM + id, isItem) ?? UNTOUCHED,

  update(id: string, change: (item: Item) => Partial<Item>) {
    const item = progress.item(id);
    write(ITEM + id, { ...item, ...change(item) }, isItem);
    notify(id);
  },

  /** Record a marked answer or submission. */
  attempt(id: string, answer: string[], right: boolean, change: Partial<Item>) {
    progress.update(id, ({ attempts, first, updated }) => ({
      ...change,
      updated: updated || Date.now(), // marking old work does not make it newer
      attempts: attempts + 1,
      first: first ?? { at: Date.now(), answer, right },
    }));
  },

  /** Every saved item, including any that the course no longer has. */
  items(): Record<string, Item> {
    const keys = [...unsaved.keys()];
    try {
      keys.push(...Object.keys(localStorage));
    } catch {
      // Blocked: `unsaved` has everything.
    }
    const ids = keys.filter((key) => key.startsWith(ITEM)).map((key) => key.slice(ITEM.length));
    return Object.fromEntries(ids.sort().map((id) => [id, progress.item(id)]));
  },

  recall: (what: Note) => read(PREFIX + what, isText) ?? "",
  note: (what: Note, text: string) => write(PREFIX + what, text, isText),

  /** Call `listener` now, and whenever the item changes, in this tab or another. */
  watch(id: string, listener: (item: Item) => void) {
    listeners.add((changed) => (changed ?? id) === id && listener(progress.item(id)));
    listener(progress.item(id));
  },
};

addEventListener("storage", ({ key }) => key?.startsWith(ITEM) && notify(key.slice(ITEM.length)));
addEventListener("pageshow", ({ persisted }) => persisted && notify());
