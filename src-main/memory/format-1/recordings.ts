export const RECORDINGS = '';
