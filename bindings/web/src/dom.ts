// Text reaches the page only by way of these, and so always as text.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Calls `take` with each file that is chosen in `input` or dropped on `zone`. */
export function onFiles(input: HTMLInputElement, zone: HTMLElement, take: (file: File) => Promise<void>): void {
  const takeAll = (list: FileList | null | undefined): void => {
    for (const file of list ?? []) void take(file);
  };
  input.addEventListener("change", () => {
    takeAll(input.files);
    input.value = "";
  });
  zone.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  const onDrop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    takeAll(event.dataTransfer.files);
  };
  zone.addEventListener("drop", onDrop, { capture: true });
}
