// The nginx configuration of docs/serving.md, run as it is written, with a certificate made on the spot.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { DESKTOP, SERVER, useBrowser } from "./harness.js";

const visit = useBrowser();
/** Debian keeps nginx off an ordinary user's PATH. */
const env = { ...process.env, PATH: [process.env.PATH, "/usr/sbin"].join(delimiter) };

/** Holds a free port, so that no other test takes it before nginx does. */
async function holdPort() {
  const holder = createServer().listen(0, "127.0.0.1").unref();
  await once(holder, "listening");
  return { port: holder.address().port, release: () => new Promise((done) => holder.close(done)) };
}

async function startNginx(t, { port, release }, serversPort) {
  const folder = mkdtempSync(join(tmpdir(), "qubik-nginx-"));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });
  const site = readFileSync("docs/serving.md", "utf8")
    .match(/```nginx\n(.*?)```/s)[1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(":6464", `:${serversPort}`)
    .replaceAll("/etc/letsencrypt/live/qubik.example.org", folder)
    .replaceAll("qubik.example.org", "localhost");
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  const main = "daemon off; master_process off; pid nginx.pid; events {}";
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${scratch.join(" ")} ${site} }`);
  await release();
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env, stdio: "inherit" });
  assert.ok(nginx.pid, "no nginx on the PATH: install it");
  const exited = once(nginx, "exit");
  t.after(async () => {
    nginx.kill();
    await exited;
    rmSync(folder, { recursive: true });
  });
  for (;;) {
    assert.equal(nginx.exitCode, null, "nginx has stopped");
    const probe = connect(port, "127.0.0.1");
    if (await once(probe, "connect").catch(() => false)) return probe.destroy();
    await pause(50);
  }
}

test("two friends play through nginx with TLS", SERVER, async (t) => {
  const held = await holdPort();
  const [url, device] = [`https://localhost:${held.port}/`, { ...DESKTOP, ignoreHTTPSErrors: true }];
  const direct = await visit(t, DESKTOP, { args: ["--public-url", url] });
  await startNginx(t, held, direct.server.port);
  const ada = await direct.company(url, device);
  const link = await ada.invite({ shape: "3x3", first: "mine" });
  assert.ok(link.startsWith(`${url}#friend=`), link);
  const ben = await direct.company(link, device);
  await ben.press("Join");
  await ada.page.locator("dialog").waitFor({ state: "detached" });
  for (const [at, name] of ["a1", "a2", "b1", "b2", "c1"].entries()) {
    await [ada, ben][at % 2].says("Your move");
    await [ada, ben][at % 2].play(name);
  }
  await Promise.all([ada.says("You win!"), ben.says("Friend wins")]);
  const [cookie] = await ben.page.context().cookies();
  assert.deepEqual([cookie.secure, cookie.httpOnly], [true, true]);
});
