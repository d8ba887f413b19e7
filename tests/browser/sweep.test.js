// A sweep's page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, narasim, open } from "./browser.js";

after(closeBrowser);

test("each menu redraws the charts, with no error and no request", async () => {
  const axes = ["--vary", "radio.hop_limit=1,3", "--vary", "traffic.text_bytes=20,80"];
  const { page, assertQuiet } = await open(narasim("sweep", "sweep", "village.yaml", "--set", "duration=20m", "--seeds", "1", ...axes));
  const charts = () => page.locator("#charts .cards").evaluate((cards) => cards.textContent + cards.querySelector("canvas")?.toDataURL());
  for (const [label, index] of [["Across", 1], ["Metric", 3], ["Show", 1]]) {
    const before = await charts();
    await page.getByLabel(label, { exact: true }).selectOption({ index });
    assert.ok((await charts()) !== before, `${label} should change the charts`);
  }
  assert.equal(await page.title(), "Village </script><b>x 🙂 · narasim");
  assertQuiet();
});
