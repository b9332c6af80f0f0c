// Runs the engine, apart from the page. Requests come one at a time.

import { Engine, initSync } from "../generated/miai_web.js";
import type { Message, Request } from "./protocol.ts";

let engine: Engine | undefined;

function send(message: Message): void {
  postMessage(message);
}

Object.assign(globalThis, {
  miaiEmit: (json: string): void => {
    send(JSON.parse(json) as Message);
  },
});

function obey(request: Request): void {
  if (request.kind === "start") {
    initSync({ module: request.module });
    engine = new Engine();
  } else if (request.kind === "reset") {
    engine?.reset();
  } else if (request.kind === "file") {
    engine?.add_file(request.name, request.bytes);
  } else if (engine) {
    send({ kind: "answer", json: engine[request.kind](request.text) });
  }
}

/** A limit has given its own reason by now, and the page hears only the first. */
function reasonFor(trap: unknown): string {
  const isTooDeep = /stack|recursion/i.test(String(trap));
  return isTooDeep ? "this goes deeper than the browser's stack allows" : "this needs more memory than the browser allows";
}

addEventListener("message", (event: MessageEvent<Request>) => {
  try {
    obey(event.data);
  } catch (trap) {
    send({ kind: "halt", message: reasonFor(trap) });
  }
});
