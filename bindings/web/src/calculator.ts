// The script, its results, and the line for asking more.

import { byId, element, onFiles } from "./dom.ts";
import { assistant, Editor } from "./editor.ts";
import { GROUPS, WELCOME } from "./examples.ts";
import type { Problem } from "./protocol.ts";
import { outputElement, problemElement } from "./results.ts";
import { files, Runner } from "./runner.ts";
import { keep, kept, keptJson, linkedScript, linkTo } from "./saving.ts";

const MOST_DRAFTS = 10;
const MOST_FILE_BYTES = 100_000_000;

const runner = new Runner();
const results = byId("results", HTMLElement);
const status = byId("status", HTMLElement);
const stopButton = byId("stop", HTMLButtonElement);
const menu = byId("examples", HTMLSelectElement);
const prompt = byId("prompt", HTMLInputElement);

const editor = new Editor(byId("editor", HTMLElement), {
  run: () => void runScript(),
  help: (subject) => void showHelp(subject),
  edited: () => {
    if (menu.value !== editor.code) menu.value = "";
    if (!keep("script", editor.code)) status.textContent = "This browser will not keep your script.";
  },
});

let running = 0;
/** Counts runs of the whole script. Only the latest may show anything. */
let scriptRuns = 0;

async function watched(code: string, afresh: boolean): Promise<Problem | null> {
  const [began, own] = [performance.now(), scriptRuns];
  const seconds = (digits: number): string => `${((performance.now() - began) / 1000).toFixed(digits)} s`;
  const clock = setInterval(() => (status.textContent = `Working for ${seconds(0)}`), 1000);
  running += 1;
  stopButton.disabled = false;
  status.textContent = "Working";
  results.setAttribute("aria-busy", "true");
  const problem = await runner.run(code, afresh, (output) => {
    if (own === scriptRuns) results.append(outputElement(output));
  });
  clearInterval(clock);
  if (problem && own === scriptRuns) results.append(problemElement(problem));
  running -= 1;
  if (running === 0) {
    stopButton.disabled = true;
    status.textContent = problem ? "Stopped" : `Done in ${seconds(2)}`;
    results.setAttribute("aria-busy", "false");
  }
  return problem;
}

async function runScript(): Promise<void> {
  const code = editor.code;
  runner.stop();
  scriptRuns += 1;
  results.replaceChildren();
  editor.markRun(code, await watched(code, true));
}

function showAtEnd(shown: Element | null): void {
  shown?.scrollIntoView({ block: "nearest" });
}

async function showHelp(subject: string): Promise<void> {
  const text = (await assistant.ask("help", subject || "notation")) ?? "";
  results.append(element("div", { class: "scrolling" }, element("pre", { class: "help" }, text)));
  showAtEnd(results.lastElementChild);
}

const asked: string[] = [];
let recalled = 0;

async function ask(line: string): Promise<void> {
  recalled = asked.push(line);
  results.append(element("pre", { class: "asked" }, `> ${line}`));
  const subject = /^(?::help\b|\?)\s*(.*)/.exec(line)?.[1];
  await (subject === undefined ? watched(line, false) : showHelp(subject));
  showAtEnd(results.lastElementChild);
}

/** Scripts of the user's own that an example or a link has replaced, the latest first. */
function drafts(): string[] {
  const list = keptJson("drafts");
  return Array.isArray(list) ? list.filter((draft) => typeof draft === "string") : [];
}

function fillMenu(): void {
  const own = drafts().map((code): [string, string] => [code.trim().split("\n", 1).join("").slice(0, 40), code]);
  const groups = [...GROUPS, ["Your earlier scripts", own] as const].filter(([, scripts]) => scripts.length);
  const options = groups.map(([label, scripts]) =>
    element("optgroup", { label }, ...scripts.map(([title, code]) => element("option", { value: code }, title))),
  );
  menu.replaceChildren(element("option", { value: "" }, "Lessons and studies"), ...options);
}

/** Puts a script in the editor, and keeps the one that was there. */
function replaceScript(code: string): void {
  const old = editor.code;
  const isExample = GROUPS.some(([, scripts]) => scripts.some((script) => script[1] === old));
  if (old.trim() && old !== code && !isExample) {
    keep("drafts", JSON.stringify([...new Set([old, ...drafts()])].slice(0, MOST_DRAFTS)));
    fillMenu();
  }
  editor.code = code;
}

export function openAndRun(code: string): void {
  replaceScript(code);
  void runScript();
}

function invite(text: string): void {
  runner.stop();
  scriptRuns += 1;
  results.replaceChildren(element("p", { class: "aside" }, text));
}

/** A script from a link is shown and not run, since anyone can make a link. Says whether there was a link. */
async function openLink(): Promise<boolean> {
  try {
    const code = await linkedScript();
    if (code === undefined) return false;
    replaceScript(code);
    invite("This script came from a link. Press Run to see its results.");
  } catch {
    invite("This link is damaged or cut short, so its script cannot be shown.");
  }
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

async function share(): Promise<void> {
  const link = await linkTo(editor.code);
  const field = element("input", { readonly: "", value: link, "aria-label": "A link to this script", class: "link" });
  results.querySelector(".link")?.remove();
  results.prepend(field);
  try {
    await navigator.clipboard.writeText(link);
    status.textContent = "The link is copied.";
  } catch {
    field.select();
    status.textContent = "Copy the link from the results.";
  }
}

async function addFile(file: File): Promise<void> {
  if (file.size > MOST_FILE_BYTES) {
    status.textContent = `${file.name} is too large.`;
    return;
  }
  files.set(file.name, new Uint8Array(await file.arrayBuffer()));
  status.textContent = `Scripts can now read "${file.name}".`;
  editor.markRun("", null);
}

export async function startCalculator(showCalculator: () => void): Promise<void> {
  const input = byId("file", HTMLInputElement);
  const onClick = (id: string, act: () => unknown): void => {
    byId(id, HTMLButtonElement).addEventListener("click", act);
  };
  onClick("run", runScript);
  onClick("stop", () => {
    runner.stop();
  });
  onClick("share", share);
  onClick("add-file", () => {
    input.click();
  });
  onFiles(input, byId("calculator", HTMLElement), addFile);
  menu.addEventListener("change", () => {
    if (menu.value) openAndRun(menu.value);
  });
  byId("ask", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    if (prompt.value.trim()) void ask(prompt.value.trim());
    prompt.value = "";
  });
  prompt.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(asked.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
    prompt.value = asked[recalled] ?? "";
  });
  const followLink = async (): Promise<boolean> => (await openLink()) && (showCalculator(), true);
  addEventListener("hashchange", () => void followLink());

  fillMenu();
  editor.code = kept("script") ?? WELCOME;
  if (await followLink()) return;
  // A script that was kept may be the one that the user reloaded to get away from.
  if (editor.code === WELCOME) await runScript();
  else invite("Your script is as you left it. Press Run to see its results.");
}
