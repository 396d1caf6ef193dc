/** Fetching and unpacking what site/bundles.py packs. */

/** @import {Bundle} from "../types.js" */

export class DownloadError extends Error {}

/** @param {Bundle} bundle */
export const stored = async ({ url }) => self.caches?.match(url).catch(() => null);

/** @param {Bundle} bundle @param {(bytes: number) => void} [onBytes] @returns {Promise<ArrayBuffer>} */
export async function download(bundle, onBytes) {
  const { url } = bundle;
  const unzip = new DecompressionStream("gzip");
  const count = new TransformStream({
    transform(chunk, onward) {
      onBytes?.(chunk.length);
      onward.enqueue(chunk);
    },
  });
  try {
    // A worker that began before the service worker did may not be served by it.
    const reply = (await stored(bundle)) ?? (await fetch(url));
    if (!reply.ok || !reply.body) throw new Error(`status ${reply.status}`);
    return await new Response(reply.body.pipeThrough(count).pipeThrough(unzip)).arrayBuffer();
  } catch (cause) {
    throw new DownloadError(`${url} could not be fetched`, { cause });
  }
}

/**
 * A packed tree is one line of JSON, with each file's path and size, and then the files.
 * @param {any} files Emscripten's file system. @param {ArrayBuffer} packed @param {string} folder
 */
export function unpack(files, packed, folder) {
  const bytes = new Uint8Array(packed);
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${folder}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}
