// Live figures: settings go to the engine, and its markup comes back.

import { all, announce, latestOnly, onAction, one, patchViews } from "./dom.ts";
import { engine } from "./engine.ts";
import { type Settings, SettingsForm } from "./settings.ts";
import { FILE_ADVICE, Refusal } from "./workers.ts";

function setUpFigure(root: HTMLElement) {
  const views = all("[data-view]", root).map((view) => view.dataset.view!);
  const status = one(".status", root);
  let pointedAt: string | undefined, pinned: Settings | undefined;
  let touched = false, problem = "";

  const controls = new SettingsForm(root, () => {
    touched = true;
    refresh();
  });
  const hasStepControl = controls.owns(`${root.dataset.prefix}step`);
  const request = () => ({ views, pinned, settings: { ...controls.values, ...pointedAt && { step: pointedAt } } });
  // What the markup shows. A URL or the browser's form memory may already have moved the controls.
  let shown = controls.params.length ? "" : JSON.stringify(request());
  const isStale = () => shown !== JSON.stringify(request());

  const redraw = latestOnly(async () => {
    const asked = request();
    if (!isStale()) problem = "";
    else {
      try {
        const result = await engine.call<{ views: Settings; summary: string }>("lesson.figure", asked);
        patchViews(root, result.views);
        shown = JSON.stringify(asked);
        problem = "";
        if (touched) announce(result.summary);
      } catch (error) {
        if (error instanceof Refusal) problem = `Not updated: ${error.message}.`;
      }
    }
    showStatus();
  });

  function showStatus() {
    const stale = isStale() && (engine.state !== "live" || problem !== "");
    const text = problem || (stale ? "The numbers below are out of date. " : "") + engine.message;
    if (one("span", status).textContent !== text) one("span", status).textContent = text;
    one<HTMLProgressElement>("progress", status).value = engine.loaded;
    root.toggleAttribute("data-stale", stale);
    if (root.dataset.state !== engine.state) root.dataset.state = engine.state;
  }

  function refresh() {
    if (engine.state === "live") redraw();
    else showStatus();
  }

  function pointAt({ target }: Event) {
    const step = (target as Element).closest<HTMLElement>("[data-step]")?.dataset.step;
    if (!step || engine.state !== "live" || step === request().settings.step) return;
    if (hasStepControl) controls.put("step", step);
    else pointedAt = step;
    touched = false;
    redraw();
  }
  root.addEventListener("pointermove", (event) => event.pointerType === "mouse" && pointAt(event));
  root.addEventListener("click", pointAt);
  root.addEventListener("focusin", pointAt);
  root.addEventListener("keydown", (event) => {
    const row = (event.target as Element).closest("tr[data-step]");
    if (!row || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    ((event.key === "ArrowUp" ? row.previousElementSibling : row.nextElementSibling) as HTMLElement | null)?.focus();
  });

  function pin(settings?: Settings) {
    pinned = settings;
    if (pinButton) pinButton.ariaPressed = String(!!pinned);
  }
  const pinButton = onAction(root, "pin", () => {
    pin(pinned ? undefined : controls.values);
    refresh();
  });
  onAction(root, "reset", () => {
    pin();
    pointedAt = undefined;
    controls.reset();
  });
  onAction(root, "retry", () => engine.start());
  engine.onChange(refresh);
  refresh();
}

export function setUpFigures() {
  all("[data-figure]").forEach(setUpFigure);
  Object.assign(one(".file-notice"), { hidden: engine.state !== "static", textContent: FILE_ADVICE });
  engine.onChange(() => engine.state === "error" && announce(engine.message));
}
