/** Builds the playground into a folder that any web server can host, and serves it. */
import { buildSite, serveSite } from './site.js';

const SITE = '../../build-web/playground', port = Number(process.env.PORT ?? 8080);

await buildSite('playground', SITE);
try {
  console.log(`The playground is at ${(await serveSite(SITE, port)).url}\nCtrl+C stops it.`);
} catch (error) {
  console.error(`Cannot serve the playground: ${(error as Error).message}\nTry another port: make playground PORT=8081`);
  process.exitCode = 1;
}
