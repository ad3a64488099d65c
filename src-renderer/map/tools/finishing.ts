import { Action } from '../../client/action.svelte.ts';
import { view } from '../../shared/view.svelte.ts';

/** A tool's last step. Once it succeeds the tool is put away; a refusal leaves it in hand. */
export class Finishing extends Action {
  override run(work: () => Promise<unknown>): Promise<void> {
    const { tool } = view;
    return super.run(async () => {
      await work();
      // The operator may have taken up another meanwhile.
      if (view.tool === tool) view.tool = null;
    });
  }
}
