import { messageOf, Refusal } from '../../api/errors.ts';
import type { Model } from '../../api/models.ts';
import { Ledger } from '../../bench/running/ledger.ts';
import { pictureHost } from '../../navigators/model/address.ts';
import { ModelClient } from '../../navigators/model/client.ts';
import { ModelFailure } from '../../navigators/model/failures.ts';

/** A missing key would otherwise be found out as a hundred failed episodes. */
export async function checkAccess(model: Model): Promise<void> {
  const host = pictureHost(model);
  await new ModelClient(model, new Ledger().meterFor(model)).key().catch((cause: unknown) => {
    throw new Refusal(
      'invalid_input',
      cause instanceof ModelFailure ? cause.why : messageOf(cause),
      { cause },
    );
  });
  if (host) console.error(`Pictures of the simulated worlds will be sent to ${host}.`);
}
