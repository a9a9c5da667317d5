import { serve } from "./serve.js";

/** A look takes about a millisecond. */
const LOOK_INTERVAL_MS = 50;

function stands(url: string): boolean {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  try {
    request.send();
    return true;
  } catch {
    return false;
  }
}

// Otherwise every search would seem to have been stopped.
if (!stands(URL.createObjectURL(new Blob()))) {
  throw new Error("the page's Content-Security-Policy must allow blob: in connect-src");
}

const handle = serve(
  (reply) => postMessage(reply),
  (token) => {
    let [nextLook, isStopped] = [performance.now() + LOOK_INTERVAL_MS, false];
    return () => {
      if (!isStopped && performance.now() >= nextLook) {
        isStopped = !stands(token as string);
        nextLook = performance.now() + LOOK_INTERVAL_MS;
      }
      return isStopped;
    };
  },
);
addEventListener("message", (event) => handle(event.data));
