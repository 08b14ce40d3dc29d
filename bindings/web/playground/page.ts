/** Names from files reach the page only through `textContent`, so they stay text. */

export function byId<Kind extends HTMLElement>(id: string, type: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

export function setText(id: string, text: string): void {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

export function withText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** One of a row of buttons, of which one is current. */
export function choice(label: string, title: string, isCurrent: boolean, pick: () => void): HTMLElement {
  const button = Object.assign(withText('button', label), { title, onclick: pick });
  button.setAttribute('aria-current', String(isCurrent));
  return button;
}

export function onToggle(id: string, changed: (on: boolean) => void): void {
  const button = byId(id, HTMLButtonElement);
  button.onclick = () => {
    const on = button.getAttribute('aria-pressed') !== 'true';
    button.setAttribute('aria-pressed', String(on));
    changed(on);
  };
}

export const fileName = (name: string): string => name.slice(name.lastIndexOf('/') + 1);
