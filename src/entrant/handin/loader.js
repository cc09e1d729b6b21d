// Loads a file that defines move(player, board), and calls it for each line of input. See loader.rs.
// The block keeps these names from the file, which would otherwise see them as globals.
{
  const fs = require("node:fs");
  const file = require("node:path").resolve(process.argv[1]);
  process.argv = [process.argv[0], file];

  const say = (kind, text = "") => fs.writeSync(1, `\n\x01${kind} ${text.replace(/\s+/g, " ").slice(0, 300)}\n`);

  // What it prints goes to its log, and it can read none of the questions.
  Object.defineProperty(process, "stdout", { get: () => process.stderr });
  Object.defineProperty(process, "stdin", { get: () => require("node:stream").Readable.from([]) });

  const nextLine = () => {
    const buffer = Buffer.alloc(4096);
    let line = "";
    while (!line.endsWith("\n")) {
      const count = fs.readSync(0, buffer);
      if (count === 0) process.exit();
      line += buffer.latin1Slice(0, count);
    }
    return line.trim();
  };

  const load = async () => {
    let loaded;
    try {
      loaded = require(file);
    } catch (error) {
      if (!/^ERR_REQUIRE_(ESM|ASYNC_MODULE)$/.test(error?.code)) throw error;
      loaded = await import(require("node:url").pathToFileURL(file));
    }
    const found = [loaded?.move, globalThis.qubikMove, loaded?.default?.move, loaded?.default, loaded];
    return found.find((it) => typeof it === "function");
  };

  const serve = async () => {
    const move = await load();
    if (!move) return say("silence");
    say("ready");
    for (;;) {
      const [player, board, time] = nextLine().split(" ");
      process.env.QUBIK_TIME_MS = time;
      const answer = await move(Number(player), Array.from(board, Number));
      const isIndex = ["number", "bigint", "string"].includes(typeof answer) && /^-?\d+$/.test(answer);
      if (isIndex) say("move", `${answer}`);
      else say("nonsense", require("node:util").inspect(answer));
    }
  };

  const report = (error) => {
    const isOurs = (line) => /qubikMove|^\s+at .*(node:|\[eval\])/.test(line);
    const lines = `${error?.stack ?? error}`.split("\n").filter((line) => line.trim() && !isOurs(line));
    process.stderr.write(`${lines.join("\n")}\n`);
    say("crash", `${error}`);
  };

  // The referee ends it, once it has seen what was left running.
  process.on("uncaughtException", report);
  serve().catch(report).then(nextLine);
}
