// The built page in Chromium, served from a folder below the root as a plain file host would.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

export const root = join(import.meta.dirname, "../../..");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** Only a hang takes this long. */
const PATIENCE_MS = 300_000;

const server = createServer((request, response) => {
  const name = /^\/miai\/([\w.]*)$/.exec(request.url)?.[1];
  const path = join(import.meta.dirname, "../dist", name || "index.html");
  if (name === undefined || !existsSync(path)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(readFileSync(path));
});

let browser;
export const address = () => `http://127.0.0.1:${server.address().port}/miai/`;

before(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
});

after(async () => {
  await browser?.close();
  server.close();
});

/** Opens the page as a first visitor would. The test fails on any exception, dialog or request to another host. */
export async function visit(test, settings = {}, url = address()) {
  const context = await browser.newContext(settings);
  const faults = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(address())) faults.push(request.url());
  });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await page.locator("#results > *").first().waitFor();
  return page;
}

export const idle = (page) => page.locator("#results[aria-busy=false]").waitFor({ state: "attached" });

export async function type(page, code) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(code);
}

/** Runs a script from the editor, and gives the text of its results. */
export async function run(page, code) {
  await type(page, code);
  await page.keyboard.press("Control+Enter");
  await idle(page);
  return page.locator("#results").innerText();
}

/** Enters one more line, and gives the text of its last result. */
export async function ask(page, line) {
  await page.locator("#prompt").fill(line);
  await page.keyboard.press("Enter");
  await idle(page);
  return page.locator("#results > :last-child:not(.asked)").innerText();
}
