<!-- A form that makes one change to some places. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Place } from '../../../src-main/api/records.ts';
  import { Action } from '../../client/action.svelte.ts';
  import Dialog from '../../shared/Dialog.svelte';
  import { counted, namesOf } from '../../shared/format.ts';
  import Problem from '../../shared/Problem.svelte';
  import { view } from '../../shared/view.svelte.ts';
  import { whileShown } from '../../shared/while-shown.ts';
  import { titleOf } from '../changes.ts';
  import { selection } from '../selection.svelte.ts';

  const MOST_NAMED = 8;

  interface Props {
    verb: string;
    places: readonly Place[];
    /** What will come of it. */
    note: string;
    /** Whether the fields show the places themselves. */
    listsPlaces?: boolean;
    save: () => Promise<void>;
    children: Snippet;
  }
  const { verb, places, note, listsPlaces = false, save, children }: Props = $props();
  const saving = new Action();

  const rest = $derived(places.length - MOST_NAMED);
  const named = $derived([
    ...places.slice(0, MOST_NAMED),
    ...(rest > 0 ? [{ name: counted(rest, 'other') }] : []),
  ]);

  const close = whileShown(() => (view.curating = null));

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    const changed = places;
    void saving.run(async () => {
      await save();
      selection.set(changed, false);
      close();
    });
  }
</script>

<Dialog title="{verb} {titleOf(places)}" width="460px" isForm onclose={close}>
  <form class="dialog-form" {onsubmit}>
    <div class="dialog-body scrolls">
      {#if places.length > 1 && !listsPlaces}<p>{namesOf(named)}.</p>{/if}
      {@render children()}
      <p class="note">{note}</p>
    </div>
    <div class="dialog-foot">
      <Problem message={saving.error} />
      <div class="row">
        <span class="note grows">You can undo this.</span>
        <button class="button" type="button" onclick={close}>Cancel</button>
        <button class="button primary">{verb}</button>
      </div>
    </div>
  </form>
</Dialog>
