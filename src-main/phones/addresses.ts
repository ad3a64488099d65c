import { networkInterfaces } from 'node:os';
import type { PhoneAccess } from '../api/phone-methods.ts';

const PRIVATE = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/;
const WIRELESS = /^(wl|wi-?fi)/i;
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vethernet|tun|utun|tailscale)/i;

/** This machine's IPv4 addresses, with the one that a phone on the lab's Wi-Fi is likeliest to reach first. */
export function ownAddresses(): PhoneAccess['addresses'] {
  const rank = (adapter: string, address: string, isLoopback: boolean): number =>
    isLoopback
      ? 4
      : VIRTUAL.test(adapter)
        ? 3
        : !PRIVATE.test(address)
          ? 2
          : WIRELESS.test(adapter)
            ? 0
            : 1;
  return Object.entries(networkInterfaces())
    .flatMap(([adapter, found = []]) =>
      found
        .filter(({ family }) => family === 'IPv4')
        .map(({ address, internal }) => ({
          address,
          adapter,
          rank: rank(adapter, address, internal),
        })),
    )
    .sort((a, b) => a.rank - b.rank)
    .map(({ address, adapter }) => ({ address, adapter }));
}
