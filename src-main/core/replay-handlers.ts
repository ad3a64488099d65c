import type { REPLAY_METHODS } from '../api/replay-methods.ts';
import type { Handlers, Parts } from './handler-types.ts';

export const replayHandlers = (_parts: Parts): Handlers<keyof typeof REPLAY_METHODS> => ({});
