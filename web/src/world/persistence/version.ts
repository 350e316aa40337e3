/** Of the stored format. A new field needs a new one, or an older release would open the save with that part missing. */
export const VERSION = 2;
