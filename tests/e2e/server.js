import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize, relative } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

export const DIST = process.env.RECKONER_SITE ?? fileURLToPath(new URL("../../dist", import.meta.url));
/** The site's files, named as `served` names them. */
export const FILES = (await readdir(DIST, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map((entry) => relative(DIST, join(entry.parentPath, entry.name)));
export const MODULES = FILES.filter((file) => file.endsWith(".wasm"));
const SUB_PATH = "/games/reckoner/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
  ".webmanifest": "application/manifest+json",
};

export const whole = (file, body) => body;
export const cutShort = (name) => (file, body) => (file.endsWith(name) ? body.subarray(0, body.length >> 1) : body);

/**
 * Serves the release build under a sub-path, on a free local port. To play another host, set `root` to another build,
 * change `types`, set `revalidates`, or set `alter`. That is given each file's name and bytes, and returns the bytes to
 * send, a stream of them, or nothing for a missing file. `served` lists each file whose bytes were sent.
 */
export async function serve() {
  const site = { root: DIST, served: [], types: { ...TYPES }, revalidates: false, alter: whole };
  const server = createServer(async (request, response) => {
    const path = normalize(new URL(request.url, "http://localhost").pathname);
    const file = path.slice(SUB_PATH.length) || "index.html";
    const body = path.startsWith(SUB_PATH) && (await readFile(join(site.root, file)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    const headers = { "content-type": site.types[extname(file)] ?? "text/plain" };
    if (site.revalidates) {
      Object.assign(headers, { "cache-control": "no-cache", etag: `"${createHash("sha1").update(body).digest("hex")}"` });
      if (request.headers["if-none-match"] === headers.etag) return response.writeHead(304, headers).end();
    }
    site.served.push(file);
    const sent = await site.alter(file, body);
    if (!sent) return response.writeHead(404).end();
    Readable.from(sent).pipe(response.writeHead(200, headers));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  site.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}
