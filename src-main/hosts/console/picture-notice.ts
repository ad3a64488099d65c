import type { Call } from '../../api/methods.ts';

/** Tells the operator if the console's Navigator is a model on another machine. */
export async function sayWherePicturesGo(api: { call: Call }): Promise<void> {
  const { picturesGoTo } = await api.call('console.info', {});
  if (picturesGoTo) console.error(`Camera pictures will be sent to ${picturesGoTo}.`);
}
