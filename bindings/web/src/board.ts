// The board on which stones are placed: a grid of buttons, one of which is in the order of Tab.

import { element } from "./dom.ts";
import { pointName, type Goban } from "./goban.ts";

const STONES = { ".": "empty", X: "black", O: "white", B: "black alive", W: "white alive" };
const STEPS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Board {
  private buttons: HTMLButtonElement[][] = [];
  private cursor: [number, number] = [0, 0];

  constructor(
    private readonly grid: HTMLElement,
    private readonly press: (row: number, column: number) => void,
  ) {
    grid.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      this.moveTo(this.cursor[0] + step[0], this.cursor[1] + step[1])?.focus();
    });
  }

  private moveTo(row: number, column: number): HTMLButtonElement | undefined {
    const target = this.buttons[row]?.[column];
    if (!target) return undefined;
    this.buttons[this.cursor[0]]?.[this.cursor[1]]?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
    this.cursor = [row, column];
    return target;
  }

  draw(board: Goban): void {
    const [height, width] = [board.rows.length, board.rows[0]?.length ?? 0];
    const hadFocus = this.grid.contains(document.activeElement);
    const label = (text: string): HTMLElement => element("span", { class: "coordinate", "aria-hidden": "true" }, text);
    this.buttons = board.rows.map((points, row) =>
      points.map(({ stone, territory }, column) => {
        const sides = { N: row === 0, E: column === width - 1, S: row === height - 1, W: column === 0 };
        const edges = Object.entries(sides).filter(([side, isAt]) => isAt && board.edges.includes(side));
        const classes = ["point", STONES[stone], territory && `${territory}-territory`, ...edges.map(([side]) => `edge-${side}`)];
        const name = [pointName(board, row, column), STONES[stone], territory && `${territory} territory`];
        const attributes = { type: "button", tabindex: "-1", class: classes.join(" "), "aria-label": name.join(" ").trim() };
        const button = element("button", attributes, element("span"));
        button.addEventListener("click", () => {
          this.moveTo(row, column);
          this.press(row, column);
        });
        return button;
      }),
    );
    const letters = Array.from({ length: width }, (_, column) => label(pointName(board, 0, column).charAt(0)));
    this.grid.style.setProperty("--columns", String(width + 1));
    this.grid.replaceChildren(label(""), ...letters, ...this.buttons.flatMap((row, place) => [label(String(height - place)), ...row]));
    const current = this.moveTo(...this.cursor) ?? this.moveTo(0, 0);
    if (hadFocus) current?.focus();
  }
}
