import { byId, withText } from './page.js';

const MOST_WARNINGS = 50;
const warnings = byId('warnings', HTMLUListElement), banner = byId('error', HTMLElement);

export function showError(error: unknown): void {
  banner.textContent = error instanceof Error ? error.message : String(error);
  banner.hidden = false;
}

export function showWarning({ message }: Error): void {
  const shown = [...warnings.children].map((item) => item.textContent);
  if (shown.length < MOST_WARNINGS && !shown.includes(message)) warnings.append(withText('li', message));
}

export function clearProblems(): void {
  banner.hidden = true;
  warnings.replaceChildren();
}
