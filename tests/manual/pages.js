// The README and the pages of docs/, read as GitHub reads them.

import { readdirSync, readFileSync } from "node:fs";
import { marked } from "marked";

export const PAGES = [
  "README.md",
  ...readdirSync("docs", { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** A page's parts of these types, in order. */
export function partsOf(page, ...types) {
  const parts = [];
  marked.walkTokens(marked.lexer(readFileSync(page, "utf8")), (part) => {
    if (types.includes(part.type)) parts.push(part);
  });
  return parts;
}
