// The page as a visitor meets it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { address, ask, idle, run, type, visit } from "./browser.js";

const ENDLESS = "count(k < 0 for k in 1..10^18)";

async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(label).first().click()]);
  return readFileSync(await download.path(), "utf8");
}

test("the first screen shows results, which can be saved", async (t) => {
  const page = await visit(t);
  await idle(page);
  assert.match(await page.locator("#results").innerText(), /temperature = 2/);
  assert.equal(await page.locator("#results img").count(), 2);
  assert.match(await saved(page, "Save SVG"), /^<svg [^]*<\/svg>$/);
  assert.match(await saved(page, "Save CSV"), /^board,value\r?\n2 by 1,1/);
});

test("results come while a script runs, and Stop keeps its bindings", async (t) => {
  const page = await visit(t);
  await type(page, `let a = 6\n"first"\nlet b = ${ENDLESS}`);
  await page.locator("#run").click();
  await page.locator("#results pre", { hasText: "first" }).waitFor();
  await page.locator("#stop").click();
  await idle(page);
  assert.match(await page.locator(".problem").innerText(), /stopped\s+3 \| let b/);
  assert.equal(await ask(page, "a * 7"), "42");
  assert.match(await ask(page, "b"), /unknown name `b`/);
});

test("a limit or a deep recursion is an ordinary error, and the bindings stay", async (t) => {
  const page = await visit(t);
  assert.match(await run(page, '"é"; let a = 6\nlet f(n) = f(n + 1)\n2^(2^40)'), /100000 bits in a number\s+3 \| 2\^/);
  assert.equal(await page.locator(".cm-lintRange-error").allInnerTexts().then((parts) => parts.join("")), "2^(2^40)");
  assert.match(await ask(page, "f(0)"), /1000 calls in progress/);
  assert.match(await ask(page, "let c = 7; memo let m(n) = m(n + 1) + 1; m(0)"), /deeper than the browser's stack/);
  assert.equal(await ask(page, "let d(n) = if n == 0 then a * c else 0 + d(n - 1); d(990)"), "42");
});

test("the editor completes, explains and marks errors", async (t) => {
  const page = await visit(t);
  await type(page, "1 + temperat");
  await page.keyboard.type("u");
  await page.locator(".cm-completionInfo", { hasText: "temperature(g)" }).waitFor();
  await type(page, '"𝔾"; temprature(*)');
  await page.locator(".cm-lintRange-error", { hasText: /^temprature$/ }).waitFor();
  await type(page, "mean");
  await page.keyboard.press("F1");
  await page.locator("#results .help", { hasText: "mean(g)" }).waitFor();
});

test("a link shows its script without running it, and text stays text", async (t) => {
  const hostile = "<img src=x onerror=alert(1)>";
  const picture = "<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'><image href='http://127.0.0.1:9/'/></svg>";
  const code = `"${hostile}"\n[(cell = "${hostile}")]\n"${picture}"\nfail("${hostile}")`;
  const author = await visit(t);
  await type(author, code);
  await author.locator("#share").click();
  const reader = await visit(t, {}, await author.locator(".link").inputValue());
  assert.equal((await reader.locator(".cm-line").allInnerTexts()).join("\n"), code);
  assert.match(await reader.locator("#results").innerText(), /^This script came from a link/);
  await reader.locator("#run").click();
  await idle(reader);
  assert.equal((await reader.locator("#results").innerText()).split(hostile).length - 1, 4);
  assert.equal(await reader.locator("#results img").count(), 1);
  assert.match(await (await visit(t, {}, `${address()}#script=AAAA`)).locator("#results").innerText(), /damaged/);
});

test("work survives a reload, and an example that replaces it", async (t) => {
  const page = await visit(t);
  await run(page, "# mine\n6 * 7");
  await page.reload();
  await page.locator(".cm-line", { hasText: "6 * 7" }).waitFor();
  await page.locator("#examples").selectOption({ label: "Forms" });
  await page.reload();
  await page.locator("#examples").selectOption({ label: "# mine" });
  await page.locator("#results pre", { hasText: /^42$/ }).waitFor();
});

test("every lesson and study runs", async (t) => {
  const page = await visit(t);
  const labels = await page.locator("#examples optgroup option").allTextContents();
  assert.ok(labels.length > 25);
  for (const label of labels) {
    await page.locator("#examples").selectOption({ label });
    await idle(page);
    assert.deepEqual(await page.locator(".problem").allInnerTexts(), [], label);
    assert.ok(await page.locator(".result").count(), label);
  }
});

test("scripts read the files that are added and that they write", async (t) => {
  const page = await visit(t);
  await page.locator("#file").setInputFiles({ name: "pool.txt", mimeType: "text/plain", buffer: Buffer.from("+-1\r\n*") });
  await page.getByText("Scripts can now read").waitFor();
  assert.match(await run(page, 'write("out.txt", show(read_games("./pool.txt"))); read_lines("out.txt")'), /"\[\+-1, \*\]"/);
  assert.equal(await saved(page, "Save out.txt"), "[+-1, *]\n");
});

async function goResults(page) {
  await page.locator("#go-results[aria-busy=false]").waitFor();
  return page.locator("#go-results").innerText();
}

test("the Go board works by keyboard alone, and its code gives its figures", async (t) => {
  const page = await visit(t);
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses += 1) {
      assert.ok(presses < 30, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#prompt");
  await tabTo("#show-go");
  await page.keyboard.press("Enter");
  assert.match(await goResults(page), /-4\/9\s+7\/9/);
  assert.equal(await page.locator("#go-results img").count(), 2);
  await tabTo(".point");
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.match(await page.locator("#go-code").innerText(), /"OXXX\|\.OXX\|OOOX"/);
  const figures = await goResults(page);
  assert.doesNotMatch(figures, /7\/9/);
  await tabTo("#go-edit");
  await page.keyboard.press("Enter");
  await idle(page);
  assert.equal(await page.locator("#results").innerText(), figures);
});

test("an SGF file can be dropped, and a bad one says why", async (t) => {
  const page = await visit(t);
  await page.locator("#show-go").click();
  await goResults(page);
  const drop = async (text) => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "game.sgf"));
      return transfer;
    }, text);
    await page.locator("#board").dispatchEvent("drop", { dataTransfer });
  };
  await drop("(;SZ[5]KM[0.5]AB[ba][ab:bb][bc:be]AW[da:de]SQ[ba][da]TB[ac:ae][aa]TW[ea:ee])");
  await page.locator("#go-code", { hasText: "komi = 1/2" }).waitFor();
  assert.match(await goResults(page), /Black's territory/);
  assert.equal(await page.locator(".point.white-territory").count(), 5);
  await page.reload();
  await page.locator("#go-code", { hasText: 'white_territory = "E5 E4 E3 E2 E1"' }).waitFor();
  await drop("(;SZ[5];B[aa];W[aa])");
  await page.locator("#go-results .problem", { hasText: /^game.sgf: .*A5/ }).waitFor();
});

test("nothing is wider than a phone, in light or dark", async (t) => {
  const grounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    const page = await visit(t, { viewport: { width: 360, height: 740 }, colorScheme });
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    await idle(page);
    assert.equal(await overflow(), 0);
    await page.locator("#show-go").click();
    await goResults(page);
    assert.equal(await overflow(), 0);
    grounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  assert.equal(grounds.size, 2);
});
