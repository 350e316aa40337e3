import { addCopyButton } from '../tutorial/kit/copy.js';
import { find } from '../tutorial/kit/dom.js';
import { themeSwitch } from '../tutorial/kit/theme.js';
import { search } from './search.js';

themeSwitch(find(document, '#theme'));
document.querySelectorAll('.listing').forEach(addCopyButton);
search(find(document, '#search'));

// On a narrow screen the contents stand above the page, and would push it out of sight.
const wide = matchMedia('(width >= 56rem)');
const fitContents = () => (find<HTMLDetailsElement>(document, '#pages').open = wide.matches);
wide.addEventListener('change', fitContents);
fitContents();
