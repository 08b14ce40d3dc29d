import type { Entry, Library } from './library.js';
import { byId, choice, withText } from './page.js';

const MOST_SHOWN = 300;
const shelf = byId('shelf', HTMLElement), filter = byId('filter', HTMLInputElement);

/** Lists all that can be played and that passes the filter. */
export function showShelf(library: Library, current: Entry, pick: (entry: Entry) => void): void {
  const wanted = filter.value.toLowerCase();
  const section = (heading: string, entries: Entry[]): HTMLElement[] => {
    const passing = entries.filter(({ label }) => label.toLowerCase().includes(wanted));
    if (passing.length === 0) return [];
    const more = passing.length - MOST_SHOWN;
    return [
      withText('h3', heading),
      ...passing.slice(0, MOST_SHOWN).map((entry) => choice(entry.label, entry.name, entry === current, () => { pick(entry); })),
      ...(more > 0 ? [withText('p', `${more} more; use the filter`)] : []),
    ];
  };
  const hadFocus = shelf.contains(document.activeElement);
  shelf.replaceChildren(...section('Your files', library.dropped), ...section('Starter skills', library.starters));
  if (hadFocus) shelf.querySelector<HTMLElement>('[aria-current=true]')?.focus();
  filter.oninput = () => { showShelf(library, current, pick); };
}
