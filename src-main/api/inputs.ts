import { z } from 'zod';

export const id = z.string().min(1).max(64);
export const name = z.string().trim().min(1).max(200);
export const text = z.string().trim().max(2000);
/** RxR's instructions run to several hundred words. */
export const LONGEST_GOAL = 5000;
export const goal = z.string().trim().min(1).max(LONGEST_GOAL);
/** Who is making a change, for the journal. */
export const author = name.default('Operator');
export const nothing = z.object({});
export const byId = z.object({ id });
