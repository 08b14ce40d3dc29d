import { Cantrip, fetchStarter } from 'cantrip';
import { type Dropped, readDropped, readOpened } from './drop.js';
import { byId } from './page.js';
import { Playground } from './playground.js';
import { showError } from './problems.js';

function acceptFiles(playground: Playground): void {
  const veil = byId('veil', HTMLElement);
  const open = (reading: Promise<Dropped>): void => {
    reading.then((files) => { playground.open(files); }).catch(showError);
  };
  // Captured, or the editor would take a dropped file for text.
  addEventListener('drop', (event) => {
    veil.hidden = true;
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    open(readDropped(event.dataTransfer));
  }, true);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener('dragleave', (event) => { if (!event.relatedTarget) veil.hidden = true; });
  for (const input of [byId('files', HTMLInputElement), byId('folder', HTMLInputElement)]) {
    input.onchange = () => {
      open(readOpened(input.files ?? []));
      input.value = '';
    };
  }
}

function animate(playground: Playground, last: number): void {
  requestAnimationFrame((now) => {
    animate(playground, now);
    playground.frame(Math.max(now - last, 0));
  });
}

addEventListener('error', (event) => { if (event.error) showError(event.error); });
try {
  const [cantrip, starter] = await Promise.all([Cantrip.load(), fetchStarter()]);
  const playground = new Playground(cantrip, starter);
  acceptFiles(playground);
  animate(playground, performance.now());
} catch (error) {
  showError(error);
}
