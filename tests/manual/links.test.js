import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import Slugger from "github-slugger";
import { PAGES, partsOf } from "./pages.js";

const words = (part) => part.tokens?.map(words).join("") ?? part.text;

function anchorsOf(page) {
  const slugger = new Slugger();
  return partsOf(page, "heading").map((heading) => slugger.slug(words(heading)));
}

/** The links that stay within the project. */
function linksOf(page) {
  const inner = partsOf(page, "link", "image").filter(({ href }) => !/^[a-z]+:/.test(href));
  return inner.map(({ href }) => {
    const [path, anchor] = href.split("#");
    return { href, anchor, file: path ? join(dirname(page), path) : page };
  });
}

test("every link leads to a file, and to a heading that it has", () => {
  const isBroken = ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter(isBroken)
      .map(({ href }) => `${page}: ${href}`),
  );
  assert.deepEqual(broken, []);
});

test("the index lists every page", () => {
  const listed = new Set(["README.md", "docs/README.md", ...linksOf("docs/README.md").map(({ file }) => file)]);
  assert.deepEqual(
    PAGES.filter((page) => !listed.has(page)),
    [],
  );
});
