import type { PHONE_METHODS } from '../api/phone-methods.ts';
import { done, type Handlers, type Parts } from './handler-types.ts';

export const phoneHandlers = ({ phones }: Parts): Handlers<keyof typeof PHONE_METHODS> => ({
  'phones.get': () => phones.status(),
  'phones.turnOn': (network) => phones.turnOn(network),
  'phones.turnOff': () => phones.turnOff(),
  'phones.invite': () => phones.invite(),
  'phones.uninvite': done(() => phones.invitation.cancel()),
  'phones.revoke': ({ id }) => {
    phones.paired.revoke(id);
    return phones.status();
  },
});
