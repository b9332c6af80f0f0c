// A session in a worker. Stop and limits end the worker, and the next one is given the same bindings.

import type { Answers, Message, Output, Problem, Request, Statement } from "./protocol.ts";

const STOPPED = "stopped";
const LOWER_LIMITS = "A browser allows less than miai does when it is installed.";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Not by `compileStreaming`, which fails on a host that does not know the file's type. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("miai.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server said ${String(response.status)}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** What users have added and scripts have written. Every runner sees them. */
export const files = new Map<string, Uint8Array>();

class Halt extends Error {}

export class Runner {
  private worker: Worker | undefined;
  private sent = new Map<string, Uint8Array>();
  /** For each input since the last reset, its finished statements that bind names. */
  private bindings: string[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private halt: ((reason: Halt) => void) | undefined;
  /** Work that was asked for before the latest Stop does not begin. */
  private stops = 0;

  /** Runs code, in a new session if `afresh`, and gives the problem that ended it, if one did. */
  run(code: string, afresh: boolean, show: (output: Output) => void): Promise<Problem | null> {
    return this.inTurn(async (stops) => {
      const begun: Statement[] = [];
      let problem: Problem | null;
      if (afresh) {
        this.bindings = [];
        this.post({ kind: "reset" });
      }
      try {
        await this.prepare(stops);
        problem = await this.exchange("run", code, (message) => {
          if (message.kind === "statement") begun.push(message);
          else show(message);
        });
      } catch (error) {
        problem = explain(error, code, begun.at(-1));
      }
      const finished = problem ? begun.slice(0, -1) : begun;
      // Functions that stand together see each other, so something must stay between those that did not.
      const kept = finished.map((statement) => (statement.binds ? statement.text : "assert true"));
      if (finished.some((statement) => statement.binds)) this.bindings.push(kept.join("\n"));
      return problem;
    });
  }

  /** Gives `undefined` if the question itself meets a limit. */
  ask<Kind extends Exclude<keyof Answers, "run">>(kind: Kind, text: string): Promise<Answers[Kind] | undefined> {
    return this.inTurn(async (stops) => {
      await this.prepare(stops);
      return this.exchange(kind, text, () => undefined);
    }).catch(() => undefined);
  }

  stop(): void {
    this.stops += 1;
    this.halt?.(new Halt(STOPPED));
  }

  private inTurn<T>(work: (stops: number) => Promise<T>): Promise<T> {
    const stops = this.stops;
    const result = this.queue.then(() => work(stops));
    this.queue = result.catch(() => undefined);
    return result;
  }

  private post(request: Request): void {
    this.worker?.postMessage(request);
  }

  private async prepare(stops: number): Promise<void> {
    const module = await (compiled ??= compile());
    if (stops !== this.stops) throw new Halt(STOPPED);
    const isNew = !this.worker;
    if (isNew) {
      this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.sent = new Map();
      this.post({ kind: "start", module });
    }
    for (const [name, bytes] of files) {
      if (this.sent.get(name) !== bytes) this.post({ kind: "file", name, bytes });
      this.sent.set(name, bytes);
    }
    for (const code of isNew ? this.bindings : []) await this.exchange("run", code, () => undefined);
  }

  private exchange<Kind extends keyof Answers>(
    kind: Kind,
    text: string,
    hear: (message: Output | Statement) => void,
  ): Promise<Answers[Kind]> {
    return new Promise((resolve, reject) => {
      const worker = this.worker;
      if (!worker) {
        reject(new Halt(STOPPED));
        return;
      }
      const halt = (reason: Halt): void => {
        worker.onmessage = null;
        worker.terminate();
        this.worker = this.halt = undefined;
        reject(reason);
      };
      this.halt = halt;
      worker.onerror = (): void => {
        halt(new Halt("the engine could not start; reload the page"));
      };
      worker.onmessage = ({ data }: MessageEvent<Message>): void => {
        if (data.kind === "halt") {
          halt(new Halt(data.message));
        } else if (data.kind === "answer") {
          this.halt = undefined;
          resolve(JSON.parse(data.json) as Answers[Kind]);
        } else {
          if (data.kind === "file") files.set(data.name, new TextEncoder().encode(data.text));
          hear(data);
        }
      };
      this.post({ kind, text });
    });
  }
}

/** An error like the engine's own, at the statement that was running. */
function explain(error: unknown, code: string, statement: Statement | undefined): Problem {
  const message = error instanceof Halt ? error.message : `the engine could not be loaded: ${String(error)}`;
  const advice = /browser|calls in progress|nesting/.test(message) ? `\n  help: ${LOWER_LIMITS}` : "";
  if (!statement) return { message, report: `x ${message}${advice}`, marks: [] };
  const before = new TextDecoder("utf-8", { ignoreBOM: true }).decode(
    new TextEncoder().encode(code).subarray(0, statement.startByte),
  );
  const excerpt = `${String(before.split("\n").length)} | ${statement.text.split("\n", 1).join("").slice(0, 120)}`;
  return {
    message,
    report: `x ${message}\n  ${excerpt}${advice}`,
    marks: [{ from: before.length, to: before.length + statement.text.length, label: null }],
  };
}
