// Lets `npm pack` work in a fresh clone, by installing what the build needs.

import { installDependencies } from './dependencies.js';

installDependencies();
