// Where the reader was in each history entry. The browser would restore that before the right section
// is showing, and so land in the wrong place.

const KEY = "rnn-course/scroll";
const positions = new Map<number, number>();
let entry: number | undefined;

export function trackScrolling() {
  history.scrollRestoration = "manual";
  for (const type of ["scroll", "click"]) {
    addEventListener(type, () => entry && positions.set(entry, scrollY), { passive: true, capture: true });
  }
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify([...positions.set(entry!, scrollY)].slice(-100)));
    } catch {
      // Storage is blocked or full, and the anchor will have to do.
    }
  });
  try {
    for (const [id, position] of JSON.parse(sessionStorage.getItem(KEY) ?? "[]")) positions.set(id, position);
  } catch {
    // Likewise.
  }
}

/** Call on arriving. The result goes to where the reader left this entry or, if it is new, to `target`. */
export function scrollerFor(target: Element) {
  entry = history.state?.entry ?? Math.random();
  history.replaceState({ entry }, "");
  const position = positions.get(entry!);
  return () => position === undefined ? target.scrollIntoView() : scrollTo(0, position);
}
