// The WebAssembly and the networks, which the site's build packs with xz.

import { XzReadableStream } from "xz-decompress";

export async function readPacked(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url).catch(() => {
    throw new Error("there is no connection, and it has not been downloaded before");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const file = await response.blob();
  return new Response(new XzReadableStream(file.stream())).arrayBuffer().catch(() => {
    throw new Error("the server sent a damaged file, or a page in its place");
  });
}
