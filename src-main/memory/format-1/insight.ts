export const INSIGHT = '';
