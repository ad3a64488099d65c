export const REPLAY_METHODS = {} as const;
