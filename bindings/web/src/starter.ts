import { download } from './download.js';

/** The starter library, for `assets.mount('starter.pck', ...)`: skills, and a mage as "character". */
export function fetchStarter(): Promise<Uint8Array<ArrayBuffer>> {
  return download(new URL('./starter.pck', import.meta.url));
}
