// Packs <fourfall-board> into one script, which asks for nothing more and runs as a module or not.
// Usage: node tools/pack-embed.js FOLDER OUTPUT. FOLDER has the engine as embed.js and embed_bg.wasm.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { runInNewContext } from "node:vm";
import zopfli from "@gfx/zopfli";
import { build, transformSync } from "esbuild";

/** The strings that it needs. */
const KEYS = new RegExp(
  `^(${[
    "embed\\..*",
    "action\\.(left|right|softDrop|hardDrop|clockwise|anticlockwise|halfTurn|hold)",
    "brush\\.grey",
    "clear\\.(\\d|spin|mini|perfect)",
    "coach\\.(again|left|met|failed)",
    "command\\.pause",
    "panel\\.(board|hold|next)",
    "problem\\.fumen\\.version",
    "study\\.(back|forward|seek|start|step|queue|chapter|chapterNumber|fumenCutShort)",
    "task\\.(clear|spin|dig|combo|attack|lines)(\\..*)?",
  ].join("|")})$`,
);
const SHEETS = ["www/css/board.css", "www/css/skins.css", "www/embed/embed.css"];

const [folder, outfile] = process.argv.slice(2);

/** @param {string} path */
const text = (path) => readFileSync(path, "utf8");

/** @param {string} file */
function language(file) {
  const all = Object.entries(runInNewContext(text(`www/lang/${file}`)));
  return [basename(file, ".js"), Object.fromEntries(all.filter(([key]) => KEYS.test(key)))];
}

/** Base64 of the module itself would gzip a third larger. Zopfli saves 4% over zlib, and is slow. */
async function packedEngine() {
  const [module, packed] = ["embed_bg.wasm", "embed_bg.wasm.gz"].map((name) => `${folder}/${name}`);
  if (!existsSync(packed))
    writeFileSync(packed, await zopfli.gzipAsync(readFileSync(module), { numiterations: 3 }));
  return readFileSync(packed, "base64");
}

const parts = {
  packedEngine: await packedEngine(),
  style: transformSync(SHEETS.map(text).join(""), { loader: "css", minify: true }).code,
  strings: Object.fromEntries(readdirSync("www/lang").map(language)),
};

await build({
  entryPoints: ["www/embed/element.js"],
  outfile,
  bundle: true,
  format: "iife",
  minify: true,
  // The page around it may be in any encoding.
  charset: "ascii",
  logLevel: "error",
  alias: { "fourfall:engine": resolve(folder, "embed.js") },
  plugins: [
    {
      name: "parts",
      setup(bundler) {
        bundler.onResolve({ filter: /^fourfall:parts$/ }, () => ({
          path: "parts",
          namespace: "made",
        }));
        const contents = JSON.stringify(parts);
        bundler.onLoad({ filter: /^/, namespace: "made" }, () => ({ contents, loader: "json" }));
      },
    },
  ],
});
