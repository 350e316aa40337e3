import { findCollisions, hitPage } from './job.js';

window.result = { ...findCollisions(), ...hitPage() };
