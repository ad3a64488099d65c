export const INSIGHT_METHODS = {} as const;
