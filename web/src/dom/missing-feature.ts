/** The browser is too old for what was asked. */
export class MissingFeature extends Error {}

/**
 * Makes a runner for work that goes on after a call has returned, where a throw would stop the world. The first
 * missing feature is logged, and work that meets one gives undefined.
 */
export function loggingOnce() {
  let hasComplained = false;
  return <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof MissingFeature)) throw error;
      if (!hasComplained) console.error(error);
      hasComplained = true;
      return undefined;
    }
  };
}

export type Attempt = ReturnType<typeof loggingOnce>;
