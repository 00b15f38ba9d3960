// Quiz questions. The engine marks them, as it does for `rnn-course grade`.

import { all, latestOnly, messageOf, one } from "./dom.ts";
import { engine } from "./engine.ts";
import { progress } from "./progress.ts";
import { Refusal } from "./workers.ts";

interface Mark {
  right: boolean;
  explain: string[];
}

function setUpQuestion(root: HTMLElement) {
  const { id } = root;
  const key = JSON.parse(root.dataset.key!);
  const form = one<HTMLFormElement>("form", root);
  const result = one(".outcome", root);
  const working = one<HTMLDetailsElement>(".working", root);
  const given = () => new FormData(form).getAll("answer") as string[];
  const same = (a?: string[], b?: string[]) => JSON.stringify(a) === JSON.stringify(b);
  const mark = (answer: string[]) => engine.call<Mark>("lesson.mark", { key, answer });

  function show(message: string, mark?: Mark) {
    result.textContent = message;
    const explained = all("[data-explains]", root).filter((note) => {
      note.hidden = !mark?.explain.includes(note.dataset.explains!);
      return !note.hidden;
    });
    const needsHint = mark && !mark.right && !explained.some((note) => note.classList.contains("wrong"));
    one(".nudge", root).hidden = !needsHint;
    if (mark) root.dataset.result = mark.right ? "right" : "wrong";
    else delete root.dataset.result;
    if (mark?.right) working.open = true;
  }
  const showMark = (mark: Mark) => show(mark.right ? "✓ Right." : "✗ Not quite.", mark);

  const check = latestOnly(async () => {
    const answer = given();
    engine.start();
    show(engine.state === "live" ? "" : "Your answer will be marked as soon as Python has started…");
    try {
      const marked = await mark(answer);
      const isRepeat = same(answer, progress.item(id).latest);
      if (isRepeat) progress.update(id, () => ({ done: marked.right }));
      else progress.attempt(id, answer, marked.right, { latest: answer, done: marked.right });
      if (same(answer, given())) showMark(marked);
    } catch (error) {
      show(error instanceof Refusal ? messageOf(error) : `This cannot be marked yet. ${engine.message}`);
      if (!(error instanceof Refusal)) working.hidden = false;
    }
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  form.addEventListener("input", () => {
    show("");
    progress.update(id, () => ({ draft: given(), updated: Date.now() }));
  });
  one("summary", working).addEventListener("click", () => {
    if (!working.open) progress.update(id, ({ done, solution }) => ({ solution: solution || !done }));
  });

  progress.watch(id, async ({ draft, latest, attempts }) => {
    working.hidden = !attempts;
    const answer = draft ?? latest;
    if (!answer || same(answer, given())) return;
    for (const input of all<HTMLInputElement>("input", form)) {
      if (input.type === "text") input.value = answer.join("");
      else input.checked = answer.includes(input.value);
    }
    show("");
    if (!same(answer, latest)) return;
    await engine.live;
    const marked = await mark(answer).catch(() => undefined);
    if (marked && same(answer, given())) showMark(marked);
  });
}

export const setUpQuestions = () => all("[data-question]").forEach(setUpQuestion);
