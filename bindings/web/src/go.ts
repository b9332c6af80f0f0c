// The Go panel: a board, and what the engine says of it.

import { Board } from "./board.ts";
import { byId, element, onFiles } from "./dom.ts";
import { fromCode, MOST_LINES, resized, toCode, withoutKoBan, type Goban, type Stone } from "./goban.ts";
import { outputElement, problemElement } from "./results.ts";
import { files, Runner } from "./runner.ts";
import { keep, kept } from "./saving.ts";

const EXAMPLE = 'go_position("OX.X|.OXX|OOOX", (edges = "NW"))';
const MOST_THERMOGRAPHS = 4;
const MOST_SGF_BYTES = 20_000_000;
const PAUSE_MS = 150;

const runner = new Runner();
const results = byId("go-results", HTMLElement);
const stopButton = byId("go-stop", HTMLButtonElement);
const height = byId("go-height", HTMLInputElement);
const width = byId("go-width", HTMLInputElement);
const edgeBoxes = [...document.querySelectorAll<HTMLInputElement>("input[name=edge]")];

let position: Goban = fromCode(kept("go") ?? "") ?? fromCode(EXAMPLE) ?? { rows: [], edges: "", others: [] };
let changes = 0;

function script(): string {
  return [
    `let position = ${toCode(position)}`,
    "endgame(position)",
    "position",
    "# The hottest regions, if neither side has a ko threat.",
    "let values = [no_threats(go(region)) for region in regions(go, position)]",
    `[thermograph(g) for g in take(sort_by(values, g -> -temperature(g)), ${String(MOST_THERMOGRAPHS)})]`,
  ].join("\n");
}

async function analyse(): Promise<void> {
  const own = changes;
  const fresh: HTMLElement[] = [];
  stopButton.disabled = false;
  const show = (shown: HTMLElement): void => {
    if (own !== changes) return;
    if (fresh.push(shown) === 1) results.replaceChildren();
    results.append(shown);
  };
  const problem = await runner.run(script(), true, (output) => {
    if (output.kind !== "value" || output.text !== "[]") show(outputElement(output));
  });
  if (problem) show(problemElement({ ...problem, report: problem.report.replace(/^\s*(,-\[|\d* *[|:] |`-).*\n?/gm, "") }));
  if (own !== changes) return;
  stopButton.disabled = true;
  results.setAttribute("aria-busy", "false");
}

function changeTo(changed: Goban): void {
  position = changed;
  const own = (changes += 1);
  keep("go", toCode(position));
  board.draw(position);
  height.value = String(position.rows.length);
  width.value = String(position.rows[0]?.length ?? 0);
  for (const box of edgeBoxes) box.checked = position.edges.includes(box.value);
  byId("go-code", HTMLElement).textContent = script();
  results.setAttribute("aria-busy", "true");
  runner.stop();
  setTimeout(() => {
    if (own === changes) void analyse();
  }, PAUSE_MS);
}

const TOGGLED_LIFE: Record<Stone, Stone> = { ".": ".", X: "B", B: "X", O: "W", W: "O" };

/** Using a tool on a point a second time undoes it. */
function useTool(row: number, column: number): void {
  const tool = document.querySelector<HTMLInputElement>("input[name=tool]:checked")?.value;
  const point = position.rows[row]?.[column];
  if (!point) return;
  if (tool === "X" || tool === "O") {
    point.stone = point.stone === tool || point.stone === TOGGLED_LIFE[tool] ? "." : tool;
    point.territory = "";
  } else if (tool === "black" || tool === "white") {
    point.territory = point.territory === tool ? "" : tool;
  } else {
    point.stone = TOGGLED_LIFE[point.stone];
  }
  changeTo({ ...position, others: withoutKoBan(position.others) });
}

const board = new Board(byId("board", HTMLElement), useTool);

async function openRecord(file: File): Promise<void> {
  const complain = (message: string): void => {
    results.replaceChildren(element("div", { class: "problem", role: "alert" }, `${file.name}: ${message}`));
    results.setAttribute("aria-busy", "false");
  };
  changes += 1;
  runner.stop();
  if (file.size > MOST_SGF_BYTES) {
    complain("this is too large for a game record");
    return;
  }
  files.set("dropped.sgf", new Uint8Array(await file.arrayBuffer()));
  let written = "";
  const problem = await runner.run('show(read_sgf("dropped.sgf"))', true, (output) => (written = output.text));
  const read = fromCode(written);
  if (read) changeTo(read);
  else complain(problem?.message ?? `this board has more than ${String(MOST_LINES)} lines`);
}

export function startGo(openInCalculator: (code: string) => void): void {
  const input = byId("go-file", HTMLInputElement);
  onFiles(input, byId("go", HTMLElement), openRecord);
  byId("go-open", HTMLButtonElement).addEventListener("click", () => {
    input.click();
  });
  byId("go-clear", HTMLButtonElement).addEventListener("click", () => {
    changeTo(resized({ ...position, rows: [], others: [] }, position.rows.length, position.rows[0]?.length ?? 0));
  });
  byId("go-edit", HTMLButtonElement).addEventListener("click", () => {
    openInCalculator(`${script()}\n`);
  });
  stopButton.addEventListener("click", () => {
    runner.stop();
  });
  const lines = (field: HTMLInputElement): number => Math.max(2, Math.min(MOST_LINES, Math.round(Number(field.value)) || 2));
  for (const field of [height, width]) {
    field.addEventListener("change", () => {
      changeTo(resized(position, lines(height), lines(width)));
    });
  }
  for (const box of edgeBoxes) {
    box.addEventListener("change", () => {
      changeTo({ ...position, edges: edgeBoxes.flatMap((edge) => (edge.checked ? [edge.value] : [])).join("") });
    });
  }
  changeTo(position);
}
