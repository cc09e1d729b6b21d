// Writes the whole page as plain files, with the service compiled to WebAssembly. Usage: npm run site [-- --quick | --lint]
//
// All but the front page and the service worker lie in a folder that is named by a hash of them, so no cache can mix two
// editions. With SITE_URL set to the site's address, link previews get their picture.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { Resvg } from "@resvg/resvg-js";
import { buildSync } from "esbuild";
import { buildWasm, lintWasm } from "./wasm.js";

const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target");
const ABOUT = "3D noughts and crosses, with analysis and puzzles, and a twisty cube to turn and solve.";
const BACKGROUND = "#11141b";
/** No header can be set, so the policy is in the page. A photograph of a cube is opened as a blob. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'";
/** The page's, and its workers'. */
const SCRIPTS = ["site/early.js", "site/main.js", "site/service.js", "site/searcher.js"];
/** The scripts among these must run in old browsers too. */
const AS_THEY_ARE = ["icon.svg", "first-paint.js", "site/needs.js"];
const SHEET = /<link rel="stylesheet" href="(styles\/.*?)">/g;

const read = (path) => readFileSync(path, "utf8");

function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map((it) => relative(folder, join(it.parentPath, it.name)).replaceAll(sep, "/")).sort();
}

/** A hundred small files would take longer to fetch than the whole program. */
function bundle(folder) {
  const shared = { absWorkingDir: resolve("web"), outdir: folder, bundle: true, minify: true, logLevel: "warning" };
  const external = ["../edition.js", "../wasm/*", "./early.js"];
  buildSync({ ...shared, entryPoints: SCRIPTS, outbase: ".", format: "esm", external });
  const sheets = [...read("web/index.html").matchAll(SHEET)].map(([, path]) => `@import "./${path}";`);
  const stdin = { contents: sheets.join(""), loader: "css", resolveDir: "." };
  buildSync({ ...shared, stdin, outdir: undefined, outfile: join(folder, "styles.css") });
  for (const path of AS_THEY_ARE) cpSync(join("web", path), join(folder, path));
}

/** The files of one edition. */
async function gather(folder, isQuick) {
  bundle(folder);
  const wasm = join(folder, "wasm");
  buildWasm(TARGET, wasm, isQuick);
  const core = await import(`data:text/javascript,${encodeURIComponent(read(join(wasm, "service.js")))}`);
  core.initSync({ module: readFileSync(join(wasm, "service_bg.wasm")) });
  for (const [path, text] of Object.entries(JSON.parse(core.fixed_files()))) write(join(folder, path), text);
  cpSync("docs/screenshot.png", join(folder, "preview.png"));
  // Systems cut an icon to their own shape, so the picture keeps to the middle.
  const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><rect width="10" height="10" fill="${BACKGROUND}"/>
    ${read("web/icon.svg").replace("<svg ", '<svg x="2" y="2" width="6" height="6" ')}</svg>`;
  for (const value of [192, 512]) {
    write(join(folder, `icon-${value}.png`), new Resvg(icon, { fitTo: { mode: "width", value } }).render().asPng());
  }
}

function frontPage(edition) {
  const address = process.env.SITE_URL ? new URL(process.env.SITE_URL.replace(/\/?$/, "/")).href : "";
  const head = [
    `<meta http-equiv="content-security-policy" content="${POLICY}">`,
    '<meta property="og:title" content="qubik">',
    '<meta property="og:type" content="website">',
    `<meta property="og:description" content="${ABOUT}">`,
    `<meta property="og:image" content="${address}${edition}/preview.png">`,
    '<meta name="twitter:card" content="summary_large_image">',
    '<link rel="manifest" href="manifest.json">',
    `<link rel="apple-touch-icon" href="${edition}/icon-192.png">`,
  ];
  return read("web/index.html")
    .replace("<link", '<script type="module" async src="site/early.js"></script>\n    <link')
    .replace(new RegExp(`(${SHEET.source}\\s*)+`), '<link rel="stylesheet" href="styles.css">\n    ')
    .replace("</head>", '  <link rel="modulepreload" href="edition.js">\n  </head>')
    .replaceAll(/(href|src)="/g, `$1="${edition}/`)
    .replace(`${edition}/main.js`, `${edition}/site/main.js`)
    .replace("<title>", `${head.join("\n    ")}\n    <title>`)
    .replace("</body>", `  <script src="${edition}/site/needs.js"></script>\n  </body>`);
}

function manifest(edition) {
  const icon = (size) => ({
    src: `${edition}/icon-${size}.png`,
    sizes: `${size}x${size}`,
    type: "image/png",
    purpose: "any maskable",
  });
  const look = {
    display: "standalone",
    background_color: BACKGROUND,
    theme_color: BACKGROUND,
    icons: [192, 512].map(icon),
  };
  return JSON.stringify({ name: "qubik", description: ABOUT, start_url: "./", scope: "./", ...look }, null, 2);
}

/** The name of the folder that holds a site's edition. */
export const editionIn = (site) => readdirSync(site).find((name) => !name.includes("."));

/** Makes a site of the files of one edition, which it moves. */
export function publish(draft, site) {
  write(join(draft, "edition.js"), "");
  const hash = createHash("sha256").update(read("site/offline.js")).update(frontPage(""));
  for (const path of filesUnder(draft)) hash.update(path).update(readFileSync(join(draft, path)));
  const edition = hash.digest("hex").slice(0, 12);
  write(join(draft, "edition.js"), `export const EDITION = "${edition}";\n`);
  rmSync(site, { recursive: true, force: true });
  write(join(site, "index.html"), frontPage(edition));
  write(join(site, "manifest.json"), manifest(edition));
  renameSync(draft, join(site, edition));
  const hashed = (path) => [
    path,
    `sha256-${createHash("sha256")
      .update(readFileSync(join(site, path)))
      .digest("base64")}`,
  ];
  const kept = Object.fromEntries(
    filesUnder(site)
      .filter((path) => !path.endsWith("preview.png"))
      .map(hashed),
  );
  write(
    join(site, "offline.js"),
    `const EDITION = "${edition}";\nconst FILES = ${JSON.stringify(kept)};\n\n${read("site/offline.js")}`,
  );
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [draft, site] = [join(TARGET, "site-draft"), join(TARGET, "site")];
  if (process.argv.includes("--lint")) lintWasm();
  rmSync(draft, { recursive: true, force: true });
  await gather(draft, process.argv.includes("--quick"));
  publish(draft, site);
  console.log(`The site is in ${site}`);
}
