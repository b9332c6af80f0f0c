// Showing values, files and errors.

import { element } from "./dom.ts";
import type { Output, Problem, Shown } from "./protocol.ts";

/** With a type that no browser runs, in case the link is opened and not saved. */
function saveLink(label: string, name: string, text: string): HTMLElement {
  const link = element("button", { type: "button", class: "save" }, label);
  link.addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, 60_000);
  });
  return link;
}

/** As an image, an SVG can run no script and load nothing, whoever wrote it. */
function picture(svg: string, name: string): HTMLElement {
  const title = /<title>([^<]*)<\/title>/.exec(svg)?.[1] ?? "A picture";
  const alt = title.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  const image = element("img", { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  return element("figure", {}, image, saveLink("Save SVG", name, svg));
}

/** Something that may be wider than the page, and that the keyboard can then scroll. */
function scrolling(content: HTMLElement): HTMLElement {
  return element("div", { class: "scrolling" }, content);
}

function table([heading = [], ...rows]: string[][]): HTMLElement {
  const isNumeric = heading.map((_, column) => rows.every((row) => /^(-?[\d/]+%?)?$/.test(row[column] ?? "")));
  const line = (tag: "th" | "td", cells: string[]): HTMLElement =>
    element("tr", {}, ...cells.map((cell, column) => element(tag, isNumeric[column] ? { class: "number" } : {}, cell)));
  const body = element("tbody", {}, ...rows.map((row) => line("td", row)));
  return scrolling(element("table", {}, element("thead", {}, line("th", heading)), body));
}

function value(shown: Shown): HTMLElement[] {
  const parts: HTMLElement[] = [];
  if (shown.svg !== null) return [picture(shown.svg, "picture.svg")];
  parts.push(shown.cells ? table(shown.cells) : element("pre", {}, shown.text));
  if (shown.csv !== null) parts.push(saveLink("Save CSV", "table.csv", shown.csv));
  if (shown.omitted !== null) parts.push(element("p", { class: "aside" }, `(${shown.omitted})`));
  return parts;
}

export function outputElement(output: Output): HTMLElement {
  switch (output.kind) {
    case "value":
      return element("div", { class: "result", "data-text": output.text }, ...value(output));
    case "note":
      return element("pre", { class: "aside" }, output.text);
    case "file": {
      const isPicture = output.name.toLowerCase().endsWith(".svg");
      const shown = isPicture ? picture(output.text, output.name) : saveLink(`Save ${output.name}`, output.name, output.text);
      return element("div", { class: "result" }, shown);
    }
  }
}

export function problemElement(problem: Problem): HTMLElement {
  const report = problem.report.trim().replace(/^x /, "").replace(/^.*raise the limit with --.*\n?/m, "");
  const [message = "", ...rest] = report.split("\n");
  const details = rest.length ? [scrolling(element("pre", {}, rest.join("\n")))] : [];
  return element("div", { class: "problem", role: "alert" }, element("strong", {}, message), ...details);
}
