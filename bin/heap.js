/** Left alone, V8 lets short-lived garbage fill 128 MB on a large machine, and is no faster for it. */
export const SMALL_YOUNG_HEAP = '--max-semi-space-size=16';
