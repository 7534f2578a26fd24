// The linter's rule against circles of imports, as eslint.config.js sets it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ESLint } from "eslint";
import typescript from "typescript-eslint";

const ROOT = join(import.meta.dirname, "..", "..");
const linter = new ESLint({ cwd: ROOT, overrideConfig: typescript.configs.disableTypeChecked });

/** Whether the linter finds a circle if state/fragment.ts, which links.ts imports, is this text. */
async function findsCircle(source: string): Promise<boolean> {
  const filePath = join(ROOT, "viewer", "state", "fragment.ts");
  const [{ messages }] = await linter.lintText(source, { filePath });
  return messages.some(({ ruleId }) => ruleId === "import-x/no-cycle");
}

test("the linter refuses a circle of imports, also one of types alone", async () => {
  assert.equal(await findsCircle('import { linkTo } from "./links.ts";'), true);
  assert.equal(await findsCircle('import type { Link } from "./links.ts";'), true);
  assert.equal(await findsCircle('import type { Session } from "./session.ts";'), true);
  assert.equal(await findsCircle('import { Server } from "./server.ts";'), false);
});
