// What differs between a browser and Node, and the loading of the package's files.

import { messageOf, StalemazeError, watchStack } from "./errors.js";
import init from "./native/stalemaze.js";
import type { Order, Reply, StopToken } from "./worker/protocol.js";

/** The WebAssembly file: its URL, in Node also its path, or its bytes, plain or gzipped. */
export type Source = string | URL | BufferSource;

export interface LoadOptions {
  /** Gets the WebAssembly and each network in place of `fetch`, for a page that packs them itself. */
  read?(place: string | URL): Promise<BufferSource>;
}

/** @internal */
export interface Thread {
  post(order: Order): void;
  /** Whether the thread keeps Node from exiting. */
  setBusy(busy: boolean): void;
  terminate(): unknown;
}

/** @internal */
export interface Platform {
  read(place: string | URL): Promise<BufferSource>;
  spawn(hear: (reply: Reply) => void, crash: (reason: string) => void): Thread;
  /** What tells a thread to stop while it reads no messages. */
  stopFlag(): { token: StopToken; raise(): void };
}

/** @internal */
export interface Runtime extends Platform {
  module: WebAssembly.Module;
}

// Bundlers find a file only where its URL is written out like this.
const wasmUrl = () => new URL("./native/stalemaze_bg.wasm", import.meta.url);
const NETWORKS: Record<string, () => URL> = {
  "trails-levels.nnue": () => new URL("./trails-levels.nnue.gz", import.meta.url),
  "trails.nnue": () => new URL("./trails.nnue.gz", import.meta.url),
  "cardmaze-levels.nnue": () => new URL("./cardmaze-levels.nnue.gz", import.meta.url),
  "cardmaze.nnue": () => new URL("./cardmaze.nnue.gz", import.meta.url),
};

let starting: Promise<void> | undefined;
let started: Runtime;

/** @internal Nothing that calls this can be reached before `load` is done. */
export const runtime = () => started;

/** @internal */
export async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** Some servers unpack a .gz file on the way and some do not, so the bytes decide. */
async function unpacked(file: BufferSource): Promise<Uint8Array<ArrayBuffer>> {
  const blob = new Blob([file]);
  const start = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if (start[0] === 0x3c) throw new Error("the server sent a page in its place");
  const isPacked = start[0] === 0x1f && start[1] === 0x8b;
  const body = isPacked ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob;
  return new Uint8Array(await new Response(body).arrayBuffer());
}

async function loadFile<T>(
  platform: Platform,
  what: string,
  source: Source,
  use: (bytes: Uint8Array<ArrayBuffer>) => Promise<T>,
): Promise<T> {
  const isPlace = typeof source === "string" || source instanceof URL;
  try {
    return await use(await unpacked(isPlace ? await platform.read(source) : source));
  } catch (error) {
    const from = isPlace ? source : "the bytes given";
    throw new StalemazeError("LoadError", `cannot load ${what} from ${from}: ${messageOf(error)}`);
  }
}

/** @internal Starts the WebAssembly once. After a failure it may be tried again. */
export function start(platform: Platform, source: Source = wasmUrl()): Promise<void> {
  starting ??= loadFile(platform, "stalemaze's WebAssembly", source, async (bytes) => {
    const module = await WebAssembly.compile(bytes);
    watchStack(await init({ module_or_path: module }));
    started = { ...platform, module };
  }).catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

const networks = new Map<string, Uint8Array<ArrayBuffer>>();

/** @internal Hands `use` a built-in network, which is kept once it has proved sound. */
export function withNetwork(name: string, use: (file: Uint8Array) => Promise<unknown>) {
  const source = networks.get(name) ?? (NETWORKS[name] as () => URL)();
  return loadFile(started, `the network ${name}`, source, async (file) => {
    await use(file);
    networks.set(name, file);
  });
}

/** @internal */
export const freshSeed = () => crypto.getRandomValues(new BigUint64Array(1))[0] as bigint;
