import { z } from 'zod';
import { byId, name, nothing } from './inputs.ts';

const file = z.string().trim().min(1).max(4096);

/** Where phones are served. */
export const PhoneNetwork = z.object({
  /** One of this machine's own. */
  address: z.ipv4({ error: 'must be an IPv4 address of this machine' }),
  /** 0 picks one, which is then kept. */
  port: z.int().min(0).max(65_535).default(7626),
  /** What phones call this machine, if not its address. */
  hostName: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.hostname({ error: 'must be a name such as console.lab.example' }))
    .nullable()
    .default(null),
  /** Paths of PEM files on the console's machine. */
  tls: z.object({ certificateFile: file, keyFile: file }).nullable().default(null),
});
export type PhoneNetwork = z.infer<typeof PhoneNetwork>;

export const Phone = z.object({
  id: z.string(),
  /** Its answers are recorded under this name. */
  name: z.string(),
  pairedAt: z.number(),
  /** When it last had the console open. */
  seenAt: z.number(),
  isConnected: z.boolean(),
});
export type Phone = z.infer<typeof Phone>;

export const PhoneAccess = z.object({
  /** Where phones open the console. Null while it is not listening for them. */
  origin: z.string().nullable(),
  /** As it was last turned on. */
  network: PhoneNetwork.nullable(),
  /** Why it is not listening, though it was left on. */
  problem: z.string().nullable(),
  /** This machine's, the likeliest first. */
  addresses: z.array(z.object({ address: z.string(), adapter: z.string() })),
  phones: z.array(Phone),
});
export type PhoneAccess = z.infer<typeof PhoneAccess>;

/** The body of `POST /api/pair`. */
export const pairingRequest = z.object({ code: z.string().max(100), name });

export const PHONE_METHODS = {
  'phones.get': {
    does: 'Says whether phones can reach the console, and lists those that are paired.',
    input: nothing,
    result: PhoneAccess,
  },
  'phones.turnOn': {
    does: 'Listens for phones on the local network, now and after a restart.',
    input: PhoneNetwork,
    result: PhoneAccess,
  },
  'phones.turnOff': {
    does: 'Stops listening. Phones stay paired.',
    input: nothing,
    result: PhoneAccess,
  },
  'phones.invite': {
    does: 'Returns an address that pairs one phone within five minutes. Any earlier one stops working.',
    input: nothing,
    result: z.object({ url: z.string(), expiresAt: z.number() }),
  },
  'phones.uninvite': {
    does: 'Makes that address stop working now.',
    input: nothing,
    result: nothing,
  },
  'phones.revoke': {
    does: "Ends a phone's access at once, and for good.",
    input: byId,
    result: PhoneAccess,
  },
} as const;
