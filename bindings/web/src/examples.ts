// The scripts in the menu.

import scripts from "../generated/scripts.json";

export const WELCOME = `# A game lists Left's options, a bar, and Right's.
# Change it, and press Run.
let g = {10|{8|0}}

(mean = mean(g), temperature = temperature(g), doubled = g + g)
thermograph(g)

# Whole families at once, as a table.
[(board = f"2 by {n}", value = domineering(2, n)) for n in 1..5]

# And any game as a tree.
svg(domineering(3, 4))
`;

/** A study says which of its parameters make it quick, and a browser has only one thread. */
function forBrowser(code: string): string {
  const quick = new Map((/^# Quick: (.*)/m.exec(code)?.[1] ?? "").split(" ").map((pair) => [pair.split("=")[0], pair.split("=")[1]]));
  return code
    .replace(/^# Quick: .*\n/m, "")
    .replaceAll('use "../lib/', 'use "<miai>/lib/')
    .replace(/^param (\w+) = (.*)/gm, (line, name: string, full: string) => {
      const value = quick.get(name);
      return value === undefined || value === full ? line : `param ${name} = ${value}  # ${full} in the full study`;
    });
}

function titled(files: Record<string, string>): [string, string][] {
  return Object.entries(files).map(([name, code]) => {
    const words = name.replace(/^ruleset_/, "ruleset: ").replaceAll("_", " ");
    return [words.charAt(0).toUpperCase() + words.slice(1), forBrowser(code)];
  });
}

export const GROUPS: [string, [string, string][]][] = [
  ["Lessons", [["First steps", WELCOME], ...titled(scripts.lessons)]],
  ["Studies", titled(scripts.studies)],
];
