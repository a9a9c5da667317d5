// A game in the fragment of a link, which browsers send to no server. It is a record with no seed,
// gzipped, so that a link which has lost or changed a character fails its checksum.

import type { Game } from "../dist/index.js";

const PREFIX = "#game=";
const FORMAT = "1";
const MAX_RECORD_BYTES = 1 << 20;

export const isGameLink = (hash: string) => hash.startsWith(PREFIX);

/** Refuses a record that is too long before all of it is in memory. */
function limited(): TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>> {
  let length = 0;
  return new TransformStream({
    transform(chunk, output) {
      length += chunk.length;
      if (length > MAX_RECORD_BYTES) throw new RangeError("a link holds a record of at most 1 MB");
      output.enqueue(chunk);
    },
  });
}

async function bytesOf(stream: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  // A Response would hide the cause of an error.
  const [reader, chunks] = [stream.getReader(), [] as BlobPart[]];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value as BlobPart);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export async function linkTo(game: Game): Promise<string> {
  const record = new Blob([`${game.public()}`]).stream().pipeThrough(limited());
  const bytes = await bytesOf(record.pipeThrough(new CompressionStream("gzip")));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`${PREFIX}${FORMAT}.${text}`, location.href).href;
}

export async function recordIn(hash: string): Promise<Uint8Array> {
  const [format = "", text = ""] = hash.slice(PREFIX.length).split(".");
  if (Number(format) > Number(FORMAT)) throw new Error("it is from a newer version of this page");
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (it) => it.charCodeAt(0))]).stream();
    return await bytesOf(
      packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limited()),
    );
  } catch (error) {
    throw error instanceof RangeError ? error : new Error("it is damaged or was cut short");
  }
}
