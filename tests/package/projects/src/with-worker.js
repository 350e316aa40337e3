import { hitPage } from './job.js';

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
worker.onmessage = ({ data }) => (window.result = { ...data, ...hitPage() });
worker.onerror = (event) => console.error(`The worker failed: ${event.message}`);
