// Builds the site into build/site, a folder that any static host can serve from any path.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

const here = (path) => new URL(path, import.meta.url);
const XZ = fileURLToPath(here("../target/web-tools/debug/xz"));
const xz = (input, ...args) => execFileSync(XZ, args, { input, maxBuffer: Infinity });

const finish = {
  name: "stalemaze",
  enforce: "post",
  generateBundle(_options, bundle) {
    // A host may compress nothing, and gzip would not fit the first move into a megabyte.
    for (const [name, file] of Object.entries(bundle)) {
      if (name.endsWith(".wasm.xz")) file.source = xz(file.source);
      if (name.endsWith(".nnue.xz")) file.source = xz(gunzipSync(file.source), "16");
    }
    const emit = (fileName, source) => this.emitFile({ type: "asset", fileName, source });
    const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
    const worker = readFileSync(here("site/offline/worker.js"), "utf8");
    emit("offline.js", `const ASSETS = ${JSON.stringify(assets)};\n${worker}`);
    const notices = ["../LICENSE-MIT", "../THIRD-PARTY-NOTICES", "site/NOTICES"];
    emit("notices.txt", notices.map((path) => readFileSync(here(path))).join("\n\n"));
  },
};

export default {
  root: "site",
  base: "./",
  appType: "mpa",
  plugins: [finish],
  worker: { format: "es" },
  build: {
    outDir: "../../build/site",
    emptyOutDir: true,
    modulePreload: false,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        assetFileNames({ names: [name] }) {
          const [, stem, kind] = /^(.*)\.(wasm|nnue)(\.gz)?$/.exec(name) ?? [];
          return stem ? `assets/${stem}-[hash].${kind}.xz` : "assets/[name]-[hash][extname]";
        },
      },
    },
  },
};
