// Runs the `console` blocks of each page in an empty folder, and compares what they print with the page.
//
// In the output shown, `…` stands for any text, and a command with none may print anything. A block of code that begins
// with a comment naming a file, such as `# ada.py`, is written there first.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { PAGES, partsOf } from "./pages.js";

const PROGRAM = resolve(process.env.QUBIK_BIN ?? "target/debug/qubik");
const FILE = /^(?:#|\/\/) ([\w/-]+\.\w+)\n/;

/** Without the work done, which differs from run to run. */
const steady = (text) =>
  text
    .replaceAll(/\([\d,]+ nodes?, [\d.]+ s\)/g, "(work)")
    .replaceAll(/ +$/gm, "")
    .trim();

function patternOf(shown) {
  const pieces = steady(shown).split("…");
  return new RegExp(`^${pieces.map((piece) => piece.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("[^]*")}$`);
}

function run(example, folder) {
  const [, command, shown] = example.match(/^((?:.*\\\n)*.*)\n?([\s\S]*)$/);
  const env = {
    ...process.env,
    PATH: dirname(PROGRAM) + delimiter + process.env.PATH,
    QUBIK_DATA_DIR: join(folder, ".data"),
    QUBIK_CACHE_DIR: join(folder, ".cache"),
  };
  const options = { cwd: folder, env, input: "", encoding: "utf8", timeout: 300_000 };
  const { stdout, status } = spawnSync("bash", ["-c", `exec 2>&1\n${command}`], options);
  const report = `$ ${command}\n${stdout}`;
  assert.equal(status === 0, !/^(error|FAULT)\b/m.test(shown), `status ${status} from ${report}`);
  if (shown.trim()) assert.match(steady(stdout), patternOf(shown), report);
}

for (const page of PAGES) {
  const blocks = partsOf(page, "code");
  if (!blocks.some(({ lang }) => lang === "console")) continue;
  test(`the examples of ${page} print what it shows`, (t) => {
    const folder = mkdtempSync(join(tmpdir(), "qubik-"));
    t.after(() => rmSync(folder, { recursive: true, force: true }));
    for (const { lang, text } of blocks) {
      if (lang === "console") {
        for (const example of text.split(/^\$ /m).slice(1)) run(example, folder);
      } else if (FILE.test(text)) {
        const path = join(folder, text.match(FILE)[1]);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, `${text}\n`);
      }
    }
  });
}
