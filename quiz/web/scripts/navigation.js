// One screen is shown at a time: the one that holds whatever the address names.
import { all, data, onButtons, one, say, words } from "./common.js";
import { attemptOf, idOf, parts, practiceFormOf } from "./record.js";
import { store, stored } from "./storage.js";

export const screens = all("main > section");
const brand = one("nav .brand").textContent;
const menu = one("#_menu");

// The quiz has one link in the course's navigation, and a link for each question in a homework's.
export function linkTo(screen) {
  const isQuiz = /^_(question|results)/.test(screen.id);
  return one(`nav a:not(.brand)[href="#${screen.id}"]`) ?? (isQuiz ? one("nav a[href='#quiz']") : null);
}

function showMenu(isOpen) {
  menu.setAttribute("aria-expanded", isOpen);
  document.body.classList.toggle("in-menu", isOpen);
}

function showSide(card, side) {
  for (const tab of all(".tabs button", card)) {
    tab.setAttribute("aria-pressed", tab.value === side);
    one(`.${tab.value}`, card).hidden = tab.value !== side;
  }
}

// The side is remembered, so that a reload neither hides the learner's work nor shows ours.
function switchTo(card, side) {
  showSide(card, side);
  store("sides", { [data(card, "task")]: side });
}

// A part has one pair of forms, wherever it is shown. They are moved to the screen in view.
function fillSlots(screen) {
  for (const slot of all(".slot", screen)) {
    const form = document.getElementById(data(slot, "part"));
    const practice = practiceFormOf(form);
    if (form.parentNode !== slot) slot.prepend(form);
    if (practice.parentNode !== slot) slot.append(practice);
  }
  if (screen.id !== "_practice") return;
  const missed = parts.filter((form) => attemptOf(form).missed || attemptOf(form).revealed);
  one(".forms", screen).append(...missed.map(practiceFormOf));
  for (const form of all("form", screen)) form.hidden = !missed.some((each) => idOf(each) === idOf(form));
  one(".lead", screen).textContent = missed.length ? words.practice_lead : words.nothing_missed;
}

function screenOf(target) {
  if (target?.matches("form.practice")) return one("#_practice");
  const home = target?.matches("form.part") ? one(`.slot[data-part="${idOf(target)}"]`) : target;
  return home?.closest("main > section") ?? screens[0];
}

function notePlace(screen) {
  const isLesson = screen.matches(".lesson");
  if (isLesson) store("place", { last: screen.id, [screen.id]: true });
  const last = document.getElementById(stored("place").last);
  const start = one("#_start");
  if (!start || !last) return;
  start.href = `#${last.id}`;
  start.textContent = say("continue", { title: linkTo(last).childNodes[1].textContent });
}

function returnTo({ block, top }, screen) {
  const element = screen.children[block];
  if (element) scrollBy(0, element.getBoundingClientRect().top - top);
}

function bringIntoView(target, screen, isReturn) {
  const focused = target && target !== screen ? target : one("h1", screen);
  focused.closest("details")?.setAttribute("open", "");
  const card = focused.closest(".switch");
  if (card) switchTo(card, focused.closest(".yours") ? "yours" : "ours");
  focused.setAttribute("tabindex", "-1");
  focused.focus({ preventScroll: true });
  if (isReturn) returnTo(history.state, screen);
  else if (focused === target) target.scrollIntoView();
  else scrollTo(0, 0);
}

function navigate({ isReturn = history.state?.block !== undefined } = {}) {
  const name = location.hash.slice(1);
  const target = document.getElementById(name) ?? (name === "quiz" ? one("#_question1") : null);
  const screen = screenOf(target);
  for (const each of screens) each.hidden = each !== screen;
  fillSlots(screen);
  if (target?.matches("form.practice")) {
    target.hidden = false;
    one(".forms", screen).prepend(target);
  }
  for (const link of all("nav a")) link.removeAttribute("aria-current");
  linkTo(screen)?.setAttribute("aria-current", "page");
  showMenu(false);
  document.title = screen.id === "home" ? data(screen, "title") : `${data(screen, "title")} · ${brand}`;
  notePlace(screen);
  bringIntoView(target, screen, isReturn);
  dispatchEvent(new Event("navigated"));
}

// Each entry of the history remembers the block that the reader was at, for Back or a reload to
// return there. A distance from the top would not do, since the marks above it are drawn later.
function rememberScroll() {
  const boxes = [...screens.find((screen) => !screen.hidden).children].map((each) => each.getBoundingClientRect());
  const block = boxes.findIndex((box) => box.bottom > 0);
  try {
    history.replaceState({ block, top: boxes[block].top }, "");
  } catch {
    // Some frames and some browsers refuse, and Back then goes to the top of the screen.
  }
}

// Links are followed here, because in a frame with srcdoc a link to # would load the outer page.
function follow(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (location.hash === link.getAttribute("href")) return navigate({ isReturn: false });
  rememberScroll();
  location.hash = link.getAttribute("href");
}

export function connectNavigation() {
  let pause;
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(rememberScroll, 200);
  });
  addEventListener("click", follow);
  addEventListener("hashchange", () => navigate());
  addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  menu.addEventListener("click", () => showMenu(!document.body.matches(".in-menu")));
  for (const card of all(".switch")) {
    if (stored("sides")[data(card, "task")] === "yours") showSide(card, "yours");
    onButtons(one(".tabs", card), { ours: () => switchTo(card, "ours"), yours: () => switchTo(card, "yours") });
  }
  navigate();
}
