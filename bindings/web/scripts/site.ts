/** Bundles a page that uses the package into a folder, and serves such a folder on loopback. */
import { build } from 'esbuild';
import { copyFile, readdir, readFile, rm } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { basename, extname, join, resolve } from 'node:path';

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8', '.css': 'text/css', '.js': 'text/javascript',
  '.svg': 'image/svg+xml', '.wasm': 'application/wasm',
};

export async function buildSite(source: string, site: string): Promise<void> {
  const main = resolve(source, 'main.ts'), require = createRequire(main);
  await rm(site, { recursive: true, force: true });
  await build({ entryPoints: [main], outdir: site, bundle: true, format: 'esm', minify: true, logLevel: 'warning' });
  const own = (await readdir(source)).filter((name) => /\.(html|css|svg|glb)$/.test(name)).map((name) => join(source, name));
  for (const file of [...own, require.resolve('cantrip/cantrip.wasm'), require.resolve('cantrip/starter.pck')]) {
    await copyFile(file, join(site, basename(file)));
  }
}

/** It answers only for the files that the folder holds now. Port 0 picks a free one. */
export async function serveSite(site: string, port: number): Promise<{ url: string; server: Server }> {
  const files = new Map<string, Buffer>();
  for (const name of await readdir(site)) files.set(`/${name}`, await readFile(join(site, name)));
  const server = createServer((request, response) => {
    const path = request.url?.replace(/\?.*/, '').replace(/^\/$/, '/index.html') ?? '';
    const file = request.method === 'GET' ? files.get(path) : undefined;
    response.writeHead(file ? 200 : 404, {
      'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream', 'Cache-Control': 'no-cache',
    }).end(file);
  });
  await new Promise<void>((listening, failed) => server.once('error', failed).listen(port, '127.0.0.1', listening));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, server };
}
