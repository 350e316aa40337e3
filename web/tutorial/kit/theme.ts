import { create } from './dom.js';
import { remember } from './storage.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();
const notify = () => changes.dispatchEvent(new Event('change'));
prefersDark.addEventListener('change', notify);

export const onThemeChange = (listener: () => void): void => changes.addEventListener('change', listener);

/** The theme's colours by name, as they are at `place`, in a form that a canvas can read. */
export function colours<Name extends string>(place: Element, ...names: Name[]): Record<Name, string> {
  const probe = place.appendChild(create('span'));
  const entries = names.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(entries) as Record<Name, string>;
}

/** The page follows the system's theme until this button is pressed. restore-theme.html brings the choice back. */
export function themeSwitch(button: HTMLElement): void {
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === 'dark' : prefersDark.matches);
  const describe = () => button.setAttribute('aria-pressed', String(isDark()));
  button.addEventListener('click', () => {
    dataset.theme = isDark() ? 'light' : 'dark';
    remember('theme', dataset.theme);
    notify();
  });
  onThemeChange(describe);
  describe();
}
