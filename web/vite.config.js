// Builds the site into build/site, a folder that any static host can serve from any path.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const here = (path) => new URL(path, import.meta.url);
const isWasm = (name) => /\.wasm(\.gz)?$/.test(name);

const finish = {
  name: "stalemaze",
  enforce: "post",
  generateBundle(_options, bundle) {
    // Many hosts would send it as it is, at three times the size.
    const wasm = Object.values(bundle).find((it) => isWasm(it.fileName));
    wasm.source = gzipSync(wasm.source, { level: 9 });
    const emit = (fileName, source) => this.emitFile({ type: "asset", fileName, source });
    const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
    const worker = readFileSync(here("site/offline/worker.js"), "utf8");
    emit("offline.js", `const ASSETS = ${JSON.stringify(assets)};\n${worker}`);
    emit("notices.txt", readFileSync(here("../THIRD-PARTY-NOTICES")));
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
      output: {
        assetFileNames: ({ names }) =>
          isWasm(names[0]) ? "assets/stalemaze-[hash].wasm.gz" : "assets/[name]-[hash][extname]",
      },
    },
  },
};
