// The score, the results, and the rings that show how much of each screen is done.
import { all, ask, data, latest, one, say, show } from "./common.js";
import { exercises, isWritten } from "./exercises.js";
import { linkTo, screens } from "./navigation.js";
import { sheetText } from "./record.js";
import { stored } from "./storage.js";

const PAUSE = 250; // milliseconds without a change, after which the score is worked out again

// Return a screen's parts and functions in their order, each with its address and whether it is done.
function tasksOf(screen, done) {
  return all(".slot, form.exercise", screen).map((task) => {
    const part = data(task, "part");
    if (part) return { anchor: part, isDone: done.includes(part) };
    return { anchor: task.id, isDone: isWritten(data(task, "name")) };
  });
}

// A lesson that has no tasks only needs to be opened.
function ticksOf(screen, done) {
  const ticks = tasksOf(screen, done).map((task) => task.isDone);
  return ticks.length || !screen.matches(".lesson") ? ticks : [Boolean(stored("place")[screen.id])];
}

// The foot of a lesson leads to what is left, which may be behind a tab.
function showTally(tally, done) {
  const tasks = tasksOf(tally.closest("section"), done);
  const left = tasks.filter((task) => !task.isDone);
  const count = tasks.length - left.length;
  tally.hidden = !tasks.length;
  tally.classList.toggle("done", !left.length);
  one("span", tally).textContent = left.length ? say("lesson_left", { count, all: tasks.length }) : say("lesson_done");
  one("a", tally).hidden = !left.length;
  if (left.length) one("a", tally).href = `#${left[0].anchor}`;
}

function showRings(done) {
  for (const link of all("nav a")) {
    const ticks = screens.filter((screen) => linkTo(screen) === link).flatMap((screen) => ticksOf(screen, done));
    if (!ticks.length) continue;
    const count = ticks.filter(Boolean).length;
    link.style.setProperty("--share", count / ticks.length);
    link.classList.toggle("done", count === ticks.length);
    link.title = say("tasks_done", { count, all: ticks.length });
  }
  for (const bar of all(".track [data-screen]")) {
    bar.classList.toggle("done", ticksOf(document.getElementById(data(bar, "screen")), done).every(Boolean));
  }
}

export const showProgress = latest(async () => {
  const sheet = sheetText();
  const reply = await ask({ action: "progress", sheet, written: [...exercises.keys()].filter(isWritten) });
  if (sheet !== sheetText()) return; // another request follows each change
  for (const [id, html] of [["_results", reply.results], ["_hand_in", reply.summary]]) {
    const place = one(`#${id} .from-python`);
    if (reply.error || place.shown !== html) show(place, reply.error ? reply : { html });
    place.shown = html; // an unchanged link keeps the focus
  }
  showRings(reply.done ?? []);
  for (const tally of reply.done ? all(".tally") : []) showTally(tally, reply.done);
  one("#_score").textContent = reply.line ?? "";
  one("#_score").removeAttribute("aria-busy");
});

let pending;

export function changed() {
  one("#_score").setAttribute("aria-busy", "true");
  clearTimeout(pending);
  pending = setTimeout(showProgress, PAUSE);
}
